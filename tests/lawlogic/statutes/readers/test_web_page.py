import pytest

from lawlogic.errors import InputError
from lawlogic.statutes.readers import read_law

BODY = """<h1>○みどり町広場条例</h1><p>令和9年3月1日</p><p>条例第4号</p>
<p>(設置)</p><div><b>第1条</b>
　町に<a href="#x">広場</a>と<ruby>柵<rp>(</rp><rt>さく</rt><rp>)</rp></ruby>
を置く。<div>(1)　北&nbsp;広場</div></div>
<p>2　料金は、次のとおりとする。</p><table><tr><td>第2条</td><td><p>百円</p></td></tr></table>
<p>附　則</p>直ちに施行する。<br><script>var x = "隠す。";</script><p style="display: none">隠す。</p>"""
ROWS = [
    ("第一条第一項", "町に広場と柵を置く。"),
    ("第一条第一項第一号", "北 広場"),
    ("第一条第二項", "料金は、次のとおりとする。"),
    ("第一条第二項の表", "第2条"),
    ("第一条第二項の表", "百円"),
    ("附則", "直ちに施行する。"),
]
MENU = '<p><a href="/">ホーム</a> | <a href="/map">地図</a></p>'


@pytest.mark.parametrize(
    "page",
    [
        BODY,
        f"<!DOCTYPE html><title>例規集</title><nav>ようこそ。</nav>{MENU}{BODY}{MENU}<footer>町の著作物です。</footer>",
        f'<?xml version="1.0"?><html><body><div id="primary">{BODY}</div><div><p>第1条</p>沿革</div></body></html>',
        f"<HTML><BODY><TABLE><TR><TD>{MENU}</TD><TD>{BODY}</TD></TR></TABLE></BODY></HTML>",
    ],
    ids=["bare", "menus", "side panel", "laid out in a table"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc_jp"])
def test_a_page_gives_its_law_and_nothing_else(page, encoding):
    law = read_law(page.encode(encoding))
    assert law.title == "みどり町広場条例"
    assert [(s.citation, s.text) for p in law.paragraphs for s in p.sentences] == ROWS
    assert [cell.column for cell in law.paragraphs[2].sentences] == [1, 2]


def test_preformatted_text_keeps_its_lines():
    law = read_law("<html><pre>第一条　町は、\n門を置く。\n２　池を置く。</pre></html>".encode())
    assert [p.sentences[0].text for p in law.paragraphs] == ["町は、門を置く。", "池を置く。"]


@pytest.mark.parametrize("title", ["404 Not Found", "ページが見つかりません"])
def test_an_error_page_is_refused_by_its_title(title):
    page = f"<!doctype html><html><title>{title}</title><p>{title}。</p><p>1　戻ってください。</p></html>"
    with pytest.raises(InputError, match=title) as caught:
        read_law(page.encode(), "509AC0000000012.xml")
    assert caught.value.reason == "not_a_law"


@pytest.mark.parametrize("tag", ["<script>alert(1)</script>", "<b>新</b>", "<img src=x>"])
def test_a_text_that_only_begins_with_a_tag_is_no_page(tag):
    law = read_law(f"{tag}広場条例\n第一条　町に広場を置く。\n第二条　広場に柵を置く。".encode())
    assert law.title == f"{tag}広場条例"
    assert [paragraph.citation for paragraph in law.paragraphs] == ["第一条", "第二条"]


@pytest.mark.parametrize(
    ("body", "ids"),
    [
        ("<p>第1条　次を禁ずる。</p><ul><li>火を使うこと。<li><p>泳ぐこと。</ul>", ["p1"] * 3),
        ("<p>第1条　次を禁ずる。</p><ol><li>火を使うこと。<li>泳ぐこと。</ol>", ["p1", "p1.i1", "p1.i2"]),
        ("<h2>第1条</h2><ol><li>次を置く。<ol><li>門</ol><li>池を置く。</ol>", ["p1", "p1.i1", "p2"]),
        ("<ol><li>第1条　門を置く。<li>2　池を置く。</ol>", ["p1", "p2"]),
    ],
)  # fmt: skip
def test_only_an_ordered_list_numbers_its_entries(body, ids):
    law = read_law(f"<html>{body}")
    assert [s.provision_id for p in law.paragraphs for s in p.sentences] == [
        f"main.a1.{id_}" for id_ in ids
    ]


@pytest.mark.parametrize("start", ["<html>", ""])
def test_scripts_stay_distinct(start):
    law = read_law(f"{start}第1条　CO<sub>2</sub>は、10<sup>3</sup>トンまでとする。")
    assert law.paragraphs[0].sentences[0].text == "CO₂は、10³トンまでとする。"
