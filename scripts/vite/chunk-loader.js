// The start of embed.js. See classic-chunks.ts.

/** @typedef {{ exports: object }} Module */
/** @typedef {(module: Module, exports: object, require: Function, importChunk: Function) => void} Chunk */

/**
 * @param {Record<string, string[]>} needs Each chunk's static imports, by path from the entry.
 * @param {string} entryPath
 * @param {Chunk} entry
 */
// biome-ignore lint/correctness/noUnusedVariables: the build adds the call
function startChunks(needs, entryPath, entry) {
  const own = document.currentScript;
  if (!(own instanceof HTMLScriptElement)) {
    throw new Error('cwndlab: load embed.js with a plain <script src>, without type="module".');
  }
  const { src, nonce } = own;
  const chunks = new Map([[entryPath, entry]]);
  /** @type {Map<string, Promise<void>>} */
  const fetching = new Map();
  /** @type {Map<string, Module>} */
  const modules = new Map();

  /** @param {string} path */
  function fetchChunk(path) {
    if (chunks.has(path) || fetching.has(path)) return fetching.get(path);
    /** @type {HTMLScriptElement & { chunk?: Chunk }} */
    const script = Object.assign(document.createElement("script"), { nonce });
    script.src = new URL(path, src).href;
    const settled = new Promise((resolve) => {
      script.onload = script.onerror = resolve;
    }).then(() => {
      script.remove();
      fetching.delete(path);
      if (!script.chunk) throw new Error(`${script.src} could not be loaded.`);
      chunks.set(path, script.chunk);
    });
    fetching.set(path, settled);
    document.head.append(script);
    return settled;
  }

  /** @param {string} path */
  async function load(path) {
    const all = new Set([path]);
    for (const known of all) for (const next of needs[known] ?? []) all.add(next);
    await Promise.all([...all].map(fetchChunk));
    return run(path);
  }

  /**
   * @param {string} path
   * @returns {object}
   */
  function run(path) {
    const known = modules.get(path);
    if (known) return known.exports;
    const module = { exports: {} };
    modules.set(path, module);
    /** @param {string} relative */
    const resolve = (relative) => new URL(relative, `file:///${path}`).pathname.slice(1);
    chunks.get(path)?.(
      module,
      module.exports,
      (/** @type {string} */ relative) => run(resolve(relative)),
      (/** @type {string} */ relative) => load(resolve(relative)),
    );
    return module.exports;
  }

  run(entryPath);
}
