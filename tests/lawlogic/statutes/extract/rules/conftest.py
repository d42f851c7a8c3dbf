from textwrap import dedent

import pytest

from lawlogic.statutes.analyse import derive
from lawlogic.statutes.labels import read_labels
from lawlogic.statutes.law import Law


@pytest.fixture(scope="session")
def rules_of(tmp_path_factory):
    """The rules of a paragraph in bracket notation, so that no model's mistakes come in."""
    path = tmp_path_factory.mktemp("rules") / "labels.txt"

    def rules(notation):
        path.write_text(dedent(notation).strip() + "\n", encoding="utf-8")
        return derive(Law((), tuple(read_labels(path).paragraphs))).rules

    return rules
