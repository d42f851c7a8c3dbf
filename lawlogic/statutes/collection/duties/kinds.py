"""The wider names under which an actor falls: a 管理票交付者 is a 事業者."""

import re
from collections.abc import Iterator, Sequence

from lawlogic.statutes.collection.duties.actors import Actors
from lawlogic.statutes.collection.duties.book import Book, StoredRule
from lawlogic.statutes.collection.duties.wording import lead
from lawlogic.statutes.collection.families import laws_above
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.findings import DUTIES
from lawlogic.statutes.syntax.parties import ANYONE, parties

# 前項「の規定により管理票を交付した者」, but not one who was only sent something
_HAS_DONE = re.compile(
    "(?:の規定によ[りる]|の|に規定する)(?![^、]*(?:通知|交付|送付|回付|委託|請求|報告)を受け)"
    "[^、]*?(?:をした|を受けた|[^ぁ-ん]した|うとする|をする)?者"
)
_VAGUE = ("者", ANYONE)


def kinds_of(
    library: Library, document_id: str, rule: StoredRule, actors: Sequence[str]
) -> list[str]:
    """Only definitions and citations count, so a 事業者以外の請負人 is no 事業者."""
    found = dict.fromkeys(actors)
    if "者" in actors:
        found |= dict.fromkeys(
            _earlier(library, document_id, rule, "".join(map(lead, rule.topics)))
        )
    waiting = list(found)
    while waiting:
        wider = [k for k in library.once(_defined_as, document_id, waiting.pop()) if k not in found]
        found |= dict.fromkeys(wider)
        waiting += wider
    return [kind for kind in found if kind not in actors and kind not in _VAGUE]


def _defined_as(library: Library, document_id: str, name: str) -> list[str]:
    """An order uses the terms of the laws above it."""
    if name in _VAGUE:
        return []
    for at in (document_id, *library.once(laws_above, document_id)):
        book = library.view(Book, at)
        if term := book.terms.get(name):
            heads = parties(term.phrase, book.names)
            for rule in book.by_paragraph.get(term.paragraph_id, ())[:1] if "者" in heads else ():
                heads += _earlier(library, at, rule, term.phrase)
            return heads
    return []


def _earlier(library: Library, document_id: str, rule: StoredRule, words: str) -> Iterator[str]:
    """The parties of the duty that a 者 is said to have performed."""
    references = [
        reference
        for reference in library.view(Book, document_id).references(rule)
        if (at := words.find(reference.text)) >= 0
        and _HAS_DONE.fullmatch(words.rstrip("はも、"), at + len(reference.text))
    ]
    for other, rules in library.once(Actors, document_id).cited(references):
        for duty in [each for each in rules if each.modality in DUTIES][:1]:
            yield from other.of(duty).actors
