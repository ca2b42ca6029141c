"""Results on a Doc that is saved, cut, joined or retokenized; and the extensions that read them."""

import datetime
import json
import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_pasa import extensions

TEXT = "姉が昨日本を買った。すぐに読んだ。"


def dicts(doc):
    return [record.to_dict() for record in (*doc._.frames, *doc._.tlinks, *doc._.timeline)]


def through_doc_bin(doc):
    return next(
        DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes()).get_docs(spacy.Vocab())
    )


@pytest.mark.parametrize(
    "copy",
    [
        Doc.copy,
        through_doc_bin,
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
    ],
)
def test_a_saved_doc_keeps_everything(blank, copy):
    doc = blank.make_doc(TEXT)
    doc._.dct = datetime.datetime(2024, 5, 10, 23, 59)
    restored = copy(blank(doc))
    assert json.dumps(dicts(restored)) == json.dumps(dicts(doc)) != "[]"
    assert restored._.dct == datetime.date(2024, 5, 10)


def test_joined_docs_shift_their_results(blank):
    first, second = blank("雨が降った。"), blank(TEXT)
    joined = Doc.from_docs([first, second])
    assert repr(joined._.frames) == repr(first._.frames + second._.frames)
    assert repr(joined._.tlinks) == repr(first._.tlinks + second._.tlinks)
    assert all(a.span.text == a.text for frame in joined._.frames for a in frame.arguments if a.span)


def test_an_argument_that_is_cut_off_never_points_at_other_words(blank):
    doc = blank(TEXT)
    assert "姉" in [argument.text for argument in doc._.frames[-1].arguments]
    part = list(doc.sents)[1].as_doc(copy_user_data=True)
    for cut in (part, Doc.from_docs([blank.make_doc("猫は去年魚を取った。"), part], ensure_whitespace=False)):
        (frame,) = cut._.frames
        assert frame.lemma == "読む" and not [argument for argument in frame.arguments if argument.span]
        assert [link.category for link in cut._.tlinks] == ["E2D"]


def test_retokenizing_widens_spans_and_keeps_offsets(blank):
    doc = blank(TEXT)
    before = dicts(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    assert dicts(doc) == before
    assert doc._.frames[0].arguments[0].span.text == "姉が"


def test_span_extensions(blank):
    doc = blank(TEXT)
    first, second = doc.sents
    assert [frame.lemma for frame in second._.frames] == ["読む"]
    assert doc._.frames[0].predicate._.arguments == doc._.frames[0].arguments
    assert first._.tlinks + second._.tlinks == doc._.tlinks
    assert doc[0:1]._.arguments == () and first._.time_value is None


def test_running_again_replaces_the_results(blank):
    doc = blank(TEXT)
    doc.spans["predicates"], doc.spans["events"] = [], []
    assert blank(doc)._.frames == doc._.tlinks == ()


def test_given_mentions_are_used_as_given(blank):
    doc = blank.make_doc("市は橋の修理を発表した。住民は喜んだ。")
    doc.spans["predicates"] = doc.spans["events"] = [doc.char_span(7, 11)]
    doc.spans["event_nouns"], doc.spans["times"] = [doc.char_span(4, 6)], [doc.char_span(0, 1)]
    doc = blank(doc)
    assert [(frame.text, frame.lemma, frame.kind) for frame in doc._.frames] == [
        ("修理", "修理", "event_noun"),
        ("発表した", "発表", "predicate"),
    ]
    assert doc._.frames[1].arguments[0].text == "市"
    assert [span.text for span in doc._.events + doc._.times] == ["発表した", "市"]


def test_the_timeline_reads_who_did_what_and_when(blank):
    doc = blank.make_doc("昨日届いた。来週返品したい。")
    doc._.dct = "2024-05-10"
    first, second = blank(doc)._.timeline
    assert (first.time_value, first.event.text, first.frame.modality, first.after) == (
        "2024-05-09",
        "届い",
        "asserted",
        (),
    )
    assert (second.time_value, second.frame.modality, second.after) == ("2024-W20", "wish", (first.event,))


@pytest.mark.parametrize("value", ["5月10日", "2024-02-30", 20240510])
def test_a_bad_dct_is_refused(blank, value):
    with pytest.raises(ValueError, match="doc._.dct takes a date"):
        blank.make_doc("")._.dct = value


def test_a_later_format_is_refused(blank):
    doc = blank(TEXT).copy()
    doc.user_data = {key: (2, *value[1:]) for key, value in doc.user_data.items()}
    with pytest.raises(ValueError, match="format 2"):
        extensions.get_frames(doc)


def test_a_doc_in_format_1_opens(blank):
    doc = blank.make_doc("犬が走った")
    argument = ("NOM", -2, -2, "犬", "犬", "が", "dep", 0.9)
    frame, link = ("走る", "active", False, "asserted", (argument,)), ("E2D", None, None, None, "BEFORE", 0.8)
    doc.user_data["._.", "spacy_pasa.predicate:走っ", 2, 4] = (1, frame)
    doc.user_data["._.", "spacy_pasa.event:走っ", 2, 4] = (1, (link,))
    assert repr(doc._.frames) == "(Frame('走る', predicate, NOM='犬'),)"
    assert repr(doc._.tlinks) == "(TLink('走っ' BEFORE DCT, E2D, 0.80),)"


def test_sentences_that_are_cut_out_and_joined_keep_their_frames(blank):
    parts = [
        sentence.as_doc(copy_user_data=True)
        for sentence in blank("犬が走った。猫が眠った。鳥が鳴いた。").sents
    ]
    assert [frame.lemma for frame in Doc.from_docs(parts[::2], ensure_whitespace=False)._.frames] == [
        "走る",
        "鳴く",
    ]


@pytest.mark.parametrize(
    "text, lemma",
    [
        ("映画を見た", "見る"),
        ("「見た」と", "見る"),
        ("読むかもしれない", "読む"),
        ("お待ちしている", "待つ"),
        ("降るようだ", "降る"),
    ],
)
def test_the_head_of_a_given_predicate(blank, text, lemma):
    doc = blank.make_doc(text)
    doc.spans["predicates"], doc.spans["event_nouns"] = [doc[:]], []
    assert [frame.lemma for frame in blank(doc)._.frames] == [lemma]


def test_two_given_predicates_with_one_head_are_refused(blank):
    doc = blank.make_doc("買って帰る")
    doc.spans["predicates"] = [doc[:1], doc[:2]]
    with pytest.raises(ValueError, match="one head word"):
        blank(doc)


def test_any_token_of_a_predicate_has_its_arguments(blank):
    doc = blank("委員会が申し込んだ。")
    assert doc[3:4]._.arguments == doc[4:5]._.arguments != ()
