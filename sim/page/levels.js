// The four opponents. Good moves come from the netlist; the solver's table only ranks them.

import { DATA } from "./data.js";
import { runMachine, viewOf } from "./netlist.js";

/** @import { Advice, Board, Chip } from "./data.js" */

/**
 * The solver's advice on each empty cell of a playable board.
 * @type {(board: Board) => Record<number, Advice>}
 */
export function adviceOn(board) {
  for (const wiring of DATA.wirings) {
    const { x, o } = viewOf(wiring, board);
    const known = Object.entries(DATA.advice[`${x},${o}`] ?? {});
    if (known.length) {
      return Object.fromEntries(known.map(([seen, entry]) => [wiring.cells[+seen - 1], entry]));
    }
  }
  throw new Error("the board is not playable");
}

/**
 * The cells among which a level picks. Easy overlooks a win unless it is `alert`.
 * @type {(level: string, chip: Chip, board: Board, alert?: boolean) => number[]}
 */
export function candidates(level, chip, board, alert = true) {
  const advice = adviceOn(board);
  const empty = Object.keys(advice).map(Number);
  if (level === "easy") return empty.filter((cell) => !alert || advice[cell].easy);
  if (level === "medium") return empty.filter((cell) => advice[cell].medium);
  const { moves } = runMachine(chip, board);
  if (level === "perfect") return moves;
  const best = Math.max(...moves.map((cell) => advice[cell].merit));
  return moves.filter((cell) => advice[cell].merit === best);
}

/** @type {(level: string, chip: Chip, board: Board) => number} */
export function chooseMove(level, chip, board) {
  const cells = candidates(level, chip, board, Math.random() < DATA.easyAlertness);
  return cells[Math.floor(Math.random() * cells.length)];
}
