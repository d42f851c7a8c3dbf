"""A judgment as a JSON record: a list of sentences as in HOLJ, or a whole text as in UK-Abs."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from lawlogic.decoding import replace_surrogates
from lawlogic.errors import InputError
from lawlogic.judgments.citations import find_citations
from lawlogic.judgments.judgment import Judgment, Sentence
from lawlogic.judgments.readers import assembly, header, layout
from lawlogic.judgments.readers.blocks import Block, tidy
from lawlogic.judgments.readers.speeches import is_salutation
from lawlogic.judgments.readers.whole_text import read_whole_text

_TEXT_FIELDS = ("judgment", "judgement", "text")


def read_record(record: object) -> Judgment:
    if not isinstance(record, Mapping):
        raise _bad("A record must be a JSON object.")
    citation, title = _optional(record, "citation"), _optional(record, "title")
    if record.get("sentences") is not None:
        if not isinstance(record["sentences"], list):
            raise _bad("`sentences` must be a list.")
        judgment = assembly.checked(
            Judgment(tuple(_as_given(record["sentences"])), citation, title)
        )
        citations = find_citations(judgment.sentences, {})
        return replace(judgment, court=header.court([], citation), citations=citations)
    for field in _TEXT_FIELDS:
        if isinstance(record.get(field), str):
            return read_whole_text(record[field], citation, title)
    raise _bad("A record needs a list `sentences`, or the whole text in `judgment` or `text`.")


def _as_given(given: list[Any]) -> Iterator[Sentence]:
    assembly.check_limit("The judgment", len(given), assembly.MAX_SENTENCES, "sentences")
    items = [{"text": item} if isinstance(item, str) else item for item in given]
    for index, item in enumerate(items):
        if not isinstance(item, Mapping) or not isinstance(item.get("text"), str):
            raise _bad(f"Sentence {index} has no `text`.")
    block, last_place = -1, None
    for item, kind in zip(items, _kinds(items), strict=True):
        judge, paragraph = _optional(item, "judge"), _optional(item, "paragraph")
        block += paragraph is None or kind == "heading" or (judge, paragraph, kind) != last_place
        last_place = (judge, paragraph, kind)
        yield Sentence(replace_surrogates(item["text"]), judge, paragraph, block, kind)


def _kinds(items: list[Any]) -> Iterator[str]:
    """HOLJ gives a number in .5 to all that is outside a paragraph, quoted or not."""
    blocks = [
        Block(tidy(item["text"]) or "-", number=None if _is_outside(item) else "inside")
        for item in items
    ]
    for block in layout.mark_headings(layout.mark_quotes(blocks)):
        yield "heading" if is_salutation(block.text) else block.kind


def _is_outside(item: Mapping[str, Any]) -> bool:
    paragraph = _optional(item, "paragraph")
    return paragraph is None or paragraph.endswith(".5")


def _optional(record: Mapping[str, Any], field: str) -> str | None:
    value = record.get(field)
    if isinstance(value, list | dict):
        raise _bad(f"`{field}` must be a string or a number.")
    return None if value is None else tidy(str(value)) or None


def _bad(message: str) -> InputError:
    return InputError("bad_record", message)
