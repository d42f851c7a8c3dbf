"""A comparison as the three tables of a 新旧対照表, which the page and the workbook both print."""

import re
from collections.abc import Iterator, Sequence

from lawlogic.statutes.collection.catalogue import Entry
from lawlogic.statutes.collection.changes.marking import Lines, Stretch, abridged, marked
from pipeline.views.changes.report import DUTY_GROUPS, SUPPLEMENTARY, Item, Report
from pipeline.views.workbook import Cell, Column, Run, Sheet

_CHANGES = {
    "added": "新設",
    "removed": "削除",
    "reworded": "改正",
    "moved": "移動",
    "affected": "影響",
}
_ASPECTS = {
    "actor": "主体",
    "modality": "義務の種類",
    "condition": "要件",
    "effect": "効果",
    "deadline": "期限",
    "exception": "例外",
    "penalty": "罰則",
    "definition": "定義",
    "borrowed": "準用する規定",
    "caption": "見出し",
    "spelling": "表記",
    "citation_only": "引用の整理",
}
_DOUBTS = {"weak_match": "要確認：対応する項", "unchecked_citation": "要確認：引用先"}
_STATUSES = {"stale": "未改正", "amended": "改正済み", "later": "改正後の版のみ（要確認）"}
_NONE_FOUND = "（検出なし）"

_TEXT_WIDTH = 76
# Excel shows no more of a row than 409 points, so a long paragraph takes several rows.
_MOST_PRINTED_LINES = 20
_LONGEST = (_MOST_PRINTED_LINES + 2) * _TEXT_WIDTH // 2


def tables(report: Report) -> list[Sheet]:
    """Each table's `title` names the law and the two versions."""
    title = f"{report.title}　{_day(report.old)} → {_day(report.new)}".strip()
    duties = [
        *(Column("区分", 8), Column("条項", 26), Column("施行日", 16), Column("変更点", 16)),
        *(Column("種類", 10), Column("義務者", 26), Column("期限", 26), Column("罰則", 32)),
        Column("条文（各号を除く）", _TEXT_WIDTH),
    ]
    texts = [Column(side, _TEXT_WIDTH, _LONGEST) for side in ("改正後", "改正前")]
    texts.append(Column("備考", 18))
    found = [
        Sheet("義務の変更", duties, list(map(_duty, report.of(*DUTY_GROUPS))), title),
        Sheet("新旧対照表", texts, list(_texts(report.items)), title),
    ]
    if report.citing is not None:
        names = ("法令", "条項", "引用", "改正前", "改正後", "状況")
        columns = [Column(name, 40 if name in ("法令", "引用") else 24) for name in names]
        rows = [
            (
                *(each.title or each.document_id, each.citation, each.text, each.old_citation),
                *(each.new_citation or "（削除）", _STATUSES[each.status]),
            )
            for each in report.citing
        ]
        found.append(Sheet("他法令の引用", columns, rows, title))
    return found


def _day(entry: Entry) -> str:
    return f"{day} 施行" if (day := entry.version.in_force_from) else entry.document_id


def _duty(item: Item) -> list[Cell]:
    row, (before, after) = item.row, item.terms
    stays = bool(row.old_paragraph_id and row.new_paragraph_id)
    return [
        _CHANGES[row.change],
        [Run(item.place), Run(item.caption and f"\n{item.caption}", "faint")],
        item.dates[0] if len(item.dates) == 1 else item.when,
        "\n".join([_aspects(item), *_causes(item)]).strip(),
        *(_term(old, new, stays) for old, new in zip(before, after, strict=True)),
        (row.new_text or row.old_text or "").partition("\n")[0],
    ]


def _term(old: str, new: str, stays: bool) -> Cell:
    if old == new or not stays:
        return new or old
    return [*_entries(old, new, "removed"), Run("\n→ "), *_entries(new, old, "added")]


def _entries(term: str, other: str, mark: str) -> list[Run]:
    """Of several penalties or deadlines, only those that the other version lacks are marked."""
    shared = {"／", *other.split("／")}
    pieces = re.split("(／)", term or _NONE_FOUND)
    return [Run(piece, "" if piece in shared else mark) for piece in pieces]


def _aspects(item: Item) -> str:
    return "・".join(_ASPECTS[each] for each in item.row.aspects)


def _causes(item: Item) -> list[str]:
    return [f"（{'、'.join(item.row.causes)}による）"] if item.row.causes else []


def _texts(items: Sequence[Item]) -> Iterator[list[Cell]]:
    """In the law's order, but with 附則 last. A paragraph that is only affected has no new text."""
    for item in sorted(items, key=lambda each: each.group == SUPPLEMENTARY):
        row = item.row
        if row.change == "affected" and (row.old_citation, row.old_text) == (
            row.new_citation,
            row.new_text,
        ):
            continue
        note = [_CHANGES[row.change], _aspects(item), item.when, *map(_DOUBTS.get, row.doubts)]
        for at, lines in enumerate(_in_rows(abridged(marked(row.old_text, row.new_text)))):
            new = _side([each.new for each in lines], "added", "（削る）")
            old = _side([each.old for each in lines], "removed", "（新設）")
            if at:
                yield [new, old, [Run(f"{item.place}（続き）", "faint")]]
            else:
                moved = row.old_paragraph_id != row.new_paragraph_id
                recaptioned = row.old_caption != row.new_caption
                yield [
                    _head(row.new_citation, row.new_caption, "added", moved, recaptioned) + new,
                    _head(row.old_citation, row.old_caption, "removed", moved, recaptioned) + old,
                    "\n".join(filter(None, note)),
                ]


def _in_rows(lines: Sequence[Lines]) -> Iterator[list[Lines]]:
    row: list[Lines] = []
    height = 0
    for each in lines:
        longest = max(sum(len(stretch.text) for stretch in side) for side in each)
        own = 1 + 2 * longest // _TEXT_WIDTH
        if row and height + own > _MOST_PRINTED_LINES:
            yield row
            row, height = [], 0
        row.append(each)
        height += own
    yield row


def _head(
    citation: str | None, caption: str | None, mark: str, moved: bool, recaptioned: bool
) -> list[Run]:
    if not citation:
        return []
    number = Run(citation, mark if moved else "strong")
    return [number, Run(caption or "", mark if recaptioned else ""), Run("\n")]


def _side(lines: Sequence[Sequence[Stretch]], mark: str, absent: str) -> list[Run]:
    if not any(lines):
        return [Run(absent, "faint")]
    runs = []
    for line in lines:
        runs += [Run(text, mark if changed else "") for text, changed in line] or [
            Run(absent, "faint")
        ]
        runs.append(Run("\n"))
    return runs[:-1]
