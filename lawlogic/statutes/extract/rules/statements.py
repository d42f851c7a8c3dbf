"""A paragraph's structures, sorted into one statement for each effect."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter

from lawlogic.statutes.extract.rules.actors import agent_of_topics
from lawlogic.statutes.extract.rules.effects import (
    has_predicate,
    is_only_a_phrase,
    shared_predicate,
)
from lawlogic.statutes.extract.rules.modality import modality_of
from lawlogic.statutes.extract.rules.repairs import (
    OF_CONDUCT,
    leads_into,
    repaired,
    split_in_two,
    without_asides,
)
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import Phrase, bare_of

_SENTENCE, _START = attrgetter("sentence"), attrgetter("start")


@dataclass(slots=True)
class Statement:
    """The parts that make a rule within its own sentence, and the structures they come from."""

    sentence: int
    parts: list[Phrase]
    structures: list[int]
    nested: bool
    whole_sentence: bool = False

    @property
    def effect(self) -> list[Phrase]:
        return [part for part in self.parts if part.type == "C"]


def find_statements(paragraph: ParsedParagraph) -> tuple[list[Statement], list[int]]:
    """The statements in reading order, and the structures that only add items to one of them."""
    parts = paragraph.parts
    by_sentence: dict[int, list[int]] = {}
    nested, of_items = [], []
    for index, structure in enumerate(paragraph.structures):
        kind = structure.kind
        if kind != "rule" and kind != "case":
            continue
        first = parts[structure.parts[0]]
        if kind == "case" and parts[structure.parts[-1]].sentence != first.sentence:
            of_items.append(index)
        elif first.layer > 1:
            nested.append(index)
        elif paragraph.sentences[first.sentence] in paragraph.item_of[first.sentence].heads:
            of_items.append(index)  # Only an item's later sentences are rules themselves.
        else:
            by_sentence.setdefault(first.sentence, []).append(index)
    statements: list[Statement] = []
    for sentence, indexes in by_sentence.items():
        found = _by_effect(paragraph, indexes, nested=False) if len(indexes) > 1 else []
        found = _without_fragments(found) if len(found) > 1 else []
        found = found if len(found) > 1 else _whole_sentence(paragraph, sentence, indexes)
        statements += (clause for statement in found for clause in _clauses(statement))
    if nested:
        # A lone noun in a parenthesis states nothing.
        found = _by_effect(paragraph, nested, nested=True)
        statements += [s for s in found if len(s.parts) > 1 or s.effect[0].text.endswith("。")]
    if len(statements) > 1:
        statements.sort(key=lambda s: (s.sentence, s.nested, s.parts[-1].start))
    return statements, of_items


def _whole_sentence(
    paragraph: ParsedParagraph, sentence: int, indexes: list[int]
) -> list[Statement]:
    """A sentence's only rule takes all its parts, so that no condition is lost in grouping."""
    parts = paragraph.parts
    if len(paragraph.sentences) > 1:
        start = bisect_left(parts, sentence, key=_SENTENCE)
        parts = parts[start : bisect_right(parts, sentence, start, key=_SENTENCE)]
    own = [paragraph.phrase(part) for part in parts if part.layer == 1]
    if "C" not in [part.type for part in own]:
        return []
    return [Statement(sentence, repaired(own), indexes, nested=False, whole_sentence=True)]


def _by_effect(paragraph: ParsedParagraph, indexes: list[int], nested: bool) -> list[Statement]:
    """One statement for all the structures that have the same consequents, or some of them.

    Only some is a slip in grouping. Left alone, it would be a rule without its conditions.
    """
    parts = paragraph.parts
    found = []
    for index in indexes:
        members = paragraph.structures[index].parts
        sentence = parts[members[0]].sentence
        own = {i for i in members if parts[i].sentence == sentence}
        if effect := {i for i in own if parts[i].type == "C"}:
            found.append((effect, own, index))
    merged: list[tuple[set[int], list[int]]] = []
    holding: dict[int, list[tuple[set[int], list[int]]]] = {}
    for effect, own, index in sorted(found, key=lambda entry: -len(entry[0])):
        entry = next((e for e in holding.get(max(effect), ()) if effect <= e[0]), None)
        if entry is None:
            merged.append(entry := (set(), []))
            for consequent in effect:
                holding.setdefault(consequent, []).append(entry)
        entry[0].update(own)
        entry[1].append(index)
    return [
        Statement(
            parts[min(own)].sentence,
            repaired([paragraph.phrase(parts[i]) for i in sorted(own)]),
            sorted(of),
            nested,
        )
        for own, of in merged
    ]


def _without_fragments(statements: list[Statement]) -> list[Statement]:
    """An effect with no predicate joins the next, unless the two are set side by side."""
    statements = sorted(statements, key=lambda statement: statement.parts[-1].start)
    last_effect, kept = statements[-1].effect, [statements[0]]
    for statement in statements[1:]:
        before = kept[-1]
        if _is_fragment(before, statement, last_effect):
            parts = sorted({*before.parts, *statement.parts}, key=_START)
            structures = sorted(before.structures + statement.structures)
            kept[-1] = Statement(statement.sentence, parts, structures, nested=False)
        else:
            kept.append(statement)
    return kept


def _is_fragment(first: Statement, second: Statement, last_effect: list[Phrase]) -> bool:
    """Not if it can share a predicate. Values set side by side (千円、…二千円とする) stay apart."""
    if not first.effect:
        return True
    modality = modality_of(bare_of(last_effect))
    if has_predicate(first.effect):
        return modality == "permission" and leads_into(first.effect[-1], second.parts)
    agents = {agent_of_topics([part]) for part in (*first.parts, *second.parts)} - {None}
    if len(agents) > 1 or shared_predicate(first.effect, last_effect):
        return False
    if modality in OF_CONDUCT:
        return True
    if shared_predicate(first.effect, second.effect) or not is_only_a_phrase(first.effect):
        return False
    return not any(part.type == "A" and part not in second.parts for part in first.parts)


def _clauses(statement: Statement) -> Iterator[Statement]:
    """A statement that holds two duties is two: of two kinds, or on two parties."""
    parts = statement.parts = without_asides(statement.parts)
    while halves := split_in_two(parts):
        first, parts = halves
        yield replace(statement, parts=first, whole_sentence=False)
    is_whole = parts is statement.parts
    yield statement if is_whole else replace(statement, parts=parts, whole_sentence=False)
