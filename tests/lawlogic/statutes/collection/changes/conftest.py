from datetime import date

import pytest

from lawlogic import parse
from lawlogic.statutes.collection.changes import compare
from lawlogic.statutes.collection.in_memory import collection_of
from lawlogic.statutes.collection.library import Library


@pytest.fixture(scope="session")
def compared():
    """The rows of `changes` between two sources."""

    def rows(old, new):
        laws = {"old": parse(old), "new": parse(new)}
        return compare(Library(collection_of(laws, date(2030, 1, 1))), "old", "new")

    return rows
