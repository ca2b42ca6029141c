import json

import pytest
from spacy.vocab import Vocab

from spacy_pasa.corpora.jsonl import read_jsonl
from spacy_pasa.gold import ArgumentGold, GoldLink, TemporalGold, get_gold
from spacy_pasa.records import CASES

TEXT = "昨日、隣の太郎さんが本を買った。花子も本を読んでいる。"
READ = {"predicate": "読ん", "start_char": 21, "end_char": 23}


@pytest.fixture
def convert(tmp_path):
    def convert(*records, **options):
        lines = [
            x if isinstance(x, str) else json.dumps({"text": TEXT} | x, ensure_ascii=False) for x in records
        ]
        (tmp_path / "a.jsonl").write_text("\n".join(lines), encoding="utf-8")
        return list(read_jsonl([tmp_path / "a.jsonl"], **options).get_docs(Vocab()))

    return convert


@pytest.fixture
def slots(convert):
    """The known cases of the frame 読ん, with the start of each head word."""

    def slots(*arguments, **frame):
        [doc] = convert({"frames": [READ | {"arguments": arguments} | frame]})
        [found] = get_gold(doc, ArgumentGold).frames
        return {
            case: [a if isinstance(a, str) else a[0] for a in slot.arguments]
            for case, slot in found.slots.items()
        }

    return slots


@pytest.mark.parametrize(
    "argument, answer",
    [
        ({"text": "本", "start_char": 10, "end_char": 11, "head_char": 10}, 10),
        ({"text": "本"}, 19),
        ({"text": "花子", "start_char": 10, "end_char": 11, "head_char": 10}, 16),
        ({"text": "隣の太郎さんが"}, 5),
        ({"text": "隣", "start_char": 3, "end_char": 9, "head_char": 6}, 3),
        ({"start_char": 16, "end_char": 18}, 16),
        ({"text": "[著者]"}, "author"),
        ({"exophor": "reader"}, "reader"),
        ({"text": "花子", "exophor": "author", "category": "exophora"}, 16),
        (
            {"text": "花子", "start_char": 16, "end_char": 18, "exophor": "author", "category": "dep"},
            "author",
        ),
    ],
)
def test_edited_arguments(slots, argument, answer):
    assert slots({"case": "NOM"} | argument) == {"NOM": [answer]}


def test_unmarked_cases_are_unknown_and_empty_ones_known(slots):
    subject = {"case": "が", "text": "花子"}
    assert slots(subject, empty=["DAT"]) == {"NOM": [16], "DAT": []}
    assert slots(subject, complete=True) == dict.fromkeys(CASES, []) | {"NOM": [16]}
    assert slots(subject, subject | {"text": "太郎"}) == {"NOM": [16, 5]}


def test_offsets_follow_an_edit_of_the_text(convert):
    frame = READ | {"arguments": [{"case": "ACC", "text": "本", "start_char": 10, "end_char": 11}]}
    [doc] = convert({"text": "さて" + TEXT, "frames": [frame]})
    [found] = get_gold(doc, ArgumentGold).frames
    assert (found.word, found.slots["ACC"].arguments) == ((23, 25), [(12, 13)])


def test_no_frame_and_whole_documents(convert):
    frames = [{"predicate": "読んでいる"}, {"predicate": "隣", "kind": "none"}]
    partial, whole = convert({"frames": frames}, {}, {"complete": True})
    gold = get_gold(partial, ArgumentGold)
    assert [(frame.word, frame.kind) for frame in gold.frames] == [((21, 23), "predicate"), ((3, 4), None)]
    assert not gold.complete and get_gold(partial, TemporalGold) is None
    assert get_gold(whole, ArgumentGold).complete and get_gold(whole, TemporalGold).complete


def test_links_by_their_words(convert):
    links = [
        {"source": "買っ", "relation": "before"},
        {"source": "買っ", "target": "昨日", "relation": "OVERLAP"},
        {"source": {"text": "買っ", "start_char": 3}, "target": "読ん", "category": "E2D", "relation": None},
    ]
    [doc] = convert({"dct": "2024/5/1", "times": ["昨日"], "tlinks": links})
    gold = get_gold(doc, TemporalGold)
    assert (gold.events, gold.times, gold.complete, str(doc._.dct)) == (
        [(12, 14), (21, 23)],
        [(0, 2)],
        False,
        "2024-05-01",
    )
    assert gold.links == [
        GoldLink((12, 14), None, "E2D", "BEFORE"),
        GoldLink((12, 14), (0, 2), "E2T", "OVERLAP"),
        GoldLink((12, 14), (21, 23), "E2E", None),
    ]


def test_only_checked(convert):
    record = {"frames": [{"predicate": "買っ"}, READ | {"checked": True}], "events": ["買っ"]}
    part, whole = convert(record, {"frames": [READ]}, record | {"checked": True}, only_checked=True)
    assert len(get_gold(part, ArgumentGold).frames) == 1 and get_gold(part, TemporalGold) is None
    assert len(get_gold(whole, ArgumentGold).frames) == 2 and get_gold(whole, TemporalGold).events
    with pytest.raises(ValueError, match="Nothing is marked"):
        convert({"frames": [READ]}, only_checked=True)


def test_labels_of_ones_own(convert):
    [doc] = convert({"frames": [READ | {"arguments": [{"case": "Agent", "text": "花子"}]}]}, labels=["Agent"])
    assert list(get_gold(doc, ArgumentGold).frames[0].slots) == ["Agent"]


def test_records_may_be_indented(convert):
    record = json.dumps({"text": TEXT, "frames": [READ]}, indent=2)
    assert len(convert(record, record)) == 2
    with pytest.raises(ValueError, match="line 13: not JSON"):
        convert(record, record.replace('"frames"', "frames"))


def test_every_wrong_record_is_named_by_its_line(convert):
    wrong = {
        "frames[0]: arguments[0]: '猫' is not in the text": {
            "frames": [READ | {"arguments": [{"case": "NOM", "text": "猫"}]}]
        },
        "not JSON": '{"text": "雨"',
        "frames[0]: arguments[0]: 'NMO' is none of": {
            "frames": [READ | {"arguments": [{"case": "NMO", "text": "本"}]}]
        },
        "frames[0].emtpy: there is no such key": {"frames": [READ | {"emtpy": ["ACC"]}]},
        "frames[0]: ACC is listed as empty": {
            "frames": [READ | {"empty": ["ACC"], "arguments": [{"case": "ACC", "text": "本"}]}]
        },
        "events[0]: '本' stands 2 times in the text. Add a start_char: one of [10, 19]": {"events": ["本"]},
        "tlinks[0]: '買っ' is not among the complete events": {
            "complete": True,
            "tlinks": [{"source": "買っ", "relation": "BEFORE"}],
        },
        "expected an object": "[]",
        "text: Field required": "{}",
    }
    with pytest.raises(ValueError) as error:
        convert({"frames": [READ]}, *wrong.values())
    for number, (line, cause) in enumerate(zip(str(error.value).splitlines(), wrong, strict=True), 2):
        assert f"a.jsonl, line {number}: {cause}" in line
