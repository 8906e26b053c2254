"""Reads a game's new mail from the mailbox, and saves what it says in one write."""

import hashlib
from collections.abc import Callable
from datetime import date, datetime
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from modassist.game import Game
from modassist.mail.account import Account
from modassist.mail.faults import MailError, OneMailError
from modassist.mail.inbox import Cursor, Inbox, Listing
from modassist.mail.incoming import Incoming, read_mail
from modassist.mail.intake import Arrival, take_in
from modassist.mail.limits import MAIL_BYTES
from modassist.mail.sorting import Proof, Sorter
from modassist.store.log import LogEntry

_WORTH_A_NOTE = 50
"""So many unrelated mails may be looked at again, before passing them earns a log entry."""
_SET_ASIDE = "uid-"
"""Begins the identity of a mail that the server would not hand over, which is its place there."""
_NOT_HANDED_OVER = "the server would not hand it over (it will be asked again)"


class Collected(NamedTuple):
    game: Game
    entries: list[LogEntry]
    cursor: Cursor


def account_of(game: Game) -> Account:
    assert game.disk is not None
    if game.file.mail is None:
        raise MailError(
            f"{game.disk.path} has no [mail] settings. Run `modassist mail setup` to play by "
            "mail, or use `modassist record` for orders from a forum."
        )
    return Account(game.file.mail, game.disk.path.parent)


def mailbox_of(account: Account) -> str:
    """A short name for the mailbox. Two mailboxes can have the same UIDVALIDITY."""
    place = f"{account.settings.user} {account.imap} {account.settings.folder}"
    return hashlib.sha256(place.encode()).hexdigest()[:6]


def collect(
    game: Game,
    inbox: Inbox,
    last_look: Cursor | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Collected:
    """`last_look` is where the caller's last scan ended, which the log may not have."""
    assert game.disk is not None
    mailbox, sorter = mailbox_of(account_of(game)), Sorter(game)
    saved = _saved_cursor(game, mailbox)
    waiting = set_aside(game)

    def prefix(uid_validity: int) -> str:
        return f"{_SET_ASIDE}{mailbox}-{uid_validity}-"

    def waiting_uids(uid_validity: int) -> list[int]:
        ends = (place.removeprefix(prefix(uid_validity)) for place in waiting)
        return [int(end) for end in ends if end.isdecimal()]

    scan = inbox.scan(
        last_look or saved,
        since=_first_day(game),
        again=waiting_uids,
        wanted=sorter.glance,
        progress=progress,
    )
    here = prefix(scan.cursor.uid_validity)
    refused, arrivals = [f"{here}{uid}" for uid in scan.refused], []
    for listing in sorted(scan.listings, key=lambda each: (each.arrived, each.uid)):
        place = f"{here}{listing.uid}"
        try:
            mail = _download(inbox, sorter, listing)
        except OneMailError:
            refused.append(place)
            header = read_mail(listing.header)
            if place in waiting or header.bounce:
                continue
            mail = header._replace(identity=place, problem=_NOT_HANDED_OVER)
        if mail:
            arrivals.append(
                Arrival(mail, listing.arrived, _heard_since(game, place, listing.arrived))
            )
    settled = [place for place in waiting if place.startswith(here) and place not in refused]
    refused = [place for place in refused if place not in waiting]
    passed = scan.looked_at
    if saved and saved.uid_validity == scan.cursor.uid_validity:
        passed = scan.cursor.uid_next - saved.uid_next
    if not (arrivals or refused or settled) and passed < _WORTH_A_NOTE:
        return Collected(game, [], scan.cursor)
    cursor = f"{mailbox} {scan.cursor.uid_validity} {scan.cursor.uid_next}"
    return Collected(*_save(game.disk.path, arrivals, cursor, refused, settled), scan.cursor)


def set_aside(game: Game) -> dict[str, LogEntry]:
    """The mails to ask for again, by identity. `mail accept` and `mail drop` end the asking."""
    entries = [each for each in game.file.log if each.mail.startswith(_SET_ASIDE)]
    settled = {each.mail for each in entries if each.kind in ("dropped", "received")}
    return {each.mail: each for each in reversed(entries) if each.mail not in settled}


def _heard_since(game: Game, place: str, arrived: datetime) -> frozenset[str]:
    since = dropwhile(lambda each: each.mail != place, game.file.log)
    orders = (each for each in since if each.kind == "received")
    return frozenset(each.player for each in orders if (each.at or arrived) >= arrived)


def _save(
    path: Path, arrivals: list[Arrival], cursor: str, refused: list[str], settled: list[str]
) -> tuple[Game, list[LogEntry]]:
    with Game.editing(path) as game:
        for place in settled:
            game.log("dropped", mail=place)
        start, with_a_sender = len(game.file.log), {each.mail.identity for each in arrivals}
        for place in refused:
            if place not in with_a_sender:
                game.log("fetched", mail=place, problem=_NOT_HANDED_OVER)
        take_in(game, arrivals)
        if entries := game.file.log[start:]:
            game.file.log[-1] = game.file.log[-1]._replace(cursor=cursor)
        else:
            game.log("fetched", cursor=cursor)
    return game, entries


def _download(inbox: Inbox, sorter: Sorter, listing: Listing) -> Incoming | None:
    """The mail, with its body only if it is for this game. Only its body says whose a bounce is."""
    header = read_mail(listing.header)
    if not (header.bounce and sorter.has_mailed):
        origin = sorter.origin(header)
        if origin is None or header.bounce or (header.automatic and origin.proof is Proof.PERSONAL):
            return None
        if header.automatic or origin.proof is Proof.PERSONAL:
            return header
    if listing.too_large:
        return header._replace(problem=f"it is over {MAIL_BYTES // 10**6} MB")
    raw = inbox.fetch(listing)
    return None if raw is None else read_mail(raw)


def _saved_cursor(game: Game, mailbox: str) -> Cursor | None:
    for entry in reversed(game.file.log):
        name, *numbers = entry.cursor.split() or [""]
        if name == mailbox and len(numbers) == 2 and all(map(str.isdecimal, numbers)):
            return Cursor(*map(int, numbers))
    return None


def _first_day(game: Game) -> date | None:
    dealt = (entry.at for entry in game.file.log if entry.kind == "dealt")
    return next((moment.date() for moment in dealt if moment), None)
