// What each control does to the state, and `change`, which shows and keeps a new one.

import { addressIsLocal, readAddress, writeAddress } from "./address.js";
import { listenToKeys, showGame } from "./keys.js";
import { DATA } from "./model/data.js";
import { damageOf, firstAffected, lessonOf } from "./model/faults.js";
import { isOpen, personHasMoved, resultOf } from "./model/game.js";
import { adviceOn, candidates, hintCell, usesChips } from "./model/levels.js";
import { runMachine } from "./model/netlist.js";
import { boardOf, NO_MARKS, positionOf, whyUnplayable } from "./model/position.js";
import {
  afterMove,
  afterReply,
  afterUndo,
  atPosition,
  chipIn,
  cycleCell,
  FIRST_STATE,
  isUntouched,
  replyIsDue,
  settingUp,
  shownPosition,
  withNewGame,
  withoutDetour,
} from "./model/state.js";
import { watchedIn } from "./model/watch.js";
import { loadState, saveState } from "./storage.js";
import { BoardView } from "./views/board.js";
import { byId, whenChosen, whenPressed } from "./views/dom.js";
import { showGameCard } from "./views/game.js";
import { lessonMessage } from "./views/gate-words.js";
import { InsideView } from "./views/inside.js";
import { MachineView } from "./views/machine.js";
import { hintText, sharedText } from "./views/words.js";

/** @import { Mark } from "./model/position.js" */
/** @import { State } from "./model/state.js" */
/** @import { Pointer } from "./model/watch.js" */
/** @import { Remark } from "./views/game.js" */

// Long enough to watch the chips answer.
const REPLY_DELAY_MS = 600;

let state = loadState();
/** @type {Remark} */
let remark = {};
/** @type {Pointer | null} */
let pointer = null;
let replyTimer = 0;

const boardView = new BoardView(press, (cell) => pointAt(cell, true));
const machineView = new MachineView(openChip, (cell) => pointAt(cell, false));
const insideView = new InsideView((pinned) => change({ ...state, pinned }, remark));

/**
 * Shows and keeps a new state, and lets the machine move if it is its turn.
 * @param {State} next
 * @param {Remark} nextRemark
 */
function change(next, nextRemark = {}) {
  // A finger points on after it is lifted, but only until there is something new to show.
  if (next.game !== state.game || nextRemark.hint !== remark.hint) pointer = null;
  state = next;
  remark = nextRemark;
  saveState(state);
  writeAddress(state, false);
  show();
  clearTimeout(replyTimer);
  const reply = () => change(afterReply(state), { notice: remark.notice });
  if (replyIsDue(state)) replyTimer = setTimeout(reply, REPLY_DELAY_MS);
}

function show() {
  const watched = watchedIn(state, remark.hint !== undefined, pointer);
  showGameCard(state, remark);
  boardView.show(state, remark.hint, pointer?.cell);
  machineView.show(state, watched);
  insideView.show(state, watched?.run.values[state.opened] ?? []);
}

/** @type {(cell: number | null, onBoard: boolean) => void} */
function pointAt(cell, onBoard) {
  pointer = cell ? { cell, onBoard } : null;
  show();
}

/** @param {number} opened */
function openChip(opened) {
  pointer = null;
  change({ ...state, opened }, remark);
  insideView.reveal();
}

/** @param {number} cell */
function press(cell) {
  if (state.draft) return change({ ...state, draft: cycleCell(state.draft, cell) });
  // A move in the machine's pause cuts the pause short. A double click does not.
  const ready = isOpen(state.game, cell) ? afterReply(state) : state;
  if (isOpen(ready.game, cell)) return change(afterMove(ready, cell));
  const taken = ready === state ? `Cell ${cell} is taken.` : `The machine took cell ${cell} first.`;
  const over = "The game is over. Start a new one, or undo.";
  change(ready, { message: resultOf(ready.game) ? over : taken });
}

