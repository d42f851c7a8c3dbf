import json
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic import summarise
from lawlogic.errors import InputError
from lawlogic.judgments.readers import read_judgment, read_record, read_string

AKN = """<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0" xmlns:uk="urn:uk"><judgment>
<meta><FRBRWork><FRBRname value="Kite v Windmill"/></FRBRWork><proprietary><uk:cite>[2099] EWHC 7 (Ch)</uk:cite></proprietary></meta>
<header><p><judge>MRS JUSTICE OAK</judge></p><p>Ms Fern KC appeared for the claimant in this case.</p></header>
<judgmentBody><decision>
<level><content><p>Contents</p><p>The facts<marker name="tab"/>1</p><p>The facts</p></content></level>
<paragraph><num>1.</num><intro><p>The <span>claim</span>ant flew a kite.<authorialNote><p>A red one.</p></authorialNote> The lease says:</p>
<block><embeddedStructure><paragraph><num>“9.</num><content><p>No kite may be flown.”</p></content></paragraph></embeddedStructure></block></intro>
<subparagraph><num>(a)</num><content><p>That is<br/>clear.</p></content></subparagraph></paragraph>
<paragraph><num>2.</num><content><p>I dismiss the claim.</p></content></paragraph>
</decision></judgmentBody></judgment></akomaNtoso>"""

SCANNED = """<html><head><title>Kite v Windmill [1899] UKHL 7 (1 May 1899)</title></head><body>
<table><tr><td>You are here: BAILII</td></tr></table><p>[New search] [Help]<hr>
<p>HOUSE OF LORDS<p>KITE<p>v.<p>WINDMILL<p>Lord Ash<br>Lord Oak<br>Lord Yew
<p>Lord Ash<p>MY LORDS,
<p>The appellant had a long relation-<br>ship with the council, which it
<p>- 2 -<p>lost. The judge said: " A kite is<br>" not a bird."
<p>Lord Oak<p>MY LORDS,<p>I would dismiss the appeal.<p>(30412) 100 5/99 StS
<hr><small>BAILII: Copyright Policy | Disclaimers</small></body></html>"""

DIGITAL = """<html><body><p>Before:<p>MR JUSTICE ASH<p>Between:<p>Crown Copyright ©
<p><b>Mr Justice Ash:</b><ol><li value="1."><a name="para1"></a>The claimant relies on this term:
<blockquote>No kite may be flown.</blockquote><li value="2.">The claim fails.</ol>
<script>var court = 1;</script></body></html>"""


def places(judgment):
    return [(s.judge, s.paragraph, s.kind, s.text) for s in judgment.sentences]


def test_akoma_ntoso():
    judgment = read_string(AKN)
    assert (judgment.citation, judgment.title) == ("[2099] EWHC 7 (Ch)", "Kite v Windmill")
    assert judgment.judges == ("Mrs Justice Oak",)
    assert [place[1:] for place in places(judgment)] == [
        (None, "heading", "The facts"),
        ("1", "text", "The claimant flew a kite."),
        ("1", "text", "The lease says:"),
        ("1", "quote", "“9. No kite may be flown.”"),
        ("1", "text", "(a) That is clear."),
        ("2", "text", "I dismiss the claim."),
    ]


def test_scanned_page():
    judgment = read_string(SCANNED)
    assert (judgment.citation, judgment.title) == ("[1899] UKHL 7", "Kite v Windmill")
    assert [(s.judge, s.text) for s in judgment.sentences if s.kind != "heading"] == [
        ("Lord Ash", "The appellant had a long relationship with the council, which it lost."),
        ("Lord Ash", 'The judge said: " A kite is not a bird."'),
        ("Lord Oak", "I would dismiss the appeal."),
    ]


def test_page_with_numbered_paragraphs():
    assert places(read_string(DIGITAL)) == [
        ("Mr Justice Ash", None, "heading", "Mr Justice Ash:"),
        ("Mr Justice Ash", "1", "text", "The claimant relies on this term:"),
        ("Mr Justice Ash", "1", "quote", "No kite may be flown."),
        ("Mr Justice Ash", "2", "text", "The claim fails."),
    ]


def test_text(example):
    judgment = read_judgment(example.read_bytes())
    assert judgment.citation == "[2099] EWCA Civ 7"
    assert judgment.judges == ("Lord Justice Ash", "Lady Justice Oak", "Lord Justice Yew")
    assert judgment.sentences[0].text == "LORD JUSTICE ASH:"
    assert [s.paragraph for s in judgment.sentences if s.kind == "quote"] == ["3", "3", "3"]
    assert places(judgment)[-1] == ("Lord Justice Yew", "8", "text", "I would dismiss the appeal.")


@pytest.mark.parametrize("width", range(50, 112, 3))
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_hard_wrapping_changes_no_sentence(example, width, gap):
    text = example.read_text(encoding="utf-8")
    wrapped = gap.join(textwrap.fill(line, width) for line in text.splitlines() if line)
    assert places(read_string(wrapped)) == places(read_string(text))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it(example, encoding):
    saved = example.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding)
    assert read_judgment(saved) == read_judgment(example.read_bytes())


