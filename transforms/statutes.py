"""The job of `lawlogic parse`: each step takes one law a little further."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lawlogic.decoding import replace_surrogates
from lawlogic.errors import InputError
from lawlogic.statutes import analysis
from lawlogic.statutes.derive import derive
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.model import Model, load_model
from lawlogic.statutes.readers import read_law
from lawlogic.statutes.repeats import Repeats
from schemas.statute_rows import law_rows
from schemas.statutes import TABLES
from transforms.inputs import Content
from transforms.job import Document, Job

CONFIDENCE_BINS = 10
RATED = ("parts", "structures", "rules")  # the tables with a confidence
# The columns whose values are counted for the evaluation.
COUNTED = {"parts": "type", "structures": "kind", "rules": "modality", "references": "status"}


def read(content: Content) -> Law:
    if content.record is None:
        law = read_law(content.data, content.name)
    elif isinstance(text := content.record.get("text"), str):
        law = read_law(replace_surrogates(text).encode(), str(content.record.get("id", "")))
    else:
        raise InputError("bad_record", "The record has no string in a field named `text`.")
    return replace(law, pending=content.facts.get("pending", law.pending))


@dataclass(frozen=True, slots=True)
class Analysing:
    """A law between the steps that analyse its new paragraphs."""

    law: Law
    recalled: list[Paragraph | None]
    new: Sequence[Paragraph]
    result: Any = None  # the tokens, and later the pairs' scores


@lru_cache(maxsize=1)
def _repeats(_fingerprint: str) -> Repeats:
    return Repeats()


def tokenise(law: Law, model: Model) -> Analysing:
    recalled = _repeats(model.fingerprint).recall(law.paragraphs)
    new = [each for each, known in zip(law.paragraphs, recalled, strict=True) if not known]
    return Analysing(law, recalled, new, analysis.tokenise(new))


def tag_parts(work: Analysing, model: Model) -> Analysing:
    return replace(work, new=analysis.tag_parts(work.new, work.result, model), result=None)


def score_pairs(work: Analysing, model: Model) -> Analysing:
    return replace(work, result=analysis.score_pairs(work.new, model))


def group(work: Analysing, model: Model) -> Law:
    grouped = analysis.group(work.new, work.result)
    _repeats(model.fingerprint).remember(grouped)
    new = iter(grouped)
    return replace(work.law, paragraphs=tuple(known or next(new) for known in work.recalled))


def derive_findings(law: Law, _: Model) -> Law:
    return derive(law)


def rows(document: Document, law: Law) -> dict[str, pa.RecordBatch]:
    return law_rows(law, document.document_id, document.source, document.sha256)


def tally(tables: Mapping[str, pa.Table]) -> dict[str, int]:
    """What the evaluation needs to know of a shard, so that it need not read the tables again."""
    sentences, parts = tables["sentences"], tables["parts"]
    tagged = sentences["text"].filter(sentences["tagged"])
    outer = parts["text"].filter(parts["layer"].to_numpy() == 1)
    counts = Counter(
        {
            "sentences.tagged": len(tagged),
            "characters.tagged": pc.sum(pc.utf8_length(tagged)).as_py() or 0,
            "characters.in_parts": pc.sum(pc.utf8_length(outer)).as_py() or 0,
        }
    )
    for table, column in COUNTED.items():
        for entry in tables[table][column].value_counts().to_pylist():
            counts[f"{table}.{column}.{entry['values']}"] = entry["counts"]
    for table in RATED:
        bins = (tables[table]["confidence"].to_numpy() * CONFIDENCE_BINS).astype(int)
        for number, count in enumerate(np.bincount(bins.clip(0, CONFIDENCE_BINS - 1)).tolist()):
            counts[f"{table}.confidence.{number}"] = count
    return counts


PARSE = Job(
    name="parse",
    tables=TABLES,
    read=read,
    steps={
        "Tokenise": tokenise,
        "TagParts": tag_parts,
        "ScorePairs": score_pairs,
        "Group": group,
        "Derive": derive_findings,
    },
    rows=rows,
    load_model=load_model,
    tally=tally,
)
