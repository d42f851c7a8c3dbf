"""The site's own words. Pages hold them in English, each with the Japanese of `japanese.toml`."""

import json
import tomllib
from functools import cache
from importlib.resources import files

from markupsafe import Markup


@cache
def japanese() -> dict[str, str]:
    return tomllib.loads(files(__package__).joinpath("japanese.toml").read_text(encoding="utf-8"))


@cache
def _english() -> dict[str, str]:
    return {words: english for english, words in japanese().items()}


def script() -> str:
    return f"const JAPANESE = new Map({json.dumps([*japanese().items()], ensure_ascii=False)});\n"


def in_japanese(english: str) -> str:
    return japanese().get(english, english)


def in_english(words: str) -> str:
    """For words that another view has only in Japanese."""
    return _english().get(words, words)


def say(english: str, given: str | None = None) -> Markup:
    """An element that common.js turns into Japanese."""
    return Markup('<span data-ja="{}">{}</span>').format(given or in_japanese(english), english)


def attribute(name: str, english: str) -> Markup:
    return Markup('{0}="{1}" data-ja-{0}="{2}"').format(name, english, in_japanese(english))
