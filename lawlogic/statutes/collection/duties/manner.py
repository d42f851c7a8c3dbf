"""By when and to whom: a duty's own words, or those of the duty whose manner it takes."""

import re

from lawlogic.statutes.collection.duties.actors import Actors
from lawlogic.statutes.collection.duties.book import Book, StoredRule
from lawlogic.statutes.collection.duties.deadlines import deadlines
from lawlogic.statutes.collection.duties.recipients import gives, recipients
from lawlogic.statutes.collection.duties.rows import Deadline
from lawlogic.statutes.collection.duties.wording import lead
from lawlogic.statutes.collection.library import Library

# 前項「の規定に準じて」届け出なければならない, 同項「の期間内に」
_IN_THAT_WAY = re.compile(
    "の規定に(?:より、|準じて?)|の(?:規定の)?例により|(?P<period>の期間[内中]に)"
)


def manner(
    library: Library, document_id: str, rule: StoredRule
) -> tuple[tuple[Deadline, ...], tuple[str, ...]]:
    book, effect = library.once(Book, document_id), lead(rule.effect)
    when, whom = deadlines(effect), _recipients(book, rule)
    if not whom and rule.sentence_index and gives(effect):  # ただし、…事後に届け出なければならない
        rules = book.by_paragraph[rule.paragraph_id]
        whom = _recipients(book, rules[0])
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
    return tuple(recipients(lead(rule.effect), conditions, book.names))
