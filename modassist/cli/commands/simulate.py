"""`modassist simulate`."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from modassist import limits
from modassist.cli.arguments import Options, SetupFile, Teams, complete_games
from modassist.cli.console import say, show, show_table
from modassist.cli.progress import progress_bar
from modassist.errors import listed

_USUAL_PLAYERS = 6
_MOST_GAMES = 1_000_000
_SEEDS_SHOWN = 3
_WAYS = {"singly": "one question at a time", "with_orders": "queued and standing orders"}


def command(
    game: Annotated[
        str, typer.Argument(metavar="GAME", help="The game to play.", autocompletion=complete_games)
    ],
    games: Annotated[
        int, typer.Option("--games", "-n", metavar="N", min=1, max=_MOST_GAMES, help="How many.")
    ] = 1000,
    players: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=limits.PLAYERS, help="How many seats.")
    ] = None,
    player: Annotated[
        list[str] | None,
        typer.Option("--player", "-p", metavar="NAME", help="Or name each seat, as for `new`."),
    ] = None,
    option: Options = None,
    gang: Teams = None,
    setup: SetupFile = None,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same report.")] = None,
    sample: Annotated[
        int,
        typer.Option(metavar="N", min=0, help="How many are played again with standing orders."),
    ] = 50,
    messages: Annotated[
        int,
        typer.Option(metavar="N", min=0, help="How many have their pastes and mails counted."),
    ] = 1,
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", metavar="N", min=1, help="Default: every core.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Let bots play many games, and report who wins, game length, waits and messages.

    A wait is a point at which the game cannot go on until somebody sends something new.

    \b
    Examples:
      modassist simulate GAME --games 5000 --players 7
      modassist simulate GAME --option KEY=VALUE --seed trial --json
    """
    import secrets

    from modassist.game.creation import (
        chosen_setup,
        new_game,
        options_from_words,
        seat_from_words,
        team_members,
    )
    from modassist.rules import find_ruleset
    from modassist.simulate.bots import bot_names
    from modassist.simulate.report import report
    from modassist.simulate.runner import Experiment, simulate

    ruleset = find_ruleset(game)
    if player and players not in (None, len(player)):
        raise typer.BadParameter("Give --players or --player, not both.")
    in_teams = team_members(gang or ())
    names = player or (None if players else in_teams) or bot_names(ruleset, players, _USUAL_PLAYERS)
    seats = [seat_from_words(name) for name in names]
    options = options_from_words(ruleset, option or ())
    fixed = chosen_setup(ruleset, seats, options, gang or (), setup)
    new_game(ruleset, seats, options=options, tables={"setup": fixed})  # refuses what `new` does
    seed = secrets.token_hex(4) if seed is None else seed
    names = [seat.name for seat in seats]
    experiment = Experiment(ruleset.name, names, options, fixed, seed, games, min(sample, games))
    experiment = experiment._replace(counted=min(messages, games))
    with progress_bar("Bots are playing") as progress:
        figures = report(experiment, *simulate(experiment, jobs, progress))
    if as_json:
        print(json.dumps(figures, ensure_ascii=False, indent=2))
    else:
        show_report(ruleset.title, figures)
    for way, waits in figures["waits"].items():
        if seeds := waits["unfinished_seeds"][:_SEEDS_SHOWN]:
            say(f"Unfinished with {_WAYS[way]}: {waits['unfinished']}, such as {listed(seeds)}.")


def show_report(title: str, figures: dict[str, Any]) -> None:
    rules = "".join(f", {key}={value}" for key, value in figures["options"].items())
    show(
        f"{title}: {figures['games']:,} games between {len(figures['players'])} bots{rules},"
        f" seed {figures['seed']}\n"
        f"Unfinished after {figures['move_limit']:,} moves, and left out below:"
        f" {figures['unfinished']:,}. Won by nobody: {figures['no_winner']:,}.\n"
        "Intervals are 95%. The figures come from bots; people play differently."
    )
    for rows in _tables(figures):
        if len(rows) > 1:
            print()
            show_table(rows)
    if defaults := figures["waits"]["with_orders"]["defaults"]:
        show(f"\nDefaults played for bots whose orders gave no move: {defaults:,}.")


def _tables(figures: dict[str, Any]) -> Iterator[list[list[str]]]:
    for trait, values in figures["wins"].items():
        ranked = list(values.items())
        if trait != "seat":
            ranked.sort(key=lambda each: -each[1]["rate"])
        rows = [[value, *_rate_cells(rate)] for value, rate in ranked]
        yield [[f"Wins by {trait}", "Won", "Played", "Rate", "Interval"], *rows]
    for group, items in figures["rates"].items():
        yield _rates_table(group, items)
    rows = [
        [name, *_mean_cells(spread), f"{spread['median']:g}", f"{spread['min']} to {spread['max']}"]
        for name, spread in figures["length"].items()
    ]
    yield [["Game length", "Mean", "Interval", "Median", "Range"], *rows]
    yield _waits_table(figures["waits"])
    yield _messages_table(figures["messages"])


def _rates_table(group: str, items: dict[str, Any]) -> list[list[str]]:
    """A row for each item, with two columns for each thing that is counted of it."""
    parts = sorted({part for rates in items.values() for part in rates})
    headers = [cell for part in parts for cell in (part.capitalize(), "Interval")]
    rows = [[group[:1].upper() + group[1:], "Out of", *headers]]
    for item, rates in items.items():
        row = [item, f"{next(iter(rates.values()))['of']:,}"]
        for part in parts:
            row += _rate_cells(rates[part])[2:] if part in rates else ["", ""]
        rows.append(row)
    return rows


def _waits_table(ways: dict[str, Any]) -> list[list[str]]:
    rows = [["Waits", "Games", "Per game", "Interval", "Most", "Per turn"]]
    for way, waits in ways.items():
        if spread := waits["per_game"]:
            finished = f"{waits['games'] - waits['unfinished']:,}"
            per_turn = f"{waits['per_turn'] or 0:.2f}"
            rows.append([_WAYS[way], finished, *_mean_cells(spread), str(spread["max"]), per_turn])
    has_turns = any(waits["per_turn"] for waits in ways.values())
    return rows if has_turns else [row[:-1] for row in rows]


def _messages_table(ways: dict[str, Any]) -> list[list[str]]:
    rows = [["Messages", "Games", "Posts", "Pastes", "Mails each", "Per post"]]
    for way, means in ways.items():
        if means:
            cells = [f"{means[key]:.1f}" for key in ("posts", "pastes", "mails_per_player")]
            per_post = f"{means['mails_per_player_and_post']:.2f}"
            rows.append([_WAYS[way], f"{means['games']:,}", *cells, per_post])
    return rows


def _rate_cells(rate: dict[str, Any]) -> list[str]:
    interval = f"{rate['low']:.1%} to {rate['high']:.1%}"
    return [f"{rate['count']:,}", f"{rate['of']:,}", f"{rate['rate']:.1%}", interval]


def _mean_cells(spread: dict[str, Any]) -> list[str]:
    return [f"{spread['mean']:.1f}", f"{spread['low']:.1f} to {spread['high']:.1f}"]
