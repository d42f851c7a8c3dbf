import json
import re
from itertools import product

import pytest

from lawlogic.statutes.labels import load_labels
from pipeline.cli import main

FORMS = (
    "[T2:1 {0}は、][C:1 {1}を管理する。]",
    "[T3:1 {0}は、][A:1 {1}を借りたときは、][C:1 届け出なければならない。]",
    "[T2:1 {0}は、][C:1 [C:2 {1}]（[A:2 写し]を含む。）を保管する。]",
)


def labelled(*subjects):
    words = product(FORMS, subjects, ("資料", "台帳"))
    return [form.format(subject, thing) for form, subject, thing in words]


def bare(lines):
    return "\n".join(re.sub(r"\[\S+ |\]", "", line) for line in lines)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder with labels and the text of their law."""
    monkeypatch.chdir(tmp_path)
    training, held_out = labelled("館長", "町長", "職員"), labelled("委員会")
    (tmp_path / "train.txt").write_text("\n\n".join(training), encoding="utf-8")
    (tmp_path / "dev.txt").write_text("\n\n".join(held_out), encoding="utf-8")
    (tmp_path / "law.txt").write_text(bare(training + held_out), encoding="utf-8")

    def run(command, status=0):
        found = main(command.split())
        output = capsys.readouterr()
        assert found == status, output.err
        return output

    return run


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def test_the_card_has_the_scores_that_evaluate_gives(run, tmp_path):
    output = run("train train.txt dev.txt --held-out dev.txt --output model")
    assert "6 paragraphs are also in --held-out" in output.err
    card = read_json(tmp_path / "model" / "card.json")
    assert card["training"]["paragraphs"] == 18
    assert card["scores"]["parts"]["gold"] == 18
    assert card["scores"]["parts"]["f1"] > 90
    output = run("evaluate dev.txt --model model --output scores")
    assert output.out == (tmp_path / "scores" / "evaluation.md").read_text(encoding="utf-8")
    scores = read_json(tmp_path / "scores" / "evaluation.json")["scores"]
    assert scores["by_type"] == card["scores"]["by_type"]


def test_every_form_of_the_same_labels_gives_the_same_model(run, tmp_path):
    run("train train.txt --output model")
    for form in ("stand-off", "xml"):
        run(f"label-convert train.txt --to {form} --output labels")
        run(f"train labels --laws law.txt --output {form}")
        for file in (tmp_path / "model").iterdir():
            if file.name != "card.json":
                assert file.read_bytes() == (tmp_path / form / file.name).read_bytes()


def test_amended_paragraphs_are_counted(run, tmp_path):
    run("label-convert dev.txt --to stand-off --output dev.jsonl")
    (tmp_path / "amended.txt").write_text(bare(labelled("委員会")[2:]), encoding="utf-8")
    output = run("evaluate dev.jsonl --laws amended.txt")
    assert "2 of 6 stand-off paragraphs no longer match" in output.err
    assert "Accuracy on 4 labelled paragraphs" in output.out
    (tmp_path / "other.txt").write_text("町に、図書館を置く。", encoding="utf-8")
    assert "no labelled paragraph" in run("evaluate dev.jsonl --laws other.txt", 1).err
    assert "--laws" in run("evaluate dev.jsonl", 2).err


def test_export_correct_and_train(run, tmp_path):
    run("label-export law.txt --count 50 --skip train.txt --output mine.txt")
    assert load_labels("mine.txt").keys() == load_labels("dev.txt").keys()
    assert "may hold corrections" in run("label-export law.txt --output mine.txt", 2).err
    exported = (tmp_path / "mine.txt").read_text(encoding="utf-8")
    corrected = re.sub(r"\[T[23]:", "[T1:", exported)
    (tmp_path / "mine.txt").write_text(corrected, encoding="utf-8")
    assert "T1 6," in run("label-check mine.txt").out
    run("train train.txt dev.txt mine.txt --output model")
    run("evaluate mine.txt --model model --output scores")
    by_type = read_json(tmp_path / "scores" / "evaluation.json")["scores"]["by_type"]
    assert by_type["T1"]["recall"] > 50


def test_errors_side_by_side(run, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    (tmp_path / "odd.txt").write_text("[T1:1 館長は、][C:1 資料を管理する。]", encoding="utf-8")
    output = run("evaluate odd.txt --errors --output scores")
    for text in (output.out, (tmp_path / "scores" / "errors.md").read_text(encoding="utf-8")):
        assert "odd.txt:1" in text
        assert re.search(r"\[T1:1 館長は、\].*\[T2:1 館長は、\]", text)


@pytest.mark.parametrize(
    ("options", "method"),
    [("", "the default method"), ("--paper-tagger W", "the paper's method (W, ilp")],
)
def test_cross_validation(run, options, method):
    output = run(f"evaluate train.txt --folds 2 {options}").out
    assert f"2-fold cross-validation of {method}" in output
    assert "Accuracy on 18 labelled paragraphs" in output


def test_paper_tables(run):
    output = re.sub(" +", " ", run("paper-tables train.txt --folds 2").out)
    assert "| Here | 18 | 24 | 12 | 0 | 12 | 6 | 0 | 0 | 0 | 0 | 0 | 54 |" in output
    assert (
        "| JNPL (paper) | 119 | 248 | 286 | 0 | 114 | 12 | 55 | 57 | 9 | 12 | 14 | 807 |" in output
    )
    assert "| Gold input: ILP | 76.56 | 82.87 | 79.59 | 100.00 | 100.00 | 100.00 |" in output


def test_faulty_labels_stop_training_before_it_starts(run, tmp_path):
    (tmp_path / "bad.txt").write_text("[C:1 館を置く。]\n\n[Z:1 閉じる。]", encoding="utf-8")
    assert "bad.txt:3: unknown type 'Z'" in run("train train.txt bad.txt --output model", 1).err
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("evaluate missing.txt", "does not exist"),
        ("evaluate dev.txt rules.jsonl", "one kind at a time"),
        ("evaluate rules.jsonl", "--laws"),
        ("evaluate rules.jsonl --laws law.txt --folds 2", "--folds does not apply"),
        ("evaluate dev.txt --paper-tagger W", "--folds"),
        ("train rules.jsonl --output model", "only for `lawlogic evaluate`"),
        ("train train.txt --output law.txt", "must be a folder"),
    ],
)
def test_wrong_usage(run, tmp_path, command, message):
    (tmp_path / "rules.jsonl").write_text('{"format_version": 1, "kind": "rules"}\n')
    assert message in run(command, 2).err


def test_a_sample_from_a_newer_version(run, tmp_path):
    (tmp_path / "rules.jsonl").write_text('{"format_version": 9, "kind": "rules"}\n')
    assert "rules.jsonl:1: " in (error := run("evaluate rules.jsonl --laws law.txt", 1).err)
    assert "upgrade lawlogic" in error


def test_judgment_labels_are_told_by_their_content(run, tmp_path):
    sentences = [
        {"text": "The appellant ran a ferry across the estuary.", "role": "fact"},
        {"text": "I would dismiss the appeal.", "role": "disposal"},
    ]
    (tmp_path / "mine.txt").write_text(json.dumps({"id": "ferry", "sentences": sentences}))
    run("evaluate mine.txt --output scores")
    assert read_json(tmp_path / "scores" / "evaluation.json")["kind"] == "judgments"
    assert "mine.txt labels judgments" in run("train mine.txt dev.txt --output model", 2).err


def test_evaluate_leaves_a_runs_evaluation_alone(run, tmp_path):
    run("parse law.txt --output out --workers 1")
    assert "holds a run's tables" in run("evaluate dev.txt --output out", 2).err
    assert "coverage" in read_json(tmp_path / "out" / "evaluation.json")


@pytest.mark.parametrize("card", ['{"kind": "judgments"}', "mine"])
def test_train_replaces_only_a_model_of_its_own_kind(run, tmp_path, card):
    run("train dev.txt --output model")
    run("train dev.txt --output model")
    (tmp_path / "model/card.json").write_text(card)
    assert "choose another folder" in run("train dev.txt --output model", 2).err
    assert (tmp_path / "model/card.json").read_text() == card
