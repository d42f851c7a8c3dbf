"""What a mention points to, given where it stands and what was said before it."""

from dataclasses import dataclass, field

from lawlogic.statutes.syntax.addresses import (
    ANY_SUPPLEMENT,
    APPENDIX,
    ARTICLE,
    MAIN,
    NOWHERE,
    THIS_LAW,
    UNKNOWN_LAW,
    Address,
    CitedLaw,
)
from lawlogic.statutes.syntax.mentions import Mention
from lawlogic.statutes.syntax.outline import Outline

_MEMORY = 100  # mentions


@dataclass(slots=True)
class Antecedents:
    """What 同条 and the like would mean: the latest one named, even in a parenthesis."""

    said: list[tuple[Address, Mention]] = field(default_factory=list)

    def latest(self, level: int) -> Address:
        """第二項 or 前項 names no article, so 同条 looks further back."""
        for (law, body, steps), mention in self.said[:-_MEMORY:-1]:
            if mention.level > level:
                continue
            for count, (step_level, _) in enumerate(steps, 1):
                if step_level == level:
                    return Address(law, body, steps[:count])
            if mention.level == level:
                break
        return NOWHERE


@dataclass(slots=True)
class Standpoint:
    """The provision from which bare and relative mentions are read."""

    outline: Outline
    position: int | None
    law: CitedLaw = THIS_LAW  # the law of a bare 第五条
    supplement: str | None = None  # the 附則 of a bare 附則第五条

    def named(self, mention: Mention, law: CitedLaw) -> Address:
        """A mention that follows the name of a law."""
        if not mention.supplement:
            return Address(law, MAIN, mention.steps)
        if law != THIS_LAW:
            return Address(law, ANY_SUPPLEMENT, mention.steps)
        return self._in_supplement(mention, self.outline.own_supplement)

    def bare(self, mention: Mention) -> Address:
        """A mention by number that takes nothing from the words before it."""
        level = mention.level
        if mention.supplement:
            if self.law in (THIS_LAW, UNKNOWN_LAW):
                return self._in_supplement(mention, self.supplement)
            return self.named(mention, self.law)
        if level in (ARTICLE, APPENDIX) or (level < ARTICLE and self.law != THIS_LAW):
            return Address(self.law, MAIN, mention.steps)
        if self.position is None:
            return NOWHERE
        if level < ARTICLE:
            return self._heading(mention, self.position)
        here = self.outline.address(self.position)
        return Address(THIS_LAW, here.body, here.above(level) + mention.steps)

    def relative(self, mention: Mention) -> list[Address]:
        """前条, 次項, 前二号, この章."""
        outline, level = self.outline, mention.level
        here = None if self.position is None else outline.enclosing(self.position, level)
        if here is None:
            return [NOWHERE]
        if mention.pointer == "この":
            found = [here]
        elif mention.pointer == "次":
            found = outline.neighbours(here, 1)
        else:
            found = outline.neighbours(here, mention.reach and -mention.reach)
        return [below(outline.address(position), mention) for position in found] or [NOWHERE]

    def is_at(self, address: Address) -> bool:
        return self.position is not None and self.outline.address(self.position) == address

    def _heading(self, mention: Mention, position: int) -> Address:
        """第二節 is in this chapter; 第二章 is in this 編, if there is one."""
        outline = self.outline
        while position >= 0 and outline.levels[position] >= mention.level:
            position = outline.parents[position]
        above = outline.address(position).steps if position >= 0 else ()
        return Address(THIS_LAW, MAIN, above + mention.steps)

    def _in_supplement(self, mention: Mention, supplement: str | None) -> Address:
        return Address(THIS_LAW, supplement, mention.steps) if supplement else NOWHERE


def below(address: Address, mention: Mention) -> Address:
    """The mention's steps, taken from an address."""
    if not mention.steps:
        return address
    return Address(address.law, address.body, address.above(mention.steps[0][0]) + mention.steps)
