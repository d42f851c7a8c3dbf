"""By when and to whom: a duty's own words, or those of the duty whose manner it takes."""

import re
from dataclasses import replace

from lawlogic.statutes.collection.duties.actors import Actors
from lawlogic.statutes.collection.duties.book import Book, StoredRule
from lawlogic.statutes.collection.duties.deadlines import deadlines
from lawlogic.statutes.collection.duties.recipients import gives, recipients, whose_leave
from lawlogic.statutes.collection.duties.rows import Deadline
from lawlogic.statutes.collection.duties.wording import lead
from lawlogic.statutes.collection.library import Library

# 前項「の規定に準じて」届け出なければならない, 同項「の期間内に」
_IN_THAT_WAY = re.compile(
    "の規定に(?:より、|準じて?)|の(?:規定の)?例により|(?P<period>の期間[内中]に)"
)
_FILES = re.compile("届け出なければならない")
_OTHER_CASE = re.compile(
    "(?:以内|まで|前|遅滞なく|速やか)に?（([^（）]*は、[^（）]*(?:遅滞なく|(?:以内|まで|速やか|直ち)に?))）"
)


def manner(
    library: Library, document_id: str, rule: StoredRule
) -> tuple[tuple[Deadline, ...], tuple[str, ...]]:
    book, effect = library.view(Book, document_id), lead(rule.effect)
    when, whom = (*deadlines(effect), *_other_cases(rule.effect)), _recipients(book, rule)
    if rule.modality == "prohibition":
        return when, whom
    if not whom and rule.sentence_index and gives(effect):  # ただし、…事後に届け出なければならない
        rules = book.by_paragraph[rule.paragraph_id]
        whom = _recipients(book, rules[0])
    if not whom and _FILES.search(effect):  # 前項の届出をする者は、…を併せて届け出なければならない
        topic = "".join(map(lead, rule.topics))
        cited = [each for each in book.references(rule) if f"{each.text}の" in topic]
        filings = (
            r for _, rules in library.once(Actors, document_id).cited(cited[:1]) for r in rules
        )
        whom = next((_recipients(book, r) for r in filings if _FILES.search(r.effect)), ())
    for way in _IN_THAT_WAY.finditer(effect):
        cited = [
            each for each in book.references(rule) if effect.endswith(each.text, 0, way.start())
        ]
        for _, rules in library.once(Actors, document_id).cited(cited[:1]):
            for model in [each for each in rules if each.modality == "obligation"][:1]:
                theirs = deadlines(lead(model.effect))
                if way["period"]:
                    periods = tuple([each for each in theirs if each.amount])
                    when = (
                        (*(d for d in when if way[0] not in d.text), *periods) if periods else when
                    )
                elif gives(effect) and not whom:
                    when, whom = when or theirs, _recipients(book, model)
    return when, whom


def _recipients(book: Book, rule: StoredRule) -> tuple[str, ...]:
    conditions = [lead(each.text) for each in rule.conditions]
    effect = (
        lead(rule.effect).replace("、〔", "") if "、〔…" not in rule.effect else lead(rule.effect)
    )
    # One who must not hand something over has nobody to hand it to.
    find = whose_leave if rule.modality == "prohibition" else recipients
    return tuple(dict.fromkeys(find(effect, conditions, book.names)))


def _other_cases(effect: str) -> list[Deadline]:
    """年度の開始前に（初年度にあつては、指定の後遅滞なく）"""
    cases = _OTHER_CASE.findall(effect.partition("\n")[0]) if "（" in effect else ()
    return [
        replace(each, text=case)
        for case in cases
        for each in deadlines(case.rpartition("は、")[2].removesuffix("に") + "に、")[:1]
    ]
