"""Real laws in two forms each, where one form checks the other."""

import pytest

from lawlogic.statutes.readers import read_law


@pytest.fixture
def rows(shared):
    def read(name):
        law = read_law((shared / "statutes" / "formats" / name).read_bytes(), name)
        return [
            (s.provision_id, s.citation, s.column, s.text)
            for paragraph in law.paragraphs
            if paragraph.tagged
            for s in paragraph.sentences
        ]

    return read


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("bare_mainprovision_dojo_osen.xml", "plain_text_dojo_osen.txt"),
        ("egov2013_html_gyosei_tetsuzuki.html", "egov2013_text_gyosei_tetsuzuki.txt"),
        ("egov2013_html_gyosei_tetsuzuki.html", "egov2012_html_gyosei_tetsuzuki.html"),
        ("egov2013_html_cabinet_order_gyosei_tetsuzuki.html", "egov2013_text_cabinet_order_gyosei_tetsuzuki.txt"),
    ],
)  # fmt: skip
def test_two_forms_of_one_law_agree(rows, one, other):
    assert rows(one) == rows(other)


def test_text_agrees_with_the_api_until_the_copy_runs_into_its_supplements(rows):
    main = [row for row in rows("api_v2_reply_ministerial_ordinance_ishiwata.xml") if row[0].startswith("main")]  # fmt: skip
    assert rows("plain_text_with_toc_ishiwata.txt")[: len(main) - 1] == main[:-1]


def test_a_page_has_the_main_provisions_of_the_xml(rows):
    xml, page = (
        [row[:3] for row in rows(name) if row[0].startswith("main")]
        for name in ("law_xml_act_gyosei_tetsuzuki_2024.xml", "egov2025_html_gyosei_tetsuzuki.html")
    )
    assert page == xml


def test_an_ordinance_and_its_markdown_differ_only_in_spaces(rows):
    page, text = (
        [(row[0], row[2], row[3].replace(" ", "")) for row in rows(name)]
        for name in (
            "municipal_html_k518RG00000080.html",
            "municipal_converted_text_k518RG00000080.txt",
        )
    )
    assert page == text
