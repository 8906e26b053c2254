"""`modassist inbox`."""

from pathlib import Path
from typing import Annotated

import typer

from modassist.cli.arguments import game_path, split_file
from modassist.cli.console import command_line, next_step, say, show


def _number(help_text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="N", help=help_text, show_default=False)
    return option


def command(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE] [TEXT]", show_default=False)
    ] = None,
    accept: Annotated[
        int | None, _number("Take its first offer, confirm it, or grant what it asks.")
    ] = None,
    offer: Annotated[int | None, _number("With --accept: another of its offers.")] = None,
    meaning: Annotated[
        str, typer.Option(metavar="ORDER", help="With --accept: what it means.", show_default=False)
    ] = "",
    remember: Annotated[
        bool, typer.Option("--remember", help="With --accept: keep its nickname or address.")
    ] = False,
    drop: Annotated[list[int] | None, _number("Forget it, with any unsure order in it.")] = None,
    reply: Annotated[
        int | None, _number("Answer it with TEXT. With none, ask the player what they meant.")
    ] = None,
    moves: Annotated[int | None, _number("List the legal moves that it may mean.")] = None,
) -> None:
    """List the messages that wait for you, or settle one. This shows what players wrote.

    They are orders that are unsure, unclear or held, and questions, notes and requests.

    \b
    Examples:
      modassist inbox heist.toml
      modassist inbox heist.toml --accept 2
      modassist inbox heist.toml --accept 2 --meaning "bang BigAl77" --remember
      modassist inbox heist.toml --reply 3 "Yes, a clip can be kept."
      modassist inbox heist.toml --drop 4
    """
    from modassist.cli import settling
    from modassist.cli.sending import answer_and_finish
    from modassist.game import Game

    if sum(each is not None for each in (accept, drop or None, reply, moves)) > 1:
        raise typer.BadParameter("Give one of --accept, --drop, --reply and --moves.")
    if accept is None and (meaning or remember or offer is not None):
        raise typer.BadParameter("--meaning, --offer and --remember go with --accept.")
    if reply is None and words and words[1:]:
        raise typer.BadParameter("TEXT goes with --reply.")
    if reply is None:
        path, text = game_path(Path(words[0]) if words else None), list[str]()
    else:
        path, text = split_file(words)
    if accept is not None:
        settling.accept(path, accept, meaning, offer, remember=remember)
    elif drop:
        settling.drop(path, drop)
    elif reply is None:
        _show(path, moves)
        return
    elif to_paste := settling.reply(path, reply, " ".join(text)):
        show(to_paste)
    answer_and_finish(Game.load(path), is_an_extra=True)


def _show(path: Path, moves_for: int | None) -> None:
    from modassist.cli.settling import likely_moves, show_waiting
    from modassist.exchange.settling import find
    from modassist.game import Game

    game = Game.load(path)
    if moves_for is not None:
        show("\n".join(likely_moves(game, find(game, moves_for))) or "They have no move to make.")
        say(f'Next: {command_line("inbox", path, f"--accept {moves_for} --meaning")} "ORDER"')
        return
    show_waiting(game, inbox := game.inbox())
    if inbox:
        say(f'Next: {command_line("inbox", path)} --accept N, --drop N or --reply N "TEXT"')
    else:
        say(f"Nothing waits for you. {next_step(game)}")
