// Finds what a player could not see or reach on the present screen.

window.layout ??= (() => {
  /** How far inside a box's edges it is sampled, in px. */
  const INSET = 4;

  const describe = (element) =>
    `<${element.localName}> "${(element.getAttribute("aria-label") ?? element.textContent).trim().slice(0, 40)}"`;

  function ancestors(element) {
    return element.parentElement ? [element.parentElement, ...ancestors(element.parentElement)] : [];
  }

  function finishAnimations() {
    for (const animation of document.getAnimations()) {
      if (animation.effect.getTiming().iterations === 1) animation.finish();
    }
  }

  /** What shows at the middle of a box and of each of its edges. */
  function hits(element) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = [[x, y], [left + INSET, y], [right - INSET, y], [x, top + INSET], [x, bottom - INSET]];
    return points.map((point) => document.elementFromPoint(point[0], point[1]));
  }

  function isInFullView(element) {
    finishAnimations();
    return hits(element).every((hit) => element.contains(hit));
  }

  /** Scrolls as a player could: script can also scroll a box whose overflow is hidden. */
  function scrollTo(element) {
    element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    for (const box of ancestors(element)) {
      const { overflowX, overflowY } = getComputedStyle(box);
      if (overflowX === "hidden") box.scrollLeft = 0;
      if (overflowY === "hidden") box.scrollTop = 0;
    }
  }

  function controlFault(control) {
    const isNamed = control.getAttribute("aria-label") || control.textContent.trim() || control.labels?.length;
    if (!isNamed) return `${control.outerHTML} has no name`;
    scrollTo(control);
    const other = hits(control).find((hit) => !control.contains(hit));
    if (other === undefined) return null;
    return `${describe(control)} is ${other ? `cut off or covered by ${describe(other)}` : "outside the window"}`;
  }

  function textFault(text) {
    const element = text.parentElement;
    const boxes = [element, ...ancestors(element)];
    const mayOverflow = (box) => {
      const style = getComputedStyle(box);
      const isInvisible = style.clipPath !== "none" || style.color === "rgba(0, 0, 0, 0)";
      return isInvisible || style.textOverflow === "ellipsis" || box.matches("select, textarea");
    };
    if (!text.data.trim() || !element.checkVisibility({ visibilityProperty: true }) || boxes.some(mayOverflow)) return null;
    scrollTo(element);
    const range = new Range();
    range.selectNode(text);
    const { left, right, top, bottom, width } = range.getBoundingClientRect();
    // What is wider than a strip that scrolls sideways can still be read.
    const strip = boxes.findIndex((box) => getComputedStyle(box).overflowX === "auto" && box.scrollWidth > box.clientWidth);
    const frames = boxes.slice(0, strip < 0 ? undefined : strip).filter((box) => getComputedStyle(box).overflowX === "hidden" || box.matches(".button"));
    const sticksOut = (frame) => {
      const box = frame.getBoundingClientRect();
      return box.width > 1 && (left < box.left - 1 || right > box.right + 1);
    };
    const isCutOff = frames.some(sticksOut) || top < -INSET || bottom > innerHeight + INSET;
    return width > 0 && isCutOff ? `the text "${text.data.slice(0, 40)}" is cut off` : null;
  }

  function faults() {
    finishAnimations();
    // A panel that dims the screen is meant to cover what is behind it.
    const within = document.querySelector("dialog[open]") ?? document.querySelector(".cover.dim") ?? document.body;
    const controls = [...within.querySelectorAll("a, button, input, select, textarea, summary")];
    const elements = [...within.querySelectorAll("*")];
    const texts = elements.flatMap((element) => [...element.childNodes].filter((node) => node instanceof Text));
    const scrolled = elements.map((element) => ({ element, left: element.scrollLeft, top: element.scrollTop }));
    const found = [
      ...controls.filter((control) => control.checkVisibility({ visibilityProperty: true })).map(controlFault),
      ...texts.map(textFault),
    ];
    for (const { element, left, top } of scrolled) element.scrollTo(left, top);
    return found.filter(Boolean);
  }

  return { faults, isInFullView };
})();
