"""`modassist forum`."""

import os
import sys
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from modassist.cli.arguments import File, game_path
from modassist.cli.console import command_line, in_menu, on_a_terminal, say, show
from modassist.errors import DeliveryError, ModassistError, listed

if TYPE_CHECKING:
    from modassist.channels.forums.account import Account
    from modassist.channels.forums.addresses import Thread
    from modassist.channels.forums.site import Site
    from modassist.game import Game

_BOT = "bot"
_MAKING_A_BOT = """You need a bot of your own. At https://discord.com/developers/applications:
  1. Choose New Application, and give it a name.
  2. On its Bot page, turn on Message Content Intent.
  3. On the same page, press Reset Token, and copy the token."""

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
    from modassist.channels.forums.account import PASSWORD_VARIABLE, Account
    from modassist.channels.forums.addresses import thread_at
    from modassist.cli.mailing import report_mail
    from modassist.engine import Section
    from modassist.exchange.connecting import forum_channel
    from modassist.exchange.inbox import collect
    from modassist.game import Game
    from modassist.store.log import FORUM
    from modassist.store.message_settings import read_forum_settings

    game = Game.load(path := game_path(file))
    old, given = game.forum, _given_handles(game, handle or [])
    address = thread or _ask("The thread's address", "--thread", old and old.thread)
    place = thread_at(address if "://" in address else f"https://{address}")
    values = {"kind": place.kind, "thread": place.address}
    settings = read_forum_settings(Section({"forum": values}, (), None))
    assert settings is not None
    say(f"That is {place.kind}, at {place.root}. Have you asked its staff whether you may do this?")
    known = old.user if old and old.kind == place.kind else ""
    if place.kind in ("discord", "discourse"):
        user = user or known or _BOT  # the token or the key says whose it is
    user = user or _ask("Your name there", "--user", known or None)
    is_at_hand = os.environ.get(PASSWORD_VARIABLE) or Account(place, user).has_good_secret()
    secret = "" if is_at_hand else _secret(place)
    with closing(Account(place, user, secret)) as account:
        account.memory.forget_refusal()
        with account.signed_in() as site:
            assert site.me is not None
            account.rename(site.me.name)
            show(f"Signed in as {site.user}.")
            if os.environ.get(PASSWORD_VARIABLE):
                show(f"The {site.secret_name} comes from {PASSWORD_VARIABLE}, and was not stored.")
            elif account.keep_secret():
                show(f"The {site.secret_name} is in this computer's keyring.")
            else:
                raise DeliveryError(
                    f"This computer has no keyring that can be used, so set {PASSWORD_VARIABLE}"
                    " and run this again. Nothing was saved."
                )
            _check_until_mended(site, place)
            handles = _matched(game, site, place, given)
        settings = settings._replace(user=site.user, poll=old.poll if old else None)
        game.set_forum(settings, handles)
        _check_players(game, account, afresh=True)
        with Game.editing(path) as game:
            game.set_forum(settings, handles)
        show(f"The settings are in {path}.")
        if is_new := not game.log.cursor(FORUM):  # so that what comes next is known to be new
            report_mail(*collect(game, forum_channel(game, account)), secrets=False)
    if is_new and game.log.forum_counts_from() != game.log.dealt_at():
        say("What players wrote before now is not collected. Paste any order that is waiting.")
    if not in_menu.get():
        say(f"Next: {command_line('send', path)}, or {command_line('watch', path)}")


@command.command()
def check(file: File = None) -> None:
    """Test the sign-in, the thread, private messages and each player's account. It posts nothing.

    \b
    Example:
      modassist forum check heist.toml
    """
    from modassist.channels.forums.account import Account
    from modassist.channels.forums.addresses import thread_at
    from modassist.game import Game

    game = Game.load(game_path(file))
    if not (game.forum and game.forum.is_connected):
        again = command_line("forum setup", game.path)
        raise ModassistError(f"{game.path} has no forum to sign in to. Run: {again}")
    place = thread_at(game.forum.thread, game.forum.kind)
    with closing(Account(place, game.forum.user)) as account:
        account.memory.forget_refusal()
        with account.signed_in() as site:
            show(f"Signed in as {site.user}.")
            _check_thread(site, place)
        _check_players(game, account, afresh=False)
    show("All is well. Nothing was posted.")


