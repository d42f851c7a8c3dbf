"""Which duties a penalty enforces: directly, as applied, through an order, or against a company."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawlogic.statutes.extract.links.cited import Cited, CitedSentence
from lawlogic.statutes.extract.links.index import LawIndex
from lawlogic.statutes.extract.rules.parsed import ParsedRule
from lawlogic.statutes.findings import Link, new_link
from lawlogic.statutes.syntax.citations import Citation
from lawlogic.statutes.syntax.lexicon import PARENTHESIS
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import text_of

_PARENTHESIS = re.compile(PARENTHESIS)
_DUAL = re.compile("行為者を罰する|行為者ヲ罰スル|各本[条項][のノ]")
_DUAL_OFFENCE = re.compile(
    "$|(?:の規定)?(?:の|に係る|に規定する|に定める|に掲げる|ノ)(?:違反|罪|行為)|に該当する"
)
# 第五条「の規定に違反し」た者, but not goods that someone else sold in breach of it
_BREACH = re.compile(
    "(?:[のノ]規定(?:(?:又は|若しくは)[^、。]{0,30}(?:命令|処分|条件))?)?"
    "(?:[にニ]違[反背]|の違反となる|を遵守し(?:てい)?な)(?!して[^、。]{0,12}(?:され|られ|われ)た)"
)
_FAILS = (
    "に(?:違反|従わ|応じ[なず]|応ぜ)|ニ違[反背]|拒[みんむミ]|妨[げゲケ]|忌避|怠[りつっリ]|虚偽|不正の(?!手段)|偽りの(?!手段)|不実|のない書|(?:業務|事業)以外の"
    "|(?<!にかかわら)(?<!を問わ)(?<=[せけわかえさげらたべめき])ず|(?<=[しけわかえさげらたべめ])な(?:いで|か[つっ]た|い者|いとき)|[セサケ][ズス]|[セサ][ザサ]ル"
)
# What a duty or a power has people do, or file
_ACTS = (
    "許可|認可|承認|免許|登録|認定|確認|検定|届出|報告|公告|公示|通知|提出|申請書|申告|書類|書面|定款|議事録|貸借対照表|財産目録|帳簿|記録|検査|調査"
    "|質問|命令|指示|処分|条件|表示|標識|掲示|登記|請求|催告|禁止|制限|業務以外|事業以外"
)
_SOMEONE_ELSE = (
    "(?![者人]が|[者人等]は|[者人]で|秘密|係る事務|場合において、(?!その|これ|当該|正当))"
)
# 第五条「の規定による報告をせず」, 第五条「の許可を受けないで」, 第五条「の規定による命令に違反し」
_OMISSION = re.compile(
    f"(?:[のノ]規定[にニ](?:よる|よ[りつっ]て?|基づ?[くき]|依[ルリ]|基ク)|(?:の|に規定する|に定める|に掲げる|ノ)(?=[^、。]{{0,14}}?(?:{_ACTS})))"
    f"(?P<act>(?:{_SOMEONE_ELSE}[^。]){{0,70}}?)(?:{_FAILS})"
)
# …を受けた者, …に従事し、又は: the clause is over, so a later failure is another offence.
_CLAUSE_ENDS = re.compile(
    "(?<!対)(?<!関)(?<!際)[しけみり]、(?:又は|若しくは)|を受け(?:た|て)(?!しなければ)|[たる]者|たとき"
)
_ORDER = re.compile("命令|指示|処分|勧告|停止")
_GIVES_ORDER = re.compile("命[ずじズス令]|指示|勧告|禁止する|停止")
# 前項「の規定による勧告を受けた」者が従わないとき
_EARLIER_STEP = re.compile(
    "(?:の規定による|の規定により|の|に規定する)[^、。]{0,12}?(?:勧告|指示|命令)"
)
# The ground of an order in other words than 違反: 第五条「の規定による措置を講じていない」,
# 第五条「の許可を受けないで」, 前項「に規定する行為がある」
_FALLS_SHORT = re.compile(
    "(?:の規定による|の規定により|の規定に従|に規定する|の)(?:(?![者人]|とき|場合)[^、。]){0,30}?"
    "(?:を(?:講じ|し|行わ|行[つっ]|受け|置い|置か|設け)(?:てい|て[いお]ら)?(?:な[いか]|ず)|をせず|を怠"
    "|(?<=規定|基準)に適合して?い?な[いく]|に従[つっ]て[^、。]{0,20}ていない)"
    "|に規定する行為(?:があ|をし)"
)
# 第五条「の規定により業務の停止を命ぜられた者で、その期間中に」業務を行つたもの
_WHILE_SUSPENDED = re.compile(
    "の規定により(?P<act>[^、。]{0,30}停止を命ぜられ)た者で、[^、。]*期間中に"
)
_GRANTS = re.compile("(?:許可|認可|承認|免許|登録|認定|指定)を?(?:し|与え|拒否し)(?:ては|なければ)")
_WORD = re.compile("[一-龥]{2}")
_DUTIES = ("obligation", "prohibition")
_BORROWED_DUTIES = ("application", "same_as")
_MAX_STEPS = 3  # a recommendation, an instruction, an order


class _Offence(NamedTuple):
    provision_id: str  # the item or paragraph that states the offence
    target: ParsedRule
    evidence: str


class Penalties:
    """A sentence that is the same as a penalty (…した者も、同様とする) is one too."""

    def __init__(self, index: LawIndex, links: list[Link]) -> None:
        self._index = index
        rules = [rule for rules in index.by_paragraph.values() for rule in rules]
        ids = {rule.rule_id for rule in rules if rule.modality == "penalty"}
        ids |= {k.rule_id for k in links if k.relation == "same_as" and k.target_rule_id in ids}
        self._punishing = ids
        self._offences: dict[ParsedRule, list[_Offence]] = {}
        self._grounds: dict[ParsedRule, list[tuple[ParsedRule, str]]] = {}
        self.paragraph_ids = dict.fromkeys(r.paragraph_id for r in rules if r.rule_id in ids)

    def enforced(self, paragraph: ParsedParagraph) -> Iterator[Link]:
        """From a paragraph's penalties to the duties that they enforce."""
        for rule, sentence in self._penalties(paragraph, dual=False):
            for target, via, evidence in _enforced(self._index, sentence, self._grounds):
                offence = _Offence(sentence.sentence.source.provision_id, target, evidence)
                self._offences.setdefault(rule, []).append(offence)
                yield new_link(rule.rule_id, "penalises", target.rule_id, via, evidence)

    def shared(self, paragraph: ParsedParagraph) -> Iterator[Link]:
        """From a 両罰規定 to each penalty that a company shares, and on to its duties."""
        for rule, sentence in self._penalties(paragraph, dual=True):
            for members in sentence.lists:
                if cue := _DUAL_OFFENCE.match(_words_after(sentence, members)):
                    for cited in sentence.cited(members):
                        yield from self._shared(
                            rule, cited, f"{sentence.place}: {cited.words}{cue[0]}"
                        )

    def _shared(self, rule: ParsedRule, cited: Cited, evidence: str) -> Iterator[Link]:
        for penalty in cited.rules:
            punishes = penalty.modality == "penalty" or penalty in self._offences
            if punishes and penalty.paragraph_id != rule.paragraph_id:
                yield new_link(rule.rule_id, "penalises", penalty.rule_id, "dual", evidence)
                for offence in self._offences.get(penalty, ()):
                    if cited.covers(self._index.lineage(offence.provision_id)):
                        way = f"{evidence} → {offence.evidence}"
                        yield new_link(
                            rule.rule_id, "penalises", offence.target.rule_id, "dual", way
                        )

    def _penalties(
        self, paragraph: ParsedParagraph, dual: bool
    ) -> Iterator[tuple[ParsedRule, CitedSentence]]:
        for sentence, rules in _sentences(self._index, paragraph):
            for rule in rules:
                if (
                    rule.rule_id in self._punishing
                    and bool(_DUAL.search(rule.sentence.text)) == dual
                ):
                    yield rule, sentence


