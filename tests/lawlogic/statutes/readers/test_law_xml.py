from datetime import date

import pytest

import lawlogic
from lawlogic.errors import InputError
from lawlogic.statutes.readers import read_law


def sentences(*texts):
    return "".join(f"<Sentence>{text}</Sentence>" for text in texts)


def paragraph(text, more="", num=1):
    title = "" if num == 1 else num
    return f'<Paragraph Num="{num}"><ParagraphNum>{title}</ParagraphNum><ParagraphSentence>{sentences(text)}</ParagraphSentence>{more}</Paragraph>'


def article(num, title, *paragraphs):
    return (
        f'<Article Num="{num}"><ArticleTitle>{title}</ArticleTitle>{"".join(paragraphs)}</Article>'
    )


def item(num, title, *columns, tag="Item", more=""):
    body = "".join(f"<Column>{sentences(text)}</Column>" for text in columns)
    body = body if len(columns) > 1 else sentences(*columns)
    return f'<{tag} Num="{num}"><{tag}Title>{title}</{tag}Title><{tag}Sentence>{body}</{tag}Sentence>{more}</{tag}>'


def table(*cells):
    row = "".join(f"<TableColumn>{sentences(cell)}</TableColumn>" for cell in cells)
    return f"<TableStruct><Table><TableRow>{row}</TableRow></Table></TableStruct>"


def read(main, after="", before="", name=""):
    xml = f'<Law LawType="Act"><LawNum>令和九年法律第十二号</LawNum><LawBody><LawTitle Abbrev="広場法,広法">広場の管理に関する法律</LawTitle>{before}<MainProvision>{main}</MainProvision>{after}</LawBody></Law>'
    return read_law(xml.encode(), name)


def rows(law):
    return [(s.provision_id, s.citation, s.text) for p in law.paragraphs for s in p.sentences]


PLAIN = article(1, "第一条", paragraph("広場を置く。"))


def test_what_a_law_says_of_itself():
    law = read(PLAIN)
    assert (law.title, law.law_number, law.law_type, law.abbreviations) == ("広場の管理に関する法律", "令和九年法律第十二号", "Act", ("広場法", "広法"))  # fmt: skip


@pytest.mark.parametrize(
    ("name", "law_id", "day"),
    [
        ("a/509AC0000000012_20280401_510AC0000000003.xml", "509AC0000000012", date(2028, 4, 1)),
        ("509AC0000000012_20280401_000000000000000/law.xml", "509AC0000000012", date(2028, 4, 1)),
        ("509AC0000000012_20281341_510AC0000000003.xml", "509AC0000000012", None),
        ("509AC0000000012.xml", "509AC0000000012", None),
        ("hiroba_20280401.xml", None, None),
    ],
)
def test_the_path_gives_id_and_date(name, law_id, day):
    law = read(PLAIN, name=name)
    assert (law.law_id, law.in_force_from) == (law_id, day)


def test_headings_are_parents_but_no_part_of_an_articles_id():
    chapter = f'<Chapter Num="2_2"><ChapterTitle>第二章の二　広場</ChapterTitle>{PLAIN}</Chapter>'
    law = read(f'<Part Num="1"><PartTitle>第一編　総則</PartTitle>{chapter}</Part>')
    assert [(p.provision_id, p.parent_id, p.level, p.citation) for p in law.provisions] == [
        ("main.pt1", None, "part", "第一編"),
        ("main.pt1.ch2_2", "main.pt1", "chapter", "第一編第二章の二"),
        ("main.a1", "main.pt1.ch2_2", "article", "第一条"),
        ("main.a1.p1", "main.a1", "paragraph", "第一条"),
    ]


def test_an_amendment_changes_only_the_hashes_around_it():
    second = article(2, "第二条", paragraph("町長が管理する。"))
    changed = article(1, "第一条", paragraph("公園を置く。"), paragraph("門を設ける。", num=2))
    added = article("1_2", "第一条の二", paragraph("池を置く。"))
    old, new = ({p.provision_id: p.text_sha256 for p in read(main).provisions} for main in (PLAIN + second, changed + added + second))  # fmt: skip
    assert [id_ for id_ in old if old[id_] == new[id_]] == ["main.a2", "main.a2.p1"]


