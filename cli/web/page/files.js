// Taking files into the page's folder.

import { byId, isKeyTaken } from "../../../formats/diagrams/viewer/dom.js";
import { showCheck } from "./check.js";
import { forgetCheck, inputChanged, looseLists, mainEngine, topOf } from "./desk.js";
import { readPictures } from "./pictures.js";
import { changeFiles, keptFiles, setNotice, work } from "./store.js";
import { partTyping } from "./typed_files.js";

/** @import { Reports } from "./protocol.js" */
/** @import { Arrival } from "./typed_files.js" */

/** The engine holds the files in memory, of which a phone gives a page little. */
const mostMegabytes = 500;
/** With the kinds of which the engine can only say what to do about them. */
const loosePicture = /^[^/]*\.(jpe?g|png|hei[cf]|webp|pdf)$/i;

/** So that the engine need not fetch a file again after it has identified it. @type {WeakMap<Blob, string>} */
const fileIds = new WeakMap();

/** @param {string} path @param {Blob} blob */
function newFile(path, blob) {
  const id = fileIds.get(blob) ?? `${Date.now()}-${Math.random()}`;
  fileIds.set(blob, id);
  return { path, blob, id };
}

/** @param {Blob[]} blobs */
function demandRoom(blobs) {
  if (blobs.reduce((sum, { size }) => sum + size, 0) <= mostMegabytes * 1e6) return;
  throw new Error(`the page takes ${mostMegabytes} MB at most, and the program any amount`);
}

/** @param {Reports | undefined} answer */
const failureIn = (answer) => new Error(answer?.messages.filter(({ isFailure }) => isFailure).at(-1)?.text);

/** @template {"unpack" | "identify"} Job @param {Job} job @param {Arrival[]} arrivals */
function askAbout(job, arrivals) {
  // The check of the earlier files may be a long one, and has to be done again.
  forgetCheck();
  const files = arrivals.map(([path, blob]) => newFile(path, blob));
  return mainEngine.ask(job, { paths: files.map(({ path }) => path) }, files);
}

/** A saved event's files, or else just the file. @param {Arrival} arrival @returns {Promise<Arrival[]>} */
async function unpacked([path, blob]) {
  if (!/^[^/]*\.zip$/i.test(path)) return [[path, blob]];
  const answer = await askAbout("unpack", [[path, blob]]);
  if (!answer?.files) throw failureIn(answer);
  const partsOf = (/** @type {string} */ name) => name.split(/[/\\]/).filter((part) => !/^\.{0,2}$/.test(part));
  const files = answer.files.filter((file) => !file.path.startsWith("__MACOSX/") && partsOf(file.path).length > 0);
  return files.length > 0 ? files.map((file) => [partsOf(file.path).join("/"), file.blob]) : [[path, blob]];
}

/** @param {Arrival[]} arrivals */
async function identified(arrivals) {
  const answer = await askAbout("identify", arrivals);
  const { kinds, rulings = [] } = answer ?? {};
  if (!kinds) throw failureIn(answer);
  return { kinds: new Map(arrivals.map(([, blob], index) => [blob, kinds[index]])), rulings };
}

/** An event's folder becomes the page's own. @param {Arrival[]} arrivals @returns {Arrival[]} */
function outOfTheirFolder(arrivals) {
  const start = `${topOf({ path: arrivals[0][0] })}/`;
  const isOneFolder = arrivals.every(([path]) => path.startsWith(start));
  return isOneFolder ? arrivals.map(([path, blob]) => [path.slice(start.length), blob]) : arrivals;
}

