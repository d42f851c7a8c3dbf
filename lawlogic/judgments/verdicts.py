"""The result that one speech proposes: the weightiest of its rulings, read with those beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lawlogic.judgments.evidence import APPEAL_WEIGHT, CLOSING, NEAR, Weighed, weigh
from lawlogic.judgments.hearing import OPENING, find_hearing
from lawlogic.judgments.judgment import ALLOWED, DISMISSED, IN_PART, OTHER, Sentence
from lawlogic.judgments.rulings import Ruling, result_wished_for

SIDES: dict[str | None, bool] = {ALLOWED: True, IN_PART: True, DISMISSED: False}
_ORDERS = ("order", "below")
_REASONING = ("finding", "merits", "ground")
_SURE = 4
_WORTH_SAYING = 2.3  # Such a ruling leads the summary, but is not given as the outcome.
_CLOSES = 3  # A ground or a finding weighs this much only in the best place.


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
    rulings = list(weigh(sentences, own, prose, hearing))
    speech = _with_result(speech, rulings)
    if speech.outcome:
        return speech
    # One who knows that the others disagree says what the result would have been.
    for index in [*own[:OPENING], *own[-CLOSING:]] if speech.start else ():
        if result := result_wished_for(sentences[index].text):
            return replace(speech, outcome=result, wins=result == ALLOWED, verdicts=(index,))
    is_most_of_it = 2 * (speech.end - speech.start) > len(sentences)
    if hearing.without_winner is not None and is_most_of_it:
        return replace(speech, outcome=OTHER, verdicts=speech.verdicts or (hearing.without_winner,))
    return _by_agreement(speech, rulings)


def _by_agreement(speech: Speech, rulings: Sequence[Weighed]) -> Speech:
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
    # One ground says little, unless the speech sums up and ends with it.
    is_enough = len(grounds) > 1 or any(w > _CLOSES and i == speech.end - 1 for w, i in closing)
    # Grounds stand side by side, but one finding may undo another: infringed, but invalid.
    if not closing or (len(results) > 1 if merits else not is_enough):
        return speech
    outcome = results.pop() if len(results) == 1 else IN_PART
    return replace(speech, outcome=outcome, wins=SIDES.get(outcome), verdicts=(max(closing)[1],))


def _with_result(speech: Speech, rulings: Sequence[Weighed]) -> Speech:
    if not rulings:
        return speech
    if not speech.judges:
        rulings = _of_first_speaker(rulings)
    weight, index, best = max(rulings, key=lambda each: each[:2])
    near = [each for each in rulings if abs(each[1] - index) <= NEAR]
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


def _qualifies(other: Weighed, best: Ruling) -> bool:
    """Whether a late ruling of another kind shows that the best is only a part of the result."""
    weight, _, ruling = other
    if best.matter in ("appeal", "claim") and not best.is_whole:
        return ruling.matter == "ground" and weight >= _WORTH_SAYING
    is_relief = ruling.matter in _ORDERS and ruling.result == ALLOWED and weight >= _SURE
    return is_relief and best.matter == "claim"


def _of_first_speaker(rulings: Sequence[Weighed]) -> Sequence[Weighed]:
    """A text without names may run on into a dissent, so the first firm result stands."""
    firm = [
        (index, ruling)
        for weight, index, ruling in rulings
        if ruling.matter == "appeal" and ruling.is_whole and weight > APPEAL_WEIGHT
    ]
    for index, ruling in firm:
        first_index, first = firm[0]
        is_apart = index - first_index > NEAR or (index > first_index and first.is_plain)
        if (
            ruling.is_plain
            and is_apart
            and (ruling.result == DISMISSED) != (first.result == DISMISSED)
        ):
            return [each for each in rulings if each[1] < index]
    return rulings
