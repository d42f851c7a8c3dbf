"""Definitions: each term with its meaning and the provisions in which it holds."""

from operator import attrgetter

from lawlogic.statutes.extract.definitions.parentheses import parenthetical_definitions
from lawlogic.statutes.extract.definitions.scopes import Scopes
from lawlogic.statutes.extract.definitions.sentences import stated_definitions
from lawlogic.statutes.findings import Definition
from lawlogic.statutes.law import Law

_PLACE = attrgetter("sentence", "start")


def find_definitions(law: Law) -> tuple[Definition, ...]:
    """The definitions of an analysed law, in document order. Scopes need `law.references`."""
    scopes = None
    definitions = []
    for paragraph in law.paragraphs:
        if not paragraph.parts:
            continue
        wordings = [*stated_definitions(paragraph), *parenthetical_definitions(paragraph)]
        wordings.sort(key=_PLACE)
        for wording in wordings:
            scopes = scopes or Scopes(law)
            sentence = paragraph.sentences[wording.sentence]
            definitions.append(
                Definition(
                    paragraph.paragraph_id,
                    sentence.citation or paragraph.citation,
                    wording.kind,
                    wording.term,
                    wording.meaning,
                    wording.scope.text if wording.scope else None,
                    scopes.resolve(paragraph.paragraph_id, sentence.provision_id, wording.scope),
                )
            )
    return tuple(definitions)
