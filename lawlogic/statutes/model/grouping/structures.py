"""From scored pairs to structures: the ILP's edges, then their maximal cliques."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from lawlogic.errors import Failure, InputError
from lawlogic.statutes.law import Structure, new_structure
from lawlogic.statutes.model.grouping.ilp import Edge, choose_edges
from lawlogic.statutes.model.grouping.pairs import MAX_PAIRS
from lawlogic.statutes.model.parts import structure_kind
from lawlogic.statutes.syntax.paragraph import ParsedParagraph

MAX_STRUCTURES = 10_000
# The least sure part and pair alone make a structure look surer than it is. This power fitted
# best on training laws that were held out.
_CALIBRATION = 1.5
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
    must_cover = [index for index, part in enumerate(parts) if part.type != "C" or part.layer > 1]
    edges = choose_edges(weights, must_cover)
    sure = _least_sure(len(parts), weights, set(edges))
    structures = []
    cliques = _remembered_cliques if len(parts) <= _COMMON_SIZE else maximal_cliques
    for clique in cliques(len(parts), tuple(edges)):
        members = [parts[index] for index in clique]
        confidence = min([part.confidence for part in members]) * min([sure[i] for i in clique])
        kind = structure_kind(paragraph.sentences, members)
        structures.append(new_structure(clique, kind, round(confidence**_CALIBRATION, 4)))
    return tuple(structures)


def _least_sure(count: int, weights: dict[Edge, float], chosen: set[Edge]) -> list[float]:
    """For each part, the probability of the least sure decision on a pair that it is in."""
    sure = [1.0] * count
    for edge, weight in weights.items():
        probability = 0.5 + (weight if edge in chosen else -weight)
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
