"""AdamW with one learning rate for a pretrained encoder and another for the fresh layers above it."""

from typing import Any

import torch
from spacy.util import registry
from thinc.api import Optimizer, xp2torch
from torch.optim.adamw import adamw


class FineTuner(Optimizer):
    """Both rates rise for `warmup_steps`, then fall in a line to 0 at `total_steps`, if that is given.

    It steps with torch's fused kernel, and holds no generator, so a run can be copied halfway.
    """

    def __init__(
        self, *, learn_rate: float, encoder_rate: float, warmup_steps: int, total_steps: int | None, L2: float
    ) -> None:
        super().__init__(learn_rate, L2=L2, use_averages=False)
        self.encoder_rate, self.warmup_steps, self.total_steps = encoder_rate, warmup_steps, total_steps
        self.step = 0
        self.moments: dict[tuple[int, str], list[torch.Tensor]] = {}

    def step_schedules(self) -> None:
        self.step += 1

    def rate(self, name: str) -> float:
        """The present learning rate of the parameter of this name."""
        rising = min(1.0, (self.step + 1) / (self.warmup_steps + 1))
        falling = max(0.0, 1 - self.step / self.total_steps) if self.total_steps else 1.0
        return rising * falling * (self.encoder_rate if name.startswith("encoder.") else self.learn_rate)

    def __call__(self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0) -> Any:
        parameter = xp2torch(weights)  # a view, so the step is taken in place
        if key not in self.moments:
            self.moments[key] = [
                torch.zeros_like(parameter),
                torch.zeros_like(parameter),
                parameter.new_zeros(()),
            ]
        mean, square, steps = self.moments[key]
        adamw(
            [parameter],
            [xp2torch(gradient)],
            [mean],
            [square],
            [],
            [steps],
            fused=True,
            amsgrad=False,
            beta1=self.b1,
            beta2=self.b2,
            lr=lr_scale * self.rate(key[1]),
            weight_decay=self.L2 if parameter.ndim > 1 else 0.0,
            eps=self.eps,
            maximize=False,
        )
        return weights, gradient


@registry.optimizers("spacy_pasa.FineTuner.v1")
def make_fine_tuner(
    learn_rate: float = 1e-3,
    encoder_rate: float = 5e-5,
    warmup_steps: int = 0,
    total_steps: int | None = None,
    L2: float = 0.01,
) -> Optimizer:
    return FineTuner(**locals())
