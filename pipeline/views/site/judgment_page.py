"""What the template of a judgment's page needs to know of the judgment."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from lawlogic.judgments.judgment import ROLES


def judgment_context(sentences: list[dict[str, Any]]) -> dict[str, Any]:
    """`sentences` are the judgment's rows of `judgment_sentences`, in order."""
    ranked = [row for row in sentences if row["rank"] is not None]
    last = max((row["rank"] for row in ranked if row["selected"]), default=0)
    # A role was dropped by --roles if the summary passed over its sentences and holds none.
    dropped = {row["role"] for row in ranked if row["rank"] < last}
    dropped -= {row["role"] for row in ranked if row["selected"]}
    roles = [role for role in ROLES if any(row["role"] == role for row in ranked)]
    return {
        "sentences": sentences,
        "blocks": [list(block) for _, block in groupby(sentences, key=itemgetter("block"))],
        "roles": roles,
        "kept_roles": set(roles) - dropped,
    }
