// The machine's half of the page: the ring of chips, the opened chip, and their captions.

import { DATA } from "./data.js";
import { byId, chosen, html, setText } from "./dom.js";
import { GatesView } from "./gates-view.js";
import { runMachine } from "./netlist.js";
import { boardOf } from "./position.js";
import { RingView } from "./ring-view.js";
import { counted, goodMovesText, votesText } from "./words.js";

/** @import { Run } from "./netlist.js" */
/** @import { Position } from "./position.js" */

export class MachineView {
  /** @type {(Position & { run: Run }) | null} */
  #watched = null;
  /** @type {number | null} */
  #pointed = null;
  #opened = 0;
  #ring;
  #gates;

  /** @param {(cell: number | null) => void} onPoint */
  constructor(onPoint) {
    for (const [index, { name, gates }] of DATA.chips.entries()) {
      const radio = html("input", {
        type: "radio",
        name: "circuit",
        value: index,
        autocomplete: "off",
      });
      radio.toggleAttribute("checked", index === 0);
      byId("circuit").append(html("label", {}, radio, `${name}, ${counted(gates.length, "gate")}`));
    }
    this.#ring = new RingView((chip) => this.#open(chip), onPoint);
    this.#gates = new GatesView(this.chip);
  }

  /** The circuit of which there are eight copies. */
  get chip() {
    return DATA.chips[Number(chosen("circuit"))];
  }

  /**
   * @param {Position | null} position  A playable one, or null to leave the chips idle.
   * @param {string} caption  Which position that is, or why there is none.
   */
  show(position, caption) {
    const watched = position && { ...position, run: runMachine(this.chip, boardOf(position)) };
    setText(
      "verdict",
      watched ? `${caption}, ${goodMovesText(watched.run.moves)}.` : `${caption}.`,
    );
    setText("headline-size", `8 × ${this.chip.gates.length} gates`);
    this.#watched = watched;
    this.point(this.#pointed);
    this.#showInside();
  }

  /** @param {number | null} cell */
  point(cell) {
    this.#pointed = cell;
    this.#ring.show(this.#watched, this.#opened, cell);
    const votes = this.#watched?.run.votes.filter((vote) => vote.cell === cell) ?? [];
    const guide =
      "Each chip judges a corner (c), a side (s) and the middle (m) of the board that it sees. " +
      "Point at a move to see who voted for it, or open a chip.";
    setText("votes", cell && votes.length ? votesText(cell, votes) : guide);
  }

  /** @param {number} chip */
  #open(chip) {
    this.#opened = chip;
    this.point(null);
    this.#showInside();
    byId("inside-title").focus({ preventScroll: true });
    byId("inside").scrollIntoView({ block: "nearest" });
  }

  #showInside() {
    const { gates, depth } = this.chip;
    const size = `${counted(gates.length, "gate")} in ${counted(depth, "level")}`;
    const view = DATA.wirings[this.#opened].description;
    const inputs = "x is the player to move, o the other";
    setText("inside-title", `Inside chip ${this.#opened + 1}`);
    setText("inside-note", `${size}. It sees the board ${view}; ${inputs}.`);
    this.#gates.show(this.chip, this.#watched?.run.values[this.#opened] ?? []);
  }
}
