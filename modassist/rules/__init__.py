"""The games. Each is a package with a `RULESET`; others join through an entry point."""

from importlib import import_module
from typing import Any, cast

from modassist.errors import SettingError, did_you_mean, listed
from modassist.rules.ruleset import Bot, Ruleset

__all__ = ["Bot", "Ruleset", "find_ruleset", "game_names"]

ENTRY_POINT_GROUP = "modassist.games"


def find_ruleset(name: str) -> Ruleset[Any]:
    """The game of this name, in any letter case and with any punctuation."""
    wanted = _letters(name)
    # Built-in games come first, since looking at entry points costs 25 ms.
    for package in _built_in():
        if _letters(package) == wanted:
            return cast(Ruleset[Any], import_module(f"{__name__}.{package}").RULESET)
    for entry_point in _entry_points():
        if _letters(entry_point.name) == wanted:
            return cast(Ruleset[Any], entry_point.load())
    names = game_names()
    hint = did_you_mean(name, names) or f" The games are {listed(names)}."
    raise SettingError(("game",), f'There is no game called "{name}".{hint}')


def game_names() -> list[str]:
    built_in = [package.replace("_", "-") for package in _built_in()]
    return built_in + sorted(entry_point.name for entry_point in _entry_points())


def _built_in() -> list[str]:
    from pathlib import Path

    folders = Path(__file__).parent.iterdir()
    return sorted(each.name for each in folders if (each / "__init__.py").exists())


def _entry_points() -> Any:
    from importlib.metadata import entry_points

    return entry_points(group=ENTRY_POINT_GROUP)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
