"""Which provision of one version became which of the next."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar

from lawlogic.statutes.collection.changes.editions import Article, Edition, Line, Unit, edition
from lawlogic.statutes.collection.changes.matching import Matching, Piece, likeness
from lawlogic.statutes.collection.library import Library

P = TypeVar("P", bound=Piece)

# The least likeness of a pair: the further a text has gone from its place, the more it needs.
_SURE, _ELSEWHERE, _NEARBY, _IN_PLACE = 0.85, 0.7, 0.55, 0.38
# A shorter text, such as §の規定は、§の場合に準用する。, does not show where it came from.
_TELLING = 24
_MOST_HOMES = 4  # so that the work stays linear when one long text is cut into articles


class Alignment:
    def __init__(self, old: Edition, new: Edition) -> None:
        self.old, self.new = old, new
        self.units: Matching[Unit] = Matching()
        for body, articles in old.bodies.items():
            self._align(articles, new.bodies.get(body, ()))
        self._lines: dict[Unit, list[tuple[Line | None, Line | None]]] = {}
        self.successors = self._successors()

    def pairs(self) -> Iterator[tuple[Unit | None, Unit | None]]:
        """Every paragraph of both versions, once."""
        return side_by_side([*self.old.units.values()], [*self.new.units.values()], self.units)

    def lines(self, old: Unit) -> list[tuple[Line | None, Line | None]]:
        """The lines of a paragraph that has a successor, beside those of the successor."""
        if old not in self._lines:
            self._lines[old] = paired_lines(old.lines, self.units.new_of[old].lines)
        return self._lines[old]

    def is_weak(self, old: Unit) -> bool:
        """Whether a paragraph was paired more by its place than by its words."""
        return likeness(old, self.units.new_of[old]) < _NEARBY

    def _align(self, olds: Sequence[Article], news: Sequence[Article]) -> None:
        articles, units = _matched(olds, news, Matching()), self.units
        homes = [(old.units, new.units) for old, new in articles.new_of.items()]
        for before, after in homes:
            units.same(before, after)
            units.in_order(before, after, _SURE)
            units.anywhere(before, after, _SURE)
        telling = [
            [unit for article in side for unit in article.units if len(unit.skeleton) >= _TELLING]
            for side in (olds, news)
        ]
        units.anywhere(telling[0], telling[1], _SURE)
        for before, after in homes:
            units.in_order(before, after, _NEARBY)
        units.anywhere(telling[0], telling[1], _ELSEWHERE)
        # An article that was split or merged has its paragraphs' articles as further homes.
        article_of = {unit: article for article in news for unit in article.units}
        pairs = dict.fromkeys(articles.new_of.items())
        for old in olds:
            found = (article_of[units.new_of[u]] for u in old.units if u in units.new_of)
            pairs.update(dict.fromkeys((old, new) for new in found))
        tried: Counter[Article] = Counter()
        for old, new in pairs:
            tried.update([old, new])
            if max(tried[old], tried[new]) <= _MOST_HOMES:
                units.in_order(old.units, new.units, _IN_PLACE)
                units.anywhere(old.units, new.units, _NEARBY)

    def _successors(self) -> dict[str, str]:
        """By id. An article or a chapter goes where most of its paragraphs went."""
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        for old, new in self.units.new_of.items():
            above = {p.level: p.provision_id for p in self.new.outline.lineage(new.name)[1:]}
            for each in self.old.outline.lineage(old.name)[1:]:
                if each.level in above and each.provision_id not in self.old.units:
                    votes[each.provision_id][above[each.level]] += len(old.skeleton)
        successors = {name: count.most_common(1)[0][0] for name, count in votes.items()}
        for old, new in self.units.new_of.items():
            for before, after in self.lines(old):
                if before and after and before.row.provision_id != old.name:
                    successors.setdefault(before.row.provision_id, after.row.provision_id)
            successors[old.name] = new.name
        return successors


def aligned(library: Library, old_id: str, new_id: str) -> Alignment:
    return Alignment(edition(library, old_id), edition(library, new_id))


def paired_lines(olds: Sequence[P], news: Sequence[P]) -> list[tuple[P | None, P | None]]:
    if [old.plain for old in olds] == [new.plain for new in news] or len(olds) == len(news) == 1:
        return list(zip(olds, news, strict=True))
    lines: Matching[P] = Matching()
    has_items = any(line.name for line in [*olds, *news])
    if has_items and olds and news and not (olds[0].name or news[0].name):
        lines.add(olds[0], news[0])  # the paragraph's own sentences, however much they differ
    return list(side_by_side(olds, news, _matched(olds, news, lines)))


def side_by_side(
    olds: Sequence[P], news: Sequence[P], matching: Matching[P]
) -> Iterator[tuple[P | None, P | None]]:
    """In the new order. What has gone follows what it followed before."""
    gone_after: dict[P | None, list[P]] = defaultdict(list)
    last = None
    for old in olds:
        if old in matching.new_of:
            last = old
        else:
            gone_after[last].append(old)
    yield from ((gone, None) for gone in gone_after[None])
    for new in news:
        yield (before := matching.old_of.get(new)), new
        if before:
            yield from ((gone, None) for gone in gone_after[before])


def _matched(olds: Sequence[P], news: Sequence[P], matching: Matching[P]) -> Matching[P]:
    matching.same(olds, news)
    matching.in_order(olds, news, _ELSEWHERE)
    matching.anywhere(olds, news, _ELSEWHERE)
    matching.in_order(olds, news, _IN_PLACE)
    return matching
