"""Definitions that are a sentence (「資料」とは、…をいう。) or an item of a list of terms."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lawlogic.statutes.extract.definitions.wordings import ScopeWords, Wording
from lawlogic.statutes.law import Paragraph
from lawlogic.statutes.syntax.brackets import Span
from lawlogic.statutes.syntax.item_texts import GLOSSARY, POINTER, ItemText, items_below, listing
from lawlogic.statutes.syntax.wording import (
    AND_OR,
    COMMAS,
    PROVISO,
    masked,
    quoted_terms,
    without_parentheses,
)

# この章において, 前項に規定する, この法律で
_SCOPE = re.compile(
    "(?:この|本|前|次|第|以下|附則)[^「]*?"
    "(?:において|における|で(?=、|「|次)|に規定する|にいう|中(?=、|「)|の(?=、?「)|ニ於テ)"
)
_DEFINES = re.compile("(?:とは|トハ|ト称スルハ|と称するのは|というのは|は)[、，,]?$")
# 「分館」とは, 「図書」又は「地図」とは
_QUOTED_TERMS = re.compile(f"「＿+」(?:(?:、|{AND_OR})?「＿+」)*とは、?")


def stated_definitions(paragraph: Paragraph) -> Iterator[Wording]:
    sentences = paragraph.sentences
    tagged = [part for part in paragraph.parts if part.type == "EL" and part.layer == 1]
    if sentences[-1].depth and (tagged or GLOSSARY.search(sentences[0].text)):
        yield from _listed(paragraph, {part.sentence for part in tagged})
    for index, sentence in enumerate(sentences):
        if not tagged and "」とは" not in sentence.text:
            continue
        spans = [match.span() for match in _QUOTED_TERMS.finditer(masked(sentence.text))]
        spans += [
            (p.start, p.end) for p in tagged if p.sentence == index and "」とは" not in p.text
        ]
        if spans:
            yield from _in_sentence(paragraph, index, sorted(spans))


def _listed(paragraph: Paragraph, tagged: set[int]) -> Iterator[Wording]:
    lead = paragraph.sentences[0].text
    items, scope = items_below(paragraph.sentences, 0), _scope(lead, 0, 0)
    entries = tagged | {item.start for item in items} if GLOSSARY.search(lead) else tagged
    for item in _flattened(items):
        if item.has_columns and item.start in entries:
            term, meaning = item.case_and_value()
            for name in _terms(term.partition("\n")[0]):
                yield Wording(item.start, 0, "list", name, meaning, scope)


def _in_sentence(paragraph: Paragraph, index: int, spans: list[Span]) -> Iterator[Wording]:
    """Each span runs through its とは. The meaning goes on to the next."""
    text = paragraph.sentences[index].text
    scope = _scope(text, index, 0) or _scope(paragraph.sentences[0].text, 0, 0)
    for (start, end), (stop, _) in pairwise([*spans, (len(text), 0)]):
        named, meaning = text[start:end], text[end:stop]
        if not meaning or not _DEFINES.search(named):
            continue
        # 第三条の「図書」とは…をいい、第四条の「地図」とは…
        opening = 0 if start == spans[0][0] else text.rfind("、", 0, start) + 1
        if own := _scope(text[opening:end], index, opening):
            scope, named = own, text[max(start, opening + len(own.text)) : end]
        if stop < len(text) and "、" in meaning:
            meaning = meaning[: meaning.rindex("、") + 1]
        meaning += _proviso(paragraph, index)
        if POINTER.search(meaning):
            meaning += listing(items_below(paragraph.sentences, index))
        for name in _terms(_DEFINES.sub("", named).lstrip(COMMAS)):
            yield Wording(index, start, "sentence", name, meaning, scope)


def _flattened(items: list[ItemText]) -> Iterator[ItemText]:
    for item in items:
        yield item
        yield from _flattened(item.children)


def _proviso(paragraph: Paragraph, index: int) -> str:
    following = paragraph.sentences[index + 1 : index + 2]
    return "".join(sentence.text for sentence in following if sentence.text.startswith(PROVISO))


def _scope(words: str, sentence: int, start: int) -> ScopeWords | None:
    match = _SCOPE.match(masked(words))
    return ScopeWords(words[: match.end()], sentence, start) if match else None


def _terms(words: str) -> list[str]:
    """The quoted terms, or else the words themselves."""
    bare = without_parentheses(words).strip("　")
    return quoted_terms(words) or ([bare] if bare else [])
