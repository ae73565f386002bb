// The tab Type: a score sheet, filled in by keyboard or by tapping the moves, and checked at each entry.

import { drawBoard } from "../../../formats/diagrams/viewer/board.js";
import { byId, counted, html } from "../../../formats/diagrams/viewer/dom.js";
import { colours, discsOf, nameOf, stateOf, titles, unpack } from "../../../formats/diagrams/viewer/playback.js";
import { checked, hasList, inputChanged, isOneEvent, isSameGame } from "./desk.js";
import { drawDoubts, markDoubts, showFirstDoubt } from "./doubts.js";
import { Engine } from "./engine.js";
import { plainSettings } from "./games.js";
import { drawPairings, followPlayers, isWaiting, listedPairings, placeInList } from "./pairings.js";
import { readPairings, takePairing } from "./pairings.js";
import { linkTo, questionWords } from "./questions.js";
import { findingLine, messageLines, onSingleClick } from "./reports.js";
import { saveWork, work } from "./store.js";
import { fileOf, isBegun, isHalfTyped, isUnused, lastNumberOf, nextSheetNumber } from "./typed_files.js";
import { openDoubtsOf, sheetName, sheetPath } from "./typed_files.js";

/** @import { Playback } from "../../../formats/diagrams/viewer/playback.js" */
/** @import { Answer, Finding, Pairing } from "./protocol.js" */
/** @import { Sheet } from "./store.js" */

const side = 8;
const squares = [...Array(side * side).keys()];
/** The discs that are printed on a sheet. @type {Record<number, string>} */
const centre = { 27: "white", 28: "black", 35: "black", 36: "white" };
const sheetFields = /** @type {const} */ (["round", "black", "white", "result"]);
/** Of its own, so that typing never waits for a long job. */
const sheetEngine = new Engine();

/** The open sheet's game, as far as it can be played. @type {Playback | undefined} */
let sheetPlayback;
/** @type {Answer<"sheet"> | undefined} */
let latestAnswer;
/** Taps wait for the answer to the one before. */
let sheetChecked = Promise.resolve();

const openSheet = () => work.sheets.find(({ number }) => number === work.openSheet) ?? addSheet(undefined);
/** @param {number} square */
const cellInput = (square) => byId(`cell-${square}`);

/** @param {Pairing | undefined} pairing @returns {Sheet} */
function addSheet(pairing) {
  const round = hasList() ? "" : (work.sheets.at(-1)?.round ?? "");
  work.sheets = work.sheets.filter((sheet) => !isUnused(sheet));
  const number = nextSheetNumber();
  const sheet = { number, round, black: "", white: "", result: "", cells: squares.map(() => "") };
  if (pairing) takePairing(sheet, pairing);
  work.sheets.push(sheet);
  work.openSheet = number;
  saveWork();
  return sheet;
}

async function startNextSheet() {
  if (!(await readPairings())) return;
  const sheet = openSheet();
  // The browser's store has room for only so many cut-outs.
  if (sheet.doubts) sheet.doubts = openDoubtsOf(sheet);
  const unconfirmed = work.sheets.find((one) => one.number > sheet.number && openDoubtsOf(one).length > 0);
  if (unconfirmed) work.openSheet = unconfirmed.number;
  else addSheet([...listedPairings.slice(placeInList(sheet) + 1), ...listedPairings].find(isWaiting));
  saveWork();
  drawSheet();
  window.scrollTo(0, 0);
  showFirstDoubt();
  focusNextEntry();
}

/** Where the typing goes on. A touch screen's keyboard would cover the sheet. */
function focusNextEntry() {
  const { black, cells, doubts } = openSheet();
  if (doubts || byId("grid").hidden || matchMedia("(pointer: coarse)").matches) return;
  if (black === "" && !isBegun(openSheet())) byId("sheet-black").focus();
  else moveFocus(cells.map(Boolean).lastIndexOf(true), 1);
}

