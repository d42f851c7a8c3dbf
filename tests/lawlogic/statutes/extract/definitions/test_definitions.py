import pytest

from lawlogic.statutes.analyse import analyse
from lawlogic.statutes.extract.definitions.edges import meaning_start, term_of
from lawlogic.statutes.law import Sentence
from lawlogic.statutes.model.folder import load_model
from lawlogic.statutes.readers import read_text
from lawlogic.statutes.syntax.sentence import ParsedSentence
from lawlogic.statutes.syntax.tokens import tokenise_sentences

ORDINANCE = """\
第一章　総則
第一条　この条例において「資料」とは、次に掲げるものをいう。ただし、私物を除く。
一　図書
二　地図
２　この章において、次の各号に掲げる館内の用語の意義は、当該各号に定めるところによる。
一　分館　本館以外の図書館をいう。
二　司書　資料を整理する職員をいう。
第二条　町は、図書館を置く。
２　登録を受けた者（以下「利用者」という。）は、資料を借りることができる。
第二章　利用
第三条　町は、学校（幼稚園を含む。以下この条及び第五条において同じ。）に資料を貸し出す。
２　館長は、電子書籍（端末で読む図書をいう。）を貸し出すことができる。
第四条　町長は、団体（営利を目的とするものを除く。第九十条において同じ。）に資料を貸し出す。
第五条　この条例（第一章を除く。）において「休館日」とは、月曜日をいい、「開館日」とは、その他の日をいう。
２　町は、児童（十八歳未満の者をいう。第三条を除き、以下同じ。）に資料を貸し出す。
第六条　第二条（第五条において準用する場合を含む。以下同じ。）の規定は、分室には適用しない。
附　則
この条例は、公布の日から施行する。
附　則　（令和二年四月一日条例第三号）
１　この条例は、公布の日（以下「施行日」という。）から施行する。
２　施行日前の登録については、なお従前の例による。
"""


def phrase(text):
    tokenise_sentences([sentence := ParsedSentence(0, Sentence(text))])
    return sentence.phrase()


@pytest.fixture(scope="module")
def law():
    law = read_text(ORDINANCE)
    return analyse(law, load_model())


def test_terms_and_meanings(law):
    assert [(row.kind, row.term, row.meaning) for row in law.definitions] == [
        ("sentence", "資料", "次に掲げるものをいう。ただし、私物を除く。\n一　図書\n二　地図"),
        ("list", "分館", "本館以外の図書館をいう。"),
        ("list", "司書", "資料を整理する職員をいう。"),
        ("short_name", "利用者", "登録を受けた者"),
        ("inclusion", "学校", "幼稚園を含む。"),
        ("parenthesis", "電子書籍", "端末で読む図書をいう。"),
        ("exclusion", "団体", "営利を目的とするものを除く。"),
        ("sentence", "休館日", "月曜日をいい、"),
        ("sentence", "開館日", "その他の日をいう。"),
        ("parenthesis", "児童", "十八歳未満の者をいう。"),
        ("short_name", "施行日", "公布の日"),
    ]


@pytest.mark.parametrize(
    ("term", "scope_text", "scope"),
    [
        ("資料", "この条例において", "main.ch1 main.ch2 suppl"),
        ("分館", "この章において", "main.ch1"),
        ("利用者", "以下", "main.a2.p2 main.ch2 suppl"),
        ("学校", "以下この条及び第五条において同じ", "main.a3 main.a5"),
        ("電子書籍", None, "main.a3.p2"),
        ("団体", "第九十条において同じ", ""),
        ("開館日", "この条例（第一章を除く。）において", "main.ch2 suppl"),
        ("児童", "第三条を除き、以下同じ", "main.a5.p2 main.a6 suppl"),
    ],
)
def test_scope(law, term, scope_text, scope):
    (row,) = [row for row in law.definitions if row.term == term]
    assert (row.scope_text, row.scope_provision_ids) == (scope_text, tuple(scope.split()))


def definitions_in(sentence):
    law = read_text(
        f"第一条　館を置く。\n第二条　{sentence}\n第三条　本を置く。\n第四条　机を置く。\n第五条　棚を置く。"
    )
    rows = analyse(law, load_model()).definitions
    return [(row.term, row.meaning, " ".join(row.scope_provision_ids)) for row in rows]


