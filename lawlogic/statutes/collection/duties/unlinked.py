"""The offences, exemptions and 準用 of a law that were seen, but reached no duty."""

import re
from collections.abc import Iterator

from lawlogic.statutes.collection.applying import applied, borrowings
from lawlogic.statutes.collection.duties.book import Book, StoredRule
from lawlogic.statutes.collection.duties.rows import Unlinked
from lawlogic.statutes.collection.duties.wording import lead
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.findings import DUTIES
from lawlogic.statutes.syntax.lexicon import DUAL_LIABILITY, GAP, PROVISO

_DUAL, _GAP = re.compile(DUAL_LIABILITY), re.compile(GAP)
_BINDS = (*DUTIES, "application", "same_as")
_LIFTS = ("exception", "non_application")
_SETS_ASIDE = re.compile("規定にかかわらず|適用せず")


def unlinked(library: Library, document_id: str) -> list[Unlinked]:
    book = library.view(Book, document_id)
    acting = {link.rule_id for link in book.links}
    reached: dict[str, bool] = {}  # whether an offence reached a duty, or only another rule
    for link in book.links:
        for route in link.routes:
            binds = book.rules[link.target_rule_id].modality in _BINDS
            reached[route.offence_id] = binds or reached.get(route.offence_id, False)
    found: list[Unlinked] = []
    for paragraph_id, rules in book.by_paragraph.items():
        for rule in rules:
            place = paragraph_id, rule.item_id or paragraph_id, rule.citation
            if rule.modality == "penalty" and not _DUAL.search(rule.text):
                found += _offences(library, book, rule, reached)
            elif rule.rule_id in acting or (rule.item_id and rule.text.startswith(PROVISO)):
                continue  # An item's proviso stays in the item's own words.
            elif rule.modality == "penalty":
                found.append(Unlinked(*place, "offence", "no_rule", rule.text))
            elif rule.modality in _LIFTS or _SETS_ASIDE.search(lead(rule.text)):
                found.append(Unlinked(*place, "exemption", "no_rule", rule.text))
        if paragraph_id in library.once(borrowings, document_id):
            for gap in library.once(applied, document_id, paragraph_id).gaps:
                place = paragraph_id, paragraph_id, rules[0].citation
                found.append(Unlinked(*place, "borrowing", gap.reason, gap.words))
    return list(dict.fromkeys(found))


def _offences(
    library: Library, book: Book, rule: StoredRule, reached: dict[str, bool]
) -> Iterator[Unlinked]:
    """Each item of a penalty is an offence of its own."""
    at, provision_id = book.document_id, rule.item_id or rule.paragraph_id
    own, *below = library.under(at, provision_id)
    items = [each for each in below if each.level == "item"] if "\n" in rule.text else []
    for offence in items or [own]:
        ids = [each.provision_id for each in library.under(at, offence.provision_id)]
        results = [reached[each] for each in ids if each in reached]
        if not any(results):
            passages = library.passages(at, offence.provision_id) if items else ()
            text = "".join([passage.text for passage in passages]) or rule.text
            reason = "power_only" if results else "no_rule"
            if not _GAP.fullmatch(text):
                place = rule.paragraph_id, offence.provision_id, offence.citation
                yield Unlinked(*place, "offence", reason, text)
