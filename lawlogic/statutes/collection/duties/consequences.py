"""The exceptions and penalties that the links give a rule."""

from collections.abc import Callable, Iterable, Iterator

from lawlogic.statutes.collection.duties.book import Book, StoredLink, StoredRule
from lawlogic.statutes.collection.duties.rows import Exemption, Penalty
from lawlogic.statutes.findings import Route, Sanction, for_employer

_NO_SANCTION = Sanction((), None, None)

Found = Iterator[tuple[Exemption | Penalty, bool]]  # each with whether its link is inferred


def exemptions(book: Book, rule: StoredRule, borrowed: bool = False) -> Found:
    """A link `via` applied goes to the rule that borrows, so it concerns only a borrowed duty."""
    for link in book.incoming.get(rule.rule_id, ()):
        if link.relation in ("exception_to", "overrides") and (borrowed or link.via == "direct"):
            source = book.rules[link.rule_id]
            place = book.document_id, source.paragraph_id, source.citation
            yield Exemption(*place, source.text, link.law_wide), link.inferred


def penalties(book: Book, rule: StoredRule, is_meant: Callable[[Route], bool]) -> Found:
    links = [k for k in book.incoming.get(rule.rule_id, ()) if k.relation == "penalises"]
    duals = [link for link in links if link.via == "dual"]
    for link in links:
        for route in filter(is_meant, link.routes) if link.via != "dual" else ():
            penalty = book.rules[link.rule_id]
            sanction = _sanction(book, penalty)
            company = _company_fine(book, (k for k in duals if route in k.routes), sanction)
            place = book.document_id, penalty.paragraph_id, penalty.citation, route.via
            amounts = sanction.kinds, sanction.max_months, sanction.max_yen, company
            yield Penalty(*place, *amounts), link.inferred


def _sanction(book: Book, rule: StoredRule) -> Sanction:
    """…した者も、前項と同様とする has that one's."""
    rules = (rule, *book.repeats.get(rule.rule_id, ()))
    return next((each.sanction for each in rules if each.sanction), _NO_SANCTION)


def _company_fine(book: Book, duals: Iterable[StoredLink], own: Sanction) -> int | None:
    fines = [for_employer(_sanction(book, book.rules[link.rule_id]), own).max_yen for link in duals]
    return max(filter(None, fines), default=None)