def test_branches_ranges_and_sub_items_have_their_own_citations():
    deep = item(1, "イ", "昼の部", tag="Subitem1", more=item(2, "（２）", "雨の日", tag="Subitem2"))
    items = item(12, "十二", "祭り") + item("12_2", "十二の二", "市", more=deep) + item("13:14", "十三及び十四", "削除")  # fmt: skip
    law = read(
        article("12_2", "第十二条の二", paragraph("次のとおりとする。", items), paragraph("門を設ける。", num=2))
        + article("15:18", "第十五条から第十八条まで", paragraph("削除"))
        + article("19_2", "第十九条ノ二", paragraph("之ヲ置ク"))
    )  # fmt: skip
    assert [row[:2] for row in rows(law)] == [
        ("main.a12_2.p1", "第十二条の二第一項"),
        ("main.a12_2.p1.i12", "第十二条の二第一項第十二号"),
        ("main.a12_2.p1.i12_2", "第十二条の二第一項第十二号の二"),
        ("main.a12_2.p1.i12_2.s1", "第十二条の二第一項第十二号の二イ"),
        ("main.a12_2.p1.i12_2.s1.s2", "第十二条の二第一項第十二号の二イ（２）"),
        ("main.a12_2.p1.i13-14", "第十二条の二第一項第十三号及び第十四号"),
        ("main.a12_2.p2", "第十二条の二第二項"),
        ("main.a15-18.p1", "第十五条から第十八条まで"),
        ("main.a19_2.p1", "第十九条ノ二"),
    ]


def test_the_first_articles_of_many_supplements_do_not_collide():
    laws = [
        "",
        "令和元年五月七日法律第一〇号",
        "令和元年五月七日政令第一〇号",
        "令和元年五月七日法律第一〇号",
    ]
    law = read(PLAIN, "".join(f'<SupplProvision AmendLawNum="{num}">{PLAIN}</SupplProvision>' for num in laws))  # fmt: skip
    ids, citations, _ = zip(*rows(law), strict=True)
    assert len(set(ids)) == 5
    assert (ids[1], ids[2], ids[4]) == ("suppl.a1.p1", "suppl-r1-10.a1.p1", "suppl-r1-10~2.a1.p1")
    assert citations[1:3] == ("附則第一条", "附則（令和元年五月七日法律第一〇号）第一条")
    assert (law.provisions[-1].division, law.provisions[-1].amending_law) == (
        "supplementary",
        laws[1],
    )


def test_paragraphs_without_articles():
    two = paragraph("広場を置く。") + paragraph("門を設ける。", num=2)
    one = paragraph("直ちに施行する。")
    assert [row[1] for row in rows(read(two, f"<SupplProvision>{one}</SupplProvision>"))] == ["第一項", "第二項", "附則"]  # fmt: skip
    assert [row[1] for row in rows(read(one, f"<SupplProvision>{two}</SupplProvision>"))] == ["本則", "附則第一項", "附則第二項"]  # fmt: skip


def test_columns_stay_apart():
    law = read(paragraph("次のとおりとする。", item(1, "一", "町民", "町に住む者をいう。")))
    assert [(s.text, s.depth, s.number, s.column) for s in law.paragraphs[0].sentences[1:]] == [
        ("町民", 1, "一", 1),
        ("町に住む者をいう。", 1, "一", 2),
    ]


def test_a_list_under_a_paragraph_is_kept():
    sublist = f"<Sublist1><Sublist1Sentence>{sentences('北の門')}</Sublist1Sentence></Sublist1>"
    law = read(paragraph("次の施設を置く。", f"<List><ListSentence>{sentences('門')}</ListSentence>{sublist}</List>"))  # fmt: skip
    assert [s.text for s in law.paragraphs[0].sentences] == ["次の施設を置く。", "門", "北の門"]


