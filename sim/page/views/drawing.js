// Draws a chip's gates and wires, and the key to their shapes.

import { gateOf } from "../model/netlist.js";
import { byId, html, svg } from "./dom.js";
import { frameFor } from "./frame.js";
import { gateSymbol } from "./shapes.js";

/** @import { Chip } from "../model/data.js" */
/** @import { Frame, Point } from "./frame.js" */

/**
 * @typedef {object} Drawing
 * @property {Chip} chip
 * @property {number} width
 * @property {Frame} frame
 * @property {{ signal: number, inverted: boolean, at: Point, element: SVGElement }[]} nodes
 * @property {{ from: number, to: number, element: SVGElement }[]} wires
 */

const LONG_WIRE_PIXELS = 140;
const RIPPLE_SECONDS = 0.3;

/** @type {(chip: Chip, width: number) => Drawing} */
export function drawChip(chip, width) {
  const frame = frameFor(chip, width);
  const { places, place, upright } = frame;
  /** @type {Drawing} */
  const drawing = { chip, width, frame, nodes: [], wires: [] };
  const labels = [];

  for (const [signal, { name, level, offset }] of [...chip.signals.entries()].slice(1)) {
    const gate = gateOf(chip, signal);
    const at = places[signal];
    const symbol = gateSymbol(gate?.shape ?? "input", at, frame.gateSize, upright ? 90 : 0);
    const element = svg("g", { class: gate ? "node gate" : "node" }, symbol);
    element.style.setProperty("--delay", `${(RIPPLE_SECONDS * level) / frame.levels.length}s`);
    drawing.nodes.push({ signal, inverted: false, at, element });
    if (!gate) labels.push(svg("text", place(14, offset), name));
    for (const from of gate?.inputs ?? []) {
      drawing.wires.push({ from, to: signal, element: curvedWire(places[from], at, upright) });
    }
  }

  const offsetOf = (/** @type {{ signal: number }} */ { signal }) => chip.signals[signal].offset;
  const outputs = [...chip.outputs].sort((one, other) => offsetOf(one) - offsetOf(other));
  for (const [rank, { name, signal, inverted }] of outputs.entries()) {
    const at = place(frame.length - 16, (rank + 1) / (outputs.length + 1));
    const lamp = svg("circle", { cx: at.x, cy: at.y, r: 13 });
    const element = svg("g", { class: "node result" }, lamp, svg("text", at, name));
    element.style.setProperty("--delay", `${RIPPLE_SECONDS}s`);
    drawing.nodes.push({ signal, inverted, at, element });
    const wire = curvedWire(places[signal], at, upright);
    wire.setAttribute("class", "wire");
    drawing.wires.push({ from: signal, to: signal, element: wire });
  }

  const parts = [...drawing.wires, ...drawing.nodes].map(({ element }) => element);
  byId("gates").setAttribute("height", `${frame.point(frame.length, frame.breadth).y}`);
  byId("gates").replaceChildren(...levelRuler(frame), ...labels, ...parts);
  return drawing;
}

/** @type {(from: Point, to: Point, upright: boolean) => SVGElement} */
function curvedWire(from, to, upright) {
  const run = upright ? to.y - from.y : to.x - from.x;
  const [dx, dy] = upright ? [0, run / 2] : [run / 2, 0];
  const bends = `${from.x + dx} ${from.y + dy} ${to.x - dx} ${to.y - dy}`;
  const d = `M${from.x} ${from.y}C${bends} ${to.x} ${to.y}`;
  return svg("path", { class: run > LONG_WIRE_PIXELS ? "wire long" : "wire", d });
}

/**
 * A stripe for every other level, and some of their numbers.
 * @type {(frame: Frame) => SVGElement[]}
 */
function levelRuler({ bands, breadth, point }) {
  const stripes = svg("g", { class: "band" });
  const numbers = [];
  for (const [level, { start, thickness }] of [...bands.entries()].slice(1)) {
    const { x: width, y: height } = point(thickness, breadth);
    if (level % 2) stripes.append(svg("rect", { ...point(start, 0), width, height, rx: 4 }));
    if (thickness > 30 || level === 1 || level % 5 === 0) {
      numbers.push(svg("text", point(start + thickness / 2, 11), `${level}`));
    }
  }
  return [stripes, ...numbers];
}

/** @param {Chip} chip */
export function drawKey(chip) {
  const shapes = [...new Set(chip.gates.map(({ shape }) => shape))].sort();
  const entries = [
    ...shapes.map((shape) => [shape, shape, "node"]),
    ["input", "is 0", "node"],
    ["input", "is 1", "node on"],
  ];
  const items = entries.map(([shape, label, classes]) => {
    const symbol = svg("g", { class: classes }, gateSymbol(shape, { x: 0, y: 0 }, 14));
    return html(
      "li",
      {},
      svg("svg", { viewBox: "-10 -10 24 20", "aria-hidden": "true" }, symbol),
      label,
    );
  });
  byId("key").replaceChildren(...items);
}
