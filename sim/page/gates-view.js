// The opened chip: its gates by level, from left to right or, on a narrow screen, downwards.

import { byId, html, setText, svg } from "./dom.js";
import { gateSymbol } from "./shapes.js";

/** @import { Chip, Gate } from "./data.js" */
/** @typedef {{ x: number, y: number }} Point */

// In pixels. "Along" is the way that signals flow.
const MARGINS = { inputs: 30, gap: 36, outputs: 48, ruler: 24, edge: 10 };
const NARROWEST_LEVEL = 10;
const GATE_SIZE = 14;
const POINTER_REACH = 22;
const LONG_WIRE = 140;
const RIPPLE_SECONDS = 0.3;

/**
 * Where levels and offsets fall in a drawing of this width.
 * @param {Chip} chip
 * @param {number} width
 */
function frameFor(chip, width) {
  const ends = MARGINS.inputs + MARGINS.gap + MARGINS.outputs;
  const upright = width < Math.max(640, ends + chip.depth * NARROWEST_LEVEL);
  const pitch = upright ? Math.max(17, 700 / chip.depth) : (width - ends) / chip.depth;
  const length = ends + pitch * chip.depth;
  const breadth = upright ? width : 400;
  const counts = Array.from({ length: chip.depth + 1 }, () => 0);
  for (const { level } of chip.signals) counts[level] += 1;
  const span = breadth - MARGINS.ruler - MARGINS.edge;
  // A crowded level is drawn as a zigzag, if it has room for two rows.
  const rows = counts.map((count, level) =>
    level > 0 && count * GATE_SIZE > span && pitch > 2 * GATE_SIZE ? 2 : 1,
  );
  return {
    upright,
    pitch,
    length,
    breadth,
    along: (/** @type {number} */ level) =>
      MARGINS.inputs + (level && MARGINS.gap + (level - 0.5) * pitch),
    across: (/** @type {number} */ offset) => MARGINS.ruler + offset * span,
    /** @type {(level: number, offset: number) => number} */
    zigzag: (level, offset) =>
      (rows[level] - 1) * GATE_SIZE * ((Math.floor(offset * counts[level]) % 2) - 0.5),
    gateSize: (/** @type {number} */ level) =>
      Math.min(GATE_SIZE, 0.8 * pitch, (rows[level] * span) / counts[level] - 2),
    /** @type {(along: number, across: number) => Point} */
    point: (along, across) => (upright ? { x: across, y: along } : { x: along, y: across }),
  };
}

/** @typedef {ReturnType<typeof frameFor>} Frame */

/** @type {(from: Point, to: Point, upright: boolean) => SVGElement} */
function curvedWire(from, to, upright) {
  const run = upright ? to.y - from.y : to.x - from.x;
  const [dx, dy] = upright ? [0, run / 2] : [run / 2, 0];
  const bends = `${from.x + dx} ${from.y + dy} ${to.x - dx} ${to.y - dy}`;
  const d = `M${from.x} ${from.y}C${bends} ${to.x} ${to.y}`;
  return svg("path", { class: run > LONG_WIRE ? "wire long" : "wire", d });
}

/**
 * A stripe for every other level, and some of their numbers.
 * @type {(depth: number, frame: Frame) => SVGElement[]}
 */
function levelRuler(depth, { along, pitch, breadth, point }) {
  const levels = Array.from({ length: depth }, (_, index) => index + 1);
  const { x: width, y: height } = point(pitch, breadth);
  const stripes = levels
    .filter((level) => level % 2)
    .map((level) => svg("rect", { ...point(along(level) - pitch / 2, 0), width, height, rx: 4 }));
  const numbers = levels
    .filter((level) => pitch > 30 || level === 1 || level % 5 === 0)
    .map((level) => svg("text", point(along(level), 9), `${level}`));
  return [svg("g", { class: "band" }, ...stripes), ...numbers];
}

/** @type {(chip: Chip, signal: number) => Gate | undefined} */
const gateOf = (chip, signal) => chip.gates[signal - chip.signals.length + chip.gates.length];

export class GatesView {
  /** @type {{ signal: number, inverted: boolean, at: Point, element: SVGElement }[]} */
  #nodes = [];
  /** @type {{ from: number, to: number, element: SVGElement }[]} */
  #wires = [];
  /** @type {number[]} */
  #values = [];
  /** @type {number | null} */
  #traced = null;
  #width = 0;
  #chip;

