// What survives a reload. Each sheet, ruling, setting and file is an entry of its own, and is written only when it
// changes, so that two tabs cannot write over each other's work. This is version 2 of the store.

import { byId } from "../../../formats/diagrams/viewer/dom.js";

/** @import { GameName, StoredFile } from "./protocol.js" */

/**
 * @typedef {object} Sheet
 * @property {number} number
 * @property {string} round
 * @property {string} black
 * @property {string} white
 * @property {string} result
 * @property {string[]} cells Row by row from a1.
 * @property {boolean} [hasListedRound] Its round was not typed, but came with its players from the results list.
 * @property {{edits: string, replaced: Partial<Sheet>}} [correction] What was accepted, and what the sheet had before.
 * @property {Doubt[]} [doubts] If it was read from a picture.
 *
 * @typedef {object} Doubt A square that the picture did not make clear. It is open as long as its cell is "?".
 * @property {number} square
 * @property {string[]} readings As cells, the likeliest first.
 * @property {string} cutOut The square in the picture, as a data URL.
 *
 * @typedef {GameName & {edits: string}} EarlierCorrection One of version 1's, which is no ruling yet.
 * @typedef {StoredFile & {isResultsList: boolean, hasList?: boolean}} KeptFile It may have a list besides games.
 */

const keyStart = "flipbook-2/";

const usualSettings = () => ({
  openSheet: 0,
  /** For the typed sheets. Without them, the list's count. */
  event: "",
  date: "",
  encoding: "",
  /** Whether the files are one event. Unless it is set, it goes by what they look like. @type {boolean | null} */
  compares: null,
  /** @type {EarlierCorrection[]} */
  earlierCorrections: [],
  /** Changes with the files, which tells the other tabs to read them again. */
  filesMark: 0,
});

const newWork = () => ({
  ...usualSettings(),
  /** @type {Sheet[]} */
  sheets: [],
  /** Each one's line in the file of rulings, by its id. @type {Map<string, string>} */
  rulings: new Map(),
});

export const work = newWork();
/** @type {KeptFile[]} */
export const keptFiles = [];
/** The entries as this tab last read or wrote them. @type {Map<string, string>} */
const knownEntries = new Map();

/** @param {string} text Empty for none. */
export function setNotice(text) {
  byId("notice").textContent = text;
}

/** @returns {Map<string, string>} */
function entriesOfWork() {
  const settings = Object.entries(usualSettings()).flatMap(([name, usual]) => {
    const value = Reflect.get(work, name);
    return JSON.stringify(value) === JSON.stringify(usual) ? [] : [[`setting/${name}`, value]];
  });
  const sheets = work.sheets.map((sheet) => [`sheet/${sheet.number}`, sheet]);
  const rulings = [...work.rulings].map(([id, line]) => [`ruling/${id}`, line]);
  const entries = [...settings, ...sheets, ...rulings];
  return new Map(entries.map(([name, value]) => [keyStart + name, JSON.stringify(value)]));
}

/** @param {string} key */
function readEntry(key) {
  const text = localStorage.getItem(key);
  const [kind, name] = key.slice(keyStart.length).split(/\/(.*)/);
  const value = JSON.parse(text ?? "null");
  if (text === null) knownEntries.delete(key);
  else knownEntries.set(key, text);
  if (kind === "setting") {
    Reflect.set(work, name, value ?? Reflect.get(usualSettings(), name));
  } else if (kind === "sheet") {
    const others = work.sheets.filter(({ number }) => number !== Number(name));
    work.sheets = others.concat(value ?? []).sort((one, other) => one.number - other.number);
  } else if (value === null) {
    work.rulings.delete(name);
  } else {
    work.rulings.set(name, value);
  }
}

let hasAskedToPersist = false;

/** Otherwise a browser that is short of room, or has not shown the page for a week, may clear the store. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/** Gives whether the browser took it. */
export function saveWork() {
  const entries = entriesOfWork();
  try {
    for (const [key, text] of entries) {
      if (knownEntries.get(key) === text) continue;
      localStorage.setItem(key, text);
      knownEntries.set(key, text);
      askToPersist();
    }
    for (const key of [...knownEntries.keys()].filter((known) => !entries.has(known))) {
      localStorage.removeItem(key);
      knownEntries.delete(key);
    }
    return true;
  } catch {
    setNotice("This browser will not keep your work. Save the event before you close or reload the page.");
    return false;
  }
}

