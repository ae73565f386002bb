// What the page and the engine (cli/web/engine) say to each other. This file has only types.

/** @import { Game } from "../../../formats/diagrams/viewer/playback.js" */

/**
 * @typedef {{path: string, id: string, blob: Blob}} StoredFile A file with the same id has the same bytes.
 * @typedef {{source: string, game: number}} GameName
 * @typedef {Record<"name" | "text" | "black" | "white" | "round" | "event" | "date", string>} SheetFile
 *
 * @typedef {object} Input What a job reads.
 * @property {string[]} [paths] Files and folders of games.
 * @property {string} [results] The path of the results list.
 * @property {string} [encoding]
 * @property {SheetFile[]} [sheets]
 * @property {(GameName & {edits?: string})[]} [accepted]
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
 * @typedef {{swapsPlayers: boolean, result?: string}} Changes What a suggestion changes besides the moves.
 * @typedef {Changes & {edits: string, discs: string, percent: number, playback: Game}} Suggestion
 * @typedef {{playback: Game, faults: Finding[], suggestions: Suggestion[]}} GameFacts
 * @typedef {GameFacts & {needsRepair: boolean, isClear: boolean, obstacle: string}} OpenGame
 * @typedef {{game: number, round: string, black: string, white: string, hasColours: boolean}} Pairing
 * @typedef {Omit<Game, "start" | "opensAt" | "folded"> & {path: string}} Row
 *
 * @typedef {object} Jobs For each job, what it takes besides its input, and what it gives unless it fails.
 * @property {[{}, {resultsLists: string[]}]} identify
 * @property {[{compares: boolean}, {summary: string, games: number, errors: number, warnings: number}]} check
 * @property {[{query: string, skip: number, atOdds: GameName[]}, {rows: Row[], hasMore: boolean}]} list
 * @property {[GameName & {solves: boolean}, OpenGame]} game
 * @property {[{}, {playback: Game}]} sheet
 * @property {[{}, {pairings: Pairing[], event: string, date: string}]} pairings
 * @property {[{}, {formats: {name: string, about: string}[]}]} formats
 * @property {[{rounds: string, brightwell: number, crosstable: boolean}, {title: string, table: string}]} standings
 * @property {[{rounds: string}, {pictures: {round: string, title: string, svg: string}[]}]} bulletin
 * @property {[{format: string, fileName: string}, {fileName: string, blob: Blob}]} save
 */

/**
 * @template {keyof Jobs} Job
 * @typedef {Reports & Partial<Jobs[Job][1]>} Answer
 */

export {};
