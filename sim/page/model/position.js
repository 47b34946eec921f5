// The rules of the game.

import { CELLS, DATA } from "./data.js";

/** @import { Board } from "./data.js" */

/**
 * @typedef {"X" | "O"} Mark
 * @typedef {{ marks: string, turn: Mark }} Position  `marks` has X, O or a dot for each cell.
 */

export const EMPTY = ".";
export const NO_MARKS = EMPTY.repeat(CELLS.length);

/** @type {(mark: Mark) => Mark} */
export const otherMark = (mark) => (mark === "X" ? "O" : "X");

/** @type {(marks: string, mark: string) => number[]} */
export const cellsWith = (marks, mark) => CELLS.filter((cell) => marks[cell - 1] === mark);

/** @type {(cells: number[]) => number} */
const maskOf = (cells) => cells.reduce((mask, cell) => mask | (1 << (cell - 1)), 0);

/** @type {(mask: number, cell: number) => number} */
export const bitOf = (mask, cell) => (mask >> (cell - 1)) & 1;

/** @type {(marks: string, cell: number, mark: string) => string} */
export const withMark = (marks, cell, mark) => marks.slice(0, cell - 1) + mark + marks.slice(cell);

/**
 * The position as the chips take it: from the side of the player to move.
 * @type {(position: Position) => Board}
 */
export const boardOf = ({ marks, turn }) => ({
  x: maskOf(cellsWith(marks, turn)),
  o: maskOf(cellsWith(marks, otherMark(turn))),
});

/**
 * A board as a position, with X to move.
 * @type {(board: Board) => Position}
 */
export const positionOf = ({ x, o }) => ({
  marks: CELLS.map((cell) => (bitOf(x, cell) ? "X" : bitOf(o, cell) ? "O" : EMPTY)).join(""),
  turn: "X",
});

/** @type {(one: Position, other: Position) => boolean} */
export const samePosition = (one, other) => one.marks === other.marks && one.turn === other.turn;

/**
 * "xo./.../..."
 * @param {string} marks
 */
export function spelledBoard(marks) {
  const rows = [0, 3, 6].map((start) => marks.slice(start, start + 3));
  return rows.join("/").toLowerCase();
}

/** @param {string} marks */
export function completeLines(marks) {
  return DATA.lines.filter((line) => /XXX|OOO/.test(line.map((cell) => marks[cell - 1]).join("")));
}

/** @param {string} marks */
export function isOver(marks) {
  return completeLines(marks).length > 0 || !marks.includes(EMPTY);
}

/**
 * Whose turn the counts make it; null if they are equal and it could be either's.
 * @param {string} marks
 * @returns {Mark | null}
 */
export function turnByCounts(marks) {
  const lead = cellsWith(marks, "X").length - cellsWith(marks, "O").length;
  if (lead === 0) return null;
  return lead > 0 ? "O" : "X";
}

/**
 * Why no move can be made, or "" if one can.
 * @param {Position} position
 */
export function whyUnplayable({ marks, turn }) {
  const [crosses, noughts] = ["X", "O"].map((mark) => cellsWith(marks, mark).length);
  const counts = `${crosses} X and ${noughts} O`;
  const [line] = completeLines(marks);
  if (Math.abs(crosses - noughts) > 1) return `${counts} can’t come from taking turns`;
  if (line) return `${marks[line[0] - 1]} already has three in a row`;
  if (!marks.includes(EMPTY)) return "the board is full";
  if ((turnByCounts(marks) ?? turn) !== turn) return `with ${counts} it is not ${turn}’s turn`;
  return "";
}
