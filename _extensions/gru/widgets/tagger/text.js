// Spanish text as the tagger sees it: the twin of gru_lecture/data/words.py.
Lecture.text = (() => {
  const PIECES = { word: [0], suffix4: [-4], suffix3: [-3], suffix2: [-2], suffix1: [-1], prefix: [0, 3], stem: [0, 5] };
  const CONTRACTIONS = new Map([["del", 2], ["al", 1]]);
  const TOKEN = /N+(?:[.,:]N+)+|[LN][LNM]*|\.{3}|RR?|SM*(?:JSM*)*|[^ JM]/g;
  const KINDS = Object.entries({
    J: /\u200d/u, R: /\p{Regional_Indicator}/u,
    M: /[\p{M}\u{1f3fb}-\u{1f3ff}]/u, L: /\p{L}/u, N: /\p{N}/u, S: /\p{S}/u, P: /\p{P}/u,
  });
  const SHAPES = Object.entries({ X: /\p{Lu}/u, x: /[\p{Ll}\p{Lo}]/u, 9: /\p{Nd}/u, $: /\p{S}/u });
  const tables = Object.entries(Lecture.data.tables ?? {}).map(([name, values]) =>
    [name, new Map(values.map((value, k) => [value, k + 1]))]);

  const classify = (classes, c) => classes.find(([, pattern]) => pattern.test(c))?.[0];
  const kind = (c) => (".,:".includes(c) ? c : classify(KINDS, c) ?? " ");

  function tokenize(text) {
    const characters = [...text.normalize("NFC").replace(/[\u00ad\u200b\ufeff]/g, "")];
    return [...characters.map(kind).join("").matchAll(TOKEN)].flatMap((match) => {
      const word = characters.slice(match.index, match.index + match[0].length).join("");
      const cut = CONTRACTIONS.get(word.toLowerCase());
      return cut ? [word.slice(0, cut), word === word.toUpperCase() ? "EL" : "el"] : [word];
    });
  }

  function features(word) {
    const plain = word.replace(/[“”„«»]/g, '"').replace(/[‘’]/g, "'").replace(/[–—]/g, "-");
    const w = [...plain.replace(/…/g, "...").toLowerCase().replace(/[0-9]/g, "0")];
    const shape = [...word].map((c) => classify(SHAPES, c) ?? ".").join("").replace(/(.)\1+/g, "$1");
    const pieces = Object.entries(PIECES).map(([name, cut]) => [name, w.slice(...cut).join("")]);
    return { ...Object.fromEntries(pieces), shape: shape.slice(0, 4) };
  }

  // (T, features): the row of each word in each table; row 0 is "unknown".
  const encode = (words) => words.map(features).map((values) => tables.map(([name, rows]) => rows.get(values[name]) ?? 0));

  return { tokenize, encode };
})();
