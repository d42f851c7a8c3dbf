"""A law's duties, each as it binds: who, what, by when, to whom, unless, and or else."""

from collections.abc import Iterator
from operator import attrgetter

from lawlogic.statutes.collection.applying import applied, borrowings
from lawlogic.statutes.collection.duties import consequences
from lawlogic.statutes.collection.duties.actors import Actors
from lawlogic.statutes.collection.duties.book import Book
from lawlogic.statutes.collection.duties.borrowing import Loan, borrowed, repeated
from lawlogic.statutes.collection.duties.details import details
from lawlogic.statutes.collection.duties.kinds import kinds_of
from lawlogic.statutes.collection.duties.manner import manner
from lawlogic.statutes.collection.duties.rows import Duty, Exemption, Penalty
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.findings import UNSURE_BELOW, Route
from lawlogic.statutes.syntax.parties import ANYONE

_VIA = attrgetter("via")


def duties(library: Library, document_id: str) -> list[Duty]:
    book, actors = library.view(Book, document_id), library.once(Actors, document_id)
    borrowing = library.once(borrowings, document_id)
    found: list[Duty] = []
    for paragraph_id, rules in book.by_paragraph.items():
        loans: list[Loan] = []
        for rule in rules:
            if rule.is_duty:
                loans.append(Loan(rule, document_id, rule, rule, actors.of(rule).actors))
            elif rule.modality == "same_as":
                loans += repeated(library, document_id, rule)
        if paragraph_id in borrowing:
            loans += borrowed(library, document_id, paragraph_id)
        found += (_duty(library, book, loan, number) for number, loan in enumerate(loans, 1))
    return found


def _duty(library: Library, book: Book, loan: Loan, number: int) -> Duty:
    """A stated duty is its own `borrower` and `source`."""
    rule, source, reading, at = loan.borrower, loan.source, loan.reading, book.document_id
    is_stated = rule is source
    bound = library.once(Actors, loan.document_id).of(source)
    actor_source = bound.source if is_stated or ANYONE in loan.actors else "borrowed"
    linked = list(_linked(library, book, loan))
    filling = details(library, loan.document_id, source, None if is_stated else (at, rule))
    when, whom = manner(library, loan.document_id, reading)
    confidence = min(rule.confidence, source.confidence)
    doubts = {
        "actor_missing": not loan.actors,
        "actor_inferred": loan.actors
        and (bound.source == "inherited" or loan.actors != bound.actors),
        "low_confidence": confidence < UNSURE_BELOW,
        "substitution_not_found": not is_stated
        and library.once(applied, at, rule.paragraph_id).not_found,
        "exception_inferred": any(is_so and isinstance(x, Exemption) for x, is_so in linked),
        "penalty_inferred": any(is_so and isinstance(x, Penalty) for x, is_so in linked),
        "details_missing": filling.is_missing,
        "details_inferred": filling.is_inferred,
    }
    return Duty(
        rule.paragraph_id,
        f"{rule.paragraph_id}#d{number}",
        rule.rule_id,
        rule.citation,
        library.outline(at, rule.paragraph_id).caption(rule.paragraph_id),
        source.modality,
        loan.actors,
        actor_source if loan.actors else None,
        tuple(kinds_of(library, at, reading if is_stated else rule, loan.actors)),
        reading.topics,
        reading.conditions,
        reading.effect,
        None if is_stated else loan.document_id,
        None if is_stated else source.rule_id,
        None if is_stated else source.citation,
        when,
        whom,
        tuple(dict.fromkeys(x for x, _ in linked if isinstance(x, Exemption))),
        tuple(sorted(dict.fromkeys(x for x, _ in linked if isinstance(x, Penalty)), key=_VIA)),
        filling.places,
        confidence,
        tuple(code for code, holds in doubts.items() if holds),
    )


def _linked(library: Library, book: Book, loan: Loan) -> Iterator[tuple[Exemption | Penalty, bool]]:
    """A borrowed duty keeps its source's exceptions, but only the penalties that name it."""
    rule, source = loan.borrower, loan.source

    def is_meant(route: Route) -> bool:
        if route.borrowed_rule_id:
            return loan.document_id == book.document_id and route.borrowed_rule_id == source.rule_id
        if route.borrowed_citation:
            cited = route.borrowed_citation
            return cited.startswith(source.citation) or source.citation.startswith(cited + "第")
        return True

    yield from consequences.penalties(book, rule, is_meant)
    yield from consequences.exemptions(book, rule, borrowed=rule is not source)
    if rule is not source:
        lender = library.view(Book, loan.document_id)
        for exemption, is_inferred in consequences.exemptions(lender, source):
            if lender is book or not (isinstance(exemption, Exemption) and exemption.law_wide):
                yield exemption, is_inferred
