// The tab Check: the folder's files, and what is wrong with them.

import { byId, counted, html } from "../../../formats/diagrams/viewer/dom.js";
import { checked, hasInput, inputChanged, isOneEvent, looseLists, topOf } from "./desk.js";
import { lastVisit } from "./games.js";
import { linkTo, questionWords, whereAsked, worstFirst } from "./questions.js";
import { actionButton, findingWords, messageLines, placeOf, sentence } from "./reports.js";
import { changeFiles, forgetEverything, keptFiles, work } from "./store.js";
import { isBegun, isHalfTyped, openDoubtsOf, sheetName, sheetPath } from "./typed_files.js";

/** @import { Answer, Finding, Question } from "./protocol.js" */

const pageOfFindings = 200;
const screenOfFindings = 25;

function checkAgain() {
  inputChanged();
  showCheck();
}

/** @param {string} top */
function fileEntry(top) {
  // The rulings stay, and hold again if the file comes back.
  const remove = actionButton("×", () => {
    const files = keptFiles.filter((file) => topOf(file) === top);
    changeFiles(files, []);
    checkAgain();
  });
  remove.setAttribute("aria-label", `Remove ${top}`);
  const isList = looseLists().some(({ path }) => path === top);
  const kind = isList ? "results list" : /\.(jou|trn)$/i.test(top) ? "WTHOR's names" : "";
  return html("li", {}, html("bdi", {}, top), html("small", {}, kind), remove);
}

function drawFiles() {
  const entries = [...new Set(keptFiles.map(topOf))].sort().map(fileEntry);
  const sheets = work.sheets.filter(isBegun).length;
  if (sheets > 0) entries.push(html("li", {}, html("a", { href: "#type" }, counted(sheets, "typed sheet"))));
  for (const { number } of work.sheets.filter(isHalfTyped)) {
    const link = html("a", { href: `#type&sheet=${number}`, class: "warning" }, `Sheet ${number} is half typed`);
    entries.push(html("li", {}, link, html("small", {}, "and does not count yet")));
  }
  for (const sheet of work.sheets.filter((one) => openDoubtsOf(one).length > 0)) {
    const words = `${sheetName(sheet)} has ${counted(openDoubtsOf(sheet).length, "square")} to confirm`;
    entries.push(html("li", {}, html("a", { href: `#type&sheet=${sheet.number}`, class: "warning" }, words)));
  }
  if (work.rulings.size > 0) entries.push(html("li", {}, counted(work.rulings.size, "ruling")));
  byId("files").replaceChildren(...entries);
  byId("settings").hidden = entries.length === 0;
  byId("welcome").hidden = entries.length > 0;
  byId("compares").checked = isOneEvent();
  byId("encoding").value = work.encoding;
}

/** @param {string} href @param {(Node | string)[]} words @param {string} place */
const listLink = (href, words, place) => html("a", { href }, html("p", {}, ...words), html("small", {}, place));

/** A line of a results list leads nowhere. @param {Finding} finding */
const findingAddress = (finding) => (looseLists().some(({ path }) => path === finding.source) ? null : linkTo(finding));

/** @param {Finding} finding */
function findingLink(finding) {
  const href = findingAddress(finding);
  const link = listLink(href ?? "", findingWords(finding), placeOf(finding));
  return href ? link : html("div", {}, ...link.children);
}

/** @param {Question} question */
function questionAddress(question) {
  const { code, source, game } = question;
  if (code !== "missing-sheet") return linkTo(question);
  return `#type&${new URLSearchParams({ source, pairing: String(game) })}`;
}

/** @param {Question} question */
function questionLink(question) {
  const link = listLink(questionAddress(question), questionWords(question), whereAsked(question));
  link.classList.add(question.level);
  return link;
}

/**
 * Draws more of them.
 * @template Item
 * @param {Item[]} items @param {number} count
 * @param {(item: Item) => string | null} addressOf @param {(item: Item) => HTMLElement} draw
 */
function extendFindings(items, count, addressOf, draw, added = pageOfFindings) {
  const list = byId("findings");
  const visited = lastVisit ? items.findIndex((item) => isLastVisited(addressOf(item))) : -1;
  const end = Math.max(list.childElementCount, visited) + added;
  list.append(...items.slice(list.childElementCount, end).map(draw));
  const more = actionButton("Show more", () => extendFindings(items, count, addressOf, draw));
  const beyond = count > items.length ? `These are the first ${items.length} of ${counted(count, "finding")}.` : "";
  byId("more-findings").replaceChildren(list.childElementCount < items.length ? more : beyond);
}

