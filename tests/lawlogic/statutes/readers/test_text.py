import re

import pytest

from lawlogic.errors import InputError
from lawlogic.statutes.readers import read_law, read_text

LAW = """\
広場の管理に関する法律
（令和九年三月一日法律第十二号）
目次
第一編　総則
第一章　通則（第一条―第四条の二）
第二章　雑則（第五条―第八条）
附則
第一編　総則
第一章　通則
（定義）
第一条　この法律において、次の各号に掲げる館内の用語の意義は、それぞれ当該各号に定めるところによる。
一　広場　町が設けた空地（道路を除く。以下同じ。）であって、誰でも立ち入ることのできるものをいう。ただし、池を除く。
一の二　催し　次に掲げるものをいう。
イ　祭り
ロ　市であって、次のいずれかに当たるもの
（１）　朝市
（２）　夜市
二　削除
（許可）
第四条の二　広場で催しを行う者は、あらかじめ、第一条第一号の広場ごとに、町長の許可を受けなければならない。ただし、町が行う場合は、この限りでない。
２　前項の許可は、書面でする。
第二章　雑則
第五条から第八条まで　削除
附　則
この法律は、公布の日から施行する。
附　則　（令和一〇年四月一日法律第三号）　抄
（施行期日）
第一条　この法律は、令和十一年一月一日から施行する。
別表第一（第四条の二関係）
一　昼　百円
"""
ROWS = [
    ("第一条", "この法律において、次の各号に掲げる館内の用語の意義は、それぞれ当該各号に定めるところによる。"),
    ("第一条第一号", "広場"),
    ("第一条第一号", "町が設けた空地（道路を除く。以下同じ。）であって、誰でも立ち入ることのできるものをいう。"),
    ("第一条第一号", "ただし、池を除く。"),
    ("第一条第一号の二", "催し"),
    ("第一条第一号の二", "次に掲げるものをいう。"),
    ("第一条第一号の二イ", "祭り"),
    ("第一条第一号の二ロ", "市であって、次のいずれかに当たるもの"),
    ("第一条第一号の二ロ（１）", "朝市"),
    ("第一条第一号の二ロ（２）", "夜市"),
    ("第一条第二号", "削除"),
    ("第四条の二第一項", "広場で催しを行う者は、あらかじめ、第一条第一号の広場ごとに、町長の許可を受けなければならない。"),
    ("第四条の二第一項", "ただし、町が行う場合は、この限りでない。"),
    ("第四条の二第二項", "前項の許可は、書面でする。"),
    ("第五条から第八条まで", "削除"),
    ("附則", "この法律は、公布の日から施行する。"),
    ("附則（令和一〇年四月一日法律第三号）第一条", "この法律は、令和十一年一月一日から施行する。"),
]  # fmt: skip
NUMBER = re.compile(r"^(第\S+条\S*|[一二]|一の二|[イロ２]|（[１２]）)　", re.MULTILINE)


def rows(text, tagged=True):
    law = read_text(text)
    return [(s.citation, s.text) for p in law.paragraphs if p.tagged == tagged for s in p.sentences]


def citations(text):
    return [citation for citation, _ in rows(text)]


def wrap(text, width, indent=""):
    return "\n".join(
        indent * bool(at) + line[at : at + width]
        for line in text.splitlines()
        for at in range(0, len(line), width)
    )


