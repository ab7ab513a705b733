// Starts the game. The build appends this to wasm-bindgen's glue, which defines `__wbg_init`.
// It keeps to old syntax, so that an old browser gets as far as being told that it is too old.
/* global __wbg_init */

const OLDEST_BROWSERS = "Chrome or Edge 105, Firefox 121, or Safari 16";

/**
 * A browser can also lack a newer part of WebAssembly, which shows only when the game is compiled.
 * @returns {string | undefined} what the game cannot start without
 */
function missingFeature() {
  if (typeof WebAssembly !== "object") return "WebAssembly, which is missing or turned off";
  if (typeof HTMLDialogElement !== "function") return "dialog elements";
  if (typeof AbortSignal.timeout !== "function") return "request timeouts";
  if (!CSS.supports("selector(:has(a))")) return "the :has() selector";
  return undefined;
}

/**
 * A login page served in the game's place fails to compile too, and is not the browser's fault.
 * @param {string} url
 * @returns {Promise<boolean>}
 */
function isWasm(url) {
  return fetch(url)
    .then((response) => response.text())
    .then((text) => text.startsWith("\0asm"), () => false);
}

/** @returns {Promise<void>} */
async function startGame() {
  const notice = /** @type {HTMLElement} */ (document.getElementById("loading"));
  const wasm = new URL(/** @type {HTMLLinkElement} */ (document.getElementById("wasm")).href);
  // `fetch` refuses an address with a password in it, as a link to a protected server may have.
  wasm.username = wasm.password = "";
  /** @param {string} feature */
  const reportTooOld = (feature) => {
    notice.textContent = `This browser is too old for Flagrush, which needs ${feature}. Use at least ${OLDEST_BROWSERS}.`;
  };
  const missing = missingFeature();
  if (missing) return reportTooOld(missing);
  try {
    // @ts-expect-error: the glue is not there until the build.
    await __wbg_init({ module_or_path: wasm.href });
  } catch (error) {
    if (error instanceof WebAssembly.CompileError && (await isWasm(wasm.href))) {
      reportTooOld("a newer WebAssembly");
    } else {
      notice.textContent = `Flagrush could not start. Check your connection and reload. (${error})`;
    }
    throw error;
  }

  // Only now, so that filling the cache does not compete with the first load. Where workers are
  // not allowed, the page sees that none is ready and offers the single file instead.
  if (document.documentElement.dataset.exported !== "file" && navigator.serviceWorker) {
    // Registering the same address again starts no check for a newer release, so ask for one.
    navigator.serviceWorker
      .register("sw.js")
      .then((registration) => (navigator.serviceWorker.controller ? registration.update() : registration))
      .catch(console.warn);
  }
}

startGame();
