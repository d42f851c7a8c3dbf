"""What a mention points to, given where it stands and what was said before it."""

import re
from dataclasses import dataclass, field

from lawlogic.statutes.references.addresses import (
    ANY_SUPPLEMENT,
    APPENDIX,
    ARTICLE,
    ITEM,
    MAIN,
    NOWHERE,
    PARAGRAPH,
    THIS_LAW,
    UNKNOWN_LAW,
    Address,
)
from lawlogic.statutes.references.mentions import Mention
from lawlogic.statutes.references.outline import Outline

# （第二項を除く。）, （第一号に係る部分に限る。）
NARROWING = re.compile("[をヲ]除|[にニ]限|に係る部分")


@dataclass(slots=True)
class Antecedents:
    """What 同法, 同条, 同項 and the like would mean."""

    law: str = UNKNOWN_LAW
    by_level: dict[int, Address] = field(default_factory=dict)

    def note(self, address: Address, from_level: int) -> None:
        """Remember the levels that a mention names. 第二項 alone does not name its article."""
        if address.law == UNKNOWN_LAW or not address.steps:
            self.by_level[from_level] = NOWHERE
        law, body, steps = address
        for count, (level, _) in enumerate(steps, 1):
            if level >= from_level:
                self.by_level[level] = Address(law, body, steps[:count])

    def copy(self) -> "Antecedents":
        return Antecedents(self.law, dict(self.by_level))


@dataclass(slots=True)
class Standpoint:
    """The provision from which bare and relative mentions are read."""

    outline: Outline
    position: int | None
    law: str = THIS_LAW  # the law of a bare 第五条
    supplement: str | None = None  # the 附則 of a bare 附則第五条

    def named(self, mention: Mention, law: str) -> Address:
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


def carried_over(previous: Address, each: int | None, mention: Mention) -> Address | None:
    """A list's member in the law, 附則 or article of the one before: 第五条第一項及び「第四項」.

    Lists ascend, so 第五条第三項及び第一項 goes back to the article in which it stands.
    """
    level = mention.level
    if level <= ARTICLE or level == APPENDIX:
        if previous.law != THIS_LAW and mention.supplement:
            return Address(previous.law, ANY_SUPPLEMENT, mention.steps)
        if mention.supplement:
            return None
        number = previous.number(level)
        ascends = number is not None and number <= mention.steps[0][1]
        if previous.law == THIS_LAW and not ascends:
            return None
        if number and not ascends and not previous.above(level) and previous.body == MAIN:
            return NOWHERE
        body = previous.body if ascends else MAIN
        return Address(previous.law, body, previous.above(level) + mention.steps)
    if mention.supplement:
        return (
            None
            if previous.law == THIS_LAW
            else previous._replace(body=ANY_SUPPLEMENT, steps=mention.steps)
        )
    if not previous.steps:
        return None if previous.law != UNKNOWN_LAW else NOWHERE
    number = previous.number(level)
    if number is None:
        return below(previous, mention) if each == level == PARAGRAPH else None
    if number < mention.steps[0][1] or (number == mention.steps[0][1] and level <= ITEM):
        return below(previous, mention)
    return None
