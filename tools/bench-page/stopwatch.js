// Times the page's animation frames. It is installed before the page's own script.

window.stopwatch = (() => {
  const KEYS = { L: "ArrowLeft", R: "ArrowRight", J: "ArrowUp", A: "KeyX", D: "ArrowDown" };
  const realFrame = requestAnimationFrame.bind(window);
  const realNow = performance.now.bind(performance);
  let times = [];
  let playableMs = null;
  let memory = null;

  const timed = (request) => (callback) =>
    request((frameMs) => {
      const began = realNow();
      callback(frameMs);
      const ended = realNow();
      times.push(ended - began);
      if (window.flagrush) playableMs ??= ended;
    });
  window.requestAnimationFrame = timed(realFrame);

  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...source) => {
    const loaded = await instantiate(...source);
    memory = loaded.instance.exports.memory;
    return loaded;
  };

  function summary() {
    const sorted = times.sort((a, b) => a - b);
    const quantile = (share) => Number(sorted[Math.floor(share * sorted.length)].toFixed(3));
    return { median_ms: quantile(0.5), p99_ms: quantile(0.99), wasm_memory_kib: memory.buffer.byteLength / 1024 };
  }

  /** With the test clock held, plays one tick of these keys in each real frame. */
  async function play(keysOfTicks) {
    const held = window.requestAnimationFrame;
    // The held clock's frames cost nothing to ask for, so a real one is asked for as well.
    window.requestAnimationFrame = timed((callback) => (realFrame(() => {}), held(callback)));
    times = [];
    let down = "";
    for (const letters of keysOfTicks) {
      await new Promise(realFrame);
      for (const [letter, code] of Object.entries(KEYS)) {
        const type = letters.includes(letter) ? "keydown" : "keyup";
        if (letters.includes(letter) !== down.includes(letter)) document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
      }
      down = letters;
      await window.testClock.frames(1, 60);
    }
    return summary();
  }

  /** Watches frames that come by themselves. */
  async function watch(frames) {
    times = [];
    while (times.length < frames) await new Promise(realFrame);
    return summary();
  }

  return { play, watch, playableMs: () => playableMs };
})();
