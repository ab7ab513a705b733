// Gives the page an OfflineAudioContext in place of the speakers, and renders it on request.

window.recorder = (() => {
  const RATE = 24000;
  const LENGTH_S = 100;
  const STEP_S = 0.2;
  const context = new OfflineAudioContext(1, LENGTH_S * RATE, RATE);
  const timers = [];
  const takes = new Map();
  let rendered = null;
  let notes = 0;

  // Between steps it is suspended, which the page would take for a browser that refuses sound.
  Object.defineProperty(context, "state", { value: "running" });
  window.AudioContext = function () {
    return context;
  };
  window.setInterval = (callback) => timers.push(callback);
  window.clearInterval = (id) => delete timers[id - 1];
  context.createOscillator = () => {
    notes++;
    return new OscillatorNode(context);
  };

  /** Lets time pass, as part of the take with this name. */
  async function record(name, seconds) {
    if (!takes.has(name)) takes.set(name, { start: context.currentTime, notesBefore: notes });
    for (let step = 0; step < Math.round(seconds / STEP_S); step++) {
      timers.forEach((timer) => timer());
      const reached = context.suspend(context.currentTime + STEP_S);
      if (rendered) context.resume();
      else rendered = context.startRendering();
      await reached;
    }
    Object.assign(takes.get(name), { end: context.currentTime, notesAfter: notes });
  }

  async function finish() {
    context.resume();
    const samples = (await rendered).getChannelData(0);
    const measure = ({ start, end, notesBefore, notesAfter }) => {
      const part = samples.subarray(start * RATE, end * RATE);
      return {
        peak: part.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0),
        rms: Math.sqrt(part.reduce((sum, sample) => sum + sample * sample, 0) / part.length),
        notes: notesAfter - notesBefore,
      };
    };
    return Object.fromEntries([...takes].map(([name, take]) => [name, measure(take)]));
  }

  return { record, finish };
})();
