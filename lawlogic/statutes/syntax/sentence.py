"""A parsed sentence, and the phrases that findings are made of."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lawlogic.statutes.findings import Span, new_span
from lawlogic.statutes.law import Sentence
from lawlogic.statutes.syntax.brackets import blank, find_brackets, outermost
from lawlogic.statutes.syntax.citations import Citation
from lawlogic.statutes.syntax.lexicon import GAP, PROVISO
from lawlogic.statutes.syntax.normalising import normalise

# A sentence that only marks a gap states nothing.
_GAP = re.compile(GAP)


class ParsedSentence:
    """Offsets are into `text`, which is normalised. `masked` and `kinds` have the same ones."""

    __slots__ = ("_origins", "brackets", "citations", "index", "kinds", "masked", "source", "text")

    def __init__(self, index: int, source: Sentence) -> None:
        self.index = index
        self.source = source
        self.text, self._origins = text, _ = normalise(source.text)
        self.brackets = brackets = find_brackets(text)
        self.masked = blank(text, brackets, 0, len(text)) if brackets else text
        self.kinds = ""  # once tokenised, a letter of `tokens.LETTERS` for each character's word
        self.citations: Sequence[Citation] = ()

    @property
    def is_gap(self) -> bool:
        return len(self.text) < 7 and _GAP.fullmatch(self.text) is not None

    @property
    def is_proviso(self) -> bool:
        return self.text.startswith(PROVISO)

    def phrase(self, start: int = 0, end: int | None = None, type_: str = "") -> "Phrase":
        text = self.text[start:end]
        return Phrase(text, self, start, start + len(text), type_)

    def to_source(self, at: int) -> int:
        return at if self._origins is None else self._origins[at]

    def from_source(self, at: int) -> int:
        return at if self._origins is None else min(bisect_left(self._origins, at), len(self.text))


class Phrase(NamedTuple):
    """A stretch of a sentence. One that is a logical part has that part's type."""

    text: str
    sentence: ParsedSentence
    start: int
    end: int
    type: str = ""

    @property
    def masked(self) -> str:
        """The text with the inside of its brackets blanked out, at the same offsets."""
        masked = self.sentence.masked[self.start : self.end]
        if masked.startswith("＿") or masked.endswith("＿"):  # It lies inside a bracket itself.
            return blank(self.sentence.text, self.sentence.brackets, self.start, self.end)
        return masked

    @property
    def bare(self) -> str:
        """The text without its parentheses. Quotations stay."""
        if "（" not in self.text:
            return self.text
        return "".join([piece.text for piece in self.outside_parentheses()])

    @property
    def kinds(self) -> str:
        return self.sentence.kinds[self.start : self.end]

    @property
    def printed(self) -> str:
        """The source's own characters."""
        sentence = self.sentence
        if sentence.text is sentence.source.text:
            return self.text
        return sentence.source.text[sentence.to_source(self.start) : sentence.to_source(self.end)]

    @property
    def span(self) -> Span:
        sentence = self.sentence
        return new_span(
            sentence.index, sentence.to_source(self.start), sentence.to_source(self.end)
        )

    def cut(self, start: int, end: int | None = None) -> "Phrase":
        """As a slice of `text`, whose start does not count from the end."""
        text = self.text[start:end]
        start += self.start
        return Phrase(text, self.sentence, start, start + len(text), self.type)

    def without(self, endings: str = "、　") -> "Phrase":
        """The phrase without these characters at its end."""
        return self.cut(0, len(self.text.rstrip(endings)))

    def holds(self, sentence: ParsedSentence, at: int) -> bool:
        return sentence is self.sentence and self.start <= at < self.end

    def outside_parentheses(self) -> list["Phrase"]:
        pieces, done = [], self.start
        for bracket in outermost(self.sentence.brackets, self.start, self.end):
            if not bracket.is_quotation:
                pieces.append(self.sentence.phrase(done, bracket.start))
                done = bracket.end
        return [*pieces, self.sentence.phrase(done, self.end)]

    def quotations(self) -> list["Phrase"]:
        """What stands in each 「」 outside parentheses."""
        return [
            self.sentence.phrase(bracket.start + 1, bracket.end - 1)
            for bracket in outermost(self.sentence.brackets, self.start, self.end)
            if bracket.is_quotation and bracket.end - bracket.start > 2
        ]

    def last_noun(self) -> "Phrase":
        """The compound noun in which the phrase ends; empty if it ends otherwise."""
        return self.cut(len(self.kinds.rstrip("n")) if self.kinds else len(self.text))


# A finding's wording: the law's phrases, with any marks that lawlogic sets between them.
Words = list[Phrase | str]


def text_of(words: Iterable[Phrase | str]) -> str:
    return "".join([each if isinstance(each, str) else each.text for each in words])


def bare_of(words: Iterable[Phrase | str]) -> str:
    return "".join([each if isinstance(each, str) else each.bare for each in words])


def printed(words: Iterable[Phrase | str]) -> str:
    return "".join([each if isinstance(each, str) else each.printed for each in words])


def spans_of(words: Iterable[Phrase | str]) -> tuple[Span, ...]:
    return tuple([each.span for each in words if not isinstance(each, str)])