LAYOUTS = {
    "as printed": LAW,
    "blank lines and trailing spaces": LAW.replace("\n", " 　\n\n"),
    "Windows": "\ufeff" + LAW.replace("\n", "\r\n"),
    "indented": LAW.replace("\n", "\n　　"),
    "ASCII space after the number": NUMBER.sub(r"\1 ", LAW),
    "only ASCII spaces": LAW.replace("　", " "),
    "tab after the number": NUMBER.sub("\\1\t", LAW),
    "number on its own line": NUMBER.sub("\\1\n", LAW),
    "a sentence a line": NUMBER.sub("\\1\n", LAW).replace("。ただし", "。\nただし"),
    "broken at links": NUMBER.sub("\\1\n\n　", LAW).replace("第一条第一号", "\n第一条\n第一号\n"),
    "no contents label": LAW.replace("目次\n", ""),
    "sub-item run on": LAW.replace("\nイ", "イ"),
    **{f"wrapped at {width}": wrap(LAW, width) for width in range(24, 42)},
    "wrapped with a hanging indent": wrap(LAW, 30, "　"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_law(layout):
    assert rows(LAYOUTS[layout]) == ROWS


def test_title_headings_and_captions():
    law = read_text(LAW)
    assert (law.title, law.law_number, law.law_type) == ("広場の管理に関する法律", "令和九年法律第十二号", "Act")  # fmt: skip
    assert [(p.provision_id, p.parent_id, p.title, p.caption) for p in law.provisions if p.level in ("part", "chapter", "article", "appendix")] == [
        ("main.pt1", None, "第一編　総則", None),
        ("main.pt1.ch1", "main.pt1", "第一章　通則", None),
        ("main.a1", "main.pt1.ch1", "第一条", "（定義）"),
        ("main.a4_2", "main.pt1.ch1", "第四条の二", "（許可）"),
        ("main.pt1.ch2", "main.pt1", "第二章　雑則", None),
        ("main.a5-8", "main.pt1.ch2", "第五条から第八条まで", None),
        ("suppl-r10-3.a1", "suppl-r10-3", "第一条", "（施行期日）"),
        ("appx.table1", None, "別表第一", "（第四条の二関係）"),
    ]  # fmt: skip
    assert [s.column for s in law.paragraphs[0].sentences[:4]] == [0, 1, 2, 2]
    assert rows(LAW, tagged=False) == [("別表第一", "一　昼　百円")]


def test_an_ordinance_in_arabic_numerals_keeps_its_characters():
    text = "○みどり町広場条例\n令和9年3月1日\n条例第4号\n(設置)\n第12条の2 町は，広場(池を除く。)を置く。\n(1) 北の広場\nア 東側\nイ 西側\n(ア) 芝生\n(2) 南の広場\n2 広場は，町長が管理する。\n附則(令和10年4月1日条例第1号)\n1 直ちに施行する。\n2 前例による。"
    law = read_text(text)
    assert (law.title, law.law_number) == ("みどり町広場条例", "令和9年条例第4号")
    assert rows(text)[0] == ("第十二条の二第一項", "町は，広場(池を除く。)を置く。")
    assert [s.provision_id for p in law.paragraphs for s in p.sentences][1:-2] == [
        "main.a12_2.p1.i1",
        "main.a12_2.p1.i1.s1",
        "main.a12_2.p1.i1.s2",
        "main.a12_2.p1.i1.s2.s1",
        "main.a12_2.p1.i2",
        "main.a12_2.p2",
    ]
    assert citations(text)[-1] == "附則（令和10年4月1日条例第1号）第二項"


@pytest.mark.parametrize(
    "text",
    ["第3条（設置）\n広場を置く。", "第3条　（設置）\n1. 広場を置く。", "第３条（設置）　広場を置く。", "（設置）第三条　広場を置く。", "第三条\n（設置）\n広場を置く。", "## 第3条（設置）\n\n広場を置く。"],
)  # fmt: skip
def test_a_caption_may_stand_beside_its_article(text):
    assert read_text(text).provisions[0].caption == "（設置）"
    assert rows(text) == [("第三条", "広場を置く。")]


def test_a_word_that_stands_for_the_text_is_no_caption():
    assert rows("第一条　（略）\n（手続の省略）\n第二条　届出は要しない。") == [("第一条", "（略）"), ("第二条", "届出は要しない。")]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("２　次の者は、届け出る。\n一　住民\n二　法人", ["第二項", "第二項第一号", "第二項第二号"]),
        ("次の者は、届け出る。\n一　住民", ["本則", "本則第一号"]),
        ("三　住民である者", ["本則第三号"]),
        ("町長は、許可する", ["本則"]),
        ("第三条の規定は、池に準用する。", ["本則"]),
        ("第一条　門を置く。\n②　池を置く。\n③　柵を置く。", ["第一条第一項", "第一条第二項", "第一条第三項"]),
        ("第一条　門を置く。\n池を置く。", ["第一条第一項", "第一条第二項"]),
        ("第一条　門を置く。\n池を置く。\n２　柵を置く。", ["第一条第一項", "第一条第一項", "第一条第二項"]),
        ("第一条　次を置く。\n①門\n②池", ["第一条", "第一条第一号", "第一条第二号"]),
        ("第一条　次を置く。\n一・二　略\n三から五まで　略", ["第一条", "第一条第一号及び第二号", "第一条第三号から第五号まで"]),
        ("第一条　門ヲ設クルコトヲ得但シ池ハ此ノ限ニ在ラズ\n柵ハ町之ヲ管理ス", ["第一条第一項", "第一条第一項", "第一条第二項"]),
        ("広場法\n広場は宝である。守ろう。\n第一条　門を置く。", ["前文", "第一条"]),
        ("広場令\n内閣は、この政令を制定する。\n第一条　門を置く。", ["第一条"]),
        ("第一章　総則\nこの章は、門について定める。\n第一条　門を置く。", ["第一章", "第一条"]),
        ("目次\n第一章　総則（第一条）\n附則\n附　則　抄\n第一条　直ちに施行する。", ["附則第一条"]),
        ("目次\n第一条（門）\n第二条（池）\n第一条　門を置く。\n第二条　池を置く。", ["第一条", "第二条"]),
    ],
)  # fmt: skip
def test_citations(text, expected):
    assert citations(text) == expected


