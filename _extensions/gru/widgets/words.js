// A widget in words. Its result is one sentence, which is announced when it changes and, in the
// article, stays in sight. There, a screen reader also gets its numbers as tables.

/** @param {HTMLElement} root @param {View} view */
Lecture.putInWords = (root, view) => {
  const { el, patch } = Lecture.dom;
  const PAUSE = 250; // ms without a change: nothing is announced in the middle of a word or a drag
  const onSlide = root.closest(".reveal") !== null;
  const result = el("p", { class: onSlide ? "unseen" : "result", role: "status" });
  const tables = el("div", { class: "unseen" });

  /** @param {string[]} texts @param {number} k */
  function row([name, ...texts], k) {
    const cells = texts.map((text) => (k ? el("td", {}, text) : el("th", { scope: "col" }, text)));
    return el("tr", {}, el("th", { scope: k ? "row" : "col" }, name), cells);
  }
  /** @param {[string, string[][]]} entry */
  const table = ([caption, rows]) => el("table", {}, el("caption", {}, caption), rows.map(row));

  function write() {
    const text = view.result?.() ?? "";
    if (result.textContent !== text) result.textContent = text;
    if (!onSlide) patch(tables, Object.entries(view.tables?.() ?? {}).map(table));
  }

  let timer = 0;
  new MutationObserver((changes) => {
    if (changes.every(({ target }) => result.contains(target) || tables.contains(target))) return;
    clearTimeout(timer);
    timer = setTimeout(write, PAUSE);
  }).observe(root, { subtree: true, childList: true });

  for (const node of [result, tables]) node.dataset.built = "";
  if (view.result) root.append(result);
  if (view.tables && !onSlide) root.append(tables);
  if (!onSlide) write();
  addEventListener("beforeprint", write); // paper shows another stage, and does not wait
};

/** For what a view's `tables` say better. @returns {Attributes} */
Lecture.drawnOnly = () => ({ "aria-hidden": "Reveal" in window ? false : "true" });
