"""Scores of terms and meanings against a stand-off sample.

A record gives a place (law_id, paragraph_id, sha256, sentence), the span of a `term` there, and
its `meaning` as [sentence, start, end]. `through` is the last sentence that the meaning must keep,
where it has items or a proviso. `or_from` is a second start, where the text allows either.
"""

from collections import Counter
from collections.abc import Mapping

from lawlogic.statutes.evaluation.sampled import Record, Report, outcome_scores, sampled_paragraphs
from lawlogic.statutes.extract.definitions import find_definitions
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.model.folder import Model


def evaluate(records: list[Record], laws: Mapping[str, Law], model: Model) -> Report:
    matched = sampled_paragraphs(records, laws, model)
    outcomes = Counter(judge(record, paragraph) for record, paragraph in matched)
    return outcome_scores({"term_and_meaning": outcomes}, unmatched=len(records) - len(matched))


def judge(record: Record, paragraph: Paragraph) -> str:
    """Right, wrong (a row has only the term or only the meaning), or missing."""
    sentences = paragraph.sentences
    term = sentences[record["sentence"]].text[slice(*record["term"])]
    index, start, end = record["meaning"]
    openings = tuple(sentences[index].text[at:end] for at in (start, record.get("or_from", start)))
    kept = sentences[record["through"]].text if "through" in record else ""
    matches = {
        (row.term == term, row.meaning.startswith(openings) and kept in row.meaning)
        for row in find_definitions(Law((), (paragraph,)))
    }
    if (True, True) in matches:
        return "right"
    return "wrong" if matches - {(False, False)} else "missing"
