"""What every argument architecture is asked, and what it answers. Positions are indices into `Reading.words`."""

from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc

from ..text.reading import Reading

INSIDE, BASE_PHRASE, BUNSETSU = 0, 1, 2


class Question(NamedTuple):
    doc: Doc
    reading: Reading
    given: dict[str, list[int]]  # by kind, the head words of the user's mentions; other kinds are to be found


class Link(NamedTuple):
    case: str
    target: int | str  # the head word, or an exophor
    score: float


class Finding(NamedTuple):
    """A predicate or event noun. The links of one case come best first."""

    word: int  # the last word of the content word
    kind: str
    links: list[Link]


@dataclass(frozen=True)
class Syntax:
    """Bunsetsu and their dependencies, as the Kyoto corpora draw them."""

    boundaries: list[
        int
    ]  # for each word, the largest unit that starts at it: INSIDE, BASE_PHRASE or BUNSETSU
    bunsetsu: list[int]  # for each word, its bunsetsu
    firsts: list[int]  # for each bunsetsu its first word, then the number of words
    heads: list[int]  # for each bunsetsu, the later one it depends on, or -1
    parallel: list[bool]  # for each bunsetsu, whether it is a conjunct of its head (太郎と in 太郎と花子が)


class Analysis(NamedTuple):
    findings: list[Finding]
    syntax: Syntax