def test_text_with_no_numbering_is_a_paragraph_a_line():
    assert rows("門を置く。町が管理する。\n\n池の管理\nただし、柵は除く。") == [
        ("第一項", "門を置く。"),
        ("第一項", "町が管理する。"),
        ("第二項", "池の管理"),
        ("第三項", "ただし、柵は除く。"),
    ]


@pytest.mark.parametrize(
    "first",
    [
        "町（村を含む。以下同じ。）に置く。",
        "町(村を含む。以下同じ。)に置く。",
        "「置く。」とあるのは「置く。ただし、池を除く。」とする。",
        "「者（」とあるのは「法人（町を除く。」とする。",
        "「者」という。）」とあるのは「法人」という。）」とする。",
        "空地（囲い（以下「柵」という。）のあるものに限る。以下「広場」という。）を置く。",
        "別表（い）欄による。",
    ],
)
def test_a_full_stop_in_brackets_ends_no_sentence(first):
    assert rows(f"第一条　{first}町（村を含む。）が管理する。") == [("第一条", first), ("第一条", "町（村を含む。）が管理する。")]  # fmt: skip


def test_a_reading_copied_into_the_line_is_dropped():
    assert rows("町は、柵（さく）を置く。") == [("本則", "町は、柵を置く。")]


def test_a_reference_alone_on_a_line_opens_no_provision():
    text = "第九条\n　町長は、池法\n（令和元年法律第一号）\n第十条\nの規定及び\n第二条\n並びに\n別表第一\nにより管理する。"
    assert rows(text) == [("第九条", "町長は、池法（令和元年法律第一号）第十条の規定及び第二条並びに別表第一により管理する。")]  # fmt: skip


def test_columns_on_lines_of_their_own_stay_apart():
    law = read_text("第九条\n次の額とする。\n一\n第三条\n百円\n二\n夜に使う場合\n二百円")
    assert [(s.text, s.column) for s in law.paragraphs[0].sentences[1:]] == [("第三条", 1), ("百円", 2), ("夜に使う場合", 1), ("二百円", 2)]  # fmt: skip


def test_a_list_under_a_paragraph_is_a_sentence_a_line():
    assert [text for _, text in rows("第一条　次の規則は、廃止する。\n門規則\n池規則\n第二条　削除")] == ["次の規則は、廃止する。", "門規則", "池規則", "削除"]  # fmt: skip


