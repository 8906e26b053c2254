"""The questions that `mail setup` and `forum setup` ask."""

import sys

import typer

from modassist.cli.console import on_a_terminal
from modassist.errors import ModassistError


def ask(question: str, option: str, default: str | None = None) -> str:
    """With no terminal it returns the default, or says which option gives the answer."""
    if on_a_terminal():
        return str(typer.prompt(question, default, show_default=bool(default), err=True)).strip()
    if default is None:
        raise ModassistError(f"Give {option}, or run this on a terminal to be asked.")
    return default


def ask_secret(name: str, other_ways: str) -> str:
    """With no terminal it is read from a pipe, and never from keys that would show it."""
    if on_a_terminal():
        return str(typer.prompt(f"The {name} (not shown)", hide_input=True, err=True))
    is_piped = sys.stdin and not sys.stdin.isatty()
    if is_piped and (secret := sys.stdin.readline().rstrip("\r\n")):
        return secret
    raise ModassistError(f"Give the {name} on standard input, {other_ways}.")
