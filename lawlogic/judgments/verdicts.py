"""The result that one speech proposes: the weightiest of its rulings, read with those beside it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lawlogic.judgments.hearing import OPENING, Hearing, find_hearing
from lawlogic.judgments.judgment import ALLOWED, DISMISSED, IN_PART, OTHER, Sentence
from lawlogic.judgments.rulings import Ruling, find_rulings, result_wished_for

# How much a ruling says of the whole case, by what it rules on. Its place adds up to 2.
_WEIGHTS = {
    "appeal": 4,
    "claim": 3.2,
    "application": 3,
    "permission": 2.6,
    "order": 2.5,
    "below": 2.5,
    "side": 0.4,
    "ground": 1,
    "merits": 1,
    "finding": 0.5,
}
SIDES: dict[str | None, bool] = {ALLOWED: True, IN_PART: True, DISMISSED: False}
_ORDERS = ("order", "below")
_REASONING = ("finding", "merits", "ground")
_CONFINED = 1.2  # comes off for a ruling on one issue
_SURE = 4
_WORTH_SAYING = 2.3  # Such a ruling leads the summary, but is not given as the outcome.
_BEST_PLACE = 2.0
_CLOSES = 3  # A ground or a finding weighs this much only in the best place.
_CLOSING, _LATE, _NEAR = 15, 45, 5  # sentences
_CONCLUSION = re.compile(
    r"(?i)(?:\w{1,4}[.)]? )?(?:(?:overall|final|summary (?:of|and)|notice of|my|our|the) )?"
    r"(?:conclusion|disposal|disposition|decision|result|outcome|order)s?(?: and \w+)?:?"
)
# What follows these comes after the result, so the sentences before them close the speech too.
_AFTERWORD = re.compile(r"(?i)(?:\w{1,4}[.)]? )?(?:post.?script|end.?note|afterword|addendum)\b")
_AHEAD = re.compile(r"(?i)\breasons (?:[\w ]{0,30} below|(?:that|which) follow)")
_THRESHOLD = re.compile(
    r"application|judicial review|late appeal|out of time|to refer|extension of time"
    r"|against (?:conviction|sentence)"
)
_SUMS_UP = re.compile(r"(?i)\breasons\b|accordingly|therefore|follows|in the result|\bI would")

_Weighed = tuple[float, int, Ruling]  # its weight, its sentence and the ruling


@dataclass(frozen=True, slots=True)
class Speech:
    """One judge's sentences, from `start` up to `end`, and the result that they propose."""

    start: int
    end: int
    verdicts: tuple[int, ...] = ()  # the sentences that state a result, the decisive one last
    outcome: str | None = None  # None when unsure
    wins: bool | None = None  # its side in a vote: whether the appeal or claim succeeds at all
    order: int | None = None  # a sentence near the decisive one that completes it
    judges: tuple[str, ...] = ()  # its authors, and those whom its heading says agree
    declares_dissent: bool = False
    dissents: bool = False  # in so many words, or by proposing a result that the majority does not
    is_accounted_for: bool = True  # It gives a result, or says that it agrees.


def with_verdict(speech: Speech, sentences: Sequence[Sentence], own: Sequence[int]) -> Speech:
    """`own` are the speech's sentences, less its quotations, annexes and formalities."""
    prose = [index for index in own if sentences[index].kind == "text"]
    hearing = find_hearing(sentences, prose)
    rulings = list(_weighed(sentences, _places(sentences, own, prose), hearing))
    speech = _with_result(speech, rulings)
    if speech.outcome:
        return speech
    # One who knows that the others disagree says what the result would have been.
    for index in [*own[:OPENING], *own[-_CLOSING:]] if speech.start else ():
        if result := result_wished_for(sentences[index].text):
            return replace(speech, outcome=result, wins=result == ALLOWED, verdicts=(index,))
    is_most_of_it = 2 * (speech.end - speech.start) > len(sentences)
    if hearing.without_winner is not None and is_most_of_it:
        return replace(speech, outcome=OTHER, verdicts=speech.verdicts or (hearing.without_winner,))
    return _by_agreement(speech, rulings)


