// Starts the game. The build appends this to wasm-bindgen's glue, which defines `__wbg_init`.
/* global __wbg_init */

/** @returns {Promise<void>} */
async function startGame() {
  const notice = /** @type {HTMLElement} */ (document.getElementById("loading"));
  const wasm = /** @type {HTMLLinkElement} */ (document.getElementById("wasm"));
  try {
    // @ts-expect-error: the glue is not there until the build.
    await __wbg_init({ module_or_path: wasm.href });
  } catch (error) {
    notice.textContent = `Flagrush could not start. Check your connection and reload. (${error})`;
    throw error;
  }

  // Only now, so that filling the cache does not compete with the first load. Where workers are
  // not allowed, the page sees that none is ready and offers the single file instead.
  if (document.documentElement.dataset.exported !== "file") {
    // Registering the same address again starts no check for a newer release, so ask for one.
    navigator.serviceWorker
      ?.register("sw.js")
      .then((registration) => (navigator.serviceWorker.controller ? registration.update() : registration))
      .catch(console.warn);
  }
}

startGame();
