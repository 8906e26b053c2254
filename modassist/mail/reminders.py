"""Nudges for those who are missing: once for each question."""

from typing import NamedTuple

from modassist.deadlines import first_asked
from modassist.desk.deliveries import HAND, MAIL, mail_players, owed_by_mail
from modassist.engine import PUBLIC
from modassist.game import Game
from modassist.mail.letters import NUDGE
from modassist.store.log import still_standing


class Reminders(NamedTuple):
    by_mail: list[str]
    """Their mails are owed in the log."""
    post: str
    """For the thread, if anybody there is missing."""


def unreminded(game: Game, *, again: bool = False) -> list[str]:
    """Those who are missing, less any whose question is still on its way by mail."""
    asked_in = first_asked(game.replay, game.number)
    reminders = [] if again else still_standing(game.file.log, "reminded")
    reminded = {each.player for each in reminders if each.number >= asked_in}
    unasked = {each.recipient for each in owed_by_mail(game, held_too=True) if not each.notes}
    return [name for name in game.missing() if name not in reminded | unasked]


def remind(game: Game, *, again: bool = False) -> Reminders:
    """Note the nudges in the log. The caller saves the game and delivers them."""
    names, mailed = unreminded(game, again=again), {each.name for each in mail_players(game)}
    for name in names:
        if name in mailed:
            game.log("reminded", player=name, via=MAIL, answer=NUDGE, mail=str(len(game.file.log)))
        else:
            game.log("reminded", player=name, via=HAND)
    post = ""
    if on_the_forum := [name for name in names if name not in mailed]:
        context = game.narrator.context(game.narrator.as_it_stood(game.number), PUBLIC)
        post = game.render("reminder.j2", context | {"missing": on_the_forum})
    return Reminders([name for name in names if name in mailed], post)
