"""The words that mention a provision, read without their context."""

import re
from functools import lru_cache
from typing import NamedTuple

from lawlogic.statutes.syntax.addresses import (
    APPENDIX,
    ITEM,
    PARAGRAPH,
    SUBITEM,
    SUBITEM2,
    UNIT_OF_LEVEL,
    Number,
    Steps,
)
from lawlogic.statutes.syntax.lexicon import DIGITS, IROHA, KANJI, KATAKANA, NUMERAL, PORTION
from lawlogic.statutes.syntax.numerals import to_int

TILDE = "[～〜~]"
# A kanji straight after a number usually makes another word of it (第一号被保険者, 第五条の三月の
# 期間). These do not.
_GOES_ON = f"(?![第及又若並乃中各但等]|本文|前段|後段|関係|所定|以外|以下|柱書)[{KANJI}{DIGITS}]"
_BRANCHES = f"(?:[のノ](?![一1１](?![{DIGITS}])){NUMERAL}(?!つ|の項|{_GOES_ON}))*"
# A range as towns shorten it: 第1「～3条」, 第1条～「3条」
UNIT_AHEAD = re.compile(f"(?<=[0-9０-９]){TILDE}第?{NUMERAL}[条項号]")
_LONE_NUMBER = re.compile(f"(?<={TILDE}){NUMERAL}[条項号]{_BRANCHES}")
_NUMBERED = f"{NUMERAL}(?:項|[編章節款目条号]{_BRANCHES}|(?={UNIT_AHEAD.pattern}))"
_LETTER = f"[{IROHA}](?![{KATAKANA}]|{_GOES_ON})(?:（[0-9０-９]{{1,2}}）)?"
# 別表第二の三 may be a table, or a row of 別表第二. A row goes on with の項.
_TABLE = (
    f"別表(?:第{NUMERAL}(?![号欄類種])(?:[のノ]{NUMERAL}(?!(?:の{NUMERAL})*の項|{_GOES_ON}))*)?"
)
# Each alternative starts with a plain character, which lets the search skip the others quickly.
_HEADS = (
    f"第(?!(?<=[律令例則約示]第){NUMERAL}号){_NUMBERED}",  # 第五条の二, but not a law's number
    f"附則(?:(?=第{NUMERAL}[条項])|{_TABLE})",
    f"前(?:各|{NUMERAL})?[編章節款条項号]",  # 前二項
    "次[編章節款条項号]",
    "同[編章節款条項号表]",
    "この[編章節款目条項号]",
    "本(?<![各基日資]本)[章節条項号]",
    f"本則(?=第{NUMERAL}[章条項号])",
    f"{_TABLE}(?:の?(?:第{NUMERAL}号|{NUMERAL})(?:の{NUMERAL})*の項|の?第{NUMERAL}号{_BRANCHES})?",
)
# Some laws give an article's caption inside a citation: 第五条（入館の制限）第二項
_CAPTION = "（[^（）。「]{1,80}）"
_AFTER_CAPTION = f"第{NUMERAL}[項号]|各[項号]|本文|ただし書|前段|後段"
# 第九条　第二項 is one, but a 付記 runs on: 第一項については第九条　第二項については第十条
_SPACE = f"(?<=[条項])　(?=第{NUMERAL}[項号])(?![^　。]{{0,60}}については[第同])"
MENTION = re.compile(
    f"(?:{'|'.join(_HEADS)})(?:{_CAPTION}(?={_AFTER_CAPTION}))?"
    f"(?:(?:ただし書(?=第{NUMERAL}号)|{_SPACE})?第{_NUMBERED})*"
    f"(?:(?<=[号{DIGITS}]){_LETTER})?"
    f"(?:の?各号列記以外の部分|の?各[項号])?(?:の?{PORTION})?"
)
# What shows a match to be part of another word, or the label of a table's row
WORD_GOES_ON = re.compile(f"(?<=[編章節款目条項号表])(?:{_GOES_ON}|[{KATAKANA}]{{3}})|の項(?!目)")
# 同号イ及び「ロ」, 「イ」から「ハ」まで
LONE_LETTER = re.compile(
    f"[{IROHA[:22]}](?<![{KATAKANA}{KANJI}・].)(?:（[0-9０-９]{{1,2}}）)?(?=[、）にのをかまでと及又若並中」（]|$)"
)
LETTER_IN_USE = re.compile("[イロハニホヘ][、にのをかま及又若（]")
# 別表第一及び「第二」
_LONE_TABLE_NUMBER = re.compile(
    f"第{NUMERAL}(?:の{NUMERAL})*(?!の{NUMERAL})(?=[、）にのをかまでと及又若並中（]|$)"
)
_LONE_SUBITEM = re.compile("（[0-9０-９]{1,2}）")

