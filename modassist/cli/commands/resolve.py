"""`modassist resolve`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from modassist.cli.arguments import File, complete_players, game_path
from modassist.cli.console import command_line, in_menu, next_step, on_a_terminal, say, show
from modassist.errors import NothingToResolveError, listed


def command(
    file: File = None,
    defaults: Annotated[
        bool, typer.Option("--defaults", help="Answer for those who are missing.")
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLAYER",
            help="With --defaults: only for them.",
            autocompletion=complete_players,
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the post, and change nothing.")
    ] = False,
) -> None:
    """Play the orders until a decision is needed, and print the post.

    The post and the private messages are also written to the folder beside the game.

    \b
    Examples:
      modassist resolve heist.toml
      modassist resolve heist.toml --defaults --only Cy
    """
    from modassist.exchange.next_job import is_overdue, not_understood
    from modassist.game import Game

    if only and not defaults:
        raise typer.BadParameter("--only goes with --defaults.")
    path = game_path(file)
    doubt = on_a_terminal() and not dry_run and not_understood(Game.load(path))
    if doubt:
        from modassist.cli import keys

        if not keys.confirm(f"{doubt} Resolve as things stand?"):
            raise typer.Exit(1)
    try:
        _resolve(path, defaults=defaults, only=only or [], dry_run=dry_run)
    except NothingToResolveError as error:
        game = Game.load(path)
        say(str(error))
        offer = f"The deadline has passed. Use the defaults for {listed(game.missing())}?"
        if defaults or not is_overdue(game) or not on_a_terminal():
            say(next_step(game))
            raise typer.Exit(1) from None
        if not typer.confirm(offer, err=True):
            raise typer.Exit(1) from None
        _resolve(path, defaults=True, only=[], dry_run=dry_run)


def _resolve(path: Path, *, defaults: bool, only: list[str], dry_run: bool) -> None:
    from modassist.cli.publishing import publish, say_dropped_orders, silent_step
    from modassist.exchange.handouts import handouts_before_saving
    from modassist.exchange.next_job import not_understood, unsure_lines
    from modassist.game import Game
    from modassist.store.records import Settled

    with nullcontext(Game.load(path)) if dry_run else Game.editing(path) as game:
        faults, doubt = game.faults(), not_understood(game)
        unsure, warnings = game.unsure(), unsure_lines(game, secrets=True)
        game.resolve(defaults=defaults, only=only)
        for record in unsure:
            game.keep(Settled(identity=record.identity))
        texts = handouts_before_saving(game)
    for warning in warnings:
        say(warning)
    if doubt:
        say(f"{doubt} This post goes by the orders on file.")
    if (entry := game.history[-1]).early and not in_menu.get():  # the menu has asked already
        done = "would be played" if dry_run else "was played"
        way_back = "" if dry_run else f" To take that back: {command_line('undo', path)}"
        say(
            f"The deadline has NOT come yet, and the default {done} for"
            f" {listed(entry.defaulted)}.{way_back}"
        )
    for fault in faults:
        say(str(fault))
    say_dropped_orders(game)
    if dry_run:
        if game.narrator.is_silent(game.number):
            say(silent_step(game, game.number))
        else:
            show(game.post())
        say(f"\nPrivate messages would go to: {listed(game.recipients()) or 'nobody'}.")
        again = command_line("resolve", path, "--defaults" if defaults else "")
        say(f"Nothing was changed. Next: {again}")
    else:
        publish(game, game.number, texts)
