// The tab Standings.

import { byId, html } from "../../../formats/diagrams/viewer/dom.js";
import { ask, hasGames, resultsList } from "./desk.js";
import { reportLines, sentence } from "./reports.js";

/** @param {string} text Rows of cells, separated by tabs, under a row of the columns' names. */
export function tableOf(text) {
  const [names, ...rows] = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => line.split("\t"));
  const columns = [...names.keys()].filter((column) => rows.some((row) => row[column]));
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

/** By the tab's rules. @param {string} rounds @param {boolean} crosstable */
export const askStandings = (rounds, crosstable) =>
  ask("standings", { rounds, crosstable, brightwell: Number(byId("brightwell").value) });

export async function showStandings() {
  if (!hasGames() && !resultsList()) {
    byId("standings-notes").replaceChildren();
    return byId("table").replaceChildren("There are no results yet. Add games or a results list under Check.");
  }
  const answer = await askStandings(byId("rounds").value.trim(), byId("crosstable").checked);
  if (!answer) return;
  byId("standings-title").textContent = answer.title || "Standings";
  byId("table").replaceChildren(answer.table ? tableOf(answer.table) : "");
  byId("standings-notes").replaceChildren(...reportLines(answer));
}

export function startStandings() {
  byId("rules").addEventListener("change", showStandings);
}
