from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.statutes.analyse import derive
from lawlogic.statutes.findings import Pinpoint, Step
from lawlogic.statutes.readers import read_text

LAW = read_text("""凧揚げ法
第一章　総則
第一条　凧を定める。
第二条　凧を揚げる者は、次に掲げる事項を届け出る。ただし、祭りの日は、この限りでない。
一　氏名
二　凧に関する次の事項
イ　形
ロ　色
ハ　重さ
二の二　糸の長さ
三　場所
２　届出は、書面でする。
３　書面は、町が備える。
４　町は、書面を保存する。
第二条の二　糸を定める。
第二章　大会
第一節　開催
第三条から第五条まで　削除
第六条　大会を開く。
２　大会は、春に開く。
３　ここに書く。
４　大会は、一日とする。
第二節　審査
第七条　審査は、次の点について行う。
一　高さ
二　時間
附　則
第一条　この法律は、公布の日から施行する。
第二条　ここに書く。
第三条　旧い凧は、凧とみなす。
附　則　（令和九年三月一日法律第一二号）　抄
第一条　この法律は、公布の日から施行する。
第五条　ここに書く。
第六条　経過措置は、政令で定める。
別表第一（第二条関係）
角凧
別表第二
奴凧
""")
MAIN, OWN, AMENDING = "main.a6.p3", "suppl.a2.p1", "suppl-r9-12.a5.p1"


def rows(text, place=MAIN):
    """The rows for a sentence that stands in one of the law's three blank paragraphs."""
    paragraphs = tuple(
        replace(p, sentences=(replace(p.sentences[0], text=text),))
        if p.paragraph_id == place
        else p
        for p in LAW.paragraphs
    )
    return [
        r for r in derive(replace(LAW, paragraphs=paragraphs)).references if r.paragraph_id == place
    ]


