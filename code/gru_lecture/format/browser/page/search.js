// A box that leaves in the contents only the sections that hold some words.
(() => {
  const contents = document.getElementById("TOC");
  if (!contents) return;
  const UNREAD = ".figure-code, summary, [data-built], .enlarge, .katex-html, annotation, script";
  const SHORT = 3; // letters. «GRU» must not find «grupo», while «compuerta» finds «compuertas»

  /** Without accents or capitals. @param {string} text */
  function wordsOf(text) {
    const bare = text.normalize("NFKD").replace(/\p{M}/gu, "");
    return bare.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  }

  /** What a section shows, less its own sections. «BiGRU» also counts as «GRU».
   * @param {Element} section */
  function read(section) {
    const copy = /** @type {Element} */ (section.cloneNode(true));
    for (const part of copy.querySelectorAll(`section, ${UNREAD}`)) part.remove();
    for (const symbol of copy.querySelectorAll("msub")) symbol.firstElementChild?.after("_");
    for (const part of copy.querySelectorAll(
      "p, li, td, th, text, h1, h2, h3, h4, div, mo, msub",
    )) {
      part.after(" ");
    }
    const text = copy.textContent ?? "";
    return wordsOf(`${text} ${text.replace(/(\p{Ll})(\p{Lu})|_/gu, "$1 $2")}`);
  }

  /** @type {{ item: HTMLElement, words: string[] }[] | undefined} */
  let index;
  const entries = () =>
    [...contents.querySelectorAll("li")].map((item) => {
      const id = decodeURIComponent(item.querySelector("a")?.hash.slice(1) ?? "");
      return { item, words: read(document.getElementById(id) ?? item) };
    });

  const [box, status] = [document.createElement("input"), document.createElement("p")];
  box.type = "search";
  box.placeholder = box.ariaLabel = "Buscar en esta página";
  status.role = "status";
  contents.querySelector("ul")?.before(box, status);

  box.addEventListener("input", () => {
    const [wanted, all] = [wordsOf(box.value), index ?? entries()];
    index = all;
    /** @param {number} whole Terms up to this length must be a whole word. */
    const hits = (whole) =>
      all.filter(({ words }) =>
        wanted.every((term) =>
          words.some((word) => (term.length > whole ? word.startsWith(term) : word === term)),
        ),
      );
    const found = hits(SHORT).length ? hits(SHORT) : hits(0);
    for (const { item } of all) item.hidden = !found.some((hit) => item.contains(hit.item));
    const count = ["Ninguna sección lo contiene.", "Está en una sección."][found.length];
    status.textContent = wanted.length ? (count ?? `Está en ${found.length} secciones.`) : "";
  });
})();
