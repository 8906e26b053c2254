"""Every refusal that modassist makes. The message is written for the moderator or the player."""

from collections.abc import Iterable

KeyPath = tuple[str | int, ...]
"""Where a value stands in the game file, such as `("players", 2, "name")`."""

_LONGEST_FAULT = 900


class ModassistError(Exception):
    """Something was refused, and nothing was changed."""


class OrderError(ModassistError):
    """An order, a move or a ruling cannot be accepted."""


class UnreadableError(OrderError):
    """The words have no reading."""


class AmbiguousError(OrderError):
    """The words have more than one reading."""


class IllegalError(OrderError):
    """The words are clear, and the rules do not allow it."""


class NothingToResolveError(OrderError):
    """The game cannot move until somebody sends an order."""


class GameFileError(ModassistError):
    """The game file cannot be read or written."""


class SettingError(GameFileError):
    """A value is wrong. Whoever has the file's text turns `path` into a line number."""

    def __init__(self, path: KeyPath, message: str) -> None:
        if len(message) > _LONGEST_FAULT:  # it quotes a huge value
            message = f"{message[: _LONGEST_FAULT // 3]} ... {message[-_LONGEST_FAULT // 2 :]}"
        super().__init__(message)
        self.path = path


class TemplateError(ModassistError):
    """A template or a dialect is broken."""


class DeliveryError(ModassistError):
    """Messages cannot be moved. `retry` says whether that may pass with nobody's help."""

    def __init__(self, message: str, *, retry: bool = False) -> None:
        super().__init__(message)
        self.retry = retry


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with a space in front, that suggests the nearest known word; or nothing."""
    from difflib import get_close_matches

    spellings = {each.casefold(): each for each in known}
    nearest = get_close_matches(word[:100].casefold(), spellings, n=1, cutoff=0.5)
    return f" Did you mean {spellings[nearest[0]]}?" if nearest else ""


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
