"""読替え, from sentences and from tables: the old and new wordings, and where they are meant."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from lawlogic.statutes.cues import Borrowing, Pair, Rewording
from lawlogic.statutes.extract.cues.borrowings import meant, targets_of
from lawlogic.statutes.extract.references import References
from lawlogic.statutes.findings import Reference
from lawlogic.statutes.syntax.addresses import PARAGRAPH
from lawlogic.statutes.syntax.brackets import Bracket
from lawlogic.statutes.syntax.citations import OWN_LAW, Citation, citation_lists
from lawlogic.statutes.syntax.lexicon import LIST_JOINER, PARENTHESIS, PORTION, THIS_LAW_WORDS
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence

_MAY_REWORD = re.compile("」(?:とあ[るり]|トア[ルリ]|と、?(?:それぞれ)?読み替え)")
_AFTER_OLD = re.compile("とあ(?:る[のはを]|り|[つっ]て)|トア[ルリ]|[をは]、?(?=「)")
_JOINER = re.compile(f"{LIST_JOINER}|、?(?:及び|又は)、")
# 第五条「の表の備考中」「…」
_IN = re.compile(
    f"(?:[のノ]規定)?(?:の?(?:表|備考|見出し|{PORTION})[^「」。中]{{0,60}})?{PARENTHESIS}?(?:の規定)?"
    "(?:中|のうち|において|に|の)、?(?=「)"
)
_THESE = re.compile(
    f"(?:これらの|当該|その|上欄に掲げる|[同前]項に(?:規定する|掲げる))(?:各?規定|[条項号]){PARENTHESIS}?中、?$"
)
_OWN_LAW = re.compile(f"{THIS_LAW_WORDS}(?:の規定)?{PARENTHESIS}?中、?$")
_SAME_TABLE = re.compile("同[表項][^、]{0,12}欄中、?$")  # 第五条の表一の項上欄中…、同項下欄中
_APPLICATION_OF = re.compile("(?:の規定)?(?:の[適準]用(?!を|が|の)|を[適準]用する(?:場合|とき))")
_OCCASION = re.compile("の場合に|(?:の規定)?(?:により|において)[^。]*準用する場合")
_LEADS_TABLE = re.compile("字句|読替え|読み替え")
_HEADER = re.compile("読み?替え.{0,12}(?:字句|語句?)(?:（.*）)?|字句|[中下]欄|第[二三四]欄")


class _Scope(NamedTuple):
    targets: tuple[Reference, ...]
    loose: bool


class Rewordings:
    """Takes a law's paragraphs in order."""

    def __init__(self) -> None:
        self._lead: tuple[str, _Scope, tuple[str, ...]] | None = None
        self._borrowed: dict[str, tuple[Reference, ...]] = {}

    def find(
        self, paragraph: ParsedParagraph, references: References, borrowings: Sequence[Borrowing]
    ) -> Iterator[Rewording]:
        paragraph_id, sentences = paragraph.source.paragraph_id, paragraph.sentences
        if not paragraph.source.tagged:
            if self._lead and paragraph_id.startswith(f"{self._lead[0]}."):
                found = _in_table(paragraph, references, self._lead[1])
                yield from _grouped(paragraph_id, found, self._lead[2])
            return
        if borrowed := tuple([row for each in borrowings for row in each.targets]):
            self._borrowed[paragraph_id] = borrowed
        rewording = [each for each in sentences if _MAY_REWORD.search(each.text)]
        leads = any("表" in each.text and _LEADS_TABLE.search(each.masked) for each in sentences)
        if not (rewording or leads):
            return
        occasion = _occasion(sentences[0], references)
        borrowed = borrowed or tuple([r for each in occasion for r in self._borrowed.get(each, ())])
        scope = _Scope(borrowed or _applied(paragraph, references), loose=True)
        self._lead = (paragraph_id, scope, occasion) if leads else None
        for sentence in rewording:
            found = _in_sentence(paragraph, sentence, references, scope)
            yield from _grouped(paragraph_id, found, occasion)


def _grouped(
    paragraph_id: str, found: Iterator[tuple[_Scope, Pair]], occasion: tuple[str, ...]
) -> Iterator[Rewording]:
    for (targets, loose), run in groupby(found, lambda each: each[0]):
        yield Rewording(paragraph_id, tuple([pair for _, pair in run]), targets, loose, occasion)


def _applied(paragraph: ParsedParagraph, references: References) -> tuple[Reference, ...]:
    """What a paragraph is about: 「第五条及び第六条」の規定の適用については."""
    return tuple(
        [
            row
            for sentence in paragraph.sentences
            for members in citation_lists(sentence.citations).get(None, ())
            if _APPLICATION_OF.match(sentence.masked, members[-1].after)
            for row in _targets(paragraph, sentence, members, references)
        ]
    )


