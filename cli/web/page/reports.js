// Messages and findings, in the command line's words.

import { counted, html } from "../../../formats/diagrams/viewer/dom.js";
import { sheetCalled, sheetName } from "./typed_files.js";

/** @import { Finding, Reports } from "./protocol.js" */

const startsWithFileAndLine = /^\S+:\d/;

/** @param {string} text */
export const sentence = (text) =>
  startsWithFileAndLine.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);

/**
 * The second half of a double click does nothing, since the first may have put another button under it.
 * @param {HTMLElement} button @param {() => void} action
 */
export function onSingleClick(button, action) {
  button.addEventListener("click", ({ detail }) => detail > 1 || action());
  return button;
}

/** @param {string} label @param {() => void} action @param {string} [kind] */
export const actionButton = (label, action, kind = "") => onSingleClick(html("button", { class: kind }, label), action);

/** A typed sheet's name, or else a file and the place in it. @param {string} source @param {string} place */
export function placeWords(source, place) {
  const sheet = sheetCalled(source);
  return sheet ? sheetName(sheet) : [source, place].filter(Boolean).join(", ");
}

/** @param {Reports} reports */
export function messageLines({ messages, messageCount }) {
  const lines = messages.map(({ isFailure, text }) =>
    html("p", { class: `message ${isFailure ? "error" : "note"}` }, isFailure ? "Error: " : "Note: ", text),
  );
  const more = messageCount - messages.length;
  if (more > 0) lines.push(html("p", { class: "message note" }, `And ${counted(more, "more message")}.`));
  // These come by the dozen, and would push the findings and a format's losses out of sight.
  const notes = lines.filter((line) => /^Note: (matched |.*: skipped)/.test(line.textContent ?? ""));
  if (notes.length <= 2) return lines;
  const folded = html("details", {}, html("summary", {}, counted(notes.length, "note")), ...notes);
  return [...lines.filter((line) => !notes.includes(line)), folded];
}

/** @param {Finding} finding */
export const placeOf = ({ players, source, game, line }) =>
  [players, placeWords(source, `game ${game}${line ? `, line ${line}` : ""}`)].filter(Boolean).join(" · ");

/** @param {Finding} finding */
export const findingWords = ({ severity, move, message }) => [
  html("b", { class: `badge ${severity}` }, severity),
  ` ${move ? `Move ${move}: ${message}` : sentence(message)}`,
];

/** @param {Finding} finding @param {Node[]} more */
export const findingLine = (finding, ...more) => html("p", { class: "message" }, ...findingWords(finding), ...more);

/** What a job said, for the tabs that do not lead from a finding to its game. @param {Reports} reports */
export function reportLines(reports) {
  const mostShown = 20;
  const lines = reports.findings
    .slice(0, mostShown)
    .map((finding) => findingLine(finding, html("small", {}, placeOf(finding))));
  const more = reports.findingCount - lines.length;
  if (more > 0) lines.push(html("p", { class: "message note" }, `And ${counted(more, "more finding")}.`));
  return [...messageLines(reports), ...lines];
}
