"""The `lawlogic` command. Each module of `pipeline.commands` is one subcommand."""

import argparse
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence

from lawlogic.errors import LawlogicError, UsageError
from pipeline import commands
from pipeline.options import BEAM_FLAGS, split_beam_flags

FAILED = 1
WRONG_USAGE = 2
INTERRUPTED = 130

# The order in --help; any other command follows these.
MAIN_COMMANDS = ("parse", "summarise", "explain", "show", "report", "train", "evaluate")

# The arrays are small, so a pool of BLAS threads in each worker would only spin.
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    for variable in _THREAD_LIMITS:
        os.environ.setdefault(variable, "1")
    _allow_japanese(sys.stdout)
    _allow_japanese(sys.stderr)
    try:
        args = _parse(list(sys.argv[1:] if argv is None else argv))
        status: int = args.run(args)
        sys.stdout.flush()
    except LawlogicError as error:
        print(f"lawlogic: {error}", file=sys.stderr)
        return WRONG_USAGE if isinstance(error, UsageError) else FAILED
    except BrokenPipeError:
        # As in `lawlogic show ... | head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except OSError as error:
        print(f"lawlogic: {error}", file=sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        print("lawlogic: interrupted", file=sys.stderr)
        return INTERRUPTED
    return status


def _allow_japanese(stream: object) -> None:
    """Under cron or in a Windows pipe, the locale's encoding may have no Japanese."""
    if isinstance(stream, io.TextIOWrapper):
        can_encode = "法".encode(stream.encoding, "ignore")
        stream.reconfigure(encoding=None if can_encode else "utf-8", errors="backslashreplace")


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="lawlogic",
        description="Turn whole collections of law into tables.",
        epilog="Exit status: 0 all done; 1 failed; 2 wrong usage; 3 finished, with failures.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in _command_names():
        module = importlib.import_module(f"{commands.__name__}.{name}")
        description = module.__doc__ or ""
        subparser = subparsers.add_parser(
            name.replace("_", "-"),
            help=description.partition("\n")[0],
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    chosen = subparsers.choices.get(argv[0]) if argv else None
    if chosen is None or chosen.get_default(BEAM_FLAGS) is None:
        return parser.parse_args(argv)
    ours, beams = split_beam_flags(argv[1:], list(chosen._option_string_actions))
    return chosen.parse_intermixed_args(ours, argparse.Namespace(**{BEAM_FLAGS: beams}))


def _command_names() -> list[str]:
    found = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    others = [name for name in found if name not in MAIN_COMMANDS and not name.startswith("_")]
    return [name for name in MAIN_COMMANDS if name in found] + others


class _Version(argparse.Action):
    """Unlike argparse's own action, this reads the package's metadata only when asked."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"lawlogic {version('lawlogic')}")
        parser.exit()
