from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_pasa.corpora.unlabelled import cut, without

HELD_OUT = "市は3月から、駅前の古い橋を架け替える工事を始めると発表した。"


def test_text_that_shares_a_run_with_held_out_text_is_dropped():
    widened = "昨日、" + HELD_OUT.replace("3", "３").replace("橋", "橋\n")
    assert without([widened, "駅前の古い橋を渡った。", "駅前の古い橋を渡った。"], [HELD_OUT]) == [
        "駅前の古い橋を渡った。"
    ]


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.sampled_from([HELD_OUT, "「はい。", "」", "\n", "あ" * 200]), max_size=30))
def test_passages_are_bounded_excerpts(parts):
    text = "".join(parts)
    assert all(passage in text and len(passage) <= 300 for passage in cut(text))


def test_passages_end_with_a_sentence():
    assert list(cut(HELD_OUT * 7)) == [HELD_OUT * 3] * 2
