"""The provisions of orders that fill out a duty."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lawlogic.statutes.collection.applying import borrowings
from lawlogic.statutes.collection.delegations import Delegation, delegations
from lawlogic.statutes.collection.duties.book import StoredRule, grouped
from lawlogic.statutes.collection.duties.rows import Place
from lawlogic.statutes.collection.duties.wording import lead
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.syntax.instruments import delegating_phrases

_APPLIED = "準用する"
_OPENING = 120  # characters, within which a provision says what it fills


class Details(NamedTuple):
    places: tuple[Place, ...]
    is_missing: bool  # a phrase has nothing that fills it
    is_inferred: bool  # one is matched only by its subject


def details(
    library: Library, document_id: str, rule: StoredRule, borrower: tuple[str, StoredRule] | None
) -> Details:
    """What fills the phrases in a rule's own words.

    法第九条において準用する法第五条の… is for those whom 第九条 binds, and for them alone.
    """
    if borrower and borrower[0] != document_id:  # The lender's orders are for its own parties.
        return Details((), any(delegating_phrases(lead(rule.effect))), False)
    rows = [
        row
        for row in library.once(_by_paragraph, document_id).get(rule.paragraph_id, ())
        if row.sentence_index >= rule.sentence_index and row.text in rule.text
    ]
    places = list(dict.fromkeys(filter(None, map(_place, rows))))
    has_borrowings = bool(library.once(borrowings, document_id))
    if places and has_borrowings:
        appliers = {place: library.once(_applier, place) for place in places}
        article = borrower[1].citation if borrower else None
        own = [place for place in places if article and article in appliers[place]]
        places = own or [place for place in places if not appliers[place]]
    is_missing = not all(row.target_document_id for row in rows) or bool(rows and not places)
    cited = {_place(row) for row in rows if row.basis != "subject"}
    return Details(tuple(places), is_missing, not cited.issuperset(places))


def _by_paragraph(library: Library, document_id: str) -> Mapping[str, Sequence[Delegation]]:
    return grouped(library.once(delegations, document_id), lambda row: row.paragraph_id)


def _place(row: Delegation) -> Place | None:
    if row.target_document_id and row.target_provision_id:
        return Place(row.target_document_id, row.target_provision_id, row.target_citation or "")
    return None


def _applier(library: Library, place: Place) -> str:
    """The words before 準用する, if a provision opens by citing a borrowing and nothing else."""
    passages = library.passages(place.document_id, place.provision_id)
    opening = lead(passages[0].text)[:_OPENING].partition("は、")[0] if passages else ""
    before, found, _ = opening.partition(_APPLIED)
    return before if found and "及び法" not in before and "又は法" not in before else ""
