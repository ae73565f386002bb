// The viewer plays back what flipbook's engine found; it knows no rules. Its data is lines of JSON: the settings, and
// then one game to a line. Squares are numbered row by row from a1.

/**
 * @typedef {[square: number, mark: string, label: string]} Annotation
 * @typedef {object} Settings
 * @property {number} view 4 exchanges rows and columns, then 1 left and right, then 2 top and bottom.
 * @property {number} numbersFrom
 * @property {boolean} numbers
 * @property {boolean} coordinates
 * @property {boolean} caption
 * @property {boolean} lastMove
 * @property {boolean} legal
 * @property {boolean} flips
 *
 * @typedef {object} Game
 * @property {number} number
 * @property {number} opensAt
 * @property {string} start X, O, - or # for each square.
 * @property {string} [turns] For each position with a move to make: 0 for Black or 1 for White, the legal moves, a
 *   comma, the move made and its flips. A square is a character, from "?" on.
 * @property {string} [black]
 * @property {string} [white]
 * @property {string} [occasion]
 * @property {string} [result]
 * @property {string} [ending]
 * @property {string} [stop] The fault at which the game stops.
 * @property {number} [fault]
 * @property {Annotation[]} [annotations]
 * @property {{move: number, lead: number, annotations: Annotation[]}[]} [values]
 *
 * @typedef {Record<string, string | number>} Attributes
 * @typedef {"black" | "white"} Colour
 * @typedef {{colour: Colour, legal: number[], move: number | undefined, flips: number[]}} Turn
 * @typedef {{game: Game, size: number, turns: Turn[], boards: string[][]}} Playback One board after each move.
 */

const pageOfGames = 100;
const pitch = 100;
/** @type {Colour[]} */
const colours = ["black", "white"];
const titles = { black: "Black", white: "White" };
/** @type {Record<string, string>} */
const cells = { X: "black", O: "white", "-": "empty", "#": "outside" };
/** @type {Record<string, string>} */
const markPaths = {
  circle: "M-23 0a23 23 0 0 0 46 0a23 23 0 0 0-46 0",
  square: "M-21-21H21V21H-21Z",
  triangle: "M0-24L21 14H-21Z",
  cross: "M-21-21L21 21M21-21L-21 21",
};

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * Text is only ever added as text, never parsed as markup.
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @typedef {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => Element} Maker */
/** @type {Maker} */
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
/** @type {Maker} */
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS(byId("board").namespaceURI, tag), attributes, children);

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
/** @param {number} square @param {number} size */
const nameOf = (square, size) => String.fromCharCode(97 + (square % size)) + (Math.floor(square / size) + 1);
/** @param {string[]} board @param {Colour} colour */
const discsOf = (board, colour) => board.filter((cell) => cell === colour).length;
/** @param {Game} game */
const playersOf = (game) => `${game.black ?? "Black"} v ${game.white ?? "White"}`;
/** @param {number} index @param {number} [move] */
const linkTo = (index, move) => `#game=${index + 1}${move === undefined ? "" : `&move=${move}`}`;

/** @param {Game} game @returns {Playback} */
function unpack(game) {
  /** @param {string} text */
  const squares = (text) => [...text].map((character) => character.charCodeAt(0) - "?".charCodeAt(0));
  const boards = [[...game.start].map((symbol) => cells[symbol])];
  const turns = (game.turns?.split(" ") ?? []).map((text) => {
    const [legal, [move, ...flips]] = text.slice(1).split(",").map(squares);
    return { colour: colours[Number(text[0])], legal, move, flips };
  });
  for (const { colour, move, flips } of turns) {
    if (move === undefined) break;
    const board = [...boards[boards.length - 1]];
    for (const square of [move, ...flips]) board[square] = colour;
    boards.push(board);
  }
  return { game, size: Math.sqrt(game.start.length), turns, boards };
}

const [firstLine, ...gameLines] = (byId("data").textContent ?? "").trim().split("\n");
/** @type {Settings} */
const settings = JSON.parse(firstLine);
/** @type {Game[]} */
const games = gameLines.map((line) => JSON.parse(line));
/** @type {string[] | undefined} */
let searchTexts;
let matches = games.map((_, index) => index);
let current = { index: -1, move: 0 };
/** @type {Playback} */
let playback;

/** The centre of a square in the picture. @param {number} square @param {number} size */
function centreOf(square, size) {
  let [column, row] = [square % size, Math.floor(square / size)];
  if (settings.view & 4) [column, row] = [row, column];
  if (settings.view & 1) column = size - 1 - column;
  if (settings.view & 2) row = size - 1 - row;
  return { x: (column + 0.5) * pitch, y: (row + 0.5) * pitch };
}

