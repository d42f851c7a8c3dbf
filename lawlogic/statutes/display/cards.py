"""A rule as labelled lines: who, when, what, except, and the rules that it is linked with."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from lawlogic.statutes.findings import Link, Route, Rule, Sanction, for_employer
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
_ROUTES = {"direct": "the breach itself", "order": "disobeying an order"}
_INFERRED = "inferred from the wording"
# Another rule is only quoted this far. Its citation leads to the rest.
_LONGEST_QUOTATION = 120

_Linked = Sequence[tuple[Link, Rule]]


class Cited(NamedTuple):
    citation: str
    provision_id: str


class Line(NamedTuple):
    """One line of a card. A view may translate `label` and `remarks`, and word a sanction anew."""

    label: str
    text: str
    cited: tuple[Cited, ...] = ()
    remarks: tuple[str, ...] = ()
    sanction: Sanction | None = None  # what `text` describes

    @property
    def words(self) -> str:
        remarks = ", ".join(self.remarks)
        if self.text and remarks and not self.sanction:  # The text is the law's own.
            return f"{self.text} ({remarks})"
        return ", ".join(filter(None, [self.text, remarks]))


class Card(NamedTuple):
    rule: Rule
    lines: list[Line]


class _Around(NamedTuple):
    """What a penalty's routes refer to: citations by provision, and sanctions by rule."""

    citations: Mapping[str, str] = {}
    sanctions: Mapping[str, Sanction] = {}


_ALONE = _Around()


def cards_by_paragraph(law: Law) -> dict[str, list[Card]]:
    """The cards of a law's rules, by paragraph id. They leave out `law_wide_lines`."""
    rules = {rule.rule_id: rule for rule in law.rules}
    incoming: dict[str, list[tuple[Link, Rule]]] = defaultdict(list)
    outgoing: dict[str, list[tuple[Link, Rule]]] = defaultdict(list)
    sanctions = {rule.rule_id: rule.sanction for rule in law.rules if rule.sanction}
    order = {rule_id: index for index, rule_id in enumerate(rules)}
    for link in sorted(law.links, key=lambda x: (order[x.rule_id], order[x.target_rule_id])):
        if not link.law_wide:
            incoming[link.target_rule_id].append((link, rules[link.rule_id]))
        outgoing[link.rule_id].append((link, rules[link.target_rule_id]))
        if link.relation == "same_as" and link.target_rule_id in sanctions:
            sanctions.setdefault(link.rule_id, sanctions[link.target_rule_id])
    around = _Around({each.provision_id: each.citation for each in law.provisions}, sanctions)
    cards: dict[str, list[Card]] = defaultdict(list)
    for rule in law.rules:
        cards[rule.paragraph_id].append(
            card_of(rule, incoming[rule.rule_id], outgoing[rule.rule_id], around)
        )
    return dict(cards)


def law_wide_lines(law: Law) -> list[Line]:
    """The exemptions from the whole law, which a view shows once."""
    exempting = {link.rule_id for link in law.links if link.law_wide}
    rules = (rule for rule in law.rules if rule.rule_id in exempting)
    return list(dict.fromkeys(Line("except", _quote(rule), (_cite(rule),)) for rule in rules))


def card_of(
    rule: Rule, incoming: _Linked = (), outgoing: _Linked = (), around: _Around = _ALONE
) -> Card:
    """A rule's card, given the links that act on it and its own, each with the other rule."""
    lines = [Line("who", rule.actor)] if rule.actor else []
    lines += (Line("about", topic) for topic in rule.topics if topic.rstrip("は、") != rule.actor)
    lines += _condition_lines(rule, "if", first="when", further="and")
    lines += _condition_lines(rule, "even_if", first="even if", further="even if")
    lines.append(Line("what", rule.effect))
    if rule.sanction:
        lines.append(Line("sanction", _describe(rule.sanction), sanction=rule.sanction))
    # A penalty is short, and would be lost below a long list of exceptions.
    lines += _penalty_lines(rule, incoming, around)
    lines += _condition_lines(rule, "unless", first="except", further="except")
    return Card(rule, [*lines, *_incoming_lines(rule, incoming), *_outgoing_lines(rule, outgoing)])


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


