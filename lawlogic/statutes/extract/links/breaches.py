"""Which of a cited provision's rules someone has broken, or left undone."""

import re

from lawlogic.statutes.extract.links.cited import Cited
from lawlogic.statutes.extract.links.index import LawIndex
from lawlogic.statutes.extract.rules.parsed import ParsedRule
from lawlogic.statutes.syntax.sentence import text_of

BINDING = ("obligation", "prohibition")
# 第五条「の規定に違反し」た者, but not goods that someone else sold in breach of it
BREACH = re.compile(
    "(?:[のノ]規定(?:(?:又は|若しくは)[^、。]{0,30}(?:命令|処分|条件))?)?"
    "(?:[にニ]違[反背]|の違反となる|を遵守し(?:てい)?な)(?!して[^、。]{0,12}(?:され|られ|われ)た)"
)

_WORD = re.compile("[一-龥]{2}")
_BORROWING = ("application", "same_as")


def broken(index: LawIndex, cited: Cited) -> list[ParsedRule]:
    """The rules that a breach of a provision breaks. A power or an exception cannot be broken."""
    duties = [rule for rule in cited.rules if rule.modality in BINDING or borrows_duty(index, rule)]
    if duties:
        return duties
    weaker = [rule for rule in cited.rules if rule.modality in ("cannot", "expectation")]
    return weaker or _first_of_paragraph(cited.rules)


def borrows_duty(index: LawIndex, rule: ParsedRule) -> bool:
    if rule.modality not in _BORROWING:
        return False
    is_same_as_before = rule.modality == "same_as" and rule.sentence.index
    targets = [rule.paragraph_id] if is_same_as_before else index.cited_in(rule)
    lenders = [lender for target in targets for lender in index.rules_of(target)]
    return any(lender.modality in BINDING for lender in lenders)


def left_undone(index: LawIndex, cited: Cited, offence: str) -> list[ParsedRule]:
    """The duty to do what was left undone, or else the power to demand it."""
    rules = [
        r for r in cited.rules if r.modality in (*BINDING, "permission", "expectation", "cannot")
    ]
    rules = [r for r in rules if r.modality in BINDING or not r.sentence.is_proviso] or rules
    if len(rules) > 1:
        # 届出 is 届け出 in a verb, and 命令 is 命ずる
        words = [word.replace("命令", "命") for word in _WORD.findall(offence.replace("規定", ""))]
        for word in words:
            if named := [r for r in rules if word in text_of(r.effect).replace("届け出", "届出")]:
                rules = _leading(index, named)
                break
        else:
            rules = _first_of_paragraph(rules)
    sentences = {(rule.paragraph_id, rule.sentence.index + 1) for rule in rules}
    repeats = [
        r
        for r in cited.rules
        if r.modality == "same_as" and (r.paragraph_id, r.sentence.index) in sentences
    ]
    return rules + repeats or _first_of_paragraph(cited.rules)


def _leading(index: LawIndex, rules: list[ParsedRule]) -> list[ParsedRule]:
    """Without those that go into another's details: 前項の報告には、…を添える."""
    paragraphs = {rule.paragraph_id for rule in rules}
    return [
        rule
        for rule in rules
        if not any(
            not (paragraphs - {rule.paragraph_id}).isdisjoint(index.lineage(target))
            for target in index.cited_in(
                rule, [p for p in rule.statement.parts if "を除" not in p.text]
            )
        )
    ] or rules


def _first_of_paragraph(rules: list[ParsedRule]) -> list[ParsedRule]:
    """The first sentence's rules, if one paragraph is cited. Among several it would be a guess."""
    if len({rule.paragraph_id for rule in rules}) != 1:
        return []
    return [rule for rule in rules if rule.sentence.index == rules[0].sentence.index]
