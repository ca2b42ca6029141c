"""Read TimeML files and their own TLINKs to training Docs."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, DocBin

from .links import INVERSE, Row, Tally, check_label, gold_links
from .markup import Markup, read_markup, to_docbin


def make_doc(nlp: Language, markup: Markup, rows: Iterable[Row], tally: Tally) -> Doc:
    """A reference Doc, whose sentences end at punctuation and at blank lines."""
    doc = nlp.make_doc(markup.text)
    for token in doc[:-1]:
        if token.is_space and token.text.count("\n") > 1:
            doc[token.i + 1].is_sent_start = True
    markup.annotate(doc, gold_links(markup, rows, tally), pairing="dense")
    return Sentencizer()(doc)


def _end(tlink: Mapping[str, str], *keys: str) -> str:
    return next((tlink[key] for key in keys if key in tlink), "")


def _rows(markup: Markup) -> Iterator[Row]:
    for number, tlink in enumerate(markup.tlinks, 1):
        place, relation = f"{markup.path}, TLINK {tlink.get('lid', number)}", tlink.get("relType", "")
        check_label(relation, INVERSE, place=place)
        source = _end(tlink, "eventInstanceID", "eventID", "timeID")
        target = _end(tlink, "relatedToEventInstance", "relatedToEvent", "relatedToTime")
        yield Row(source, target, relation, place)


def read_timeml(files: Iterable[Path], *, language: str = "en") -> DocBin:
    """A Doc for each TimeML file. `language` is spaCy's code, and picks the tokenizer."""
    nlp, tally = spacy.blank(language), Tally()
    docs = to_docbin(make_doc(nlp, markup, _rows(markup), tally) for markup in map(read_markup, files))
    tally.tell()
    return docs
