"""`modassist forum`."""

from typing import Annotated

import typer

from modassist.cli.arguments import File, game_path

command = typer.Typer(no_args_is_help=True, rich_markup_mode=None)


@command.callback()
def _forum() -> None:
    """Run a game on phpBB, MyBB, SMF, Discourse or Discord with nothing pasted.

    \b
    Examples:
      modassist forum setup heist.toml
      modassist forum check heist.toml
    """


@command.command()
def setup(
    file: File = None,
    thread: Annotated[str | None, typer.Option(metavar="URL", help="The thread's address.")] = None,
    user: Annotated[str | None, typer.Option(help="Your name on the forum.")] = None,
    handle: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER=NAME", help="A player's name there, if it is another."),
    ] = None,
) -> None:
    """Give a game its thread: sign in, match each player to an account, and write [forum].

    It asks for what it needs, and posts nothing. The password, key or token goes into this
    computer's keyring, never into a file. With no terminal, it is read from standard input.

    \b
    Examples:
      modassist forum setup heist.toml
      modassist forum setup heist.toml --thread URL --user Mod --handle Ann=ann_77
    """
    from modassist.cli import forum_setup

    forum_setup.set_up(game_path(file), thread, user, handle or [])


@command.command()
def check(file: File = None) -> None:
    """Test the sign-in, the thread, private messages and each player's account. It posts nothing.

    \b
    Example:
      modassist forum check heist.toml
    """
    from modassist.cli import forum_setup

    forum_setup.check(game_path(file))
