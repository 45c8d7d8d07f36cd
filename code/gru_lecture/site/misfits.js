// Finds the slides that overflow, and those that hold something which their printed page lacks.
// Only printing.py loads this, in the deck's print view.

const PLAYS = "video, audio, iframe[data-external], iframe[src^=http], iframe[data-src^=http]";
const NEVER_PRINTED = ".notes, [hidden]:not(section), .hidden, [data-widget]";

/** @param {Element} box */
function spills(box) {
  return Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth) > 8;
}

/** @param {Element} part */
function isUnseen(part) {
  const shows = part.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return !shows && !part.closest(NEVER_PRINTED);
}

/** A key of WARNINGS in printing.py, or null. @param {Element} slide */
function faultOf(slide) {
  const all = (/** @type {string} */ selector) => [...slide.querySelectorAll(selector)];
  if (all(".slide-body, .cover, h2, pre code").some(spills)) {
    return slide.matches(".scrollable") ? "lost" : "overflows";
  }
  const plays = all(PLAYS).length > 0 || slide.matches("[data-background-video]");
  const hides = all("p, li, dd, pre, img, table").some(isUnseen);
  const scrolls = all("div[style*=overflow]").some(spills);
  return plays || hides || scrolls ? "lost" : null;
}

// biome-ignore lint/correctness/noUnusedVariables: printing.py calls it
function findMisfits() {
  const slides = [...document.querySelectorAll(".slides section[id]")];
  const checked = slides.map((slide) => {
    const heading = /** @type {HTMLElement | null} */ (slide.querySelector("h1, h2"));
    // biome-ignore lint/performance/useDomNodeTextContent: it would add a formula's TeX
    const title = heading?.innerText.trim() || `#${slide.id}`;
    return { id: slide.id, title, fault: faultOf(slide) };
  });
  return checked.filter(({ fault }) => fault);
}