/** Each square's disc, label and mark in the position after `move`. @param {number} move */
function describe(move) {
  const { game, turns, boards } = playback;
  const plainMoves = byId("numbers").checked ? Math.min(settings.numbersFrom - 1, move) : move;
  const spots = boards[plainMoves].map((cell) => ({ cell, label: "", mark: "" }));
  const values = byId("values").checked ? game.values?.find((position) => position.move === move) : undefined;
  for (const [square, mark, label] of [...(game.annotations ?? []), ...(values?.annotations ?? [])]) {
    spots[square].mark = mark || spots[square].mark;
    spots[square].label = label || spots[square].label;
  }
  for (let placed = plainMoves; placed < move; ++placed) {
    Object.assign(spots[turns[placed].move ?? 0], { cell: turns[placed].colour, label: String(placed + 1) });
  }
  return spots;
}

/** @param {number} move */
function drawSquares(move) {
  const { game, size, turns, boards } = playback;
  return describe(move).flatMap(({ cell, label, mark }, square) => {
    if (cell === "outside") return [];
    const isFault = move === boards.length - 1 && square === game.fault;
    const { x, y } = centreOf(square, size);
    const group = svg(
      "g",
      { class: `square ${cell}`, transform: `translate(${x} ${y})`, "data-square": nameOf(square, size) },
      svg("rect", { x: -pitch / 2, y: -pitch / 2, width: pitch, height: pitch }),
    );
    group.classList.toggle("fault", isFault);
    group.classList.toggle("flipped", byId("flips").checked && move > 0 && turns[move - 1].flips.includes(square));
    group.classList.toggle("next", square === turns[move]?.move);
    if (cell !== "empty") group.append(svg("circle", { class: "disc", r: 42 }));
    const sign = isFault && !label ? "cross" : mark;
    if (sign) group.append(svg("path", { class: label ? "mark around" : "mark", d: markPaths[sign] }));
    if (label) group.append(svg("text", label.length > 2 ? { class: "long", y: 12 } : { y: 16 }, label));
    if (sign || label) return [group];
    if (settings.lastMove && square === turns[move - 1]?.move) group.append(svg("circle", { class: "last", r: 12 }));
    const isLegal = turns[move]?.legal.includes(square);
    if (isLegal && byId("legal").checked) group.append(svg("circle", { class: "legal", r: 8 }));
    return [group];
  });
}

/** @param {number} move */
function drawBoard(move) {
  const { size } = playback;
  const margin = settings.coordinates ? 44 : 2;
  const side = margin + size * pitch + 2;
  const board = filled(byId("board"), { viewBox: `${-margin} ${-margin} ${side} ${side}` }, []);
  board.replaceChildren(...drawSquares(move));
  for (const x of size < 6 ? [] : [2, size - 2]) {
    for (const y of [2, size - 2]) board.append(svg("circle", { class: "star", cx: x * pitch, cy: y * pitch, r: 7 }));
  }
  for (let line = 0; settings.coordinates && line < size; ++line) {
    const { x, y } = centreOf(line * (size + 1), size);
    const names = [String.fromCharCode(97 + line), String(line + 1)];
    const [above, beside] = settings.view & 4 ? names.reverse() : names;
    board.append(svg("text", { class: "coordinate", x, y: -14 }, above));
    board.append(svg("text", { class: "coordinate", x: -24, y: y + 10 }, beside));
  }
}