def targets(text, place=MAIN):
    return " ".join(
        "?" if r.status == "unresolved"
        else r.target_provision_id.removeprefix("main.") if r.status == "resolved"
        else f"{r.target_law}:{r.target_citation or ''}"
        for r in rows(text, place)
    )  # fmt: skip


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("前条及び次条", "a3-5 a7"),
        ("前項、次項及びこの項", "a6.p2 a6.p4 a6.p3"),
        ("前二項", "a6.p1 a6.p2"),
        ("前各項", "a6.p1 a6.p2"),
        ("前三項", "?"),
        ("前二条", "a2_2 a3-5"),
        ("この章及び次節", "ch2 ch2.sec2"),
        ("第一章及び第二章第二節", "ch1 ch2.sec2"),
        ("第二節", "ch2.sec2"),
        ("第二条第一項第二号の二", "a2.p1.i2_2"),
        ("第2条第1項第３号", "a2.p1.i3"),
        ("第七条第二号", "a7.p1.i2"),
        ("第四条", "a3-5"),
        ("第九十九条", "?"),
        ("次条各号", "a7.p1.i1 a7.p1.i2"),
        ("第二条第一項第二号イ及びハ", "a2.p1.i2.s1 a2.p1.i2.s3"),
        ("第二条第一項ただし書第三号", "a2.p1.i3"),
        ("別表第一及び第二", "appx.table1 appx.table2"),
        ("別表第二の上欄の凧は、同表の下欄による。", "appx.table2 appx.table2"),
        ("附則第二条及び第三条", "suppl.a2 suppl.a3"),
        # Lists
        ("第二条第一項若しくは第四項", "a2.p1 a2.p4"),
        ("第二条第三項及び第一項", "a2.p3 a6.p1"),
        ("第二条及び第四項", "a2 a6.p4"),
        ("第二条第一項の届出又は第四項の大会", "a2.p1 a6.p4"),
        ("第二条第一項（次条において準用する場合を含む。）又は第四項", "a2.p1 a7 a2.p4"),
        ("第二条（第二項及び第四項を除く。）", "a2 a2.p2 a2.p4"),
        ("第二条（第一項（第三項において準用する場合を含む。）を除く。）", "a2 a2.p1 a2.p3"),
        ("第二条第一項（第四項において準用する場合を含む。）", "a2.p1 a6.p4"),
        ("第二条の書面（写しを除く。第四項において同じ。）", "a2 a6.p4"),
        ("第二条第一項の届出又は第三項の書面", "a2.p1 ?"),
        # Ranges
        ("第二条から第六条まで", "a2 a2_2 a3-5 a6"),
        ("第二条第二項から第四項まで", "a2.p2 a2.p3 a2.p4"),
        ("第二条第一項第二号から第三号まで", "a2.p1.i2 a2.p1.i2_2 a2.p1.i3"),
        ("第二条第四項から第六条第一項まで", "a2.p4 a2_2.p1 a3-5.p1 a6.p1"),
        ("この条から次条まで", "a6 a7"),
        ("第二条第一項第二号イからハまで", "a2.p1.i2.s1 a2.p1.i2.s2 a2.p1.i2.s3"),
        ("第七条から第二条まで", "?"),
        # 同
        ("第二条第二項の届出は、同条第四項及び同項の例による。", "a2.p2 a2.p4 a2.p4"),
        ("第二条の届出と前項の大会は、同条第三項による。", "a2 a6.p2 a2.p3"),
        ("凧（第一条の凧をいう。次条において同じ。）は、同条第一号による。", "a1 a7 a7.p1.i1"),
        ("同条の届出", "?"),
        # Katakana laws
        ("第二条第一項第二号ニ掲グル事項及第一条乃至第二条ノ二ノ規定", "a2.p1.i2 a1 a2 a2_2"),
        ("独楽法第三条及第四条ノ規定ハ前項ノ場合ニ之ヲ準用ス", "独楽法:第三条 独楽法:第四条 a6.p2"),
    ],
)
def test_in_this_law(text, expected):
    assert targets(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("独楽法（令和元年法律第二号）第二条の二第一項", "独楽法:第二条の二第一項"),
        ("独楽法(令和元年法律第2号)第2条第3号", "独楽法:第二条第三号"),
        ("独楽法（令和元年法律第二号）の規定は、同法第九条による。", "独楽法: 独楽法:第九条"),
        ("独楽法第一条（定義）、第二条及び附則第三条", "独楽法:第一条 独楽法:第二条 独楽法:附則第三条"),
        ("独楽法第一条の規定及び第二条の規定", "独楽法:第一条 a2"),
        ("独楽法第九条及び第二条", "独楽法:第九条 a2"),
        ("独楽法第九条、第二条", "独楽法:第九条 ?"),
        ("独楽法第一条から第三条まで", "独楽法:第一条から第三条まで"),
        ("独楽法第二章（第七条を除く。）", "独楽法:第二章 独楽法:第七条"),
        ("独楽法第一条（第七条において準用する場合を含む。）", "独楽法:第一条 ?"),
        ("第一条において準用する独楽法第一条又は第二条において準用する同法第三条", "a1 独楽法:第一条 a2 独楽法:第三条"),
        ("町は、独楽の普及及び保存に関する法律（令和元年法律第二号。以下「普及法」という。）第一条及び普及法第二条による。", "独楽の普及及び保存に関する法律:第一条 独楽の普及及び保存に関する法律:第二条"),
        ("その他独楽法第一条", "独楽法:第一条"),
        ("独楽法施行令（以下「令」という。）第一条及び令第二条による。", "独楽法施行令:第一条 独楽法施行令:第二条"),
        ("独楽法第一条（独楽の届出）第二項による。", "独楽法:第一条第二項"),
        ("但シ独楽法第一条ニ依ル", "独楽法:第一条"),
        ("館長は、みどり町公民館条例（令和元年条例第二号）第一条による。", "みどり町公民館条例:第一条"),
        ("独楽条約第六条に基づく施設に関する法律（令和二年法律第三号）第二条", "独楽条約第六条に基づく施設に関する法律:第二条"),
        ("令和元年法律第二号第一条", "令和元年法律第二号:第一条"),
        ("凧揚げ法第一条及びこの法律第二条", "a1 a2"),
        ("旧法第一条", "?"),
        ("改正前の第一条", "?"),
        ("覚書第一条", "?"),
    ],
)  # fmt: skip
def test_other_laws(text, expected):
    assert targets(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("第二条第三項中「前項」とあるのは「第七条」と、同条第四項中「町」とあるのは「村」とする。", "a2.p3 a2.p2 a7 a2.p4"),
        ("独楽法第三条中「第一条」とあるのは「凧揚げ法第一条」とする。", "独楽法:第三条 独楽法:第一条 a1"),
        ("独楽法第三条中「前項」とあるのは「次項」と、第七条中「町」とあるのは「村」とする。", "独楽法:第三条 ? ? ?"),
        ("第二条第三項中「第二項」とあるのは「同条」とする。", "a2.p3 a2.p2 ?"),
        ("第一条及び第七条中「前条」とあるのは「町」とする。", "a1 a7 ?"),
        ("「第一条」と表示する。", "?"),
    ],
)  # fmt: skip
def test_quoted_wording_is_read_where_it_will_stand(text, expected):
    assert targets(text) == expected


