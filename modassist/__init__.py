"""Referee Cash 'n Guns, BANG! and Rival Gangs by forum or email."""

from typing import TYPE_CHECKING, Any

from modassist.errors import (
    AmbiguousError,
    GameFileError,
    IllegalError,
    ModassistError,
    NothingToResolveError,
    OrderError,
    TemplateError,
    UnreadableError,
)

if TYPE_CHECKING:
    from modassist.game import Game

__all__ = [
    "AmbiguousError",
    "Game",
    "GameFileError",
    "IllegalError",
    "ModassistError",
    "NothingToResolveError",
    "OrderError",
    "TemplateError",
    "UnreadableError",
]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `--help` and shell completion do not wait for it.
    if name == "Game":
        from modassist.game import Game

        return Game
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
