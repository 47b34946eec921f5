// All that the page remembers, and every way in which it changes. The screen, the address and
// what is stored follow from it.

import { DATA } from "./data.js";
import {
  gameFrom,
  isScored,
  moverIn,
  personHasMoved,
  positionIn,
  resultOf,
  takenBack,
  withMove,
} from "./game.js";
import { chooseMove } from "./levels.js";
import { withHold } from "./netlist.js";
import { boardOf, EMPTY, NO_MARKS, samePosition, turnByCounts, withMark } from "./position.js";

/** @import { Chip } from "./data.js" */
/** @import { Game, Result } from "./game.js" */
/** @import { Hold } from "./netlist.js" */
/** @import { Mark, Position } from "./position.js" */

/**
 * @typedef {object} State
 * @property {Game} game
 * @property {Game[]} earlier  The games that Undo can bring back, oldest first.
 * @property {Position | null} draft  While setting up. Its turn counts only if the counts are equal.
 * @property {Record<Result, number>} score
 * @property {string} level
 * @property {Mark} first
 * @property {boolean} analysis
 * @property {boolean} peek  The chips also answer on the person's turn.
 * @property {boolean} shortcuts
 * @property {string} chip  The name of the circuit of which there are eight copies.
 * @property {number} opened  The copy whose gates are drawn, from 0 to 7.
 * @property {number | null} pinned  The signal that is traced and explained.
 * @property {Hold | null} hold
 */

const EARLIER_GAMES = 20;

/** @type {State} */
export const FIRST_STATE = {
  game: gameFrom({ marks: NO_MARKS, turn: "X" }, false),
  earlier: [],
  draft: null,
  score: { won: 0, drawn: 0, lost: 0 },
  level: "perfect",
  first: "X",
  analysis: false,
  peek: false,
  shortcuts: true,
  chip: DATA.chips[0].name,
  opened: 0,
  pinned: null,
  hold: null,
};

/** @type {(state: State) => Chip} */
export const chipIn = (state) =>
  DATA.chips.find(({ name }) => name === state.chip) ?? DATA.chips[0];

/** @type {(state: State) => Chip} */
export const runningChip = (state) => withHold(chipIn(state), state.hold);

/** @type {(state: State) => Position} */
export const shownPosition = ({ draft, game }) =>
  draft ? { marks: draft.marks, turn: turnByCounts(draft.marks) ?? draft.turn } : positionIn(game);

/** @type {(state: State) => boolean} */
export const replyIsDue = ({ draft, game }) => !draft && moverIn(game) === "machine";

/**
 * Nothing is lost when such a game gives way to another.
 * @type {(game: Game) => boolean}
 */
export const isUntouched = (game) => !game.given && !personHasMoved(game);

/** @type {(state: State) => boolean} */
export const canUndo = ({ game, earlier }) => personHasMoved(game) || earlier.length > 0;

/**
 * The game in hand, a move further on or back. The score gains or loses its result.
 * @type {(state: State, game: Game) => State}
 */
function continued(state, game) {
  const score = { ...state.score };
  const [old, result] = [state.game, game].map((each) => isScored(each) && resultOf(each));
  // The score may have been cleared since the game ended.
  if (old) score[old] = Math.max(0, score[old] - 1);
  if (result) score[result] += 1;
  return { ...state, game, score };
}

/** @type {(state: State, cell: number) => State} */
export const afterMove = (state, cell) => continued(state, withMove(state.game, { cell }));

/**
 * The state once the machine has moved, if it is to move.
 * @type {(state: State) => State}
 */
export function afterReply(state) {
  if (!replyIsDue(state)) return state;
  const { game, level, hold } = state;
  const cell = chooseMove(level, runningChip(state), boardOf(positionIn(game)));
  const damaged = game.damaged || hold !== null;
  return continued(state, { ...withMove(game, { cell, level }), damaged });
}

/**
 * Takes back a move and its reply, or else the start of this game.
 * @type {(state: State) => State}
 */
export function afterUndo(state) {
  if (personHasMoved(state.game)) return continued(state, takenBack(state.game));
  return {
    ...state,
    game: state.earlier.at(-1) ?? state.game,
    earlier: state.earlier.slice(0, -1),
  };
}

/**
 * An ordinary new game, or one from a given position.
 * @type {(state: State, given?: Position) => State}
 */
export function withNewGame(state, given) {
  const game = gameFrom(given ?? { marks: NO_MARKS, turn: state.first }, Boolean(given));
  const earlier = isUntouched(state.game) ? state.earlier : [...state.earlier, state.game];
  return { ...state, game, earlier: earlier.slice(-EARLIER_GAMES), draft: null };
}

/**
 * The state at a link's position. If that is on the board already, its game goes on.
 * @type {(state: State, position: Position) => State}
 */
export const atPosition = (state, position) =>
  samePosition(position, shownPosition(state)) ? state : withNewGame(state, position);

/**
 * Back in the game that a given position interrupted, if that position was only looked at.
 * @type {(state: State) => State}
 */
export const withoutDetour = (state) =>
  state.game.given && !state.game.moves.length && !state.draft ? afterUndo(state) : state;

/** @type {(state: State, position: Position) => State} */
export const settingUp = (state, { marks, turn }) => ({
  ...state,
  draft: { marks, turn: turnByCounts(marks) ? "X" : turn },
});

/**
 * One cell of a draft goes from empty to X, from X to O, or from O to empty.
 * @type {(draft: Position, cell: number) => Position}
 */
export function cycleCell({ marks, turn }, cell) {
  const next = { X: "O", O: EMPTY }[marks[cell - 1]] ?? "X";
  return { marks: withMark(marks, cell, next), turn };
}
