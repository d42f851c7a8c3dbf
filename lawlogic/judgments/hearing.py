"""What the court was asked to decide, as a speech's opening tells it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lawlogic.judgments.judgment import Sentence

OPENING = 15  # sentences

_APPEAL = re.compile(
    r"(?i)\b(?:this|these|an|the) appeals?\b|\bappeals,? (?:against|from|with|by leave)\b"
)
_PERMISSION = re.compile(r"(?i)(?<!planning )permission|\bleave\b|\brenew")
_COSTS = r"(?:the )?(?:\w+ of )?(?:costs|consequential (?:matters|issues))"
# Hearings that settle facts, sums or questions, and so have no winner to name.
_NO_WINNER = re.compile(
    r"(?i)\b(?:this|I|before me|the (?:trial|hearing))\b.{0,160}"
    r"(?:fact.finding|finding of fact hearing|preliminary issues?|for directions|case management"
    r"|damages inquiry|(?:inquiry as to|assessment of) damages|quantum only|only [^.]{0,20}quantum"
    r"|financial (?:remed|provision|relief)|child arrangements|consequential (?:matters|issues))"
    rf"|\bthis (?:judgment|ruling|decision) (?:\w+ ){{0,2}}(?:with|to|on|concerns) {_COSTS}"
    rf"|\bthis is (?:my|the|our) (?:judgment|ruling|decision) on {_COSTS}|^sentencing remarks"
)


@dataclass(frozen=True, slots=True)
class Hearing:
    opening: str
    is_appeal: bool
    is_for_permission: bool
    without_winner: int | None  # the sentence that shows a hearing of facts, sums or questions


def find_hearing(sentences: Sequence[Sentence], prose: Sequence[int]) -> Hearing:
    opening = " ".join(sentences[index].text for index in prose[:OPENING])
    is_appeal = _APPEAL.search(opening) is not None
    tasks = (i for i in prose[: 2 * OPENING] if _NO_WINNER.search(sentences[i].text))
    task = None if is_appeal else next(tasks, None)
    return Hearing(opening.lower(), is_appeal, _PERMISSION.search(opening) is not None, task)
