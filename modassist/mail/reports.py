"""Tells the moderator what became of a mail."""

from collections.abc import Iterator

from modassist.mail import held, intake
from modassist.mail.faults import one_line
from modassist.mail.sorting import Proof
from modassist.store.log import LogEntry

_REASONS = {
    Proof.UNTAGGED: "it has no tag, so anybody could have written it",
    Proof.WRONG_ADDRESS: "it has their tag, but comes from {address}, which is not on file",
    Proof.OLD_TAG: "it comes from {address}, with the tag of the player whom they replaced",
    Proof.PERSONAL: "it has no tag and does not name the game, so it was left unread",
    held.LATE: "it is a late reply to an earlier question",
    held.UNCLEAR: "its order is unclear or not allowed",
    held.QUOTED: "its only order is in the quoted part",
    held.UNREADABLE: "it was skipped, since {problem}",
    intake.CHATTER: "it holds no order",
    intake.AUTOMATIC: "it is automatic",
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
            fate = "is delayed" if entry.reason == "delayed" else "BOUNCED"
            said = f" ({entry.problem})" if entry.problem else ""
            return f"{name}: the mail to {entry.address or 'them'} {fate}{said}. Check the address."
    return f"{name}: mail recorded."


def full_report(entry: LogEntry, number: int | None = None) -> Iterator[str]:
    if entry.kind == "received":
        replaced = f"  (replaces: {'; '.join(entry.replaced)})" if entry.replaced else ""
        yield f"{entry.player}: {'; '.join(entry.read)}{replaced}"
    else:
        yield headline(entry, number)
        lines = [line for line in entry.text.splitlines() if line.strip()]
        yield from (f"    | {one_line(line)}" for line in lines[:12])
        if lines[12:]:
            yield f"    | ... and {len(lines) - 12} more lines, in the game file's log"
        if entry.reason == held.UNCLEAR:
            yield f"    {entry.problem}"
    for line in entry.quoted:
        yield f'    Not read, since it seems to be quoted: "{one_line(line)}"'
