"""Logical structures of Japanese statutes, and summaries of UK judgments.

    law = lawlogic.parse("館長は、資料を貸し出したときは、台帳に記載しなければならない。")
    law.rules[0].modality  # "obligation"

The names in `__all__` are the public API. Everything else in the package is private.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lawlogic.api import parse, summarise
    from lawlogic.errors import InputError, LawlogicError
    from lawlogic.judgments.judgment import Judgment
    from lawlogic.statutes.findings import Definition, Link, Reference, Rule
    from lawlogic.statutes.law import Law, Paragraph, Part, Provision, Sentence, Structure

__all__ = [
    "Definition",
    "InputError",
    "Judgment",
    "Law",
    "LawlogicError",
    "Link",
    "Paragraph",
    "Part",
    "Provision",
    "Reference",
    "Rule",
    "Sentence",
    "Structure",
    "parse",
    "summarise",
]

# Every command imports this package, so a name's module loads only when the name is first used.
_MODULES = {
    "api": ("parse", "summarise"),
    "errors": ("InputError", "LawlogicError"),
    "judgments.judgment": ("Judgment",),
    "statutes.findings": ("Definition", "Link", "Reference", "Rule"),
    "statutes.law": ("Law", "Paragraph", "Part", "Provision", "Sentence", "Structure"),
}

if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(importlib.import_module(f"lawlogic.{module}"), name)
        raise AttributeError(f"module 'lawlogic' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
