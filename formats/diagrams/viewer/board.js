// A position, drawn in an <svg class="board">.

import { filled, svg } from "./dom.js";
import { nameOf } from "./playback.js";

/** @import { Playback, Settings } from "./playback.js" */
/** @typedef {Settings & {values: boolean}} Look */

const pitch = 100;
/** @type {Record<string, string>} */
const markPaths = {
  circle: "M-23 0a23 23 0 0 0 46 0a23 23 0 0 0-46 0",
  square: "M-21-21H21V21H-21Z",
  triangle: "M0-24L21 14H-21Z",
  cross: "M-21-21L21 21M21-21L-21 21",
};

/** The centre of a square in the picture. @param {number} square @param {number} size @param {Look} look */
function centreOf(square, size, look) {
  let [column, row] = [square % size, Math.floor(square / size)];
  if (look.view & 4) [column, row] = [row, column];
  if (look.view & 1) column = size - 1 - column;
  if (look.view & 2) row = size - 1 - row;
  return { x: (column + 0.5) * pitch, y: (row + 0.5) * pitch };
}

/**
 * Each square's disc, label and mark in the position after `move`.
 * @param {Playback} playback @param {number} move @param {Look} look
 */
function describe(playback, move, look) {
  const { game, turns, boards } = playback;
  const plainMoves = look.numbers ? Math.min(look.numbersFrom - 1, move) : move;
  const spots = boards[plainMoves].map((cell) => ({ cell, label: "", mark: "" }));
  const values = look.values ? game.values?.find((position) => position.move === move) : undefined;
  for (const [square, mark, label] of [...(game.annotations ?? []), ...(values?.annotations ?? [])]) {
    spots[square].mark = mark || spots[square].mark;
    spots[square].label = label || spots[square].label;
  }
  for (let placed = plainMoves; placed < move; ++placed) {
    Object.assign(spots[turns[placed].move ?? 0], { cell: turns[placed].colour, label: String(placed + 1) });
  }
  return spots;
}

/** @param {Playback} playback @param {number} move @param {Look} look */
function drawSquares(playback, move, look) {
  const { game, size, turns, boards } = playback;
  return describe(playback, move, look).flatMap(({ cell, label, mark }, square) => {
    if (cell === "outside") return [];
    const isFault = move === boards.length - 1 && square === game.fault;
    const { x, y } = centreOf(square, size, look);
    const group = svg(
      "g",
      { class: `square ${cell}`, transform: `translate(${x} ${y})`, "data-square": nameOf(square, size) },
      svg("rect", { x: -pitch / 2, y: -pitch / 2, width: pitch, height: pitch }),
    );
    group.classList.toggle("fault", isFault);
    group.classList.toggle("flipped", look.flips && move > 0 && turns[move - 1].flips.includes(square));
    group.classList.toggle("next", square === turns[move]?.move);
    if (cell !== "empty") group.append(svg("circle", { class: "disc", r: 42 }));
    const sign = isFault && !label ? "cross" : mark;
    if (sign) group.append(svg("path", { class: label ? "mark around" : "mark", d: markPaths[sign] }));
    if (label) group.append(svg("text", label.length > 2 ? { class: "long", y: 12 } : { y: 16 }, label));
    if (sign || label) return [group];
    if (look.lastMove && square === turns[move - 1]?.move) group.append(svg("circle", { class: "last", r: 12 }));
    const isLegal = turns[move]?.legal.includes(square);
    if (isLegal && look.legal) group.append(svg("circle", { class: "legal", r: 8 }));
    return [group];
  });
}

/** @param {Element} board @param {Playback} playback @param {number} move @param {Look} look */
export function drawBoard(board, playback, move, look) {
  const { size } = playback;
  const margin = look.coordinates ? 44 : 2;
  const side = margin + size * pitch + 2;
  filled(board, { viewBox: `${-margin} ${-margin} ${side} ${side}` }, []);
  board.replaceChildren(...drawSquares(playback, move, look));
  for (const x of size < 6 ? [] : [2, size - 2]) {
    for (const y of [2, size - 2]) board.append(svg("circle", { class: "star", cx: x * pitch, cy: y * pitch, r: 7 }));
  }
  for (let line = 0; look.coordinates && line < size; ++line) {
    const { x, y } = centreOf(line * (size + 1), size, look);
    const names = [String.fromCharCode(97 + line), String(line + 1)];
    const [above, beside] = look.view & 4 ? names.reverse() : names;
    board.append(svg("text", { class: "coordinate", x, y: -14 }, above));
    board.append(svg("text", { class: "coordinate", x: -24, y: y + 10 }, beside));
  }
}
