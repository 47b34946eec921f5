// One game between a person and the machine. A game is plain data, and is never changed in place.

import { completeLines, EMPTY, isOver, otherMark, withMark } from "./position.js";

/** @import { Mark, Position } from "./position.js" */

/**
 * @typedef {{ cell: number, level?: string }} Move  Only the machine's moves have a level.
 * @typedef {Move & { before: Position }} Turn
 * @typedef {"won" | "drawn" | "lost"} Result  For the person.
 *
 * @typedef {object} Game
 * @property {Position} start
 * @property {Move[]} moves
 * @property {boolean} given  It started from a set-up or a link, with the person to move.
 * @property {boolean} damaged  The machine has moved while a gate was held.
 */

/** @type {(start: Position, given: boolean) => Game} */
export const gameFrom = (start, given) => ({ start, moves: [], given, damaged: false });

/** @type {(game: Game) => Mark} */
export const personOf = (game) => (game.given ? game.start.turn : "X");

/** @type {(game: Game) => boolean} */
export const isScored = (game) => !game.given && !game.damaged;

/** @type {(game: Game, moves?: number) => Position} */
export const positionIn = (game, moves = game.moves.length) =>
  game.moves.slice(0, moves).reduce(positionAfter, game.start);

/** @type {(position: Position, move: Move) => Position} */
const positionAfter = ({ marks, turn }, { cell }) => ({
  marks: withMark(marks, cell, turn),
  turn: otherMark(turn),
});

/** @type {(game: Game) => Turn[]} */
export const turnsOf = (game) =>
  game.moves.map((move, index) => ({ ...move, before: positionIn(game, index) }));

/** @type {(game: Game) => Turn | undefined} */
export const lastReply = (game) => turnsOf(game).findLast(({ level }) => level);

/** @type {(game: Game) => boolean} */
export const personHasMoved = (game) => game.moves.some(({ level }) => !level);

/**
 * Null while the game goes on.
 * @type {(game: Game) => Result | null}
 */
export function resultOf(game) {
  const { marks, turn } = positionIn(game);
  if (completeLines(marks).length) return turn === personOf(game) ? "lost" : "won";
  return isOver(marks) ? "drawn" : null;
}

/** @type {(game: Game) => "person" | "machine" | null} */
export function moverIn(game) {
  if (resultOf(game)) return null;
  return positionIn(game).turn === personOf(game) ? "person" : "machine";
}

/** @type {(game: Game, cell: number) => boolean} */
export const isOpen = (game, cell) => !resultOf(game) && positionIn(game).marks[cell - 1] === EMPTY;

/** @type {(game: Game, move: Move) => Game} */
export const withMove = (game, move) => ({ ...game, moves: [...game.moves, move] });

/**
 * Without the person's last move and the reply to it.
 * @param {Game} game
 */
export function takenBack(game) {
  const last = game.moves.findLastIndex(({ level }) => !level);
  return { ...game, moves: game.moves.slice(0, last) };
}
