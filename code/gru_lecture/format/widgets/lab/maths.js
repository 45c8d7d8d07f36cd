// A small RNN, GRU or LSTM that learns subject–verb agreement: the twin of experiments/agreement/.
// The input x is one-hot, so W [h, x] is U h plus one column of V. Nothing here touches the page.
Lecture.lab = (() => {
  const sigmoid = (a) => 1 / (1 + Math.exp(-a));

  // Mulberry32: Math.random takes no seed.
  const generator = (seed) => () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };

  // Each layer is a matrix whose last column is its bias. They start as PyTorch's RNNs do.
  function create(cell, D_h, random) {
    const width = D_h + Lecture.data.lab.words.length + 1;
    const uniform = (length) => Float64Array.from({ length }, () => (2 * random() - 1) / Math.sqrt(D_h));
    const gates = { gru: ["reset", "update"], reset: ["reset"], update: ["update"] }[cell] ?? [];
    const names = cell === "lstm" ? Lecture.lstm.names : [...gates, "candidate"];
    const W = Object.fromEntries(names.map((name) => [name, uniform(D_h * width)]));
    if (cell === "fixed") W.share = uniform(D_h);
    for (let i = 0; i < D_h && cell === "lstm"; i++) W.forget[(i + 1) * width - 1] = Lecture.data.lab.settings.forget_bias;
    return { D_h, width, W: { ...W, output: uniform(D_h + 1) } };
  }

  function layer({ D_h, width }, W, h, token, activation) {
    return h.map((_, i) => {
      let a = W[i * width + D_h + token] + W[(i + 1) * width - 1];
      for (let j = 0; j < D_h; j++) a += W[i * width + j] * h[j];
      return activation(a);
    });
  }

  // A gate with no layer stands at 1, so a simple RNN is the GRU with neither. `share` is a fixed z.
  const gru = ({ W }) => ({
    forward(layer, { h: before }) {
      const [r, gate] = ["reset", "update"].map((name) => (W[name] ? layer(name, before) : before.map(() => 1)));
      const z = W.share ? Array.from(W.share, sigmoid) : gate;
      const past = before.map((value, i) => r[i] * value);
      const candidate = layer("candidate", past);
      return { before, r, z, past, candidate, h: before.map((value, i) => (1 - z[i]) * value + z[i] * candidate[i]) };
    },
    backward(back, { before, r, z, past, candidate }, { h: dh }) {
      const dPast = back("candidate", dh.map((g, i) => g * z[i] * (1 - candidate[i] ** 2)), past, dh.map(() => 0));
      const dBefore = dh.map((g, i) => g * (1 - z[i]) + dPast[i] * r[i]);
      if (W.update || W.share) back(W.share ? "share" : "update", dh.map((g, i) => g * (candidate[i] - before[i]) * z[i] * (1 - z[i])), before, dBefore);
      if (W.reset) back("reset", dPast.map((g, i) => g * before[i] * r[i] * (1 - r[i])), before, dBefore);
      return { h: dBefore };
    },
  });
  const cellOf = (net) => (net.W.forget ? Lecture.lstm : gru(net));

  // The probability of a plural verb, if it came after this state.
  const verdict = ({ D_h, W }, h) => sigmoid(h.reduce((a, value, i) => a + W.output[i] * value, W.output[D_h]));

  function forward(net, tokens) {
    const [cell, zeros] = [cellOf(net), new Array(net.D_h).fill(0)];
    let step = { h: zeros, c: zeros };
    const steps = tokens.map((token) => {
      step = cell.forward((name, h) => layer(net, net.W[name], h, token, name === "candidate" ? Math.tanh : sigmoid), step);
      return step;
    });
    return { steps, plural: verdict(net, step.h) };
  }

  const zerosLike = (W) => Object.fromEntries(Object.entries(W).map(([k, w]) => [k, new Float64Array(w.length)]));

  // Of the mean cross-entropy, from each sentence's last word to its first.
  function gradients(net, sentences) {
    const [{ D_h, width, W }, G, cell] = [net, zerosLike(net.W), cellOf(net)];
    // Given ∂/∂a of a layer that read h and this token, it adds to G and to dh.
    const through = (token) => (name, da, h, dh) => {
      const [w, g] = [W[name], G[name]];
      for (let i = 0; i < D_h; i++) {
        g[name === "share" ? i : (i + 1) * width - 1] += da[i];
        if (name === "share") continue;
        g[i * width + D_h + token] += da[i];
        for (let j = 0; j < D_h; j++) {
          g[i * width + j] += da[i] * h[j];
          dh[j] += da[i] * w[i * width + j];
        }
      }
      return dh;
    };
    for (const { tokens, plural: right } of sentences) {
      const { steps, plural } = forward(net, tokens);
      const error = (plural - right) / sentences.length;
      [...steps.at(-1).h, 1].forEach((value, i) => (G.output[i] += error * value));
      let d = { h: steps[0].h.map((_, i) => error * W.output[i]), c: new Array(D_h).fill(0) };
      for (let t = steps.length - 1; t >= 0; t--) d = cell.backward(through(tokens[t]), steps[t], d);
    }
    return G;
  }

  // Adam with PyTorch's defaults, after clipping the gradient's norm.
  function adam({ W }, rate, clip) {
    const [m, v] = [zerosLike(W), zerosLike(W)];
    let t = 0;
    return (G) => {
      const norm = Math.hypot(...Object.values(G).flatMap((g) => [...g]));
      const scale = Math.min(1, clip / (norm + 1e-6));
      const [first, second] = [1 - 0.9 ** ++t, 1 - 0.999 ** t];
      for (const name in W) {
        G[name].forEach((g, k) => {
          m[name][k] += 0.1 * (scale * g - m[name][k]);
          v[name][k] += 0.001 * ((scale * g) ** 2 - v[name][k]);
          W[name][k] -= (rate * m[name][k]) / first / (Math.sqrt(v[name][k] / second) + 1e-8);
        });
      }
    };
  }

  const accuracy = (net, sentences) =>
    sentences.filter(({ tokens, plural }) => forward(net, tokens).plural > 0.5 === !!plural).length / sentences.length;

  // One training. With one seed, all cells are given the same sentences in the same order.
  function start(cell, { seed, distance }) {
    const { hidden, rates, clip, batch, test_sentences } = Lecture.data.lab.settings;
    const [net, { draw }] = [create(cell, hidden, generator(2 * seed)), Lecture.grammar];
    const [random, step] = [generator(2 * seed + 1), adam(net, rates[cell], clip)];
    const test = draw(test_sentences, distance, true, random);
    return { net, score: () => accuracy(net, test), train: () => step(gradients(net, draw(batch, distance, false, random))) };
  }

  return { generator, create, forward, verdict, gradients, adam, start };
})();