@pytest.mark.parametrize(
    ("inline", "text"),
    [
        ("<Ruby>柵<Rt>さく</Rt></Ruby>", "柵"),
        ("<Ruby>け<Rt>ヽ</Rt>た<Rt>ヽ</Rt></Ruby>", "けた"),
        ("ｍ<Sup>２</Sup>", "ｍ²"),
        ("10<Sup>－３</Sup>", "10⁻³"),
        ("Ｌ<Sub>ｍａｘ</Sub>", "Ｌ_(ｍａｘ)"),
        ("<ArithFormula><Sentence>面積×日数</Sentence></ArithFormula>", "面積×日数"),
        ("<ArithFormula>ＣＯ<Sub>２</Sub></ArithFormula>", "ＣＯ₂"),
        ("<Line>赤い<Ruby>柵<Rt>さく</Rt></Ruby></Line>", "赤い柵"),
        ("<QuoteStruct>印</QuoteStruct>", "印"),
        ('<QuoteStruct><Fig src="a.jpg"/></QuoteStruct>', ""),
        ("\n   <Ruby>柵<Rt>さく</Rt>\n   </Ruby>\n   ", "柵"),
        ("<!-- 注 -->柵", "柵"),
    ],
)
def test_markup_in_mid_sentence_cuts_nothing(inline, text):
    assert rows(read(paragraph(f"町は、{inline}を設ける。")))[0][2] == f"町は、{text}を設ける。"


def test_sentences_quoted_inside_a_sentence_appear_once():
    law = read(paragraph(f"表中「<QuoteStruct>{table('昼', '百円')}</QuoteStruct>」を除く。"))
    assert [(p.paragraph_id, p.tagged, [s.text for s in p.sentences]) for p in law.paragraphs] == [
        ("main.p1", True, ["表中「」を除く。"]),
        ("main.p1.q1", False, ["昼", "百円"]),
    ]


def test_tables_appendices_and_the_preamble_are_paragraphs_of_their_own():
    in_cell = f"<TableStruct><Table><TableRow><TableColumn>{paragraph('夜')}</TableColumn></TableRow></Table></TableStruct>"
    law = read(
        article(1, "第一条", paragraph("次の表のとおりとする。", table("昼", "　", "百円") + in_cell), paragraph("門を設ける。", num=2)),
        before=f"<Preamble>{paragraph('広場は宝である。')}{paragraph('ここに定める。', num=2)}</Preamble>",
        after=f"<AppdxTable><AppdxTableTitle>別表第一の二</AppdxTableTitle><RelatedArticleNum>（第一条関係）</RelatedArticleNum>{table('朝')}{item(1, '一', '夕')}</AppdxTable>",
    )  # fmt: skip
    assert [(p.paragraph_id, p.citation, p.tagged, p.xml_index, len(p.sentences)) for p in law.paragraphs] == [
        ("preamble", "前文", True, None, 2),
        ("main.a1.p1", "第一条第一項", True, 2, 1),
        ("main.a1.p1.t1", "第一条第一項の表", False, None, 2),
        ("main.a1.p1.t2", "第一条第一項の表", False, None, 1),
        ("main.a1.p2", "第一条第二項", True, 4, 1),
        ("appx.table1_2", "別表第一の二", False, None, 2),
    ]  # fmt: skip
    assert (law.provisions[-1].division, law.provisions[-1].caption) == (
        "appendix",
        "（第一条関係）",
    )


def test_a_cell_knows_its_column_beside_merged_cells():
    def cell(text, span=""):
        return f"<TableColumn {span}>{sentences(text)}</TableColumn>"

    first = cell("昼", 'rowspan="2" colspan="2"') + cell("百円")
    grid = "".join(f"<TableRow>{row}</TableRow>" for row in (first, cell("千円"), cell("夜")))
    law = read(paragraph("次のとおりとする。", f"<TableStruct><Table>{grid}</Table></TableStruct>"))
    assert [s.column for s in law.paragraphs[1].sentences] == [1, 3, 3, 1]


def test_wording_outside_a_sentence_element_is_kept():
    law = read('<Paragraph Num="1"><ParagraphSentence>広場を置く。</ParagraphSentence></Paragraph>')
    assert rows(law) == [("main.p1", "本則", "広場を置く。")]


def test_quoted_articles_are_not_the_laws_own():
    quoted = article(9, "第九条", paragraph("池を置く。"))
    amendment = f"<AmendProvision><AmendProvisionSentence>{sentences('第九条を次のように改める。')}</AmendProvisionSentence><NewProvision>{quoted}</NewProvision></AmendProvision>"
    law = read(article(1, "第一条", paragraph("池法の一部を次のように改正する。", amendment)))
    assert [p.num for p in law.provisions if p.level == "article"] == ["1"]
    assert rows(law)[1:] == [
        ("main.a1.p1", "第一条", "第九条を次のように改める。"),
        ("main.a1.p1.q1", "第一条", "池を置く。"),
    ]


