"""A register as a workbook, as CSV and as JSON Lines."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from lawlogic.statutes.collection.catalogue import Entry
from pipeline.views.export import replacing, write_csv, write_jsonl
from pipeline.views.register import cells
from pipeline.views.register.cells import HEADINGS, Cells, title_of
from pipeline.views.register.gathering import Quoted, Register
from pipeline.views.workbook import Cell, Column, Link, Sheet, workbook_bytes

KINDS = (".xlsx", ".csv", ".jsonl")

_BRIEF = {"法令": 24, "条項": 20, "区分": 9, "原文": 100, "e-Gov": 8, "要確認": 36}
_NOTES = (
    ("作成方法", "lawlogic が条文を機械的に解析したものです。判断の前に原文を確認してください。"),
    (
        "掲載範囲",
        "本則の「なければならない」「てはならない」「努める」と、その準用です。「ものとする」、"
        "附則、告示、条例、入力にない下位法令、他の法律にある適用除外は含みません。",
    ),
    ("空欄と「検出なし」", "解析で見つからなかったことを示します。存在しないとは限りません。"),
    ("〔　〕", "同じ項の別の箇所から補った語句です。"),
    (cells.BY_ORDER, "この義務の違反を理由とする命令に、さらに違反した場合の罰則です。"),
    ("該当、順守評価", "利用者が記入する欄です。"),
)


def write(register: Register, path: str, kind: str, as_of: str | None) -> None:
    duties = (cells.duty_cells(register, line) for line in register.lines)
    if kind == ".jsonl":
        write_jsonl(path, _records(register))
    elif kind == ".csv":
        write_csv(path, list(HEADINGS), [*duties, *cells.other_cells(register)])
    else:
        law_wide = (cells.law_wide_cells(*each) for each in register.law_wide)
        gaps = (cells.gap_cells(*each) for each in register.gaps)
        sheets = [
            _sheet("義務一覧", HEADINGS, duties, _title(register, as_of)),
            _sheet("適用除外", _BRIEF, law_wide, "法令全体に及ぶ適用除外"),
            _sheet("未対応の規定", _BRIEF, gaps, "義務に結び付かなかった罰則・例外など"),
            Sheet("凡例", [Column("項目", 24), Column("説明", 110)], _about(register, as_of)),
        ]
        with replacing(path) as temporary:
            temporary.write_bytes(workbook_bytes(sheets))


def _title(register: Register, as_of: str | None) -> str:
    actors = "・".join(register.actors) or "すべて"
    others = (
        f"適用除外 {len(register.law_wide):,} 件、未対応の規定 {len(register.gaps):,} 件は別シート"
    )
    laws = title_of(register.laws[0]) + "ほか" * (len(register.laws) > 1)
    return f"法規制登録簿　{laws}　義務者：{actors}　基準日：{as_of}　（{others}）"


def _sheet(name: str, widths: dict[str, int], rows: Iterable[Cells], title: str) -> Sheet:
    def cell(row: Cells, heading: str) -> Cell:
        return Link("開く", row[heading]) if heading == "e-Gov" and row[heading] else row[heading]

    columns = [Column(*each) for each in widths.items()]
    return Sheet(name, columns, ([cell(row, h) for h in widths] for row in rows), title, 2)


def _about(register: Register, as_of: str | None) -> Iterator[Sequence[Cell]]:
    yield "基準日", as_of
    for law in register.laws:
        begins = law.version.in_force_from
        yield (
            "対象法令",
            f"{title_of(law)}　{law.law_number or ''}" + f"　{begins} 施行" * bool(begins),
        )
    yield "附則の義務", f"{register.supplementary:,} 件は掲載していません（表 duties にあります）。"
    yield from _NOTES


def _records(register: Register) -> Iterator[dict[str, Any]]:
    """Each can be read alone, so a duty keeps its law-wide exemptions."""
    for line in register.lines:
        record = _record("duty", line.law, line.duty.paragraph_id) | asdict(line.duty)
        for each in record["exceptions"]:
            each["law"] = register.titles[each["document_id"]]
        yield record | {
            "match": line.match,
            "text": line.text,
            "borrowed_text": line.source and line.source.text,
            "details": [_quotation(each) for each in line.details],
            "bases": [
                {
                    "law": title_of(law),
                    "citation": duty.citation,
                    "penalties": asdict(duty)["penalties"],
                }
                for law, duty in line.bases
            ],
        }
    for law, exemption in register.law_wide:
        yield _record("law_wide_exemption", law, exemption.paragraph_id) | asdict(exemption)
    for law, gap in register.gaps:
        yield _record("unlinked", law, gap.provision_id) | asdict(gap)


def _record(kind: str, law: Entry, provision_id: str) -> dict[str, Any]:
    return {
        "record": kind,
        "document_id": law.document_id,
        "law": title_of(law),
        "law_id": law.law_id,
        "law_number": law.law_number,
        "in_force_from": law.version.in_force_from,
        "url": cells.e_gov_url(law, provision_id) or None,
    }


def _quotation(quoted: Quoted) -> dict[str, str]:
    law, provision_id, citation, text = quoted
    place = {"document_id": law.document_id, "provision_id": provision_id}
    return place | {"law": title_of(law), "citation": citation, "text": text}
