"""What a mail says. Each player is sent their own copy of the posts."""

from collections.abc import Iterator
from typing import Any

from modassist import limits
from modassist.channels import Outgoing
from modassist.channels.reply_codes import POST, ReplyCode
from modassist.engine import Player
from modassist.exchange.answers import WITH_THEIR_VIEW, answer_text
from modassist.exchange.buttons import buttons_html
from modassist.exchange.corrections import announcement_text
from modassist.exchange.messages import (
    NEW_ADDRESS,
    NUDGE,
    Message,
    note_line,
    notes_of,
    notes_text,
    purpose_of,
)
from modassist.exchange.outbox import mail_choice, owed
from modassist.exchange.public_parts import PublicParts
from modassist.exchange.tags import Tags
from modassist.exchange.talk import talk_text
from modassist.game import Game
from modassist.game.narration import notes_in_view
from modassist.render.functions import BUTTONS_HERE
from modassist.store.files import digest
from modassist.store.log import MAIL
from modassist.store.message_settings import EVERY_POST
from modassist.store.records import (
    Announced,
    Answerable,
    Received,
    Relayed,
    Said,
    Sent,
    Undone,
)
from modassist.text import joined

_UNASKED = (NUDGE, NEW_ADDRESS)
_BUTTONS = f"<p>{BUTTONS_HERE}</p>"


def reply_code_of(game: Game, message: Message) -> ReplyCode:
    """The code for this mail. It counts only the reader's own mail, so it gives no secret away."""
    (player,), answer, log = message.readers, message.answer, game.log
    if answer:
        purpose = purpose_of(answer)
    elif message.posts:
        is_plain = not message.is_summary and not game.narrator.is_silent(message.number)
        purpose = POST if is_plain else f"{POST}-{len(_posts_mailed(game, message))}"
    elif message.announcements:
        earlier = sum(each.seat == player.seat + 1 for each in log.of(Announced))
        purpose = f"{message.announcements[0].reason}-{earlier}-to-you"
    elif message.talk:
        purpose = f"talk-{len(log.of(Said))}"
    else:
        earlier = sum(len(each.notes) for each in log.of(Relayed) if each.player == player.name)
        notes = repr([note_line(note) for _, note in message.notes])
        purpose = f"note-{earlier}-{digest(notes.encode())[:8]}"
    then = log.before(answer) if answer and answer.answer != NEW_ADDRESS else log
    opaque = mail_choice(game, player)[0] != EVERY_POST
    return Tags(game).reply_code(player, message.number, purpose, opaque=opaque, log=then)


def write_mail(game: Game, message: Message, key: str, public: PublicParts) -> Outgoing:
    (player,), answer = message.readers, message.answer
    code = key.rpartition(".")[0]
    is_reply = answer is not None and answer.answer not in _UNASKED
    is_out = game.is_out(player) and player.name not in game.needed()
    context = game.heading_context() | {"me": player.name, "over": game.over, "is_out": is_out}
    subject = _subject(game, message, context, code, is_reply=is_reply)
    has_picture = any(not game.narrator.is_silent(number) for number in message.posts)
    return Outgoing(
        key,
        [game.seats[player.seat]],
        f"Re: {subject}" if is_reply else subject,
        [_body(game, message, context, "text", public)],
        message.what(game),
        game.title,
        html=_body(game, message, context, "html", public),
        picture=public.picture(message.number) if has_picture else None,
        follows=_earlier_keys(game, message, key),
        answers=answer.reference if answer and is_reply else None,
    )


def _body(
    game: Game, message: Message, context: dict[str, Any], dialect: str, public: PublicParts
) -> str:
    top, footer = (game.render(f"mail/{name}.j2", context, dialect) for name in ("top", "footer"))
    text = joined([top, *_parts(game, message, context, dialect, public), footer])
    return _with_buttons(game, message, text) if dialect == "html" else text


def _with_buttons(game: Game, message: Message, html: str) -> str:
    """Put the buttons at the first placeholder, unless the mail shows an older post."""
    (player,) = message.readers
    before, place, after = html.partition(_BUTTONS)
    is_current = message.answer or message.number >= game.narrator.last_known_to(
        player, game.number
    )
    buttons = buttons_html(game, game.players[player.seat]) if place and is_current else ""
    return before + buttons + after.replace(_BUTTONS, "")


