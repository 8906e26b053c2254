"""Plays a rule case: a position and a script. The lines of a script are:

    Ann: play BANG! at Bob     a move that must be accepted; `*: ...` is a ruling
    ! Ann: play BANG! at Cy    a move that must be refused, changing nothing
    ? Bob.life = 3             a check of the moderator's status; lists compare in any order
    ? Bob.hand has Beer        the list holds this card
    ? public Bob.role = null   a check of the public view; `? Ann sees Bob.role = ...` of Ann's
    ?? waiting = Bob           a check made before the passes below
    ~ Ann: shoot bob => play BANG! at Bob     how a text is read, with nothing stored;
                               `;` separates orders, `\\n` is a line break, `refused` is no reading

Before every other line, a player whose only legal move is `pass` passes.
"""

import json
import re

import pytest
import tomli_w

from modassist import Game, OrderError

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
BANG_ROLES = ["sheriff", "outlaw", "outlaw", "renegade", "deputy", "outlaw", "deputy", "renegade"]
THREE_ROLES = ["deputy", "outlaw", "renegade"]
GANG_ROLES = {
    4: ["leader", "lackie"],
    6: ["leader", "thug", "lackie"],
    8: ["leader", "thug", "lackie", "lackie"],
}
CARD_LISTS = {"deck", "discard", "loot", "hand", "table", "investigations", "events"}
SETUP_KEYS = {"first", "phase", "godfather", "round", "deck", "discard", "loot", "investigations"}
SETUP_KEYS |= {"event", "events", "first_out"}
CASE_KEYS = SETUP_KEYS | {"name", "names", "players", "options", "rules", "script"}


def position(game, **case):
    """A game in the position that a case describes."""
    names = case.get("names") or NAMES[: case.get("players", 4)]
    assert not case.keys() - CASE_KEYS - set(names), "unknown keys in the case"
    setup = (
        {"godfather": names[0]} if game == "cash-n-guns" else {"first": names[0], "phase": "play"}
    )
    if game == "bang" and len(names) == 3:
        del setup["first"]  # the Deputy
    setup |= _with_lists({key: case[key] for key in SETUP_KEYS & case.keys()})
    setup["players"] = {
        name: _usual_seat(game, seat, len(names)) | _with_lists(case.get(name, {}))
        for seat, name in enumerate(names)
    }
    document = {
        "game": game,
        "rules": case.get("rules", 1),
        "seed": case.get("name", "a case"),
        "options": case.get("options", {}),
        "setup": setup,
        "players": [{"name": name} for name in names],
    }
    return Game.loads(tomli_w.dumps(document))


def play_case(game_name, case):
    game = position(game_name, **case)
    run_script(game, case["script"])
    assert Game.loads(game.dumps()).status() == game.status(), "the saved game replays differently"
    return game


def run_script(game, script):
    for line in filter(None, map(str.strip, script.splitlines())):
        try:
            _run_line(game, line)
        except BaseException as error:
            error.add_note(f"in the script's line: {line}")
            raise


def _run_line(game, line):
    mark, _, text = line.partition(" ")
    if mark != "??":
        while forced := [
            name for name, moves in game.status()["waiting"].items() if moves == ["pass"]
        ]:
            game.play(forced[0], "pass")
    if mark in ("?", "??"):
        _check(game, text)
    elif mark == "!":
        before = game.status()
        with pytest.raises(OrderError):
            game.play(*text.split(": ", 1))
        assert game.status() == before, "the refusal changed the game"
    elif mark == "~":
        _check_reading(game, text)
    else:
        game.play(*line.split(": ", 1))


def _items(text):
    return [] if text in ("", "none") else [item.strip() for item in text.split(",")]


def _with_lists(table):
    return {key: _items(value) if key in CARD_LISTS else value for key, value in table.items()}


def _usual_seat(game, seat, count):
    if game == "bang":
        return {
            "role": (THREE_ROLES if count == 3 else BANG_ROLES)[seat],
            "character": "none",
            "hand": [],
        }
    if game == "rival-gangs":
        gang, role = ["Red", "Blue"][seat % 2], GANG_ROLES[count][seat // 2]
        return {"gang": gang, "role": role, "character": "none", "hand": []}
    return {}


def _look_up(status, path):
    first, *rest = path.split(".")
    value = status["players"][first] if first in status["players"] else status[first]
    for key in rest:
        value = value[-1] if key == "last" else value[key]
    return list(value) if isinstance(value, dict) else value


def _is_card(found, wanted):
    return wanted in (found, found.rpartition(" ")[0])


def _check(game, text):
    viewer, sees, rest = text.partition(" sees ")
    if sees:
        status, text = game.status(viewer), rest
    else:
        status, text = game.status(public=text.startswith("public ")), text.removeprefix("public ")
    path, operator, wanted = text.split(maxsplit=2)
    assert operator in ("=", "has")
    found = _look_up(status, path)
    if isinstance(found, list):
        left = list(found)
        for card in sorted(_items(wanted), key=len, reverse=True):  # exact cards before bare names
            matches = [item for item in left if _is_card(item, card)]
            assert matches, f"found {found!r}"
            left.remove(matches[0])
        assert operator == "has" or not left, f"found {found!r}"
    elif isinstance(found, str):
        assert _is_card(found, wanted), f"found {found!r}"
    else:
        assert json.dumps(found) == wanted, f"found {found!r}"


def _check_reading(game, text):
    said, _, wanted = text.rpartition(" => ")
    player, _, words = said.partition(": ")
    read = "; ".join(game.read(player, words.replace("\\n", "\n")).orders) or "refused"
    assert re.sub(r" (10|[2-9JQKA])[SHDC]\b", "", read) == wanted, f"read as {read!r}"
