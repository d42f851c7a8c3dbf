"""Who bears a rule's duty or power."""

import re
from collections.abc import Sequence
from functools import lru_cache

from lawlogic.statutes.law import TOPIC_TYPES
from lawlogic.statutes.syntax.lexicon import NOUN
from lawlogic.statutes.syntax.parties import is_agent, parties
from lawlogic.statutes.syntax.sentence import Phrase, Words, bare_of, text_of

# もの stands for the noun before it: 事業者で政令で定めるもの
_QUALIFIED = re.compile("(?:であ[つっ]て|のうち|で(?![あきなは])|ニシテ)")
# Up to the end of the last clause that describes a noun: 通知を受けた|町長
_DESCRIPTION = re.compile(
    f".*(?:(?<!主た)[るだ]|た(?!る)|ない|行な?う|[営含]む|[置づ]く|べき|[ヘベ]キ|(?<![ァ-ン])スル|[シケレ]タル|おいて、|により、?|(?:から|て|と|へ)の)(?={NOUN})"
)
_TWO_PEOPLE = re.compile("[るた]者(?:又は|及び|並びに|若しくは|、)(?![^、]{1,12}[がのに])")
_POINTING_BACK = re.compile(
    "^(?:当該(?!職員)|[前同][^の]{0,9}[項条号]の|その(?!他)|それぞれ)(?=.{2})(?![各者規場])"
)
_COORDINATOR = re.compile("又は|及び|並びに|、")
# Words that stand before the noun phrase: 前項に定めるもののほか、|町長
_LEAD_IN = re.compile(
    "^(?:(?:また|なお|ただし|但し)、|.*(?:(?:もの|場合)のほか|に照らし|にかかわらず|であ[つっ]ても)、(?![^、]*[るた]者)|.*(?:[ヘベ]シ|ごとに、?(?!.*[るた]))(?=.))"
)
_NAME = re.compile("「([^「」]+)」と(?:いう|総称する)。?）$")
_SUBJECT_MARK = re.compile("(?:(?<![にてとで])[はも]|(?<![ニテト])ハ)$")
# 厚生労働大臣が任命する
_NOMINATIVE = re.compile(f"(?:^|[、をはてにるた])((?:{NOUN}|の|及び|又は)+)が(?!あ|な|でき)")
_MODIFIES_A_NOUN = re.compile(
    f"[るたいう]{NOUN}|[るたいう](?:もの|ところ|とき|ため|よう|こと[がはを](?!でき))"
)
# 事業者が廃業しようとするときは
_INTENDS = re.compile("(?:うとする(?:とき|場合)|[るす]には|トスル(?:トキ|場合))[^、]*、?$")
# 組合が合併をしたときは、登記をしなければならない。
_DOES = re.compile(
    "を[^、]{0,10}(?<!を受け)(?<!を有)(?<!され)(?:[すめけ]る|行な?う|[しつっ]た)(?:とき|場合)[^、]*、?$"
)
# 組合が「行う」事業を定めるときは: the subject belongs to a clause that describes a noun.
_DESCRIBING = ("行う", "行なう", "する", "実施する", "定める")
_OF_AN_ACTOR = frozenset(
    ["obligation", "prohibition", "permission", "cannot", "effort", "expectation", "exemption"]
)
# A statement that names a task is about its actor; one that says what someone is, is not.
_STATES = re.compile(
    "(?:と(?:する|なる|し|しない)|である|でない|置く|失う|[らさか]れ(?:る|ない)|受け(?:る|ない)|含む|含まない|トス|ト為ル"
    "|(?:承継|取得|解散|脱退|退任|成立|存続|該当|有|属)(?:する|し|しない|ス))[。、]?$"
)
# With these, the topic is whom the act is done to: 委員は、住民のうちから任命する。
_DONE_TO = re.compile(
    "(?:(?:組織|構成|任命|選任|選挙|互選|指名|委嘱|招集)する|充てる|による|定める)[。、]?$"
)
_SHALL = re.compile("ものと(?:する|し)[。、]*$")
_LONGEST = 40


