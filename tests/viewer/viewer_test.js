// The page that `flipbook show` writes, in a real browser. Run it through tests/viewer/run.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { Browser } from "./browser.js";

const awkwardName = '</script><b>&"\\%';
/** A whole game with passes. */
const wholeGame =
  "c4c3f5d6c2b3b4b5a4a2d7e6a3b2a5g5a1e3c6a6f4d3c5f3e2f6e7f1g7b1" +
  "a7f2d1c7g3e8g6d2f8h3h5f7b8h4g4g8b6b7e1h6h8c1a8h7g1g2h2c8d8h1";
const rows = [
  ["Ash", "Birch", wholeGame],
  [awkwardName, "Cèdre", "f5d6c3"],
  ["Elm", "欅", "f5d6a1"],
  ...Array.from({ length: 3000 }, (_, index) => [`Fir ${index}`, "Larch", wholeGame]),
];

const directory = mkdtempSync(join(tmpdir(), "flipbook-viewer-"));
const games = join(directory, "games.csv");
const sample = (name) => fileURLToPath(new URL(`../../samples/${name}`, import.meta.url));
const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
writeFileSync(games, ["black,white,moves", ...rows.map((row) => row.map(quoted).join(","))].join("\n"));

function flipbook(...words) {
  try {
    return execFileSync(process.env.FLIPBOOK, words, { encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    if (error.status !== 1) throw error;
    return error.stdout;
  }
}

function pageOf(name, ...words) {
  flipbook("show", ...words, "-o", join(directory, name));
  return pathToFileURL(join(directory, name)).href;
}

/** The board as the program's text output has it, row by row. */
const engineBoard = (...words) =>
  flipbook("show", ...words, "--no-caption", "--no-coordinates").replace(/[^XO.+]/g, "");

const browser = await Browser.start(join(directory, "profile"));
const page = pageOf("games.html", games);
const state = async () => (await browser.texts("#state"))[0];
const pageBoard = () =>
  browser.value(`[...document.querySelectorAll(".square")].map((square) =>
    square.matches(".black") ? "X" : square.matches(".white") ? "O" : square.querySelector(".legal") ? "+" : ".")
    .join("")`);

await test("every position of a game is the engine's, with its legal moves", async () => {
  await browser.open(`${page}#game=1&move=0`);
  await browser.click("#legal");
  for (let move = 0; move <= wholeGame.length / 2; ++move) {
    assert.equal(await pageBoard(), engineBoard("-m", wholeGame, "--move", String(move), "--legal"));
    await browser.press("ArrowRight");
  }
});

await test("buttons, keys, the move list, the board and the graphs step through the game", async () => {
  await browser.open(page);
  const steps = [
    [() => browser.click("#first"), 0],
    [() => browser.click("#forward"), 1],
    [() => browser.click(".square.next"), 2],
    [() => browser.click("#moves button:nth-child(24)"), 24],
    [() => browser.click("#back"), 23],
    [() => browser.press("ArrowLeft"), 22],
    [() => browser.click("#mobility svg"), 30],
    [() => browser.press("Home"), 0],
    [() => browser.click("#last"), 60],
  ];
  for (const [act, move] of steps) {
    await act();
    assert.match(await state(), move === 0 ? /^Start/ : new RegExp(`^After ${move}\\.`));
    assert.equal(await browser.value("location.hash"), `#game=1&move=${move}`);
  }
  assert.equal(await browser.value(`document.querySelector("#discs .black").points.length`), 61);
});

await test("a link opens its move, names stay text, and a fault is marked", async () => {
  await browser.open(`${page}#game=2&move=2`);
  assert.equal(await state(), "After 2. d6, Black to move");
  assert.deepEqual(await browser.texts(".player bdi"), [awkwardName, "Cèdre"]);
  await browser.press("n");
  assert.equal(await state(), "Move 3: Black's a1 flips nothing");
  assert.equal(await browser.value(`document.querySelector(".fault").dataset.square`), "a1");
  await browser.open(`${page}#game=x&move=-4`);
  assert.equal(await state(), "Start, Black to move");
});

await test("the list grows a page at a time, and is searched without regard to accents", async () => {
  await browser.open(page);
  assert.equal((await browser.texts("#list a")).length, 100);
  await browser.click("#more");
  assert.equal((await browser.texts("#list a")).length, 200);
  await browser.click("#search");
  await browser.send("Input.insertText", { text: "CEDRE" });
  assert.deepEqual(await browser.texts("#list span"), [`unfinished ${awkwardName} v Cèdre`]);
  await browser.click("#list a");
  assert.match(await state(), /^After 3\. c3/);
});

await test("the options of show reach the page", async () => {
  await browser.open(pageOf("options.html", "-m", wholeGame, "--numbers=3-5", "--turn", "180", "--mark", "a1=A"));
  assert.deepEqual((await browser.texts(".square text")).sort(), ["3", "4", "5", "A"]);
  const place = await browser.value(`document.querySelector("[data-square=a1]").getAttribute("transform")`);
  assert.equal(place, "translate(750 750)");
});

await test("solved positions have their values and the perfect-play curve", async () => {
  const solve = ["-m", wholeGame, "--solve", "--empties", "10", "--move", "52"];
  await browser.open(pageOf("solved.html", ...solve));
  const values = flipbook("show", ...solve, "--no-caption", "--no-coordinates").match(/[-+]?\d+/g);
  assert.deepEqual(await browser.texts(".square text"), values);
  assert.equal(await browser.value(`document.querySelector("#perfect .black").points.length`), 11);
});

await test("a larger board is the engine's too", async () => {
  const large = join(directory, "large.sgf");
  writeFileSync(large, "(;GM[2]SZ[14];B[i8];W[g9];B[f10])");
  await browser.open(pageOf("large.html", large, "--legal"));
  assert.equal(await pageBoard(), engineBoard(large, "--legal"));
});

await test("a mistake is marked in the move list, and explained", async () => {
  await browser.open(`${pageOf("club.html", sample("club.pgn"), "--game", "1", "--solve", "--empties", "10")}#move=52`);
  assert.deepEqual(await browser.texts("#mistake"), ["b1 lost the game: it cost 32, and a7 was best"]);
  assert.deepEqual(await browser.texts("#moves [aria-current]"), ["52b1??"]);
});

await test("one move decides a game, as `solve` has it, or none that was solved", async () => {
  const game = [sample("club.pgn"), "--game", "1", "--empties", "14"];
  const rows = flipbook("solve", ...game, "--mistakes", "--format", "jsonl")
    .trim()
    .split("\n");
  const decisive = rows.map((row) => JSON.parse(row)).filter((row) => row.decisive);
  await browser.open(pageOf("decided.html", ...game, "--solve"));
  assert.deepEqual(
    (await browser.texts("#moves button")).filter((text) => text.endsWith("??")),
    decisive.map(({ move, played }) => `${move}${played}??`),
  );
  assert.match((await browser.texts("#turning-point"))[0], new RegExp(`^Move ${decisive[0].move} decided it`));
  await browser.open(pageOf("late.html", sample("club.pgn"), "--game", "1", "--solve", "--empties", "3"));
  assert.match((await browser.texts("#turning-point"))[0], /^\w+ had already lost after move 57/);
});

await test("a faulty game is marked and can be found, and shows the fault that stops play", async () => {
  await browser.open(pageOf("round.html", sample("sheets/round1.txt")));
  await browser.click("#faulty");
  assert.deepEqual(await browser.texts("#list span"), ["malformed Cedar v Birch"]);
  await browser.click("#list a");
  assert.equal(await state(), "Move 33: number 33 is missing before the 34 on a4");
  assert.equal(await browser.value(`document.querySelector(".fault").dataset.square`), "c2");
  assert.deepEqual(await browser.texts("#where"), ["Game 2 of round1.txt"]);
});

await test("the search finds whom --player finds, in one player at a time", async () => {
  const pairs = ["Søren Ash,Łukasz Elm", "Weiß Bo,Ash Marc", "Levy Anna,Oak Marc", "Vanderbeukenhout Al,Levy Marc"];
  const names = join(directory, "names.csv");
  writeFileSync(names, ["black,white,moves", ...pairs.map((pair) => `${pair},${wholeGame}`)].join("\n"));
  await browser.open(pageOf("names.html", names));
  for (const name of ["soren", "SØREN", "lukasz", "weiss", "Weiß", "Levy Marc", "Alexandra Vanderbeukenhout"]) {
    await browser.fill("#search", name);
    const expected = flipbook("score", names, "--player", name, "--columns", "black,white", "--no-header").trim();
    assert.deepEqual(await browser.texts("#list span"), [expected.replace("\t", " v ")]);
  }
  await browser.fill("#search", "marc v wei");
  assert.deepEqual(await browser.texts("#list span"), ["Weiß Bo v Ash Marc"]);
});

await test("a new search starts at the top of the list", async () => {
  await browser.open(page);
  await browser.value(`document.getElementById("list").scrollTop = 900`);
  await browser.fill("#search", "fir");
  assert.equal(await browser.value(`document.getElementById("list").scrollTop`), 0);
});

await test("a link to a game that is not there says so", async () => {
  await browser.open(`${page}#game=9999`);
  assert.match((await browser.texts("#notice"))[0], /^There is no game 9999: this page has 3,003 games/);
});

await test("after Back from another page, the controls and the page agree", async () => {
  await browser.open(page);
  await browser.click("#numbers");
  await browser.fill("#search", "elm");
  await browser.leaveAndReturn();
  const isNumbered = await browser.value(`document.getElementById("numbers").checked`);
  assert.equal((await browser.texts(".square text")).length > 0, isNumbered);
  const query = await browser.value(`document.getElementById("search").value`);
  assert.equal((await browser.texts("#list a")).length, query ? 1 : 100);
});

await test("the board and its buttons are in view together, and large, on every screen", async () => {
  for (const [width, height, board] of [
    [667, 375, 340],
    [768, 1024, 700],
    [360, 640, 330],
    [1280, 720, 500],
  ]) {
    await browser.open(page, { width, height, mobile: width < 1000 });
    const box = (selector) => browser.value(`document.querySelector("${selector}").getBoundingClientRect().toJSON()`);
    assert.ok((await box("#board")).width >= board, `the board at ${width}`);
    for (const part of ["#board", "#steps", "#to-list"]) assert.ok((await box(part)).bottom <= height, part);
    if (width < 1000) assert.ok((await box("#moves button")).height >= 44);
  }
});

await test("the page fits a phone", async () => {
  await browser.open(page, { width: 360, height: 640, mobile: true });
  assert.equal(await browser.value("document.documentElement.scrollWidth"), 360);
  assert.ok((await browser.value(`document.getElementById("steps").getBoundingClientRect().bottom`)) < 640);
});

await test("no page wrote to the console or asked for anything but itself", () => {
  assert.deepEqual(browser.complaints, []);
  assert.deepEqual(
    browser.requests.filter((url) => !/^(file:.*\.html(#.*)?|data:,)$/.test(url)),
    [],
  );
});

await browser.close();
rmSync(directory, { recursive: true, maxRetries: 5 });
