"""Typed reading of what a moderator writes in a table of the game file."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from modassist.engine.players import fold
from modassist.errors import KeyPath, SettingError, did_you_mean, listed

D = TypeVar("D")


def plain_key(key: str) -> str:
    """Keys are the same in any letter case, and with a dash or a space for an underscore."""
    return key.strip().lower().replace("-", "_").replace(" ", "_")


class Section:
    """One table. Each getter checks its value, and raises a SettingError that can be located."""

    def __init__(self, values: object, path: KeyPath, known: Collection[str] | None) -> None:
        """With `known` as None the keys are free, such as players' names, and stay as typed."""
        self.path = path
        if not isinstance(values, (dict, Mapping)):
            raise SettingError(path, f"{self._label()} must be a table of `key = value` lines.")
        self.values: dict[str, Any] = dict(values)
        if known is not None and not all(map(known.__contains__, values)):
            self.values = {}
            for key, value in values.items():
                if plain_key(key) not in known:
                    raise self._unknown(key, known)
                if plain_key(key) in self.values:
                    raise self.error(key, f'"{key}" is set twice. Keep one.')
                self.values[plain_key(key)] = value

    def _label(self) -> str:
        names = ".".join(part for part in self.path if isinstance(part, str))
        return f"[[{names}]]" if self.path and isinstance(self.path[-1], int) else f"[{names}]"

    def _unknown(self, key: str, known: Collection[str]) -> SettingError:
        place = f"in {self._label()}" if self.path else "at the top of the file"
        choices = f" It takes {listed(known)}." if known else " It takes none."
        hint = did_you_mean(key, known) or choices
        return self.error(key, f'There is no key "{key}" {place}.{hint}')

    def error(self, key: str, message: str) -> SettingError:
        return SettingError((*self.path, key), message)

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self.values:
                place = self._label() if self.path else "The top of the file"
                raise SettingError(self.path, f"{place} needs a line `{key} = ...`.")

    def text(self, key: str, default: D) -> str | D:
        if key not in self.values:
            return default
        value = self.values[key]
        if not isinstance(value, str):
            raise self.error(key, f'{key} must be text in quotes, as in `{key} = "..."`.')
        return value

    def texts(self, key: str, default: D) -> list[str] | D:
        """A list of texts. One text alone is a list of one."""
        if key not in self.values:
            return default
        value = self.values[key]
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            raise self.error(key, f'{key} must be text in quotes, or a list like ["...", "..."].')
        return list(items)

    def flag(self, key: str, default: D) -> bool | D:
        if key not in self.values:
            return default
        value = self.values[key]
        if isinstance(value, str):
            value = {"true": True, "yes": True, "false": False, "no": False}.get(fold(value))
        if not isinstance(value, bool):
            raise self.error(key, f"{key} must be true or false.")
        return value

    def number(self, key: str, default: D, low: int = 0, high: int = 10**9) -> int | D:
        if key not in self.values:
            return default
        value = self.values[key]
        if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
            value = int(value)
        if type(value) is not int or not low <= value <= high:
            raise self.error(key, f"{key} must be a whole number from {low} to {high}.")
        return value

    def choice(self, key: str, default: D, choices: Collection[str]) -> str | D:
        value = self.text(key, None)
        if value is None:
            return default
        for choice in choices:
            if fold(choice) == fold(value):
                return choice
        hint = did_you_mean(value, choices)
        options = listed((f'"{choice}"' for choice in choices), "or")
        raise self.error(key, f'{key} cannot be "{value}". It can be {options}.{hint}')

    def section(self, key: str, known: Collection[str] | None) -> "Section":
        """The table under this key, which is empty if there is none."""
        return Section(self.values.get(key, {}), (*self.path, key), known)

    def sections(self, key: str, known: Collection[str] | None) -> list["Section"]:
        tables = self.values.get(key, [])
        if not isinstance(tables, list):
            raise self.error(key, f"Write each one under a heading [[{key}]], with two brackets.")
        return [Section(each, (*self.path, key, at), known) for at, each in enumerate(tables)]


class Option(NamedTuple):
    """A house rule. Its default decides its type: flag, number, choice, text or list."""

    default: bool | int | str | Sequence[str]
    help: str
    choices: Sequence[str] = ()
    most: int = 10**9
    is_fixed: bool = False
    """The game allows only the default, so the option is not offered."""

    def read(self, section: Section, key: str) -> Any:
        if isinstance(self.default, bool):
            return section.flag(key, self.default)
        if isinstance(self.default, int):
            return section.number(key, self.default, high=self.most)
        if self.choices:
            return section.choice(key, self.default, self.choices)
        if isinstance(self.default, str):
            return section.text(key, self.default)
        return section.texts(key, list(self.default))


def read_options(values: object, options: Mapping[str, Option]) -> dict[str, Any]:
    """Every option's value: the moderator's, or else the default."""
    section = Section(values, ("options",), options)
    return {key: option.read(section, key) for key, option in options.items()}
