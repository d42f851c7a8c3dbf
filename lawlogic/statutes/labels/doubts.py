"""Labels that are well-formed, but more often a slip than meant."""

import re
from collections.abc import Iterator

from lawlogic.statutes.labels.label import Fault, Label
from lawlogic.statutes.syntax.lexicon import GAP, PROVISO

# What the guide leaves outside every part: an opening ただし、 or a whole 削除
_UNLABELLED = re.compile(rf"\s*(({'|'.join(PROVISO)}|なお|また|尚)[、，]?|{GAP})?\s*")


def doubts(label: Label) -> Iterator[Fault]:
    for structure in label.structures:
        mark = label.marks[structure[0]]
        if len(structure) == 1 and mark.type != "C":
            yield Fault(mark.line, f"{mark} is alone in its structure, as only a C may be")
        sentences = {label.marks[i].sentence for i in structure if label.marks[i].type != "Ob"}
        if label.sentences and sum(not label.sentences[at].depth for at in sentences) > 1:
            line = max(label.marks[index].line for index in structure)
            yield Fault(line, "a later sentence shares a structure with an earlier one")
    for index, sentence in enumerate(label.sentences):
        marks = [mark for mark in label.marks if mark.sentence == index]
        done = 0
        for start, end in [*sorted((m.start, m.end) for m in marks), (len(sentence.text), 0)]:
            gap = sentence.text[done:start]
            if not _UNLABELLED.fullmatch(gap):
                line = marks[0].line if marks else label.line
                yield Fault(line, f"{gap[:20]!r} in sentence {index} is in no part")
            done = max(done, end)
