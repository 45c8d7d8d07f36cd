// A slide that is off the route opens over the class, which stays as it is underneath.
// It is this same page in a frame, with ?encima=its-id. overlaid.js is the frame's side.
// reveal.js's own preview would not do: it reports no closing, and scrolls away on a phone.
// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
const slideOverlay = (() => {
  const dialog = Object.assign(document.createElement("dialog"), {
    className: "slide-overlay",
    ariaLabel: "Diapositiva fuera de la ruta",
  });
  const button = Object.assign(document.createElement("button"), {
    textContent: "Volver a la clase",
    onclick: close,
  });
  /** @type {HTMLIFrameElement | undefined} */
  let frame;
  /** What the frame last reported, for the speaker window. @type {object | null} */
  let showing = null;
  let classHash = "";

  /** @param {object | null} report */
  function announce(report) {
    showing = report;
    document.dispatchEvent(new Event("overlaychanged"));
  }

  /** @param {HTMLElement} slide */
  function open(slide) {
    const address = new URL(location.href);
    address.searchParams.set("encima", slide.id);
    address.hash = "";
    frame = Object.assign(document.createElement("iframe"), { src: address, title: slide.id });
    frame.addEventListener("load", () => frame?.focus());
    classHash = location.hash;
    dialog.replaceChildren(button, frame);
    document.body.append(dialog);
    /** @type {HTMLElement} */ (document.activeElement)?.blur(); // or closing would focus it again
    dialog.showModal();
  }

  function close() {
    if (!frame) return;
    frame = undefined;
    dialog.close();
    dialog.remove();
    announce(null);
  }

  /** Goes to a slide of the route, or opens another over it. @param {string} hash */
  function follow(hash) {
    const slide = slideAt(hash);
    close();
    if (slide && !document.getElementById(slide.id)) open(slide);
    else location.hash = hash;
  }

  dialog.addEventListener("close", () => dialog.open || close()); // Esc, or a phone's Back
  addEventListener("hashchange", () => location.hash === classHash || close());
  hearWindows((message, source) => {
    if (source !== frame?.contentWindow) return;
    if (message.showing) announce(message.showing);
    if (message.link) follow(message.link);
    if (message.finished) close();
  });

  return {
    follow,
    isOpen: () => frame !== undefined,
    showing: () => showing,
    /** @param {number} key */
    press: (key) => tellWindow(frame?.contentWindow, { key }),
  };
})();
