"""Japanese text that is not one law: a server's message, or several laws one after another."""

import re

from lawlogic.errors import InputError
from lawlogic.statutes.readers.text.amendments import quotation_after
from lawlogic.statutes.readers.text.front import read_front
from lawlogic.statutes.readers.text.lines import Line
from lawlogic.statutes.readers.text.sentences import dangles, is_finished

# A message is polite or terse, as no provision is.
_MESSAGE = re.compile(
    "(?:見つかり|みつかり|存在し|あり|ござい|(?:表示|接続|アクセス|取得|閲覧|利用|処理)(?:でき|いただけ))ません"
    "|ませんでした|ました(?:。|$)|(?:不正|無効|必要|中|件)です|ております|ください|下さい"
    "|(?:サーバ|リクエスト|ページ|アクセス|接続|通信|認証|ログイン|システム|API|URL)[^。]{0,40}(?:です|ます|ません)"
    r"|^\W*(?:[^\sぁ-ん]{0,8}エラー|メンテナンス中|該当\w{0,8}なし|アクセス拒否)(?:\W|$)"
    r"|(?i:^\W*(?:error|http)\b|\b[45][0-9]{2} (?:not found|forbidden|bad|service|internal))"
)
_PLAIN_STYLE = re.compile("[^。]{12}(?:[るうく]|ない|[^まで]す)。")
_TITLE = re.compile(r"[^。]{1,200}(?:法|法律|条例|[規細会]則|規[程約]|令|要[綱領]|定款)(?:\s*抄)?")
_NUMBER_BESIDE = re.compile("[（(][^（(]*号[）)]$")
_LONGEST_FRONT = 40  # in lines


def check_not_a_message(lines: list[Line]) -> None:
    """Refuse what a server or a program says in place of a law."""
    if any(line.marker and line.marker.level != "number" for line in lines):
        return
    texts = [line.spelt for line in lines]
    message = next(filter(_MESSAGE.search, texts), None)
    if message and not any(map(_PLAIN_STYLE.search, texts)):
        raise InputError(
            "not_a_law", f"The text is a message, not a law: “{message[:80]}” Fetch the law again."
        )


def check_one_law(lines: list[Line]) -> None:
    """Refuse provisions among which a title stands, with the numbers starting again after it."""
    amending = in_appendix = begun = False
    start = 0  # of the lines since the last number
    for at, line in enumerate(lines):
        marker = line.marker
        if marker and marker.num == "1" and marker.level in ("part", "chapter", "article"):
            above = lines[max(start, at - _LONGEST_FRONT) : at]
            if begun and not amending and (title := _title_among(above, in_appendix)):
                raise InputError(
                    "not_a_law",
                    f"The text holds more than one law: another begins at “{title[:80]}”."
                    " Put each in its own file.",
                )
        if marker:
            # A bare heading has its name on the next line, and a bare number its text.
            start = at + 1 + (not marker.rest and marker.level not in ("supplement", "appendix"))
            if marker.level in ("supplement", "appendix"):
                amending, in_appendix = False, marker.level == "appendix"
        if is_finished(line.text):
            begun = begun or start > 0
            tail = "".join(each.spelt for each in lines[max(at - 1, 0) : at + 1])
            # What an amendment quotes may be a title and a first article.
            amending = quotation_after(tail) is not None


def _title_among(lines: list[Line], in_appendix: bool) -> str | None:
    """An appendix may hold a model agreement with articles, but that has no law number."""
    for at in reversed(range(len(lines))):
        name = _NUMBER_BESIDE.sub("", lines[at].spelt).rstrip()
        if (
            lines[at].is_plain
            and _TITLE.fullmatch(name)
            and not (at and dangles(lines[at - 1].text))
        ):
            numbered = name != lines[at].spelt or read_front(lines[at:]).law_number
            if numbered or name[0] in "○〇" or not in_appendix:
                return lines[at].text
    return None
