"""All that users store states a format version, and every reader checks it in the same way."""

from lawlogic.errors import LawlogicError


def check_version(what: object, stated: object, known: int) -> None:
    """Refuse a version that this program cannot know. `what` names the file or folder."""
    if not str(stated).isdecimal() or int(str(stated)) < 1:
        raise LawlogicError(f"{what} has format_version {stated!r}, not a whole number from 1")
    if int(str(stated)) > known:
        raise LawlogicError(
            f"{what} has format version {stated}, and this lawlogic reads up to version {known}: "
            "upgrade lawlogic"
        )
