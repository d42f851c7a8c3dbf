"""What the template of a judgment's page needs to know of the judgment."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from lawlogic.judgments.judgment import ROLES


def judgment_context(sentences: list[dict[str, Any]], settings: dict[str, Any]) -> dict[str, Any]:
    """From the judgment's rows of `judgment_sentences`, in order, and the run's settings."""
    ranked_roles = {row["role"] for row in sentences if row["rank"] is not None}
    return {
        "sentences": sentences,
        "blocks": [list(block) for _, block in groupby(sentences, key=itemgetter("block"))],
        "roles": [role for role in ROLES if role in ranked_roles],
        "kept_roles": settings.get("roles", ROLES),
        "grouped": settings.get("order") == "role",
    }
