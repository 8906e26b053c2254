"""Nudges for all who are missing or were not understood: once for each question."""

from typing import NamedTuple

from modassist.exchange.messages import NUDGE
from modassist.exchange.outbox import owed, to_write_again
from modassist.game import Game
from modassist.store.log import HAND
from modassist.store.records import Reminded
from modassist.text import joined


class Reminders(NamedTuple):
    in_private: list[str]
    """The players whose reminder is now owed by mail or on the forum."""
    post: str
    """A reminder for the thread, if any player who is served by hand is missing."""


def not_yet_asked(game: Game) -> set[str]:
    """The mail and forum players who have not yet been sent the latest post."""
    messages = (each for each in owed(game) if each.tells_of_play and each.via != HAND)
    return {reader.name for each in messages for reader in each.readers}


def unreminded(game: Game, *, again: bool = False) -> list[str]:
    reminders = [] if again else game.log.standing(Reminded)
    reminded = {each.player for each in reminders if each.number >= game.asked_in}
    spared = reminded | not_yet_asked(game)
    return [name for name in (*game.needed(), *to_write_again(game)) if name not in spared]


def remind(game: Game, *, again: bool = False) -> Reminders:
    """Note the nudges in the log. The caller saves the game and delivers them."""
    in_private: list[str] = []
    in_thread: list[str] = []
    for name in unreminded(game, again=again):
        player = game.player(name)
        record = Reminded(player=name, via=game.route(player))
        if record.via == HAND:
            in_thread.append(name)
        else:
            in_private.append(name)
            own = f"{player.seat + 1}-"
            earlier = sum(each.identity.startswith(own) for each in game.log.of(Reminded))
            record = record.with_(answer=NUDGE, identity=f"{own}{earlier}")
        game.keep(record)
    if not in_thread:
        return Reminders(in_private, "")
    missing = [name for name in in_thread if name in game.needed()]
    unclear = [name for name in in_thread if name not in missing]
    context = game.public_context() | {"missing": missing, "unclear": unclear}
    parts = {"reminder.j2": missing, "write-again.j2": unclear}
    post = joined(game.render(template, context) for template, names in parts.items() if names)
    return Reminders(in_private, post)
