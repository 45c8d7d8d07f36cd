// The laboratory's networks: the twin of experiments/agreement/. Nothing here touches the page.
// Each cell is h = (1 − z) h + z h̃. They differ in what z and h̃ get to read.
Lecture.lab = (() => {
  /**
   * A layer reads the state (U), the word (V), both or neither, and always has a bias (b).
   * The word is one-hot, so V x is one column of V. Matrices are stored row by row.
   * @typedef {{ U?: Float64Array, V?: Float64Array, b: Float64Array }} Layer
   * @typedef {{ update?: Layer, candidate: Layer, output: Layer }} Net
   * @typedef {{ tokens: number[], plural: number }} Sentence
   */

  /** With no `update`, z is 1. @type {Record<string, Record<string, string>>} */
  const READS = {
    overwrite: { candidate: "x" },
    fixed: { update: "", candidate: "x" },
    word: { update: "x", candidate: "x" },
    rnn: { candidate: "hx" },
    ours: { update: "hx", candidate: "x" },
  };

  /** @param {number} a */
  const sigmoid = (a) => 1 / (1 + Math.exp(-a));

  /** Mulberry32: Math.random takes no seed. @param {number} seed */
  const generator = (seed) => () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };

  /** The weights start as those of PyTorch's RNNs do.
   * @param {string} cell @param {number} D_h @param {() => number} random @returns {Net} */
  function create(cell, D_h, random) {
    /** @param {number} length */
    const uniform = (length) =>
      Float64Array.from({ length }, () => (2 * random() - 1) / Math.sqrt(D_h));
    /** @param {string} reads @param {number} rows */
    function createLayer(reads, rows) {
      /** @type {{ U?: Float64Array, V?: Float64Array }} */
      const matrices = {};
      if (reads.includes("h")) matrices.U = uniform(rows * D_h);
      if (reads.includes("x")) matrices.V = uniform(rows * Lecture.data.lab.words.length);
      return { ...matrices, b: uniform(rows) };
    }

    const reads = READS[cell];
    const gate = "update" in reads ? { update: createLayer(reads.update, D_h) } : {};
    const candidate = createLayer(reads.candidate, D_h);
    return { ...gate, candidate, output: createLayer("h", 1) };
  }

  /** Row i of U h + V x + b.
   * @param {Layer} layer @param {number} i @param {number[]} h @param {number} token */
  function affine({ U, V, b }, i, h, token) {
    let a = b[i];
    if (V) a += V[(i * V.length) / b.length + token];
    if (U) {
      for (let j = 0; j < h.length; j++) a += U[i * h.length + j] * h[j];
    }
    return a;
  }

  /** Given da, the loss's derivative by that row, it adds to the layer's gradient and to dh.
   * @param {Layer} layer @param {Layer} gradient @param {number} i @param {number[]} h
   * @param {number} token @param {number} da @param {number[]} dh */
  function backward({ U }, { U: dU, V: dV, b: db }, i, h, token, da, dh) {
    db[i] += da;
    if (dV) dV[(i * dV.length) / db.length + token] += da;
    if (!U || !dU) return;
    for (let j = 0; j < h.length; j++) {
      dU[i * h.length + j] += da * h[j];
      dh[j] += da * U[i * h.length + j];
    }
  }

  /** Each step, and the probability of a plural verb. @param {Net} net @param {number[]} tokens */
  function forward({ update, candidate, output }, tokens) {
    let h = new Array(candidate.b.length).fill(0);
    const steps = tokens.map((token) => {
      const before = h;
      const z = before.map((_, i) => (update ? sigmoid(affine(update, i, before, token)) : 1));
      const h_tilde = before.map((_, i) => Math.tanh(affine(candidate, i, before, token)));
      h = before.map((old, i) => (1 - z[i]) * old + z[i] * h_tilde[i]);
      return { token, before, z, h_tilde, h };
    });
    return { steps, h, plural: sigmoid(affine(output, 0, h, 0)) };
  }

  /** @param {Net} net @returns {Float64Array[]} */
  const tensors = (net) => Object.values(net).flatMap(Object.values);

  /** @param {Net} net */
  function zerosLike(net) {
    const copy = structuredClone(net);
    for (const tensor of tensors(copy)) tensor.fill(0);
    return copy;
  }

  /** Of the mean cross-entropy, from each sentence's last word to its first.
   * @param {Net} net @param {Sentence[]} sentences */
  function gradients(net, sentences) {
    const G = zerosLike(net);
    for (const { tokens, plural: right } of sentences) {
      const { steps, h, plural } = forward(net, tokens);
      let dh = h.map(() => 0);
      backward(net.output, G.output, 0, h, 0, (plural - right) / sentences.length, dh);
      for (const { token, before, z, h_tilde } of steps.reverse()) {
        const dBefore = dh.map((g, i) => g * (1 - z[i])); // the direct path
        for (let i = 0; i < h.length; i++) {
          const byCandidate = dh[i] * z[i] * (1 - h_tilde[i] ** 2);
          const byGate = dh[i] * (h_tilde[i] - before[i]) * z[i] * (1 - z[i]);
          backward(net.candidate, G.candidate, i, before, token, byCandidate, dBefore);
          if (net.update && G.update)
            backward(net.update, G.update, i, before, token, byGate, dBefore);
        }
        dh = dBefore;
      }
    }
    return G;
  }

  /** Adam with PyTorch's defaults, after clipping the gradient's norm.
   * @param {Net} net @param {number} rate @param {number} clip */
  function adam(net, rate, clip) {
    const W = tensors(net);
    const m = tensors(zerosLike(net)); // the running mean of each gradient
    const v = tensors(zerosLike(net)); // and of its square
    let t = 0;
    return (/** @type {Net} */ gradient) => {
      const G = tensors(gradient);
      const norm = Math.hypot(...G.flatMap((tensor) => [...tensor]));
      const scale = Math.min(1, clip / (norm + 1e-6));
      t += 1;
      const mCorrection = 1 - 0.9 ** t; // both means start at 0
      const vCorrection = 1 - 0.999 ** t;
      for (const [n, tensor] of G.entries()) {
        tensor.forEach((g, k) => {
          m[n][k] += 0.1 * (scale * g - m[n][k]);
          v[n][k] += 0.001 * ((scale * g) ** 2 - v[n][k]);
          W[n][k] -= (rate * m[n][k]) / mCorrection / (Math.sqrt(v[n][k] / vCorrection) + 1e-8);
        });
      }
    };
  }

  /** One training. With one seed, all cells are given the same sentences in the same order.
   * @param {string} cell @param {{ seed: number, distance: number }} choices */
  function start(cell, { seed, distance }) {
    const { hidden, rates, clip, batch, test_sentences } = Lecture.data.lab.settings;
    const { draw } = Lecture.grammar;
    const net = create(cell, hidden, generator(2 * seed));
    const step = adam(net, rates[cell], clip);
    const random = generator(2 * seed + 1);
    /** @type {Sentence[]} */
    const test = draw(test_sentences, distance, true, random);
    /** @param {Sentence} sentence */
    const isRight = ({ tokens, plural }) => Number(forward(net, tokens).plural > 0.5) === plural;
    return {
      net,
      score: () => test.filter(isRight).length / test.length,
      train: () => step(gradients(net, draw(batch, distance, false, random))),
    };
  }

  /**
   * Each unit's z and h along the two examples, the singular first: `follow` in train.py.
   * The units come in the order of what they add to the plural's verb.
   * @param {Net} net @param {number} distance
   */
  function follow(net, distance) {
    /** @type {number[][]} */
    const examples = Lecture.data.lab.examples[distance];
    const passes = examples.map((tokens) => forward(net, tokens));
    const [singular, plural] = passes;
    const weights = Array.from(net.output.U ?? []);
    const units = weights.map((weight, index) => {
      const gap = plural.h[index] - singular.h[index];
      const sign = gap < 0 ? -1 : 1; // a unit's sign is arbitrary, so the plural goes up
      const z = passes.map(({ steps }) => steps.map((step) => step.z[index]));
      const h = passes.map(({ steps }) => steps.map((step) => sign * step.h[index]));
      return { index, vote: weight * gap, z, h };
    });
    return units.sort((a, b) => b.vote - a.vote);
  }

  return { generator, create, gradients, adam, start, follow };
})();
