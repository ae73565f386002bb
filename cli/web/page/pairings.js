// The results list's pairings, for the sheets that are typed.

import { byId, html } from "../../../formats/diagrams/viewer/dom.js";
import { ask, hasList } from "./desk.js";
import { work } from "./store.js";
import { isBegun } from "./typed_files.js";

/** @import { Pairing } from "./protocol.js" */
/** @import { Sheet } from "./store.js" */

/** @type {Pairing[]} */
export let listedPairings = [];

/** @param {Sheet} sheet @param {Pairing} pairing */
function hasItsPlayers(sheet, pairing) {
  const key = (/** @type {Sheet | Pairing} */ { black, white }) =>
    [black, white]
      .map((name) =>
        name
          .toLowerCase()
          .split(/[\s,]+/)
          .filter(Boolean)
          .sort()
          .join(" "),
      )
      .sort()
      .join("\n");
  return key(sheet) === key(pairing);
}

/** @param {Sheet} sheet @param {Pairing} pairing */
const isItsSheet = (sheet, pairing) => sheet.round === pairing.round && hasItsPlayers(sheet, pairing);

/** -1 if the list does not have its game. @param {Sheet} sheet */
export const placeInList = (sheet) => listedPairings.findIndex((pairing) => isItsSheet(sheet, pairing));

/** @param {Pairing} pairing */
export const isWaiting = (pairing) =>
  pairing.needsSheet && !work.sheets.some((sheet) => isBegun(sheet) && isItsSheet(sheet, pairing));

/** Gives whether they are up to date: a later call takes the answer from an earlier one. */
export async function readPairings() {
  const list = hasList() ? await ask("pairings", { isEvent: true }) : { pairings: [], event: "", date: "" };
  if (!list) return false;
  listedPairings = list.pairings ?? [];
  for (const field of /** @type {const} */ (["event", "date"])) {
    // What only repeats the list is left to the list, and so changes with it.
    if (work[field] === list[field]) byId(field).value = work[field] = "";
    byId(field).placeholder = list[field] || (field === "date" ? "as in 2026-12-05" : "");
  }
  const names = new Set([...listedPairings, ...work.sheets].flatMap(({ black, white }) => [black, white]));
  byId("names").replaceChildren(...[...names].filter(Boolean).map((value) => html("option", { value })));
  return true;
}

/** @param {Sheet} sheet */
export function drawPairings(sheet) {
  const own = placeInList(sheet);
  const options = listedPairings.map((pairing, place) => {
    const { round, black, white } = pairing;
    const label = `${/^\d+$/.test(round) ? "Round " : ""}${round}${round && ": "}${black} v ${white}`;
    return html("option", { value: place }, label + (place === own || isWaiting(pairing) ? "" : " ✓"));
  });
  byId("pairing").replaceChildren(html("option", { value: -1 }, "None of the list's"), ...options);
  byId("pairing").value = String(own);
  byId("pairing-field").hidden = options.length === 0;
}

/** @param {Sheet} sheet @param {Pairing} pairing */
export function takePairing(sheet, { round, black, white }) {
  Object.assign(sheet, { round, black, white, hasListedRound: true });
}

/** A round that came from the list belongs to the players that came with it. @param {Sheet} sheet */
export function followPlayers(sheet) {
  if (listedPairings.length === 0 || (sheet.round && !sheet.hasListedRound) || placeInList(sheet) >= 0) return;
  const theirs = listedPairings.filter((pairing) => hasItsPlayers(sheet, pairing));
  const likely = theirs.length > 1 ? theirs.filter(isWaiting) : theirs;
  Object.assign(sheet, { round: likely.length === 1 ? likely[0].round : "", hasListedRound: true });
}
