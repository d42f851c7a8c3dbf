"""Definitions that are a sentence (「資料」とは、…をいう。) or an item of a list of terms."""

import re
from collections.abc import Iterator

from lawlogic.statutes.definitions.wordings import ScopeWords, Wording
from lawlogic.statutes.item_texts import POINTER, ItemText, items_below, listing
from lawlogic.statutes.law import Paragraph
from lawlogic.statutes.wording import masked, without_parentheses

# この章において, 前項に規定する, この法律で
_SCOPE = re.compile(
    "(?:この|本|前|次|第|以下|附則)[^「]*?"
    "(?:において|における|で(?=、|「|次)|に規定する|にいう|中(?=、|「)|の(?=、?「)|ニ於テ)"
)
_QUOTED = re.compile("「＿+」")
_DEFINES = re.compile("(?:とは|トハ|ト称スルハ|と称するのは|というのは|は)[、，,]?$")
_GLOSSARY = re.compile("用語の(?:意義|定義)は")
_PROVISO = ("ただし", "但")


def stated_definitions(paragraph: Paragraph) -> Iterator[Wording]:
    terms = [
        part
        for part in paragraph.parts
        if part.layer == 1 and (part.type == "EL" or part.text.endswith("」とは、"))
    ]
    is_glossary = paragraph.sentences[-1].depth and _GLOSSARY.search(paragraph.sentences[0].text)
    if not terms and not is_glossary:
        return
    items = items_below(paragraph.sentences, 0)
    by_start = {item.start: item for item in _flattened(items)}
    lead_scope = _scope(paragraph.sentences[0].text, 0)
    listed = {part.sentence for part in terms} | {item.start for item in items if is_glossary}
    for item in by_start.values():
        if item.has_columns and item.start in listed:
            term, meaning = item.case_and_value()
            for name in _terms(term.partition("\n")[0]):
                yield Wording(item.start, 0, "list", name, meaning, lead_scope)
    for part, following in zip(terms, [*terms[1:], None], strict=False):
        text = paragraph.sentences[part.sentence].text
        end = following.start if following and following.sentence == part.sentence else len(text)
        meaning = text[part.end : end]
        if not meaning or not _DEFINES.search(part.text):
            continue
        meaning += _proviso(paragraph, part.sentence)
        if POINTER.search(meaning):
            meaning += listing(items_below(paragraph.sentences, part.sentence))
        scope = _scope(text, part.sentence)
        named = part.text[len(scope.text) :] if scope and not part.start else part.text
        for name in _terms(_DEFINES.sub("", named).lstrip("、，,")):
            yield Wording(part.sentence, part.start, "sentence", name, meaning, scope or lead_scope)


def _flattened(items: list[ItemText]) -> Iterator[ItemText]:
    for item in items:
        yield item
        yield from _flattened(item.children)


def _proviso(paragraph: Paragraph, index: int) -> str:
    following = paragraph.sentences[index + 1 : index + 2]
    return "".join(sentence.text for sentence in following if sentence.text.startswith(_PROVISO))


def _scope(sentence: str, index: int) -> ScopeWords | None:
    match = _SCOPE.match(masked(sentence))
    return ScopeWords(sentence[: match.end()], index, 0) if match else None


def _terms(words: str) -> list[str]:
    """The quoted terms, or else the words themselves."""
    quoted = [words[m.start() + 1 : m.end() - 1] for m in _QUOTED.finditer(masked(words))]
    return quoted or [term for term in [without_parentheses(words).strip("　")] if term]
