"""The pairs of parts that could share a structure, and what the classifier knows of each.

Scoring every pair would be quadratic in a paragraph's items. Parts can be related only within a
sentence's top layer, around one parenthesis, or between an item and what it expands.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from lawlogic.statutes.law import Paragraph, Part, Sentence
from lawlogic.statutes.syntax.brackets import bracket_spans, mask, normalise
from lawlogic.statutes.syntax.items import Item, find_items, find_pointer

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


def candidate_pairs(paragraph: Paragraph) -> Iterator[Pair]:
    """Each pair once, the earlier part first."""
    parts, sentences = paragraph.parts, paragraph.sentences
    siblings = defaultdict(list)
    for index, part in enumerate(parts):
        siblings[part.sentence, part.parent].append(index)
    for (sentence, parent), members in siblings.items():
        if len(members) > 1 and parent is None:
            yield from _clause_pairs(parts, members)
        elif len(members) > 1 and parent is not None:
            yield from _nested_pairs(parts, members, sentences[sentence].text, parts[parent])
    if any(sentence.depth for sentence in sentences):
        yield from _item_pairs(parts, sentences)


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
    parts: Sequence[Part], members: list[int], text: str, parent: Part
) -> Iterator[Pair]:
    """A parenthesis with its head, or the quotations of a reading-as."""
    spans = bracket_spans(normalise(text[parent.start : parent.end]))
    opens = {parent.start + start: parent.start + end for start, end in spans}
    groups: dict[int | None, list[int]] = defaultdict(list)
    heads = set()
    around: int | None = None
    for index in members:
        part = parts[index]
        if part.end in opens and text[part.end] in "（(":
            around = part.end
            heads.add(index)
        elif around is None or part.start >= opens[around]:
            inside = [at for at, end in opens.items() if at < part.start and part.end < end]
            around = max(inside, default=None)
        groups[around].append(index)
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


def _item_pairs(parts: Sequence[Part], sentences: Sequence[Sentence]) -> Iterator[Pair]:
    items = find_items(sentences)
    of_sentence = defaultdict(list)
    for index, part in enumerate(parts):
        of_sentence[part.sentence].append(index)
    rows: dict[int, list[int]] = defaultdict(list)  # each item's whole parts, one to a column
    lists: dict[int | None, list[int]] = defaultdict(list)
    for sentence, item in items.items():
        rows[item.first] += of_sentence[sentence][:1]
        if sentence == item.first:
            lists[item.lead].append(sentence)
    for row in rows.values():
        for a, b in combinations(row, 2):
            yield a, b, ("row", parts[a].type, parts[b].type)
    for lead, firsts in lists.items():
        if lead is None:
            continue
        expanded = list(_expanded_parts(parts, sentences, items, of_sentence, rows, lead))
        for first in firsts:
            columns = str(items[first].has_columns)
            for b in rows[first]:
                for a, facts in expanded:
                    yield a, b, ("item", parts[a].type, parts[b].type, columns, *facts)
        text = sentences[lead].text
        at = find_pointer(text) or 0
        ending = _ending(sentences[firsts[0]].text)
        requirements = ending == "こと。" or _ALL_ITEMS.search(text, max(at - 20, 0))
        if (
            requirements
            and not items[firsts[0]].has_columns
            and len(firsts) <= _LONGEST_CONJUNCTION
        ):
            clause = re.split("[、。]", mask(text[at:]))[0]
            words = _LIST_WORDS.findall(clause)
            facts = " ".join(words), *[*words, "", ""][:2], ending, clause[:6], clause[-5:]
            for a, b in combinations([index for first in firsts for index in rows[first]], 2):
                yield a, b, ("list", parts[a].type, parts[b].type, *facts)


def _expanded_parts(
    parts: Sequence[Part],
    sentences: Sequence[Sentence],
    items: dict[int, Item],
    of_sentence: dict[int, list[int]],
    rows: dict[int, list[int]],
    lead: int | None,
) -> Iterator[tuple[int, Description]]:
    """The parts that a list's items may join: those of its lead, and of the lead's own leads."""
    steps, through_columns = 0, False
    while lead is not None:
        own = of_sentence[lead]
        at = find_pointer(sentences[lead].text)
        holding = [i for i in own if at is not None and parts[i].start <= at < parts[i].end]
        value = str(any(parts[index].type == "Ob" for index in own))
        pointer = holding[-1] if holding else None
        pointer_type = (
            "" if pointer is None else f"{parts[pointer].type} {parts[pointer].layer > 1}"
        )
        for index in sorted({*own, *(rows[items[lead].first] if lead in items else ())}):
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
        through_columns |= lead in items and items[lead].has_columns
        lead, steps = items[lead].lead if lead in items else None, 1


def _ending(text: str) -> str:
    return text[-3:]
