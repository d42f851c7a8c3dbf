"""Lines, and the habits of the text that they come from."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from lawlogic.statutes.readers.text.markers import CAPTION, Marker, find_marker
from lawlogic.statutes.readers.text.sentences import SECOND_SENTENCE, continues, is_finished
from lawlogic.statutes.syntax.lexicon import ERA
from lawlogic.statutes.syntax.normalising import FORMAT_MARKS, spelt

# A line break may leave a law's number alone, which is no caption: （令和九年法律第十二号）
_CAPTION = re.compile(f"(?!.{ERA}[^（]{{1,40}}号[）)]){CAPTION}")
_INNER_SECOND_SENTENCE = re.compile(f"。(?:{SECOND_SENTENCE.pattern})")
_SEEN = re.compile(rf"[^\s{FORMAT_MARKS}]")
_NARROWEST_WRAP, _WIDEST_WRAP = 15, 200
WIDEST_TABLE = 100
_WRAP_SLACK = 2  # punctuation may hang past the margin, or push a character to the next line


@dataclass(frozen=True, slots=True)
class Line:
    """A line that is not blank, without the space around it. A table's row has `cells`."""

    text: str
    marker: Marker | None = None
    cells: tuple[str, ...] | None = None
    listed: bool = False  # marked up as an entry of an unnumbered list
    notes: tuple[str, ...] = ()  # an editor's, which follow it
    tabs: int = 0  # before a row whose cells are parted by tabs

    @classmethod
    def of(cls, raw: str) -> "Line":
        text = raw.strip() if _SEEN.search(raw) else ""
        return cls(text, find_marker(text))

    @classmethod
    def row(cls, cells: list[str]) -> "Line":
        stripped = tuple(map(str.strip, cells))
        return cls("　".join(filter(None, stripped)), cells=stripped)

    @classmethod
    def cell(cls, text: str, column: int) -> "Line":
        """A row of which only one cell is on this line."""
        return cls.row([""] * (min(column, WIDEST_TABLE) - 1) + [text])

    @property
    def spelt(self) -> str:
        return spelt(self.text)

    @property
    def is_plain(self) -> bool:
        return self.marker is None and self.cells is None

    @property
    def looks_like_caption(self) -> bool:
        return self.is_plain and _is_caption(self.spelt)


@dataclass(frozen=True, slots=True)
class Habits:
    """What a line break means in one text, judged from the breaks that leave no doubt."""

    whole_lines: bool = False  # known never to break inside a sentence
    breaks_sentences: bool = False
    sentence_a_line: bool = False
    unnumbered_paragraphs: bool = False
    wide_gaps: bool = False  # no sure number has only an ASCII space after it


def find_habits(lines: list[Line]) -> Habits:
    """The habits of a plain text."""
    broken = second_sentences = unnumbered = 0
    gaps: set[bool] = set()
    for before, line in pairwise(lines):
        if (marker := line.marker) and marker.rest and is_finished(before.text):
            gaps.add(marker.wide_gap)
        if not line.is_plain or before.cells is not None:
            continue
        if not is_finished(before.text):
            broken += continues(line.text)
        elif SECOND_SENTENCE.match(line.spelt):
            second_sentences += 1
        else:
            unnumbered += is_finished(line.text)
    inner = sum(_INNER_SECOND_SENTENCE.search(line.spelt) is not None for line in lines)
    sentence_a_line = second_sentences > inner
    return Habits(
        breaks_sentences=broken > len(lines) / 200,
        sentence_a_line=sentence_a_line,
        unnumbered_paragraphs=unnumbered > broken and not sentence_a_line,
        wide_gaps=gaps == {True},
    )


def unwrap(raw: list[str]) -> list[str]:
    """The lines as they were before a hard wrap, if they show a right margin."""
    raw = [line.rstrip(" \t") for line in raw]
    for measure in (_length, _columns):
        if margin := _right_margin(raw, measure):
            return _join_at_margin(raw, margin, measure)
    return raw


def _length(line: str) -> int:
    return len(unicodedata.normalize("NFC", line))


def _columns(line: str) -> int:
    """The width in full-width characters, where ASCII takes half."""
    return _length(line) - len(line.encode("ascii", "ignore")) // 2


def _right_margin(raw: list[str], measure: Callable[[str], int]) -> int:
    filled = [line for line in raw if line.strip()]
    widths = [measure(line) for line in filled]
    widest = max(widths, default=0)
    if not _NARROWEST_WRAP <= widest <= _WIDEST_WRAP:
        return 0
    cut = [
        width
        for width, (line, after) in zip(widths, pairwise(filled), strict=False)
        if width >= widest - _WRAP_SLACK
        and not is_finished(line.rstrip())
        and not find_marker(after.strip())
    ]
    return min(cut) if len(cut) >= max(2, len(filled) / 20) else 0


def _join_at_margin(raw: list[str], margin: int, measure: Callable[[str], int]) -> list[str]:
    wrapped = [after for line, after in pairwise(raw) if measure(line) >= margin]
    hanging = sum(line[:1].isspace() for line in wrapped) > len(wrapped) / 2
    joined: list[list[str]] = []
    for at, line in enumerate(raw):
        before = raw[at - 1] if at else ""
        if measure(before) >= margin and not _starts_anew(before, raw[at : at + 3], hanging):
            joined[-1].append(line.lstrip() if hanging else line)
        else:
            joined.append([line])
    return ["".join(pieces) for pieces in joined]


def _starts_anew(before: str, coming: list[str], hanging: bool) -> bool:
    """Whether a line that follows a full one is a new line all the same."""
    text, *later = (line.strip() for line in coming)
    finished = is_finished(before)
    if not text:
        return True
    if marker := find_marker(text):
        # A single kana is more often the end of a word than a sub-item's number.
        return finished or not (_runs_on(marker) or re.fullmatch("[ァ-ン]", text))
    if finished and coming[0][0].isspace() and not hanging:
        return not continues(text)
    if text[0] not in "（(":
        return False
    return finished or (_is_caption(text) and any(map(find_marker, later[:1])))


def _runs_on(marker: Marker) -> bool:
    return continues(marker.rest) or marker.may_be_wording


def _is_caption(text: str) -> bool:
    if not _CAPTION.fullmatch(text):
        return False
    depth = 0
    for char in text[:-1]:
        depth += (char in "（(〔【［[") - (char in "）)〕】］]")
        if not depth:
            return False
    return True
