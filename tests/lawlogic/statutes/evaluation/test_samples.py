from lawlogic.statutes.evaluation import samples
from lawlogic.statutes.model.folder import load_model
from lawlogic.statutes.readers import read_text

TEXT = "館長は、災害の場合を除き、電子書籍（端末で読む図書をいう。）を貸し出さなければならない。"
LAW = read_text(f"第一条　{TEXT}")
PLACE = {
    "law_id": "example",
    "paragraph_id": LAW.paragraphs[0].paragraph_id,
    "sha256": LAW.paragraphs[0].sha256,
    "sentence": 0,
}


def span(words):
    return [TEXT.index(words), TEXT.index(words) + len(words)]


def evaluate(kind, *labels):
    return samples.evaluate(
        kind, [PLACE | label for label in labels], {"example": LAW}, load_model()
    )


def counts(scores):
    return scores["right"], scores["wrong"], scores["missing"]


def test_rules_are_scored_against_labels():
    scores, markdown = evaluate(
        "rules",
        {"modality": "obligation", "actor": span("館長")},
        {"modality": "permission", "actor": None},
        {"polarity": "unless", "at": span("災害")[0]},
        {"polarity": "if", "at": span("災害")[0]},
        {"polarity": "if", "at": span("貸し")[0]},
        {"polarity": "if", "at": 0, "sha256": "an amended text"},
        {"polarity": "if", "at": 0, "law_id": "another law"},
    )
    assert [counts(scores[name]) for name in ("modality", "actor")] == [(1, 1, 0), (1, 1, 0)]
    assert scores["unmatched"] == 2
    assert "| polarity | 3 | 1 | 1 | 1 | 33.33 | 50.00 |" in " ".join(markdown.split())


def test_a_definition_is_right_only_with_both_term_and_meaning():
    meaning = [0, *span("端末で読む図書をいう")]
    scores, _ = evaluate(
        "definitions",
        {"term": span("電子書籍"), "meaning": meaning},
        {"term": span("書籍"), "meaning": meaning},
        {"term": span("電子書籍"), "meaning": [0, *span("図書をいう")]},
        {"term": span("館長"), "meaning": [0, *span("災害")]},
    )
    assert counts(scores["term_and_meaning"]) == (1, 2, 1)
