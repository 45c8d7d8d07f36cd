"""`read_packed`, several times faster on a CPU. The experiments use it; the slides do not.

At 200 tokens, packing makes PyTorch's layers about ten times slower, so padding is masked instead:
a forward state never sees the padding after it, and the backward direction reads each sequence
reversed within its own length.
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from gru_lecture.sequence import Lengths, is_real, last_state, reverse

NAMES = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")


def scan(rnn: nn.RNNBase, x: Tensor, suffix: str) -> Tensor:
    """Run one direction of one layer of `rnn`, left to right: (B, T, d) -> (B, T, D_h)."""
    # A layer on the "meta" device has no weights of its own. It is called with those of `rnn`.
    kind: Callable[..., nn.Module] = type(rnn)
    blank = kind(x.shape[2], rnn.hidden_size, batch_first=True, device="meta")
    borrowed: dict[str, Tensor] = {f"{name}_l0": rnn.get_parameter(name + suffix) for name in NAMES}
    return torch.func.functional_call(blank, borrowed, x)[0]


def read_masked(rnn: nn.RNNBase, x: Tensor, lengths: Lengths) -> tuple[Tensor, Tensor]:
    """Return the layer's output, with 0 at padding, and h_n."""
    lengths = torch.as_tensor(lengths)
    if lengths.min() == x.shape[1]:  # nothing to mask
        output, state = rnn(x)
        return output, (state[0] if isinstance(rnn, nn.LSTM) else state)
    h_n = []
    for layer in range(rnn.num_layers):
        states = scan(rnn, x, f"_l{layer}")
        h_n.append(last_state(states, lengths))
        if rnn.bidirectional:
            back = scan(rnn, reverse(x, lengths), f"_l{layer}_reverse")
            h_n.append(last_state(back, lengths))
            states = torch.cat([states, reverse(back, lengths)], dim=-1)
        x = states
    return x * is_real(lengths, x.shape[1]), torch.stack(h_n)


class Masking:
    """A mixin that makes a model of models.py read with `read_masked`. List it first."""

    rnn: nn.RNNBase

    def read(self, x: Tensor, lengths: Lengths) -> tuple[Tensor, Tensor]:
        return read_masked(self.rnn, x, lengths)
