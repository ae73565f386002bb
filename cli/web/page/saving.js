// The tab Save: the games as a file, and the bulletin on paper.

import { byId, counted, html } from "../../../formats/diagrams/viewer/dom.js";
import { ask, checked, hasGames, isHalfTyped, mainEngine, resultsList } from "./desk.js";
import { messageLines, reportLines } from "./reports.js";
import { askStandings, tableOf } from "./standings.js";
import { work } from "./store.js";

/** Those that a director is likely to want come first. */
const usualFormats = ["pgn", "wthor", "elo", "csv", "html", "grid", "text"];
/** @type {Record<string, string>} */
const formatNotes = {};

function describeFormat() {
  const format = byId("format").value;
  byId("format-about").textContent =
    `${formatNotes[format]}${format === "wthor" ? ", as a zip with its names files" : ""}`;
}

async function saveGames() {
  const fileName = byId("file-name").value.trim() || "games";
  const answer = await ask("save", { format: byId("format").value, fileName });
  if (!answer) return;
  const saved = html("p", { class: "message" }, answer.blob ? `Saved as ${answer.fileName}.` : "Nothing was saved.");
  byId("save-notes").replaceChildren(saved, ...reportLines(answer));
  if (!answer.blob) return;
  const href = URL.createObjectURL(answer.blob);
  html("a", { href, download: answer.fileName ?? fileName }).click();
  const millisecondsToFetch = 60_000;
  setTimeout(() => URL.revokeObjectURL(href), millisecondsToFetch);
}

/** @param {{round: string, title: string, svg: string}[]} pictures */
function roundSections(pictures) {
  const rounds = [...new Set(pictures.map(({ round }) => round))];
  rounds.sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  return rounds.map((round) => {
    const images = pictures
      .filter((picture) => picture.round === round)
      .map(({ title, svg }) => html("img", { alt: title, src: `data:image/svg+xml,${encodeURIComponent(svg)}` }));
    const heading = html("h2", {}, /^\d+$/.test(round) ? `Round ${round}` : round || "Games");
    return html("section", {}, heading, html("div", {}, ...images));
  });
}

async function printBulletin() {
  const rounds = byId("bulletin-rounds").value.trim();
  const games = await ask("bulletin", { rounds });
  if (!games) return;
  byId("bulletin-notes").replaceChildren(...messageLines(games));
  if (!games.pictures) return;
  // As they stood after the last of those rounds.
  const lastRound = rounds.match(/(\d+)$/)?.[1];
  const standings = await askStandings(lastRound ? `1-${lastRound}` : "", false);
  const table = standings?.table ? [html("h2", {}, "Standings"), tableOf(standings.table)] : [];
  const heading = html("h1", {}, standings?.title || work.event || "Bulletin");
  byId("bulletin").replaceChildren(heading, ...table, ...roundSections(games.pictures));
  await Promise.all([...byId("bulletin").querySelectorAll("img")].map((image) => image.decode()));
  window.print();
}

export async function showSaving() {
  byId("save-games").disabled = !hasGames() && !resultsList();
  byId("print").disabled = !hasGames();
  for (const id of ["save-notes", "bulletin-notes", "bulletin"]) byId(id).replaceChildren();
  byId("file-name").value ||= work.event || "games";
  if (byId("format").childElementCount === 0) {
    const { formats = [] } = (await mainEngine.ask("formats", {})) ?? {};
    for (const { name, about } of formats) formatNotes[name] = about;
    const names = new Set([...usualFormats, ...Object.keys(formatNotes)].filter((name) => name in formatNotes));
    byId("format").replaceChildren(...[...names].map((name) => html("option", {}, name)));
    describeFormat();
  }
  const errors = hasGames() ? (await checked()).errors : 0;
  const left = `The check still finds ${counted(errors ?? 0, "error")}. Illegal games are not saved.`;
  const halfTyped = work.sheets.some(isHalfTyped) && "A half typed sheet is left out.";
  const warnings = [errors && left, halfTyped, !hasGames() && "There are no games yet."];
  byId("save-warning").textContent = warnings.filter(Boolean).join(" ");
}

export function startSaving() {
  byId("format").addEventListener("change", describeFormat);
  byId("save-games").addEventListener("click", saveGames);
  byId("print").addEventListener("click", printBulletin);
}
