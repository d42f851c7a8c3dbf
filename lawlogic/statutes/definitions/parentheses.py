"""Definitions in parentheses: （…をいう。）, （以下「…」という。） and （…を含む。以下同じ。）."""

import re
from collections.abc import Iterator

from lawlogic.statutes.brackets import bracket_spans, normalise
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
_SAME = re.compile("(?:以下[^。]*|[^。]*(?:において|について|に於て|ニ於テ)も?、?)同[じジシ]。?")
# Where one statement runs on into another: …とし、|以下「利用者」といい、|…に限る。
_RUNS_ON = re.compile(
    "(?<=[いしみりき]、)(?<!を除き、)(?=以下[^のと]|[次同第附][^「、]*において「)|(?<=」といい、)"
)
_MEANS = re.compile("(?:をいう|ヲ謂フ)(?:。|$)|をいい、")
_KIND_OF_CUE = {"を含む": "inclusion", "を除く": "exclusion", "に限る": "restriction"}
# Not a term: the parenthesis is about a longer phrase or a provision.
_NO_TERM = re.compile(
    "^(?:者|もの|こと|とき|場合|額|金額|日|期間|部分|事項|規定|.*[ぁ-ん])$|[第前次同].*[条項号]|ただし書|[前後]段$"
)
_HEAD_TYPES = ("ER", "EL", "Ob", "RepO", "C")


def parenthetical_definitions(paragraph: Paragraph) -> Iterator[Wording]:
    heads: dict[tuple[int, int], Part] | None = None
    for index, sentence in enumerate(paragraph.sentences):
        if ("）" not in sentence.text and ")" not in sentence.text) or not _CUE.search(
            sentence.text
        ):
            continue
        if heads is None:
            heads = {
                (part.sentence, part.end): part
                for part in paragraph.parts
                if part.layer > 1 and part.type in _HEAD_TYPES
            }
        around = [(-1, len(sentence.text) + 1)]
        for start, end in bracket_spans(normalise(sentence.text)):
            while around[-1][1] <= start:
                around.pop()
            head = heads.get((index, start))
            if head and _CUE.search(sentence.text, start, end):
                yield from _definitions(paragraph, head, min(around[-1][0] + 1, head.start), end)
            around.append((start, end))


def _definitions(paragraph: Paragraph, head: Part, opening: int, end: int) -> Iterator[Wording]:
    """The definitions of the parenthesis that follows `head` and closes at `end`.

    The head's own sentence, or the parenthesis around it, begins at `opening`.
    """
    before = paragraph.sentences[head.sentence].text[opening : head.end]
    start = head.end + 1
    inside = paragraph.sentences[head.sentence].text[start : end - 1]
    words = masked(inside)
    said, name, scope = "", None, None
    for first, last in _statements(words):
        if names := _NAMES.fullmatch(words, first, last):
            name = inside[names.start("term") + 1 : names.end("term") - 1]
            if names["scope"]:
                scope = ScopeWords(inside[first : names.end("scope")], head.sentence, start + first)
        elif _SAME.fullmatch(words, first, last):
            scope = ScopeWords(inside[first:last].rstrip("。"), head.sentence, start + first)
        else:
            said += inside[first:last]

    def wording(kind: str, term: str, meaning: str) -> Wording:
        return Wording(
            head.sentence, start, kind, term, _with_items(paragraph, head, meaning), scope
        )

    if name:
        meaning = before[meaning_start(before, head.start - opening) :]
        if said:
            meaning += f"（{said.removesuffix('。') if said.endswith('号。') else said}）"
        yield wording("short_name", name, meaning)
    elif said and _MEANS.search(masked(said)):
        yield wording("parenthesis", term_of(before, head.text, said), said)
    elif scope and said and not _NO_TERM.search(head.text):
        kind = _KIND_OF_CUE.get(said.rstrip("。")[-3:])
        if kind:
            yield wording(kind, head.text, said)


def _statements(words: str) -> Iterator[tuple[int, int]]:
    for match in _STATEMENT.finditer(words):
        first, last = match.span()
        for runs_on in _RUNS_ON.finditer(words, first, last):
            yield first, runs_on.start()
            first = runs_on.start()
        yield first, last


def _with_items(paragraph: Paragraph, head: Part, meaning: str) -> str:
    if len(paragraph.sentences) == 1 or not POINTER.search(meaning):
        return meaning
    return meaning + listing(items_below(paragraph.sentences, head.sentence))
