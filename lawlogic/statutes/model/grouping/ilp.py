"""The paper's integer linear program: the heaviest set of edges that leaves no vertex bare."""

from collections.abc import Iterable

import numpy as np

Edge = tuple[int, int]


def choose_edges(weights: dict[Edge, float], must_cover: Iterable[int]) -> list[Edge]:
    """The edges of greatest total weight that touch every vertex of `must_cover` that has any.

    Every positive edge is in an optimum. A vertex that those leave bare takes its best edge,
    unless one edge could serve two such vertices: only then is there a choice for the solver.
    """
    chosen = [edge for edge, weight in weights.items() if weight > 0]
    bare = set(must_cover).difference(*chosen)
    if not bare:
        return chosen
    options = {edge: weight for edge, weight in weights.items() if not bare.isdisjoint(edge)}
    if any(bare.issuperset(edge) for edge in options):
        return chosen + solve(options, bare)
    best = {}
    for edge in sorted(options, key=options.__getitem__):
        best[edge[0] if edge[0] in bare else edge[1]] = edge
    return chosen + list(best.values())


def solve(weights: dict[Edge, float], must_cover: Iterable[int]) -> list[Edge]:
    """Equations 1 to 4 of the paper, as HiGHS solves them."""
    import highspy

    edges = list(weights)
    touching: dict[int, list[int]] = {vertex: [] for vertex in sorted(must_cover)}
    for number, edge in enumerate(edges):
        for vertex in edge:
            if vertex in touching:
                touching[vertex].append(number)

    solver = highspy.Highs()
    solver.silent()
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("mip_rel_gap", 0.0)
    solver.setOptionValue("mip_heuristic_run_feasibility_jump", False)  # Slow on tiny problems.
    count, numbers = len(edges), np.arange(len(edges), dtype=np.int32)
    solver.addVars(count, np.zeros(count), np.ones(count))
    solver.changeColsCost(count, numbers, -np.array(list(weights.values())))
    solver.changeColsIntegrality(count, numbers, np.ones(count, dtype=np.uint8))
    for row in filter(None, touching.values()):
        solver.addRow(1, highspy.kHighsInf, len(row), numbers[row], np.ones(len(row)))
    solver.run()
    return [edge for edge, x in zip(edges, solver.getSolution().col_value, strict=True) if x > 0.5]
