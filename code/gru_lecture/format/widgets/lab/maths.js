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
    const names = { gru: ["reset", "update", "candidate"], lstm: Lecture.lstm.names }[cell] ?? ["candidate"];
    const W = Object.fromEntries(names.map((name) => [name, uniform(D_h * width)]));
    for (let i = 0; i < D_h; i++) {
      if (cell === "lstm") W.forget[(i + 1) * width - 1] = Lecture.data.lab.settings.forget_bias;
      for (let j = 0; j < D_h && cell === "identity"; j++) W.candidate[i * width + j] = Number(i === j);
    }
    return { D_h, width, W: { ...W, output: uniform(D_h + 1) } };
  }

  function layer({ D_h, width }, W, h, token, activation) {
    return h.map((_, i) => {
      let a = W[i * width + D_h + token] + W[(i + 1) * width - 1];
      for (let j = 0; j < D_h; j++) a += W[i * width + j] * h[j];
      return activation(a);
    });
  }

  // A simple RNN is the GRU with r = z = 1.
  const gru = ({ W }, price = 0) => ({
    forward(layer, { h: before }) {
      const [r, z] = ["reset", "update"].map((name) => (W[name] ? layer(name, before) : before.map(() => 1)));
      const past = before.map((value, i) => r[i] * value);
      const candidate = layer("candidate", past);
      return { before, r, z, past, candidate, h: before.map((value, i) => (1 - z[i]) * value + z[i] * candidate[i]) };
    },
    backward(back, { before, r, z, past, candidate }, { h: dh }) {
      const dPast = back("candidate", dh.map((g, i) => g * z[i] * (1 - candidate[i] ** 2)), past, dh.map(() => 0));
      const dBefore = dh.map((g, i) => g * (1 - z[i]) + dPast[i] * r[i]);
      if (W.update) {
        back("update", dh.map((g, i) => (g * (candidate[i] - before[i]) + price) * z[i] * (1 - z[i])), before, dBefore);
        back("reset", dPast.map((g, i) => g * before[i] * r[i] * (1 - r[i])), before, dBefore);
      }
      return { h: dBefore };
    },
  });
  const cellOf = (net, price) => (net.W.forget ? Lecture.lstm : gru(net, price));

  // The probability of a plural verb, if it came after this state.
  const verdict = ({ D_h, W }, h) => sigmoid(h.reduce((a, value, i) => a + W.output[i] * value, W.output[D_h]));

  // A silenced unit is held at 0.
  function forward(net, tokens, silenced = -1) {
    const [cell, zeros] = [cellOf(net), new Array(net.D_h).fill(0)];
    let step = { h: zeros, c: zeros };
    const steps = tokens.map((token) => {
      step = cell.forward((name, h) => layer(net, net.W[name], h, token, name === "candidate" ? Math.tanh : sigmoid), step);
      if (silenced >= 0) step.h[silenced] = 0;
      return step;
    });
    return { steps, plural: verdict(net, step.h) };
  }

  // From the last word to the first. `visit(t, name, da, h)` is given ∂/∂a of each layer, which read h.
  function backward(net, steps, error, price, visit) {
    const [{ D_h, width, W }, cell] = [net, cellOf(net, price)];
    let d = { h: steps[0].h.map((_, i) => error * W.output[i]), c: new Array(D_h).fill(0) };
    for (let t = steps.length - 1; t >= 0; t--) {
      d = cell.backward((name, da, h, dh) => {
        visit(t, name, da, h);
        for (let i = 0; i < D_h; i++) for (let j = 0; j < D_h; j++) dh[j] += da[i] * W[name][i * width + j];
        return dh;
      }, steps[t], d);
    }
  }

  // ‖∂logit/∂x_t‖ at each word: how much the answer depends on it.
  function inputGradients(net, tokens) {
    const { D_h, width, W } = net;
    const dx = tokens.map(() => new Array(width - D_h - 1).fill(0));
    backward(net, forward(net, tokens).steps, 1, 0, (t, name, da) => {
      dx[t] = dx[t].map((sum, k) => da.reduce((a, g, i) => a + g * W[name][i * width + D_h + k], sum));
    });
    return dx.map((gradient) => Math.hypot(...gradient));
  }

  const zerosLike = (W) => Object.fromEntries(Object.entries(W).map(([k, w]) => [k, new Float64Array(w.length)]));

  // Of the mean over sentences of: cross-entropy + writeCost × mean z + readCost × Σ|output weight|.
  function gradients(net, sentences, writeCost, readCost) {
    const [{ D_h, width, W }, G] = [net, zerosLike(net.W)];
    for (const sentence of sentences) {
      const { steps, plural } = forward(net, sentence.tokens);
      const error = (plural - sentence.plural) / sentences.length;
      const price = writeCost / (sentences.length * steps.length * D_h);
      [...steps.at(-1).h, 1].forEach((value, i) => (G.output[i] += error * value));
      backward(net, steps, error, price, (t, name, da, h) => {
        const g = G[name];
        for (let i = 0; i < D_h; i++) {
          g[i * width + D_h + sentence.tokens[t]] += da[i];
          g[(i + 1) * width - 1] += da[i];
          for (let j = 0; j < D_h; j++) g[i * width + j] += da[i] * h[j];
        }
      });
    }
    for (let i = 0; i < D_h; i++) G.output[i] += readCost * Math.sign(W.output[i]);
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

  const accuracy = (net, sentences, silenced) =>
    sentences.filter(({ tokens, plural }) => forward(net, tokens, silenced).plural > 0.5 === !!plural).length / sentences.length;

  // One training. With one seed, all cells are given the same sentences in the same order.
  function start(cell, { seed, distance, costs }) {
    const { hidden, write_cost, read_cost, rates, penalised, warm_up, clip, batch, test_sentences } = Lecture.data.lab.settings;
    const [net, { draw }] = [create(cell, hidden, generator(2 * seed)), Lecture.grammar];
    const [random, step] = [generator(2 * seed + 1), adam(net, rates[cell], clip)];
    const test = draw(test_sentences, distance, true, random);
    let batches = 0;
    const prices = () => (costs && penalised.includes(cell) && ++batches > warm_up ? [write_cost, read_cost] : [0, 0]);
    return {
      net,
      parameters: Object.values(net.W).reduce((count, w) => count + w.length, 0),
      score: (silenced) => accuracy(net, test, silenced),
      train: () => step(gradients(net, draw(batch, distance, false, random), ...prices())),
    };
  }

  return { generator, create, forward, verdict, gradients, inputGradients, adam, accuracy, start };
})();
