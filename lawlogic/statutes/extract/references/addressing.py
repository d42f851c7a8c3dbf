"""The address that each citation means, given where it stands and the citations before it."""

import re

from lawlogic.statutes.extract.references import carrying
from lawlogic.statutes.extract.references.context import Antecedents, Standpoint, below
from lawlogic.statutes.syntax.addresses import (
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
from lawlogic.statutes.syntax.citations import NAMES_NOTHING, OWN_LAW, Citation, Joint
from lawlogic.statutes.syntax.mentions import Mention
from lawlogic.statutes.syntax.names import in_version
from lawlogic.statutes.syntax.sentence import ParsedSentence

# 第五条の改正規定, 第五条の次に一条を加える: an amendment speaks of the law as it then was.
_AMENDED = re.compile(
    "(?:の[^、。（]{0,8})?の改正規定|の次に|の前に[^、。]{1,12}加え|を削"
    "|を[^、。]{1,20}とする改正規定|に[^、。]{1,8}を加え"
)
# What stands before a later member of a list, as against before the next 読替え
_IN_LIST = re.compile("(?<=び)|(?<=びに)|(?<=[^とては]、)")


class Addresses:
    """Those of one paragraph. Only 前二項 and its like have more than one."""

    def __init__(self, standpoint: Standpoint) -> None:
        self.of: dict[Citation, list[Address]] = {}
        self._own = standpoint, Antecedents()

    def read(self, sentence: ParsedSentence) -> None:
        text = sentence.text
        speaks_of_amendment = "改正" in text or "前の" in text or "前ノ" in text
        quoted: dict[int, tuple[Standpoint, Antecedents]] = {}  # A quotation is a text of its own.
        for citation in sentence.citations:
            standpoint, antecedents = self._own
            if quotation := citation.bracket.quotation:
                if quotation.start not in quoted:
                    quoted[quotation.start] = self._quoted(text, citation.reworded), Antecedents()
                standpoint, antecedents = quoted[quotation.start]
            mention = citation.mention
            law = standpoint.law if citation.law == OWN_LAW else citation.law
            if not mention:
                self.of[citation] = [Address(law or UNKNOWN_LAW, MAIN, ())]
                continue
            if mention.pointer == "同":
                targets = [below(antecedents.latest(mention.level), mention)]
            elif mention.pointer:
                targets = standpoint.relative(mention)
            elif law:
                targets = [standpoint.named(mention, law)]
            else:
                targets = [self._by_number(text, citation, mention, standpoint)]
            if speaks_of_amendment and (then := _law_then(text, citation, targets[0].law)):
                targets = [targets[0]._replace(law=then)]
            if mention.pointer != "この":
                antecedents.said.append((targets[0] if len(targets) == 1 else NOWHERE, mention))
            self.of[citation] = targets

    def _by_number(
        self, text: str, citation: Citation, mention: Mention, standpoint: Standpoint
    ) -> Address:
        """A mention with neither a pointer nor a law's name before it."""
        previous = citation.previous
        if not NAMES_NOTHING.match(text, citation.start):
            return carrying.unknown(mention)
        if previous and citation.joint in (Joint.LIST, Joint.RANGE):
            # 第八条において準用する図書法第二条又は「第九条」において準用する…
            if citation.applier and citation.makes_apply(text):
                previous = citation.applier
            if carried := carrying.from_list(previous, self.of[previous][-1], mention):
                return carried
        elif previous and carrying.in_doubt(
            text, previous, self.of[previous][-1], citation, mention
        ):
            return carrying.unknown(mention)
        if citation.host and (
            inside := carrying.from_host(text, citation, mention, self.of, standpoint)
        ):
            return inside
        if (
            citation.bracket.quotation
            and ARTICLE < mention.level < APPENDIX
            and not mention.supplement
        ):
            return carrying.unknown(mention)  # the wording may begin in the middle of a citation
        address = standpoint.bare(mention)
        # A paragraph calls itself この項, so its own number belongs to an article cited earlier.
        if previous and mention.level == PARAGRAPH and standpoint.is_at(address):
            return carrying.unknown(mention)
        return address if address.steps else carrying.unknown(mention)

    def _quoted(self, text: str, reworded: Citation | None) -> Standpoint:
        """In 第五条中「前条」とあるのは「第九条」, both wordings are read as if in 第五条."""
        outline = self._own[0].outline
        if not reworded:
            return Standpoint(outline, None, UNKNOWN_LAW)
        *others, host = self.of[reworded.first]
        if host.law != THIS_LAW:
            return Standpoint(outline, None, host.law)
        position = outline.find(host)
        if position is None or outline.provisions[position].amending_law:
            return Standpoint(outline, None, UNKNOWN_LAW)
        several = others or reworded.joint is Joint.RANGE or _IN_LIST.match(text, reworded.start)
        return Standpoint(outline, None if several else position, THIS_LAW, outline.own_supplement)


def _law_then(text: str, citation: Citation, law: CitedLaw) -> CitedLaw | None:
    """The law as it stood at another time, if a provision is cited so."""
    if law == THIS_LAW and _AMENDED.match(text, citation.after) and "改正規定" in text:
        return UNKNOWN_LAW
    then = in_version(law, text, citation.mention_start)
    return None if then == law else then
