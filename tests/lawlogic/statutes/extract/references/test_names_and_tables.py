import pytest

from lawlogic.statutes.analyse import derive
from lawlogic.statutes.readers import read_law, read_text

ITO = "糸法（令和四十年法律第九号）"


def described(law):
    return " ".join(
        "?" if r.status == "unresolved"
        else r.target_provision_id.removeprefix("main.") if r.status == "resolved"
        else f"{r.target_law}:{r.target_citation or ''}"
        for r in derive(law).references
    )  # fmt: skip


def targets(text, title="凧広場規則"):
    return described(read_text(f"{title}\n{text}"))


def sentence(text):
    return f"<Sentence>{text}</Sentence>"


def with_table(lead, *rows, title="糸法施行令"):
    """An order of two articles, whose second has a table."""
    cells = (
        "".join(f"<TableColumn>{sentence(cell)}</TableColumn>" for cell in row) for row in rows
    )
    table = "".join(f"<TableRow>{row}</TableRow>" for row in cells)
    bodies = [
        f"<ParagraphSentence>{sentence('凧を定める。')}</ParagraphSentence>",
        f"<ParagraphSentence>{sentence(lead)}</ParagraphSentence>"
        f"<TableStruct><Table>{table}</Table></TableStruct>",
    ]
    articles = "".join(
        f'<Article Num="{n}"><ArticleTitle>第{n}条</ArticleTitle>'
        f'<Paragraph Num="1"><ParagraphNum/>{body}</Paragraph></Article>'
        for n, body in enumerate(bodies, 1)
    )
    xml = (
        f"<Law><LawBody><LawTitle>{title}</LawTitle><MainProvision>{articles}</MainProvision>"
        f'<SupplProvision><SupplProvisionLabel>附則</SupplProvisionLabel><Paragraph Num="1">'
        f"<ParagraphNum/>{bodies[0]}</Paragraph></SupplProvision></LawBody></Law>"
    )
    return described(read_law(xml.encode()))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Where a name begins
        ("桜町まちづくり条例（令和40年桜町条例第3号）第2条", "桜町まちづくり条例:第二条"),
        ("町は、桜町みどりの条例（令和40年桜町条例第3号）第2条", "桜町みどりの条例:第二条"),
        ("桜町ふれあい広場条例第2条", "桜町ふれあい広場条例:第二条"),
        ("届出をした者は、凧揚げ法第二条", "凧揚げ法:第二条"),
        ("届出に係る凧揚げ規制法第二条", "凧揚げ規制法:第二条"),
        ("届出を受け糸法第二条", "糸法:第二条"),
        ("あらかじめ糸法第二条", "糸法:第二条"),
        ("毎月一回糸法第二条", "糸法:第二条"),
        ("それぞれ糸の保存に関する法律第二条", "糸の保存に関する法律:第二条"),
        ("凧設置基準（令和四十年文部科学省令第一号）第二条", "凧設置基準:第二条"),
        ("新型凧法第二条", "新型凧法:第二条"),
        (f"{ITO}第一条は、糸法の一部を改正する政令の施行の日", "糸法:第一条"),
        # A list goes on through a parenthesis.
        ("糸法第一条第一項の表（備考を除く。）及び第二項", "糸法:第一条第一項 糸法:第一条第二項"),
        ("糸法第一条第一項（届出）ただし書（後段を除く。）及び第二項", "糸法:第一条第一項 糸法:第一条第二項"),
        ("糸法第一条第一項（後段を除く。）各号及び第二項", "糸法:第一条第一項 糸法:第一条第二項"),
        ("糸法第一条（ただし書を除く。以下同じ。）第一項又は第二項", "糸法:第一条 糸法:第一条第一項 糸法:第一条第二項"),
        ("糸法第一条第一号イ（１）及び（２）並びに第二号", "糸法:第一条第一号イ（１） 糸法:第一条第一号イ（２） 糸法:第一条第二号"),
        # Spaces
        ("糸法第2条 第3項及び第4条第1～3項", "糸法:第二条第三項 糸法:第四条第一項から第四条第三項まで"),
        (f"{ITO} 第一条", "糸法:第一条"),
        ("糸法 （令和四十年法律第九号） 第一条、 第二条", "糸法:第一条 糸法:第二条"),
        # 同法 and its like each mean the latest of their own kind.
        ("糸法第二条及び糸法施行令第一条の届出は、同法第三条", "糸法:第二条 糸法施行令:第一条 糸法:第三条"),
        ("糸法施行令第二条及び糸法第一条の届出は、同令第三条", "糸法施行令:第二条 糸法:第一条 糸法施行令:第三条"),
        ("糸法施行規則第二条の届出は、同令第三条及び同規則第四条", "糸法施行規則:第二条 糸法施行規則:第三条 糸法施行規則:第四条"),
        ("桜町糸条例第二条の届出は、同条例第三条", "桜町糸条例:第二条 桜町糸条例:第三条"),
        ("糸法第二条及び同法施行令第三条", "糸法:第二条 糸法施行令:第三条"),
        ("糸法第二条の届出は、同令第三条", "糸法:第二条 ?"),
        # Short names
        ("糸中毒予防規則（以下「糸則」という。）第一条及び糸則第二条", "糸中毒予防規則:第一条 糸中毒予防規則:第二条"),
        ("凧設置基準（令和四十年文部科学省令第一号。以下「指定基準」という。）第一条及び指定基準第二条", "凧設置基準:第一条 凧設置基準:第二条"),
        ("糸法（令和四十年法律第九号。以下法という。）第一条及び法第二条", "糸法:第一条 糸法:第二条"),
        ("糸法（以下「法」という。）第一条、凧揚げ法第二条及び届出に係る法第三条", "糸法:第一条 凧揚げ法:第二条 糸法:第三条"),
        ("改正後の糸巻法（以下「改正後糸法」という。）第一条及び改正前糸法第二条", "糸巻法:第一条 糸巻法:第二条"),
        # An article that this law lacks is the other's.
        ("糸法第五条（第七条において準用する場合を含む。）", "糸法:第五条 糸法:第七条"),
        ("糸法第五条（第一条において準用する場合を含む。）", "糸法:第五条 ?"),
        # Items of a table or a form are not the paragraph's.
        ("糸法別表第二第一号又は第三号ロ", "糸法:別表第二第一号 糸法:別表第二第三号ロ"),
        ("糸法別表第二（第三号を除く。）", "糸法:別表第二 糸法:別表第二第三号"),
        ("糸法別表第二第一号の凧及び同号の糸", "糸法:別表第二第一号 糸法:別表第二第一号"),
        ("様式第一号及び第二号", ""),
        ("糸法別表第二備考第一号から第三号まで", "糸法:別表第二"),
        # Wordings that are put into another law
        ("糸法第五条第三項中「前項」とあるのは「第一項及び次項」", "糸法:第五条第三項 糸法:第五条第二項 糸法:第五条第一項 糸法:第五条第四項"),
        ("糸法第五条第三項中「及び第一項」とあるのは「及び前条」", "糸法:第五条第三項 ? ?"),
        ("糸法（以下「法」という。）の凧は、綿法施行令第五条中「法第二条」とあるのは「凧」", "綿法施行令:第五条 綿法:第二条"),
    ],
)  # fmt: skip
def test_citations_of_other_laws(text, expected):
    assert targets(f"第一条　{text}による。") == expected


