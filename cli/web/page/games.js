// The tab Games: the list, one game on its board, and the corrections that are offered for it.

import { byId, html } from "../../../formats/diagrams/viewer/dom.js";
import { listEntry, showGame, startGameView } from "../../../formats/diagrams/viewer/game_view.js";
import { ask, checked, decisionOn, hasGames, inputChanged, isSameGame, resultsList, sheetName } from "./desk.js";
import { actionButton, findingWords, messageLines, sentence } from "./reports.js";
import { work } from "./store.js";

/** @import { Answer, Finding, GameName, Suggestion } from "./protocol.js" */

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
  const answer = await ask("list", { query: byId("search").value, skip });
  if (!answer) return;
  const list = byId("list");
  if (skip === 0) list.replaceChildren();
  for (const row of answer.rows ?? []) {
    list.append(html("a", { href: linkToGame({ source: row.path, game: row.number }) }, ...listEntry(row)));
  }
  byId("more").hidden = !answer.hasMore;
  byId("count").replaceChildren(...(answer.rows ? [list.firstChild ? "" : "No game matches."] : messageLines(answer)));
  markOpenGame();
}

/** @param {GameName} name @param {{edits?: string} | undefined} choice None takes a decision back. */
function decide({ source, game }, choice) {
  work.decisions = work.decisions.filter((decision) => !isSameGame(decision, { source, game }));
  if (choice) work.decisions.push({ source, game, ...choice });
  inputChanged();
  showGames({ source, game });
}

/** @param {Finding} finding */
function faultCard(finding) {
  const [before, marked, after] = finding.excerpt ?? [];
  const line = finding.excerpt ? [html("pre", {}, before, html("mark", {}, marked), after)] : [];
  return html("div", { class: "message" }, html("p", {}, ...findingWords(finding)), ...line);
}

/** @param {GameName} name @param {Suggestion} suggestion @param {boolean} isClear */
function suggestionCard(name, { edits, discs, percent, playback }, isClear) {
  const odds = `Ends ${discs} · ${percent || "under 1"}% likely${isClear ? " · clearly the best" : ""}`;
  const accept = actionButton("Accept", () => decide(name, { edits }), isClear ? "accept main" : "accept");
  const preview = actionButton("Preview", () => {
    byId("where").textContent = `Preview: ${edits}`;
    showGame(playback, playback.opensAt);
  });
  const buttons = html("div", { class: "row" }, accept, preview);
  return html("div", { class: "card" }, html("p", {}, sentence(edits)), html("small", {}, odds), buttons);
}

/** @param {GameName} name @param {Answer<"game">} answer */
function repairCards(name, { suggestions = [], isClear = false, needsRepair, obstacle }) {
  const decision = decisionOn(name);
  if (decision) {
    const text = html("p", {}, decision.edits ? `Corrected: ${decision.edits}.` : "Left as it is.");
    return [
      html(
        "div",
        { class: "card decided row" },
        text,
        actionButton("Undo", () => decide(name, undefined)),
      ),
    ];
  }
  if (!needsRepair) return [];
  if (suggestions.length === 0)
    return [html("p", { class: "message" }, sentence(obstacle || "no correction was found"))];
  return [
    html("h3", {}, isClear ? "Suggested correction" : "No correction is sure: compare with the paper"),
    ...suggestions.map((suggestion, rank) => suggestionCard(name, suggestion, isClear && rank === 0)),
    actionButton("Decline: leave it as it is", () => decide(name, {}), "decline"),
  ];
}

/** @param {GameName} name @param {Answer<"game">} answer @param {Finding[]} findings */
function onwardActions(name, answer, findings) {
  const waiting = findings.filter((one) => one.source !== resultsList() && !decisionOn(one));
  const place = waiting.map((one) => isSameGame(one, name)).lastIndexOf(true);
  const next = [...waiting.slice(place + 1), ...waiting].find((one) => !isSameGame(one, name));
  const sheet = work.sheets.find((one) => sheetName(one) === name.source);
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
  byId("where").textContent = /^Sheet \d+$/.test(name.source) ? name.source : `Game ${name.game} of ${name.source}`;
  const own = findings.filter((finding) => isSameGame(finding, name));
  byId("remarks").replaceChildren(
    ...(own.length > 0 ? own : (answer.faults ?? [])).map(faultCard),
    ...repairCards(name, answer),
    html("div", { class: "row" }, ...onwardActions(name, answer, findings)),
  );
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
  byId("to-list").textContent = "All games";
  byId("to-list").addEventListener("click", () => byId("index").scrollIntoView());
  byId("search").addEventListener("input", () => listGames(0));
  byId("more").addEventListener("click", () => listGames(byId("list").childElementCount));
}
