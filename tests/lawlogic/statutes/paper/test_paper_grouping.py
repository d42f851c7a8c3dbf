from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.statutes.paper.grouping import by_heuristic, by_ilp


def graph(size, **values):
    """A complete graph on 1…size, with -0.45 on every edge not given as e12=…"""
    return {(a, b): values.get(f"e{a}{b}", -0.45) for a, b in combinations(range(1, size + 1), 2)}


FIGURE_8 = graph(4, e13=-0.1, e12=-0.2, e34=-0.2, e24=-0.4)
FIGURE_9 = graph(5, e12=0.3, e13=0.2, e23=0.4, e24=0.1, e15=-0.1, e45=-0.2)


def test_heuristic_with_no_positive_edge_pairs_greedily():
    assert by_heuristic(FIGURE_8) == [(1, 3), (2, 4)]


def test_heuristic_gives_an_odd_part_its_best_edge():
    assert by_heuristic(graph(5, e13=-0.1, e24=-0.2, e35=-0.3)) == [(1, 3), (2, 4), (3, 5)]


def test_heuristic_takes_the_largest_positive_clique_and_attaches_the_rest():
    assert by_heuristic(FIGURE_9) == [(1, 2, 3), (1, 5), (2, 4)]


def test_ilp_beats_the_greedy_pairing():
    assert by_ilp(FIGURE_8) == [(1, 2), (3, 4)]  # -0.4 against -0.5


def test_ilp_lets_structures_overlap_where_the_heuristic_cannot():
    values = graph(4, e12=0.4, e13=0.4, e23=0.4, e14=0.3, e24=0.2)
    assert by_ilp(values) == [(1, 2, 3), (1, 2, 4)]
    assert by_heuristic(values) == [(1, 2, 3), (1, 4)]


def test_the_weakest_redundant_clique_goes_first():
    # In a square either pair of opposite sides would do. The weakest side decides.
    assert by_ilp(graph(4, e12=0.4, e23=0.2, e34=0.1, e14=0.3)) == [(1, 4), (2, 3)]


@pytest.mark.parametrize("method", [by_heuristic, by_ilp])
def test_a_lone_part_has_no_structure(method):
    assert method({}) == []


@pytest.mark.parametrize("method", [by_heuristic, by_ilp])
@given(size=st.integers(2, 8), data=st.data())
def test_the_four_constraints(method, size, data):
    value = st.integers(-5, data.draw(st.integers(-1, 5))).map(lambda tenths: tenths / 10)
    values = {edge: data.draw(value) for edge in combinations(range(size), 2)}
    structures = [set(structure) for structure in method(values)]
    parts = set(range(size))
    assert all(len(structure) >= 2 for structure in structures), "minimal"
    assert set().union(*structures) == parts, "complete"
    assert not any(a <= b or b <= a for a, b in combinations(structures, 2)), "maximal"
    for rest in combinations(structures, len(structures) - 1):
        assert set().union(*rest) != parts, "significant"
