"""Getting to a provision, and back."""

import tarfile
from dataclasses import replace

import pytest

from benchmarks.report import STRAY_LINKS
from lawlogic.statutes.analyse import derive
from lawlogic.statutes.findings import Definition
from lawlogic.statutes.readers import read_law, read_text
from tests.pipeline.views.browser.steps import expect, follow, go_to, provision, search

CITING = """\
凧法
第一条　図書館法（令和元年法律第一号）第三十条から第三十二条までの規定は、凧に準用する。
第二条　図書館法第四十条第二項各号に掲げる者は、凧を揚げる。
第三条　この法律において、次の各号に掲げる用語の意義は、当該各号に定めるところによる。
一　糸　麻の糸をいう。
二　大凧　幅の広い凧をいう。
第四条　大凧は、川原で揚げる。"""


@pytest.fixture(scope="module")
def long(tmp_path_factory, write_laws):
    """Articles of very different heights, in an output such as the first release wrote."""
    articles = [f"第{n}条　{'館長は、資料を保管する。' * (n * n % 70 + 1)}" for n in range(1, 60)]
    articles[39] += "\n２　次に掲げる者は、入館できる。\n一　町民\n二　旅人"
    articles[40] += "\n第41条の2　" + "館長は、資料を保管する。" * 200 + "分館では、ＣＤを貸す。"
    articles[49] = "第50条　第20条の規定は、分館について準用する。"
    laws = {"long": "\n".join(["図書館法", *articles]), "kite": CITING}
    laws = {name: derive(read_text(text)) for name, text in laws.items()}
    term = Definition(
        "main.a3.p1", "第三条第二号", "list", "大凧", "幅の広い凧", None, ("main.a4",)
    )
    laws["kite"] = replace(laws["kite"], definitions=(term,))
    return write_laws(tmp_path_factory.mktemp("long"), laws)


def expect_at(page, citation):
    """After two frames, in which guessed heights would have given way to real ones."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    expect(page.locator("#where")).to_have_text(citation)


def test_back_and_a_reload_return_to_the_place(visit, long):
    page = visit(long, law="図書館法")
    go_to(page, "50")
    provision(page, "main.a50").get_by_role("link").click()
    expect_at(page, "第二十条")
    page.reload()
    expect_at(page, "第二十条")
    page.go_back()
    expect_at(page, "第五十条")
    provision(page, "main.a36").evaluate("article => bring(article, 0)")  # as if scrolled to
    page.reload()
    expect_at(page, "第三十六条")


def test_a_typed_citation_is_found_however_it_is_written(visit, long):
    page = visit(long, law="図書館法")
    for typed, found in {
        "第59条": "main.a59",
        "４０条２項": "main.a40.p2",
        "第四十条第二項第二号": "main.a40.p2.i2",
        "41-2": "main.a41_2",
        "第3条第1項": "main.a3",
        "41条の2 1項": "main.a41_2",
    }.items():
        go_to(page, typed)
        assert page.url.endswith(f"#{found}")
        expect(provision(page, found)).to_be_in_viewport()
    go_to(page, "第60条")
    expect(page.locator("#notice")).to_have_text("This law has no 第60条.")


def test_a_range_and_all_items_of_another_law_open_at_their_first(visit, long):
    page = visit(long, law="凧法")
    follow(page, "第三十条")
    expect_at(page, "第三十条")
    page.go_back()
    follow(page, "第四十条第二項各号")
    assert "町民" in page.locator(".arrived").inner_text()


def test_a_term_leads_to_its_item_and_a_cut_address_leaves_tips_on(visit, long):
    page = visit(long, law="凧法")
    page.goto(f"{page.url}#%E7%AC")
    page.reload()
    term = provision(page, "main.a4").locator(".term")
    term.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("幅の広い凧")
    term.click()
    assert page.url.endswith("#main.a3.p1.i2")


def test_focus_in_the_toolbar_scrolls_nothing_and_a_link_is_copied(visit, long):
    page = visit(long, law="図書館法")
    go_to(page, "40条2項")
    before = page.evaluate("scrollY")
    for _ in range(3):
        page.keyboard.press("Tab")
    page.locator("#go").focus()
    assert page.evaluate("scrollY") == before
    provision(page, "main.a41.p1").get_by_role("button", name="copy link").click()
    expect(page.locator("#notice")).to_have_text("The link is copied.")
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    assert page.url.endswith(".html#main.a41.p1")


def test_a_search_finds_paragraphs_with_every_word_and_leads_to_the_word(visit, long):
    page = visit(long)
    assert search(page, "川原") == search(page, "原") == ["第四条"]
    assert search(page, "旅人 入館") == ["第四十条第二項第二号"]
    assert search(page, "旅人 川原") == search(page, "資料は、館") == search(page, "(.*") == []
    assert search(page, "cd") == ["第四十一条の二"]
    expect(page.locator("mark")).to_have_text("ＣＤ")
    follow(page, "第四十一条の二")
    word = "[...CSS.highlights.get('found')][0]"
    assert page.evaluate(f"{word}.toString()") == "ＣＤ"
    assert 50 < page.evaluate(f"{word}.getBoundingClientRect().top") < 600
    page.go_back()
    expect(page.locator("mark")).to_have_text("ＣＤ")
    page.locator("#search").fill("図書館法 第59条")
    page.keyboard.press("Enter")
    expect(provision(page, "main.a59")).to_be_in_viewport()


def test_a_search_over_many_shards_finds_what_a_scan_finds(visit, long, monkeypatch):
    for name, size in {"_RUN": 100, "_SHARD": 32}.items():
        monkeypatch.setattr(f"pipeline.views.site.search.{name}", size)
    page = visit(long)
    count = """async (word) => (await Promise.all(
      (await candidatesFor([word])).map((each) => hitsIn(each, [word])))).flat().length"""
    counts = {"資料を保管": 59, "。": 65, "館": 63, "凧を": 2, "する。": 61, "準用する": 2}
    assert {word: page.evaluate(count, word) for word in counts} == counts


def test_real_acts_leave_the_target_of_each_link_in_view(visit, shared, tmp_path, write_laws):
    with tarfile.open(shared / "statutes" / "collection.tar.xz", "r|xz") as archive:
        files = (
            x for x in archive if x.name.endswith(("322AC0000000049.xml", "322AC0000000067.xml"))
        )
        acts = [read_law(archive.extractfile(next(files)).read()) for _ in range(2)]
    labour, local = sorted(acts, key=lambda law: len(law.paragraphs))
    # Only its huge tables matter, and they are not analysed.
    laws = {"labour": derive(labour), "local": replace(local, title="local")}
    page = visit(write_laws(tmp_path / "out", laws), law="労働基準法")
    count, stray = page.evaluate(STRAY_LINKS, 20)
    assert (count > 150, stray) == (True, [])
    expect(provision(page, "main.a32.p2").locator("b")).to_have_text("２")
    follow(follow(page, "All laws"), "local")
    page.locator("nav").get_by_role("link", name="別表第二").click()
    expect(page.locator("#where")).to_contain_text("別表第二")
