"""Turns an owed `Message` into an `Outgoing`, with its text and key. Mail is in `mail_texts`."""

from collections.abc import Iterator

from modassist.channels import Outgoing
from modassist.engine import Player, Team
from modassist.errors import listed
from modassist.exchange.answers import answer_text
from modassist.exchange.corrections import announcement_text
from modassist.exchange.mail_texts import reply_code_of, write_mail
from modassist.exchange.messages import Message, note_line, notes_text
from modassist.exchange.public_parts import PublicParts
from modassist.exchange.state_sheet import sheet_post
from modassist.exchange.talk import talk_text
from modassist.game import Game
from modassist.game.deliveries import has_thread
from modassist.store.files import digest
from modassist.store.log import FORUM
from modassist.store.records import Announced, Relayed, Undone
from modassist.text import joined, one_line

_SUBJECT_LENGTH = 80  # SMF's, which is the shortest
_SPARE = 250
"""Room for what a forum's channel adds to each part: a ref, a picture's link, members' ids."""


def write(game: Game, message: Message, key: str, dialect: str, public: PublicParts) -> Outgoing:
    if not has_thread(message.via):
        return write_mail(game, message, key, public)
    readers = [] if message.to_thread else [game.seats[each.seat] for each in message.readers]
    context = game.heading_context() | {
        "number": game.narrator.public_number(message.number),
        "readers": [seat.name for seat in readers],
        "reason": message.announcements[0].reason if message.is_only_announcement else None,
        "is_note": bool(message.notes) and not (message.tells_of_play or message.announcements),
    }
    text, private = joined(_parts(game, message, dialect)), not message.to_thread
    outgoing = Outgoing(
        key,
        readers,
        one_line(game.render("subject.j2", context, "text"), _SUBJECT_LENGTH),
        game.renderer.split(text, dialect, private),
        _label(game, message),
        game.title,
    )
    if message.via != FORUM:
        return outgoing
    if message.is_sheet:
        return outgoing._replace(parts=[text], is_sheet=True, replaces=sheet_post(game)[0])
    context |= {"over": game.over, "forum": dialect}
    if private or message.posts == (0,):
        text = joined([text, game.render("forum/footer.j2", context, dialect)])
    if message.answer:
        context["answer"] = message.answer.answer
        outgoing = outgoing._replace(
            subject=one_line(game.render("forum/subject.j2", context, "text"), _SUBJECT_LENGTH)
        )
    return outgoing._replace(
        parts=game.renderer.split(text, dialect, private, _SPARE),
        picture=public.picture(message.number) if message.posts else None,
    )


def key_of(game: Game, message: Message) -> str:
    """The message's key. A reader can see it, so it depends on nothing that they may not know."""
    if not has_thread(message.via):
        return reply_code_of(game, message).key
    if message.is_sheet:
        return f"sheet-{sheet_post(game)[1]}"
    if answer := message.answer:
        return digest(f"{answer.answer} {answer.identity}".encode())
    prefix = game.narrator.file_prefix
    facts = (
        [] if message.to_thread else [each.seat for each in message.readers],
        [prefix(number) for number in message.posts],
        [(prefix(number), who.name) for number, who in message.views],
        [note_line(note) for _, note in message.notes],
        [(each.player, each.text, each.at) for each in message.talk if not message.posts],
        [(each.reason, game.narrator.public_number(each.number)) for each in message.announcements],
        _times_before(game, message),
    )
    return digest(repr(facts).encode())


def _times_before(game: Game, message: Message) -> list[int]:
    """Counts that make the key differ from that of an earlier message with the same content."""
    seats = {0} if message.to_thread else {each.seat + 1 for each in message.readers}
    names = {reader.name for reader, _ in message.notes}
    post = game.narrator.public_number(message.number)  # a forum shows the key
    return [
        sum(not each.unposted and each.public_number <= post for each in game.log.of(Undone)),
        sum(each.seat in seats for each in game.log.of(Announced)),
        sum(len(each.notes) for each in game.log.of(Relayed) if each.player in names),
    ]


def _parts(game: Game, message: Message, dialect: str) -> Iterator[str]:
    if message.is_sheet:
        context = game.public_context()
        yield from (game.render("forum/sheet.j2", context, dialect), game.sheet(None, dialect))
    if message.answer:
        yield answer_text(game, message.readers[0], message.answer, dialect)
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
    if message.answer or message.is_sheet:
        what = message.what(game).partition(" ")[2]
        return f"{what}, for the thread" if message.is_sheet else f"PRIVATE {what}, for {names}"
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
