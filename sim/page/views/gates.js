// The opened chip's gates: lit, traced, and chosen by pointer or by keys.

import { coneOf } from "../model/netlist.js";
import { ARROWS, byId } from "./dom.js";
import { drawChip, drawKey } from "./drawing.js";
import { signalBeside } from "./frame.js";

/** @import { Chip } from "../model/data.js" */
/** @import { Drawing } from "./drawing.js" */

// In pixels.
const POINTER_REACH = 22;

export class GatesView {
  /** @type {Drawing | undefined} */
  #drawing;
  /** @type {number | null} */
  #pinned = null;

  /**
   * A finger that scrolls makes no click, so it leaves the trace alone.
   * @param {(signal: number | null) => void} onPin
   * @param {(signal: number | null) => void} onHover
   */
  constructor(onPin, onHover) {
    const element = byId("gates");
    element.addEventListener("click", (event) => onPin(this.#signalNear(event)));
    element.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") onHover(this.#signalNear(event));
    });
    element.addEventListener("pointerleave", () => onHover(null));
    element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") onPin(null);
      if (!(event.key in ARROWS && this.#drawing) || event.altKey) return;
      event.preventDefault();
      const { chip, frame } = this.#drawing;
      const from = this.#pinned;
      onPin(from ? signalBeside(chip, frame, from, ARROWS[event.key]) : frame.levels[0][0]);
    });
  }

  /**
   * @param {Chip} chip
   * @param {number[]} values  Of every signal; none while the chip has no board.
   * @param {number} [held]
   */
  show(chip, values, held) {
    const { width } = byId("gates").getBoundingClientRect();
    if (chip !== this.#drawing?.chip || width !== this.#drawing.width) {
      this.#drawing = drawChip(chip, width);
      drawKey(chip);
    }
    for (const { signal, inverted, element } of this.#drawing.nodes) {
      element.classList.toggle("on", values[signal] === (inverted ? 0 : 1));
      element.classList.toggle("held", signal === held);
    }
    for (const { from, element } of this.#drawing.wires) {
      element.classList.toggle("on", values[from] === 1);
    }
  }

  /**
   * Picks out a signal and everything that it depends on.
   * @param {number | null} traced
   * @param {number | null} pinned
   */
  trace(traced, pinned) {
    if (!this.#drawing) return;
    this.#pinned = pinned;
    const { chip, nodes, wires } = this.#drawing;
    const cone = traced === null ? new Set() : coneOf(chip, traced);
    byId("gates").classList.toggle("tracing", traced !== null);
    for (const { signal, element } of nodes) {
      element.classList.toggle("traced", cone.has(signal));
      element.classList.toggle("near", signal === traced);
    }
    for (const { from, to, element } of wires) {
      const near = from === traced || to === traced;
      element.classList.toggle("traced", near || (from !== to && cone.has(to)));
      element.classList.toggle("near", near);
    }
  }

  /**
   * Scrolls if a signal is off the screen, or behind the panel that explains it.
   * @param {number} signal
   */
  bringIntoView(signal) {
    const y =
      byId("gates").getBoundingClientRect().top + (this.#drawing?.frame.places[signal].y ?? 0);
    const lowest = window.innerHeight - byId("inspector").offsetHeight - POINTER_REACH / 2;
    if (y < 0 || y > lowest) window.scrollBy(0, y - lowest / 2);
  }

  /** @param {MouseEvent} event */
  #signalNear({ clientX, clientY }) {
    const { left, top } = byId("gates").getBoundingClientRect();
    const nodes = this.#drawing?.nodes ?? [];
    const gaps = nodes.map(({ at }) => Math.hypot(left + at.x - clientX, top + at.y - clientY));
    const least = Math.min(...gaps);
    return least <= POINTER_REACH ? nodes[gaps.indexOf(least)].signal : null;
  }
}