/** @param {number} move */
function stateOf(move) {
  const { game, size, turns, boards } = playback;
  const isEnd = move === boards.length - 1;
  if (isEnd && game.stop) return game.stop;
  const [last, next] = [turns[move - 1], turns[move]];
  const clauses = [last ? `After ${move}. ${nameOf(last.move ?? 0, size)}` : "Start"];
  if (isEnd && game.ending) clauses.push(game.ending);
  if (next && next.colour === last?.colour) clauses.push(`${next.colour === "black" ? "White" : "Black"} passes`);
  if (next && (!isEnd || game.ending === "unfinished")) clauses.push(`${titles[next.colour]} to move`);
  return clauses.join(", ");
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
  byId("state").textContent = stateOf(move);
  byId("occasion").textContent = [game.occasion, game.result && `Result ${game.result}`].filter(Boolean).join(" · ");
  byId("board").setAttribute("aria-label", `${playersOf(game)}. ${stateOf(move)}`);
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
    step(Math.round(((/** @type {MouseEvent} */ (event).clientX - left) / width) * moves));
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

/** @param {number} index */
function openGame(index) {
  playback = unpack(games[index]);
  const links = playback.turns.slice(0, playback.boards.length - 1).map(({ colour, move }, placed) => {
    const number = html("small", {}, String(placed + 1));
    const chip = html("span", { class: `chip ${colour}` });
    return html("a", { href: linkTo(index, placed + 1) }, number, chip, nameOf(move ?? 0, playback.size));
  });
  byId("moves").replaceChildren(...links);
  byId("moves").classList.toggle("wide", playback.size > 8);
  byId("values").parentElement?.toggleAttribute("hidden", !playback.game.values);
  drawGraphs();
}

/** Marks the one link in a list that leads to `target`. @param {string} id @param {string} target */
function markCurrent(id, target) {
  byId(id).querySelector("[aria-current]")?.removeAttribute("aria-current");
  byId(id).querySelector(`[href="${target}"]`)?.setAttribute("aria-current", "true");
}

/** @param {number} index @param {number} wantedMove */
function show(index, wantedMove) {
  if (index !== current.index) openGame(index);
  const moves = playback.boards.length - 1;
  const move = Math.max(0, Math.min(wantedMove, moves));
  current = { index, move };
  drawBoard(move);
  drawCaption(move);
  markCurrent("moves", linkTo(index, move));
  markCurrent("list", linkTo(index));
  for (const cursor of document.querySelectorAll(".cursor")) cursor.setAttribute("transform", `translate(${move})`);
  byId("first").disabled = byId("back").disabled = move === 0;
  byId("last").disabled = byId("forward").disabled = move === moves;
}

/** Shows a move, and keeps the address a link to it. @param {number} move */
function step(move) {
  show(current.index, move);
  history.replaceState(null, "", linkTo(current.index, current.move));
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const wanted = Number(address.get("game")) - 1;
  const index = games[wanted] ? wanted : 0;
  const move = Number.parseInt(address.get("move") ?? "", 10);
  show(index, Number.isNaN(move) ? games[index].opensAt : move);
}

/** Only a page of the list is built at a time, which keeps a large archive quick. */
function extendList() {
  const list = byId("list");
  for (const index of matches.slice(list.childElementCount, list.childElementCount + pageOfGames)) {
    const game = games[index];
    const about = [`Game ${game.number}`, game.result, game.occasion].filter(Boolean).join(" · ");
    list.append(html("a", { href: linkTo(index) }, html("span", {}, playersOf(game)), html("small", {}, about)));
  }
  byId("more").hidden = list.childElementCount === matches.length;
  byId("count").textContent = `${matches.length} of ${games.length} games`;
  markCurrent("list", linkTo(current.index));
}

function search() {
  searchTexts ??= games.map((game) => folded([game.black, game.white, game.occasion, game.result].join(" ")));
  const words = folded(byId("search").value).split(/\s+/);
  matches = searchTexts.flatMap((text, index) => (words.every((word) => text.includes(word)) ? [index] : []));
  byId("list").replaceChildren();
  extendList();
}

/** @param {number} offset */
function openNeighbour(offset) {
  const index = matches[matches.indexOf(current.index) + offset];
  if (index !== undefined) location.hash = linkTo(index);
}

function listen() {
  /** @type {[button: string, key: string, action: () => void][]} */
  const controls = [
    ["first", "Home", () => step(0)],
    ["back", "ArrowLeft", () => step(current.move - 1)],
    ["forward", "ArrowRight", () => step(current.move + 1)],
    ["last", "End", () => step(Infinity)],
    ["", "p", () => openNeighbour(-1)],
    ["", "n", () => openNeighbour(1)],
  ];
  for (const [button, , action] of controls) if (button) byId(button).addEventListener("click", action);
  document.addEventListener("keydown", (event) => {
    const action = controls.find(([, key]) => key === event.key)?.[2];
    if (!action || event.target === byId("search") || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  byId("board").addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".next")) step(current.move + 1);
  });
  byId("switches").addEventListener("change", () => drawBoard(current.move));
  byId("search").addEventListener("input", search);
  byId("more").addEventListener("click", extendList);
  byId("list").addEventListener("click", () => byId("board").scrollIntoView({ block: "nearest" }));
  window.addEventListener("hashchange", followAddress);
}

byId("heading").textContent = document.title;
byId("numbers").checked = settings.numbers;
byId("legal").checked = settings.legal;
byId("flips").checked = settings.flips;
byId("caption").hidden = !settings.caption;
byId("index").hidden = games.length === 1;
byId("position").hidden = byId("game").hidden = games.length === 0;
document.querySelector("main")?.classList.toggle("has-index", games.length > 1);
extendList();
if (games.length > 0) {
  listen();
  followAddress();
}
