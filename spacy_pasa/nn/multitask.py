"""The GRU models of Omori and Komachi (2019). Equation numbers are the paper's.

A batch is B passes, each over the words around one predicate or event noun, padded to T words.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .dropout import Dropout

LABELS = ("NOM", "ACC", "DAT", "ELSE")
REACH = 200  # words on either side of a predicate: whole sentences of prose, yet linear time on any text
N_DEPENDENCY_TYPES = 5


class Passes(NamedTuple):
    """The passes of predicates come before those of event nouns."""

    words: Tensor  # (T, B) rows of the word embeddings
    word_distances: Tensor  # (T, B) the predicate's index minus the word's, within REACH
    bunsetsu_distances: Tensor  # (T, B) likewise
    dependencies: Tensor  # (T, B) the dependency type of section 3.2.1, counted from 0
    eventhood: Tensor  # (T, B, 2) whether the word is an event noun, and whether it is a predicate
    positions: Tensor  # (B,) where the predicate or event noun itself stands
    lengths: Tensor  # (B,)
    n_predicates: int

    def tasks(self) -> tuple[slice, slice]:
        """The passes of each task."""
        return slice(0, self.n_predicates), slice(self.n_predicates, len(self.lengths))

    def only(self, task: int) -> "Passes":
        part = self.tasks()[task]
        words, word_distances, bunsetsu_distances, dependencies, eventhood = (x[:, part] for x in self[:5])
        own = self.positions[part], self.lengths[part], 0 if task else self.n_predicates
        return Passes(words, word_distances, bunsetsu_distances, dependencies, eventhood, *own)

    def present(self) -> list[tuple[int, slice]]:
        """The tasks that have passes here, each with its passes."""
        return [(task, part) for task, part in enumerate(self.tasks()) if part.stop > part.start]


def _embedding(n_rows: int, width: int) -> nn.Embedding:
    return nn.Embedding.from_pretrained(torch.empty(n_rows, width).uniform_(-0.25, 0.25), freeze=False)


class InputLayer(nn.Module):
    """Equations 1 and 4. A width of 0 leaves its feature out."""

    def __init__(
        self, n_words: int, *, word_width: int, position_width: int, dependency_width: int, task_width: int
    ) -> None:
        super().__init__()
        self.words = _embedding(n_words, word_width)
        self.word_distances = _embedding(2 * REACH + 1, position_width)
        self.bunsetsu_distances = _embedding(2 * REACH + 1, position_width)
        self.dependencies = _embedding(N_DEPENDENCY_TYPES, dependency_width) if dependency_width else None
        self.task_words = nn.ModuleList(
            _embedding(n_words, task_width) for _ in range(2 if task_width else 0)
        )
        self.width = 2 * word_width + 2 * position_width + dependency_width + 3 + task_width

    def forward(self, passes: Passes) -> Tensor:
        n_steps, n_passes = passes.words.shape
        columns = torch.arange(n_passes, device=passes.words.device)
        words = self.words(passes.words)
        parts = [
            words[passes.positions, columns],
            words,
            self.word_distances(passes.word_distances + REACH),
            self.bunsetsu_distances(passes.bunsetsu_distances + REACH),
            *([] if self.dependencies is None else [self.dependencies(passes.dependencies)]),
            passes.eventhood.to(words.dtype),
            (columns < passes.n_predicates).to(words.dtype)[:, None],
        ]
        if self.task_words:
            own = passes.words[passes.positions, columns]
            parts.append(torch.cat([self.task_words[task](own[part]) for task, part in passes.present()]))
        return torch.cat([part.expand(n_steps, -1, -1) for part in parts], 2)


class Stack(nn.Module):
    """Equations 2 and 5: GRU layers that run left to right, then right to left, and so on.

    A layer that is as wide as its input adds that input to its output.
    """

    def __init__(self, input_width: int, width: int, *, depth: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.GRU(width if i else input_width, width) for i in range(depth))
        self.dropout = Dropout(0.0)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        """(T, B, input_width) to (T, B, width)."""
        n_steps, n_passes = x.shape[:2]
        steps = torch.arange(n_steps, device=x.device)[:, None]
        # Each pass is turned round within its own length, so that no layer meets padding before a word.
        mirror = torch.where(steps < lengths, lengths - 1 - steps, steps)
        rows = (mirror * n_passes + torch.arange(n_passes, device=x.device)).flatten()

        def turned(y: Tensor) -> Tensor:
            return y.flatten(0, 1).index_select(0, rows).view_as(y)

        for i, layer in enumerate(self.layers):
            dropped = self.dropout(x)
            states = turned(layer(turned(dropped))[0]) if i % 2 else layer(dropped)[0]
            x = x + states if x.shape == states.shape else states
        return x


class GatedOutput(nn.Module):
    """Equations 7 to 10: a gate weighs the shared output of equation 3 against the task's own."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.gate = nn.Linear(width, len(LABELS))
        self.tasks = nn.ModuleList(nn.Linear(width, len(LABELS)) for _ in range(2))

    def forward(self, states: Tensor, shared: Tensor, passes: Passes) -> Tensor:
        own = torch.cat([self.tasks[task](states[:, part]) for task, part in passes.present()], 1)
        gate = self.gate(states).sigmoid()
        return gate * shared + (1 - gate) * own


class Tagger(nn.Module):
    """Passes to the log-probabilities (T, B, 4) of LABELS. A `task_depth` of 0 means no task-specific GRU."""

    def __init__(
        self, inputs: InputLayer, *, width: int, depth: int, task_width: int, task_depth: int, gated: bool
    ) -> None:
        super().__init__()
        self.inputs = inputs
        self.shared = Stack(inputs.width, width, depth=depth)
        self.tasks = nn.ModuleList(
            Stack(width, task_width, depth=task_depth) for _ in range(2 if task_depth else 0)
        )
        last_width = task_width if task_depth else width
        self.output = nn.Linear(last_width, len(LABELS))
        self.gated = GatedOutput(last_width) if gated else None

    def forward(self, passes: Passes) -> Tensor:
        states = self.shared(self.inputs(passes), passes.lengths)
        if self.tasks:
            parts = [
                self.tasks[task](states[:, part], passes.lengths[part]) for task, part in passes.present()
            ]
            states = torch.cat(parts, 1)
        scores = self.output(states)
        if self.gated is not None:
            scores = self.gated(states, scores.softmax(2), passes)
        return scores.log_softmax(2)


class TaggerPerTask(nn.ModuleList):
    """The Single model: a tagger for predicates and another for event nouns, with nothing in common."""

    def forward(self, passes: Passes) -> Tensor:
        return torch.cat([self[task](passes.only(task)) for task, _ in passes.present()], 1)
