"""The mails that a game owes, and what each one says."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from modassist.deadlines import first_asked
from modassist.desk.deliveries import (
    MAIL,
    Piece,
    awaits_posting,
    mail_players,
    owed_by_mail,
    text_of,
    tick,
)
from modassist.desk.pictures import picture_of
from modassist.engine import Player
from modassist.game import Game
from modassist.mail.addresses import domain_of, same_address
from modassist.mail.outgoing import Outgoing, Picture
from modassist.mail.tags import POST, Mark, Tags, version_of
from modassist.render.picture import Picture as Drawing
from modassist.store.log import LogEntry, still_standing

NUDGE = "nudge"
_NEW_ADDRESS = "new-address"
_UNASKED = (NUDGE, _NEW_ADDRESS)
_WITH_THEIR_VIEW = ("status", "help", *_UNASKED)
_LABELS = {NUDGE: "a reminder", _NEW_ADDRESS: "their view of the game", "receipt": "a receipt"}
_TELL_OF_THE_TABLE = (*_WITH_THEIR_VIEW, "unclear")


class Letter(NamedTuple):
    player: Player
    mark: Mark
    about: Piece | LogEntry
    """A post, notes or an announcement to deliver, or the log entry that is owed an answer."""

    @property
    def is_post(self) -> bool:
        return self.mark.matter == POST

    @property
    def label(self) -> str:
        """What it is, with no secret."""
        if self.is_post:
            return f"post {self.mark.number}"
        if isinstance(self.about, Piece):
            return self.about.announcement.label if self.about.announcement else "a message"
        return _LABELS.get(self.about.answer, "an answer")


def owed_letters(game: Game) -> list[Letter]:
    """Answers come first, so that a player's newest mail is the newest post."""
    tags, log = Tags(game), game.file.log
    letters = list(_answers(game, tags))
    for piece in owed_by_mail(game):
        player = game.table.players[piece.seats[0]]
        matter = f"note-{log.index(piece.notes[0])}-{len(piece.notes)}" if piece.notes else POST
        if piece.announcement:
            matter = f"{piece.announcement.reason}-{sum(each.kind == 'owed' for each in log)}"
        mark = Mark(tags.of(player), piece.number, version_of(log, piece.number), matter)
        letters.append(Letter(player, mark, piece))
    return letters


def _answers(game: Game, tags: Tags) -> Iterator[Letter]:
    log = game.file.log
    answered = {(each.mail, each.answer) for each in log if each.kind == "answered"}
    players = {player.name: player for player in mail_players(game)}
    for at, entry in enumerate(log):
        if not entry.answer or (entry.mail, entry.answer) in answered:
            continue
        if (player := players.get(entry.player)) and _is_due(game, entry):
            number, version = entry.number, version_of(log[:at], entry.number)
            if entry.answer == _NEW_ADDRESS:
                number, version = game.number, version_of(log, game.number)
            mark = Mark(tags.of(player), number, version, f"{entry.answer}-{entry.mail}")
            yield Letter(player, mark, entry)


def _was_mailed(log: Sequence[LogEntry], number: int, player: Player) -> bool:
    wanted = "sent", MAIL, number, player.name
    return any((each.kind, each.via, each.number, each.player) == wanted for each in log)


def _is_due(game: Game, entry: LogEntry) -> bool:
    if entry.answer in _TELL_OF_THE_TABLE and game.number and awaits_posting(game, game.number):
        return False  # nobody learns a result before the forum does
    if entry.answer == NUDGE:
        still_open = entry.number >= first_asked(game.replay, game.number)
        return still_open and entry.player in game.missing()
    if entry.answer == _NEW_ADDRESS:
        bounces = (each for each in reversed(game.file.log) if each.kind == "bounced")
        last = next(each for each in bounces if each.player == entry.player and each.answer)
        on_file = game.file.seats[game.player(entry.player).seat].email[0]
        return last is entry and not same_address(on_file, entry.address)
    return True


