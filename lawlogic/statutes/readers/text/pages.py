"""The page numbers and running heads in text that was copied from a printed page."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

from lawlogic.statutes.readers.text.lines import Line
from lawlogic.statutes.readers.text.markers import find_marker
from lawlogic.statutes.readers.text.sentences import (
    begins_with_unit,
    continues,
    dangles,
    is_finished,
)

_DASH = "[-‐‑‒–—―−ー─]"
_PAGE = "[0-9]{1,4}(?:(?:/|of)[0-9]{1,4})?"
# - 3 -, 3ページ, Page 3 of 9
_PAGE_NUMBER = re.compile(
    rf"{_DASH}{{1,2}}{_PAGE}{_DASH}{{1,2}}|\(?{_PAGE}(?:ページ|頁)\)?|(?:p\.|page|ページ){_PAGE}",
    re.IGNORECASE,
)
# 3 may also be a paragraph's number, and 3/9 a rate in a table.
_BARE_NUMBER = re.compile(r"(?:\((?=.*/))?([0-9]{1,4})(?:(/[0-9]{1,4})\)?)?")
_ANNOUNCES = re.compile("[次左]の(?:とおり|表|[数額])")
_LONGEST_NUMBER = 24
_SHORTEST_PAGE = 10  # in lines


def without_page_marks(raw: list[str]) -> list[str]:
    """The lines as if they were on one long page."""
    filled = [at for at, line in enumerate(raw) if line.strip()]
    texts = [raw[at].strip() for at in filled]
    short = {
        place: "".join(unicodedata.normalize("NFKC", text).split())
        for place, text in enumerate(texts)
        if len(text) <= _LONGEST_NUMBER
    }
    # pdftotext puts a form feed before each page but the first.
    spans = enumerate(pairwise([-1, *filled, len(raw)]))
    feeds = {place for place, (a, b) in spans if any("\f" in line for line in raw[a + 1 : b + 1])}
    bare = {place: m for place, text in short.items() if (m := _BARE_NUMBER.fullmatch(text))}
    marks = {place for place, text in short.items() if _PAGE_NUMBER.fullmatch(text)}
    if not marks:
        of_total = {place: number for place, number in bare.items() if number[2]}
        marks = (
            _counting_pages(of_total, texts)
            or _counting_pages(bare, texts)
            or _beside_feeds(bare, feeds)
        )
    marks |= _running_heads(texts, marks, feeds)
    # The blank lines around a mark go with it, or a sentence would stay broken there.
    edges = [-1, *filled, len(raw)]
    gone = {at for place in marks for at in range(edges[place] + 1, edges[place + 2])}
    return [line for at, line in enumerate(raw) if at not in gone]


def _counting_pages(bare: dict[int, re.Match[str]], texts: list[str]) -> set[int]:
    """The bare numbers, if they count up by one and stand where no provision's number would."""
    steps = list(pairwise(bare.items()))
    if not bare or any(int(b[1]) != int(a[1]) + 1 or a[2] != b[2] for (_, a), (_, b) in steps):
        return set()
    lengths = [later - place for (place, _), (later, _) in steps]
    # The last page may be short, but then the first is not.
    far_apart = min(lengths[:-1] or [max(min(bare), *lengths, 0)]) >= _SHORTEST_PAGE
    misplaced = [_is_misplaced(texts, place) for place in bare]
    # No paragraph is numbered 1 after its article's text.
    from_one = bool(steps) and int(bare[min(bare)][1]) == 1 and _has_numbers_inline(texts)
    return set(bare) if all(misplaced) or (far_apart and (any(misplaced) or from_one)) else set()


def _has_numbers_inline(texts: list[str]) -> bool:
    markers = [marker for marker in map(find_marker, texts) if marker]
    return 2 * sum(bool(marker.rest) for marker in markers) > len(markers)


def _is_misplaced(texts: list[str], place: int) -> bool:
    """Whether a number is in mid-sentence, or has no text after it to be the number of."""
    if not place:
        return False
    before = texts[place - 1]
    is_complete = is_finished(before) and not _ANNOUNCES.search(before)
    if place + 1 == len(texts):
        return is_complete
    after = Line.of(texts[place + 1])
    if after.looks_like_caption or (after.marker and after.marker.rest):
        return is_complete
    if after.marker or begins_with_unit(after.text) or is_finished(before):
        return False
    if dangles(before) and continues(after.text):  # 定員は、50とする。
        return False
    opening = find_marker(before)
    return dangles(before) or bool(opening and opening.level == "article" and "、" in opening.rest)


def _beside_feeds(bare: dict[int, re.Match[str]], feeds: set[int]) -> set[int]:
    """The bare numbers that end most pages, or else begin most."""
    for side in ({place - 1 for place in feeds}, feeds):
        if 2 * len(found := side & bare.keys()) > len(feeds):
            return found
    return set()


def _running_heads(texts: list[str], marks: set[int], feeds: set[int]) -> set[int]:
    """Lines at a page's edge that repeat the title, or are at the edge of most pages."""
    edges = {mark + side for mark in marks for side in (-1, 1)} | feeds | {f - 1 for f in feeds}
    lines = {place: Line.of(texts[place]) for place in edges if 0 < place < len(texts)}
    heads = {
        place: line.text
        for place, line in lines.items()
        if line.is_plain and not (line.looks_like_caption or is_finished(line.text))
    }
    counts = Counter(heads.values())
    most = max(len(marks), len(feeds), 2) / 2
    return {place for place, text in heads.items() if text == texts[0] or counts[text] > most}
