// The tab Check: taking files in, and what is wrong with them.

import { byId, counted, html, isKeyTaken } from "../../../formats/diagrams/viewer/dom.js";
import { checked, comparesGames, decisionOn, forgetDecisions, hasGames, inputChanged } from "./desk.js";
import { forgetCheck, isBegun, isHalfTyped, mainEngine, resultsList, topOf } from "./desk.js";
import { linkToGame } from "./games.js";
import { actionButton, findingWords, messageLines, placeOf } from "./reports.js";
import { forgetEverything, keptFiles, saveFiles, setNotice, work } from "./store.js";

/** @import { Finding } from "./protocol.js" */
/** @typedef {[path: string, blob: Blob]} Arrival */

/** The engine holds the files in memory, of which a phone gives a page little. */
const mostMegabytes = 500;
const pageOfFindings = 200;

async function filesChanged() {
  inputChanged();
  if (location.hash === "#check") showCheck();
  else location.hash = "#check";
  await saveFiles();
}

/** @param {string} top */
function removeFiles(top) {
  keptFiles.splice(0, Infinity, ...keptFiles.filter((file) => topOf(file) !== top));
  forgetDecisions(top);
}

/** @param {Arrival[]} arrivals */
async function keepFiles(arrivals) {
  const tops = new Set(arrivals.map(([path]) => topOf({ path })));
  const staying = keptFiles.filter((file) => !tops.has(topOf(file))).map(({ blob }) => blob);
  const bytes = [...staying, ...arrivals.map(([, blob]) => blob)].reduce((sum, { size }) => sum + size, 0);
  if (bytes > mostMegabytes * 1e6) {
    return setNotice(`The page takes ${mostMegabytes} MB of files at most. The program takes any amount.`);
  }
  const notices = staying.length < keptFiles.length ? ["A file of the same name was replaced."] : [];
  const files = [];
  for (const [path, original] of arrivals) {
    // A copy, since the file on the disk may change or go.
    const blob = new Blob([await original.arrayBuffer()]);
    files.push({ path, blob, id: `${Date.now()}-${Math.random()}`, isResultsList: false });
  }
  // The check of the earlier files may be a long one, and has to be done again.
  forgetCheck();
  const paths = files.filter((file) => file.path === topOf(file)).map(({ path }) => path);
  const kinds = await mainEngine.ask("identify", { paths }, files);
  if (kinds?.wasStopped) return setNotice(`The files were not added: ${kinds.messages[0].text}.`);
  for (const file of files) file.isResultsList = kinds?.resultsLists?.includes(file.path) ?? false;
  for (const top of tops) removeFiles(top);
  for (const file of files) {
    const oldList = file.isResultsList && resultsList();
    if (oldList) {
      removeFiles(oldList);
      notices.push(`${file.path} is now the results list, in place of ${oldList}.`);
    }
    keptFiles.push(file);
  }
  setNotice(notices.join(" "));
  await filesChanged();
}

let arriving = Promise.resolve();

