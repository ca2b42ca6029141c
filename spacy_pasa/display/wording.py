"""How records are put into words, in the terminal and in HTML alike."""

import html
import re

from ..records import CASES, EVENT_NOUN, Argument, Frame

CATEGORIES = {"zero": "omitted", "inter": "other sentence", "exophora": "never named"}
UNORDERED = "No date and no known order"

_PARTICLES = {
    "NOM": "が",
    "ACC": "を",
    "DAT": "に",
    "NOM2": "は",
    "INS": "で",
    "COM": "と",
    "ABL": "から",
    "DIR": "へ",
    "TER": "まで",
    "CMP": "より",
    "AGT": "によって",
    "TIME": "",
}
_BLANKS = re.compile(r"[^\S\u3000]+")
# Control characters, those that reorder the text after them, and those that UTF-8 or HTML cannot hold.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """A text on one line, with nothing in it that a terminal would act on."""
    return _UNPRINTABLE.sub("\ufffd", _BLANKS.sub(" ", text))


def escape(text: str) -> str:
    """A text for an HTML element or a quoted attribute."""
    return html.escape(printable(text))


def shorten(text: str, length: int) -> str:
    """The end of a phrase, since Japanese is head-final."""
    return text if len(text) <= length else "…" + text[1 - length :]


def phrase(argument: Argument, length: int) -> str:
    """An argument's noun phrase, or only its compound noun where the phrase is longer than `length`."""
    return argument.text if len(argument.text) <= length else shorten("…" + argument.core, length)


def case_name(case: str) -> str:
    return f"{CASES[case]} {case}" if case in CASES else case


def particle(case: str) -> str:
    """What marks a case in a plain clause. A label from the user's own training data stands for itself."""
    return _PARTICLES.get(case, f"({case})")


def marks(frame: Frame) -> list[str]:
    """What sets a frame apart from an active, affirmative statement."""
    found = [
        "event noun" if frame.kind == EVENT_NOUN else "",
        frame.voice.replace("_", " "),
        "negated" if frame.negated else "",
        frame.modality,
    ]
    return [mark for mark in found if mark not in ("", "active", "asserted")]


def after(rows: list[int]) -> str:
    """The earlier rows of a timeline, which are counted from 0 and shown from 1."""
    return "after " + ", ".join(f"#{row + 1}" for row in rows)
