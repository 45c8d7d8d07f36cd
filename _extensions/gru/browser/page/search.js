// A box above the contents. It lists the sections that hold some words, best first.
(() => {
  const [contents, topics] = [document.getElementById("TOC"), document.querySelector("#TOC > ul")];
  if (!contents || !topics) return;
  const UNREAD = "section, summary, [data-built], .enlarge, .katex-html, annotation, script";
  const BLOCKS = "p, li, td, th, text, h1, h2, h3, h4, div, mo, msub";

  /** In lower case, and with no accents. @param {string} text @returns {string[]} */
  const wordsOf = (text) =>
    text
      .toLowerCase()
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .match(/[\p{L}\p{N}_]+/gu) ?? [];

  /** «Estado» is no stop word here. @param {string} word */
  const counts = (word) =>
    /^estados?$/.test(word) || (lunr.es.stopWordFilter(word) && !/^(vs|versus)$/.test(word));

  /** The Spanish stemmer would leave the s of «embeddings» and «GRUs». @param {string} word */
  const stem = (word) =>
    String(
      lunr.es.stemmer(new lunr.Token(word.replace(/cion(es)?$/, "ción").replace(/(?<=...)s$/, ""))),
    );

  /** Words that are found side by side count for more. @param {string[]} words */
  const pairs = (words) => words.slice(1).map((word, k) => `${words[k]} ${word}`);

  /** What a section shows, less its own sections. «BiGRU» also counts as «GRU».
   * @param {Element | null | undefined} section */
  function read(section) {
    if (!section) return [];
    const copy = /** @type {Element} */ (section.cloneNode(true));
    for (const part of copy.querySelectorAll(UNREAD)) part.remove();
    for (const symbol of copy.querySelectorAll("msub")) symbol.firstElementChild?.after("_");
    for (const part of copy.querySelectorAll(BLOCKS)) part.after(" ");
    const text = copy.textContent ?? "";
    return wordsOf(`${text} ${text.replace(/(\p{Ll})(\p{Lu})|_/gu, "$1 $2")}`).filter(counts);
  }

  /** @param {string[]} words */
  const terms = (words) => [...words.map(stem), ...pairs(words.map(stem))];

  // All the sections, also those that are too deep for the contents.
  const titles = [...document.querySelectorAll("section[id] > :is(h1, h2, h3, h4)")];
  function build() {
    const builder = new lunr.Builder();
    builder.field("title", { boost: 5 });
    for (const name of ["text", "block", "whole"]) builder.field(name);
    for (const [id, heading] of titles.entries()) {
      const section = heading.parentElement;
      const above = section?.parentElement?.closest("section")?.querySelector("h1, h2, h3");
      const [title, text, block] = [heading, section, above].map(read);
      builder.add({ id, title: terms(title), text: terms(text), block: terms(block), whole: text });
    }
    return builder.build();
  }
  /** @type {Untyped} */
  let index;

  /** A word that is in no section may be half typed: «compu» finds «compuertas», and «GRU» does
   * not find «grupo». @param {string[]} words @returns {{ ref: number }[]} */
  function search(words) {
    index ??= build();
    const [presence, fields] = [lunr.Query.presence.REQUIRED, ["title", "text", "block"]];
    /** @param {string} term */
    const known = (term) =>
      index.query((/** @type {Untyped} */ q) => q.term(term, { fields })).length;
    return index.query((/** @type {Untyped} */ query) => {
      query.term(pairs(words.map(stem)), { boost: 2 });
      for (const word of words) {
        if (known(stem(word))) query.term(stem(word), { presence, fields });
        else query.term(`${word}*`, { presence, fields: ["whole"] });
      }
    });
  }

  const [box, status] = [document.createElement("input"), document.createElement("p")];
  const results = document.createElement("ol");
  box.type = "search";
  box.placeholder = box.ariaLabel = "Buscar en esta página";
  status.role = "status";
  topics.before(box, status, results);

  box.addEventListener("input", () => {
    const words = wordsOf(box.value).filter(counts);
    const found = words.length ? search(words) : [];
    results.replaceChildren();
    for (const { ref } of found) {
      const title = /** @type {Element} */ (titles[ref].cloneNode(true));
      const link = document.createElement("a");
      link.href = `#${titles[ref].parentElement?.id}`;
      link.append(...(title.querySelector("a") ?? title).childNodes); // the guide's are links
      results.appendChild(document.createElement("li")).append(link);
    }
    topics.toggleAttribute("hidden", words.length > 0);
    const count = ["Ninguna sección lo contiene.", "Está en una sección."][found.length];
    status.textContent = words.length ? (count ?? `Está en ${found.length} secciones.`) : "";
  });
})();
