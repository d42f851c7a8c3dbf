"""What a structure is, as constraints on the edges between parts.

A topic or a condition governs what follows it, so structures share their earlier parts and
branch towards the later ones, as the paths of a tree do. Each pair is scored alone and cannot know
that. A constraint names only pairs that were scored, and choosing them all would meet every one.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, pairwise

from lawlogic.statutes.law import Part
from lawlogic.statutes.model.grouping.ilp import Constraint, Edge
from lawlogic.statutes.model.grouping.pairs import item_rows
from lawlogic.statutes.syntax.paragraph import ParsedParagraph

# The types of which a part needs one beside it, to state anything.
_COMPLETED_BY = {
    **dict.fromkeys(["T1", "T2", "T3", "Ob"], ("C",)),
    "A": ("C", "RepR", "EL", "ER"),
    "EL": ("ER",),
    "ER": ("EL",),
    "RepO": ("RepR",),
    "RepR": ("RepO", "ER", "EL"),
}
_GOVERNS_NEXT = ("T1", "T2", "T3", "A", "EL")


class Constraints:
    """Those of one paragraph, whose scored `pairs` each have the earlier part first."""

    def __init__(self, paragraph: ParsedParagraph, pairs: Collection[Edge]) -> None:
        self._parts, self._pairs = paragraph.parts, pairs
        rows = item_rows(paragraph) if paragraph.root.items else {}
        lists = ([rows[item] for item in above.items] for above in (paragraph.root, *rows))
        self._lists = [tagged for each in lists if (tagged := [row for row in each if row])]
        self._in_items = {index for row in rows.values() for index in row}
        self._partners: list[list[int]] = []

    def broken_by(self, chosen: set[Edge]) -> Iterator[Constraint]:
        earlier: list[set[int]] = [set() for _ in self._parts]
        later: list[set[int]] = [set() for _ in self._parts]
        for a, b in chosen:
            later[a].add(b)
            earlier[b].add(a)
        yield from self._incomplete(earlier, later)
        yield from self._branching(earlier, later)
        for rows in self._lists:
            yield from self._unlike_items(rows, chosen, earlier)
            yield from self._half_leads(rows, earlier, later)

    def _incomplete(self, earlier: list[set[int]], later: list[set[int]]) -> Iterator[Constraint]:
        """Only a clause's C stands alone, and each part has the partner that its type asks for."""
        parts, before = self._parts, -1
        for index, part in enumerate(parts):
            is_clause = part.layer == 1 and index not in self._in_items
            if is_clause:
                if before >= 0 and before not in earlier[index] and (before, index) in self._pairs:
                    yield Constraint((), ((before, index),))
                before = index if part.type in _GOVERNS_NEXT else -1
            joined = earlier[index] | later[index]
            if not joined and not (is_clause and part.type == "C"):
                yield from self._one_of(index, self._partners_of(index))
            types = _COMPLETED_BY.get(part.type)
            if types and not any(parts[other].type in types for other in joined):
                partners = self._partners_of(index)
                yield from self._one_of(index, [p for p in partners if parts[p].type in types])

    def _branching(self, earlier: list[set[int]], later: list[set[int]]) -> Iterator[Constraint]:
        """What governs a part governs all that this does, and two that govern one part are joined.

        The originals of one replacement (「甲」とあり、及び「乙」とあるのは) stay apart, and so may
        the clauses that share a list.
        """
        parts, pairs = self._parts, self._pairs
        for c, governors in enumerate(earlier):
            for b in sorted(governors):
                if not earlier[b] <= governors:
                    for a in sorted(earlier[b] - governors):
                        if (a, c) in pairs:
                            yield Constraint(((a, b), (b, c)), ((a, c),))
                if len(governors) > 1 and parts[b].type != "RepO" and c not in self._in_items:
                    for a in sorted(governors - earlier[b]):
                        if (a, b) in pairs:
                            yield Constraint(((a, c), (b, c)), ((a, b),))

    def _unlike_items(
        self, rows: list[list[int]], chosen: set[Edge], earlier: list[set[int]]
    ) -> Iterator[Constraint]:
        """A list's items join the same parts of their lead, and either all hold or are a choice."""
        pairs, start = self._pairs, rows[0][0]
        beside = [
            pair
            for one, other in pairwise(rows)
            if len(one) == len(other)
            for pair in zip(one, other, strict=True)
        ]
        # All at once: told of one item at a time, the solver would only move the break along.
        for a in sorted({a for b, c in beside for a in earlier[b] ^ earlier[c] if a < start}):
            edges = [((a, b), (a, c)) for b, c in beside if (a, b) in pairs and (a, c) in pairs]
            if any((one in chosen) != (other in chosen) for one, other in edges):
                for one, other in edges:
                    yield from _alike(one, other)
        if len(rows) > 2 and (start, rows[1][0]) in pairs:
            among = [edge for edge in combinations([row[0] for row in rows], 2) if edge in pairs]
            if len({edge in chosen for edge in among}) > 1:
                for edge in among[1:]:
                    yield from _alike(among[0], edge)

    def _half_leads(
        self, rows: list[list[int]], earlier: list[set[int]], later: list[set[int]]
    ) -> Iterator[Constraint]:
        """An item that joins a part of its lead joins the rest of one of that part's structures."""
        parts, item = self._parts, rows[0][0]
        for a in sorted(earlier[item]):
            rest = sorted([b for b in later[a] if _in_one_clause(parts[a], parts[b])])
            if rest and earlier[item].isdisjoint(rest):
                ahead = [b for b in self._partners_of(item) if b > a]
                if needed := [(b, item) for b in ahead if _in_one_clause(parts[a], parts[b])]:
                    yield Constraint(((a, rest[0]), (a, item)), tuple(needed))

    def _partners_of(self, index: int) -> list[int]:
        """The parts that one could be joined to."""
        if not self._partners:
            self._partners = [[] for _ in self._parts]
            for a, b in self._pairs:
                self._partners[a].append(b)
                self._partners[b].append(a)
        return self._partners[index]

    @staticmethod
    def _one_of(index: int, partners: Sequence[int]) -> Iterator[Constraint]:
        if partners:
            yield Constraint((), tuple((min(index, p), max(index, p)) for p in partners))


def _alike(one: Edge, other: Edge) -> tuple[Constraint, Constraint]:
    return Constraint((one,), (other,)), Constraint((other,), (one,))


def _in_one_clause(one: Part, other: Part) -> bool:
    return one.sentence == other.sentence and one.layer == other.layer == 1
