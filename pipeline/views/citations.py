"""Finding the provisions that a typed citation means."""

import re
import unicodedata
from itertools import count

from lawlogic.errors import UsageError
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.syntax.addresses import (
    MAIN,
    PARAGRAPH,
    THIS_LAW,
    UNIT_OF_LEVEL,
    Address,
    Steps,
)
from lawlogic.statutes.syntax.lexicon import NUMERAL
from lawlogic.statutes.syntax.mentions import MENTION, read_mention
from lawlogic.statutes.syntax.numerals import to_int, to_kanji
from lawlogic.statutes.syntax.outline import Outline
from pipeline.messages import printable

# An article by its numbers alone: 27, 27の2 or 27-2
_BARE_NUMBER = re.compile(r"^(\d+)((?:[-の]\d+)*)$")
_NUMBER = re.compile(rf"ノ(?={NUMERAL})|第?\s*({NUMERAL})\s*([{UNIT_OF_LEVEL}])|({NUMERAL})")
# Which 附則 is meant, if any: 附則（平成二年三月四日法律第五号）
_SUPPLEMENT = re.compile("(?:附則(?:（.*?）)?)?")
_SUGGESTIONS = 5


def cited_paragraphs(law: Law, citation: str) -> list[Paragraph]:
    """The paragraphs under the cited provision, or the one that holds a cited item."""
    outline, wanted = Outline(law.provisions), set[str]()
    for position in _find(law, outline, citation):
        if "item" in law.provisions[position].level:
            position = outline.enclosing(position, PARAGRAPH) or outline.parents[position]
        wanted.update(
            each.provision_id for each in law.provisions[position : outline.stops[position]]
        )
    return [paragraph for paragraph in law.paragraphs if paragraph.paragraph_id in wanted]


def _find(law: Law, outline: Outline, citation: str) -> list[int]:
    if citation in outline.positions:
        return [outline.positions[citation]]
    typed = _spelt(citation).removesuffix("柱書き").removesuffix("柱書")
    printed = [_spelt(each.citation) for each in law.provisions]
    if found := [at for at, other in enumerate(printed) if other == typed]:
        return found
    supplement, steps = _read(typed)
    bodies = [outline.body(at) for at, other in enumerate(printed) if other == supplement]
    addresses = [Address(THIS_LAW, body, steps) for body in (bodies if supplement else [MAIN])]
    if found := [at for at in map(outline.find, addresses) if at is not None]:
        return found
    order = sorted(range(len(printed)), key=lambda at: _distance(supplement, steps, printed[at]))
    nearest = list(filter(None, dict.fromkeys(law.provisions[at].citation for at in order)))
    lines = [f"{law.title or 'This law'} has no {citation}. The nearest citations:"]
    raise UsageError("\n  ".join(map(printable, lines + nearest[:_SUGGESTIONS])))


def _spelt(citation: str) -> str:
    """The same for 第二十七条の二第一項, 第２７条の２第１項 and 27条の2 1項."""

    def usual(match: re.Match[str]) -> str:
        numeral = match[1] or match[3]
        number = to_kanji(to_int(numeral)) if numeral else "の"
        return f"第{number}{match[2]}" if match[2] else number

    text = _BARE_NUMBER.sub(
        lambda m: f"{m[1]}条{m[2].replace('-', 'の')}", unicodedata.normalize("NFKC", citation)
    )
    return "".join(_NUMBER.sub(usual, text).split()).replace("(", "（").replace(")", "）")


def _read(spelt: str) -> tuple[str, Steps]:
    supplement = _SUPPLEMENT.findall(spelt)[0]
    rest = spelt.removeprefix(supplement)
    return supplement, read_mention(rest).steps if MENTION.fullmatch(rest) else ()


def _distance(supplement: str, steps: Steps, printed: str) -> tuple[int, ...]:
    """Nearest is the longest shared beginning, then the same levels, then the closest number."""
    other_supplement, other = _read(printed)
    shared = next(n for n in count() if steps[n : n + 1] != other[n : n + 1] or n == len(steps))
    gaps = (
        abs(a[0] - b[0])
        for (_, a), (_, b) in zip(steps[shared:], other[shared:], strict=False)
        if a and b
    )
    same_levels = [level for level, _ in steps] == [level for level, _ in other]
    is_elsewhere = not other_supplement.startswith(supplement) or bool(other_supplement) > bool(
        supplement
    )
    return is_elsewhere, -shared, not same_levels, next(gaps, 0)
