"""Score frames with `cohesion-tools`, the field's scorer, by carrying them over to the gold base phrases."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from cohesion_tools.evaluators.pas import PASAnalysisEvaluator
from rhoknp import Document
from rhoknp.cohesion import ExophoraReferentType, RelTag

from ..corpora.knp import is_verbal, lay_out
from ..records import CASES, EXOPHORS, Frame
from .arguments import MAIN_CASES
from .counts import Counts

_EXOPHORS = {name: text.strip("[]") for name, text in EXOPHORS.items()}


def _predicted(knp: str, frames: Sequence[Frame]) -> Document:
    """The gold document with our best argument for each slot in place of its relations."""
    document = Document.from_knp(re.sub(r"<rel [^>]*/>", "", knp))
    ranges = lay_out(document, "")[1]
    morphemes = sorted(document.morphemes, key=lambda morpheme: ranges[morpheme.global_index])
    phrases, starts = [morpheme.base_phrase for morpheme in morphemes], sorted(start for start, _ in ranges)
    for frame in frames:
        tags = phrases[bisect_right(starts, frame.end_char - 1) - 1].rel_tags
        for argument in sorted(frame.arguments, key=lambda argument: -argument.score):
            if argument.case not in MAIN_CASES or any(tag.type == CASES[argument.case] for tag in tags):
                continue
            if argument.head_char is None:
                tags.append(RelTag(CASES[argument.case], _EXOPHORS[argument.exophor or ""], None, None, None))
            else:
                target = phrases[bisect_right(starts, argument.head_char) - 1]
                tags.append(
                    RelTag(CASES[argument.case], target.head.text, target.sentence.sid, target.index, None)
                )
    return document.reparse()


def cohesion_counts(files: Sequence[Path], frames: Sequence[Sequence[Frame]]) -> dict[str, Counts]:
    """Counts of "everything", and of each task without overt arguments. For KNP files of running prose."""
    exophors, cases = [ExophoraReferentType(x) for x in _EXOPHORS.values()], [CASES[x] for x in MAIN_CASES]
    evaluators = {
        "pasa": PASAnalysisEvaluator(exophors, cases, lambda found: is_verbal(found.base_phrase)),
        "enasa": PASAnalysisEvaluator(exophors, cases, lambda found: not is_verbal(found.base_phrase)),
    }
    counts: dict[str, Counts] = defaultdict(Counts)
    for path, found in zip(files, frames, strict=True):
        knp = path.read_text(encoding="utf-8")
        predicted = _predicted(knp, found)  # first: rhoknp keeps only the latest document's entities
        gold = Document.from_knp(knp)
        for task, evaluator in evaluators.items():
            for analysis, metrics in evaluator.run(predicted, gold).items():
                for name in ("everything", *([] if analysis == "overt" else [task])):
                    for metric in metrics:
                        counts[name].add(gold=metric.tp_fn, said=metric.tp_fp, right=metric.tp)
    return counts
