"""Score phrase boundaries, voice, negation and modality against the records of `assets/grammar`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..records import Frame
from .counts import Counts

_PLAIN = {"voice": "active", "negated": False, "modality": "asserted"}


def score_grammar(
    results: Iterable[tuple[Mapping[str, Any], Sequence[Frame]]],
) -> dict[str, dict[str, float]]:
    """Accuracy on the labelled frames, where a frame that was not found is wrong.

    "..., marked" leaves out the frames whose label is the plain one. "phrases" counts the arguments whose head
    lies in a labelled phrase's last word, so that it measures their boundaries and not the choice of argument.
    """
    counts: dict[str, Counts] = defaultdict(Counts)
    for record, frames in results:
        text = record["text"]
        for wanted in record["frames"]:
            start = text.index(wanted["word"])
            near = [f for f in frames if f.start_char < start + len(wanted["word"]) and start < f.end_char]
            frame = near[-1] if near else None
            for name, plain in _PLAIN.items():
                right = frame is not None and getattr(frame, name) == wanted[name]
                counts[name].add(gold=1, right=right)
                if wanted[name] != plain:
                    counts[f"{name}, marked"].add(gold=1, right=right)
            for argument in frame.arguments if frame else ():
                for phrase in wanted["phrases"] if argument.head_char is not None else ():
                    first = text.find(phrase, max(0, (argument.head_char or 0) - len(phrase) + 1))
                    # Up to three characters of a title or plural may follow the head word: 山田さん.
                    if 0 <= first <= (argument.head_char or 0) >= first + len(phrase) - 4:
                        counts["phrases"].add(gold=1, right=argument.text == phrase)
    return {name: {"n": c.gold, "accuracy": c.right / c.gold} for name, c in sorted(counts.items())}
