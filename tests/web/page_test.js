// A director's jobs on the page, in a real browser and against the program. Run it through tests/web/run.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Volunteer, desktop, phone } from "./volunteer.js";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const shared = inProject("../shared");
const needsShared = { skip: !existsSync(shared) && "needs ../shared" };
const directory = mkdtempSync(join(tmpdir(), "flipbook-web-"));
const run = (words, cwd) => spawnSync(process.env.FLIPBOOK, words, { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
const flipbook = (...words) => run(words).stdout;

const round1 = inProject("samples/sheets/round1.txt");
/** Its first sheet, Ash 47-17 Hazel, row by row. */
const cells = readFileSync(round1, "utf8").split("\n").slice(6, 14).join(" ").trim().split(/ +/);
const numbers = cells.filter((cell) => cell !== ".");
const squareOf = (move) => {
  const index = cells.indexOf(String(move));
  return "abcdefgh"[index % 8] + (Math.floor(index / 8) + 1);
};
const list = join(directory, "winter.ELO");
writeFileSync(
  list,
  `%%Tournament: Winter Trophy
%%Date: 05/12/2026
${["ASH, Anna", "HAZEL, Hu", "CEDAR, Cy", "BIRCH, Bo"].map((name, i) => `%_% 90000${i + 1}, ${name}, FRA`).join("\n")}
%Round: 1
900001 (47)>(17) 900002 B
900003 (25)<(39) 900004 B
`,
);

const [sampleSheets, sampleList] = ["sheets.xlsx", "results.ELO"].map((name) =>
  inProject(`samples/tournament/${name}`),
);

/** Gives the folder that it makes. */
function unzip(zip) {
  const folder = mkdtempSync(join(directory, "unzipped-"));
  execFileSync("cmake", ["-E", "tar", "xf", zip], { cwd: folder, env: { ...process.env, LC_ALL: "C.UTF-8" } });
  return folder;
}

const filesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? entry.name : filesIn(join(folder, entry.name)).map((name) => `${entry.name}/${name}`),
  );

/** The program's open questions. */
const questionsOf = (event) =>
  flipbook("review", event, "--format", "jsonl")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

const you = await Volunteer.start(join(directory, "downloads"));
const { page } = you;

await test("the page is at most 6 MB", () => assert.ok(statSync(process.env.PAGE).size <= 6e6));

await test("at a phone's size, an event goes from its sheets to the program's own published files", async () => {
  await you.startOver(phone);
  await you.looksAt("welcome");
  const { questions } = await you.choose(sampleSheets, sampleList);
  assert.deepEqual(
    questions.map(({ id, level }) => [id, level]),
    questionsOf(dirname(sampleList)).map(({ id, level }) => [id, level]),
  );
  await you.sees("#verdict", /^5 questions block$/);
  assert.ok(await page.evaluate(() => window.hasAskedToPersist));
  await you.looksAt("questions");
  await you.openTab("save");
  await you.sees("#save-warning", /answer 5 questions/);
  assert.ok(await page.$("#publish:disabled"));

  await you.openTab("check");
  await you.click("#findings a");
  await you.sees("#remarks", /sheets.xlsx\[Round 1\], A27.*look at c2.*The 38 on c2 should read 33/);
  await you.looksAt("question");
  await you.click(".preview");
  await you.sees("#state", /White wins/);
  const { top, bottom } = await page.$eval("#board", (board) => board.getBoundingClientRect().toJSON());
  assert.ok(top >= 0 && bottom <= phone.height, "the board is in view");
  for (const [index, answer] of ["1", "1", "1", "drop", "1"].entries()) {
    await you.sees("#route-place", new RegExp(`^Question ${index + 1} of 6$`));
    await you.click(`.answer-${answer}:enabled`, 2);
    await you.sees(".decided", /settled/);
    await you.click("#next-finding");
  }
  await you.sees("#remarks", /note The board gives 38-26.* but results.ELO:18 has 36-28/);
  await page.evaluate(() => history.back());
  await you.sees("#route-place", /^Question 5 of 6$/);
  await you.openTab("check");
  await you.sees("#findings .visited.settled", /'Hasel' is HAZEL/);
  await you.sees("#summary", /5 questions settled/);
  await you.looksAt("settled");

  await you.openTab("save");
  await you.looksAt("save");
  const event = await you.download("#save-event", directory);
  assert.equal(basename(event), "Winter Trophy.zip");
  assert.deepEqual(filesIn(unzip(event)).sort(), [".flipbook-page.json", "results.ELO", "rulings.txt", "sheets.xlsx"]);
  const [ours, theirs] = [unzip(await you.download("#publish", directory)), join(directory, "published")];
  assert.equal(run(["publish", event, "-o", theirs]).status, 0);
  const names = filesIn(theirs).filter((name) => name !== "bulletin.pdf");
  assert.deepEqual(filesIn(ours).sort(), names.sort());
  assert.ok(names.includes("wthor/WTH_2026.wtb"));
  for (const name of names) assert.deepEqual(readFileSync(join(ours, name)), readFileSync(join(theirs, name)), name);

  await page.type("#bulletin-rounds", "2");
  await you.click("#print");
  await page.waitForSelector("body.printed");
  assert.deepEqual(await you.texts("#bulletin h2"), ["Standings after round 2", "Round 2"]);
  const pictures = await page.$$eval("#bulletin img", (all) => all.map(({ src }) => decodeURIComponent(src)));
  assert.equal(pictures.length, 2);
  // The list has 36-28 for this game, and its board 38-26.
  assert.match(pictures[1], /Hazel Hugo<.*\n.*>36<[^]*Birch Bea<.*\n.*>28</);
  assert.doesNotMatch(pictures[1], /38-26/);
  const printed = Buffer.from(await page.pdf()).toString("latin1");
  assert.match(printed, /^%PDF/);
  await page.$eval("#bulletin-rounds", (field) => (field.value = ""));

  await you.startOver();
  await you.choose(event);
  await you.sees("#summary", /^7 sheets, 6 listed results; 5 questions settled$/);
  await you.sees("#verdict", /^Nothing blocks; 1 note$/);
});

await test("a bulletin counts the sheets that it leaves out, and says that a round has no games", async () => {
  await you.startOver();
  await you.choose(round1, list);
  await you.openTab("save");
  await you.click("#print:enabled");
  await you.sees("#bulletin-notes", /left out 1 faulty sheet/);
  await page.type("#bulletin-rounds", "9");
  await you.click("#print");
  await you.sees("#bulletin-notes", /Error: there is no game to draw in round 9/);
  assert.deepEqual(await you.texts("#bulletin h2"), []);
  await page.$eval("#bulletin-rounds", (field) => (field.value = ""));
});

await test("a list of another event is refused once", async () => {
  const other = join(directory, "other.ELO");
  const players = ["OAK", "YEW", "FIR", "TEAK"].map((name, i) => `%_% ${i + 1}, ${name}, Xi, FRA`);
  writeFileSync(other, [...players, "%Round: 8", "1 (63)>(1) 2 B", "3 (62)>(2) 4 B", ""].join("\n"));
  await you.startOver();
  await you.choose(sampleSheets, other);
  await you.sees("#check-messages", /another event/);
  assert.equal((await you.texts("#check-messages .error")).length, 1);
});

await test("a ruling outlasts its file's removal and return, and lapses with its sheet", async () => {
  await you.startOver();
  await you.choose(round1, list);
  await you.sees("#files li", /winter.ELOresults list/);
  await you.looksAt("questions");
  await you.click("#findings a");
  await you.sees("#remarks .card", /The 38 on c2 should read 33/);
  assert.equal(await page.$eval("#board .fault", (square) => square.dataset.square), "c2");
  await you.looksAt("question");
  await you.click(".answer-drop");
  await you.sees("#list .badge", /left out/);
  await you.click(".undo:enabled");
  await you.click(".answer-1:enabled");
  await you.sees("#state", /White wins/);
  await you.click("#back");
  await you.reload();
  await you.sees("#state", /^After 59/);
  await you.click(".solve");
  await you.sees("#turning-point", /decided it|already/);
  await you.looksAt("solved");

  await you.openTab("check");
  await you.choose(round1);
  await you.sees("#verdict", /Nothing is wrong/);
  await you.click("[aria-label='Remove round1.txt']", 2);
  await you.sees("#findings a", /^lapsed/);
  await you.sees("#files li", /winter.ELO/);
  await you.drop("round1.txt", readFileSync(round1, "utf8").replace("57 55 52", "55 57 52"));
  await you.sees("#verdict", /1 question blocks/);
  assert.deepEqual(await you.texts("#findings .badge"), ["blocks", "lapsed"]);
  await you.choose(round1);
  await you.sees("#verdict", /Nothing is wrong/);

  await you.openTab("standings");
  await you.sees("#table td", /ASH/);
  const standings = flipbook("standings", list, "--no-header", "--columns", "player").trim().split("\n");
  assert.deepEqual(await you.texts("#table td.player"), standings);
  await page.type("#rounds", "all");
  await you.click("#crosstable");
  await you.sees("#table th", /1$/);
  assert.deepEqual(await you.texts("#standings-notes .error"), []);
  await you.looksAt("standings");
  const scores = (path) => flipbook("score", path, "--no-header", "--columns", "status,black_score");
  for (const format of ["pgn", "wthor"]) assert.equal(scores(await you.save(format, directory)), "ok\t47\nok\t25\n");
});

await test("saving says which sheets it leaves out, and an event with rulings outlasts its list", async () => {
  await you.startOver();
  await you.choose(sampleSheets, sampleList);
  assert.equal(basename(await you.save("wthor", directory)), "Winter Trophy-wthor.zip");
  await you.sees("#save-notes", /left out 3 faulty sheets/);
  await you.openTab("check");
  await you.click("#findings a[href*=ft6dx3]");
  await you.click(".answer-drop");
  await you.sees(".decided", /settled/);
  await you.openTab("check");
  await you.click("[aria-label='Remove results.ELO']");
  await you.sees("#summary", /^7 sheets, no results list; 1 question settled/);
});

for (const size of [desktop, phone]) {
  await test(`at ${size.width} px, sheets are typed and tapped, checked at each entry, and kept`, async () => {
    await you.startOver(size);
    await you.choose(list);
    await you.openTab("type");
    await you.sees("#sheet-black", /ASH/);
    await you.click("#by-grid");
    await you.click("#cell-0");
    await page.keyboard.type("55 55 ");
    await you.sees("#sheet-faults", /55 is on both a1 and b1/);
    await you.looksAt("typing");
    await page.keyboard.press("Backspace");
    await page.keyboard.type(`${numbers.slice(1, 30).join(" ")} `);
    await you.sees("#sheet-verdict", /30 numbers so far/);

    await you.reload();
    await you.drop("noise.zip", "PK\x03\x04 and then nothing of a zip");
    await you.sees("#check-messages", /Error: noise.zip/);
    await you.click("[aria-label='Remove noise.zip']");
    await you.openTab("type");
    await you.click(`#cell-${cells.indexOf(numbers[30])}`);
    await page.keyboard.type(`${numbers.slice(30).join(" ")}17-47`);
    await you.sees("#sheet-faults", /recorded as 17-47/);
    for (let key = 0; key < 5; ++key) await page.keyboard.press("Backspace");
    await page.keyboard.type("47-17");
    await you.sees("#sheet-verdict", /Legal and complete: Black wins, 47-17/);
    await you.looksAt("typed");

    await you.click("#next-sheet");
    await you.sees("#sheet-black", /CEDAR/);
    await you.click("#by-tapping");
    for (const square of [squareOf(1), squareOf(2), squareOf(3), "a1"])
      await you.click(`#tapping [data-square=${square}]`);
    await you.sees("#tap-state", /a1 is no legal move for White/);
    await you.click("#take-back");
    await you.sees("#sheet-verdict", /Legal so far: 2 moves/);
    await you.looksAt("tapping");
    await you.openTab("check");
    await you.sees("#summary", /^2 sheets, 2 listed results/);
  });
}

await test("a correction goes into the sheet, and a sheet is held against its line of the list", async () => {
  const exchanged = numbers.map((number) => ({ 23: "32", 32: "23" })[number] ?? number);
  await you.startOver();
  await you.choose(list);
  await you.openTab("type");
  await you.sees("#sheet-black", /ASH/);
  await you.click("#by-grid");
  await you.click("#cell-0");
  await page.keyboard.type(`${exchanged.slice(0, 26).join(" ")} `);
  await you.reload();
  await you.sees("#sheet-verdict", /26 numbers so far/);
  await page.waitForSelector("#grid :focus");
  await page.keyboard.type(exchanged.slice(26).join(" "));
  await you.sees("#sheet-verdict", /Something is wrong/);
  await you.click("#by-tapping");
  await you.click("#take-back");
  await you.sees("#tap-state", /goes on to move 60/);
  await you.click("#sheet-faults a");
  await you.click(".answer-1");
  await you.sees(".decided", /Corrected/);
  await you.openTab("type");
  await page.type("#sheet-result", "47-17");
  await you.sees("#sheet-verdict", /Legal and complete: Black wins, 47-17/);
  assert.deepEqual(await you.texts("#grid input"), numbers);
  await you.openTab("check");
  await you.sees("#corrections", /23/);

  await you.openTab("type");
  await you.click("#swap");
  await you.sees("#sheet-verdict", /at odds/);
  await you.openTab("games");
  await you.sees("#list .badge", /error/);
  await page.$eval("#list", (games) => games.replaceChildren());
  await page.type("#search", "faulty");
  await you.sees("#list .badge", /error/);
  await page.$eval("#search", (field) => (field.value = ""));
});

await test("a sheet's round goes with its pairing, and the page takes its own hints", async () => {
  await you.startOver();
  await you.choose(sampleList);
  await you.openTab("type");
  await you.sees("#sheet-white", /HAZEL/);
  await you.click("#by-grid");
  await page.select("#pairing", "3");
  await you.sees("#sheet-round", /^2$/);
  await page.$eval("#sheet-white", (field) => (field.value = ""));
  await page.type("#sheet-white", "Cyril Ced");
  assert.deepEqual(await you.texts("#sheet-round"), [""]);
  await page.type("#sheet-white", "ar");
  await you.sees("#sheet-round", /^3$/);

  await you.click("#cell-0");
  for (const key of ["5", "5", "Tab", "5", "Tab", "3", "1", "Tab"]) await page.keyboard.press(key);
  assert.deepEqual((await you.texts("#grid input")).slice(0, 3), ["55", "5", "31"]);
  await page.keyboard.press("Backspace");
  for (let key = 0; key < 5; ++key) await page.keyboard.press("Backspace");
  // The first 12 moves, with 21 for the 12.
  for (let move = 1; move <= 12; ++move) {
    await page.focus(`#cell-${cells.indexOf(String(move))}`);
    await page.keyboard.type(String(move === 12 ? 21 : move));
  }
  await page.type("#sheet-result", "35-29 time");
  await you.sees("#sheet-faults a", /See corrections/);
  await page.focus(`#cell-${cells.indexOf("12")}`);
  await page.keyboard.type("12");
  await you.sees("#sheet-verdict", /Legal and complete: .*time/);

  await you.drop("spring.ELO", readFileSync(sampleList, "utf8").replace("Winter", "Spring").replace("05/12", "07/03"));
  await you.sees("#notice", /in place of results.ELO/);
  assert.match(readFileSync(await you.save("pgn", directory), "utf8"), /Spring Trophy[^]*2026.03.07/);
});

await test("the browser asks before it leaves a change of files that is not yet stored", async () => {
  await you.startOver();
  await you.choose(round1);
  await you.reload();
  await you.sees("#files", /round/i);
  const mayLeaveAtOnce = await page.$eval("#files button", (remove) => {
    remove.click();
    return window.mayLeave();
  });
  assert.equal(mayLeaveAtOnce, false);
  await you.reload();
  await page.waitForSelector("#welcome", { visible: true });
});

await test("two tabs lose nothing, and a saved event has the typed sheets, whole or not", async () => {
  await you.startOver();
  const again = await you.inSecondTab();
  await again.drop("winter.ELO", readFileSync(list, "utf8"));
  await you.drop("Åsa's round.txt", readFileSync(round1, "utf8"));
  await again.sees("#verdict", /1 question blocks/);
  await again.click("#findings a");
  await again.click(".answer-1");
  await again.sees(".decided", /settled/);
  await again.page.close();
  await page.bringToFront();
  await you.openTab("type");
  await you.click("#by-grid");
  await page.type("#sheet-black", "Elm");
  await page.type("#sheet-result", "64-0 forfeit\n\n");
  await you.sees("#sheet-list", /2/);
  await you.click("#cell-0");
  await page.keyboard.type(numbers.slice(0, 8).join(" "));
  await you.reload();
  await you.openTab("save");
  const event = await you.download("#save-event", directory);
  const names = [".flipbook-page.json", "Typed/Sheet 1.txt", "rulings.txt", "winter.ELO", "Åsa's round.txt"];
  assert.deepEqual(filesIn(unzip(event)).sort(), names);
  assert.deepEqual(
    questionsOf(event).map(({ code, black }) => [code, black]),
    [["unreadable", "Elm"]],
  );

  await you.startOver();
  for (let time = 0; time < 2; ++time) await you.choose(event);
  await you.sees("#summary", /^3 sheets, 2 listed results; 1 question settled/);
  assert.deepEqual(await you.texts("#files a"), ["2 typed sheets", "Sheet 2 is half typed"]);
});

await test("a dropped folder gives its list, its names files and the program's rulings", async () => {
  const folder = mkdtempSync(join(directory, "event-"));
  for (const path of [round1, list]) writeFileSync(join(folder, basename(path)), readFileSync(path));
  const wthor = mkdtempSync(join(directory, "wthor-"));
  flipbook("convert", inProject("samples/club.pgn"), "--to", "wthor", "-o", `${wthor}/`);
  for (const name of ["WTHOR.JOU", "WTHOR.TRN"]) writeFileSync(join(folder, name), readFileSync(join(wthor, name)));
  flipbook("settle", folder, questionsOf(folder)[0].id, "1");
  await you.startOver();
  await you.dropFolder(
    "event",
    Object.fromEntries(filesIn(folder).map((name) => [name, [...readFileSync(join(folder, name))]])),
  );
  await you.sees("#summary", /^2 sheets, 2 listed results; 1 question settled/);
  await you.sees("#files li", /^winter.ELOresults list/);
  await you.sees("#files li", /^WTHOR.JOUWTHOR's names/);
});

const clubGame = [inProject("samples/club.pgn"), "--game", "1"];
const gridOf = (...input) => flipbook("convert", ...input, "--to", "grid").match(/(?<=^\d .*)\b\d+/gm);
const clubNumbers = gridOf(...clubGame);
const diagram = join(directory, "diagram.png");
flipbook("show", ...clubGame, "--numbers", "-o", diagram);

/** Makes a JPEG of the diagram. The smudge is on the first copy's moves 58 and 59, which are legal in either order. */
async function photograph(name, { copies = 1, isSmudged = false, scale = 1, blur = 0 } = {}) {
  const draw = async (bytes, how) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(how.copies * image.width * how.scale, image.height * how.scale);
    const pen = canvas.getContext("2d");
    pen.scale(how.scale, how.scale);
    pen.filter = `blur(${how.blur}px)`;
    for (let copy = 0; copy < how.copies; ++copy) pen.drawImage(image, copy * image.width, 0);
    // The two discs are painted over in their own colours.
    const middles = { g6: [633, 545], f7: [544, 634] };
    for (const [x, y] of how.isSmudged ? Object.values(middles) : []) {
      const [red, green, blue] = pen.getImageData(x, y - 30, 1, 1).data;
      pen.fillStyle = `rgb(${red} ${green} ${blue})`;
      pen.fillRect(x - 29, y - 22, 58, 44);
    }
    return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer())];
  };
  const bytes = await page.evaluate(draw, [...readFileSync(diagram)], { copies, isSmudged, scale, blur });
  writeFileSync(join(directory, name), Buffer.from(bytes));
  return join(directory, name);
}

