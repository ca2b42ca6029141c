"""The bundled encoder with an adapted transformer, and distillation from it."""

from pathlib import Path

import pytest
import spacy
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.training import Example
from spacy.util import fix_random_seed

import spacy_pasa
from spacy_pasa.corpora.knp import read_knp
from spacy_pasa.experiments.teach import label
from spacy_pasa.gold import TemporalGold, get_gold, set_gold
from spacy_pasa.models import hub
from spacy_pasa.models.base import module_of
from spacy_pasa.models.context import encoder_input
from spacy_pasa.models.pointer.teaching import taught_lessons
from spacy_pasa.models.windows import windows
from spacy_pasa.nn.adapted import AdaptedTransformer
from spacy_pasa.text.reading import read_text

SAMPLES = Path(__file__).parents[2] / "assets/samples/knp"
POINTER = {"@architectures": "spacy_pasa.Pointer.v1", "width": 32, "unit_depth": 1, "word_dropout": 0.0}


def started(**settings):
    fix_random_seed(0)
    nlp, examples = spacy.blank("ja"), []
    nlp.add_pipe("pasa_labeler", config={"pretrained": None, "model": POINTER | settings})
    for text, gold in map(read_knp, sorted(SAMPLES.glob("*.knp"))):
        set_gold(reference := nlp.make_doc(text), gold)
        examples.append(Example(nlp.make_doc(text), reference))
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 0.01
    return nlp, examples, optimizer


def arguments(doc):
    return [(frame.lemma, [(a.case, a.text) for a in frame.arguments]) for frame in doc._.frames]


@pytest.fixture(scope="module")
def encoder(tiny_bert):
    return module_of(started(transformer=str(tiny_bert))[0].get_pipe("pasa_labeler").model).encoder


def test_only_the_adapters_are_trained_and_saved(tiny_bert, tmp_path):
    nlp, examples, optimizer = started(transformer=str(tiny_bert), frozen_layers=1, rank=2)
    transformer = module_of(nlp.get_pipe("pasa_labeler").model).encoder.transformer
    frozen = {name: x.clone() for name, x in transformer.model.named_buffers()}
    for _ in range(80):
        nlp.update(examples, sgd=optimizer)
    assert nlp.evaluate(examples)["pasa_f"] == 1
    assert all(x.equal(frozen[name]) for name, x in transformer.model.named_buffers())
    saved = transformer.model.state_dict()
    assert len(saved) == 12 and all(".layer.1." in name and x.any() for name, x in saved.items())
    nlp.to_disk(tmp_path)
    assert arguments(spacy.load(tmp_path)(examples[0].text)) == arguments(nlp(examples[0].text))


@pytest.mark.parametrize("kind", ["bert", "xlm-roberta", "distilbert", "deberta-v2", "modernbert"])
def test_any_encoder_takes_adapters_and_padding_changes_nothing(kind):
    from transformers import AutoConfig, AutoModel

    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    model = AutoModel.from_config(AutoConfig.for_model(kind, vocab_size=20, pad_token_id=1, **sizes))
    transformer = AdaptedTransformer(model, None, rank=2, frozen_layers=0)
    pieces = [[2, 5, 3], [2, 7, 8, 9, 10, 3]]
    with torch.no_grad():
        alone = torch.cat([transformer.eval()([own]) for own in pieces])
        torch.testing.assert_close(transformer(pieces), alone)
    (transformer.train()(pieces) * torch.randn(9, 32)).sum().backward()
    assert all(x.grad.any() for name, x in transformer.named_parameters() if name.endswith("up"))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.lists(
        st.sampled_from(["犬が走った。", "猫", "a" * 40, "㍿", "\n\n", " ", "犬と猫、" * 90]),
        min_size=1,
        max_size=12,
    )
)
def test_every_word_gets_one_vector(encoder, parts):
    if batch := list(windows(read_text("".join(parts)))):
        with torch.no_grad():
            words = encoder_input(encoder, batch)
        assert words.context.shape == (len(words.features), 64) and words.context.isfinite().all()


def test_a_missing_extra_or_encoder_names_its_remedy(monkeypatch, tmp_path):
    with pytest.raises(OSError, match="Cannot load the encoder .* huggingface.co"):
        started(transformer=str(tmp_path))
    monkeypatch.setattr(hub, "find_spec", lambda name: None)
    with pytest.raises(ImportError, match=r"pip install 'spacy-pasa\[transformers\]'"):
        started(transformer=str(tmp_path))


def test_a_student_learns_a_teachers_arguments_from_unlabelled_text():
    teacher, examples, optimizer = started()
    for _ in range(100):
        teacher.update(examples, sgd=optimizer)
    student, _, optimizer = started(width=48)
    docs = label(teacher, ["", *(example.text for example in examples)]).get_docs(student.vocab)
    lessons = [Example(doc, doc) for doc in docs]
    for _ in range(100):
        student.update(lessons, sgd=optimizer)
    assert student.evaluate(examples)["pasa_f"] == teacher.evaluate(examples)["pasa_f"] == 1
    with pytest.raises(ValueError, match="The teacher knew the roles"):
        taught_lessons(lessons[1].reference, ["NOM"])


def test_a_teachers_links_become_training_data():
    teacher = spacy_pasa.load(components=["tlink_classifier"])
    text = "昨日、橋が壊れた。市は来月直す。"
    (doc,) = label(teacher, [text]).get_docs(teacher.vocab)
    taught = {(x.source[0], x.target and x.target[0], x.relation) for x in get_gold(doc, TemporalGold).links}
    assert taught == {
        (x.source_mention.start_char, x.target_mention and x.target_mention.start_char, x.relation)
        for x in teacher(text)._.tlinks
    }
    assert (5, None, "BEFORE") in taught
