"""The words of a clause that count for its grammar."""

import re
from functools import lru_cache

from lawlogic.statutes.syntax.brackets import Span, bracket_spans, mask

# A character of a noun: no hiragana or punctuation. A range of kanji is slow to compile.
NOUN = "[^ぁ-ん、。（）「」＿　，(),\\n]"
COMMAS = "、，,　"
AND_OR = "(?:及び|並びに|又は|若しくは)"
# What stands between the provisions of a list, in either script
LIST_JOINER = f"、?(?:{AND_OR}|及ビ?|並ニ?|又ハ|若ク?ハ)|、"
# The noun that ends a condition, in masked text
CASE = "(?:場合|とき|トキ)(?:（＿*）)?"
PROVISO = ("ただし", "但し", "但シ", "但")

_BRACKET = re.compile("[（(「｢,，､｡]")
_PLAIN_PARENTHESIS = re.compile("（[^（）「」]*）")
_MASKED_PARENTHESIS = re.compile("（＿*）")
_MASKED_QUOTATION = re.compile("「＿+」")


@lru_cache(maxsize=4096)  # References, definitions and links each pass over a law's sentences.
def brackets_in(text: str) -> tuple[Span, ...]:
    """The `bracket_spans` of normalised text."""
    return tuple(bracket_spans(text))


@lru_cache(maxsize=256)  # Several readers look at one clause in turn.
def masked(text: str) -> str:
    """The text with the inside of its brackets blanked out, at the same offsets."""
    return mask(text) if _BRACKET.search(text) else text


def quoted_terms(text: str) -> list[str]:
    """What stands in each 「」 outside parentheses."""
    return [text[m.start() + 1 : m.end() - 1] for m in _MASKED_QUOTATION.finditer(masked(text))]


def without_parentheses(text: str) -> str:
    """The text without its parentheses. Quotations stay."""
    if "（" in text:
        text = _PLAIN_PARENTHESIS.sub("", text)
    if "（" not in text and "(" not in text:
        return text
    pieces, done = [], 0
    for match in _MASKED_PARENTHESIS.finditer(mask(text)):
        pieces.append(text[done : match.start()])
        done = match.end()
    return "".join(pieces) + text[done:]
