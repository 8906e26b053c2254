"""What a message says, where its readers share a thread."""

from collections.abc import Iterator

from modassist.channels import Outgoing
from modassist.engine import Player, Team
from modassist.errors import listed
from modassist.exchange.corrections import announcement_text
from modassist.exchange.letters import mark_of, write_letter
from modassist.exchange.messages import Message, note_line, notes_text
from modassist.exchange.talk import talk_text
from modassist.game import Game
from modassist.game.deliveries import has_thread
from modassist.store.files import digest
from modassist.text import joined, one_line

_SUBJECT_LENGTH = 80  # SMF's, which is the shortest


def write(game: Game, message: Message, key: str, dialect: str) -> Outgoing:
    if not has_thread(message.via):
        return write_letter(game, message, key)
    text = text_of(game, message, dialect)
    readers = [] if message.to_thread else [game.seats[each.seat] for each in message.readers]
    context = game.heading_context() | {
        "number": game.narrator.public_number(message.number),
        "readers": [seat.name for seat in readers],
        "reason": message.announcements[0].reason if message.turn[1] else None,
    }
    return Outgoing(
        key,
        readers,
        one_line(game.render("subject.j2", context, "text"), _SUBJECT_LENGTH),
        game.renderer.split(text, dialect, private=not message.to_thread),
        _label(game, message),
        game.title,
    )


def key_of(game: Game, message: Message) -> str:
    """It is made of nothing that a reader may not know."""
    if not has_thread(message.via):
        return mark_of(game, message).key
    prefix = game.narrator.file_prefix
    facts = (
        [] if message.to_thread else [each.seat for each in message.readers],
        [prefix(number) for number in message.posts],
        [(prefix(number), who.name) for number, who in message.views],
        [note_line(note) for _, note in message.notes],
        [(each.player, each.text, each.at) for each in message.talk if not message.posts],
        [(each.reason, game.narrator.public_number(each.number)) for each in message.announcements],
    )
    return digest(repr(facts).encode())


def text_of(game: Game, message: Message, dialect: str | None = None) -> str:
    return joined(_parts(game, message, dialect))


def _parts(game: Game, message: Message, dialect: str | None) -> Iterator[str]:
    for announcement in message.announcements:
        yield announcement_text(game, announcement, dialect)
    for number in message.posts:
        yield game.post(number, dialect)
    if message.is_summary:
        first: dict[Player | Team, int] = {}
        for number, who in message.views:
            first.setdefault(who, number)
        for who, number in first.items():
            yield game.view_since(who, number, dialect)
    else:
        yield from (game.pm(who.name, number, dialect) for number, who in message.views)
    if message.notes:
        yield notes_text(game, message, dialect)
    yield talk_text(game, message, dialect)


def _label(game: Game, message: Message) -> str:
    names = listed(each.name for each in message.readers)
    number = game.narrator.public_number(message.number)
    if message.announcements:
        what = message.announcements[0].label.partition(" ")[2]
        return f"{what}, for the thread" if message.to_thread else f"PRIVATE {what}, for {names}"
    if message.to_thread and not message.posts:
        return "table talk, for the thread"
    if message.to_thread:
        return f"public post {number}, for the thread"
    if not message.views:
        return f"PRIVATE note from a team mate, for {names}"
    is_shared = all(isinstance(who, Team) for _, who in message.views)
    team = f" ({message.views[0][1].name})" if is_shared else ""
    return f"PRIVATE message {number}, for {names}{team}"
