from spacy_pasa.gold import GoldLink, TemporalGold
from spacy_pasa.records import Mention, TLink
from spacy_pasa.scoring.tlinks import TLinkScorer
from spacy_pasa.temporal.baseline import rule_relation
from spacy_pasa.text.reading import read_text


def test_missed_links_are_wrong_and_disputed_ones_are_left_out():
    a, b, c, time = (3, 5), (8, 9), (12, 14), (0, 2)
    links = [
        GoldLink(a, None, "E2D", "BEFORE"),
        GoldLink(b, None, "E2D", "BEFORE"),
        GoldLink(c, None, "E2D", None),
        GoldLink(a, time, "E2T", "OVERLAP"),
        GoldLink(a, c, "MAT", "BEFORE"),
    ]
    gold = TemporalGold([a, b, c], [time], links, complete=True, values=["2024"])
    first, last, when = (
        Mention(*chars, "", value, None) for chars, value in ((a, None), (c, None), ((0, 1), "2024"))
    )
    said = [
        TLink(first, None, "E2D", "BEFORE", 1),
        TLink(last, None, "E2D", "AFTER", 1),
        TLink(first, when, "E2T", "AFTER", 1),
        TLink(first, last, "E2E", "BEFORE", 1),
        TLink(last, when, "E2T", "AFTER", 1),
    ]
    scorer = TLinkScorer()
    scorer.add(gold, [first, last], [when], said)
    table = scorer.table()
    assert [table[group]["accuracy"] for group in ("E2D", "E2T", "E2E")] == [0.5, 0, 1]
    assert table["links"] == {"p": 0.5, "r": 0.5, "f": 0.5}
    assert (table["events"]["f"], table["times"]["f"], table["time_values"]["accuracy"]) == (0.8, 0, 1)


def test_the_rule_baseline_reads_tense_and_connectives():
    reading, events = read_text("寝る前に歯を磨いた。"), [(0, 2), (6, 8)]
    assert rule_relation(reading, events, events[0], None, "E2D") == "BEFORE"
    assert rule_relation(reading, events, *events, "E2E") == "AFTER"
