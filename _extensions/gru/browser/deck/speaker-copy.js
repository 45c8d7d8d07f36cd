// The speaker window's copies of the deck only turn pages and work widgets. A copy may lag, so it
// never moves by itself: it tells the projector which key was pressed, and then follows it.
if (Reveal.isSpeakerNotes()) {
  const FORWARDED_KEYS = [...TURNING_KEYS, KEY_CODES.end, KEY_CODES.home, KEY_CODES.period];
  const [PAGE_UP, PAGE_DOWN] = [33, 34];
  /** @param {number} key */
  const forward = (key) => tellWindow(parent.opener, { key });

  document.body.classList.add("speaker-copy");
  Reveal.configure({
    touch: false,
    keyboardCondition: (/** @type {KeyboardEvent} */ key) => FORWARDED_KEYS.includes(key.keyCode),
  });
  for (const key of FORWARDED_KEYS) Reveal.addKeyBinding(key, () => forward(key));
  // reveal.js asks for no arrows on the next slide's preview, and Quarto would put them back.
  if (location.search.endsWith("controls=false")) Reveal.configure({ controlsAuto: false });

  /** @param {Event} event */
  function forwardArrow(event) {
    const arrow = /** @type {Element} */ (event.target).closest(".controls button");
    if (!arrow) return;
    event.stopPropagation();
    if (event.type === "click") forward(arrow.matches(".navigate-left") ? PAGE_UP : PAGE_DOWN);
  }
  for (const event of ["click", "touchstart"]) addEventListener(event, forwardArrow, true);

  // reveal.js ignores F5 in the window, but not once a click has given this copy the keys.
  /** @param {KeyboardEvent} event */
  function preventReload(event) {
    const { key, ctrlKey, metaKey } = event;
    if (key === "F5" || ((ctrlKey || metaKey) && key === "r")) event.preventDefault();
  }
  addEventListener("keydown", preventReload, true);

  // The window needs to hear "ready". It would pass any later event on to the projector.
  whenReady((deck) => {
    if (!deck.getConfig().postMessageEvents) return;
    setTimeout(() => deck.configure({ postMessageEvents: false }));
  });
}
