// The boards on which the chips go wrong when a gate is held.

import { DATA } from "./data.js";
import { goodCells } from "./levels.js";
import { runMachine, viewOf, withHold } from "./netlist.js";

/** @import { Board, Chip } from "./data.js" */
/** @import { Hold } from "./netlist.js" */

/**
 * @typedef {{ extra: number[], missed: number[] }} Mistakes  Cells named though not good, and good
 *   cells not named.
 * @typedef {{ board: Board, good: number[], marks: number, images: number }} BoardClass
 * @typedef {{ boards: number, simplest?: BoardClass & Mistakes }} Damage
 */

/**
 * The wiring is symmetric, so a board stands for its images. Those with fewest marks come first.
 * @type {BoardClass[]}
 */
const BOARD_CLASSES = Object.entries(DATA.advice)
  .map(([key, advice]) => {
    const [x, o] = key.split(",").map(Number);
    const images = new Set(DATA.wirings.map((wiring) => JSON.stringify(viewOf(wiring, { x, o }))));
    const marks = 9 - Object.keys(advice).length;
    return { board: { x, o }, good: goodCells(advice), marks, images: images.size };
  })
  .sort((one, other) => one.marks - other.marks);

export const PLAYABLE_BOARDS = boardsIn(BOARD_CLASSES);

/** @param {BoardClass[]} classes */
function boardsIn(classes) {
  return classes.reduce((sum, { images }) => sum + images, 0);
}

/** @type {(named: number[], good: number[]) => Mistakes | null} */
export function mistakesIn(named, good) {
  const extra = named.filter((cell) => !good.includes(cell));
  const missed = good.filter((cell) => !named.includes(cell));
  return extra.length || missed.length ? { extra, missed } : null;
}

/** @type {Map<string, Damage>} */
const knownDamage = new Map();

/** @type {(chip: Chip, hold: Hold | null) => Damage} */
export function damageOf(chip, hold) {
  const key = JSON.stringify([chip.name, hold?.signal, hold?.value]);
  const damage = knownDamage.get(key) ?? runEveryBoard(withHold(chip, hold));
  knownDamage.set(key, damage);
  return damage;
}

/** @type {(chip: Chip) => Damage} */
function runEveryBoard(chip) {
  const wrong = BOARD_CLASSES.flatMap((each) => {
    const mistakes = mistakesIn(runMachine(chip, each.board).moves, each.good);
    return mistakes ? [{ ...each, ...mistakes }] : [];
  });
  return { boards: boardsIn(wrong), simplest: wrong[0] };
}

/**
 * The hold that shows on the simplest board why a gate is there: the one in force, if it is on
 * this gate. Null if no board goes wrong.
 * @type {(chip: Chip, signal: number, inForce: Hold | null) => Lesson | null}
 * @typedef {BoardClass & Mistakes & { hold: Hold }} Lesson
 */
export function lessonOf(chip, signal, inForce) {
  const holds = inForce?.signal === signal ? [inForce] : [0, 1].map((value) => ({ signal, value }));
  const lessons = holds.flatMap((hold) => {
    const { simplest } = damageOf(chip, hold);
    return simplest ? [{ ...simplest, hold }] : [];
  });
  return lessons.sort((one, other) => one.marks - other.marks)[0] ?? null;
}

/**
 * The first of the eight chips whose outputs on a board the hold changes.
 * @type {(chip: Chip, hold: Hold, board: Board) => number | undefined}
 */
export function firstAffected(chip, hold, board) {
  const [sound, held] = [chip, withHold(chip, hold)].map((each) => runMachine(each, board).votes);
  return held.find((vote, index) => vote.on !== sound[index].on)?.chip;
}
