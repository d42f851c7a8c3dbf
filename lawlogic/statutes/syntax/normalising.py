"""Text in the one spelling that analysis reads, and the way back to the source's offsets.

`respell` undoes what copying does to letters, and is all that a reader needs to find a heading.
`normalise` goes on to spaces and punctuation, by which a reader still has to tell the layout.
"""

import re
import unicodedata
from itertools import chain

from lawlogic.statutes.syntax.lexicon import DIGITS, KANJI, KATAKANA, NUMERAL, UNITS

# For each offset of a text, and its end, the source's; None where they are the same
Origins = list[int] | None

# Kangxi radicals, which PDFs give for kanji (⼀ for 一); compatibility ideographs; half-width
# katakana; and the punctuation of vertical type
_VARIANTS = (
    "\u2f00-\u2fd5",
    "\uf900-\ufad9",
    "\U0002f800-\U0002fa1d",
    "｡-ﾟ",
    "︑-︒",
    "︵-︶",
    "﹁-﹄",
)
# Unicode gives the supplement's radicals no equivalent, and four of the others a Chinese one.
_RADICALS = "⺎⺐⺒⺓⺝⺟⺠⺩⺼⺽⻁⻄⻆⻊⻑⻗⻘⻝⻡⻣⻤⻨⻩⻫⻭⻯⻲⼾⾭⿈⿊"
_THEIR_KANJI = "兀尢巳幺月母民王月臼虎西角足長雨青食首骨鬼麦黄斉歯竜亀戸青黄黒"
_NARROW = "\xa0\u2000\u2002\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f"
_LETTERS = {
    code: ord(unicodedata.normalize("NFKC", chr(code)))
    for code in chain.from_iterable(range(ord(span[0]), ord(span[-1]) + 1) for span in _VARIANTS)
} | str.maketrans(
    f"{_RADICALS}゛゜\u2001\u2003{_NARROW}", f"{_THEIR_KANJI}\u3099\u309a　　{' ' * len(_NARROW)}"
)
_PUNCTUATION = str.maketrans("(),，\t\n\r \0", "（）、、　　　　　")

# Soft hyphens, joiners and marks of direction. With variation selectors, all that is not seen.
FORMAT_MARKS = "\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_INVISIBLE = f"{FORMAT_MARKS}\ufe00-\ufe0f\U000e0100-\U000e01ef"
_VOICING_MARKS = "\u3099\u309a"
_UNSEEN = re.compile(f"[{_INVISIBLE}]+")
_DECOMPOSED = re.compile(f"[ぁ-ヺ] ?[{_VOICING_MARKS}]")
_ODD = (
    "".join(_VARIANTS)
    + f"\u2e80-\u2ef3゛゜\u2000-\u200a{_NARROW}{_INVISIBLE}{_VOICING_MARKS}.．條號"
)
_ODD_LETTER = re.compile(f"[{_ODD}]")
_UNUSUAL = re.compile(f"[{_ODD}(),，\t\n\r 　\0]")

