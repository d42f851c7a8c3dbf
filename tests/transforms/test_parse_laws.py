import apache_beam as beam
import pytest
from apache_beam.testing.util import assert_that, equal_to
from apache_beam.typehints import TypeCheckError

import lawlogic
from lawlogic.errors import Failure
from transforms import ParseLaws
from transforms.statute_steps import Extract, Tokenise
from transforms.steps import BatchCoder

TEXT = "第一条　凧を揚げる者は、町長に届け出なければならない。"


def test_the_transform_gives_what_the_library_does_and_failures_as_data():
    def describe(name, result):
        if isinstance(result, Failure):
            return name, result.reason
        return name, result.law_id, result.rules

    rules = lawlogic.parse(TEXT).rules
    assert [rule.modality for rule in rules] == ["obligation"]
    with beam.Pipeline("FnApiRunner") as pipeline:
        pairs = pipeline | beam.Create(
            [("text", TEXT), ("509AC0000000001.txt", TEXT.encode("cp932")), ("empty", b"")]
        )
        results = pairs | ParseLaws() | beam.Reshuffle() | beam.MapTuple(describe)
        assert_that(
            results,
            equal_to(
                [
                    ("text", None, rules),
                    ("509AC0000000001.txt", "509AC0000000001", rules),
                    ("empty", "empty"),
                ]
            ),
        )


def test_a_name_may_be_anything_and_a_next_step_may_be_typed_for_laws():
    def rules(name: object, law: lawlogic.Law) -> tuple[object, int]:
        return name, len(law.rules)

    names = [None, 7, ("a", 1), {"id": "b"}]
    with beam.Pipeline("FnApiRunner") as pipeline:
        pairs = pipeline | beam.Create([(name, TEXT) for name in names]) | ParseLaws()
        assert_that(pairs | beam.MapTuple(rules), equal_to([(name, 1) for name in names]))


def test_the_steps_are_named_in_order_and_their_sizes_cost_no_encoding(monkeypatch):
    monkeypatch.setattr(BatchCoder, "encode", lambda *_: 1 / 0)
    with beam.Pipeline("FnApiRunner") as pipeline:
        _ = pipeline | beam.Create([("a", TEXT)]) | ParseLaws()
    graph = pipeline.to_runner_api().components.transforms
    (whole,) = [each for each in graph.values() if each.unique_name == "ParseLaws"]
    names = [graph[each].unique_name.removeprefix("ParseLaws/") for each in whole.subtransforms]
    assert names[1:-1] == ["Read", "Tokenise", "TagParts", "ScorePairs", "Group", "Extract"]


def test_beam_refuses_steps_in_the_wrong_order():
    tokenised = beam.Pipeline("FnApiRunner") | beam.Create([]) | beam.ParDo(Tokenise())
    with pytest.raises(TypeCheckError, match="Grouped"):
        _ = tokenised | beam.ParDo(Extract())
