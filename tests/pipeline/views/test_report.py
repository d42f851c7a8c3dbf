import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import lxml.html
import pytest

from lawlogic.statutes.findings import Definition
from lawlogic.statutes.readers import read_text

EXAMPLE = Path(__file__).parents[3] / "examples" / "ordinance.xml"


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def read_page(path):
    return lxml.html.fromstring(path.read_text(encoding="utf-8"))


def test_every_link_leads_to_a_file_and_a_provision_of_the_site(lawlogic, output, tmp_path):
    assert lawlogic("report", output, "--output", tmp_path)[0] == 0
    links = [
        (path, *link.partition("#"))
        for path in tmp_path.rglob("*.html")
        for link in read_page(path).xpath("//@href | //@src")
    ]
    assert len(links) > 30
    for path, file, _, name in links:
        target = path.parent / file if file else path
        assert target.is_file()
        if name:
            assert read_page(target).xpath("//*[@id=$x or @data-citation=$x]", x=unquote(name))


def test_a_page_holds_every_sentence_once(lawlogic, output, tmp_path, ordinance):
    lawlogic("report", output, "--output", tmp_path, "--law", "図書条例")
    (page,) = (tmp_path / "pages").iterdir()
    text = read_page(page).find(".//main").text_content()
    counts = [text.count(s.text) for each in ordinance.paragraphs for s in each.sentences]
    assert counts == [1] * 10


def test_a_rerun_removes_its_own_stale_pages_and_nothing_else(lawlogic, output, tmp_path):
    lawlogic("report", output, "--output", tmp_path)
    (library,) = tmp_path.glob("pages/501AC*")
    theirs = {
        tmp_path / "CNAME": b"example.org",
        tmp_path / "pages" / "notes.html": b"<p>mine</p>",
        tmp_path / "pages" / "copy.html": library.read_bytes(),
    }
    for path, content in theirs.items():
        path.write_bytes(content)
    assert lawlogic("report", output, "--output", tmp_path, "--law", "hall.txt")[0] == 0
    assert not library.exists()
    assert theirs.items() <= files_in(tmp_path).items()


@pytest.mark.parametrize("name", ["index.html", "assets/site.css"])
def test_a_file_of_someone_elses_is_not_replaced(lawlogic, output, tmp_path, name):
    (tmp_path / "assets").mkdir()
    (tmp_path / name).write_bytes(b"mine")
    status, _, err = lawlogic("report", output, "--output", tmp_path)
    assert (status, files_in(tmp_path)) == (1, {tmp_path / name: b"mine"})
    assert name in err


def test_an_unknown_law_writes_nothing(lawlogic, output, tmp_path):
    status, _, err = lawlogic("report", output, "--output", tmp_path / "site", "--law", "図書館")
    assert (status, (tmp_path / "site").exists()) == (2, False)
    assert "みどり町図書館条例" in err


def test_a_term_has_the_meaning_of_its_scope(lawlogic, tmp_path, write_laws):
    law = read_text("\n".join(f"第{number}条　館長は、資料を保管する。" for number in "一二三四五"))
    scopes = [
        ("sentence", ("main.a2.p1", "main.a3", "main.a4")),
        ("exclusion", ("main.a3.p1",)),
        ("sentence", ("main.a4.p1",)),
    ]
    definitions = [
        Definition("main.a1.p1", "", kind, "資料", "", None, scope) for kind, scope in scopes
    ]
    law = replace(law, definitions=tuple(definitions))
    lawlogic("report", write_laws(tmp_path / "out", {"a": law}), "--output", tmp_path)
    page = read_page(next(tmp_path.glob("pages/*")))
    marked = [page.xpath(f"//*[@id='main.a{n}']//@data-definitions") for n in range(1, 6)]
    assert marked == [[], ["0"], ["0 1"], ["2"], []]


def test_the_output_of_a_real_run_is_shown_and_reported(lawlogic, tmp_path):
    laws, out, site = (tmp_path / name for name in ("laws", "out", "site"))
    laws.mkdir()
    shutil.copy(EXAMPLE, laws / "<script>.xml")
    (laws / "<b>empty.xml").touch()
    command = [sys.executable, "-c", "import sys, pipeline.cli as cli; sys.exit(cli.main())"]
    parse = subprocess.run([*command, "parse", laws, "--output", out, "--workers", "1"])
    assert parse.returncode == 3
    assert "夜間に貸自転車を" in lawlogic("show", out, "みなも町貸自転車条例", "第5条第1項")[1]
    assert lawlogic("report", out, "--output", site)[0] == 0
    index = read_page(site / "index.html")
    assert "<script>.xml" in index.get_element_by_id("documents").text_content()
    assert "<b>empty.xml" in index.get_element_by_id("failures").text_content()
    assert not any(str(tmp_path).encode() in content for content in files_in(site).values())
    assert list(site.glob("registers/*"))
    assert index.xpath("//*[@id='evaluation']//table")
