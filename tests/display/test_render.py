import re
from xml.etree import ElementTree

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

import spacy_pasa
from spacy_pasa.display import render

SVG = "{http://www.w3.org/2000/svg}"


def figures(html, kind="arguments"):
    return [ElementTree.fromstring(svg) for svg in re.findall(f'<figure class="{kind}">(.*?)</figure>', html)]


def words(figure):
    return [span.text for span in figure.iter(f"{SVG}tspan") if span.get("class") == "displacy-word"]


def arcs(figure):
    """Each arc as (source, label, target, style), read from the geometry."""
    columns = {
        int(span.get("x")): span.text
        for span in figure.iter(f"{SVG}tspan")
        if span.get("class") == "displacy-word"
    }

    def nearest(x):
        return columns[min(columns, key=lambda column: abs(column - x))]

    found = []
    for group in figure:
        if paths := [re.findall(r"(\d+),", path.get("d")) for path in group.iter(f"{SVG}path")]:
            line, head = paths
            (source,) = {line[0], line[-1]} - {head[0]}
            label = group.find(f".//{SVG}textPath").text
            found.append((nearest(int(source)), label, nearest(int(head[0])), group.get("class")))
    return found


def timeline_rows(html):
    table = ElementTree.fromstring(re.search("<table.*</table>", html)[0])
    return [" ".join(" ".join(row.itertext()).split()) for row in table.iter("tr")]


def test_arcs_lead_from_predicates_to_arguments_and_set_the_omitted_apart(story):
    assert {arc for figure in figures(render(story)) for arc in arcs(figure)} == {
        ("買って", "ガ NOM", "姉は", "zero"),
        ("買って", "ヲ ACC", "時計を", "dep"),
        ("買って", "時間 TIME", "昨日", "dep"),
        ("贈った", "ガ NOM", "姉は", "dep"),
        ("贈った", "ヲ ACC", "時計を", "zero"),
        ("贈った", "ニ DAT", "弟に", "dep"),
        ("届かない", "ガ NOM", "時計", "inter"),
        ("返品したい", "ガ NOM", "[著者]", "exophora"),
        ("噛まれた", "ニ DAT", "犬に", "dep"),
    }


def test_links_lead_from_source_to_target(story):
    first = figures(render(story), "links")[0]
    assert {arc[:3] for arc in arcs(first)} == {
        ("買って", "OVERLAP", "昨日"),
        ("買って", "BEFORE", "贈った"),
        ("贈った", "BEFORE", "返品したい"),
    }
    assert {"2024-05-09", "BEFORE DCT", "other sentence"} <= set(first.itertext())


def test_timeline_marks_what_did_not_happen_and_what_is_unordered(story):
    assert timeline_rows(render(story)) == [
        "2024-05-09 昨日 #1 姉が 時計を 買って",
        "#2 姉が 時計を 弟に 贈った (after #1)",
        "#3 [著者]が 返品したい wish (after #2)",
        "No date and no known order",
        "犬に 噛まれた passive",
        "時計が 届かない negated",
    ]


def test_the_rail_joins_only_rows_in_a_known_order(annotate):
    found = annotate("起きた。泣いた。笑った。").event("起き", ("BEFORE", "泣い"), ("BEFORE", "笑っ"))
    html = render(found.event("泣い").event("笑っ").doc)
    assert re.findall('<td class="(rail.*?)"', html) == ["rail", "rail joined", "rail"]
    assert timeline_rows(html)[2] == "#3 笑った (after #1)"


def test_an_event_noun_that_is_an_argument_is_one_node(annotate):
    found = annotate("市が調査を始めた。").frame(
        "調査", "調査", ("NOM", "市", "が", "zero"), kind="event_noun"
    )
    (figure,) = figures(render(found.frame("始め", "始める", ("NOM", "市", "が"), ("ACC", "調査", "を")).doc))
    assert words(figure) == ["市が", "調査", "始めた"]
    assert "event noun" in figure.itertext()


def test_an_argument_after_its_predicate(annotate):
    (figure,) = figures(render(annotate("焼いたパン").frame("焼い", "焼く", ("ACC", "パン")).doc))
    assert arcs(figure) == [("焼いた", "ヲ ACC", "パン", "dep")]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.sets(st.integers(0, 19)), min_size=1, max_size=8), st.integers(2, 9))
