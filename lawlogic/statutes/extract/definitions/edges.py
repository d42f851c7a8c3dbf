"""Where the words before a defining parenthesis begin.

The tagger is least sure of this edge. Grammar settles some of its mistakes.
"""

import re

from lawlogic.statutes.syntax.lexicon import AND_OR, KANJI_DIGITS, NOUN, PARENTHESIS, THIS_LAW_WORDS
from lawlogic.statutes.syntax.sentence import Phrase, text_of

# No phrase begins with these, or inside a parenthesis.
_BOUND_FORM = re.compile(
    f"に(?:規定|掲|係|関|よ|対|お|基|定)|の(?!ぞ)|[をがは、＿（）]|前[条項号]まで|(?<=全部又は)一部|{AND_OR}"
)
# The first nouns of a list, which the tagger took for an earlier phrase: 飼料の買入、|保管及び売渡
_LIST_GOES_ON = re.compile(
    f"(?:{NOUN}|の|、|から|まで|（＿*）){{1,80}}(?:{AND_OR}|その他)|[^、]{{1,40}}その他"
)
_LISTED = re.compile(
    f"(?:{NOUN}|[こそ]?の|から|による|に係る)*(?:{NOUN}(?<![際後間上中時合日年内])|まで|[渡出消]し|崩れ|あ[つっ]せん)、$"
)
# 条例第三条又は|第五条の規定による請求
_CITED_BEFORE = re.compile(f"(?:{NOUN}|の)*[条項号](?<!事項|記号|番号){PARENTHESIS}?{AND_OR}$")
# The noun that a closing もの stands for: 事業者であって、|町長が定めるもの
_QUALIFIES = re.compile("であ[つっ]て|のうち|(?<=[^ぁ-ん])で(?![定あきな])")
_QUALIFIED_BEFORE = re.compile("(?:であ[つっ]て|のうち)、")
_MAIN_CLAUSE = re.compile("(?:は|とき|場合に?|おいて)、")
# These end a phrase of the sentence around: 町長に対し、|計画を作る者
_OUTER_PHRASE = re.compile(
    ".*(?:(?:(?<![又く])は|を|において|のほか|遅滞なく|に対し|にと[つっ]て|につき|つつ|合算して"
    "|考慮して|ところにより|[年月]間|毎事業年度|毎年度?)、|　|これに(?=次)"
    "|[日時]から(?=[^、]*日$)(?!.*(?:経過|起算|まで|以内|範囲内|[超こ]え|後))"
    f"|を(?=当該(?:{NOUN}|の|である)+を)"  # a verb has one object
    "|(?<!まで)引き続いて|の中から、?|が[^、]{1,12}に際して、?)"
    f"(?=.)(?!{AND_OR}|かつ|、)"
)
# 契約であつて、|使用させる期間: this phrase has no もの to take up the noun before.
_OTHERS_NOUN = re.compile(".*であ[つっ]て、?(?!.*(?:もの|者|こと))")
# These link two nouns, so their particle asks for no verb: 第三条に規定する計画
_LINKS = re.compile(
    f"に(?:規定する|掲げる|係る|関する|よる|対する|おける|基づく|ついての|よつての)|{AND_OR}|我が|の一部を改正する"
)
# In `kinds`: a predicate that describes a noun, or ends a clause
_PREDICATE = re.compile("[vx]+(?=[n,(q-])")
# MeCab sees a verb in these, but they serve as particles. The first is what `_LINKS` leaves.
_NO_VERB = ("の", "により", "に対し", "に際し", "につき", "に基づき", "に関し", "限り")
# 町との, 店としての, 達するまでの: these too take a phrase, as a verb does.
_AS_A_VERB = re.compile("[てと]の|るまでの")
# A phrase that belongs to a verb: 町長に対し、 その経営を
_NEEDS_A_VERB = re.compile(
    "(?:(?<=[^ぁ-ん])(?:を(?:限り)?|に(?:対して?|際し|つき|ついて|より|おいて|代わ[つっ]て|基づき)?"
    "|[がは]|として|までに|ごとに"
    f"|から(?![^、]*まで))|ために?|ところにより|の際)、?(?={NOUN}|そ|こ)"
)
_ADVERB = re.compile(
    "(?:それぞれ(?!の)|[^、]{0,3}速やかに|直ちに|[^、]*代わ[つっ]て自ら|[^、]{1,2}(?:[つっ]て|ても))、?|の"
    "|[^、]{1,2}[えし]、(?=[前同第当])|[^、]*する間、|限り、?|で(?!き)、?|(?:附則)?第[^、の]{1,8}条(?:の[^、の]{1,3})?中(?![小央間])"
)
# Where one law's name ends and the next begins
_NEXT_LAW = re.compile(
    f"(?:法|法律|規定|）)(?:、|{AND_OR})(?!.*の一部を改正)"
    f"|(?:[{KANJI_DIGITS}][条項号]|掲げる{NOUN}+|もの)(?:、|{AND_OR})(?!第|附則|同[条項法])"
    "|(?:に係る|における|した)(?=改正[前後]の)|のうち|準用する"
    f"|[ぁ-ん、後](?=(?:(?:(?:附則)?第[^、]{{1,9}}条|[同前]条)の規定|{THIS_LAW_WORDS})による(?:改正|廃止))"
)
_ONE_LAW = re.compile("^法律第|(?:法律?|(?<![法命])令|規則|条例)$")
_AS_APPLIED = re.compile("準用|読替")  # Such a law is named with the provision that applies it.
# 退職の日が|施行日前である職員
_PREDICATE_NOUN = re.compile("(?<=[^ぁ-ん]が)[^、がはを]*である")
_THIS_LAWS_DAY = re.compile(f"{THIS_LAW_WORDS}{PARENTHESIS}?の施行の日$")
# An earlier member of the list has a name of its own: 本（以下「図書」という。）又は|地図の帳
_NAMED_BEFORE = re.compile("」という。）(?:又は|若しくは)")
# Nothing to take away: 第一条の規定による改正後の図書法, 第二条に規定する図書
_PLAIN_NOUNS = re.compile(f"(?:(?![中際]){NOUN}|こ?の|による|に規定する|に関する|を改正する)*")
# A provision that supplies the name itself: 同法第三条に規定する|図書（以下「図書」という。）
_SUPPLIES = re.compile(
    "(?<=[るた、に])(?<!準用する)(?<!による|有する|関する)(?!法律|[政省]令|条例|規則)"
    f"(?:{NOUN}|（＿*）|の(?=[{KANJI_DIGITS}]))+"
    f"(?<=[条項号{KANJI_DIGITS}）])(?:の|に規定する|に掲げる)$"
)
_JOINED = re.compile(f"{PARENTHESIS}?(?:、?{AND_OR}|、)$")
_JOINS = re.compile(f"{AND_OR}|その他|、")
_CITED_TERM = re.compile("に規定する([^。]+?)を(?:いう|いい)")
# These place or count what follows their の, and are no part of its name.
_NO_MODIFIER = re.compile("^[ぁ-ん]|^(?:他|[一二三]|次|前記)$|[条項号]$|以[上下外内]$")
_CITES = re.compile("[条項号]の$")
_HAS_NOUN = re.compile(NOUN)


