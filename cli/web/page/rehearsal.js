// A browser compiles each function when it is first called, and well only once it has run for a while. So while the
// user looks for a file, a worker of its own checks made-up games. All the workers share what is compiled.

/* global answerTo */
/* exported rehearsalOn */

const soundMoves =
  "f5f4e3f6g4g3g6d6g5h5f7f3h4h3d3e6e7d7c3h6c4e8f2c5c8c6g8e1f1g1" +
  "d2b4d1c1e2c2c7d8f8b7a8b6a6b5b8a7a4a5b3b2g2g7h2a2a3h1a1b1h7h8";
const madeUpNames = ["Ash", "BIRCH", "Cedar", "Érable", "Fir", "Hazel"].flatMap((surname) =>
  ["Anna", "Bo", "Chiyo", "Dmitri", "Eva", "Finn"].map((name) => `${surname} ${name}`),
);
const madeUpTables = madeUpNames.length / 2;

/** @param {number} count */
const madeUpPairings = (count) =>
  Array.from({ length: count }, (_, game) => {
    const round = 1 + Math.floor(game / madeUpTables);
    return { game, round, black: game % madeUpTables, white: madeUpTables + ((game + round) % madeUpTables) };
  });

/** @param {number} count @param {string[]} transcripts Taken by turns. */
function madeUpTable(count, transcripts) {
  const rows = madeUpPairings(count).map(({ game, round, black, white }) =>
    [round, madeUpNames[black], madeUpNames[white], "35-29,2026,Open", transcripts[game % transcripts.length]].join(),
  );
  return ["Round,Black,White,Result,Date,Event,Moves", ...rows].join("\n");
}

/** As PAPP prints it. @param {number} count */
function madeUpPrintout(count) {
  const side = (/** @type {number} */ player) => `${madeUpNames[player]} (${player + 1})`;
  return madeUpPairings(count).map(({ black, white }) => `1  ${side(black)} -- ${side(white)} 35/29\n`).join("");
}

/** As FlipTheDisc gives it. @param {number} count */
function madeUpSiteEvent(count) {
  const rounds = madeUpPairings(count).map(({ round, black, white }) => ({
    currentRound: round,
    pairing: [[{ id: black, score: 35, result: 2, transcript: soundMoves }, { id: white }]],
  }));
  return JSON.stringify({ players_list: madeUpNames.map((surname, id) => ({ id, surname, wof_id: id })), rounds });
}

/** It rests after each request. @param {EngineModule} module @returns {Generator<unknown, void>} */
function* rehearsalOn(module) {
  /** @param {string} path @param {string | ArrayBuffer} contents */
  const fileWith = (path, contents) => {
    const bytes = typeof contents === "string" ? new TextEncoder().encode(contents).buffer : contents;
    return { path, id: String(Math.random()), bytes };
  };
  /** @param {object} request @param {StoredFile[]} files */
  const run = (request, ...files) => answerTo(module, { ...request, paths: files.map(({ path }) => path) }, files);
  /** @param {string} format @param {StoredFile} games */
  const savedAs = (format, games) =>
    [...run({ job: "save", format, fileName: "saved" }, games).madeFiles].map((made) => fileWith(...made));

  /** @type {{formats: {name: string}[]}} */
  const { formats } = JSON.parse(new TextDecoder().decode(run({ job: "formats" }).answer));
  // With a few games, all is soon compiled, and the optimiser does not yet compete with a job. The rest is for that.
  for (const count of [20, 1000]) {
    const faulty = [soundMoves.slice(0, 20), soundMoves.slice(0, 40) + soundMoves.slice(42)];
    const games = fileWith("games.csv", madeUpTable(count, [soundMoves, ...faulty]));
    yield run({ job: "identify" }, games);
    const sheets = fileWith("sheets.csv", madeUpTable(count / 10, [soundMoves]));
    for (const { name } of formats.filter((format) => format.name !== "html")) {
      const files = savedAs(name, games);
      yield;
      yield run({ job: "check" }, ...files);
      if (name !== "wthor" && name !== "elo") continue;
      yield run({ job: "check", isEvent: true }, sheets, ...savedAs("elo", games));
      yield run({ job: "check", isEvent: true }, fileWith("list", madeUpPrintout(count)));
      const site = madeUpSiteEvent(count);
      yield run({ job: "check", isEvent: true }, fileWith("site", site), fileWith("copy", site));
    }
  }
}
