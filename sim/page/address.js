// A position in the address, like #board=xo./.../...&turn=x

import { EMPTY, turnByCounts, whyUnplayable } from "./position.js";

/** @import { Position } from "./position.js" */

/** @param {Position} position */
export function addressOf({ marks, turn }) {
  const rows = [0, 3, 6].map((start) => marks.slice(start, start + 3));
  // The turn comes last, since chat programs drop a link's final dots.
  return `#board=${rows.join("/")}&turn=${turn}`.toLowerCase();
}

/**
 * The playable position that an address holds, or else the reason why it holds none.
 * @param {string} hash
 * @returns {Position | string}
 */
export function readAddress(hash) {
  const fields = new URLSearchParams(hash.slice(1).toUpperCase());
  const marks = fields.get("BOARD")?.replace(/[\s/]/g, "").replace(/[-_]/g, EMPTY);
  if (marks === undefined) return "it should end like #board=xo./.../...";
  const unknown = marks.match(/[^XO.]/u);
  if (unknown) return `“${unknown[0]}” is not x, o or a dot`;
  if (marks.length !== 9) return `a board has 9 cells, and it has ${marks.length}`;
  const turn = fields.get("TURN") ?? turnByCounts(marks) ?? "X";
  if (turn !== "X" && turn !== "O") return "the turn is neither x nor o";
  return whyUnplayable({ marks, turn }) || { marks, turn };
}
