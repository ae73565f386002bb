// The engine's questions: the order to work down them in, their cards, and keeping the answers.

import { byId, html } from "../../../formats/diagrams/viewer/dom.js";
import { showGame } from "../../../formats/diagrams/viewer/game_view.js";
import { unpack } from "../../../formats/diagrams/viewer/playback.js";
import { inputChanged, isOneEvent, isSameGame, looseLists } from "./desk.js";
import { actionButton, placeWords, sentence } from "./reports.js";
import { work } from "./store.js";
import { sheetCalled, sheetPath } from "./typed_files.js";

/** @import { Answer, Finding, GameName, Question, Reply } from "./protocol.js" */
/** @import { Sheet } from "./store.js" */
/** @typedef {GameName & {id?: string}} Stop A question of an event, or a game with findings. */

/** @param {Stop} stop */
export const linkTo = ({ source, game, id }) =>
  `#games&${new URLSearchParams({ source, game: String(game), ...(id ? { question: id } : {}) })}`;

/** A repair's meaning, without its odds. @param {string} meaning */
export const editsOf = (meaning) => meaning.replace(/ \(ends [^(]*$/, "");

/** Errors come before warnings. A missing sheet is work still to do, and must not bury what is wrong with the rest.
 * @param {Finding[]} findings */
export function worstFirst(findings) {
  const rank = (/** @type {Finding} */ one) => (one.code === "missing-sheet" ? 2 : Number(one.severity !== "error"));
  return [...findings].sort((one, other) => rank(one) - rank(other));
}

/** What there is to work down. @param {Answer<"check">} check @returns {Stop[]} */
export function stopsOf({ isEvent, questions = [], findings }) {
  if (isEvent) return questions.filter(({ code }) => code !== "missing-sheet");
  const own = worstFirst(findings).filter(({ source }) => looseLists().every(({ path }) => path !== source));
  return [...new Map(own.map(({ source, game }) => [linkTo({ source, game }), { source, game }])).values()];
}

/** @param {Stop} one @param {Stop} other */
export const isSameStop = (one, other) => (one.id && other.id ? one.id === other.id : isSameGame(one, other));

/** The paper is in hand, so a typed sheet takes a correction into its squares. @param {Sheet} sheet
 * @param {Required<Reply>} answer */
function correctSheet(sheet, { meaning, playback }) {
  const { turns } = unpack(playback);
  // A sheet may be corrected again, and is then undone as a whole.
  const edits = [sheet.correction?.edits, editsOf(meaning)].filter(Boolean).join("; ");
  sheet.correction = { edits, replaced: { cells: sheet.cells, ...sheet.correction?.replaced } };
  sheet.cells = sheet.cells.map((_, square) => String(turns.findIndex(({ move }) => move === square) + 1 || ""));
}

/**
 * A button that changes the work. Its neighbours are out of date from then on, until they are drawn again.
 * @param {string} label @param {() => void} change @param {() => void} redraw @param {string} kind
 */
function rulingButton(label, change, redraw, kind) {
  const act = () => {
    for (const button of document.querySelectorAll("button.rules")) button.toggleAttribute("disabled", true);
    change();
    inputChanged();
    redraw();
  };
  return actionButton(label, act, `rules ${kind}`);
}

/** @param {Question} question @param {Reply} answer @param {() => void} redraw */
function answerCard(question, answer, redraw) {
  const { word, meaning, line, playback } = answer;
  const edits = editsOf(meaning);
  const settle = () => {
    const sheet = sheetCalled(question.source);
    if (sheet && playback) correctSheet(sheet, { ...answer, playback });
    else work.rulings.set(question.id, line);
    // Only an event knows all its rulings, so it stays one when its list is removed.
    if (isOneEvent()) work.compares = true;
  };
  const buttons = [rulingButton(playback ? "Accept" : "Choose", settle, redraw, `answer-${word}`)];
  if (playback) {
    const preview = () => {
      byId("where").textContent = `Preview: ${edits}`;
      showGame(playback, playback.opensAt);
      // On a phone, the board is above the cards.
      if (byId("game-bar").getBoundingClientRect().top < 0) byId("game-bar").scrollIntoView();
    };
    buttons.unshift(actionButton("Preview", preview, "preview"));
  }
  const odds = html("small", {}, sentence(meaning.slice(edits.length).replace(/^ \(|\)$/g, "")));
  return html(
    "div",
    { class: "card row" },
    html("p", {}, sentence(edits), odds),
    html("div", { class: "row" }, ...buttons),
  );
}

/** @param {Question} question */
export function questionWords({ level, lapsed, message, ruling }) {
  const [kind, label] = lapsed
    ? ["warning", "lapsed"]
    : [{ blocks: "error", note: "warning", settled: "good" }[level], level];
  return [html("b", { class: `badge ${kind}` }, label), ` ${sentence(ruling ? editsOf(ruling) : message)}`];
}

/** @param {Question} question */
export const whereAsked = ({ about, source, place }) => [about, placeWords(source, place)].filter(Boolean).join(" · ");

/** @param {Question} question @param {() => void} redraw */
export function questionCards(question, redraw) {
  const { id, lapsed, ruling, squares, answers } = question;
  const words = html("p", {}, ...questionWords(question), html("small", {}, whereAsked(question)));
  if (ruling || lapsed) {
    const undo = rulingButton(lapsed ? "Forget it" : "Undo", () => work.rulings.delete(lapsed ?? id), redraw, "undo");
    return [html("div", { class: `message card row ${lapsed ? "lapsed" : "decided"}` }, words, undo)];
  }
  if (squares.length > 0) words.append(html("small", {}, `On the paper, look at ${squares.join(", ")}.`));
  return [html("div", { class: "message" }, words), ...answers.map((answer) => answerCard(question, answer, redraw))];
}

/** @param {Sheet | undefined} sheet @param {() => void} redraw */
export function correctionCards(sheet, redraw) {
  if (!sheet?.correction) return [];
  const { edits, replaced } = sheet.correction;
  const restore = () => Object.assign(sheetCalled(sheetPath(sheet)) ?? {}, replaced, { correction: undefined });
  const undo = rulingButton("Undo", restore, redraw, "undo");
  return [html("div", { class: "card decided row" }, html("p", {}, `Corrected: ${edits}.`), undo)];
}
