"""The `lawlogic` command. Each module of `pipeline.commands` is one subcommand."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Mapping, Sequence

from lawlogic.errors import LawlogicError, UsageError
from pipeline.messages import FAILED, INTERRUPTED, WRONG_USAGE, printable
from pipeline.options import BEAM_FLAGS, split_beam_flags, suggestion

COMMANDS = (
    *("parse", "summarise", "explain", "show", "register", "diff", "query", "report"),
    *("train", "evaluate", "label-export", "label-check", "label-convert", "paper-tables"),
)

# The arrays are small, so a pool of BLAS threads in each worker would only spin.
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    for variable in _THREAD_LIMITS:
        os.environ.setdefault(variable, "1")
    # Arrow's own allocator holds on to about 70 MB more in each worker, and is no quicker here.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    _allow_japanese(sys.stdout)
    _allow_japanese(sys.stderr)
    try:
        args = _parse(list(sys.argv[1:] if argv is None else argv))
        status: int = args.run(args)
        sys.stdout.flush()
    except LawlogicError as error:
        _complain(str(error))
        return WRONG_USAGE if isinstance(error, UsageError) else FAILED
    except BrokenPipeError:
        # As in `lawlogic show ... | head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except OSError as error:
        _complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return FAILED
    except KeyboardInterrupt:
        _complain("interrupted")
        return INTERRUPTED
    return status


def _complain(message: str) -> None:
    print("lawlogic:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def _allow_japanese(stream: object) -> None:
    """Under cron or in a Windows pipe, the locale's encoding may have no Japanese."""
    if isinstance(stream, io.TextIOWrapper):
        can_encode = "法".encode(stream.encoding, "ignore")
        stream.reconfigure(encoding=None if can_encode else "utf-8", errors="backslashreplace")


def _parse(argv: list[str]) -> argparse.Namespace:
    parser, commands = make_parsers()
    if not argv:
        parser.print_help(sys.stderr)
        parser.exit(WRONG_USAGE)
    if argv[0].startswith("-"):
        return parser.parse_args(argv)
    name, *words = argv
    if name not in commands:
        hint = suggestion(name, COMMANDS) or "; `lawlogic --help` lists them"
        raise UsageError(f"there is no command {name}{hint}")
    command, args = commands[name], argparse.Namespace()
    own = list(command._option_string_actions)
    if command.get_default(BEAM_FLAGS) is not None:
        words, args.beam_flags = split_beam_flags(words, own)
    # Options may stand between the inputs, but that way of parsing loses a "--".
    parse = command.parse_known_args if "--" in words else command.parse_known_intermixed_args
    args, unknown = parse(words, args)
    if unknown:
        command.error(f"unrecognized arguments: {' '.join(unknown)}{suggestion(unknown[0], own)}")
    return args


def make_parsers() -> tuple[argparse.ArgumentParser, Mapping[str, argparse.ArgumentParser]]:
    """The parser of `lawlogic` itself, and each command's."""
    parser = argparse.ArgumentParser(
        prog="lawlogic",
        description="Turn whole collections of law into tables.",
        epilog="Exit status: 0 all done; 1 failed; 2 wrong usage; 3 finished, with failures.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        module = importlib.import_module(f"pipeline.commands.{name.replace('-', '_')}")
        description = module.__doc__ or ""
        subparser = subparsers.add_parser(
            name,
            help=description.partition("\n")[0],
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser, subparsers.choices


class _Version(argparse.Action):
    """Unlike argparse's own action, this reads the package's metadata only when asked."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"lawlogic {version('lawlogic')}")
        parser.exit()