def _sentences(
    index: LawIndex, paragraph: ParsedParagraph
) -> Iterator[tuple[CitedSentence, list[ParsedRule]]]:
    for sentence in paragraph.sentences:
        if sentence.citations and sentence.source.column < 2:
            yield CitedSentence(index, sentence), index.rules_at(paragraph, sentence)


def _enforced(
    index: LawIndex,
    sentence: CitedSentence,
    grounds: dict[ParsedRule, list[tuple[ParsedRule, str]]],
) -> Iterator[tuple[ParsedRule, str, str]]:
    """The rules that an offence is a breach of, each with `via` and the evidence."""
    for members in sentence.lists:
        words = _words_after(sentence, members)
        breach = _BREACH.match(words)
        offence = breach or _WHILE_SUSPENDED.match(words) or _OMISSION.match(words)
        act = "" if breach or not offence else offence["act"]
        if not offence or ("べき" not in act and _CLAUSE_ENDS.search(act)):
            continue
        for cited in sentence.cited(members):
            evidence = f"{sentence.place}: {cited.words}{offence[0]}"
            for target in _duties(index, cited) if breach else _acts(index, cited, offence[0]):
                applied = cited.applied or target.modality == "application"
                yield target, "applied" if applied else "direct", evidence
                if _ORDER.search(act) and _GIVES_ORDER.search(text_of(target.effect)):
                    if target not in grounds:
                        grounds[target] = list(_grounds(index, target, _MAX_STEPS))
                    for duty, step in grounds[target]:
                        yield duty, "order", f"{evidence} → {step}"