_PORTIONS = {"但書": "ただし書", "ただし書き": "ただし書", "但し書": "ただし書"}
_HEAD = re.compile(f"([附本]則)?(?:(前|次|同|この|本)(各|{NUMERAL})?([{UNIT_OF_LEVEL}]))?")
_PIECE = re.compile(
    f"第({NUMERAL})([{UNIT_OF_LEVEL}])((?:[のノ]{NUMERAL})*)|([{IROHA}])|（({NUMERAL})）"
    f"|(各号列記以外の部分|{PORTION})|各([項号])"
)
_CAPTION_INSIDE = re.compile(f"{_CAPTION}(?=.)")
_NUMERALS = re.compile(NUMERAL)
_TABLE_NAME = re.compile(f"同表|{_TABLE}")
_ROW = re.compile(f"の?(第{NUMERAL}[項号].*)(?<!の項)$")


class Mention(NamedTuple):
    """前条第一項各号 has the pointer 前 at the level of an article, one step, and `each` item."""

    level: int  # of the pointer, or else of the first step
    steps: Steps
    supplement: bool = False
    pointer: str = ""  # 前, 次, 同 or この
    reach: int | None = 1  # 2 in 前二項, None in 前各項
    each: int | None = None
    portion: str | None = None
    in_main: bool = False  # 本則第一項


def shortened_member(text: str, at: int, before: Mention) -> tuple[int, Mention] | None:
    """A list's member that is a mention only after the one before, and where it ends.

    別表第一及び「第二」, イ（１）及び「（２）」, 第1条～「3条」
    """
    level = before.steps[-1][0] if before.steps else None
    if level == APPENDIX:
        match, head = _LONE_TABLE_NUMBER.match(text, at), "別表"
    elif level == SUBITEM2:
        match, head = _LONE_SUBITEM.match(text, at), ""
    else:
        match, head = _LONE_NUMBER.match(text, at), "第"
    return (match.end(), read_mention(head + match[0])) if match else None


@lru_cache(maxsize=1 << 16)
def read_mention(words: str) -> Mention:
    """The meaning of words that match MENTION or LONE_LETTER."""
    words = _CAPTION_INSIDE.sub("", words)
    if table := _TABLE_NAME.search(words):
        row = _ROW.match(words, table.end())
        steps_below = read_mention(row[1]).steps if row else ()
        if table[0] == "同表":
            return Mention(APPENDIX, steps_below, pointer="同")
        number = tuple(map(to_int, _NUMERALS.findall(table[0])))
        return Mention(APPENDIX, ((APPENDIX, number), *steps_below), words.startswith("附則"))
    head = _HEAD.match(words)
    assert head
    body, pointer, reach, unit = head.groups()
    steps: list[tuple[int, Number]] = []
    each = portion = None
    for piece in _PIECE.finditer(words, head.end()):
        numeral, step_unit, branches, letter, bracketed, part, members = piece.groups()
        if numeral:
            number = tuple(map(to_int, [numeral, *_NUMERALS.findall(branches)]))
            steps.append((UNIT_OF_LEVEL.index(step_unit), number))
        elif letter:
            steps.append((SUBITEM, (IROHA.index(letter) + 1,)))
        elif bracketed:
            steps.append((SUBITEM2, (to_int(bracketed),)))
        elif part:
            portion = _PORTIONS.get(part, part)
        else:
            each = ITEM if members == "号" else PARAGRAPH
    return Mention(
        UNIT_OF_LEVEL.index(unit) if unit else steps[0][0],
        tuple(steps),
        body == "附則",
        "この" if pointer == "本" else pointer or "",
        None if reach == "各" else to_int(reach or "一"),
        each,
        portion,
        body == "本則",
    )
