"""Directed graphs over the numbers below a size, in linear time and without recursion."""

import heapq
from collections.abc import Iterable, Sequence

# For each node, its predecessors with the score of the edge from each.
Graph = list[dict[int, float]]
Edge = tuple[float, int, int]

# Only the nodes of a knot of cycles are searched, and in text such a knot spans a few sentences.
_SEARCH_LIMIT = 256


def _successors(graph: Graph) -> list[list[int]]:
    successors: list[list[int]] = [[] for _ in graph]
    for node, predecessors in enumerate(graph):
        for predecessor in predecessors:
            successors[predecessor].append(node)
    return successors


def _components(graph: Graph) -> list[int]:
    """A name for each node's strongly connected component (Kosaraju's algorithm)."""
    finished, seen = [], [False] * len(graph)
    stack = [(node, False) for node in range(len(graph))]
    while stack:
        node, done = stack.pop()
        if done:
            finished.append(node)
        elif not seen[node]:
            seen[node] = True
            stack.append((node, True))
            stack.extend((other, False) for other in graph[node])
    successors, component = _successors(graph), [-1] * len(graph)
    for root in reversed(finished):
        todo = [root]
        while todo:
            if component[node := todo.pop()] < 0:
                component[node] = root
                todo += successors[node]
    return component


def _may_precede(graph: Graph, component: list[int], first: int, second: int) -> bool:
    """Whether a path leads from `first` to `second`; also True when the search is given up."""
    todo, seen, work = [second], {second}, 0
    while todo:
        for node in graph[todo.pop()]:
            if node == first or (work := work + 1) > _SEARCH_LIMIT:
                return True
            if node not in seen and component[node] == component[first]:
                seen.add(node)
                todo.append(node)
    return False


def acyclic(size: int, edges: Iterable[Edge]) -> Graph:
    """Take (score, from, to) edges by falling score, and leave out each that would close a cycle."""
    ranked = sorted(edges, key=lambda edge: -edge[0])
    whole: Graph = [{} for _ in range(size)]
    for score, first, second in ranked:
        whole[second][first] = score
    component = _components(whole)
    graph: Graph = [{} for _ in range(size)]
    reverse: Graph = [{} for _ in range(size)]
    for score, first, second in ranked:
        # Either search may find a dead end soon where the other gives up.
        if not (
            component[first] == component[second]
            and _may_precede(graph, component, second, first)
            and _may_precede(reverse, component, first, second)
        ):
            graph[second][first] = reverse[first][second] = score
    return graph


def topological(graph: Graph, preferred: Sequence[int]) -> list[int]:
    """The nodes in the preferred order, except that each waits for its predecessors."""
    rank = {node: place for place, node in enumerate(preferred)}
    successors, waiting = _successors(graph), [len(predecessors) for predecessors in graph]
    ready = [place for place, node in enumerate(preferred) if not waiting[node]]
    order = []
    while ready:
        order.append(node := preferred[heapq.heappop(ready)])
        for successor in successors[node]:
            waiting[successor] -= 1
            if not waiting[successor]:
                heapq.heappush(ready, rank[successor])
    return order
