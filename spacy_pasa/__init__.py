"""Who did what to whom, and when, in Japanese text."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from .records import Argument, Frame, Mention, TimelineEntry, TLink

if TYPE_CHECKING:
    from collections.abc import Iterable

    from spacy.language import Language

__all__ = ["MAX_LENGTH", "Argument", "Frame", "Mention", "TLink", "TimelineEntry", "load", "render"]

COMPONENTS = ("pasa_labeler", "enasa_labeler", "tlink_classifier")
MAX_LENGTH = 5_000_000  # characters in one document

# Importing spaCy loads torch, which the command's --help must not wait for. A program that imports
# spaCy later gets the extensions through our entry points, with its first pipeline.
if "spacy" in sys.modules:
    from . import extensions  # noqa: F401


def load(pretrained: str = "fast", *, components: Iterable[str] = COMPONENTS) -> Language:
    """The quickest whole pipeline, for texts of up to MAX_LENGTH characters.

    `pretrained` names bundled weights, or the folder of a trained pipeline. If that has weights only for
    arguments, or only for links, the other task gets the `fast` ones.
    """
    import spacy

    from .pipeline.weights import find

    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": "spacy_pasa.Tokenizer.v1"}}})
    nlp.max_length = MAX_LENGTH
    tasks = {task for task in ("arguments", "tlinks") if find(str(pretrained), task=task)}
    for name in components:
        lacking = tasks and ("tlinks" if name == "tlink_classifier" else "arguments") not in tasks
        nlp.add_pipe(name, config={"pretrained": "fast" if lacking else str(pretrained)})
    return nlp


def render(doc: Any, **options: Any) -> Any:
    """Draw a Doc's arguments, links and timeline as HTML; see `spacy_pasa.display.render`."""
    from .display import render

    return render(doc, **options)
