import json

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.neural_network import MLPRegressor

from lawlogic.errors import LawlogicError
from lawlogic.judgments import scoring
from lawlogic.judgments.forest import fit_forest, run_forest
from lawlogic.judgments.labels import is_labels, read_labels
from lawlogic.judgments.model import load_model
from lawlogic.judgments.network import fit_dense, run
from lawlogic.judgments.train_and_evaluate import evaluate, train


def quiet(_):
    pass


@pytest.fixture(scope="module")
def trained(tmp_path_factory, write_labels):
    folder = tmp_path_factory.mktemp("trained")
    train([write_labels(folder / "labels.jsonl", 8)], folder / "model", quiet)
    return folder


def test_a_model_learns_the_users_labels(trained, write_labels, tmp_path):
    fresh = write_labels(tmp_path / "fresh.jsonl", 3, seed=1)
    scores, _ = evaluate([fresh], trained / "model", None, quiet)
    assert scores["roles"]["micro_f1"] > 95
    assert scores["relevance"]["f"] > 95


def test_training_is_repeatable(trained, tmp_path):
    train([trained / "labels.jsonl"], tmp_path, quiet)
    assert load_model(tmp_path).fingerprint == load_model(trained / "model").fingerprint


def test_a_model_is_never_scored_on_its_training_data(trained):
    with pytest.raises(LawlogicError, match="trained on all"):
        evaluate([trained / "labels.jsonl"], trained / "model", None, quiet)


def test_summaries_alone_train_with_a_fifth_held_out(tmp_path):
    with (tmp_path / "pairs.jsonl").open("w") as file:
        for n in range(20):
            point = f"The tenant number {n} broke the window of the court."
            text = f"It was a fine day in the town.\n{point}\nI would dismiss the appeal."
            print(json.dumps({"id": f"case-{n}", "judgment": text, "summary": point}), file=file)
    train([tmp_path / "pairs.jsonl"], tmp_path / "model", quiet)
    card = load_model(tmp_path / "model").card
    held_out = card["scores"]["summaries"]["judgments"]
    assert card["training"]["judgments"] == {
        "roles": "as shipped",
        "relevance": "as shipped",
        "overlap": 20 - held_out,
    }
    assert card["scores"]["summaries"]["rouge_2"] == round(2 * 9 / (9 + 22), 3)


def test_cross_validation_gives_the_papers_tables(write_labels, tmp_path):
    pytest.importorskip("HanTa")
    scores, text = evaluate([write_labels(tmp_path / "a.jsonl", 8)], None, 2, quiet)
    assert scores["paper"]["ME"]["Cue"]["f"] > 95
    assert "(29.8)" in text
    assert "(0.235)" in text


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"sentences": [{"text": "The court sat.", "role": "FACTS"}]}, "Unknown role 'facts'"),
        ({"sentences": [{"text": "The court sat.", "relevant": "yes"}]}, "true, false or null"),
        ({"sentences": [{"text": "The court sat."}]}, "no labels"),
        ({"format_version": 2, "kind": "judgments"}, "upgrade lawlogic"),
    ],
)
def test_a_fault_in_labels_names_its_line(tmp_path, record, message):
    path = tmp_path / "labels.jsonl"
    path.write_text("\n" + json.dumps(record))
    assert is_labels(path)
    with pytest.raises(LawlogicError, match=f"labels.jsonl:2: .*{message}"):
        read_labels([path])


def test_a_newer_model_is_refused(tmp_path):
    (tmp_path / "card.json").write_text('{"kind": "judgments", "format_version": 2}')
    with pytest.raises(LawlogicError, match="upgrade lawlogic"):
        load_model(tmp_path)


def test_the_shipped_model_holds_only_numbers():
    assert {array.dtype.kind for array in load_model().arrays.values()} == {"f", "i"}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_arrays_predict_as_scikit_learn_does():
    generator = np.random.default_rng(0)
    inputs, targets = generator.normal(3, 2, (200, 4)), generator.random(200)
    forest = ExtraTreesRegressor(100, min_samples_leaf=8, max_features=0.25, random_state=0)
    expected = forest.fit(inputs, targets).predict(inputs)
    assert run_forest(fit_forest("f", inputs, targets), "f", inputs) == pytest.approx(
        expected, abs=1e-5
    )
    perceptron = MLPRegressor(hidden_layer_sizes=(5,), max_iter=3, random_state=0)
    arrays = fit_dense("p", perceptron, inputs, targets)
    expected = perceptron.predict((inputs - inputs.mean(0)) / (inputs.std(0) + 0.05))
    assert run(arrays, "p", inputs)[:, 0] == pytest.approx(expected, abs=1e-4)


def test_measures_by_hand():
    assert scoring.precision_recall_f([1, 1, 1, 0], [1, 0, 0, 1]) == {
        "precision": 50.0,
        "recall": 33.3,
        "f": 40.0,
    }
    assert scoring.point_biserial([0, 0, 1, 1], [1, 2, 3, 4]) == 0.894  # 2 / √1.25 / 2
    assert scoring.rouge_2("The kite flew high.", "the kite, the kite flew") == 2 * 2 / (3 + 4)
