import json
from pathlib import Path

import pytest

from lawlogic.errors import LawlogicError, UsageError
from lawlogic.statutes.analyse import analyse_paragraphs
from lawlogic.statutes.labels import read_labels, to_brackets
from lawlogic.statutes.model.folder import load_model, save_model
from lawlogic.statutes.model.training import train

PARAGRAPHS = read_labels(Path(__file__).parents[4] / "examples" / "ordinance.labels.txt").paragraphs


@pytest.fixture(scope="module")
def model():
    return train(PARAGRAPHS)


def test_a_saved_model_gives_back_the_parts_that_it_was_trained_on(model, tmp_path):
    save_model(model, tmp_path)
    loaded = load_model(tmp_path)
    assert loaded.fingerprint == model.fingerprint != load_model().fingerprint
    found = analyse_paragraphs(PARAGRAPHS, loaded)
    assert [[(p.type, p.text) for p in each.parts] for each in found] == [
        [(p.type, p.text) for p in each.parts] for each in PARAGRAPHS
    ]


def test_training_is_repeatable(model):
    assert train(PARAGRAPHS).fingerprint == model.fingerprint


def test_labels_with_no_inner_part_still_make_a_model():
    flat = train(PARAGRAPHS[:1])
    assert to_brackets(analyse_paragraphs(PARAGRAPHS, flat)[0]) == to_brackets(PARAGRAPHS[0])


def test_a_newer_or_damaged_model_is_refused_clearly(model, tmp_path):
    save_model(model, tmp_path)
    (tmp_path / "crf.npz").write_bytes(b"cut")
    with pytest.raises(LawlogicError, match="is damaged"):
        load_model(tmp_path)
    (tmp_path / "card.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(LawlogicError, match=r"version 99.*upgrade"):
        load_model(tmp_path)


def test_a_folder_that_is_no_statute_model_is_wrong_usage(tmp_path):
    with pytest.raises(UsageError, match="nothing does not exist"):
        load_model(tmp_path / "nothing")
    with pytest.raises(UsageError, match=r"has no card\.json"):
        load_model(tmp_path)
    (tmp_path / "card.json").write_text(json.dumps({"format_version": 1, "kind": "judgments"}))
    with pytest.raises(UsageError, match="is for judgments, not for statutes"):
        load_model(tmp_path)
