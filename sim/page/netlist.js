// The hardware: one chip evaluated gate by gate, and eight of them wired together.

import { CELLS, DATA } from "./data.js";
import { bitOf, maskOf } from "./position.js";

/** @import { Board, Chip, Wiring } from "./data.js" */

/**
 * @typedef {object} Vote  One output of one chip.
 * @property {number} chip  From 0 to 7.
 * @property {string} output
 * @property {number} cell  The board cell that it goes to.
 * @property {boolean} on
 *
 * @typedef {object} Run
 * @property {number[][]} values  For each chip, the value of every signal.
 * @property {Vote[]} votes
 * @property {number[]} moves  The cells whose OR is 1.
 */

/**
 * The board as a chip sees it.
 * @type {(wiring: Wiring, board: Board) => Board}
 */
export function viewOf(wiring, board) {
  const view = (/** @type {number} */ mask) =>
    maskOf(CELLS.filter((seen) => bitOf(mask, wiring.cells[seen - 1])));
  return { x: view(board.x), o: view(board.o) };
}

/**
 * The board cell that a chip's output goes to.
 * @type {(wiring: Wiring, output: string) => number}
 */
export const targetOf = (wiring, output) => wiring.cells[DATA.outputCells[output] - 1];

/** @type {(chip: Chip, board: Board) => number[]} */
function signalValues(chip, { x, o }) {
  const values = [0, ...[x, o].flatMap((mask) => CELLS.map((cell) => bitOf(mask, cell)))];
  for (const { table, a, b } of chip.gates) values.push((table >> (values[a] + 2 * values[b])) & 1);
  return values;
}

/** @type {(chip: Chip, board: Board) => Run} */
export function runMachine(chip, board) {
  const values = DATA.wirings.map((wiring) => signalValues(chip, viewOf(wiring, board)));
  const votes = DATA.wirings.flatMap((wiring, index) =>
    chip.outputs.map(({ name, signal, inverted }) => ({
      chip: index,
      output: name,
      cell: targetOf(wiring, name),
      on: Boolean(values[index][signal]) !== inverted,
    })),
  );
  const moves = CELLS.filter((cell) => votes.some((vote) => vote.on && vote.cell === cell));
  return { values, votes, moves };
}
