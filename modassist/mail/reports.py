"""Tells the moderator what became of a mail."""

from collections.abc import Iterable, Iterator

from modassist.game import Game
from modassist.limits import MESSAGE_LENGTH
from modassist.mail import held, intake
from modassist.mail.faults import one_line
from modassist.mail.sorting import Proof
from modassist.store.log import LogEntry

_REASONS = {
    Proof.UNTAGGED: "it is no reply to our mail, so anybody could have written it",
    Proof.WRONG_ADDRESS: "it has their tag, but comes from {address}, which is not on file",
    Proof.OLD_TAG: "it comes from {address}, with the tag of the player whom they replaced",
    Proof.PERSONAL: "it does not look like game mail, so it was not opened",
    held.LATE: "it is a late reply to an earlier question, or older than their last order",
    held.UNCLEAR: "its order is unclear or not allowed",
    held.QUOTED: "its only order is in the quoted part",
    held.UNREADABLE: "it was skipped, since {problem}",
    intake.CHATTER: "it holds no order",
    intake.AUTOMATIC: "it is automatic",
    intake.REACTION: "it is an emoji reaction",
    intake.SEEMS_AUTOMATIC: "it looks like an automatic reply, but may hold an order",
    intake.GAME_OVER: "the game is over",
    intake.TOO_MANY: f"{intake.MOST_HELD} like it are held already",
}


def headline(entry: LogEntry, number: int | None = None) -> str:
    """What happened, with nothing of what the player wrote. `number` is that of a held mail."""
    name = entry.player
    why = _REASONS.get(entry.reason, "").format(
        address=entry.address or "no address", problem=entry.problem
    )
    match entry.kind:
        case "held":
            return f"{name}: mail HELD{f' as number {number}' if number else ''}: {why}."
        case "passed":
            return f"{name}: mail passed over: {why}."
        case "asked":
            return f"{name}: asked for {entry.answer or 'too many answers'}."
        case "bounced":
            mail = f"{name}: the mail to {entry.address or 'them'}"
            said = f" ({entry.problem})" if entry.problem else ""
            if entry.reason == intake.DELAYED:
                return f"{mail} is delayed{said}. The server is still trying."
            return f"{mail} BOUNCED{said}. Correct their email in the game file, and `send` again."
        case "fetched":
            return f"A mail was set aside: {entry.problem}. Look for it in your mail program."
    aside = " A quoted line that looks like an order was not read; `mail held` shows it."
    return f"{name}: order recorded.{aside * bool(entry.quoted)}"


def reports(game: Game, entries: Iterable[LogEntry], *, secrets: bool) -> Iterator[str]:
    """One for each mail. A note to team mates has a further entry, which tells nothing new."""
    numbers = {entry.mail: number for number, entry in held.held_mail(game).items()}
    for entry in entries:
        if entry.mail or entry.problem:
            number = numbers.get(entry.mail)
            yield "\n".join(full_report(entry, number)) if secrets else headline(entry, number)


def full_report(entry: LogEntry, number: int | None = None) -> Iterator[str]:
    if entry.kind == "received":
        replaced = f"  (replaces: {'; '.join(entry.replaced)})" if entry.replaced else ""
        yield f"{entry.player}: {'; '.join(entry.read)}{replaced}"
    else:
        yield headline(entry, number)
        lines = [line for line in entry.text.splitlines() if line.strip()]
        yield from (f"    | {one_line(line, MESSAGE_LENGTH)}" for line in lines[:12])
        if lines[12:]:
            yield f"    | ... and {len(lines) - 12} more lines, in the game file's log"
        if entry.kind == "held" and not lines and not entry.quoted:
            yield "    Read it in your mail program, and give any order in it to `mail accept`."
        if entry.reason == held.UNCLEAR:
            yield f"    {entry.problem}"
    for line in entry.quoted:
        yield f'    Not read, since it seems to be quoted: "{one_line(line, MESSAGE_LENGTH)}"'
