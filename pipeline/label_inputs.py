"""The LABELS and --laws of a command line: what the files label, and the text that they need."""

import argparse
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lawlogic.errors import Failure, InputError, LawlogicError, UsageError
from lawlogic.statutes.syntax.lexicon import LAW_ID
from pipeline.messages import note

if TYPE_CHECKING:
    from lawlogic.statutes.labels import Label
    from lawlogic.statutes.law import Law
    from transforms.io.inputs import Content

STRUCTURES = "structures"
JUDGMENTS = "judgments"

_EGOV_ID = re.compile(LAW_ID)
_UNMATCHED_SHOWN = 5


def add_label_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "labels",
        nargs="+",
        type=Path,
        metavar="LABELS",
        help="label files; where two label the same paragraph, the later one counts",
    )
    parser.add_argument(
        "--laws",
        action="append",
        metavar="INPUT",
        help="a file, folder, glob or archive with the text for stand-off labels (repeatable)",
    )


def kind_of(paths: Sequence[Path]) -> str:
    """What the files label: structures, judgments, or one of the kinds of sample."""
    from lawlogic.statutes.labels.samples import statute_label_kind

    files = {}
    for path in paths:
        if not path.is_file():
            raise UsageError(f"{path} {'is not a file' if path.exists() else 'does not exist'}")
        files[statute_label_kind(path) or _other_kind(path)] = path
    if len(files) > 1:
        kinds = ", ".join(f"{path} labels {kind}" for kind, path in files.items())
        raise UsageError(f"give labels of one kind at a time: {kinds}")
    return next(iter(files))


def _other_kind(path: Path) -> str:
    from lawlogic.judgments.labels import is_labels

    return JUDGMENTS if is_labels(path) else STRUCTURES  # whose reader names the fault


def refuse_options(args: argparse.Namespace, kind: str, *names: str) -> None:
    for name in names:
        if getattr(args, name):
            raise UsageError(f"--{name.replace('_', '-')} does not apply to labels of {kind}")


def with_text(labels: Sequence["Label"], inputs: Sequence[str] | None) -> list["Label"]:
    """The labels whose text is known. Says how many stand-off labels no longer match."""
    from lawlogic.statutes.labels.files import supply_text

    stand_off = [label for label in labels if not label.sentences]
    laws = read_laws(inputs, {label.law_id for label in stand_off}) if inputs else None
    labels = supply_text(labels, laws)
    unmatched = [label for label in labels if not label.sentences]
    if stand_off:
        note(f"{len(unmatched):,} of {len(stand_off):,} stand-off paragraphs no longer match")
    for label in unmatched[:_UNMATCHED_SHOWN]:
        note(f"  {label.file}:{label.line}: no such text in {label.law_id or 'the laws'}")
    if len(unmatched) == len(labels):
        raise LawlogicError("no labelled paragraph is in the laws that --laws names")
    return [label for label in labels if label.sentences]


def read_contents(inputs: Sequence[str]) -> Iterator["Content"]:
    from transforms.io.listing import read_inputs

    return read_inputs(inputs, _pass_over)


def _pass_over(source: str, problem: Failure | InputError) -> None:
    note(f"Passed over {source}: {problem.message}")


def read_laws(inputs: Sequence[str], law_ids: Collection[str | None] = ()) -> Iterator["Law"]:
    """The laws in the inputs. Given e-Gov ids, files named after other laws are not parsed."""
    from transforms.statutes import read

    by_name = bool(law_ids) and all(_EGOV_ID.fullmatch(law_id or "") for law_id in law_ids)
    note(f"Reading the laws in {', '.join(inputs)}")
    for content in read_contents(inputs):
        named = _EGOV_ID.findall(content.name)
        if by_name and named and not any(law_id in law_ids for law_id in named):
            continue
        try:
            law = read(content)
        except InputError as error:
            _pass_over(content.source, error)
        else:
            yield replace(law, law_id=law.law_id or content.document_id)
