// Just enough of the DevTools protocol to use one page as a reader would, over a pipe to a Chromium of our own.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";

export class Browser {
  /** Exceptions and everything written to the console. */
  complaints = [];
  /** The address of everything that a page asked for. */
  requests = [];
  #events = new EventEmitter();
  #lastId = 0;
  #process;
  #session;

  static async start(profile) {
    const browser = new Browser(profile);
    const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
    browser.#session = (await browser.send("Target.attachToTarget", { targetId, flatten: true })).sessionId;
    for (const domain of ["Page", "Runtime", "Log", "Network"]) await browser.send(`${domain}.enable`);
    return browser;
  }

  constructor(profile) {
    const flags = [
      "--headless",
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--remote-debugging-pipe",
      `--user-data-dir=${profile}`,
      ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ];
    this.#process = spawn("chromium", flags, { stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"] });
    let log = "";
    this.#process.stderr.on("data", (text) => (log += text));
    this.#process.on("exit", (code) => code === 0 || this.#events.emit("error", new Error(`Chromium ended: ${log}`)));
    let unread = "";
    this.#process.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (unread + text).split("\0");
      unread = messages.pop();
      for (const message of messages.map((json) => JSON.parse(json))) {
        this.#events.emit(String(message.id ?? message.method), message);
      }
    });
    for (const event of ["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"]) {
      this.#events.on(event, ({ params }) => this.complaints.push(JSON.stringify(params)));
    }
    this.#events.on("Network.requestWillBeSent", ({ params }) => this.requests.push(params.request.url));
  }

  async send(method, params = {}) {
    const id = ++this.#lastId;
    this.#process.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId: this.#session })}\0`);
    const [{ result, error }] = await once(this.#events, String(id));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async open(url, { width = 1280, height = 900, mobile = false } = {}) {
    await this.send("Emulation.setDeviceMetricsOverride", { width, height, mobile, deviceScaleFactor: 1 });
    // By way of an empty page, or a change of the fragment alone would load nothing.
    for (const address of ["about:blank", url]) {
      await Promise.all([once(this.#events, "Page.loadEventFired"), this.send("Page.navigate", { url: address })]);
    }
  }

  /** An expression's value, once the page has dealt with the events before it. */
  async value(expression) {
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", {
      expression: `new Promise((go) => requestAnimationFrame(() => setTimeout(go))).then(() => ${expression})`,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(`${expression}: ${result.description}`);
    return result.value;
  }

  /** The text of each element that a selector matches. */
  texts(selector) {
    return this.value(`[...document.querySelectorAll(${JSON.stringify(selector)})].map((found) => found.textContent)`);
  }

  async click(selector) {
    const element = `document.querySelector(${JSON.stringify(selector)})`;
    await this.value(`${element}.scrollIntoView({ block: "center" })`);
    const box = await this.value(`${element}.getBoundingClientRect().toJSON()`);
    const place = { x: box.x + box.width / 2, y: box.y + box.height / 2, button: "left", clickCount: 1 };
    for (const type of ["mousePressed", "mouseReleased"]) {
      await this.send("Input.dispatchMouseEvent", { type, ...place });
    }
  }

  /** Replaces a field's text, as if typed. */
  async fill(selector, text) {
    await this.click(selector);
    await this.value("document.activeElement.select()");
    await this.send("Input.insertText", { text });
  }

  async leaveAndReturn() {
    await Promise.all([once(this.#events, "Page.loadEventFired"), this.send("Page.navigate", { url: "about:blank" })]);
    await Promise.all([once(this.#events, "Page.frameNavigated"), this.value("history.back()").catch(() => {})]);
    await this.value("new Promise((go) => setTimeout(go, 200))");
  }

  async press(key) {
    for (const type of ["keyDown", "keyUp"]) await this.send("Input.dispatchKeyEvent", { type, key });
  }

  async close() {
    this.#session = undefined;
    await Promise.all([once(this.#process, "exit"), this.send("Browser.close")]);
  }
}
