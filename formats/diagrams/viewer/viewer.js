// The page that `flipbook show` writes: a list of games, and the open one. Its data is lines of JSON: the settings, and
// then one game to a line, as playback.js describes them.

import { byId, counted, html, isKeyTaken } from "./dom.js";
import { listEntry, showGame, startGameView } from "./game_view.js";
import { Search, isFaulty } from "./search.js";

/** @import { Game, Settings } from "./playback.js" */

const pageOfGames = 100;

const [firstLine, ...gameLines] = (byId("data").textContent ?? "").trim().split("\n");
/** @type {Settings} */
const settings = JSON.parse(firstLine);
/** @type {Game[]} */
const games = gameLines.map((line) => JSON.parse(line));
const search = new Search(games, settings.folding ?? "");
let matches = [...games.keys()];
let current = 0;

/** @param {number} index */
const linkTo = (index) => `#game=${index + 1}`;

function markCurrent() {
  byId("list").querySelector("[aria-current]")?.removeAttribute("aria-current");
  byId("list")
    .querySelector(`[href="${linkTo(current)}"]`)
    ?.setAttribute("aria-current", "true");
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const wanted = address.get("game") ?? "1";
  const isThere = games[Number(wanted) - 1] !== undefined;
  current = isThere ? Number(wanted) - 1 : 0;
  const game = games[current];
  byId("notice").textContent = isThere
    ? ""
    : `There is no game ${wanted}: this page has ${counted(games.length, "game")}. Here is the first.`;
  byId("where").textContent = `Game ${game.number}${game.source ? ` of ${game.source}` : ""}`;
  const move = Number.parseInt(address.get("move") ?? "", 10);
  showGame(game, Number.isNaN(move) ? game.opensAt : move);
  markCurrent();
}

/** Only a page of the list is built at a time, which keeps a large archive quick. */
function extendList() {
  const list = byId("list");
  for (const index of matches.slice(list.childElementCount, list.childElementCount + pageOfGames)) {
    list.append(html("a", { href: linkTo(index) }, ...listEntry(games[index])));
  }
  byId("more").hidden = list.childElementCount === matches.length;
  byId("count").textContent = `${matches.length} of ${games.length} games`;
  markCurrent();
}

function startList() {
  const query = byId("search").value;
  matches = query ? search.matches(query) : [...games.keys()];
  byId("list").replaceChildren();
  byId("list").scrollTop = 0;
  extendList();
}

/** @param {KeyboardEvent} event */
function openNeighbour(event) {
  const offset = { p: -1, n: 1 }[event.key];
  const index = offset && !isKeyTaken(event) ? matches[matches.indexOf(current) + offset] : undefined;
  if (index !== undefined) location.hash = linkTo(index);
}

function offerFaultyGames() {
  const faulty = games.filter(isFaulty).length;
  byId("faulty").hidden = faulty === 0;
  byId("faulty").textContent = `Find the ${counted(faulty, "faulty game")}`;
  byId("faulty").addEventListener("click", () => {
    byId("search").value = "faulty";
    startList();
  });
}

byId("heading").textContent = document.title;
byId("index").hidden = byId("to-list").hidden = games.length === 1;
byId("to-list").textContent = `All ${counted(games.length, "game")}`;
byId("game-view").hidden = games.length === 0;
document.querySelector("main")?.classList.toggle("has-index", games.length > 1);
offerFaultyGames();
startList();
if (games.length > 0) {
  startGameView(settings, (move) => history.replaceState(null, "", `${linkTo(current)}&move=${move}`));
  followAddress();
  document.addEventListener("keydown", openNeighbour);
  byId("search").addEventListener("input", startList);
  byId("more").addEventListener("click", extendList);
  byId("to-list").addEventListener("click", () => byId("index").scrollIntoView());
  byId("list").addEventListener("click", () => window.scrollTo(0, 0));
  window.addEventListener("hashchange", followAddress);
}
