"""The paper's equations, worked out a word at a time in NumPy, against the batched network."""

from itertools import product

import numpy as np
import pytest
import torch

from spacy_pasa.models.multitask import build_multitask_gru
from spacy_pasa.nn.multitask import REACH, GatedOutput, Passes

SIZES = {"word_width": 3, "position_width": 2, "dependency_width": 2, "task_word_width": 2}
SWITCHES = ("multi_input", "multi_rnn", "multi_output", "dependencies")


def tagger(**settings):
    torch.manual_seed(0)
    architecture = build_multitask_gru(**(SIZES | {"width": 5, "task_width": 5} | settings)).attrs[
        "architecture"
    ]
    return architecture.build({"words": list("abcde"), "joins": []}).taggers[0].double()


def random_passes(lengths, n_predicates):
    torch.manual_seed(1)
    shape = (max(lengths), len(lengths))
    ranges = ((0, 6), (-3, 4), (-3, 4), (0, 5))
    columns = [torch.randint(low, high, shape) for low, high in ranges]
    positions = torch.tensor(lengths) // 2
    return Passes(*columns, torch.rand(*shape, 2) < 0.5, positions, torch.tensor(lengths), n_predicates)


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def softmax(x):
    return np.exp(x) / np.exp(x).sum()


def gru_layers(weights, name, xs, depth):
    for layer in range(depth):
        w, u, b, c = (
            weights[f"{name}.layers.{layer}.{x}_l0"] for x in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        h, states = np.zeros(u.shape[1]), {}
        for t in range(len(xs))[:: 1 if layer % 2 == 0 else -1]:
            (x_r, x_z, x_n), (h_r, h_z, h_n) = np.split(w @ xs[t] + b, 3), np.split(u @ h + c, 3)
            z = sigmoid(x_z + h_z)
            h = states[t] = z * h + (1 - z) * np.tanh(x_n + sigmoid(x_r + h_r) * h_n)
        xs = [states[t] + (x if len(x) == len(h) else 0) for t, x in enumerate(xs)]
    return xs


def by_the_paper(module, passes, column, *, multi_input, multi_rnn, multi_output, dependencies):
    task = int(column >= passes.n_predicates)
    own = module if multi_input or multi_rnn or multi_output else module[task]
    weights = {name: x.numpy() for name, x in own.state_dict().items()}
    predicate, xs = passes.words[passes.positions[column], column], []

    def row(table, index):
        return weights[f"inputs.{table}.weight"][int(index)]

    def linear(name, h):
        return weights[f"{name}.weight"] @ h + weights[f"{name}.bias"]

    for t in range(passes.lengths[column]):
        parts = [
            row("words", predicate),
            row("words", passes.words[t, column]),
            row("word_distances", passes.word_distances[t, column] + REACH),
            row("bunsetsu_distances", passes.bunsetsu_distances[t, column] + REACH),
            row("dependencies", passes.dependencies[t, column]) if dependencies else [],
            passes.eventhood[t, column].tolist(),
            [1 - task],
            row(f"task_words.{task}", predicate) if multi_input else [],
        ]
        xs.append(np.concatenate(parts))
    for h in gru_layers(weights, f"tasks.{task}", gru_layers(weights, "shared", xs, 4), 2 * multi_rnn):
        o = softmax(linear("output", h))
        if multi_output:
            g = sigmoid(linear("gated.gate", h))
            o = softmax(g * o + (1 - g) * linear(f"gated.tasks.{task}", h))
        yield o


@pytest.mark.parametrize("values", list(product([False, True], repeat=4)))
def test_every_switch_follows_the_equations(values):
    switches = dict(zip(SWITCHES, values, strict=True))
    module, passes = tagger(**switches), random_passes([5, 1, 3, 4], n_predicates=2)
    found = module(passes).exp().detach().numpy()
    for column, length in enumerate(passes.lengths):
        expected = list(by_the_paper(module, passes, column, **switches))
        np.testing.assert_allclose(found[:length, column], expected, atol=1e-10)


def test_gate_on_a_case_worked_out_by_hand():
    layer = GatedOutput(1)
    with torch.no_grad():
        for linear in (layer.gate, *layer.tasks):
            linear.weight.zero_()
        layer.gate.bias.fill_(np.log(3))  # a gate of 3/4
        layer.tasks[0].bias[:] = torch.tensor([4.0, 0, 0, 0])
        layer.tasks[1].bias[:] = torch.tensor([0.0, 8, 0, 0])
    shared = torch.tensor([0.4, 0.2, 0.0, 0.4]).expand(1, 2, 4)
    found = layer(torch.ones(1, 2, 1), shared, random_passes([1, 1], n_predicates=1))
    torch.testing.assert_close(found[0], torch.tensor([[1.3, 0.15, 0, 0.3], [0.3, 2.15, 0, 0.3]]))


def learning(module, passes, columns):
    """The names of the parameters that the loss of some passes reaches."""
    module.zero_grad()
    module(passes)[:, columns, 0].sum().backward()
    return {name for name, x in module.named_parameters() if x.grad is not None and x.grad.any()}


@pytest.mark.parametrize("task", [0, 1])
def test_each_task_trains_its_own_parameters_and_the_shared_ones(task):
    module, passes = tagger(task_width=4), random_passes([3, 4, 2, 4], n_predicates=2)
    others = (f"inputs.task_words.{1 - task}", f"tasks.{1 - task}", f"gated.tasks.{1 - task}")
    names = {name for name, _ in module.named_parameters()}
    assert all(any(name.startswith(prefix) for name in names) for prefix in others)
    assert learning(module, passes, passes.tasks()[task]) == {x for x in names if not x.startswith(others)}


@pytest.mark.parametrize("task", [0, 1])
def test_single_shares_nothing(task):
    module = tagger(multi_input=False, multi_rnn=False, multi_output=False)
    passes = random_passes([3, 4, 2], n_predicates=2)
    own = {name for name, _ in module.named_parameters() if name.startswith(f"{task}.")}
    assert learning(module, passes, passes.tasks()[task]) == own


def test_defaults_are_table_1():
    module = build_multitask_gru().attrs["architecture"].build({"words": [], "joins": []}).taggers[0]
    shapes = [
        (layer.input_size, layer.hidden_size) for layer in (*module.shared.layers, *module.tasks[1].layers)
    ]
    assert shapes == [(2 * 300 + 2 * 16 + 16 + 2 + 1 + 16, 300)] + 5 * [(300, 300)]
    assert 0.24 < module.inputs.word_distances.weight.abs().max() <= 0.25


def test_a_size_of_zero_is_refused():
    with pytest.raises(ValueError, match="task_depth .* 1 or more"):
        build_multitask_gru(task_depth=0)
