// A link to a section that is folded whole unfolds it. An answer stays folded.
// Back and a reload find the folds as they were left, so the browser also finds the reader's place.
(() => {
  const KEY = `folds ${location.pathname}`;
  const folds = [...document.querySelectorAll("details")];

  function unfoldTarget() {
    const section = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    section?.querySelector(":scope > details.further")?.setAttribute("open", "");
  }

  function isReturning() {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    return arrival?.type === "back_forward" || arrival?.type === "reload";
  }

  addEventListener("hashchange", unfoldTarget);
  addEventListener("pagehide", () => {
    sessionStorage.setItem(KEY, JSON.stringify(folds.map((fold) => fold.open)));
  });

  unfoldTarget();
  const wereOpen = isReturning() ? JSON.parse(sessionStorage.getItem(KEY) ?? "[]") : [];
  if (wereOpen.length === folds.length) {
    for (const [k, fold] of folds.entries()) fold.open = wereOpen[k];
  }
})();
