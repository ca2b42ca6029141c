"""One training run, epoch by epoch and in memory: scores are kept, and checkpoints are not."""

import copy
import random
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from spacy.training.initialize import init_nlp
from spacy.util import fix_random_seed, load_config, registry, resolve_dot_names

from ...corpora.given import make_given_mentions
from ...models.base import module_of
from ...pipeline.tlinks import make_freeze_encoder

Scores = dict[str, dict[str, float]]  # by category, and "all"
_GROUPS = ("E2D", "E2T", "E2E", "all")


class Run:
    """Follows a `spacy train` config, but scores dev after each epoch and leaves freezing to its caller."""

    def __init__(self, config: Path, *, corpus: Path, overrides: Mapping[str, Any]) -> None:
        paths = {f"paths.{split}": str(corpus / f"{split}.spacy") for split in ("train", "dev")}
        self.nlp, self.corpus = init_nlp(load_config(config, overrides={**paths, **overrides})), corpus
        self.config = self.nlp.config.interpolate()
        self.settings = self.config["training"]
        self.optimizer = registry.resolve({"it": self.settings["optimizer"]})["it"]
        self.history: list[dict[str, Any]] = []
        self.best: dict[str, Any] = {}  # the weights of the best epoch

    @property
    def module(self) -> Any:
        pipe: Any = self.nlp.get_pipe("tlink_classifier")
        return module_of(pipe.model)

    def branch(self) -> "Run":
        """A copy that goes on as this one would."""
        return copy.deepcopy(self)

    def score(self, split: str) -> Scores:
        examples = list(make_given_mentions(self.corpus / f"{split}.spacy")(self.nlp))
        details = self.nlp.evaluate(examples)["tlink_details"]
        return {group: details[group] for group in _GROUPS if group in details}

    def _best_epoch(self) -> dict[str, Any]:
        return max(self.history, key=lambda epoch: epoch["dev"]["all"]["accuracy"])

    def train(self, *, freeze_after: int | None, until: int | None = None) -> None:
        """Train up to the end of epoch `until`, or of the config's last."""
        (corpus,) = resolve_dot_names(self.config, [self.settings["train_corpus"]])
        examples, batcher = list(corpus(self.nlp)), registry.resolve({"it": self.settings["batcher"]})["it"]
        for epoch in range(len(self.history), self.settings["max_epochs"] if until is None else until):
            started = time.process_time()
            fix_random_seed(1000 * self.settings["seed"] + epoch)  # so that branching changes nothing
            make_freeze_encoder(freeze_after)(self.nlp, {"epoch": epoch})
            losses: dict[str, float] = {}
            for batch in batcher(random.sample(examples, len(examples))):
                self.nlp.update(batch, drop=self.settings["dropout"], sgd=self.optimizer, losses=losses)
                self.optimizer.step_schedules()
            dev, loss = self.score("dev"), sum(losses.values()) / len(examples)
            seconds = round(time.process_time() - started)
            self.history.append({"epoch": epoch + 1, "loss": loss, "dev": dev, "cpu_seconds": seconds})
            if self._best_epoch() is self.history[-1]:
                self.best = copy.deepcopy(self.module.state_dict())
            accuracies = " ".join(f"{group} {scores['accuracy']:.1%}" for group, scores in dev.items())
            print(f"  epoch {epoch + 1}: loss {loss:.3f}, dev {accuracies}, {seconds} s", flush=True)

    def finish(self) -> dict[str, Any]:
        """Go back to the best epoch on dev, and score it on test."""
        self.module.load_state_dict(self.best)
        best = self._best_epoch()
        return {
            "best_epoch": best["epoch"],
            "dev": best["dev"],
            "test": self.score("test"),
            "history": self.history,
        }
