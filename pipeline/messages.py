"""How the commands speak: notes on stderr, counts, exit statuses, and text safe to print."""

import re
import sys
import time

FAILED = 1
WRONG_USAGE = 2
FINISHED_WITH_FAILURES = 3
INTERRUPTED = 130

# What a terminal would obey or cannot encode: controls, direction overrides, lone surrogates.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with those replaced one character for one, so that offsets into it still hold."""
    return UNPRINTABLE.sub(lambda match: " " if match[0] in "\t\n\r" else "\ufffd", text)


def note(message: str) -> None:
    """A line of progress. In a log it gets the time of day."""
    stamp = "" if sys.stderr.isatty() else time.strftime("%H:%M:%S ")
    print(stamp + printable(message), file=sys.stderr, flush=True)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
