"""The `[[players]]` entries."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from modassist import limits
from modassist.engine import Section
from modassist.engine.players import name_fault
from modassist.orders.names import likeness
from modassist.store.mail_settings import check_address
from modassist.store.times import read_day


class Seat(NamedTuple):
    name: str
    aliases: Sequence[str] = ()
    email: Sequence[str] = ()
    """Orders count from any of these. Mail goes to the first."""
    away_from: date | None = None
    away_until: date | None = None
    handle: str = ""
    """The forum's name for them, if it is not `name`."""

    def is_away(self, day: date) -> bool:
        return self.away_until is not None and (self.away_from or day) <= day <= self.away_until


def read_seats(top: Section) -> list[Seat]:
    names = top.values.get("players")
    if isinstance(names, list) and len(names) > limits.PLAYERS:
        raise top.error("players", f"A game can have at most {limits.PLAYERS} players.")
    if isinstance(names, list) and any(isinstance(each, str) for each in names):
        raise top.error(
            "players", 'Give each player a heading [[players]] with a line name = "..." under it.'
        )
    seats: list[Seat] = []
    owners: dict[str, int] = {}
    for section in top.sections("players", Seat._fields):
        seat = _read_seat(section)
        for key, name in (("name", seat.name), *(("aliases", each) for each in seat.aliases)):
            if fault := name_fault(name):
                raise section.error(key, fault)
            owner = owners.setdefault(likeness(name), len(seats))
            if owner != len(seats):
                raise section.error(
                    key,
                    f'"{name}" clashes with a name of player {owner + 1}, {seats[owner].name}.'
                    " Names and aliases must differ by more than letter case, the style of a"
                    " quotation mark or an invisible character. Change one.",
                )
        seats.append(seat)
    return seats


def tidy_name(name: str) -> str:
    return " ".join(filter(None, name.replace("\u2060", "").strip().split(" ")))


def _read_seat(section: Section) -> Seat:
    section.require("name")
    aliases = [tidy_name(each) for each in section.texts("aliases", ()) if each.strip()]
    if len(aliases) > limits.ALIASES:
        raise section.error("aliases", f"A player can have at most {limits.ALIASES} aliases.")
    addresses = [each.strip() for each in section.texts("email", ()) if each.strip()]
    if len(addresses) > limits.ADDRESSES:
        raise section.error("email", f"A player can have at most {limits.ADDRESSES} addresses.")
    for address in addresses:
        if fault := check_address(address):
            raise section.error("email", fault)
    first, last = read_day(section, "away_from"), read_day(section, "away_until")
    if first and (last is None or last < first):
        raise section.error("away_from", "away_from needs an away_until, on that day or later.")
    name = tidy_name(section.text("name", ""))
    handle = section.text("handle", "").strip()
    if not handle.isprintable() or len(handle) > limits.NAME_LENGTH:
        raise section.error(
            "handle", f"A handle is one line of at most {limits.NAME_LENGTH} letters."
        )
    return Seat(name, tuple(aliases), tuple(addresses), first, last, handle)
