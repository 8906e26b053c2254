"""Table talk (`say:` lines). It is added to a message that goes out anyway, if there is one."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from modassist import limits
from modassist.engine import Player
from modassist.exchange.messages import Message
from modassist.game import Game
from modassist.game.deliveries import has_thread
from modassist.store import times
from modassist.store.records import Retold, Said
from modassist.text import one_line

_LONGEST_WAIT = timedelta(hours=23)  # under a day, though `watch` looks only now and then
_MOST_LINES = 100
_INNER_QUOTES = str.maketrans('“”"', "‘’'")


def unheard(game: Game, readers: Sequence[Player]) -> tuple[Said, ...]:
    """The lines that one of these readers has not had, up to the most that fit a message."""
    if not (said := game.log.of(Said)):
        return ()
    heard = dict.fromkeys(range(len(game.players)), 0)
    for record in game.log.of(Retold):
        names = game.narrator.names_at(min(record.number, game.number))
        heard |= {seat: record.count for seat, name in enumerate(names) if name in record.reached}
    fresh = said[min(heard[each.seat] for each in readers) :]
    return tuple(e for e in fresh if any(e.player != r.name for r in readers))[-_MOST_LINES:]


def has_waited(talk: Collection[Said]) -> bool:
    return any(not each.at or each.at + _LONGEST_WAIT <= times.now() for each in talk)


def with_talk(
    game: Game, via: str, readers: Sequence[Player], messages: list[Message], *, may_wait: bool
) -> list[Message]:
    """Add the talk to the last of these messages with a post, or else as a message of its own."""
    talk = unheard(game, readers)
    carriers = [at for at, each in enumerate(messages) if each.posts]
    if talk and carriers:
        at = carriers[-1]
        return [*messages[:at], messages[at]._replace(talk=talk), *messages[at + 1 :]]
    if talk and (not may_wait or has_waited(talk)):
        return [*messages, Message(via, tuple(readers), game.number, has_thread(via), talk=talk)]
    return messages


def _as_quoted(words: str) -> str:
    """One line, with no quotation mark or control character that could end the quote early."""
    return one_line(words, limits.TALK_LENGTH).translate(_INNER_QUOTES)


def talk_text(game: Game, message: Message, dialect: str | None) -> str:
    lines = [{"speaker": each.player, "text": _as_quoted(each.text)} for each in message.talk]
    return (
        game.render("talk.j2", game.heading_context() | {"talk": lines}, dialect) if lines else ""
    )
