"""How much each ruling in a speech says of its result: by its matter, its place and the hearing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lawlogic.judgments.hearing import OPENING, Hearing
from lawlogic.judgments.judgment import IN_PART, Sentence
from lawlogic.judgments.rulings import Ruling, find_rulings

Weighed = tuple[float, int, Ruling]  # its weight, its sentence and the ruling
CLOSING, NEAR = 15, 5  # sentences

# How much a ruling weighs, by what it rules on. Its place adds up to 2.
_WEIGHTS = {
    "appeal": 4,
    "claim": 3.2,
    "application": 3,
    "permission": 2.6,
    "order": 2.5,
    "below": 2.5,
    "step": 2,  # costs, a stay or more time, where the opening says that it is sought
    "side": 0.4,
    "ground": 1,
    "merits": 1,
    "finding": 0.5,
}
APPEAL_WEIGHT = _WEIGHTS["appeal"]
_CONFINED = 1.2  # comes off for a ruling on one issue
_BEST_PLACE = 2.0
_LATE = 45  # sentences
_CONCLUSION = re.compile(
    r"(?i)(?:\w{1,4}[.)]? )?(?:(?:overall|final|summary (?:of|and)|notice of|my|our|the) )?"
    r"(?:conclusion|disposal|disposition|decision|result|outcome|order)s?(?: and \w+)?:?"
)
# What follows these comes after the result, so the sentences before them close the speech too.
_AFTERWORD = re.compile(r"(?i)(?:\w{1,4}[.)]? )?(?:post.?script|end.?note|afterword|addendum)\b")
_AHEAD = re.compile(r"(?i)\breasons (?:[\w ]{0,30} below|(?:that|which) follow)")
_THRESHOLD = re.compile(
    r"renew|judicial review|late appeal|out of time|to refer|extension of time"
    r"|against (?:conviction|sentence)"
)
_SUMS_UP = re.compile(r"(?i)\breasons\b|accordingly|therefore|follows|in the result|\bI would")


def weigh(
    sentences: Sequence[Sentence], own: Sequence[int], prose: Sequence[int], hearing: Hearing
) -> Iterator[Weighed]:
    remaking = range(0)
    for index, bonus in _places(sentences, own, prose).items():
        text = sentences[index].text
        rulings = find_rulings(text, with_orders=bonus > 0)
        if hearing.is_appeal and any(ruling.matter == "below" for ruling in rulings):
            remaking = range(index, index + NEAR)
        for ruling in rulings:
            ruling = replace(ruling, matter=_matter(ruling, hearing, index in remaking))
            weight = _WEIGHTS[ruling.matter] - _CONFINED * (not ruling.is_whole)
            weight -= ruling.matter == "order" and ruling.result is None
            if ruling.matter == "permission":  # It is the result only if it is what was sought.
                is_sought = hearing.is_for_permission or _THRESHOLD.search(text)
                weight -= 0 if is_sought else 0.6 if "application" in text else 1
            yield weight + bonus + 0.3 * bool(_SUMS_UP.search(text)), index, ruling


def _matter(ruling: Ruling, hearing: Hearing, is_remaking: bool) -> str:
    # "I would set aside the order and dismiss the claim" is a win for the appellant.
    if is_remaking and ruling.matter in ("claim", "application") and ruling.result != IN_PART:
        return "side"
    if ruling.step:
        return "step" if ruling.step in hearing.opening else "side"
    return ruling.matter


def _places(
    sentences: Sequence[Sentence], own: Sequence[int], prose: Sequence[int]
) -> dict[int, float]:
    """For each sentence of prose, how likely a place it has for the result, from 0 to 2."""
    places = dict.fromkeys(prose, 0.0)
    places |= dict.fromkeys(prose[:OPENING], 0.6) | dict.fromkeys(prose[-_LATE:], 1.5)
    places |= dict.fromkeys(prose[-CLOSING:], _BEST_PLACE)
    # A conclusion in mid-speech is that of one issue. A tribunal may put its decision first.
    middle = range(prose[min(2, len(prose) - 1)], prose[len(prose) * 2 // 3]) if prose else ()
    headings = [i for i in own if sentences[i].kind == "heading" and i not in middle]
    for heading in [i for i in headings if _CONCLUSION.fullmatch(sentences[i].text)][-1:]:
        under = range(heading, heading + CLOSING + 1)
        places |= {index: _BEST_PLACE for index in under if index in places}
    for heading in [i for i in headings if _AFTERWORD.match(sentences[i].text)][:1]:
        places |= dict.fromkeys([i for i in prose if i < heading][-NEAR:], _BEST_PLACE)
    ahead = (i for i in prose[: 4 * OPENING] if _AHEAD.search(sentences[i].text))
    return places | {index: max(places[index], 1.5) for index in ahead}