@pytest.mark.parametrize(
    "definition",
    [
        f"この規則で「法」とは、{ITO}をいう。",
        f"次の用語の意義は、当該各号に定める。\n一　法　{ITO}をいう。",
        f"法（{ITO}をいう。以下同じ。）は、凧に適用する。",
    ],
)
def test_a_definition_gives_a_short_name(definition):
    assert targets(f"第一条　{definition}\n第二条　法第一条による。").endswith(" 糸法:第一条")


def test_an_order_that_defines_no_short_name_means_those_of_its_title():
    text = "第一条　法第二条及び令第三条による。"
    assert targets(text, "糸法施行規則") == "糸法:第二条 糸法施行令:第三条"
    assert targets(text) == "? ?"


def test_an_orders_title_shows_where_its_acts_name_begins():
    act = "糸の製造、販売又は保存に関する法律"
    text = f"第一条　町における{act}（以下「法」という。）第一条及び法第二条による。"
    assert targets(text, f"{act}施行令") == f"{act}:第一条 {act}:第二条"


@pytest.mark.parametrize("number", ["", "（令和四十年法律第九号）"])
def test_a_title_that_only_ends_in_this_laws_is_another_law(number):
    title = "凧の保護に関する法律"
    text = f"第一条　町の保有する{title}{number}第一条及び{title}第一条による。"
    assert targets(text, title) == f"町の保有する{title}:第一条 a1"


def test_the_main_provision_is_named_from_a_supplement():
    text = "１　町が管理する。\n２　無料とする。\n附　則\n１　施行する。\n２　本則第一項及び第二項による。"
    assert targets(text) == "p1 p2"


