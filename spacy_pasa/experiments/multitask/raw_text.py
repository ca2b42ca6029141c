"""Compare pipelines from raw text, in accuracy and in speed."""

import time
from collections.abc import Mapping
from pathlib import Path

import spacy
import torch
from spacy.language import Language
from spacy.tokens import DocBin

from ...extensions import get_frames
from ...gold import ArgumentGold, every_gold
from ...scoring.arguments import TASKS, ArgumentScorer
from .runs import COMPONENTS, Result
from .tables import markdown


def with_ginza(weights: Path) -> Language:
    nlp = spacy.load("ja_ginza")
    for name in COMPONENTS:
        nlp.add_pipe(name, config={"pretrained": str(weights)})
    return nlp


def measure(nlp: Language, corpus: Path) -> Result:
    """F1 by task, and characters per second of processor time on one thread, parsing included."""
    references = list(DocBin().from_disk(corpus).get_docs(nlp.vocab))
    texts, threads = [doc.text for doc in references], torch.get_num_threads()
    nlp(texts[0])  # the first call loads the weights
    torch.set_num_threads(1)
    started = time.process_time()
    frames = [get_frames(doc) for doc in nlp.pipe(texts, batch_size=128)]
    seconds = time.process_time() - started
    torch.set_num_threads(threads)
    scorer = ArgumentScorer()
    for gold, found in zip(every_gold(references, ArgumentGold), frames, strict=True):
        scorer.add(gold, found)
    scores = {
        task: {name: scorer.counts[task][name].f for name in ("intra", "all")} for task in TASKS.values()
    }
    return {**scores, "speed": sum(map(len, texts)) / seconds}


def raw_text_table(results: Mapping[str, Result]) -> str:
    header = ["Pipeline", "Predicates, intra", "all", "Event nouns, intra", "all", "Characters per second"]
    lines = []
    for name, result in results.items():
        scores = [f"{100 * result[task][scope]:.2f}" for task in TASKS.values() for scope in ("intra", "all")]
        lines.append([name, *scores, f"{result['speed']:,.0f}"])
    return markdown(header, lines)