@pytest.mark.parametrize(
    ("words", "scope"),
    [
        ("以下第四条までにおいて", "main.a2 main.a3 main.a4"),
        ("以下第三条まで及び第五条において", "main.a2 main.a3 main.a5"),
        ("以下第四条を除き、", "main.a2 main.a3 main.a5"),
    ],
)
def test_a_scope_from_here_on(words, scope):
    found = definitions_in(f"登録を受けた者（{words}「利用者」という。）は、入館することができる。")
    assert found == [("利用者", "登録を受けた者", scope)]


def test_names_given_together_keep_the_words_that_pair_them():
    phrase = "本又は地図（次条においてそれぞれ「甲資料」又は「乙資料」という。）"
    assert definitions_in(f"町は、{phrase}を貸し出す。") == [
        (term, phrase, "main.a3") for term in ("甲資料", "乙資料")
    ]


@pytest.mark.parametrize(
    ("phrase", "naming"),
    [
        ("糸の製造者（以下「製造者」という。）又は販売者", "「製造者等」と総称する"),
        ("糸の製造者（以下「製造者」という。）又は販売者", "「製造者等」という"),
        ("本館（分室を含む。）及び分館", "「施設」と総称する"),
    ],
)
def test_a_name_for_a_list_covers_a_member_that_has_a_parenthesis(phrase, naming):
    found = definitions_in(f"{phrase}（以下{naming}。）は、数量を記録しなければならない。")
    assert found[-1][1] == phrase


def test_a_term_is_not_cut_at_its_particle():
    sentence = "町は、製本等の業務（次条各号に掲げる業務をいう。以下同じ。）を委託する。"
    assert definitions_in(sentence)[0][0] == "製本等の業務"


def test_terms_that_share_one_verb_have_their_own_meanings_and_scopes():
    assert definitions_in(
        "第三条、第四条及び第五条において「本」とは紙の図書を、前条の「館」とは本館をいう。"
    ) == [
        ("本", "紙の図書を、", "main.a3 main.a4 main.a5"),
        ("館", "本館をいう。", "main.a1"),
    ]


def test_an_amending_laws_terms_stay_in_its_own_supplement(law):
    (supplement,) = [p for p in law.provisions if p.amending_law and p.parent_id is None]
    assert law.definitions[-1].scope_provision_ids == (supplement.provision_id,)


@pytest.mark.parametrize(
    ("tagged", "name", "meaning"),
    [
        ("町は、|登録を受けた者", "利用者", "登録を受けた者"),
        ("町は、|資料を整理するための計画", "計画", "資料を整理するための計画"),
        ("|公布の日から起算して六月以内において規則で定める日", "施行日", "公布の日から起算して六月以内において規則で定める日"),
        ("代理人は、|本人に代わつて前項の規定による請求", "開示請求", "前項の規定による請求"),
        ("町は、資料の収集、|整理及び保存に関する計画", "計画", "資料の収集、整理及び保存に関する計画"),
        ("町は、毎年、|整理及び保存に関する計画", "計画", "整理及び保存に関する計画"),
        ("町は、団体であつて、|町長が認めたもの", "認定団体", "団体であつて、町長が認めたもの"),
        ("町は、図書（|紙の本をいう。）の目録", "目録", "図書（紙の本をいう。）の目録"),
        ("|改正前の灯台法、改正前の桟橋法", "旧桟橋法", "改正前の桟橋法"),
        ("町は、|それぞれの館の目録", "目録", "それぞれの館の目録"),
        ("住民が第三条又は|第五条の規定による請求", "請求", "第三条又は第五条の規定による請求"),
        ("町は、意見を|踏まえ、前項の事項", "事項", "前項の事項"),
        ("|町が館を置く場合において、館の管理をする者", "管理者", "館の管理をする者"),
        ("|司書の中から館を代表する者", "館長", "館を代表する者"),
        ("|本を貸す契約であつて、本を貸す期間", "貸出期間", "本を貸す期間"),
        ("|団体のうち、展示のほか、販売を行うもの", "販売団体", "団体のうち、展示のほか、販売を行うもの"),
        ("|団体のこの条例の施行の日", "施行日", "この条例の施行の日"),
        ("|借りた本（以下「図書」という。）又は借りた地図", "地図", "借りた地図"),
        ("|借りた本（以下「図書」という。）又は借りた地図", "図書等", "借りた本（以下「図書」という。）又は借りた地図"),
        ("|灯台法第三条及び桟橋法の一部を改正する法律", "改正法", "桟橋法の一部を改正する法律"),
        ("|船主に係る第一条の規定による改正前の桟橋法", "旧法", "第一条の規定による改正前の桟橋法"),
        ("町は、登録の日が|施行日前である者", "旧登録者", "登録の日が施行日前である者"),
        ("町は、会員又は|会員であつた者", "会員等", "会員又は会員であつた者"),
        ("|毎事業年度、目録及び台帳", "帳簿", "目録及び台帳"),
        ("|施行日から規則で定める日", "基準日", "規則で定める日"),
        ("|施行日から二年を超えない範囲内で定める日", "指定日", "施行日から二年を超えない範囲内で定める日"),
        ("|灯台法又はこれに基づく命令", "旧法令", "灯台法又はこれに基づく命令"),
        ("|届出書を当該館の区域を管轄する署長", "署長", "当該館の区域を管轄する署長"),
        ("町は、第三条に規定する|目録の提出又は訂正", "提出等", "第三条に規定する目録の提出又は訂正"),
        ("|第八条中桟橋法", "法", "桟橋法"),
        ("町は、会員（準会員を含む。）、役員又は|職員", "会員等", "会員（準会員を含む。）、役員又は職員"),
        ("町は、台帳を備え、|会員又は役員", "会員等", "会員又は役員"),
        ("|登録の日から三月を経過するまでの間", "猶予期間", "登録の日から三月を経過するまでの間"),
        ("|速やかに様式第一による届出書", "届出書", "様式第一による届出書"),
        ("|町が貸すことができる灯台法第三条の図書", "図書", "灯台法第三条の図書"),
        ("|灯台及び桟橋に関する法律第三条に規定する船", "船", "灯台及び桟橋に関する法律第三条に規定する船"),
        ("|灯台に関する特別措置法第三条に規定する船", "船", "灯台に関する特別措置法第三条に規定する船"),
        ("|前項において準用する桟橋法", "準用桟橋法", "前項において準用する桟橋法"),
        ("|罰金及びこの条例による改正後の桟橋条例", "新条例", "この条例による改正後の桟橋条例"),
    ],
)  # fmt: skip
def test_the_start_of_a_named_phrase(tagged, name, meaning):
    before = tagged.replace("|", "")
    assert before[meaning_start(phrase(before), tagged.index("|"), name) :] == meaning


