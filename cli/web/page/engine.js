// The page's side of a worker that runs the engine.

import { byId } from "../../../formats/diagrams/viewer/dom.js";

/** @import { Answer, Input, Jobs, Reports, StoredFile } from "./protocol.js" */
/**
 * @typedef {{games: number, bytes: number}} Progress
 *
 * @typedef {object} Request
 * @property {{request: {job: string}, files: StoredFile[]}} message
 * @property {(answer: Reports | undefined) => void} settle
 * @property {number} reports Of its progress.
 * @property {boolean} [isAbandoned]
 */

const workerAddress = URL.createObjectURL(new Blob([byId("engine").textContent ?? ""], { type: "text/javascript" }));

/** @param {string} base64 @returns {Uint8Array<ArrayBuffer>} */
function bytesOfBase64(base64) {
  if (Reflect.has(Uint8Array, "fromBase64")) return Reflect.get(Uint8Array, "fromBase64")(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; ++index) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** The build puts the WebAssembly into the page, packed with gzip and in Base64. */
async function compileEngine() {
  const packed = bytesOfBase64(byId("engine-code").textContent ?? "");
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** What each worker starts from. They share it, so none has to wait for what another has compiled. */
const compiledEngine = compileEngine().then(
  (code) => ({ code }),
  (error) => ({ failure: String(error.message || error) }),
);

function newWorker() {
  const worker = new Worker(workerAddress);
  compiledEngine.then((compiled) => worker.postMessage(compiled));
  return worker;
}

/** @param {Uint8Array} json @param {Map<string, ArrayBuffer>} madeFiles @returns {Reports} */
function parsedAnswer(json, madeFiles) {
  const answer = JSON.parse(new TextDecoder().decode(json));
  for (const made of [answer, ...(answer.files ?? [])]) {
    if (made.fileName) made.bytes = madeFiles.get(made.fileName);
  }
  return answer;
}

/** @param {string} text @returns {Reports} */
const failedAnswer = (text) => ({
  messages: [{ isFailure: true, text }],
  messageCount: 1,
  findings: [],
  findingCount: 0,
});

/** Each stands for a tenth of a second. A job that has gone on longer costs more than a new worker does. */
const reportsWorthWaiting = 5;
const millisecondsOfRest = 50;

/** Does one job at a time. It remembers nothing that matters, so a job is stopped by ending the worker. */
export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** The ids of the files that the worker has, by their paths. @type {Map<string, string>} */
  #placed = new Map();
  /** @type {Request[]} */
  #queue = [];
  #onProgress;

  /** @param {(progress: Progress | undefined) => void} onProgress Given nothing when there is no more to do. */
  constructor(onProgress = () => {}) {
    this.#onProgress = onProgress;
  }

  /**
   * Gives nothing if a later request for the same job has made this one pointless.
   * @template {keyof Jobs} Job
   * @param {Job} job
   * @param {Input & Jobs[Job][0]} details
   * @param {StoredFile[]} files
   * @returns {Promise<Answer<Job> | undefined>}
   */
  ask(job, details, files = []) {
    return new Promise((resolve) => {
      const settle = (/** @type {Reports | undefined} */ answer) => resolve(/** @type {Answer<Job>} */ (answer));
      this.abandon(job);
      const message = { request: { job, ...details }, files };
      if (this.#queue.push({ message, settle, reports: 0 }) === 1) this.#startNext();
    });
  }

  /** Starts the worker and the rehearsal ahead of the first job, which is then much quicker. */
  prepare() {
    // Each worker compiles its own JavaScript, for which one step is enough.
    this.#readyWorker().postMessage({ rehearses: true });
    const understudy = newWorker();
    // It must not take a core from a real job.
    const goOn = () =>
      this.#queue.length > 0 ? setTimeout(goOn, millisecondsOfRest) : understudy.postMessage({ rehearses: true });
    understudy.onmessage = ({ data }) => data.rests && (data.isOver ? understudy.terminate() : goOn());
    goOn();
  }

  /** Those who asked for this job get nothing. @param {keyof Jobs} job */
  abandon(job) {
    for (const request of this.#queue.filter(({ message }) => message.request.job === job)) {
      request.isAbandoned = true;
      request.settle(undefined);
    }
    this.#queue = this.#queue.filter(({ isAbandoned }, place) => place === 0 || !isAbandoned);
  }

  /** @param {string} reason What every waiting job answers. */
  stop(reason) {
    this.#endWorker();
    for (const { settle } of this.#queue.splice(0)) settle({ ...failedAnswer(reason), wasStopped: true });
    this.#onProgress(undefined);
  }

  #endWorker() {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#placed.clear();
  }

  #readyWorker() {
    if (this.#worker) return this.#worker;
    this.#worker = newWorker();
    this.#worker.onmessage = ({ data }) => data.rests || this.#hear(data);
    this.#worker.onerror = ({ message }) => this.stop(`this browser cannot run flipbook: ${message}`);
    return this.#worker;
  }

  #startNext() {
    if (this.#queue.length === 0) return this.#onProgress(undefined);
    this.#onProgress({ games: 0, bytes: 0 });
    const { request, files } = this.#queue[0].message;
    const sent = files.map((file) => (this.#placed.get(file.path) === file.id ? { ...file, bytes: undefined } : file));
    this.#placed = new Map(files.map(({ path, id }) => [path, id]));
    this.#readyWorker().postMessage({ request, files: sent });
  }

  /** @param {{progress?: Progress, answer?: Uint8Array, madeFiles: Map<string, ArrayBuffer>, crash?: string}} news */
  #hear({ progress, answer, madeFiles, crash }) {
    if (progress) {
      const [running] = this.#queue;
      if (++running.reports <= reportsWorthWaiting || !running.isAbandoned) return this.#onProgress(progress);
    }
    if (!answer) this.#endWorker();
    this.#queue.shift()?.settle(answer ? parsedAnswer(answer, madeFiles) : failedAnswer(`flipbook stopped: ${crash}`));
    this.#startNext();
  }
}
