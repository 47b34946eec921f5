// A position in the address, like #board=xo./.../...&turn=x
//
// The address holds a position only while that is on the board, so a reload never goes back to it.

import {
  EMPTY,
  samePosition,
  spelledBoard,
  turnByCounts,
  whyUnplayable,
} from "./model/position.js";
import { shownPosition } from "./model/state.js";

/** @import { Position } from "./model/position.js" */
/** @import { State } from "./model/state.js" */
/** @typedef {{ position: Position, analysis: boolean }} Link */

const FIELDS = ["board", "turn", "analysis"];
// It ends on the turn, since a final dot is lost in chat programs, or taken for a full stop.
const EXAMPLE = "#board=xo./.../...&turn=x";

/** A query is read like the part after #, unless it is all the host's. */
const queryIsOurs = () =>
  [...new URLSearchParams(location.search.toLowerCase()).keys()].some((key) =>
    FIELDS.includes(key),
  );

/**
 * The link that the address holds, or the reason why it is none, or null if the address is bare.
 * @returns {Link | string | null}
 */
export function readAddress() {
  const text = `${queryIsOurs() ? location.search.slice(1) : ""}&${location.hash.slice(1)}`;
  const fields = new URLSearchParams(text.toLowerCase());
  const keys = [...fields.keys()];
  if (!keys.length) return null;
  const marks = fields.get("board")?.replace(/[\s/]/g, "").replace(/[-_]/g, EMPTY);
  if (marks === undefined) return `it should end like “${EXAMPLE}”`;
  for (const key of keys) {
    if (!FIELDS.includes(key)) return `“${key.slice(0, 20)}” is not board, turn or analysis`;
    if (new Set(fields.getAll(key)).size > 1) return `it gives “${key}” twice`;
  }
  const analysis = fields.get("analysis") ?? "off";
  if (analysis !== "on" && analysis !== "off") return "analysis is neither on nor off";
  const position = readPosition(marks, fields.get("turn"));
  return typeof position === "string" ? position : { position, analysis: analysis === "on" };
}

/** @type {(signs: string, letter: string | null) => Position | string} */
function readPosition(signs, letter) {
  const unknown = signs.match(/[^xo.]/u);
  if (unknown) return `“${unknown[0]}” is not x, o or a dot`;
  if (signs.length !== 9) return `a board has 9 cells, and it has ${signs.length}`;
  const marks = signs.toUpperCase();
  const turn = letter?.toUpperCase() ?? turnByCounts(marks) ?? "X";
  if (turn !== "X" && turn !== "O") return "the turn is neither x nor o";
  return whyUnplayable({ marks, turn }) || { marks, turn };
}

/**
 * Brings the address in line with the state. One that can't be read is left to be mended, and a
 * link that is outdated stays behind in the browser's history.
 * @param {State} state
 * @param {boolean} publish  Whether to put the position there even if it is not there yet.
 */
export function writeAddress(state, publish) {
  const old = readAddress();
  const position = shownPosition(state);
  const isLink = old !== null && typeof old !== "string";
  const current = isLink && samePosition(old.position, position);
  if (!isLink && !publish) return;
  const url = new URL(location.href);
  if (queryIsOurs()) url.search = "";
  const analysis = state.analysis ? "&analysis=on" : "";
  const link = `board=${spelledBoard(position.marks)}&turn=${position.turn.toLowerCase()}`;
  url.hash = current || publish ? link + analysis : "";
  if (url.href === location.href) return;
  if (current || old === null) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
}

/** Whether the address means nothing on another computer. */
export const addressIsLocal = () =>
  location.protocol === "file:" || ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