# A point is a stop after a word, but not in 2.5, 二．五, No. 3, イ. or a row of dots.
_WORD_END = f"(?:[ぁ-ん）)」]|[{KANJI}](?<![{DIGITS}万億])|[{KATAKANA}]{{2}})"
_STOP = re.compile(f"({_WORD_END} ?)[.．](?![.．]|[a-z]{{2}})")
_OLD_UNIT = re.compile(f"(?<=[{DIGITS}前次同本各]) ?[條號]")
_GAP = "[ 　]{0,2}"
_UNIT = f"[{''.join(UNITS.values())}]"
# 第 1 条 の 2 and 五十　万円. In 第一　目的 and 別表第二　条例の名称 the space parts two things.
_SPACED_NUMBER = re.compile(
    f"第(?:(?:[ 　]{{1,2}}[{DIGITS}]{{1,9}}){{1,5}}{_GAP}{_UNIT}"
    f"|{NUMERAL}(?:{_UNIT}|{_GAP}{_UNIT}(?![{KANJI}](?<![第各及又若並中本前後但]))))"
    f"(?:{_GAP}[のノ]{_GAP}{NUMERAL}){{0,6}}"
    f"|[{DIGITS}]{_GAP}[万億]{_GAP}円"
)
_SPACE_IN_NUMBER = re.compile(f"[ 　][{DIGITS}{''.join(UNITS.values())}のノ万億円]")  # a quick test
_SPACES = re.compile("[ 　]+")
_FIGURE = "[0-9０-９〇一二三四五六七八九]"
_LATIN = "[!-'*+/-~０-９Ａ-Ｚａ-ｚ]"
# Japanese has no spaces, so a narrow one says nothing but between Latin words or two numbers.
# No number begins with 0, and 1 5 万 is one that is spaced out.
_IDLE_SPACE = re.compile(
    f"(?<={_FIGURE}) (?=[0０〇])|(?<={_FIGURE})(?<!{_FIGURE}{{2}}) (?={_FIGURE} )"
    f"|(?<! )(?!(?<={_LATIN}) +{_LATIN}|(?<={_FIGURE}) +{_FIGURE}|(?<=[A-Za-z][.,]) +{_LATIN}) +"
)
_THOUSANDS = re.compile(f"(?<={_FIGURE})[,，](?={_FIGURE}{{3}}(?!{_FIGURE}))")


def usual_forms(text: str) -> str:
    """The text with each character in its usual form, at the same offsets."""
    return text.translate(_LETTERS).translate(_PUNCTUATION) if _UNUSUAL.search(text) else text


def respell(source: str) -> tuple[str, Origins]:
    """The text in its usual letters and full stops, with no space inside a citation or a sum.

    What is dropped counts with the character before it, so spans that meet still meet.
    """
    text, origins = source, None
    if _ODD_LETTER.search(source):
        text = source.translate(_LETTERS)
        text, origins = _without(text, None, _spans(_UNSEEN, text))
        text, origins = _composed(text, origins)
        text = _STOP.sub(r"\1。", text)
        text = _OLD_UNIT.sub(lambda old: old[0].replace("條", "条").replace("號", "号"), text)
    if _SPACE_IN_NUMBER.search(text):
        gaps = [
            gap.span()
            for number in _SPACED_NUMBER.finditer(text)
            for gap in _SPACES.finditer(text, *number.span())
        ]
        text, origins = _without(text, origins, gaps)
    return text, origins


def spelt(source: str) -> str:
    """The text respelt, where offsets are not needed."""
    return respell(source)[0]


def normalise(source: str) -> tuple[str, Origins]:
    """The text respelt, with full-width punctuation and only the spaces that part two things.

    Text that needs no change comes back as the same object.
    """
    if not _UNUSUAL.search(source):
        return source, None
    text, origins = respell(source)
    if " " in text:
        text, origins = _without(text, origins, _spans(_IDLE_SPACE, text))
    text = "，".join(piece.translate(_PUNCTUATION) for piece in _THOUSANDS.split(text))
    return (source, None) if text == source else (text, origins)


def source_offset(origins: Origins, at: int) -> int:
    return at if origins is None else origins[at]


def _spans(pattern: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    return [match.span() for match in pattern.finditer(text)]


def _composed(text: str, origins: Origins) -> tuple[str, Origins]:
    """The text with each kana and its voicing mark as one character."""
    marks: list[tuple[int, int]] = []

    def compose(match: re.Match[str]) -> str:
        kana = unicodedata.normalize("NFC", match[0].replace(" ", ""))
        if len(kana) > 1:
            return match[0]
        marks.append((match.start() + 1, match.end()))
        return kana + match[0][1:]

    return _without(_DECOMPOSED.sub(compose, text), origins, marks)


def _without(text: str, origins: Origins, spans: list[tuple[int, int]]) -> tuple[str, Origins]:
    if not spans:
        return text, origins
    before = origins or range(len(text) + 1)
    pieces: list[str] = []
    after: list[int] = []
    done = 0
    for start, end in spans:
        pieces.append(text[done:start])
        after += before[done:start]
        done = end
    after += before[done:]
    after[0] = 0
    return "".join(pieces) + text[done:], after