await test("a photograph fills the grid, and a doubtful square counts only once it is confirmed", async () => {
  await you.startOver(phone);
  await you.openTab("type");
  await page.type("#sheet-black", "Ash");
  await page.type("#sheet-white", "Larch");
  await you.photograph(await photograph("IMG_0001.jpg", { isSmudged: true }));
  await you.sees("#sheet-verdict", /^2 squares to confirm/);
  const unconfirmed = clubNumbers.map((number) => (["58", "59"].includes(number) ? "?" : number));
  assert.deepEqual(await you.texts("#grid input"), unconfirmed);
  assert.deepEqual(await you.texts("#sheet-list option"), ["1"]);
  const { bottom } = await page.$eval(".doubt", (card) => card.getBoundingClientRect().toJSON());
  assert.ok(bottom <= phone.height, "the first cut-out is in view");
  await you.looksAt("doubts");

  await you.openTab("check");
  await you.sees("#verdict", /1 question blocks/);
  await you.openTab("save");
  await page.waitForSelector("#publish:disabled");
  const event = await you.download("#save-event", directory);
  assert.match(readFileSync(join(unzip(event), "Typed/Sheet 1.txt"), "utf8"), /^7 55 50 11 10 34 {2}\? 60 44$/m);
  await you.startOver(phone);
  await you.choose(event);
  await you.reload();
  await you.sees("#files a", /^Sheet 1 has 2 squares to confirm$/);
  await you.click("#files a.warning");
  await you.sees("#sheet-verdict", /^2 squares to confirm/);
  assert.deepEqual(await you.texts(".doubt b"), ["g6", "f7"]);
  await page.waitForFunction(() => [...document.querySelectorAll(".doubt img")].every((one) => one.naturalWidth > 0));

  await you.click("[aria-label='Square g6'] [value='59']");
  await you.sees("#sheet-verdict", /^1 square to confirm/);
  await you.click("[aria-label='Square g6'] [value='58']");
  await you.click("[aria-label='Square f7'] .other");
  await page.keyboard.type("59");
  await you.sees("#sheet-verdict", /^Legal and complete: Black wins, 38-26/);
  assert.deepEqual(await you.texts("#grid input"), clubNumbers);
  assert.deepEqual(await you.texts(".doubt [aria-pressed=true]"), ["58", "59"]);
  await you.looksAt("confirmed");
});

