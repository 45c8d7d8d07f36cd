// While a slide is open over the class, this window shows it with its notes, and previews the slide
// to which the class returns. reveal.js knows nothing of it: deck/speaker.js reports every second.
(() => {
  const copy = Object.assign(document.createElement("iframe"), { className: "overlay-copy" });
  const notes = Object.assign(document.createElement("div"), {
    className: "speaker-controls-notes overlay-notes",
  });
  const upcoming = /** @type {HTMLIFrameElement} */ (
    document.querySelector("#upcoming-slide iframe")
  );
  /** The open slide's address, or "" if there is none. @type {string | undefined} */
  let shown;

  /** @param {HTMLIFrameElement} frame @param {string} method @param {object[]} args */
  function callReveal(frame, method, ...args) {
    frame.contentWindow?.postMessage(JSON.stringify({ method, args }), "*");
  }

  /** @param {{ address: string, notes: string | null }} overlay */
  function open(overlay) {
    copy.src = `${overlay.address}&receiver`;
    notes.innerHTML = overlay.notes ?? "";
    document.getElementById("current-slide")?.append(copy);
    document.querySelector(".speaker-controls-notes")?.after(notes);
    document.getElementById("speaker-controls")?.scrollTo(0, 0);
  }

  addEventListener("message", ({ source, data }) => {
    const report = source === opener && JSON.parse(data).lecture;
    if (!report) return;
    const { overlay, classState } = report;
    if (shown !== (overlay?.address ?? "")) {
      shown = overlay?.address ?? "";
      copy.remove();
      notes.remove();
      callReveal(upcoming, "setState", { ...classState, overview: false });
      if (overlay) open(overlay);
      else callReveal(upcoming, "next");
    }
    if (overlay) callReveal(copy, "setState", overlay.state);
  });

  // It may have missed reveal.js's first message, so the next report sets it again.
  upcoming.addEventListener("load", () => {
    shown = undefined;
  });
})();
