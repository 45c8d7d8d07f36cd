// A PDF's tags take no MathML, so each formula gets the text that Speech Rule Engine says for it.
// Only speech.py loads this and the engine.
// biome-ignore-all lint/correctness/noUnusedVariables: speech.py calls them

const formulas = () => [...document.querySelectorAll(".katex:not(.notes *):has(math)")];

/** Aligned equations are said one after another, and not as a table's cells.
 * @param {Element} formula @returns {string[]} */
function partsOf(formula) {
  const lines = formula.querySelectorAll('semantics > mtable[columnalign^="right"] > mtr');
  return [...(lines.length ? lines : formula.querySelectorAll("math"))].map((part) =>
    part.innerHTML
      .replace(/<(\/?)mtd\b[^>]*>/g, part.matches("mtr") ? "<$1mrow>" : "$&")
      .replaceAll(' mathvariant="normal"', "") // or «RNN» is «normal R normal N normal N»
      // KaTeX spells the «í» of a \text as a dotless letter under an accent.
      .replace(
        /<mover accent="true"><mtext>(.)<\/mtext><mo>ˊ<\/mo><\/mover>/g,
        (_, letter) => `<mtext>${`${letter.replace("ı", "i")}\u0301`.normalize()}</mtext>`,
      )
      .replaceAll("</mtext><mtext>", "")
      // A thin space between two tags would stop the engine.
      .replace(/&nbsp;|\s/g, " "),
  );
}

const formulasToSay = () => formulas().flatMap(partsOf);

/** @param {string[]} parts */
async function sayAll(parts) {
  await SRE.engineReady();
  return parts.map((part) => {
    try {
      return SRE.toSpeech(`<math>${part}</math>`);
    } catch {
      return part.replace(/.*<annotation[^>]*>|<[^>]*>/g, ""); // its TeX, or its letters
    }
  });
}

/** @param {Record<string, string>} said */
function labelFormulas(said) {
  for (const formula of formulas()) {
    const words = partsOf(formula).map((part) => said[part]);
    Object.assign(formula, { role: "img", ariaLabel: words.join(". ") });
    formula.querySelector(".katex-html")?.removeAttribute("aria-hidden"); // an empty tag is dropped
  }
}