await test("each transcript in a picture becomes a sheet, and a file's name gives its pairing", async () => {
  const named = join(directory, "R3_Ash_38-26_Larch.png");
  writeFileSync(named, readFileSync(diagram));
  const pictures = [named, await photograph("two.jpg", { copies: 2, isSmudged: true })];
  await you.startOver();
  await (await page.$("#chooser")).uploadFile(...pictures);
  await you.sees("#notice", /^Read 3 sheets.$/);
  await you.sees("#sheet-verdict", /^2 squares to confirm/);
  assert.deepEqual(await you.texts("#sheet-list"), ["2"]);
  await you.looksAt("doubts");
  await page.select("#sheet-list", "1");
  await you.sees("#sheet-verdict", /^Legal and complete/);
  assert.deepEqual(await you.texts("#sheet-round, #sheet-black, #sheet-white, #sheet-result"), [
    "3",
    "Ash",
    "Larch",
    "38-26",
  ]);
  await you.click("#next-sheet");
  await you.sees("#sheet-list", /^2$/);
  await page.select("#sheet-list", "3");
  assert.deepEqual(await you.texts("#grid input"), clubNumbers);
});

await test("a picture that cannot be read says why, in the page's words", async () => {
  const whole = readFileSync(await photograph("whole.jpg"));
  const file = (name, bytes) => (writeFileSync(join(directory, name), bytes, "latin1"), join(directory, name));
  const cases = [
    [file("cut.jpg", whole.subarray(0, whole.length / 2)), /JPEG file cannot be unpacked: Premature end/],
    [file("damaged.jpg", "\xff\xd8\xff\xd9"), /JPEG file cannot be unpacked/],
    [file("cut.png", readFileSync(diagram).subarray(0, 2000)), /PNG file cannot be unpacked/],
    [await photograph("small.jpg", { scale: 0.08 }), /too small/],
    [await photograph("blurred.jpg", { blur: 12 }), /too blurred/],
    [await photograph("wall.jpg", { blur: 200 }), /no grid/],
    [file("phone.heic", "\0\0\0\x18ftypheic\0\0\0\0mif1heic"), /HEIC picture; save it as a JPEG/],
    [file("scan.pdf", "%PDF-1.4\n%\xe2\xe3\0\0\n"), /PDF file; add a screenshot/],
    [file("games.png", "f5d6"), /no JPEG or PNG/],
  ];
  await you.startOver();
  for (const [path, pattern] of cases) {
    await (await page.$("#chooser")).uploadFile(path);
    await you.sees("#notice", new RegExp(`^${basename(path)}: .*(${pattern.source})`));
    assert.doesNotMatch((await you.texts("#notice"))[0], / --[a-z]|FILE/);
  }
  assert.deepEqual(await you.texts("#files li"), []);
  await you.click("#notice");
});

