"""How a paragraph's sentences hang together: which sentence each item (号) expands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lawlogic.statutes.law import Sentence
from lawlogic.statutes.syntax.brackets import bracket_spans, normalise

# The words with which a sentence points to its items: 次に掲げる, 次の各号, 左ノ
_POINTER = re.compile(
    "次の各号|[次左][ノの](?!表)|[次左][にニ](?:掲|定|該|よ|依)|イ(?:から|及び|又は|、)"
)


@dataclass(frozen=True, slots=True)
class Item:
    """A sentence that opens an item or one of its columns. It is one whole part."""

    first: int  # the item's first sentence, which its columns share
    lead: int | None  # the sentence that points to the item
    has_columns: bool


def find_items(sentences: Sequence[Sentence]) -> dict[int, Item]:
    """The sentences that open an item or a column, by index. A proviso in an item opens none."""
    items: dict[int, Item] = {}
    levels: list[list[int]] = [[]]  # the sentences of the paragraph, and of each open item
    leads: dict[int, int | None] = {}
    previous = Sentence("")
    for index, sentence in enumerate(sentences):
        place = (sentence.depth, sentence.number, sentence.provision_id)
        same_item = place == (previous.depth, previous.number, previous.provision_id)
        if sentence.depth and not (same_item and sentence.column >= previous.column):
            del levels[sentence.depth :]
            levels.append([])
        elif not sentence.depth:
            del levels[1:]
        levels[-1].append(index)
        if sentence.depth and (len(levels[-1]) == 1 or sentence.column > previous.column):
            above = levels[-2]
            if above and above[0] not in leads:
                leads[above[0]] = _lead(sentences, above)
            items[index] = Item(
                levels[-1][0], leads[above[0]] if above else None, sentence.column > 0
            )
        previous = sentence
    return items


def _lead(sentences: Sequence[Sentence], candidates: list[int]) -> int:
    pointing = [index for index in candidates if find_pointer(sentences[index].text) is not None]
    if pointing:
        return max(pointing, key=lambda index: (sentences[index].column, -index))
    return candidates[-1] if sentences[candidates[-1]].column else candidates[0]


def find_pointer(text: str) -> int | None:
    """Where a sentence points to its items: outside quotations, and as shallow as it can be."""
    found = [match.start() for match in _POINTER.finditer(text)]
    if not found or ("（" not in text and "「" not in text):
        return found[0] if found else None
    spans = bracket_spans(normalise(text))
    ranked = [
        (text[at] == "イ", sum(start < at < end for start, end in spans), at)
        for at in found
        if not any(start < at < end and text[start] == "「" for start, end in spans)
    ]
    return min(ranked)[2] if ranked else None
