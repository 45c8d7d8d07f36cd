// As gru_lecture.counts: the equations have one bias per block, and PyTorch two.
Lecture.maths.parameters = ({ cell, directions, layers, d, hidden, vocabulary, classes }, biases) => {
  const layer = (inputs) => directions * Lecture.data.blocks[cell] * hidden * (inputs + hidden + biases);
  return {
    embedding: vocabulary * d,
    recurrent: layer(d) + (layers - 1) * layer(directions * hidden),
    output: classes * (directions * hidden + 1),
  };
};
