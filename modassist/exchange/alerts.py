"""Tells the moderator by mail of what waits in the inbox."""

from contextlib import closing

from modassist.channels import Outgoing, Sender
from modassist.exchange.reports import headline
from modassist.game import Game
from modassist.store import times
from modassist.store.files import digest
from modassist.store.log import is_attempt, is_unsure
from modassist.store.records import Answered, Heard
from modassist.store.seats import Seat
from modassist.text import one_line, without_quotes

_ALERT = "alert"


def _untold(game: Game) -> dict[int, Heard]:
    """New inbox entries, except those whose sender still has time to say what they meant."""
    if not (game.mail and game.messages.moderator):
        return {}
    told = {each.identity for each in game.log.of(Answered) if each.answer == _ALERT}
    asked_before = times.now() - game.deadlines.unsure
    return {
        number: each
        for number, each in game.inbox().items()
        if each.via and each.identity not in told
        if not ((each.offers or is_unsure(each)) and each.at and each.at > asked_before)
    }


def alert(game: Game, channel: Sender) -> Game:
    """Mail the moderator the new inbox entries, without their orders. Returns the saved game."""
    if not (news := _untold(game)):
        return game
    messages = [
        {
            "headline": headline(each, number),
            "words": "" if is_attempt(each) else one_line(without_quotes(each.text), 1000),
        }
        for number, each in news.items()
    ]
    context = game.heading_context() | {"messages": messages}
    subject, _, body = game.render("mail/alert.j2", context, "text").strip().partition("\n")
    key = "inbox-" + digest("".join(each.identity for each in news.values()).encode())[:16]
    reader = Seat("the moderator", email=(game.messages.moderator,))
    with closing(channel):
        channel.open(1)
        channel.send(Outgoing(key, [reader], one_line(subject), [body.strip() + "\n"]))
    with game.editing_again() as game:
        for record in news.values():
            game.keep(Answered(identity=record.identity, answer=_ALERT))
    return game
