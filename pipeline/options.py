"""The options that commands share, and how Beam's own are told apart from them."""

import argparse
import contextlib
import difflib
import logging
from collections.abc import Sequence
from datetime import date
from functools import cache

from lawlogic.errors import UsageError

BEAM_FLAGS = "beam_flags"


def add_run_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="a file, folder, glob or archive; local, or a URL such as s3://bucket/folder",
    )
    parser.add_argument(
        "--output", required=True, metavar="DIR", help="where the tables go; a rerun resumes"
    )
    parser.add_argument(
        "--workers",
        type=positive,
        metavar="N",
        help="local processes (default: one for each processor, up to 8)",
    )
    parser.add_argument(
        "--shards",
        type=positive,
        metavar="N",
        help="units of work, and so files in each table (default: one for about 5 MB of input)",
    )
    parser.add_argument(
        "--model", metavar="DIR", help="a folder from `lawlogic train` (default: the shipped model)"
    )
    parser.set_defaults(**{BEAM_FLAGS: []})
    parser.epilog = "Beam's options are passed on, such as --runner DaskRunner."


def split_beam_flags(argv: Sequence[str], own: Sequence[str]) -> tuple[list[str], list[str]]:
    """Our arguments and Beam's. Beam would ignore a flag that it does not know, so check here."""
    ours: list[str] = []
    beams: list[str] = []
    words = iter(argv)
    for word in words:
        flag, has_value, _ = word.partition("=")
        if word == "--":
            ours += [word, *words]
        elif not flag.startswith("-") or flag in own:
            ours.append(word)
        elif flag in (known := _beam_parser()._option_string_actions):
            beams.append(word)
            if not has_value and known[flag].nargs != 0:
                value = next(words, None)
                if value is None:
                    raise UsageError(f"{flag} needs a value")
                beams.append(value)
        else:
            hint = suggestion(flag, [*own, *known])
            if flag.startswith("--dask_") and not any(f.startswith("--dask_") for f in known):
                hint = "; Dask's options need lawlogic[dask]"
            raise UsageError(f"neither lawlogic nor Beam has an option {flag}{hint}")
    try:
        if beams:
            _beam_parser().parse_known_args(beams)
    except argparse.ArgumentError as error:
        raise UsageError(str(error)) from error
    return ours, beams


def suggestion(typed: str, known: Sequence[str]) -> str:
    """The end of a message about a mistyped word; empty if nothing is like it."""
    nearest = difflib.get_close_matches(typed, known, n=1)
    return f"; did you mean {nearest[0]}?" if nearest else ""


def import_beam() -> None:
    """Import Beam without its warnings about clouds whose libraries are not installed."""
    logging.disable(logging.WARNING)
    try:
        import apache_beam  # noqa: F401
    finally:
        logging.disable(logging.NOTSET)


@cache
def _beam_parser() -> argparse.ArgumentParser:
    import_beam()
    from apache_beam.options.pipeline_options import PipelineOptions

    with contextlib.suppress(ImportError, AttributeError):  # as it fails without Dask
        import apache_beam.runners.dask.dask_runner  # noqa: F401 (it declares options)

    parsers: list[argparse.ArgumentParser] = []
    # Beam shows its parser, with every option in it, to whoever offers to add some more.
    PipelineOptions([]).get_all_options(add_extra_args_fn=parsers.append)
    parsers[0].exit_on_error = False  # It would first list some 200 options.
    return parsers[0]


def day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date written YYYY-MM-DD") from None


def positive(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 99_999:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 99999")
    return int(text)
