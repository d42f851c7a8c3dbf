"""Which duties a penalty enforces: directly, as applied, through an order, or against a company."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lawlogic.statutes.extract.links.breaches import BREACH, broken, left_undone
from lawlogic.statutes.extract.links.cited import Cited, CitedSentence, cited_sentences
from lawlogic.statutes.extract.links.grounds import Grounds
from lawlogic.statutes.extract.links.index import WHOLE_LAW, LawIndex
from lawlogic.statutes.extract.rules.parsed import ParsedRule
from lawlogic.statutes.findings import Link, Route, new_link
from lawlogic.statutes.syntax.citations import Citation
from lawlogic.statutes.syntax.lexicon import DUAL_LIABILITY
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import text_of

_DUAL = re.compile(DUAL_LIABILITY)
_DUAL_OFFENCE = re.compile(
    "$|(?:の規定|に掲げる規定)?(?:の|に係る|に規定する|に定める|に掲げる|ノ)(?:違反|罪|行為)|に該当する"
)
_GRAVER = re.compile("の(?:罪を犯し|違反行為をし)|の規定に該当する者が")
_AMOUNT = re.compile("以[下上]の|無期")
_FINE = re.compile("罰金|科料|過料|同様")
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
# 第五条「の規定により業務の停止を命ぜられた者で、その期間中に」業務を行つたもの
_WHILE_SUSPENDED = re.compile(
    "の規定により(?P<act>[^、。]{0,30}停止を命ぜられ)た者で、[^、。]*期間中に"
)


class Penalties:
    """A sentence that is the same as a penalty (…した者も、同様とする) is one too."""

    def __init__(self, index: LawIndex, links: list[Link]) -> None:
        self._index = index
        rules = [rule for rules in index.by_paragraph.values() for rule in rules]
        ids = {rule.rule_id for rule in rules if rule.modality == "penalty"}
        ids |= {k.rule_id for k in links if k.relation == "same_as" and k.target_rule_id in ids}
        self._punishing = ids
        self._offences: dict[ParsedRule, list[Link]] = {}
        self._grounds = Grounds(index)
        self.paragraph_ids = dict.fromkeys(r.paragraph_id for r in rules if r.rule_id in ids)

    def enforced(self, paragraph: ParsedParagraph) -> Iterator[Link]:
        """From a paragraph's penalties to the duties that they enforce."""
        for rule, sentence in self._penalties(paragraph, dual=False):
            for link in self._enforced(rule, sentence):
                self._offences.setdefault(rule, []).append(link)
                yield link

    def shared(self, paragraph: ParsedParagraph) -> Iterator[Link]:
        """From a 両罰規定 to each penalty that a company shares, and on to its duties."""
        for rule, sentence in self._penalties(paragraph, dual=True):
            for members in sentence.lists:
                if cue := _DUAL_OFFENCE.match(sentence.words_after(members)):
                    for cited in sentence.cited(members):
                        evidence = f"{sentence.place}: {cited.words}{cue[0]}"
                        yield from self._shared(rule, cited, evidence)

    def _shared(self, rule: ParsedRule, cited: Cited, evidence: str) -> Iterator[Link]:
        for penalty in cited.rules:
            punishes = penalty.modality == "penalty" or penalty in self._offences
            if cited.provision_id == WHOLE_LAW:  # この法律の違反行為: whatever carries a fine
                is_fined = _FINE.search(text_of(penalty.effect))
                punishes &= bool(is_fined) and not _DUAL.search(penalty.sentence.text)
            if punishes and penalty.paragraph_id != rule.paragraph_id:
                yield new_link(rule.rule_id, "penalises", penalty.rule_id, "dual", evidence)
                for link in self._offences.get(penalty, ()):
                    if cited.covers(self._index.lineage(link.routes[0].offence_id)) and (
                        cited.takes_in(self._index.lineage(link.target_rule_id.partition("#")[0]))
                        or link.via != "direct"
                    ):
                        way = "dual", f"{evidence} → {link.evidence}", link.routes
                        target = link.target_rule_id
                        yield new_link(
                            rule.rule_id, "penalises", target, *way, False, link.inferred
                        )

    def _penalties(
        self, paragraph: ParsedParagraph, dual: bool
    ) -> Iterator[tuple[ParsedRule, CitedSentence]]:
        for sentence, rules in cited_sentences(self._index, paragraph):
            for rule in rules:
                if (
                    rule.rule_id in self._punishing
                    and bool(_DUAL.search(rule.sentence.text)) == dual
                ):
                    yield rule, sentence

    def _graver(
        self, penalty: ParsedRule, sentence: CitedSentence, members: list[Citation], words: str
    ) -> Iterator[Link]:
        """営利の目的で前項の罪を犯した者: the same breaches, with a penalty of their own."""
        here = sentence.sentence.source.provision_id
        for cited in sentence.cited(members) if _AMOUNT.search(text_of(penalty.effect)) else ():
            lesser = [k for r in cited.rules if r is not penalty for k in self._offences.get(r, ())]
            for link in lesser:
                if cited.covers(self._index.lineage(link.routes[0].offence_id)):
                    route = replace(
                        link.routes[0], offence_id=here, penalty_rule_id=penalty.rule_id
                    )
                    evidence = f"{sentence.place}: {cited.words}{words} → {link.evidence}"
                    yield replace(link, rule_id=penalty.rule_id, evidence=evidence, routes=(route,))

    def _enforced(self, penalty: ParsedRule, sentence: CitedSentence) -> Iterator[Link]:
        """The rules that one offence is a breach of."""

        def links(
            via: str,
            rule: ParsedRule | str,
            borrowers: list[ParsedRule],
            evidence: str,
            inferred: bool = False,
        ) -> Iterator[Link]:
            """`rule` is a citation where it is another law's."""
            way = sentence.sentence.source.provision_id, penalty.rule_id, via
            if isinstance(rule, str):
                route, targets = Route(*way, None, rule or None), borrowers
            else:
                route, targets = (
                    Route(*way, rule.rule_id if borrowers else None),
                    borrowers or [rule],
                )
            for target in targets:
                is_applied = via == "direct" and (borrowers or target.modality == "application")
                ends = penalty.rule_id, "penalises", target.rule_id
                how = "applied" if is_applied else via
                yield new_link(*ends, how, evidence, (route,), False, inferred)

        for members in sentence.lists:
            words = sentence.words_after(members)
            if graver := _GRAVER.match(words):
                yield from self._graver(penalty, sentence, members, graver[0])
            breach = BREACH.match(words)
            offence = breach or _WHILE_SUSPENDED.match(words) or _OMISSION.match(words)
            act = "" if breach or not offence else offence["act"]
            if not offence or ("べき" not in act and _CLAUSE_ENDS.search(act)):
                continue
            for cited in sentence.cited(members):
                evidence = f"{sentence.place}: {cited.words}{offence[0]}"
                for citation in cited.lent_elsewhere:
                    yield from links("direct", citation, cited.rules, evidence)
                for source, borrowers in cited.sources():
                    index = self._index
                    rules = (
                        broken(index, source) if breach else left_undone(index, source, offence[0])
                    )
                    for rule in rules:
                        yield from links("direct", rule, borrowers, evidence)
                        for ground in self._grounds.of(rule) if _ORDER.search(act) else ():
                            through = borrowers or list(filter(None, [ground.borrower]))
                            way = f"{evidence} → {ground.way}"
                            yield from links("order", ground.duty, through, way, ground.inferred)
