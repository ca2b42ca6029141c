"""Train and test models in the paper's setting. A run that has left its result behind is not repeated."""

import multiprocessing
import random
import shutil
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import spacy
import srsly
import torch
from spacy.language import Language
from spacy.util import fix_random_seed, load_config, load_model_from_config, registry, resolve_dot_names

from ...corpora.gold_sentences import make_gold_sentences
from ...pipeline.ensemble import ensemble
from ...records import EVENT_NOUN, PREDICATE
from ...scoring.arguments import TASKS
from ...scoring.words import score_words

Result = dict[str, Any]
COMPONENTS = ("pasa_labeler", "enasa_labeler")
_MODEL = "components.pasa_labeler.model"


class Run(NamedTuple):
    model: str  # the name of its config
    seed: int
    epochs: int
    width: int | None = None  # of the word vectors and of every GRU layer; None for the config's own
    hours: float | None = None  # no epoch is begun that is expected to end later than this

    @property
    def name(self) -> str:
        """Holds every setting, so that a result is never taken for that of another."""
        limits = f"-width{self.width}" * bool(self.width) + f"-hours{self.hours}" * bool(self.hours)
        return f"{self.model}-epochs{self.epochs}{limits}-seed{self.seed}"


def once(path: Path, compute: Callable[[], Result]) -> Any:
    """The result kept at `path`, computed first if it is not there. An interruption leaves no half file."""
    if not path.is_file():
        result, partial_path = compute(), path.with_suffix(".partial")
        path.parent.mkdir(parents=True, exist_ok=True)
        srsly.write_json(partial_path, result)
        partial_path.replace(path)
    return srsly.read_json(path)


@dataclass(frozen=True, kw_only=True)
class Study:
    """The runs on one corpus, kept in one folder."""

    output: Path
    configs: Path
    vectors: str
    gpu_id: int = -1

    def corpus(self, split: str) -> Path:
        return self.output / "corpus" / f"{split}.spacy"

    def weights(self, run: Run) -> Path:
        return self.output / "runs" / run.name / "model-best"

    def prepare(self, source: Path, convert: Callable[[Path], None]) -> None:
        """Have `convert` write the three splits of `source` into a folder, unless that was done before."""

        def compute() -> Result:
            convert(self.output / "corpus")
            return {"source": str(source.resolve())}

        if (known := once(self.output / "corpus.json", compute)["source"]) != str(source.resolve()):
            raise ValueError(
                f"{self.output} holds runs on {known}, not {source}. Name another output folder."
            )

    def _pipeline(self, run: Run) -> Language:
        config = load_config(
            self.configs / f"{run.model}.cfg",
            overrides={
                "paths.train": str(self.corpus("train")),
                "paths.dev": str(self.corpus("dev")),
                "training.seed": run.seed,
                "training.max_epochs": run.epochs,
                f"{_MODEL}.vectors": self.vectors,
                **{
                    f"{_MODEL}.{key}": run.width for key in ("word_width", "width", "task_width") if run.width
                },
            },
        )
        return load_model_from_config(config, auto_fill=True)

    def _train(self, run: Run) -> Result:
        """What `spacy train` does, but with dev scored after each epoch, and within the run's hours."""
        started, nlp = time.monotonic(), self._pipeline(run)
        config = nlp.config.interpolate()
        settings = config["training"]
        readers = resolve_dot_names(config, [settings["train_corpus"], settings["dev_corpus"]])
        train, dev = (list(reader(nlp)) for reader in readers)
        parts = registry.resolve({key: settings[key] for key in ("optimizer", "batcher")})
        fix_random_seed(run.seed)
        nlp.initialize(lambda: train, sgd=parts["optimizer"])
        history: list[Result] = []
        for epoch in range(1, run.epochs + 1):
            begun, losses = time.monotonic(), dict.fromkeys(COMPONENTS, 0.0)
            for batch in parts["batcher"](random.sample(train, len(train))):
                nlp.update(batch, drop=settings["dropout"], sgd=parts["optimizer"], losses=losses)
                parts["optimizer"].step_schedules()
            scores = nlp.evaluate(dev)
            score = (scores["pasa_f"] + scores["enasa_f"]) / 2
            if all(score > earlier["dev"] for earlier in history):
                shutil.rmtree(self.weights(run), ignore_errors=True)
                self.weights(run).mkdir(parents=True)
                nlp.to_disk(self.weights(run))
            seconds = time.monotonic() - begun
            history.append({"epoch": epoch, "loss": sum(losses.values()), "dev": score, "seconds": seconds})
            print(f"{run.name}: epoch {epoch}, dev F1 {100 * score:.2f}, {seconds:.0f} s", flush=True)
            if run.hours and time.monotonic() + seconds - started > 3600 * run.hours:
                break
        return {"history": history, **self._test(self.weights(run))}

    def _test(self, weights: Path) -> Result:
        """Precision, recall and F1 on the test split, by task and measure."""
        nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": "spacy_pasa.Tokenizer.v1"}}})
        for name in COMPONENTS:
            nlp.add_pipe(name, config={"pretrained": str(weights), "threshold": 0.0})
        examples = list(make_gold_sentences(self.corpus("test"))(nlp))
        for example, doc in zip(examples, nlp.pipe(x.predicted for x in examples), strict=True):
            example.predicted = doc
        return {
            TASKS[kind]: score_words(examples, kind=kind)[f"{TASKS[kind]}_per_type"]
            for kind in (PREDICATE, EVENT_NOUN)
        }

    def result(self, run: Run) -> Result:
        if self.gpu_id >= 0:
            spacy.require_gpu(self.gpu_id)
        return once(self.weights(run).with_name("result.json"), partial(self._train, run))

    def results(self, runs: Sequence[Run], *, jobs: int) -> dict[Run, Result]:
        """With several `jobs`, that many runs train at once, on one thread each."""
        if jobs == 1:
            return {run: self.result(run) for run in runs}
        with ProcessPoolExecutor(
            jobs, multiprocessing.get_context("spawn"), torch.set_num_threads, (1,)
        ) as pool:
            return dict(zip(runs, pool.map(self.result, runs), strict=True))

    def ensemble_result(self, runs: Sequence[Run]) -> Result:
        """Of the ensemble of finished runs whose seeds count from 0."""
        folder = self.output / "ensembles" / f"{runs[0].name}-to{runs[-1].seed}"

        def compute() -> Result:
            ensemble(folder / "weights", [self.weights(run) for run in runs])
            return self._test(folder / "weights")

        return once(folder / "result.json", compute)
