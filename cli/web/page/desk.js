// The director's files, sheets and decisions as the engine's input, and the check of them that every tab goes by.

import { byId, counted } from "../../../formats/diagrams/viewer/dom.js";
import { Engine } from "./engine.js";
import { keptFiles, saveWork, work } from "./store.js";

/** @import { Progress } from "./engine.js" */
/** @import { Answer, GameName, Input, Jobs } from "./protocol.js" */
/** @import { Sheet } from "./store.js" */

/** @param {Progress | undefined} progress */
function showProgress(progress) {
  byId("busy").hidden = !progress;
  const total = keptFiles.reduce((sum, { blob }) => sum + blob.size, 0);
  if (progress?.bytes && total) byId("progress").setAttribute("value", String(progress.bytes / total));
  else byId("progress").removeAttribute("value");
  byId("busy-text").textContent = progress?.games ? counted(progress.games, "game") : "Working…";
}

export const mainEngine = new Engine(showProgress);

/** @param {GameName} one @param {GameName} other */
export const isSameGame = (one, other) => one.source === other.source && one.game === other.game;
/** @param {GameName} game */
export const decisionOn = (game) => work.decisions.find((decision) => isSameGame(decision, game));
/** The file itself, or the folder that it came in. @param {{path: string}} file */
export const topOf = ({ path }) => path.split("/")[0];
export const resultsList = () => keptFiles.find(({ isResultsList }) => isResultsList)?.path;
/** @param {Sheet} sheet */
export const sheetName = ({ number }) => `Sheet ${number}`;
/** @param {string} source */
export const sheetCalled = (source) => work.sheets.find((sheet) => sheetName(sheet) === source);
/** @param {Sheet} sheet */
export const isBegun = ({ cells, result }) => result.trim() !== "" || cells.some(Boolean);
/** @param {Sheet} sheet */
export const lastNumberOf = ({ cells }) => Math.max(0, ...cells.map((cell) => Number(cell) || 0));

/** Only its first rows are there, which is no game yet. @param {Sheet} sheet */
export function isHalfTyped(sheet) {
  const [enoughNumbers, mostSlips] = [40, 2];
  const count = sheet.cells.filter(Boolean).length;
  return count < enoughNumbers && lastNumberOf(sheet) > count + mostSlips;
}

const typedGames = () => work.sheets.filter((sheet) => isBegun(sheet) && !isHalfTyped(sheet));
export const hasGames = () => keptFiles.some(({ isResultsList }) => !isResultsList) || typedGames().length > 0;
export const comparesGames = () => work.compares ?? (resultsList() !== undefined || work.sheets.some(isBegun));

/** A sheet as a file would have it. @param {Sheet} sheet */
export function fileOf(sheet) {
  const { black, white, round, result, cells } = sheet;
  const rows = [0, 1, 2, 3, 4, 5, 6, 7].map((row) => cells.slice(8 * row, 8 * row + 8).map((cell) => cell || "."));
  // With its coordinates, even an empty grid is recognised as one.
  const grid = ["  a b c d e f g h", ...rows.map((row, index) => `${index + 1} ${row.join(" ")}`)];
  const lines = [...(result.trim() ? [`Result: ${result}`] : []), ...grid];
  return {
    name: sheetName(sheet),
    text: `${lines.join("\n")}\n`,
    black,
    white,
    round,
    event: work.event,
    date: work.date,
  };
}

/** @returns {Input} */
function deskInput() {
  const results = resultsList();
  const accepted = work.decisions.filter(({ edits, replaced }) => edits && !replaced);
  const common = { encoding: work.encoding, accepted };
  // A list that is alone is checked against itself.
  if (!hasGames()) return { ...common, paths: results ? [results] : [] };
  const paths = [...new Set(keptFiles.map(topOf))].filter((path) => path !== results);
  return { ...common, paths, results, sheets: typedGames().map(fileOf) };
}

/**
 * @template {keyof Jobs} Job
 * @param {Job} job
 * @param {Input & Jobs[Job][0]} details
 */
export const ask = (job, details) => mainEngine.ask(job, { ...deskInput(), ...details }, keptFiles);

/** @type {Promise<Answer<"check"> | undefined> | undefined} */
let latestCheck;

/** The check of everything as it now is. @returns {Promise<Answer<"check">>} */
export async function checked() {
  const pending = (latestCheck ??= ask("check", { compares: comparesGames() }));
  const answer = await pending;
  return answer && pending === latestCheck ? answer : checked();
}

export function forgetCheck() {
  latestCheck = undefined;
  mainEngine.abandon("check");
}

/** To be called after any change of the files or the work. */
export function inputChanged() {
  saveWork();
  forgetCheck();
}

/** The decisions on a file's games do not hold for another file of that name. @param {string} path */
export function forgetDecisions(path) {
  const isIn = (/** @type {string} */ source) =>
    source === path || ["/", "["].some((mark) => source.startsWith(path + mark));
  work.decisions = work.decisions.filter(({ source }) => !isIn(source));
}
