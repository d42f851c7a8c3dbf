"""A rule as labelled lines: who, when, what, except, and the rules that it is linked with."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lawlogic.statutes.findings import Link, Rule, Sanction
from lawlogic.statutes.law import Law

# What a link means to the rule that is acted on, and to the rule that acts, in the card's order.
_RELATIONS = {
    "exception_to": ("except", "limits"),
    "overrides": ("yields to", "overrides"),
    "penalises": ("penalty", "punishes"),
    "reads_as": ("read as", "rewords"),
    "applies": ("applied by", "applies"),
    "same_as": ("also", "same as"),
}
_VIA = {
    "order": "for disobeying an order",
    "applied": "where this rule is applied",
    "dual": "for the employer",
}
# Another rule is only quoted this far. Its citation leads to the rest.
_LONGEST_QUOTATION = 120

_Linked = Sequence[tuple[Link, Rule]]


class Line(NamedTuple):
    """One line of a card, and the other rules that it speaks of."""

    label: str
    text: str
    rules: tuple[Rule, ...] = ()


class Card(NamedTuple):
    rule: Rule
    lines: list[Line]


def cards_by_paragraph(law: Law) -> dict[str, list[Card]]:
    """The cards of a law's rules, by paragraph id."""
    rules = {rule.rule_id: rule for rule in law.rules}
    incoming: dict[str, list[tuple[Link, Rule]]] = defaultdict(list)
    outgoing: dict[str, list[tuple[Link, Rule]]] = defaultdict(list)
    order = {rule_id: index for index, rule_id in enumerate(rules)}
    for link in sorted(law.links, key=lambda x: (order[x.rule_id], order[x.target_rule_id])):
        incoming[link.target_rule_id].append((link, rules[link.rule_id]))
        outgoing[link.rule_id].append((link, rules[link.target_rule_id]))
    cards: dict[str, list[Card]] = defaultdict(list)
    for rule in law.rules:
        cards[rule.paragraph_id].append(
            card_of(rule, incoming[rule.rule_id], outgoing[rule.rule_id])
        )
    return dict(cards)


def card_of(rule: Rule, incoming: _Linked = (), outgoing: _Linked = ()) -> Card:
    """A rule's card, given the links that act on it and its own, each with the other rule."""
    lines = [Line("who", rule.actor)] if rule.actor else []
    lines += (Line("about", topic) for topic in rule.topics if topic.rstrip("は、") != rule.actor)
    lines += _condition_lines(rule, "if", first="when", further="and")
    lines += _condition_lines(rule, "even_if", first="even if", further="even if")
    lines.append(Line("what", rule.effect))
    if rule.sanction:
        lines.append(Line("sanction", _describe(rule.sanction)))
    # A penalty is short, and would be lost below a long list of exceptions.
    acting = list(_incoming_lines(rule, incoming))
    lines += (line for line in acting if line.label == "penalty")
    lines += _condition_lines(rule, "unless", first="except", further="except")
    lines += (line for line in acting if line.label != "penalty")
    return Card(rule, [*lines, *_outgoing_lines(rule, outgoing)])


def _describe(sanction: Sanction) -> str:
    limits = []
    if months := sanction.max_months:
        count, unit = (months // 12, "year") if months % 12 == 0 else (months, "month")
        limits.append(f"{count} {unit}{'s' if count > 1 else ''}")
    if sanction.max_yen:
        limits.append(f"{sanction.max_yen:,} yen")
    kinds = "・".join(sanction.kinds)
    return f"{kinds} (up to {' / '.join(limits)})" if limits else kinds


def _condition_lines(rule: Rule, polarity: str, first: str, further: str) -> Iterator[Line]:
    groups: dict[int, list[str]] = defaultdict(list)
    for condition in rule.conditions:
        if condition.polarity == polarity:
            groups[condition.group].append(condition.text)
    for index, (text, *alternatives) in enumerate(groups.values()):
        # Without "either", a reader could take A and B or C for (A and B) or C.
        either = " either" if alternatives and further == "and" and len(groups) > 1 else ""
        yield Line((further if index else first) + either, text)
        yield from (Line("or", alternative) for alternative in alternatives)


def _incoming_lines(rule: Rule, links: _Linked) -> Iterator[Line]:
    for relation, (label, _) in _RELATIONS.items():
        alike: dict[str, list[Rule]] = defaultdict(list)
        for link, other in links:
            if link.relation == relation:
                alike[_quote(link, other)].append(other)
        yield from (_linked_line(rule, label, text, others) for text, others in alike.items())


def _outgoing_lines(rule: Rule, links: _Linked) -> Iterator[Line]:
    for relation, (_, label) in _RELATIONS.items():
        if others := [other for link, other in links if link.relation == relation]:
            yield _linked_line(rule, label, "", others)


def _linked_line(rule: Rule, label: str, text: str, others: list[Rule]) -> Line:
    """Each other paragraph is cited once. The rule's own needs no citation."""
    elsewhere = {other.paragraph_id: other for other in others}
    if (here := elsewhere.pop(rule.paragraph_id, None)) and not text:
        text = f"the {here.modality.replace('_', ' ')} rule of this paragraph"
    return Line(label, text, tuple(elsewhere.values()))


def _quote(link: Link, rule: Rule) -> str:
    if link.relation == "penalises":
        text = _describe(rule.sanction) if rule.sanction else rule.effect
        return f"{text}, {_VIA[link.via]}" if link.via in _VIA else text
    if link.relation == "applies":  # Its words would say little about the rule that it applies.
        return ""
    text = rule.text.replace("\n", "　")
    return text if len(text) <= _LONGEST_QUOTATION else text[: _LONGEST_QUOTATION - 1] + "…"
