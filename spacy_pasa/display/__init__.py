"""Show results: `render` for notebooks and pages, `text` for terminals, `report` for many documents."""

from collections.abc import Iterable

from spacy.tokens import Doc, Span

from . import markup, report, text
from .outline import Outline

__all__ = ["Html", "render", "report", "text"]


class Html(str):
    """HTML that a notebook shows inline."""

    def _repr_html_(self) -> str:
        return str(self)


def render(
    docs: Doc | Span | Iterable[Doc | Span],
    *,
    arguments: bool = True,
    links: bool = True,
    timeline: bool = True,
    max_nodes: int = markup.MAX_NODES,
    page: bool = False,
) -> Html:
    """Draw each sentence's arguments and temporal links as displaCy arcs, and then the timeline.

    A figure holds at most `max_nodes` phrases, so a long sentence gets several. With `page`, the result is a
    whole HTML document, to be saved as UTF-8.
    """
    if max_nodes < 2:
        raise ValueError(f"max_nodes must be at least 2, for a predicate and an argument, not {max_nodes}.")
    outlines: dict[Doc, Outline] = {}
    parts, has_frames, has_links = [], False, False
    for item in [docs] if isinstance(docs, Doc | Span | str) or not isinstance(docs, Iterable) else docs:
        if not isinstance(item, Doc | Span):
            raise TypeError(
                f"render takes a Doc, a Span or several of them, not {type(item).__name__}. "
                "For a text, call render(nlp(text))."
            )
        doc = item if isinstance(item, Doc) else item.doc
        if doc not in outlines:
            outlines[doc] = Outline(doc)
        outline = outlines[doc]
        start, end = (0, len(outline.text)) if isinstance(item, Doc) else (item.start_char, item.end_char)
        parts.append("<article>")
        for passage in outline.passages(start, end):
            has_frames, has_links = has_frames or bool(passage.frames), has_links or bool(passage.links)
            options = {"arguments": arguments, "links": links}
            parts.append(
                markup.sentence(outline, passage, **options, max_nodes=max_nodes, salt=str(len(parts)))
            )
        if timeline:
            parts.append(markup.timeline(outline.steps(start, end)))
        parts.append("</article>")
    legend = markup.legend(arguments=arguments and has_frames, links=links and has_links)
    html = f"{markup.OPENING}<style>{markup.asset('style.css')}</style>{legend}{''.join(parts)}</div>"
    if page:
        html = (
            f'<!DOCTYPE html>\n<html lang="ja"><meta charset="utf-8"><title>spacy_pasa</title>{html}</html>\n'
        )
    return Html(html)
