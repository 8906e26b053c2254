"""`modassist status`."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated, Any

import typer

from modassist.cli.arguments import File, complete_players, load_game
from modassist.cli.console import command_line, deadline_line, next_step, say, show, show_table
from modassist.errors import listed
from modassist.text import one_line

if TYPE_CHECKING:
    from modassist.game import Game


def command(
    file: File = None,
    secrets: Annotated[bool, typer.Option("--secrets", help="Show every secret.")] = False,
    viewer: Annotated[
        str | None,
        typer.Option(
            "--as", metavar="PLAYER", help="Show what they know.", autocompletion=complete_players
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show the table, who is missing, and what to do next.

    It shows no secret unless you ask.

    \b
    Examples:
      modassist status heist.toml
      modassist status heist.toml --as Ann
      modassist status heist.toml --secrets --json
    """
    if secrets and viewer is not None:
        raise typer.BadParameter("Give --secrets or --as, not both.")
    game = load_game(file)
    status = game.status(viewer, public=not secrets and viewer is None)
    seen = [
        player.name
        for player in game.players
        if secrets or (viewer is not None and game.audience(viewer) is player)
    ]
    if as_json:
        print(json.dumps(status, ensure_ascii=False, indent=2))
    else:
        _show_status(game, status, seen)
        if viewer is None:
            _show_pace(game)
            _show_inbox(game, secrets)
    if viewer is None:
        for fault in game.faults():
            hidden = f"{fault.where}: {fault.player}'s order cannot be used; --secrets says why."
            say(str(fault) if secrets else hidden)
    if secrets and game.on_hold():  # the usual next step is this very command
        record = command_line("record", game.path, 'NAME "ORDER"')
        say(f"Next: mend that in the file, or replace it: {record}")
    else:
        say(next_step(game))


def _show_status(game: "Game", status: dict[str, Any], seen: list[str]) -> None:
    """`seen` are the players whose orders may be shown."""
    facts, players = game.ruleset.summary(status)
    keys = dict.fromkeys(key for row in players.values() for key in row)
    columns = [key for key in keys if any(row.get(key) is not None for row in players.values())]
    place = "over" if status["over"] else f"round {status['round']}, step {status['step']}"
    show(f"{game.title}: {place} (post {game.narrator.label(game.number)})")
    print()
    show_table(
        [
            ["Player", *map(_label, columns)],
            *([name, *(_cell(row.get(key)) for key in columns)] for name, row in players.items()),
        ]
    )
    print()
    lines = [f"{_label(key)}: {_cell(value)}" for key, value in facts.items()]
    show("\n".join([*lines, *_progress(game, status, seen)]))


def _progress(game: "Game", status: dict[str, Any], seen: list[str]) -> Iterator[str]:
    if status["over"]:
        yield f"Won by: {listed(status['winners']) or 'nobody'}"
        return
    if ready := [name for name in status["waiting"] if name not in status["missing"]]:
        yield f"Orders in: {listed(ready)}"
    yield f"Missing: {listed(status['missing']) or 'nobody'}"
    if status["upcoming"]:
        yield f"Next to answer: {listed(status['upcoming'])}"
    if status["autopilot"]:
        yield f"On autopilot: {listed(status['autopilot'])}"
    if deadline := game.deadline():
        yield deadline_line(deadline)
    for name in seen:
        if orders := game.orders_of(game.player(name)):
            yield f"{name}'s orders: {'; '.join(orders)}"


def _show_pace(game: "Game") -> None:
    from modassist.game.pace import paces

    rows = [
        [
            name,
            *map(_length, (pace.usual, max(pace.waits, default=None))),
            *map(str, (len(pace.waits), pace.missed)),
            _length(pace.waiting),
        ]
        for name, pace in paces(game).items()
        if pace.waits or pace.missed or pace.waiting is not None
    ]
    if rows and game.number:
        print()
        show_table([["Time to answer", "Usual", "Longest", "Answers", "Missed", "Waiting"], *rows])


def _show_inbox(game: "Game", secrets: bool) -> None:
    from modassist.exchange.next_job import unsure_lines

    for message in game.not_understood():
        words = f', who wrote "{one_line(message.text)}"' if secrets and message.text else ""
        show(f"Not recorded: {message.player}{words}")
    if inbox := game.inbox():
        lines = unsure_lines(game, secrets=secrets)
        show("\n".join([*lines, f"Messages in the inbox: {len(inbox)}"]))


def _length(length: timedelta | None) -> str:
    if length is None:
        return "-"
    minutes = max(length, timedelta()) / timedelta(minutes=1)
    if minutes < 90:
        return f"{minutes:.0f} min"
    return f"{minutes / 60:.0f} h" if minutes < 48 * 60 else f"{minutes / (24 * 60):.1f} days"


def _label(key: str) -> str:
    return key[:1].upper() + key[1:].replace("_", " ")


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        counts = Counter(map(str, value)).items()
        return ", ".join(f"{item} ({n})" if n > 1 else item for item, n in counts) or "-"
    return "-" if value is None else str(value)
