// The page's state, what each control does to it, and `update`, which shows it.

import { addressOf, readAddress } from "./address.js";
import { BoardView } from "./board-view.js";
import { CELLS, DATA } from "./data.js";
import { byId, checkbox, chosen, setText } from "./dom.js";
import { cycleCell, Game } from "./game.js";
import { listenToKeys } from "./keys.js";
import { adviceOn, candidates, chooseMove } from "./levels.js";
import { MachineView } from "./machine-view.js";
import { runMachine } from "./netlist.js";
import {
  boardOf,
  cellsWith,
  completeLines,
  EMPTY,
  NO_MARKS,
  turnByCounts,
  whyUnplayable,
} from "./position.js";
import { hintText, LEVEL_NOTES, listOf, RESULT_HEADLINES } from "./words.js";

/** @import { Mark, Position } from "./position.js" */

// Long enough to watch the chips answer.
const REPLY_DELAY_MS = 600;

const boardView = new BoardView(press, pointAt);
const machineView = new MachineView(pointAt);
// The game in hand is added only when it is left, so that undo can take back its result.
const earlierGames = { won: 0, drawn: 0, lost: 0 };

let game = new Game({ marks: NO_MARKS, turn: "X" }, "X");
/** @type {Position | null} The position that is being set up. */
let draft = null;
/** @type {Mark} */
let draftTurnIfEqual = "X";
let replyTimer = 0;

/**
 * Shows a new state, and lets the machine move if it is its turn.
 * @param {{ message?: string, hint?: number }} remark
 */
function update(remark = {}) {
  clearTimeout(replyTimer);
  if (!draft && game.machineToMove) replyTimer = setTimeout(reply, REPLY_DELAY_MS);
  const position = draft ?? game.position;
  const playable = !whyUnplayable(position);
  const analysed = checkbox("analysis").checked && playable && (draft || game.personToMove);
  const empty = game.personToMove ? cellsWith(position.marks, EMPTY) : [];
  boardView.show({
    marks: position.marks,
    open: draft ? CELLS : empty,
    advice: analysed ? adviceOn(boardOf(position)) : {},
    hint: remark.hint,
    last: draft ? undefined : game.lastMachineMove?.cell,
  });
  machineView.show(...watchedPosition());
  const [headline, detail] = draft ? draftStatus(draft) : gameStatus();
  setText("headline", headline);
  setText("detail", remark.message ?? detail);
  setText("notice", "");
  showControls(playable);
}

/** @returns {[Position | null, string]} */
function watchedPosition() {
  const position = draft ?? game.position;
  const answered = game.lastMachineMove?.before;
  const hidden = !draft && game.personToMove && !checkbox("peek").checked;
  if (!hidden && !whyUnplayable(position)) return [position, `With ${position.turn} to move`];
  if (draft) return [null, "The chips answer only for playable boards"];
  return answered ? [answered, `At ${answered.turn}’s last turn`] : [null, "The chips are idle"];
}

function gameStatus() {
  const last = game.lastMachineMove;
  const played = last && last === game.moves.at(-1) ? `The machine played ${last.cell}. ` : "";
  const [line] = completeLines(game.position.marks);
  if (game.result) {
    const ending = line ? `Three in a row: ${listOf(line)}.` : "The board is full.";
    return [RESULT_HEADLINES[game.result], played + ending];
  }
  if (game.personToMove) return ["Your move", `${played}You are ${game.person}.`];
  const own = game.moves.at(-1);
  return ["Machine’s move", own ? `You played ${own.cell}.` : "It goes first."];
}

/** @param {Position} position */
function draftStatus(position) {
  const problem = whyUnplayable(position);
  const guide = `Press a cell for X, again for O, again to empty it. ${position.turn} to move.`;
  return ["Set up a position", problem ? `Not playable: ${problem}.` : guide];
}

