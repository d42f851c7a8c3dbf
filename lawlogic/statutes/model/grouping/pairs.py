"""The pairs of parts that could share a structure, and what the classifier knows of each.

Scoring every pair would be quadratic in a paragraph's items. Parts can be related only within a
sentence's top layer, around one parenthesis, or between an item and what it expands.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from lawlogic.statutes.law import Part
from lawlogic.statutes.syntax.brackets import UNBRACKETED, around
from lawlogic.statutes.syntax.items import Item, find_pointer
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence

MAX_PAIRS = 200_000

# The pair's relation, the two types, then facts that depend on the relation.
Description = tuple[str, ...]
Pair = tuple[int, int, Description]

_NEIGHBOURS = 8  # How far apart two parts of one sentence can be, but for a shared topic or head.
_LONGEST_CONJUNCTION = 40  # Longer lists are alternatives.
# Words that suggest that all the items must hold: 次の各号のいずれにも該当する
_ALL_ITEMS = re.compile(
    "いずれにも|[全総]て|すべて|要件|条件|基準|具備|備え|満た|適合|該当(?:し|せ)"
)
_LIST_WORDS = re.compile(f"{_ALL_ITEMS.pattern}|いずれか|一に|ない|場合|区分|とおり")


def candidate_pairs(paragraph: ParsedParagraph) -> Iterator[Pair]:
    """Each pair once, the earlier part first."""
    parts, sentences = paragraph.parts, paragraph.sentences
    siblings = defaultdict(list)
    for index, part in enumerate(parts):
        siblings[part.sentence, part.parent].append(index)
    for (sentence, parent), members in siblings.items():
        if len(members) > 1 and parent is None:
            yield from _clause_pairs(parts, members)
        elif len(members) > 1 and parent is not None:
            yield from _nested_pairs(parts, members, sentences[sentence], parts[parent])
    if paragraph.root.items:
        yield from _item_pairs(paragraph)


def _clause_pairs(parts: Sequence[Part], members: list[int]) -> Iterator[Pair]:
    """The top layer of a sentence."""
    types = [parts[index].type for index in members]
    if len(members) == 2:
        yield members[0], members[1], ("clause", *types)
        return
    endings = [_ending(parts[index].text) for index in members]
    for a, b in _near_pairs(len(members)):
        between = " ".join(types[a + 1 : b][:5])
        before, after = " ".join(types[max(a - 2, 0) : a]), " ".join(types[b + 1 : b + 3])
        # How a consequent between the two ends tells whether a new statement begins.
        turn = next((endings[at] for at in range(b - 1, a, -1) if types[at] == "C"), "")
        facts = between, before, after, endings[a], endings[b], turn, parts[members[a]].text[:2]
        yield (
            members[a],
            members[b],
            ("clause", types[a], types[b], *facts),
        )


def _nested_pairs(
    parts: Sequence[Part], members: list[int], sentence: ParsedSentence, parent: Part
) -> Iterator[Pair]:
    """A parenthesis with its head, or the quotations of a reading-as."""
    text, brackets = sentence.text, sentence.brackets
    groups: dict[int, list[int]] = defaultdict(list)
    heads = set()
    bracket = UNBRACKETED
    for index in members:
        part = parts[index]
        after = around(brackets, part.end + 1) if text.startswith("（", part.end) else UNBRACKETED
        if after.start == part.end and after.end <= parent.end and not after.in_quotation:
            bracket = after
            heads.add(index)
        elif bracket is UNBRACKETED or part.start >= bracket.end:
            bracket = around(brackets, part.start)
            while bracket.outer and (bracket.end <= part.end or bracket.in_quotation):
                bracket = bracket.outer
            if bracket.start < parent.start or bracket.end > parent.end:
                bracket = UNBRACKETED
        groups[bracket.start].append(index)
    for group in groups.values():
        types = [parts[index].type for index in group]
        for a, b in _near_pairs(len(group)):
            first, second = parts[group[a]], parts[group[b]]
            relation = "head" if group[a] in heads else "nested"
            facts = " ".join(types[a + 1 : b][:4]), types[0], text[first.end : first.end + 3]
            cue = text[second.end : second.end + 2]
            yield group[a], group[b], (relation, first.type, second.type, *facts, cue)


def _near_pairs(count: int) -> Iterator[tuple[int, int]]:
    for b in range(1, count):
        yield 0, b
        for a in range(max(b - _NEIGHBOURS, 1), b):
            yield a, b


def item_rows(paragraph: ParsedParagraph) -> dict[Item, list[int]]:
    """Each item's whole parts, one to a column."""
    firsts: dict[int, int] = {}
    for index, part in enumerate(paragraph.parts):
        firsts.setdefault(part.sentence, index)
    return {
        item: [firsts[head.index] for head in item.heads if head.index in firsts]
        for item in paragraph.root.below()
    }


