// Taking files into the page's folder.

import { byId, isKeyTaken } from "../../../formats/diagrams/viewer/dom.js";
import { showCheck } from "./check.js";
import { checkedOrAfter, forgetCheck, inputChanged, looseLists, mainEngine, topOf } from "./desk.js";
import { readPictures } from "./pictures.js";
import { changeFiles, keptFiles, setNotice, work } from "./store.js";
import { newFile, partTyping } from "./typed_files.js";

/** @import { Reports } from "./protocol.js" */
/** @import { Arrival, Offer } from "./typed_files.js" */

/** The engine holds the files in memory, of which a phone gives a page little. */
const mostMegabytes = 500;
/** Drawing new files and storing them would slow their check, so both wait for it, but no longer than this. */
const millisecondsBeforeDrawing = 100;
const millisecondsBeforeStoring = 300;
/** With the kinds of which the engine can only say what to do about them. */
const loosePicture = /^[^/]*\.(jpe?g|png|hei[cf]|webp|pdf)$/i;

/** @param {number[]} sizes */
function demandRoom(sizes) {
  if (sizes.reduce((sum, size) => sum + size, 0) <= mostMegabytes * 1e6) return;
  throw new Error(`the page takes ${mostMegabytes} MB at most, and the program any amount`);
}

/** @param {Reports | undefined} answer */
const failureIn = (answer) => new Error(answer?.messages.filter(({ isFailure }) => isFailure).at(-1)?.text);

/** @template {"unpack" | "identify"} Job @param {Job} job @param {Arrival[]} arrivals */
function askAbout(job, arrivals) {
  // The check of the earlier files may be a long one, and has to be done again.
  forgetCheck();
  const files = arrivals.map(([path, bytes]) => newFile(path, bytes));
  return mainEngine.ask(job, { paths: files.map(({ path }) => path) }, files);
}

/** A saved event's files, or else just the file. @param {Arrival} arrival @returns {Promise<Arrival[]>} */
async function unpacked([path, bytes]) {
  if (!/^[^/]*\.zip$/i.test(path)) return [[path, bytes]];
  const answer = await askAbout("unpack", [[path, bytes]]);
  if (!answer?.files) throw failureIn(answer);
  const partsOf = (/** @type {string} */ name) => name.split(/[/\\]/).filter((part) => !/^\.{0,2}$/.test(part));
  const files = answer.files.filter((file) => !file.path.startsWith("__MACOSX/") && partsOf(file.path).length > 0);
  return files.length > 0 ? files.map((file) => [partsOf(file.path).join("/"), file.bytes]) : [[path, bytes]];
}

/** @param {Arrival[]} arrivals */
async function identified(arrivals) {
  const answer = await askAbout("identify", arrivals);
  const { kinds, rulings = [] } = answer ?? {};
  if (!kinds) throw failureIn(answer);
  return { kinds: new Map(arrivals.map(([, bytes], index) => [bytes, kinds[index]])), rulings };
}

/** An event's folder becomes the page's own. @param {Arrival[]} arrivals @returns {Arrival[]} */
function outOfTheirFolder(arrivals) {
  const start = `${topOf({ path: arrivals[0][0] })}/`;
  const isOneFolder = arrivals.every(([path]) => path.startsWith(start));
  return isOneFolder ? arrivals.map(([path, bytes]) => [path.slice(start.length), bytes]) : arrivals;
}

/** Each read is a long way round through the browser, so small files share one. @param {Offer[]} offers */
async function arrivalsOf(offers) {
  const mostSharedBytes = 4 << 20;
  /** @type {{size: number, offers: Offer[]}[]} */
  const lots = [];
  for (const offer of offers) {
    const { size } = offer[1];
    if (size + (lots.at(-1)?.size ?? Infinity) > mostSharedBytes) lots.push({ size: 0, offers: [] });
    lots[lots.length - 1].size += size;
    lots[lots.length - 1].offers.push(offer);
  }
  return (await Promise.all(lots.map((lot) => readTogether(lot.offers)))).flat();
}

