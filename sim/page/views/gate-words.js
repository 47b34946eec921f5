// The sentences about one chip and its gates. A chip numbers the cells as it sees them.

import { DATA } from "../model/data.js";
import { damageOf, PLAYABLE_BOARDS } from "../model/faults.js";
import { coneOf, gateOf, targetOf } from "../model/netlist.js";
import { positionOf, spelledBoard } from "../model/position.js";
import { chipIn } from "../model/state.js";
import { counted, listOf, mistakesText, numbered } from "./words.js";

/** @import { Chip } from "../model/data.js" */
/** @import { Lesson } from "../model/faults.js" */
/** @import { Hold } from "../model/netlist.js" */
/** @import { State } from "../model/state.js" */

/** @param {State} state */
export function chipText(state) {
  const { gates, depth, outputs } = chipIn(state);
  const wiring = DATA.wirings[state.opened];
  const cells = state.opened ? `: its cells 1 to 9 are the board’s ${wiring.cells.join(" ")}` : "";
  const targets = outputs.map(({ name }) => `${name} to ${targetOf(wiring, name)}`);
  return (
    `${counted(gates.length, "gate")} in ${counted(depth, "level")}. ` +
    `It sees the board ${wiring.description}${cells}. ` +
    `Its outputs go to board cells: ${listOf(targets)}. x is the player to move, o the other.`
  );
}

/**
 * "n7 = x4 or o1 → 1"
 * @param {State} state
 * @param {number} signal
 * @param {number[]} values  Of every signal; none while the chip has no board.
 */
export function signalText(state, signal, values) {
  const chip = chipIn(state);
  const wiring = DATA.wirings[state.opened];
  const { name } = chip.signals[signal];
  const seen = Number(name.slice(1));
  const owner = name.startsWith("x") ? "mover" : "opponent";
  const input = `${owner} on chip cell ${seen}, board cell ${wiring.cells[seen - 1]}`;
  const meaning = gateOf(chip, signal)?.formula ?? (signal ? input : "the constant");
  const value = values.length ? ` → ${values[signal]}` : "";
  const held = state.hold?.signal === signal ? `, held at ${state.hold.value}` : "";
  const outputs = chip.outputs
    .filter((output) => output.signal === signal)
    .map(({ name: output, inverted }) => {
      const target = targetOf(wiring, output);
      return `; ${output} = ${inverted ? "not " : ""}${name}, to board cell ${target}`;
    });
  return `${name} = ${meaning}${value}${held}${outputs.join("")}`;
}

/** @type {(state: State, signal: number) => string} */
export function dependenceText(state, signal) {
  const chip = chipIn(state);
  const inputs = [...coneOf(chip, signal)].filter((each) => each && !gateOf(chip, each));
  const seen = [...new Set(inputs.map((each) => Number(chip.signals[each].name.slice(1))))].sort();
  if (seen.length === 0) return "Depends on no cell.";
  if (seen.length === 9) return "Depends on all nine cells.";
  if (state.opened === 0) return `Depends on ${numbered("cell", seen)}.`;
  const cells = seen.map((cell) => DATA.wirings[state.opened].cells[cell - 1]);
  return `Depends on chip ${numbered("cell", seen)}: board ${numbered("cell", cells)}.`;
}

/** @type {(chip: Chip, signal: number) => string} */
export function ideaText(chip, signal) {
  const { idea } = chip.signals[signal];
  if (!idea) return "It equals no idea of the rules chip.";
  const relation = idea.inverted ? "is the opposite of" : "equals";
  return `It ${relation} the rules chip’s ${idea.name}: “${idea.meaning}”.`;
}

/** @type {(chip: Chip, signal: number, lesson: Lesson | null) => string} */
export function faultsText(chip, signal, lesson) {
  const [low, high] = [0, 1].map((value) => damageOf(chip, { signal, value }).boards);
  const counts =
    `Held at 0, it leaves ${counted(low, "board")} of ${PLAYABLE_BOARDS.toLocaleString("en-GB")} ` +
    `wrong; at 1, ${counted(high, "board")}.`;
  if (!lesson) return counts;
  const board = spelledBoard(positionOf(lesson.board).marks);
  const mistakes = mistakesText(lesson);
  return `${counts} The simplest is “${board}”: at ${lesson.hold.value}, the chips ${mistakes}.`;
}

/** @type {(chip: Chip, hold: Hold) => string} */
const holdPhrase = (chip, { signal, value }) => `${chip.signals[signal].name} held at ${value}`;

/** @type {(chip: Chip, lesson: Lesson) => string} */
export const lessonMessage = (chip, lesson) =>
  `With ${holdPhrase(chip, lesson.hold)} and X to move, the chips ${mistakesText(lesson)}.`;

/** @type {(chip: Chip, hold: Hold) => string} */
export const damageText = (chip, hold) =>
  `With ${holdPhrase(chip, hold)}, the chips are wrong on ${counted(damageOf(chip, hold).boards, "board")}.`;
