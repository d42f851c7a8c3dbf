"""From the values of all pairs of parts to structures (sections 3.2 and 4.4.1).

Both methods meet the paper's four constraints. A paragraph of one part has no pair, and so no
structure.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations

import networkx as nx

from lawlogic.statutes.model.grouping.ilp import Edge, choose_edges

Clique = tuple[int, ...]


def by_ilp(values: dict[Edge, float]) -> list[Clique]:
    """The maximal cliques of the heaviest graph in which every part has an edge."""
    edges = choose_edges(values, set().union(*values))
    return drop_redundant(_cliques(nx.Graph(edges)), values)


def by_heuristic(values: dict[Edge, float]) -> list[Clique]:
    """The baseline: as many positive edges as possible, and as few negative ones."""
    left: set[int] = set().union(*values)
    best_first = sorted(values, key=lambda edge: -values[edge])
    structures: list[Clique] = []
    if any(value > 0 for value in values.values()):  # Figure 9
        graph = nx.Graph([edge for edge, value in values.items() if value >= 0])
        while graph.number_of_edges():
            structures.append(max(_cliques(graph), key=lambda c: (len(c), _total(c, values))))
            graph.remove_nodes_from(structures[-1])
            left.difference_update(structures[-1])
    else:  # Figure 8
        for edge in best_first:
            if left.issuperset(edge):
                structures.append(edge)
                left.difference_update(edge)
    while left:
        structures.append(next(edge for edge in best_first if min(left) in edge))
        left.difference_update(structures[-1])
    return drop_redundant(structures, values)


def drop_redundant(cliques: Iterable[Clique], values: dict[Edge, float]) -> list[Clique]:
    """The significant constraint: weakest first, drop each clique whose parts the others cover.

    The paper takes it that maximal cliques meet it, but those of a path a-b-c-d do not.
    """
    weakest_first = sorted(cliques, key=lambda clique: (_total(clique, values), clique))
    covers = Counter(part for clique in weakest_first for part in clique)
    kept = []
    for clique in weakest_first:
        if all(covers[part] > 1 for part in clique):
            covers.subtract(clique)
        else:
            kept.append(clique)
    return sorted(kept)


def _cliques(graph: nx.Graph) -> list[Clique]:
    return sorted(tuple(sorted(clique)) for clique in nx.find_cliques(graph))


def _total(clique: Clique, values: dict[Edge, float]) -> float:
    return sum(values[edge] for edge in combinations(clique, 2))
