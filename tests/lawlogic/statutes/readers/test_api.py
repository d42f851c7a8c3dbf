import base64
import json
from datetime import date

import pytest

from lawlogic.errors import InputError
from lawlogic.statutes.readers import read_law

XML = '<Law LawType="Act"><LawBody><LawTitle>広場法</LawTitle><MainProvision><Article Num="1"><Paragraph Num="1"><ParagraphSentence><Sentence>町に<Ruby>柵<Rt>さく</Rt></Ruby>を置く。</Sentence></ParagraphSentence></Paragraph></Article></MainProvision></LawBody></Law>'


def node(tag, *children, **attr):
    return {"tag": tag, "attr": attr, "children": list(children)}


def tree(*wording):
    paragraph = node("Paragraph", node("ParagraphSentence", node("Sentence", *wording)), Num="1")
    main = node("MainProvision", node("Article", paragraph, Num="1"))
    return node("Law", node("LawBody", node("LawTitle", "広場法"), main), LawType="Act")


TREE = tree("町に", node("Ruby", "柵", node("Rt", "さく")), "を置く。")
ENCODED = base64.b64encode(XML.encode()).decode()


def v2_json(law):
    revision = {"amendment_enforcement_date": "2028-04-01", "current_revision_status": "UnEnforced"}
    return json.dumps({"law_info": {"law_id": "509AC0000000012"}, "revision_info": revision, "law_full_text": law})  # fmt: skip


def v2_xml(law):
    return f"<law_data_response><law_info><law_id>509AC0000000012</law_id></law_info><revision_info><amendment_enforcement_date>2028-04-01</amendment_enforcement_date><current_revision_status>UnEnforced</current_revision_status></revision_info><law_full_text>{law}</law_full_text></law_data_response>"


@pytest.mark.parametrize("reply", [v2_json(TREE), v2_json(ENCODED), v2_xml(XML), v2_xml(ENCODED)], ids=range(4))  # fmt: skip
def test_a_version_2_reply_gives_the_law_and_its_revision(reply):
    law = read_law(reply.encode(), "reply.txt")
    assert law.paragraphs == read_law(XML.encode()).paragraphs
    assert (law.title, law.law_id, law.in_force_from, law.pending) == ("広場法", "509AC0000000012", date(2028, 4, 1), True)  # fmt: skip


@pytest.mark.parametrize(("status", "repealed"), [("None", False), ("Repeal", True), ("Expire", True), (None, None)])  # fmt: skip
def test_a_version_2_reply_says_whether_the_law_is_repealed(status, repealed):
    revision = {"repeal_status": status, "amendment_enforcement_comment": "政令で定める日"}
    law = read_law(json.dumps({"revision_info": revision, "law_full_text": TREE}).encode())
    assert (law.repealed, law.in_force_note) == (repealed, "政令で定める日")


def test_a_version_1_reply_overrules_the_files_name():
    reply = f"<DataRoot><ApplData><LawId>509AC0000000012</LawId><LawFullText>{XML}</LawFullText></ApplData></DataRoot>"
    law = read_law(reply.encode(), "509AC0000000099_20300101_000000000000000.xml")
    assert (law.law_id, law.in_force_from, law.pending) == ("509AC0000000012", None, None)
    assert law.paragraphs[0].sentences[0].text == "町に柵を置く。"


def test_a_code_fence_is_no_part_of_the_file():
    assert read_law(f"```xml\n{XML}\n```\n".encode()) == read_law(XML.encode())


def test_nul_and_lone_surrogates_cut_nothing():
    law = read_law(json.dumps(tree("町に\0柵\ud800を置く。")).encode())
    assert law.paragraphs[0].sentences[0].text == "町に\ufffd柵\ufffdを置く。"


def nested(depth):
    return '{"tag":"Law","children":[' * depth + "]}" * depth


@pytest.mark.parametrize(
    ("text", "reason", "words"),
    [
        ("<DataRoot><Result><Code>1</Code><Message>見つかりません</Message></Result></DataRoot>", "not_a_law", "見つかりません"),
        ('{"code":"404001","message":"見つかりません"}', "not_a_law", "見つかりません"),
        ('{"total_count":1,"laws":[]}', "not_a_law", "list of laws"),
        ("// 写し\n" + v2_json(TREE), "malformed", "other text comes first"),
        ("次のとおり表示する。\n" + XML, "malformed", "other text comes first"),
        ("[1, 2]", "not_a_law", "law_full_text"),
        ("<rss><item>お知らせ</item></rss>", "not_a_law", "<rss>"),
        (f"<laws>{XML}{XML}</laws>", "not_a_law", "2 laws"),
        (v2_json(TREE)[:-40], "truncated", "ends before"),
        ('{"a":1}\n{"a":2}', "malformed", ".jsonl"),
        (v2_json({"Law": {}}), "malformed", "tag, attr and children"),
        (nested(300), "too_deep", "256"),
        (nested(100_000), "too_deep", "256"),
    ],
    ids=lambda value: ascii(value[:12]),
)  # fmt: skip
def test_refusals_name_the_cause(text, reason, words):
    with pytest.raises(InputError) as caught:
        read_law(text.encode())
    assert caught.value.reason == reason
    assert words in caught.value.message


def test_a_reply_may_hold_over_10_mb_of_base64():
    padded = base64.b64encode(XML.encode() + b" " * 8_000_000).decode()
    assert read_law(v2_xml(padded)).title == "広場法"
    with pytest.raises(InputError) as caught:
        read_law(v2_xml(padded + "<a>" * 300 + "</a>" * 300))
    assert caught.value.reason == "too_deep"