/** A sheet is typed row by row, so until that is done most numbers are missing, and that is no news.
 * @param {Sheet} sheet @param {Finding[]} findings */
function faultsWorthTelling(sheet, findings) {
  const isFilledIn = sheet.cells.filter(Boolean).length >= lastNumberOf(sheet) || sheet.cells.at(-1) !== "";
  const isAtWork = (document.activeElement?.closest("#grid") || isHalfTyped(sheet)) && !isFilledIn;
  const doubtful = openDoubtsOf(sheet).map(({ square }) => nameOf(square, side));
  const isNews = (/** @type {Finding} */ { code, square }) =>
    code === "missing-number"
      ? !isAtWork && doubtful.length === 0
      : code !== "unfinished" && !(code === "unreadable-cell" && doubtful.includes(square));
  return findings.filter(isNews);
}

/** @param {Sheet} sheet @param {Playback} playback @param {Finding[]} faults */
function sheetVerdict(sheet, { game, boards }, faults) {
  const moves = boards.length - 1;
  const discs = colours.map((colour) => discsOf(boards[moves], colour)).join("-");
  const doubts = openDoubtsOf(sheet).length;
  if (doubts > 0) return ["warning", `${counted(doubts, "square")} to confirm with a tap`];
  if (faults.length > 0) return ["error", "Something is wrong"];
  if (!isBegun(sheet)) return ["", "Type each move's number in its square, or tap the moves on the board"];
  if (game.stop) return ["", `${counted(sheet.cells.filter(Boolean).length, "number")} so far`];
  if (game.status && sheet.result.trim()) {
    const example = "If it ended here, say how, as in 64-0 resigned, 33-31 on time or 64-0 forfeit";
    return ["warning", `There is a result, but the game is not over after ${counted(moves, "move")}. ${example}`];
  }
  if (game.status) return ["", `Legal so far: ${counted(moves, "move")}, ${discs}`];
  return ["good", `Legal and complete: ${game.ending}, ${game.result ?? discs}`];
}

/** @param {Sheet} sheet @param {string} label */
const linkToAnswers = (sheet, label) =>
  html("a", { class: "button", href: linkTo({ source: sheetPath(sheet), game: 1 }) }, label);

/** @param {Sheet} sheet @param {Answer<"sheet">} answer */
function drawVerdict(sheet, answer) {
  latestAnswer = answer;
  sheetPlayback = answer.playback && unpack(answer.playback);
  const faults = faultsWorthTelling(sheet, answer.findings);
  const [kind, text] = sheetPlayback ? sheetVerdict(sheet, sheetPlayback, faults) : ["error", "Not checked"];
  Object.assign(byId("sheet-verdict"), { className: kind, textContent: text });
  const lines = faults.map((fault) => findingLine(fault));
  const correction = faults.at(-1)?.correction && sheet.cells.at(-1) !== "" ? faults.at(-1)?.correction : "";
  const likeliest = correction ? [html("p", { class: "message" }, `Likeliest: ${correction}`)] : [];
  const doubtful = openDoubtsOf(sheet).map(({ square }) => square);
  const isIllegal = faults.length > 0 && answer.playback?.stop && !isHalfTyped(sheet) && doubtful.length === 0;
  const offer = isIllegal ? [...likeliest, linkToAnswers(sheet, "See corrections")] : [];
  byId("sheet-faults").replaceChildren(...messageLines(answer), ...lines.slice(0, 5), ...offer);
  const marked = faults.map(({ square }) => square);
  const repeated = faults.filter(({ code }) => code === "repeated-number").map(({ move }) => move);
  for (const square of squares.filter((one) => !centre[one])) {
    const number = Number(sheet.cells[square]);
    const isWrong = marked.includes(nameOf(square, side)) || repeated.includes(number);
    cellInput(square).setAttribute("aria-invalid", String(isWrong));
    cellInput(square).className =
      sheetPlayback?.turns[number - 1]?.move === square ? sheetPlayback.turns[number - 1].colour : "";
    cellInput(square).classList.toggle("doubtful", doubtful.includes(square));
  }
  if (!sheetPlayback) return;
  const move = sheetPlayback.boards.length - 1;
  const hidesFault = faults.length === 0 ? { fault: undefined, stop: undefined } : {};
  const shown = { ...sheetPlayback, game: { ...sheetPlayback.game, ending: undefined, ...hidesFault } };
  drawBoard(byId("sheet-board"), shown, move, { ...plainSettings, legal: true, values: false });
  const next = sheetPlayback.turns[move];
  byId("tap-state").textContent =
    stateOf(shown, move) +
    (faults.length > 0 || !next ? `. ${text}.` : `. Tap ${titles[next.colour]}'s move ${move + 1}.`);
  if (kind === "good" && isOneEvent()) compareWithOthers(sheet, answer);
}