await test("the pictures in a folder stay files, and are read as the program reads them", async () => {
  const folder = mkdtempSync(join(directory, "photographs-"));
  const pictures = {
    "Ash 38-26 Larch.png": diagram,
    "Elm v Oak.jpg": await photograph("smudged.jpg", { isSmudged: true }),
    "wall.jpg": await photograph("wall.jpg", { blur: 200 }),
  };
  for (const [name, path] of Object.entries(pictures)) writeFileSync(join(folder, name), readFileSync(path));
  const files = Object.fromEntries(filesIn(folder).map((name) => [name, [...readFileSync(join(folder, name))]]));
  await you.startOver();
  await you.dropFolder("photographs", files);
  await you.sees("#findings", /picture is not clear: g6/);
  await you.sees("#check-messages", /skipped 1 picture .*wall.jpg; add one by itself/);
  assert.deepEqual(await you.texts("#files bdi"), ["photographs"]);
  await page.$eval("#compares", (box) => box.click());
  await you.sees("#summary", /^2 sheets, no results list/);
  const { questions } = await you.nextCheck();
  assert.deepEqual(
    questions.map(({ id }) => id),
    questionsOf(folder).map(({ id }) => id),
  );
});

const releasedStore = JSON.parse(readFileSync(inProject("tests/released/3f423e9/page-store.json"), "utf8"));

