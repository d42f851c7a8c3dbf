"""Segments, the elements that a CRF labels, and their features as integers.

A part can begin or end at only a few places in a sentence, so the CRFs run over the stretches
between those places and not over tokens. That is several times faster, and it puts a clause's
ending next to the decision that depends on it.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from lawlogic.statutes.model.tagging.runs import Runs, among
from lawlogic.statutes.syntax.tokens import Tokens, word_id

# Odd 64-bit constants. Products wrap round, which is the hash.
_MIXERS = np.int64(0x2545F4914F6CDD1D) ** np.arange(1, 6)
_NGRAM = 0x1B03738712FAD5C9


@dataclass(frozen=True, slots=True)
class Segments:
    """The segments of many sequences, end to end. Offsets are into `Tokens.text`."""

    tokens: Tokens
    runs: Runs  # its ids number the stretches of text that were asked for
    start: np.ndarray
    end: np.ndarray
    columns: dict[str, np.ndarray]

    def features(self, templates: tuple[str, ...]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each gate, the segments that pass it, and a 64-bit key per template and segment."""
        shifted = {}
        for gate, terms, rows, salts in _compile(templates):
            passing = np.flatnonzero(self.columns[gate])
            if not len(passing):
                continue
            values = np.zeros((len(terms) + 1, len(passing)), dtype=np.int64)
            for row, (name, offset) in enumerate(terms, start=1):
                column = self.columns[name]
                if offset and (name, offset) not in shifted:
                    shifted[name, offset] = self.runs.shift(column, offset)
                values[row] = (shifted[name, offset] if offset else column)[passing]
            keys = salts + values[0]
            for place, mixer in zip(rows.T, _MIXERS, strict=False):
                used = np.count_nonzero(place)  # The longest templates come first.
                keys[:used] += values[place[:used]] * mixer
            yield passing, keys.view(np.uint64)


class View:
    """The tokens that one layer sees of each stretch; deeper parentheses are left out."""

    def __init__(self, tokens: Tokens, visible: np.ndarray, stretch: np.ndarray) -> None:
        self.tokens = tokens
        self.visible = visible
        self.runs = Runs(stretch)
        self.word = tokens.word[visible]
        self.kind = tokens.kind[visible]
        self.pos = tokens.pos[visible]
        self.last_char = tokens.last_char[visible]

    def is_word(self, words: str) -> np.ndarray:
        """Whether each token is one of the words, given with spaces between them."""
        return among(self.word, *_word_ids(words))

    def cut(self, cut_before: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each segment's first and last token."""
        first = np.flatnonzero(cut_before | (self.runs.index == self.runs.first))
        return first, np.append(first[1:], len(cut_before)) - 1

    def ngrams(self, name: str, at: np.ndarray, longest: int, step: int) -> dict[str, np.ndarray]:
        """Columns of the 1, 2… words from each position on (step 1) or up to it (step -1)."""
        limit = (self.runs.last if step > 0 else self.runs.first)[at]
        room = np.where(at >= 0, (limit - at) * step, -1)
        columns, gram = {}, np.zeros(len(at), dtype=np.int64)
        for size in range(longest):
            gram = gram * _NGRAM + self.word.take(at + size * step, mode="clip") * (size <= room)
            columns[f"{name}{size + 1}"] = gram
        return columns

    def segments(
        self, first: np.ndarray, stretch_ends: np.ndarray, columns: dict[str, np.ndarray]
    ) -> Segments:
        """A segment runs up to the next one, so it takes in any hidden tokens that follow it."""
        runs = Runs(self.runs.ids[first])
        start = self.tokens.start[self.visible[first]]
        end = np.where(runs.index == runs.last, stretch_ends[runs.ids], np.roll(start, -1))
        return Segments(self.tokens, runs, start, end, columns)


@cache
def _word_ids(words: str) -> list[int]:
    return [word_id(word) for word in words.split()]


def size_class(sizes: np.ndarray) -> np.ndarray:
    return np.searchsorted([1, 2, 3, 4, 6, 9, 14, 22, 40], sizes, "right")


def templates(**gated: str) -> tuple[str, ...]:
    """Feature templates, given with commas between them, under the column that is their gate.

    A template applies where its gate is not zero. It joins the gate's value to those of up to four
    more columns, and `end2@-1` is the column `end2` of the segment before.
    """
    return tuple(
        " ".join([gate, *template.split()])
        for gate, listed in gated.items()
        for template in ["", *listed.split(",")]
    )


class _Gate(NamedTuple):
    name: str
    terms: list[tuple[str, int]]
    rows: np.ndarray  # template × place: a term's number, from 1
    salts: np.ndarray


@cache
def _compile(templates: tuple[str, ...]) -> list[_Gate]:
    gates = []
    for gate, listed in groupby(map(str.split, templates), key=itemgetter(0)):
        members = sorted(listed, key=len, reverse=True)
        numbers: dict[tuple[str, int], int] = {}
        rows = np.zeros((len(members), len(members[0])), dtype=np.intp)
        for row, terms in zip(rows, members, strict=True):
            for place, term in enumerate(terms):
                name, _, offset = term.partition("@")
                row[place] = numbers.setdefault((name, int(offset or 0)), len(numbers) + 1)
        salts = np.array([[zlib.crc32(" ".join(terms).encode())] for terms in members]) * _NGRAM
        gates.append(_Gate(gate, list(numbers), rows, salts))
    return gates
