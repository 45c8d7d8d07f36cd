// The projector's side of the speaker window, which is reveal.js's own. speaker/ has what is added
// to that window, and speaker-copy.js is for the copies of the deck inside it.
(() => {
  const assets = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  /** @type {Window | undefined} */
  let speakerWindow;

  /** Whether this is the speaker window, or a frame of it. @param {Window | null} source */
  const isSpeaker = (source) => source?.parent?.opener === window;

  /** @param {Document} page */
  function furnish(page) {
    if (page.querySelector("script[src]")) return; // the window connects more than once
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

  /** Tells the window what reveal.js does not. */
  function report() {
    tellWindow(speakerWindow, {
      route: new URLSearchParams(location.search).get("ruta"),
      overlay: slideOverlay.showing(),
      classState: Reveal.getState(),
    });
  }
  document.addEventListener("overlaychanged", report);

  /** @param {MessageEvent} message One that the window sends to reveal.js. */
  function overhear({ source, data }) {
    const sender = /** @type {Window} */ (source);
    if (!isSpeaker(sender) || !String(data).includes('"reveal-notes"')) return;
    speakerWindow = sender;
    const { namespace, type, methodName, callId } = JSON.parse(data);
    if (type === "connected" && canReach(sender)) furnish(sender.document);
    if (type === "heartbeat") report(); // either window may be new
    // From file://, a reloaded deck has a new origin, and reveal.js stops answering the window.
    if (methodName === "getSlidePastCount" && !canReach(sender)) {
      const result = Reveal.getSlidePastCount();
      sender.postMessage(JSON.stringify({ namespace, type: "return", result, callId }), "*");
    }
  }

  whenReady(() => {
    addEventListener("message", overhear);
    hearWindows(({ key, link }, source) => {
      if (!isSpeaker(source)) return;
      if (key) pressKey(key);
      if (link) slideOverlay.follow(link);
    });
  });
})();
