"""Provisions that an amending law quotes. Their numbers belong to the law that is amended."""

import re
from dataclasses import dataclass

from lawlogic.statutes.readers.outline import Node
from lawlogic.statutes.syntax.lexicon import NUMERAL
from lawlogic.statutes.syntax.numerals import to_int

AMENDS = re.compile("の一部を次のように改正する。")
# 第三条を次のように改める。 第三条の次に次の二条を加える。
_INTRODUCTION = re.compile(
    f"(?:次の(?P<count>{NUMERAL})?(?P<added>[^、。「」]{{1,12}})を(?:加える|付する)"
    "|(?P<replaced>[^、。「」]{0,30})次のように(?:改める|加える))。$"
)
# 第三条中「町長」を「村長」に改める。
_INSTRUCTION = re.compile(
    f"(?:第{NUMERAL}[条章節編]|附則|別表|題名|目次|本則).*"
    f"(?:改める|加える|付する|を削る|繰り[上下]げる|第{NUMERAL}[条項号](?:の{NUMERAL})*とする)。"
)


@dataclass(slots=True)
class Quotation:
    """New provisions, from the sentence that introduces them onwards."""

    node: Node
    unit: str  # what is introduced: 条, 項, 章…
    expected: int  # how many of those are still to come

    def claims(self, unit: str) -> bool:
        """Whether the next 条 or 項 is quoted, even if the amending law's own has that number."""
        claimed = unit == self.unit and self.expected > 0
        self.expected -= claimed
        return claimed


def quotation_after(text: str) -> Quotation | None:
    """The quotation that a sentence ending in `text` introduces, if any."""
    match = _INTRODUCTION.search(text[-60:])
    if not match:
        return None
    units = re.findall("[編章節条項号]", match["added"] or match["replaced"] or "")
    return Quotation(Node("quotation"), "".join(units[-1:]), to_int(match["count"] or "1"))


def is_instruction(text: str) -> bool:
    """Whether a line is the amending law's next instruction."""
    return _INSTRUCTION.fullmatch(text) is not None
