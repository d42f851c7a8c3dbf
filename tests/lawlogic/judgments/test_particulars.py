"""The header, the bench and the citations."""

import datetime

import pytest

from lawlogic import summarise
from lawlogic.judgments.display import as_text
from lawlogic.judgments.readers import read_judgment, read_string

BODY = "1. The appellant rented a boathouse from the respondent.\n2. The appeal is allowed."


@pytest.mark.parametrize(
    ("line", "judge"),
    [
        ("Deputy Master Quill:", "Deputy Master Quill"),
        ("ICC JUDGE QUILL:", "ICC Judge Quill"),
        ("Costs Judge Quill:", "Costs Judge Quill"),
        ("Mr Recorder Quill KC:", "Mr Recorder Quill KC"),
        ("SIR TOM QUILL MR:", "Sir Tom Quill MR"),
        ("Ann Quill KC (sitting as a Deputy High Court Judge):", "Ann Quill KC"),
        ("Lord Justice Quill (Vice-President, Court of Appeal):", "Lord Justice Quill"),
        ("Before: TRIBUNAL JUDGE QUILL\nDECISION", "Tribunal Judge Quill"),
        ("Before:\nJUDGE QUILL\nJUDGE REED\nDECISION", "Judge Quill and Judge Reed"),
    ],
)
def test_who_wrote(line, judge):
    assert read_string(f"{line}\n{BODY}").judges == (judge,)


def test_a_signature_names_the_judge():
    assert read_string(f"{BODY}\nAnn Quill KC,\nDeputy Chamber President").judges == (
        "Ann Quill KC",
    )


@pytest.mark.parametrize(
    ("header", "field", "value"),
    [
        ("[2097] EWHC 1 (Ch)\nNeutral Citation: [2098] EWCA\nCiv 41", "citation", "[2098] EWCA Civ 41"),
        ("Neutral Citation Number: [2098] EWCOP 5 (T3)", "citation", "[2098] EWCOP 5 (T3)"),
        ("Neutral Citation Number: [2098] UKUT 5 (LC)", "court", "Upper Tribunal (LC)"),
        ("IN THE COUNTY COURT AT OAM", "court", "County Court"),
        ("Hearing date: 1 March 2098\nDate: 03/04/2098", "date", datetime.date(2098, 4, 3)),
        ("Hearing date: 1 March 2098", "date", None),
        ("Date: 31/02/2098", "date", None),
        ("IN THE CROWN COURT\nREX\nv\nQUILL", "title", "REX v QUILL"),
        ("No anonymity order is made in this case.", "reporting_restriction", None),
    ],
)  # fmt: skip
def test_the_header(header, field, value):
    assert getattr(read_string(f"{header}\nJUDGMENT\nJudge Ash:\n{BODY}"), field) == value


def test_a_restriction_is_printed_first():
    order = "The anonymity of the children must be strictly preserved."
    judgment = summarise(f"IN THE FAMILY COURT\n{order}\nJUDGMENT\nJudge Ash:\n{BODY}")
    assert as_text(judgment).startswith(f"REPORTING RESTRICTION: {order}\n")


def cited(judgment):
    for c in judgment.citations:
        assert judgment.sentences[c.sentence_index].text[c.start_char : c.end_char] == c.text
    return [(c.kind, c.normalised) for c in judgment.citations]


def test_citations_in_text():
    text = (
        "The court in Ash v Oak [2080] UKUT 0012 (LC), (2081) 5 P & CR 7 applied section 2 of the"
        " Law of Kites (Amendment) Act, 2060. Under the Kite Regulations 2061 (S.I. 2061 No. 4) it"
        " lost. The 2060 Act was passed in [2060] or so."
    )
    assert cited(read_string(text)) == [
        ("case", "[2080] UKUT 12 (LC)"),
        ("case", "(2081) 5 P & CR 7"),
        ("enactment", "Law of Kites (Amendment) Act 2060"),
        ("enactment", "Kite Regulations 2061"),
        ("enactment", "SI 2061/4"),
    ]


def test_markup_goes_before_the_text():
    xml = """<akomaNtoso xmlns:uk="urn:uk"><judgment><judgmentBody><p>The court applied
    <ref uk:type="legislation" uk:canonical="2060 c. 4">the 2060 Act</ref> and [2080] AC 1.</p>
    </judgmentBody></judgment></akomaNtoso>"""
    assert cited(read_string(xml)) == [("enactment", "2060 c. 4"), ("case", "[2080] AC 1")]


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("01", ("5", "text", "In my opinion, this appeal should be allowed.")),
        ("abbreviation", ("2", "text", "The plan is at fig. 3 and tab. 2.")),
        ("decimal", ("1.2", "text", "The county court dismissed her claim.")),
        ("footnote", ("1", "text", "The county court dismissed her claim.")),
        ("initial", ("2", "text", "The case came before Rudd J.")),
        ("initial", ("2", "text", "The lease was signed by Mr X.")),
        ("quoted", ("2", "quote", "42. The tenant need not mend it.")),
        ("quoted", ("3", "text", "For these reasons I would allow the appeal.")),
        ("wrapped-citation", ("2", "text", "That case binds us and it cannot be distinguished here.")),
        ("wrapped-citation", ("3", "text", "For these reasons I would allow the appeal.")),
        ("wrapped-year", ("2", "text", "The boathouse was first let under a lease granted in 2071.")),
    ],
)  # fmt: skip
def test_places_in_the_shared_cases(shared, name, place):
    (path,) = (shared / "cases" / "judgments").glob(f"{name}*")
    sentences = read_judgment(path.read_bytes()).sentences
    assert place in [(s.paragraph, s.kind, s.text) for s in sentences]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("06", "certify"),
        ("07", "permission"),
        ("contents", "Paragraphs"),
        ("judge-before", "Before"),
    ],
)
def test_what_the_shared_cases_leave_out(shared, name, words):
    (path,) = (shared / "cases" / "judgments").glob(f"{name}*")
    assert not any(words in s.text for s in read_judgment(path.read_bytes()).sentences)
