"""The menu's screen for one game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Concatenate, NamedTuple, ParamSpec

import typer
from rich.text import Text

from modassist.cli import keys
from modassist.cli.commands import (
    amend,
    fetch,
    forum,
    picture,
    preview,
    redo,
    remind,
    replace,
    resolve,
    restore,
    reveal,
    rule,
    send,
    status,
    undo,
)
from modassist.cli.console import deadline_line
from modassist.cli.handing_out import put_on_clipboard
from modassist.cli.menu import inbox as menu_inbox
from modassist.cli.menu import orders as menu_orders
from modassist.cli.running import carry_out
from modassist.engine import Player
from modassist.errors import ModassistError, listed
from modassist.exchange.next_job import Job, delivery_job, next_job
from modassist.exchange.reminders import unreminded
from modassist.game import Game
from modassist.game.reference import ALL_RULES, Reference
from modassist.game.restoring import choices
from modassist.game.undoing import can_redo
from modassist.render.picture import TEMPLATE as PICTURE_TEMPLATE
from modassist.store.disk import StaleFileError
from modassist.store.log import FORUM, HAND

_SEAT_KEYS = "123456789"
_KEY_FOR_JOB = {
    "send": "h",
    "resolve": "r",
    "status": "v",
    "fetch": "f",
    "reveal": "e",
    "inbox": "b",
}
P = ParamSpec("P")


class _Action(NamedTuple):
    label: str
    run: Callable[[], object]


def attempt(action: Callable[[], object]) -> None:
    """Run an action. An error or Ctrl+C ends only the action, and the menu goes on."""
    try:
        with suppress(typer.Exit):  # the command has already said why
            carry_out(action, lambda line: keys.tell(line, "red"))
    except (typer.Abort, KeyboardInterrupt):
        keys.tell("\nStopped.")


def job_in_menu(game: Game) -> Job:
    """A post that was never ticked off is taken as handed out once a player has answered it."""
    answered = game.log.orders_after(game.number)
    return (None if answered else delivery_job(game)) or next_job(game)


def run_game(path: Path) -> bool:
    """False if the moderator quits; True if they go back to the list of games."""
    while game := _load(path):
        job = job_in_menu(game)
        _show_game(game, path, job)
        actions = _actions(game, path)
        offers = {key: action.label for key, action in actions.items()}
        seats = {
            key: _Action(player.name, partial(menu_orders.paste_from, path, player.name))
            for key, player in zip(_SEAT_KEYS, game.players, strict=False)
            if not game.over
        }
        usual = "d" if job.flags == "--defaults" else _KEY_FOR_JOB.get(job.command, "p")
        if usual in actions:
            actions[keys.ENTER] = actions[usual]
            keys.show_columns([keys.labelled(keys.ENTER, offers[usual])])
        offers |= {"g": "games", "q": "quit"}
        key = keys.press(offers, also=[*actions, *seats, keys.ESCAPE])
        if key in ("g", "q", keys.ESCAPE):
            return key != "q"
        attempt((actions | seats)[key].run)
    return True


def _load(path: Path) -> Game | None:
    try:
        return Game.load(path)
    except StaleFileError as error:
        if not choices(path):  # or else `restore` says what each version has, and asks
            keys.tell(str(error).partition(" Close the editor")[0], "red")
            if not keys.confirm("Close the editor. Restore what is missing? Your edits stay."):
                return None
        attempt(lambda: restore.command(path))
        with suppress(ModassistError):
            return Game.load(path)
        return None
    except ModassistError as error:
        keys.tell(str(error), "red")
        return None


def _actions(game: Game, path: Path) -> dict[str, _Action]:
    """The actions that make sense for this game now, by key."""
    playing, online, by_hand = not game.over, game.is_connected, game.reached_by(HAND)
    on_forum, inbox = bool(game.reached_by(FORUM)), game.inbox()
    possible: tuple[tuple[str, str, Callable[[Path], object], bool], ...] = (
        ("p", "paste messages", menu_orders.paste, playing),
        ("t", "paste the thread", partial(menu_orders.paste, thread=True), playing),
        ("o", "type an order", menu_orders.type_order, playing),
        ("f", "fetch" if on_forum else "fetch mail", fetch.command, playing and online),
        ("b", f"inbox ({len(inbox)})", menu_inbox.go_through, bool(inbox)),
        ("v", "view orders", menu_orders.show_orders, playing),
        ("r", "resolve", _then_hand_out(resolve.command), playing or game.has_open_entry),
        ("d", "use defaults", _use_defaults, playing),
        ("m", "remind", _remind, playing),
        ("h", "hand out" if by_hand else "send" if on_forum else "send mail", send.command, True),
        ("k", "send by hand", partial(send.command, by_hand=True), on_forum),
        ("w", "preview", preview.command, True),
        ("i", "picture", picture.command, game.renderer.has(PICTURE_TEMPLATE)),
        ("s", "status", status.command, True),
        ("?", "look up", _look_up, True),
        ("x", "ruling", _rule, playing),
        ("n", "substitute", _replace, playing),
        ("a", "amend a move", _amend, game.number > 0),
        ("u", "undo", _undo, bool(game.history)),
        ("z", "redo", _then_hand_out(redo.command), can_redo(game)),
        ("e", "reveal secrets", _reveal, not playing),
        ("l", "forum setup", forum.setup, playing and bool(game.thread_readers())),
        ("c", "forum check", forum.check, on_forum),
    )
    return {
        key: _Action(label, partial(run, path)) for key, label, run, offered in possible if offered
    }


def _show_game(game: Game, path: Path, job: Job) -> None:
    keys.heading(f"{game.title} ({path.name}), post {game.narrator.label(game.number)}")
    if not game.over:
        keys.tell(game.hint(), "dim")
        needed = game.needed()
        keys.show_columns([_seat(game, each, each.name in needed) for each in game.players])
        keys.tell("A player's number reads the clipboard as their message.", "dim")
    if deadline := game.deadline():
        keys.tell(deadline_line(deadline))
    if inbox := game.inbox():
        writers = listed(dict.fromkeys(each.player for each in inbox.values()))
        keys.tell(f"In the inbox: {writers}", "yellow")
    keys.tell(f"\n{job.summary}.", "bold")


def _seat(game: Game, player: Player, needed: bool) -> Text:
    has_key = player.seat < len(_SEAT_KEYS)
    cell = keys.labelled(_SEAT_KEYS[player.seat] if has_key else "p", player.name)
    if any(each.player == player.name for each in game.not_understood()):
        cell.append(" not recorded", "red")
    elif any(each.player == player.name for each in game.unsure()):
        cell.append(" unsure", "yellow")
    elif needed:
        cell.append(" waiting", "yellow")
    elif player.autopilot:
        cell.append(" autopilot", "dim")
    elif player.seat in game.replay.checkpoints[-1].asked:
        cell.append(" in", "green")
    return cell


def _use_defaults(path: Path) -> None:
    game = Game.load(path)
    early = "The deadline has NOT come yet. " if game.is_before_deadline() else ""
    if not (needed := game.needed()):
        keys.tell("Nobody is missing.")
    elif keys.confirm(f"{early}Play the default for {listed(needed)}?"):
        _then_hand_out(resolve.command)(path, defaults=True)


def _remind(path: Path) -> None:
    game = Game.load(path)
    reminded = [] if unreminded(game) else unreminded(game, again=True)
    if not reminded or keys.confirm(f"{listed(reminded)} had a reminder already. Give another?"):
        remind.command(path, again=bool(reminded))


def _look_up(path: Path) -> None:
    word = keys.type_line("Card, character or role (Enter for the rules)")
    game = Game.load(path)
    reference, words = Reference.of(game), [word or ALL_RULES]
    keys.tell(reference.answer(words, "text"))
    put_on_clipboard(reference.answer(words, game.dialect), "this answer")


def _rule(path: Path) -> None:
    keys.tell(f"Rulings: {'; '.join(Game.load(path).ruling_forms())}", "dim")
    if ruling := keys.type_line("Ruling"):
        _then_hand_out(rule.rule)(path, ruling)


def _replace(path: Path) -> None:
    leaver = menu_orders.choose_player(Game.load(path), "Who is leaving?")
    if leaver and (name := keys.type_line(f"Who takes over from {leaver.name}")):
        _then_hand_out(replace.replace)(path, leaver.name, name)


def _amend(path: Path) -> None:
    player = menu_orders.choose_player(Game.load(path), "Whose move was recorded wrongly?")
    if player and (move := keys.type_line(f"The move that {player.name} really made")):
        _then_hand_out(amend.amend)(path, player.name, move)


def _undo(path: Path) -> None:
    game = Game.load(path)
    post = game.narrator.label(game.number)
    if keys.confirm(f"Take back the last step? The game stands at post {post}."):
        _then_hand_out(undo.command)(path)


def _reveal(path: Path) -> None:
    if keys.confirm("Write the closing post, with every secret?"):
        _then_hand_out(reveal.command)(path)


def _then_hand_out(
    change: Callable[Concatenate[Path, P], None],
) -> Callable[Concatenate[Path, P], None]:
    def both(path: Path, /, *arguments: P.args, **options: P.kwargs) -> None:
        change(path, *arguments, **options)
        if delivery_job(Game.load(path)):
            send.command(path)

    return both
