"""The view for a terminal."""

from collections.abc import Iterator
from itertools import groupby

from spacy.tokens import Doc

from ..records import Argument, Frame, TLink
from .outline import Outline, Step
from .wording import CATEGORIES, UNORDERED, after, marks, printable


def _marks(frame: Frame | None) -> str:
    found = marks(frame) if frame else []
    return f" [{', '.join(found)}]" if found else ""


def _argument(argument: Argument) -> str:
    note = f" ({CATEGORIES[argument.category]})" if argument.category in ("zero", "inter") else ""
    return f"{argument.case} {argument.text}{note}"


def _frame(frame: Frame) -> str:
    arguments = ", ".join(map(_argument, frame.arguments))
    return frame.lemma + _marks(frame) + (f": {arguments}" if arguments else "")


def _link(outline: Outline, link: TLink) -> str:
    target = link.target_mention
    if target is None:
        return f"{link.relation} DCT"
    if link.category != "E2T":
        return f"{link.relation} {outline.inflected(target)}"
    return f"{link.relation} {target.text}" + (f" ({target.value})" if target.value else "")


def _step(row: int, step: Step) -> str:
    words = " ".join([*(text for text, _ in step.arguments), step.event]) + _marks(step.frame)
    if not step.placed:
        return f"- {words}"
    when = f"{step.value} ({step.time})" if step.value and step.time else step.value or step.time
    order = f" ({after(step.after)})" if step.after else ""
    return f"#{row + 1} {when or 'no date'}: {words}{order}"


def _lines(outline: Outline) -> Iterator[tuple[int, str]]:
    """Each line, with its depth."""
    for passage in outline.passages(0, len(outline.text)):
        yield 0, outline.text[passage.start : passage.end].strip()
        for frame in passage.frames:
            yield 1, _frame(frame)
        for event, links in groupby(passage.links, key=lambda link: link.source_mention):
            yield 1, f"→ {outline.inflected(event)} {', '.join(_link(outline, link) for link in links)}"
    steps = enumerate(outline.steps(0, len(outline.text)))
    for placed, rows in groupby(steps, key=lambda row: row[1].placed):
        yield 0, 'Timeline (only dates and "after" give an order)' if placed else UNORDERED
        for row, step in rows:
            yield 1, _step(row, step)


def format_doc(doc: Doc) -> str:
    """Each sentence with its frames and links, then the timeline. There is no newline at the end."""
    return "\n".join("  " * depth + printable(line) for depth, line in _lines(Outline(doc)))
