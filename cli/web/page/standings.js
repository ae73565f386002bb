// The tab Standings.

import { byId, html } from "../../../formats/diagrams/viewer/dom.js";
import { ask, hasInput } from "./desk.js";
import { reportLines, sentence } from "./reports.js";

/** @import { Answer } from "./protocol.js" */

/** @param {string} text Rows of cells, separated by tabs, under a row of the columns' names. */
function tableOf(text) {
  const [names, ...rows] = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => line.split("\t"));
  const columns = [...names.keys()].filter((column) => rows.some((row) => row[column]));
  // Without finals, the places only repeat the ranks.
  const [place, rank] = ["place", "rank"].map((name) => names.indexOf(name));
  if (columns.includes(place) && rows.every((row) => row[place] === row[rank]))
    columns.splice(columns.indexOf(place), 1);
  /** @param {string} tag @param {string[]} cells */
  const rowOf = (tag, cells) =>
    html("tr", {}, ...columns.map((column) => html(tag, { class: names[column] }, cells[column] ?? "")));
  const titles = names.map((name) => ({ bq: "Quotient", id: "ID" })[name] ?? sentence(name.replace(/^r(?=\d)/, "R")));
  return html(
    "table",
    {},
    html("thead", {}, rowOf("th", titles)),
    html("tbody", {}, ...rows.map((row) => rowOf("td", row))),
  );
}

/** The finals, if there are any, and the table. @param {Answer<"standings">} standings */
export function standingsParts({ heading = "", table, remarks = [], finals }) {
  const small = (/** @type {string} */ remark) => html("p", {}, html("small", {}, remark));
  const matches = finals?.matches.map((match) => html("p", { class: "match" }, match)) ?? [];
  const first = finals ? [html("h2", {}, finals.heading), ...matches, ...finals.remarks.map(small)] : [];
  return table
    ? [...first, html("h2", {}, heading), html("div", { class: "wide" }, tableOf(table)), ...remarks.map(small)]
    : [];
}

/** What a field for rounds holds; empty for all of them. @param {string} id */
export function roundsIn(id) {
  const text = byId(id).value.normalize("NFKC").trim();
  return /^all( rounds)?$/i.test(text) ? "" : text.replace(/\s*([-,])\s*/g, "$1").replace(/\s*–\s*/g, "-");
}

/** None for the event's own. */
export const chosenBrightwell = () => (byId("brightwell").value ? Number(byId("brightwell").value) : undefined);

/** By the tab's rules. @param {string} rounds @param {boolean} crosstable */
export const askStandings = (rounds, crosstable) =>
  ask("standings", { rounds, crosstable, brightwell: chosenBrightwell() });

export async function showStandings() {
  if (!hasInput()) {
    byId("standings-notes").replaceChildren();
    return byId("table").replaceChildren("There are no results yet. Add games or a results list under Check.");
  }
  const answer = await askStandings(roundsIn("rounds"), byId("crosstable").checked);
  if (!answer) return;
  byId("standings-title").textContent = answer.title || "Standings";
  byId("table").replaceChildren(...standingsParts(answer));
  byId("standings-notes").replaceChildren(...reportLines(answer));
}

export function startStandings() {
  byId("rules").addEventListener("change", showStandings);
}
