"""What the site shows of orders, borrowed provisions, registers and versions."""

import re

import pytest

from tests.pipeline.views.browser.steps import expect, follow, provision

ACT = """\
凧法
（令和元年法律第一号）
第一条　事業者は、凧を揚げるときは、十日以内に、政令で定める事項を町長に届け出なければならない。
第二条　事業者以外の請負人は、糸を点検しなければならない。
第三条　事業者は、次の表の額を納めなければならない。
種類\t大きさ\t額
角凧\t大\t千円
丸凧\t\t百円
第四条　何人も、電線の近くで凧を揚げてはならない。
第五条　この法律は、国には、適用しない。
第六条　第一条の規定に違反した者は、三十万円以下の罰金に処する。
第七条　法人の代表者又は法人若しくは人の従業者が、その法人又は人の業務に関し、前条の違反行為をしたときは、行為者を罰するほか、その法人又は人に対しても、同条の刑を科する。
"""
MARKUP = "<img src=x onerror=alert(1)>"
LAWS = {
    "501AC0000000001_20200401_000000000000000": ACT.replace("十日以内", "五日以内"),
    "501AC0000000001_20220401_503AC0000000009": ACT,
    "order": f"凧法施行令\n第一条　凧法第一条の政令で定める事項は、氏名{MARKUP}とする。",
    "top": "独楽法\n第一条　凧法第一条及び鞠法第一条の規定は、独楽屋について準用する。この場合において、凧法第一条中「町長」とあるのは「知事」と読み替えるものとする。",
}


@pytest.fixture(scope="module")
def linked(parse_texts):
    return parse_texts(LAWS)


@pytest.fixture
def page(visit, linked):
    page = visit(linked)
    page.locator("#search").fill("凧法")
    return follow(page, "凧法", page.locator("#documents"), exact=True)


def pick(page, provision_id, name):
    provision(page, provision_id).get_by_role("button", name=name).first.click()
    return page.locator("#picked")


def test_orders_and_citing_laws_have_previews_and_links(page):
    expect(pick(page, "main.a1", "cited by").locator("a")).to_have_text(
        ["凧法施行令 第一条", "独楽法 第一条"]
    )
    panel = pick(page, "main.a1", "orders")
    expect(panel.locator(".entry")).to_contain_text(f"氏名{MARKUP}とする。")
    follow(page, "凧法施行令", panel)
    provision(page, "main.a1").get_by_role("link").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("十日以内")


def test_a_law_outside_the_report_has_its_preview_and_no_link(visit, linked):
    page = visit(linked, "--law", "独楽法", law="独楽法")
    provision(page, "main.a1").locator(".reference").first.focus()
    expect(page.get_by_role("tooltip")).to_contain_text(re.compile("not in this report.*十日以内"))
    expect(page.locator("main").get_by_role("link")).to_have_count(0)
    page.keyboard.press("Escape")
    panel = pick(page, "main.a1", "as applied")
    expect(panel.locator("del, ins")).to_have_text(["町長", "知事"])
    expect(panel.locator("h3")).to_contain_text("that law is not in this output")
    follow(page, "All laws")
    expect(page.locator("#counts dd").first).to_have_text("1")


def test_a_filter_wants_the_whole_actor_keeps_tables_and_outlasts_a_link(page):
    shown = page.locator('[data-level="article"]:visible > h2')
    page.get_by_label("Actor").fill("事業者")
    expect(shown).to_have_text(["第一条", "第三条"])
    cells = provision(page, "main.a3").get_by_role("cell")
    expect(cells).to_have_text(["種類", "大きさ", "額", "角凧", "大", "千円", "丸凧", "", "百円"])
    pick(page, "main.a1", "obligation").get_by_role("link", name="第六条").first.click()
    expect(shown).to_have_text(["第一条", "第三条", "第六条"])
    page.go_back()
    expect(shown).to_have_text(["第一条", "第三条"])
    follow(page, "凧法施行令", pick(page, "main.a1", "orders"))
    page.go_back()
    expect(shown).to_have_text(["第一条", "第三条"])
    expect(page.get_by_label("Actor")).to_have_value("事業者")


def test_the_employers_route_and_one_exemption_from_the_whole_law(page):
    panel = pick(page, "main.a1", "obligation")
    expect(panel.locator('[data-label="for"] + dd')).to_have_text("the breach itself第六条")
    expect(page.locator("#law-wide p")).to_have_text("第五条 この法律は、国には、適用しない。")
    expect(page.get_by_role("button", name="exceptions")).to_have_count(0)


def test_the_register_is_filtered_by_actor(page):
    follow(page, "Register")
    shown = page.locator("#duties td:first-child a")
    page.get_by_label("Actor").fill("事業者")
    expect(shown).to_have_text(["第一条", "第三条", "第四条"])
    page.get_by_role("checkbox").uncheck()
    expect(shown).to_have_text(["第一条", "第三条"])
    row = page.locator("#duties tr").first
    expect(row).to_contain_text(re.compile("deadline 十日以内.*罰金30万円以下", re.S))
    row.get_by_role("link", name="凧法施行令").hover()
    expect(page.get_by_role("tooltip")).to_contain_text(MARKUP)
    follow(page, "第三条", page.locator("#duties"))
    page.go_back()
    expect(shown).to_have_text(["第一条", "第三条"])


def test_a_version_shows_what_changed(page):
    expect(pick(page, "main.a1", "reworded").locator("ins, del")).to_have_text(
        ["十日以内", "五日以内"]
    )
    follow(page, "Changes")
    expect(page.locator("table").last.locator("ins, del")).to_have_text(["十日以内", "五日以内"])
    follow(page, "第一条")
    expect(page.locator(".arrived")).to_contain_text("十日以内")


def test_every_page_can_be_in_japanese(page):
    def english():
        text = page.locator("body").inner_text()
        return set(re.findall("[a-z]{3,}", re.sub(r"\S*\.txt|<.*?>", "", text), re.I)) - {
            *("English", "lawlogic", "Tab", "Enter", "Esc")
        }

    with page.expect_event("load"):
        page.get_by_role("button", name="日本語").click()
    try:
        for name in ("義務", "下位法令", "被引用", "改正"):
            pick(page, "main.a1", name)
            assert english() == set()
        page.keyboard.press("Escape")
        assert english() == set()
        for name in ("義務一覧", "改正点", "法令一覧"):
            follow(page, name)
            assert english() == set()
    finally:
        page.evaluate("localStorage.clear()")