def actor_of(parts: Sequence[Phrase], words: Words, modality: str) -> str | None:
    """The actor of the rule that these parts of a sentence make."""
    if modality not in _OF_AN_ACTOR and modality not in ("declarative", "delegation"):
        return None
    effect = text_of(words)
    if modality == "expectation":
        effect = _SHALL.sub("", effect)
        if _STATES.search(effect[-8:]):
            return None
    subject = agent_of_topics(parts)
    if subject and modality in _OF_AN_ACTOR:
        return subject
    if modality == "declarative" and _STATES.search(effect[-8:]):
        return None
    if "が" in effect and (named := _agent_of_predicate(words, modality)):
        return named
    if modality not in _OF_AN_ACTOR:
        return subject if modality == "declarative" and not _DONE_TO.search(effect[-6:]) else None
    if "何人も" in effect:
        return "何人"
    if parts[0].type == "A" and not any(part.type in TOPIC_TYPES for part in parts):
        return _agent_who_acts(parts[0], modality)
    return None


def has_subject(parts: Sequence[Phrase]) -> bool:
    topics = (part.without().text for part in parts if part.type in TOPIC_TYPES)
    return any(_SUBJECT_MARK.search(topic[-2:]) for topic in topics)


def agent_of_topics(parts: Sequence[Phrase]) -> str | None:
    clause = ""  # one that describes the topic: [A 資料を汚損した][T3 者は、]
    for part in parts:
        is_topic = part.type in TOPIC_TYPES or part.text.endswith(("者は、", "者も、", "者ハ"))
        if is_topic and (agent := _agent_of_topic(part.text, clause + part.bare)):
            return agent
        clause = part.bare if part.type == "A" and part.text.endswith(("る", "た")) else ""
    return None


@lru_cache(maxsize=1 << 12)
def _agent_of_topic(topic: str, bare: str) -> str | None:
    topic = topic.rstrip("、　")
    if not _SUBJECT_MARK.search(topic[-2:]):
        return None
    name = _NAME.search(topic[-40:-1]) if topic[-2:-1] == "）" else None
    phrase = _LEAD_IN.sub("", bare.rstrip("、　")[:-1])
    if name and is_agent(name[1]):
        # In 町長又は登録を受けた者（以下「利用者」という。）, the name is only the second's.
        others = _COORDINATOR.split(phrase)[:-1]
        covers_all = name[1].endswith("等") and "という。）又は" not in topic
        if covers_all or not any(map(is_agent, others)):
            return name[1]
    if is_agent(phrase):
        return _shorten(phrase)
    if phrase.endswith(("もの", "モノ")):
        heads = [phrase[: match.start()] for match in _QUALIFIED.finditer(phrase)]
        return next((_shorten(head) for head in heads if is_agent(head)), None)
    return None


def _agent_of_predicate(effect: Words, modality: str) -> str | None:
    """The subject in が of the last predicate, unless that only describes a noun."""
    words = bare_of(effect)
    words = (_SHALL.sub("", words) if modality == "expectation" else words)[-60:]
    matches = list(_NOMINATIVE.finditer(words))
    if not matches or _MODIFIES_A_NOUN.search(words, matches[-1].end()):
        return None
    subject = matches[-1][1]
    return None if subject.startswith(("者", "の")) else agent_named(subject)


def agent_named(phrase: str) -> str | None:
    """The short form of a noun phrase without parentheses, if it names a person or a body."""
    return _shorten(phrase) if is_agent(phrase) and "\n" not in phrase else None


def _agent_who_acts(condition: Phrase, modality: str) -> str | None:
    """The subject of the condition, where the rule has no other and is about that same act."""
    subject, mark, rest = condition.bare.partition("が")
    rest = "".join(rest.partition("場合において、")[:2])
    if not mark or not is_agent(subject) or "が" in rest or rest.startswith(_DESCRIBING):
        return None
    # In a proviso, the duty is still that of the sentence before.
    opens_a_duty = modality == "obligation" and not condition.start
    acts = _INTENDS.search(rest) or (opens_a_duty and _DOES.search(rest))
    return _shorten(subject) if acts else None


def _shorten(phrase: str) -> str:
    """通知を受けた町長 is 町長, but a bare 者 says nothing without its clause."""
    description = _DESCRIPTION.match(phrase)
    # In 使用者及び寄宿舎に住む労働者, the clause describes only the second.
    if description and not _has_another(phrase, description.end()):
        nouns = phrase[description.end() :]
        if not nouns.startswith(("者", "日", "場合")) and "以外の" not in nouns:
            phrase = nouns
        elif len(phrase) > _LONGEST and "、" in description[0]:
            return "…" + phrase[description[0].rindex("、") + 1 :]
    return _POINTING_BACK.sub("", phrase)


def _has_another(phrase: str, start: int) -> bool:
    if not _COORDINATOR.search(phrase, 0, start):
        return False
    return len(parties(phrase)) > len(parties(phrase[start:])) or bool(_TWO_PEOPLE.search(phrase))
