// The tab Games: the list, one game on its board, and the corrections that are offered for it.

import { byId, html } from "../../../formats/diagrams/viewer/dom.js";
import { listEntry, showGame, startGameView } from "../../../formats/diagrams/viewer/game_view.js";
import { unpack } from "../../../formats/diagrams/viewer/playback.js";
import { ask, checked, decisionOn, hasGames, inputChanged, isSameGame, resultsList, sheetCalled } from "./desk.js";
import { actionButton, findingWords, messageLines, sentence } from "./reports.js";
import { work } from "./store.js";

/** @import { Answer, Finding, GameName, Suggestion } from "./protocol.js" */
/** @import { Sheet } from "./store.js" */

export const plainSettings = {
  view: 0,
  numbersFrom: 1,
  numbers: false,
  coordinates: true,
  caption: true,
  lastMove: true,
  legal: false,
  flips: false,
};

/** @type {GameName | undefined} */
let openName;
/** The check with which the list was drawn; another means that the games have changed. @type {object | undefined} */
let listedWith;

/** @param {GameName} name */
export const linkToGame = ({ source, game }) => `#games&${new URLSearchParams({ source, game: String(game) })}`;

function markOpenGame() {
  for (const link of byId("list").children) {
    if (openName && link.getAttribute("href") === linkToGame(openName)) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
}

/** @param {number} skip */
async function listGames(skip) {
  const { findings } = await checked();
  // A legal game may still be at odds with the results list, or with another game.
  const atOdds = findings.filter(({ severity }) => severity === "error").map(({ source, game }) => ({ source, game }));
  const answer = await ask("list", { query: byId("search").value, skip, atOdds });
  if (!answer) return;
  const list = byId("list");
  if (skip === 0) list.replaceChildren();
  const withErrors = new Set(atOdds.map(linkToGame));
  for (const row of answer.rows ?? []) {
    const href = linkToGame({ source: row.path, game: row.number });
    const status = row.status ?? (withErrors.has(href) ? "error" : undefined);
    list.append(html("a", { href }, ...listEntry({ ...row, status, number: sheetCalled(row.path) ? 0 : row.number })));
  }
  byId("more").hidden = !answer.hasMore;
  byId("count").replaceChildren(...(answer.rows ? [list.firstChild ? "" : "No game matches."] : messageLines(answer)));
  markOpenGame();
}

/** Gives what the sheet had before. @param {Sheet} sheet @param {Suggestion} suggestion @returns {Partial<Sheet>} */
function correctSheet(sheet, { playback, result, swapsPlayers }) {
  const { turns } = unpack(playback);
  const cells = sheet.cells.map((_, square) => String(turns.findIndex(({ move }) => move === square) + 1 || ""));
  const replaced = {
    cells: sheet.cells,
    ...(result ? { result: sheet.result } : {}),
    ...(swapsPlayers ? { black: sheet.black, white: sheet.white } : {}),
  };
  Object.assign(
    sheet,
    { cells },
    result ? { result } : {},
    swapsPlayers ? { black: sheet.white, white: sheet.black } : {},
  );
  return replaced;
}

/** @param {GameName} name @param {Suggestion | "decline" | "undo"} choice */
function decide({ source, game }, choice) {
  const sheet = sheetCalled(source);
  const earlier = decisionOn({ source, game });
  work.decisions = work.decisions.filter((decision) => decision !== earlier);
  if (choice === "undo") {
    if (sheet) Object.assign(sheet, earlier?.replaced);
  } else if (choice === "decline") {
    work.decisions.push({ source, game });
  } else {
    // A sheet may be corrected again, and is then undone as a whole.
    const replaced = sheet && { ...correctSheet(sheet, choice), ...earlier?.replaced };
    work.decisions.push({ source, game, edits: [earlier?.edits, choice.edits].filter(Boolean).join("; "), replaced });
  }
  inputChanged();
  showGames({ source, game });
}

/** @param {Finding} finding */
function faultCard(finding) {
  const [before, marked, after] = finding.excerpt ?? [];
  const hasLine = finding.excerpt && !sheetCalled(finding.source);
  const line = hasLine ? [html("pre", {}, before, html("mark", {}, marked), after)] : [];
  return html("div", { class: "message" }, html("p", {}, ...findingWords(finding)), ...line);
}

/** @param {GameName} name @param {Suggestion} suggestion @param {boolean} isClear */
function suggestionCard(name, suggestion, isClear) {
  const { edits, discs, percent, playback } = suggestion;
  const odds = `Ends ${discs} · ${percent || "under 1"}% likely${isClear ? " · clearly the best" : ""}`;
  const accept = actionButton("Accept", () => decide(name, suggestion), isClear ? "accept main" : "accept");
  const preview = actionButton("Preview", () => {
    byId("where").textContent = `Preview: ${edits}`;
    showGame(playback, playback.opensAt);
  });
  const buttons = html("div", { class: "row" }, accept, preview);
  return html("div", { class: "card" }, html("p", {}, sentence(edits)), html("small", {}, odds), buttons);
}

/** @param {GameName} name @param {Answer<"game">} answer */
function suggestionCards(name, { suggestions = [], isClear = false, needsRepair, obstacle }) {
  if (!needsRepair) return [];
  if (suggestions.length === 0)
    return [html("p", { class: "message" }, sentence(obstacle || "no correction was found"))];
  const decline = actionButton("Decline: leave it as it is", () => decide(name, "decline"), "decline");
  return [
    html("h3", {}, isClear ? "Suggested correction" : "No correction is sure: compare with the paper"),
    ...suggestions.map((suggestion, rank) => suggestionCard(name, suggestion, isClear && rank === 0)),
    ...(decisionOn(name) ? [] : [decline]),
  ];
}

/** @param {GameName} name @param {Answer<"game">} answer @param {Finding[]} findings The game's own. */
function repairCards(name, answer, findings) {
  const decision = decisionOn(name);
  if (!decision) return suggestionCards(name, answer);
  const text = html("p", {}, decision.edits ? `Corrected: ${decision.edits}.` : "Left as it is.");
  const undo = actionButton("Undo", () => decide(name, "undo"));
  // A corrected sheet may have been typed on since.
  const further = decision.replaced ? suggestionCards(name, answer) : [];
  if (decision.edits && further.length === 0 && findings.some(({ severity }) => severity === "error"))
    further.push(html("p", { class: "message unsettled" }, "An error remains. Undo to see the other corrections."));
  return [html("div", { class: "card decided row" }, text, undo), ...further];
}

/** @param {GameName} name @param {Answer<"game">} answer @param {Finding[]} findings */
function onwardActions(name, answer, findings) {
  const waiting = findings.filter((one) => one.source !== resultsList() && !decisionOn(one));
  const place = waiting.map((one) => isSameGame(one, name)).lastIndexOf(true);
  const next = [...waiting.slice(place + 1), ...waiting].find((one) => !isSameGame(one, name));
  const sheet = sheetCalled(name.source);
  const canSolve = answer.playback?.start.length === 64 && !answer.playback.values && !answer.needsRepair;
  return [
    next && html("a", { id: "next-finding", class: "button", href: linkToGame(next) }, "Next finding"),
    sheet && html("a", { class: "button", href: `#type&sheet=${sheet.number}` }, "Edit the sheet"),
    canSolve && actionButton("Solve the endgame", () => openGame(name, true), "solve"),
  ].flatMap((action) => action || []);
}

/** @param {GameName} name @param {boolean} solves */
async function openGame(name, solves) {
  openName = name;
  markOpenGame();
  const { findings } = await checked();
  const answer = await ask("game", { ...name, solves });
  if (!answer) return;
  const { playback } = answer;
  byId("game-view").hidden = !playback;
  const absence = answer.messageCount > 0 ? messageLines(answer) : [`There is no game ${name.game} in ${name.source}.`];
  byId("no-game").replaceChildren(...(playback ? [] : absence));
  if (!playback) return;
  showGame(playback, playback.values?.[0]?.move ?? playback.opensAt);
  byId("where").textContent = sheetCalled(name.source) ? name.source : `Game ${name.game} of ${name.source}`;
  const own = findings.filter((finding) => isSameGame(finding, name));
  byId("remarks").replaceChildren(
    ...(own.length > 0 ? own : (answer.faults ?? [])).map(faultCard),
    ...repairCards(name, answer, own),
    html("div", { class: "row" }, ...onwardActions(name, answer, findings)),
  );
  byId("to-corrections").hidden = !byId("remarks").querySelector(".accept");
}

/** @param {GameName | undefined} name None for the game that was open, or else the first. */
export async function showGames(name) {
  byId("index").hidden = !hasGames();
  if (!hasGames()) {
    byId("game-view").hidden = true;
    return byId("no-game").replaceChildren("There are no games yet. Add files under Check, or type a sheet.");
  }
  if (name) openGame(name, false);
  const check = await checked();
  if (check !== listedWith) {
    listedWith = check;
    await listGames(0);
  }
  const link = byId("list").querySelector("[aria-current]") ?? byId("list").firstElementChild;
  if (!name && link && location.hash === "#games") location.replace(link.getAttribute("href") ?? "");
}

export function startGames() {
  startGameView(plainSettings, () => {});
  const toCorrections = actionButton("Corrections ↓", () => byId("remarks").scrollIntoView(), "main");
  byId("to-list").before(Object.assign(toCorrections, { id: "to-corrections", hidden: true }));
  byId("to-list").textContent = "All games";
  byId("to-list").addEventListener("click", () => byId("index").scrollIntoView());
  byId("search").addEventListener("input", () => listGames(0));
  byId("more").addEventListener("click", () => listGames(byId("list").childElementCount));
}
