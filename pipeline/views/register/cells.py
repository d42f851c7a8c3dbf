"""A register in Japanese words, under the headings of its sheet."""

import re
from collections.abc import Iterable, Iterator

from lawlogic.statutes.collection.catalogue import Entry
from lawlogic.statutes.collection.duties.rows import Duty, Exemption, Unlinked
from pipeline.views.register.gathering import Line, Quoted, Register
from pipeline.views.sanctions import MODALITIES, sanction_words, yen_words

DIRECT, BY_ORDER, COMPANY = "罰則（直罰）", "罰則（命令違反）", "罰則（法人）"
# Each with its width in a sheet
HEADINGS = {
    "法令": 14, "条項": 13, "見出し": 13, "義務者": 14, "区分": 8, "要件": 34, "内容": 46,
    "期限": 15, "提出先": 12, "例外": 36, DIRECT: 22, BY_ORDER: 22, COMPANY: 20,
    "下位法令": 56, "原文": 56, "e-Gov": 8, "要確認": 22, "該当": 7, "順守評価": 12,
}  # fmt: skip
NONE_FOUND = "検出なし"
DOUBTS = {
    "narrower": "指定した義務者の一部が対象",
    "wider": "指定した義務者を含む広い区分が対象",
    "similar": "義務者の名称が似ているため掲載",
    "anyone": "何人にも適用",
    "whoever": "要件に当たる者すべてに適用",
    "actor_missing": "義務者を特定できない",
    "actor_inferred": "義務者は文脈から推定",
    "low_confidence": "解析の確信度が低い",
    "substitution_not_found": "読替えの字句が見つからない",
    "exception_inferred": "例外は文言から推定",
    "penalty_inferred": "罰則は文言から推定",
    "details_inferred": "下位法令は見出しから推定",
    "details_missing": "下位法令が見つからない委任あり",
}
_GAPS = {
    ("offence", "no_rule"): "この罰則に対応する義務を特定できない",
    ("offence", "power_only"): "命令・報告徴収・検査などへの違反の罰則",
    ("exemption", "no_rule"): "この例外の対象を特定できない",
    ("unread", "not_tagged"): "表や別表の中の文は解析していない",
}
_GAP_KINDS = {"offence": "罰則", "exemption": "例外", "borrowing": "準用", "unread": "未解析"}
_ARTICLE = re.compile(r"main\.a([0-9]+(?:_[0-9]+)*)(?:\.|$)")
_E_GOV_ID = re.compile("[0-9]{3}[0-9A-Z]{12}")

Cells = dict[str, str]


def duty_cells(register: Register, line: Line) -> Cells:
    duty = line.duty
    exceptions = [f"{each.text}を除く" for each in duty.conditions if each.polarity == "unless"]
    exceptions += (
        _exemption(register, line, each) for each in duty.exceptions if not each.law_wide
    )
    citation = duty.citation
    if source := line.source:
        citation += f"（{cite(source, line.law)}を準用）"
    return _place(line.law, duty.paragraph_id, citation) | {
        "見出し": (duty.caption or "").strip("（）()"),
        "義務者": "、".join(duty.actors) or "不明",
        "区分": MODALITIES[duty.modality],
        "要件": _lines(_requirements(duty)),
        "内容": duty.effect,
        "期限": _lines(each.text for each in duty.deadlines),
        "提出先": "、".join(duty.recipients),
        "例外": _lines(exceptions),
        DIRECT: _lines(_penalties(line, "direct")) or NONE_FOUND,
        BY_ORDER: _lines(_penalties(line, "order")),
        COMPANY: _lines(_company_fines(duty)),
        "下位法令": _lines(f"【{cite(each, line.law)}】{each.text}" for each in line.details),
        "原文": line.text + (f"\n【{cite(source, line.law)}】{source.text}" if source else ""),
        "要確認": _lines(DOUBTS[code] for code in (line.match, *duty.doubts) if code in DOUBTS),
    }


def law_wide_cells(law: Entry, exemption: Exemption) -> Cells:
    cells = {"区分": "適用除外", "原文": exemption.text, "要確認": "法令全体の適用除外"}
    return _place(law, exemption.paragraph_id, exemption.citation) | cells


def gap_cells(law: Entry, gap: Unlinked) -> Cells:
    otherwise = "準用先をたどれない" if gap.kind == "borrowing" else "解析に失敗した"
    why = _GAPS.get((gap.kind, gap.reason), f"{otherwise}（{gap.reason}）")
    cells = {"区分": _GAP_KINDS[gap.kind], "原文": gap.text, "要確認": why}
    return _place(law, gap.provision_id, gap.citation) | cells


def other_cells(register: Register) -> Iterator[Cells]:
    """What belongs to no one duty."""
    yield from (law_wide_cells(*each) for each in register.law_wide)
    yield from (gap_cells(*each) for each in register.gaps)


def e_gov_url(law: Entry, provision_id: str) -> str:
    if not _E_GOV_ID.fullmatch(law.law_id or ""):
        return ""
    article = _ARTICLE.match(provision_id)
    return f"https://laws.e-gov.go.jp/law/{law.law_id}" + (
        f"#Mp-At_{article[1]}" if article else ""
    )


def title_of(law: Entry) -> str:
    return law.title or law.document_id


def _place(law: Entry, provision_id: str, citation: str) -> Cells:
    place = {"法令": title_of(law), "条項": citation, "e-Gov": e_gov_url(law, provision_id)}
    return dict.fromkeys(HEADINGS, "") | place


def cite(quoted: Quoted, within: Entry) -> str:
    """Within an Act, its own order is just 施行令."""
    return title_of(quoted.law).removeprefix(title_of(within)) + quoted.citation


def _requirements(duty: Duty) -> Iterator[str]:
    """A topic that only names the actor says nothing more."""
    yield from (topic for topic in duty.topics if topic.rstrip("はも、") not in duty.actors)
    groups: dict[int, list[str]] = {}
    for each in duty.conditions:
        if each.polarity != "unless":
            groups.setdefault(each.group, []).append(each.text)
    for texts in groups.values():
        yield texts[0] if len(texts) == 1 else "\n・".join(["次のいずれか：", *texts])


def _exemption(register: Register, line: Line, exemption: Exemption) -> str:
    if exemption.document_id != line.law.document_id:
        return f"【{register.titles[exemption.document_id]}{exemption.citation}】{exemption.text}"
    is_here = exemption.paragraph_id == line.duty.paragraph_id
    return exemption.text if is_here else f"【{exemption.citation}】{exemption.text}"


def _penalties(line: Line, via: str) -> Iterator[str]:
    """An order seldom has penalties of its own: a breach of it may be a breach of the Act."""
    yield from (f"{p.citation}：{sanction_words(p)}" for p in line.duty.penalties if p.via == via)
    for law, higher in line.bases:
        for p in (each for each in higher.penalties if each.via == via):
            basis = f"根拠の{title_of(law)}{higher.citation}の違反となる場合"
            yield f"（{basis}）{p.citation}：{sanction_words(p)}"


def _company_fines(duty: Duty) -> Iterator[str]:
    for each in duty.penalties:
        if each.company_max_yen:
            route = "命令違反" if each.via == "order" else "直罰"
            yield f"{route}（{each.citation}）：{yen_words(each.company_max_yen)}以下"


def _lines(texts: Iterable[str]) -> str:
    return "\n".join(dict.fromkeys(texts))