def _item_pairs(paragraph: ParsedParagraph) -> Iterator[Pair]:
    parts, of_sentence, rows = paragraph.parts, defaultdict(list), item_rows(paragraph)
    for index, part in enumerate(parts):
        of_sentence[part.sentence].append(index)
    for row in rows.values():
        for a, b in combinations(row, 2):
            yield a, b, ("row", parts[a].type, parts[b].type)
    for items in (above.items for above in (paragraph.root, *rows)):
        if not items or (lead := items[0].lead) is None:
            continue
        expanded = list(_expanded_parts(paragraph, of_sentence, rows, lead))
        for item in items:
            columns = str(item.own[0].source.column > 0)
            for b in rows[item]:
                for a, facts in expanded:
                    yield a, b, ("item", parts[a].type, parts[b].type, columns, *facts)
        at, opening = find_pointer(lead) or 0, items[0].own[0]
        ending = _ending(opening.text)
        requirements = "こと。" in (ending, _ending(lead.text))
        requirements |= bool(_ALL_ITEMS.search(lead.text, max(at - 20, 0)))
        if requirements and not opening.source.column and len(items) <= _LONGEST_CONJUNCTION:
            clause = re.split("[、。]", lead.phrase(at).masked)[0]
            words = _LIST_WORDS.findall(clause)
            facts = " ".join(words), *[*words, "", ""][:2], ending, clause[:6], clause[-5:]
            for a, b in combinations([index for item in items for index in rows[item]], 2):
                yield a, b, ("list", parts[a].type, parts[b].type, *facts)


def _expanded_parts(
    paragraph: ParsedParagraph,
    of_sentence: dict[int, list[int]],
    rows: dict[Item, list[int]],
    lead: ParsedSentence | None,
) -> Iterator[tuple[int, Description]]:
    """The parts that a list's items may join: those of its lead, and of the lead's own leads."""
    parts, steps, through_columns = paragraph.parts, 0, False
    while lead is not None:
        own, item, at = of_sentence[lead.index], paragraph.item_of[lead.index], find_pointer(lead)
        is_head = lead in item.heads
        holding = [i for i in own if at is not None and parts[i].start <= at < parts[i].end]
        value = str(any(parts[index].type == "Ob" for index in own))
        pointer = holding[-1] if holding else None
        pointer_type = (
            "" if pointer is None else f"{parts[pointer].type} {parts[pointer].layer > 1}"
        )
        for index in sorted({*own, *(rows[item] if is_head else ())}):
            part = parts[index]
            if part.layer == 1:
                top = holding[0] if holding else index
                low, high = sorted((index, top))
                crossed = [p.type for p in parts[low + 1 : high] if p.layer == 1][:3]
                place = f"top {(index > top) - (index < top)} {' '.join(crossed)}"
            elif part.type == "Ob":
                place = "value"
            elif (
                pointer is not None
                and part.parent == parts[pointer].parent
                and abs(index - pointer) < 4
            ):
                place = f"near {index - pointer}"
            else:
                continue
            yield index, (f"{steps} {through_columns}", value, pointer_type, place)
        through_columns |= is_head and lead.source.column > 0
        lead, steps = item.lead if is_head else None, 1


def _ending(text: str) -> str:
    return text[-3:]
