"""The words of a clause that count for its grammar."""

import re

from lawlogic.statutes.brackets import mask

# A character of a noun: no hiragana or punctuation. A range of kanji is slow to compile.
NOUN = "[^ぁ-ん、。（）「」＿　，(),\\n]"

_BRACKET = re.compile("[（(「｢,，､｡]")
_PLAIN_PARENTHESIS = re.compile("（[^（）「」]*）")
_MASKED_PARENTHESIS = re.compile("（＿*）")


def masked(text: str) -> str:
    """The text with the inside of its brackets blanked out, at the same offsets."""
    return mask(text) if _BRACKET.search(text) else text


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
