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

# e-Gov's id. That of a joint ordinance has hexadecimal digits, in older files in lower case.
LAW_ID = "[1-5][0-9]{2}[A-Z][0-9A-Za-f]{11}"

ERAS = ("明治", "大正", "昭和", "平成", "令和")
ERA = f"(?:{'|'.join(ERAS)})"
# 令和九年, 令和元年
YEAR = f"{ERA}(?:元|{NUMERAL})年"
# 令和九年法律第十二号, 令和九年三月一日桜町条例第三号
AFTER_ERA = (
    f"(?:元|{NUMERAL})年(?:{NUMERAL}月{NUMERAL}日)?[^、。（）「」第]{{0,30}}?"
    f"(?:法律|令|告示|規則|条例|条約|布告|達)第{NUMERAL}号"
)
LAW_NUMBER = ERA + AFTER_ERA
# What a law calls itself. Apart, so that a search can put each among its own alternatives.
THIS_LAW_FORMS = (
    "この(?:法律|[政省府庁勅命]令|[規細]則|条例|規程|告示)",
    "本(?<![基資日]本)[法令]",
)
THIS_LAW_WORDS = f"(?:{'|'.join(THIS_LAW_FORMS)})"

# A character of a noun: no hiragana or punctuation. A range of kanji is slow to compile.
NOUN = "[^ぁ-ん、。（）「」＿　\\n]"
AND_OR = "(?:及び|並びに|又は|若しくは)"
# A compound noun. It stops before the 及 of 及び.
NOUNS = f"(?:(?:(?!{AND_OR}|及ビ|又ハ){NOUN})+)"
# What stands between the provisions of a list, in either script
LIST_JOINER = f"(?:、?(?:{AND_OR}|及ビ?|並ニ?|又ハ|若ク?ハ)|、)"
# 第九条「において準用する」第二条, 第九条「の規定により読み替えて適用する」第二条
_BY_PROVISION = (
    "(?:の規定)?(?:において|で|により|ニ於テ)(?:これらの規定を)?(?:読み替えて|みなして)?"
)
APPLIES = f"{_BY_PROVISION}準用(?:する|される|スル)"
ADAPTS = f"{_BY_PROVISION}適用(?:する|される)"
# A piece of a provision that has a name
PORTION = "(?:本文|ただし書き?|但し?書|前段|後段)"
# In masked text: a parenthesis, the noun that ends a condition, and 「図書」又は「地図」
PARENTHESIS = "(?:（＿*）)"
CASE = f"(?:場合|とき|トキ){PARENTHESIS}?"
QUOTED_TERMS = f"「＿+」(?:(?:、|{AND_OR})?「＿+」)*"
# What stands for a provision that is deleted or left out
GAP = "(?:（?(?:削　?除|省?略)）?。?)"
# What marks a 両罰規定
DUAL_LIABILITY = "(?:行為者を罰する|行為者ヲ罰スル|各本[条項][のノ])"
# How a proviso opens
PROVISO = ("ただし", "但し", "但シ", "但")
