"""Both GRUs against the values in ONNX Runtime's tests, which are kept with the corpora."""

import json

import pytest
import torch

from gru_lecture.cells import GRUCell, GRUCellResetAfter
from gru_lecture.data.folder import corpus_folder
from gru_lecture.sequence import unroll
from support import missing, read


@pytest.mark.parametrize("kind, reset", [(GRUCell, "before"), (GRUCellResetAfter, "after")])
def test_both_grus_match_the_published_vector(kind, reset):
    path = corpus_folder() / "gru-published-vector.json"
    if not path.exists():
        missing(f"ONNX Runtime's GRU vector is not at {path}")
    vector = json.loads(read(path))
    X, W, R, B, Y = (torch.tensor(vector[key]).double() for key in [*"XWRB", f"Y_reset_{reset}"])
    weights = torch.cat([R, W], dim=1).chunk(3)
    b_input, b_state = B.view(2, 3, 3)
    cell = kind(1, 3).double()
    # ONNX lists the update gate first, and its z is the lecture's 1 - z.
    for k, (layer, sign) in enumerate([(cell.update, -1), (cell.reset, 1), (cell.candidate, 1)]):
        layer.weight.data = sign * weights[k]
        layer.bias.data = sign * (b_input[k] + b_state[k])
    if reset == "after":
        cell.candidate.bias.data = b_input[2]
        cell.b_hn.data = b_state[2]
    states, _ = unroll(cell, X.transpose(0, 1), [2, 2])
    torch.testing.assert_close(states.transpose(0, 1), Y, rtol=0, atol=1e-6)  # published in float32
