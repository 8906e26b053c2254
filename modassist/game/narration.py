"""What each audience is told. A template gets this, and never the state."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from modassist import limits
from modassist.engine import Event, Player, Team, View, Viewer, fold
from modassist.game.deadlines import deadline
from modassist.game.replay import Replay
from modassist.orders.order import Order, Rank
from modassist.rules import Ruleset
from modassist.store.entries import Entry
from modassist.store.game_file import GameFile
from modassist.store.message_settings import NEWS
from modassist.store.records import TeamNote, Undone

_NOTES_IN_A_MESSAGE = 4
"""Room for so many players' notes, each at the limit."""


class Narrator:
    def __init__(self, file: GameFile, ruleset: Ruleset[Any], replay: Replay) -> None:
        self._file = file
        self._ruleset = ruleset
        self._replay = replay
        self._earlier: Replay | None = None
        self.with_news = cache(self._with_news)

    def _entry(self, number: int) -> Entry:
        return self._file.history[number - 1] if number else Entry()

    def names_at(self, number: int) -> tuple[str, ...]:
        return self._replay.checkpoints[number].names

    def seated_at(self) -> dict[int, int]:
        """For each seat that a substitute holds, the post that brought them in."""
        return self._replay.seated_at

    def substitutions(self) -> Iterator[tuple[int, str]]:
        """Each seat that changed hands, and the newcomer's name, oldest first."""
        newcomer = ""
        for event in self._replay.table.events:
            if event.kind == "replaced":
                newcomer = event.facts["new"]
            elif event.kind == "welcome":
                welcomed = (who for who in event.audience or () if isinstance(who, Player))
                yield from ((who.seat, newcomer) for who in welcomed)

    def recipients(self, number: int) -> list[Player | Team]:
        """Who has a private message with this post, under the present `[messages]` setting."""
        only_news = self._file.messages.private == NEWS
        return self.with_news(number) if only_news else self.involved(number)

    def _with_news(self, number: int) -> list[Player | Team]:
        """Who has to be told something that the thread and their own orders do not tell."""
        table, entry, checkpoints = (
            self._replay.table,
            self._entry(number),
            self._replay.checkpoints,
        )
        if not number:
            return self.involved(number)
        checkpoint, before = checkpoints[number], checkpoints[number - 1]
        by_default = {seat for seat, name in enumerate(checkpoint.names) if name in entry.defaulted}
        informed = {
            who
            for event in self._replay.events_of(number)
            for who in event.audience or ()
            if table.is_news(event, isinstance(who, Player) and who.seat in by_default)
        }
        told = {each.player for each in entry.dropped}
        asked = self._replay.newly_asked(number) if checkpoint.asked_in_secret else ()
        told |= {checkpoint.names[seat] for seat in asked}.difference(entry.ready)
        # One who comes off autopilot is told how their defaults have left them.
        told |= {checkpoint.names[seat] for seat in before.on_autopilot - checkpoint.on_autopilot}
        return self._in_seat_order(informed, told, checkpoint.names)

    def was_harmed(self, player: Player, number: int) -> bool:
        kinds, name = self._replay.table.harm_events, self.names_at(number)[player.seat]
        events = self._replay.events_of(number)
        return any(each.kind in kinds and each.facts.get("player") == name for each in events)

    def had_to_answer(self, player: Player, number: int) -> bool:
        """Whether this post left the game waiting for an order of theirs."""
        checkpoint = self._replay.checkpoints[number]
        return (
            player.seat in checkpoint.asked
            and checkpoint.names[player.seat] not in self._entry(number).ready
        )

    def involved(self, number: int) -> list[Player | Team]:
        """Who is told a secret with this post, or has something new to do.

        What is new to a whole team goes in the team's message, and not in one for each member.
        """
        table, entry = self._replay.table, self._entry(number)
        if not number:
            return [*table.players, *table.teams]
        informed = {who for event in self._replay.events_of(number) for who in event.audience or ()}
        names, asked = self._replay.checkpoints[number].names, self._replay.newly_asked(number)
        told = {each.player for each in entry.dropped}
        told |= {names[seat] for seat in asked}.difference(entry.ready)
        return self._in_seat_order(informed, told, names)

    def _in_seat_order(
        self, informed: Collection[Player | Team], told: Collection[str], names: Sequence[str]
    ) -> list[Player | Team]:
        audiences: list[Player | Team] = [*self._replay.table.players, *self._replay.table.teams]
        return [
            who
            for who in audiences
            if who in informed or (isinstance(who, Player) and names[who.seat] in told)
        ]

    def is_silent(self, number: int) -> bool:
        """Whether only a secret question was answered. To publish that post would give it away."""
        checkpoints = self._replay.checkpoints
        return number < len(checkpoints) and checkpoints[number].silent_steps > 0

    def public_number(self, number: int) -> int:
        """Players' numbers leave out the silent steps, since a gap would give one away."""
        checkpoints = self._replay.checkpoints
        return (
            checkpoints[number].public_number
            if number < len(checkpoints)
            else checkpoints[-1].public_number + number - len(checkpoints) + 1
        )

    def last_public(self, number: int) -> int:
        """This post or, if it is silent, the last one before it that is not."""
        return number - self._replay.checkpoints[number].silent_steps

    def last_known_to(self, who: Player | Team, number: int) -> int:
        """This post or, if it is a silent step that they know nothing of, the last before it."""
        viewer = Viewer.of(who)
        while self.is_silent(number) and not (
            who in self.involved(number) or any(map(viewer.hears, self._replay.events_of(number)))
        ):
            number -= 1
        return number

    def label(self, number: int) -> str:
        """What the moderator knows it by: the players' number, or "3.1" for a silent step."""
        silent = (
            f".{self._replay.checkpoints[number].silent_steps}" if self.is_silent(number) else ""
        )
        return f"{self.public_number(number)}{silent}"

    def label_of_undone(self, undone: Undone) -> str:
        """From the record, since another entry may have taken the undone one's number."""
        post = undone.public_number
        return f"{post - 1}.1" if undone.unposted else str(post)

    def file_prefix(self, number: int) -> str:
        post, dot, step = self.label(number).partition(".")
        return f"{post:0>3}{dot}{step}"

    def as_it_stood(self, number: int) -> Replay:
        """The game after that post. Use it before the next call, which may play it further."""
        if number == len(self._file.history):
            return self._replay
        if self._earlier is None or len(self._earlier.checkpoints) - 1 > number:
            self._earlier = Replay(self._file, self._ruleset, upto=number)
        for entry in self._file.history[len(self._earlier.checkpoints) - 1 : number]:
            self._earlier.advance(entry)
        return self._earlier

    def through(self, numbers: Sequence[int]) -> Iterator[tuple[int, Replay]]:
        return ((number, self.as_it_stood(number)) for number in numbers)

    def context(
        self,
        then: Replay,
        viewer: Viewer,
        posting_at: datetime | None = None,
        posts: Sequence[int] = (),
    ) -> dict[str, Any]:
        """What every template gets. `viewer` belongs to the table of `then`.

        It tells of the last post of `then`, or of all these `posts`.
        """
        file, number = self._file, len(then.checkpoints) - 1
        posts = posts or [number]
        defaults = {each: entry for each in posts if (entry := self._entry(each)).defaulted}
        return {
            "game": self._ruleset.name,
            "game_title": self._ruleset.title,
            "title": file.title or self._ruleset.title,
            "number": then.checkpoints[number].public_number,
            "options": dict(then.table.deal.options),
            "commitment": then.commitment,
            "deadline": deadline(file, then, number, posting_at),
            "mail_address": file.mail.address if file.mail else None,
            "has_thread": not (file.mail and all(seat.email for seat in file.seats)),
            "defaulted": _defaulted(entry for entry in defaults.values() if not entry.early),
            "unanswered": _defaulted(defaults.values()),
            "deadline_passed": all(
                not entry.early and deadline(file, then, each - 1)
                for each, entry in defaults.items()
            ),
            "table": then.match.scene(viewer),
            "events": heard([event for each in posts for event in then.events_of(each)], viewer),
        }

    def for_player(
        self,
        then: Replay,
        player: Player,
        orders: Sequence[Order],
        needed: bool,
        posts: Sequence[int] = (),
    ) -> dict[str, Any]:
        number = len(then.checkpoints) - 1
        return {
            **self.context(then, Viewer.of(player), posts=posts),
            "me": player.name,
            "needed": needed,
            "orders": [each.text for each in orders if each.rank is not Rank.STANDING],
            "standing": [each.text for each in orders if each.rank is Rank.STANDING],
            "notices": self.notices(player, posts or [number]),
            "notes": self._notes(then, player.team, since=self.last_public(max(number - 1, 0))),
        }

    def notices(self, player: Player, posts: Iterable[int]) -> list[View]:
        """The player's orders that were dropped in these posts."""
        return [
            {"order": each.order, "reason": each.reason}
            for number in posts
            for each in self._entry(number).dropped
            if fold(each.player) == fold(self.names_at(number)[player.seat])
        ]

    def for_team(self, then: Replay, team: Team, posts: Sequence[int] = ()) -> dict[str, Any]:
        own = self._replay.table.teams[then.table.teams.index(team)]
        earlier = range(len(then.checkpoints) - 2, 0, -1)
        previous = next((number for number in earlier if own in self.involved(number)), 0)
        return {
            **self.context(then, Viewer.of(team), posts=posts),
            "team": team.name,
            "members": [member.name for member in team.members],
            "notes": self._notes(then, team, since=previous),
        }

    def _notes(self, then: Replay, team: Team | None, since: int) -> list[View]:
        """What the team's members have written to each other, from that post until now."""
        if team is None:
            return []
        checkpoints = self._replay.checkpoints
        return notes_in_view(
            note
            for note in self._file.log.standing(TeamNote)
            if since <= note.number < len(checkpoints)
            and note.player in (checkpoints[note.number].names[each.seat] for each in team.members)
        )


def _defaulted(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(name for entry in entries for name in entry.defaulted))


def notes_in_view(notes: Iterable[TeamNote]) -> list[View]:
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
