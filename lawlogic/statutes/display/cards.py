"""A rule as labelled lines: who, when, what, except, and the rules that it is linked with."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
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
_LONGEST_QUOTATION = 160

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
    for link in law.links:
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
    acting = list(_incoming_lines(incoming))
    lines += (line for line in acting if line.label == "penalty")
    lines += _condition_lines(rule, "unless", first="except", further="except")
    lines += (line for line in acting if line.label != "penalty")
    return Card(rule, [*lines, *_outgoing_lines(outgoing)])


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
        yield Line(further if index else first, text)
        yield from (Line("or", alternative) for alternative in alternatives)


def _incoming_lines(links: _Linked) -> Iterator[Line]:
    for relation, (label, _) in _RELATIONS.items():
        alike: dict[str, list[Rule]] = defaultdict(list)
        for link, rule in links:
            if link.relation == relation:
                alike[_quote(link, rule)].append(rule)
        yield from (Line(label, text, _one_per_paragraph(rules)) for text, rules in alike.items())


def _outgoing_lines(links: _Linked) -> Iterator[Line]:
    for relation, (_, label) in _RELATIONS.items():
        if targets := [rule for link, rule in links if link.relation == relation]:
            yield Line(label, "", _one_per_paragraph(targets))


def _quote(link: Link, rule: Rule) -> str:
    if link.relation == "penalises":
        text = _describe(rule.sanction) if rule.sanction else rule.effect
        return f"{text}, {_VIA[link.via]}" if link.via in _VIA else text
    text = rule.text.replace("\n", "　")
    return text if len(text) <= _LONGEST_QUOTATION else text[: _LONGEST_QUOTATION - 1] + "…"


def _one_per_paragraph(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return tuple({rule.paragraph_id: rule for rule in rules}.values())
