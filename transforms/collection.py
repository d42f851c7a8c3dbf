"""The second stage of `lawlogic parse`: its plan, and what it counts."""

from collections import Counter
from collections.abc import Mapping
from datetime import date

import pyarrow as pa
import pyarrow.compute as pc

from schemas.collection import TABLES
from transforms.io.stored import CATALOGUE, catalogue_text, read_catalogue
from transforms.io.tables import Tables, value_counts
from transforms.job import Plan, Stage


def plan(tables: Tables, day: date, fingerprints: Mapping[str, str]) -> Plan:
    text = catalogue_text(tables, day, fingerprints)
    return Plan({CATALOGUE: text}, read_catalogue(text).answer)


def in_main(rows: pa.Table) -> pa.ChunkedArray:
    return pc.starts_with(rows["paragraph_id"], "main.")


def tally(tables: Mapping[str, pa.Table]) -> dict[str, int]:
    """What the evaluation needs to know of a shard."""
    counts = Counter(value_counts(tables, "cross_references", "status"))
    delegations, substitutions = (
        rows.filter(in_main(rows)) for rows in (tables["delegations"], tables["substitutions"])
    )
    phrase = ["document_id", "paragraph_id", "sentence_index", "start_char"]
    fillers = delegations.group_by(phrase, use_threads=False).aggregate(
        [("target_document_id", "count")]
    )["target_document_id_count"]
    present = pc.is_in(substitutions["status"], pa.array(["resolved", "law_only"]))
    counts["main.delegations"] = len(fillers)
    counts["main.delegations.filled"] = len(fillers.filter(pc.greater(fillers, 0)))
    counts["main.substitutions"] = len(substitutions)
    counts["main.substitutions.present"] = len(substitutions.filter(present))
    counts["main.substitutions.found"] = len(substitutions.filter(substitutions["found"]))
    counts.update(value_counts(tables, "duties", "actor_source"))
    counts.update(value_counts(tables, "unlinked", "kind"))
    duties = tables["duties"].select(["paragraph_id", "actor_source", "doubts"])
    duties = duties.filter(in_main(duties))
    counts["main.duties"] = len(duties)
    counts["main.duties.with_actor"] = len(duties["actor_source"].drop_null())
    counts["main.duties.doubted"] = sum(map(bool, duties["doubts"].to_pylist()))
    return counts


LINK = Stage("transforms.collection_steps", TABLES, plan, "collection_")
