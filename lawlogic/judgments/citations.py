"""The cases and enactments that a judgment cites."""

import re
from collections.abc import Iterator, Mapping, Sequence

from lawlogic.judgments.judgment import Citation, Sentence

# What markup says of some wording: its kind and its normal form.
Marks = Mapping[str, tuple[str, str]]

# [2031] UKSC 4, [2031] EWCA Civ 12, [2031] EWHC 345 (Comm), [2031] EWCOP 5 (T3)
NEUTRAL_CITATION = re.compile(
    r"\[\d{4}\] (?:UK|EW|NI|CS|HCJ|IE|EAT)[A-Za-z]* (?:(?:Civ|Crim|Admin)\.? )?\d+"
    r"(?: \([A-Z][A-Za-z]*\d?\))?"
)
# [2031] 1 W.L.R. 12, (1880) 5 App Cas 25, [2031] 2 All ER (Comm) 7, 2031 SLT 9, Case C-12/31
_SERIES = r"(?:[A-Z][A-Za-z.'’]{0,9}(?: ?& ?| )){1,4}(?:\((?:Comm|S|HL|NS|\dd)\.?\) )?"
_CASE = re.compile(
    rf"{NEUTRAL_CITATION.pattern}"
    rf"|(?:\[(?:1[5-9]|20)\d\d\] (?:\d{{1,3}} )?|\((?:1[5-9]|20)\d\d\) (?:L\.?R\.? )?\d{{1,3}} )"
    rf"{_SERIES}(?:I+-)?\d+\b"
    r"|\b(?:19|20)\d\d (?:SC|SLT|JC|SCCR|SCLR)(?: \([A-Za-z ]+\))? \d+|\b[CT][-‑]\d{1,4}/\d\d\b"
)
# An Act is found by its end, and its title read backwards from there.
_ENACTMENT = re.compile(
    r"(?P<titled>\b(?:Act|Regulations|Rules|Order|Measure)(?: \((?:Northern Ireland|NI)\))?,?"
    r" (?:1[2-9]|20)\d\d\b(?!/))|\bS\.?S?\.?I\.? \d{4}(?:/| No\.? ?)\d+"
    r"|\b(?:Directive|Regulation) (?:\(E[UC]\) )?(?:No\.? )?\d+/\d+(?:/E[A-Z]+)?"
)
_WORD = r"(?:[A-Z][\w'’-]*,?|\([A-Z][^()]{0,90}\))"
_TITLE = re.compile(
    rf"(?:{_WORD} (?:(?:of|and|the|for|from|to|in|at|on|against|etc\.?|&) ){{0,2}})+$"
)
# Capitals that come before a title and are no part of it.
_LEAD_IN = re.compile(
    r"[^(]*\b(?:[Tt]he (?!(?:Person|People)\b)|(?:Act|Schedule|Part \w+),? (?:and |of |to )?(?!\())"
    r"|(?:(?:Under|In|By|See|Since|Although|However|But|And|If|As|When|Both|That|This),? )+"
)
_LONGEST_TITLE = 200


def find_citations(
    sentences: Sequence[Sentence], marks: Mapping[int, Marks]
) -> tuple[Citation, ...]:
    """`marks` are those of each block. Markup is often partial, so the text adds to it."""
    citations = []
    for index, sentence in enumerate(sentences):
        text, taken = sentence.text, set[int]()
        found = [*_marked(text, marks.get(sentence.block, {})), *_in_text(text)]
        for start, end, kind, normalised in found:
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                citations.append(Citation(index, start, end, text[start:end], kind, normalised))
    return tuple(sorted(citations, key=lambda c: (c.sentence_index, c.start_char)))


def _marked(text: str, marks: Marks) -> Iterator[tuple[int, int, str, str]]:
    for wording in sorted(marks, key=len, reverse=True):
        if wording in text:
            for found in re.finditer(rf"(?<!\w){re.escape(wording)}(?!\w)", text):
                yield *found.span(), *marks[wording]


def _in_text(text: str) -> Iterator[tuple[int, int, str, str]]:
    for case in _CASE.finditer(text):
        yield *case.span(), "case", re.sub(r"(?<= )0+(?=\d)|\.", "", case[0]).replace("‑", "-")
    for found in _ENACTMENT.finditer(text):
        start = found.start()
        if found["titled"]:
            title = _TITLE.search(text, max(start - _LONGEST_TITLE, 0), start)
            lead_in = title and _LEAD_IN.match(title[0])
            start = title.start() + (lead_in.end() if lead_in else 0) if title else start
            if start == found.start():
                continue
        normalised = re.sub(r",(?= \d{4}$)|(?<=\b[SI])\.", "", text[start : found.end()])
        yield start, found.end(), "enactment", re.sub(r"(?<=\d{4}) No\.? ?", "/", normalised)
