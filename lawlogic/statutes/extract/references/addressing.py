"""The address that each citation means, given where it stands and the citations before it."""

import re

from lawlogic.statutes.extract.references import carrying
from lawlogic.statutes.extract.references.context import Standpoint, below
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
from lawlogic.statutes.syntax.lexicon import LIST_JOINER, PORTION
from lawlogic.statutes.syntax.mentions import Mention
from lawlogic.statutes.syntax.names import implied_names, in_version
from lawlogic.statutes.syntax.sentence import ParsedSentence

# 第五条の改正規定, 第五条の次に一条を加える: an amendment speaks of the law as it then was.
_AMENDED = re.compile(
    "(?:の[^、。（]{0,8})?の改正規定|の次に|の前に[^、。]{1,12}加え|を削"
    "|を[^、。]{1,20}とする改正規定|に[^、。]{1,8}を加え"
)
# What stands before a later member of a list, as against before the next 読替え
_IN_LIST = re.compile("(?<=び)|(?<=びに)|(?<=[^とては]、)")
# What a wording may have before 第二項, and still begin in the middle of a citation
_MID_CITATION = re.compile(f"(?:.*(?:）|まで|{PORTION}))?(?:{LIST_JOINER}|から|（)?")


class Addresses:
    """Those of one paragraph. Only 前二項 and its like have more than one."""

    def __init__(self) -> None:
        self.of: dict[Citation, list[Address]] = {}

    def read(self, sentence: ParsedSentence, own: Standpoint, most: int) -> None:
        """No citation is given more than `most` addresses."""
        text = sentence.text
        speaks_of_amendment = "改正" in text or "前の" in text or "前ノ" in text
        quoted: dict[int, Standpoint] = {}  # A quotation is a text of its own.
        within: dict[Citation | None, Standpoint] = {}  # by what is reworded
        for citation in sentence.citations:
            standpoint = own
            if quotation := citation.bracket.quotation:
                if (reworded := citation.reworded) not in within:
                    hosts = self._hosts(text, reworded) if reworded else []
                    within[reworded] = Standpoint.within(own.outline, hosts)
                if quotation.start not in quoted:
                    quoted[quotation.start] = within[reworded].afresh()
                standpoint = quoted[quotation.start]
            mention, law = citation.mention, _law_named(text, citation, standpoint)
            if not mention:
                self.of[citation] = [Address(law or UNKNOWN_LAW, MAIN, ())]
                continue
            if mention.pointer == "同":
                targets = [below(standpoint.antecedents.latest(mention.level), mention)]
            elif mention.pointer:
                targets = standpoint.relative(mention, most)
            elif law:
                targets = [standpoint.named(mention, law)]
            else:
                targets = [self._by_number(text, citation, mention, standpoint)]
            if speaks_of_amendment and (then := _law_then(text, citation, targets[0].law)):
                targets = [targets[0]._replace(law=then)]
            if mention.pointer != "この":
                said = targets[0] if len(targets) == 1 else NOWHERE
                standpoint.antecedents.said.append((said, mention))
            self.of[citation] = targets

    def meant(self, last: Citation) -> list[Address]:
        """Those of the list that a citation ends, without any that only say how one applies."""
        addresses, citation = list(self.of[last]), last
        while citation.previous and citation.joint:
            is_member = citation.joint not in (Joint.APPLIES, Joint.ADAPTS)
            citation = citation.previous
            addresses += self.of[citation] if is_member else ()
        return addresses

    def _by_number(
        self, text: str, citation: Citation, mention: Mention, standpoint: Standpoint
    ) -> Address:
        """A mention with neither a pointer nor a law's name before it."""
        previous = citation.previous
        if previous and previous.mention and previous.after == citation.start:
            above = self.of[previous][-1]  # 第五条（…を含む。）「第二項」
            if above.steps and ARTICLE <= above.steps[-1][0] < mention.level < APPENDIX:
                return below(above, mention)
        if not NAMES_NOTHING.match(text, citation.start):
            return carrying.unknown(mention)
        if previous and citation.joint in (Joint.LIST, Joint.RANGE):
            if citation.applier and self._follows_applier(text, citation, citation.applier):
                previous = citation.applier
            before, joined = self.of[previous][-1], not text.endswith("、", 0, citation.start)
            if carried := carrying.from_list(previous, before, mention, standpoint, joined):
                return carried
        elif previous:
            law = self.of[previous][-1].law
            # A wording names every law but its own: 「凧法第九条において準用する第五条」
            is_own = standpoint.is_wording and mention.level == ARTICLE
            foreign = not (is_own or standpoint.is_home(law))
            if carrying.in_doubt(text, previous, foreign, citation, mention):
                return carrying.either(mention, law if foreign else UNKNOWN_LAW, standpoint)
        if citation.host and (
            inside := carrying.from_host(text, citation, mention, self.of, standpoint)
        ):
            return inside
        is_part = ARTICLE < mention.level < APPENDIX and not (mention.supplement or mention.in_main)
        # An amending law's 附則 cites the laws that it amends far more than its own articles.
        is_odd = standpoint.place.body != MAIN and not mention.supplement
        in_doubt = standpoint.is_wording and (is_part or is_odd)
        if in_doubt and self._may_be_a_tail(text, citation, is_part):
            return carrying.unknown(mention)
        address = standpoint.bare(mention)
        # A paragraph calls itself この項, so its own number belongs to an article cited earlier.
        if previous and mention.level == PARAGRAPH and standpoint.here == address:
            return carrying.unknown(mention)
        return address if address.steps else carrying.unknown(mention)

    def _follows_applier(self, text: str, citation: Citation, applier: Citation) -> bool:
        """第八条において準用する図書法第二条又は「第九条」において準用する…, and so in a 附則."""
        if citation.makes_apply(text):
            return True
        mention, before = citation.mention, self.of[applier][-1]
        if not (mention and mention.supplement and before.body != MAIN):
            return False
        return before.steps[:1] <= mention.steps[:1]

    def _may_be_a_tail(self, text: str, citation: Citation, is_part: bool) -> bool:
        """A wording may begin inside a list: 「及び第二項」, from 第五条第一項及び第二項."""
        if (earlier := citation.previous if citation.joint else citation.host) is not None:
            return self.of[earlier][-1].law.is_unknown
        start = quotation.start + 1 if (quotation := citation.bracket.quotation) else 0
        if start == citation.start:  # Drafters do not cut a paragraph from its article.
            return not is_part
        return bool(_MID_CITATION.fullmatch(text, max(start, citation.start - 20), citation.start))

    def _hosts(self, text: str, reworded: Citation) -> list[Address]:
        """In 第五条中「前条」とあるのは「第九条」, both wordings are read as if in 第五条."""
        hosts, first = self.meant(reworded), reworded
        while first.previous and first.joint:
            first = first.previous
        if _IN_LIST.match(text, first.start):  # The new wording serves for earlier ones too.
            hosts.append(Address(hosts[0].law, MAIN, ()))
        return hosts


def _law_named(text: str, citation: Citation, standpoint: Standpoint) -> CitedLaw | None:
    """In another order's wording, 法 is that order's Act."""
    law = citation.law
    if law == OWN_LAW:
        return standpoint.law
    if not (law and standpoint.is_wording):
        return law
    quotation = citation.bracket.quotation
    start, end = (quotation.start, quotation.end) if quotation else (0, len(text))
    if not citation.start and text.startswith("同") and "準用" not in text:
        return UNKNOWN_LAW  # A cell's 同法 goes on from the provision, and not from the cell above.
    name = implied_names(standpoint.law.name).get(text[citation.start : citation.mention_start])
    if name and name != law.name and text.find(f"{name}第", start, end) < 0:
        return CitedLaw(name, old=standpoint.law.old)
    return law


def _law_then(text: str, citation: Citation, law: CitedLaw) -> CitedLaw | None:
    """The law as it stood at another time, if a provision is cited so."""
    if law == THIS_LAW and _AMENDED.match(text, citation.after) and "改正規定" in text:
        return UNKNOWN_LAW
    then = in_version(law, text, citation.mention_start)
    return None if then == law else then