/** One lot after another. @param {Arrival[] | Promise<Arrival[]>} arrivals */
function addFiles(arrivals) {
  arriving = arriving
    .then(async () => keepFiles(await arrivals))
    .catch((error) => setNotice(`The files cannot be read: ${error.message}`));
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

function drawFiles() {
  const entries = [...new Set(keptFiles.map(topOf))].map((top) => {
    const remove = actionButton("×", () => {
      removeFiles(top);
      filesChanged();
    });
    remove.setAttribute("aria-label", `Remove ${top}`);
    return html("li", {}, html("bdi", {}, top), html("small", {}, top === resultsList() ? "results list" : ""), remove);
  });
  const sheets = work.sheets.filter(isBegun).length;
  if (sheets > 0) entries.push(html("li", {}, html("a", { href: "#type" }, counted(sheets, "typed sheet"))));
  for (const { number } of work.sheets.filter(isHalfTyped)) {
    const link = html("a", { href: `#type&sheet=${number}`, class: "warning" }, `Sheet ${number} is half typed`);
    entries.push(html("li", {}, link, html("small", {}, "and does not count yet")));
  }
  byId("files").replaceChildren(...entries);
  byId("settings").hidden = entries.length === 0;
  byId("welcome").hidden = entries.length > 0;
  byId("compares").checked = comparesGames();
  byId("encoding").value = work.encoding;
}

/** @param {Finding} finding */
function findingLink(finding) {
  const about = [placeOf(finding), decisionOn(finding) && !decisionOn(finding)?.edits && "left as it is"];
  const words = [html("p", {}, ...findingWords(finding)), html("small", {}, about.filter(Boolean).join(" · "))];
  if (finding.code === "missing-sheet") return html("a", { href: `#type&pairing=${finding.game}` }, ...words);
  return finding.source === resultsList()
    ? html("div", {}, ...words)
    : html("a", { href: linkToGame(finding) }, ...words);
}

/** @param {Finding[]} findings @param {number} count */
function extendFindings(findings, count) {
  const list = byId("findings");
  list.append(...findings.slice(list.childElementCount, list.childElementCount + pageOfFindings).map(findingLink));
  const more = actionButton("Show more", () => extendFindings(findings, count));
  const beyond =
    count > findings.length ? `These are the first ${findings.length} of ${counted(count, "finding")}.` : "";
  byId("more-findings").replaceChildren(list.childElementCount < findings.length ? more : beyond);
}

function drawCorrections() {
  const accepted = work.decisions.filter(({ edits }) => edits);
  byId("corrected").hidden = accepted.length === 0;
  byId("corrections").replaceChildren(
    ...accepted.map((decision) => {
      const place = html("small", {}, `${decision.source}, game ${decision.game}`);
      return html("a", { href: linkToGame(decision) }, html("p", {}, decision.edits ?? ""), place);
    }),
  );
}

export async function showCheck() {
  drawFiles();
  byId("outcome").hidden = true;
  if (!hasGames() && !resultsList()) return;
  const answer = await checked();
  const { errors, warnings, games, summary, messages } = answer;
  const hasFailed = messages.some(({ isFailure }) => isFailure) || work.sheets.some(isHalfTyped);
  const faults = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")].filter(Boolean);
  const good = games ? "Nothing is wrong" : "There are no games in this";
  byId("verdict").textContent = hasFailed ? "Not everything was checked" : faults.join(" and ") || good;
  byId("verdict").className = hasFailed || errors ? "error" : warnings || !games ? "warning" : "good";
  byId("summary").textContent = summary ?? "";
  byId("again").hidden = summary !== undefined;
  byId("findings-hint").hidden = answer.findingCount === 0;
  byId("check-messages").replaceChildren(...messageLines(answer));
  byId("findings").replaceChildren();
  // A missing sheet is work still to do, and must not bury what is wrong with the work that is done.
  const isMissing = (/** @type {Finding} */ { code }) => Number(code === "missing-sheet");
  extendFindings(
    [...answer.findings].sort((one, other) => isMissing(one) - isMissing(other)),
    answer.findingCount,
  );
  drawCorrections();
  byId("outcome").hidden = !hasGames() && !resultsList();
}

export function startFiles() {
  /** @param {string} id @param {string} event @param {() => void} change */
  const onSetting = (id, event, change) =>
    byId(id).addEventListener(event, () => {
      change();
      inputChanged();
      showCheck();
    });
  onSetting("compares", "change", () => (work.compares = byId("compares").checked));
  onSetting("encoding", "change", () => (work.encoding = byId("encoding").value));
  onSetting("again", "click", () => {});
  byId("choose").addEventListener("click", () => byId("chooser").click());
  byId("chooser").addEventListener("change", () => {
    addFiles(byTheirNames(byId("chooser").files ?? []));
    byId("chooser").value = "";
  });
  byId("add-text").addEventListener("click", () => {
    addText(byId("pasted").value);
    byId("pasted").value = "";
  });
  byId("start-over").addEventListener("click", async () => {
    if (!confirm("Remove all the files, typed sheets and corrections from this page?")) return;
    await forgetEverything();
    await filesChanged();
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
