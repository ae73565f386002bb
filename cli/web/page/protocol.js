// What the page and the engine (cli/web/engine) say to each other. This file has only types.

/** @import { Game } from "../../../formats/diagrams/viewer/playback.js" */

/**
 * @typedef {{path: string, id: string, bytes: ArrayBuffer}} StoredFile A file with the same id has the same bytes.
 * @typedef {{source: string, game: number}} GameName
 *
 * @typedef {object} Input What a job reads.
 * @property {boolean} [isEvent] All the files are one event's folder. If not, or if that fails, the next two count.
 * @property {string[]} [paths] Files and folders of games.
 * @property {string} [results] The path of the results list.
 * @property {string} [encoding]
 * @property {string} [rulings] The lines of the file of rulings.
 *
 * @typedef {object} Finding As a row of `flipbook check --format jsonl`, with a little more.
 * @property {string} source
 * @property {number} game
 * @property {number} line
 * @property {"error" | "warning"} severity
 * @property {string} code
 * @property {number} move
 * @property {string} square
 * @property {string} players
 * @property {string} message
 * @property {string} correction
 * @property {string[]} [excerpt] The line before the fault, the fault, and the line after it.
 *
 * @typedef {object} Reports In every answer. The lists are cut short, and the counts are not.
 * @property {{isFailure: boolean, text: string}[]} messages
 * @property {number} messageCount
 * @property {Finding[]} findings
 * @property {number} findingCount
 * @property {boolean} [wasStopped] The job was ended from outside, as by cancelling.
 *
 * @typedef {object} Reply An answer to a question.
 * @property {string} word As `flipbook settle` takes it.
 * @property {string} meaning
 * @property {string} line The ruling that it makes.
 * @property {Game} [playback] The game with the moves that it corrects.
 *
 * @typedef {object} Question As a row of `flipbook review`, with a little more.
 * @property {string} id
 * @property {"blocks" | "note" | "settled"} level
 * @property {string} code
 * @property {string} source
 * @property {number} game
 * @property {boolean} hasSheet The source and the game are a sheet's, and not a line's of the list.
 * @property {string} place
 * @property {string} about The round and the players.
 * @property {string} message
 * @property {string[]} squares Where to look on the paper.
 * @property {Reply[]} answers Those about a sheet come only with its game.
 * @property {string} [ruling] In words, once it is settled.
 * @property {string} [lapsed] The id of the ruling whose lapse it tells.
 *
 * @typedef {{summary: string, games: number, errors: number, warnings: number}} Tally
 * @typedef {GameName & {round: string, black: string, white: string, needsSheet: boolean}} Pairing
 * @typedef {Omit<Game, "start" | "opensAt"> & {path: string, game: number, isLeftOut?: boolean}} Row
 * @typedef {{isRulings: boolean, hasList: boolean, isResultsList: boolean}} Kind
 * @typedef {{heading: string, matches: string[], remarks: string[]}} Finals
 * @typedef {{title: string, heading: string, table: string, remarks: string[], finals: Finals}} Standings
 * @typedef {{fileName: string, bytes: ArrayBuffer}} MadeFile
 *
 * @typedef {object} Transcript One that a picture shows. Squares go row by row from a1, and 0 is no number.
 * @property {number[]} numbers The likeliest reading of each square.
 * @property {{square: number, readings: number[], shades: number[]}[]} doubts The shades are a square cut-out's pixels.
 * @property {{round: string, black: string, white: string, result: string}} [caption] From the file's name.
 *
 * @typedef {object} Jobs For each job, what it takes besides its input, and what it gives unless it fails.
 * @property {[{}, {kinds: Kind[], rulings: {id: string, line: string}[]}]} identify A kind for each path.
 * @property {[{}, {files: (MadeFile & {path: string})[]}]} unpack None unless the path is the zip of an event.
 * @property {[{fileName: string}, MadeFile]} pack
 * @property {[{}, {transcripts: Transcript[]}]} picture Each board that cannot be read has a message.
 * @property {[{}, Tally & {isEvent: boolean, questions: Question[]}]} check An event has questions, and no findings.
 * @property {[{}, {rows: Row[], hasMore: boolean, folding: string}]} list
 * @property {[GameName & {solves: boolean}, {playback: Game, faults: Finding[], questions: Question[]}]} game
 * @property {[{}, {playback: Game}]} sheet
 * @property {[{isEvent: true}, {pairings: Pairing[], event: string, date: string}]} pairings
 * @property {[{}, {formats: {name: string, about: string}[]}]} formats
 * @property {[{rounds: string, brightwell?: number, crosstable: boolean}, Standings]} standings
 * @property {[{rounds: string}, {pictures: {round: string, title: string, svg: string}[]}]} bulletin
 * @property {[{format: string, fileName: string}, MadeFile]} save
 * @property {[{fileName: string, brightwell?: number}, MadeFile & {summary: string}]} publish
 */

/**
 * @template {keyof Jobs} Job
 * @typedef {Reports & Partial<Jobs[Job][1]>} Answer
 */

export {};