def _subject(
    game: Game, message: Message, context: dict[str, Any], code: str, *, is_reply: bool
) -> str:
    def line(template: str, **facts: Any) -> str:
        return game.render(f"mail/{template}.j2", context | facts, "text").strip()

    (player,), answer = message.readers, message.answer
    is_digest = message.is_summary or (mail_choice(game, player)[0] != EVERY_POST and not is_reply)
    if is_digest and (message.posts or answer):
        needed = player.name in game.needed()
        deadline = game.deadline() if needed else None
        is_reminder = answer is not None and answer.answer == NUDGE
        subject = line("digest-subject", needed=needed, deadline=deadline, is_reminder=is_reminder)
        return f"{subject} [{code}]"
    subject = line("subject")
    if message.announcements:
        reason = message.announcements[0].reason
        subject = line("announcement-subject", subject=subject, reason=reason)
    # In front, since mail programs leave a leading [...] out when they compare subjects.
    return f"[{code}] {subject}"


def _parts(
    game: Game, message: Message, context: dict[str, Any], dialect: str, public: PublicParts
) -> Iterator[str]:
    (player,), answer = message.readers, message.answer
    buttons = _BUTTONS if dialect == "html" else ""
    if answer:
        yield answer_text(game, player, answer, dialect)
        # A player who was late or not understood gets the buttons for the open question.
        if answer.answer in WITH_THEIR_VIEW or _may_be_asked_again(game, player, answer):
            yield buttons
        return
    for announcement in message.announcements:
        text = announcement_text(game, announcement, dialect)
        yield text.replace(_BUTTONS, "") if message.posts else text  # they go with the newest view
    if _replaces_an_undone_post(game, message):
        yield game.render("mail/again.j2", context, dialect)
    posts = [number for number in message.posts if not game.narrator.is_silent(number)]
    private = [game.pm(who.name, number, dialect) for number, who in message.views]
    seated_at = game.narrator.seated_at().get(player.seat, 0)
    if message.is_summary and game.renderer.has("digest.j2"):
        earlier = range(seated_at, message.posts[0])
        is_first = not any(each.number in earlier for each in _posts_mailed(game, message))
        notes = notes_in_view(notes_of(message))
        private = [game.digest(player, message.posts, notes, dialect, is_first=is_first)]
        posts = [number for number in posts if not number]  # the opening has the rules
    elif message.is_summary:
        own = (who for who in (player, player.team) if who)
        private = [game.secrets(who, message.posts, dialect) for who in own]
        private += [notes_text(game, message, dialect)] if message.notes else []
    elif message.notes:
        private.append(notes_text(game, message, dialect))
    yield from private
    if message.posts or message.announcements:
        yield buttons
    if private and posts:
        yield game.render("mail/public.j2", context, dialect)
    yield from (public.post(number, dialect) for number in posts)
    yield talk_text(game, message, dialect)
    if seated_at and seated_at in message.posts:  # a substitute has no thread to find the rules in
        yield game.render("mail/rules.j2", context, dialect)
        yield public.post(0, dialect)
    if seated_at in message.posts:
        yield game.render("mail/talking.j2", context, dialect)


def _may_be_asked_again(game: Game, player: Player, answer: Answerable) -> bool:
    """Whether an answer gets buttons. A receipt does not, since its order may have been played."""
    has_been_told = not any(each.posts and player in each.readers for each in owed(game, MAIL))
    return not isinstance(answer, Received) and player.name in game.needed() and has_been_told


def _posts_mailed(game: Game, message: Message) -> list[Sent]:
    """The records of all posts mailed to this reader, including those undone since."""
    (player,) = message.readers
    return [
        each
        for each in game.log.of(Sent)
        if each.via == MAIL
        and (each.seat == player.seat + 1 if each.seat else each.player == player.name)
    ]


def _replaces_an_undone_post(game: Game, message: Message) -> bool:
    """It compares public numbers, since a silent step may have taken the undone post's place."""
    own, narrator = set(map(id, _posts_mailed(game, message))), game.narrator
    mailed: set[int] = set()
    taken_back: set[int] = set()
    for record in game.log:
        if isinstance(record, Sent) and id(record) in own:
            first = max(record.number - record.earlier, record.number - limits.HISTORY_ENTRIES)
            mailed.update(range(first, record.number + 1))
        elif isinstance(record, Undone) and record.number in mailed:
            mailed.remove(record.number)
            if not record.unposted:
                taken_back.add(record.public_number)
    public = (number for number in message.posts if not narrator.is_silent(number))
    return not taken_back.isdisjoint(map(narrator.public_number, public))


def _earlier_keys(game: Game, message: Message, key: str) -> list[str]:
    """The keys of the first and the last post mailed to this player, for mail threading."""
    (player,), tags = message.readers, Tags(game)
    keys = [
        each.key or tags.reply_code(player, each.number, opaque=False).key
        for each in _posts_mailed(game, message)
        if each.key or each.number <= game.number
    ]
    # Mails to the player whom this one replaced have another tag, and are left out.
    keys = [each for each in keys if each != key and each.startswith(tags.current[player.seat])]
    return keys[:1] + keys[1:][-1:]