def _places(
    sentences: Sequence[Sentence], own: Sequence[int], prose: Sequence[int]
) -> dict[int, float]:
    """For each sentence of prose, how likely a place it has for the result, from 0 to 2."""
    places = dict.fromkeys(prose, 0.0)
    places |= dict.fromkeys(prose[:OPENING], 0.6) | dict.fromkeys(prose[-_LATE:], 1.5)
    places |= dict.fromkeys(prose[-_CLOSING:], _BEST_PLACE)
    # A conclusion in mid-speech is that of one issue. A tribunal may put its decision first.
    middle = range(prose[min(2, len(prose) - 1)], prose[len(prose) * 2 // 3]) if prose else ()
    headings = [i for i in own if sentences[i].kind == "heading" and i not in middle]
    for heading in [i for i in headings if _CONCLUSION.fullmatch(sentences[i].text)][-1:]:
        under = range(heading, heading + _CLOSING + 1)
        places |= {index: _BEST_PLACE for index in under if index in places}
    for heading in [i for i in headings if _AFTERWORD.match(sentences[i].text)][:1]:
        places |= dict.fromkeys([i for i in prose if i < heading][-_NEAR:], _BEST_PLACE)
    ahead = (i for i in prose[: 4 * OPENING] if _AHEAD.search(sentences[i].text))
    return places | {index: max(places[index], 1.5) for index in ahead}


def _weighed(
    sentences: Sequence[Sentence], places: dict[int, float], hearing: Hearing
) -> Iterator[_Weighed]:
    remaking = range(0)
    for index, bonus in places.items():
        text = sentences[index].text
        rulings = find_rulings(text, with_orders=bonus > 0)
        if hearing.is_appeal and any(ruling.matter == "below" for ruling in rulings):
            remaking = range(index, index + _NEAR)
        for ruling in rulings:
            # "I would set aside the order and dismiss the claim" is a win for the appellant.
            if index in remaking and ruling.matter in ("claim", "application"):
                ruling = replace(ruling, matter="side")
            weight = _WEIGHTS[ruling.matter] - _CONFINED * (not ruling.is_whole)
            weight -= ruling.matter == "order" and ruling.result is None
            if ruling.matter == "permission":  # It is the result only if it is what was sought.
                weight -= not (hearing.is_for_permission or _THRESHOLD.search(text))
            yield weight + bonus + 0.3 * bool(_SUMS_UP.search(text)), index, ruling


def _by_agreement(speech: Speech, rulings: Sequence[_Weighed]) -> Speech:
    """With no ruling on the whole, what the closing findings or the grounds add up to."""
    grounds = [
        (weight, index, ruling)
        for weight, index, ruling in rulings
        if ruling.matter == "ground" or (ruling.matter != "side" and not ruling.is_whole)
    ]
    merits = [each for each in rulings if each[2].matter == "merits" and each[0] >= _CLOSES]
    signs = [*merits, *grounds]
    results = {ruling.result for _, _, ruling in signs}
    closing = [(weight, index) for weight, index, _ in signs if weight >= _CLOSES]
    # Grounds stand side by side, but one finding may undo another: infringed, but invalid.
    if not closing or (len(results) > 1 if merits else len(grounds) < 2):
        return speech
    outcome = results.pop() if len(results) == 1 else IN_PART
    return replace(speech, outcome=outcome, wins=SIDES.get(outcome), verdicts=(max(closing)[1],))


def _with_result(speech: Speech, rulings: Sequence[_Weighed]) -> Speech:
    if not rulings:
        return speech
    if not speech.judges:
        rulings = _of_first_speaker(rulings)
    weight, index, best = max(rulings, key=lambda each: each[:2])
    near = [each for each in rulings if abs(each[1] - index) <= _NEAR]
    # A ruling on the whole stands against the lost issues that lead up to it.
    parts = [
        (w, i, ruling)
        for w, i, ruling in near
        if ruling.matter == best.matter
        and best.matter not in _ORDERS
        and (ruling.is_whole or not best.is_whole or i >= index or ruling.result != DISMISSED)
    ]
    parts += [each for each in rulings if _qualifies(each, best)]
    outcome = IN_PART if len({ruling.result for _, _, ruling in parts}) > 1 else best.result
    # One who wins on an issue and yet loses the appeal is on neither side of a vote.
    is_torn = best.is_remainder or (outcome != best.result == DISMISSED and best.is_whole)
    others = [i for _, i, r in near if i > index and r != best and r.matter not in _REASONING]
    if outcome == IN_PART and parts:  # Lead with what was won, and follow with what was lost.
        won = (each for each in parts if each[2].result != DISMISSED)
        index = max(won, key=lambda each: (each[0], -each[1]))[1]
        rest = sorted(parts, key=lambda each: (each[2].result == ALLOWED, abs(each[1] - index)))
        others = [i for _, i, _ in rest] + others
    stated = [i for w, i, ruling in rulings if ruling.result and w >= _SURE and i != index]
    return replace(
        speech,
        verdicts=(*dict.fromkeys(stated), index) if weight >= _WORTH_SAYING else (),
        outcome=outcome if weight >= _SURE else None,
        wins=None if weight < _SURE or is_torn else SIDES.get(outcome),
        order=next((i for i in others if i != index and weight >= _SURE), None),
    )


def _qualifies(other: _Weighed, best: Ruling) -> bool:
    """Whether a late ruling of another kind shows that the best is only a part of the result."""
    weight, _, ruling = other
    if best.matter in ("appeal", "claim") and not best.is_whole:
        return ruling.matter == "ground" and weight >= _WORTH_SAYING
    is_relief = ruling.matter in _ORDERS and ruling.result == ALLOWED and weight >= _SURE
    return is_relief and best.matter == "claim"


def _of_first_speaker(rulings: Sequence[_Weighed]) -> Sequence[_Weighed]:
    """A text without names may run on into a dissent, so the first firm result stands."""
    firm = [
        (index, ruling)
        for weight, index, ruling in rulings
        if ruling.matter == "appeal" and ruling.is_whole and weight > _WEIGHTS["appeal"]
    ]
    for index, ruling in firm:
        first_index, first = firm[0]
        is_apart = index - first_index > _NEAR or (index > first_index and first.is_plain)
        if (
            ruling.is_plain
            and is_apart
            and (ruling.result == DISMISSED) != (first.result == DISMISSED)
        ):
            return [each for each in rulings if each[1] < index]
    return rulings