/** While the paper is still in hand: does a finished sheet agree with the list? @param {Sheet} sheet
 * @param {Answer<"sheet">} answer */
async function compareWithOthers(sheet, answer) {
  const { questions = [] } = await checked();
  const faults = questions.filter(({ source, ruling }) => source === sheetPath(sheet) && !ruling);
  if (answer !== latestAnswer || faults.length === 0) return;
  Object.assign(byId("sheet-verdict"), {
    className: "error",
    textContent: "Legal, but at odds with the other records",
  });
  byId("tap-state").textContent = "Legal, but at odds with the other records.";
  const lines = faults.map((fault) => html("p", { class: "message" }, ...questionWords(fault)));
  byId("sheet-faults").replaceChildren(...lines, linkToAnswers(sheet, "See the answers"));
}

function checkSheet() {
  const sheet = openSheet();
  markDoubts(sheet);
  sheetChecked = sheetEngine.ask("sheet", { paths: [sheetPath(sheet)] }, [fileOf(sheet)]).then((answer) => {
    if (answer && sheet === openSheet()) drawVerdict(sheet, answer);
  });
}

function drawSheetList() {
  const options = work.sheets.map(({ number, black, white }) =>
    html("option", { value: number }, `Sheet ${number}${black || white ? `: ${black} v ${white}` : ""}`),
  );
  byId("sheet-list").replaceChildren(...options);
  byId("sheet-list").value = String(work.openSheet);
  drawPairings(openSheet());
}

function drawSheet() {
  const sheet = openSheet();
  history.replaceState(null, "", "#type");
  drawSheetList();
  for (const field of sheetFields) byId(`sheet-${field}`).value = sheet[field];
  byId("event").value = work.event;
  byId("date").value = work.date;
  for (const square of squares.filter((one) => !centre[one])) cellInput(square).value = sheet.cells[square];
  drawDoubts(sheet, setCell);
  if (sheet.doubts) setEntry(false);
  checkSheet();
}

/** An accepted correction can be undone until what it changed is changed again. @param {(keyof Sheet)[]} parts */
function sheetChanged(...parts) {
  const sheet = openSheet();
  if (parts.some((part) => part in (sheet.correction?.replaced ?? {}))) delete sheet.correction;
  inputChanged();
  checkSheet();
}

/** @param {number} square @param {string} text */
function setCell(square, text) {
  cellInput(square).value = openSheet().cells[square] = text;
  sheetChanged("cells");
}

/** @param {number} square @param {number} step */
function moveFocus(square, step) {
  let next = square + step;
  while (centre[next]) next += step;
  if (next >= 0 && next < squares.length) cellInput(next).focus();
  else if (step === 1) byId("sheet-result").focus();
}

/** Two digits end a number, and so does one that no move's number starts with. A space, Enter or Tab ends any.
 * @param {number} square */
