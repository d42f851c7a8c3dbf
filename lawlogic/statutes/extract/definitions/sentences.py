"""Definitions that are a sentence (「資料」とは、…をいう。) or an item of a list of terms."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lawlogic.statutes.extract.definitions.wordings import Wording
from lawlogic.statutes.syntax.items import GLOSSARY, listing
from lawlogic.statutes.syntax.lexicon import QUOTED_TERMS
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence, Phrase, Words

# この章において, 前項に規定する, この法律で
_SCOPE = re.compile(
    "(?:この|本|前|次|第|以下|附則)[^「]*?"
    "(?:において|における|で(?=、|「|次)|に規定する|にいう|中(?=、|「)|の(?=、?「)|ニ於テ)"
)
_DEFINES = re.compile("(?:とは|トハ|ト称スルハ|と称するのは|というのは|は)、?$")
# 「分館」とは, 「図書」又は「地図」とは
_QUOTED_TERMS = re.compile(f"{QUOTED_TERMS}とは、?")


def stated_definitions(paragraph: ParsedParagraph) -> Iterator[Wording]:
    tagged = [part for part in paragraph.parts if part.type == "EL" and part.layer == 1]
    if paragraph.root.items:
        yield from _listed(paragraph, {part.sentence for part in tagged})
    for sentence in paragraph.sentences:
        if not tagged and "」とは" not in sentence.text:
            continue
        spans = [match.span() for match in _QUOTED_TERMS.finditer(sentence.masked)]
        spans += [
            (p.start, p.end)
            for p in tagged
            if p.sentence == sentence.index and "」とは" not in p.text
        ]
        if spans:
            yield from _in_sentence(paragraph, sentence, sorted(spans))


def _listed(paragraph: ParsedParagraph, tagged: set[int]) -> Iterator[Wording]:
    lead = paragraph.sentences[0]
    if GLOSSARY.search(lead.text):
        tagged |= {item.start for item in paragraph.root.items}
    for item in paragraph.root.below() if tagged else ():
        if item.start in tagged and item.has_value:
            named, meaning = item.own[0].phrase(), item.case_and_value()[1]
            for term in _terms(named):
                yield Wording(named, "list", term, meaning, _scope(lead.phrase()))


def _in_sentence(
    paragraph: ParsedParagraph, sentence: ParsedSentence, spans: list[tuple[int, int]]
) -> Iterator[Wording]:
    """Each span runs through its とは. The meaning goes on to the next."""
    text, following = sentence.text, paragraph.sentences[sentence.index + 1 : sentence.index + 2]
    scope = _scope(sentence.phrase()) or _scope(paragraph.sentences[0].phrase())
    for (start, end), (stop, _) in pairwise([*spans, (len(text), 0)]):
        place, meant = sentence.phrase(start, end), sentence.phrase(end, stop)
        if not meant.text or not (defines := _DEFINES.search(place.text)):
            continue
        named = place.cut(0, defines.start())
        # 第三条の「図書」とは…をいい、第四条の「地図」とは…
        opening = 0 if start == spans[0][0] else text.rfind("、", 0, start) + 1
        if own := _scope(sentence.phrase(opening, end)):
            scope, named = own, sentence.phrase(max(start, own.end), named.end)
        if stop < len(text) and "、" in meant.text:
            meant = meant.cut(0, meant.text.rindex("、") + 1)
        meaning = [meant, *(each.phrase() for each in following if each.is_proviso)]
        points = any(
            map(paragraph.points_to_items, meaning + [sentence.phrase()] * (stop == len(text)))
        )
        items = listing(paragraph.items_below(sentence)) if points else []
        for term in _terms(named.cut(len(named.text) - len(named.text.lstrip("、　")))):
            yield Wording(place, "sentence", term, [*meaning, *items], scope)


def _scope(words: Phrase) -> Phrase | None:
    match = _SCOPE.match(words.masked)
    return words.cut(0, match.end()) if match else None


def _terms(named: Phrase) -> list[Words]:
    """The quoted terms, or else the words themselves."""
    pieces: Words = [piece for piece in named.without("　").outside_parentheses() if piece.text]
    return [[term] for term in named.quotations()] or ([pieces] if pieces else [])