function showHint() {
  const ready = afterReply(state);
  if (resultOf(ready.game)) return change(ready);
  const advice = adviceOn(boardOf(shownPosition(ready)));
  const hint = hintCell(advice);
  change(ready, { hint, message: hintText(hint, advice[hint]) });
  boardView.focus(hint);
}

async function share() {
  change(afterReply(state));
  if (whyUnplayable(shownPosition(state))) return;
  const shared = state;
  writeAddress(state, true);
  let copied = true;
  try {
    await navigator.clipboard.writeText(location.href);
  } catch {
    copied = false;
  }
  if (state === shared) change(state, { message: sharedText(copied, addressIsLocal()) });
}

/** @param {State} from */
function followAddress(from) {
  const link = readAddress();
  if (link === null) return change(from);
  if (typeof link === "string") {
    return change(state, { notice: `The address holds no playable position: ${link}.` });
  }
  change({ ...atPosition(from, link.position), analysis: from.analysis || link.analysis });
}

/** Sets up the simplest board that needs the pinned gate, and holds the gate. */
function showLesson() {
  const chip = chipIn(state);
  const lesson = lessonOf(chip, state.pinned ?? 0, state.hold);
  if (!lesson) return;
  const { hold, board } = lesson;
  const opened = firstAffected(chip, hold, board) ?? state.opened;
  const next = settingUp({ ...state, hold, opened }, positionOf(board));
  goToBoard(next, { message: lessonMessage(chip, lesson) });
}

/** @type {(next: State, nextRemark?: Remark) => void} */
function goToBoard(next, nextRemark) {
  change(next, nextRemark);
  boardView.focus();
  showGame();
  pointAt(null, true);
}

whenPressed({
  "new-game": () => change(withNewGame(state)),
  undo() {
    const message = personHasMoved(state.game) ? undefined : "The game before is back.";
    change(afterUndo(state), { message });
  },
  hint: showHint,
  share,
  "clear-score": () => change({ ...state, score: FIRST_STATE.score }),
  "set-up": () => goToBoard(settingUp(state, shownPosition(state))),
  "play-from-here"() {
    goToBoard(withNewGame(state, shownPosition(state)));
    writeAddress(state, true);
  },
  clear: () => change(settingUp(state, { marks: NO_MARKS, turn: "X" })),
  cancel() {
    change({ ...state, draft: null });
    byId("set-up").focus();
  },
  lesson: showLesson,
  "play-damaged"() {
    goToBoard(withNewGame({ ...state, level: usesChips(state.level) ? state.level : "perfect" }));
  },
  release() {
    change({ ...state, hold: null });
    byId("peek").focus();
  },
});

whenChosen({
  first({ value }) {
    const next = { ...state, first: /** @type {Mark} */ (value) };
    if (isUntouched(state.game) && !state.draft) change(withNewGame(next));
    else change(next, { message: "That takes effect with the next new game." });
  },
  turn: ({ value }) =>
    change(settingUp(state, { ...shownPosition(state), turn: /** @type {Mark} */ (value) })),
  level: ({ value }) => change({ ...state, level: value }),
  analysis: ({ checked }) => change({ ...state, analysis: checked }),
  peek: ({ checked }) => change({ ...state, peek: checked }),
  shortcuts: ({ checked }) => change({ ...state, shortcuts: checked }),
  circuit: ({ value }) => change({ ...state, chip: value, pinned: null, hold: null }),
  hold({ value }) {
    const signal = state.pinned ?? 0;
    change({ ...state, hold: value ? { signal, value: Number(value) } : null });
  },
});

listenToKeys(boardView, press, () => state.shortcuts);
window.addEventListener("resize", show);
window.addEventListener("popstate", () => followAddress(withoutDetour(state)));
// Not through `change`: two tabs would answer each other's saving for ever.
window.addEventListener("storage", () => {
  state = { ...state, score: loadState().score };
  show();
});
followAddress(state);

// For tests, and for the curious at the browser's console.
Object.assign(window, {
  tttchip: { chips: DATA.chips, runMachine, candidates, adviceOn, hintCell, damageOf },
});
