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
    # thing: 政令で定める期間. manner: 政令で定めるところにより.
    # subject: …に関し必要な事項は、政令で定める. departure: 政令で別段の定めをすることができる.
    kind: str
    before: str  # the words on either side, without parentheses
    after: str
    about: tuple[str, ...]  # the provisions that a subject or a departure cites


@dataclass(frozen=True, slots=True)
class Claim:
    """A provision of an order that may fill a delegation in its target."""

    paragraph_id: str
    provision_id: str
    citation: str
    law: str  # the target's, by which claims are looked up
    law_number: str | None
    target: Reference
    # echo: 法第五条の「政令で定める」期間は. subject: 法第五条の規定による届出は.
    # list: the same, among many citations. departure: 法第五条の規定にかかわらず.
    role: str
    instrument: str  # an echo's
    before: str  # the words between the citation and the echo
    after: str  # those after the echo or, with none, after the citation


@dataclass(frozen=True, slots=True)
class Opening:
    """How an article of an order begins."""

    paragraph_id: str
    provision_id: str  # the article's
    citation: str
    caption: str
    words: str  # none if it has an echo, which says all
    law: str | None  # the first article that it cites in a higher law
    article: tuple[int, ...]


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
class Packed:
    """A `Directory` of the law's provisions."""

    provisions: int
    keys: int
    key_width: int
    data: bytes


@dataclass(frozen=True, slots=True)
class Cues:
    delegating: tuple[Delegating, ...] = ()
    claims: tuple[Claim, ...] = ()
    openings: tuple[Opening, ...] = ()
    borrowings: tuple[Borrowing, ...] = ()
    rewordings: tuple[Rewording, ...] = ()
    directories: tuple[Packed, ...] = ()  # just one
