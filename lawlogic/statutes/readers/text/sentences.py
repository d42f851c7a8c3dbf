"""Where sentences and columns end, and where a line shows that they do not."""

import re
from itertools import pairwise

from lawlogic.statutes.syntax.brackets import mask
from lawlogic.statutes.syntax.lexicon import KANJI
from lawlogic.statutes.syntax.normalising import Origins, respell, source_offset, spelt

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
    f"(?<=[{KANJI}])(?<![表欄項号条図一二三四五六七八九十]) ?"
    r"(?:（[ぁ-ん]{1,8}）|\([ぁ-ん]{1,8}\)|《[ぁ-ん]{1,8}》)(?! ?[欄項])"
)
# What a number counts: 3 人以上, but not 3 人事委員会は
_UNIT = re.compile(
    "(?:[箇個かカヵヶケ]?[年月所]|[万億千]?[円人]|[日週時分秒歳才名回件個台倍割部通階級種点枚本頭戸]|年度|事業年度"
    f"|[万億]|親等|会計年度)(?:(?![{KANJI}])|(?=[以未間前後目当分又及若第]))"
    "|[条項号](?![例約件目給俸])|以[上下内]|未満|[%％]|(?:平方|立方|キロ|センチ|ミリ)*(?:メートル|グラム|リットル|ワット)"
    "|パーセント|トン(?!ネル)|ヘクタール|(?:[kcm]?m|k?g)(?![a-z])"
)
_SPACED_MEASURE = re.compile(f" ?(?<![0-9０-９])[0-9０-９]+ (?:{_UNIT.pattern})")
_WIDE_GAP = re.compile("[　\t][　\t ]*| {2,}")
_NARROW_GAP = re.compile("(?<=[^\0-(*-~]) (?=[^\0-~（])")


def is_finished(text: str) -> bool:
    """Whether the text stops where a sentence may."""
    if text.endswith(("。", "｡", "．")) or (tail := spelt(text[-40:])).endswith("。"):
        return True
    if not _OLD_ENDING.search(tail):
        return tail in ("削除", "略", "（略）", "(略)")
    return "ヲ" in tail[-6:] or bool(_OLD_PARTICLE.search(tail) and not _HIRAGANA.search(tail))


def continues(text: str) -> bool:
    """Whether the text can only be the rest of a sentence."""
    return _CONTINUATION.match(spelt(text[:12])) is not None


def begins_with_unit(text: str) -> bool:
    """Whether a number before the text would be an amount, and not a provision's number."""
    return _UNIT.match(spelt(text[:20])) is not None


def open_brackets(text: str) -> int:
    return sum(map(text.count, "（(「｢")) - sum(map(text.count, "）)」｣"))


def dangles(text: str) -> bool:
    """Whether the text stops where not even an item would."""
    return _DANGLING.search(spelt(text[-10:])) is not None


def split_sentences(text: str) -> list[str]:
    """The sentences of a text. A full stop inside （） or 「」 ends none."""
    plain, origins = respell(text)
    if readings := [match.span() for match in _READING.finditer(plain)]:
        text = "".join(_between(text, origins, readings))
        plain, origins = respell(text)
    if not _SENTENCE_END.search(plain, endpos=len(plain) - 1):
        return [text] if text else []
    ends = [source_offset(origins, end.end()) for end in _SENTENCE_END.finditer(mask(plain))]
    pieces = (text[start:end].strip() for start, end in pairwise([0, *ends, len(text)]))
    return [piece for piece in pieces if piece]


def split_columns(text: str, narrow: bool) -> list[str]:
    """An item's columns: 町民　町内に住む者をいう。 If `narrow`, one ASCII space may part two."""
    source = text
    text, origins = respell(source)
    gaps = [match.span() for match in _WIDE_GAP.finditer(text)]
    most = len(gaps)
    if narrow and not gaps:
        most = 1
        # 平成 ３０ 年 is how a PDF spaces its figures.
        unspaced = _SPACED_MEASURE.sub(lambda match: match[0].replace(" ", "0"), text)
        gaps = [
            (at, at + 1)
            for at in (match.start() for match in _NARROW_GAP.finditer(unspaced))
            if not dangles(text[max(at - 5, 0) : at]) and not continues(text[at + 1 : at + 6])
        ]
    if not gaps:
        return [source]
    masked = mask(text)
    gaps = [gap for gap in gaps if masked[gap[0]] != "＿"][:most]
    return _between(source, origins, gaps)


def _between(source: str, origins: Origins, spans: list[tuple[int, int]]) -> list[str]:
    """The source's text around these spans of its respelt form."""
    edges = [0, *(source_offset(origins, at) for span in spans for at in span), len(source)]
    return [source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
