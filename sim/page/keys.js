// The keyboard.

import { ARROWS, byId } from "./views/dom.js";

/** @import { BoardView } from "./views/board.js" */

/**
 * Digits press cells and arrows move among them. A letter presses the control that names it in
 * `aria-keyshortcuts`.
 * @param {BoardView} board
 * @param {(cell: number) => void} onPress
 * @param {() => boolean} shortcutsAreOn
 */
export function listenToKeys(board, onPress, shortcutsAreOn) {
  document.addEventListener("keydown", (event) => {
    const typing = document.activeElement?.matches("[type=text]");
    if (event.ctrlKey || event.metaKey || event.altKey || typing) return;
    if (event.key in ARROWS) {
      if (board.moveFocus(ARROWS[event.key])) event.preventDefault();
    } else if (shortcutsAreOn() && !event.repeat) {
      const sign = signOf(event);
      const control = controlFor(sign);
      if (!control && !/^[1-9]$/.test(sign)) return;
      event.preventDefault();
      showGame();
      if (control) return control.click();
      board.focus(Number(sign));
      onPress(Number(sign));
    }
  });

  // What a mouse pressed does not keep the arrows, which would change the level or stop scrolling.
  document.addEventListener("click", ({ pointerType }) => {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const pressed = pointerType === "mouse" && focused?.matches(":hover");
    if (pressed && focused?.matches("[type=radio], .cell, .gates")) focused.blur();
  });
}

/** Scrolls to the status line and the board, where the answer to an action appears. */
export function showGame() {
  for (const id of ["board", "status"]) byId(id).scrollIntoView({ block: "nearest" });
}

/**
 * The capital or digit that a key stands for: the one that it types, or else the one at its place
 * on a US keyboard. Cyrillic layouts type no Latin letters, and French ones no unshifted digits.
 * @param {KeyboardEvent} event
 */
function signOf({ key, code, shiftKey }) {
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  if (code.startsWith("Digit") && !shiftKey) return code.slice(-1);
  return code.startsWith("Key") && /^[\p{L}\p{M}]+$/u.test(key) ? code.slice(-1) : "";
}

/** @type {(sign: string) => HTMLElement | null} */
const controlFor = (sign) => document.querySelector(`[aria-keyshortcuts="${sign}"]:not([hidden])`);
