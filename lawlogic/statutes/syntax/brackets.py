"""Which （…） and 「…」 of a sentence belong together.

A quotation is opaque. It may hold half a parenthesis, or half a quotation, of the text that it
cites: 「者（」とあるのは「法人（」.
"""

import re
from itertools import accumulate

# Every replacement is one character for one, so offsets into the source's text still hold.
_USUAL_FORMS = str.maketrans("(),，､｡｢｣\t\n\r \0", "（）、、、。「」　　　　　")
_UNUSUAL = re.compile("[(),，､｡｢｣\t\n\r \0]")
_BRACKET = re.compile("[（）「」]")
_QUOTE_MARK = re.compile("[「」]")
# What follows the end of a cited wording: 「館長」とあるのは「町長」と読み替える
_AFTER_CITED_WORDING = re.compile(
    "」(?=とある|とあり|と読み替え|と、|とする|とし、|トアル|を「|に改め|を削|を加え|の下に)"
)

Span = tuple[int, int]


def normalise(text: str) -> str:
    """The text with punctuation in its usual full-width forms, at the same offsets."""
    return text.translate(_USUAL_FORMS) if _UNUSUAL.search(text) else text


def bracket_spans(text: str) -> list[Span]:
    """The parentheses at any depth and the outermost quotations of normalised text.

    Spans include their brackets and are ordered by start. A bracket with no partner gives none.
    """
    spans = _quotations(text) if "「" in text else []
    if "（" not in text:
        return spans
    quotation_ends = dict(spans)
    opened: list[int] = []
    quoted_until = 0
    for match in _BRACKET.finditer(text):
        at = match.start()
        if at < quoted_until:
            continue
        if text[at] == "（":
            opened.append(at)
        elif text[at] == "）" and opened:
            spans.append((opened.pop(), at + 1))
        else:
            quoted_until = quotation_ends.get(at, 0)
    return sorted(spans)


def mask(text: str, filler: str = "＿") -> str:
    """Normalised text with the inside of each bracket pair blanked out, at the same offsets."""
    text = normalise(text)
    pieces, done = [], 0
    for start, end in bracket_spans(text):
        if start >= done:
            pieces += [text[done : start + 1], filler * (end - start - 2), text[end - 1]]
            done = end
    return "".join(pieces) + text[done:]


def nesting(text: str) -> int:
    """How many bracket pairs lie inside each other, at most."""
    spans = bracket_spans(normalise(text))
    edges = sorted([(start, 1) for start, _ in spans] + [(end, -1) for _, end in spans])
    return max(accumulate(step for _, step in edges), default=0)


def _quotations(text: str) -> list[Span]:
    marks = [match.start() for match in _QUOTE_MARK.finditer(text)]
    spans, balanced = _match_quote_marks(text, marks, closes_all=set())
    if not balanced:
        ends = {match.start() for match in _AFTER_CITED_WORDING.finditer(text)}
        spans, _ = _match_quote_marks(text, marks, closes_all=ends)
    return spans


def _match_quote_marks(
    text: str, marks: list[int], closes_all: set[int]
) -> tuple[list[Span], bool]:
    spans: list[Span] = []
    depth = start = 0
    balanced = True
    for at in marks:
        if text[at] == "「":
            start = start if depth else at
            depth += 1
        elif depth:
            depth = 0 if at in closes_all else depth - 1
            if not depth:
                spans.append((start, at + 1))
        else:
            balanced = False
            if spans and at in closes_all:
                spans[-1] = (spans[-1][0], at + 1)
    return spans, balanced and not depth
