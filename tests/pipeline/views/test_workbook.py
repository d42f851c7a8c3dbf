import io
from datetime import date, datetime

import openpyxl
import pytest

from pipeline.views.workbook import Column, Link, Run, Sheet, workbook_bytes

COLUMNS = [Column("条項", 12), Column("本文", 60)]


def written(rows, title="", **options):
    data = workbook_bytes([Sheet("一覧", COLUMNS, rows, title)])
    return openpyxl.load_workbook(io.BytesIO(data), **options)["一覧"]


def test_a_sheet_is_ready_to_filter_and_print():
    sheet = written([[date(2028, 4, 1), 300000], ["第二条", None]], title="凧法")

    assert list(sheet.values) == [
        ("凧法", None),
        ("条項", "本文"),
        (datetime(2028, 4, 1), 300000),
        ("第二条", None),
    ]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A3", "A2:B4")
    assert (sheet.page_setup.orientation, sheet.print_title_rows) == ("landscape", "$1:$2")
    assert (sheet["A4"].alignment.wrap_text, sheet["A4"].alignment.vertical) == (True, "top")


@pytest.mark.parametrize(
    "text", ["=1+1", "{=1+1}", "+81", "007", "https://example.org", "<r>凧</r>"]
)
def test_text_stays_text(text):
    sheet = written([[text, [Run(text, "added")]]])

    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in sheet[2]] == [
        (text, "s", None)
    ] * 2


def test_a_row_is_as_tall_as_its_text():
    sheet = written([["第一条", "凧"], ["第二条", "凧" * 70 + "\n一　糸"]])

    one, four = (sheet.row_dimensions[at].height for at in (2, 3))
    assert 3 * one < four <= 4 * one


def test_marked_runs_are_underlined():
    sheet = written([["", [Run("凧を"), Run(""), Run("十日", "added")]]], rich_text=True)

    assert [(run.text, run.font.u) for run in sheet["B2"].value] == [
        ("凧を", None),
        ("十日", "single"),
    ]


def test_only_web_addresses_are_links():
    sheet = written([[Link("=凧法", "https://example.org/law"), Link("凧法", "file:///law.exe")]])

    assert [(cell.value, cell.hyperlink and cell.hyperlink.target) for cell in sheet[2]] == [
        ("=凧法", "https://example.org/law"),
        ("凧法", None),
    ]


@pytest.mark.parametrize("text", ["凧" * 32_768, "𠮟" * 16_384], ids=["kanji", "surrogate pairs"])
def test_text_too_long_for_a_cell_goes_on_in_the_next_row(text):
    sheet = written([["第一条", [Run(text[:9], "added"), Run(text[9:])]], ["第二条", "糸"]])

    _, *rows, last = sheet.values
    assert {citation for citation, _ in rows} == {"第一条"}
    assert "".join(piece for _, piece in rows).replace("（続き）", "") == text
    assert all(piece.startswith("（続き）") for _, piece in rows[1:])
    assert last == ("第二条", "糸")
