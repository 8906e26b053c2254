"""Deals a new game."""

import re
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from modassist.engine import fold
from modassist.engine.settings import plain_key, read_options
from modassist.errors import GameFileError, ModassistError, SettingError, did_you_mean
from modassist.game import Game
from modassist.rules import Ruleset
from modassist.store.disk import GameOnDisk
from modassist.store.editor import format_inline
from modassist.store.entries import values_of
from modassist.store.game_file import GameFile, new_text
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
    """A game in memory, which `save` writes to `path`. `tables` are more, such as `setup`."""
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
        if key not in (options or {})
    ]
    players = [values_of(seat) for seat in seats]
    text = new_text(
        settings, {"options": options or {}, **(tables or {}), "players": players}, notes
    )
    try:
        game = Game(GameFile(text, str(path or "The game")), GameOnDisk(path) if path else None)
        game.refresh_form()
    except GameFileError as error:
        # There is no file yet, so a line number would only confuse.
        cause = error.__context__
        raise ModassistError(str(cause if isinstance(cause, SettingError) else error)) from None
    game.log("dealt")
    return game


def seat_from_words(words: str) -> Seat:
    """`Ann`, or `Ann <ann@example.org>`."""
    if found := re.fullmatch(r"(.*\S)\s+<([^<>\s]+@[^<>\s]+)>\s*", words):
        return Seat(tidy_name(found[1]), email=(found[2],))
    return Seat(tidy_name(words))


def team_setup(
    ruleset: Ruleset[Any], seats: Sequence[Seat], teams: Sequence[str]
) -> dict[str, Any]:
    """`NAME=PLAYER,PLAYER` arguments as a `[setup]` table."""
    if teams and not ruleset.team_key:
        raise ModassistError(f"{ruleset.title} has no teams to choose.")
    names = {fold(seat.name): seat.name for seat in seats}
    players: dict[str, Any] = {}
    for words in teams:
        team, equals, members = words.partition("=")
        if not equals:
            raise ModassistError(f'Write a team as NAME=PLAYER,PLAYER, not "{words}".')
        for member in members.split(","):
            if (name := names.get(fold(member))) is None:
                hint = did_you_mean(member, names.values())
                raise ModassistError(f'"{member}" is in a team, and is no player.{hint}')
            if name in players:
                raise ModassistError(f"{name} is named twice in the teams.")
            players[name] = {ruleset.team_key: team.strip()}
    return {"players": players} if players else {}
