import itertools
import shutil
from pathlib import Path

import pytest
import spacy
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.training import Example
from spacy.util import fix_random_seed

from spacy_pasa.corpora.given import with_given_mentions
from spacy_pasa.corpora.timeml import read_timeml
from spacy_pasa.gold import GoldLink, TemporalGold, set_gold
from spacy_pasa.models import hub
from spacy_pasa.models.base import module_of
from spacy_pasa.models.optimizer import make_fine_tuner
from spacy_pasa.models.pieces import windows
from spacy_pasa.pipeline.tlinks import make_freeze_encoder
from spacy_pasa.text.reading import read_text, read_tokens

SAMPLES = Path(__file__).parents[3] / "assets/samples/timeml"


def pipeline(encoder, language="en", **settings):
    nlp = spacy.blank(language)
    model = {"@architectures": "spacy_pasa.TransformerSEC.v1", "encoder": str(encoder), "window": 200}
    nlp.add_pipe("tlink_classifier", config={"pretrained": None, "model": model | settings})
    return nlp


def started(encoder, **settings):
    fix_random_seed(0)
    nlp = pipeline(encoder, **settings)
    docs = read_timeml([SAMPLES / "bakery.tml"]).get_docs(nlp.vocab)
    examples = [Example(with_given_mentions(doc, pairs=True), doc) for doc in docs]
    nlp.initialize(lambda: examples)
    return nlp, examples, module_of(nlp.get_pipe("tlink_classifier").model)


def links_of(doc):
    return [link.to_dict() for link in doc._.tlinks]


@pytest.fixture(scope="module")
def tokenizer(tiny_bert):
    return started(tiny_bert)[2].encoder.tokenizer


def test_overfits_and_reloads_without_the_encoders_folder(tiny_bert, tmp_path):
    nlp, examples, _ = started(shutil.copytree(tiny_bert, tmp_path / "bert"), pair_width=32)
    optimizer = make_fine_tuner(learn_rate=0.005, encoder_rate=0.002)
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)
    assert nlp.evaluate(examples)["tlink_acc"] == 1
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "bert")
    loaded, doc = spacy.load(tmp_path / "saved"), examples[0].predicted
    assert links_of(loaded(doc.copy())) == links_of(nlp(doc.copy())) != []
    assert [links_of(loaded(text)) for text in ("", " \n")] == [[], []]


@pytest.mark.parametrize(("trained_layers", "trained"), [(None, {"0", "1"}), (1, {"1"})])
def test_only_the_wanted_layers_learn(tiny_bert, trained_layers, trained):
    nlp, examples, module = started(tiny_bert, trained_layers=trained_layers)
    before = {name: x.clone() for name, x in module.encoder.model.state_dict().items()}
    nlp.update(examples, sgd=make_fine_tuner())
    changed = [name for name, x in module.encoder.model.state_dict().items() if not x.equal(before[name])]
    assert {name.split(".")[2] for name in changed if name.startswith("encoder.layer")} == trained
    assert "embeddings.word_embeddings.weight" not in changed


@pytest.mark.parametrize("trained_layers", [None, 1])
def test_a_frozen_encoder_runs_once_and_without_dropout(tiny_bert, trained_layers):
    nlp, _, module = started(tiny_bert, trained_layers=trained_layers)
    pieces = (2, 9, 8, 7, 3)
    expected = module.encoder(pieces)
    assert not module.encoder.frozen_cache and not module.encoder.lower_cache
    make_freeze_encoder(0)(nlp, {"epoch": 0})
    states = module.encoder.train()(pieces)
    torch.testing.assert_close(states, expected)
    assert module.encoder(pieces) is states


def test_a_word_is_the_sum_of_its_pieces(tiny_bert):
    nlp, _, module = started(tiny_bert)
    architecture = nlp.get_pipe("tlink_classifier").model.attrs["architecture"]
    (encoded,) = architecture.encode(module.encoder, [read_tokens(nlp.make_doc("abc \n de"))])
    states = module.encoder(tuple(module.encoder.tokenizer.encode("abc de").ids))
    torch.testing.assert_close(encoded.vectors, torch.stack([states[1:4].sum(0), states[4:6].sum(0)]))


def test_a_piece_that_crosses_words_counts_for_each():
    from tokenizers import Tokenizer, models

    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in ("猫", "を見た", "。", "?")], unk_id=3))
    (window,) = windows(read_text("猫を見た。"), tokenizer, size=48)
    assert (window.pieces, window.members.tolist()) == ([0, 1, 2], [0, 1, 1, 1, 2])


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(
        st.sampled_from(["犬が走った。", "猫が寝て、" * 9, "x" * 70, " ", "\u200b", "ab cd", "\n\n"]),
        max_size=25,
    )
)
def test_cores_tile_any_text(tokenizer, parts):
    reading = read_text("".join(parts))
    cut = list(windows(reading, tokenizer, size=48))
    assert [w.start + i for w in cut for i in w.core] == list(range(len(reading.words)))
    assert all(len(w.pieces) <= 48 for w in cut)
    assert all(a.core.stop < len(a.bags) and b.core.start > 0 for a, b in itertools.pairwise(cut))


def test_windows_start_at_sentences(tokenizer):
    reading = read_text("犬が走った。" * 40)
    starts = [window.start for window in windows(reading, tokenizer, size=48)]
    assert len(starts) > 3 and set(starts) <= set(reading.sentences)


def test_long_japanese_text(tiny_bert):
    nlp = pipeline(tiny_bert, "ja", window=64)
    doc = nlp.make_doc("犬が走った。" * 60)
    events = [(6 * i + 2, 6 * i + 4) for i in range(60)]
    set_gold(doc, TemporalGold(events, [], [GoldLink(event, None, "E2D", "BEFORE") for event in events]))
    examples = [Example(with_given_mentions(doc, pairs=False), doc)]
    nlp.update(examples, sgd=nlp.initialize(lambda: examples))
    assert [link.source.text for link in nlp(examples[0].predicted)._.tlinks] == ["走っ"] * 60


@pytest.mark.parametrize(
    ("options", "message"),
    [({"window": 9}, "at least 52"), ({"window": 999}, "reads 256 pieces"), ({"trained_layers": 3}, "null")],
)
def test_bad_settings(tiny_bert, options, message):
    with pytest.raises(ValueError, match=message):
        started(tiny_bert, **options)


def test_remedies(tiny_bert, tmp_path, monkeypatch):
    with pytest.raises(OSError, match="Cannot load the encoder .* huggingface.co"):
        started(tmp_path)
    monkeypatch.setattr(hub, "find_spec", lambda name: None)
    with pytest.raises(ImportError, match=r"spacy-pasa\[transformers\]"):
        started(tiny_bert)
