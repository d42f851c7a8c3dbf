"""Rough signs of who won, as features of the model.

Stored models learnt their weights on exactly these values, so a change here needs a new model
format. The result that users see comes from outcome.py, which is free to improve.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from lawlogic.judgments.judgment import Sentence

_MATTER = (
    r"(?:appeals?|applications?|claims?|petitions?|motions?|actions?|convictions?|permission"
    r"|summons|challenges?|complaints?|requests?)"
)
_VERB = r"(?P<verb>allow|dismiss|refus|grant|quash|uph[oe]ld|succeed|fail)"
_ANY_VERB = re.compile(_VERB)
_APPEAL = re.compile(r"(?<!cross.)(?<!to )\b[Aa]ppeals?\b")
_WE = r"\b(?:I|[Ww]e|[Tt]h(?:e|is) (?:[Cc]ourt|Board|Tribunal)(?= (?:will|\w+ly|therefore) ))"
# I too would therefore allow the appeal / we shall advise His Majesty to dismiss this appeal
_ACTIVE = re.compile(
    rf"(?:{_WE}|\band would|\b[Cc]ourt should)(?: [^.]{{0,90}}?)?? (?<!not ){_VERB}e?s?\b"
    rf"(?: [\w'’-]+){{0,6}}? (?:cross-)?{_MATTER}\b"
)
# The appeal must accordingly be dismissed / the claim fails
_PASSIVE = re.compile(
    rf"(?<!to )\b{_MATTER}(?: (?!that|which)[\w'’,-]+){{0,7}}? (?:(?:(?:should|must|will|shall|"
    r"ought|falls|is|are)"
    rf"(?: (?!not)[\w,]+){{0,5}}?) {_VERB}(?:ed)?|(?P<ends>succeeds|fails))\b"
    r"|^Appeals? (?P<bare>allowed|dismissed)",
)
# The court announced that the appeal would be dismissed / I will make the order sought
_ANNOUNCED = re.compile(
    rf"\b(?:announced|informed the parties) that[^.]{{0,40}} {_MATTER} (?:would be|was) {_VERB}"
)
_ORDER = re.compile(
    r"\b(?:I|[Ww]e) (?:will|shall|would|therefore|(?:\w+ ){1,6}?(?:appropriate|right) to)"
    r"(?: therefore| accordingly)? (?:make (?:an|the) (?:order|declaration)|(?:give|enter) judgment"
    r"|refer the (?:following )?questions?|remit the)"
    r"|\bI (?:consider|conclude)[^.]{0,200} (?:in favour of|against) granting the (?:relief|order)"
)
_REPORTED = re.compile(
    r"\b(?:if|unless|whether|submit\w*|argue\w*|contend\w*|held|said|decided"
    r"|would have|had been)\b",
    re.IGNORECASE,
)
_IN_PART = re.compile(r"^Otherwise|\b(?:this|that|first|second|third) (?:ground|point|issue)\b")
_CLOSING = 15  # sentences
_WINS = ("allow", "grant", "quash", "succe")
_DISSENT = re.compile(
    r"(?i:\( ?dissenting)|\bI (?:\w+ ){0,2}dissent\b|\bI (?:am|find myself) in (?:a|the) minority"
)
_JUDGE_TITLE = re.compile(r"\b(?:lord|lady|baroness|sir|dame)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class CuedSpeech:
    """One judge's sentences, from `start` up to `end`, and the result that they propose."""

    start: int
    end: int
    verdicts: tuple[int, ...] = ()  # the sentences that state a result, the decisive one last
    wins: bool | None = None  # whether the appeal or claim succeeds
    declares_dissent: bool = False
    dissents: bool = False  # in so many words, or by proposing a result that the majority does not


def cued_speeches(sentences: Sequence[Sentence]) -> list[CuedSpeech]:
    speeches = list(_speeches(sentences))
    votes: Counter[bool] = Counter()
    voters = [s for s in speeches if s.wins is not None and not s.declares_dissent]
    for speech in voters:
        first = sentences[speech.start]
        signed = len(_JUDGE_TITLE.findall(first.text)) if first.kind == "heading" else 1
        votes[bool(speech.wins)] += max(signed, 1)
    # A report that has lost its first heading has lost the names of those who agreed, too.
    if votes[True] == votes[False] or sentences[0].judge is None:
        majority = next((s.wins for s in voters), None)
    else:
        majority = votes[True] > votes[False]
    return [
        replace(s, dissents=s.declares_dissent or s.wins not in (None, majority)) for s in speeches
    ]


def lead_speech(speeches: Sequence[CuedSpeech]) -> CuedSpeech:
    """The majority's longest speech, of those that state the result if any does."""
    return max(speeches, key=lambda s: (not s.dissents, bool(s.verdicts), s.end - s.start))


def _speeches(sentences: Sequence[Sentence]) -> Iterator[CuedSpeech]:
    for _, group in groupby(range(len(sentences)), lambda index: sentences[index].judge):
        indexes = list(group)
        own = [index for index in indexes if sentences[index].kind != "quote"]
        results = {i: wins for i in own if (wins := _result(sentences[i].text)) is not None}
        verdicts = sorted(results, key=lambda index: _finality(sentences[index].text))
        orders = [index for index in own[-_CLOSING:] if _ORDER.search(sentences[index].text)]
        edges = own[:8] + own[-8:]
        yield CuedSpeech(
            start=indexes[0],
            end=indexes[-1] + 1,
            verdicts=tuple(verdicts or orders[:1]),
            wins=results[verdicts[-1]] if verdicts else None,
            declares_dissent=any(_DISSENT.search(sentences[index].text) for index in edges),
        )


def _finality(text: str) -> tuple[bool, bool]:
    """The whole appeal counts for more than one ground of it, or than the claim beneath it."""
    return _IN_PART.search(text) is None, _APPEAL.search(text) is not None


def _result(text: str) -> bool | None:
    """Whether the sentence says that the appeal or claim succeeds; None if it does not say."""
    if not _ANY_VERB.search(text):
        return None
    found = _ACTIVE.search(text) or _PASSIVE.search(text) or _ANNOUNCED.search(text)
    if found is None or _REPORTED.search(text, max(found.start() - 60, 0), found.end()):
        return None
    return any(word.startswith(_WINS) for word in found.groups() if word)
