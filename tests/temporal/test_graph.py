from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_pasa.temporal.graph import acyclic, topological

NODES = st.integers(0, 7)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.dictionaries(st.tuples(NODES, NODES).filter(lambda pair: pair[0] != pair[1]), st.floats(0, 1)))
def test_matches_the_greedy_choice_by_transitive_closure(scores):
    edges = [(score, *pair) for pair, score in scores.items()]
    kept, closure = set(), {(node, node) for node in range(8)}
    for _, first, second in sorted(edges, key=lambda edge: -edge[0]):
        if (second, first) not in closure:
            kept.add((first, second))
            closure |= {(a, d) for a, b in closure for c, d in closure if (b, c) == (first, second)}
    graph = acyclic(8, edges)
    assert {(first, second) for second in range(8) for first in graph[second]} == kept
    order = topological(graph, range(8))
    assert all(order.index(first) < order.index(second) for first, second in kept)


def test_a_long_cycle_loses_only_its_weakest_edge():
    size = 5000
    graph = acyclic(size, [(0.1 if node == 77 else 0.9, node, (node + 1) % size) for node in range(size)])
    assert [node for node in range(size) if not graph[node]] == [78]
