// The director's files, sheets and rulings as the engine's input, and the check of them that every tab goes by.

import { byId, counted } from "../../../formats/diagrams/viewer/dom.js";
import { Engine } from "./engine.js";
import { keptFiles, saveWork, work } from "./store.js";
import { fileOf, isBegun, typedFolder, typedGames } from "./typed_files.js";

/** @import { Progress } from "./engine.js" */
/** @import { Answer, GameName, Input, Jobs, StoredFile } from "./protocol.js" */

/** The bar comes up only if the job lasts, so a short job has no drawing to compete with. */
const millisecondsBeforeBar = 300;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let barTimer;

/** @param {Progress | undefined} progress */
function showProgress(progress) {
  if (!progress) {
    clearTimeout(barTimer);
    barTimer = undefined;
    byId("busy").hidden = true;
    return;
  }
  barTimer ??= setTimeout(() => (byId("busy").hidden = false), millisecondsBeforeBar);
  const total = keptFiles.reduce((sum, { bytes }) => sum + bytes.byteLength, 0);
  if (progress.bytes && total) byId("progress").setAttribute("value", String(progress.bytes / total));
  else byId("progress").removeAttribute("value");
  byId("busy-text").textContent = progress.games ? counted(progress.games, "game") : "Working…";
}

export const mainEngine = new Engine(showProgress);

/** @param {GameName} one @param {GameName} other */
export const isSameGame = (one, other) => one.source === other.source && one.game === other.game;
/** The file itself, or the folder that it came in. @param {{path: string}} file */
export const topOf = ({ path }) => path.split("/")[0];
export const hasList = () => keptFiles.some((file) => file.isResultsList || file.hasList);
/** The results lists that are in no folder. */
export const looseLists = () => keptFiles.filter((file) => file.isResultsList && file.path === topOf(file));
export const hasGames = () => keptFiles.some(({ isResultsList }) => !isResultsList) || typedGames().length > 0;
export const hasInput = () => hasGames() || hasList();
/** Otherwise each game is checked by itself, as those of an archive are. */
export const isOneEvent = () => work.compares ?? (hasList() || work.sheets.some(isBegun));

/** @returns {Input} */
function deskInput() {
  const rulings = [...work.rulings.values()].sort().map((line) => `${line}\n`);
  const lists = looseLists().map(topOf);
  // A list that is alone is checked against itself.
  const results = lists.length === 1 && hasGames() ? lists[0] : undefined;
  const tops = [...new Set(keptFiles.map(topOf))].sort().concat(typedGames().length > 0 ? typedFolder : []);
  const paths = tops.filter((path) => path !== results);
  return { isEvent: isOneEvent(), paths, results, encoding: work.encoding, rulings: rulings.join("") };
}

/**
 * @template {keyof Jobs} Job
 * @param {Job} job
 * @param {Jobs[Job][0]} details
 * @param {StoredFile[]} moreFiles
 */
export const ask = (job, details, moreFiles = []) =>
  mainEngine.ask(job, { ...deskInput(), ...details }, [...keptFiles, ...typedGames().map(fileOf), ...moreFiles]);

/** @type {Promise<Answer<"check"> | undefined> | undefined} */
let latestCheck;

/** A result that was ruled to stand is still at odds with its board. @param {Answer<"check">} check */
function withoutSettled(check) {
  const { questions = [], findings, findingCount, errors } = check;
  const settled = questions.filter(({ ruling }) => ruling);
  const open = findings.filter((one) => one.code !== "score-mismatch" || !settled.some((own) => isSameGame(own, one)));
  const fewer = findings.length - open.length;
  return { ...check, findings: open, findingCount: findingCount - fewer, errors: errors && errors - fewer };
}

/** The check of everything as it now is. @returns {Promise<Answer<"check">>} */
export async function checked() {
  const pending = (latestCheck ??= ask("check", {}).then((answer) => answer && withoutSettled(answer)));
  const answer = await pending;
  return answer && pending === latestCheck ? answer : checked();
}

/** Waits for the check, but no longer than that. @param {number} milliseconds */
export const checkedOrAfter = (milliseconds) =>
  new Promise((go) => {
    setTimeout(go, hasInput() ? milliseconds : 0);
    if (hasInput()) checked().then(go, go);
  });

export function forgetCheck() {
  latestCheck = undefined;
  mainEngine.abandon("check");
}

/** To be called after any change of the files or the work. */
export function inputChanged() {
  saveWork();
  forgetCheck();
}
