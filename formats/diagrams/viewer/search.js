// Finding games as one types. Names come folded by flipbook's one rule for them, and so does each letter typed.

/** @import { Game } from "./playback.js" */
/** @typedef {Pick<Game, "folded" | "cut" | "result" | "source" | "status">} Findable */

/** @param {string} text */
const wordsOf = (text) => text.split(/[\s,.\-'()"/]+/).filter(Boolean);
/** Scripts that are written without spaces. @param {string} word */
const isUnspaced = (word) => word >= "\u3000";

/** Whether the words, read round from one of them, are a name that goes on where `name` was cut off.
 * @param {string[]} name @param {string[]} words */
const continuesCutName = (name, words) =>
  words.some((_, first) => [...words.slice(first), ...words.slice(0, first)].join("").startsWith(name.join("")));

/** @param {Findable} game */
export const isFaulty = ({ status }) => status !== undefined && !["unfinished", "left out"].includes(status);

export class Search {
  /** @type {Map<string, string>} */
  #folding;
  /** @type {Findable[]} */
  #games;
  /** For each game, the words of Black, of White, of the occasion, and of the rest. @type {string[][][] | undefined} */
  #words;

  /** @param {Findable[]} games @param {string} folding Separated by spaces: a letter, and then what it is folded to. */
  constructor(games, folding) {
    this.#games = games;
    this.#folding = new Map(folding.split(" ").map((entry) => [entry[0], entry.slice(1)]));
  }

  /** @param {string} text */
  #folded(text) {
    return [...text.normalize("NFC")].map((letter) => this.#folding.get(letter) ?? letter.toLowerCase()).join("");
  }

  /** @param {Findable} game */
  #wordsAbout(game) {
    const rest = [game.result, game.source, game.status, isFaulty(game) && "faulty error"].filter(Boolean).join(" ");
    return [...game.folded, this.#folded(rest)].map(wordsOf);
  }

  /** Whether each word starts a word of this one player, or of what else is said of the game.
   * @param {number} index @param {number} player @param {string[]} words */
  #fits(index, player, words) {
    const fields = this.#words?.[index] ?? [];
    /** @param {number} field @param {string} word */
    const has = (field, word) =>
      isUnspaced(word) ? fields[field].join("").includes(word) : fields[field].some((own) => own.startsWith(word));
    /** @param {number} field */
    const isCutFromThem = (field) => this.#games[index].cut?.includes(field) && continuesCutName(fields[field], words);
    /** A word that the cut fell within. @param {number} field @param {string} word */
    const hadOnce = (field, word) => {
      const last = fields[field].at(-1) ?? "";
      return this.#games[index].cut?.includes(field) && (last.length > 2 || words.length > 1) && word.startsWith(last);
    };
    /** @param {string} word */
    const isFound = (word) => [player, 2, 3].some((field) => has(field, word) || hadOnce(field, word));
    return isCutFromThem(player) || isCutFromThem(2) || words.every(isFound);
  }

  /** The places of the games that match. "Ash v Birch" asks for both players. @param {string} query */
  matches(query) {
    // A file may have the word in its name.
    if (this.#folded(query).trim() === "faulty") return this.#games.flatMap((game, at) => (isFaulty(game) ? at : []));
    this.#words ??= this.#games.map((game) => this.#wordsAbout(game));
    const [one, other = []] = this.#folded(query)
      .split(/ vs?\.? /)
      .map(wordsOf);
    /** @param {number} index */
    const isWanted = (index) =>
      [0, 1].some((side) => this.#fits(index, side, one) && this.#fits(index, 1 - side, other));
    return [...this.#games.keys()].filter(isWanted);
  }
}
