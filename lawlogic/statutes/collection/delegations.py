"""Which provision of an order fills which delegating phrase."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.collection.resolving import locate, positions
from lawlogic.statutes.cues import Claim, Delegating
from lawlogic.statutes.syntax.addresses import PARAGRAPH
from lawlogic.statutes.syntax.instruments import Rank, own_rank, rank_of
from lawlogic.statutes.syntax.outline import Outline

# 政令で定める「ところにより」, or 必要な事項は、政令で定める「。」: no one thing is named.
_OPEN = re.compile("ところ|[。、]|$|ものとする|ことができる")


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


class Fill(NamedTuple):
    """A provision of an order, and the phrase of a higher law that it fills."""

    claim: Claim
    document_id: str
    phrase: Delegating


def delegations(library: Library, document_id: str) -> list[Delegation]:
    """A law's delegating phrases, each with every provision that fills it."""
    phrases = library.once(_phrases, document_id)
    filled: dict[Delegating, dict[tuple[str, str, str], None]] = defaultdict(dict)
    for order in library.orders(document_id) if phrases else ():
        for claim, _, phrase in _fills(library, order, document_id):
            filled[phrase][order, claim.provision_id, claim.citation] = None
    return [
        Delegation(
            *(p.paragraph_id, p.sentence_index, p.start_char, p.end_char, p.text),
            *(p.instrument, p.provision_id, *target),
        )
        for p in phrases
        for target in filled.get(p) or [()]
    ]


def fills(library: Library, order: str) -> list[Fill]:
    """What an order's provisions fill, in its Act and in any other law."""
    laws = {library.once(locate, order, *law).document_id for law in library.entry(order).fills}
    higher = sorted(law for law in laws if law and law != order)
    return [fill for law in higher for fill in _fills(library, order, law)]


def _phrases(library: Library, document_id: str) -> list[Delegating]:
    return library.rows(document_id, "delegating", Delegating)


def _by_provision(library: Library, document_id: str) -> Mapping[str, Sequence[Delegating]]:
    found = defaultdict(list)
    for phrase in library.once(_phrases, document_id):
        found[phrase.provision_id].append(phrase)
    return dict(found)


def _fills(library: Library, order: str, document_id: str) -> Iterator[Fill]:
    phrases, entry = library.once(_by_provision, document_id), library.entry(order)
    versions, law_id = library.versions(document_id), library.entry(document_id).law_id
    names = {
        (name, number)
        for name, number in (entry.fills if phrases else ())
        if (law := library.once(locate, order, name, number)).document_id in versions
        or (law_id and law.law_id == law_id)
    }
    if not names:
        return
    outline, rank = library.outline(document_id), own_rank(entry.title, entry.law_number)
    for claim in library.rows(order, "claims", Claim, law=[name for name, _ in names]):
        if (claim.law, claim.law_number) in names and not claim.target.target_old_version:
            for position in positions(outline, claim.target):
                candidates = _candidates(outline, position, phrases, rank)
                for phrase in _matching(
                    claim, outline.provisions[position].provision_id, candidates
                ):
                    yield Fill(claim, document_id, phrase)


def _candidates(
    outline: Outline, position: int, phrases: Mapping[str, Sequence[Delegating]], rank: Rank
) -> list[Delegating]:
    """The phrases in a provision or, for an item with none, in the words that lead to it."""
    provisions = outline.provisions[position : outline.stops[position]]
    while True:
        found = [p for each in provisions for p in phrases.get(each.provision_id, ())]
        found = [phrase for phrase in found if rank_of(phrase.instrument) == rank]
        if found or outline.levels[position] <= PARAGRAPH or outline.parents[position] < 0:
            return found
        position = outline.parents[position]
        provisions = [outline.provisions[position]]


def _matching(claim: Claim, cited: str, phrases: Sequence[Delegating]) -> list[Delegating]:
    """Of several phrases, those whose words the claim repeats furthest."""
    if not claim.echoes:
        return [phrase for phrase in phrases if _OPEN.match(phrase.after)]
    scores = [
        (
            _shared(claim.after, phrase.after) + _shared(claim.before[::-1], phrase.before[::-1]),
            phrase.provision_id == cited,
        )
        for phrase in phrases
    ]
    best = max(scores, default=None)
    return [phrase for phrase, score in zip(phrases, scores, strict=True) if score == best]


def _shared(one: str, other: str) -> int:
    """The length of the beginning that two texts have in common."""
    return sum(takewhile(bool, map(eq, one, other)))
