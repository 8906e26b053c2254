"""The inbox in the menu: one message at a time, settled with one key."""

from collections.abc import Collection
from pathlib import Path

from modassist.cli import keys, settling
from modassist.cli.console import show
from modassist.cli.handing_out import put_on_clipboard
from modassist.cli.sending import answer_and_finish
from modassist.errors import OrderError
from modassist.game import Game
from modassist.store.log import AWAY, UNCLEAR, is_attempt, is_unsure
from modassist.store.records import Heard


def go_through(path: Path) -> None:
    for number in Game.load(path).inbox():
        game = Game.load(path)
        if record := game.inbox().get(number):
            keys.heading("Inbox (secret)", "magenta")
            keys.tell(settling.entry_text(game, number, record))
            _settle(game, number, record)
    answer_and_finish(Game.load(path), is_an_extra=True)


def settle_new(path: Path, before: Collection[int]) -> None:
    """Ask about each attempt at an order that a paste has left in the inbox."""
    for number in Game.load(path).inbox():
        game = Game.load(path)
        if number not in before and (record := game.inbox().get(number)) and is_attempt(record):
            read = "; ".join(getattr(record, "read", ()))
            question = f'Is "{read}" what {record.player} means?'
            keys.tell(question if read else f"What does {record.player} mean?", "bold yellow")
            _settle(game, number, record)


def _settle(game: Game, number: int, record: Heard) -> None:
    while True:
        try:
            if _act(game, number, record, keys.press(_offers(record), also=[keys.ESCAPE])):
                return
        except OrderError as error:
            keys.tell(str(error), "red")


def _offers(record: Heard) -> dict[str, str]:
    offers = {str(at): offer for at, offer in enumerate(record.offers, 1)}
    if record.reason == AWAY:
        offers["y"] = "grant it"
    elif is_attempt(record) and record.reason != UNCLEAR:
        offers["y"] = "yes" if is_unsure(record) else "record it"
    offers |= {"o": "type the meaning", "l": "likely moves", "r": "reply", "d": "drop it"}
    return offers | {keys.ENTER: "later"}


def _act(game: Game, number: int, record: Heard, key: str) -> bool:
    """False if the moderator backs out, and is to be asked again."""
    meaning = ""
    if key == "o" and not (meaning := keys.type_line(f"{record.player}'s order")):
        return False
    if key == "l":
        moves = settling.likely_moves(game, record)
        if (chosen := keys.choose(f"{record.player}'s likeliest moves:", moves)) is None:
            return False
        meaning = moves[chosen]
    if meaning or key == "y" or key.isdecimal():
        offer = int(key) if key.isdecimal() else 0
        settling.accept(game.path, number, meaning, offer, keys.confirm)
    elif key == "d":
        settling.drop(game.path, [number])
    elif key == "r":
        return _reply(game, number, record)
    return True


def _reply(game: Game, number: int, record: Heard) -> bool:
    has_usual = settling.has_usual_reply(game, record)
    words = keys.type_line("Your reply" + (" (Enter asks what they mean)" if has_usual else ""))
    if not (words or has_usual):
        return False
    if text := settling.reply(game.path, number, words):
        show(text)
        put_on_clipboard(text, f"the PRIVATE reply to {record.player}")
    return True
