"""What the three components have in common: how they get, share, train and save their network."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, Self

import srsly
import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from thinc.api import Model, Optimizer, set_dropout_rate

from .. import extensions
from ..models.base import module_of
from .weights import BUNDLES, Weights, find, read_meta

# OpenMP's threads do not survive a fork: a child of nlp.pipe(n_process=2) would wait for them forever.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))

_loading = threading.RLock()


class MissingWeights(ValueError, AttributeError):
    """An AttributeError too, since spaCy probes for `model` before `from_disk` has brought the weights."""


class Network:
    """A model that one component or several use, with the state of its training."""

    def __init__(self, model: Model | None = None, *, digest: str | None = None) -> None:
        self.model = model
        self.digest = digest  # of the weights that it was loaded from, until it is trained
        self.batch: object = None  # the latest examples, with the components that have reported their loss
        self.reported: set[str] = set()
        self.losses: dict[str, float] = {}
        self.has_gradient = False


class NetworkPipe(TrainablePipe):
    """A component whose weights load when first needed, so that those of `from_disk` always win."""

    task: ClassVar[str]
    usual_name: str  # its factory's
    default_model: ClassVar[Callable[[], Model]]
    loss_names: tuple[str, ...] | None = None  # which of the network's losses it reports; None for all

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        model: Model | None,
        pretrained: str | None,
        threshold: float,
        scorer: Callable | None,
    ) -> None:
        if taken := extensions.register():
            raise ValueError(
                f"{name} needs {', '.join(taken)}, which other code has set. Rename that extension."
            )
        if not 0 <= threshold <= 1:
            raise ValueError(f"The threshold of {name} is a score from 0 to 1, not {threshold}.")
        if model is not None and getattr(model.attrs.get("architecture"), "task", None) != self.task:
            raise ValueError(f"{model.name} is no architecture for {name}. See docs/training.md.")
        self.vocab, self.name, self.scorer = nlp.vocab, name, scorer
        self.cfg: dict[str, Any] = {"pretrained": pretrained, "threshold": threshold}
        self.wanted = None if model is None else model.attrs["architecture"].config
        self.network = Network(None if pretrained else model or type(self).default_model())
        self.peers: list[NetworkPipe] = []  # the components that it may share a network with
        if pretrained and (folder := self._folder()):
            self._check_wanted(folder)

    def _check_wanted(self, folder: Path) -> None:
        if self.wanted not in (None, read_meta(folder)["model"]):
            raise ValueError(
                f"{self.name} names both the weights {self.cfg['pretrained']!r} and a model that differs from "
                "theirs. Set pretrained to null (None) to train that model, or leave model out."
            )

    def _folder(self) -> Path | None:
        return find(self.cfg["pretrained"], task=self.task, names=(self.name, self.usual_name))

    def _digest(self) -> str | None:
        """Of the weights in use, or else of those that would load. None once they are trained."""
        if self.network.model is not None:
            return self.network.digest
        return read_meta(folder)["digest"] if (folder := self._folder()) else f"none for {self.name}"

    def share_with(self, other: "NetworkPipe") -> None:
        """Use the other component's network, if both name the same weights or the same fresh model."""
        same_model = self.cfg["pretrained"] is not None or self.wanted in (None, other.wanted)
        if self.cfg["pretrained"] == other.cfg["pretrained"] and same_model:
            if self.cfg["pretrained"] is None or self._digest() == other._digest():
                self.network = other.network
            self.peers.append(other)
            other.peers.append(self)

    @property
    def model(self) -> Model:
        with _loading:
            if self.network.model is None:
                if (folder := self._folder()) is None:
                    bundled = ", ".join(repr(path.name) for path in BUNDLES.glob("*"))
                    raise MissingWeights(
                        f"{self.name} finds no weights for pretrained={self.cfg['pretrained']!r}. Name bundled "
                        f"weights ({bundled}), or the folder of a trained pipeline that has this component."
                    )
                self._check_wanted(folder)
                weights = Weights.read(folder)
                self.network.model, self.network.digest = weights.to_model(), weights.meta["digest"]
            return self.network.model

    @property
    def ready_model(self) -> Model:
        if module_of(model := self.model) is None:
            raise ValueError(f"{self.name} has no weights: train it first, or leave pretrained at 'fast'.")
        return model

    @property
    def labels(self) -> tuple[str, ...]:
        if self.network.model is None:  # spaCy asks while it loads a pipeline, before from_disk
            folder = self._folder()
            return tuple(read_meta(folder)["spec"]["labels"]) if folder else ()
        return tuple((self.network.model.attrs["spec"] or {}).get("labels", ()))

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Build a fresh model from the examples. Pretrained weights stay, to be fine-tuned."""
        if self.cfg["pretrained"] is not None:
            self.model  # noqa: B018
            return
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        active = [] if nlp is None else [pipe for _, pipe in nlp.pipeline]
        earlier = active[: active.index(self)] if self in active else []
        if peer := next((peer for peer in self.peers if peer in earlier), None):
            self.network = peer.network
        else:
            self.network = Network(self.model.copy())
            self.model.initialize(X=get_examples())

    def _join_training(self) -> None:
        """Leave weights that another component uses and does not train, as when it is frozen."""
        if self.network.digest is None or not self.peers:
            return
        loaded = self.network
        trained = [peer.network for peer in self.peers if getattr(peer, "left", None) is loaded]
        self.network, self.left = trained[0] if trained else Network(self.model.copy()), loaded

    def update(
        self,
        examples: Sequence[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from a batch. A shared network learns from it once, for all its components."""
        losses = {} if losses is None else losses
        validate_examples(examples, f"{type(self).__name__}.update")
        self.ready_model  # noqa: B018
        self._join_training()
        network = self.network
        if network.batch is not examples or self.name in network.reported:
            set_dropout_rate(self.model, drop)
            network.losses, backprop = self.model.begin_update(examples)
            backprop(None)
            network.batch, network.reported, network.digest, network.has_gradient = (
                examples,
                set(),
                None,
                True,
            )
        network.reported.add(self.name)
        own = [loss for name, loss in network.losses.items() if name in (self.loss_names or network.losses)]
        losses[self.name] = losses.get(self.name, 0.0) + sum(own)
        if sgd:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        if self.network.has_gradient:
            self.model.finish_update(sgd)
            self.network.has_gradient = False

    @contextmanager
    def use_params(self, params: dict) -> Iterator[None]:
        yield  # Thinc's averages never reach a torch module

    def _restore(self, weights: Weights) -> Self:
        if weights.meta["task"] != self.task:
            raise ValueError(f"{self.name} cannot use weights for {weights.meta['task']}.")
        digest = weights.meta["digest"]
        loaded = [peer.network for peer in self.peers if peer.network.digest == digest]
        self.network = loaded[0] if loaded else Network(weights.to_model(), digest=digest)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(tuple(Weights.of(self.ready_model)))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._restore(Weights(*srsly.msgpack_loads(bytes_data)))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Weights.of(self.ready_model).write(
            Path(path), siblings=[peer.name for peer in self.peers if peer.network is self.network]
        )

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self._restore(Weights.read(Path(path)))

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            type(self).__new__,
            (type(self),),
            vars(self) | {name: getattr(self, name) for name in _C_FIELDS},
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            setattr(self, name, value)


_C_FIELDS = ("vocab", "name", "cfg", "scorer")  # TrainablePipe keeps these outside __dict__


def given_ranges(doc: Doc, key: str) -> list[tuple[int, int]] | None:
    """The character ranges of a span group that the user supplied, in text order."""
    if key not in doc.spans:
        return None
    return sorted({(span.start_char, span.end_char) for span in doc.spans[key] if span.text.strip()})
