"""The tables that link a collection's laws, and the private ones that they are made from."""

import pyarrow as pa

from schemas.changes import CHANGES
from schemas.columns import DOCUMENT_ID, FLAG, INTEGER, TEXT, TEXTS, column, table
from schemas.duties import DUTIES, UNLINKED
from schemas.layout import STATE
from schemas.statutes import REFERENCES

_PARAGRAPH_ID, _SENTENCE_INDEX, _START, _END = map(
    REFERENCES.field, ("paragraph_id", "sentence_index", "start_char", "end_char")
)
_SPAN = (DOCUMENT_ID, _PARAGRAPH_ID, _SENTENCE_INDEX, _START, _END)

CROSS_REFERENCES = table(
    "One row per reference to another law, and target. A range has a row for each provision.",
    *_SPAN,
    REFERENCES.field("text"),
    column(
        "status",
        TEXT,
        "resolved, law_only (no provision is cited), no_such_provision, not_in_collection, "
        "old_version (旧法, 改正前の…) or ambiguous (several laws have the name).",
    ),
    column("target_law_id", TEXT, "e-Gov's id of the cited law, if it is known."),
    column("target_document_id", TEXT, "The version that is meant, if it is in the collection."),
    column("target_provision_id", TEXT, "The target, if the status is resolved."),
    column("target_citation", TEXT, "The target's citation; else the provision as it is cited."),
    column("target_law", TEXT, "The law's name, as in `references`."),
)

DELEGATIONS = table(
    "One row per phrase that leaves something to a lower instrument, and provision that fills it.",
    *_SPAN,
    column("text", TEXT, "The phrase: 政令で定める期間."),
    column("instrument", TEXT, "In the law's word: 政令, 厚生労働省令, 主務省令, 条例…"),
    column("target_document_id", TEXT, "The order that fills it; null if none was found."),
    column("target_provision_id", TEXT, "The article, paragraph or item of that order."),
    column("target_citation", TEXT, "That provision's citation."),
    column("provision_id", TEXT, "The innermost provision that holds the phrase."),
    column(
        "basis",
        TEXT,
        "Why the target is taken to fill it. echo: it cites and repeats the phrase. citation: it "
        "cites the provision. subject, the least sure: its place and words fit.",
    ),
)

SUBSTITUTIONS = table(
    "One row per 読替え of one wording in one provision.",
    DOCUMENT_ID,
    _PARAGRAPH_ID,
    column("old", TEXT, "The wording that is replaced."),
    column("new", TEXT, "The wording that it is read as."),
    column("target_document_id", TEXT, "The law whose words they are; null if it is not at hand."),
    column("target_provision_id", TEXT, "The provision; null for a whole law, or if not found."),
    column("found", FLAG, "Whether `old` occurs in the target's text. False with no target."),
    column("target_citation", TEXT, "The target's citation, where it is known."),
    column("status", TEXT, "The target's, as in `cross_references`; or unresolved."),
    _SENTENCE_INDEX,
)

TABLES = {
    "cross_references": CROSS_REFERENCES,
    "delegations": DELEGATIONS,
    "substitutions": SUBSTITUTIONS,
    "duties": DUTIES,
    "unlinked": UNLINKED,
    "changes": CHANGES,
}


def _private(**columns: pa.DataType) -> pa.Schema:
    return pa.schema({"document_id": TEXT, "paragraph_id": TEXT, **columns})


_REFERENCE = pa.struct([(field.name, field.type) for field in REFERENCES][1:])
_REFERENCES = pa.list_(_REFERENCE)
_PAIR = pa.struct([("sentence_index", INTEGER), ("old", TEXT), ("new", TEXT)])

# The first stage writes these, one for each field of `Cues`.
CUES = {
    "delegating": _private(
        **dict.fromkeys(["sentence_index", "start_char", "end_char"], INTEGER),
        **dict.fromkeys(["text", "provision_id", "instrument", "kind", "before", "after"], TEXT),
        about=TEXTS,
    ),
    "claims": _private(
        **dict.fromkeys(["provision_id", "citation", "law", "law_number"], TEXT),
        **dict.fromkeys(["role", "instrument", "before", "after"], TEXT),
        target=_REFERENCE,
    ),
    "openings": _private(
        **dict.fromkeys(["provision_id", "citation", "caption", "words", "law"], TEXT),
        article=pa.list_(INTEGER),
    ),
    "borrowings": _private(
        sentence_index=INTEGER, targets=_REFERENCES, left_out=_REFERENCES, only=_REFERENCES
    ),
    "rewordings": _private(pairs=pa.list_(_PAIR), targets=_REFERENCES, loose=FLAG, occasion=TEXTS),
    "directories": pa.schema(
        {
            "document_id": TEXT,
            **dict.fromkeys(["provisions", "keys", "key_width"], INTEGER),
            "data": pa.binary(),
        }
    ),
}


def folder_of(name: str) -> str:
    return f"{STATE}/{name}" if name in CUES else name
