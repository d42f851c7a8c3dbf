"""A judgment's words as numbers, spelt alike whatever the source did to its punctuation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

# HOLJ puts spaces round punctuation and UK-Abs has lost its apostrophes, hyphens and quotation
# marks, so "tenant’s", "tenant 's" and "tenants" must all be one word.
_APOSTROPHE = re.compile(r" ?['’](?=s\b)|(?<=\w)['’](?=\w)| (?=n['’]t\b)")
_TOKEN = re.compile(r"[^\W_]+|[(\[:;,?]")
_YEAR = re.compile(r"(?:1[789]|20)\d\d")


@dataclass(frozen=True, slots=True)
class Words:
    """One entry for each token of a text, in order."""

    sentence: Ints  # the sentence that it is in
    spelling: Ints  # a hash of the word; 0 for punctuation
    shape: Ints  # a hash that is the same for all years, and for all other numbers
    sentences: int

    def without_punctuation(self) -> "Words":
        keep = self.spelling != 0
        return Words(self.sentence[keep], self.spelling[keep], self.shape[keep], self.sentences)

    def bigrams(self) -> tuple[Ints, Ints]:
        """The sentence and the hash of each pair of neighbouring words."""
        words = self.without_punctuation()
        inside = words.sentence[1:] == words.sentence[:-1]
        return words.sentence[1:][inside], mix(words.spelling[:-1], words.spelling[1:])[inside]


def tokenise(text: str) -> list[str]:
    return _TOKEN.findall(
        _APOSTROPHE.sub("", text.lower()) if "'" in text or "’" in text else text.lower()
    )


def to_words(sentences: Iterable[str]) -> Words:
    tokens = [tokenise(text) for text in sentences]
    hashes = np.fromiter(map(_hashes, chain.from_iterable(tokens)), np.int64)
    sentence = np.repeat(np.arange(len(tokens)), [len(each) for each in tokens])
    return Words(sentence, hashes >> 31, hashes & 0x7FFFFFFF, len(tokens))


def mix(first: Ints, second: Ints | int) -> Ints:
    """A hash of two hashes. It is 62 bits wide, so that pairs in one judgment do not collide."""
    mixed = (first * 0x2545F4914F6CDD1D + second) * 0x5851F42D4C957F2D
    return (mixed ^ (mixed >> 29)) & (2**62 - 1)


@lru_cache(maxsize=200_000)
def _hashes(token: str) -> int:
    """The token's spelling and shape, 31 bits each, packed to be fetched in one look-up."""
    shape = token
    if token[0].isdigit():
        shape = "1900" if _YEAR.fullmatch(token) else "0"
    spelling = crc32(token.encode()) >> 1 if token[0].isalnum() else 0
    return spelling << 31 | crc32(shape.encode()) >> 1
