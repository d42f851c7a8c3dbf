"""From a parsed and grouped law to its references, rules, definitions and links."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from lawlogic.errors import Failure, InputError
from lawlogic.statutes.cues import Cues
from lawlogic.statutes.extract.cues import CueFinder, joined
from lawlogic.statutes.extract.definitions import find_definitions
from lawlogic.statutes.extract.definitions.scopes import Scopes
from lawlogic.statutes.extract.links import MAX_LINKS, merged, passes
from lawlogic.statutes.extract.links.index import LawIndex
from lawlogic.statutes.extract.references import References, Resolver
from lawlogic.statutes.extract.rules import find_rules
from lawlogic.statutes.extract.rules.parsed import ParsedRule
from lawlogic.statutes.findings import Definition, Link, Rule
from lawlogic.statutes.law import Law
from lawlogic.statutes.syntax.paragraph import ParsedLaw


class _Findings(NamedTuple):
    references: References
    parsed_rules: list[ParsedRule]
    rules: list[Rule]
    definitions: list[Definition]
    cues: Cues


def find_all(parsed: ParsedLaw) -> Law:
    """An error in one paragraph fails that paragraph, which then has no findings."""
    paragraphs = {each.source.paragraph_id: each for each in parsed.paragraphs}
    resolver, scopes = Resolver(parsed.outline), Scopes(parsed.outline)
    cue_finder = CueFinder(parsed.law)
    found: dict[str, _Findings] = {}
    links: list[Link] = []

    def fail(paragraph_id: str, error: Exception) -> None:
        if isinstance(error, MemoryError):  # No fault of the paragraph, so the law is tried again.
            raise error
        paragraphs[paragraph_id] = paragraphs[paragraph_id].failed(Failure.of(error, "Extract"))
        found.pop(paragraph_id, None)

    for paragraph_id, paragraph in paragraphs.items():
        try:
            references, rules = resolver.resolve(paragraph), find_rules(paragraph)
            definitions = find_definitions(paragraph, references, scopes)
            cues = cue_finder.find(paragraph, references)
            found[paragraph_id] = _Findings(
                references, rules, [r.row() for r in rules], definitions, cues
            )
        except Exception as error:
            fail(paragraph_id, error)

    references = {c: rows for each in found.values() for c, rows in each.references.items()}
    rules = [rule for each in found.values() for rule in each.parsed_rules]
    for paragraph_id, find_links in passes(LawIndex(parsed, rules, references), links):
        try:
            if paragraph_id in found:
                links += islice(find_links(paragraphs[paragraph_id]), MAX_LINKS + 1 - len(links))
        except Exception as error:
            fail(paragraph_id, error)
        if len(links) > MAX_LINKS:  # With only some of them, a duty would seem to have no penalty.
            message = f"The law's rules have more than the limit of {MAX_LINKS:,} links."
            raise InputError("too_many_links", message)

    rows = tuple([rule for each in found.values() for rule in each.rules])
    return replace(
        parsed.law,
        paragraphs=tuple([paragraph.result() for paragraph in paragraphs.values()]),
        rules=rows,
        cues=joined([each.cues for each in found.values()], parsed.outline),
        links=merged(links, {rule.rule_id for rule in rows}),
        definitions=tuple([row for each in found.values() for row in each.definitions]),
        references=tuple(
            [row for each in found.values() for rows in each.references.values() for row in rows]
        ),
    )
