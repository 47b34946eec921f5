// The state in the browser's storage, which may be blocked, full or damaged.
//
// Each tab keeps its own state for a reload. A new tab starts from the last that any tab saved, and
// all tabs share one score.

import { DATA } from "./model/data.js";
import { gameFrom, isOpen, moverIn, withMove } from "./model/game.js";
import { LEVELS } from "./model/levels.js";
import { gateOf } from "./model/netlist.js";
import { whyUnplayable } from "./model/position.js";
import { FIRST_STATE } from "./model/state.js";

/** @import { Chip } from "./model/data.js" */
/** @import { State } from "./model/state.js" */
/** @typedef {"localStorage" | "sessionStorage"} Store */

const STORAGE_KEY = "tttchip";

/** @param {State} state */
export function saveState(state) {
  for (const store of /** @type {Store[]} */ (["localStorage", "sessionStorage"])) {
    try {
      window[store].setItem(STORAGE_KEY, JSON.stringify(state));
    } catch {
      // The game goes on without a memory.
    }
  }
}

/** @type {(store: Store) => any} */
function readStore(store) {
  try {
    return JSON.parse(window[store].getItem(STORAGE_KEY) ?? "null");
  } catch {
    return null;
  }
}

/** Each part that is sound, and the first state's for any other. */
export function loadState() {
  const shared = readStore("localStorage");
  const own = readStore("sessionStorage") ?? shared;
  const stored = { ...own, score: shared?.score ?? own?.score };
  const sound = Object.entries(SOUNDNESS).filter(([key, isSound]) => isSound(stored[key], stored));
  const parts = Object.fromEntries(sound.map(([key]) => [key, stored[key]]));
  return /** @type {State} */ ({ ...FIRST_STATE, ...parts });
}

/** @type {(value: any) => boolean} */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @type {(value: any) => boolean} */
const isFlag = (value) => typeof value === "boolean";
/** @type {(value: any) => boolean} */
const isMark = (value) => value === "X" || value === "O";
/** @type {(value: any) => boolean} */
const isPosition = (value) =>
  typeof value?.marks === "string" && /^[XO.]{9}$/.test(value.marks) && isMark(value.turn);

/**
 * Whether it can be played again, move by move.
 * @param {any} game
 */
function isGame(game) {
  if (!isPosition(game?.start) || whyUnplayable(game.start)) return false;
  if (!Array.isArray(game.moves) || !isFlag(game.given) || !isFlag(game.damaged)) return false;
  let replay = gameFrom(game.start, game.given);
  for (const move of game.moves) {
    const levels = moverIn(replay) === "machine" ? LEVELS : [undefined];
    if (!isCount(move?.cell) || !isOpen(replay, move.cell)) return false;
    if (!levels.some((level) => level === move.level)) return false;
    replay = withMove(replay, move);
  }
  return true;
}

/** @type {(stored: any) => Chip | undefined} */
const storedChip = (stored) => DATA.chips.find(({ name }) => name === stored.chip);

/** @type {Record<keyof State, (value: any, stored: any) => unknown>} */
const SOUNDNESS = {
  game: isGame,
  earlier: (games) => Array.isArray(games) && games.every(isGame),
  draft: isPosition,
  score: (score) => Object.keys(FIRST_STATE.score).every((result) => isCount(score?.[result])),
  level: (level) => LEVELS.includes(level),
  first: isMark,
  analysis: isFlag,
  peek: isFlag,
  shortcuts: isFlag,
  chip: (_, stored) => storedChip(stored),
  opened: (index) => isCount(index) && DATA.wirings[index],
  pinned: (signal, stored) => isCount(signal) && storedChip(stored)?.signals[signal],
  hold(hold, stored) {
    const chip = storedChip(stored);
    return (
      chip && isCount(hold?.signal) && [0, 1].includes(hold.value) && gateOf(chip, hold.signal)
    );
  },
};
