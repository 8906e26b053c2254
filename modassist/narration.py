"""What each audience is told. A template gets this, and never the state."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from modassist import limits
from modassist.deadlines import deadline
from modassist.engine import Event, Player, Team, View, Viewer, fold
from modassist.orders.order import Order, Rank
from modassist.replay import Replay
from modassist.rules import Ruleset
from modassist.store.entries import Entry
from modassist.store.game_file import GameFile
from modassist.store.log import LogEntry, still_standing

_NOTES_IN_A_MESSAGE = 4
"""Room for so many players' notes, each at the limit."""


class Narrator:
    def __init__(self, file: GameFile, ruleset: Ruleset[Any], replay: Replay) -> None:
        self._file = file
        self._ruleset = ruleset
        self._replay = replay

    def _entry(self, number: int) -> Entry:
        return self._file.history[number - 1] if number else Entry()

    def recipients(self, number: int) -> list[Player | Team]:
        """Who has a private message with this post: something new, or something to do.

        What is new to a whole team goes in the team's message, and not in one for each member.
        """
        table, entry = self._replay.table, self._entry(number)
        audiences: list[Player | Team] = [*table.players, *table.teams]
        if not number:
            return audiences
        informed = {who for event in self._replay.events_of(number) for who in event.audience or ()}
        names, asked = self._replay.marks[number].names, self._replay.newly_asked(number)
        told = {each.player for each in entry.dropped}
        told |= {names[seat] for seat in asked}.difference(entry.ready)
        return [
            who
            for who in audiences
            if who in informed or (isinstance(who, Player) and names[who.seat] in told)
        ]

    def is_silent(self, number: int) -> bool:
        """Whether only a secret question was answered. To publish that post would give it away."""
        return self._replay.marks[number].silent_steps > 0

    def public_number(self, number: int) -> int:
        """Players' numbers leave out the silent steps, since a gap would give one away."""
        return self._replay.marks[number].public_number

    def last_public(self, number: int) -> int:
        """This post or, if it is silent, the last one before it that is not."""
        return number - self._replay.marks[number].silent_steps

    def file_prefix(self, number: int) -> str:
        mark = self._replay.marks[number]
        return f"{mark.public_number:03}" + (f".{mark.silent_steps}" if mark.silent_steps else "")

    def as_it_stood(self, number: int) -> Replay:
        if number == len(self._file.history):
            return self._replay
        return Replay(self._file, self._ruleset, upto=number)

    def context(
        self, then: Replay, viewer: Viewer, posting_at: datetime | None = None
    ) -> dict[str, Any]:
        """What every template gets. `viewer` belongs to the table of `then`."""
        file, number = self._file, len(then.marks) - 1
        return {
            "game": self._ruleset.name,
            "game_title": self._ruleset.title,
            "title": file.title or self._ruleset.title,
            "number": then.marks[number].public_number,
            "options": dict(then.table.deal.options),
            "commitment": then.commitment,
            "deadline": deadline(file, then, number, posting_at),
            "mail_address": file.mail.address if file.mail else None,
            "defaulted": list(self._entry(number).defaulted),
            "table": then.match.scene(viewer),
            "events": heard(then.events_of(number), viewer),
        }

    def for_player(
        self, then: Replay, player: Player, orders: Sequence[Order], needed: bool
    ) -> dict[str, Any]:
        number = len(then.marks) - 1
        return {
            **self.context(then, Viewer.of(player)),
            "me": player.name,
            "needed": needed,
            "orders": [each.text for each in orders if each.rank is not Rank.STANDING],
            "standing": [each.text for each in orders if each.rank is Rank.STANDING],
            "notices": [
                {"order": each.order, "reason": each.reason}
                for each in self._entry(number).dropped
                if fold(each.player) == fold(player.name)
            ],
            "notes": self._notes(then, player.team, since=number - 1),
        }

    def for_team(self, then: Replay, team: Team) -> dict[str, Any]:
        own = self._replay.table.teams[then.table.teams.index(team)]
        earlier = range(len(then.marks) - 2, 0, -1)
        previous = next((number for number in earlier if own in self.recipients(number)), 0)
        return {
            **self.context(then, Viewer.of(team)),
            "team": team.name,
            "members": [member.name for member in team.members],
            "notes": self._notes(then, team, since=previous),
        }

    def _notes(self, then: Replay, team: Team | None, since: int) -> list[View]:
        """What the team's members have written to each other, from that post until now."""
        if team is None:
            return []
        marks = self._replay.marks
        return notes_in_view(
            note
            for note in still_standing(self._file.log, "note")
            if since <= note.number < len(marks)
            and note.player in (marks[note.number].names[each.seat] for each in team.members)
        )


def notes_in_view(notes: Iterable[LogEntry]) -> list[View]:
    """The newest that fit one message. Notes pile up over many posts, and older files have more."""
    shown: list[View] = []
    characters, lines = (
        _NOTES_IN_A_MESSAGE * limits.NOTES_LENGTH,
        _NOTES_IN_A_MESSAGE * limits.NOTES_LINES,
    )
    for note in reversed(list(notes)):
        text = "\n".join(note.text[:characters].splitlines()[:lines])
        characters, lines = characters - len(text), lines - len(text.splitlines())
        is_cut = text.splitlines() != note.text.splitlines()
        shown.append({"sender": note.player, "text": f"{text} (cut short)" if is_cut else text})
        if is_cut:
            break
    return shown[::-1]


def heard(events: Sequence[Event], viewer: Viewer) -> list[View]:
    return [
        {**event.facts, "kind": event.kind, "private": event.audience is not None}
        for event in events
        if viewer.hears(event)
    ]
