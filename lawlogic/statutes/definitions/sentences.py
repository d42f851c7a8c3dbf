"""Definitions that are a sentence (「資料」とは、…をいう。) or an item of a list of terms."""

import re
from collections.abc import Iterator

from lawlogic.statutes.definitions.wordings import ScopeWords, Wording
from lawlogic.statutes.item_texts import POINTER, ItemText, items_below, listing
from lawlogic.statutes.law import Paragraph, Part
from lawlogic.statutes.wording import masked, without_parentheses

# この章において, 前項に規定する, この法律で
_SCOPE = re.compile(
    "(?:この|本|前|次|第|以下|附則)[^「]*?"
    "(?:において|における|で(?=、|「|次)|に規定する|にいう|中(?=、|「)|の(?=、?「)|ニ於テ)"
)
_QUOTED = re.compile("「＿+」")
_DEFINES = re.compile("(?:とは|トハ|ト称スルハ|と称するのは|というのは|は)[、，,]?$")
_PROVISO = ("ただし", "但")


def stated_definitions(paragraph: Paragraph) -> Iterator[Wording]:
    terms = [part for part in paragraph.parts if part.type == "EL" and part.layer == 1]
    if not terms:
        return
    items = items_below(paragraph.sentences, 0)
    by_start = {item.start: item for item in _flattened(items)}
    meanings = _meanings(paragraph)
    lead_scope = _scope(paragraph.sentences[0].text, 0)
    for part in terms:
        item = by_start.get(part.sentence)
        if item and item.has_columns:
            meaning = item.case_and_value()[1]
            for term in _terms(paragraph.sentences[part.sentence].text):
                yield Wording(part.sentence, 0, "list", term, meaning, lead_scope)
        elif (part.sentence, part.start) in meanings:
            meaning = meanings[part.sentence, part.start].text
            meaning += _provisos(paragraph, part.sentence)
            if POINTER.search(meaning):
                meaning += listing(item.children if item else items)
            opening = paragraph.sentences[part.sentence].text
            scope = _scope(opening, part.sentence) or lead_scope
            named = part.text[len(scope.text) :] if scope and _opens(part, scope) else part.text
            for term in _terms(_DEFINES.sub("", named).lstrip("、，,")):
                yield Wording(part.sentence, part.start, "sentence", term, meaning, scope)


def _opens(part: Part, scope: ScopeWords) -> bool:
    return part.sentence == scope.sentence and not part.start


def _flattened(items: list[ItemText]) -> Iterator[ItemText]:
    for item in items:
        yield item
        yield from _flattened(item.children)


def _meanings(paragraph: Paragraph) -> dict[tuple[int, int], Part]:
    """For the place of each term, the meaning in its own sentence."""
    meanings = {}
    for structure in paragraph.structures:
        if structure.kind == "definition":
            members = [paragraph.parts[index] for index in structure.parts]
            term = next(part for part in members if part.type == "EL")
            for part in members:
                if part.type == "ER" and part.layer == 1 and part.sentence == term.sentence:
                    meanings[term.sentence, term.start] = part
                    break
    return meanings


def _provisos(paragraph: Paragraph, index: int) -> str:
    following = paragraph.sentences[index + 1 : index + 2]
    return "".join(sentence.text for sentence in following if sentence.text.startswith(_PROVISO))


def _scope(sentence: str, index: int) -> ScopeWords | None:
    match = _SCOPE.match(masked(sentence))
    return ScopeWords(sentence[: match.end()], index, 0) if match else None


def _terms(words: str) -> list[str]:
    """The quoted terms, or else the words themselves."""
    quoted = [words[m.start() + 1 : m.end() - 1] for m in _QUOTED.finditer(masked(words))]
    return quoted or [term for term in [without_parentheses(words).strip("　")] if term]
