"""e-Gov's index and file names: versions, `--in-force` and `--as-of`."""

import tarfile
import zipfile
from datetime import date

import pytest

VERSIONS = {
    "509AC0000000001_20010401_000000000000000": "",
    "509AC0000000001_20020401_510AC0000000002": "",
    "509AC0000000001_20030401_511AC0000000003": "○",
    "509AC0000000002_29990401_000000000000000": "○",
}


def bulk_zip(path, law_xml, index):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        if index is not None:
            archive.writestr("all_law_list.csv", index)
        for name in VERSIONS:
            archive.writestr(f"{name}/{name}.xml", law_xml())
            archive.writestr(f"{name}/pict/1.jpg", b"")
    return path


@pytest.mark.parametrize("encoding", ["cp932", "utf-8-sig"])
def test_the_bulk_zip_gives_versions_and_can_be_cut_to_those_in_force(
    tmp_path, parse, all_rows, law_xml, encoding
):
    lines = [
        f'"凧揚げ法,旧",{name[:15]},https://laws.e-gov.go.jp/law/{name[:15]}/{name[16:]},{mark}'
        for name, mark in VERSIONS.items()
    ]
    source = bulk_zip(
        tmp_path / "all.zip",
        law_xml,
        "\r\n".join(["法令名,法令ID,本文URL,未施行", *lines]).encode(encoding),
    )
    out = tmp_path / "out"
    assert parse(out, source)["inputs"]["passed_over"] == {".jpg": 4, ".csv": 1}
    assert [
        (r["law_id"][-1], r["in_force_from"].year, r["pending"]) for r in all_rows(out)["documents"]
    ] == [("1", 2001, False), ("1", 2002, False), ("1", 2003, True), ("2", 2999, True)]
    assert parse(out, source, "--in-force")["inputs"]["passed_over"]["not in force"] == 3
    assert [r["in_force_from"] for r in all_rows(out)["documents"]] == [date(2002, 4, 1)]


def test_a_fixed_date_begins_a_version_before_the_index_says_so(
    tmp_path, out, parse, all_rows, law_xml
):
    notes = ["", "", "", "政令で定める日"]
    lines = [f"{n},{m},{note}" for (n, m), note in zip(VERSIONS.items(), notes, strict=True)]
    index = "\n".join(["本文URL,未施行,施行日備考", *lines]).encode()
    source = bulk_zip(tmp_path / "all.zip", law_xml, index)

    def versions(*options):
        summary = parse(out, source, "--as-of", *options)
        assert summary["as_of"] == options[0]
        return summary["shards_processed"], [
            (row["in_force_from"].year, row["pending"], row["in_force_note"])
            for row in all_rows(out)["documents"]
        ]

    assert versions("2003-03-31")[1][2:] == [(2003, True, None), (2999, True, "政令で定める日")]
    assert versions("2002-01-01", "--in-force") == (1, [(2001, False, None)])
    assert versions("2003-04-01", "--in-force") == (1, [(2003, False, None)])
    assert versions("2999-04-01", "--in-force") == (0, [(2003, False, None)])


def test_of_two_versions_with_one_date_one_is_kept(tmp_path, out, parse, law_xml):
    names = [f"509AC0000000001_20010401_510AC{number}.xml" for number in (1000000002, "0000000003")]
    for name in names:
        (tmp_path / name).write_bytes(law_xml())
    assert parse(out, tmp_path, "--in-force")["changes"]["added"] == [names[1]]


def test_an_id_with_lower_case_digits_is_an_id(tmp_path, out, parse, law_xml, all_rows):
    for year in (2001, 2002):
        (tmp_path / f"509M60000f40001_{year}0401_510M60000a00002.xml").write_bytes(law_xml())
    parse(out, tmp_path, "--in-force")
    [row] = all_rows(out)["documents"]
    assert (row["law_id"], row["in_force_from"]) == ("509M60000f40001", date(2002, 4, 1))


def test_an_index_without_kana_and_named_by_the_shell_is_still_the_index(
    tmp_path, out, parse, all_rows, law_xml
):
    name = "509AC0000000001_20030401_511AC0000000003"
    (tmp_path / f"{name}.xml").write_bytes(law_xml())
    index = tmp_path / "all_law_list.csv"
    index.write_bytes(f"法令名,本文URL,未施行\n凧法,/law/{name},○\n".encode("cp932"))
    parse(out, index, status=2)
    parse(out, index, tmp_path / f"{name}.xml")
    assert [row["pending"] for row in all_rows(out)["documents"]] == [True]


def test_without_an_index_the_calendar_decides(tmp_path, parse, all_rows, law_xml):
    parse(tmp_path / "out", bulk_zip(tmp_path / "all.zip", law_xml, None), "--in-force")
    assert [
        (r["in_force_from"], r["pending"]) for r in all_rows(tmp_path / "out")["documents"]
    ] == [(date(2003, 4, 1), None)]


@pytest.mark.parametrize(
    "index", ["a,b\n1,2\n", "本文URL,未施行\n", f"本文URL,未施行,施行日備考\n{min(VERSIONS)},"]
)
def test_an_unreadable_or_cut_index_is_a_failure(tmp_path, out, parse, law_xml, index):
    summary = parse(out, bulk_zip(tmp_path / "all.zip", law_xml, index.encode()), status=3)
    assert (summary["failures"]["by_reason"], summary["rows"]["documents"]) == ({"bad_index": 1}, 4)


def test_real_versions_in_a_tar(shared, tmp_path, out, parse):
    with tarfile.open(tmp_path / "all.tar", "w") as archive:
        archive.add(shared / "statutes/versions", ".")
    summary = parse(out, tmp_path / "all.tar", "--in-force")
    assert summary["changes"]["added"] == [
        "334AC0000000125_20201001_501AC0000000003.xml",
        "405AC0000000047_20240613_505AC0000000051.xml",
    ]
