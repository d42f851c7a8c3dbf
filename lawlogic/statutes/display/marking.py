"""A sentence as HTML, with its parts and parentheses nested. `parts.css` gives the look."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

from lawlogic.statutes.findings import UNSURE_BELOW
from lawlogic.statutes.law import Paragraph, Part
from lawlogic.statutes.syntax.brackets import find_brackets
from lawlogic.statutes.syntax.normalising import usual_forms

PART_NAMES = {
    "A": "condition",
    "C": "consequent",
    "T1": "topic of the condition",
    "T2": "topic of the consequent",
    "T3": "topic of both",
    "EL": "term",
    "ER": "meaning",
    "Ob": "value that differs by case",
    "RepO": "words replaced",
    "RepR": "replacement",
}


class Mark(NamedTuple):
    """An element around `text[start:end]`. Its tags are HTML, already escaped."""

    start: int
    end: int
    opening: str
    closing: str = "</span>"


def stylesheet() -> str:
    return files(__package__).joinpath("parts.css").read_text(encoding="utf-8")


def percent(confidence: float) -> str:
    """Rounded down, so that a doubt never shows as 100%."""
    return f"{round(confidence * 10_000) // 100}%"


def structures_of_parts(paragraph: Paragraph) -> list[list[int]]:
    """For each part, the indexes of the structures that hold it."""
    holders: list[list[int]] = [[] for _ in paragraph.parts]
    for index, structure in enumerate(paragraph.structures):
        for part in structure.parts:
            holders[part].append(index)
    return holders


def is_unsure(paragraph: Paragraph, structures: Sequence[int]) -> bool:
    """Whether a part that is in these structures is in no sure one."""
    return all(paragraph.structures[index].confidence < UNSURE_BELOW for index in structures)


def part_marks(paragraph: Paragraph) -> list[list[Mark]]:
    """For each sentence, the marks of its parts."""
    marks: list[list[Mark]] = [[] for _ in paragraph.sentences]
    for part, structures in zip(paragraph.parts, structures_of_parts(paragraph), strict=True):
        classes = "part unsure" if is_unsure(paragraph, structures) else "part"
        indexes = " ".join(map(str, structures))
        opening = f'<span class="{classes}" data-type="{escape(part.type)}" data-in="{indexes}">'
        marks[part.sentence].append(Mark(part.start, part.end, opening))
    return marks


def foldable(text: str, parts: Sequence[Mark | Part] = ()) -> list[tuple[int, int]]:
    """The inside of each parenthesis that can fold away, an outer one before those in it.

    A sub-item's number is too short to, and a parenthesis that a part cuts across cannot.
    """
    return [
        (start + 1, end - 1)
        for start, end, _, _, is_quotation, in_quotation in find_brackets(usual_forms(text))
        if not (is_quotation or in_quotation)
        and end - start > len("（１０）")
        and not any(_cross(start + 1, end - 1, part.start, part.end) for part in parts)
    ]


def parenthesis_marks(text: str, parts: Sequence[Mark]) -> list[Mark]:
    tags = '<span class="paren"><span>', "</span></span>"
    return [Mark(*inside, *tags) for inside in foldable(text, parts)]


def mark_up(text: str, nested: Iterable[Mark], inline: Iterable[Mark] = ()) -> str:
    """The text, escaped, with its marks.

    `nested` marks must not cross, and of two with one span the earlier is outside. `inline` marks
    must not overlap each other. They go innermost, in pieces where a nested mark cuts them.
    """
    waiting = sorted(nested, key=lambda mark: (mark.start, -mark.end))[::-1]
    links = sorted(inline, reverse=True)
    edges = {0, len(text), *(edge for mark in waiting + links for edge in mark[:2])}
    html: list[str] = []
    opened: list[Mark] = []
    for start, end in pairwise(sorted(edges)):
        while waiting and waiting[-1].start == start:
            opened.append(waiting.pop())
            html.append(opened[-1].opening)
        while links and links[-1].end <= start:
            links.pop()
        piece = escape(text[start:end], quote=False)
        if links and links[-1].start <= start:
            piece = links[-1].opening + piece + links[-1].closing
        html.append(piece)
        while opened and opened[-1].end == end:
            html.append(opened.pop().closing)
    return "".join(html)


def _cross(start: int, end: int, other_start: int, other_end: int) -> bool:
    return start < other_start < end < other_end or other_start < start < other_end < end
