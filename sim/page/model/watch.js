// Which position the chips are shown at work on.

import { lastReply, moverIn, turnsOf } from "./game.js";
import { adviceOn } from "./levels.js";
import { runMachine } from "./netlist.js";
import { boardOf, whyUnplayable } from "./position.js";
import { runningChip, shownPosition } from "./state.js";

/** @import { Turn } from "./game.js" */
/** @import { Outlook } from "./levels.js" */
/** @import { Run } from "./netlist.js" */
/** @import { Position } from "./position.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {{ cell: number, onBoard: boolean }} Pointer  At a cell of the board, or at its output.
 *
 * @typedef {object} Watched
 * @property {Position} position
 * @property {Turn} [played]  If the position is past, the move that was made in it.
 * @property {number} [pointed]  The cell whose voters stand out.
 * @property {Run} run
 * @property {Outlook} advice
 */

/**
 * The move that is pointed at; else the position on the board, unless that would give the person
 * an answer unasked; else the machine's last move. Null if that leaves nothing.
 * @type {(state: State, hinted: boolean, pointer: Pointer | null) => Watched | null}
 */
export function watchedIn(state, hinted, pointer) {
  const mover = moverIn(state.game);
  const live = state.draft || mover === "machine" || (mover && (hinted || state.peek));
  const turns = state.draft || !pointer?.onBoard ? [] : turnsOf(state.game);
  const pointedTurn = turns.find(({ cell }) => cell === pointer?.cell);
  const played = pointedTurn ?? (live ? undefined : lastReply(state.game));
  const position = played?.before ?? (live ? shownPosition(state) : null);
  if (!position || whyUnplayable(position)) return null;
  // A cell that is empty now is no question about an earlier turn.
  const pointed = pointer?.onBoard && played && !pointedTurn ? undefined : pointer?.cell;
  const board = boardOf(position);
  const run = runMachine(runningChip(state), board);
  return { position, played, pointed, run, advice: adviceOn(board) };
}
