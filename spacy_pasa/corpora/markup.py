"""TimeML's markup, shared by its corpora: a text with its events and times."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser
from spacy.tokens import Doc, DocBin

from ..extensions import set_dct
from ..gold import GoldLink, Range, TemporalGold, set_gold

_XML_SPACE = " \t\r\n"
_BREAK = "\n\n"  # between bodies, so that a heading does not run into the next sentence


@dataclass
class Markup:
    """One document. Ranges are characters of `text`; mentions outside the body have none."""

    path: Path
    text: str = ""
    events: dict[str, Range] = field(default_factory=dict)  # by eid
    times: dict[str, Range] = field(default_factory=dict)  # by tid
    values: dict[Range, str | None] = field(default_factory=dict)  # of every time, with a tid or not
    dct_ids: set[str] = field(default_factory=set)
    dct: str | None = None
    outside: set[str] = field(default_factory=set)  # the ids of mentions in titles and such
    instances: dict[str, str] = field(default_factory=dict)  # eiid to eid
    tlinks: list[dict[str, str]] = field(default_factory=list)  # the attributes of each
    bodies: list[Range] = field(default_factory=list)

    def annotate(self, doc: Doc, links: list[GoldLink], **known: Any) -> None:
        """Set the gold data and the DCT on a Doc of `text`. `known` are further fields of TemporalGold."""
        events, times = sorted(set(self.events.values())), sorted(self.values)
        values = [self.values[chars] for chars in times]
        set_gold(doc, TemporalGold(events, times, links, complete=True, values=values, **known))
        with suppress(ValueError):  # a DCT may be a mere year or month
            set_dct(doc, self.dct)


class _Collector:
    """The target of an XML parser. It keeps the text inside `body` elements."""

    def __init__(self, path: Path, *, body: str, indented: bool) -> None:
        self.markup, self.body, self.indented = Markup(path), body, indented
        self.parts: list[str] = []
        self.pending: list[str] = []  # the parser hands a run of text over in several parts
        self.length = self.depth = 0
        self.opened: list[tuple[dict[str, str], int, int]] = []  # attributes, first character, first part

    def data(self, text: str) -> None:
        if self.depth:
            self.pending.append(text)

    def _flush(self) -> None:
        text = "".join(self.pending)
        if self.indented and "\n" in text:
            text = "".join(line.strip(_XML_SPACE) for line in text.split("\n"))
        self.parts.append(text)
        self.length += len(text)
        self.pending.clear()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._flush()
        if tag == self.body and not self.depth and self.markup.bodies:
            self.parts.append(_BREAK)
            self.length += len(_BREAK)
        self.depth += tag == self.body
        self.opened.append((attributes, self.length, len(self.parts)))

    def end(self, tag: str) -> None:
        self._flush()
        attributes, start, part = self.opened.pop()
        if tag == self.body:
            self.depth -= 1
            if not self.depth:
                self.markup.bodies.append((start, self.length))
        elif tag == "TLINK":
            self.markup.tlinks.append(attributes)
        elif tag == "MAKEINSTANCE":
            self.markup.instances[attributes.get("eiid", "")] = attributes.get("eventID", "")
        elif tag in ("EVENT", "TIMEX3"):
            inner = "".join(self.parts[part:]).lstrip()
            start = self.length - len(inner)
            self._mention(tag, attributes, (start, start + len(inner.rstrip())))

    def _mention(self, tag: str, attributes: dict[str, str], chars: Range) -> None:
        markup, name = self.markup, attributes.get("eid" if tag == "EVENT" else "tid")
        if name in markup.events or name in markup.times:
            raise ValueError(f"two mentions have the id {name}")
        if attributes.get("functionInDocument") == "CREATION_TIME":
            markup.dct = markup.dct or attributes.get("value")
            markup.dct_ids.add(name or "t0")
        elif chars[0] == chars[1]:
            markup.outside.add(name or "")
        elif tag == "EVENT":
            markup.events[name or f"at {chars}"] = chars
        else:
            markup.times[name or f"at {chars}"] = chars
            markup.values[chars] = attributes.get("value")

    def close(self) -> Markup:
        self.markup.text = "".join(self.parts)
        return self.markup


def read_markup(path: Path, *, body: str = "TEXT", indented: bool = False) -> Markup:
    """Parse a file, but not its DTD or entities. `indented` drops line breaks and the blanks by them."""
    parser = DefusedXMLParser(target=_Collector(path, body=body, indented=indented))
    try:
        parser.feed(path.read_bytes())
        markup = parser.close()
    except DefusedXmlException as error:
        raise ValueError(
            f"{path} declares XML entities, which are not read. Write their text out."
        ) from error
    except (ParseError, LookupError, ValueError) as error:
        raise ValueError(f"{path} is malformed XML: {error}. Mend it, and save it as UTF-8.") from error
    if not markup.bodies:
        raise ValueError(f"{path} has no <{body}> element. Check that the corpus's format is the one named.")
    return markup


def to_docbin(docs: Iterable[Doc]) -> DocBin:
    return DocBin(attrs=["ORTH", "SENT_START"], store_user_data=True, docs=docs)
