"""Tells the moderator what became of a message."""

from collections.abc import Iterable, Iterator

from modassist.channels import Proof
from modassist.exchange import inbox
from modassist.game import Game
from modassist.limits import MESSAGE_LENGTH
from modassist.store.log import (
    AWAY,
    FORUM,
    LATE,
    MAIL,
    NOTE,
    QUOTED,
    TALK,
    UNCLEAR,
    UNREADABLE,
    is_unsure,
    moves_in,
)
from modassist.store.records import (
    Asked,
    Bounced,
    Chose,
    Fetched,
    Heard,
    Held,
    Passed,
    Received,
    Refused,
)
from modassist.text import one_line, without_quotes

_REASONS = {
    Proof.UNTAGGED: "it is no reply to our mail, so anybody could have written it",
    Proof.WRONG_ADDRESS: "it has their tag, but comes from {address}, which is not on file",
    Proof.OLD_TAG: "it comes from {address}, with the tag that they had in this game",
    Proof.PERSONAL: "it does not seem to be for this game, so it was not opened",
    Proof.TWO_GAMES: "it could be for another game, so they are asked which",
    inbox.EDITED: "it was edited after its orders were played or replaced",
    LATE: "it is a late reply to an earlier question, or older than their last order",
    UNCLEAR: "its order is unclear or not allowed",
    QUOTED: "its only order is in the quoted part",
    UNREADABLE: "it was skipped, since {problem}",
    TALK: "it is no order, and waits for your answer",
    NOTE: "it is a note for you",
    AWAY: "it asks for time away",
    inbox.CHATTER: "it holds no order",
    inbox.AUTOMATIC: "it is automatic",
    inbox.REACTION: "it is an emoji reaction",
    inbox.SEEMS_AUTOMATIC: "it looks like an automatic reply, but may hold an order",
    inbox.GAME_OVER: "the game is over",
    inbox.TOO_MANY: f"{inbox.MOST_HELD} like it are held already",
}


def headline(record: Heard, number: int | None = None) -> str:
    """What happened, with nothing of what the player wrote. `number` is that of a held mail."""
    name = f"The player before {record.player}" if record.reason == Proof.OLD_TAG else record.player
    why = _REASONS.get(record.reason, "").format(
        address=record.address or "no address", problem=record.problem
    )
    noun = "mail" if record.via == MAIL else "message"
    match record:
        case Held() | Refused() if record.reason in (UNCLEAR, QUOTED, UNREADABLE):
            return f"{name}: {noun}{f' {number}' if number else ''} NOT RECORDED: {why}."
        case Held() | Refused():
            return f"{name}: {noun} HELD{f' as number {number}' if number else ''}: {why}."
        case Passed():
            return f"{name}: {noun} passed over: {why}."
        case Asked(answer="dropped"):
            return f"{name}: said no to what their last message was taken to mean."
        case Asked(answer="chosen"):
            return f"{name}: asked for no more mail, but is still in the game."
        case Asked() if record.topics and record.answer:
            return f"{name}: asked about the rules, and needs nothing from you."
        case Asked():
            return f"{name}: asked for {record.answer or 'too many answers'}."
        case Chose():
            return f'{name}: has switched to "mail {record.reason.replace("-", " ")}".'
        case Bounced():
            mail = f"{name}: the mail to {record.address or 'them'}"
            said = f" ({record.problem})" if record.problem else ""
            if record.reason == inbox.DELAYED:
                return f"{mail} is delayed{said}. The server is still trying."
            return f"{mail} BOUNCED{said}. Correct their email in the game file, and `send` again."
        case Fetched():
            return f"A mail was set aside: {record.problem}. Look for it in your mail program."
    aside = " A quoted line that looks like an order was not read; `inbox` shows it."
    if is_unsure(record):
        return f"{name}: order recorded, but UNSURE, so they are asked to confirm it."
    if isinstance(record, Received) and record.replaced and not record.read:
        return f"{name}: order withdrawn by an edit."
    if isinstance(record, Received) and record.read and not moves_in(record.read):
        return f"{name}: note taken."
    return f"{name}: order recorded.{aside if record.quoted else ''}"


def reports(game: Game, records: Iterable[Heard], *, secrets: bool) -> Iterator[str]:
    numbers = {record.identity: number for number, record in game.inbox().items()}
    for record in records:
        number = numbers.get(record.identity)
        yield "\n".join(full_report(record, number)) if secrets else headline(record, number)


def _words(record: Heard) -> Iterator[str]:
    own = without_quotes(record.text)
    lines = [line for line in own.splitlines() if line.strip()]
    if own.split() != record.text.split():
        yield "    (Its quote is left out.)"
    yield from (f"    | {one_line(line, MESSAGE_LENGTH)}" for line in lines[:12])
    if lines[12:]:
        yield f"    | ... and {len(lines) - 12} more lines, in the game file's log"


def full_report(record: Heard, number: int | None = None) -> Iterator[str]:
    if isinstance(record, Received):
        replaced = f"  (replaces: {'; '.join(record.replaced)})" if record.replaced else ""
        unsure = f"  (UNSURE, number {number})" if is_unsure(record) and number else ""
        yield f"{record.player}: {'; '.join(record.read)}{unsure}{replaced}"
        yield from _words(record) if unsure else ()
        yield from (f'    Not read: "{one_line(each, 200)}"' for each in record.unread)
        yield from (f"    They were warned: {each}" for each in record.warnings if unsure)
        if unsure and not (record.unread or record.warnings):
            yield "    It was copied off a screen, where a quote looks like their own words."
    else:
        yield headline(record, number)
        yield from _words(record)
        if isinstance(record, Held) and not record.text and not record.quoted:
            where = "on the forum" if record.via == FORUM else "in your mail program"
            yield f"    Read it {where}, and give any order in it to `inbox --accept`."
        if record.reason == UNCLEAR:
            yield f"    {record.problem}"
        yield from (f"    Offer {at}: {offer}" for at, offer in enumerate(record.offers, 1))
    for line in record.quoted:
        yield f'    Not read, since it seems to be quoted: "{one_line(line, MESSAGE_LENGTH)}"'