def test_text_before_a_chapters_first_article_is_kept():
    law = read(f'<Chapter Num="1">{sentences("この章は、広場について定める。")}{PLAIN}</Chapter>')
    assert rows(law)[0] == ("main.ch1.p1", "第一章", "この章は、広場について定める。")


@pytest.mark.parametrize(
    ("fragment", "citation"),
    [
        (f"<MainProvision>{PLAIN}</MainProvision>", "第一条"),
        (f'<MainProvision xmlns="urn:example">{PLAIN}</MainProvision>', "第一条"),
        (PLAIN, "第一条"),
        (paragraph("広場を置く。", num=3), "第三項"),
        (f"<SupplProvision>{PLAIN}</SupplProvision>", "附則第一条"),
    ],
)
def test_fragments(fragment, citation):
    assert [row[1:] for row in rows(read_law(fragment.encode()))] == [(citation, "広場を置く。")]


@pytest.mark.parametrize(
    ("main", "reason"),
    [
        ("", "no_text"),
        (paragraph("The mayor shall keep the square."), "not_japanese"),
        (paragraph("置く。", item(1, "一", "池", more=item(1, "イ" * 2000, "鯉", tag="Subitem1"))), "too_large"),
    ],
    ids=["no_text", "not_japanese", "too_large"],
)  # fmt: skip
def test_refusals(main, reason):
    with pytest.raises(InputError) as caught:
        read(main)
    assert caught.value.reason == reason


def test_items_in_an_appendix_keep_their_numbers():
    items = item(1, "一", "凧", more=item(1, "イ", "糸", tag="Subitem1")) + item(2, "二", "独楽")
    appendix = f"<AppdxTable><AppdxTableTitle>別表</AppdxTableTitle>{items}</AppdxTable>"
    found = read(paragraph("町に広場を置く。"), after=appendix).paragraphs[-1].sentences
    assert [(s.citation, s.depth, s.number, s.text) for s in found] == [
        ("別表", 1, "一", "凧"),
        ("別表", 2, "イ", "糸"),
        ("別表", 1, "二", "独楽"),
    ]


def test_one_freak_sentence_does_not_make_a_law_foreign():
    law = read(paragraph("x" * 100_000) + paragraph("町に広場を置くものとする。", num=2))
    assert len(law.paragraphs) == 2


def test_a_formula_stays_in_its_sentence_and_later_quotations_keep_their_ids():
    formula = f"<ArithFormula>{sentences('Ａ×Ｂ', 'Ａは、面積')}</ArithFormula>"
    quoted = f"<QuoteStruct>{sentences('池')}</QuoteStruct>"
    law = read(paragraph(f"額は、{formula}とする。</Sentence><Sentence>{quoted}を加える。"))
    assert [(p.paragraph_id, [s.text for s in p.sentences]) for p in law.paragraphs] == [
        ("main.p1", ["額は、Ａ×Ｂ　Ａは、面積とする。", "を加える。"]),
        ("main.p1.q2", ["池"]),
    ]


def test_a_note_under_an_article_is_kept_untagged():
    note = "<SupplNote>（罰則　第九条）</SupplNote>"
    law = read(article(1, "第一条", paragraph("門を閉める。"), note))
    assert [(p.paragraph_id, p.citation, p.tagged, p.sentences[0].text) for p in law.paragraphs] == [
        ("main.a1.p1", "第一条", True, "門を閉める。"),
        ("main.a1.n1", "第一条", False, "（罰則　第九条）"),
    ]  # fmt: skip


def test_each_clause_of_a_note_cites_by_itself():
    note = "<SupplNote>（罰則　第一項については第二条　第二項については第三条）</SupplNote>"
    two = paragraph("門を閉める。"), paragraph("池を守る。", num=2)
    main = (
        article(1, "第一条", *two, note) + article(2, "第二条", *two) + article(3, "第三条", *two)
    )
    cited = [each.target_provision_id for each in lawlogic.parse(f"<Law>{main}</Law>").references]
    assert cited == ["main.a1.p1", "main.a2", "main.a1.p2", "main.a3"]
