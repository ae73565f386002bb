// The elements of game_view.html: one game, to step through.

import { drawBoard } from "./board.js";
import { byId, html, isKeyTaken, svg } from "./dom.js";
import { colours, discsOf, mistakeAt, nameOf, playersOf, stateOf, titles, turningPointOf, unpack } from "./playback.js";

/** @import { Colour, Game, Playback, Settings } from "./playback.js" */

/** @type {Settings} */
let viewSettings;
/** @type {Playback} */
let playback;
let shownMove = 0;
/** @type {(move: number) => void} */
let onStep;

/** @param {number} move */
function step(move) {
  showMove(move);
  onStep(shownMove);
}

/** @param {number} move */
function drawCaption(move) {
  const { game, turns, boards } = playback;
  for (const colour of colours) {
    const [, name, discs] = byId(colour).children;
    name.textContent = game[colour] ?? titles[colour];
    discs.textContent = String(discsOf(boards[move], colour));
    byId(colour).classList.toggle("to-move", turns[move]?.colour === colour);
  }
  byId("state").textContent = stateOf(playback, move);
  const result = game.result && `${game.status === "mismatch" ? "On the board" : "Result"} ${game.result}`;
  byId("occasion").textContent = [game.occasion, result].filter(Boolean).join(" · ");
  byId("board").setAttribute("aria-label", `${playersOf(game)}. ${stateOf(playback, move)}`);
}

/**
 * A graph over the game's moves. A click on it goes to the move.
 * @param {string} id
 * @param {string} caption
 * @param {Record<string, number[][]>} lines Points of a move and a value, by the line's class.
 */
function graph(id, caption, lines) {
  const moves = Math.max(playback.boards.length - 1, 1);
  const values = Object.values(lines).flatMap((points) => points.map(([, value]) => value));
  const [least, most] = [Math.min(0, ...values), Math.max(1, ...values)];
  const padding = (most - least) / 12;
  const viewBox = `0 ${-most - padding} ${moves} ${most - least + 2 * padding}`;
  const plot = svg("svg", { viewBox, preserveAspectRatio: "none", role: "img", "aria-label": caption });
  for (const [name, points] of Object.entries(lines)) {
    plot.append(svg("polyline", { class: name, points: points.map(([move, value]) => `${move},${-value}`).join(" ") }));
  }
  plot.append(svg("polyline", { class: "cursor", points: `0,${-most - padding} 0,${padding - least}` }));
  plot.addEventListener("click", (event) => {
    const { left, width } = plot.getBoundingClientRect();
    if (event instanceof MouseEvent) step(Math.round(((event.clientX - left) / width) * moves));
  });
  return html("figure", { id }, html("figcaption", {}, `${caption} (${least} to ${most})`), plot);
}

function drawGraphs() {
  const { game, turns, boards } = playback;
  /** @param {(colour: Colour) => number[][]} pointsOf */
  const forEachSide = (pointsOf) => ({ black: pointsOf("black"), white: pointsOf("white") });
  const discs = forEachSide((colour) => boards.map((board, move) => [move, discsOf(board, colour)]));
  const mobility = forEachSide((colour) =>
    turns.flatMap((turn, move) => (turn.colour === colour ? [[move, turn.legal.length]] : [])),
  );
  byId("graphs").replaceChildren(graph("discs", "Discs", discs), graph("mobility", "Mobility: legal moves", mobility));
  if (!game.values) return;
  const black = game.values.map(({ move, lead }) => [move, lead]);
  const zero = [0, boards.length].map((move) => [move, 0]);
  byId("graphs").append(graph("perfect", "Black's lead with perfect play", { zero, black }));
}

/** @param {number} move */
function moveButton(move) {
  const { colour, move: square } = playback.turns[move - 1];
  const chip = html("span", { class: `chip ${colour}` });
  const button = html("button", {}, html("small", {}, String(move)), chip, nameOf(square ?? 0, playback.size));
  const mistake = mistakeAt(playback, move);
  if (mistake) {
    button.append(html("b", {}, mistake.isDecisive ? "??" : "?"));
    button.title = mistake.text;
  }
  button.addEventListener("click", () => step(move));
  return button;
}

/** @param {number} wanted */
export function showMove(wanted) {
  const moves = playback.boards.length - 1;
  const move = (shownMove = Math.max(0, Math.min(wanted, moves)));
  const [numbers, legal, flips, values] = ["numbers", "legal", "flips", "values"].map((id) => byId(id).checked);
  drawBoard(byId("board"), playback, move, { ...viewSettings, numbers, legal, flips, values });
  drawCaption(move);
  byId("mistake").textContent = mistakeAt(playback, move)?.text ?? "";
  byId("moves").querySelector("[aria-current]")?.removeAttribute("aria-current");
  byId("moves").children[move - 1]?.setAttribute("aria-current", "true");
  for (const cursor of document.querySelectorAll(".cursor")) cursor.setAttribute("transform", `translate(${move})`);
  byId("first").disabled = byId("back").disabled = move === 0;
  byId("last").disabled = byId("forward").disabled = move === moves;
}

/** @param {Game} game @param {number} move */
export function showGame(game, move) {
  if (game !== playback?.game) {
    playback = unpack(game);
    byId("moves").replaceChildren(...playback.boards.slice(1).map((_, placed) => moveButton(placed + 1)));
    byId("moves").classList.toggle("wide", playback.size > 8);
    byId("values").parentElement?.toggleAttribute("hidden", !game.values);
    byId("legend").hidden = !game.values;
    byId("turning-point").textContent = turningPointOf(playback);
    drawGraphs();
  }
  showMove(move);
}

/** @param {Settings} settings @param {(move: number) => void} stepped Told of each step that the reader takes. */
export function startGameView(settings, stepped) {
  [viewSettings, onStep] = [settings, stepped];
  byId("numbers").checked = settings.numbers;
  byId("legal").checked = settings.legal;
  byId("flips").checked = settings.flips;
  byId("caption").hidden = !settings.caption;
  /** @type {[button: string, key: string, action: () => void][]} */
  const controls = [
    ["first", "Home", () => step(0)],
    ["back", "ArrowLeft", () => step(shownMove - 1)],
    ["forward", "ArrowRight", () => step(shownMove + 1)],
    ["last", "End", () => step(Infinity)],
  ];
  for (const [button, , action] of controls) byId(button).addEventListener("click", action);
  document.addEventListener("keydown", (event) => {
    const action = controls.find(([, key]) => key === event.key)?.[2];
    if (!action || isKeyTaken(event) || byId("game-view").offsetParent === null) return;
    event.preventDefault();
    action();
  });
  byId("board").addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".next")) step(shownMove + 1);
  });
  byId("switches").addEventListener("change", () => showMove(shownMove));
}

/** The two lines that stand for a game in a list. @param {Omit<Game, "start" | "opensAt" | "folded">} game */
export function listEntry(game) {
  const about = [game.number && `Game ${game.number}`, game.result, game.occasion, game.source];
  const badge = game.status ? [html("b", { class: `badge ${game.status}` }, game.status), " "] : [];
  return [html("span", {}, ...badge, playersOf(game)), html("small", {}, about.filter(Boolean).join(" · "))];
}