def _occasion(sentence: ParsedSentence, references: References) -> tuple[str, ...]:
    lists = citation_lists(sentence.citations).get(None)
    if not lists or lists[0][0].first.start:
        return ()
    if not _OCCASION.match(sentence.masked, lists[0][-1].after):
        return ()
    rows = targets_of(lists[0], references)
    return tuple([row.target_provision_id for row in rows if row.target_provision_id])


def _targets(
    paragraph: ParsedParagraph,
    sentence: ParsedSentence,
    members: Sequence[Citation],
    references: References,
) -> tuple[Reference, ...]:
    last = members[-1]
    if last.law == OWN_LAW and not last.mention and not last.bracket.in_quotation:
        return _own_law(paragraph, sentence)
    return targets_of(meant(members), references)


def _own_law(paragraph: ParsedParagraph, sentence: ParsedSentence) -> tuple[Reference, ...]:
    """この法律 has no row in `references`, so here it is one that names no provision."""
    paragraph_id = paragraph.source.paragraph_id
    # An amending law's 附則 means that law.
    status = "unresolved" if paragraph_id.startswith("suppl-") else "resolved"
    return (Reference(paragraph_id, sentence.index, 0, 0, "", status, None, None, None),)


def _in_sentence(
    paragraph: ParsedParagraph, sentence: ParsedSentence, references: References, whole: _Scope
) -> Iterator[tuple[_Scope, Pair]]:
    """Old wordings wait for the new: 「甲」とあり、第二項中「乙」とあるのは「丙」."""
    text, scope = sentence.text, whole
    hosts = {
        joint.end(): members
        for members in citation_lists(sentence.citations).get(None, ())
        if (joint := _IN.match(sentence.masked, members[-1].after))
    }
    olds: list[tuple[_Scope, str]] = []
    answered, done = False, 0
    for run in _runs(sentence):
        start, end = run[0].start, run[-1].end
        wordings = [sentence.phrase(each.start + 1, each.end - 1).printed for each in run]
        if _AFTER_OLD.match(text, end):
            if _SAME_TABLE.search(sentence.masked, done, start):
                pass
            elif _THESE.search(sentence.masked, done, start):
                scope = whole
            elif start in hosts and scope is whole and _is_borrowed(hosts[start], whole):
                pass
            elif start in hosts:
                scope = _Scope(_targets(paragraph, sentence, hosts[start], references), False)
            elif _OWN_LAW.search(sentence.masked, done, start):
                scope = _Scope(_own_law(paragraph, sentence), False)
            elif text.endswith(("中", "中、"), 0, start):
                scope = _Scope((), False)  # of something that is no provision, such as a form
            olds = [*([] if answered else olds), *((scope, wording) for wording in wordings)]
            answered = False
        elif olds and text.startswith(("と", "ト", "に読み替"), end):
            in_turn = len(wordings) == len(olds) > 1  # それぞれ
            for at, (where, old) in enumerate(olds):
                for new in [wordings[at]] if in_turn else wordings:
                    if old:
                        yield where, Pair(sentence.index, old, new)
            answered = True
        done = end


def _is_borrowed(members: Sequence[Citation], whole: _Scope) -> bool:
    """After 前項の規定は、第五条第一項の届出について準用する, 同項 is the borrowed one."""
    mention, borrowed = members[0].mention, whole.targets
    if len(members) != 1 or len(borrowed) != 1 or not borrowed[0].text.endswith("項"):
        return False
    return bool(
        mention and mention.pointer == "同" and mention.level == PARAGRAPH and not mention.steps
    )


def _runs(sentence: ParsedSentence) -> list[list[Bracket]]:
    """The quotations outside all brackets, with those of one list together."""
    runs: list[list[Bracket]] = []
    for bracket in sentence.brackets:
        if bracket.is_quotation and bracket.depth == 1:
            if runs and _JOINER.fullmatch(sentence.text, runs[-1][-1].end, bracket.start):
                runs[-1].append(bracket)
            else:
                runs.append([bracket])
    return runs


def _in_table(
    paragraph: ParsedParagraph, references: References, whole: _Scope
) -> Iterator[tuple[_Scope, Pair]]:
    """The last two columns are the wordings. A cell before them holds until the next one."""
    width = max(sentence.source.column for sentence in paragraph.sentences)
    scope, old = whole, ""
    for column, run in groupby(paragraph.sentences, lambda each: each.source.column):
        cell = list(run)
        text = "".join([each.source.text for each in cell])
        if not column or width < 2:
            continue
        if column < width - 1:
            rows = [
                row
                for sentence in cell
                for members in citation_lists(sentence.citations).get(None, ())
                for row in _targets(paragraph, sentence, members, references)
            ]
            scope = _Scope(tuple(rows), False)
        elif column < width:
            old = "" if _HEADER.fullmatch(text) else text
        elif old:
            yield scope, Pair(cell[0].index, old, text)
