"""Who bears a rule's duty or power."""

import re
from collections.abc import Sequence
from functools import lru_cache

from lawlogic.statutes.law import TOPIC_TYPES
from lawlogic.statutes.syntax.lexicon import NOUN
from lawlogic.statutes.syntax.sentence import Phrase, Words, bare_of, text_of

# How the names of people and bodies end.
_AGENT = tuple(
    """
    者 人 員 長 官 大臣 知事 政府 内閣 国 国庫 議院 団体 機関 県 都 府 市 町村 特別区 財産区
    会 会議 会社 組合 機構 公庫 金庫 銀行 基金 公社 公団 事業団 財団 社団 本部 センター 連合
    庁 省 課 局 署 館 裁判所 審判所 検査院 人事院 研究所 登記所 安定所 取引所 会議所 保健所
    相談所 事務所 合議体 改良区 政党 国民 住民 理事 監事 主事 判事 検事 幹事 参事 総裁 役 主
    士 師 医 総代 隊 主体 企業 学校 大学 学園 病院 遺族 親族 原告 被告 相手方 一方 双方 顧客
    父 母 子 夫 妻 夫婦 親 児童 少年 学生 習生 派遣先 代理店 商 参与 質屋 問屋 赤十字社
    都民 道民 府民 県民 市民 区民 町民 村民
    警察 司書 保護司 福祉司 車両 路面電車 動力船 北海道 コンサルタント
    """.split()  # noqa: SIM905
)
# They end like an agent, but name a thing or an occasion.
_NO_AGENT = tuple(
    """
    定員 人員 欠員 延長 成長 伸長 機会 照会 開会 閉会 休会 入会 退会 面会 立会 散会 社会 懲役
    労役 夫役 使役 利子 種子 電子 入国 出国 帰国 任官 免官 退官 冊子 原子 分母 分子
    通商 協商 賦課 公課
    """.split()  # noqa: SIM905
)
# もの stands for the noun before it: 事業者で政令で定めるもの
_QUALIFIED = re.compile("(?:であ[つっ]て|のうち|で(?![あきなは])|ニシテ)")
# Up to the end of the last clause that describes a noun: 通知を受けた|町長
_DESCRIPTION = re.compile(
    f".*(?:(?<!主た)[るだ]|た(?!る)|ない|行な?う|[営含]む|[置づ]く|べき|[ヘベ]キ|(?<![ァ-ン])スル|[シケレ]タル|おいて、|により、?|(?:から|て|と|へ)の)(?={NOUN})"
)
# In 許可を受けた者又は届出をした法人, the last clause describes only the second.
_ANOTHER = re.compile(
    "(?:[るた]者|個人|大臣|知事|長)(?:又は|及び|並びに|若しくは|、)(?![^、]{1,12}[がのに])"
)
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
    if name and _is_agent(name[1]):
        # In 町長又は登録を受けた者（以下「利用者」という。）, the name is only the second's.
        others = _COORDINATOR.split(phrase)[:-1]
        covers_all = name[1].endswith("等") and "という。）又は" not in topic
        if covers_all or not any(map(_is_agent, others)):
            return name[1]
    if _is_agent(phrase):
        return _shorten(phrase)
    if phrase.endswith(("もの", "モノ")):
        heads = [phrase[: match.start()] for match in _QUALIFIED.finditer(phrase)]
        return next((_shorten(head) for head in heads if _is_agent(head)), None)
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
    return _shorten(phrase) if _is_agent(phrase) and "\n" not in phrase else None


def _agent_who_acts(condition: Phrase, modality: str) -> str | None:
    """The subject of the condition, where the rule has no other and is about that same act."""
    subject, mark, rest = condition.bare.partition("が")
    rest = "".join(rest.partition("場合において、")[:2])
    if not mark or not _is_agent(subject) or "が" in rest or rest.startswith(_DESCRIBING):
        return None
    # In a proviso, the duty is still that of the sentence before.
    opens_a_duty = modality == "obligation" and not condition.start
    acts = _INTENDS.search(rest) or (opens_a_duty and _DOES.search(rest))
    return _shorten(subject) if acts else None


def _is_agent(phrase: str) -> bool:
    noun = phrase.removesuffix("等")
    return noun.endswith(_AGENT) and not noun.endswith(_NO_AGENT)


def _shorten(phrase: str) -> str:
    """通知を受けた町長 is 町長, but a bare 者 says nothing without its clause."""
    description = _DESCRIPTION.match(phrase)
    if description and not _ANOTHER.search(description[0]):
        nouns = phrase[description.end() :]
        if not nouns.startswith(("者", "日", "場合")) and "以外の" not in nouns:
            phrase = nouns
        elif len(phrase) > _LONGEST and "、" in description[0]:
            return "…" + phrase[description[0].rindex("、") + 1 :]
    return _POINTING_BACK.sub("", phrase)