def meaning_start(before: Phrase, tagged: int | None, name: str, collective: bool = False) -> int:
    """Where the phrase that a short name stands for begins, given the tagger's answer, if any.

    `before` is the text up to the （, within the parenthesis around it, if there is one. A name
    is `collective` if it is given with 総称する.
    """
    words = before.masked
    start = _widened(words, _after_comma(words, len(words)) if tagged is None else tagged)
    if name == "施行日" and (day := _THIS_LAWS_DAY.search(words, start)):
        return day.start()
    if name and words.endswith(name) and (cited := _SUPPLIES.search(words[: -len(name)], start)):
        return cited.start()
    if collective or name.endswith("等"):
        start = _with_earlier_members(before, start, name.removesuffix("等"), collective)
    else:
        named = (match.end() for match in _NAMED_BEFORE.finditer(before.text, start))
        start = max((end for end in named if words[end - 1] != "＿"), default=start)
    if _ONE_LAW.search(name) and _ONE_LAW.search(words[-3:]) and not _AS_APPLIED.search(name):
        start = max((match.end() for match in _NEXT_LAW.finditer(words, start)), default=start)
    return _narrowed(words, before.kinds, start)


def _with_earlier_members(before: Phrase, start: int, stem: str, collective: bool) -> int:
    """A name for several things takes in the list before the last: 会員又は|会員であつた者."""
    words = before.masked
    clause = max((match.end() for match in _MAIN_CLAUSE.finditer(words, 0, start)), default=0)
    edge = start
    while edge > clause and (joint := _JOINED.search(words, clause, edge)):
        edge = _after_comma(words, joint.start())
        is_first = bool(stem) and words.endswith(stem, 0, joint.start())
        if is_first or (collective and not _JOINS.search(words, start)):
            start = edge
    return start


