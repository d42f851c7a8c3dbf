"""Pairing two lists of texts by their words and place: articles, paragraphs or items alike."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum, log, sqrt
from typing import Generic, TypeVar

# Two characters, unless both are grammar: every duty ends in なければならない.
_GRAM = re.compile("(?=([^ぁ-ん、。].|.[^ぁ-ん、。]))")

# Past this many pairs, a text is tried only against a few that an index proposes.
_ALL_PAIRS = 400
_RARE_GRAMS = 10
_PROPOSED = 5

_RARE = 0.5  # the least share of its rarer words that a text takes to another place

_CITES, _CAPTION, _NAME = 0.12, 0.25, 0.08
# These only tell apart siblings that are otherwise as like as each other.
_SAME_TEXT, _SAME_NAME = 0.004, 0.002


@dataclass(eq=False)
class Piece:
    """`cites` tells what is cited by its words, which a renumbering leaves as they are."""

    name: str  # its id or number
    plain: str
    skeleton: str
    cites: frozenset[str] = frozenset()
    caption: str = ""
    opening: "Piece | None" = None  # its first line, if it has several

    @cached_property
    def grams(self) -> frozenset[str]:
        return _grams(self.skeleton)


P = TypeVar("P", bound=Piece)
_Scored = tuple[int, int, float]  # a place in the old list, one in the new, and their likeness
_Propose = Callable[[Sequence[Piece], Sequence[Piece]], Iterable[tuple[int, int]]]


def likeness(old: Piece, new: Piece) -> float:
    """About 1 for the same words, and 0 for none in common."""
    score = _shared_words(old, new)
    if old.opening or new.opening:  # A list may grow far longer than the sentence that leads it.
        score = max(score, (score + 2 * _shared_words(old.opening or old, new.opening or new)) / 3)
    if old.cites or new.cites:
        score *= 1 - _CITES * len(old.cites ^ new.cites) / len(old.cites | new.cites)
    # The less the words say, the more the number and the caption do.
    hints = _NAME * (old.name == new.name)
    if old.caption and new.caption:
        hints += _CAPTION * (2 * _cosine(_grams(old.caption), _grams(new.caption)) - 1)
    score += hints * (1 - score)
    return score + _SAME_TEXT * (old.plain == new.plain) + _SAME_NAME * (old.name == new.name)


def _shared_words(old: Piece, new: Piece) -> float:
    return 1.0 if old.skeleton == new.skeleton else 0.97 * _cosine(old.grams, new.grams)


def _grams(text: str) -> frozenset[str]:
    return frozenset(_GRAM.findall(text))


def _cosine(old: frozenset[str], new: frozenset[str]) -> float:
    return len(old & new) / sqrt(len(old) * len(new) or 1)


class Matching(Generic[P]):
    """Each call pairs some of what is still free, so callers start with the surest way."""

    def __init__(self) -> None:
        self.new_of: dict[P, P] = {}
        self.old_of: dict[P, P] = {}

    def add(self, old: P, new: P) -> None:
        self.new_of[old], self.old_of[new] = new, old

    def same(self, olds: Sequence[P], news: Sequence[P]) -> None:
        """Those with the same caption and words, citations aside. Twins must keep their order."""
        before, after = (_places((p.caption, p.skeleton) for p in side) for side in (olds, news))
        for key, (at, *others) in before.items():
            if not others and len(after.get(key, ())) == 1:
                self._add_if_free(olds[at], news[after[key][0]])
        self._add_chain(olds, news, list(self._scored(olds, news, 0, _twins)))

    def in_order(self, olds: Sequence[P], news: Sequence[P], floor: float) -> None:
        """The likest pairs that keep the order of each other, and of the pairs already made."""
        self._add_chain(olds, news, list(self._scored(olds, news, floor, _candidates)))

    def anywhere(self, olds: Sequence[P], news: Sequence[P], floor: float) -> None:
        """The likest pairs, wherever they stand, unless they share only what many others have."""
        rarity = _Rarity([*olds, *news])
        scored = self._scored(olds, news, floor, _candidates)
        for i, j, _ in sorted(scored, key=lambda pair: -pair[2]):
            if olds[i].skeleton == news[j].skeleton or rarity.shared(olds[i], news[j]) >= _RARE:
                self._add_if_free(olds[i], news[j])

    def _add_chain(self, olds: Sequence[P], news: Sequence[P], scored: list[_Scored]) -> None:
        if not scored:
            return
        places = {new: at for at, new in enumerate(news)}
        made = [
            (at, places[new], 2.0)
            for at, old in enumerate(olds)
            if (new := self.new_of.get(old)) in places
        ]
        # Cubed, so that two fair pairs do not outweigh a perfect one.
        weighed = [(i, j, score**3) for i, j, score in scored]
        for i, j in _heaviest_chain(made + weighed, len(news)):
            self._add_if_free(olds[i], news[j])

    def _add_if_free(self, old: P, new: P) -> None:
        if old not in self.new_of and new not in self.old_of:
            self.add(old, new)

    def _scored(
        self, olds: Sequence[P], news: Sequence[P], floor: float, propose: _Propose
    ) -> Iterator[_Scored]:
        before = [at for at, old in enumerate(olds) if old not in self.new_of]
        after = [at for at, new in enumerate(news) if new not in self.old_of]
        for i, j in propose([olds[at] for at in before], [news[at] for at in after]):
            if (score := likeness(olds[before[i]], news[after[j]])) >= floor:
                yield before[i], after[j], score


class _Rarity:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = pieces

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(gram for piece in self._pieces for gram in _grams(piece.skeleton))

    def shared(self, old: Piece, new: Piece) -> float:
        """Their cosine, with each pair of characters weighted by how few texts have it."""
        weights = (self._weight(grams) for grams in (old.grams & new.grams, old.grams, new.grams))
        both, before, after = weights
        return both / sqrt(before * after or 1)

    def _weight(self, grams: Iterable[str]) -> float:
        size = len(self._pieces) + 1
        # Shared words are in two texts at least, so two is as rare as one.
        return fsum(log(size / max(self._counts[gram], 2)) ** 2 for gram in grams)


def _candidates(olds: Sequence[Piece], news: Sequence[Piece]) -> Iterator[tuple[int, int]]:
    """A bounded number for each old text, however many are alike, so that the work is linear."""
    if len(olds) * len(news) <= _ALL_PAIRS:
        yield from ((i, j) for i in range(len(olds)) for j in range(len(news)))
        return
    holding = defaultdict(list)
    for at, new in enumerate(news):
        for gram in new.grams:
            holding[gram].append(at)
    named, captioned = _places(p.name for p in news), _places(p.caption for p in news)
    for i, old in enumerate(olds):
        expected = i * len(news) // len(olds)
        rare = sorted((len(holding[gram]), gram) for gram in old.grams if gram in holding)
        votes = Counter(j for _, gram in rare[:_RARE_GRAMS] for j in _near(holding[gram], expected))
        found = {j for j, _ in votes.most_common(_PROPOSED)}
        found.update(_near(named.get(old.name, ()), expected))
        found.update(_near(captioned.get(old.caption, ()), expected))
        yield from ((i, j) for j in sorted(found))


def _twins(olds: Sequence[Piece], news: Sequence[Piece]) -> Iterator[tuple[int, int]]:
    """A few for each old text, of those with the same caption and words."""
    before, after = (_places((p.caption, p.skeleton) for p in side) for side in (olds, news))
    for key, own in before.items():
        twins = after.get(key, [])
        for rank, i in enumerate(own):
            found = set(_near(twins, i * len(news) // len(olds)))
            # The third of its kind is likely to stay the third, from the start or from the end.
            for at in (rank, rank + len(twins) - len(own)):
                found.update(twins[max(at - 2, 0) : max(at + 3, 0)])
            yield from ((i, j) for j in sorted(found))


def _places(keys: Iterable[Hashable]) -> dict[Hashable, list[int]]:
    places = defaultdict(list)
    for at, key in enumerate(keys):
        places[key].append(at)
    return dict(places)


def _near(places: Sequence[int], expected: int) -> Sequence[int]:
    at = bisect_left(places, expected)
    return places[max(at - 3, 0) : at + 3]


def _heaviest_chain(pairs: list[_Scored], size: int) -> Iterator[tuple[int, int]]:
    """The pairs, ascending on both sides, whose weights have the greatest sum."""
    pairs = sorted(pairs, key=lambda pair: (pair[0], -pair[1]))
    # A Fenwick tree of the best chain that ends below each new place: its sum and its last pair
    tree: list[tuple[float, int]] = [(0.0, -1)] * (size + 1)

    def best_below(j: int) -> tuple[float, int]:
        best = 0.0, -1
        while j:
            best, j = max(best, tree[j]), j & (j - 1)
        return best

    previous = []
    for number, (_, j, weight) in enumerate(pairs):
        total, last = best_below(j)
        previous.append(last)
        j += 1
        while j <= size:
            tree[j] = max(tree[j], (total + weight, number))
            j += j & -j
    _, last = best_below(size)
    while last >= 0:
        yield pairs[last][:2]
        last = previous[last]
