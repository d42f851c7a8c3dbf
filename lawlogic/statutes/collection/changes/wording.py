"""Statute text as it is compared: its plain spelling, its words, and which of them differ."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from lawlogic.statutes.syntax.lexicon import KATAKANA, LIST_JOINER, NUMERAL
from lawlogic.statutes.syntax.mentions import LETTER_IN_USE, LONE_LETTER, MENTION, WORD_GOES_ON
from lawlogic.statutes.syntax.normalising import normalise, usual_forms

CITED = "§"  # what stands for a list of citations

_IN_LIST = re.compile(f"(?:まで)?(?:{LIST_JOINER}|から|乃至)")
# A step of a citation, a conjunction, a run of one script, or any other character but a space
_WORD = re.compile(
    f"第{NUMERAL}[編章節款目条項号](?:の{NUMERAL})*|及び|並びに|又は|若しくは|[ぁ-ん]+|[{KATAKANA}]+"
    f"|(?:(?!第{NUMERAL}[編章節款目条項号]|及び|並びに|又は|若しくは)[^\\Wぁ-ん{KATAKANA}])+|\\S"
)
_OTHER_WIDTH = re.compile("[\uff00-\uffef]+")
_LARGE_KANA = str.maketrans("っゃゅょ", "つやゆよ", "、。")
_SPELLINGS = {"すべて": "全て", "かんがみ": "鑑み", "但し": "ただし", "且つ": "かつ", "行な": "行"}
_OLD_SPELLING = re.compile("|".join(_SPELLINGS))
# difflib is quadratic. This is several times the longest sentence in real use.
_MOST_WORDS = 3000


class Word(NamedTuple):
    key: str  # in plain spelling
    start: int
    end: int


def plain(text: str) -> str:
    """Without what differs between two files of one text: widths, spaces, invisible marks."""
    text = _OTHER_WIDTH.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return "".join(normalise(unicodedata.normalize("NFC", text))[0].split())


def one_spelling(text: str) -> str:
    """Without punctuation, and with あつた as あった: amendments modernise both in passing."""
    text = unicodedata.normalize("NFKC", text)
    return _OLD_SPELLING.sub(lambda match: _SPELLINGS[match[0]], text).translate(_LARGE_KANA)


def skeleton(text: str) -> str:
    """Plain text with a mark for each list of citations, so that no renumbering changes it."""
    pieces: list[str] = []
    done = 0
    for start, end in _citation_lists(text):
        pieces += text[done:start], CITED
        done = end
    return "".join([*pieces, text[done:]])


def words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    found = _WORD.finditer(text, start, len(text) if end is None else end)
    return [Word(key, *match.span()) for match in found if (key := plain(match[0]))]


def words_and_citations(text: str) -> list[Word]:
    """Each list of citations is one word, whose key is CITED."""
    found, done = [], 0
    for start, end in _citation_lists(usual_forms(text)):
        found += [*words(text, done, start), Word(CITED, start, end)]
        done = end
    return found + words(text, done)


def differences(old: Sequence[str], new: Sequence[str]) -> list[tuple[range, range]]:
    """Each stretch of the old words with the stretch of the new that replaces it."""
    head = _in_common(old, new)
    tail = _in_common(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(old), len(new)) > _MOST_WORDS:
        return [(range(head, head + len(old)), range(head, head + len(new)))]
    return [
        (range(head + i, head + i_end), range(head + j, head + j_end))
        for tag, i, i_end, j, j_end in SequenceMatcher(None, old, new, False).get_opcodes()
        if tag != "equal"
    ]


def _in_common(old: Sequence[str], new: Sequence[str]) -> int:
    return sum(takewhile(bool, map(eq, old, new)))


def _citation_lists(text: str) -> Iterator[tuple[int, int]]:
    # 第一号被保険者 is a word, and a new number in it is no renumbering.
    spans = [m.span() for m in MENTION.finditer(text) if not WORD_GOES_ON.match(text, m.end())]
    if LETTER_IN_USE.search(text):
        spans = sorted(spans + [match.span() for match in LONE_LETTER.finditer(text)])
    first, last = spans[0] if spans else (0, 0)
    for start, end in spans[1:]:
        if start > last and not _IN_LIST.fullmatch(text, last, start):
            yield first, last + 2 * text.startswith("まで", last)
            first = start
        last = max(last, end)
    if spans:
        yield first, last + 2 * text.startswith("まで", last)