/** Opens the page on a store of version 1. */
async function openOldStore(store) {
  await you.startOver();
  await page.evaluate(
    ({ storage, files }) =>
      new Promise((resolve) => {
        for (const [key, value] of Object.entries(storage)) localStorage.setItem(key, value);
        const saved = files.map(({ text, ...file }) => ({ ...file, bytes: new TextEncoder().encode(text).buffer }));
        indexedDB.open("flipbook").onsuccess = ({ target: { result: database } }) => {
          const transaction = database.transaction("files", "readwrite");
          transaction.objectStore("files").put(saved, "all");
          transaction.oncomplete = resolve;
          database.close();
        };
      }),
    store,
  );
  await you.reload();
  await you.openTab("check");
}

await test("the work that a released page kept is still there", async () => {
  await openOldStore(releasedStore);
  await you.sees("#files li", /winter.ELOresults list/);
  await you.sees("#findings .settled", /38 on c2/);
  await you.reload();
  await you.sees("#summary", /^2 sheets, 2 listed results; 1 question settled/);
  await you.openTab("type");
  await you.sees("#sheet-verdict", /26 numbers so far/);
  assert.deepEqual((await you.texts("#grid input")).slice(0, 26), numbers.slice(0, 26));
});

await test("each kind of a released page's corrections is taken over, or shown as lost", async () => {
  const moves = "e6f4e3f6g5d6e7f5c5";
  const text = `Ash 60-4 Elm ${moves}\nOak 0-64 Fir ${moves}\nYew v Box f5d6a1\n`;
  const right = cells.map((cell) => (cell === "." ? "" : cell));
  const sheet = { number: 1, round: "", black: "Bay", white: "Fig", result: "", cells: right };
  const decisions = [
    { source: "old.txt", game: 1, edits: "the result is miscounted: it is 64-0, not 60-4" },
    { source: "old.txt", game: 2, edits: "the players are swapped: the winner played Black, and the game is 64-0" },
    { source: "old.txt", game: 3, edits: "what is no longer suggested" },
    { source: "Sheet 1", game: 1, edits: "the 5 on a1 should read 55", replaced: { cells: ["5", ...right.slice(1)] } },
  ];
  await openOldStore({
    storage: { "flipbook-work": JSON.stringify({ sheets: [sheet], openSheet: 1, decisions, compares: false }) },
    files: [{ path: "old.txt", id: "1", isResultsList: false, text }],
  });
  await you.sees("#summary", /^4 games: 3 ok, 1 illegal/);
  await you.sees("#earlier-list", /^What is no longer suggestedold.txt, game 3$/);
  assert.match(readFileSync(await you.save("csv", directory), "utf8"), /Ash,Elm,64-0.*\n.*Fir,Oak,64-0/);
  await you.openTab("check");
  await you.click("#corrections a:last-child");
  await you.click(".undo");
  await you.sees("#remarks", /5 is on both a1/);
});

