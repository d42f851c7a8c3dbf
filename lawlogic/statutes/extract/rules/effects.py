"""Completing an effect that leaves words to another clause or to an item."""

import re

from lawlogic.statutes.syntax.wording import NOUN, masked

# A clause that leaves its predicate to a later one: 承認したときはその旨を、…その理由を通知する。
_GAP = re.compile("(について|に対して?|において|から|まで|(?<!とも)に|[をとでのへヲニト])[、，,]?$")
_NOT_A_COMPOUND = "(?!き|つい|つき|よ[るりつっ]|お[いけ]|対|係|関|規定|掲|伴|基づ|応じ)"
_SHARED_ADVERBS = re.compile("^[、，,]?(?:それぞれ)?[、，,]?")
# No predicate at all: 町長に対して、 同日に、 その限度において、
_PHRASE = re.compile(
    "(?:に(?:対して?|関して?|ついて|おいて|より)|であ[つっ]て|を[受得経]け?て|遅滞なく|から|まで|(?<!とも)に|[をへ後])[、，,]?$"
)


def is_only_a_phrase(effect: str) -> bool:
    return _PHRASE.search(effect[-6:]) is not None


def shared_predicate(effect: str, last_effect: str) -> str:
    """The words of the sentence's last effect that an earlier effect stops short of."""
    gap = _GAP.search(effect[-6:])
    if not gap:
        return ""
    words = masked(last_effect)
    particle = gap[1]
    # The と of ものとする, the で of できる and the に of について are not the particle.
    found = [m.end() for m in re.finditer(f"(?<!もの)(?<!こ){particle}{_NOT_A_COMPOUND}", words)]
    found = [at for at in found if words[at : at + 1] == "、"] or found
    if not found:
        return ""
    return _SHARED_ADVERBS.sub("", last_effect[found[-1] :], count=1)


# 当該各号に定める額, for a sentence in which no Ob was tagged
VALUE_WORDS = re.compile(
    f"(?:当該|次の|左の)?各号に(?:おいて)?(?:定める|掲げる|規定する)(?:{NOUN}+|ところ|とおり|もの)"
)
# 当該各号に定める者は: each item names its own topic.
VALUED_TOPIC = re.compile(f"当該各号に(?:定める|掲げる){NOUN}+(?=(?:の{NOUN}+|について)?は、?$)")


def with_value(text: str, stand_in: str | None, value: str) -> str:
    """An effect or topic for one case: the value goes in 〔〕 after the words that stand for it."""
    at = text.rfind(stand_in) if stand_in else -1
    end = at + len(stand_in) if stand_in and at >= 0 else len(text)
    return f"{text[:end]}〔{value}〕{text[end:]}"