/** @param {Offer[]} offers @returns {Promise<Arrival[]>} */
async function readTogether(offers) {
  const blobs = offers.map(([, blob]) => blob);
  const bytes = blobs.length > 1 ? await new Blob(blobs).arrayBuffer() : undefined;
  // A file from a phone's cloud storage may not have the size that it states.
  if (bytes?.byteLength !== blobs.reduce((sum, { size }) => sum + size, 0))
    return Promise.all(offers.map(async ([path, blob]) => [path, await blob.arrayBuffer()]));
  let end = 0;
  return offers.map(([path, { size }]) => [path, bytes.slice(end, (end += size))]);
}

/** @param {Offer[]} originals */
async function keepFiles(originals) {
  demandRoom(originals.map(([, blob]) => blob.size));
  const arrivals = [];
  for (const original of await arrivalsOf(originals)) arrivals.push(...(await unpacked(original)));
  const { kinds, rulings } = await identified(arrivals);
  const isEvent = [...kinds.values()].some(({ isRulings, hasList }) => isRulings || hasList);
  const { others, keepTyping } = partTyping(isEvent ? outOfTheirFolder(arrivals) : arrivals);
  const loose = new Set(originals.map(([name]) => name).filter((name) => !name.includes("/")));
  const files = others.flatMap(([path, bytes]) => {
    const { isRulings, isResultsList = false, hasList } = kinds.get(bytes) ?? {};
    // As in the program, what is hidden in a folder is no part of the event.
    const isHidden = !loose.has(path) && /(^|\/)\./.test(path);
    return isRulings || isHidden ? [] : [{ ...newFile(path, bytes), isResultsList, hasList }];
  });
  const tops = new Set(files.map(topOf));
  const namesakes = keptFiles.filter((file) => tops.has(topOf(file)));
  const newList = files.find((file) => file.isResultsList && file.path === topOf(file));
  const oldLists = newList ? looseLists().filter((list) => !namesakes.includes(list)) : [];
  const removed = [...namesakes, ...oldLists];
  demandRoom([...keptFiles.filter((file) => !removed.includes(file)), ...files].map(({ bytes }) => bytes.byteLength));

  keepTyping();
  // What has been ruled on this page stands.
  for (const { id, line } of rulings.filter((ruling) => !work.rulings.has(ruling.id))) work.rulings.set(id, line);
  if ([...kinds.values()].some(({ isRulings }) => isRulings)) work.compares ??= true;
  const saved = changeFiles(removed, files, () => checkedOrAfter(millisecondsBeforeStoring));
  const notices = oldLists.map(({ path }) => `${newList?.path} is now the results list, in place of ${path}.`);
  setNotice([...(namesakes.length > 0 ? ["A file of the same name was replaced."] : []), ...notices].join(" "));
  inputChanged();
  if (byId("check").hidden) location.hash = "#check";
  else checkedOrAfter(millisecondsBeforeDrawing).then(showCheck);
  await saved;
}

/**
 * Loose pictures become typed sheets. Those that come in a folder or with an event's rulings stay files.
 * @param {Offer[]} offers
 */
async function takeOffers(offers) {
  const hasRulings = offers.some(([path]) => /^rulings\.txt$/i.test(path));
  const pictures = offers.filter(([path]) => !hasRulings && loosePicture.test(path));
  const others = offers.filter((offer) => !pictures.includes(offer));
  if (others.length > 0 || pictures.length === 0) await keepFiles(others);
  else setNotice("");
  if (pictures.length > 0) await readPictures(pictures);
}

let arriving = Promise.resolve();

/** One lot after another. @param {Offer[] | Promise<Offer[]>} offers */
function addFiles(offers) {
  arriving = arriving
    .then(async () => takeOffers(await offers))
    .catch((error) => setNotice(`The files were not added: ${error.message}.`));
}

/** @param {Iterable<File>} files @returns {Offer[]} */
const byTheirNames = (files) => [...files].map((file) => [file.name, file]);

/** @param {string} text */
function addText(text) {
  if (text.trim() === "") return;
  let number = 1;
  while (keptFiles.some(({ path }) => path === `Pasted ${number}`)) ++number;
  addFiles([[`Pasted ${number}`, new Blob([text])]]);
}

/** @param {FileSystemEntry} entry @returns {Promise<Offer[]>} */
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
