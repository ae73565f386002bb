// Pictures of score sheets, which become typed sheets.

import { byId, counted } from "../../../formats/diagrams/viewer/dom.js";
import { forgetCheck, inputChanged, mainEngine } from "./desk.js";
import { keepSheet, setNotice, work } from "./store.js";
import { isUnused, newFile, nextSheetNumber, openDoubtsOf } from "./typed_files.js";

/** @import { Transcript } from "./protocol.js" */
/** @import { Sheet } from "./store.js" */
/** @import { Offer } from "./typed_files.js" */

/** @param {number[]} shades */
function cutOutOf(shades) {
  const width = Math.sqrt(shades.length);
  const canvas = Object.assign(document.createElement("canvas"), { width, height: width });
  // Pencil in poor light needs more contrast, but the grain of an empty square does not.
  const leastRange = 80;
  const lightest = Math.max(...shades);
  const range = Math.max(lightest - Math.min(...shades), leastRange);
  const stretched = shades.map((shade) => 255 * (1 - (lightest - shade) / range));
  const colours = new Uint8ClampedArray(stretched.flatMap((shade) => [shade, shade, shade, 255]));
  canvas.getContext("2d")?.putImageData(new ImageData(colours, width), 0, 0);
  // As PNG, an event's cut-outs would fill the browser's store.
  return canvas.toDataURL("image/jpeg", 0.7);
}

/** A doubtful square is unreadable until somebody confirms it. @param {Transcript} transcript */
function squaresOf({ numbers, doubts }) {
  const cellOf = (/** @type {number} */ number) => String(number || "");
  const isDoubtful = (/** @type {number} */ square) => doubts.some((doubt) => doubt.square === square);
  return {
    cells: numbers.map((number, square) => (isDoubtful(square) ? "?" : cellOf(number))),
    doubts: doubts.map(({ square, readings, shades }) => ({
      square,
      readings: readings.map(cellOf),
      cutOut: cutOutOf(shades),
    })),
  };
}

/**
 * @param {Transcript} transcript
 * @param {number | undefined} wanted The sheet that it is meant for, if that is still empty.
 * @returns {Sheet}
 */
function sheetFor(transcript, wanted) {
  const empty = work.sheets.find(({ number, cells }) => number === wanted && !cells.some(Boolean));
  if (empty && !transcript.caption) return Object.assign(empty, squaresOf(transcript));
  work.sheets = work.sheets.filter((sheet) => !isUnused(sheet));
  const unknown = { round: "", black: "", white: "", result: "" };
  const sheet = { number: nextSheetNumber(), ...unknown, ...transcript.caption, ...squaresOf(transcript) };
  keepSheet(sheet);
  return sheet;
}

/** Says what it could not read, and opens the first sheet that needs a look. @param {Offer[]} pictures */
export async function readPictures(pictures) {
  const wanted = pictures.length === 1 && !byId("type").hidden ? work.openSheet : undefined;
  /** @type {Sheet[]} */
  const sheets = [];
  const notices = [];
  for (const [index, [path, blob]] of pictures.entries()) {
    const picture = newFile(path, await blob.arrayBuffer());
    forgetCheck();
    const answer = await mainEngine.ask("picture", { paths: [picture.path] }, [picture]);
    const { transcripts = [], messages = [] } = answer ?? {};
    if (answer?.wasStopped) {
      const rest = counted(pictures.length - index, "picture");
      notices.push(`${rest} not read, from ${picture.path} on: ${messages[0].text}.`);
      break;
    }
    notices.push(...messages.map(({ text }) => `${picture.path}: ${text}.`));
    // The open sheet's pairing is that of one game.
    sheets.push(...transcripts.map((one) => sheetFor(one, transcripts.length === 1 ? wanted : undefined)));
    inputChanged();
  }
  if (sheets.length > 1) notices.unshift(`Read ${counted(sheets.length, "sheet")}.`);
  setNotice([byId("notice").textContent, ...notices].filter(Boolean).join(" "));
  const first = sheets.find((sheet) => openDoubtsOf(sheet).length > 0) ?? sheets[0];
  if (first) location.hash = `#type&sheet=${first.number}`;
}
