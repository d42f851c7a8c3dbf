"""Scoring penalty links against a stand-off sample of paragraphs that state penalties."""

from collections import Counter
from collections.abc import Mapping

from lawlogic.statutes.analyse import analyse
from lawlogic.statutes.evaluation.sampled import Record, Report, Rows, matching, row_scores
from lawlogic.statutes.law import Law
from lawlogic.statutes.model.folder import Model

_VIAS = ("direct", "applied", "order", "dual")


def evaluate(records: list[Record], laws: Mapping[str, Law], model: Model) -> Report:
    """A record's `targets` lists a `via` and a paragraph's id for each link expected."""
    labelled: dict[str, Rows] = {via: Counter() for via in _VIAS}
    found: dict[str, Rows] = {via: Counter() for via in _VIAS}
    matched = 0
    for law, sample in matching(records, laws):
        matched += len(sample)
        analysed = analyse(law, model)
        links = _penalised_paragraphs(analysed)
        for record, paragraph in sample:
            place = record["law_id"], paragraph.paragraph_id
            for via, target in record["targets"]:
                labelled[via][place, via, target] = 1
            for source, via, target in links:
                if source == paragraph.paragraph_id:
                    found[via][place, via, target] = 1
    measures = {
        "penalty links": (sum(labelled.values(), Counter()), sum(found.values(), Counter()))
    }
    measures |= {f"via {via}": (labelled[via], found[via]) for via in _VIAS}
    return row_scores(measures, len(records) - matched)


def _penalised_paragraphs(law: Law) -> set[tuple[str, str, str]]:
    """Dual links count up to the penalty that is shared. Beyond it they repeat that one's links."""
    rules = {rule.rule_id: rule for rule in law.rules}
    return {
        (rules[link.rule_id].paragraph_id, link.via, rules[link.target_rule_id].paragraph_id)
        for link in law.links
        if link.relation == "penalises"
        and (link.via != "dual" or rules[link.target_rule_id].modality == "penalty")
    }
