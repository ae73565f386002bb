// Somebody at the page, in either browser.

import { mkdirSync, readdirSync, renameSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

export const desktop = { width: 1280, height: 800 };
export const phone = { width: 375, height: 667 };

/** Puppeteer's own settings switch each browser's background networking off; these close what is left. */
function launch(executablePath, downloadPath) {
  if (executablePath.includes("firefox")) {
    return puppeteer.launch({
      browser: "firefox",
      executablePath,
      extraPrefsFirefox: {
        "network.dns.disabled": true,
        "browser.download.folderList": 2,
        "browser.download.dir": downloadPath,
        "browser.download.alwaysOpenPanel": false,
      },
    });
  }
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
  ];
  return puppeteer.launch({
    executablePath,
    downloadBehavior: { policy: "allow", downloadPath },
    args: [...args, ...(process.getuid() === 0 ? ["--no-sandbox"] : [])],
  });
}

/** Runs in the page before its own script, and stands in for the browser's dialogues. */
function watchPage() {
  window.confirm = () => true;
  window.mayLeave = () => window.dispatchEvent(new Event("beforeunload", { cancelable: true }));
  window.print = () => document.body.classList.add("printed");
  // A new tab starts blank, and without a store.
  if (navigator.storage) navigator.storage.persist = async () => (window.hasAskedToPersist = true);
  let chosenAt = 0;
  document.addEventListener("change", () => (chosenAt = performance.now()), { capture: true });
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (!message.request) return post.call(this, message);
    const start = performance.now();
    const hear = ({ data: { answer } }) => {
      if (!answer) return;
      this.removeEventListener("message", hear);
      if (message.request.job !== "check") return;
      // The page has heard it first, and has drawn it. This lays it out.
      document.body.getBoundingClientRect();
      const times = { milliseconds: performance.now() - start, millisecondsSinceChoice: performance.now() - chosenAt };
      window.lastCheck = { ...JSON.parse(new TextDecoder().decode(answer)), request: message.request, ...times };
    };
    this.addEventListener("message", hear);
    return post.call(this, message);
  };
}

export class Volunteer {
  complaints = [];
  requests = [];
  #browser;
  #downloads;
  #size = desktop;

  /** The browser saves its downloads in that directory. */
  static async start(downloads) {
    mkdirSync(downloads, { recursive: true });
    return Volunteer.#inNewTab(await launch(process.env.BROWSER, downloads), downloads, []);
  }

  /** The same volunteer, with the page open once more. */
  inSecondTab() {
    return Volunteer.#inNewTab(this.#browser, this.#downloads, this.complaints);
  }

  static async #inNewTab(browser, downloads, complaints) {
    const volunteer = Object.assign(new Volunteer(), { complaints });
    [volunteer.#browser, volunteer.#downloads] = [browser, downloads];
    const page = (volunteer.page = await browser.newPage());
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

  /** Waits for as long as the browser would ask whether to leave. */
  async reload() {
    await this.page.waitForFunction(() => window.mayLeave(), { polling: 20 });
    await this.page.reload();
    await this.page.waitForSelector("main:not([hidden])");
  }

  async openTab(tab) {
    await this.click(`#to-${tab}`);
    await this.page.waitForSelector(`#${tab}`, { visible: true });
  }

  /** Aims at a place and not at an element, since the page may draw that again meanwhile. */
  async click(selector, count = 1) {
    const middleOf = (wanted) => {
      const found = [...document.querySelectorAll(wanted)].find((one) => one.checkVisibility());
      found?.scrollIntoView({ block: "center" });
      const box = found?.getBoundingClientRect();
      const middle = box?.width > 0 && [box.x + box.width / 2, box.y + box.height / 2];
      // It may be covered, or still waiting to come up.
      return middle && found.contains(document.elementFromPoint(...middle)) && middle;
    };
    const place = await this.page.waitForFunction(middleOf, { polling: 20 }, selector);
    await this.page.mouse.click(...(await place.jsonValue()), { count, delay: count > 1 ? 150 : 0 });
  }

  /** Gives the engine's answer to the check that follows. */
  async choose(...paths) {
    await this.page.evaluate(() => (window.lastCheck = undefined));
    const [chooser] = await Promise.all([this.page.waitForFileChooser(), this.click("#choose")]);
    await chooser.accept(paths);
    return this.nextCheck();
  }

  /** Gives the file as a phone's camera would. */
  async photograph(path) {
    const [chooser] = await Promise.all([this.page.waitForFileChooser(), this.click("#photograph")]);
    await chooser.accept([path]);
  }

  async nextCheck() {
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

  /** Drops a folder with these texts, by their paths in it. No script can drag a real one. */
  dropFolder(name, texts) {
    return this.page.evaluate(
      (...[folderName, files]) => {
        const entries = Object.entries(files).map(([path, text]) => ({
          isFile: true,
          fullPath: `/${folderName}/${path}`,
          file: (give) => give(new File([Array.isArray(text) ? new Uint8Array(text) : text], path)),
        }));
        const folder = { isDirectory: true, createReader: () => ({ readEntries: (give) => give(entries.splice(0)) }) };
        const dataTransfer = { items: [{ webkitGetAsEntry: () => folder }] };
        document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
      },
      name,
      texts,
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

  /** Presses a button of the tab Save, and moves what the browser downloads into a directory. Gives its path. */
  async download(button, directory) {
    // Chromium drops what comes after ten downloads in a second.
    await pause(110);
    await this.click(`${button}:enabled`);
    const isWhole = (name) => !/^\.|\.(part|crdownload)$/.test(name) && statSync(join(this.#downloads, name)).size > 0;
    for (const end = Date.now() + 60_000; Date.now() < end; await pause(20)) {
      const names = readdirSync(this.#downloads);
      if (names.length !== 1 || !isWhole(names[0])) continue;
      renameSync(join(this.#downloads, names[0]), join(directory, names[0]));
      return join(directory, names[0]);
    }
    throw new Error(`${button} saved nothing: ${await this.texts("#save [id$=-notes]")}`);
  }

  async save(format, directory) {
    await this.openTab("save");
    await this.sees("#format-about", /./);
    await this.page.select("#format", format);
    return this.download("#save-games", directory);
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
