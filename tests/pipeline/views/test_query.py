"""`lawlogic query`, and the files that it writes."""

import csv
import io
import json
import shutil
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest

RELEASE = Path(__file__).parents[2] / "fixtures" / "v1"
TITLES = "SELECT title FROM documents ORDER BY document_id"
PRINTED = "title\n南町公民館条例\nみどり町図書館条例\n"


def test_every_table_is_a_view(lawlogic, output):
    assert lawlogic("query", output, TITLES) == (0, PRINTED, "")
    assert {"refs", "references", "rules"} < set(
        lawlogic("query", output, "SHOW TABLES")[1].split()
    )


def test_a_folders_name_is_neither_sql_nor_a_pattern(lawlogic, output, tmp_path):
    folder = shutil.copytree(output, tmp_path / "title=it's [a]*")
    assert lawlogic("query", folder, TITLES) == (0, PRINTED, "")


def test_statements_from_stdin_may_replace_a_view(lawlogic, output, monkeypatch):
    sql = "CREATE VIEW rules AS SELECT '凧' AS word;\r\nFROM rules;"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(sql.encode("utf-8-sig"))))
    assert lawlogic("query", output, "-") == (0, "word\n凧\n", "")


def test_a_terminal_gets_the_first_rows_and_no_controls(lawlogic, output, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    _, out, err = lawlogic("query", output, "SELECT '[red]' || chr(27) || range FROM range(101)")
    assert "[red]\ufffd99" in out
    assert "\ufffd100" not in out
    assert "first 100 rows" in err


def test_csv_opens_in_excel_and_holds_no_formula(lawlogic, output, tmp_path):
    sql = """SELECT '=1+1' AS "@a", ' ＋1' b, -5 c, ['凧'] d, NULL e, 'x,"y' || chr(10) f"""
    assert lawlogic("query", output, sql, "--output", tmp_path / "a.CSV")[0] == 0
    data = (tmp_path / "a.CSV").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf'@a,b,c,d,e,f\r\n")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert rows[1] == ["'=1+1", "' ＋1", "-5", '["凧"]', "", 'x,"y\n']


def test_json_lines_and_parquet_keep_every_column(lawlogic, output, tmp_path):
    sql = "SELECT '=凧' a, sum(2) a, DATE '2020-01-02' b, ['nan'::DOUBLE] c"
    for name in ("a.jsonl", "a.parquet"):
        assert lawlogic("query", output, sql, "--output", tmp_path / name)[0] == 0
    row = json.loads((tmp_path / "a.jsonl").read_bytes())
    assert list(row.values()) == ["=凧", 2, "2020-01-02", [None]]
    assert pq.read_table(tmp_path / "a.parquet").column_names == list(row)


@pytest.mark.parametrize(
    ("sql", "name", "message"),
    [
        ("SELEC 1", "a.csv", "syntax error"),
        ("FROM nothing", "a.csv", "nothing"),
        ("SELECT if(range < 900000, '1', 'x')::INT FROM range(900001)", "a.csv", "convert"),
        ("CREATE VIEW a AS SELECT 1", "a.csv", "no rows"),
        (" ", "a.csv", "empty"),
        (TITLES, "a.txt", ".csv, .jsonl or .parquet"),
        (TITLES, "no/a.csv", "there is no folder"),
    ],
)
def test_a_wrong_query_leaves_the_old_file(lawlogic, output, tmp_path, sql, name, message):
    (tmp_path / "a.csv").write_text("old")
    status, _, err = lawlogic("query", output, sql, "--output", tmp_path / name)
    assert status
    assert message in err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_releases_folder_opens_and_says_what_it_lacks(lawlogic):
    assert lawlogic("query", RELEASE / "parsed", "SELECT count(*) n FROM documents")[1] == "n\n1\n"
    assert lawlogic("query", RELEASE / "summarised", "FROM judgments")[0] == 0
    status, _, err = lawlogic("query", RELEASE / "parsed", "FROM Delegations")
    assert (status, "Run `lawlogic parse` again" in err) == (2, True)


def test_a_folder_at_a_url(lawlogic, output, s3, monkeypatch):
    for path in [output / "summary.json", *output.glob("documents/*")]:
        s3.put_object(Bucket="laws", Key=f"out/{path.relative_to(output)}", Body=path.read_bytes())
    monkeypatch.setenv("AWS_ENDPOINT_URL", s3.meta.endpoint_url)
    assert lawlogic("query", "s3://laws/out", TITLES)[:2] == (0, PRINTED)