def _narrowed(words: str, kinds: str, start: int) -> int:
    """Without the opening words that belong to the sentence around."""
    if _PLAIN_NOUNS.fullmatch(words, start):
        return start
    for outside in (_OUTER_PHRASE, _OTHERS_NOUN):
        phrase = outside.match(words, start)
        if phrase and not (words.endswith("もの") and _QUALIFIED_BEFORE.search(phrase[0])):
            start = phrase.end()
    plain = _LINKS.sub(lambda match: "の" * len(match[0]), words[start:])
    if not plain.endswith(("もの", "こと")) and "応じ" not in plain:
        verbs = (m.end() for m in _PREDICATE.finditer(kinds[start:]))
        ends = [end for end in verbs if not plain.endswith(_NO_VERB, 0, end)]
        verbs_end = max([0, *ends, *(match.end() for match in _AS_A_VERB.finditer(plain))])
        start += max((m.end() for m in _NEEDS_A_VERB.finditer(plain, verbs_end)), default=0)
    adverb = _ADVERB.match(words, start)
    return adverb.end() if adverb and not words.endswith("規定") else start


def _widened(words: str, start: int) -> int:
    if start and (_BOUND_FORM.match(words, start) or _PREDICATE_NOUN.match(words, start)):
        start = _after_comma(words, start - 1)
    if words.endswith("に規定する", 0, start):
        start = _after_comma(words, start)
    if words.endswith(("この", "その"), 0, start):
        start -= 2
    # An amending provision opens a law's name, and is no part of a list: 第三条の規定による改正後の
    amends = "改正" in words[start:]
    if (
        words.startswith("第", start)
        and not amends
        and (cited := _CITED_BEFORE.search(words[:start][-40:]))
    ):
        start -= len(cited[0])
    if words.endswith("もの") and not _QUALIFIES.search(words, start):
        clause = max((match.end() for match in _MAIN_CLAUSE.finditer(words, 0, start)), default=0)
        nouns = [match.start() for match in _QUALIFIED_BEFORE.finditer(words, clause, start)]
        start = _after_comma(words, nouns[-1]) if nouns else start
    while _LIST_GOES_ON.match(words, start) and (listed := _LISTED.search(words[:start][-60:])):
        start -= len(listed[0])
    return start


def _after_comma(words: str, end: int) -> int:
    return words.rfind("、", 0, end) + 1


def term_of(before: Phrase, tagged: int | None, said: list[Phrase]) -> Phrase:
    """The term that a parenthesis follows, given the tagger's start, if any, and what it says."""
    term = before.cut(len(before.text) if tagged is None else tagged)
    if term.text.startswith("「") and (quoted := term.quotations()):
        return quoted[0]
    # Only a piece of a compound noun: 割戻|し, 図書等|貸出券
    if not _HAS_NOUN.search(term.text) or before.text.endswith("等" + term.text):
        term = _bare_noun(before) if before.last_noun().text else term
    name, meaning = term.text, text_of(said)
    # X（第二条に規定するXをいう。）
    cited = _CITED_TERM.findall("".join([each.masked for each in said]))
    if cited and before.text.endswith(cited[-1]) and cited[-1].endswith(name):
        return before.cut(len(before.text) - len(cited[-1]))
    # 溶接の業務（…に掲げる業務をいう。）: a term cannot be just the kind of thing that it means.
    rest = before.cut(0, len(before.text) - len(name))
    kind, is_named, _ = meaning.partition(f"{name}をい")
    if is_named and rest.text.endswith("の") and "の" not in name and not _CITES.search(kind):
        modifier = _bare_noun(rest.cut(0, -1))
        if modifier.text and not _NO_MODIFIER.search(modifier.text):
            return before.cut(modifier.start - before.start)
    # 契約の締結等（契約の締結又は…をいう。）
    at = (
        meaning.find(name[:-1], 1, 20)
        if name.endswith("等") and not meaning.startswith("当該")
        else -1
    )
    if at > 0 and before.text.endswith(meaning[:at] + name):
        return before.cut(len(before.text) - at - len(name))
    return term


def _bare_noun(words: Phrase) -> Phrase:
    """The compound noun in which the words end, without any 当該."""
    compound = words.last_noun()
    return compound.cut(2 * compound.text.startswith("当該"))
