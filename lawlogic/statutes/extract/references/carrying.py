"""What a mention by number takes over from the list or the parenthesis that it stands in."""

import re
from collections.abc import Mapping

from lawlogic.statutes.extract.references.context import Standpoint, below
from lawlogic.statutes.syntax.addresses import (
    ANY_SUPPLEMENT,
    APPENDIX,
    ARTICLE,
    ITEM,
    MAIN,
    PARAGRAPH,
    THIS_LAW,
    UNKNOWN_LAW,
    Address,
    CitedLaw,
)
from lawlogic.statutes.syntax.citations import OWN_LAW, Citation, Joint
from lawlogic.statutes.syntax.mentions import Mention

# （第二項を除く。）, （第一号に係る部分に限る。）
_NARROWS = re.compile("[をヲ]除|[にニ]限|に係る部分")
# （第五条において…）, （第一号及び次号に掲げる改正規定を除く。）: these are not the host's own.
_TELLS_WHERE = re.compile(
    "に(?:おい|於)て|の規定に(?:より|おいて)|(?:[^。（）]{0,40}号(?:まで)?)?に掲げる(?:改正)?規定"
)
_MAX_HOSTS = 4


def unknown(mention: Mention) -> Address:
    """An address in no known law. Its steps still let a list carry on from it."""
    return Address(UNKNOWN_LAW, MAIN, mention.steps)


def either(mention: Mention, other: CitedLaw, standpoint: Standpoint) -> Address:
    """An article that may be this law's or another's is the other's if this law has none such."""
    address = Address(other, MAIN, mention.steps)
    is_article = mention.level == ARTICLE and not mention.supplement
    if is_article and standpoint.law == THIS_LAW and standpoint.outline.lacks(address):
        return address
    return unknown(mention)


def from_list(
    previous: Citation, before: Address, mention: Mention, standpoint: Standpoint, joined: bool
) -> Address | None:
    """A member in the law, 附則 or article of the one before: 第五条第一項及び「第四項」.

    Lists ascend, so 第五条第三項及び第一項 goes back to the article in which it stands, and
    図書法第九条及び第二条 to this law. A member is `joined` by a word, rather than a comma.
    """
    if previous.mention is None or mention.in_main:
        return None
    level = mention.level
    if mention.supplement:
        return (
            None if before.law == THIS_LAW else Address(before.law, ANY_SUPPLEMENT, mention.steps)
        )
    number = before.number(level)
    ascends = number is not None and number <= mention.steps[0][1]
    if ARTICLE < level < APPENDIX:
        if number is None:
            # 第五条各項, and 第五条第一項ただし書並びに「第一号」
            whole = previous.mention.each == level == PARAGRAPH or (
                level == ITEM and previous.mention.portion and not previous.mention.pointer
            )
            in_doubt = before.law.is_unknown and not before.steps
            return below(before, mention) if whole or in_doubt else None
        repeats = level > ITEM and number == mention.steps[0][1]
        return below(before, mention) if ascends and not repeats else None
    if before.law == THIS_LAW or (standpoint.is_home(before.law) and before.body == MAIN):
        counted = previous.mention.pointer in ("前", "次", "この")
        if not ascends or (counted and previous.mention.level >= level):
            return None
    elif number and not ascends and before.body == MAIN and not before.above(level):
        own = standpoint.bare(mention)
        if joined and own.law == THIS_LAW and standpoint.outline.find(own) is not None:
            return None
        return either(mention, before.law, standpoint)
    return Address(
        before.law, before.body if ascends else MAIN, before.above(level) + mention.steps
    )


def in_doubt(
    text: str, previous: Citation, foreign: bool, citation: Citation, mention: Mention
) -> bool:
    """Whether words that are not a list leave it open which law or article is meant."""
    start = citation.start
    if text.startswith("中", previous.after):
        next_rewording = text.endswith("」と、", 0, start)
        if foreign:  # 図書法中第五条, 図書法第二条中「…」とあるのは「…」と、第五条中
            return next_rewording or previous.after + 1 == start
        names_article = previous.mention is not None and previous.mention.level <= ARTICLE
        return next_rewording and names_article and ARTICLE < mention.level < APPENDIX
    # 図書法第九条において準用する第五条
    return foreign and not mention.supplement and citation.joint in (Joint.APPLIES, Joint.ADAPTS)


def from_host(
    text: str,
    citation: Citation,
    mention: Mention,
    addresses: Mapping[Citation, list[Address]],
    standpoint: Standpoint,
) -> Address | None:
    """A mention in the parenthesis of another: 第五条（「第二項」を除く。）."""
    after, bracket = citation.after, citation.bracket
    if (
        text.find("。", bracket.start, citation.start) >= 0
        and text.find("同じ", after, bracket.end) >= 0
    ):
        return None
    for depth in range(_MAX_HOSTS):
        if citation.host is None or (citation.host.law == OWN_LAW and not citation.host.mention):
            return None
        host = addresses[citation.host][-1]
        narrows = _NARROWS.search(text, citation.bracket.start, citation.bracket.end) and (
            depth or not _TELLS_WHERE.match(text, after)
        )
        deepest = host.steps[-1][0] if host.steps else APPENDIX
        if ARTICLE < mention.level < APPENDIX and not mention.supplement:
            in_table = host.in_appendix and len(host.steps) == 1
            if narrows and (in_table or ARTICLE <= deepest < mention.level):
                return below(host, mention)
        elif standpoint.is_home(host.law):
            return below(host, mention) if narrows and deepest < mention.level < ARTICLE else None
        elif narrows:
            return standpoint.named(mention, host.law)
        else:
            gives_scope = text.startswith("において「", after)
            return None if gives_scope else either(mention, host.law, standpoint)
        citation = citation.host
    return None
