// The status line, the score and the controls around the board.

import { damageOf } from "../model/faults.js";
import { isScored, moverIn, personOf, resultOf } from "../model/game.js";
import { adviceOn, isLost, usesChips } from "../model/levels.js";
import { boardOf, completeLines, turnByCounts, whyUnplayable } from "../model/position.js";
import { canUndo, chipIn, shownPosition } from "../model/state.js";
import { byId, setChoice, setText, setUsable } from "./dom.js";
import { counted, endingText, LEVEL_NOTES, RESULT_HEADLINES } from "./words.js";

/** @import { State } from "../model/state.js" */

/**
 * @typedef {object} Remark  The answer to the last action, which the next one wipes away.
 * @property {string} [message]
 * @property {string} [notice]  What is wrong with the address.
 * @property {number} [hint]
 */

/** @type {(state: State, remark: Remark) => void} */
export function showGameCard(state, remark) {
  const [headline, ...details] = state.draft ? draftStatus(state) : gameStatus(state);
  setText("headline", headline);
  setText("detail", remark.message ?? details.filter(Boolean).join(" "));
  setText("notice", remark.notice ?? "");
  for (const result of /** @type {const} */ (["won", "drawn", "lost"])) {
    setText(`score-${result}`, `${state.score[result]}`);
  }
  setText("level-note", levelNote(state));
  showControls(state);
}

/** @type {(state: State) => string[]} */
function gameStatus(state) {
  const { game } = state;
  const last = game.moves.at(-1);
  const played = last ? `${last.level ? "The machine" : "You"} played ${last.cell}.` : "";
  const unscored = isScored(game) && !state.hold ? "" : "Not scored.";
  const result = resultOf(game);
  if (result) {
    const ending = endingText(completeLines(shownPosition(state).marks));
    return [RESULT_HEADLINES[result], played, ending, isScored(game) ? "" : unscored];
  }
  if (moverIn(game) === "machine") return ["Machine’s move", played || "It goes first."];
  return ["Your move", played, `You are ${personOf(game)}.`, unscored, analysisNote(state)];
}

/** @type {(state: State) => string[]} */
function draftStatus(state) {
  const position = shownPosition(state);
  const problem = whyUnplayable(position);
  if (problem) return ["Set up a position", `Not playable: ${problem}.`];
  const guide = analysisNote(state) || "Press a cell for X, again for O, again to empty it.";
  return ["Set up a position", `${position.turn} to move.`, guide];
}

/** @param {State} state */
function analysisNote(state) {
  if (!state.analysis) return "";
  const lost = isLost(adviceOn(boardOf(shownPosition(state))));
  return `${lost ? "All moves lose, so all count as good. " : ""}Both sides’ moves are counted.`;
}

/** @param {State} state */
function levelNote(state) {
  const note = LEVEL_NOTES[state.level];
  if (!usesChips(state.level)) return note;
  const { boards } = damageOf(chipIn(state), state.hold);
  return `${note} ${boards ? `They are wrong on ${counted(boards, "board")}.` : "It never errs."}`;
}

/** @param {State} state */
function showControls(state) {
  const { draft, game } = state;
  const position = shownPosition(state);
  for (const element of byId("game").querySelectorAll("[data-while]")) {
    element.toggleAttribute("hidden", element.matches("[data-while=playing]") === Boolean(draft));
  }
  setUsable({
    undo: canUndo(state),
    hint: !resultOf(game),
    share: !whyUnplayable(position),
    "play-from-here": !whyUnplayable(position),
    "clear-score": Object.values(state.score).some(Boolean),
  });
  for (const id of /** @type {const} */ (["level", "first", "analysis", "shortcuts"])) {
    setChoice(id, state[id]);
  }
  setChoice("turn", position.turn);
  byId("turn").toggleAttribute("disabled", turnByCounts(position.marks) !== null);
}
