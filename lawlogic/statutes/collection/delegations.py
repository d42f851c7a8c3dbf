"""Which provision of an order fills which delegating phrase."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lawlogic.statutes.collection.filling import Fill, Phrases, by_citation, by_subject
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.collection.resolving import locate
from lawlogic.statutes.cues import Claim, Delegating, Opening
from lawlogic.statutes.syntax.instruments import Rank, own_rank, rank_of


@dataclass(frozen=True, slots=True)
class Delegation:
    paragraph_id: str
    sentence_index: int
    start_char: int
    end_char: int
    text: str
    instrument: str
    provision_id: str
    target_document_id: str | None = None
    target_provision_id: str | None = None
    target_citation: str | None = None
    basis: str | None = None


def delegations(library: Library, document_id: str) -> list[Delegation]:
    """A law's delegating phrases, each with every provision that fills it."""
    phrases = library.once(_phrases, document_id)
    filled: dict[Delegating, dict[tuple[str, str, str], str]] = defaultdict(dict)
    for order in library.orders(document_id) if phrases else ():
        for phrase, provision_id, citation, basis in _fills(library, order, document_id):
            filled[phrase].setdefault((order, provision_id, citation), basis)
    rows = []
    for p in phrases:
        span = p.paragraph_id, p.sentence_index, p.start_char, p.end_char
        own = *span, p.text, p.instrument, p.provision_id
        targets = filled.get(p, {}).items()
        rows += [Delegation(*own, *place, basis) for place, basis in targets] or [Delegation(*own)]
    return rows


def _phrases(library: Library, document_id: str) -> list[Delegating]:
    return library.rows(document_id, "delegating", Delegating)


def _left_to(library: Library, document_id: str, rank: Rank) -> Phrases | None:
    phrases = [p for p in library.once(_phrases, document_id) if rank_of(p.instrument) == rank]
    return Phrases(library.outline(document_id), phrases) if phrases else None


def _fills(library: Library, order: str, document_id: str) -> Iterator[Fill]:
    entry = library.entry(order)
    phrases = library.once(_left_to, document_id, own_rank(entry.title, entry.law_number))
    if not phrases or not (names := _names_for(library, order, document_id)):
        return
    titles = {name for name, _ in names}
    claims = library.rows(order, "claims", Claim, law=titles)
    cited = by_citation(phrases, [each for each in claims if (each.law, each.law_number) in names])
    yield from cited
    # An order that only ever repeats this law's phrases was made for another.
    if any(each.role != "echo" for each in claims) or any(t in str(entry.title) for t in titles):
        yield from by_subject(phrases, library.rows(order, "openings", Opening), titles, cited)


def _names_for(library: Library, order: str, document_id: str) -> Sequence[tuple[str, str | None]]:
    """The names and numbers by which an order claims to fill some version of a law."""
    versions, law_id = library.versions(document_id), library.entry(document_id).law_id
    return [
        (name, number)
        for name, number in library.entry(order).fills
        if (law := library.once(locate, order, name, number)).document_id in versions
        or (law_id and law.law_id == law_id)
    ]
