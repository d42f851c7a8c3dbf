"""Who won. A dissent says the opposite in the same words, so count heads."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from lawlogic.judgments import asides, names
from lawlogic.judgments.judgment import ALLOWED, DISMISSED, IN_PART, OTHER, Judgment, Sentence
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
_WINS: dict[str | None, bool] = {ALLOWED: True, IN_PART: True, DISMISSED: False}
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
_SUMS_UP = re.compile(r"(?i)\breasons\b|accordingly|therefore|follows|in the result|\bI would")

_DISSENT = re.compile(
    r"\bI (?:(?!not)\w+ ){0,4}dissent\b|\bmy (?:\w+ )?dissent\b"
    r"|\b(?:I am|I find myself|[Ww]e are|[Ww]e find ourselves) (?:\w+ )?in (?:a|the) minority"
    r"|\b(?:I|[Ww]e) (?:\w+ ){0,5}(?:disagree(?:ment|ing)?|differ(?:ing)?|part company"
    r"|(?:unable to|cannot) agree) (?:with|from) the (?:\w+ of the )?majority"
)
_AGREES = re.compile(r"\b(?:I|[Ww]e) (?:\w+ ){0,3}(?<!not )(?<!unable to )(?:agree|concur)")
_JOINED = re.compile(r"(?i)with wh(?:om|ich|ose \w+) (.*?),? (?:\w+ly )?(?:agree|concur)")
_BY_MAJORITY = re.compile(r"(?i)\bby (?:a )?majority|casting vote")
_EDGE = 8  # sentences at each end of a speech
_LOST_HEADING = 2.5  # votes for a first speech that has lost its names; most such are the lead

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


def find_speeches(sentences: Sequence[Sentence]) -> list[Speech]:
    speeches = list(_speeches(sentences))
    leaders = [_leader(speech, speeches, sentences) for speech in speeches]
    votes = {True: 0.0, False: 0.0}
    for speech, leader in zip(speeches, leaders, strict=True):
        if leader.wins is not None and not (speech.declares_dissent or leader.declares_dissent):
            votes[leader.wins] += len(speech.judges) or _LOST_HEADING
    majority: bool | None = votes[True] > votes[False]
    if votes[True] == votes[False]:
        majority = next(
            (s.wins for s in speeches if s.wins is not None and not s.declares_dissent), None
        )
    return [
        replace(
            speech,
            is_accounted_for=bool(leader.outcome or _agreement(speech, sentences))
            or speech.end - speech.start < _EDGE,
            dissents=speech.declares_dissent
            or leader.declares_dissent
            or (None not in (leader.wins, majority) and leader.wins != majority),
        )
        for speech, leader in zip(speeches, leaders, strict=True)
    ]


def main_speech(speeches: Sequence[Speech]) -> Speech:
    """The majority's longest speech, of those that state the result if any does."""
    return max(
        speeches,
        key=lambda s: (not s.dissents, s.outcome in _WINS, bool(s.outcome), s.end - s.start),
    )


def decided(judgment: Judgment, speeches: Sequence[Speech]) -> Judgment:
    """The judgment with its outcome, its dissenters and its vote."""
    main = main_speech(speeches)
    outcome = None if main.dissents else main.outcome
    dissenting = {names.surname(n): n for s in speeches if s.dissents for n in s.judges}
    heard = {names.surname(name) for speech in speeches for name in speech.judges}
    # A speech with no name may stand for any number of judges.
    sat = len(judgment.bench) or (len(heard) if all(s.judges for s in speeches) else 0)
    vote = None
    if outcome and any(speech.dissents for speech in speeches):
        is_counted = 0 < 2 * len(dissenting) < sat
        vote = f"{sat - len(dissenting)}-{len(dissenting)}" if is_counted else "majority"
    elif outcome and sat > 1 and all(speech.is_accounted_for for speech in speeches):
        is_split = any(_BY_MAJORITY.search(judgment.sentences[i].text) for i in main.verdicts)
        vote = "majority" if is_split else "unanimous"
    return replace(
        judgment,
        outcome=outcome,
        outcome_sentence_index=main.verdicts[-1] if outcome else None,
        dissenting=tuple(dissenting.values()),
        vote=vote,
    )


