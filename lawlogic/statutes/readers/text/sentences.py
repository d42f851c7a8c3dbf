"""Where sentences and columns end, and where a line shows that they do not."""

import re
from itertools import pairwise

from lawlogic.statutes.syntax.brackets import mask

_HIRAGANA = re.compile("[ぁ-ん]")
# Laws in katakana have no full stops, and end on a predicate: 届出ヲ為スコトヲ得
_OLD_PREDICATE = "(?:[スズシジルフムリクツヌブグ]|[ヲズ]得|コト)"
_OLD_ENDING = re.compile(f"{_OLD_PREDICATE}$")
_OLD_PARTICLE = re.compile("[ノハヲニ][一-龥]")
_SENTENCE_END = re.compile("。(?![）」』。])|(?<=[スズシジルフムリクツヌブグ得ト者ノ])(?=但シ)")
# No sentence begins with a particle (の規定により), though と畜場 and がん only look like one.
_CONTINUATION = re.compile(
    "[、，,。）)」]|の(?![りぼど])|に(?![んじ])|を|は[、，,]|が(?!ん)|と(?![畜殺体うらん])|から(?!し)|まで"
    "|で[あ定]|及び|又は|若しくは|並びに|中[「、]|各号|ただし書|本文[のに]|[前後]段[のに]"
)
# Nor does one end in a comma, a particle or an opening bracket: 第三条及び
_DANGLING = re.compile(
    "(?:[、，,（(「]|及び|又は|若しくは|並びに|[^も]の|[をにはが]|[^こ]と|から|する|した)$"
)
# The start of a sentence that is never its paragraph's first: ただし、
SECOND_SENTENCE = re.compile(
    "ただし[、，,]|但し|但シ|此ノ場合|この場合|これらの場合|なお[、，,]|また[、，,]"
)
# A reading that a copy has put into the line: 斡（あつ）旋. 別表（い）欄 is no reading.
_READING = re.compile(
    "(?<=[一-龥])(?<![表欄項号条図一二三四五六七八九十])（[ぁ-ん]{1,8}）(?![欄項])"
)
_WIDE_GAP = re.compile("[　\t][　\t ]*| {2,}")
_NARROW_GAP = re.compile("(?<=[^\0-(*-~]) (?=[^\0-~（])")


def is_finished(text: str) -> bool:
    """Whether the text stops where a sentence may."""
    if text.endswith(("。", "｡", "．")):
        return True
    tail = text[-40:]
    if not _OLD_ENDING.search(tail):
        return text in ("削除", "略", "（略）", "(略)")
    return "ヲ" in tail[-6:] or bool(_OLD_PARTICLE.search(tail) and not _HIRAGANA.search(tail))


def continues(text: str) -> bool:
    """Whether the text can only be the rest of a sentence."""
    return _CONTINUATION.match(text) is not None


def dangles(text: str) -> bool:
    """Whether the text stops where not even an item would."""
    return _DANGLING.search(text[-5:]) is not None


def split_sentences(text: str) -> list[str]:
    """The sentences of a text. A full stop inside （） or 「」 ends none."""
    text = _READING.sub("", text)
    if not _SENTENCE_END.search(text.replace("｡", "。"), endpos=len(text) - 1):
        return [text] if text else []
    ends = [match.end() for match in _SENTENCE_END.finditer(mask(text))]
    pieces = (text[start:end].strip() for start, end in pairwise([0, *ends, len(text)]))
    return [piece for piece in pieces if piece]


def split_columns(text: str, narrow: bool) -> list[str]:
    """An item's columns: 町民　町内に住む者をいう。 If `narrow`, one ASCII space may part two."""
    gaps = [match.span() for match in _WIDE_GAP.finditer(text)]
    most = len(gaps)
    if narrow and not gaps:
        most = 1
        gaps = [
            (at, at + 1)
            for at in (match.start() for match in _NARROW_GAP.finditer(text))
            if not dangles(text[max(at - 5, 0) : at]) and not continues(text[at + 1 : at + 6])
        ]
    if not gaps:
        return [text]
    masked = mask(text)
    gaps = [gap for gap in gaps if masked[gap[0]] != "＿"][:most]
    return [text[a[1] : b[0]] for a, b in pairwise([(0, 0), *gaps, (len(text), 0)])]
