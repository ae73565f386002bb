// The tab Save: the event and its games as files, and the bulletin on paper.

import { byId, counted, html } from "../../../formats/diagrams/viewer/dom.js";
import { ask, checked, hasGames, hasInput, mainEngine } from "./desk.js";
import { messageLines, onSingleClick, reportLines } from "./reports.js";
import { askStandings, chosenBrightwell, roundsIn, standingsParts } from "./standings.js";
import { work } from "./store.js";
import { fileOfTyping, isBegun, isHalfTyped } from "./typed_files.js";

/** @import { MadeFile, Reports } from "./protocol.js" */

/** Those that a director is likely to want come first. */
const usualFormats = ["pgn", "wthor", "elo", "csv", "html", "grid", "text"];
/** @type {Record<string, string>} */
const formatNotes = {};

function describeFormat() {
  const format = byId("format").value;
  byId("format-about").textContent =
    `${formatNotes[format]}${format === "wthor" ? ", as a zip with its names files" : ""}`;
}

const chosenName = () => byId("file-name").value.trim() || byId("file-name").placeholder;

/** @param {string} notesId @param {Promise<(Reports & Partial<MadeFile & {summary: string}>) | undefined>} asked */
async function download(notesId, asked) {
  const answer = await asked;
  if (!answer) return;
  const { bytes, fileName = "", summary } = answer;
  const outcome = bytes ? `Saved as ${fileName}${summary ? `, with ${summary}` : ""}.` : "Nothing was saved.";
  byId(notesId).replaceChildren(html("p", { class: "message" }, outcome), ...reportLines(answer));
  if (!bytes) return;
  const href = URL.createObjectURL(new Blob([bytes]));
  html("a", { href, download: fileName }).click();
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
  const rounds = roundsIn("bulletin-rounds");
  const games = await ask("bulletin", { rounds });
  if (!games) return;
  byId("bulletin-notes").replaceChildren(...messageLines(games));
  if (!games.pictures) return byId("bulletin").replaceChildren();
  // As they stood after the last of those rounds.
  const lastRound = /-(,|$)/.test(rounds) ? 0 : Math.max(0, ...(rounds.match(/\d+/g) ?? []).map(Number));
  const standings = await askStandings(lastRound ? `1-${lastRound}` : "", false);
  const table = standings ? standingsParts(standings) : [];
  const heading = html("h1", {}, standings?.title || work.event || "Bulletin");
  byId("bulletin").replaceChildren(heading, ...table, ...roundSections(games.pictures));
  await Promise.all([...byId("bulletin").querySelectorAll("img")].map((image) => image.decode()));
  window.print();
}

export async function showSaving() {
  byId("print").disabled = !hasGames();
  // Until the event's name is known.
  for (const id of ["save-event", "publish", "save-games"]) byId(id).disabled = true;
  for (const part of ["event", "publish", "save", "bulletin"]) byId(`${part}-notes`).replaceChildren();
  byId("bulletin").replaceChildren();
  if (byId("format").childElementCount === 0) {
    const { formats = [] } = (await mainEngine.ask("formats", {})) ?? {};
    for (const { name, about } of formats) formatNotes[name] = about;
    const names = new Set([...usualFormats, ...Object.keys(formatNotes)].filter((name) => name in formatNotes));
    byId("format").replaceChildren(...[...names].map((name) => html("option", {}, name)));
    describeFormat();
  }
  const { isEvent, errors, questions = [] } = hasInput() ? await checked() : {};
  const list = isEvent ? await ask("pairings", { isEvent }) : undefined;
  byId("file-name").placeholder = work.event || list?.event || "games";
  const blocking = questions.filter(({ level }) => level === "blocks").length;
  const hasHalfTyped = work.sheets.some(isHalfTyped);
  byId("save-event").disabled = !hasInput() && !work.sheets.some(isBegun);
  byId("save-games").disabled = !hasInput();
  byId("publish").disabled = !isEvent || blocking > 0;
  byId("publish-hint").hidden = isEvent || !hasInput();
  const warnings = [
    isEvent && blocking && `Nothing can be published before you answer ${counted(blocking, "question")} under Check.`,
    errors && `The check still finds ${counted(errors, "error")}.`,
    (errors || (isEvent && blocking)) && "Illegal games are saved only with the whole event.",
    hasHalfTyped && "A half typed sheet is saved only with the whole event.",
    !hasGames() && "There are no games yet.",
  ];
  byId("save-warning").textContent = warnings.filter(Boolean).join(" ");
}

export function startSaving() {
  byId("format").addEventListener("change", describeFormat);
  const actions = {
    "save-event": () => download("event-notes", ask("pack", { fileName: chosenName() }, [fileOfTyping()])),
    publish: () =>
      download("publish-notes", ask("publish", { fileName: chosenName(), brightwell: chosenBrightwell() })),
    "save-games": () => download("save-notes", ask("save", { format: byId("format").value, fileName: chosenName() })),
    print: printBulletin,
  };
  for (const [id, action] of Object.entries(actions)) onSingleClick(byId(id), action);
}
