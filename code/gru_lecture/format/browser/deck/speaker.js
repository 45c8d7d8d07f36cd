// The speaker window, which is reveal.js's own: in Spanish, and still pacing after a reload.
whenReady((deck) => {
  /** @type {Record<string, string>} */
  const SPANISH = {
    Upcoming: "Siguiente",
    Time: "Tiempo",
    "Click to Reset": "Pulsa para reiniciar",
    "Pacing – Time to finish current slide": "Tiempo para terminar esta diapositiva",
    Notes: "Notas",
  };
  const STYLE = "#upcoming-slide .label, #speaker-layout { top: auto; bottom: 4px }";

  // What is drawn on the window's copy of the deck would stay there, so it has no pen or board.
  if (deck.isSpeakerNotes()) {
    for (const key of "BCDXY") deck.addKeyBinding(key.charCodeAt(0), () => {});
    const tools =
      '.slide-chalkboard-buttons, .slide-tool-item:has([onclick*="halkboard"], [onclick*="NotesCanvas"], [onclick*="Drawings"])';
    const style = document.createElement("style");
    style.textContent = `${tools} { display: none !important }`;
    document.head.append(style);
    return;
  }

  /** @param {Document} page */
  function translate(page) {
    for (const label of page.querySelectorAll(".label, .reset-button")) {
      const text = label.firstChild;
      if (text)
        text.textContent = `${SPANISH[text.textContent?.trim() ?? ""] ?? text.textContent} `;
    }
    page.head.append(Object.assign(page.createElement("style"), { textContent: STYLE }));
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
    const speaker = /** @type {Window} */ (source);
    if (speaker?.opener !== window || !String(data).includes('"reveal-notes"')) return;
    const { namespace, type, methodName, callId } = JSON.parse(data);
    if (type === "connected" && canReach(speaker)) translate(speaker.document);
    // From file://, a reloaded deck has a new origin, and reveal.js stops answering the window.
    if (methodName === "getSlidePastCount" && !canReach(speaker)) {
      const result = deck.getSlidePastCount();
      speaker.postMessage(JSON.stringify({ namespace, type: "return", result, callId }), "*");
    }
  });
});
