"""A paragraph as its main sentences, with its parentheses as numbered notes."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count

from lawlogic.statutes.display.marking import foldable
from lawlogic.statutes.law import Paragraph, Part

_DEEPEST = 10  # A note this deep keeps its own parentheses.

_Cut = tuple[int, int, str]  # the inside of a parenthesis, and what stands for it


class Folded:
    """`paragraph` has only the outermost parts. Note ※2.1 is a parenthesis of note ※2."""

    def __init__(self, whole: Paragraph) -> None:
        self.notes: list[tuple[str, str]] = []
        self._marks: dict[str, str] = {}
        marks = (f"※{number}" for number in count(1))
        own: list[list[Part]] = [[] for _ in whole.sentences]
        for part in whole.parts:
            if part.layer == 1:
                own[part.sentence].append(part)
        sentences, parts = [], dict[Part, Part]()
        for sentence, its_parts in zip(whole.sentences, own, strict=True):
            cuts = self._note(sentence.text, its_parts, marks)
            sentences.append(replace(sentence, text=_shortened(sentence.text, cuts)))
            parts.update(_moved(its_parts, cuts))
        kept = [index for index, part in enumerate(whole.parts) if part in parts]
        places = {index: place for place, index in enumerate(kept)}
        self.paragraph = replace(
            whole,
            sentences=tuple(sentences),
            parts=tuple(parts[whole.parts[index]] for index in kept),
            structures=tuple(
                replace(each, parts=tuple(places[at] for at in each.parts if at in places))
                for each in whole.structures
            ),
        )

    def fold(self, text: str) -> str:
        """Other words about the paragraph, folded alike. A parenthesis that is no note stays."""
        insides = (
            (start, end, self._marks.get(text[start:end])) for start, end in _outermost(text)
        )
        return _shortened(text, [(start, end, mark) for start, end, mark in insides if mark])

    def _note(self, text: str, parts: Sequence[Part], marks: Iterator[str]) -> list[_Cut]:
        cuts = []
        for start, end in _outermost(text, parts):
            inside = text[start:end]
            if inside not in self._marks:
                mark = self._marks[inside] = next(marks)
                place = len(self.notes)
                below = map(f"{mark}.{{}}".format, count(1))
                inner = self._note(inside, (), below) if mark.count(".") < _DEEPEST else []
                self.notes.insert(place, (mark, _shortened(inside, inner)))
            cuts.append((start, end, self._marks[inside]))
        return cuts


def _outermost(text: str, parts: Sequence[Part] = ()) -> Iterator[tuple[int, int]]:
    done = 0
    for start, end in foldable(text, parts):
        if start >= done:
            yield start, end
            done = end


def _shortened(text: str, cuts: Sequence[_Cut]) -> str:
    pieces, done = [], 0
    for start, end, mark in cuts:
        pieces += [text[done:start], mark]
        done = end
    return "".join(pieces) + text[done:]


def _moved(parts: Sequence[Part], cuts: Sequence[_Cut]) -> Iterator[tuple[Part, Part]]:
    """Each part that is in no note, and the same at its place in the shortened text."""
    ends = [end for _, end, _ in cuts]
    saved = [0, *accumulate(end - start - len(mark) for start, end, mark in cuts)]
    for part in parts:
        before, through = bisect_right(ends, part.start), bisect_right(ends, part.end)
        if before == len(cuts) or part.start < cuts[before][0]:
            start, end = part.start - saved[before], part.end - saved[through]
            yield part, replace(part, start=start, end=end)
