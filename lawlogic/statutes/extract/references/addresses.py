"""Where a provision is, in terms that hold for this law and for others."""

from functools import lru_cache
from typing import NamedTuple

from lawlogic.statutes.syntax.numerals import to_kanji

# Levels, from the outside in. Those of headings, 編 to 目, are 0 to 4, as in UNITS.
ARTICLE, PARAGRAPH, ITEM, SUBITEM, SUBITEM2, APPENDIX = range(5, 11)
UNITS = "編章節款目条項号"
IROHA = (
    "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス"
)
_WIDE_DIGITS = str.maketrans("0123456789", "０１２３４５６７８９")

THIS_LAW = ""
UNKNOWN_LAW = "?"
MAIN = ""
ANY_SUPPLEMENT = "附則"  # the body of another law's 附則

Number = tuple[int, ...]  # with its branches: (12, 2) in 第十二条の二
Step = tuple[int, Number]  # a level and a number
Steps = tuple[Step, ...]


class Address(NamedTuple):
    """Articles are numbered through a body, so their steps leave out the chapter."""

    law: str  # a name, THIS_LAW or UNKNOWN_LAW
    body: str  # MAIN, the id of one of this law's 附則, or ANY_SUPPLEMENT
    steps: Steps

    def above(self, level: int) -> Steps:
        """The steps that a provision of this level shares with this one."""
        steps = self.steps
        if level == APPENDIX or (steps and steps[0][0] < ARTICLE <= level):
            return ()
        while steps and steps[-1][0] >= level:
            steps = steps[:-1]
        return steps

    def number(self, level: int) -> Number | None:
        for step_level, number in self.steps:
            if step_level == level:
                return number
        return None

    @property
    def citation(self) -> str:
        return self.body + _citation(self.steps)


NOWHERE = Address(UNKNOWN_LAW, MAIN, ())


@lru_cache(maxsize=1 << 15)
def _citation(steps: Steps) -> str:
    return "".join(map(_cite, steps))


def _cite(step: Step) -> str:
    level, number = step
    if level == SUBITEM:
        return IROHA[number[0] - 1]
    if level == SUBITEM2:
        return f"（{number[0]}）".translate(_WIDE_DIGITS)
    numerals = [to_kanji(n) for n in number]
    if level == APPENDIX:
        return "別表第" + "の".join(numerals) if number else "別表"
    return "の".join([f"第{numerals[0]}{UNITS[level]}", *numerals[1:]])
