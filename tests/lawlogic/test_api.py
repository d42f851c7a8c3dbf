import dataclasses
import doctest
import subprocess
import sys
from pathlib import Path

import lxml.html
import pytest

import lawlogic

ROOT = Path(__file__).parents[2]
DUTY = "館長は、資料を貸し出したときは、台帳に記載しなければならない。"


def test_the_examples_in_the_docs(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert (result.failed, result.attempted > 5) == (0, True)


def test_the_docs_name_all_that_is_public():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    for name in lawlogic.__all__:
        assert getattr(lawlogic, name).__name__ == name
        assert f"`{name}" in page
    assert not hasattr(lawlogic, "read_law")


def test_importing_the_package_loads_none_of_its_modules():
    script = "import sys, lawlogic; print([x for x in sys.modules if x.startswith('lawlogic.')])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_text_bytes_and_a_file_give_one_frozen_law(tmp_path):
    path = tmp_path / "条例.txt"
    path.write_text(DUTY, encoding="cp932")
    law = lawlogic.parse(DUTY)
    assert {lawlogic.parse(path), lawlogic.parse(DUTY.encode())} == {law}
    with pytest.raises(dataclasses.FrozenInstanceError):
        law.rules[0].actor = "町長"


def test_a_string_may_hold_xml():
    xml = (
        '<?xml version="1.0" encoding="Shift_JIS"?>\n<MainProvision><Paragraph Num="1">'
        f"<ParagraphSentence><Sentence>{DUTY}</Sentence></ParagraphSentence>"
        "</Paragraph></MainProvision>"
    )
    assert [each.text for each in lawlogic.parse(xml).paragraphs[0].sentences] == [DUTY]


def test_a_files_name_is_not_taken_for_a_provision():
    with pytest.raises(lawlogic.InputError, match=r"pathlib\.Path"):
        lawlogic.parse("みどり町の条例.xml")


def test_objects_show_themselves_in_a_notebook_and_text_stays_text():
    text = DUTY.replace("台帳", "台帳<script>")
    law = dataclasses.replace(lawlogic.parse(text), title="<script>")
    shown = [lxml.html.fromstring(x._repr_html_()) for x in (law, law.paragraphs[0], law.rules[0])]
    for html in shown:
        assert html.xpath("//script") == []
        assert "台帳<script>" in html.text_content()
    assert shown[1].xpath("//*[@data-type='A']/text()") == ["資料を貸し出したときは、"]
    assert shown[0].xpath("//dt/text()") == shown[2].xpath("//dt/text()") == ["who", "when", "what"]


def test_a_long_law_shows_only_its_beginning():
    html = lawlogic.parse("\n".join([DUTY] * 32))._repr_html_()
    assert (html.count("<dl>"), "and 2 more" in html) == (30, True)
