// The tab Games: the list, and one game on its board with its questions.

import { byId, counted, html } from "../../../formats/diagrams/viewer/dom.js";
import { listEntry, showGame, startGameView } from "../../../formats/diagrams/viewer/game_view.js";
import { Search } from "../../../formats/diagrams/viewer/search.js";
import { ask, checked, hasInput, isSameGame } from "./desk.js";
import { correctionCards, isSameStop, linkTo, questionCards, stopsOf } from "./questions.js";
import { actionButton, findingWords, messageLines, placeWords } from "./reports.js";
import { sheetCalled, sheetName } from "./typed_files.js";

/** @import { Answer, Finding, Row } from "./protocol.js" */
/** @import { Stop } from "./questions.js" */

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

const pageOfGames = 100;

/** What was open last, to which the tab Check goes back. @type {Stop | undefined} */
export let lastVisit;
/** The check with which the games were listed; another means that they have changed. @type {object | undefined} */
let listedWith;
/** @type {{rows: Row[], search: Search, hasMore: boolean}} */
let gameIndex = { rows: [], search: new Search([], ""), hasMore: false };
/** @type {Row[]} */
let matchingRows = [];
/** The stops as they last were with the open one among them: a corrected game leaves the findings. @type {Stop[]} */
let route = [];

function markOpenGame() {
  const href = lastVisit && linkTo({ source: lastVisit.source, game: lastVisit.game });
  for (const link of byId("list").children) {
    if (link.getAttribute("href") === href) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
}

function extendGames() {
  const list = byId("list");
  for (const row of matchingRows.slice(list.childElementCount, list.childElementCount + pageOfGames)) {
    const sheet = sheetCalled(row.path);
    const entry = listEntry(sheet ? { ...row, number: 0, source: sheetName(sheet) } : row);
    list.append(html("a", { href: linkTo({ source: row.path, game: row.game }) }, ...entry));
  }
  byId("more").hidden = list.childElementCount === matchingRows.length;
  markOpenGame();
}

function searchGames() {
  const { rows, search, hasMore } = gameIndex;
  const query = byId("search").value;
  matchingRows = query ? search.matches(query).map((index) => rows[index]) : rows;
  const all = `${hasMore ? "the first " : ""}${counted(rows.length, "game")}`;
  byId("count").textContent = `${matchingRows.length.toLocaleString("en")} of ${all}`;
  byId("list").replaceChildren();
  extendGames();
}

/** @param {Answer<"check">} check */
async function listGames({ findings, questions = [] }) {
  const answer = await ask("list", {});
  if (!answer) return;
  // A legal game may still be at odds with the results list, or with another game.
  const errors = findings.filter(({ severity }) => severity === "error");
  const blocking = questions.filter(({ level, hasSheet }) => level === "blocks" && hasSheet);
  const atOdds = new Set([...errors, ...blocking].map(({ source, game }) => linkTo({ source, game })));
  const { rows = [], folding = "", hasMore = false } = answer;
  for (const row of rows) {
    if (row.isLeftOut) row.status = "left out";
    else if (atOdds.size > 0 && atOdds.has(linkTo({ source: row.path, game: row.game }))) row.status ??= "error";
  }
  gameIndex = { rows, search: new Search(rows, folding), hasMore };
  searchGames();
  if (!answer.rows) byId("count").replaceChildren(...messageLines(answer));
}

/** @param {Finding} finding */
function faultCard(finding) {
  const [before, marked, after] = finding.excerpt ?? [];
  const hasLine = finding.excerpt && !sheetCalled(finding.source);
  const line = hasLine ? [html("pre", {}, before, html("mark", {}, marked), after)] : [];
  return html("div", { class: "message" }, html("p", {}, ...findingWords(finding)), ...line);
}

/** "12 of 60", between the ways to its neighbours. @param {Stop} stop @param {Answer<"check">} check */
function drawRoute(stop, check) {
  const stops = stopsOf(check);
  const placeIn = (/** @type {Stop[]} */ some) => some.findIndex((one) => isSameStop(one, stop));
  const onRoute = placeIn(route) >= 0;
  if (check.isEvent ? placeIn(stops) >= 0 || !onRoute : !onRoute || stops.length > route.length) route = stops;
  const place = placeIn(route);
  byId("route").hidden = place < 0;
  byId("route-place").textContent = `${check.isEvent ? "Question" : "Faulty game"} ${place + 1} of ${route.length}`;
  const [before, after] = [route[place - 1], route[place + 1]];
  byId("previous-finding").setAttribute("href", before ? linkTo(before) : "#check");
  byId("previous-finding").textContent = before ? "‹ Previous" : "‹ The list";
  byId("next-finding").setAttribute("href", after ? linkTo(after) : "#check");
  byId("next-finding").textContent = after ? "Next ›" : "Done";
}

/** @param {Stop} stop @param {{solves?: boolean, move?: number}} wishes */
async function openStop(stop, { solves = false, move } = {}) {
  lastVisit = stop;
  markOpenGame();
  const check = await checked();
  const asked = check.questions?.find(({ id }) => id === stop.id);
  const isOfNoGame = asked ? !asked.hasSheet : stop.source === "";
  const answer = isOfNoGame ? undefined : await ask("game", { source: stop.source, game: stop.game, solves });
  if (stop !== lastVisit || (!answer && !isOfNoGame)) return;
  drawRoute(stop, check);
  const redraw = () => showGames(new URLSearchParams(linkTo(stop)));
  const { playback, faults = [], questions = [] } = answer ?? {};
  byId("game-view").hidden = !playback;
  const absence = stop.id ? "This question is no longer asked." : `There is no game ${stop.game} in ${stop.source}.`;
  const instead = asked ? questionCards(asked, redraw) : [absence, ...(answer ? messageLines(answer) : [])];
  byId("no-game").replaceChildren(...(playback ? [] : instead));
  if (!playback) return;
  showGame(playback, move ?? playback.values?.[0]?.move ?? playback.opensAt);
  byId("where").textContent = placeWords(stop.source, `game ${stop.game}`);
  const found = check.findings.filter((finding) => isSameGame(finding, stop));
  const own = check.isEvent || (found.length === 0 && questions.length > 0) ? [] : found.length > 0 ? found : faults;
  const inOrder = [...questions].sort((one, other) => Number(other.id === stop.id) - Number(one.id === stop.id));
  const sheet = sheetCalled(stop.source);
  const canSolve = playback.start.length === 64 && !playback.values && !playback.stop;
  const actions = [
    sheet && html("a", { class: "button", href: `#type&sheet=${sheet.number}` }, "Edit the sheet"),
    canSolve && actionButton("Solve the endgame", () => openStop(stop, { solves: true }), "solve"),
  ];
  byId("remarks").replaceChildren(
    ...own.map(faultCard),
    ...correctionCards(sheet, redraw),
    // The findings have just said what an open question would.
    ...inOrder.flatMap((one) => questionCards(one, redraw).slice(own.length > 0 && !one.ruling ? 1 : 0)),
    html("div", { class: "row" }, ...actions.flatMap((action) => action || [])),
  );
  byId("to-corrections").hidden = !byId("remarks").querySelector(".rules:not(.undo)");
}

/** @param {URLSearchParams} address If it names no game, the one that was open is shown, or else the first. */
export async function showGames(address) {
  byId("index").hidden = !hasInput();
  if (!hasInput()) {
    byId("game-view").hidden = byId("route").hidden = true;
    return byId("no-game").replaceChildren("There are no games yet. Add files under Check, or type a sheet.");
  }
  const source = address.get("source");
  if (source !== null) {
    const move = Number.parseInt(address.get("move") ?? "", 10);
    const stop = { source, game: Number(address.get("game")), id: address.get("question") ?? undefined };
    await openStop(stop, Number.isNaN(move) ? {} : { move });
  }
  const check = await checked();
  if (check !== listedWith) {
    listedWith = check;
    await listGames(check);
  }
  if (source !== null || location.hash !== "#games") return;
  const link = byId("list").querySelector("[aria-current]") ?? byId("list").firstElementChild;
  if (link) return location.replace(link.getAttribute("href") ?? "");
  byId("game-view").hidden = byId("route").hidden = true;
  byId("no-game").replaceChildren();
}

export function startGames() {
  startGameView(
    plainSettings,
    (move) => lastVisit && history.replaceState(null, "", `${linkTo(lastVisit)}&move=${move}`),
  );
  const toCorrections = actionButton("Answers ↓", () => byId("remarks").scrollIntoView(), "main");
  byId("to-list").before(Object.assign(toCorrections, { id: "to-corrections", hidden: true }));
  byId("to-list").textContent = "All games";
  byId("to-list").addEventListener("click", () => byId("index").scrollIntoView());
  byId("search").addEventListener("input", searchGames);
  byId("more").addEventListener("click", extendGames);
}
