"""What the template of a judgment's page needs to know of the judgment."""

from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any

from lawlogic.judgments.judgment import ROLES
from pipeline.dataset import Dataset, Row

_ROLES = {
    "fact": "tells the events behind the case",
    "proceedings": "tells what the parties argued and the courts below decided",
    "background": "cites or quotes the law",
    "framing": "is the judge's own argument",
    "disposal": "accepts or rejects a claim or an earlier ruling",
    "textual": "is a heading or a signpost",
    "none": "is none of these",
}


def judgment_context(output: Dataset, judgment: Row, sentences: list[Row]) -> dict[str, Any]:
    """From the judgment's row of `judgments`, and its rows of `judgment_sentences` in order."""
    settings = output.summary["settings"]
    ranked_roles = {row["role"] for row in sentences if row["rank"] is not None}
    cited: dict[str, dict[str, dict[int, Row]]] = defaultdict(lambda: defaultdict(dict))
    if "judgment_citations" in output.summary["rows"]:
        for row in output.rows("judgment_citations", judgment["document_id"]):
            sentence = sentences[row["sentence_index"]]
            cited[row["kind"]][row["normalised"]].setdefault(sentence["block"], sentence)
    return {
        "judgment": judgment,
        "sentences": sentences,
        "blocks": [list(block) for _, block in groupby(sentences, key=itemgetter("block"))],
        "roles": [role for role in ROLES if role in ranked_roles],
        "meanings": _ROLES,
        "kept_roles": settings.get("roles", ROLES),
        "grouped": settings.get("order") == "role",
        "cited": dict(cited),
    }
