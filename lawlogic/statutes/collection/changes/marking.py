"""Two wordings of a paragraph side by side, with the words that differ marked, for any view."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from lawlogic.statutes.collection.changes.alignment import paired_lines
from lawlogic.statutes.collection.changes.matching import Piece
from lawlogic.statutes.collection.changes.wording import Word, differences, plain, skeleton, words

_LONGEST_NUMBER = 8  # 二十五の二の二


class Stretch(NamedTuple):
    text: str
    changed: bool


class Lines(NamedTuple):
    """A line of each wording. One that has no partner stands beside an empty list."""

    old: list[Stretch]
    new: list[Stretch]

    @property
    def differ(self) -> bool:
        return any(each.changed for each in [*self.old, *self.new])


@dataclass(eq=False, kw_only=True)
class _Line(Piece):
    text: str


def marked(old_text: str | None, new_text: str | None) -> list[Lines]:
    """Takes those two columns of `changes`. Each line's stretches join to give the line."""
    found = []
    for old, new in paired_lines(_lines(old_text), _lines(new_text)):
        if old and new:
            olds, news = zip(*_replaced(old.text, new.text), strict=True)
            found.append(Lines(_stretches(olds), _stretches(news)))
        else:
            found.append(Lines(*([Stretch(at.text, True)] if at else [] for at in (old, new))))
    return found


def replacements(old_text: str | None, new_text: str | None) -> Iterator[list[tuple[str, str]]]:
    """Each line that differs in more than its number, as old and new stretches.

    The second stretch differs, and every other one after it.
    """
    for old, new in paired_lines(_lines(old_text), _lines(new_text)):
        if not (old and new):
            yield [("", ""), (old.text if old else "", new.text if new else ""), ("", "")]
            continue
        pieces = list(_replaced(*(at.text.removeprefix(at.name) for at in (old, new))))
        if len(pieces) > 1:
            yield [(old.name + pieces[0][0], new.name + pieces[0][1]), *pieces[1:]]


def abridged(lines: Sequence[Lines]) -> list[Lines]:
    """As a 新旧対照表 prints them: a run of items that did not change is 一～三　（略）."""
    kept = list(lines[:1])
    for level, group in groupby(lines[1:], key=lambda each: None if each.differ else _level(each)):
        run = list(group)
        if level is None:
            kept += run
        else:
            numbers = dict.fromkeys(_number(each.new[0].text) for each in (run[0], run[-1]))
            gap = f"{'～'.join(numbers)}　（略）" if all(numbers) else "（略）"
            kept.append(Lines([Stretch(gap, False)], [Stretch(gap, False)]))
    return kept


def _level(lines: Lines) -> str:
    """一, イ and （１） each have a script of their own."""
    return unicodedata.name(lines.new[0].text[0], "").partition(" ")[0]


def _lines(text: str | None) -> list[_Line]:
    lines = []
    for at, line in enumerate(filter(None, (text or "").split("\n"))):
        number = _number(line) if at else ""
        lines.append(_Line(number, plain(line), skeleton(plain(line[len(number) :])), text=line))
    return lines


def _number(line: str) -> str:
    number, space, _ = line.partition("　")
    return number if space and len(number) <= _LONGEST_NUMBER else ""


def _replaced(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Both texts in stretches: the same, different, the same… The first and last are the same."""
    olds, news = words(old), words(new)
    cuts: list[tuple[int, int]] = [(0, 0)]
    for gone, come in differences([each.key for each in olds], [each.key for each in news]):
        starts, ends = zip(_span(olds, gone), _span(news, come), strict=True)
        # A particle or a comma that two changes happen to leave between them is read as theirs.
        between = old[cuts[-1][0] : starts[0]]
        if len(cuts) > 1 and len(between) == 1 and (between == "、" or "ぁ" <= between <= "ん"):
            cuts[-1] = ends
        else:
            cuts += starts, ends
    for (i, j), (i_end, j_end) in zip(cuts, [*cuts[1:], (len(old), len(new))], strict=True):
        yield old[i:i_end], new[j:j_end]


def _span(found: Sequence[Word], stretch: range) -> tuple[int, int]:
    if stretch:
        return found[stretch[0]].start, found[stretch[-1]].end
    at = found[stretch.start - 1].end if stretch.start else 0
    return at, at


def _stretches(texts: Iterable[str]) -> list[Stretch]:
    return [Stretch(text, bool(at % 2)) for at, text in enumerate(texts) if text]
