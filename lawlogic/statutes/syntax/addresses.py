"""Where a provision is, in terms that hold for this law and for others."""

from functools import lru_cache
from typing import NamedTuple

from lawlogic.statutes.findings import Pinpoint, Step
from lawlogic.statutes.syntax.lexicon import IROHA, UNITS
from lawlogic.statutes.syntax.numerals import to_kanji

# A level is its place in this list, which runs from the outside in.
LEVELS = (*UNITS, "subitem1", "subitem2", "appendix")
ARTICLE, PARAGRAPH, ITEM, SUBITEM, SUBITEM2, APPENDIX = range(5, 11)
UNIT_OF_LEVEL = "".join(UNITS.values())
_WIDE_DIGITS = str.maketrans("0123456789", "０１２３４５６７８９")

MAIN = ""
ANY_SUPPLEMENT = "附則"  # the body of another law's 附則


class CitedLaw(NamedTuple):
    name: str
    number: str | None = None
    old: bool = False  # as it stood before an amendment or repeal

    @property
    def is_unknown(self) -> bool:
        return self.name == "?"


THIS_LAW = CitedLaw("")
UNKNOWN_LAW = CitedLaw("?")
UNKNOWN_OLD_LAW = CitedLaw("?", old=True)

Number = tuple[int, ...]  # with its branches: (12, 2) in 第十二条の二
Steps = tuple[tuple[int, Number], ...]  # each a level and a number


class Address(NamedTuple):
    """Articles are numbered through a body, so their steps leave out the chapter."""

    law: CitedLaw
    body: str  # MAIN, the id of one of this law's 附則, or ANY_SUPPLEMENT
    steps: Steps

    def above(self, level: int) -> Steps:
        """The steps that a provision of this level shares with this one."""
        steps = self.steps
        if level == APPENDIX or (steps and steps[0][0] < ARTICLE <= level):
            return ()
        kept = self.in_appendix and level > ARTICLE
        while len(steps) > kept and steps[-1][0] >= level:
            steps = steps[:-1]
        return steps

    @property
    def in_appendix(self) -> bool:
        return bool(self.steps) and self.steps[0][0] == APPENDIX

    def number(self, level: int) -> Number | None:
        for step_level, number in self.steps:
            if step_level == level:
                return number
        return None

    @property
    def citation(self) -> str:
        return self.body + _citation(self.steps)

    @property
    def pinpoint(self) -> Pinpoint | None:
        return _pinpoint(self.body != MAIN, self.steps) if self.steps else None


NOWHERE = Address(UNKNOWN_LAW, MAIN, ())


@lru_cache(maxsize=1 << 15)
def _citation(steps: Steps) -> str:
    return "".join([_cite(*step) for step in steps])


@lru_cache(maxsize=1 << 15)
def _pinpoint(supplementary: bool, steps: Steps) -> Pinpoint:
    return Pinpoint(supplementary, tuple([Step(LEVELS[level], number) for level, number in steps]))


def _cite(level: int, number: Number) -> str:
    if level == SUBITEM:
        return IROHA[number[0] - 1]
    if level == SUBITEM2:
        return f"（{number[0]}）".translate(_WIDE_DIGITS)
    numerals = [to_kanji(n) for n in number]
    if level == APPENDIX:
        return "別表第" + "の".join(numerals) if number else "別表"
    return "の".join([f"第{numerals[0]}{UNIT_OF_LEVEL[level]}", *numerals[1:]])
