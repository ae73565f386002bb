// Takes over the work that version 1 of the store holds. Its corrections went by a file's name and a game's number.

import { ask, inputChanged } from "./desk.js";
import { editsOf } from "./questions.js";
import { keepSheet, saveWork, work } from "./store.js";
import { sheetName } from "./typed_files.js";

/** @import { GameName, Question, Reply } from "./protocol.js" */
/** @import { EarlierCorrection, Sheet } from "./store.js" */

/**
 * @typedef {object} Version1
 * @property {(Sheet & {pairing?: number})[]} sheets
 * @property {(GameName & {edits?: string, replaced?: Partial<Sheet>})[]} decisions Without edits, nothing was changed.
 */

const version1Key = "flipbook-work";

/** @returns {Version1 | null} */
function readVersion1() {
  try {
    return JSON.parse(localStorage.getItem(version1Key) ?? "null");
  } catch {
    return null;
  }
}

export function takeOverVersion1() {
  const old = readVersion1();
  if (!old) return;
  const { sheets = [], decisions = [], ...settings } = old;
  Object.assign(work, settings);
  for (const { pairing, ...sheet } of sheets) {
    const { edits, replaced } = decisions.find(({ source }) => source === sheetName(sheet)) ?? {};
    const correction = edits && replaced ? { edits, replaced } : undefined;
    keepSheet({ ...sheet, hasListedRound: pairing !== undefined, correction });
  }
  for (const { source, game, edits, replaced } of decisions) {
    if (edits && !replaced) work.earlierCorrections.push({ source, game, edits });
  }
  if (saveWork()) localStorage.removeItem(version1Key);
}

/** Whether the answer does what those words said. @param {Reply} answer @param {string} edits */
function doesTheSame({ word, meaning, playback }, edits) {
  if (playback) return `${edits}; `.startsWith(`${editsOf(meaning)}; `);
  if (meaning.startsWith("the players are swapped")) return edits.startsWith("the players are swapped");
  if (word === "list") return /^\w+ lost on time/.test(edits);
  return meaning.startsWith("the board's result") && /^the result is (miscounted|the wrong way round)/.test(edits);
}

/** Gives the edits that no ruling could be found for.
 * @param {EarlierCorrection} correction @returns {Promise<string>} */
async function ruleAsBefore({ source, game, edits }) {
  const { questions = [] } = (await ask("game", { source, game, solves: false })) ?? {};
  for (const { id, answers } of /** @type {Question[]} */ (questions)) {
    const answer = answers.find((one) => doesTheSame(one, edits));
    if (!answer) continue;
    work.rulings.set(id, answer.line);
    // The moves' correction may have come with one of the result, which is a question of its own.
    const rest = answer.playback ? edits.slice(`${editsOf(answer.meaning)}; `.length) : "";
    return rest && ruleAsBefore({ source, game, edits: rest });
  }
  return edits;
}

/** One that cannot be made a ruling stays, and the tab Check shows it. */
export async function makeRulingsOfCorrections() {
  if (work.earlierCorrections.length === 0) return;
  const left = [];
  for (const correction of work.earlierCorrections) left.push({ ...correction, edits: await ruleAsBefore(correction) });
  work.earlierCorrections = left.filter(({ edits }) => edits);
  inputChanged();
}
