"""The rows of `duties` and `unlinked`. Field names are their columns."""

from dataclasses import dataclass

from lawlogic.statutes.findings import Condition


@dataclass(frozen=True, slots=True)
class Deadline:
    text: str
    amount: int | None = None
    unit: str | None = None  # hour, day, week, month or year
    side: str | None = None  # before or after


@dataclass(frozen=True, slots=True)
class Exemption:
    """A rule that lifts or narrows a duty."""

    document_id: str
    paragraph_id: str
    citation: str
    text: str
    law_wide: bool


@dataclass(frozen=True, slots=True)
class Penalty:
    document_id: str
    paragraph_id: str
    citation: str
    via: str  # direct or order
    kinds: tuple[str, ...]
    max_months: int | None
    max_yen: int | None
    company_max_yen: int | None


@dataclass(frozen=True, slots=True)
class Place:
    """A provision of any law."""

    document_id: str
    provision_id: str
    citation: str


@dataclass(frozen=True, slots=True)
class Duty:
    paragraph_id: str
    duty_id: str
    rule_id: str
    citation: str
    caption: str | None
    modality: str
    actors: tuple[str, ...]
    actor_source: str | None  # stated, inherited, borrowed or everyone
    actor_kinds: tuple[str, ...]
    topics: tuple[str, ...]
    conditions: tuple[Condition, ...]
    effect: str
    borrowed_from_document_id: str | None
    borrowed_from_rule_id: str | None
    borrowed_from_citation: str | None
    deadlines: tuple[Deadline, ...]
    recipients: tuple[str, ...]
    exceptions: tuple[Exemption, ...]
    penalties: tuple[Penalty, ...]
    details: tuple[Place, ...]
    confidence: float
    doubts: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Unlinked:
    """Something that bears on duties, and that reached none."""

    paragraph_id: str
    provision_id: str
    citation: str
    kind: str  # offence, exemption or borrowing
    reason: str
    text: str
