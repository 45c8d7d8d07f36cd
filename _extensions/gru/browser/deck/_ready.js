// What the deck's scripts share. They all run before reveal.js starts: see plugin/wait.js.
// biome-ignore-all lint/correctness/noUnusedVariables: the other scripts use them
document.dispatchEvent(new Event("deckscriptsloaded"));

/** Runs `action` once reveal.js has started, unless this is the print view.
 * @param {(deck: Untyped) => void} action */
function whenReady(action) {
  if (!Reveal.isPrintView()) Reveal.on("ready", () => action(Reveal));
}

/** Space, the page keys, the arrows and H, J, K, L, N and P. */
const TURNING_KEYS = [32, 33, 34, 37, 38, 39, 40, 72, 74, 75, 76, 78, 80];
const KEY_CODES = { backspace: 8, escape: 27, end: 35, home: 36, period: 190 };

/** If this page is a frame that shows one slide over the class, that slide's id. */
const OVERLAID_ID = new URLSearchParams(location.search).get("encima");

/** Unlike Reveal.getSlides, this includes those that are uncounted. @returns {HTMLElement[]} */
function allSlides() {
  return Array.from(document.querySelectorAll("#title-slide, .slides section.slide"));
}

/** Every slide as it was loaded, also those that a route then takes out of the page. */
const WHOLE_DECK = allSlides();

/** The slide of the whole deck that an address such as #/mezcla or #fig-1 leads to.
 * @param {string} hash */
function slideAt(hash) {
  const name = hash.replace(/^#\/?/, "").split("/")[0];
  const id = new URLSearchParams(`id=${name}`).get("id"); // decodeURIComponent may throw
  if (!id) return undefined;
  return WHOLE_DECK.find((slide) => slide.id === id || slide.querySelector(`#${CSS.escape(id)}`));
}

/** @param {Element} slide */
function goTo(slide) {
  const { h, v } = Reveal.getIndices(slide);
  Reveal.slide(h, v ?? 0);
}

/** reveal.js removes such a slide as it starts. @param {HTMLElement} slide */
function leaveOut(slide) {
  slide.dataset.visibility = "hidden";
}

/** Presses a key on behalf of another window. @param {number} keyCode */
function pressKey(keyCode) {
  /** @type {HTMLElement} */ (document.activeElement)?.blur(); // a text box would take it
  Reveal.triggerKey(keyCode);
}

/** From file://, windows can reach each other only by messages.
 * @param {Window | null | undefined} other @param {object} message */
function tellWindow(other, message) {
  other?.postMessage(JSON.stringify({ lecture: message }), "*");
}

/** Hears what tellWindow sends.
 * @param {(message: Untyped, source: Window) => void} listener It must check the source. */
function hearWindows(listener) {
  addEventListener("message", ({ source, data }) => {
    if (!source || !String(data).startsWith('{"lecture"')) return;
    listener(JSON.parse(data).lecture, /** @type {Window} */ (source));
  });
}
