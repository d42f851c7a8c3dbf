"""Statutes as people copy or type them, read into the outline that their XML would give."""

from dataclasses import replace

from lawlogic.decoding import check_size, replace_surrogates
from lawlogic.errors import InputError
from lawlogic.statutes.law import Law
from lawlogic.statutes.readers.language import check_japanese
from lawlogic.statutes.readers.outline import build_law
from lawlogic.statutes.readers.text.body import read_body
from lawlogic.statutes.readers.text.front import Front, read_front
from lawlogic.statutes.readers.text.gaps import restore_gaps
from lawlogic.statutes.readers.text.lines import Habits, Line, find_habits
from lawlogic.statutes.readers.text.markup import read_lines, without_front_matter
from lawlogic.statutes.readers.text.notes import set_notes_apart
from lawlogic.statutes.readers.text.refusals import check_not_a_message, check_one_law

MAX_LINES = 500_000  # and as many full stops


def read_text(text: str) -> Law:
    """The law, or the part of one, in plain text, Lawtext or Markdown."""
    check_size(len(text))
    for ending in ("\r\n", "\r", "\x85", "\u2028", "\u2029", "\v"):
        text = text.replace(ending, "\n")
    text = without_front_matter(text.lstrip("\ufeff"))
    if not text or text.isspace():
        raise InputError("empty", "The text is empty.")
    check_length(text)
    text = replace_surrogates(text).replace("\xa0", " ")
    check_japanese(text.split("\n"))
    lines = mended(read_lines(text))
    check_not_a_message(lines)
    front = read_front(lines)
    return law_of(front, find_habits(front.lines))


def check_length(text: str) -> None:
    """Refuse a text with more lines or sentences than memory should have to hold."""
    if max(text.count("\n"), sum(map(text.count, "。｡．."))) > MAX_LINES:
        raise InputError(
            "too_large", f"The text has more than the limit of {MAX_LINES:,} lines or sentences."
        )


def mended(lines: list[Line]) -> list[Line]:
    """The lines with their notes set apart, and a gap after every number."""
    return restore_gaps(set_notes_apart(lines))


def law_of(front: Front, habits: Habits) -> Law:
    """The law in the lines that follow a title."""
    check_one_law(front.lines)
    law = build_law(read_body(front.lines, habits))
    return replace(law, title=front.title, law_number=front.law_number, law_type=front.law_type)
