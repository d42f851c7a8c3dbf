"""The provisions in which a definition holds.

A stretch of the law is a range of positions in document order, and a provision stands for the
range from itself to its last descendant.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from operator import attrgetter

from lawlogic.statutes.extract.references import References
from lawlogic.statutes.syntax.lexicon import AND_OR, PORTION, THIS_LAW_WORDS
from lawlogic.statutes.syntax.outline import Outline
from lawlogic.statutes.syntax.sentence import Phrase

Stretch = tuple[int, int]

_END = attrgetter("end")
_HAVE_TEXT = ("paragraph", "item", "subitem")
_WHOLE_LAW = re.compile(f"{THIS_LAW_WORDS}|本則")
# A bare 以下 runs to the end of the law: 以下同じ, 第三章を除き、以下
_FROM_HERE_ON = re.compile("以下、?(?:同[じジシ]|$|.*を除き、?(?:同じ)?$)")
_EXCEPTED = re.compile("（[^（）]*を除く。?）|^.*を除き")
_SUPPLEMENT = re.compile("(?:この)?附則(?![第別])")
# What is left of a scope once its references are taken out must be only such words.
_CONNECTING = re.compile(
    f"(?:以下|において|における|について|に規定する|にいう|ニ於テ|同[じジシ]|{AND_OR}|から|まで"
    f"|を除[きく]|の規定|の場合|各号|{PORTION}|に基づく命令|に基づく|これ|[、。（）でのも中＿])*"
)


class Scopes:
    """Resolves the scopes of one law's definitions."""

    def __init__(self, outline: Outline) -> None:
        self._provisions, self._position, self._stop = (
            outline.provisions,
            outline.positions,
            outline.stops,
        )
        # An amending law's 附則 is another law's text, with definitions of its own.
        self._bodies: dict[str | None, list[Stretch]] = defaultdict(list)
        for at, provision in enumerate(outline.provisions):
            if outline.parents[at] < 0:
                self._bodies[provision.amending_law].append((at, self._stop[at]))

    def resolve(self, here: str, words: Phrase | None, references: References) -> tuple[str, ...]:
        """The fewest provisions that cover the scope, or none if any of it is unclear.

        `here` is the provision that states the definition: all its scope, if no words say more.
        """
        at = self._position.get(here)
        if at is None:
            return ()
        if words is None:
            return (here,)
        stop_here = self._stop[at]
        # Nothing comes before an article's first paragraph, so "from here on" takes it whole.
        while (
            at
            and self._stop[at - 1] > at
            and not self._provisions[at - 1].level.startswith(_HAVE_TEXT)
        ):
            at -= 1
        body = self._bodies[self._provisions[at].amending_law]
        if words.text in ("以下", "以下同じ"):
            return self._cover([(max(start, at), stop) for start, stop in body if stop > at])
        stretches = self._named(words, references, body, at)
        if stretches is None:
            return ()
        included, excepted = stretches
        if _FROM_HERE_ON.search(words.text):
            included += [(max(start, at), stop) for start, stop in body if stop > at]
        elif "以下" in words.text:
            included = [(at if start < at < stop else start, stop) for start, stop in included]
        if (not _WHOLE_LAW.search(words.text) and "同" in words.text[-2:]) or "以下" in words.text:
            included.append((self._position[here], stop_here))
        return self._cover(_without(_merged(included), excepted))

    def _named(
        self, words: Phrase, references: References, body: list[Stretch], here: int
    ) -> tuple[list[Stretch], list[Stretch]] | None:
        """The stretches that the words include and except. None if they name anything else."""
        text, rest = words.text, list(words.text)
        exceptions = [match.span() for match in _EXCEPTED.finditer(text)]
        included: list[Stretch] = []
        excepted: list[Stretch] = []
        citations = words.sentence.citations
        since, until = (bisect_left(citations, at + 1, key=_END) for at in (words.start, words.end))
        for citation in citations[since:until]:
            start, end = citation.first.start - words.start, citation.end - words.start
            if not 0 <= start < len(text) or citation not in references:
                continue
            rest[start:end] = "＿" * len(rest[start:end])
            targets = [
                self._position.get(r.target_provision_id or "", -1) for r in references[citation]
            ]
            if -1 in targets:
                return None
            is_excepted = any(first <= start < last for first, last in exceptions)
            # Only a part of the provision is excepted, so the term still holds in it.
            if is_excepted and references[citation][0].portion:
                continue
            # 以下第五条までにおいて
            up_to = text.startswith("まで", end) and text.endswith(("以下", "以下、"), 0, start)
            stretches = [(min(here, at) if up_to else at, self._stop[at]) for at in targets]
            (excepted if is_excepted else included).extend(stretches)
        left, whole = _WHOLE_LAW.subn("", "".join(rest))
        left, supplement = _SUPPLEMENT.subn("", left)
        if not _CONNECTING.fullmatch(left):
            return None
        if whole:
            included += body
        if supplement:
            own = [s for s in body if self._provisions[s[0]].level == "supplement"]
            is_excepted = any("附則" in text[first:last] for first, last in exceptions)
            (excepted if is_excepted else included).extend(own)
        return included, excepted

    def _cover(self, stretches: list[Stretch]) -> tuple[str, ...]:
        ids = []
        for at, stop in stretches:
            while at < stop:
                if self._stop[at] <= stop:
                    ids.append(self._provisions[at].provision_id)
                    at = self._stop[at]
                else:
                    at += 1
        return tuple(ids)


def _merged(stretches: list[Stretch]) -> list[Stretch]:
    merged: list[Stretch] = []
    for start, stop in sorted(stretches):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(stop, merged[-1][1]))
        else:
            merged.append((start, stop))
    return merged


def _without(stretches: list[Stretch], excepted: list[Stretch]) -> list[Stretch]:
    for first, last in excepted:
        pieces = [
            piece
            for start, stop in stretches
            for piece in ((start, min(stop, first)), (max(start, last), stop))
        ]
        stretches = [(start, stop) for start, stop in pieces if start < stop]
    return stretches