@pytest.mark.parametrize(
    "cited",
    [
        "第1条～第3条",
        "第1条〜第3条",
        "第1条 ~ 第3条",
        "第1条から第3条",
        "第1～3条",
        "第1条～3条",
        "第1条・第2条・第3条",
    ],
)
def test_ranges_as_towns_write_them(cited):
    articles = "".join(f"第{n}条　届け出る。\n" for n in (1, 2, 3))
    assert targets(f"{articles}第4条　{cited}の規定に違反した者は、過料に処する。") == "a1 a2 a3"


def test_items_of_this_laws_table_point_to_the_table():
    text = """第一条　別表第二第一号又は第二号の凧及び別表第二第三号から第五号までの凧は、次による。
一　本号の凧
二　奴凧
別表第一
角凧
別表第二
奴凧"""
    assert targets(text) == "appx.table2 appx.table2 appx.table2 a1.p1.i1"


def test_a_list_stays_in_the_chapter_that_was_counted_to():
    text = """第一章　凧
第一節　形
第一条　形を定める。
第二節　色
第二条　色を定める。
第二章　糸
第一節　長さ
第三条　前章第一節（第一条を除く。）及び第二節の規定は、糸に準用する。
第二節　太さ
第四条　太さを定める。"""
    assert targets(text) == "ch1.sec1 a1 ch1.sec2"


REWORDS = "次の表の上欄に掲げる規定中同表の中欄に掲げる字句は、同表の下欄に掲げる字句とする。"
TECHNICAL = "法第九条の規定による技術的読替えは、次の表のとおりとする。"
WORDINGS = "読み替えられる字句", "読み替える字句"
ROW = "第一条第二項", "前項", "第二条"


@pytest.mark.parametrize(
    ("lead", "rows", "expected"),
    [
        (TECHNICAL, [("読み替える綿法の規定", *WORDINGS), ROW], "糸法:第九条 綿法:第一条第二項 綿法:第一条第一項 綿法:第二条"),
        (TECHNICAL, [("読み替える規定", *WORDINGS), ROW], "糸法:第九条 糸法:第一条第二項 糸法:第一条第一項 糸法:第二条"),
        (f"法第九条の場合における綿法の規定の適用については、{REWORDS}", [ROW], "糸法:第九条 綿法:第一条第二項 綿法:第一条第一項 綿法:第二条"),
        (f"綿法第一条の規定は、凧について準用する。この場合において、{REWORDS}", [("第三項", "前二項", "凧")], "綿法:第一条 綿法:第一条第三項 綿法:第一条第一項から第一条第二項まで"),
        (f"前条の規定の適用については、{REWORDS}", [("前条", "次条", "この条")], "a1 a1 a2 a1"),
        ("次の表の上欄に掲げる麻法第二条の規定による改正前の綿法の規定中の字句は、読み替える。", [ROW], "麻法:第二条 綿法:第一条第二項 綿法:第一条第一項 綿法:第二条"),
        (f"綿法及び麻法の規定の適用については、{REWORDS}", [ROW], "? ? ?"),
        (f"法第九条の場合には、{REWORDS}", [ROW], "糸法:第九条 ? ? ?"),
        (f"法第九条の場合には、{REWORDS}", [("綿法第五条", "第一条", "凧"), ("麻法第六条", "第一条", "同条")], "糸法:第九条 綿法:第五条 綿法:第一条 麻法:第六条 麻法:第一条 ?"),
        ("次の表の第一欄に掲げる法律の規定中同表の第三欄に掲げる字句は、読み替える。", [("綿法（令和元年法律第一号）", *ROW)], "綿法: 綿法:第一条第二項 綿法:第一条第一項 綿法:第二条"),
    ],
)  # fmt: skip
def test_a_table_of_rewordings_is_read_in_the_provisions_that_it_rewords(lead, rows, expected):
    assert with_table(lead, *rows) == expected


def test_cells_after_a_laws_name_are_of_that_law():
    rows = (ITO, "第一条及び附則第一項の事務"), ("その他", "附則第一項の事務")
    assert with_table("事務は、次の表による。", *rows, title="凧法") == (
        "糸法: 糸法:第一条 糸法:附則第一項 ?"
    )


def test_any_other_table_is_of_this_law():
    assert with_table("法第九条の額は、次の表による。", ("第一条の凧", "百円")) == "糸法:第九条 a1"


def test_rows_stay_linear_in_a_list_whose_items_all_cite_those_before():
    items = "".join(f"({n})　前各号の凧\n" for n in range(2, 801))
    rows = derive(read_text(f"第1条　次に掲げる凧\n(1)　角凧\n{items}")).references
    assert len({row.sentence_index for row in rows}) == 799  # None is passed over in silence.
    assert len(rows) < 20_000
    assert [row.target_provision_id for row in rows[:3]] == [f"main.a1.p1.i{n}" for n in (1, 1, 2)]
    assert rows[-1].status == "unresolved"
