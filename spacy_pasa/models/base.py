"""The boundary between Thinc and PyTorch, shared by every architecture."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, ClassVar

import safetensors.torch
import torch
from spacy.training import Example
from thinc.api import Model, PyTorchShim, get_torch_default_device
from torch import Tensor, nn

from ..nn.dropout import Dropout

Spec = dict[str, Any]  # what the training data decides, such as labels; JSON, and saved with the weights


@dataclass(frozen=True)
class Architecture(ABC):
    """The settings of one kind of network, and how it meets text. Fields are the config's plain values."""

    name: ClassVar[str]  # in spaCy's registry
    task: ClassVar[str]  # "arguments" or "tlinks"

    @abstractmethod
    def describe(self, examples: Iterable[Example]) -> Spec:
        """Read labels and sizes off the training data."""

    @abstractmethod
    def build(self, spec: Spec) -> nn.Module:
        """A module for saved weights to be loaded into."""

    def start(self, spec: Spec) -> nn.Module:
        """A module to train, with whatever pretrained parts it starts from."""
        return self.build(spec)

    @abstractmethod
    def loss(self, module: Any, spec: Spec, examples: Sequence[Example]) -> dict[str, Tensor]:
        """Named losses of a batch, to be summed. Empty if the batch teaches nothing."""

    @abstractmethod
    def predict(self, module: Any, spec: Spec, questions: Sequence[Any]) -> list[Any]:
        """An answer to each question, one a Doc."""

    @property
    def config(self) -> dict[str, Any]:
        return {"@architectures": self.name, **asdict(self)}


def wrap(architecture: Architecture) -> Model:
    """A Thinc model from questions to answers or, in training, from Examples to losses.

    It has no module until it is initialized with Examples as `X`, or given weights.
    """
    shim = PyTorchShim(None, serialize_model=dump_weights, deserialize_model=partial(_restore, architecture))
    attrs = {"architecture": architecture, "spec": None, "dropout_rate": 0.0}
    return Model(architecture.name, _forward, init=_initialize, attrs=attrs, shims=[shim])


def module_of(model: Model) -> Any:
    return model.shims[0]._model


def device_of(module: nn.Module) -> torch.device:
    return next(module.parameters()).device


def _install(model: Model, spec: Spec, module: nn.Module) -> None:
    model.attrs["spec"] = spec
    model.shims[0]._model = module.to(get_torch_default_device()).eval()


def _initialize(model: Model, X: Iterable[Example] | None = None, Y: None = None) -> None:
    architecture = model.attrs["architecture"]
    spec = architecture.describe(X or [])
    _install(model, spec, architecture.start(spec))


def dump_weights(module: nn.Module) -> bytes:
    return safetensors.torch.save({name: x.contiguous() for name, x in module.state_dict().items()})


def _restore(
    architecture: Architecture, module: nn.Module, weights: bytes, device: torch.device
) -> nn.Module:
    module.load_state_dict(safetensors.torch.load(weights))
    return module.to(device)


def load_weights(model: Model, spec: Spec, weights: bytes) -> None:
    architecture = model.attrs["architecture"]
    with torch.random.fork_rng(devices=[]):  # loading must not move the caller's random numbers
        module = architecture.build(spec)
    _install(model, spec, _restore(architecture, module, weights, get_torch_default_device()))


def _forward(model: Model, inputs: Sequence[Any], is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
    architecture, spec, module = model.attrs["architecture"], model.attrs["spec"], module_of(model)
    if not is_train:
        with torch.inference_mode():
            return architecture.predict(module, spec, inputs), lambda _: []
    for layer in module.modules():
        if isinstance(layer, Dropout):
            layer.p = model.attrs["dropout_rate"]
    try:
        losses = architecture.loss(module.train(), spec, inputs)
    finally:
        module.eval()

    def backprop(_: Any) -> list[Any]:
        if learnable := [loss for loss in losses.values() if loss.requires_grad]:
            torch.stack(learnable).sum().backward()
        return []

    return {name: loss.item() for name, loss in losses.items()}, backprop