await test("a file in an old encoding is read with a note", async () => {
  await you.startOver();
  const old = join(directory, "old.txt");
  writeFileSync(old, "\x82\xb3\x82\xad\x82\xe7 64-0 Elm e6f4e3f6g5d6e7f5c5\n", "latin1");
  await you.choose(old);
  await you.sees("#check-messages", /Shift_JIS, which gives 'さくら'/);
});

await test("a game outside any event is corrected, and a later list is held against the correction", async () => {
  await you.startOver();
  await you.choose(round1);
  await you.sees("#verdict", /^2 errors$/);
  await you.click("#findings a");
  await you.sees("#remarks .card", /The 38 on c2 should read 33/);
  await you.click(".answer-1");
  await you.sees(".decided", /settled/);
  await you.sees("#route-place", /^Faulty game 1 of 1$/);
  await you.click("#next-finding");
  await you.sees("#summary", /^2 games: 2 ok/);
  await you.sees("#corrections", /38 on c2/);
  assert.match(readFileSync(await you.save("pgn", directory), "utf8"), /Corrected: the 38 on c2/);
  await you.drop("round1.txt", "f5d6");
  await you.sees("#corrections", /^lapsed/);
  await you.choose(round1);
  await you.drop("later.ELO", readFileSync(list, "utf8").replace("(25)<(39)", "(24)<(40)"));
  await you.sees("#findings a", /later\.ELO:\d/);
  await you.click("#findings a.note");
  await you.sees(".decided", /38 on c2.*Undo/);
});

