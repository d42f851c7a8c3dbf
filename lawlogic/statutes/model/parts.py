"""Building parts and structures from bare spans and indexes."""

import re
from collections.abc import Iterable, Sequence

from lawlogic.statutes.law import Part, Sentence, new_part
from lawlogic.statutes.syntax.sentence import ParsedSentence

# sentence, start, end, type, confidence
PartSpan = tuple[int, int, int, str, float]

_CUE = re.compile("[をヲ](含|除)|[にニ](限)")
_KIND_OF_CUE = {"含": "inclusion", "除": "exclusion", "限": "restriction"}


def nest_parts(
    sentences: Sequence[Sentence | ParsedSentence], spans: Iterable[PartSpan]
) -> tuple[Part, ...]:
    """Parts in reading order, each with its layer and parent. The spans must not cross."""
    parts: list[Part] = []
    around: list[int] = []
    for sentence, start, end, type_, confidence in sorted(spans, key=reading_order):
        while around and (parts[around[-1]].sentence != sentence or parts[around[-1]].end < end):
            around.pop()
        text = sentences[sentence].text[start:end]
        parent = around[-1] if around else None
        around.append(len(parts))
        parts.append(new_part(type_, sentence, start, end, text, len(around), parent, confidence))
    return tuple(parts)


def reading_order(span: PartSpan) -> tuple[int, int, int]:
    return span[0], span[1], -span[2]


def structure_kind(sentences: Sequence[Sentence | ParsedSentence], members: Sequence[Part]) -> str:
    """What a structure of these parts states."""
    types = [part.type for part in members]
    if "EL" in types:
        return "definition"
    if "Ob" in types:
        return "case"
    if "RepR" in types or "RepO" in types:
        return "substitution" if "A" in types else "read_as"
    for part in members:
        if part.type == "A" and part.layer > 1:
            cue = _CUE.match(sentences[part.sentence].text, part.end)
            if cue:
                return _KIND_OF_CUE[cue[1] or cue[2]]
    return "rule"
