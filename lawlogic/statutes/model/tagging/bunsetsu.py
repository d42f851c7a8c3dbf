"""A phrase as bunsetsu: each a content word, with the particles that tie it to a later one."""

import re
from typing import NamedTuple

from lawlogic.statutes.syntax.sentence import Phrase

# MeCab sees verbs in these, but they serve as particles.
_AS_PARTICLE = re.compile(
    "に(?:規定する|掲げる|係る|関する|関し|よ[るり]|よ[つっ]て|対する|対し|おける|おいて|ついて|つき"
    "|基づ[くき]|際し|かかわらず|限り)|[にで]定める(?!ところ|もの)|で定めるところにより|として|とともに"
    "|であ[つっ]て|のうち|の(?:ほか|ため|際)|その他"
)
_AS_AUXILIARY = re.compile("[てで](?:い[るたな]|おり|ある)")
_BUNSETSU = re.compile("(?=.)([nq()-]*)([vx]*)[pc,.]*")  # in `kinds`


class Bunsetsu(NamedTuple):
    start: int  # in the sentence
    noun: str
    verb: str  # with its auxiliaries
    tail: str  # particles, conjunctions and commas
    said: str  # the inside of any parentheses

    @property
    def link(self) -> str:
        """How it joins what follows: by its particles, or else by the form of its last word."""
        return ("v" + self.verb[-1] if self.verb else "") + self.tail or "n"


def bunsetsu_of(phrase: Phrase) -> list[Bunsetsu]:
    pieces = phrase.outside_parentheses()
    text, kinds = "".join([p.text for p in pieces]), "".join([p.kinds for p in pieces])
    places = [at for piece in pieces for at in range(piece.start, piece.end)] + [phrase.end]
    for pattern, letter in ((_AS_AUXILIARY, "x"), (_AS_PARTICLE, "p")):
        for match in pattern.finditer(text):
            kinds = kinds[: match.start()] + letter * len(match[0]) + kinds[match.end() :]
    found = []
    for match in _BUNSETSU.finditer(kinds):
        first, noun_end, verb_end, end = match.start(), match.end(1), match.end(2), match.end()
        said = ""
        if places[end] - places[first] > end - first:
            said = phrase.sentence.text[places[first] : places[end]].partition("（")[2]
            said = said.rpartition("）")[0]
        words = text[first:noun_end], text[noun_end:verb_end], text[verb_end:end]
        found.append(Bunsetsu(places[first], *words, said))
    return found
