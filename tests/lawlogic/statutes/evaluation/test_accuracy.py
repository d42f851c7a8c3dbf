"""Floors, a label or two below the shipped model's scores on the samples in data/."""

from pathlib import Path

import pytest

from lawlogic.statutes.evaluation import samples
from lawlogic.statutes.labels.samples import read_sample
from lawlogic.statutes.model.folder import load_model
from lawlogic.statutes.readers import read_law

DATA = Path(__file__).parents[4] / "data"
FLOORS = {
    "rules": {
        "modality": {"right_of_all": 99, "right_of_answers": 99},
        "actor": {"right_of_all": 98, "right_of_answers": 98},
        "actor_where_named": {"right_of_all": 95, "right_of_answers": 96},
        "polarity": {"right_of_all": 92.4, "right_of_answers": 99.5},
    },
    "definitions": {"term_and_meaning": {"right_of_all": 89, "right_of_answers": 89}},
    "definitions2": {"term_and_meaning": {"right_of_all": 91.5, "right_of_answers": 91.5}},
    "references": {"in-law references": {"precision": 99.5, "recall": 97.5}},
    "links": {"penalty links": {"precision": 99.5, "recall": 97}},
}


@pytest.mark.parametrize("kind", FLOORS)
def test_accuracy_has_not_fallen(collection, kind):
    records = read_sample(DATA / f"{kind}.jsonl")
    law_ids = sorted({record["law_id"] for record in records})
    laws = {law_id: read_law((collection / f"{law_id}.xml").read_bytes()) for law_id in law_ids}
    scores, markdown = samples.evaluate(kind.rstrip("2"), records, laws, load_model())
    assert scores["unmatched"] == 0
    for measure, floors in FLOORS[kind].items():
        for figure, floor in floors.items():
            assert scores[measure][figure] >= floor, markdown