@pytest.mark.parametrize(
    ("before", "tagged", "said", "term"),
    [
        ("町は、電子書籍", None, "端末で読む図書をいう。", "電子書籍"),
        ("町は、図書等貸出券", "貸出券", "貸出しに用いる券をいう。", "図書等貸出券"),
        ("町は、町内の団体", "団体", "第二条に規定する町内の団体をいう。", "町内の団体"),
        ("町は、当該製本等の業務", "業務", "第三条各号に掲げる業務をいう。", "製本等の業務"),
        ("町は、休館中の図書館", "図書館", "月曜日における図書館をいう。", "休館中の図書館"),
        ("町は、その他の図書", "図書", "紙でできた図書をいう。", "図書"),
        ("町は、前条の図書", "図書", "紙でできた図書をいう。", "図書"),
        ("町は、分館の職員", "職員", "第二条に規定する職員をいう。", "職員"),
        ("町は、分館の職員", "職員", "第二条の職員をいう。", "職員"),
        ("町は、分館の司書", "司書", "資料を整理する職員をいう。", "司書"),
        ("町は、資料の貸出等", "貸出等", "資料の貸出又は閲覧をいう。", "資料の貸出等"),
    ],
)
def test_the_term_before_a_parenthesis(before, tagged, said, term):
    start = tagged and len(before) - len(tagged)
    assert term_of(phrase(before), start, [phrase(said)]).text == term


@pytest.mark.parametrize(
    "pointer", ["次の者", "次の団体", "次に掲げる法人", "以下の団体", "第一号又は第二号の団体"]
)
def test_a_meaning_keeps_its_items_whatever_points_to_them(pointer):
    law = read_text(
        f"第一条　「会員」とは、{pointer}をいう。\n一　町内会\n二　（省略）\n三　商店会"
    )
    (definition,) = analyse(law, load_model()).definitions
    assert definition.meaning == f"{pointer}をいう。\n一　町内会\n三　商店会"


def test_items_that_other_words_point_to_are_not_in_a_meaning():
    law = read_text(
        "第一条　町は、翌年度（次の事業年度をいう。）までに、次に掲げる室を置く。\n一　講堂"
    )
    assert [d.meaning for d in analyse(law, load_model()).definitions] == ["次の事業年度をいう。"]
