"""Arcs between phrases, drawn by displaCy as several small figures in place of one wide one."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy.displacy.render import DependencyRenderer
from spacy.displacy.templates import TPL_DEP_SVG

from .wording import escape, printable

LONGEST_LABEL = 10  # characters
_LEVEL = 22  # pixels between arcs
_WORD_SIZE, _SMALL_SIZE = 15, 11  # font sizes in style.css


class Node(NamedTuple):
    """Nodes with one `place` are drawn as one, that of the highest `rank`."""

    place: tuple[int, str]  # the character at which its head ends, or -1 and an exophor's name
    rank: int
    text: str
    tag: str
    style: str  # a CSS class
    tooltip: str


class Arc(NamedTuple):
    source: Node
    target: Node
    label: str
    style: str
    tooltip: str


Bundle = tuple[Node, list[Arc]]  # a node and the arcs that leave it


def _width(text: str, size: int) -> float:
    return size * sum(0.62 if character.isascii() else 1 for character in text)


class _Route(NamedTuple):
    """An arc's columns, its level, and how many higher arcs share its left and its right end."""

    start: int
    end: int
    level: int
    n_left: int
    n_right: int


def _routes(ends: list[tuple[int, int]]) -> list[_Route]:
    """Short arcs lie low. displaCy's own levels differ from one process to the next, as it sorts a set."""
    levels, tops = [0] * len(ends), [0] * max((end for _, end in ends), default=0)
    for i in sorted(range(len(ends)), key=lambda i: ends[i][1] - ends[i][0]):
        start, end = ends[i]
        levels[i] = max(tops[start:end]) + 1
        tops[start:end] = [levels[i]] * (end - start)
    routes = []
    for (start, end), level in zip(ends, levels, strict=True):
        higher = [other for other, above in zip(ends, levels, strict=True) if above > level]
        n_left, n_right = sum(left == start for left, _ in higher), sum(right == end for _, right in higher)
        routes.append(_Route(start, end, level, n_left, n_right))
    return routes


class _Renderer(DependencyRenderer):
    """displaCy with low arcs that stand side by side, and a class and a tooltip on each word and arc."""

    def draw(self, nodes: list[Node], arcs: list[Arc], figure_id: str) -> str:
        column = {node.place: i for i, node in enumerate(nodes)}
        pairs = [(column[arc.source.place], column[arc.target.place]) for arc in arcs]
        routes = _routes([(min(pair), max(pair)) for pair in pairs])
        self.id, self.highest_level = figure_id, max((route.level for route in routes), default=0)
        self.offset_y = _LEVEL * self.highest_level + self.arrow_stroke
        # displaCy escapes a word's text, but neither its tag nor an arc's label.
        parts: list[tuple[Node | Arc, str]] = [
            (node, self.render_word(printable(node.text), escape(node.tag), None, i))
            for i, node in enumerate(nodes)
        ]
        # From the top down, so that a label covers the legs of the arcs above it.
        falling = sorted(zip(arcs, pairs, routes, strict=True), key=lambda item: -item[2].level)
        for i, (arc, (source, target), route) in enumerate(falling):
            label, direction = escape(arc.label), "left" if target < source else "right"
            self._route, self.levels = route, {(route.start, route.end, label): route.level}
            parts.append((arc, self.render_arrow(label, route.start, route.end, direction, i)))
        content = "".join(
            f'<g class="{escape(part.style)}"><title>{escape(part.tooltip)}</title>{svg}</g>'
            for part, svg in parts
        )
        svg = TPL_DEP_SVG.format(
            id=figure_id,
            width=len(nodes) * self.distance,
            height=self.offset_y + self.word_spacing + 2 * _SMALL_SIZE,
            color="inherit",
            bg="none",
            font="inherit",
            content=content,
            dir="ltr",
            lang="ja",
        )
        return "".join(line.strip() for line in svg.split("\n"))

    def _feet(self, x_start: int, x_end: int) -> tuple[int, int]:
        left, right = (min(5 + 8 * n, self.distance // 3) for n in (self._route.n_left, self._route.n_right))
        return x_start + left, int(x_end) - right

    def get_arc(self, x_start: int, y: int, y_curve: int, x_end: int) -> str:
        left, right = self._feet(x_start, x_end)
        return super().get_arc(left, y, y - _LEVEL * self._route.level, right)

    def get_arrowhead(self, direction: str, x: int, y: int, end: int) -> str:
        left, right = self._feet(x, end)
        return super().get_arrowhead(direction, left, y, right)


def _nodes(bundles: Iterable[Bundle]) -> list[Node]:
    every = [node for source, arcs in bundles for node in (source, *(arc.target for arc in arcs))]
    best = {node.place: node for node in sorted(every, key=lambda node: node.rank)}
    return [best[place] for place in sorted(best)]


def _groups(bundles: Iterable[Bundle], max_nodes: int) -> Iterator[list[Bundle]]:
    """Runs of bundles that fit one figure. Only a bundle that is too large by itself is split."""
    group: list[Bundle] = []
    for source, arcs in bundles:
        for at in range(0, len(arcs) or 1, max_nodes - 1):
            piece = (source, arcs[at : at + max_nodes - 1])
            if group and len(_nodes([*group, piece])) > max_nodes:
                yield group
                group = []
            group.append(piece)
    if group:
        yield group


def _figure(bundles: list[Bundle], salt: str) -> str:
    nodes = _nodes(bundles)
    arcs = [arc for _, own in bundles for arc in own if arc.source.place != arc.target.place]
    widths = [_width(node.text, _WORD_SIZE) + 14 for node in nodes]
    widths += [_width(node.tag, _SMALL_SIZE) + 8 for node in nodes]
    widths += [_width(arc.label, _SMALL_SIZE) * 1.5 + 20 for arc in arcs]
    distance = 2 * round(max(widths) / 2)
    options = {"distance": distance, "offset_x": distance // 2, "word_spacing": 20, "arrow_spacing": 0}
    # Labels find their arcs by id, so equal ids on one page must mean equal figures.
    figure_id = hashlib.blake2s(ascii((salt, nodes, arcs)).encode(), digest_size=6).hexdigest()
    return _Renderer({"compact": True, "arrow_stroke": 1, **options}).draw(nodes, arcs, f"pasa-{figure_id}")


def figures(bundles: Iterable[Bundle], *, max_nodes: int, salt: str) -> list[str]:
    """SVG figures of at most `max_nodes` nodes each. `salt` tells apart the figures of equal texts."""
    return [_figure(group, salt) for group in _groups(bundles, max_nodes)]
