// Notes what the page draws on its stage in each frame, and which canvases it makes.

window.spy = (() => {
  const CHUNK_WIDTH = 256;
  const frames = [];
  const canvases = [];
  let frameMs = null;
  const stage = () => document.querySelector("canvas.stage");

  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (source, ...rectangles) {
    if (this.canvas === stage()) {
      // The test clock stands still within a frame.
      if (frameMs !== performance.now()) frames.push({ copies: 0, chunkX: null });
      frameMs = performance.now();
      frames.at(-1).copies++;
      if (source.width === CHUNK_WIDTH) frames.at(-1).chunkX = rectangles[4];
    }
    drawImage.call(this, source, ...rectangles);
  };

  const createElement = document.createElement.bind(document);
  document.createElement = (tag) => {
    const element = createElement(tag);
    if (tag === "canvas") canvases.push(element);
    return element;
  };

  return { frames, stage, liveChunkPictures: () => canvases.filter((canvas) => canvas.width === CHUNK_WIDTH).length };
})();