def note_as_sent(game: Game, letter: Letter, at: datetime) -> None:
    if isinstance(letter.about, Piece):
        tick(game, letter.about, MAIL, at=at)
    else:
        game.log("answered", at=at, mail=letter.about.mail, answer=letter.about.answer)


def write_letter(game: Game, letter: Letter) -> Outgoing:
    assert game.file.mail is not None
    player, mark, about = letter
    domain = domain_of(game.file.mail.address)
    thread = [each.message_id(domain) for each in _earlier_posts(game, letter)]
    answers_a_mail = isinstance(about, LogEntry) and about.answer not in _UNASKED
    parent = about.message_id if isinstance(about, LogEntry) else ""

    def body(dialect: str) -> str:
        def template(name: str, **more: Any) -> str:
            return game.render(f"mail/{name}.j2", _context(game, player) | more, dialect)

        parts = [template("top"), *_parts(game, letter, dialect, template), template("footer")]
        return "\n\n".join(part.strip("\n") for part in parts) + "\n"

    title = game.render("mail/subject.j2", _context(game, player), "text").strip()
    return Outgoing(
        to=game.file.seats[player.seat].email[0],
        # In front, since mail programs leave a leading [...] out when they compare subjects.
        subject=f"{'Re: ' * answers_a_mail}[{mark}] {title}",
        text=body("text"),
        html=body("html"),
        picture=_picture(game, mark.number) if letter.is_post else None,
        message_id=mark.message_id(domain),
        in_reply_to=parent or next(reversed(thread), None),
        references=thread,
        receipt=answers_a_mail,
        sender_name=game.title,
        to_name=player.name,
    )


def _parts(game: Game, letter: Letter, dialect: str, template: Callable[..., str]) -> Iterator[str]:
    player, mark, about = letter
    if isinstance(about, LogEntry):
        yield template(about.answer, **_answer_context(game, about))
        if about.answer in _WITH_THEIR_VIEW:
            yield game.pm(player.name, game.number, dialect)
    elif about.notes or about.announcement:
        yield text_of(game, about, dialect)
    else:
        log = game.file.log
        undos = [at for at, each in enumerate(log) if each.kind == "undone"]
        if undos and _was_mailed(log[: undos[-1]], mark.number, player):
            yield template("again")
        recipients = game.narrator.recipients(mark.number)
        private = [who for who in recipients if who in (player, player.team)]
        for who in private:
            yield game.pm(who.name, mark.number, dialect)
        if private:
            yield template("public")
        yield game.post(mark.number, dialect)


def _picture(game: Game, number: int) -> Picture | None:
    picture = picture_of(game, number)
    return _as_attachment(picture) if picture else None


@lru_cache(maxsize=1)  # every player gets the same one
def _as_attachment(picture: Drawing) -> Picture:
    return Picture(picture.png(), picture.alt)


def _context(game: Game, player: Player) -> dict[str, Any]:
    return {
        "game": game.ruleset.name,
        "game_title": game.ruleset.title,
        "title": game.title,
        "me": player.name,
        "over": game.table.over,
    }


def _answer_context(game: Game, entry: LogEntry) -> dict[str, Any]:
    return {
        "read": entry.read,
        "replaced": entry.replaced,
        "problem": " ".join(entry.problem.split()),
        "reason": entry.reason,
        "deadline": game.deadline() if entry.answer == NUDGE else None,
    }


def _earlier_posts(game: Game, letter: Letter) -> list[Mark]:
    """The first and the last post mailed to this player, which keep their mail in one thread."""
    marks, seat = game.replay.marks, letter.player.seat
    numbers = [
        each.number
        for each in still_standing(game.file.log, "sent")
        if each.via == MAIL
        and each.number <= min(letter.mark.number - letter.is_post, game.number)
        and each.player == marks[each.number].names[seat]
    ]
    ends = numbers[:1] + numbers[1:][-1:]
    return [Mark(letter.mark.tag, each, version_of(game.file.log, each)) for each in ends]
