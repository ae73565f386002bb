// The engine's own thread. It gets the page's files with each request, and keeps them in a file system in memory.

/**
 * @typedef {{path: string, id: string, blob: Blob}} StoredFile As in protocol.js, which brings a page's types with it.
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
 * @property {(address: number) => string} UTF8ToString
 * @property {(address: number) => void} _free
 * @property {(request: number) => number} _flipbook_answer
 */

const millisecondsBetweenReports = 100;
let lastReport = 0;
/** Whether a request has come. */
let isWanted = false;
/** The ids of the files that are in place, by their paths. @type {Map<string, string>} */
const placedFiles = new Map();
/** Counts their changes. */
let edition = 0;

/** @param {number} games @param {number} bytes */
function onProgress(games, bytes) {
  if (!isWanted || performance.now() - lastReport < millisecondsBetweenReports) return;
  lastReport = performance.now();
  postMessage({ progress: { games, bytes } });
}

/** The build puts the WebAssembly here, packed with gzip and in Base64. */
const packedCode = "{{code}}";

/** Emscripten's script, which stands before this one, defines `startEngine`. @returns {Promise<EngineModule>} */
async function unpackEngine() {
  const text = atob(packedCode);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; ++index) packed[index] = text.charCodeAt(index);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return Reflect.get(self, "startEngine")({ onProgress, wasmBinary: await new Response(unpacked).arrayBuffer() });
}

const engineModule = unpackEngine();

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
  }
  for (const { path, id, blob } of files.filter((file) => !placedFiles.has(file.path))) {
    disk.mkdirTree(`/in/${path}`.replace(/\/[^/]*$/, ""));
    disk.writeFile(path, new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob)), { canOwn: true });
    placedFiles.set(path, id);
    ++edition;
  }
}

/** @param {EngineModule} module @param {object} request @param {StoredFile[]} files */
function answerTo(module, request, files) {
  placeFiles(module.FS, files);
  clearDirectory(module.FS, "/out");
  const text = module.stringToNewUTF8(JSON.stringify({ ...request, edition: String(edition) }));
  const answer = JSON.parse(module.UTF8ToString(module._flipbook_answer(text)));
  module._free(text);
  for (const made of [answer, ...(answer.files ?? [])]) {
    if (made.fileName) made.blob = new Blob([module.FS.readFile(`/out/${made.fileName}`)]);
  }
  return answer;
}

/**
 * A browser compiles each function when it is first called, and well only once it has run for a while. So while the
 * user looks for a file, the engine checks some games of its own. It stops at the first request.
 * @param {EngineModule} module
 */
async function rehearse(module) {
  const moves =
    "f5f4e3f6g4g3g6d6g5h5f7f3h4h3d3e6e7d7c3h6c4e8f2c5c8c6g8e1f1g1" +
    "d2b4d1c1e2c2c7d8f8b7a8b6a6b5b8a7a4a5b3b2g2g7h2a2a3h1a1b1h7h8";
  const lines = [`Ash Anna 35-29 Birch Bo\n${moves}\n`.repeat(50), `${moves.slice(0, 20)}\n${moves.slice(2)}\n`];
  const games = { path: "games.txt", id: "", blob: new Blob([lines.join("").repeat(20)]) };
  /** @param {object} request @param {StoredFile} file */
  const inTurn = async (request, file) => {
    await new Promise((resume) => setTimeout(resume));
    return isWanted ? {} : answerTo(module, { ...request, paths: [file.path] }, [file]);
  };
  for (const format of ["wthor", "csv", "ggf", "pgn", "text", "grid", "elo"]) {
    const { fileName, blob } = await inTurn({ job: "save", format, fileName: "saved" }, games);
    if (!blob) return;
    const saved = { path: fileName, id: "", blob };
    await inTurn({ job: "identify" }, saved);
    await inTurn({ job: "check", isEvent: format === "elo" }, saved);
  }
  await inTurn({ job: "check" }, games);
}

// The first request tells of any failure.
engineModule.then(rehearse).catch(() => {});

self.onmessage = async ({ data: { request, files } }) => {
  isWanted = true;
  try {
    postMessage({ answer: answerTo(await engineModule, request, files) });
  } catch (error) {
    postMessage({ crash: error instanceof Error ? error.message : "it cannot use these files" });
  }
};