/** @param {boolean} playable */
function showControls(playable) {
  byId("playing").hidden = draft !== null;
  byId("setting-up").hidden = draft === null;
  // Not `disabled`, which would drop the keyboard's focus.
  const usable = {
    undo: game.canUndo,
    hint: game.personToMove,
    share: playable,
    "play-from-here": playable,
  };
  for (const [id, can] of Object.entries(usable)) byId(id).setAttribute("aria-disabled", `${!can}`);
  for (const radio of byId("turn").querySelectorAll("input")) {
    radio.checked = radio.value === draft?.turn;
  }
  byId("turn").toggleAttribute("disabled", turnByCounts(draft?.marks ?? NO_MARKS) !== null);
  for (const [result, count] of Object.entries(earlierGames)) {
    setText(`score-${result}`, `${count + Number(game.scored && game.result === result)}`);
  }
  setText("level-note", LEVEL_NOTES[chosen("level")]);
}

/** @param {number | null} cell */
function pointAt(cell) {
  boardView.point(cell);
  machineView.point(cell);
}

/** @param {number} cell */
function press(cell) {
  if (draft) {
    draft = cycleCell(draft, cell, draftTurnIfEqual);
  } else if (game.machineToMove) {
    return;
  } else if (game.result) {
    return update({ message: "The game is over. Start a new one, or undo." });
  } else if (game.position.marks[cell - 1] !== EMPTY) {
    return update({ message: `Cell ${cell} is taken.` });
  } else {
    game.play(cell);
  }
  pointAt(null);
  update();
}

function reply() {
  game.play(chooseMove(chosen("level"), machineView.chip, boardOf(game.position)));
  update();
}

function showHint() {
  const board = boardOf(game.position);
  const [hint] = candidates("impossible", machineView.chip, board);
  update({ hint, message: hintText(hint, adviceOn(board)[hint]) });
}

/** @param {Position | null} given  The person moves first in it; null for an ordinary game. */
function startGame(given) {
  if (game.scored && game.result) earlierGames[game.result] += 1;
  const turn = /** @type {Mark} */ (chosen("first"));
  game = given ? new Game(given, given.turn) : new Game({ marks: NO_MARKS, turn }, "X");
  draft = null;
  history.replaceState(null, "", given ? addressOf(given) : location.href.split("#")[0]);
  update();
}

function followAddress() {
  const found = location.hash.length > 1 ? readAddress(location.hash) : null;
  if (typeof found !== "string") return startGame(found);
  startGame({ marks: NO_MARKS, turn: "X" });
  setText("notice", `The address holds no playable position: ${found}.`);
}

async function share() {
  const { position } = game;
  history.replaceState(null, "", addressOf(position));
  let message = "The address of this position is copied.";
  try {
    await navigator.clipboard.writeText(location.href);
  } catch {
    message = "The address bar now holds this position.";
  }
  if (position === game.position) update({ message });
}

/** @param {Position | null} position */
function setDraft(position) {
  draft = position;
  draftTurnIfEqual = position && !turnByCounts(position.marks) ? position.turn : draftTurnIfEqual;
  update();
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  "new-game": () => startGame(null),
  undo() {
    game.undo();
    update();
  },
  hint: showHint,
  share,
  "set-up"() {
    setDraft(game.position);
    boardView.focus();
  },
  "play-from-here"() {
    startGame(draft);
    boardView.focus();
  },
  clear: () => setDraft({ marks: NO_MARKS, turn: "X" }),
  cancel() {
    setDraft(null);
    byId("set-up").focus();
  },
};

/** @type {Record<string, () => void>} */
const SETTINGS = {
  first() {
    const fresh = game.scored && !game.canUndo && !draft;
    if (fresh) startGame(null);
    else update({ message: "That takes effect with the next new game." });
  },
  turn: () => setDraft(draft && { ...draft, turn: /** @type {Mark} */ (chosen("turn")) }),
  level: update,
  analysis: update,
  peek: update,
  circuit: update,
};

for (const [id, action] of Object.entries(BUTTONS)) {
  byId(id).addEventListener("click", () => {
    if (byId(id).getAttribute("aria-disabled") !== "true") action();
  });
}
for (const [id, action] of Object.entries(SETTINGS)) {
  byId(id).addEventListener("change", () => action());
}
listenToKeys(boardView, press);
window.addEventListener("hashchange", followAddress);
followAddress();

// For tests, and for the curious at the browser's console.
Object.assign(window, { tttchip: { chips: DATA.chips, runMachine, candidates, adviceOn } });
