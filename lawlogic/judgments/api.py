"""One call from a judgment to its summary."""

import os
from collections.abc import Iterable
from pathlib import Path

from lawlogic.errors import UsageError
from lawlogic.judgments.judgment import ROLES, Judgment


def summarise(
    source: str | os.PathLike[str],
    *,
    sentences: int | None = None,
    words: int | None = None,
    roles: Iterable[str] | None = None,
    order: str = "text",
    model: str | os.PathLike[str] | None = None,
) -> Judgment:
    """Summarise a judgment: a string is its text, XML or HTML, and a Path is a file.

    The summary, `Judgment.summary`, has 15 sentences unless `sentences` or `words` gives another
    length. `roles` keeps only those rhetorical roles, and `order="role"` groups by them. `model`
    is a folder that `lawlogic train` wrote. Bad input raises InputError.
    """
    # Imported here, so that users of statutes pay nothing for them.
    from lawlogic.decoding import check_size, replace_surrogates
    from lawlogic.judgments.features import extract
    from lawlogic.judgments.model import load_model
    from lawlogic.judgments.rating import rate
    from lawlogic.judgments.readers import read_judgment, read_string
    from lawlogic.judgments.selection import Shape, select

    if isinstance(roles, str):
        roles = roles.split(",")
    shape = Shape(sentences, words, ROLES if roles is None else tuple(roles), order)
    if isinstance(source, str):
        if len(source.splitlines()) == 1 and os.path.isfile(source):
            raise UsageError(f"A string is a judgment's text. For a file, pass Path({source!r}).")
        check_size(len(source))
        judgment = read_string(replace_surrogates(source))
    else:
        check_size(Path(source).stat().st_size)
        judgment = read_judgment(Path(source).read_bytes())
    arrays = load_model(None if model is None else Path(model)).arrays
    return select(rate(judgment, extract(judgment), arrays), shape)
