import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch.nn import functional as F

from spacy_pasa.nn.dropout import Dropout
from spacy_pasa.nn.products import linear


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.integers(0, 3000), st.sampled_from([torch.float32, torch.float64]))
def test_linear_is_torchs(rows, dtype):
    torch.manual_seed(0)
    x, weight, bias = (torch.randn(*shape, dtype=dtype) for shape in ((rows, 12), (12, 5), (5,)))
    with torch.no_grad():
        torch.testing.assert_close(linear(x, weight.T, bias), F.linear(x, weight.T, bias))


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = Dropout(0.3)(ones := torch.ones(333, 301))
    assert abs((dropped == 0).float().mean() - 0.3) < 0.01 and abs(dropped.mean() - 1) < 0.01
    assert Dropout(0.3).eval()(ones).equal(ones)
