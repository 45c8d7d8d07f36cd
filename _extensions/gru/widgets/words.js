// A widget in words. Its result is one sentence, which is announced when it changes and, in the
// article, stays in sight. There, a screen reader also gets its numbers as tables.

/** @param {HTMLElement} root @param {View} view */
Lecture.putInWords = (root, view) => {
  const { el, patch } = Lecture.dom;
  const PAUSE = 250; // ms without a change: nothing is announced in the middle of a word or a drag
  const onSlide = root.closest(".reveal") !== null;
  const result = el("p", {
    class: onSlide ? "unseen" : "result",
    role: "status",
    "data-built": "",
  });
  const tables = el("div", { class: "unseen", "data-built": "" });

  /** @param {string} caption @param {string[][]} rows the first names the columns */
  function buildTable(caption, [names, ...rows]) {
    const headers = names.map((name) => el("th", { scope: "col" }, name));
    const body = rows.map(([name, ...texts]) => {
      const cells = texts.map((text) => el("td", {}, text));
      return el("tr", {}, el("th", { scope: "row" }, name), cells);
    });
    return el("table", {}, el("caption", {}, caption), el("tr", {}, headers), body);
  }

  function write() {
    const text = view.result?.() ?? "";
    if (result.textContent !== text) result.textContent = text;
    if (onSlide || !view.tables) return;
    const built = Object.entries(view.tables()).map(([caption, rows]) => buildTable(caption, rows));
    patch(tables, built);
  }

  let timer = 0;
  /** @param {MutationRecord[]} changes */
  function writeAfterPause(changes) {
    if (changes.every(({ target }) => result.contains(target) || tables.contains(target))) return;
    clearTimeout(timer);
    timer = setTimeout(write, PAUSE);
  }
  const watched = { subtree: true, childList: true, characterData: true };
  new MutationObserver(writeAfterPause).observe(root, watched);

  if (view.result) root.append(result);
  if (view.tables && !onSlide) root.append(tables);
  if (!onSlide) write();
  addEventListener("beforeprint", write); // paper shows another stage, and does not wait
};

/** Hides a drawing from screen readers in the article, where the view's tables say the same.
 * @returns {Attributes} */
Lecture.drawnOnly = () => ({ "aria-hidden": "Reveal" in window ? false : "true" });