  /** @param {Chip} chip */
  constructor(chip) {
    this.#chip = chip;
    const drawing = byId("gates");
    for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
      drawing.addEventListener(type, (event) => this.#trace(this.#signalNear(event)));
    }
    drawing.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.#trace(null);
    });
    byId("listing").addEventListener("toggle", () => this.#list());
    window.addEventListener("resize", () => this.show(this.#chip, this.#values));
    drawKey();
  }

  /**
   * @param {Chip} chip
   * @param {number[]} values  Of every signal; none while the chip has no board.
   */
  show(chip, values) {
    const width = byId("gates").clientWidth;
    const stale = chip !== this.#chip || width !== this.#width;
    this.#chip = chip;
    this.#values = values;
    this.#width = width;
    if (stale) this.#draw();
    for (const { signal, inverted, element } of this.#nodes) {
      element.classList.toggle("on", values[signal] === (inverted ? 0 : 1));
    }
    for (const { from, element } of this.#wires) element.classList.toggle("on", values[from] === 1);
    this.#trace(stale ? null : this.#traced);
    this.#list();
  }

  #draw() {
    const chip = this.#chip;
    const frame = frameFor(chip, this.#width);
    const { along, across, point, upright } = frame;
    const places = chip.signals.map(({ level, offset }) =>
      point(along(level) + frame.zigzag(level, offset), across(offset)),
    );
    this.#nodes = [];
    this.#wires = [];
    /** @type {SVGElement[]} */
    const labels = [];

    for (const [signal, { name, level, offset }] of [...chip.signals.entries()].slice(1)) {
      const gate = gateOf(chip, signal);
      const at = places[signal];
      const size = Math.max(5, frame.gateSize(level));
      const symbol = gateSymbol(gate?.shape ?? "input", at, size, upright ? 90 : 0);
      const element = svg("g", { class: gate ? "node gate" : "node" }, symbol);
      element.style.setProperty("--delay", `${(RIPPLE_SECONDS * level) / chip.depth}s`);
      this.#nodes.push({ signal, inverted: false, at, element });
      if (!gate) labels.push(svg("text", point(along(0) - 17, across(offset)), name));
      for (const from of gate ? [gate.a, gate.b] : []) {
        this.#wires.push({ from, to: signal, element: curvedWire(places[from], at, upright) });
      }
    }

    const offsetOf = (/** @type {{ signal: number }} */ { signal }) => chip.signals[signal].offset;
    const outputs = [...chip.outputs].sort((one, other) => offsetOf(one) - offsetOf(other));
    for (const [rank, { name, signal, inverted }] of outputs.entries()) {
      const at = point(frame.length - 16, across((rank + 1) / (outputs.length + 1)));
      const lamp = svg("circle", { cx: at.x, cy: at.y, r: 13 });
      const element = svg("g", { class: "node result" }, lamp, svg("text", at, name));
      element.style.setProperty("--delay", `${RIPPLE_SECONDS}s`);
      this.#nodes.push({ signal, inverted, at, element });
      const wire = curvedWire(places[signal], at, upright);
      wire.setAttribute("class", "wire");
      this.#wires.push({ from: signal, to: signal, element: wire });
    }

    const parts = [...this.#wires, ...this.#nodes].map(({ element }) => element);
    byId("gates").setAttribute("height", `${point(frame.length, frame.breadth).y}`);
    byId("gates").replaceChildren(...levelRuler(chip.depth, frame), ...labels, ...parts);
  }

  /** @param {PointerEvent} event */
  #signalNear({ clientX, clientY }) {
    const { left, top } = byId("gates").getBoundingClientRect();
    const gaps = this.#nodes.map(({ at }) =>
      Math.hypot(left + at.x - clientX, top + at.y - clientY),
    );
    const least = Math.min(...gaps);
    return least <= POINTER_REACH ? this.#nodes[gaps.indexOf(least)].signal : null;
  }

  /**
   * Picks out a signal and everything that it depends on.
   * @param {number | null} traced
   */
  #trace(traced) {
    this.#traced = traced;
    const cone = new Set(traced === null ? [] : [traced]);
    for (const signal of cone) {
      const gate = gateOf(this.#chip, signal);
      if (gate) cone.add(gate.a).add(gate.b);
    }
    byId("gates").classList.toggle("tracing", traced !== null);
    for (const { signal, element } of this.#nodes) {
      element.classList.toggle("traced", cone.has(signal));
      element.classList.toggle("near", signal === traced);
    }
    for (const { from, to, element } of this.#wires) {
      const near = from === traced || to === traced;
      element.classList.toggle("traced", near || (from !== to && cone.has(to)));
      element.classList.toggle("near", near);
    }
    const invitation = "Point at a gate to see its formula, with any inversions, and its sources.";
    setText("gate-readout", traced === null ? invitation : this.#describe(traced));
  }

  /** @param {number} signal */
  #describe(signal) {
    const { name } = this.#chip.signals[signal];
    const gate = gateOf(this.#chip, signal);
    const owner = name.startsWith("x") ? "mover" : "opponent";
    const meaning = gate?.formula ?? `${owner} on cell ${name.slice(1)}`;
    const value = this.#values.length ? ` → ${this.#values[signal]}` : "";
    const outputs = this.#chip.outputs
      .filter((output) => output.signal === signal)
      .map((output) => `; ${output.name} = ${output.inverted ? "not " : ""}${name}`);
    return `${name} = ${meaning}${value}${outputs.join("")}`;
  }

  #list() {
    if (!byId("listing").hasAttribute("open")) return;
    const levels = Array.from({ length: this.#chip.depth + 1 }, (_, level) =>
      html("li", {}, html("h3", {}, level ? `Level ${level}` : "Inputs")),
    );
    for (const [signal, { level }] of [...this.#chip.signals.entries()].slice(1)) {
      const attributes = { class: this.#values[signal] ? "on" : "" };
      levels[level].append(html("p", attributes, this.#describe(signal)));
    }
    byId("gate-list").replaceChildren(...levels);
  }
}

function drawKey() {
  const entries = /** @type {const} */ ([
    [10, "and", "and", "node"],
    [74, "or", "or", "node"],
    [130, "xor", "xor", "node"],
    [214, "and", "is 0", "node"],
    [278, "and", "is 1", "node on"],
  ]);
  for (const [x, shape, label, classes] of entries) {
    const symbol = svg("g", { class: classes }, gateSymbol(shape, { x, y: 10 }, 13));
    byId("key").append(symbol, svg("text", { class: "meaning", x: x + 12, y: 10 }, label));
  }
}
