"""What a temporal architecture is asked, and what it answers. Mentions are character ranges in text order."""

from typing import NamedTuple

from ..gold import Range
from ..text.reading import Reading
from .pairing import Pair

# In `doc.user_data`: (source, target or None, category) of the links to classify, in place of the model's pairing.
GIVEN_PAIRS = "spacy_pasa.pairs"


class Question(NamedTuple):
    """Whatever is None is for the model to find."""

    reading: Reading
    events: list[Range] | None
    times: list[Range] | None
    pairs: list[tuple[Range, Range | None, str]] | None


class Analysis(NamedTuple):
    events: list[Range]
    times: list[Range]
    links: list[tuple[Pair, str, float]]  # with relation and score; each source's links in chain order