function gridCell(square) {
  if (centre[square]) return html("span", { class: "centre" }, html("span", { class: `chip ${centre[square]}` }));
  const name = nameOf(square, side);
  const attributes = { id: `cell-${square}`, inputmode: "numeric", autocomplete: "off", "aria-label": name };
  const input = /** @type {HTMLInputElement} */ (html("input", { ...attributes, enterkeyhint: "next" }));
  input.addEventListener("focus", () => input.select());
  input.addEventListener("input", (event) => {
    if (event instanceof InputEvent && event.isComposing) return;
    takeTyping(square);
  });
  input.addEventListener("compositionend", () => takeTyping(square));
  input.addEventListener("keydown", (event) => {
    const isSeparator = event.key === " " || event.key === "Enter" || (event.key === "Tab" && !event.shiftKey);
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side, Backspace: input.value ? 0 : -1 };
    const step = isSeparator ? 1 : /** @type {Record<string, number>} */ (steps)[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    // Many people type a space or a tab after every number, also one that has already moved on.
    if (!(isSeparator && hasMovedOn)) moveFocus(square, step);
    hasMovedOn = false;
  });
  input.addEventListener("pointerdown", () => (hasMovedOn = false));
  return input;
}

/** The last key both ended a number and moved to the next square. */
let hasMovedOn = false;

/** @param {number} square */
function takeTyping(square) {
  const typed = cellInput(square).value.normalize("NFKC");
  const text = typed.includes("?") ? "?" : typed.replace(/\D/g, "").slice(0, 2);
  const isEnded = text.length === 2 || /^[7-9?]$/.test(text) || /[ .,-]/.test(typed);
  setCell(square, text.replace(/^0(?=\d)/, ""));
  if (isEnded) moveFocus(square, 1);
  hasMovedOn = isEnded;
}

/** @param {number} square */
function tapSquare(square) {
  if (!sheetPlayback) return;
  const move = sheetPlayback.boards.length - 1;
  const next = sheetPlayback.turns[move];
  const name = nameOf(square, side);
  const taken = openSheet().cells[square];
  if (!next) return;
  if (!next.legal.includes(square)) {
    byId("tap-state").textContent =
      `${name} is no legal move for ${titles[next.colour]}. The dots show those that are.`;
  } else if (taken || openSheet().cells.includes(String(move + 1))) {
    byId("tap-state").textContent =
      `The grid already has ${taken ? `${taken} on ${name}` : move + 1}. Correct it there.`;
  } else {
    setCell(square, String(move + 1));
  }
}

function takeBack() {
  const last = lastNumberOf(openSheet());
  if (last > (sheetPlayback?.boards.length ?? 0)) {
    byId("tap-state").textContent =
      `The grid goes on to move ${last}, beyond this board. Correct it under Type numbers.`;
  } else if (last > 0) {
    setCell(openSheet().cells.lastIndexOf(String(last)), "");
  }
}

let taps = Promise.resolve();

/** @param {() => void} action */
function whenChecked(action) {
  taps = taps.then(() => sheetChecked).then(action);
}

/** @param {boolean} isTapping */
function setEntry(isTapping) {
  byId("grid").hidden = byId("grid-hint").hidden = isTapping;
  byId("tapping").hidden = byId("tap-tools").hidden = !isTapping;
  byId("by-grid").setAttribute("aria-pressed", String(!isTapping));
  byId("by-tapping").setAttribute("aria-pressed", String(isTapping));
}