def _words_after(cited_in: CitedSentence, members: list[Citation]) -> str:
    at = members[-1].after
    return _PARENTHESIS.sub("", cited_in.sentence.masked[at : at + 2000])


def _duties(index: LawIndex, cited: Cited) -> list[ParsedRule]:
    """The rules that a breach of a provision breaks. A power or an exception cannot be broken."""
    if cited.applied:
        return cited.rules
    duties = [
        rule for rule in cited.rules if rule.modality in _DUTIES or _borrows_duty(index, rule)
    ]
    if duties:
        return duties
    weaker = [rule for rule in cited.rules if rule.modality in ("cannot", "expectation")]
    return weaker or _first_of_paragraph(cited.rules)


def _borrows_duty(index: LawIndex, rule: ParsedRule) -> bool:
    if rule.modality not in _BORROWED_DUTIES:
        return False
    is_same_as_before = rule.modality == "same_as" and rule.sentence.index
    targets = [rule.paragraph_id] if is_same_as_before else index.cited_in(rule)
    lenders = [lender for target in targets for lender in index.rules_of(target)]
    return any(lender.modality in _DUTIES for lender in lenders)


def _acts(index: LawIndex, cited: Cited, offence: str) -> list[ParsedRule]:
    """The duty to do what was left undone, or else the power to demand it."""
    if cited.applied:
        return cited.rules
    rules = [
        r for r in cited.rules if r.modality in (*_DUTIES, "permission", "expectation", "cannot")
    ]
    rules = [r for r in rules if r.modality in _DUTIES or not r.sentence.is_proviso] or rules
    if len(rules) > 1:
        # 届出 is 届け出 in a verb, and 命令 is 命ずる
        words = [word.replace("命令", "命") for word in _WORD.findall(offence.replace("規定", ""))]
        for word in words:
            if named := [r for r in rules if word in text_of(r.effect).replace("届け出", "届出")]:
                rules = _leading(index, named)
                break
        else:
            rules = _first_of_paragraph(rules)
    sentences = {(rule.paragraph_id, rule.sentence.index + 1) for rule in rules}
    repeats = [
        r
        for r in cited.rules
        if r.modality == "same_as" and (r.paragraph_id, r.sentence.index) in sentences
    ]
    return rules + repeats or _first_of_paragraph(cited.rules)


def _leading(index: LawIndex, rules: list[ParsedRule]) -> list[ParsedRule]:
    """Without those that go into another's details: 前項の報告には、…を添える."""
    paragraphs = {rule.paragraph_id for rule in rules}
    return [
        rule
        for rule in rules
        if not any(
            not (paragraphs - {rule.paragraph_id}).isdisjoint(index.lineage(target))
            for target in index.cited_in(rule)
        )
    ] or rules


def _first_of_paragraph(rules: list[ParsedRule]) -> list[ParsedRule]:
    """The first sentence's rules, if one paragraph is cited. Among several it would be a guess."""
    if len({rule.paragraph_id for rule in rules}) != 1:
        return []
    return [rule for rule in rules if rule.sentence.index == rules[0].sentence.index]


def _grounds(index: LawIndex, order: ParsedRule, steps: int) -> Iterator[tuple[ParsedRule, str]]:
    """The duties whose breach lets an order be given, and the way to them."""
    for sentence, rules in _sentences(index, order.paragraph):
        for members in sentence.lists if order in rules else ():
            words = _words_after(sentence, members)
            if breach := _BREACH.match(words):
                for cited in sentence.cited(members):
                    for duty in _duties(index, cited):
                        yield duty, f"{sentence.place}: {cited.words}{breach[0]}"
            elif step := _EARLIER_STEP.match(words):
                for cited in sentence.cited(members) if steps > 1 else ():
                    for earlier in cited.rules:
                        is_order = _GIVES_ORDER.search(text_of(earlier.effect))
                        if is_order and earlier.paragraph_id != order.paragraph_id:
                            for duty, way in _grounds(index, earlier, steps - 1):
                                yield duty, f"{sentence.place}: {cited.words}{step[0]} → {way}"
            elif short := _FALLS_SHORT.match(words):
                for cited in sentence.cited(members):
                    for duty in _unmet_duties(index, cited, short[0]):
                        yield duty, f"{sentence.place}: {cited.words}{short[0]}"


def _unmet_duties(index: LawIndex, cited: Cited, ground: str) -> list[ParsedRule]:
    """A standard for granting a permit binds the authority, and not those who fall short of it."""
    return [
        rule
        for rule in _acts(index, cited, ground)
        if rule.modality in _DUTIES and not _GRANTS.search(text_of(rule.effect))
    ]