await test("a sheet without moves is a record, and its names are never read as anything else", async () => {
  const name = '<img src=x onerror="alert(1)"> Draw 40-24';
  await you.startOver();
  await you.openTab("type");
  await you.click("#by-grid");
  await page.type("#sheet-black", name);
  await page.type("#sheet-result", "33-31");
  await you.openTab("games");
  await you.sees("#black bdi", /Draw 40-24/);
  assert.deepEqual(await you.texts("#black bdi"), [name]);
  assert.equal(await page.$("img"), null);
});

await test("pasted text is checked, and games are found by --player's rule", async () => {
  await you.startOver();
  await you.click("#pasting summary");
  await page.type("#pasted", "Søren Ash v Strauß\nf5d6a1\nLevy Bo v Oak Marc\nf5d6\n");
  await you.click("#add-text");
  await you.sees("#findings", /Move 3: .*a1/);
  await you.openTab("games");
  await page.type("#search", "levy marc");
  await you.sees("#count", /^0 of 2 games/);
  await page.$eval("#search", (field) => (field.value = ""));
  await page.type("#search", "straus");
  await you.sees("#list", /^illegal Søren Ash v StraußGame 1[^v]*$/);
  await page.$eval("#search", (field) => (field.value = ""));
  await page.type("#search", "oak v levy");
  await you.sees("#list", /^unfinished Levy Bo v Oak Marc[^v]*$/);
  await page.$eval("#search", (field) => (field.value = ""));
});

await test("every format that is offered can be saved, and the program reads it", async () => {
  await you.startOver();
  await you.choose(inProject("samples/club.pgn"));
  await you.openTab("save");
  await you.sees("#format-about", /./);
  const count = flipbook("select", inProject("samples/club.pgn"), "--count");
  for (const format of await you.texts("#format option")) {
    const path = await you.save(format, directory);
    if (format === "html") assert.match(readFileSync(path, "utf8"), /"black":"Ash"/);
    else assert.equal(flipbook("select", path, "--count"), count, format);
  }
});

const longFile = join(directory, "long.pgn.gz");
const manyGames = flipbook("convert", inProject("samples/club.pgn"), "--to", "pgn").repeat(2000);
writeFileSync(longFile, Buffer.concat(Array(400).fill(execFileSync("gzip", { input: manyGames }))));

async function startLongJob() {
  await you.startOver();
  await (await page.$("#chooser")).uploadFile(longFile);
  await you.sees("#busy-text", /\d games/);
}

await test("a long job shows its progress, and is cancelled", async () => {
  await startLongJob();
  await you.click("#cancel");
  await you.sees("#check-messages", /cancelled/);
  await you.sees("#verdict", /Not everything was checked/);
});

await test("a file is stored while its check goes on", async () => {
  const storedMark = () => localStorage.getItem("flipbook-2/setting/filesMark");
  await you.startOver();
  const before = await page.evaluate(storedMark);
  await (await page.$("#chooser")).uploadFile(longFile);
  await page.waitForFunction(`(${storedMark})() !== ${JSON.stringify(before)}`, { polling: 20 });
  await you.sees("#busy-text", /\d games/);
  await you.reload();
  await you.sees("#files li", /long.pgn.gz/);
});

await test("nobody waits for the check of files that have since changed", async () => {
  await startLongJob();
  await you.drop("short.txt", "f5d6a1");
  await you.sees("#files li", /short.txt/);
  await you.click("[aria-label='Remove long.pgn.gz']");
  await you.sees("#summary", /^1 game: 1 illegal/);
});