/** Laying out a whole page of them takes as long as a check, so the first screen is shown before the rest is drawn.
 * @type {typeof extendFindings} */
function drawFindings(items, count, addressOf, draw) {
  byId("findings").replaceChildren();
  extendFindings(items, count, addressOf, draw, screenOfFindings);
  const first = byId("findings").firstChild;
  const drawRest = () =>
    first?.isConnected && extendFindings(items, count, addressOf, draw, pageOfFindings - screenOfFindings);
  requestAnimationFrame(() => setTimeout(drawRest));
}

/** @param {string | null} href */
function isLastVisited(href) {
  // Outside an event, a game's findings make way for its ruling.
  return lastVisit !== undefined && (href === linkTo(lastVisit) || !!href?.startsWith(`${linkTo(lastVisit)}&`));
}

/** Those that an event's list of questions does not have. @param {Question[]} questions */
function drawCorrections(questions) {
  const typed = work.sheets.flatMap((sheet) => {
    const href = linkTo({ source: sheetPath(sheet), game: 1 });
    return sheet.correction ? listLink(href, [sentence(sheet.correction.edits)], sheetName(sheet)) : [];
  });
  const links = [...questions.map(questionLink), ...typed];
  byId("corrections").replaceChildren(...links);
  byId("corrected").hidden = links.length === 0;
  byId("earlier").hidden = work.earlierCorrections.length === 0;
  byId("earlier-list").replaceChildren(
    ...work.earlierCorrections.map((one) =>
      listLink(linkTo(one), [sentence(one.edits)], `${one.source}, game ${one.game}`),
    ),
  );
}

/** @param {Answer<"check">} answer @returns {[kind: string, text: string]} */
function verdictOn({ isEvent, questions = [], errors, warnings, games, messages }) {
  if (messages.some(({ isFailure }) => isFailure) || work.sheets.some(isHalfTyped))
    return ["error", "Not everything was checked"];
  const [blocking, notes] = ["blocks", "note"].map((kind) => questions.filter(({ level }) => level === kind).length);
  if (isEvent && blocking) return ["error", `${counted(blocking, "question")} ${blocking > 1 ? "block" : "blocks"}`];
  if (isEvent) return ["good", notes ? `Nothing blocks; ${counted(notes, "note")}` : "Nothing is wrong"];
  const faults = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")].filter(Boolean);
  if (faults.length > 0) return [errors ? "error" : "warning", faults.join(" and ")];
  return games ? ["good", "Nothing is wrong"] : ["warning", "There are no games in this"];
}

export async function showCheck() {
  // The engine works while the files are drawn.
  const pending = hasInput() && checked();
  drawFiles();
  byId("outcome").hidden = true;
  if (!pending) return;
  const answer = await pending;
  const { isEvent, questions = [], findings, summary } = answer;
  [byId("verdict").className, byId("verdict").textContent] = verdictOn(answer);
  const settled = questions.filter(({ ruling }) => ruling);
  const progress = isEvent && settled.length > 0 ? `; ${counted(settled.length, "question")} settled` : "";
  byId("summary").textContent = (summary ?? "") + progress;
  byId("again").hidden = summary !== undefined;
  byId("to-publish").hidden = !isEvent || byId("verdict").className !== "good";
  byId("check-messages").replaceChildren(...messageLines(answer));
  byId("findings-hint").hidden = (isEvent ? questions : findings).length === 0;
  if (isEvent) drawFindings(questions, answer.findingCount, questionAddress, questionLink);
  else drawFindings(worstFirst(findings), answer.findingCount, findingAddress, findingLink);
  drawCorrections(isEvent ? [] : questions);
  byId("outcome").hidden = !hasInput();
  const links = [...byId("outcome").querySelectorAll(".list a")];
  const visited = links.find((link) => isLastVisited(link.getAttribute("href")));
  visited?.classList.add("visited");
  if (!byId("check").hidden) visited?.scrollIntoView({ block: "center" });
}

export function startCheck() {
  /** @param {string} id @param {string} event @param {() => void} change */
  const onSetting = (id, event, change) =>
    byId(id).addEventListener(event, () => {
      change();
      checkAgain();
    });
  onSetting("compares", "change", () => (work.compares = byId("compares").checked));
  onSetting("encoding", "change", () => (work.encoding = byId("encoding").value));
  onSetting("again", "click", () => {});
  onSetting("forget-earlier", "click", () => (work.earlierCorrections = []));
  byId("start-over").addEventListener("click", async () => {
    if (!confirm("Remove all the files, typed sheets and rulings from this page?")) return;
    await forgetEverything();
    checkAgain();
  });
}
