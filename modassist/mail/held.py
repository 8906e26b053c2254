"""Mail that waits for the moderator to accept or drop it."""

from modassist.desk.deliveries import MAIL, mail_players
from modassist.errors import IllegalError, ModassistError, listed
from modassist.game import Game
from modassist.mail.lateness import is_late
from modassist.mail.sorting import Proof
from modassist.mail.tags import Mark, version_of
from modassist.orders.book import Receipt
from modassist.store.log import LogEntry

LATE, UNCLEAR, QUOTED, UNREADABLE = "late", "unclear", "quoted", "unreadable"
_MENDED_BY_A_NEW_ORDER = (LATE, UNCLEAR, QUOTED, UNREADABLE, Proof.PERSONAL)


def held_mail(game: Game) -> dict[int, LogEntry]:
    """Each by its number, which never changes."""
    held: dict[int, LogEntry] = {}
    count = 0
    for entry in game.file.log:
        if entry.kind == "held":
            held[count := count + 1] = entry
        elif held and entry.kind in ("received", "dropped"):
            held = {number: each for number, each in held.items() if not _settles(entry, each)}
    return held


def _settles(entry: LogEntry, held: LogEntry) -> bool:
    mended = entry.kind == "received" and held.reason in _MENDED_BY_A_NEW_ORDER
    return entry.mail == held.mail or (mended and entry.player == held.player)


def accept(game: Game, number: int, text: str | None = None) -> tuple[str, Receipt]:
    """Record a held mail as it is, or `text` in its place. Returns whose it is, and the reading."""
    entry = _find(game, number)
    names = game.replay.marks[min(entry.number, game.number)].names
    known = entry.player in names
    player = game.table.players[names.index(entry.player)] if known else game.player(entry.player)
    if text is None:
        text = entry.text or "\n".join(entry.quoted)
        retype = f'Give the order that is meant: modassist mail accept {number} "ORDER"'
        before = game.file.log[: game.file.log.index(entry)]
        came_after = Mark("", entry.number, version_of(before, entry.number))
        if not text:
            raise IllegalError(f"Mail {number} was not read. {retype}")
        if player.name != entry.player or is_late(game, player, text, came_after, entry.at):
            raise IllegalError(f"The game has moved on since mail {number} came. {retype}")
    considered = game.book.consider(player, text)
    answer = "receipt" if player in mail_players(game) else ""
    fields = {"mail": entry.mail, "message_id": entry.message_id, "answer": answer, "via": MAIL}
    replaced = tuple(considered.replaced)
    return player.name, game.receive(
        player.name, text, public_only=False, replaced=replaced, **fields
    )


def drop(game: Game, number: int) -> LogEntry:
    entry = _find(game, number)
    game.log("dropped", mail=entry.mail)
    return entry


def _find(game: Game, number: int) -> LogEntry:
    held = held_mail(game)
    if number not in held:
        others = f"Choose {listed(held, 'or')}." if held else "Nothing is held."
        raise ModassistError(f"No held mail has the number {number}. {others}")
    return held[number]
