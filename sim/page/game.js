// One game between a person and the machine, and a position that is being set up.

import {
  completeLines,
  EMPTY,
  isOver,
  NO_MARKS,
  otherMark,
  turnByCounts,
  withMark,
} from "./position.js";

/** @import { Mark, Position } from "./position.js" */

export class Game {
  /**
   * @param {Position} start
   * @param {Mark} person
   */
  constructor(start, person) {
    this.person = person;
    this.scored = start.marks === NO_MARKS;
    this.position = start;
    /** @type {{ before: Position, cell: number }[]} */
    this.moves = [];
  }

  get personToMove() {
    return !this.result && this.position.turn === this.person;
  }

  get machineToMove() {
    return !this.result && this.position.turn !== this.person;
  }

  /** How the game ended for the person; null while it goes on. */
  get result() {
    const { marks, turn } = this.position;
    if (completeLines(marks).length) return turn === this.person ? "lost" : "won";
    return isOver(marks) ? "drawn" : null;
  }

  get canUndo() {
    return this.moves.some(({ before }) => before.turn === this.person);
  }

  get lastMachineMove() {
    return this.moves.filter(({ before }) => before.turn !== this.person).at(-1);
  }

  /** @param {number} cell */
  play(cell) {
    const { marks, turn } = this.position;
    this.moves.push({ before: this.position, cell });
    this.position = { marks: withMark(marks, cell, turn), turn: otherMark(turn) };
  }

  /** Takes back the person's last move, and the reply to it. */
  undo() {
    const index = this.moves.map(({ before }) => before.turn).lastIndexOf(this.person);
    this.position = this.moves.splice(index)[0].before;
  }
}

/**
 * The position with one cell changed from empty to X, from X to O, or from O to empty.
 * @type {(draft: Position, cell: number, turnIfEqual: Mark) => Position}
 */
export function cycleCell(draft, cell, turnIfEqual) {
  const next = { X: "O", O: EMPTY }[draft.marks[cell - 1]] ?? "X";
  const marks = withMark(draft.marks, cell, next);
  return { marks, turn: turnByCounts(marks) ?? turnIfEqual };
}
