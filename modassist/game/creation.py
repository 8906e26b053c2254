"""Deals a new game."""

import re
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from modassist import limits
from modassist.engine import Section, fold
from modassist.engine.settings import plain_key, read_options
from modassist.errors import GameFileError, ModassistError, SettingError, did_you_mean
from modassist.game.api import Game
from modassist.rules import Ruleset
from modassist.store.disk import GameOnDisk
from modassist.store.editor import format_inline
from modassist.store.entries import values_of
from modassist.store.files import read_text
from modassist.store.game_file import GameFile, new_text
from modassist.store.layout import line_of
from modassist.store.message_settings import FOR_A_NEW_GAME
from modassist.store.parsing import parse_toml
from modassist.store.records import Dealt
from modassist.store.seats import Seat, tidy_name


def options_from_words(ruleset: Ruleset[Any], pairs: Sequence[str]) -> dict[str, Any]:
    """`KEY=VALUE` arguments as the values of `[options]`. In a list, `;` separates the items."""
    typed: dict[str, Any] = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise ModassistError(f'Write an option as KEY=VALUE, not "{pair}".')
        option = ruleset.options.get(key := plain_key(key))
        if option and not isinstance(option.default, bool | int | str):
            items = [item.strip() for item in value.split(";") if item.strip()]
            typed[key] = [*typed.get(key, ()), *items]
        else:
            typed[key] = value
    checked = read_options(typed, ruleset.options)
    return {key: checked[key] for key in typed}


def new_game(
    ruleset: Ruleset[Any],
    seats: Sequence[Seat],
    *,
    path: Path | None = None,
    title: str | None = None,
    seed: str | None = None,
    dialect: str = "bbcode",
    options: Mapping[str, Any] | None = None,
    tables: Mapping[str, Any] | None = None,
) -> Game:
    """A game in memory, which `save` writes to `path`. `tables` adds others, like `setup`."""
    settings = {
        "game": ruleset.name,
        "rules": ruleset.revision,
        "title": title or ruleset.title,
        "seed": secrets.token_hex(16) if seed is None else seed,
        "dialect": dialect.lower(),
    }
    notes = [
        f"{key} = {format_inline(option.default)}  # {option.help}"
        for key, option in ruleset.options.items()
        if key not in (options or {}) and not option.is_fixed
    ]
    players = [values_of(seat) for seat in seats]
    text = new_text(
        settings,
        {
            "options": options or {},
            "messages": FOR_A_NEW_GAME,
            **(tables or {}),
            "players": players,
        },
        notes,
    )
    try:
        game = Game(GameFile(text, str(path or "The game")), GameOnDisk(path) if path else None)
        game.refresh_form()
    except GameFileError as error:
        # There is no file yet, so a line number would only confuse.
        cause = error.__context__
        raise ModassistError(str(cause if isinstance(cause, SettingError) else error)) from None
    game.keep(Dealt(hash=game.replay.commitment))
    return game


def seat_from_words(words: str) -> Seat:
    """`Ann`, or `Ann <ann@example.org>`."""
    if found := re.fullmatch(r"(.*\S)\s+<([^<>\s]+@[^<>\s]+)>\s*", words):
        return Seat(tidy_name(found[1]), email=(found[2],))
    return Seat(tidy_name(words))


def team_members(teams: Sequence[str]) -> list[str]:
    """All who are named in `NAME=PLAYER,PLAYER` arguments."""
    return [member for words in teams for member in _team_from_words(words)[1]]


def _team_from_words(words: str) -> tuple[str, list[str]]:
    team, equals, members = words.partition("=")
    if not equals:
        raise ModassistError(f'Write a team as NAME=PLAYER,PLAYER, not "{words}".')
    return team.strip(), [member.strip() for member in members.split(",") if member.strip()]


def chosen_setup(
    ruleset: Ruleset[Any],
    seats: Sequence[Seat],
    options: Mapping[str, Any],
    teams: Sequence[str],
    path: Path | None,
) -> dict[str, Any]:
    """The `[setup]` table that this file and these teams give together."""
    setup = _setup_from_file(ruleset, seats, options, path) if path else {}
    for name, team in _team_of_each(ruleset, seats, teams).items():
        players = setup.setdefault("players", {})
        spelt = next((each for each in players if fold(each) == fold(name)), name)
        players.setdefault(spelt, {})[ruleset.team_key] = team
    return setup


def _setup_from_file(
    ruleset: Ruleset[Any], seats: Sequence[Seat], options: Mapping[str, Any], path: Path
) -> dict[str, Any]:
    """A trial deal checks it here, so that an error can name its line in the setup file."""
    text = read_text(path, limits.FILE_BYTES)
    try:
        top = Section(parse_toml(text, str(path)), (), ("setup",))
        if not (setup := top.section("setup", None).values):
            raise ModassistError(f"{path} has nothing under a heading [setup].")
        ruleset.start([seat.name for seat in seats], "trial", options, setup)
    except SettingError as error:
        if error.path[:1] in (("players",), ("options",)) and not line_of(text, error.path):
            raise  # the fault is in the other arguments
        line = line_of(text, error.path)
        raise ModassistError(f"{path}{f', line {line}' if line else ''}: {error}") from None
    return {plain_key(key): value for key, value in setup.items()}


def _team_of_each(
    ruleset: Ruleset[Any], seats: Sequence[Seat], teams: Sequence[str]
) -> dict[str, str]:
    if teams and not ruleset.team_key:
        raise ModassistError(f"{ruleset.title} has no teams to choose.")
    names = {fold(seat.name): seat.name for seat in seats}
    players: dict[str, str] = {}
    for team, members in map(_team_from_words, teams):
        for member in members:
            if (name := names.get(fold(seat_from_words(member).name))) is None:
                hint = did_you_mean(member, names.values())
                raise ModassistError(f'"{member}" is in a team, and is no player.{hint}')
            if name in players:
                raise ModassistError(f"{name} is named twice in the teams.")
            players[name] = team
    return players