/** @param {URLSearchParams} address It may name a sheet, or a pairing to start one for. */
export async function showSheets(address) {
  if (address.has("sheet")) work.openSheet = Number(address.get("sheet"));
  const wanted = { source: address.get("source") ?? "", game: Number(address.get("pairing")) };
  drawSheet();
  showFirstDoubt();
  const sheet = openSheet();
  if (!(await readPairings()) || byId("type").hidden) return;
  const waiting = listedPairings.filter(isWaiting);
  // Its players may be those of a list that has since been replaced.
  const isUntouched =
    !isBegun(sheet) && (sheet.hasListedRound && sheet.round ? placeInList(sheet) < 0 : !sheet.black && !sheet.white);
  const first = sheet === openSheet() && isUntouched ? waiting[0] : undefined;
  const pairing = waiting.find((one) => isSameGame(one, wanted)) ?? first;
  saveWork();
  drawPairings(openSheet());
  if (pairing) {
    addSheet(pairing);
    drawSheet();
  }
  if (!document.activeElement?.closest("#type") || pairing) focusNextEntry();
}

export function startSheets() {
  const labels = (/** @type {string} */ text) => [...text].map((label) => html("small", {}, label));
  const rows = labels("12345678").flatMap((label, row) => [
    label,
    ...squares.slice(side * row, side * row + side).map(gridCell),
  ]);
  byId("grid").append(...labels(" abcdefgh"), ...rows);
  byId("grid").addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Element && relatedTarget.closest("#grid"))) checkSheet();
  });
  for (const field of sheetFields) {
    byId(`sheet-${field}`).addEventListener("input", () => {
      const sheet = openSheet();
      sheet[field] = byId(`sheet-${field}`).value;
      if (field === "round") sheet.hasListedRound = false;
      if (field === "black" || field === "white") {
        followPlayers(sheet);
        byId("sheet-round").value = sheet.round;
      }
      drawSheetList();
      sheetChanged(field);
    });
  }
  for (const field of /** @type {const} */ (["event", "date"])) {
    byId(field).addEventListener("input", () => {
      work[field] = byId(field).value;
      inputChanged();
    });
  }
  /** @type {Record<string, () => void>} */
  const afterEnter = {
    "sheet-round": () => byId("sheet-black").focus(),
    "sheet-black": () => byId("sheet-white").focus(),
    "sheet-white": () => cellInput(0).focus(),
    "sheet-result": () => byId("next-sheet").focus(),
  };
  for (const [id, action] of Object.entries(afterEnter)) {
    byId(id).addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      action();
    });
  }
  // The board may be drawn again between a press and its release, and there is then no click.
  byId("sheet-board").addEventListener("pointerup", ({ button, clientX, clientY }) => {
    const name = document.elementFromPoint(clientX, clientY)?.closest("[data-square]")?.getAttribute("data-square");
    if (name && button === 0)
      whenChecked(() => tapSquare(squares.findIndex((square) => nameOf(square, side) === name)));
  });
  byId("take-back").addEventListener("click", () => whenChecked(takeBack));
  byId("by-grid").addEventListener("click", () => setEntry(false));
  byId("by-tapping").addEventListener("click", () => setEntry(true));
  onSingleClick(byId("next-sheet"), startNextSheet);
  byId("pairing").addEventListener("change", () => {
    const pairing = listedPairings[Number(byId("pairing").value)];
    takePairing(openSheet(), pairing ?? { round: "", black: "", white: "" });
    sheetChanged("black", "white");
    drawSheet();
  });
  byId("swap").addEventListener("click", () => {
    const sheet = openSheet();
    [sheet.black, sheet.white] = [sheet.white, sheet.black];
    sheetChanged("black", "white");
    drawSheet();
  });
  byId("delete-sheet").addEventListener("click", () => {
    const sheet = openSheet();
    if (isBegun(sheet) && !confirm(`Delete ${sheetName(sheet)}?`)) return;
    work.sheets = work.sheets.filter((other) => other !== sheet);
    work.openSheet = work.sheets.at(-1)?.number ?? 0;
    inputChanged();
    drawSheet();
  });
  byId("sheet-list").addEventListener("change", () => {
    work.openSheet = Number(byId("sheet-list").value);
    saveWork();
    drawSheet();
  });
  setEntry(matchMedia("(pointer: coarse)").matches);
}
