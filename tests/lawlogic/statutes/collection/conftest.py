"""Invented laws, linked in memory. No test here depends on the model."""

from dataclasses import replace
from datetime import date

import pytest

from lawlogic.statutes.analyse import derive
from lawlogic.statutes.collection.in_memory import collection_of
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.readers import read_law


@pytest.fixture(scope="session")
def link():
    """Takes each law by its document id, as a text or as a text with facts about it."""

    def analysed(law):
        text, facts = (law, {}) if isinstance(law, str) else law
        return derive(replace(read_law(text, ""), **facts))

    def library(day=date(2030, 1, 1), **laws):
        return Library(collection_of({name: analysed(law) for name, law in laws.items()}, day))

    return library
