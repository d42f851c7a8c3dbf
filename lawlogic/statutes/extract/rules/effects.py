"""Completing an effect that leaves words to another clause or to an item."""

import re

from lawlogic.statutes.extract.rules.modality import RUNS_ON
from lawlogic.statutes.syntax.lexicon import NOUN
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import Phrase, Words, bare_of, text_of

# A clause that leaves its predicate to a later one: 承認したときはその旨を、…その理由を通知する。
_GAP = re.compile(
    "(について|により|に対して?|において|から|まで|(?<!とも)に|[をとでのへヲニト])、?$"
)
_NOT_A_COMPOUND = "(?!き|つい|つき|よ[るりつっ]|お[いけ]|対|係|関|規定|掲|伴|基づ|応じ)"
_SHARED_ADVERBS = "(?P<comma>、)?(?:それぞれ)?、?"
# No predicate at all: 町長に対して、 同日に、 その限度において、
_PHRASE = re.compile(
    "(?:に(?:対して?|関して?|ついて|おいて|より)|であ[つっ]て|を[受得経]け?て|遅滞なく|から|まで|(?<!とも)に|[をへ後])、?$"
)
# 公表し, 定め, 届け出, 努める; not により, に応じ or して
_VERB = re.compile(
    "(?:(?<!によ)(?<!に限)(?<!に応)(?<!に従)(?<!に対)(?<!に関)(?<!に際)(?<!かんが)(?<!づ)(?<!につ)"
    "[いきぎしじちびみりえけげせねべめれずる]|(?<=[立充建当])て|[け出しを][出得経]|ほか|[ァ-ン])$"
)
_PLAIN_ENDINGS = {"ならず": "ない", "のとし": "する", "ととし": "する", "を要し": "する"}
_ENDING = re.compile(
    "(?:ように?)?努め.*$|(?:なければ|[てで]は?)ならな.*$|ことができる.*$|ものとする。?$"
)
# 当該各号に定める額, for a sentence in which no Ob was tagged
_VALUE_WORDS = re.compile(
    f"(?:当該|次の|左の)?各号に(?:おいて)?(?:定める|掲げる|規定する)(?:{NOUN}+|ところ|とおり|もの)"
)
# 当該各号に定める者は: each item names its own topic.
_VALUED_TOPIC = re.compile(f"当該各号に(?:定める|掲げる){NOUN}+(?=(?:の{NOUN}+|について)?は、?$)")


def has_predicate(effect: list[Phrase]) -> bool:
    """Whether a clause ends in a verb, and not in a noun or a particle: その労働組合、"""
    words = bare_of(effect)[-24:]
    return words.endswith("。") or _VERB.search(RUNS_ON.sub("", words, 1)) is not None


def finished(effect: list[Phrase], last_effect: list[Phrase]) -> Words:
    """A clause that runs on, with its unsaid ending: 公表し、〔…なければならない。〕"""
    *before, last = effect
    joint = RUNS_ON.search(last.text, max(len(last.text) - 16, 0))
    clause = last.cut(0, joint.start() if joint else None)
    for unfinished, ending in _PLAIN_ENDINGS.items():
        if clause.text.endswith(unfinished):
            return [*before, clause.cut(0, -1), f"〔{ending}。〕"]
    if clause.text.endswith(("ない", "努める")):
        return [*before, clause]
    shared = _ENDING.search(last_effect[-1].text, max(len(last_effect[-1].text) - 24, 0))
    return [*effect, "〔…", last_effect[-1].cut(shared.start() if shared else 0), "〕"]


def is_only_a_phrase(effect: list[Phrase]) -> bool:
    return _PHRASE.search(text_of(effect)[-6:]) is not None


def shared_predicate(effect: list[Phrase], last_effect: list[Phrase]) -> list[Phrase]:
    """The words of the sentence's last effect that an earlier effect stops short of."""
    gap = _GAP.search(text_of(effect)[-6:])
    if not gap:
        return []
    # The と of ものとする, the で of できる and the に of について are not the particle.
    particle = re.compile(f"(?<!もの)(?<!こ){gap[1]}{_NOT_A_COMPOUND}{_SHARED_ADVERBS}")
    found = [
        (bool(match["comma"]), index, match.end())
        for index, part in enumerate(last_effect)
        for match in particle.finditer(part.masked)
    ]
    if not found:
        return []
    _, index, at = max(found)
    return [part for part in (last_effect[index].cut(at), *last_effect[index + 1 :]) if part.text]


def stand_in(paragraph: ParsedParagraph, effect: list[Phrase]) -> Phrase | None:
    """The words of an effect that stand for each item's value."""
    sentence = effect[0].sentence
    tagged = [
        p
        for p in paragraph.parts
        if p.type == "Ob" and p.sentence == sentence.index and "号" in p.text
    ]
    for part in tagged:
        if any(phrase.holds(sentence, part.start) for phrase in effect):
            return paragraph.phrase(part)
    found = [p.cut(*match.span()) for p in effect for match in _VALUE_WORDS.finditer(p.masked)]
    # If the tagged words are in another clause, a 次の各号 in this one is only the list of cases.
    return next((each for each in found[::-1] if not tagged or each.text.startswith("当該")), None)


def valued_topic(topic: Phrase) -> Phrase | None:
    match = _VALUED_TOPIC.search(topic.text)
    return topic.cut(*match.span()) if match else None


def with_value(words: Words, standing_in: Phrase | None, value: Words) -> Words:
    """An effect or topic for one case: the value goes in 〔〕 after the words that stand for it."""
    for at, phrase in enumerate(words):
        if (
            standing_in
            and isinstance(phrase, Phrase)
            and phrase.holds(standing_in.sentence, standing_in.end - 1)
        ):
            cut = standing_in.end - phrase.start
            rest = [phrase.cut(cut)] if standing_in.end < phrase.end else []
            return [*words[:at], phrase.cut(0, cut), "〔", *value, "〕", *rest, *words[at + 1 :]]
    return [*words, "〔", *value, "〕"]
