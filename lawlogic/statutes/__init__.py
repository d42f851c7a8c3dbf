"""Japanese statutes: reading, tagging, grouping, and the rules that follow."""

from lawlogic.statutes.findings import Rule
from lawlogic.statutes.law import Law, Paragraph


def _repr_html_(shown: Law | Paragraph | Rule) -> str:
    from lawlogic.statutes.display.notebook import as_html

    return as_html(shown)


# A notebook looks for this method. It is given here, so that the data model imports no view.
for _kind in (Law, Paragraph, Rule):
    _kind._repr_html_ = _repr_html_  # type: ignore[union-attr]
