"""The fragments from which patterns are built. Each is spelt here alone, and captures nothing.

No pattern may hold a possessive quantifier or an atomic group: Python 3.11.2 misreads them.
"""

# For use inside [...]
KANJI = "一-龥々"
KATAKANA = "ァ-ヶー"
KANJI_DIGITS = "〇一二三四五六七八九十百千"
DIGITS = f"{KANJI_DIGITS}0-9０-９"

# 二十七 or 27, and never a piece of one
NUMERAL = f"(?:[{KANJI_DIGITS}]{{1,9}}(?![{KANJI_DIGITS}])|[0-9０-９]{{1,5}}(?![0-9０-９]))"
IROHA = (
    "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス"
)
# Each level of the outline that is numbered 第…, from the outside in
UNITS = {
    "part": "編",
    "chapter": "章",
    "section": "節",
    "subsection": "款",
    "division": "目",
    "article": "条",
    "paragraph": "項",
    "item": "号",
}

ERAS = ("明治", "大正", "昭和", "平成", "令和")
ERA = f"(?:{'|'.join(ERAS)})"
# 令和九年, 令和元年
YEAR = f"{ERA}(?:元|{NUMERAL})年"
