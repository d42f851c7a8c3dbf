"""The form that every reader first gives a judgment: a list of runs of text."""

import re
from dataclasses import dataclass

from lawlogic.decoding import replace_surrogates

# Terminal colour codes, control characters and invisible marks, which no table should hold.
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff]")

_SENTENCE_END = re.compile(r"""[.?!…][\s"'”’)\]]*$""")
_CLAUSE_END = re.compile(r"""(?:[.?!…:;,–—-]|[;,] (?:and|or|but))[\s"'”’)\]]*$""")

# (a), (iv), 2), 3., b.
ENUMERATOR = re.compile(r"(?:\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})\)|(?:\d{1,3}|[a-z]|[ivx]{1,5})\.)\s")

MONTHS = """
    January February March April May June July August September October November December
""".split()  # noqa: SIM905
# 3rd May 2031, 03/05/2031
DATE = rf"\b\d\d?(?:(?i:(?:st|nd|rd|th)? (?:{'|'.join(MONTHS)})),? |[/.]\d\d?[/.])\d{{4}}\b"


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, list item, heading or paragraph of a block quote."""

    text: str
    kind: str = "text"  # text, quote, heading, or author: the line that opens a speech
    number: str | None = None  # of the numbered paragraph that starts here
    marks: tuple[tuple[str, tuple[str, str]], ...] = ()  # citations in the markup: see Marks


def tidy(text: str) -> str:
    """The text on one line, with single spaces."""
    if not text.isprintable():
        text = replace_surrogates(_UNPRINTABLE.sub("", text))
    return " ".join(text.split())


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-12:]) is not None


def ends_clause(text: str) -> bool:
    return _CLAUSE_END.search(text[-12:]) is not None


def is_prose(text: str) -> bool:
    """Whether this is running text, as opposed to a name, a date or a title."""
    words = text.split(maxsplit=40)
    return ends_clause(text) and sum(word.islower() for word in words) >= max(4, len(words) / 3)
