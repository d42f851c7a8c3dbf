"""Scoring references inside a law against a stand-off sample of paragraphs."""

from collections import Counter
from collections.abc import Mapping

from lawlogic.statutes.evaluation.sampled import Record, Report, Rows, matching, row_scores
from lawlogic.statutes.extract.references import find_references
from lawlogic.statutes.law import Law
from lawlogic.statutes.model.folder import Model


def evaluate(records: list[Record], laws: Mapping[str, Law], model: Model) -> Report:
    """A record's `targets` lists a sentence's index and a provision's id for each row expected."""
    labelled: Rows = Counter()
    found: Rows = Counter()
    matched = 0
    for law, sample in matching(records, laws):
        matched += len(sample)
        resolved = [row for row in find_references(law) if row.status == "resolved"]
        for record, paragraph in sample:
            place = record["law_id"], paragraph.paragraph_id
            labelled.update((place, *target) for target in record["targets"])
            found.update(
                (place, row.sentence_index, row.target_provision_id)
                for row in resolved
                if row.paragraph_id == paragraph.paragraph_id
            )
    return row_scores({"in-law references": (labelled, found)}, len(records) - matched)
