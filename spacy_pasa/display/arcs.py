"""Arcs between phrases, drawn by displaCy as several small figures in place of one wide one."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from spacy.displacy.render import DependencyRenderer
from spacy.displacy.templates import TPL_DEP_SVG

from .wording import escape, printable

LONGEST_LABEL = 10  # characters
_LEVEL = 22  # pixels between arcs
_WORD_SIZE, _SMALL_SIZE = 15, 11  # font sizes in style.css


class Node(NamedTuple):
    """Nodes with one `place` are drawn as one, the highest `rank` giving the words. `style` is a CSS class."""

    place: tuple[int, str]
    rank: int
    text: str
    tag: str
    style: str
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


class _Renderer(DependencyRenderer):
    """displaCy with low arcs, and with a class and a tooltip on each word and arc."""

    def draw(self, nodes: list[Node], arcs: list[Arc], figure_id: str) -> str:
        column = {node.place: i for i, node in enumerate(nodes)}
        drawn: list[dict[str, Any]] = []
        for arc in arcs:
            source, target = column[arc.source.place], column[arc.target.place]
            start, end = sorted((source, target))
            direction = "left" if target < source else "right"
            drawn.append({"label": escape(arc.label), "start": start, "end": end, "direction": direction})
        self.id, self.levels = figure_id, self._stack(drawn, len(nodes))
        self.highest_level = max(self.levels.values(), default=0)
        self.offset_y = _LEVEL * self.highest_level + self.arrow_stroke
        parts = [
            (node.style, node.tooltip, self.render_word(node.text, escape(node.tag), None, i))
            for i, node in enumerate(nodes)
        ]
        for i, (arc, settings) in enumerate(zip(arcs, drawn, strict=True)):
            self._level = self.levels[settings["start"], settings["end"], settings["label"]]
            parts.append((arc.style, arc.tooltip, self.render_arrow(**settings, i=i)))
        content = "".join(
            f'<g class="{style}"><title>{escape(tooltip)}</title>{svg}</g>' for style, tooltip, svg in parts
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

    @staticmethod
    def _stack(arcs: list[dict[str, Any]], n_nodes: int) -> dict[tuple[int, int, str], int]:
        """Each arc's level. displaCy's own differ from one process to the next, as it sorts a set."""
        levels, tops = {}, [0] * n_nodes
        for arc in sorted(arcs, key=lambda arc: arc["end"] - arc["start"]):
            start, end = arc["start"], arc["end"]
            levels[start, end, arc["label"]] = level = max(tops[start:end]) + 1
            tops[start:end] = [level] * (end - start)
        return levels

    def _inset(self) -> int:
        """Lower arcs stand further inside, so that the arcs of one node do not hide each other."""
        return 4 + min(7 * (self.highest_level - self._level), self.distance // 6)

    def _ends(self, x_start: float, x_end: float) -> tuple[int, int]:
        return int(x_start) + self._inset(), int(x_end) - self._inset()

    def get_arc(self, x_start: int, y: int, y_curve: int, x_end: int) -> str:
        left, right = self._ends(x_start, x_end)
        return super().get_arc(left, y, y - _LEVEL * self._level, right)

    def get_arrowhead(self, direction: str, x: int, y: int, end: int) -> str:
        left, right = self._ends(x, end)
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
    nodes = [node._replace(text=printable(node.text)) for node in _nodes(bundles)]
    arcs = [arc for _, own in bundles for arc in own if arc.source.place != arc.target.place]
    widths = [_width(node.text, _WORD_SIZE) + 14 for node in nodes]
    widths += [_width(node.tag, _SMALL_SIZE) + 8 for node in nodes]
    widths += [_width(arc.label, _SMALL_SIZE) * 1.5 + 20 for arc in arcs]
    distance = 2 * round(max(widths) / 2)
    options = {"distance": distance, "offset_x": distance // 2, "word_spacing": 20, "arrow_spacing": 0}
    # Labels find their arcs by id, so equal ids on one page must mean equal figures.
    figure_id = hashlib.blake2s(ascii((salt, nodes, arcs)).encode(), digest_size=6).hexdigest()
    svg = _Renderer({"compact": True, "arrow_stroke": 1, **options}).draw(nodes, arcs, f"pasa-{figure_id}")
    return f"<figure>{svg}</figure>"


def figures(bundles: Iterable[Bundle], *, max_nodes: int, salt: str) -> str:
    """Figures of at most `max_nodes` nodes each. `salt` tells apart the figures of equal texts."""
    return "".join(_figure(group, salt) for group in _groups(bundles, max_nodes))
