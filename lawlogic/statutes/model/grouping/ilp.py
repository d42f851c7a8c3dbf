"""The integer linear program: the heaviest set of edges that meets the constraints."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from lawlogic.errors import InputError

Edge = tuple[int, int]

MAX_CONSTRAINTS = 50_000
MAX_ROUNDS = 100
_MOST_NODES = 200  # The search then gives its best answer. A limit on time would not be repeatable.


class Constraint(NamedTuple):
    """If all the edges `given` are chosen, then so is at least one of `needed`."""

    given: tuple[Edge, ...]
    needed: tuple[Edge, ...]

    def holds(self, chosen: set[Edge]) -> bool:
        return not chosen.issuperset(self.given) or not chosen.isdisjoint(self.needed)


def best_edges(
    weights: dict[Edge, float], broken_by: Callable[[set[Edge]], Iterable[Constraint]]
) -> set[Edge]:
    """The edges of greatest total weight that break no constraint.

    There are cubically many constraints, and the positive edges nearly always meet them all. So
    the solver is told only those that an earlier answer broke, until its answer breaks none.
    `broken_by` may name others beside those.
    """
    positive = chosen = {edge for edge, weight in weights.items() if weight > 0}
    constraints: list[Constraint] = []
    for _ in range(MAX_ROUNDS):
        known = len(constraints)
        constraints += islice(broken_by(chosen), MAX_CONSTRAINTS + 1 - known)
        if len(constraints) > MAX_CONSTRAINTS:
            break
        if all(each.holds(chosen) for each in constraints[known:]):
            return chosen
        bound = sorted({edge for given, needed in constraints for edge in given + needed})
        solution = _optimum({edge: weights[edge] for edge in bound}, constraints, _MOST_NODES)
        chosen = positive.difference(bound).union(solution)
    limits = f"{MAX_CONSTRAINTS:,} constraints or {MAX_ROUNDS} rounds"
    raise InputError("too_many_structures", f"grouping needs more than the limit of {limits}")


def choose_edges(weights: dict[Edge, float], must_cover: Iterable[int]) -> list[Edge]:
    """The paper's program: the heaviest edges that touch each vertex of `must_cover` that has any.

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
    touching: dict[int, list[Edge]] = {vertex: [] for vertex in sorted(must_cover)}
    for edge in weights:
        for vertex in edge:
            if vertex in touching:
                touching[vertex].append(edge)
    return _optimum(weights, [Constraint((), tuple(row)) for row in touching.values() if row])


def _optimum(
    weights: dict[Edge, float], constraints: Sequence[Constraint], nodes: int | None = None
) -> list[Edge]:
    if not weights:
        return []

    import highspy

    solver = highspy.Highs()
    solver.silent()
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("mip_max_nodes", nodes or highspy.kHighsIInf)
    solver.setOptionValue("mip_rel_gap", 0.0)
    solver.setOptionValue("mip_heuristic_run_feasibility_jump", False)  # Slow on tiny problems.
    column = {edge: number for number, edge in enumerate(weights)}
    count, numbers = len(column), np.arange(len(column), dtype=np.int32)
    solver.addVars(count, np.zeros(count), np.ones(count))
    solver.changeColsCost(count, numbers, -np.array(list(weights.values())))
    solver.changeColsIntegrality(count, numbers, np.ones(count, dtype=np.uint8))
    for given, needed in constraints:
        row = numbers[[column[edge] for edge in given + needed]]
        signs = np.repeat([-1.0, 1.0], [len(given), len(needed)])
        solver.addRow(1 - len(given), highspy.kHighsInf, len(row), row, signs)
    if solver.run() == highspy.HighsStatus.kError:
        # HiGHS keeps the thread count of its first run, which may have been the caller's own.
        solver.setOptionValue("threads", 0)
        solver.run()
    if solver.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
        status = solver.modelStatusToString(solver.getModelStatus())
        raise RuntimeError(f"HiGHS found no solution: {status}")
    return [
        edge for edge, x in zip(weights, solver.getSolution().col_value, strict=True) if x > 0.5
    ]
