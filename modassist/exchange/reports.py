"""Tells the moderator what became of a mail."""

from collections.abc import Iterable, Iterator

from modassist.channels import Proof
from modassist.exchange import inbox
from modassist.game import Game
from modassist.limits import MESSAGE_LENGTH
from modassist.store.log import LATE, QUOTED, UNCLEAR, UNREADABLE
from modassist.store.records import Asked, Bounced, Chose, Fetched, Heard, Held, Passed, Received
from modassist.text import one_line

_REASONS = {
    Proof.UNTAGGED: "it is no reply to our mail, so anybody could have written it",
    Proof.WRONG_ADDRESS: "it has their tag, but comes from {address}, which is not on file",
    Proof.OLD_TAG: "it comes from {address}, with the tag of the player whom they replaced",
    Proof.PERSONAL: "it does not look like game mail, so it was not opened",
    LATE: "it is a late reply to an earlier question, or older than their last order",
    UNCLEAR: "its order is unclear or not allowed",
    QUOTED: "its only order is in the quoted part",
    UNREADABLE: "it was skipped, since {problem}",
    inbox.CHATTER: "it holds no order",
    inbox.AUTOMATIC: "it is automatic",
    inbox.REACTION: "it is an emoji reaction",
    inbox.SEEMS_AUTOMATIC: "it looks like an automatic reply, but may hold an order",
    inbox.GAME_OVER: "the game is over",
    inbox.TOO_MANY: f"{inbox.MOST_HELD} like it are held already",
}


def headline(record: Heard, number: int | None = None) -> str:
    """What happened, with nothing of what the player wrote. `number` is that of a held mail."""
    name = record.player
    why = _REASONS.get(record.reason, "").format(
        address=record.address or "no address", problem=record.problem
    )
    match record:
        case Held():
            return f"{name}: mail HELD{f' as number {number}' if number else ''}: {why}."
        case Passed():
            return f"{name}: mail passed over: {why}."
        case Asked(answer="chosen"):
            return f"{name}: asked for no more mail, but is still in the game."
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
    aside = " A quoted line that looks like an order was not read; `mail held` shows it."
    return f"{name}: order recorded.{aside if record.quoted else ''}"


def reports(game: Game, records: Iterable[Heard], *, secrets: bool) -> Iterator[str]:
    numbers = {record.identity: number for number, record in game.log.held().items()}
    for record in records:
        number = numbers.get(record.identity)
        yield "\n".join(full_report(record, number)) if secrets else headline(record, number)


def full_report(record: Heard, number: int | None = None) -> Iterator[str]:
    if isinstance(record, Received):
        replaced = f"  (replaces: {'; '.join(record.replaced)})" if record.replaced else ""
        yield f"{record.player}: {'; '.join(record.read)}{replaced}"
    else:
        yield headline(record, number)
        lines = [line for line in record.text.splitlines() if line.strip()]
        yield from (f"    | {one_line(line, MESSAGE_LENGTH)}" for line in lines[:12])
        if lines[12:]:
            yield f"    | ... and {len(lines) - 12} more lines, in the game file's log"
        if isinstance(record, Held) and not lines and not record.quoted:
            yield "    Read it in your mail program, and give any order in it to `mail accept`."
        if record.reason == UNCLEAR:
            yield f"    {record.problem}"
    for line in record.quoted:
        yield f'    Not read, since it seems to be quoted: "{one_line(line, MESSAGE_LENGTH)}"'
