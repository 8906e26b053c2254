"""One message that is owed, and the records that tick it off."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from modassist.engine import Player, Team
from modassist.errors import listed
from modassist.exchange.corrections import Announcement, as_announced
from modassist.game import Game
from modassist.game.deliveries import has_thread
from modassist.game.narration import notes_in_view
from modassist.store.files import digest
from modassist.store.message_settings import DIGEST, NEWS
from modassist.store.records import (
    Answerable,
    Answered,
    Record,
    Relayed,
    Retold,
    Said,
    Sent,
    TeamNote,
)

NUDGE, NEW_ADDRESS, RECEIPT = "nudge", "new-address", "receipt"
REPLY = "reply"
_ANSWERS = {NUDGE: "a reminder", NEW_ADDRESS: "their view of the game", RECEIPT: "a receipt"}


class Message(NamedTuple):
    via: str
    readers: tuple[Player, ...]
    number: int
    """The latest post that it tells of, or that it follows."""
    to_thread: bool = False
    posts: tuple[int, ...] = ()
    """The posts that it carries."""
    views: tuple[tuple[int, Player | Team], ...] = ()
    """The private messages that it carries, each by its post."""
    notes: tuple[tuple[Player, TeamNote], ...] = ()
    """Notes from team mates, each paired with a reader who has not had it."""
    talk: tuple[Said, ...] = ()
    """All the table talk that its readers have not had."""
    announcements: tuple[Announcement, ...] = ()
    answer: Answerable | None = None
    """The record that it answers."""
    is_summary: bool = False
    """It sums up everything from its first post or view to post `number`."""
    is_sheet: bool = False
    """It is the state sheet in the thread, as of post `number`."""
    waits: bool = False
    """It must wait until the thread has the post that it tells of."""

    @property
    def tells_of_play(self) -> bool:
        return bool(self.posts or self.views)

    @property
    def to(self) -> str:
        return listed(self.addressees)

    @property
    def addressees(self) -> list[str]:
        return ["the thread"] if self.to_thread else [each.name for each in self.readers]

    @property
    def verb(self) -> str:
        return "Sent" if has_thread(self.via) else "Mailed"

    @property
    def is_only_announcement(self) -> bool:
        return bool(self.announcements) and not self.tells_of_play

    @property
    def delivery_order(self) -> tuple[int, bool]:
        """The key to sort by: an announcement goes after the post that it follows."""
        return self.number, self.is_only_announcement

    def what(self, game: Game) -> str:
        """A short description for the moderator, with no secret in it."""
        if self.tells_of_play:
            return f"post {game.narrator.public_number(self.number)}"
        if self.is_sheet:
            return "the state sheet"
        if self.answer:
            return _ANSWERS.get(self.answer.answer, "an answer")
        if self.talk and not (self.announcements or self.notes):
            return "table talk"
        return self.announcements[0].label if self.announcements else "a message"


def tick_off(game: Game, message: Message, key: str, at: datetime) -> None:
    """Note in the log that it was delivered. The caller saves the game."""
    for number, record in _records(game, message, key):
        game.keep(record.with_(at=at), number)


def _records(game: Game, message: Message, key: str) -> Iterator[tuple[int, Record]]:
    via, number = message.via, message.number

    def names(number: int) -> tuple[str, ...]:
        """The readers are recorded by name, since a player can move to another channel."""
        return tuple(game.narrator.names_at(number)[each.seat] for each in message.readers)

    if message.posts and message.to_thread:
        setting = NEWS if game.messages.private == NEWS else ""
        yield number, Sent(via=via, reached=names(number), key=key, setting=setting)
    elif message.posts and not has_thread(via):
        seat, earlier = message.readers[0].seat + 1, number - message.posts[0]
        sent = Sent(via=via, player=names(number)[0], seat=seat, earlier=earlier, key=key)
        yield number, sent.with_(setting=DIGEST if game.messages.mail == DIGEST else "")
    else:
        for post, who in message.views:
            if isinstance(who, Team):
                yield post, Sent(via=via, player=who.name, reached=names(post), key=key)
            else:
                yield post, Sent(via=via, player=names(post)[0], seat=who.seat + 1, key=key)
    relayed: dict[tuple[int, Player], list[str]] = {}
    for reader, note in message.notes:
        relayed.setdefault((note.number, reader), []).append(note_line(note))
    for (post, reader), lines in relayed.items():
        name = game.narrator.names_at(post)[reader.seat]
        yield post, Relayed(via=via, player=name, notes=tuple(lines))
    if message.talk:
        count = len(game.log.of(Said))
        yield game.number, Retold(via=via, reached=names(game.number), count=count)
    for announcement in message.announcements:
        yield announcement.number, as_announced(announcement).with_(via=via)
    if message.answer:
        yield game.number, Answered(identity=message.answer.identity, answer=message.answer.answer)


def purpose_of(answered: Answerable) -> str:
    """The `purpose` in the reply code of the answer to this record."""
    return f"{answered.answer}-{digest(answered.identity.encode())[:12]}"


def note_line(note: TeamNote) -> str:
    return f"{note.player}: {note.text}"


def notes_of(message: Message) -> list[TeamNote]:
    """The message's notes without repeats, in the order in which they were written."""
    notes = {id(note): note for _, note in message.notes}.values()
    return sorted(notes, key=lambda note: (note.number, note.at.timestamp() if note.at else 0))


def notes_text(game: Game, message: Message, dialect: str | None) -> str:
    context = game.private_context(message.readers[0], game.number) | {
        "me": listed(each.name for each in message.readers),
        "notes": notes_in_view(notes_of(message)),
    }
    return game.render("note.j2", context, dialect)
