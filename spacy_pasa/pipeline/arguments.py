"""`pasa_labeler` and `enasa_labeler`: the arguments of predicates and of event nouns."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from .. import storage
from ..arguments.analysis import Analysis, Question
from ..arguments.frames import frame_rows
from ..models.pointer import build_pointer
from ..records import EVENT_NOUN, PREDICATE
from ..scoring.arguments import score_arguments
from ..text.reading import Reading, mark_sentences, read
from .base import Network, NetworkPipe, given_ranges

_GROUPS = {PREDICATE: "predicates", EVENT_NOUN: "event_nouns"}
_DEFAULTS = {"model": None, "pretrained": "fast", "shared": True, "scorer": None}


class _Handover(NamedTuple):
    """An analysis that one component leaves for the other, with what it depends on."""

    author: "ArgumentLabeler"
    state: tuple[Network, object, dict[str, list[int]]]
    analysis: Analysis


_handovers: WeakKeyDictionary[Doc, _Handover] = WeakKeyDictionary()


def _head_word(reading: Reading, start: int, end: int) -> int:
    """The last content word of a mention: 発表 in 発表した, 食べ in 食べている."""
    words = reading.words_in(start, end) or [reading.word_at(start)]
    head, free = words[0], True  # free: whether a word that may be an auxiliary would be none here
    for i in words:
        word = reading.words[i]
        if word.surface == "か" and not free:  # かもしれない, かどうか
            break
        if word.pos in ("助詞", "助動詞", "補助記号", "接頭辞"):
            marks_noun = word.subpos in ("格助詞", "係助詞") and reading.words[i - 1].pos in (
                "名詞",
                "代名詞",
            )
            free = marks_noun or word.pos == "接頭辞" or (free and word.pos == "補助記号")
        else:
            head, free = i if free or word.subpos not in ("非自立可能", "助動詞語幹") else head, False
    return head


def _given(doc: Doc, kind: str) -> dict[int, tuple[int, int]] | None:
    ranges = given_ranges(doc, _GROUPS[kind])
    if ranges is None:
        return None
    reading = read(doc)
    given: dict[int, tuple[int, int]] = {}
    for span in ranges if reading.words else ():
        if (other := given.setdefault(_head_word(reading, *span), span)) != span:
            texts = " and ".join(repr(reading.text[start:end]) for start, end in (other, span))
            raise ValueError(f"{texts} in doc.spans[{_GROUPS[kind]!r}] have one head word. Keep one of them.")
    return given


class ArgumentLabeler(NetworkPipe):
    """Finds the frames of one kind. The network finds both kinds at once, for this component and its peer."""

    task = "arguments"
    default_model = staticmethod(build_pointer)

    def __init__(self, nlp: Language, name: str, *, kind: str, shared: bool, **settings: Any) -> None:
        self.usual_name = "pasa_labeler" if kind == PREDICATE else "enasa_labeler"
        super().__init__(nlp, name, **settings)
        self.kind, self.shared, self.loss_names = kind, shared, (kind,)
        self.scorer = self.scorer or partial(score_arguments, kind=kind)
        for _, other in nlp.components:
            if isinstance(other, ArgumentLabeler) and shared and other.shared and not self.peers:
                self.share_with(other)

    def predict(self, docs: Iterable[Doc]) -> list[Analysis]:
        """Analyse Docs without changing them."""
        model, network = self.ready_model, self.network
        analyses: list[Any] = []
        asked: dict[int, Question] = {}
        for i, doc in enumerate(docs):
            given = {kind: sorted(found) for kind in _GROUPS if (found := _given(doc, kind)) is not None}
            left = _handovers.pop(doc, None)
            if left is not None and left.author is not self and left.state == (network, network.batch, given):
                analyses.append(left.analysis)
            else:
                analyses.append(None)
                asked[i] = Question(doc, read(doc), given)
        answers = model.predict(list(asked.values())) if asked else []
        for (i, question), analysis in zip(asked.items(), answers, strict=True):
            analyses[i] = analysis
            if any(peer.network is network for peer in self.peers):
                _handovers[question.doc] = _Handover(self, (network, network.batch, question.given), analysis)
        return analyses

    def set_annotations(self, docs: Iterable[Doc], analyses: Sequence[Analysis]) -> None:
        for doc, analysis in zip(docs, analyses, strict=True):
            reading, given = read(doc), _given(doc, self.kind)
            rows = frame_rows(reading, analysis, kind=self.kind, threshold=self.cfg["threshold"], given=given)
            storage.write(doc, self.kind, rows, text=reading.text)
            mark_sentences(doc)


@Language.factory(
    "pasa_labeler",
    default_config=_DEFAULTS | {"threshold": 0.35},
    assigns=["doc._.frames"],
    default_score_weights={"pasa_f": 1.0, "pasa_intra_f": 0.0, "pasa_per_type": None},
)
def make_pasa_labeler(
    nlp: Language,
    name: str,
    model: Model | None,
    pretrained: str | None,
    threshold: float,
    shared: bool,
    scorer: Callable | None,
) -> ArgumentLabeler:
    return ArgumentLabeler(
        nlp,
        name,
        kind=PREDICATE,
        shared=shared,
        model=model,
        pretrained=pretrained,
        threshold=threshold,
        scorer=scorer,
    )


@Language.factory(
    "enasa_labeler",
    default_config=_DEFAULTS | {"threshold": 0.3},
    assigns=["doc._.frames"],
    default_score_weights={"enasa_f": 1.0, "enasa_intra_f": 0.0, "enasa_per_type": None},
)
def make_enasa_labeler(
    nlp: Language,
    name: str,
    model: Model | None,
    pretrained: str | None,
    threshold: float,
    shared: bool,
    scorer: Callable | None,
) -> ArgumentLabeler:
    return ArgumentLabeler(
        nlp,
        name,
        kind=EVENT_NOUN,
        shared=shared,
        model=model,
        pretrained=pretrained,
        threshold=threshold,
        scorer=scorer,
    )
