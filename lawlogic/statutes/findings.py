"""What follows from a law's structures. Field names are the output tables' columns."""

from dataclasses import dataclass, replace

from lawlogic.frozen import quick

# Below this confidence, a structure, a rule or a duty is marked as unsure.
UNSURE_BELOW = 0.6
DUTIES = ("obligation", "prohibition", "effort")  # the modalities that bind


@dataclass(frozen=True, slots=True)
class Span:
    """Words of a paragraph: `sentences[sentence_index].text[start_char:end_char]`."""

    sentence_index: int
    start_char: int
    end_char: int


@dataclass(frozen=True, slots=True)
class Clause:
    """A node in the tree of a rule's conditions. Only a leaf, whose `op` is holds, has spans."""

    op: str  # all, any, not, even_if or holds
    spans: tuple[Span, ...] = ()
    children: tuple["Clause", ...] = ()


@dataclass(frozen=True, slots=True)
class Condition:
    """A group holds when any of its conditions does."""

    text: str
    polarity: str  # if, unless or even_if
    group: int


@dataclass(frozen=True, slots=True)
class Sanction:
    """A penalty's kinds, with its longest term and largest fine."""

    kinds: tuple[str, ...]
    max_months: int | None
    max_yen: int | None


def for_employer(stated: Sanction, offence: Sanction | None) -> Sanction:
    """The amount that a 両罰規定 states, or else the offence's own (各本条の罰金刑)."""
    return replace(stated, max_yen=offence.max_yen) if offence and not stated.max_yen else stated


@dataclass(frozen=True, slots=True)
class Rule:
    """A rule with its items folded in, readable by itself."""

    paragraph_id: str
    rule_id: str
    sentence_index: int  # the sentence that holds the effect
    structure_ids: tuple[str, ...]
    citation: str
    actor: str | None
    topics: tuple[str, ...]
    conditions: tuple[Condition, ...]
    effect: str
    modality: str
    sanction: Sanction | None
    text: str
    confidence: float
    item_id: str | None = None  # the item that holds the rule, or whose case it is
    nested: bool = False  # stated inside a parenthesis
    topic_spans: tuple[Span, ...] = ()
    effect_spans: tuple[Span, ...] = ()
    condition_tree: Clause | None = None


@dataclass(frozen=True, slots=True)
class Route:
    """One way in which a duty's breach is an offence."""

    offence_id: str  # the item or paragraph that states the offence
    penalty_rule_id: str
    via: str  # direct or order
    # Where the target only borrows the duty: the duty, or its citation if it is another law's
    borrowed_rule_id: str | None = None
    borrowed_citation: str | None = None


@dataclass(frozen=True, slots=True)
class Link:
    """One rule acting on another."""

    rule_id: str
    relation: str  # exception_to, overrides, applies, same_as, reads_as or penalises
    target_rule_id: str
    via: str  # direct, order, applied or dual
    evidence: str
    routes: tuple[Route, ...] = ()
    law_wide: bool = False  # an exemption from the whole law
    inferred: bool = False  # the target is described, and not cited


@dataclass(frozen=True, slots=True)
class Definition:
    """A term, its meaning, and the provisions in which it has that meaning."""

    paragraph_id: str
    citation: str
    kind: str
    term: str
    meaning: str
    scope_text: str | None
    scope_provision_ids: tuple[str, ...]  # each with everything below it; empty if unresolved


@dataclass(frozen=True, slots=True)
class Step:
    """One level of a citation: 第十二条の二 is the article (12, 2)."""

    level: str
    number: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Pinpoint:
    """Where a provision is in another law. An article's steps leave out its chapter."""

    supplementary: bool
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Reference:
    """A mention of a provision, with one of its targets."""

    paragraph_id: str
    sentence_index: int
    start_char: int
    end_char: int
    text: str
    status: str  # resolved, external or unresolved
    target_law: str | None
    target_citation: str | None
    target_provision_id: str | None
    # 本文, ただし書, 前段, 後段 or 各号列記以外の部分; None for the whole
    portion: str | None = None
    target_law_number: str | None = None
    target_address: Pinpoint | None = None
    target_last_address: Pinpoint | None = None  # the end of a range
    target_each: str | None = None  # item for 各号, paragraph for 各項
    target_old_version: bool = False  # the law as it stood before an amendment or repeal


new_span, new_clause, new_condition = quick(Span), quick(Clause), quick(Condition)
new_rule, new_link, new_reference = quick(Rule), quick(Link), quick(Reference)
