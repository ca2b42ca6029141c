"""The bundled `accurate` weights. They download XLM-R base."""

import sys

import pytest

import spacy_pasa
from spacy_pasa.cli.analyze import _default_workers
from spacy_pasa.models.base import module_of
from spacy_pasa.pipeline.weights import BUNDLES, TENSORS


@pytest.fixture(scope="module")
def accurate():
    return spacy_pasa.load("accurate")


def test_it_finds_omitted_arguments_event_nouns_and_links(accurate):
    doc = accurate("太郎は昨日パンを買って食べた。市が橋の修理を発表した。")
    found = {frame.lemma: {a.case: a.text for a in frame.arguments} for frame in doc._.frames}
    assert found["食べる"].items() >= {"NOM": "太郎", "ACC": "パン"}.items()
    assert found["修理"]["ACC"] == "橋"
    assert ("買っ", "BEFORE", "食べ") in [
        (x.source.text, x.relation, x.target and x.target.text) for x in doc._.tlinks
    ]


def test_a_text_reads_the_same_in_any_batch(accurate, results):
    texts = [
        "弟が犬に噛まれた。",
        "",
        " ",
        "㍿山田がﾊﾟﾝを売った。",
        "母が子に薬を飲ませたが、熱は下がらなかった。" * 4,
    ]
    assert [results(doc) for doc in accurate.pipe(texts)] == [results(accurate(text)) for text in texts]


def test_windows_lose_nothing(accurate):
    frames = accurate("市が橋を直した。" * 200)._.frames
    assert len(frames) == 200
    assert all({a.case: a.text for a in x.arguments} == {"NOM": "市", "ACC": "橋"} for x in frames)
    last = accurate("x" * 3000 + "。姉が歌った。")._.frames[-1]
    assert (last.arguments[0].case, last.arguments[0].text) == ("NOM", "姉")


def test_the_components_share_one_base_encoder(accurate):
    models = [module_of(pipe.model).encoder.transformer.model for _, pipe in accurate.pipeline]
    assert len({model.get_input_embeddings().weight.data_ptr() for model in models}) == 1


def test_the_command_starts_few_workers_for_it(monkeypatch):
    monkeypatch.setattr(sys.modules["spacy_pasa.cli.analyze"], "cpu_count", lambda: 16)
    assert (_default_workers("fast"), _default_workers("accurate")) == (16, 2)


@pytest.mark.parametrize(
    ("part", "megabytes"), [("fast/arguments", 20), ("fast/tlinks", 10), ("accurate", 25)]
)
def test_bundled_weights_keep_to_their_sizes(part, megabytes):
    assert 0 < sum(path.stat().st_size for path in (BUNDLES / part).rglob(TENSORS)) < megabytes * 10**6
