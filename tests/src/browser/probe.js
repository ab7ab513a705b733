// Finds things on the page as a person would, and notes its uncaught errors.

window.probe ??= (() => {
  const errors = [];
  addEventListener("error", (event) => errors.push(event.error?.stack ?? event.message));
  addEventListener("securitypolicyviolation", (event) =>
    errors.push(`content security policy: ${event.violatedDirective} ${event.blockedURI}`));

  const plain = (text) => (text ?? "").replace(/\s+/g, " ").trim().toLowerCase();

  /** A control goes by its label, its text, or the text of any one part of it. */
  function names(control) {
    const parts = [...control.childNodes, ...control.querySelectorAll("*")];
    return [control.getAttribute("aria-label"), control.textContent, ...parts.map((part) => part.textContent)];
  }

  function control(name) {
    const within = document.querySelector("dialog[open]") ?? document;
    const controls = [...within.querySelectorAll("a, button, input, select, textarea, summary")]
      .filter((control) => !control.disabled && control.checkVisibility());
    const named = (count) => controls.find((control) => names(control).slice(0, count).map(plain).includes(plain(name)));
    return named(2) ?? named(Infinity);
  }

  function centre(element) {
    if (!element) return null;
    for (const animation of document.getAnimations()) {
      if (animation.effect.target.contains(element) && animation.effect.getTiming().iterations === 1) animation.finish();
    }
    element.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = element.getBoundingClientRect();
    const point = [box.x + box.width / 2, box.y + box.height / 2];
    return element.contains(document.elementFromPoint(...point)) ? point : null;
  }

  function choose(label, text) {
    const select = control(label);
    const option = [...(select?.options ?? [])].find((option) => plain(option.text).includes(plain(text)));
    if (!option) return false;
    select.selectedIndex = option.index;
    for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
    return true;
  }

  return { errors, control, centre, choose, shows: (text) => plain(document.body.innerText).includes(plain(text)) };
})();
