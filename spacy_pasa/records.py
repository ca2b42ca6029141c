"""The immutable records that users read. Character offsets index `doc.text`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

PREDICATE, EVENT_NOUN = "predicate", "event_noun"
KINDS = (PREDICATE, EVENT_NOUN)
EXOPHORS = {"author": "[著者]", "reader": "[読者]", "person": "[不特定:人]", "thing": "[不特定:物]"}
# The Kyoto corpora's name for each case, in the order in which a frame lists its arguments.
CASES = {
    "NOM": "ガ",
    "ACC": "ヲ",
    "DAT": "ニ",
    "NOM2": "ガ２",
    "INS": "デ",
    "COM": "ト",
    "ABL": "カラ",
    "DIR": "ヘ",
    "TER": "マデ",
    "CMP": "ヨリ",
    "AGT": "ニヨッテ",
    "TIME": "時間",
}


@dataclass(frozen=True, slots=True, repr=False)
class Argument:
    """One filler of one case. An exophor has no offsets, `span` or `head`."""

    case: str
    start_char: int | None
    end_char: int | None
    head_char: int | None
    text: str
    core: str
    particle: str | None
    exophor: str | None
    category: str
    score: float
    span: Span | None
    head: Token | None

    def __repr__(self) -> str:
        return f"Argument({self.case}={self.text!r}, {self.category}, {self.score:.2f})"

    def to_dict(self) -> dict[str, Any]:
        return {
            "case": self.case,
            "start_char": self.start_char,
            "end_char": self.end_char,
            "head_char": self.head_char,
            "text": self.text,
            "core": self.core,
            "particle": self.particle,
            "exophor": self.exophor,
            "category": self.category,
            "score": self.score,
        }


@dataclass(frozen=True, slots=True, repr=False)
class Frame:
    """A predicate or an event noun with its arguments. The offsets and `text` are its content word's."""

    start_char: int
    end_char: int
    text: str
    lemma: str
    kind: str
    voice: str
    negated: bool
    modality: str
    arguments: tuple[Argument, ...]
    predicate: Span

    def __repr__(self) -> str:
        marks = [self.kind, self.voice, "negated" if self.negated else "", self.modality]
        parts = [repr(self.lemma), *(mark for mark in marks if mark not in ("", "active", "asserted"))]
        parts += [f"{argument.case}={argument.text!r}" for argument in self.arguments]
        return f"Frame({', '.join(parts)})"

    def to_dict(self) -> dict[str, Any]:
        return {
            "start_char": self.start_char,
            "end_char": self.end_char,
            "predicate": self.text,
            "lemma": self.lemma,
            "kind": self.kind,
            "voice": self.voice,
            "negated": self.negated,
            "modality": self.modality,
            "arguments": [argument.to_dict() for argument in self.arguments],
        }


@dataclass(frozen=True, slots=True, repr=False)
class Mention:
    """An event or a time at its exact characters; `span` may be wider. A time has a TIMEX3 `value`."""

    start_char: int
    end_char: int
    text: str
    value: str | None
    span: Span

    def __repr__(self) -> str:
        return f"Mention({self.text!r}, {self.start_char}:{self.end_char})"

    def to_dict(self) -> dict[str, Any]:
        return {
            "start_char": self.start_char,
            "end_char": self.end_char,
            "text": self.text,
            "value": self.value,
        }


@dataclass(frozen=True, slots=True, repr=False)
class TLink:
    """Reads "source RELATION target". The target is None for the time of writing."""

    source_mention: Mention
    target_mention: Mention | None
    category: str
    relation: str
    score: float

    @property
    def source(self) -> Span:
        return self.source_mention.span

    @property
    def target(self) -> Span | None:
        return None if self.target_mention is None else self.target_mention.span

    def __repr__(self) -> str:
        target = "DCT" if self.target_mention is None else repr(self.target_mention.text)
        return (
            f"TLink({self.source_mention.text!r} {self.relation} {target}, {self.category}, {self.score:.2f})"
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "source": self.source_mention.to_dict(),
            "target": None if self.target_mention is None else self.target_mention.to_dict(),
            "category": self.category,
            "relation": self.relation,
            "score": self.score,
        }


@dataclass(frozen=True, slots=True, repr=False)
class TimelineEntry:
    """One event on a timeline. Events that no chain of `after` connects are unordered."""

    mention: Mention
    frame: Frame | None
    time_value: str | None
    after_mentions: tuple[Mention, ...]

    @property
    def event(self) -> Span:
        return self.mention.span

    @property
    def after(self) -> tuple[Span, ...]:
        """The events directly known to precede this one."""
        return tuple(mention.span for mention in self.after_mentions)

    def __repr__(self) -> str:
        after = [mention.text for mention in self.after_mentions]
        return f"TimelineEntry({self.time_value}, {self.frame or self.mention.text!r}, after={after})"

    def to_dict(self) -> dict[str, Any]:
        return {
            "event": self.mention.to_dict(),
            "frame": None if self.frame is None else self.frame.to_dict(),
            "time_value": self.time_value,
            "after": [mention.to_dict() for mention in self.after_mentions],
        }
