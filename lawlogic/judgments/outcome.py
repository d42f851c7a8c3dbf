"""Who won. A dissent says the opposite in the same words, so count heads."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from lawlogic.judgments import asides, names
from lawlogic.judgments.hearing import find_hearing
from lawlogic.judgments.judgment import OTHER, Judgment, Sentence
from lawlogic.judgments.verdicts import SIDES, Speech, with_verdict

_DISSENT = re.compile(
    r"\bI (?:(?!not)\w+ ){0,4}dissent\b|\bmy (?:\w+ )?dissent\b"
    r"|\b(?:I am|I find myself|[Ww]e are|[Ww]e find ourselves) (?:\w+ )?in (?:a|the) minority"
    r"|\b(?:I|[Ww]e) (?:\w+ ){0,5}(?:disagree(?:ment|ing)?|differ(?:ing)?|part company"
    r"|(?:unable to|cannot) agree) (?:with|from) the (?:\w+ of the )?majority"
    r"(?! below| (?:of|in) the (?:Court of Appeal|Inner House|\w+ Division))"
)
_AGREES = re.compile(r"\b(?:I|[Ww]e) (?:\w+ ){0,3}(?<!not )(?<!unable to )(?:agree|concur)")
_JOINED = re.compile(r"(?i)with wh(?:om|ich|ose \w+) (.*?),? (?:\w+ly )?(?:agree|concur)")
_BY_MAJORITY = re.compile(r"(?i)\bby (?:a )?majority|casting vote")
# These settle what is to happen to someone, and mostly neither grant nor refuse anything.
_WELFARE = ("Family Court", "Court of Protection")
_EDGE = 8  # sentences at each end of a speech
_LONGEST_ASSENT = 45  # sentences; a judge who goes on longer may agree on one point only
_LOST_HEADING = 2.5  # votes for a first speech that has lost its names; most such are the lead


def find_speeches(sentences: Sequence[Sentence]) -> list[Speech]:
    speeches = list(_speeches(sentences))
    leaders = list(_leaders(speeches, sentences))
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
        key=lambda s: (not s.dissents, s.outcome in SIDES, bool(s.outcome), s.end - s.start),
    )


def decided(judgment: Judgment, speeches: Sequence[Speech]) -> Judgment:
    """The judgment with its outcome, its dissenters and its vote."""
    main = main_speech(speeches)
    outcome = None if main.dissents else main.outcome
    if outcome is None and main.verdicts and _is_about_welfare(judgment):
        outcome = OTHER
    dissenting = {names.surname(n): n for s in speeches if s.dissents for n in s.judges}
    heard = {names.surname(name) for speech in speeches for name in speech.judges}
    # A speech with no name may stand for any number of judges.
    sat = len(judgment.bench) or (len(heard) if all(s.judges for s in speeches) else 0)
    vote = None
    if outcome and any(speech.dissents for speech in speeches):
        # One who dissents on an issue may still be for the result.
        are_against = all(s.wins != main.wins for s in speeches if s.dissents)
        is_counted = are_against and 0 < 2 * len(dissenting) < sat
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


def _is_about_welfare(judgment: Judgment) -> bool:
    sentences = judgment.sentences
    is_court = (judgment.court or "").startswith(_WELFARE)
    return is_court and not find_hearing(sentences, range(len(sentences))).is_appeal


def _speeches(sentences: Sequence[Sentence]) -> Iterator[Speech]:
    aside = asides.annexed(sentences) | asides.formalities(sentences)
    for judge, group in groupby(range(len(sentences)), lambda index: sentences[index].judge):
        indexes = list(group)
        own = [i for i in indexes if sentences[i].kind != "quote" and i not in aside]
        first = sentences[indexes[0]]
        heading = first.text if first.kind == "heading" else ""
        signed = filter(None, [judge, *_JOINED.findall(heading)])
        edges = (sentences[index].text for index in own[:_EDGE] + own[-_EDGE:])
        says_so = judge is not None and any(map(_DISSENT.search, edges))
        speech = Speech(
            start=indexes[0],
            end=indexes[-1] + 1,
            judges=tuple(name for each in signed for name in names.split_names(each)),
            declares_dissent=says_so or "dissenting" in heading.lower(),
        )
        yield with_verdict(speech, sentences, own)


def _agreement(speech: Speech, sentences: Sequence[Sentence]) -> str:
    opening = sentences[speech.start : min(speech.end, speech.start + _EDGE)]
    return " ".join(s.text for s in opening if _AGREES.search(s.text))


def _leaders(speeches: Sequence[Speech], sentences: Sequence[Sentence]) -> Iterator[Speech]:
    """The speech whose result each one shares: itself, or the one that it only agrees with."""
    by_name = {names.surname(s.judges[0]): s for s in speeches if s.outcome and s.judges}
    earlier: dict[bool | None, Speech] = {}  # the first on each side
    for speech in speeches:
        is_short = speech.end - speech.start <= _LONGEST_ASSENT
        follows = is_short and not (speech.outcome or speech.declares_dissent)
        words = re.findall(r"\w+", _agreement(speech, sentences).lower()) if follows else []
        sides = {by_name[word].wins: by_name[word] for word in words if word in by_name} or earlier
        yield next(iter(sides.values())) if words and len(sides) == 1 else speech
        if speech.outcome:
            earlier.setdefault(speech.wins, speech)
