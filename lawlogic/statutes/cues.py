"""What a law says of other provisions and instruments, noted for when those are at hand."""

from dataclasses import dataclass

from lawlogic.statutes.findings import Reference


@dataclass(frozen=True, slots=True)
class Delegating:
    """A phrase that leaves something to a lower instrument: 政令で定める期間."""

    paragraph_id: str
    sentence_index: int
    start_char: int
    end_char: int
    text: str
    provision_id: str
    instrument: str
    before: str  # the words on either side, without parentheses
    after: str


@dataclass(frozen=True, slots=True)
class Claim:
    """A provision of an order that may fill a delegation in its target."""

    paragraph_id: str
    provision_id: str
    citation: str
    law: str  # the target's, by which claims are looked up
    law_number: str | None
    target: Reference
    echoes: bool  # it repeats the delegating phrase: 法第五条の「政令で定める」期間は
    before: str  # the words between the citation and that phrase
    after: str  # those after the phrase or, with none, after the citation


@dataclass(frozen=True, slots=True)
class Borrowing:
    """One citation under 準用する or 同様とする, less what its parenthesis leaves out."""

    paragraph_id: str
    sentence_index: int
    targets: tuple[Reference, ...]
    left_out: tuple[Reference, ...]
    only: tuple[Reference, ...]


@dataclass(frozen=True, slots=True)
class Pair:
    sentence_index: int
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Rewording:
    """The 読替え that are made in the same provisions."""

    paragraph_id: str
    pairs: tuple[Pair, ...]
    targets: tuple[Reference, ...]
    loose: bool  # これらの規定中: a wording need not be in each target
    occasion: tuple[str, ...]  # the provisions whose 準用 it goes with: 「前項」の場合において


@dataclass(frozen=True, slots=True)
class Cues:
    delegating: tuple[Delegating, ...] = ()
    claims: tuple[Claim, ...] = ()
    borrowings: tuple[Borrowing, ...] = ()
    rewordings: tuple[Rewording, ...] = ()
