// What survives a reload. Typed work is saved at once, apart from the files, so that no file can put it at risk.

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
 * @property {number} [pairing] Its line's number in the results list, if it was started from one.
 *
 * @typedef {GameName & {edits?: string, replaced?: Partial<Sheet>}} Decision A correction that was accepted or, without
 *   `edits`, all declined. A typed sheet is itself corrected, and `replaced` is what it had.
 * @typedef {StoredFile & {isResultsList: boolean}} KeptFile
 * @typedef {Omit<KeptFile, "blob"> & {bytes: ArrayBuffer}} SavedFile Firefox loses a stored Blob that is stored again.
 */

const workKey = "flipbook-work";

const newWork = () => ({
  /** @type {Sheet[]} */
  sheets: [],
  openSheet: 0,
  /** @type {Decision[]} */
  decisions: [],
  event: "",
  date: "",
  encoding: "",
  /** Unless it is set, it goes by whether the input looks like a tournament's. @type {boolean | null} */
  compares: null,
});

/** @param {string} text Empty for none. */
export function setNotice(text) {
  byId("notice").textContent = text;
}

function readWork() {
  try {
    return { ...newWork(), ...JSON.parse(localStorage.getItem(workKey) ?? "{}") };
  } catch {
    return newWork();
  }
}

/** @type {ReturnType<typeof newWork>} */
export const work = readWork();
/** @type {KeptFile[]} */
export const keptFiles = [];

export function saveWork() {
  try {
    localStorage.setItem(workKey, JSON.stringify(work));
  } catch {
    setNotice("This browser will not keep your work. Save the games before you close or reload the page.");
  }
}

/**
 * Takes over what another tab saves, which this one would otherwise write over. It is shown only once this tab is in
 * use, since showing may save, and would undo what is being typed there.
 * @param {() => void} changed
 */
export function followOtherTabs(changed) {
  let isBehind = false;
  const catchUp = () => {
    if (!isBehind || !document.hasFocus()) return;
    isBehind = false;
    changed();
  };
  window.addEventListener("storage", ({ key }) => {
    if (key !== workKey) return;
    const [own, theirs] = [work.openSheet, readWork()];
    Object.assign(work, theirs);
    if (work.sheets.some(({ number }) => number === own)) work.openSheet = own;
    isBehind = true;
    catchUp();
  });
  window.addEventListener("focus", catchUp);
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} act
 * @returns {Promise<SavedFile[] | undefined>}
 */
function withFileStore(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("flipbook");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", mode);
      const request = act(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

export async function loadFiles() {
  const saved = await withFileStore("readonly", (store) => store.get("all")).catch(() => []);
  for (const { bytes, ...file } of saved ?? []) keptFiles.push({ ...file, blob: new Blob([bytes]) });
}

let savingFiles = Promise.resolve();

/** One save after another, so that the last one stays. */
export function saveFiles() {
  const save = async () => {
    const copies = keptFiles.map(async ({ blob, ...file }) => ({ ...file, bytes: await blob.arrayBuffer() }));
    const saved = await Promise.all(copies);
    await withFileStore("readwrite", (store) => store.put(saved, "all"));
  };
  const complain = () => setNotice("This browser will not keep these files, so add them again after a reload.");
  return (savingFiles = savingFiles.then(save).catch(complain));
}

export async function forgetEverything() {
  Object.assign(work, newWork());
  keptFiles.length = 0;
  saveWork();
  await saveFiles();
}
