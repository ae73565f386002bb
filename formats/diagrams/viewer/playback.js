// A game as flipbook's engine found it, and what there is to say about it. Nothing here knows the rules.
// Squares are numbered row by row from a1.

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
 * @property {string} [folding] See search.js.
 *
 * @typedef {object} Game
 * @property {number} number
 * @property {string} [source] The name of its file.
 * @property {string} [status] Unless it is "ok".
 * @property {number} opensAt
 * @property {string} start X, O, - or # for each square.
 * @property {string} [turns] For each position with a move to make: 0 for Black or 1 for White, the legal moves, a
 *   comma, the move made and its flips. A square is a character, from "?" on.
 * @property {string} [black]
 * @property {string} [white]
 * @property {string} [occasion]
 * @property {string[]} folded Black, White and the occasion, in the form in which flipbook compares names.
 * @property {number[]} [cut] Which of those may have been cut short by an archive.
 * @property {string} [result]
 * @property {string} [ending]
 * @property {string} [stop] The fault at which the game stops.
 * @property {number} [fault]
 * @property {Annotation[]} [annotations]
 * @property {{move: number, lead: number, annotations: Annotation[]}[]} [values]
 *
 * @typedef {"black" | "white"} Colour
 * @typedef {{colour: Colour, legal: number[], move: number | undefined, flips: number[]}} Turn
 * @typedef {{game: Game, size: number, turns: Turn[], boards: string[][]}} Playback One board after each move.
 */

/** @type {Colour[]} */
export const colours = ["black", "white"];
export const titles = { black: "Black", white: "White" };
/** @type {Record<string, string>} */
const cells = { X: "black", O: "white", "-": "empty", "#": "outside" };

/** @param {number} square @param {number} size */
export const nameOf = (square, size) => String.fromCharCode(97 + (square % size)) + (Math.floor(square / size) + 1);
/** @param {string[]} board @param {Colour} colour */
export const discsOf = (board, colour) => board.filter((cell) => cell === colour).length;
/** @param {{black?: string, white?: string}} game */
export const playersOf = (game) => `${game.black ?? "Black"} v ${game.white ?? "White"}`;

/** @param {Game} game @returns {Playback} */
export function unpack(game) {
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

/** The last solved move that changed who should win, which `solve` calls decisive. @param {Game} game */
const decisiveMove = ({ values = [] }) =>
  values.filter(({ lead }, at) => at > 0 && Math.sign(lead) !== Math.sign(values[at - 1].lead)).at(-1)?.move;

/** Where the game was decided; empty unless its endgame is solved. @param {Playback} playback */
export function turningPointOf(playback) {
  const [first, second] = playback.game.values ?? [];
  const move = decisiveMove(playback.game);
  if (!second) return "";
  if (move)
    return `Move ${move} decided it. ${titles[playback.turns[move - 1].colour]}'s ${mistakeAt(playback, move)?.text}.`;
  const state = first.lead === 0 ? "It was already a draw" : `${first.lead > 0 ? "White" : "Black"} had already lost`;
  return `${state} after move ${first.move}, where the solved part starts, and no later move changed that.`;
}

/**
 * What a move gave away, if the positions around it are solved and it was not the best.
 * @param {Playback} playback
 * @param {number} move
 */
export function mistakeAt({ game, size, turns }, move) {
  const [before, after] = [move - 1, move].map((at) => game.values?.find((position) => position.move === at));
  if (!before || !after || before.lead === after.lead) return undefined;
  const { colour, move: square } = turns[move - 1];
  const [had, has] = [before.lead, after.lead].map((lead) => (colour === "black" ? lead : -lead));
  const best = before.annotations.filter(([, mark]) => mark).map(([other]) => nameOf(other, size));
  const isDecisive = move === decisiveMove(game);
  const effect = !isDecisive ? "" : has < 0 ? " lost the game: it" : " gave away the win: it";
  const better = `${best.join(" or ")} was best`;
  return { isDecisive, text: `${nameOf(square ?? 0, size)}${effect} cost ${had - has}, and ${better}` };
}

/** @param {Playback} playback @param {number} move */
export function stateOf({ game, size, turns, boards }, move) {
  const isEnd = move === boards.length - 1;
  if (isEnd && game.stop) return game.stop;
  const [last, next] = [turns[move - 1], turns[move]];
  const clauses = [last ? `After ${move}. ${nameOf(last.move ?? 0, size)}` : "Start"];
  if (isEnd && game.ending) clauses.push(game.ending);
  if (next && next.colour === last?.colour) clauses.push(`${next.colour === "black" ? "White" : "Black"} passes`);
  if (next && (!isEnd || game.ending === "unfinished")) clauses.push(`${titles[next.colour]} to move`);
  return clauses.join(", ");
}
