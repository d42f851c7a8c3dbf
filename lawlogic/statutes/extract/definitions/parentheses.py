"""Definitions in parentheses: （…をいう。）, （以下「…」という。） and （…を含む。以下同じ。）."""

import re
from collections.abc import Iterator

from lawlogic.statutes.extract.definitions.edges import meaning_start, term_of
from lawlogic.statutes.extract.definitions.wordings import ScopeWords, Wording
from lawlogic.statutes.law import Paragraph, Part
from lawlogic.statutes.syntax.brackets import Span, normalise
from lawlogic.statutes.syntax.item_texts import POINTER, items_below, listing
from lawlogic.statutes.syntax.wording import AND_OR, brackets_in, masked, quoted_terms

_CUE = re.compile("(?:い[うい]|同[じジシ]|称する|称ス|謂フ)[。、）)]")
_STATEMENT = re.compile("[^。]+。?")
# 以下この条において単に「利用者」という。
_NAMES = re.compile(
    "(?P<scope>(?:[^。]*?を除き、?)?以下(?:[^「]*(?:において|を除き))?|[^「]*において)?、?"
    "(?:これら?[をの](?:[^を「]+を)?|単に|それぞれ|総称して|併せて|あわせて|単ニ|之ヲ|、)*"
    f"(?P<terms>「＿+」(?:(?:、|{AND_OR})?「＿+」)*)(?:と(?:いう|いい、|総称する|略称する|称する)|ト(?:称ス|総称ス|謂フ))。?"
)
# 次項において同じ。
_SAME = re.compile(
    "(?:(?:[^。]*を除き、?)?以下[^。]*|[^。]*(?:において|について|に於て|ニ於テ)も?、?)同[じジシ]。?"
)
# Where one statement runs on into another: …とし、|以下「利用者」といい、|…に限る。
_RUNS_ON = re.compile(
    "(?<=[いしみりき]、)(?<!を除き、)(?=以下[^のと]|[次同第附][^「、]*において[「同])|(?<=」といい、)"
)
_MEANS = re.compile("(?:をいう|ヲ謂フ)(?:。|$)|をいい、")
_KIND_OF_CUE = {"を含む": "inclusion", "を除く": "exclusion", "に限る": "restriction"}
# Not a term: the parenthesis is about a longer phrase or a provision.
_NO_TERM = re.compile(
    "^(?:者|もの|こと|とき|場合|額|金額|日|期間|部分|事項|規定|.*[るたうの])$|[第前次同].*[条項号]|ただし書|[前後]段$"
)
# How far before its tagged start a phrase may begin. It keeps a long sentence linear.
_REACH = 500


def parenthetical_definitions(paragraph: Paragraph) -> Iterator[Wording]:
    heads: dict[tuple[int, int], Part] | None = None
    for index, sentence in enumerate(paragraph.sentences):
        text = sentence.text
        if ("）" not in text and ")" not in text) or not _CUE.search(text):
            continue
        if heads is None:
            heads = {(part.sentence, part.end): part for part in paragraph.parts if part.layer > 1}
        around = [(-1, len(text) + 1)]
        for start, end in brackets_in(normalise(text)):
            while around[-1][1] <= start:
                around.pop()
            if text[start] in "（(" and _CUE.search(text, start, end):
                head = heads.get((index, start))
                reach = (head.start if head else start) - _REACH
                before = text[max(around[-1][0] + 1, reach) : start]
                tagged = head.text if head and before.endswith(head.text) else None
                yield from _definitions(paragraph, index, (start + 1, end - 1), before, tagged)
            around.append((start, end))


def _definitions(
    paragraph: Paragraph, sentence: int, span: Span, before: str, head: str | None
) -> list[Wording]:
    """What the parenthesis with this inside defines. `head` is the end of `before`, as tagged."""
    start, end = span
    inside = paragraph.sentences[sentence].text[start:end]
    words = masked(inside)
    said, scope = "", None
    terms: list[str] = []
    for first, last in _statements(words):
        if names := _NAMES.fullmatch(words, first, last):
            terms = quoted_terms(inside[slice(*names.span("terms"))])
            if names["scope"]:
                scope = ScopeWords(inside[first : names.end("scope")], sentence, start + first)
        elif _SAME.fullmatch(words, first, last):
            scope = ScopeWords(inside[first:last].rstrip("。"), sentence, start + first)
        else:
            said += inside[first:last]
    if terms:
        kind = "short_name"
        tagged = len(before) - len(head) if head else None
        meaning = before[meaning_start(before, tagged, terms[0] if len(terms) == 1 else "") :]
        # Which words go with which of several names is left to the reader, with the parenthesis.
        said = said if len(terms) == 1 else inside
        if meaning and said:
            meaning += f"（{said.removesuffix('。') if said.endswith('号。') else said}）"
    else:
        kind, meaning = _kind(said, scope), said
        term = term_of(before, head, said) if kind else ""
        if term and ((kind == "parenthesis" and head) or not _NO_TERM.search(term)):
            terms = [term]
    if not terms or not meaning:
        return []
    if paragraph.sentences[-1].depth and POINTER.search(meaning):
        meaning += listing(items_below(paragraph.sentences, sentence))
    return [Wording(sentence, start, kind, term, meaning, scope) for term in terms]


def _kind(said: str, scope: ScopeWords | None) -> str:
    """The kind of definition that a parenthesis without a name makes. Empty if it makes none."""
    if _MEANS.search(masked(said)):
        return "parenthesis"
    return _KIND_OF_CUE.get(said.rstrip("。")[-3:], "") if scope else ""


def _statements(words: str) -> Iterator[tuple[int, int]]:
    for match in _STATEMENT.finditer(words):
        first, last = match.span()
        for runs_on in _RUNS_ON.finditer(words, first, last):
            yield first, runs_on.start()
            first = runs_on.start()
        yield first, last
