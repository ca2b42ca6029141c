import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_pasa.nn.sec import Chains, Linker


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.lists(st.lists(st.integers(0, 5), max_size=4), min_size=1, max_size=6))
def test_links_follow_the_papers_equations(targets_by_source):
    torch.manual_seed(0)
    linker, mentions = Linker(4, n_labels={"E2D": 2}, chain=True, pair_width=0).eval(), torch.randn(6, 4)
    gru = torch.nn.GRU(4, 4, num_layers=2)
    gru.load_state_dict(
        {f"{name}_l{i}": x for i, cell in enumerate(linker.gru) for name, x in cell.state_dict().items()}
    )
    rows, wanted = [], []
    for source, targets in enumerate(targets_by_source):
        original = mentions[source]
        vectors = torch.cat([linker.dct[None], mentions[targets]])
        states = [original, *torch.maximum(gru(vectors, original.repeat(2, 1))[0], original)]
        wanted += [torch.cat([states[i], vector]) for i, vector in enumerate(vectors)]
        rows += [(source, target, step) for step, target in enumerate([-1, *targets])]
    torch.testing.assert_close(
        linker(mentions, Chains(*torch.tensor(rows).T, places=None)), torch.stack(wanted)
    )
