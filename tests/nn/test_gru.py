import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from spacy_pasa.nn.gru import BiGRU, pack


def torch_twin(gru):
    half = gru.weight.shape[1]
    twin = torch.nn.GRU(2 * half, half, bidirectional=True).double()
    for direction, suffix in enumerate(("l0", "l0_reverse")):
        getattr(twin, f"weight_ih_{suffix}").data = gru.input.weight.data.chunk(2)[direction]
        getattr(twin, f"bias_ih_{suffix}").data = gru.input.bias.data.chunk(2)[direction]
        getattr(twin, f"weight_hh_{suffix}").data = gru.weight.data[direction].T.contiguous()
        getattr(twin, f"bias_hh_{suffix}").data = gru.bias.data[direction, 0]
    return twin


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(st.integers(1, 150), min_size=1, max_size=6))
def test_states_and_gradients_are_those_of_torch(lengths):
    torch.manual_seed(0)
    gru = BiGRU(8).double()
    gru.bias.data.normal_()
    twin = torch_twin(gru)
    x = torch.randn(sum(lengths), 8, dtype=torch.double, requires_grad=True)
    pull = torch.randn_like(x)

    ours = gru(x, pack(torch.tensor(lengths)))
    theirs = torch.cat(unpack_sequence(twin(pack_sequence(x.split(lengths), enforce_sorted=False))[0]))
    d_x, d_weight, d_bias = torch.autograd.grad(ours, (x, gru.weight, gru.bias), pull)
    wanted = torch.autograd.grad(theirs, (x, twin.weight_hh_l0_reverse, twin.bias_hh_l0), pull)

    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close((d_x, d_weight[1].T, d_bias[0, 0]), wanted)
    with torch.no_grad():
        torch.testing.assert_close(gru(x, pack(torch.tensor(lengths))), theirs)
        distinct, types = x[:3], torch.arange(len(x)) % len(x[:3])
        packing = pack(torch.tensor(lengths))
        torch.testing.assert_close(gru(distinct, packing, types), gru(distinct[types], packing))