def test_a_sentence_a_line_with_a_broken_citation():
    lines = [
        "The court followed Ash v.",
        "Oak [2080]",
        "1 AC 12.",
        "It was right to do that.",
        "The appeal fails.",
    ]
    assert [s.text for s in read_string("\n".join(lines)).sentences] == [
        "The court followed Ash v. Oak [2080] 1 AC 12.",
        *lines[3:],
    ]


def test_a_list_does_not_renumber_the_paragraphs():
    numbers = [1, 2, 1, 2, 3, 4, 3, 4]
    text = "\n".join(f"{n}. The court has one more thing to say." for n in numbers)
    assert "".join(s.paragraph for s in read_string(text).sentences) == "12222234"


def test_a_judge_named_in_the_first_paragraph():
    text = "1. LORD JUSTICE ASH: This is an appeal about a kite.\n2. LADY JUSTICE OAK: I agree."
    assert [place[:2] for place in places(read_string(text)) if place[2] == "text"] == [
        ("Lord Justice Ash", "1"),
        ("Lady Justice Oak", "2"),
    ]


def test_a_heading_about_a_judge_opens_no_speech():
    text = "LORD ASH:\nThe appeal is about a kite.\nElm LJ\nHe thought that it was a bird."
    assert read_string(text).judges == ("Lord Ash",)


def test_given_sentences_are_kept():
    given = [
        {"judge": "ash", "paragraph": "1", "text": "The court  sat . It rose :"},
        {"judge": "ash", "paragraph": 1.5, "text": '" No kites . "'},
    ]
    assert places(read_record({"sentences": given})) == [
        ("ash", "1", "text", "The court  sat . It rose :"),
        ("ash", "1.5", "quote", '" No kites . "'),
    ]


def test_nul_and_surrogates_cut_nothing():
    record = json.dumps({"judgment": "The appeal\0 is \ud800 dismissed by the court."})
    assert read_string(record).sentences[0].text == "The appeal is \ufffd dismissed by the court."


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "binary"),
        (AKN[:400].encode(), "truncated"),
        (SCANNED[:420].encode(), "truncated"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><akomaNtoso>&b;</akomaNtoso>', "entities"),
        (b'<akomaNtoso><doc name="pressSummary"/></akomaNtoso>', "press_summary"),
        (b"PRESS SUMMARY\nThe court allows the appeal of the tenant.", "press_summary"),
        (b"<Law><LawBody/></Law>", "not_a_judgment"),
        (
            b"<html><h1>Not Found</h1><p>The page was not found on the server.</html>",
            "not_a_judgment",
        ),
        ("第一条　凧を揚げる者は、届け出なければならない。".encode(), "not_english"),
        (b'{"sentences": [{"role": "FACT"}]}', "bad_record"),
        (b'{"id": 1}', "bad_record"),
        (b'```json\n{"text": "The court sat on the case."}\n```', "malformed"),
        (b'{"text": "The court', "truncated"),
        (b"the court " * 3000, "too_large"),
    ],
)
def test_bad_input_names_its_cause(data, reason):
    with pytest.raises(InputError) as refusal:
        read_judgment(data)
    assert refusal.value.reason == reason


PIECES = ["LORD ASH:", "My Lords,", "1.", "2. ", "\n", "\n\n", "“", "”", '"', "Contents", "-", " 7", "v.", "The court sat on the case. ", "I would allow the appeal.", "(a) "]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_is_summarised_or_refused(pieces):
    with suppress(InputError):
        judgment = summarise("".join(pieces), sentences=2)
        assert 1 <= len(judgment.summary) <= 2
        assert all(s.text.strip() for s in judgment.sentences)


@pytest.mark.parametrize(
    ("name", "speeches", "paragraphs", "outcome"),
    [
        ("sugar", 5, 113, "60"),
        ("lloyd", 1, 160, "160"),
        ("parr", 3, 50, "47"),
        ("bionics", 3, 98, "3"),
        ("diamond", 1, 136, "132"),
        ("rti", 1, 103, "103"),
        ("hedley", 5, 0, None),
        ("anns", 5, 0, None),
        ("junior", 5, 0, None),
        ("peabody", 5, 0, None),
    ],
)
def test_real_judgments(shared, name, speeches, paragraphs, outcome):
    (path,) = (shared / "judgments" / "formats").glob(f"*_{name}*")
    judgment = summarise(path, sentences=1)
    assert len(judgment.judges) == speeches
    assert {s.paragraph for s in judgment.sentences} - {None} == {
        str(n + 1) for n in range(paragraphs)
    }
    assert not any(
        "BAILII" in s.text or "(instructed by" in s.text.lower() for s in judgment.sentences
    )
    assert judgment.summary[0].paragraph == outcome
    assert outcome or "dismiss" in judgment.summary[0].text


@pytest.mark.parametrize("markup", [AKN, DIGITAL], ids=["xml", "html"])
def test_markup_in_a_record_is_read_as_in_a_file(markup):
    judgment = read_record({"text": markup, "citation": "[2099] UKSC 9"})
    assert places(judgment) == places(read_string(markup))
    assert judgment.citation == "[2099] UKSC 9"
