"""Words that the tagger leaves in the wrong part, and that would change what a rule says."""

import re

from lawlogic.statutes.extract.rules.actors import agent_of_topics
from lawlogic.statutes.extract.rules.effects import has_predicate, shared_predicate
from lawlogic.statutes.extract.rules.modality import modality_of
from lawlogic.statutes.findings import DUTIES
from lawlogic.statutes.law import TOPIC_TYPES
from lawlogic.statutes.syntax.lexicon import CASE
from lawlogic.statutes.syntax.sentence import Phrase, bare_of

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
_WHOLE_CLAUSE = re.compile(
    "(?:努め(?:る(?:とともに|ほか|ものとし|こととし))?|ならず|ならない(?:ものとし|とともに|ことはもとより))"
    "、(?:(?:かつ|また)、)?"
)
_RUNS_ON_PLAINLY = re.compile("(?:(?<![とだ対関際])し|[行伴]い|[定認]め|受け|[得経])、(?:かつ、)?$")
_HAVING_DONE = re.compile(f"[^が]*た{CASE}(?:において|に)?は、")
OF_CONDUCT = (*DUTIES, "permission", "expectation")


def repaired(parts: list[Phrase]) -> list[Phrase]:
    """The parts of a statement, with 何人も as a topic and no condition in an effect."""
    result: list[Phrase] = []
    for part in parts:
        if part.text.startswith(_ANYONE) and part.text != _ANYONE:
            topic, part = _split(part, len(_ANYONE), "T2")
            result.append(topic)
        elif part.text == _ANYONE:
            part = part._replace(type="T2")
        if part.type == "A" and result and _opens(result[-1], part):
            result[-1] = part.sentence.phrase(result[-1].start, part.end, "A")
        elif part.type == "C" and _CUE.search(part.text):
            result += _without_condition(part)
        else:
            result.append(part)
    return result


def without_asides(parts: list[Phrase]) -> list[Phrase]:
    """組合があるときはその組合、ないときは代表者との協定: one part, of the type that it ends in."""
    if len(parts) < 3 or not (effects := [part for part in parts if part.type == "C"])[1:]:
        return parts
    result = [parts[-1]]
    modality = modality_of(bare_of(effects))
    at = len(parts) - 2
    while at >= 0:
        # A case, its value, and the next case, whose value begins the part that follows
        case, value, other = parts[at - 2 : at + 1] if at > 1 else [parts[at]] * 3
        is_aside = _is_a_case(case) and _is_a_value(value) and _is_a_case(other)
        if modality == "permission" and leads_into(parts[at], result[:1]):
            result[0] = value.sentence.phrase(parts[at].start, result[0].end, "A")
            at -= 1
        elif is_aside and (modality in OF_CONDUCT or result[0].type == "A"):
            at -= 3
            while at > 0 and _is_a_value(parts[at]) and _is_a_case(parts[at - 1]):
                at -= 2
            if at >= 0 and result[0].type == "A" and _is_a_value(parts[at]):
                at -= 1  # 「当該事業場に、」組合があるときは
            result[0] = value.sentence.phrase(parts[at + 1].start, result[0].end, result[0].type)
        else:
            result.insert(0, parts[at])
            at -= 1
    return result


def leads_into(effect: Phrase, following: list[Phrase]) -> bool:
    """「協定をし、」これを届け出た場合には、…できる: that is one more condition of the power."""
    return any(
        (effect.type, part.type, effect.end) == ("C", "A", part.start)
        and _RUNS_ON_PLAINLY.search(effect.text[-8:])
        and _HAVING_DONE.fullmatch(part.masked)
        for part in following
    )


def split_in_two(parts: list[Phrase]) -> tuple[list[Phrase], list[Phrase]] | None:
    """…努めるとともに、…しなければならない, or 甲はAを、乙はBを、それぞれ…しなければならない"""
    text = parts[0].sentence.text
    may_mix, topics = _WHOLE_CLAUSE.search(text), [p for p in parts if p.type in TOPIC_TYPES]
    if not may_mix and len(topics) < 2:
        return None
    last = modality_of(bare_of([part for part in parts if part.type == "C"]))
    for at, part in enumerate(parts) if last in OF_CONDUCT else ():
        shared = [each for each in parts[:at] if each.type != "C"]
        for clause in _WHOLE_CLAUSE.finditer(part.masked) if may_mix and part.type == "C" else ():
            own, rest = part.cut(0, clause.end()), [part.cut(clause.end()), *parts[at + 1 :]]
            rest = [each for each in rest if each.text]
            if any(each.type == "C" for each in rest) and modality_of(own.bare) != last:
                return [*parts[:at], own], [*shared, *rest]
        is_next_party = at > 1 and part in topics and parts[at - 1].type == "C"
        if is_next_party and agent_of_topics([part]) and (party := _last_party(shared)):
            effect = [each for each in parts[at:] if each.type == "C"]
            if effect and shared_predicate(parts[at - 1 : at], effect):
                return parts[:at], [
                    *(each for each in shared if each.end <= party.start),
                    *parts[at:],
                ]
    return None


def _last_party(parts: list[Phrase]) -> Phrase | None:
    return next((part for part in reversed(parts) if agent_of_topics([part])), None)


def _is_a_case(part: Phrase) -> bool:
    is_topic = part.type in TOPIC_TYPES and not part.text.endswith("、")
    return part.type == "A" or (is_topic and not agent_of_topics([part]))


def _is_a_value(part: Phrase) -> bool:
    return part.type == "C" and not has_predicate([part])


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
