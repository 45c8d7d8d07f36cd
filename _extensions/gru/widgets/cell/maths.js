// One unit, with unit weights and no bias in the candidate.
Lecture.maths.step = ({ x, h, r, z }) => {
  const past = r * h;
  const candidate = Math.tanh(past + x);
  const [kept, written] = [(1 - z) * h, z * candidate];
  return { past, candidate, kept, written, next: kept + written };
};

// To two decimals, with the written part taking up the rounding, so that the sum shown is right.
Lecture.maths.rounded = (step) => {
  const [kept, next] = [step.kept, step.next].map((value) => Number(value.toFixed(2)));
  return { ...step, kept, next, written: next - kept };
};