@pytest.mark.parametrize(
    ("place", "text", "expected"),
    [
        (OWN, "第一条、前条及び附則第三条", "a1 suppl.a1 suppl.a3"),
        (OWN, "独楽法の一部を次のように改正する。第一条を削る。", "?"),
        (AMENDING, "第一条及び第二条の規定", "? ?"),
        (AMENDING, "附則第一条、第六条及び次条", "suppl-r9-12.a1 suppl-r9-12.a6 suppl-r9-12.a6"),
        (AMENDING, "前条", "?"),  # Articles 2 to 4 are not printed.
        (AMENDING, "附則第一条の改正規定", "?"),
        (AMENDING, "改正後の凧揚げ法（以下「新法」という。）第一条及び新法第二条", "? ?"),
        (AMENDING, "改正前の独楽法（以下「旧法」という。）第一条及び旧法第二条", "独楽法:第一条 独楽法:第二条"),
    ],
)  # fmt: skip
def test_supplementary_provisions(place, text, expected):
    assert targets(text, place) == expected


@pytest.mark.parametrize(
    "text",
    ["第一号被保険者", "国道第一号", "様式第二号", "同条例", "事前条件", "各本条の罰金刑", "次の各号", "この項目", "この方法", "第三者", "種別表", "同表第二条の項", "ハンドルのイメージ", "この法律"],
)  # fmt: skip
def test_words_that_only_look_like_references(text):
    assert rows(text) == []


@pytest.mark.parametrize("text", ["第二条の一部", "第二条の二以上の凧", "第二条の三月の期間"])
def test_a_number_after_an_article_is_not_always_a_branch(text):
    assert targets(text) == "a2"


def test_a_caption_inside_a_citation_is_read_through():
    text = "第二条（届出）第二項若しくは第三項又は第七条（審査）第一号による。"
    assert targets(text) == "a2.p2 a2.p3 a7.p1.i1"
    assert rows(text)[0].text == "第二条（届出）第二項"


def test_a_row_gives_the_words_the_citation_and_the_portion():
    first, second = rows(
        "町は、第二条第一項ただし書又は独楽法（令和元年法律第二号）第一条後段による。"
    )
    assert (first.start_char, first.end_char, first.text) == (3, 13, "第二条第一項ただし書")
    assert (first.target_law, first.target_citation, first.portion) == (
        None,
        "第二条第一項",
        "ただし書",
    )
    assert (second.text, second.portion) == ("独楽法（令和元年法律第二号）第一条後段", "後段")


