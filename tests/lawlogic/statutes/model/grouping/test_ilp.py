from itertools import combinations, product, repeat

import highspy
import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.errors import InputError
from lawlogic.statutes.law import Paragraph, Part, Sentence
from lawlogic.statutes.model.grouping.ilp import Constraint, best_edges, choose_edges, solve
from lawlogic.statutes.model.grouping.structures import maximal_cliques, with_structures
from lawlogic.statutes.syntax.paragraph import parse_paragraph

VALUES = st.integers(-50, 20).map(lambda value: value / 100)


def graphs(vertices, values=VALUES):
    return st.dictionaries(
        st.sampled_from(list(combinations(range(vertices), 2))), values, min_size=1
    )


def paragraph_of(types):
    parts = tuple(Part(type_, 0, at, at + 1, "甲") for at, type_ in enumerate(types))
    return Paragraph("p", "", (Sentence("甲" * len(types)),), parts=parts)


@pytest.mark.parametrize("method", [choose_edges, solve])
@given(weights=graphs(5), must_cover=st.sets(st.integers(0, 4)))
def test_the_optimum_equals_brute_force(method, weights, must_cover):
    coverable = must_cover & set().union(*weights)
    subsets = (
        [edge for edge, taken in zip(weights, choice, strict=True) if taken]
        for choice in product([False, True], repeat=len(weights))
    )
    best = max(
        sum(map(weights.get, edges)) for edges in subsets if coverable <= set().union(*edges)
    )
    chosen = method(weights, must_cover)
    assert coverable <= set().union(*chosen)
    assert sum(map(weights.get, chosen)) == pytest.approx(best)


@given(graphs(5, st.integers(-50, 50).map(lambda value: value / 100)), st.data())
def test_constraints_told_one_by_one_give_the_optimum_of_them_all(weights, data):
    some = st.lists(st.sampled_from(sorted(weights)), min_size=1, max_size=4, unique=True)
    constraints = [
        Constraint(tuple(edges[: len(edges) // 2]), tuple(edges[len(edges) // 2 :]))
        for edges in data.draw(st.lists(some, max_size=6))
    ]

    def broken_by(chosen):
        return [c for c in constraints if chosen >= set(c.given) and chosen.isdisjoint(c.needed)]

    subsets = (set(edges) for n in range(len(weights) + 1) for edges in combinations(weights, n))
    best = max(sum(map(weights.get, edges)) for edges in subsets if not broken_by(edges))
    chosen = best_edges(weights, broken_by)
    assert not broken_by(chosen)
    assert sum(map(weights.get, chosen)) == pytest.approx(best)


def test_the_solver_answers_after_the_caller_has_run_it_on_more_threads():
    highspy.Highs.resetGlobalScheduler(True)
    theirs = highspy.Highs()
    theirs.silent()
    theirs.setOptionValue("threads", 3)
    theirs.minimize(theirs.addBinary())
    try:
        assert solve({(0, 1): -0.3, (0, 2): -0.2, (1, 2): -0.4}, [0, 1]) == [(0, 1)]
    finally:
        highspy.Highs.resetGlobalScheduler(True)


def test_a_program_with_no_solution_is_an_error_and_not_an_empty_answer():
    with pytest.raises(RuntimeError, match="Infeasible"):
        best_edges({(0, 1): 0.1}, lambda _: [Constraint((), ((0, 1),)), Constraint(((0, 1),), ())])


def test_constraints_without_end_are_refused():
    with pytest.raises(InputError, match="limit of 50,000 constraints"):
        best_edges({(0, 1): 0.1}, lambda _: repeat(Constraint((), ((0, 1),))))


@given(graphs(7, st.none()))
def test_evident_cliques_equal_those_of_a_search(edges):
    graph = networkx.Graph(list(edges))
    graph.add_nodes_from(range(7))
    expected = sorted(tuple(sorted(clique)) for clique in networkx.find_cliques(graph))
    assert maximal_cliques(7, list(edges)) == expected


@given(graphs(6), st.lists(st.sampled_from(["A", "C", "T2"]), min_size=6, max_size=6))
def test_structures_are_complete_and_maximal(weights, types):
    structures = [
        set(each.parts)
        for each in with_structures(parse_paragraph(paragraph_of(types)), weights).structures
    ]
    assert set().union(*structures) == set(range(6))
    assert not any(a <= b or b <= a for a, b in combinations(structures, 2))


def test_a_consequent_may_stand_alone_but_a_condition_may_not():
    weights = {(0, 1): -0.4, (0, 2): -0.3, (1, 2): -0.1}
    structures = with_structures(parse_paragraph(paragraph_of(["C", "A", "C"])), weights).structures
    assert [each.parts for each in structures] == [(0,), (1, 2)]


def test_an_explosion_of_cliques_is_refused():
    edges = [(a, b) for a, b in combinations(range(60), 2) if a // 3 != b // 3]  # 3 ** 20 cliques
    with pytest.raises(InputError, match="limit of 10,000 structures"):
        maximal_cliques(60, edges)


def test_a_constraint_that_is_named_but_holds_ends_the_search():
    weights = {(0, 1): 0.1, (0, 2): 0.2, (1, 2): -0.3}
    met = Constraint(((0, 1),), ((1, 2), (0, 2)))
    assert best_edges(weights, lambda _: [met]) == {(0, 1), (0, 2)}