def _check_until_mended(site: "Site", place: "Thread") -> None:
    from modassist.channels.forums.site import SignInError

    while True:
        try:
            return _check_thread(site, place)
        except DeliveryError as error:
            if isinstance(error, SignInError) or not on_a_terminal():
                raise
            say(str(error))
            typer.confirm("Once that is mended, try again?", True, abort=True, err=True)


def _check_thread(site: "Site", place: "Thread") -> None:
    for warning in site.check(place):
        say(f"Note: {warning}")
    next(site.posts(place), None)
    show("The thread can be read and written to.")


def _check_players(game: "Game", account: "Account", *, afresh: bool) -> None:
    from modassist.exchange.connecting import forum_channel

    channel = forum_channel(game, account)
    with account.signed_in() as site:
        members = channel.members(site, afresh=afresh)
        for seat, member in members.items():
            show(
                f"{game.seats[seat].name} is {member.name} there. {site.hindrance(member)}".strip()
            )
        for inbox in site.inboxes(list(members.values())).values():
            next(inbox, None)
        if obstacle := site.obstacle():
            raise DeliveryError(obstacle)
    show("Private messages can be read.")


def _given_handles(game: "Game", options: list[str]) -> dict[int, str]:
    pairs = [each.partition("=") for each in options]
    if not all(name.strip() for _, _, name in pairs):
        raise typer.BadParameter("Write it as PLAYER=NAME.", param_hint="--handle")
    return {game.player(player.strip()).seat: name.strip() for player, _, name in pairs}


def _matched(game: "Game", site: "Site", place: "Thread", given: dict[int, str]) -> dict[int, str]:
    """Each forum player's handle."""
    from modassist.channels import OneMessageError
    from modassist.channels.forums.members import StrangerError, match_member, match_poster

    handles, unmatched = {}, []
    for player in game.thread_readers():
        handle = given.get(player.seat) or game.seats[player.seat].handle
        while True:
            try:
                (match_member if handle else match_poster)(site, place, handle or player.name)
                handles[player.seat] = handle or player.name
                break
            except OneMessageError as error:
                doubt, guess = str(error), player.name if isinstance(error, StrangerError) else None
            if not on_a_terminal():
                say(f"{player.name}: {doubt}")
                unmatched.append(f'--handle "{player.name}={guess or "NAME"}"')
                break
            say(doubt)
            handle = _ask(f"{player.name}'s secrets go to the account", "--handle", guess)
    if unmatched:
        raise ModassistError(f"Nothing was saved. Say who is who, with {listed(unmatched)}.")
    return handles


def _ask(question: str, option: str, default: str | None = None) -> str:
    if on_a_terminal():
        return str(typer.prompt(question, default, show_default=bool(default), err=True)).strip()
    if default is None:
        raise ModassistError(f"Give {option}, or run this on a terminal to be asked.")
    return default


def _secret(place: "Thread") -> str:
    from modassist.channels.forums.account import PASSWORD_VARIABLE, site_class

    name = site_class(place.kind).secret_name
    if not on_a_terminal():
        if secret := sys.stdin.readline().rstrip("\r\n") if sys.stdin else "":
            return secret
        raise ModassistError(f"Give the {name} on standard input, or in {PASSWORD_VARIABLE}.")
    if place.kind == "discourse":
        from modassist.channels.forums.discourse_key import ask_for_key

        return ask_for_key(place.root, _visit, sys.stdin.readline)
    if place.kind == "discord":
        say(_MAKING_A_BOT)
    return str(typer.prompt(f"The {name} (not shown)", hide_input=True, err=True))


def _visit(page: str, task: str) -> None:
    import webbrowser

    say(f"This page should open in your browser:\n{page}\n{task}")
    webbrowser.open(page)
