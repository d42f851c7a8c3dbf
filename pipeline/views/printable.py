"""Text from an input must never drive the reader's terminal."""

import re

# What a terminal would obey or cannot encode: controls, direction overrides, lone surrogates.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with those replaced one character for one, so that offsets into it still hold."""
    return UNPRINTABLE.sub(lambda match: " " if match[0] in "\t\n\r" else "\ufffd", text)
