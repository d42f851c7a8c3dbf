"""A paragraph's structures, sorted into one statement for each effect."""

from dataclasses import dataclass, field

from lawlogic.statutes.item_texts import same_item
from lawlogic.statutes.law import Paragraph, Part, Sentence


@dataclass(slots=True)
class Statement:
    """The parts that make a rule within its own sentence, and the structures they come from."""

    sentence: int
    parts: list[Part]
    structures: list[int]
    nested: bool
    whole_sentence: bool = False
    # The structures' parts in later sentences: its items.
    item_parts: list[Part] = field(default_factory=list)


def find_statements(paragraph: Paragraph) -> tuple[list[Statement], list[int]]:
    """The statements in reading order, and the structures that only add items to one of them."""
    parts = paragraph.parts
    by_effect: dict[tuple[int, ...], Statement] = {}
    members: dict[tuple[int, ...], set[int]] = {}
    of_items = []
    for index, structure in enumerate(paragraph.structures):
        if structure.kind != "rule" and structure.kind != "case":
            continue
        first = parts[structure.parts[0]]
        own = [i for i in structure.parts if parts[i].sentence == first.sentence]
        nested = first.layer > 1
        if len(own) < len(structure.parts) and structure.kind == "case":
            of_items.append(index)
            continue
        if not nested and _opens_an_item(paragraph.sentences, first.sentence):
            of_items.append(index)
            continue
        effect = tuple([i for i in own if parts[i].type == "C"])
        if not effect and (nested or len(own) == len(structure.parts)):
            continue
        key = effect or tuple(own)
        if key not in by_effect:
            by_effect[key] = Statement(first.sentence, [], [], nested)
            members[key] = set()
        members[key].update(own)
        by_effect[key].structures.append(index)
        by_effect[key].item_parts += [parts[i] for i in structure.parts[len(own) :]]
    for key, statement in by_effect.items():
        statement.parts = [parts[i] for i in sorted(members[key])]
    statements = [by_effect[key] for key in sorted(by_effect, key=lambda key: key[-1])]
    _complete_lone_statements(statements, parts)
    return statements, of_items


def _opens_an_item(sentences: tuple[Sentence, ...], index: int) -> bool:
    """An item or its column is one part of its lead's rule. A second sentence is a rule itself."""
    sentence = sentences[index]
    if not sentence.depth:
        return False
    before = sentences[index - 1]
    return not index or not same_item(before, sentence) or before.column != sentence.column


def _complete_lone_statements(statements: list[Statement], parts: tuple[Part, ...]) -> None:
    """A sentence's only rule takes all its parts, so that no condition is lost in grouping."""
    lone: dict[int, Statement | None] = {}
    for statement in statements:
        if not statement.nested:
            lone[statement.sentence] = None if statement.sentence in lone else statement
    for only in lone.values():
        if only:
            only.parts, only.whole_sentence = [], True
    for part in parts:
        if part.layer == 1 and (only := lone.get(part.sentence)):
            only.parts.append(part)
