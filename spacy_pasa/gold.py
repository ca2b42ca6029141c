"""Training data, as character ranges on a reference Doc. What is not marked is unknown, not negative."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import TypeAdapter
from spacy.tokens import Doc

FORMAT_VERSION = 1

Range = tuple[int, int]
Answer = Range | str  # the head word of an argument, or an exophor


@dataclass
class Slot:
    """The right fillers of one case. No `arguments` means that the case is known to be empty."""

    arguments: list[Answer] = field(default_factory=list)  # as marked; several are conjuncts or alternatives
    also: list[Answer] = field(default_factory=list)  # other mentions of the same entities
    coordinated: bool = False


@dataclass
class GoldFrame:
    """A content word and the cases known about it. Without a `kind` it is known to be no frame."""

    word: Range
    kind: str | None
    slots: dict[str, Slot] = field(default_factory=dict)


@dataclass
class Phrase:
    """A base phrase: one content word with its function words."""

    span: Range
    word: Range
    bunsetsu: int
    sentence: int
    head: int  # the phrase it depends on, or -1
    parallel: bool  # whether it is a conjunct of its head
    verbal: bool  # whether it holds a verb, an adjective or a copula
    relations: dict[str, Slot] = field(default_factory=dict)  # coreference, bridging and such: side tasks


@dataclass
class ArgumentGold:
    frames: list[GoldFrame]
    complete: bool = False  # whether a word that `frames` leaves out is known to be no frame
    phrases: list[Phrase] = field(default_factory=list)  # in text order
    bunsetsu_heads: list[int] = field(default_factory=list)  # for each bunsetsu, its head or -1
    words: list[Range] = field(default_factory=list)  # the corpus's own words, in text order


@dataclass
class GoldLink:
    """Reads "source RELATION target"."""

    source: Range
    target: Range | None  # None for the DCT
    category: str
    relation: str | None  # None where the corpus pairs the two but has no agreed label


@dataclass
class TemporalGold:
    events: list[Range]
    times: list[Range]
    links: list[GoldLink]
    complete: bool = False  # whether `events` and `times` hold every mention
    pairing: str = "adjacent"  # the corpus's way of choosing pairs: see temporal.pairing
    main_events: list[Range] | None = None  # the main-clause events, where known
    values: list[str | None] = field(default_factory=list)  # the TIMEX3 value of each time, where known
    sentences: list[Range] = field(default_factory=list)


Gold = TypeVar("Gold", ArgumentGold, TemporalGold)
_ADAPTERS: dict[type, TypeAdapter[Any]] = {kind: TypeAdapter(kind) for kind in (ArgumentGold, TemporalGold)}


def set_gold(doc: Doc, gold: ArgumentGold | TemporalGold) -> None:
    """Attach training data to a Doc. Save it in a `DocBin(store_user_data=True)`."""
    payload = _ADAPTERS[type(gold)].dump_json(gold, exclude_defaults=True).decode()
    doc.user_data[f"spacy_pasa.{type(gold).__name__}"] = (FORMAT_VERSION, payload)


def stored_gold(doc: Doc, kind: type[Gold]) -> tuple[int, str] | None:
    stored = doc.user_data.get(f"spacy_pasa.{kind.__name__}")
    return None if stored is None else (stored[0], stored[1])


def get_gold(doc: Doc, kind: type[Gold]) -> Gold | None:
    """The training data of one kind on a Doc, if it has any."""
    stored = stored_gold(doc, kind)
    if stored is None:
        return None
    if stored[0] != FORMAT_VERSION:
        raise ValueError(
            f"The training data is in format {stored[0]}, not {FORMAT_VERSION}. Upgrade spacy-pasa."
        )
    return _ADAPTERS[kind].validate_json(stored[1])


def every_gold(docs: Iterable[Doc], kind: type[Gold]) -> Iterator[Gold]:
    """The training data of one kind on many Docs. It is an error if they have none."""
    found = False
    for doc in docs:
        if (gold := get_gold(doc, kind)) is not None:
            found = True
            yield gold
    if not found:
        raise ValueError(
            f"No training Doc carries {kind.__name__}. Convert the corpus with `spacy-pasa convert`, save Docs "
            "with store_user_data=True, and leave the corpus reader's max_length at 0."
        )