/** It keeps its number if that is free. @param {Sheet} sheet */
export function keepSheet(sheet) {
  const numbers = work.sheets.map(({ number }) => number);
  work.sheets.push({ ...sheet, number: numbers.includes(sheet.number) ? Math.max(...numbers) + 1 : sheet.number });
  work.sheets.sort((one, other) => one.number - other.number);
}

/** @param {(store: IDBObjectStore) => IDBRequest | void} act @returns {Promise<(KeptFile | KeptFile[])[]>} */
function withFileStore(act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("flipbook");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = act(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

/** @param {{path: string}} file */
const keyOfFile = ({ path }) => `file/${path}`;

/** One use of the files' store after another. */
let fileTraffic = Promise.resolve();
/** Those that are not yet wholly in the store. @type {Set<{removed: KeptFile[], added: KeptFile[]}>} */
const unstoredChanges = new Set();

function loadFiles() {
  const load = async () => {
    const saved = await withFileStore((store) => store.getAll());
    // Version 1 had them all in one entry.
    const together = saved.find((entry) => Array.isArray(entry));
    const files = new Map(saved.flat().map((file) => [file.path, file]));
    // This tab may have changed its files while it was reading another's.
    for (const { removed, added } of unstoredChanges) {
      for (const { path } of removed) files.delete(path);
      for (const file of added) files.set(file.path, file);
    }
    keptFiles.length = 0;
    keptFiles.push(...files.values());
    if (!together) return;
    await withFileStore((store) => {
      for (const file of files.values()) store.put(file, keyOfFile(file));
      store.delete("all");
    });
  };
  return (fileTraffic = fileTraffic.then(load).catch(() => {}));
}

/**
 * The page has the change at once, and the store soon.
 * @param {KeptFile[]} removed @param {KeptFile[]} added @param {() => unknown} [wait] Holds the storing back.
 */
export function changeFiles(removed, added, wait) {
  keptFiles.splice(0, Infinity, ...keptFiles.filter((file) => !removed.includes(file)), ...added);
  const change = { removed, added };
  unstoredChanges.add(change);
  const save = async () => {
    await withFileStore((store) => {
      for (const file of removed) store.delete(keyOfFile(file));
      for (const file of added) store.put(file, keyOfFile(file));
    });
    work.filesMark = Math.random();
    saveWork();
  };
  const complain = () => setNotice("This browser will not keep these files, so add them again after a reload.");
  const settle = () => void unstoredChanges.delete(change);
  return (fileTraffic = fileTraffic.then(wait).then(save).catch(complain).then(settle));
}

export async function loadStore() {
  // A large file's verdict comes before it is stored. Until then, the browser asks before it leaves.
  window.addEventListener("beforeunload", (event) => unstoredChanges.size > 0 && event.preventDefault());
  try {
    Object.keys(localStorage)
      .filter((key) => key.startsWith(keyStart))
      .forEach(readEntry);
  } catch {
    setNotice("This browser does not let the page read what it has kept.");
  }
  await loadFiles();
}

/**
 * Takes over what another tab saves. It is shown only once this tab is in use, since showing may save.
 * @param {() => void} changed @param {() => void} show
 */
export function followOtherTabs(changed, show) {
  let isBehind = false;
  const catchUp = () => {
    if (!isBehind || !document.hasFocus()) return;
    isBehind = false;
    show();
  };
  window.addEventListener("storage", async ({ key }) => {
    if (!key?.startsWith(keyStart) || key.endsWith("/openSheet")) return;
    readEntry(key);
    if (key.endsWith("/filesMark")) await loadFiles();
    changed();
    isBehind = true;
    catchUp();
  });
  window.addEventListener("focus", catchUp);
}

export function forgetEverything() {
  Object.assign(work, newWork());
  saveWork();
  return changeFiles([...keptFiles], []);
}