def _penalty_lines(rule: Rule, links: _Linked, around: _Around) -> Iterator[Line]:
    """Each penalty with its offences. The employer's come last, each followed by its routes."""
    alike: dict[Line, list[tuple[Link, Rule, Route | None]]] = defaultdict(list)
    for link, other in sorted(links, key=lambda pair: pair[0].via == "dual"):
        for route in (link.routes or [None]) if link.relation == "penalises" else ():
            sanction = around.sanctions.get(other.rule_id, other.sanction)
            if link.via == "dual" and route and sanction:
                sanction = for_employer(sanction, around.sanctions.get(route.penalty_rule_id))
            via = "order" if route and route.via == "order" and link.via != "dual" else link.via
            remarks = (*filter(None, [_VIA.get(via)]), *_doubt(link))
            text = _describe(sanction) if sanction else other.effect
            alike[Line("penalty", text, (), remarks, sanction)].append((link, other, route))
    for line, ways in alike.items():
        cited: list[Cited] = []
        routes: dict[str, list[Cited]] = defaultdict(list)
        for link, other, route in ways:
            offence = _cite(other)
            if route and route.offence_id in around.citations:
                offence = Cited(around.citations[route.offence_id], route.offence_id)
            if route and link.via == "dual":
                routes[route.via].append(offence)
            cited.append(_cite(other) if link.via == "dual" else offence)
        yield line._replace(cited=_elsewhere(rule, cited))
        for via, offences in sorted(routes.items()):
            yield Line("for", "", tuple(dict.fromkeys(offences)), (_ROUTES[via],))


def _incoming_lines(rule: Rule, links: _Linked) -> Iterator[Line]:
    for relation, (label, _) in _RELATIONS.items():
        alike: dict[Line, list[Rule]] = defaultdict(list)
        for link, other in links:
            if link.relation == relation != "penalises":
                # The words of a rule that applies this one would say little about it.
                text = "" if relation == "applies" else _quote(other)
                alike[Line(label, text, (), _doubt(link))].append(other)
        yield from (_linked_line(rule, line, others) for line, others in alike.items())


def _outgoing_lines(rule: Rule, links: _Linked) -> Iterator[Line]:
    for relation, (_, label) in _RELATIONS.items():
        alike: dict[Line, list[Rule]] = defaultdict(list)
        for link, other in links:
            if link.relation == relation:
                remarks = ("the whole law",) if link.law_wide else _doubt(link)
                alike[Line(label, "", (), remarks)] += [] if link.law_wide else [other]
        yield from (_linked_line(rule, line, others) for line, others in alike.items())


def _linked_line(rule: Rule, line: Line, others: list[Rule]) -> Line:
    here = [other for other in others if other.paragraph_id == rule.paragraph_id]
    if here and not line.text:
        own = f"the {here[-1].modality.replace('_', ' ')} rule of this paragraph"
        line = line._replace(remarks=(own, *line.remarks))
    return line._replace(cited=_elsewhere(rule, map(_cite, others)))


def _elsewhere(rule: Rule, cited: Iterable[Cited]) -> tuple[Cited, ...]:
    """Each other provision is cited once. The rule's own paragraph needs no citation."""
    return tuple(each for each in dict.fromkeys(cited) if each.provision_id != rule.paragraph_id)


def _cite(rule: Rule) -> Cited:
    return Cited(rule.citation, rule.paragraph_id)


def _doubt(link: Link) -> tuple[str, ...]:
    return (_INFERRED,) if link.inferred else ()


def _quote(rule: Rule) -> str:
    text = rule.text.replace("\n", "　")
    return text if len(text) <= _LONGEST_QUOTATION else text[: _LONGEST_QUOTATION - 1] + "…"
