"""A rule's stored words, made ready for patterns."""

import re
from functools import lru_cache

from lawlogic.statutes.syntax.brackets import find_brackets, outermost
from lawlogic.statutes.syntax.lexicon import AND_OR, NOUN
from lawlogic.statutes.syntax.normalising import normalise
from lawlogic.statutes.syntax.parties import is_agent

_NAME = re.compile("「([^「」]+)」と(?:いう|総称する)。?）$")
_LAST_NOUN = re.compile(f"{NOUN}*$")
_LAST_NOUNS = re.compile(f"(?:{NOUN}+(?:、|{AND_OR}))*{NOUN}*$")
_LOOKS_BACK = 60


@lru_cache(maxsize=1 << 12)
def plain(text: str) -> str:
    """Without parentheses. A party that one of them names has that name instead of its noun."""
    if "\n" in text:
        return "\n".join(map(plain, text.split("\n")))
    text = normalise(text)[0]
    if "（" not in text:
        return text
    words, done = "", 0
    for bracket in outermost(find_brackets(text), 0, len(text)):
        if not bracket.is_quotation:
            words += text[done : bracket.start]
            done = bracket.end
            name = _NAME.search(text, max(bracket.start, done - _LOOKS_BACK), done)
            if name and is_agent(name[1]):
                nouns = _LAST_NOUNS if name[1].endswith("等") else _LAST_NOUN
                named = nouns.search(words, max(len(words) - _LOOKS_BACK, 0))
                words = words[: named.start() if named else None] + name[1]
    return words + text[done:]


def lead(text: str) -> str:
    """The plain words before any items."""
    return plain(text.partition("\n")[0])
