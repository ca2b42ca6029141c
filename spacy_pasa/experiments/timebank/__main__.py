"""Run the comparison. Finished runs are skipped, so it can be resumed."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import srsly
import typer
from spacy.util import load_config

from ...nn.transformer import Cache
from .report import CATEGORIES, KS, best_k, plot_schedules, schedule_name, tables
from .run import Run


class Stage(StrEnum):
    SCHEDULES = "schedules"
    SEC = "sec"
    MULTI = "multi"
    ROBERTA = "roberta"
    LOCAL = "local"


@dataclass
class Experiment:
    """Each run leaves OUTPUT/NAME.SEED.json, with its scores and the config that it was made from."""

    corpus: Path
    configs: Path
    output: Path
    caches: dict[tuple, Cache] = field(default_factory=dict)

    def _config(self, model: str) -> Path:
        return self.configs / f"timebank_{model}.cfg"

    def _done(self, model: str, name: str, seed: int) -> bool:
        path = self.output / f"{name}.{seed}.json"
        if not path.is_file():
            return False
        result: Any = srsly.read_json(path)
        # srsly's JSON shifts the last digit of some floats, so both sides go through it.
        if result["config"] != srsly.json_loads(srsly.json_dumps(load_config(self._config(model)))):
            raise ValueError(f"{self._config(model)} has changed since {path} was made. Use a new folder.")
        return True

    def _start(self, model: str, seed: int, overrides: dict[str, Any] | None = None) -> Run:
        overrides = {"system.seed": seed, **(overrides or {})}
        print(model, overrides, flush=True)
        run = Run(self._config(model), corpus=self.corpus, overrides=overrides)
        # The layers that are never trained give the same output in every run.
        settings = run.config["components"]["tlink_classifier"]["model"]
        key = settings["encoder"], settings["trained_layers"]
        run.module.encoder.lower_cache = self.caches.setdefault(key, {})
        return run

    def _finish(self, run: Run, model: str, name: str, *, freeze_after: int | None) -> None:
        print(name, flush=True)
        run.train(freeze_after=freeze_after)
        path = self.output / f"{name}.{run.settings['seed']}.json"
        srsly.write_json(
            path.with_suffix(".tmp"), run.finish() | {"config": load_config(self._config(model))}
        )
        path.with_suffix(".tmp").replace(path)  # an interrupted run must not pass for a finished one

    def schedules(self) -> None:
        """SEC with seed 0 under each schedule. They branch off one run, whose first epochs they share."""
        trunk = None
        for k in (*KS, None, 0):
            if not self._done("sec", name := f"sec-{schedule_name(k)}", 0):
                if trunk is None or k == 0:
                    trunk = self._start("sec", 0)
                trunk.train(freeze_after=None, until=k)
                self._finish(trunk.branch(), "sec", name, freeze_after=k)

    def compared(self, model: str, seed: int) -> None:
        """One of the paper's three models, frozen after the k that did best on dev."""
        self.schedules()
        k = best_k(self.output)
        for category in CATEGORIES if model == "local" else [None]:
            name = "-".join(filter(None, (model, category, schedule_name(k))))
            keys = ("components.tlink_classifier.model.categories", "corpora.train.categories")
            if not self._done(model, name, seed):
                overrides = dict.fromkeys(keys, [category]) if category else None
                self._finish(self._start(model, seed, overrides), model, name, freeze_after=k)

    def roberta(self, seed: int) -> None:
        if not self._done("roberta", "roberta", seed):
            run = self._start("roberta", seed)
            self._finish(
                run, "roberta", "roberta", freeze_after=run.settings["before_update"]["after_epochs"]
            )


def main(
    corpus: Annotated[Path, typer.Argument(help="The folder of train.spacy, dev.spacy and test.spacy.")],
    output: Annotated[Path, typer.Argument(help="The folder for each run's scores, and for tables.md.")],
    stage: Annotated[
        list[Stage] | None, typer.Option(help="What to run; repeatable. All by default.")
    ] = None,
    seeds: Annotated[int, typer.Option(min=1)] = 3,
    configs: Path = Path("configs"),
    plot: Annotated[Path | None, typer.Option(help="Where to draw the schedules; needs matplotlib.")] = None,
) -> None:
    """Train what OUTPUT does not hold yet, and write the tables of all that it holds."""
    output.mkdir(parents=True, exist_ok=True)
    experiment = Experiment(corpus, configs, output)
    for name in stage or Stage:
        for seed in range(seeds):
            if name == Stage.SCHEDULES:
                experiment.schedules()
            elif name == Stage.ROBERTA:
                experiment.roberta(seed)
            else:
                experiment.compared(name.value, seed)
    (output / "tables.md").write_text(text := tables(output), encoding="utf-8")
    print(text)
    if plot is not None:
        experiment.schedules()
        plot_schedules(output, plot)


if __name__ == "__main__":
    typer.run(main)
