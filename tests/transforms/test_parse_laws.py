import apache_beam as beam
from apache_beam.testing.util import assert_that, equal_to

import lawlogic
from lawlogic.errors import Failure
from transforms import ParseLaws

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
