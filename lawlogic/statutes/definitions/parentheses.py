"""Definitions in parentheses: （…をいう。）, （以下「…」という。） and （…を含む。以下同じ。）."""

import re
from collections.abc import Iterator

from lawlogic.statutes.brackets import Span, bracket_spans, normalise
from lawlogic.statutes.definitions.edges import meaning_start, term_of
from lawlogic.statutes.definitions.wordings import ScopeWords, Wording
from lawlogic.statutes.item_texts import POINTER, items_below, listing
from lawlogic.statutes.law import Paragraph, Part
from lawlogic.statutes.wording import masked

_CUE = re.compile("(?:い[うい]|同[じジシ]|称する|称ス|謂フ)[。、）)]")
_STATEMENT = re.compile("[^。]+。?")
# 以下この条において単に「利用者」という。
_NAMES = re.compile(
    "(?P<scope>(?:[^。]*?を除き、?)?以下(?:[^「]*において)?|[^「]*において)?、?"
    "(?:これら?[をの](?:[^を「]+を)?|単に|総称して|併せて|あわせて|単ニ|之ヲ|、)*"
    "(?P<term>「＿+」)(?:と(?:いう|いい、|総称する|略称する|称する)|ト(?:称ス|総称ス|謂フ))。?"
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
        for start, end in bracket_spans(normalise(text)):
            while around[-1][1] <= start:
                around.pop()
            if text[start] in "（(" and _CUE.search(text, start, end):
                head = heads.get((index, start))
                reach = (head.start if head else start) - _REACH
                before = text[max(around[-1][0] + 1, reach) : start]
                tagged = head.text if head and before.endswith(head.text) else None
                if wording := _definition(paragraph, index, (start + 1, end - 1), before, tagged):
                    yield wording
            around.append((start, end))


def _definition(
    paragraph: Paragraph, sentence: int, span: Span, before: str, head: str | None
) -> Wording | None:
    """What the parenthesis with this inside defines. `head` is the end of `before`, as tagged."""
    start, end = span
    inside = paragraph.sentences[sentence].text[start:end]
    words = masked(inside)
    said, name, scope = "", None, None
    for first, last in _statements(words):
        if names := _NAMES.fullmatch(words, first, last):
            name = inside[names.start("term") + 1 : names.end("term") - 1]
            if names["scope"]:
                scope = ScopeWords(inside[first : names.end("scope")], sentence, start + first)
        elif _SAME.fullmatch(words, first, last):
            scope = ScopeWords(inside[first:last].rstrip("。"), sentence, start + first)
        else:
            said += inside[first:last]
    if name:
        kind, term = "short_name", name
        meaning = before[meaning_start(before, len(before) - len(head) if head else None, name) :]
        if meaning and said:
            meaning += f"（{said.removesuffix('。') if said.endswith('号。') else said}）"
    elif said and _MEANS.search(masked(said)):
        kind, term, meaning = "parenthesis", term_of(before, head, said), said
    elif scope and (cue := said.rstrip("。")[-3:]) in _KIND_OF_CUE:
        kind, term, meaning = _KIND_OF_CUE[cue], term_of(before, head, said), said
    else:
        return None
    if not name and (kind != "parenthesis" or not head) and _NO_TERM.search(term):
        return None
    if paragraph.sentences[-1].depth and POINTER.search(meaning):
        meaning += listing(items_below(paragraph.sentences, sentence))
    return Wording(sentence, start, kind, term, meaning, scope) if term and meaning else None


def _statements(words: str) -> Iterator[tuple[int, int]]:
    for match in _STATEMENT.finditer(words):
        first, last = match.span()
        for runs_on in _RUNS_ON.finditer(words, first, last):
            yield first, runs_on.start()
            first = runs_on.start()
        yield first, last
