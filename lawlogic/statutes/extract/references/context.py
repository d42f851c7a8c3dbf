"""What a mention points to, given where it stands and what was said before it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lawlogic.statutes.syntax.addresses import (
    ANY_SUPPLEMENT,
    APPENDIX,
    ARTICLE,
    MAIN,
    NOWHERE,
    PARAGRAPH,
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
            if level < mention.level < APPENDIX:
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
    place: Address = NOWHERE  # instead of a position, in another law
    is_wording: bool = False  # words that are quoted from a provision, or put into one
    antecedents: Antecedents = field(default_factory=Antecedents)

    @classmethod
    def within(cls, outline: Outline, hosts: Sequence[Address]) -> "Standpoint":
        """That of a wording which stands in each of some provisions."""
        host = shared(hosts)
        if host.law != THIS_LAW:
            return cls(outline, None, host.law, place=host, is_wording=True)
        found = [outline.find(each) for each in hosts if each.steps]
        if any(at is None or outline.provisions[at].amending_law for at in found):
            return cls(outline, None, UNKNOWN_LAW, is_wording=True)
        return cls(outline, outline.find(host), THIS_LAW, outline.own_supplement, is_wording=True)

    def afresh(self) -> "Standpoint":
        """The same, with nothing said yet."""
        return replace(self, antecedents=Antecedents())

    @property
    def here(self) -> Address:
        return self.place if self.position is None else self.outline.address(self.position)

    def is_home(self, law: CitedLaw) -> bool:
        """Whether a law's provisions are cited from here without its name."""
        return law == THIS_LAW or (law == self.law and not law.is_unknown)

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
        in_other_law = level < ARTICLE and self.law != THIS_LAW
        if level in (ARTICLE, APPENDIX) or mention.in_main or in_other_law:
            return Address(self.law, MAIN, mention.steps)
        if level < ARTICLE:
            return NOWHERE if self.position is None else self._heading(mention, self.position)
        here = self.here
        if self.position is None and not (here.steps and here.steps[0][0] >= ARTICLE):
            return NOWHERE
        return NOWHERE if here.in_appendix else below(here, mention)

    def relative(self, mention: Mention, most: int) -> list[Address]:
        """前条, 次項, 前二号, この章."""
        outline, level = self.outline, mention.level
        if self.position is None:
            return [below(each, mention) for each in _counted(self.place, mention, most)]
        here = outline.enclosing(self.position, level)
        if here is None:
            return [NOWHERE]
        if mention.pointer == "この":
            found = [here]
        elif mention.pointer == "次":
            found = outline.neighbours(here, 1)
        else:
            found = outline.neighbours(here, mention.reach and -mention.reach, most)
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


def shared(addresses: Sequence[Address]) -> Address:
    """The smallest provision, or else the law, that holds them all."""
    if len({each.law for each in addresses}) != 1:
        return NOWHERE
    law, body, steps = addresses[0]
    for other in addresses:
        while steps and (other.body != body or other.steps[: len(steps)] != steps):
            steps = steps[:-1]
    return Address(law, body if steps else MAIN, steps)


def _counted(place: Address, mention: Mention, most: int) -> list[Address]:
    """Without a law's outline, only paragraphs can be counted: others may have branch numbers."""
    level, number = mention.level, place.number(mention.level)
    if number is None:
        return [NOWHERE]
    numbers = [number] if mention.pointer == "この" else []
    if level == PARAGRAPH and mention.pointer == "次":
        numbers = [(number[0] + 1,)]
    elif level == PARAGRAPH and mention.pointer == "前":
        first = number[0] - mention.reach if mention.reach else 1
        numbers = [(n,) for n in range(first, number[0])] if 0 < first >= number[0] - most else []
    above = place.above(level)
    return [place._replace(steps=(*above, (level, each))) for each in numbers] or [NOWHERE]