def test_small_figures_hold_every_arc_once(annotate, frames, max_nodes):
    found = annotate("、".join([f"n{i:02}" for i in range(20)] + [f"v{i}" for i in range(len(frames))]))
    for i, nouns in enumerate(frames):
        found.frame(f"v{i}", "v", *[("NOM", f"n{noun:02}") for noun in nouns])
    drawn = figures(render(found.doc, max_nodes=max_nodes))
    assert all(len(words(figure)) <= max_nodes for figure in drawn)
    assert sorted((arc[0], arc[2]) for figure in drawn for arc in arcs(figure)) == sorted(
        (f"v{i}", f"n{noun:02}") for i, nouns in enumerate(frames) for noun in nouns
    )


def test_a_long_phrase_does_not_widen_its_figure(annotate):
    (figure,) = figures(
        render(annotate("あ" * 500 + "が来た").frame("来", "来る", ("NOM", "あ" * 500, "が")).doc)
    )
    assert int(figure.get("width")) < 400


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.sampled_from(["<x>", "</svg>", '"', "'", "&", "{id}", "\x00", "\x1b", "\n", "\uffff"]), min_size=1
    )
)
def test_user_text_stays_text(annotate, pieces):
    odd = "<x>" + "".join(pieces)
    found = annotate(f"猫{odd}が犬{odd}。")
    found.frame(f"犬{odd}", odd, (odd, f"猫{odd}", odd), modality=odd)
    html = render(found.event(f"犬{odd}", (odd,), (odd, f"猫{odd}", odd), ("OVERLAP", f"猫{odd}", odd)).doc)
    tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(html).iter()}
    assert "svg" in tags and "x" not in tags


def test_the_host_tokenizer_does_not_matter(nlp, annotate):
    text = "消費者が㍿山田を訴えた。"
    docs = [nlp(text), Doc(nlp.vocab, words=[text], spaces=[False]), spacy.blank("en")(text)]
    pages = {render(annotate(doc).frame("訴え", "訴える", ("NOM", "消費者", "が")).doc) for doc in docs}
    assert [words(figure) for page in pages for figure in figures(page)] == [["消費者が", "訴えた"]]


def test_english_events(annotate):
    found = annotate(spacy.blank("en")("It rained. We left.")).event("rained", ("BEFORE", "left"))
    html = render(found.event("left").doc)
    assert re.findall("<p>(.*?)</p>", html) == ["It rained.", "We left."]
    assert timeline_rows(html) == ["#1 rained", "#2 left (after #1)"]


def test_a_span_shows_only_what_starts_in_it(story):
    html = render(story.char_span(17, 30))
    assert re.findall("<p>(.*?)</p>", html) == ["まだ届かない。", "返品したい。"]
    assert [words(figure) for figure in figures(html)] == [["時計", "届かない"], ["[著者]", "返品したい"]]
    assert len(timeline_rows(html)) == 3


def test_several_docs_share_a_legend_and_no_ids(story):
    html = render(iter([story, story]))
    ids = re.findall(' id="(.*?)"', html)
    assert len(ids) == len(set(ids)) and html.count('class="legend"') == 1 and html.count("<table") == 2


@pytest.mark.parametrize("text", ["", " ", "\n", "姉が歌った。"])
def test_a_doc_without_results(nlp, text):
    for item in (nlp(text), nlp(text)[:0]):
        assert not re.search('<svg|<table|class="legend"', render(item))


@pytest.mark.parametrize("part", ["arguments", "links", "timeline"])
def test_each_part_can_be_left_out(story, part):
    assert f'class="{part}"' in render(story) and f'class="{part}"' not in render(story, **{part: False})


def test_the_result_is_a_string_that_a_notebook_shows(story):
    html = spacy_pasa.render(story)
    assert isinstance(html, str) and html._repr_html_() == html
    assert re.fullmatch(
        f'<!DOCTYPE html>.*charset="utf-8".*{re.escape(html)}.*', render(story, page=True), re.S
    )


@pytest.mark.parametrize("value", ["姉が歌った。", "", None, ["姉"]])
def test_other_input_is_refused(value):
    with pytest.raises(TypeError, match=r"render\(nlp\(text\)\)"):
        render(value)


def test_too_few_nodes_are_refused(story):
    with pytest.raises(ValueError, match="max_nodes must be at least 2"):
        render(story, max_nodes=1)
