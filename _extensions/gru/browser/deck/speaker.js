// The deck's side of the speaker window, which is reveal.js's own. speaker/ has what we add to it.
(() => {
  const assets = /** @type {HTMLScriptElement} */ (document.currentScript).src;

  /** @param {Document} page */
  function furnish(page) {
    for (const name of ["base.css", "speaker.css"]) {
      const href = new URL(name, assets);
      page.head.append(Object.assign(page.createElement("link"), { rel: "stylesheet", href }));
    }
    const src = new URL("speaker.js", assets);
    page.head.append(Object.assign(page.createElement("script"), { src }));
  }

  /** @param {Window} other */
  function canReach(other) {
    try {
      return Boolean(other.document);
    } catch {
      return false;
    }
  }

  addEventListener("message", ({ source, data }) => {
    const speaker = /** @type {Window} */ (source)?.parent; // or itself, if it is no copy
    if (speaker?.opener !== window || !String(data).includes('"reveal-notes"')) return;
    const { namespace, type, methodName, callId, link, key } = JSON.parse(data);
    if (key) {
      /** @type {HTMLElement} */ (document.activeElement)?.blur(); // a text box would take it
      Reveal.triggerKey(key);
    }
    if (type === "connected" && canReach(speaker)) furnish(speaker.document);
    if (link) location.hash = link;
    // From file://, a reloaded deck has a new origin, and reveal.js stops answering the window.
    if (methodName === "getSlidePastCount" && !canReach(speaker)) {
      const result = Reveal.getSlidePastCount();
      speaker.postMessage(JSON.stringify({ namespace, type: "return", result, callId }), "*");
    }
  });

  // The window's copies of the deck. What is drawn on one would stay there, so they have no pen.
  whenReady((deck) => {
    if (!deck.isSpeakerNotes()) return;
    document.body.classList.add("speaker-copy");
    for (const key of "BCDXY\b") deck.addKeyBinding(key.charCodeAt(0), () => {});
    // reveal.js ignores F5 in the window, but not once a click has given this copy the keys.
    addEventListener("keydown", (event) => reloads(event) && event.preventDefault(), true);
    followOnlyHer(deck);
  });

  /** @param {KeyboardEvent} event */
  const reloads = ({ key, ctrlKey, metaKey }) =>
    key === "F5" || ((ctrlKey || metaKey) && key === "r");

  /** reveal.js has the projector follow a copy, which may lag. So her keys go to the projector,
   * and a copy reports only where her own click or swipe took it. @param {Untyped} deck */
  function followOnlyHer(deck) {
    /** @param {object} message */
    const tell = (message) => parent.opener?.postMessage(JSON.stringify(message), "*");
    setTimeout(() => deck.configure({ postMessageEvents: false })); // once it has said "ready"
    const [END, HOME, BLANK] = [35, 36, 190];
    for (const key of [...TURNING_KEYS, END, HOME, BLANK]) {
      deck.addKeyBinding(key, () => tell({ namespace: "reveal-notes", key }));
    }
    let byHand = false;
    addEventListener("pointerdown", () => (byHand = true), true);
    /** @param {MessageEvent} message */
    const ledAgain = ({ source }) => (byHand &&= source !== parent);
    addEventListener("message", ledAgain, true);
    for (const event of ["slidechanged", "fragmentshown", "fragmenthidden"]) {
      deck.on(event, () => byHand && tell({ method: "setState", args: [deck.getState()] }));
    }
  }
})();
