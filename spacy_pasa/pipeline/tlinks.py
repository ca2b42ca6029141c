"""`tlink_classifier`: events, times and the temporal links between them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from .. import storage
from ..extensions import EVENT, TIME, get_dct
from ..models.base import module_of
from ..models.sec.model import reading_for
from ..models.sec.small import build_small_sec
from ..scoring.tlinks import score_tlinks
from ..temporal.analysis import GIVEN_PAIRS, Analysis, Question
from ..temporal.rows import mention_rows
from ..text.reading import mark_sentences
from .base import NetworkPipe, given_ranges


class TLinkClassifier(NetworkPipe):
    task = "tlinks"
    usual_name = "tlink_classifier"
    default_model = staticmethod(build_small_sec)

    def _question(self, doc: Doc) -> Question:
        pairs = doc.user_data.get(GIVEN_PAIRS)
        if pairs is not None:
            pairs = [
                (tuple(source), target and tuple(target), category) for source, target, category in pairs
            ]
        reading = reading_for(self.model.attrs["spec"], doc)
        return Question(reading, given_ranges(doc, "events"), given_ranges(doc, "times"), pairs)

    def predict(self, docs: Iterable[Doc]) -> list[Analysis]:
        """Analyse Docs without changing them."""
        model = self.ready_model
        questions = [self._question(doc) for doc in docs]
        return model.predict(questions) if questions else []

    def set_annotations(self, docs: Iterable[Doc], analyses: Sequence[Analysis]) -> None:
        spec = self.model.attrs["spec"]
        for doc, analysis in zip(docs, analyses, strict=True):
            reading = reading_for(spec, doc)
            events, times = mention_rows(reading, analysis, dct=get_dct(doc), threshold=self.cfg["threshold"])
            storage.write(doc, EVENT, events, text=reading.text)
            storage.write(doc, TIME, times, text=reading.text)
            if spec["language"] == "ja":
                mark_sentences(doc)


@Language.factory(
    "tlink_classifier",
    default_config={"model": None, "pretrained": "fast", "threshold": 0.0, "scorer": None},
    assigns=["doc._.tlinks", "doc._.events", "doc._.times", "doc._.timeline"],
    default_score_weights={
        "tlink_acc": 1.0,
        "tlink_e2d": 0.0,
        "tlink_e2t": 0.0,
        "tlink_e2e": 0.0,
        "tlink_event_f": 0.0,
        "tlink_details": None,
    },
)
def make_tlink_classifier(
    nlp: Language,
    name: str,
    model: Model | None,
    pretrained: str | None,
    threshold: float,
    scorer: Callable | None,
) -> TLinkClassifier:
    return TLinkClassifier(
        nlp, name, model=model, pretrained=pretrained, threshold=threshold, scorer=scorer or score_tlinks
    )


def _freeze(after_epochs: int | None, nlp: Language, progress: dict[str, Any]) -> None:
    frozen = after_epochs is not None and progress["epoch"] >= after_epochs
    for _, pipe in nlp.pipeline:
        if frozen and isinstance(pipe, TLinkClassifier):
            for parameter in module_of(pipe.model).encoder.parameters():
                parameter.requires_grad_(False)
                parameter.grad = None  # Thinc would go on applying Adam's momentum to a zeroed gradient


@registry.callbacks("spacy_pasa.FreezeEncoder.v1")
def make_freeze_encoder(after_epochs: int | None) -> Callable[[Language, dict[str, Any]], None]:
    """For `[training.before_update]`: stop training the encoder after so many epochs; null for never."""
    return lambda nlp, progress: _freeze(after_epochs, nlp, progress)