await test("files are not added if that is cancelled", async () => {
  await you.startOver();
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      post.call(this, message);
      if (!message.request) return;
      Worker.prototype.postMessage = post;
      queueMicrotask(() => document.getElementById("cancel").click());
    };
  });
  await (await page.$("#chooser")).uploadFile(list);
  await you.sees("#notice", /not added: cancelled/);
  assert.deepEqual(await you.texts("#files li"), []);
  await you.click("#notice");
});

/** Files that belong together, and their findings and messages by the program and by the page, outside an event. */
async function compare(paths) {
  await you.startOver();
  let answer = await you.choose(...paths);
  if (answer.request.isEvent) {
    await page.evaluate(() => (window.lastCheck = undefined));
    await page.$eval("#compares", (box) => box.click());
    answer = await you.nextCheck();
  }
  const { results } = answer.request;
  const names = paths.map((path) => basename(path)).filter((name) => name !== results);
  const { stdout, stderr } = run(
    ["check", "--format", "jsonl", ...(results ? ["--results", results] : []), ...names],
    dirname(paths[0]),
  );
  const fields = ["source", "game", "line", "column", "severity", "code", "move", "square"];
  const essence = (finding) => fields.map((field) => finding[field] || "").join("|");
  const findings = stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  assert.equal(answer.findingCount, findings.length, paths[0]);
  assert.deepEqual(answer.findings.map(essence), findings.slice(0, answer.findings.length).map(essence));
  const messages = answer.messages.map(({ isFailure, text }) => `flipbook: ${isFailure ? "error" : "note"}: ${text}`);
  const printed = stderr.split("\n").filter((line) => line.startsWith("flipbook: "));
  assert.equal(messages.length, printed.length, paths[0]);
  const pairs = [
    ...messages.map((message, index) => [message, printed[index]]),
    ...answer.findings.map(({ message }, index) => [message, findings[index].message]),
  ];
  // The page leaves out only the advice on the command line.
  for (const [ours, theirs] of pairs) {
    // A finding in a shell script quotes that script's own commands.
    if (!paths[0].endsWith(".sh")) assert.doesNotMatch(ours, / --[a-z]|'flipbook /);
    assert.equal(ours, theirs.slice(0, ours.length));
    assert.match(theirs.slice(ours.length), /^$|^(; | \().*(--[a-z]|'flipbook )/);
  }
  return answer;
}

await test("findings beyond those that are listed are all counted", async () => {
  const path = join(directory, "faulty.txt");
  writeFileSync(path, "f5d6c3\nf5d6a1\n".repeat(8000));
  const answer = await compare([path]);
  assert.deepEqual([answer.findings.length, answer.findingCount, answer.errors], [2000, 16000, 8000]);
  await you.sees("#verdict", /^8,000 errors and 8,000 warnings$/);
  await you.sees("#findings > :nth-child(200):last-child", /a1/);
  await you.click("#more-findings button");
  await you.sees("#findings > :nth-child(400):last-child", /a1/);
});

await test("a file is read anew when its namesake or its encoding changes", async () => {
  await you.startOver();
  await you.drop("games.csv", "Black,White,Moves\nAsh,Birch,f5d6a1\n");
  await you.sees("#findings small", /^Ash v Birch/);
  await you.drop("games.csv", "White,Black,Moves\nAsh,Birch,f5d6a1\n");
  await you.sees("#findings small", /^Birch v Ash/);
  await page.select("#encoding", "latin-1");
  await you.drop("games.csv", "Black,White,Moves\nZoé,Birch,f5d6a1\n");
  await you.sees("#findings small", /^ZoÃ© v Birch/);
});

await test("the findings on the shared cases are the program's", needsShared, async () => {
  const folders = readdirSync(join(shared, "cases"), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  assert.ok(folders.length > 0);
  for (const { name } of folders) {
    const folder = join(shared, "cases", name);
    await compare(
      filesIn(folder)
        .filter((file) => !file.includes("/"))
        .sort()
        .map((file) => join(folder, file)),
    );
  }
});

await test("the whole archive, as a zip, has the program's findings", needsShared, async (context) => {
  const zip = join(directory, "archive.zip");
  execFileSync("cmake", ["-E", "tar", "cf", zip, "--format=zip", "wthor"], { cwd: join(shared, "data") });
  const [onPage, native] = [[], []];
  for (let round = 0; round < 3; ++round) {
    onPage.push((await compare([zip])).milliseconds);
    const start = performance.now();
    run(["check", "-j1", zip]);
    native.push(performance.now() - start);
  }
  const [ours, theirs] = [onPage, native].map((times) => Math.min(...times));
  context.diagnostic(
    `the page ${ours.toFixed()} ms, check -j1 ${theirs.toFixed()} ms: ${(ours / theirs).toFixed(1)} times`,
  );
});

await test("the page had no error, fitted every window, and asked for nothing but itself", () => {
  assert.deepEqual(you.complaints, []);
  assert.deepEqual(
    you.requests.filter((url) => !/^(file:.*flipbook\.html(#.*)?$|data:|blob:)/.test(url)),
    [],
  );
});

await you.leave();
rmSync(directory, { recursive: true });
