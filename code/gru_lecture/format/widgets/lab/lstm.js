// One step of the laboratory's LSTM, forwards and backwards. maths.js has the layers and the loop.
Lecture.lstm = (() => {
  /**
   * @typedef {number[]} Vector
   * @typedef {Record<"before" | "memory" | "f" | "i" | "o" | "candidate" | "c" | "h", Vector>} Step
   */

  /**
   * @param {(name: string, h: Vector) => Vector} layer a gate or the candidate, at this word
   * @param {{ h: Vector, c: Vector }} previous
   * @returns {Step}
   */
  function forward(layer, { h: before, c: memory }) {
    const [f, i, o, candidate] = ["forget", "input", "show", "candidate"].map((name) =>
      layer(name, before),
    );
    const c = memory.map((value, k) => f[k] * value + i[k] * candidate[k]);
    const h = c.map((value, k) => o[k] * Math.tanh(value));
    return { before, memory, f, i, o, candidate, c, h };
  }

  /**
   * From the gradients of this step's h and c to those of the previous step's.
   * @param {(name: string, da: Vector, h: Vector, dh: Vector) => void} back through a layer
   * @param {Step} step
   * @param {{ h: Vector, c: Vector }} d
   */
  function backward(back, { before, memory, f, i, o, candidate, c }, d) {
    const dc = d.c.map((g, k) => g + d.h[k] * o[k] * (1 - Math.tanh(c[k]) ** 2));
    const towards = {
      forget: dc.map((g, k) => g * memory[k] * f[k] * (1 - f[k])),
      input: dc.map((g, k) => g * candidate[k] * i[k] * (1 - i[k])),
      show: d.h.map((g, k) => g * Math.tanh(c[k]) * o[k] * (1 - o[k])),
      candidate: dc.map((g, k) => g * i[k] * (1 - candidate[k] ** 2)),
    };
    const dBefore = before.map(() => 0);
    for (const [name, da] of Object.entries(towards)) back(name, da, before, dBefore);
    return { h: dBefore, c: dc.map((g, k) => g * f[k]) };
  }

  return { names: ["forget", "input", "show", "candidate"], forward, backward };
})();
