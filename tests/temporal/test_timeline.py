import datetime
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_pasa.records import Frame, Mention, TLink
from spacy_pasa.temporal.timeline import build_timeline

EVENTS = {name: Mention(2 * n, 2 * n + 2, name, None, None) for n, name in enumerate("abcdef")}


def link(source, relation, target, score=0.9):
    """The target is an event's name, DCT or a time value."""
    if target == "DCT":
        return TLink(EVENTS[source], None, "E2D", relation, float(score))
    if target in EVENTS:
        return TLink(EVENTS[source], EVENTS[target], "E2E", relation, float(score))
    return TLink(EVENTS[source], Mention(90, 91, "t", target, None), "E2T", relation, float(score))


def timeline(text, *, dct=None):
    links = [link(*part.split()) for part in text.split(",") if part]
    return build_timeline([EVENTS[name] for name in "abc"], links, [], dct=dct)


def show(entries):
    """b(a) is b, directly after a."""
    parts = [(entry.mention.text, "".join(m.text for m in entry.after_mentions)) for entry in entries]
    return " ".join(f"{name}({after})" if after else name for name, after in parts)


@pytest.mark.parametrize(
    "links, expected",
    [
        ("", "a b c"),
        ("a VAGUE b, b OVERLAP c", "a b c"),
        ("a BEFORE b, b BEFORE c", "a b(a) c(b)"),
        ("a AFTER b", "b a(b) c"),
        ("a BEFORE b .9, b BEFORE c .5, a AFTER c .8", "c a(c) b(a)"),
        ("a BEFORE b .6, b SIMULTANEOUS a .9", "a b c"),
        ("a AFTER DCT, b OVERLAP DCT, c BEFORE DCT", "c b a"),
        ("a OVERLAP 2020, b OVERLAP 2024-05, c OVERLAP FY2010", "c a b"),
        ("a OVERLAP 2024-05-10, b OVERLAP 2024-05, c OVERLAP 2024", "a b c"),
        ("a OVERLAP XXXX-12-30, b OVERLAP XXXX-01-02", "a b c"),
        ("a OVERLAP 2020, b OVERLAP 2010, c BEFORE b", "c b(c) a"),
        ("a OVERLAP 1990, a OVERLAP DCT, b OVERLAP 2010, b BEFORE DCT, a VAGUE b", "b a c"),
        # Dates and tenses settle a pair, or overrule a weaker link.
        ("a OVERLAP 2020, b OVERLAP 2010, a VAGUE b", "b a(b) c"),
        ("a OVERLAP 2020, b OVERLAP 2010, a BEFORE b .6", "b a(b) c"),
        ("a OVERLAP 2020, b OVERLAP 2010 .5, a BEFORE b", "a b(a) c"),
        ("a OVERLAP 2020, b OVERLAP 2010, a OVERLAP b .6", "b a c"),
        ("a AFTER DCT, b BEFORE DCT, a BEFORE b .6", "b a(b) c"),
        ("a OVERLAP DCT, b BEFORE DCT, a BEFORE b .6", "b a c"),
        ("a OVERLAP 2020, c OVERLAP 2010, a BEFORE b .5, b BEFORE c .8", "b c(b) a"),
        # Other corpora's relations.
        ("a INCLUDES b, b IS_INCLUDED c, c EQUAL a", "a b c"),
        ("b BEFORE-OR-OVERLAP a, c IBEFORE b", "a c b(c)"),
        ("a met-by b", "b a(b) c"),
    ],
)
def test_order(links, expected):
    assert show(timeline(links)) == expected


@pytest.mark.parametrize("score, value", [(0.6, None), (0.95, "2030")])
def test_a_surer_tense_rules_a_date_out(score, value):
    entries = timeline(f"a BEFORE DCT .9, a OVERLAP 2030 {score}", dct=datetime.date(2024, 5, 10))
    assert [entry.time_value for entry in entries if entry.mention.text == "a"] == [value]


def test_a_date_gives_the_tense():
    links = "a OVERLAP 2030, b OVERLAP DCT, c OVERLAP 2010"
    assert show(timeline(links, dct=datetime.date(2024, 5, 10))) == "c b a"


@pytest.mark.parametrize(
    "links, value",
    [
        ("a BEFORE 2020, a VAGUE 2021", None),
        ("a OVERLAP 2020 .6, a IS_INCLUDED 2021 .7", "2021"),
        ("a OVERLAP 2020 .9, a OVERLAP 2020-05-10 .6, a OVERLAP 2020-05 .7", "2020-05-10"),
        ("a OVERLAP XXXX-05-10 .9, a OVERLAP XXXX-05-10T15:00 .6", "XXXX-05-10T15:00"),
        ("a OVERLAP 2020 .9, a OVERLAP 2021-05-10 .6", "2020"),
        ("a OVERLAP PAST_REF .9, a OVERLAP 2020 .6", "2020"),
    ],
)
def test_time_value(links, value):
    assert timeline(links)[0].time_value == value


def test_frames_join_by_overlap():
    frames = [
        Frame(start, end, "", "", "predicate", "active", False, "asserted", (), None)
        for start, end in [(5, 8), (0, 1), (1, 2)]
    ]
    entries = build_timeline([EVENTS[name] for name in "abc"], [], frames, dct=None)
    assert [entry.frame for entry in entries] == [frames[2], None, frames[0]]


def test_no_events():
    assert build_timeline([], [link("a", "BEFORE", "b")], [], dct=None) == ()


LINKS = st.builds(
    link,
    st.sampled_from(list(EVENTS)),
    st.sampled_from(["BEFORE", "AFTER", "OVERLAP", "VAGUE"]),
    st.sampled_from([*EVENTS, "DCT", "DCT", "2010", "2024", "2024-05-10", "2030", "XXXX"]),
    st.floats(0, 1),
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(LINKS, min_size=8, max_size=30), st.sampled_from([None, datetime.date(2024, 5, 10)]))
def test_listing_agrees_with_every_after(links, dct):
    linked = {frozenset((one.source_mention, one.target_mention)) for one in links}
    listed = []
    for entry in build_timeline(list(EVENTS.values()), links, [], dct=dct):
        assert all(other in listed and {other, entry.mention} in linked for other in entry.after_mentions)
        listed.append(entry.mention)
    assert sorted(mention.text for mention in listed) == list(EVENTS)


def test_a_long_chain_needs_no_recursion():
    events = [Mention(n, n + 1, "e", None, None) for n in range(20_000)]
    links = [TLink(a, b, "E2E", "AFTER", 0.9) for a, b in zip(events, events[1:], strict=False)]
    assert [entry.mention for entry in build_timeline(events, links, [], dct=None)] == events[::-1]


def test_import_is_light():
    code = "import sys, spacy_pasa.temporal.timeline; sys.exit(bool({'spacy', 'torch'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
