"""The menu's screen for one game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import typer
from rich.text import Text

from modassist.cli import keys, menu_orders
from modassist.cli.app import build_app
from modassist.cli.running import carry_out
from modassist.desk.deliveries import forum_players
from modassist.desk.next_job import Job, delivery_job, next_job
from modassist.desk.restoring import choices
from modassist.engine import Player
from modassist.errors import ModassistError, listed
from modassist.game import Game
from modassist.history.undoing import can_redo
from modassist.render.picture import TEMPLATE as PICTURE_TEMPLATE
from modassist.store.disk import StaleFileError

_SEAT_KEYS = "123456789"


class _Action(NamedTuple):
    label: str
    run: Callable[[], object]


def run_command(name: str, *arguments: object, flag: str = "") -> bool:
    """Run a command as if it were typed. False if it failed, and has said why."""
    words = [name, *filter(None, [flag]), "--", *map(str, arguments)]
    return not build_app(only=name)(words, prog_name="modassist", standalone_mode=False)


def attempt(action: Callable[[], object]) -> None:
    """A refusal or Ctrl+C ends the action, and not the menu."""
    try:
        carry_out(action, lambda line: keys.tell(line, "red"))
    except (typer.Abort, KeyboardInterrupt):
        keys.tell("\nStopped.")


def job_in_menu(game: Game) -> Job:
    """A post that was never ticked off is taken as handed out once a player has answered it."""
    log = game.file.log
    answered = any(each.kind == "received" and each.number == game.number for each in log)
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
            for key, player in zip(_SEAT_KEYS, game.table.players, strict=False)
            if not game.table.over
        }
        if (usual := _key_for(job)) in actions:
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
        attempt(lambda: run_command("restore", path))
        with suppress(ModassistError):
            return Game.load(path)
        return None
    except ModassistError as error:
        keys.tell(str(error), "red")
        return None


def _actions(game: Game, path: Path) -> dict[str, _Action]:
    """Those that make sense for this game now, by key."""
    playing, mail = not game.table.over, game.file.mail is not None
    untold = len(game.file.history) > game.number

    def command(name: str) -> Callable[[], object]:
        return partial(run_command, name, path)

    possible = (
        ("p", "paste messages", partial(menu_orders.paste, path), playing),
        ("t", "paste the thread", partial(menu_orders.paste, path, thread=True), playing),
        ("o", "type an order", partial(menu_orders.type_order, path), playing),
        ("f", "fetch mail", command("fetch"), playing and mail),
        ("v", "view orders", partial(menu_orders.show_orders, path), playing),
        ("r", "resolve", partial(_run_and_hand_out, "resolve", path), playing or untold),
        ("d", "use defaults", partial(_use_defaults, path), playing),
        ("m", "remind by mail", command("remind"), playing and mail),
        ("h", "hand out" if forum_players(game) else "send mail", command("send"), True),
        ("w", "preview", command("preview"), True),
        ("i", "picture", command("picture"), game.renderer.has(PICTURE_TEMPLATE)),
        ("s", "status", command("status"), True),
        ("x", "ruling", partial(_rule, path), playing),
        ("n", "substitute", partial(_replace, path), playing),
        ("a", "amend a move", partial(_amend, path), game.number > 0),
        ("u", "undo", partial(_undo, path, game.number), bool(game.file.history)),
        ("z", "redo", partial(_run_and_hand_out, "redo", path), can_redo(game)),
        ("e", "reveal secrets", partial(_reveal, path), not playing),
    )
    return {key: _Action(label, run) for key, label, run, offered in possible if offered}


def _key_for(job: Job) -> str:
    if job.flags == "--defaults":
        return "d"
    by_command = {"send": "h", "resolve": "r", "status": "v", "fetch": "f", "reveal": "e"}
    return by_command.get(job.command, "p")


def _show_game(game: Game, path: Path, job: Job) -> None:
    keys.heading(f"{game.title} ({path.name}), post {game.number}")
    if not game.table.over:
        keys.tell(game.ruleset.hint(game.table), "dim")
        needed = game.needed()
        keys.show_columns([_seat(game, each, each.name in needed) for each in game.table.players])
        keys.tell("A player's number reads the clipboard as their message.", "dim")
    if deadline := game.deadline():
        keys.tell(f"Deadline: {deadline:%A} {deadline.day} {deadline:%B, %H:%M %Z}")
    keys.tell(f"\n{job.summary}.", "bold")


def _seat(game: Game, player: Player, needed: bool) -> Text:
    has_key = player.seat < len(_SEAT_KEYS)
    cell = keys.labelled(_SEAT_KEYS[player.seat] if has_key else "p", player.name)
    if needed:
        cell.append(" waiting", "yellow")
    elif player.autopilot:
        cell.append(" autopilot", "dim")
    elif player.seat in game.replay.marks[-1].asked:
        cell.append(" in", "green")
    return cell


def _use_defaults(path: Path) -> None:
    needed = Game.load(path).needed()
    if not needed:
        keys.tell("Nobody is missing.")
    elif keys.confirm(f"Play the default for {listed(needed)}?"):
        _run_and_hand_out("resolve", path, flag="--defaults")


def _rule(path: Path) -> None:
    from modassist.engine.rulings import FORMS

    keys.tell(f"Rulings: {'; '.join((*Game.load(path).table.ruling_forms, *FORMS))}", "dim")
    if ruling := keys.type_line("Ruling"):
        _run_and_hand_out("rule", path, ruling)


def _replace(path: Path) -> None:
    leaver = menu_orders.choose_player(Game.load(path), "Who is leaving?")
    if leaver and (name := keys.type_line(f"Who takes over from {leaver.name}")):
        _run_and_hand_out("replace", path, leaver.name, name)


def _amend(path: Path) -> None:
    player = menu_orders.choose_player(Game.load(path), "Whose move was recorded wrongly?")
    if player and (move := keys.type_line(f"The move that {player.name} really made")):
        _run_and_hand_out("amend", path, player.name, move)


def _undo(path: Path, number: int) -> None:
    if keys.confirm(f"Take back the last step? The game stands at post {number}."):
        _run_and_hand_out("undo", path)


def _reveal(path: Path) -> None:
    if keys.confirm("Write the closing post, with every secret?"):
        _run_and_hand_out("reveal", path)


def _run_and_hand_out(name: str, path: Path, *arguments: str, flag: str = "") -> None:
    if run_command(name, path, *arguments, flag=flag) and delivery_job(Game.load(path)):
        run_command("send", path)
