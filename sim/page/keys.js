// The keyboard.

import { byId, checkbox } from "./dom.js";

/** @import { BoardView } from "./board-view.js" */

/** @type {Record<string, { x: number, y: number }>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * Digits press cells and arrows move among them. A letter presses the control that names it in
 * `aria-keyshortcuts`.
 * @param {BoardView} board
 * @param {(cell: number) => void} onPress
 */
export function listenToKeys(board, onPress) {
  document.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) {
      if (!arrowsAreForTheBoard()) return;
      event.preventDefault();
      board.moveFocus(ARROWS[key]);
    } else if (checkbox("shortcuts").checked && !event.repeat) {
      if (/^[1-9]$/.test(key)) onPress(Number(key));
      if (/^[a-z]$/i.test(key)) controlFor(key.toUpperCase())?.click();
    }
  });
}

/** Elsewhere the arrows keep their usual work: choosing a radio button, or scrolling. */
function arrowsAreForTheBoard() {
  const focused = document.activeElement ?? document.body;
  if (focused === document.body) return byId("board").getBoundingClientRect().bottom > 0;
  return focused.matches(".game button, .game [type=checkbox]");
}

/** @type {(letter: string) => HTMLElement | null} */
const controlFor = (letter) =>
  document.querySelector(`[aria-keyshortcuts="${letter}"]:not([hidden] *)`);
