"""The tables of `lawlogic summarise`, and their rows."""

from typing import Any

import pyarrow as pa

from lawlogic.judgments.judgment import ROLES, Judgment, Sentence
from schemas.columns import (
    DOCUMENT_ID,
    FLAG,
    INTEGER,
    NUMBER,
    SOURCE,
    TEXT,
    TEXTS,
    batch,
    column,
    table,
)

JUDGMENTS = table(
    "One row per judgment.",
    DOCUMENT_ID,
    SOURCE,
    column("sha256", TEXT, "The hash of the input's bytes."),
    column("citation", TEXT, "The neutral citation, where the input gives one."),
    column("title", TEXT, "The name of the case, where the input gives one."),
    column("judges", TEXTS, "The authors of the speeches, in order."),
    column("summary", TEXT, "The selected sentences, verbatim, one a line."),
)

SENTENCES = table(
    "One row per sentence of a judgment's speeches.",
    DOCUMENT_ID,
    column("sentence_index", INTEGER, "Counts from 0 through the whole judgment."),
    column("judge", TEXT, "Whose speech it is in; null where the input does not say."),
    column("paragraph", TEXT, "The printed paragraph number; null where there is none."),
    column("block", INTEGER, "The sentences of one unbroken run of text share this number."),
    column("kind", TEXT, "text, quote or heading."),
    column("text", TEXT, "The source's wording, on one line."),
    column("role", TEXT, f"The rhetorical role: {', '.join(ROLES)}."),
    column("relevance", NUMBER, "p(yes): that a law reporter's summary would use the sentence."),
    column("rank", INTEGER, "Its turn to enter a summary; 1 is the outcome. Null for a heading."),
    column("selected", FLAG, "Whether it is in the summary."),
)

TABLES = {"judgments": JUDGMENTS, "judgment_sentences": SENTENCES}


def judgment_rows(
    judgment: Judgment, document_id: str, source: str, sha256: str
) -> dict[str, pa.RecordBatch]:
    sentences = judgment.sentences
    attributes = {name: [getattr(s, name) for s in sentences] for name in SENTENCES.names[2:]}
    return {
        "judgments": batch(
            JUDGMENTS,
            document_id=[document_id],
            source=[source],
            sha256=[sha256],
            citation=[judgment.citation],
            title=[judgment.title],
            judges=[judgment.judges],
            summary=["\n".join(sentence.text for sentence in judgment.summary)],
        ),
        "judgment_sentences": batch(
            SENTENCES,
            document_id=[document_id] * len(sentences),
            sentence_index=range(len(sentences)),
            **attributes,
        ),
    }


def load_judgment(row: dict[str, Any], sentences: list[dict[str, Any]], order: str) -> Judgment:
    """The inverse of `judgment_rows`."""
    found = (Sentence(**{name: each[name] for name in SENTENCES.names[2:]}) for each in sentences)
    return Judgment(tuple(found), row["citation"], row["title"], order)
