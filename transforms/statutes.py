"""The job of `lawlogic parse`: its stages, its reader, and what it counts."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lawlogic.errors import InputError
from lawlogic.statutes.law import Law
from lawlogic.statutes.model.folder import load_model
from lawlogic.statutes.readers import read_law
from schemas.collection import CUES, folder_of
from schemas.statutes import TABLES
from transforms.collection import LINK, in_main
from transforms.io.inputs import Content
from transforms.io.tables import value_counts
from transforms.job import Job, Stage

CONFIDENCE_BINS = 10
RATED = ("parts", "structures", "rules")  # the tables with a confidence
# The columns whose values are counted for the evaluation.
COUNTED = {"parts": "type", "structures": "kind", "rules": "modality", "references": "status"}


def read(content: Content) -> Law:
    if content.record is None:
        law = read_law(content.data, content.name)
    elif isinstance(text := content.record.get("text"), str):
        law = read_law(text, str(content.record.get("id", "")))
    else:
        raise InputError("bad_record", "The record has no string in a field named `text`.")
    return replace(law, **content.facts)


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
        counts.update(value_counts(tables, table, column))
    documents, references = tables["documents"], tables["references"]
    orders = documents["document_id"].filter(pc.equal(documents["law_type"], "CabinetOrder"))
    in_orders = pc.is_in(references["document_id"], orders.combine_chunks())
    cited = references["status"].filter(pc.and_(in_orders, in_main(references)))
    counts["orders.references"] = len(cited)
    counts["orders.references.unresolved"] = len(cited.filter(pc.equal(cited, "unresolved")))
    for table in RATED:
        bins = (tables[table]["confidence"].to_numpy() * CONFIDENCE_BINS).astype(int)
        for number, count in enumerate(np.bincount(bins.clip(0, CONFIDENCE_BINS - 1)).tolist()):
            counts[f"{table}.confidence.{number}"] = count
    return counts


_ANALYSE = Stage("transforms.statute_steps", TABLES | {folder_of(n): s for n, s in CUES.items()})
PARSE = Job("parse", (_ANALYSE, LINK), load_model)
