// The sheets that are typed on the page, as files of the event's folder.

import { keepSheet, work } from "./store.js";

/** @import { StoredFile } from "./protocol.js" */
/** @import { Doubt, Sheet } from "./store.js" */
/** @typedef {[path: string, blob: Blob]} Offer A file that is not read yet. */
/** @typedef {[path: string, bytes: ArrayBuffer]} Arrival */

export const typedFolder = "Typed";
/** In a saved event. The program passes over hidden files, and another browser goes on typing from it. */
const typingFile = ".flipbook-page.json";
const typingVersion = 1;
const sheetTexts = /** @type {const} */ (["round", "black", "white", "result"]);

/** @param {Sheet} sheet */
export const sheetName = ({ number }) => `Sheet ${number}`;
/** @param {Sheet} sheet */
export const sheetPath = (sheet) => `${typedFolder}/${sheetName(sheet)}.txt`;
/** @param {string} source */
export const sheetCalled = (source) => work.sheets.find((sheet) => sheetPath(sheet) === source);
/** @param {Sheet} sheet */
export const isBegun = ({ cells, result }) => result.trim() !== "" || cells.some(Boolean);
/** Nothing was typed on it, so it is not worth keeping. @param {Sheet} sheet */
export const isUnused = (sheet) =>
  !isBegun(sheet) && (sheet.black + sheet.white === "" || Boolean(sheet.hasListedRound && sheet.round));
export const nextSheetNumber = () => Math.max(0, ...work.sheets.map(({ number }) => number)) + 1;
/** @param {Sheet} sheet */
export const lastNumberOf = ({ cells }) => Math.max(0, ...cells.map((cell) => Number(cell) || 0));
/** @param {Sheet} sheet */
export const openDoubtsOf = ({ cells, doubts = [] }) => doubts.filter(({ square }) => cells[square] === "?");

/**
 * Only its first rows are there, which is no game yet: it has many numbers that a game of so few moves cannot have.
 * A short game with a slip has one or two.
 * @param {Sheet} sheet
 */
export function isHalfTyped({ cells }) {
  const [enoughNumbers, mostSlips, mostShareOfSlips] = [40, 2, 1 / 4];
  const count = cells.filter(Boolean).length;
  const tooHigh = cells.filter((cell) => Number(cell) > count + mostSlips).length;
  return count < enoughNumbers && tooHigh > Math.min(mostSlips, count * mostShareOfSlips);
}

/** @param {Sheet} sheet */
const isGame = (sheet) => isBegun(sheet) && !isHalfTyped(sheet);
export const typedGames = () => work.sheets.filter(isGame);

/** @param {Sheet} sheet @param {{event: string, date: string}} occasion */
function textOfSheet({ black, white, round, result, cells }, { event, date }) {
  // In quotes, a name is never read as anything else.
  const quoted = (/** @type {string} */ text) => text.trim() && `"${text.trim()}"`;
  // A bare "time" could be the start of a remark on the clocks.
  const outcome = result.replace(/(\d)[\s,]+time\s*$/i, "$1 on time");
  const captions = {
    Event: quoted(event),
    Date: date,
    Round: quoted(round),
    Black: quoted(black),
    White: quoted(white),
  };
  const lines = Object.entries({ ...captions, Result: outcome }).filter(([, value]) => value.trim());
  const rows = [0, 1, 2, 3, 4, 5, 6, 7].map((row) => cells.slice(8 * row, 8 * row + 8).map((cell) => cell || "."));
  // With its coordinates, even an empty grid is recognised as one.
  const grid = [[..."abcdefgh"], ...rows].map(
    (row, index) => `${index || " "} ${row.map((cell) => cell.padStart(2)).join(" ")}`,
  );
  return [...lines.map(([label, value]) => `${label}: ${value}`), ...grid, ""].join("\n");
}

/** So that the engine need not get a file again after it has identified it. @type {WeakMap<ArrayBuffer, string>} */
const fileIds = new WeakMap();

/** @param {string} path @param {ArrayBuffer} bytes @returns {StoredFile} */
export function newFile(path, bytes) {
  const id = fileIds.get(bytes) ?? `${Date.now()}-${Math.random()}`;
  fileIds.set(bytes, id);
  return { path, id, bytes };
}

/** @param {string} path @param {string} text @returns {StoredFile} */
const textFile = (path, text) => ({ path, id: text, bytes: new TextEncoder().encode(text).buffer });

/** @param {Sheet} sheet */
export const fileOf = (sheet) => textFile(sheetPath(sheet), textOfSheet(sheet, work));

/** With the half typed sheets too, which have no file of their own. */
export function fileOfTyping() {
  const { event, date, encoding } = work;
  const sheets = work.sheets.filter(isBegun);
  return textFile(typingFile, JSON.stringify({ version: typingVersion, event, date, encoding, sheets }));
}

/** @param {Doubt} doubt */
const isDoubt = (doubt) =>
  Number.isInteger(doubt?.square) &&
  typeof doubt.cutOut === "string" &&
  Array.isArray(doubt.readings) &&
  doubt.readings.every((reading) => typeof reading === "string");

/** @param {Sheet} sheet It comes from a file, and may be anything. */
const isSheet = (sheet) =>
  Number.isInteger(sheet?.number) &&
  sheetTexts.every((field) => typeof sheet[field] === "string") &&
  Array.isArray(sheet.cells) &&
  sheet.cells.length === 64 &&
  sheet.cells.every((cell) => typeof cell === "string") &&
  (sheet.doubts === undefined || (Array.isArray(sheet.doubts) && sheet.doubts.every(isDoubt)));

/**
 * Parts a saved event's typed sheets from its other files. A sheet whose file was changed since is one of those.
 * @param {Arrival[]} arrivals
 * @returns {{others: Arrival[], keepTyping: () => void}}
 */
export function partTyping(arrivals) {
  const files = new Map(arrivals);
  const textOf = (/** @type {string} */ path) => (files.has(path) ? new TextDecoder().decode(files.get(path)) : null);
  const saved = JSON.parse(textOf(typingFile) ?? "null");
  files.delete(typingFile);
  const settings = {
    event: `${saved?.event ?? ""}`,
    date: `${saved?.date ?? ""}`,
    encoding: `${saved?.encoding ?? ""}`,
  };
  /** @type {Sheet[]} */
  const sheets = [];
  for (const sheet of saved?.version === typingVersion ? saved.sheets.filter(isSheet) : []) {
    if (isGame(sheet) && textOf(sheetPath(sheet)) !== textOfSheet(sheet, settings)) continue;
    if (isGame(sheet)) files.delete(sheetPath(sheet));
    sheets.push(sheet);
  }
  const keepTyping = () => {
    for (const name of /** @type {const} */ (["event", "date", "encoding"])) work[name] ||= settings[name];
    const known = new Set(work.sheets.map((sheet) => textOfSheet(sheet, settings)));
    sheets.filter((sheet) => !known.has(textOfSheet(sheet, settings))).forEach(keepSheet);
  };
  const apart = (/** @type {string} */ path) => path.replace(new RegExp(`^${typedFolder}(?=/|$)`), "Typed elsewhere");
  return { others: [...files].map(([path, bytes]) => [apart(path), bytes]), keepTyping };
}
