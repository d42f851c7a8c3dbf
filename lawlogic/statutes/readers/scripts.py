"""Superscripts and subscripts in plain characters, so that 10³ never reads as 103."""

import re
import unicodedata
from collections.abc import Iterator

_PLAIN, _WIDE = "0123456789+-=()", "０１２３４５６７８９＋－＝（）"
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"
_FORMS = {"sup": ("^", _RAISED), "sub": ("_", _LOWERED)}
_SCRIPT = re.compile(rf"[{_RAISED}{_LOWERED}]|[\^_]\(")
_SIGNED = re.compile(r"[\^_]\(([^()]*)\)")


def in_script(tag: str, text: str) -> str:
    """The text of a `sup` or `sub`: ³ and ₂, or ^(n) and _(max) where Unicode has no such forms."""
    sign, forms = _FORMS[tag.lower()]
    plain = unicodedata.normalize("NFKC", text.strip()).replace("−", "-")
    if all(char in _PLAIN for char in plain):
        return plain.translate(str.maketrans(_PLAIN, forms))
    return f"{sign}({text.strip()})"


def on_the_line(texts: list[str]) -> Iterator[list[str]]:
    """If the texts have scripts: without them, in narrow and then in full-width figures."""
    if any(map(_SCRIPT.search, texts)):
        for figures in (_PLAIN, _WIDE):
            table = str.maketrans(_RAISED + _LOWERED, figures * 2)
            yield [_SIGNED.sub(r"\1", text).translate(table) for text in texts]
