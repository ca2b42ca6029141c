"""Measure a pipeline's accuracy from raw text, and write the figures as JSON."""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

import srsly
import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin

import spacy_pasa

from ..corpora.given import with_given_mentions
from ..corpora.kyoto import CORPORA, split_files
from ..extensions import EVENT, TIME, get_dct, get_frames, get_mentions, get_tlinks, set_dct
from ..gold import ArgumentGold, TemporalGold, every_gold, stored_gold
from ..records import Frame, Mention, TLink
from ..scoring.arguments import MAIN_CASES, ArgumentScorer
from ..scoring.cohesion import cohesion_counts
from ..scoring.grammar import score_grammar
from ..scoring.tlinks import TLinkScorer
from ..temporal.baseline import rule_relation
from ..text.reading import read

app = typer.Typer()


def _docs(nlp: Language, path: Path) -> list[Doc]:
    return list(DocBin().from_disk(path).get_docs(nlp.vocab))


def _write(figures: dict[str, Any], output: Path) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, figures)
    print(f"Wrote {output}")


def _score(nlp: Language, path: Path) -> tuple[dict[str, Any], list[tuple[Frame, ...]]]:
    references, scorer = _docs(nlp, path), ArgumentScorer()
    references = [doc for doc in references if stored_gold(doc, ArgumentGold)]
    frames = [get_frames(doc) for doc in nlp.pipe(reference.text for reference in references)]
    for gold, found in zip(every_gold(references, ArgumentGold), frames, strict=True):
        scorer.add(gold, found)
    return scorer.table() | {"both tasks": scorer.overall().to_dict()}, frames


def _surest(golds: list[ArgumentGold], frames: list[tuple[Frame, ...]], least: float) -> dict[str, float]:
    """What a user gets from the arguments that score `least` or more, and what their scores promise."""
    scorer, scores = ArgumentScorer(), []
    for gold, found in zip(golds, frames, strict=True):
        kept = [replace(x, arguments=tuple(a for a in x.arguments if a.score >= least)) for x in found]
        scorer.add(gold, kept)
        scores += [a.score for frame in kept for a in frame.arguments if a.case in MAIN_CASES]
    return scorer.overall().to_dict() | {"mean score": fmean(scores or [0])}


@app.command()
def compare(corpus: Path, weights: list[str]) -> None:
    """Print the argument F1 of several WEIGHTS on one CORPUS."""
    for pretrained in weights:
        table = _score(spacy_pasa.load(pretrained, components=spacy_pasa.COMPONENTS[:2]), corpus)[0]
        scores = [
            f"{task} {100 * table[task]['all']['f']:.1f}"
            for task in ("pasa", "enasa")
            if "all" in table[task]
        ]
        print(f"{pretrained}: {', '.join(scores)}")


@app.command()
def arguments(
    output: Path,
    pretrained: str = "fast",
    split: str = "test",
    corpus: Path = Path("corpus"),
    assets: Path = Path("assets"),
) -> None:
    """Arguments on KWDLC, WAC and J-CRe3, KWDLC again by cohesion-tools, and the model-labelled test sets."""
    nlp = spacy_pasa.load(pretrained, components=spacy_pasa.COMPONENTS[:2])
    figures: dict[str, Any] = {}
    for name in CORPORA:
        figures[name], frames = _score(nlp, corpus / "arguments" / split / f"{name}.spacy")
        if name == "kwdlc":
            counts = cohesion_counts(split_files(assets, name, split), frames)
            figures[name]["cohesion-tools"] = {key: value.to_dict() for key, value in counts.items()}
            golds = list(every_gold(_docs(nlp, corpus / "arguments" / split / "kwdlc.spacy"), ArgumentGold))
            figures[name]["by threshold"] = {str(x): _surest(golds, frames, x) for x in (0.5, 0.7, 0.9)}
    if split == "test":
        figures["informal"] = _score(nlp, corpus / "written" / "test.spacy")[0]
        records: list[Any] = list(srsly.read_jsonl(assets / "grammar" / "test.jsonl"))
        figures["grammar"] = score_grammar((record, get_frames(nlp(record["text"]))) for record in records)
    _write(figures, output)


def _guesses(reference: Doc, gold: TemporalGold, commonest: dict[str, str]) -> dict[str, tuple]:
    """What the two baselines say of the gold pairs."""
    mentions = {chars: Mention(*chars, "", None, reference[:0]) for chars in gold.events + gold.times}
    events, times = ([mentions[chars] for chars in ranges] for ranges in (gold.events, gold.times))
    rules = {
        "rules": lambda link: rule_relation(
            read(reference), gold.events, link.source, link.target, link.category
        ),
        "commonest label": lambda link: commonest[link.category],
    }
    return {
        name: (
            events,
            times,
            [
                TLink(mentions[x.source], x.target and mentions[x.target], x.category, rule(x), 1)
                for x in gold.links
            ],
        )
        for name, rule in rules.items()
    }


@app.command()
def tlinks(
    output: Path, pretrained: str = "fast", split: str = "test", corpus: Path = Path("corpus")
) -> None:
    """Temporal links with mentions given and from raw text, beside two baselines; real and written text apart."""
    nlp = spacy_pasa.load(pretrained, components=["tlink_classifier"])
    labels: dict[str, Counter] = defaultdict(Counter)
    for gold in every_gold(_docs(nlp, corpus / "tlinks" / "train.spacy"), TemporalGold):
        for link in gold.links:
            labels[link.category][link.relation] += 1
    commonest = {category: counts.most_common(1)[0][0] for category, counts in labels.items()}
    scorers: dict[str, dict[str, TLinkScorer]] = defaultdict(lambda: defaultdict(TLinkScorer))
    references = _docs(nlp, corpus / "tlinks" / f"{split}.spacy")
    for reference, gold in zip(references, every_gold(references, TemporalGold), strict=True):
        results = _guesses(reference, gold, commonest)
        inputs = {
            "mentions given": with_given_mentions(reference, pairs=False),
            "raw text": nlp.make_doc(reference.text),
        }
        for setting, doc in inputs.items():
            set_dct(doc, get_dct(reference))
            doc = nlp(doc)
            results[setting] = (get_mentions(doc, EVENT), get_mentions(doc, TIME), get_tlinks(doc))
        for setting, result in results.items():
            for part in ("all", reference.user_data["origin"]):
                scorers[setting][part].add(gold, *result)
    _write(
        {setting: {part: s.table() for part, s in parts.items()} for setting, parts in scorers.items()},
        output,
    )


if __name__ == "__main__":
    app()
