"""Definitions: each term with its meaning and the provisions in which it holds."""

from lawlogic.statutes.extract.definitions.parentheses import parenthetical_definitions
from lawlogic.statutes.extract.definitions.scopes import Scopes
from lawlogic.statutes.extract.definitions.sentences import stated_definitions
from lawlogic.statutes.extract.references import References
from lawlogic.statutes.findings import Definition
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import printed


def find_definitions(
    paragraph: ParsedParagraph, references: References, scopes: Scopes
) -> list[Definition]:
    if not paragraph.parts:
        return []
    wordings = [*stated_definitions(paragraph), *parenthetical_definitions(paragraph)]
    wordings.sort(key=lambda wording: (wording.place.sentence.index, wording.place.start))
    return [
        Definition(
            paragraph.source.paragraph_id,
            place.sentence.source.citation or paragraph.source.citation,
            kind,
            printed(term),
            printed(meaning),
            scope.printed if scope else None,
            scopes.resolve(place.sentence.source.provision_id, scope, references),
        )
        for place, kind, term, meaning, scope in wordings
    ]
