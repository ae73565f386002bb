// The engine's own thread. Each request names the page's files, which it keeps in a file system in memory.

/* global rehearsalOn */

/**
 * @typedef {{path: string, id: string, bytes: ArrayBuffer}} StoredFile As in protocol.js, which brings a page's types
 * with it. One that the request before had too comes without its bytes.
 *
 * @typedef {object} FileSystem
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string) => void} chdir
 * @property {(path: string) => void} rmdir
 * @property {(path: string) => void} unlink
 * @property {(path: string) => string[]} readdir
 * @property {(path: string) => {mode: number}} stat
 * @property {(mode: number) => boolean} isDir
 * @property {(path: string) => Uint8Array<ArrayBuffer>} readFile
 * @property {(path: string, bytes: Uint8Array, options: {canOwn: boolean}) => void} writeFile
 *
 * @typedef {object} EngineModule
 * @property {FileSystem} FS
 * @property {(text: string) => number} stringToNewUTF8
 * @property {Uint8Array<ArrayBuffer>} HEAPU8
 * @property {(address: number) => void} _free
 * @property {(request: number) => number} _flipbook_answer
 * @property {() => number} _flipbook_answer_size
 */

const millisecondsBetweenReports = 100;
let lastReport = 0;
/** The ids of the files that are in place, by their paths. @type {Map<string, string>} */
const placedFiles = new Map();
/** Counts their changes. */
let edition = 0;
let removals = 0;

/** @param {number} games @param {number} bytes */
function onProgress(games, bytes) {
  if (performance.now() - lastReport < millisecondsBetweenReports) return;
  lastReport = performance.now();
  postMessage({ progress: { games, bytes } });
}

/**
 * Emscripten's script, which stands before this one, defines `startEngine`.
 * @param {WebAssembly.Module} code @returns {Promise<EngineModule>}
 */
function engineOf(code) {
  /** @param {WebAssembly.Imports} imports @param {(instance: WebAssembly.Instance) => void} take */
  const instantiateWasm = (imports, take) => take(new WebAssembly.Instance(code, imports));
  return Reflect.get(self, "startEngine")({ onProgress, instantiateWasm });
}

/** @param {FileSystem} disk @param {string} directory */
const entriesOf = (disk, directory) => disk.readdir(directory).filter((entry) => entry !== "." && entry !== "..");

/** Leaves an empty directory. @param {FileSystem} disk @param {string} directory */
function clearDirectory(disk, directory) {
  disk.mkdirTree(directory);
  for (const name of entriesOf(disk, directory)) {
    const path = `${directory}/${name}`;
    if (disk.isDir(disk.stat(path).mode)) {
      clearDirectory(disk, path);
      disk.rmdir(path);
    } else {
      disk.unlink(path);
    }
  }
}

/** Removes a file, and the folders that it leaves empty. @param {FileSystem} disk @param {string} path */
function removeFile(disk, path) {
  disk.unlink(path);
  for (const folders = path.split("/").slice(0, -1); folders.length > 0; folders.pop()) {
    if (entriesOf(disk, folders.join("/")).length === 0) disk.rmdir(folders.join("/"));
  }
}

/** @param {FileSystem} disk @param {StoredFile[]} files */
function placeFiles(disk, files) {
  disk.mkdirTree("/in");
  disk.chdir("/in");
  const wanted = new Map(files.map(({ path, id }) => [path, id]));
  for (const [path] of [...placedFiles].filter(([placed, id]) => wanted.get(placed) !== id)) {
    removeFile(disk, path);
    placedFiles.delete(path);
    ++edition;
    ++removals;
  }
  for (const { path, id, bytes } of files.filter((file) => !placedFiles.has(file.path))) {
    disk.mkdirTree(`/in/${path}`.replace(/\/[^/]*$/, ""));
    disk.writeFile(path, new Uint8Array(bytes), { canOwn: true });
    placedFiles.set(path, id);
    ++edition;
  }
}

/**
 * The answer stays JSON, since the page parses that several times as fast as it would take over objects.
 * @param {EngineModule} module @param {object} request @param {StoredFile[]} files
 */
function answerTo(module, request, files) {
  const disk = module.FS;
  placeFiles(disk, files);
  clearDirectory(disk, "/out");
  const counts = { edition: String(edition), removals: String(removals) };
  const text = module.stringToNewUTF8(JSON.stringify({ ...request, ...counts }));
  // A short job is spared any report.
  lastReport = performance.now();
  const start = module._flipbook_answer(text);
  const answer = module.HEAPU8.slice(start, start + module._flipbook_answer_size());
  module._free(text);
  const names = entriesOf(disk, "/out").filter((name) => !disk.isDir(disk.stat(`/out/${name}`).mode));
  return { answer, madeFiles: new Map(names.map((name) => [name, disk.readFile(`/out/${name}`).buffer])) };
}

/** @type {(code: WebAssembly.Module | Promise<never>) => void} */
let takeCode;
/** @type {Promise<WebAssembly.Module>} */
const sharedCode = new Promise((take) => (takeCode = take));
const started = sharedCode.then(engineOf).then((module) => ({ module, rehearsal: rehearsalOn(module) }));
// The first request tells of any failure.
started.catch(() => {});

self.onmessage = async ({ data: { code, failure, rehearses, request, files } }) => {
  if (code || failure) return takeCode(code ?? Promise.reject(new Error(failure)));
  try {
    const { module, rehearsal } = await started;
    if (rehearses) return postMessage({ rests: true, isOver: rehearsal.next().done });
    const reply = answerTo(module, request, files);
    postMessage(reply, [reply.answer.buffer, ...reply.madeFiles.values()]);
  } catch (error) {
    postMessage({ crash: error instanceof Error ? error.message : "it cannot use these files" });
  }
};
