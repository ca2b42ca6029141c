"""The pieces of HTML that `render` and the report share."""

from functools import cache
from importlib.resources import files

from .arcs import figures
from .graphs import argument_bundles, link_bundles
from .outline import Outline, Passage, Step
from .wording import CATEGORIES, UNORDERED, after, escape, marks

MAX_NODES = 7
# MathJax would typeset the text between two dollar signs in a notebook.
OPENING = '<div class="pasa tex2jax_ignore mathjax_ignore" lang="ja">'


@cache
def asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def legend(*, arguments: bool = True, links: bool = True) -> str:
    keys = {"dep": "argument", **CATEGORIES} if arguments else {}
    if links:
        keys["link"] = "temporal link: source → target"
    items = [f'<span class="{style}"><i></i>{meaning}</span>' for style, meaning in keys.items()]
    if links:
        items.append("<span>DCT: the time of writing</span>")
    return f'<p class="legend" lang="en">{" ".join(items)}</p>' if items else ""


def sentence(
    outline: Outline,
    passage: Passage,
    *,
    arguments: bool = True,
    links: bool = True,
    max_nodes: int = MAX_NODES,
    salt: str = "",
) -> str:
    """A sentence, and under it the figures of its arguments and of its links."""
    bundles = {
        "arguments": argument_bundles(outline, passage) if arguments else (),
        "links": link_bundles(outline, passage) if links else (),
    }
    drawn = "".join(
        f'<figure class="{kind}">{svg}</figure>'
        for kind, own in bundles.items()
        for svg in figures(own, max_nodes=max_nodes, salt=salt)
    )
    text = escape(outline.text[passage.start : passage.end].strip())
    return f'<div class="sentence"><p>{text}</p><div class="figures">{drawn}</div></div>'


def _row(row: int, step: Step) -> str:
    when = f"{escape(step.value)} <small>{escape(step.time)}</small>" if step.value else escape(step.time)
    words = [
        f'<span class="{category}">{escape(text)}</span>' if category in CATEGORIES else escape(text)
        for text, category in step.arguments
    ]
    words.append(f"<b>{escape(step.event)}</b>")
    for mark in marks(step.frame) if step.frame else ():
        # Only these change whether the event took place.
        telling = step.frame and mark in ("negated", step.frame.modality)
        words.append(f"<mark>{escape(mark)}</mark>" if telling else f"<small>{escape(mark)}</small>")
    if step.after:
        words.append(f"<small>({after(step.after)})</small>")
    # The rail joins two rows only where the second is known to follow the first.
    rail = "rail joined" if row - 1 in step.after else "rail" if step.placed else ""
    number = f"#{row + 1}" if step.placed else ""
    return (
        f'<tr><td class="when">{when}</td><td class="{rail}"></td><td class="order">{number}</td>'
        f'<td class="what">{" ".join(words)}</td></tr>'
    )


def timeline(steps: list[Step]) -> str:
    if not steps:
        return ""
    rows = [_row(row, step) for row, step in enumerate(steps)]
    if (n_placed := sum(step.placed for step in steps)) < len(steps):
        rows.insert(n_placed, f'<tr><th colspan="4" lang="en">{UNORDERED}</th></tr>')
    caption = "Timeline <small>Only dates, lines and “after” give an order.</small>"
    return f'<table class="timeline"><caption lang="en">{caption}</caption>{"".join(rows)}</table>'
