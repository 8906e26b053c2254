"""The list of commands."""

from importlib import import_module
from typing import Annotated

import typer

# In the order of the help. Each is a module of `commands`, with a `command` function, or a
# typer app of that name if it has subcommands.
COMMANDS = (
    "new",
    "record",
    "inbox",
    "status",
    "resolve",
    "post",
    "pm",
    "rules",
    "send",
    "preview",
    "picture",
    "fetch",
    "remind",
    "watch",
    "mail",
    "forum",
    "undo",
    "redo",
    "amend",
    "rule",
    "replace",
    "rename",
    "restore",
    "log",
    "reveal",
    "verify",
    "templates",
    "demo",
    "simulate",
)


def build_app(only: str | None = None) -> typer.Typer:
    """Building every command takes longer than most of them run, so build `only` the one used."""
    app = typer.Typer(
        rich_markup_mode=None,  # rich would swallow [orders] and [b]
        pretty_exceptions_enable=False,  # it could print secrets among local variables
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_root)
    for name in [only] if only in COMMANDS else COMMANDS:
        command = import_module(f"modassist.cli.commands.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Referee Cash 'n Guns, BANG! and Rival Gangs by forum or email.

    With no command, on a terminal, it opens a menu of the games in this folder. FILE may be left
    out when the folder holds one game.

    \b
    Examples:
      modassist demo
      modassist new cash-n-guns heist.toml -p Ann -p Bob -p Cy -p Di
      modassist record heist.toml Ann "BANG at bob"
      modassist resolve heist.toml
    """
    from modassist.cli.console import on_a_terminal

    if version:
        from importlib import metadata

        print(f"modassist {metadata.version('modassist')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        if not on_a_terminal():
            print(context.get_help())
            return
        from modassist.cli.menu.games import run_menu

        run_menu()
