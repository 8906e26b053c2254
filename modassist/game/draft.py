"""A game that is yet to be dealt: its settings, its sign-up post and its list of players."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from modassist import limits
from modassist.engine import Section
from modassist.engine.settings import plain_key, read_options
from modassist.errors import GameFileError, ModassistError
from modassist.game.api import Game
from modassist.game.creation import new_game
from modassist.render.renderer import Renderer
from modassist.rules import Ruleset, find_ruleset
from modassist.store.files import read_text
from modassist.store.parsing import parse_toml
from modassist.store.seats import Seat, tidy_name

BY_HAND, BY_MAIL, BY_FORUM = CHANNELS = ("hand", "mail", "forum")
SIGN_UP = ".signup"
"""The suffix of a file that keeps a draft while players sign up."""
_KEPT_TABLES = ("deadlines", "messages", "mail")
_ADDRESS = r"[<(\[]?(?:mailto:)?([^\s<>()\[\],;:]+@[^\s<>()\[\],;]+\.[^\s<>()\[\],;]+)[>)\]]?"
_LIST_MARK = r"^(?:\[\*\]|[-*•–](?=\s)|#?\d{1,2}[.):](?!\d))?\s*@?"
_LONGEST_STEM = 60


@dataclass
class Draft:
    ruleset: Ruleset[Any]
    title: str = ""
    channel: str = BY_HAND
    dialect: str = "bbcode"
    options: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, Any] = field(default_factory=dict)
    seats: list[Seat] = field(default_factory=list)

    @classmethod
    def read(cls, path: Path) -> Self:
        """The settings of a game file or a sign-up file: no seed, no players, no fixed deal."""
        document = parse_toml(read_text(path, limits.FILE_BYTES), str(path))
        top = Section({plain_key(key): value for key, value in document.items()}, (), None)
        top.require("game")
        ruleset = find_ruleset(top.text("game", ""))
        tables = {name: _plain(top.section(name, None).values) for name in _KEPT_TABLES}
        setup = _plain(top.section("setup", None).values)
        tables["setup"] = {key: setup[key] for key in ruleset.open_setup if key in setup}
        has_login = "user" in _plain(top.section("forum", None).values)
        usual = BY_FORUM if has_login else BY_MAIL if tables["mail"] else BY_HAND
        return cls(
            ruleset,
            top.text("title", ""),
            top.choice("channel", usual, CHANNELS),
            top.text("dialect", cls.dialect),
            _plain(top.section("options", None).values),
            {name: table for name, table in tables.items() if table},
        )

    def save(self, path: Path) -> None:
        import tomli_w

        top = {"game": self.ruleset.name, "title": self.title, "channel": self.channel}
        top["dialect"] = self.dialect
        try:
            with path.open("xb") as stream:
                tomli_w.dump({**top, "options": self.options, **self.tables}, stream)
        except OSError as error:
            raise GameFileError(f"Cannot write {path}: {error.strerror}.") from None

    @property
    def house_rules(self) -> dict[str, Any]:
        """The value of each option that can be chosen: the default, unless it has been set."""
        values = read_options(self.options, self.ruleset.options)
        return {key: values[key] for key in values if not self.ruleset.options[key].is_fixed}

    @property
    def deadline(self) -> str:
        return str(self.tables.get("deadlines", {}).get("length", ""))

    def free_path(self, suffix: str = ".toml") -> Path:
        """A file name made from the title, which every system allows and which is not taken."""
        stem = "-".join(re.findall(r"[^\W_]+", self.title.replace("'", "").lower()))
        stem = stem[:_LONGEST_STEM].strip("-") or self.ruleset.name
        taken = {each.name.casefold() for each in Path().iterdir()}
        name, number = stem, 1
        while file_name_fault(name) or {name, name + suffix} & taken:
            name = f"{stem}-{(number := number + 1)}"
        return Path(name + suffix)

    def deal(self) -> Game:
        """The new game, in memory. The caller saves it."""
        tables = {k: v for k, v in self.tables.items() if k != "mail" or self.channel == BY_MAIL}
        return new_game(
            self.ruleset,
            self.seats,
            path=self.free_path(),
            title=self.title,
            dialect=self.dialect,
            options=self.options,
            tables=tables,
        )

    def sign_up_post(self) -> str:
        ruleset = self.ruleset
        context = {
            "game": ruleset.name,
            "game_title": ruleset.title,
            "title": self.title,
            "player_counts": sorted(ruleset.player_counts),
            "channel": self.channel,
            "deadline_length": self.deadline,
            "house_rules": [
                {"name": key.replace("_", " "), "value": value, "help": option.help}
                for key, value in self.house_rules.items()
                if value != (option := ruleset.options[key]).default and (value or option.default)
            ],
        }
        return Renderer(ruleset.templates).render("sign-up.j2", context, self.dialect.lower())


def _plain(table: Mapping[str, Any]) -> dict[str, Any]:
    return {plain_key(key): value for key, value in table.items()}


def file_name_fault(name: str) -> str:
    """Why Windows cannot have this name. It is checked everywhere, since games get moved."""
    if re.fullmatch(r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\..*)?", name):
        return "Windows keeps that name for a device."
    if re.search(r'[<>:"|?*\\\x00-\x1f]', name):
        return 'Windows allows none of < > : " | ? * \\ in a file name. Use --title for those.'
    return ""


def seats_in_list(text: str) -> list[Seat]:
    """Players on lines or between commas, as in `1. Ann (Annie, A) <ann@example.org>`."""
    if len(text) > limits.MESSAGE_LENGTH:
        raise ModassistError("That is too long to be a list of players.")
    seats: list[Seat] = []
    for line in re.sub(r"(?i)\[/?(?:list[^\]]*|li|b|user[^\]]*)\]|\ufeff", "", text).splitlines():
        first = len(seats)
        for entry in re.findall(r'(?:"[^"]*"|\([^()]*\)|[^,;\t])+', line):
            seat = _seat(entry)
            if seat.name:
                seats.append(seat)
            elif seat.email and seats[first:] and not seats[-1].email:  # the next column
                seats[-1] = seats[-1]._replace(email=seat.email)
            elif seat.email:
                seats.append(seat._replace(name=seat.email[0].partition("@")[0]))
    if len(seats) > limits.PLAYERS:
        raise ModassistError(f"That names over {limits.PLAYERS} players. Copy the list alone.")
    return seats


def _seat(entry: str) -> Seat:
    addresses = re.findall(_ADDRESS, entry)
    name = re.sub(_LIST_MARK, "", re.sub(_ADDRESS, "", entry).strip())
    name = name.rstrip(" -–:") if addresses else name
    nicknames: Sequence[str] = ()
    if found := re.fullmatch(r"(.*\S)\s+\(([^()]*)\)", name):
        name, nicknames = found[1], nicknames_in(found[2])
    if found := re.fullmatch(r'"([^"]*)"', name):
        name = found[1]
    return Seat(tidy_name(" ".join(name.split())), nicknames, tuple(addresses))


def nicknames_in(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy_name, text.split(","))))
