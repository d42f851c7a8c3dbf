"""Text as it comes out of a PDF or a municipal site gives what the clean text gives."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lawlogic
from lawlogic.errors import InputError
from lawlogic.statutes.readers import read_law
from lawlogic.statutes.syntax.normalising import normalise

LAW = """\
桜町凧広場条例
（令和40年3月1日条例第2号）
第1章　総則
（届出）
第1条　利用者は、次に掲げる事項を町長に届け出なければならない。ただし、子どもは、この限りでない。
一　氏名
二　凧の大きさであって、次に掲げるもの
イ　一辺の長さ
ロ　重さ
2　前項の届出は、使用する日の30日前までにしなければならない。
第1条の2　町長は、登録を取り消すことができる。
（罰則）
第2条　第1条第1項の規定に違反した者は、6月以下の拘禁刑又は50万円以下の罰金に処する。
附　則（令和42年3月1日条例第3号）
この条例は、公布の日から施行する。
"""
RADICALS = {ord(unicodedata.normalize("NFKC", chr(code))): code for code in range(0x2F00, 0x2FD6)}
SPACED = re.sub(r"(?<=\d)(?=[^\d\s])|(?<=[^\d\s])(?=\d)", " ", LAW)


def on_pages(*marks):
    first, second = marks
    return LAW.replace("町長に", f"町長に\n{first}\n").replace("（罰則）", f"{second}\n（罰則）")


def with_note(note):
    return LAW.replace("できる。", "できる。" + note).replace("\n第1条の2", note + "\n第1条の2")


COPIES = {
    "radicals": LAW.translate(RADICALS),
    "decomposed": unicodedata.normalize("NFD", LAW),
    "half-width": LAW.translate(str.maketrans("、。（）イロ", "､｡()ｲﾛ")),
    "Western stops": LAW.replace("、", "，").replace("。", "．"),
    "ASCII stops": LAW.replace("、", ", ").replace("。", ". "),
    "marks of direction": "\u202a" + LAW.replace("\n", "\u202c\n\u202a"),
    "a joiner after every character": "\u2060".join(LAW),
    "spaced figures": SPACED,
    "broken before a figure": SPACED.replace("日の 30", "日の\n30").replace("は 50", "は\n50"),
    "no gaps": re.sub(r"(?<!附)　", "", LAW),
    "one gap missing": LAW.replace("第2条　", "第2条").replace("2　前項", "2前項"),
    "readings": LAW.replace("凧の", "凧(たこ)の").replace("一辺", "一辺《ぺん》"),
    "law number below": LAW.replace("則（令和42", "則\n（令和42").replace("3号）", "3号）\n抄"),
    "law number without brackets": LAW.replace("則（令和42", "則　令和42").replace("3号）", "3号"),
    "dashed page numbers": on_pages("\n- 1 -\n", "－２－"),
    "named page numbers": on_pages("1ページ", "Page 2 of 3"),
    "bare page numbers": on_pages("1", "2"),
    "page numbers of a total": on_pages("1 / 3", "2 / 3"),
    "form feeds and a running head": on_pages("7\n\f桜町例規集", "9\n\f桜町例規集"),
    "the title on each page": on_pages("- 1 -\n桜町凧広場条例", "- 2 -"),
    "note": with_note("\n(令41条例2・追加、令42条例5・旧第3条の2繰下・一部改正)"),
    "note on the same line": with_note("（平一一条例一六・全改）"),
    "note in square brackets": with_note("\n本条…一部改正〔平成12年条例3号・20年5号〕"),
    "wrapped note": with_note("\n(令41条例2・追加、令42条\n例5・一部改正)"),
    "note of a penalty": with_note("\n（罰則　第九条）"),
    "front matter": "---\n# 設定\ntitle: 条例\n\ntags:\n  - 凧である。\n...\n" + LAW,
    "comment": "<!-- 町の条例である。 -->\n" + LAW,
    "note with a Western year": with_note("\n（2058年条例第3号・一改）"),
    "date and number below": LAW.replace("則（令和42年3月1日条例第3号）", "則\n令和42年3月1日\n条例第3号"),
    "TOML": '+++\ntitle = "条例"\n+++\n' + LAW,
    "rules, not front matter": "---\n" + LAW.replace("附　則", "---\n附　則"),
    "Markdown": LAW.replace("\n第1条　", "\n####### 第1条\n").replace("第1条第1項", "[第1条第1項](#a1)"),
}  # fmt: skip


def clean(text):
    return text and normalise(text)[0]


def outcome(law):
    tagged = [p for p in law.paragraphs if p.tagged]
    return (
        (law.title, law.law_number),
        [(p.provision_id, clean(p.caption)) for p in law.provisions if p.level != "note"],
        [(s.provision_id, s.column, clean(s.text)) for p in tagged for s in p.sentences],
        [(rule.rule_id, rule.modality, rule.actor, rule.sanction) for rule in law.rules],
        [(link.rule_id, link.relation, link.target_rule_id) for link in law.links],
    )


def rows(text):
    return [(s.provision_id, s.text) for p in read_law(text).paragraphs for s in p.sentences]


def test_the_clean_text():
    law = lawlogic.parse(LAW)
    assert [rule.sanction.max_yen for rule in law.rules if rule.sanction] == [500_000]
    assert {link.relation for link in law.links} == {"exception_to", "penalises"}
    assert [id_ for id_, _ in rows(LAW)][2:-1] == [
        *("main.a1.p1.i1", "main.a1.p1.i2", "main.a1.p1.i2.s1", "main.a1.p1.i2.s2"),
        *("main.a1.p2", "main.a1_2.p1", "main.a2.p1"),
    ]


@pytest.mark.parametrize("copy", COPIES)
def test_a_copy_gives_the_clean_texts_law(copy):
    assert outcome(lawlogic.parse(COPIES[copy])) == outcome(lawlogic.parse(LAW))


@given(st.lists(st.tuples(st.integers(0, len(LAW)), st.sampled_from("\u2060\u200e\ufe00"))))
def test_sentences_keep_the_characters_of_the_source(marks):
    letters = list(COPIES["radicals"])
    for at, mark in marks:
        letters.insert(at, mark)
    found = rows(source := "".join(letters))
    assert all(text in source for _, text in found)
    assert [(id_, clean(text)) for id_, text in found] == rows(LAW)


def test_a_note_is_kept_under_its_article_untagged():
    law = read_law(
        "第1条　次を置く。\n(令41条例2・追加)\n(1) 門\n第2条　削除\n削除〔令和42年条例5号〕"
    )
    assert [(p.paragraph_id, p.tagged, p.sentences[-1].text) for p in law.paragraphs] == [
        ("main.a1.p1", True, "門"),
        ("main.a1.n1", False, "(令41条例2・追加)"),
        ("main.a2.p1", True, "削除"),
        ("main.a2.n1", False, "削除〔令和42年条例5号〕"),
    ]


@pytest.mark.parametrize(
    "caption", ["（令和九年法律第三号の一部改正）", "（令和九年法律第三号による改正）", "（罰則）"]
)
def test_a_caption_that_names_an_amendment_is_no_note(caption):
    assert (
        read_law(f"第一条　門を置く。\n{caption}\n第二条　池を置く。").provisions[2].caption
        == caption
    )


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("第1条 門を置く。\n2 成年である者\n3 人以上を置く。", ["p1", "p2"]),
        ("第1条 門の幅は、おおむね\n2 メートルとする。", ["p1"]),
        ("第1条 門の幅は、おおむね\n2 尺とする。", ["p1"]),
        ("第1条　署名は、会員\n2　人以上がする。", ["p1"]),
        ("第1条　署名は、会\n2\n員がする。", ["p1"]),
        ("第1条 門を置く。\n30 日以内に届け出る。", ["p1", "p2"]),
        ("第1条 次を置く。\n(1) 門\n2 人事委員会が管理する。", ["p1", "p1.i1", "p2"]),
        ("第1条 次を置く。\n(1) 門\n2 月の中途には閉じる。", ["p1", "p1.i1", "p2"]),
        ("第1条 門を置く\n2 池を置く", ["p1", "p2"]),
        ("第1条　門を置く。\n第2条の規定は、池に準用する。", ["p1", "p2"]),
        ("第1条　門を置く。\n第2条第1項は、適用しない。", ["p1", "p2"]),
        ("第1条　次を禁ずる。\n・火を使うこと。\n・ごみを捨てること。", ["p1"] * 3),
        ("第1条\n門を置く。\n2\n池を置く。\n3\n柵を置く。", ["p1", "p2", "p3"]),
        ("第1条　次の表による。\n門\n1/3\n池\n2/3\n2　前払とする。", ["p1", *["p1.t1"] * 4, "p2"]),
    ],
)
def test_what_begins_a_line_opens_a_provision_only_if_it_is_a_number(text, ids):
    assert [id_ for id_, _ in rows(text)] == [f"main.a1.{id_}" for id_ in ids]


@pytest.mark.parametrize("text", ["定員は、\n50\nとする。", "定員は、次のとおりとする。\n50"])
def test_a_figure_alone_on_a_line_is_not_always_a_page_number(text):
    found = rows(f"第1条　{text}\n第2条　池を置く。")
    assert "".join(wording for _, wording in found[:-1]) == text.replace("\n", "")


FIRST = "門条例\n第一条　門を置く。\n"


@pytest.mark.parametrize(
    "text",
    [
        FIRST + "池条例\n第一条　池を置く。",
        FIRST + "附　則\n直ちに施行する。\n○池条例\n令和7年3月1日\n条例第2号\n目次\n第1章　総則\n第1条　池を置く。",
        FIRST + "別表\n昼　百円\n池条例（令和七年条例第二号）\n（設置）\n第一条　池を置く。",
        "１　門を置く。\n池条例\n令和七年条例第二号\n第一条　池を置く。",
    ],
)  # fmt: skip
def test_two_laws_in_one_text_are_refused(text):
    with pytest.raises(InputError, match=r"more than one law.*池条例") as caught:
        read_law(text)
    assert caught.value.reason == "not_a_law"


@pytest.mark.parametrize(
    "more",
    [
        "別紙\n池利用規約\n第一条　池を使う。",
        "第二条　次の条例は、廃止する。\n池条例\n附　則\n第一条　直ちに施行する。",
        "第二条　池条例の一部を次のように改正する。\n題名を次のように改める。\n沼条例\n第一条を次のように改める。\n第一条　沼を置く。",
    ],
)
def test_a_title_inside_a_law_begins_no_other(more):
    assert read_law(FIRST + more).title == "門条例"


@pytest.mark.parametrize(
    "text",
    [
        "エラーが発生しました。しばらくしてから再度お試しください。",
        "404 Not Found\n指定されたページは見つかりません。",
        "ただいまメンテナンス中です",
        "サーバーが混み合っています。",
        "ページが見つかりませんでした\nトップへ戻る。",
        "エラー：該当データなし",
        "アクセスが拒否されました。\n1 管理者に連絡",
    ],
)
def test_a_message_is_no_law(text):
    with pytest.raises(InputError, match="a message, not a law") as caught:
        read_law(text)
    assert caught.value.reason == "not_a_law"


@pytest.mark.parametrize(
    "text",
    ["エラーが発生したときは、届け出なければならない。", "町民は、広場を守るよう努めます。", "町は、「入らないでください」と掲示する。"],
)  # fmt: skip
def test_a_provision_is_no_message(text):
    assert rows(text) == [("main.p1", text)]
