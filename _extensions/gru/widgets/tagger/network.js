// The trained taggers: embeddings, nn.GRU's recurrence and a linear layer. Nothing touches the page.
Lecture.network = (() => {
  const sigmoid = (a) => 1 / (1 + Math.exp(-a));

  function dequantize({ shape, scale, int8 }) {
    const bytes = atob(int8);
    const values = new Float64Array(bytes.length);
    for (let k = 0; k < values.length; k++) values[k] = ((bytes.charCodeAt(k) << 24) >> 24) * scale;
    return { values, width: shape.at(-1) };
  }

  function affine({ values, width }, x, bias) {
    const y = new Float64Array(bias.values.length);
    for (let i = 0; i < y.length; i++) {
      let sum = bias.values[i];
      for (let j = 0, k = i * width; j < width; j++, k++) sum += values[k] * x[j];
      y[i] = sum;
    }
    return y;
  }

  function softmax(logits) {
    const top = Math.max(...logits);
    const weights = Array.from(logits, (logit) => Math.exp(logit - top));
    const total = weights.reduce((a, b) => a + b);
    return weights.map((weight) => weight / total);
  }

  function load(stored) {
    const w = Object.fromEntries(Object.entries(stored).map(([k, v]) => [k, dequantize(v)]));
    const suffixes = "rnn.weight_ih_l0_reverse" in w ? ["_l0", "_l0_reverse"] : ["_l0"];
    const D_h = w["rnn.weight_hh_l0"].width;

    const embed = (rows) => Float64Array.from(rows.flatMap((row, k) => {
      const { values, width } = w[`embeddings.${k}.weight`];
      return [...values.subarray(row * width, (row + 1) * width)];
    }));

    // V x + b for each direction. A keystroke changes one word, so the others' are remembered.
    const remembered = new Map();
    function project(rows) {
      const key = rows.join();
      if (remembered.size > 2000) remembered.clear();
      if (!remembered.has(key)) {
        const x = embed(rows);
        remembered.set(key, suffixes.map((s) => affine(w["rnn.weight_ih" + s], x, w["rnn.bias_ih" + s])));
      }
      return remembered.get(key);
    }

    // a is V x + b. The stored weights are PyTorch's, whose z is 1 - z in the lecture.
    function step(suffix, a, before) {
      const u = affine(w["rnn.weight_hh" + suffix], before, w["rnn.bias_hh" + suffix]);
      return before.map((h, i) => {
        const [r, z] = [sigmoid(a[i] + u[i]), 1 - sigmoid(a[D_h + i] + u[D_h + i])];
        return (1 - z) * h + z * Math.tanh(a[2 * D_h + i] + r * u[2 * D_h + i]);
      });
    }

    function classify(states) {
      const joined = new Float64Array(states.length * D_h);
      states.forEach((h, k) => joined.set(h, k * D_h));
      const logits = affine(w["linear.weight"], joined, w["linear.bias"]);
      const probabilities = softmax(logits);
      const best = probabilities.indexOf(Math.max(...probabilities));
      return { logits, probabilities, best, tag: Lecture.data.tags[best] };
    }

    function run(rows) {
      const x = rows.map(project);
      const ways = suffixes.map((suffix, backward) => {
        const [states, move] = [new Array(x.length), backward ? -1 : 1];
        for (let t = backward ? x.length - 1 : 0; t in x; t += move) {
          states[t] = step(suffix, x[t][backward], states[t - move] ?? new Float64Array(D_h));
        }
        return states;
      });
      return { words: x.map((_, t) => classify(ways.map((states) => states[t]))) };
    }
    return { run };
  }

  // Each is unpacked when it first runs, so that the deck opens sooner.
  const lazy = (stored, net) => ({ run: (rows) => (net ??= load(stored)).run(rows) });
  return Object.fromEntries(Object.entries(Lecture.data.weights ?? {}).map(([k, w]) => [k, lazy(w)]));
})();
