"""What a game owes, without a channel to send it on."""

from modassist.engine import Team
from modassist.exchange import messages, outbox
from modassist.exchange.outgoing import key_of, write
from modassist.exchange.public_parts import PublicParts
from modassist.store import times
from modassist.store.log import HAND, MAIL


def owed_by_hand(game):
    return outbox.owed(game, HAND)


def owed_by_mail(game, held_too=False):
    return [each for each in outbox.owed(game, MAIL) if held_too or not each.waits]


def recipient(message):
    """None for the thread."""
    if message.to_thread:
        return None
    shared = message.views and all(isinstance(who, Team) for _, who in message.views)
    return message.views[0][1].name if shared and not message.posts else message.readers[0].name


def outgoing(game, message):
    return write(game, message, key_of(game, message), game.dialect, PublicParts(game))


def text_of(game, message):
    return "".join(outgoing(game, message).parts)


def tick(game, message):
    messages.tick_off(game, message, key_of(game, message), times.now())


def owed_and_written(game):
    """Each message that can go, on any channel, and what it says. All are ticked off."""
    public = PublicParts(game)
    while message := next((each for each in outbox.owed(game) if not each.waits), None):
        key = key_of(game, message)
        messages.tick_off(game, message, key, times.now())
        yield message, write(game, message, key, game.dialect, public)