def test_items_refer_to_their_neighbours():
    law = read_text(
        "第一条　次に掲げる凧\n一　角凧\n二　奴凧\n三　前各号及び次号の凧\n四　第一号の凧"
    )
    assert [r.target_citation for r in derive(law).references] == [
        f"第一条第{n}号" for n in "一二四一"
    ]


def test_a_column_after_a_laws_name_is_not_about_this_law():
    law = read_text(
        "第一条　次に掲げる独楽法の規定は、適用しない。\n一　第二条\n第二条　凧を定める。"
    )
    assert [(r.target_law, r.target_citation) for r in derive(law).references] == [
        ("独楽法", "第二条")
    ]


PIECES = ["第二条", "の二", "第一項", "第三号", "イ", "前条", "前各項", "同条", "同項", "同法", "同表", "附則", "別表", "第一", "第二章", "各号", "独楽法", "法律", "令和元年法律第二号", "及び", "、", "から", "まで", "（", "）", "「", "」", "中", "とあるのは", "を除く。", "において準用する", "ただし書"]  # fmt: skip


@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=25), min_size=5, max_size=5), st.sampled_from([MAIN, OWN, AMENDING]))  # fmt: skip
def test_rows_are_consistent_for_any_wording(sentences, place):
    citations = {p.provision_id: p.citation for p in LAW.provisions}
    for text in map("".join, sentences):
        found = rows(text, place)
        assert [r.start_char for r in found] == sorted(r.start_char for r in found)
        for row in found:
            assert row.text == text[row.start_char : row.end_char] != ""
            assert (row.status == "external") == bool(row.target_law)
            assert (row.status == "resolved") == (row.target_provision_id in citations)


@pytest.mark.parametrize("this", ["この法律", "この政令", "この府令", "この規程", "本令"])
def test_a_law_cites_itself_by_any_kind(this):
    assert targets(f"{this}第一条の凧は、白とする。") == "a1"


def test_a_parenthesis_after_the_word_for_provisions_is_the_citations_own():
    assert (
        targets("糸法第五条第一項の規定（第二号を除く。）による。")
        == "糸法:第五条第一項 糸法:第五条第一項第二号"
    )


def test_another_law_keeps_its_number_and_a_typed_address():
    whole, ranged, each = rows(
        "糸法（令和九年法律第三号。以下「法」という。）、法第十二条の二から第十四条まで及び法附則第二条各号による。"
    )
    assert {row.target_law_number for row in (whole, ranged, each)} == {"令和九年法律第三号"}
    assert whole.target_address is None
    assert ranged.target_address == Pinpoint(False, (Step("article", (12, 2)),))
    assert ranged.target_last_address == Pinpoint(False, (Step("article", (14,)),))
    assert (each.target_address, each.target_each) == (
        Pinpoint(True, (Step("article", (2,)),)),
        "item",
    )


def test_laws_of_one_title_keep_their_own_numbers():
    title = "糸法の一部を改正する法律"
    found = rows(
        f"{title}（令和九年法律第三号）第一条、{title}（令和十年法律第四号）第一条及び{title}第二条による。"
    )
    assert [row.target_law_number for row in found] == [
        "令和九年法律第三号",
        "令和十年法律第四号",
        None,
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("改正前の糸法第一条及び第二条並びに同法第三条は、糸法第四条とする。", "TTTF"),
        ("廃止前の糸法（令和九年法律第三号。以下「前糸法」という。）第一条は、前糸法第二条及び糸法第三条とする。", "TTF"),
        ("糸法第一条は、改正前の同法第二条及び改正後の同法第三条とする。", "FTF"),
        ("旧糸法（令和九年法律第三号）第一条", "T"),
        ("旧法第一条及び第二条並びに新法第三条", "TTF"),
        ("改正前の第一条及び第二条は、第七条とする。", "TTF"),
    ],
)  # fmt: skip
def test_a_law_as_it_was_is_marked(text, expected):
    assert "".join("FT"[row.target_old_version] for row in rows(text)) == expected
