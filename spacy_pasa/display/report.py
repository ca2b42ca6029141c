"""One self-contained page for many documents: `header`, a `section` for each, and `footer`, in a row.

Figures make up most of the bytes and elements, so they are stored compressed, and the page's script unpacks
those that come into view. Without scripts, the texts and the timelines still show.
"""

import base64
import hashlib
import zlib

from spacy.tokens import Doc

from ..extensions import get_dct
from . import markup
from .outline import Outline, Passage
from .wording import escape, marks

_N_PACKED = 20  # sentences that are unpacked together
_PREVIEW = 80  # characters


def header(title: str) -> str:
    script = markup.asset("report.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{markup.asset("style.css")}{markup.asset("report.css")}</style>
<script>{script}</script>
</head>
<body>
{markup.OPENING}
<header>
<h1>{escape(title)}</h1>
<input id="search" type="search" aria-label="Search" placeholder="Search: 返品 wish">
<output id="count" for="search"></output>
<button id="open">Open all</button> <button id="close">Close all</button>
{markup.legend()}
<noscript>The arcs and the search need JavaScript.</noscript>
</header>
"""


def _packed(outline: Outline, passages: list[Passage], salt: str) -> str:
    drawn = "".join(markup.sentence(outline, passage, salt=salt) for passage in passages)
    packed = base64.b64encode(zlib.compress(drawn.encode(), level=9)).decode()
    text = escape(outline.text[passages[0].start : passages[-1].end])
    return f'<div class="packed" data-figures="{packed}">{text}</div>'


def section(doc: Doc, *, doc_id: str | int) -> str:
    """One document, closed, on a single line."""
    outline, name = Outline(doc), str(doc_id)
    passages, steps = outline.passages(0, len(outline.text)), outline.steps(0, len(outline.text))
    frames = [frame for passage in passages for frame in passage.frames]
    date = get_dct(doc) or ""
    # What a search finds besides the text.
    terms = [name, str(date), *(term for frame in frames for term in (frame.lemma, *marks(frame)))]
    terms += [step.value for step in steps]
    body = [
        _packed(outline, passages[at : at + _N_PACKED], name) for at in range(0, len(passages), _N_PACKED)
    ]
    preview = outline.text[:_PREVIEW] + "…" * (len(outline.text) > _PREVIEW)
    return (
        f'<details data-terms="{escape(" ".join(dict.fromkeys(terms)))}">'
        f"<summary><b>{escape(name)}</b> <time>{date}</time> {escape(preview)}</summary>"
        f"<article>{markup.timeline(steps)}{''.join(body)}</article></details>\n"
    )


def footer() -> str:
    return "</div>\n</body>\n</html>\n"
