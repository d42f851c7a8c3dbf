"""From scored pairs to structures: the ILP's edges, then their maximal cliques."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, product

from lawlogic.errors import Failure, InputError
from lawlogic.statutes.law import Structure, new_structure
from lawlogic.statutes.model.grouping.constraints import Constraints
from lawlogic.statutes.model.grouping.ilp import Edge, best_edges
from lawlogic.statutes.model.grouping.pairs import MAX_PAIRS, item_rows
from lawlogic.statutes.model.parts import structure_kind
from lawlogic.statutes.syntax.items import Item
from lawlogic.statutes.syntax.paragraph import ParsedParagraph

MAX_STRUCTURES = 10_000
# The least sure part and pair alone make a structure look surer than it is. This power fitted
# best on training laws that were held out.
_CALIBRATION = 1.5
# With more sub-items, or more ways to choose among them, each stays with its own item alone.
_MOST_WAYS = 60
_COMMON_SIZE = 20  # Paragraphs with up to so many parts come in the same few shapes.


def with_structures(paragraph: ParsedParagraph, weights: dict[Edge, float]) -> ParsedParagraph:
    """The paragraph with its parts grouped. Past a limit, it fails alone."""
    if not paragraph.parts:
        return paragraph
    if len(weights) > MAX_PAIRS:
        message = f"the paragraph has more than the limit of {MAX_PAIRS:,} pairs of related parts"
        return paragraph.failed(Failure("too_many_parts", message))
    try:
        return paragraph.with_analysis(paragraph.parts, _structures(paragraph, weights))
    except InputError as error:
        return paragraph.failed(Failure(error.reason, error.message))


def _structures(paragraph: ParsedParagraph, weights: dict[Edge, float]) -> tuple[Structure, ...]:
    """Structures that hold every part. A C may stand alone, and so may a part with no partner."""
    parts = paragraph.parts
    if len(parts) == 2 and weights.get((0, 1), 0) > 0:  # common, and it breaks no constraint
        return (_structure(paragraph, (0, 1), 0.5 + weights[0, 1]),)
    edges = best_edges(weights, Constraints(paragraph, weights).broken_by)
    sure = _least_sure(len(parts), weights, edges)
    if paragraph.root.items:
        edges |= set(_between_subitems(paragraph, edges))
    cliques = _remembered_cliques if len(parts) <= _COMMON_SIZE else maximal_cliques
    return tuple(
        [
            _structure(paragraph, clique, min([sure[index] for index in clique]))
            for clique in cliques(len(parts), tuple(sorted(edges)))
        ]
    )


def _structure(paragraph: ParsedParagraph, clique: tuple[int, ...], sure: float) -> Structure:
    members = [paragraph.parts[index] for index in clique]
    confidence = min([part.confidence for part in members]) * sure
    kind = structure_kind(paragraph.sentences, members)
    return new_structure(clique, kind, round(confidence**_CALIBRATION, 4))


def _between_subitems(paragraph: ParsedParagraph, edges: set[Edge]) -> Iterator[Edge]:
    """Where a list's items must all hold, so must what expands one of them, with all the others."""
    if not any(item.items for item in paragraph.root.items):
        return
    rows = item_rows(paragraph)
    for above in (paragraph.root, *rows):
        items = [item for item in above.items if rows[item]]
        if len(items) < 2 or (rows[items[0]][0], rows[items[1]][0]) not in edges:
            continue
        families = [_family(item, rows, edges) for item in items]
        if max(_ways(above, rows, edges), sum(map(len, families))) <= _MOST_WAYS:
            for one, other in combinations(families, 2):
                yield from product(one, other)


def _family(item: Item, rows: dict[Item, list[int]], edges: set[Edge]) -> list[int]:
    """An item's part, and those of the sub-items that are joined to it."""
    own = rows[item][0]
    return [own, *(part for below in item.below() for part in rows[below] if (own, part) in edges)]


def _ways(above: Item, rows: dict[Item, list[int]], edges: set[Edge]) -> int:
    """In how many ways a list can be met."""
    firsts = tuple([part for item in above.items for part in rows[item][:1]][:2])
    ways = [_ways(item, rows, edges) for item in above.items]
    return math.prod(ways) if not ways or firsts in edges else sum(ways)


def _least_sure(count: int, weights: dict[Edge, float], chosen: set[Edge]) -> list[float]:
    """For each part, the probability of the least sure decision on a pair that it is in.

    Where the constraints overrule a score, they are right at least as often as it is.
    """
    sure = [1.0] * count
    for edge, weight in weights.items():
        probability = 0.5 + (abs(weight) if (weight > 0) == (edge in chosen) else 0)
        for vertex in edge:
            if probability < sure[vertex]:
                sure[vertex] = probability
    return sure


def maximal_cliques(count: int, edges: Sequence[Edge]) -> list[tuple[int, ...]]:
    """The maximal cliques of a graph on the vertices 0 to count - 1, in order.

    A vertex whose neighbours are all joined to each other lies in just one maximal clique. If
    such cliques hold every edge, as in most paragraphs, there is nothing to search for.
    """
    around = [{vertex} for vertex in range(count)]
    for a, b in edges:
        around[a].add(b)
        around[b].add(a)
    evident = [all(near <= around[other] for other in near) for near in around]
    if all(evident[a] or evident[b] for a, b in edges):
        return sorted(
            {tuple(sorted(near)) for near, sure in zip(around, evident, strict=True) if sure}
        )

    import networkx

    graph = networkx.Graph(edges)
    graph.add_nodes_from(range(count))
    cliques = list(islice(networkx.find_cliques(graph), MAX_STRUCTURES + 1))
    if len(cliques) > MAX_STRUCTURES:
        message = f"the paragraph's parts form more than the limit of {MAX_STRUCTURES:,} structures"
        raise InputError("too_many_structures", message)
    return sorted(tuple(sorted(clique)) for clique in cliques)


_remembered_cliques = lru_cache(maxsize=5_000)(maximal_cliques)
