"""Words that the tagger leaves in the wrong part, and that would change what a rule says."""

import re

from lawlogic.statutes.syntax.lexicon import CASE
from lawlogic.statutes.syntax.sentence import Phrase

_ANYONE = "何人も、"
# 休日に開館する場合であつて、… is the first half of the condition that follows it.
_OPENS_A_CONDITION = re.compile(f"{CASE}(?:であ[つっ]て|において)、")
# 町長の承認を受けたときに限り、 災害の場合を除き、
_CONDITION = re.compile(
    "(?P<manner>[^、]*ところにより、)?"
    f"(?:[^、「次左]*?{CASE}(?:を除(?:き|くほか)、|ヲ除クノ?外)|.*?{CASE}に限り、)"
)
# An effect of its own comes first: 記録を保存するとともに、…ときに限り、提供する。
_OTHER_EFFECT = re.compile("とともに、|ものとし、|ほか、|でき、|ならず、")
# The condition is part of what is to be announced or agreed: …休館できる旨を定めることができる
_REPORTED = re.compile("(?:できる|ならない|べき)(?:旨|こと[とを])")
_CUE = re.compile("に限り、|を除(?:き、|くほか)|ヲ除ク")


def repaired(parts: list[Phrase]) -> list[Phrase]:
    """The parts of a statement, with 何人も as a topic and no condition in an effect."""
    result: list[Phrase] = []
    for part in parts:
        if part.text.startswith(_ANYONE) and part.text != _ANYONE:
            topic, part = _split(part, len(_ANYONE), "T2")
            result.append(topic)
        if part.type == "A" and result and _opens(result[-1], part):
            result[-1] = part.sentence.phrase(result[-1].start, part.end, "A")
        elif part.type == "C" and _CUE.search(part.text):
            result += _without_condition(part)
        else:
            result.append(part)
    return result


def _opens(effect: Phrase, condition: Phrase) -> bool:
    if effect.type != "C" or effect.end != condition.start:
        return False
    words = effect.masked
    opening = _OPENS_A_CONDITION.search(words)
    return opening is not None and not _OTHER_EFFECT.search(words, 0, opening.start())


def _without_condition(effect: Phrase) -> list[Phrase]:
    words = effect.masked
    condition = _CONDITION.match(words)
    if (
        not condition
        or condition.end() == len(words)
        or _OTHER_EFFECT.search(words, 0, condition.end() - 1)
        or _REPORTED.search(words, condition.end())
    ):
        return [effect]
    manner = []
    if condition["manner"]:
        before, effect = _split(effect, condition.end("manner"), "C")
        manner.append(before)
    return [*manner, *_split(effect, len(condition[0]) - len(condition["manner"] or ""), "A")]


def _split(part: Phrase, length: int, first_type: str) -> tuple[Phrase, Phrase]:
    return part.cut(0, length)._replace(type=first_type), part.cut(length)