/** @param {Arrival[]} originals */
async function keepFiles(originals) {
  demandRoom(originals.map(([, blob]) => blob));
  const arrivals = [];
  for (const [path, original] of originals) {
    // A copy, since the file on the disk may change or go.
    arrivals.push(...(await unpacked([path, new Blob([await original.arrayBuffer()])])));
  }
  const { kinds, rulings } = await identified(arrivals);
  const isEvent = [...kinds.values()].some(({ isRulings, hasList }) => isRulings || hasList);
  const { others, keepTyping } = await partTyping(isEvent ? outOfTheirFolder(arrivals) : arrivals);
  const files = others.flatMap(([path, blob]) => {
    const { isRulings, isResultsList = false, hasList } = kinds.get(blob) ?? {};
    // As in the program, what is hidden in a folder is no part of the event.
    const isHidden = originals.every(([name]) => name !== path || name.includes("/")) && /(^|\/)\./.test(path);
    return isRulings || isHidden ? [] : [{ ...newFile(path, blob), isResultsList, hasList }];
  });
  const tops = new Set(files.map(topOf));
  const namesakes = keptFiles.filter((file) => tops.has(topOf(file)));
  const newList = files.find((file) => file.isResultsList && file.path === topOf(file));
  const oldLists = newList ? looseLists().filter((list) => !namesakes.includes(list)) : [];
  const removed = [...namesakes, ...oldLists];
  demandRoom([...keptFiles.filter((file) => !removed.includes(file)), ...files].map(({ blob }) => blob));

  keepTyping();
  // What has been ruled on this page stands.
  for (const { id, line } of rulings.filter((ruling) => !work.rulings.has(ruling.id))) work.rulings.set(id, line);
  if ([...kinds.values()].some(({ isRulings }) => isRulings)) work.compares ??= true;
  const saved = changeFiles(removed, files);
  const notices = oldLists.map(({ path }) => `${newList?.path} is now the results list, in place of ${path}.`);
  setNotice([...(namesakes.length > 0 ? ["A file of the same name was replaced."] : []), ...notices].join(" "));
  inputChanged();
  if (location.hash === "#check") showCheck();
  else location.hash = "#check";
  await saved;
}

/**
 * Loose pictures become typed sheets. Those that come in a folder or with an event's rulings stay files.
 * @param {Arrival[]} arrivals
 */
async function takeArrivals(arrivals) {
  const hasRulings = arrivals.some(([path]) => /^rulings\.txt$/i.test(path));
  const pictures = arrivals.filter(([path]) => !hasRulings && loosePicture.test(path));
  const others = arrivals.filter((arrival) => !pictures.includes(arrival));
  if (others.length > 0 || pictures.length === 0) await keepFiles(others);
  else setNotice("");
  if (pictures.length > 0) await readPictures(pictures.map(([path, blob]) => newFile(path, blob)));
}

let arriving = Promise.resolve();

/** One lot after another. @param {Arrival[] | Promise<Arrival[]>} arrivals */
function addFiles(arrivals) {
  arriving = arriving
    .then(async () => takeArrivals(await arrivals))
    .catch((error) => setNotice(`The files were not added: ${error.message}.`));
}

/** @param {Iterable<File>} files @returns {Arrival[]} */
const byTheirNames = (files) => [...files].map((file) => [file.name, file]);

/** @param {string} text */
function addText(text) {
  if (text.trim() === "") return;
  let number = 1;
  while (keptFiles.some(({ path }) => path === `Pasted ${number}`)) ++number;
  addFiles([[`Pasted ${number}`, new Blob([text])]]);
}

/** @param {FileSystemEntry} entry @returns {Promise<Arrival[]>} */
async function filesBelow(entry) {
  if (entry.isFile) {
    const file = await new Promise((give, fail) => /** @type {FileSystemFileEntry} */ (entry).file(give, fail));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const nextEntries = () => new Promise((give, fail) => reader.readEntries(give, fail));
  const files = [];
  for (let some = await nextEntries(); some.length > 0; some = await nextEntries()) {
    files.push(...(await Promise.all(some.map(filesBelow))).flat());
  }
  return files;
}

/** @param {DataTransfer} transfer */
function addTransfer(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.some(({ isDirectory }) => isDirectory)) {
    addFiles(Promise.all(entries.map(filesBelow)).then((lists) => lists.flat()));
  } else if (transfer.getData("text/plain") && ![...transfer.files].some(({ type }) => !type.startsWith("image/"))) {
    // Cells copied from a spreadsheet come as text and as a picture.
    addText(transfer.getData("text/plain"));
  } else if (transfer.files.length > 0) {
    addFiles(byTheirNames(transfer.files));
  }
}

export function startFiles() {
  for (const [button, input] of Object.entries({ choose: byId("chooser"), photograph: byId("camera") })) {
    byId(button).addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      addFiles(byTheirNames(input.files ?? []));
      input.value = "";
    });
  }
  byId("add-text").addEventListener("click", () => {
    addText(byId("pasted").value);
    byId("pasted").value = "";
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) addTransfer(event.dataTransfer);
  });
  document.addEventListener("paste", (event) => {
    if (event.clipboardData && !isKeyTaken(event) && !byId("check").hidden) addTransfer(event.clipboardData);
  });
}
