// The page's sentences.

/** @import { Advice } from "./data.js" */

/** @type {Record<string, string>} */
export const LEVEL_NOTES = {
  easy: "Uses no chips: plays at random, but usually takes a win.",
  medium: "Uses no chips: wins, blocks, takes the centre. Try a fork.",
  perfect: "Picks at random among the chips’ moves. It never loses.",
  impossible: "Picks the chips’ fastest win, or the move with most traps.",
};

export const RESULT_HEADLINES = { won: "You win", drawn: "A draw", lost: "The machine wins" };

/**
 * "1, 3 and 5"
 * @param {(string | number)[]} items
 */
export function listOf(items) {
  return new Intl.ListFormat("en-GB").format(items.map(String));
}

/**
 * "1 move", "2 moves"
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {number} cell
 * @param {Advice} advice
 */
export function hintText(cell, { value, length, merit }) {
  const moves = counted(length, "move");
  const traps = merit ? `, and ${merit} of the replies would lose` : "";
  const reasons = {
    win: length === 1 ? "It wins at once" : `It wins in ${moves}`,
    draw: `It keeps the draw${traps}`,
    loss: `Against best play you lose in ${moves}, and no cell holds out longer`,
  };
  return `Try cell ${cell}. ${reasons[value]}.`;
}

/**
 * @param {number} cell
 * @param {{ chip: number, output: string, on: boolean }[]} votes  Those that go to the cell.
 */
export function votesText(cell, votes) {
  const ayes = votes.filter((vote) => vote.on);
  const chips = (ayes.length ? ayes : votes).map((vote) => vote.chip + 1);
  const who = `${chips.length === 1 ? "chip" : "chips"} ${listOf(chips)}`;
  return ayes.length
    ? `Cell ${cell} is a good move: ${who} voted for it with ${votes[0].output}.`
    : `Cell ${cell} gets no vote: ${votes[0].output} is 0 in ${who}.`;
}

/** @param {number[]} cells */
export function goodMovesText(cells) {
  return `the good ${cells.length === 1 ? "move is" : "moves are"} ${listOf(cells)}`;
}
