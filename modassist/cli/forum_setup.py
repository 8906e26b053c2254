"""Gives a game its forum thread, and checks the sign-in and the players' accounts."""

import os
import sys
import webbrowser
from contextlib import closing
from pathlib import Path

import typer

from modassist.channels import OneMessageError
from modassist.channels.forums.account import PASSWORD_VARIABLE, ForumAccount, site_class
from modassist.channels.forums.addresses import Thread, thread_at
from modassist.channels.forums.members import StrangerError, match_member, match_poster
from modassist.channels.forums.site import SignInError, Site
from modassist.cli.console import command_line, in_menu, on_a_terminal, say, show
from modassist.cli.prompts import ask, ask_secret
from modassist.cli.sending import show_reports
from modassist.engine import Section
from modassist.errors import DeliveryError, ModassistError, listed
from modassist.exchange.connections import forum_channel
from modassist.exchange.inbox import collect
from modassist.game import Game
from modassist.store.log import FORUM
from modassist.store.message_settings import read_forum_settings

_BOT = "bot"
_MAKING_A_BOT = """You need a bot of your own. At https://discord.com/developers/applications:
  1. Choose New Application, and give it a name.
  2. On its Bot page, turn on Message Content Intent.
  3. On the same page, press Reset Token, and copy the token."""


def set_up(path: Path, address: str | None, user: str | None, handle_options: list[str]) -> None:
    game = Game.load(path)
    old, given = game.forum, _given_handles(game, handle_options)
    address = address or ask("The thread's address", "--thread", old and old.thread)
    thread = thread_at(address if "://" in address else f"https://{address}")
    values = {"kind": thread.kind, "thread": thread.address}
    settings = read_forum_settings(Section({"forum": values}, (), None))
    assert settings is not None
    say(
        f"That is {thread.kind}, at {thread.root}. Have you asked its staff whether you may do"
        " this?"
    )
    known = old.user if old and old.kind == thread.kind else ""
    if thread.kind in ("discord", "discourse"):
        user = user or known or _BOT  # the token or the key says whose it is
    user = user or ask("Your name there", "--user", known or None)
    is_at_hand = os.environ.get(PASSWORD_VARIABLE) or ForumAccount(thread, user).has_good_secret()
    secret = "" if is_at_hand else _secret(thread)
    with closing(ForumAccount(thread, user, secret)) as account:
        account.state.forget_refusal()
        with account.signed_in() as site:
            account.rename(site.me.name)
            show(f"Signed in as {site.user}.")
            if os.environ.get(PASSWORD_VARIABLE):
                show(f"The {site.secret_name} comes from {PASSWORD_VARIABLE}, and was not stored.")
            else:
                account.keep_secret()
                show(f"The {site.secret_name} is in this computer's keyring.")
            _check_until_mended(site, thread)
            handles = _matched_handles(game, site, thread, given)
        settings = settings._replace(user=site.user, poll=old.poll if old else None)
        game.set_forum(settings, handles)
        _check_players(game, account, afresh=True)
        with Game.editing(path) as game:
            game.set_forum(settings, handles)
        show(f"The settings are in {path}.")
        if is_new := not game.log.cursor(FORUM):  # so that what comes next is known to be new
            show_reports(*collect(game, forum_channel(game, account)), secrets=False)
    if is_new and game.log.forum_counts_from() != game.log.dealt_at():
        say("What players wrote before now is not collected. Paste any order that is waiting.")
    if not in_menu.get():
        say(f"Next: {command_line('send', path)}, or {command_line('watch', path)}")


def check(path: Path) -> None:
    game = Game.load(path)
    if not (game.forum and game.forum.is_connected):
        again = command_line("forum setup", game.path)
        raise ModassistError(f"{game.path} has no forum to sign in to. Run: {again}")
    thread = thread_at(game.forum.thread, game.forum.kind)
    with closing(ForumAccount(thread, game.forum.user)) as account:
        account.state.forget_refusal()
        with account.signed_in() as site:
            show(f"Signed in as {site.user}.")
            _check_thread(site, thread)
        _check_players(game, account, afresh=False)
    show("All is well. Nothing was posted.")


def _check_until_mended(site: Site, thread: Thread) -> None:
    while True:
        try:
            return _check_thread(site, thread)
        except DeliveryError as error:
            if isinstance(error, SignInError) or not on_a_terminal():
                raise
            say(str(error))
            typer.confirm("Once that is mended, try again?", True, abort=True, err=True)


def _check_thread(site: Site, thread: Thread) -> None:
    for warning in site.check(thread):
        say(f"Note: {warning}")
    next(site.posts(thread), None)
    show("The thread can be read and written to.")


def _check_players(game: Game, account: ForumAccount, *, afresh: bool) -> None:
    channel = forum_channel(game, account)
    with account.signed_in() as site:
        members = channel.members(site, afresh=afresh)
        for seat, member in members.items():
            warning = site.why_unreachable(member)
            show(f"{game.seats[seat].name} is {member.name} there. {warning}".strip())
        for inbox in site.inboxes(list(members.values())).values():
            next(inbox, None)
        if inbox_problem := site.inbox_problem():
            raise DeliveryError(inbox_problem)
    show("Private messages can be read.")


def _given_handles(game: Game, options: list[str]) -> dict[int, str]:
    pairs = [each.partition("=") for each in options]
    if not all(name.strip() for _, _, name in pairs):
        raise typer.BadParameter("Write it as PLAYER=NAME.", param_hint="--handle")
    return {game.player(player.strip()).seat: name.strip() for player, _, name in pairs}


def _matched_handles(
    game: Game, site: Site, thread: Thread, given: dict[int, str]
) -> dict[int, str]:
    """Each forum player's handle."""
    handles, unmatched = {}, []
    for player in game.thread_readers():
        handle = given.get(player.seat) or game.seats[player.seat].handle
        while True:
            try:
                (match_member if handle else match_poster)(site, thread, handle or player.name)
                handles[player.seat] = handle or player.name
                break
            except OneMessageError as error:
                doubt, guess = str(error), player.name if isinstance(error, StrangerError) else None
            if not on_a_terminal():
                say(f"{player.name}: {doubt}")
                unmatched.append(f'--handle "{player.name}={guess or "NAME"}"')
                break
            say(doubt)
            handle = ask(f"{player.name}'s secrets go to the account", "--handle", guess)
    if unmatched:
        raise ModassistError(f"Nothing was saved. Say who is who, with {listed(unmatched)}.")
    return handles


def _secret(thread: Thread) -> str:
    if on_a_terminal() and thread.kind == "discourse":
        from modassist.channels.forums.discourse_key import ask_for_key

        return ask_for_key(thread.root, _visit, sys.stdin.readline)
    if on_a_terminal() and thread.kind == "discord":
        say(_MAKING_A_BOT)
    return ask_secret(site_class(thread.kind).secret_name, f"or in {PASSWORD_VARIABLE}")


def _visit(page: str, task: str) -> None:
    say(f"This page should open in your browser:\n{page}\n{task}")
    webbrowser.open(page)