@pytest.mark.parametrize(
    "table",
    [
        "| 昼 | 百円 |\n| --- | --- |\n| 夜 | 二百円 |",
        "昼\t百円\n夜\t二百円",
        "┌─┬─┐\n│昼│百円│\n│夜│二百円│\n└─┴─┘",
        "昼\n百円\n夜\n二百円",
        '  :table-struct:\n    * - [rowspan="1"]昼\n      - 百円\n    * - 夜\n      - |\n        二百円',
    ],
)
def test_tables(table):
    text = f"第一条　料金は、次の表のとおりとする。\n{table}\n２　前払いとする。"
    assert rows(text, tagged=False) == [
        ("第一条第一項の表", cell) for cell in ("昼", "百円", "夜", "二百円")
    ]
    assert citations(text) == ["第一条第一項", "第一条第二項"]
    columns = [sentence.column for sentence in read_text(text).paragraphs[1].sentences]
    assert columns == ([0] * 4 if table.startswith("昼\n") else [1, 2, 1, 2])


def test_lawtext():
    text = '広場法\n（令和九年法律第十二号）\n\n:enact-statement:ここに定める。\n\n      第一章　総則\n\n  （設置）\n第一条　<Ruby>柵<Rt>さく</Rt></Ruby>を置く。\n:anonym-paragraph:[OldNum="true"]次の門を置く。\n  - 北の門\n  - 南の門\n\n# 別表（第一条関係）\n  * - 昼\n    - 百円'
    assert rows(text) == [("第一条第一項", "柵を置く。"), ("第一条第二項", "次の門を置く。"), ("第一条第二項", "北の門"), ("第一条第二項", "南の門")]  # fmt: skip
    assert rows(text, tagged=False) == [("別表", "昼"), ("別表", "百円")]


def test_quoted_articles_are_not_the_laws_own():
    text = """\
第一条　池法の一部を次のように改正する。
　第二条を次のように改める。
　（管理）
第二条　池は、町が管理する。
２　村は、これを助ける。
　第五条中「町」を「市」に改める。
　第九条の次に次の一条を加える。
第九条の二　鯉を飼う。
（経過措置）
第二条　従前の例による。
"""
    law = read_text(text)
    assert [(p.provision_id, p.caption) for p in law.provisions if p.level == "article"] == [("main.a1", None), ("main.a2", "（経過措置）")]  # fmt: skip
    assert citations(text) == ["第一条"] * 4 + ["第二条"]
    assert [quoted for _, quoted in rows(text, tagged=False)] == ["（管理）", "第二条　池は、町が管理する。", "２　村は、これを助ける。", "第九条の二　鯉を飼う。"]  # fmt: skip


def test_an_ordinance_that_only_amends_has_no_articles():
    text = "池条例の一部を改正する条例\n池条例の一部を次のように改正する。\n第2条を次のように改める。\n第2条　池は、町が管理する。\n附　則\n直ちに施行する。"
    assert citations(text) == ["本則", "本則", "附則"]


def test_a_range_across_two_series_is_no_number():
    assert rows("①～（ｉ）　門を置く。") == [("本則", "①～（ｉ）　門を置く。")]


def test_nul_and_lone_surrogates_cut_nothing():
    assert rows("第一条　門\0と\ud800池を置く。") == [("第一条", "門\0と\ufffd池を置く。")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n　", "empty"),
        ("Article 1. The mayor shall keep the square.", "not_japanese"),
        ("第一条　为了管理广场，制定本法。", "not_japanese"),
        (LAW.encode().decode("cp932", "replace"), "undecodable"),
        (LAW.encode().decode("latin-1"), "undecodable"),
        ("第一章　はじめに", "no_text"),
        ("あ。" * 500_001, "too_large"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_refusals(text, reason):
    with pytest.raises(InputError) as caught:
        read_law(text.encode(), "law.xml")
    assert caught.value.reason == reason


def test_a_long_list_of_citations_is_japanese():
    text = "第十条第一項、" * 200 + "第九条は除く。"
    assert read_text(text).paragraphs[0].sentences[0].text == text


@pytest.mark.parametrize("indent", ["", "\t"])
def test_a_tab_that_opens_a_row_stands_for_an_empty_cell(indent):
    rows = ["\t昼\t夜", "大人\t百円\t二百円", "\t五十円\t百円"]
    table = "".join(f"{indent}{row}\n" for row in rows)
    law = read_text(f"凧法\n第一条　料金は、次の表のとおりとする。\n{table}")
    assert [each.column for each in law.paragraphs[-1].sentences] == [2, 3, 1, 2, 3, 2, 3]
