"""A law's provisions, found by address, by neighbour and by range."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from lawlogic.statutes.law import Provision
from lawlogic.statutes.syntax.addresses import (
    APPENDIX,
    ARTICLE,
    ITEM,
    LEVELS,
    MAIN,
    PARAGRAPH,
    SUBITEM,
    SUBITEM2,
    THIS_LAW,
    Address,
    Number,
    Steps,
)
from lawlogic.statutes.syntax.lexicon import IROHA

# Several times the longest range in real use.
MAX_TARGETS = 1000

_LEVELS = {name: level for level, name in enumerate(LEVELS)}
_UNNUMBERED = APPENDIX + 1
_NUM = re.compile("[0-9]{1,9}(?:_[0-9]{1,9})*")


class Outline:
    """Provisions are named by their position in document order."""

    def __init__(self, provisions: Sequence[Provision]) -> None:
        self.provisions = provisions
        self.positions = {p.provision_id: n for n, p in enumerate(provisions)}
        self.levels = [_LEVELS.get(p.level, _UNNUMBERED) for p in provisions]
        self.parents = [self.positions.get(p.parent_id or "", -1) for p in provisions]
        self.own_supplement: str | None = None
        self._places: list[tuple[str, Steps]] = []
        self._found: dict[tuple[str, Steps], int] = {}
        # Provisions that are numbered in one run, by their body, shared steps and level
        self._runs: defaultdict[tuple[str, Steps, int], list[int]] = defaultdict(list)
        self._place_in_run: dict[int, int] = {}
        for position in range(len(provisions)):
            self._add(position)
        # A provision and all below it lie from its position up to its stop.
        self.stops = list(range(1, len(provisions) + 1))
        for position, parent in reversed(list(enumerate(self.parents))):
            if parent >= 0 and self.stops[parent] < self.stops[position]:
                self.stops[parent] = self.stops[position]

    def _add(self, position: int) -> None:
        provision, level = self.provisions[position], self.levels[position]
        parent = self.parents[position]
        body, above = self._places[parent] if parent >= 0 else (MAIN, ())
        if level >= ARTICLE and above and above[0][0] < ARTICLE:
            above = ()
        if provision.level == "supplement":
            body = provision.provision_id
            if not (provision.amending_law or self.own_supplement):
                self.own_supplement = body
        if level == _UNNUMBERED or (level == APPENDIX and "別表" not in provision.citation):
            self._places.append((body, above))
            return
        numbers = _numbers(level, provision.title if level in _TITLED else provision.num)
        place = body, (*above, (level, numbers[0] if numbers else (0,)))
        self._places.append(place)
        if numbers:
            self._found.setdefault(place, position)
        for number in numbers[1:]:
            self._found.setdefault((body, (*above, (level, number))), position)
        run = self._runs[body, above, level]
        self._place_in_run[position] = len(run)
        run.append(position)

    def address(self, position: int) -> Address:
        return Address(THIS_LAW, *self._places[position])

    def body(self, position: int) -> str:
        return self._places[position][0]

    def find(self, address: Address) -> int | None:
        found = self._found.get(address[1:])
        if found is None and len(address.steps) > 1:
            _, body, steps = address
            if address.in_appendix:  # Its rows and items are no provisions of their own.
                return self._found.get((body, steps[:1]))
            if steps[0][0] == ARTICLE and steps[1][0] == ITEM:
                return self._found.get((body, self._sole_list(body, steps[:1]) + steps[1:]))
        return found

    def addresses(self) -> Iterator[tuple[str, Steps, int]]:
        """The body and steps by which `find` finds each position, other than a table's rows."""
        sole_lists: dict[tuple[str, Steps], Steps] = {}
        for (body, steps), position in self._found.items():
            yield body, steps, position
            if len(steps) == 1 and steps[0][0] == ARTICLE:
                sole_lists[body, steps] = self._sole_list(body, steps)
            elif len(steps) > 2 and sole_lists.get((body, steps[:1])) == steps[:2]:
                yield body, (steps[0], *steps[2:]), position

    def lacks(self, address: Address) -> bool:
        """Whether an article is surely not this law's. An extract may only leave it out."""
        return self._is_whole and (MAIN, address.steps[:1]) not in self._found

    @cached_property
    def _is_whole(self) -> bool:
        articles = self._runs.get((MAIN, (), ARTICLE), [])
        opens = not articles or self.provisions[articles[0]].num == "1"
        return opens and all(self._follows(*pair) for pair in pairwise(articles))

    def lineage(self, provision_id: str) -> list[Provision]:
        """A provision and those around it, from the inside out."""
        position, lineage = self.positions.get(provision_id, -1), []
        while position >= 0:
            lineage.append(self.provisions[position])
            position = self.parents[position]
        return lineage

    def caption(self, provision_id: str) -> str | None:
        """An article with none goes under the last one's (共通見出し)."""
        lineage = self.lineage(provision_id)
        if own := next((each.caption for each in lineage if each.caption), None):
            return own
        article = next((each for each in lineage if each.level == "article"), None)
        return self._shared_captions.get(article.provision_id) if article else None

    @cached_property
    def _shared_captions(self) -> dict[str, str | None]:
        latest: dict[str | None, str | None] = {}
        found = {}
        for each in self.provisions:
            if each.level == "article":
                latest[each.parent_id] = each.caption or latest.get(each.parent_id)
                found[each.provision_id] = latest[each.parent_id]
        return found

    def enclosing(self, position: int, level: int) -> int | None:
        """The provision of that level which is, or holds, this one."""
        while position >= 0 and self.levels[position] != level:
            position = self.parents[position]
        return position if position >= 0 else None

    def members(self, position: int, level: int) -> list[int]:
        """The items or paragraphs of a provision."""
        body, steps = self._places[position]
        if level == ITEM and self.levels[position] == ARTICLE:
            steps = self._sole_list(body, steps)
        return self._runs.get((body, steps, level), [])[:MAX_TARGETS]

    def neighbours(self, position: int, count: int | None, most: int = MAX_TARGETS) -> list[int]:
        """The next `count` provisions of a level; those before if it is negative, or all before.

        None are given across a gap in the numbers, as in a 附則 printed in extract.
        """
        if position not in self._place_in_run:
            return []
        body, steps = self._places[position]
        run, at = self._runs[body, steps[:-1], steps[-1][0]], self._place_in_run[position]
        count = -at if count is None else count
        first, last = min(at, at + count), max(at, at + count)
        if first < 0 or last >= len(run) or last - first > most:
            return []
        if not all(self._follows(run[n], run[n + 1]) for n in range(first, last)):
            return []
        return run[first:at] + run[at + 1 : last + 1]

    def between(self, first: int, last: int, most: int = MAX_TARGETS) -> list[int]:
        """The largest provisions from one to another, at the ends' levels and in their order."""
        if first > last or self._places[first][0] != self._places[last][0]:
            return []
        top = min(self.levels[first], self.levels[last])
        deepest = max(self.levels[first], self.levels[last])
        found: list[int] = []
        position = first
        while position <= last and len(found) <= most:
            holds_last = position < last < self.stops[position]
            if top <= self.levels[position] <= deepest and not holds_last:
                found.append(position)
                position = self.stops[position]
            else:
                position += 1
        return found if len(found) <= most else []

    def _follows(self, before: int, after: int) -> bool:
        level = self.levels[before]
        if level in _TITLED:
            return True
        earlier = _numbers(level, self.provisions[before].num)
        later = _numbers(level, self.provisions[after].num)
        return bool(earlier and later) and sum(later[0][:1]) - sum(earlier[-1][:1]) <= 1

    def _sole_list(self, body: str, article: Steps) -> Steps:
        """The paragraph meant by 第五条第二号, which names none."""
        paragraphs = (self._places[p][1] for p in self._runs.get((body, article, PARAGRAPH), ()))
        with_items = [steps for steps in paragraphs if (body, steps, ITEM) in self._runs]
        return with_items[0] if len(with_items) == 1 else article


_TITLED = (SUBITEM, SUBITEM2)  # cited by their printed title, イ or (1)


@lru_cache(maxsize=8192)
def _numbers(level: int, printed: str) -> tuple[Number, ...]:
    """Every number that a provision answers to: several for a deleted range, such as 15:18."""
    if level == SUBITEM:
        return ((IROHA.index(printed) + 1,),) if len(printed) == 1 and printed in IROHA else ()
    if level == SUBITEM2:
        printed = unicodedata.normalize("NFKC", printed).strip("()")
    if level == APPENDIX and not printed:
        return ((),)
    if not all(map(_NUM.fullmatch, printed.split(":"))):
        return ()
    ends = [tuple(map(int, end.split("_"))) for end in printed.split(":")]
    first, last = ends[0], ends[-1]
    if first == last:
        return (first,)
    stem = last[:-1]
    lowest = first[len(stem)] + 1 if first[: len(stem)] == stem and first != stem else 2
    inner = range(lowest, min(last[-1], lowest + MAX_TARGETS))
    return (first, *((*stem, n) for n in inner), last)
