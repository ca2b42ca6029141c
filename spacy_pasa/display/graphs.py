"""The frames and the links of a sentence, as nodes and arcs."""

from collections.abc import Iterator
from itertools import groupby

from ..records import Argument, Frame, Mention
from .arcs import LONGEST_LABEL, Arc, Bundle, Node
from .outline import Outline, Passage
from .wording import CATEGORIES, case_name, marks, phrase, shorten

_LONGEST_TOOLTIP = 200  # characters


def _predicate(outline: Outline, frame: Frame) -> Node:
    text, tag = shorten(outline.inflected(frame), LONGEST_LABEL), ", ".join(marks(frame))
    return Node((frame.end_char, ""), 1, text, tag, "predicate", frame.lemma)


def _argument(argument: Argument) -> Node:
    if argument.head_char is None:
        return Node((-1, argument.text), 0, argument.text, CATEGORIES["exophora"], "exophora", argument.text)
    is_inter = argument.category == "inter"
    written = "" if is_inter else argument.particle or ""  # there the particle serves another predicate
    text = phrase(argument, max(LONGEST_LABEL - len(written), LONGEST_LABEL // 2)) + written
    tag, style = (CATEGORIES["inter"], "inter") if is_inter else ("", "noun")
    tooltip = shorten(argument.text, _LONGEST_TOOLTIP)
    return Node((argument.head_char + 1, ""), 0, shorten(text, LONGEST_LABEL), tag, style, tooltip)


def argument_bundles(outline: Outline, passage: Passage) -> Iterator[Bundle]:
    for frame in passage.frames:
        source = _predicate(outline, frame)
        arcs = []
        for argument in frame.arguments:
            target, label = _argument(argument), case_name(argument.case)
            tooltip = f"{frame.lemma}: {label} {target.tooltip} ({argument.category}, {argument.score:.2f})"
            arcs.append(Arc(source, target, label, argument.category, tooltip))
        yield source, arcs


def _target(outline: Outline, passage: Passage, mention: Mention, *, is_time: bool) -> Node:
    text = shorten(mention.text if is_time else outline.inflected(mention), LONGEST_LABEL)
    tag, style = (mention.value or "", "time") if is_time else ("", "predicate")
    if not passage.start <= mention.start_char < passage.end:
        tag, style = tag or CATEGORIES["inter"], "inter"
    return Node((mention.end_char, ""), 0, text, tag, style, mention.text)


def link_bundles(outline: Outline, passage: Passage) -> Iterator[Bundle]:
    """An event's link to the time of writing is its tag: as arcs these would bury the others."""
    for event, own in groupby(passage.links, key=lambda link: link.source_mention):
        links = list(own)
        tag = ", ".join(f"{link.relation} DCT" for link in links if link.target_mention is None)
        text = shorten(outline.inflected(event), LONGEST_LABEL)
        source = Node((event.end_char, ""), 1, text, tag, "predicate", event.text)
        arcs = []
        for link in links:
            if mention := link.target_mention:
                target = _target(outline, passage, mention, is_time=link.category == "E2T")
                tooltip = f"{event.text} {link.relation} {mention.text} ({link.category}, {link.score:.2f})"
                arcs.append(Arc(source, target, link.relation, "link", tooltip))
        yield source, arcs
