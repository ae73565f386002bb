// Somebody at the page, in either browser.

import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

export const desktop = { width: 1280, height: 800 };
export const phone = { width: 375, height: 667 };

/** Puppeteer's own settings switch each browser's background networking off; these close what is left. */
function launch(executablePath) {
  if (executablePath.includes("firefox")) {
    return puppeteer.launch({
      browser: "firefox",
      executablePath,
      extraPrefsFirefox: { "network.dns.disabled": true },
    });
  }
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
  ];
  return puppeteer.launch({ executablePath, args: [...args, ...(process.getuid() === 0 ? ["--no-sandbox"] : [])] });
}

/** Runs in the page before its own script, and stands in for the browser's dialogues. */
function watchPage() {
  window.confirm = () => true;
  window.print = () => document.body.classList.add("printed");
  const makeAddress = URL.createObjectURL;
  URL.createObjectURL = (blob) => makeAddress((window.lastBlob = blob));
  const click = HTMLAnchorElement.prototype.click;
  HTMLAnchorElement.prototype.click = function () {
    if (this.download) window.saved = { name: this.download, blob: window.lastBlob };
    else click.call(this);
  };
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    const start = performance.now();
    const hear = ({ data: { answer } }) => {
      if (!answer) return;
      this.removeEventListener("message", hear);
      if (message.request.job === "check") window.lastCheck = { ...answer, milliseconds: performance.now() - start };
    };
    this.addEventListener("message", hear);
    post.call(this, message);
  };
}

export class Volunteer {
  complaints = [];
  requests = [];
  #browser;
  #size;

  static async start() {
    const volunteer = new Volunteer();
    volunteer.#browser = await launch(process.env.BROWSER);
    const page = (volunteer.page = await volunteer.#browser.newPage());
    page.on("pageerror", (error) => volunteer.complaints.push(error.message));
    page.on("console", (line) => line.type() === "error" && volunteer.complaints.push(line.text()));
    page.on("request", (request) => volunteer.requests.push(request.url()));
    await page.evaluateOnNewDocument(watchPage);
    await page.goto(pathToFileURL(process.env.PAGE).href);
    await page.waitForSelector("main:not([hidden])");
    return volunteer;
  }

  async startOver(size = desktop) {
    await this.page.setViewport((this.#size = size));
    await this.openTab("check");
    await this.page.$eval("#start-over", (button) => button.click());
    await this.page.waitForSelector("#welcome", { visible: true });
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("main:not([hidden])");
  }

  async openTab(tab) {
    await this.click(`#to-${tab}`);
    await this.page.waitForSelector(`#${tab}`, { visible: true });
  }

  /** Aims at a place and not at an element, since the page may draw that again meanwhile. */
  async click(selector) {
    const middleOf = (wanted) => {
      const found = [...document.querySelectorAll(wanted)].find((one) => one.checkVisibility());
      found?.scrollIntoView({ block: "center" });
      const box = found?.getBoundingClientRect();
      const middle = box?.width > 0 && [box.x + box.width / 2, box.y + box.height / 2];
      // It may be covered, or still waiting to come up.
      return middle && found.contains(document.elementFromPoint(...middle)) && middle;
    };
    const place = await this.page.waitForFunction(middleOf, { polling: 20 }, selector);
    await this.page.mouse.click(...(await place.jsonValue()));
  }

  /** Gives the engine's answer to the check that follows. */
  async choose(...paths) {
    await this.page.evaluate(() => (window.lastCheck = undefined));
    await (await this.page.$("#chooser")).uploadFile(...paths);
    return (await this.page.waitForFunction(() => window.lastCheck, { polling: 20 })).jsonValue();
  }

  /** Drops a file with this text on the page. */
  drop(name, text) {
    return this.page.evaluate(
      (...[fileName, contents]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([contents], fileName));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      name,
      text,
    );
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((one) => ("value" in one && one.value) || one.textContent));
  }

  /** Waits until a visible element's text or value matches. */
  async sees(selector, pattern) {
    const isThere = (wanted, source) =>
      [...document.querySelectorAll(wanted)].some(
        (one) => one.checkVisibility() && new RegExp(source).test(one.value || one.textContent),
      );
    await this.page
      .waitForFunction(isThere, { polling: 20, timeout: 20_000 }, selector, pattern.source)
      .catch(async () => {
        throw new Error(`${selector} does not match ${pattern}: ${JSON.stringify(await this.texts(selector))}`);
      });
  }

  /** Saves the games into a directory, and gives the file's path. */
  async save(format, directory) {
    await this.openTab("save");
    await this.sees("#format-about", /./);
    await this.page.select("#format", format);
    await this.page.evaluate(() => document.getElementById("save-notes").replaceChildren());
    await this.click("#save-games");
    await this.sees("#save-notes", /^Saved as/);
    const [name, bytes] = await this.page.evaluate(async () => [
      window.saved.name,
      [...new Uint8Array(await window.saved.blob.arrayBuffer())],
    ]);
    writeFileSync(join(directory, name), Buffer.from(bytes));
    return join(directory, name);
  }

  /** No screen may be wider than its window. */
  async looksAt(screen) {
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    if (width > this.#size.width) this.complaints.push(`${screen} is ${width} px wide in ${this.#size.width}`);
    if (!process.env.SCREENSHOTS) return;
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    await this.page.evaluate(() => window.scrollTo(0, 0));
    const name = `${basename(process.env.BROWSER)}-${this.#size.width}-${screen}.png`;
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, name), fullPage: this.#size === phone });
  }

  leave() {
    return this.#browser.close();
  }
}
