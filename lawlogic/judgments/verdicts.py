"""The result that one speech proposes: the weightiest of its rulings, read with those beside it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lawlogic.judgments.judgment import ALLOWED, DISMISSED, IN_PART, OTHER, Sentence
from lawlogic.judgments.rulings import Ruling, find_rulings, result_wished_for

# How much a ruling says of the whole case, by what it rules on. Its place adds up to 2.
_WEIGHTS = {
    "appeal": 4,
    "claim": 3.2,
    "application": 3,
    "permission": 2.6,
    "order": 2.5,
    "side": 0.4,
    "ground": 1,
    "finding": 0.5,
}
SIDES: dict[str | None, bool] = {ALLOWED: True, IN_PART: True, DISMISSED: False}
_CONFINED = 1.2  # comes off for a ruling on one issue
_SURE = 4
_WORTH_SAYING = 2.3  # Such a ruling leads the summary, but is not given as the outcome.
_OPENING, _CLOSING, _LATE, _NEAR = 15, 15, 45, 5  # sentences
_CONCLUSION = re.compile(
    r"(?i)(?:\w{1,4}[.)]? )?(?:(?:overall|final|summary (?:of|and)|notice of|my|our|the) )?"
    r"(?:conclusion|disposal|disposition|decision|result|outcome|order)s?(?: and \w+)?:?"
)
# Hearings that settle facts, sums or questions, and so have no winner to name.
_NO_WINNER = re.compile(
    r"(?i)\b(?:this|I|before me)\b.{0,120}"
    r"(?:fact.finding|finding of fact hearing|preliminary issues?"
    r"|for directions|damages inquiry|(?:inquiry as to|assessment of) damages|financial remed"
    r"|consequential (?:matters|issues)|case management)|^sentencing remarks"
)
_APPEAL = re.compile(r"(?i)\b(?:this|these|an|the) appeals?\b")
_PERMISSION = re.compile(r"(?i)permission|\bleave\b")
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
    speech = _with_result(speech, list(_weighed(sentences, own)))
    if speech.outcome:
        return speech
    # One who knows that the others disagree says what the result would have been.
    for index in [*own[:_OPENING], *own[-_CLOSING:]] if speech.start else ():
        if result := result_wished_for(sentences[index].text):
            return replace(speech, outcome=result, wins=result == ALLOWED, verdicts=(index,))
    task = [index for index in own[: 2 * _OPENING] if _NO_WINNER.search(sentences[index].text)]
    if task and not any(_APPEAL.search(sentences[index].text) for index in own[:_OPENING]):
        return replace(speech, outcome=OTHER, verdicts=speech.verdicts or (task[0],))
    return speech


def _weighed(sentences: Sequence[Sentence], own: Sequence[int]) -> Iterator[_Weighed]:
    prose = [i for i in own if sentences[i].kind == "text"]
    headings = [i for i in own if sentences[i].kind == "heading"]
    # A conclusion in mid-speech is that of one issue. A tribunal may put its decision first.
    middle = range(prose[min(2, len(prose) - 1)], prose[len(prose) * 2 // 3]) if prose else ()
    marked = (i for i in headings if i not in middle and _CONCLUSION.fullmatch(sentences[i].text))
    conclusion = max(marked, default=len(sentences))
    # Permission is the result only where it is what the judgment is about.
    is_about_permission = any(_PERMISSION.search(sentences[i].text) for i in prose[:_OPENING])
    for place, index in enumerate(prose):
        text, left = sentences[index].text, len(prose) - place
        if left <= _CLOSING or 0 < index - conclusion <= _CLOSING:
            bonus = 2.0
        else:
            bonus = 1.5 if left <= _LATE else 0.6 if place < _OPENING else 0.0
        for ruling in find_rulings(text, with_orders=bonus > 0):
            weight = _WEIGHTS[ruling.matter] - _CONFINED * (not ruling.is_whole)
            weight -= ruling.matter == "order" and ruling.result is None
            is_applied_for = is_about_permission or "application" in text
            weight -= ruling.matter == "permission" and not is_applied_for
            yield weight + bonus + 0.3 * bool(_SUMS_UP.search(text)), index, ruling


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
        if ruling.matter == best.matter != "order"
        and (ruling.is_whole or not best.is_whole or i >= index or ruling.result != DISMISSED)
    ]
    parts += [each for each in rulings if _qualifies(each, best)]
    outcome = IN_PART if len({ruling.result for _, _, ruling in parts}) > 1 else best.result
    # One who wins on an issue and yet loses the appeal is on neither side of a vote.
    is_torn = best.is_remainder or (outcome != best.result == DISMISSED and best.is_whole)
    others = [
        i for _, i, r in near if i > index and r != best and r.matter not in ("finding", "ground")
    ]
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
    if best.matter == "appeal" and not best.is_whole:
        return ruling.matter == "ground" and weight >= _WORTH_SAYING
    is_relief = ruling.matter == "order" and ruling.result == ALLOWED and weight >= _SURE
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
