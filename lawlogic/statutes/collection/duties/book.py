"""What the first stage found in one law, arranged for finding its duties."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from lawlogic.statutes.collection.duties.wording import plain
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.findings import DUTIES, Condition, Reference, Route, Sanction
from lawlogic.statutes.syntax.parties import is_agent, parties

T = TypeVar("T")

_ONLY_ANSWERS = re.compile("(?:責任|責務|責め?)(?:を負う|を有する|に任ずる)(?:ものとする)?。$")
_MEANS = ("をいう。", "をいい、")


@dataclass(frozen=True, slots=True)
class StoredRule:
    """The columns of `rules` that duties need."""

    paragraph_id: str
    rule_id: str
    sentence_index: int
    citation: str
    actor: str | None
    topics: tuple[str, ...]
    conditions: tuple[Condition, ...]
    effect: str
    modality: str
    sanction: Sanction | None
    text: str
    confidence: float
    item_id: str | None

    @property
    def is_duty(self) -> bool:
        """Being liable or responsible is nothing to do."""
        return self.modality in DUTIES and not _ONLY_ANSWERS.search(self.effect[-12:])


@dataclass(frozen=True, slots=True)
class StoredLink:
    rule_id: str
    relation: str
    target_rule_id: str
    via: str
    routes: tuple[Route, ...]
    law_wide: bool
    inferred: bool


@dataclass(frozen=True, slots=True)
class Term:
    paragraph_id: str
    kind: str
    term: str
    meaning: str

    @property
    def phrase(self) -> str:
        """The noun phrase that the term stands for."""
        words = plain(self.meaning.partition("\n")[0])
        for ending in _MEANS:
            words = words.partition(ending)[0]
        return words


class Book:
    """Get one by `library.view(Book, id)`. Rules inside parentheses are not in it."""

    def __init__(self, library: Library, document_id: str) -> None:
        self._library = library
        self.document_id = document_id

    @cached_property
    def rules(self) -> Mapping[str, StoredRule]:
        rules = self._library.rows(self.document_id, "rules", StoredRule, nested=[False])
        return {rule.rule_id: rule for rule in rules}

    @cached_property
    def by_paragraph(self) -> Mapping[str, Sequence[StoredRule]]:
        return grouped(self.rules.values(), lambda rule: rule.paragraph_id)

    @cached_property
    def links(self) -> Sequence[StoredLink]:
        relations = ["exception_to", "overrides", "same_as", "penalises"]
        return self._library.rows(self.document_id, "links", StoredLink, relation=relations)

    @cached_property
    def incoming(self) -> Mapping[str, Sequence[StoredLink]]:
        return grouped(self.links, lambda link: link.target_rule_id)

    @cached_property
    def repeats(self) -> Mapping[str, Sequence[StoredRule]]:
        """What each 同様とする is the same as."""
        found = grouped((k for k in self.links if k.relation == "same_as"), lambda k: k.rule_id)
        return {at: [self.rules[k.target_rule_id] for k in links] for at, links in found.items()}

    @cached_property
    def terms(self) -> Mapping[str, Term]:
        """A term that is defined twice has its first meaning."""
        kinds = ["sentence", "list", "parenthesis", "short_name"]
        rows = self._library.rows(self.document_id, "definitions", Term, kind=kinds)
        return {row.term: row for row in reversed(rows)}

    @cached_property
    def names(self) -> Mapping[str, bool]:
        """The terms that are parties although no word list could tell, or that have hiragana."""
        return {
            term: True
            for term, row in self.terms.items()
            if (not term.isalpha() or min(term) < "ゟ" if is_agent(term) else _is_a_person(row))
        }

    def references(self, rule: StoredRule) -> list[Reference]:
        """Those of the rule's sentence, in reading order, each with its plain text."""
        return [
            replace(row, text=plain(row.text)) if not row.text.isalpha() else row
            for row in self._references.get(rule.paragraph_id, ())
            if row.sentence_index == rule.sentence_index
        ]

    def under(self, provision_id: str) -> Sequence[StoredRule]:
        """The rules of a provision. For an item, those of its paragraph."""
        if provision_id in self.by_paragraph:
            return self.by_paragraph[provision_id]
        library, at = self._library, self.document_id
        around = library.lineage(at, provision_id)[1:]
        provisions = (*around, *library.under(at, provision_id))
        return [r for each in provisions for r in self.by_paragraph.get(each.provision_id, ())]

    @cached_property
    def _references(self) -> Mapping[str, Sequence[Reference]]:
        """Only a rule with no actor, a vague one or a loan from elsewhere is read further."""
        wanted = {
            rule.paragraph_id
            for rule in self.rules.values()
            if rule.modality in _MAY_LEAD_ON and (rule.actor or "者").endswith("者")
        }
        wanted |= {
            rule.paragraph_id for rule in self.rules.values() if _POINTS_ON.search(rule.effect)
        }
        wanted |= {term.paragraph_id for term in self.terms.values() if term.meaning[-1:] == "者"}
        rows = self._library.rows(self.document_id, "references", Reference, paragraph_id=wanted)
        return grouped(rows, lambda row: row.paragraph_id)


_MAY_LEAD_ON = (*DUTIES, "expectation", "permission", "declarative")
_POINTS_ON = re.compile("準用|の規定に(?:より、|準じ)|例により|の期間[内中]に")


def grouped(items: Iterable[T], key: Callable[[T], str]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def _is_a_person(row: Term) -> bool:
    ending = row.meaning.removesuffix("をいう。")[-8:]
    return (ending.endswith(("もの", "）")) or is_agent(ending)) and bool(parties(row.phrase))
