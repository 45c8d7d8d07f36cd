// A box above the contents. It lists the sections that hold some words, best first.
(() => {
  const [contents, topics] = [document.getElementById("TOC"), document.querySelector("#TOC > ul")];
  if (!contents || !topics) return;
  const UNREAD = "section, summary, [data-built], .enlarge, .katex-html, annotation, script";
  const BLOCKS = "p, li, td, th, text, h1, h2, h3, h4, div, mo, msub";
  // A section teaches what its id, its title and its bold words name. Its text may only mention it.
  const WEIGHTS = { name: 8, title: 5, bold: 2, text: 1, block: 1 };
  const fields = Object.keys(WEIGHTS);

  /** What a section shows, folded or not, less its own sections. «BiGRU» also counts as «GRU».
   * @param {Element | null | undefined} section */
  function read(section) {
    if (!section) return [];
    const copy = /** @type {Element} */ (section.cloneNode(true));
    for (const part of copy.querySelectorAll(UNREAD)) part.remove();
    for (const symbol of copy.querySelectorAll("msub")) symbol.firstElementChild?.after("_");
    for (const part of copy.querySelectorAll(BLOCKS)) part.after(" ");
    const text = copy.textContent ?? "";
    return Words.of(`${text} ${text.replace(/(\p{Ll})(\p{Lu})|_/gu, "$1 $2")}`);
  }

  /** Words that are found side by side count for more. @param {string[]} stems */
  const pairsOf = (stems) => stems.slice(1).map((stem, k) => `${stems[k]} ${stem}`);

  /** @param {string[]} words */
  function termsOf(words) {
    const stems = words.map(Words.stem);
    return [...stems, ...pairsOf(stems)];
  }

  /** The terms to look for: those of the words as typed, and as the lecture would say them.
   * @param {string[]} words */
  function readings(words) {
    const [typed, reworded] = [words.map(Words.stem), words.map(Words.stemInLecture)];
    return {
      stems: [...new Set([...typed, ...reworded])],
      pairs: [...new Set([...pairsOf(typed), ...pairsOf(reworded)])],
    };
  }

  // All the sections, also those that are too deep for the contents.
  const titles = [...document.querySelectorAll("section[id] > :is(h1, h2, h3, h4)")];
  function buildIndex() {
    const builder = new lunr.Builder();
    for (const [field, boost] of Object.entries(WEIGHTS)) builder.field(field, { boost });
    builder.field("unstemmed");
    for (const [id, heading] of titles.entries()) {
      const section = /** @type {Element} */ (heading.parentElement);
      const above = section.parentElement?.closest("section")?.querySelector("h1, h2, h3");
      const bold = [...section.querySelectorAll("strong")].filter(
        (part) => part.closest("section") === section && !part.closest("[data-built]"),
      );
      const [name, text] = [Words.of(section.id), read(section)];
      builder.add({
        id,
        name: termsOf(name),
        title: termsOf(read(heading)),
        bold: termsOf(bold.flatMap(read)),
        text: termsOf(text),
        block: termsOf(read(above)),
        unstemmed: [...name, ...text],
      });
    }
    return builder.build();
  }
  /** @type {Untyped} */
  let index;

  /** The score of each section that holds any of these terms, by its number in `titles`.
   * @param {string | string[]} terms @param {object} options @returns {Map<string, number>} */
  function scores(terms, options) {
    index ??= buildIndex();
    const matches = index.query((/** @type {Untyped} */ query) => query.term(terms, options));
    return new Map(matches.map((/** @type {Untyped} */ { ref, score }) => [ref, score]));
  }

  /** Only a word that is in no section is taken as half typed, or else misspelt: «compu» finds
   * «compuertas», and «GRU» does not find «grupo». @param {string} word */
  function sectionsWith(word) {
    const exact = scores(readings([word]).stems, { fields });
    if (exact.size) return exact;
    const begun = scores(`${word}*`, { fields: ["unstemmed"] });
    if (begun.size || word.length < 7) return begun;
    return scores(word, { fields: ["unstemmed"], editDistance: 1 });
  }

  /** The sections that hold all the words that name a topic or, failing that, the most of them.
   * @param {string[]} words */
  function search(words) {
    const naming = words.filter((word) => !Words.onlyAsks(word));
    const wanted = (naming.length ? naming : words).map(sectionsWith);
    const { pairs } = readings(words);
    const asking = readings(words.filter(Words.onlyAsks)).stems;
    const counted = [...wanted, scores(pairs, { fields, boost: 2 }), scores(asking, { fields })];
    const sections = titles.map((title, k) => ({
      title,
      held: wanted.filter((found) => found.has(String(k))).length,
      score: counted.reduce((sum, found) => sum + (found.get(String(k)) ?? 0), 0),
    }));
    const most = Math.max(1, ...sections.map(({ held }) => held));
    const best = sections.filter(({ held }) => held === most).sort((a, b) => b.score - a.score);
    return { found: best.map(({ title }) => title), isPartial: most < wanted.length };
  }

  /** @param {number} count @param {boolean} isPartial */
  function describe(count, isPartial) {
    if (count === 0) return "Ninguna sección lo contiene.";
    const sections = count === 1 ? "una sección" : `${count} secciones`;
    if (isPartial) return `Ninguna sección tiene todas las palabras. Hay algunas en ${sections}.`;
    return `Está en ${sections}.`;
  }

  /** @param {Element} heading */
  function linkTo(heading) {
    const title = /** @type {Element} */ (heading.cloneNode(true));
    const [item, link] = [document.createElement("li"), document.createElement("a")];
    link.href = `#${heading.parentElement?.id}`;
    link.append(...(title.querySelector("a") ?? title).childNodes); // the guide's are links
    item.append(link);
    return item;
  }

  const [box, status] = [document.createElement("input"), document.createElement("p")];
  const results = document.createElement("ol");
  box.type = "search";
  box.placeholder = box.ariaLabel = "Buscar en esta página";
  status.role = "status";
  topics.before(box, status, results);

  box.addEventListener("input", () => {
    const words = Words.of(box.value);
    topics.toggleAttribute("hidden", words.length > 0);
    if (words.length === 0) {
      results.replaceChildren();
      status.textContent = "";
      return;
    }
    const { found, isPartial } = search(words);
    results.replaceChildren(...found.map(linkTo));
    status.textContent = describe(found.length, isPartial);
  });
})();
