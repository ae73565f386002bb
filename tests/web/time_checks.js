// For the benchmark's sweep: gives the page each file or folder in turn, and prints a line for each with the seconds
// from choosing it until the verdict is laid out, a tab and the size of the answer.
//
//     PAGE=flipbook.html [BROWSER=path] node time_checks.js PATH...

import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { Volunteer } from "./volunteer.js";

process.env.BROWSER ||= "/usr/bin/chromium";
const filesOf = (path) => (statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : [path]);

const you = await Volunteer.start(resolve("downloads"));
try {
  // Nobody finds a file sooner, and the page gets ready meanwhile.
  await pause(3000);
  for (const path of process.argv.slice(2)) {
    await you.startOver();
    const answer = await you.choose(...filesOf(resolve(path)));
    const failure = answer.messages.find((message) => message.isFailure);
    const timing = `${answer.millisecondsSinceChoice / 1000}\t${JSON.stringify(answer).length}`;
    console.log(failure ? `it says: ${failure.text}` : timing);
  }
} finally {
  await you.leave();
}
