"""Definitions in parentheses: （…をいう。）, （以下「…」という。） and （…を含む。以下同じ。）."""

import re
from collections.abc import Iterator

from lawlogic.statutes.extract.definitions.edges import meaning_start, term_of
from lawlogic.statutes.extract.definitions.wordings import Wording
from lawlogic.statutes.syntax.items import listing
from lawlogic.statutes.syntax.lexicon import QUOTED_TERMS
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import Phrase, Words, text_of

_CUE = re.compile("(?:い[うい]|同[じジシ]|称する|称ス|謂フ)[。、）]")
_STATEMENT = re.compile("[^。]+。?")
# 以下この条において単に「利用者」という。
_NAMES = re.compile(
    "(?P<scope>(?:[^。]*?を除き、?)?以下(?:[^「]*(?:において|を除き))?|[^「]*において)?、?"
    "(?:これら?[をの](?:[^を「]+を)?|単に|それぞれ|総称して|併せて|あわせて|単ニ|之ヲ|、)*"
    f"(?P<terms>{QUOTED_TERMS})(?:と(?:いう|いい、|総称する|略称する|称する)|ト(?:称ス|総称ス|謂フ))。?"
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


def parenthetical_definitions(paragraph: ParsedParagraph) -> Iterator[Wording]:
    heads: dict[tuple[int, int], int] | None = None  # where each inner part starts, by its end
    for sentence in paragraph.sentences:
        for start, end, outer, _, is_quotation, in_quotation in sentence.brackets:
            if is_quotation or in_quotation or not _CUE.search(sentence.text, start, end):
                continue
            if heads is None:
                heads = {(p.sentence, p.end): p.start for p in paragraph.parts if p.layer > 1}
            head = heads.get((sentence.index, start), start)
            before = sentence.phrase(max(outer.start + 1 if outer else 0, head - _REACH), start)
            tagged = head - before.start if before.start <= head < start else None
            yield from _definitions(paragraph, sentence.phrase(start + 1, end - 1), before, tagged)


def _definitions(
    paragraph: ParsedParagraph, inside: Phrase, before: Phrase, tagged: int | None
) -> list[Wording]:
    """What the parenthesis with this inside defines. Its head starts at `tagged` in `before`."""
    words, scope = inside.masked, None
    said: list[Phrase] = []
    terms: list[Phrase] = []
    for first, last in _statements(words):
        if names := _NAMES.fullmatch(words, first, last):
            terms = inside.cut(*names.span("terms")).quotations()
            scope = inside.cut(first, names.end("scope")) if names["scope"] else scope
        elif _SAME.fullmatch(words, first, last):
            scope = inside.cut(first, last).without("。")
        else:
            said.append(inside.cut(first, last))
    meaning: Words
    if terms:
        kind = "short_name"
        name = terms[0].text if len(terms) == 1 else ""
        named = before.cut(meaning_start(before, tagged, name, "総称" in words))
        # Which words go with which of several names is left to the reader, with the parenthesis.
        said = said if len(terms) == 1 else [inside]
        if said and said[-1].text.endswith("号。"):
            said[-1] = said[-1].without("。")
        meaning = [named, "（", *said, "）"] if said else [named]
        terms = terms if named.text else []
    else:
        kind, meaning = _kind(said, scope), [*said]
        term = term_of(before, tagged, said) if kind else before.cut(0, 0)
        is_sure = kind == "parenthesis" and tagged is not None
        terms = [term] if term.text and (is_sure or not _NO_TERM.search(term.text)) else []
    if not terms or not meaning:
        return []
    if any(isinstance(each, Phrase) and paragraph.points_to_items(each) for each in meaning):
        meaning += listing(paragraph.items_below(inside.sentence))
    return [Wording(inside, kind, [term], meaning, scope) for term in terms]


def _kind(said: list[Phrase], scope: Phrase | None) -> str:
    """The kind of definition that a parenthesis without a name makes. Empty if it makes none."""
    if _MEANS.search("".join([each.masked for each in said])):
        return "parenthesis"
    return _KIND_OF_CUE.get(text_of(said).rstrip("。")[-3:], "") if scope else ""


def _statements(words: str) -> Iterator[tuple[int, int]]:
    for match in _STATEMENT.finditer(words):
        first, last = match.span()
        for runs_on in _RUNS_ON.finditer(words, first, last):
            yield first, runs_on.start()
            first = runs_on.start()
        yield first, last