def _speeches(sentences: Sequence[Sentence]) -> Iterator[Speech]:
    aside = asides.annexed(sentences) | asides.formalities(sentences)
    for judge, group in groupby(range(len(sentences)), lambda index: sentences[index].judge):
        indexes = list(group)
        own = [i for i in indexes if sentences[i].kind != "quote" and i not in aside]
        first = sentences[indexes[0]]
        joined = _JOINED.search(first.text) if first.kind == "heading" else None
        judges = (names.split_names(judge) if judge else []) + (
            names.split_names(joined[1]) if joined else []
        )
        edges = own[:_EDGE] + own[-_EDGE:]
        speech = Speech(
            start=indexes[0],
            end=indexes[-1] + 1,
            judges=tuple(judges),
            declares_dissent=(first.kind == "heading" and "dissenting" in first.text.lower())
            or bool(judge and any(_DISSENT.search(sentences[i].text) for i in edges)),
        )
        speech = _with_result(speech, list(_weighed(sentences, own)))
        if speech.start and not speech.outcome:
            speech = _as_outvoted(
                speech, {i: sentences[i].text for i in own[:_OPENING] + own[-_CLOSING:]}
            )
        task = [i for i in own[: 2 * _OPENING] if _NO_WINNER.search(sentences[i].text)]
        if (
            task
            and not speech.outcome
            and not _APPEAL.search(" ".join(sentences[i].text for i in own[:_OPENING]))
        ):
            speech = replace(speech, outcome=OTHER, verdicts=speech.verdicts or (task[0],))
        yield speech


def _weighed(sentences: Sequence[Sentence], own: Sequence[int]) -> Iterator[_Weighed]:
    prose = [i for i in own if sentences[i].kind == "text"]
    headings = [i for i in own if sentences[i].kind == "heading"]
    # A conclusion in mid-speech is that of one issue. A tribunal may put its decision first.
    middle = range(prose[min(2, len(prose) - 1)], prose[len(prose) * 2 // 3]) if prose else ()
    marked = (i for i in headings if i not in middle and _CONCLUSION.fullmatch(sentences[i].text))
    conclusion = max(marked, default=len(sentences))
    for place, index in enumerate(prose):
        text, left = sentences[index].text, len(prose) - place
        if left <= _CLOSING or 0 < index - conclusion <= _CLOSING:
            bonus = 2.0
        else:
            bonus = 1.5 if left <= _LATE else 1.0 if place < _OPENING else 0.0
        for ruling in find_rulings(text, with_orders=bonus > 0):
            weight = _WEIGHTS[ruling.matter] - _CONFINED * (not ruling.is_whole)
            weight -= ruling.matter == "order" and ruling.result is None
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
    outcome = IN_PART if len({ruling.result for _, _, ruling in parts}) > 1 else best.result
    # One who wins on an issue and yet loses the appeal is on neither side of a vote.
    is_torn = outcome != best.result and best.result == DISMISSED and best.is_whole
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
        wins=None if weight < _SURE or is_torn else _WINS.get(outcome),
        order=next((i for i in others if i != index and weight >= _SURE), None),
    )


def _as_outvoted(speech: Speech, edges: Mapping[int, str]) -> Speech:
    """One who knows that the others disagree says what the result would have been."""
    for index, text in edges.items():
        if result := result_wished_for(text):
            return replace(speech, outcome=result, wins=result == ALLOWED, verdicts=(index,))
    return speech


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


def _agreement(speech: Speech, sentences: Sequence[Sentence]) -> str:
    opening = sentences[speech.start : min(speech.end, speech.start + _EDGE)]
    return " ".join(s.text for s in opening if _AGREES.search(s.text))


def _leader(speech: Speech, speeches: Sequence[Speech], sentences: Sequence[Sentence]) -> Speech:
    """The speech whose result this one shares: itself, or the one that it only agrees with."""
    agreement = _agreement(speech, sentences).lower()
    # A judge who goes on at length may agree on one point only.
    is_long = speech.end - speech.start > _LATE
    if speech.outcome or speech.declares_dissent or is_long or not agreement:
        return speech
    words = set(re.findall(r"\w+", agreement))
    named = [s for s in speeches if s.outcome and s.judges and names.surname(s.judges[0]) in words]
    if len({s.wins for s in named}) == 1:
        return named[0]
    earlier = [s for s in speeches if s.outcome and s.start < speech.start]
    return earlier[0] if not named and len({s.wins for s in earlier}) == 1 else speech
