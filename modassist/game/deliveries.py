"""Who is reached how, and who has had which post, going by the log."""

from collections import defaultdict
from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple

from modassist.engine import Player, Team, fold
from modassist.engine.notation import is_by_moderator
from modassist.game.base import BaseGame
from modassist.store.entries import Entry
from modassist.store.log import HAND, MAIL
from modassist.store.message_settings import DIGEST, NEWS
from modassist.store.records import Sent

_YOUNG_GAME = 3
"""A file of the first release does not say when it got its mailbox. Up to this post it is taken
to have had one from the start."""


def has_thread(via: str) -> bool:
    """Whether its readers share one copy of each post. If not, each is sent their own."""
    return via != MAIL


class Seen(NamedTuple):
    """Who has had one post and its private messages."""

    ticked_off: bool
    """Whether the log records deliveries. If not, all that was written is assumed to be seen."""
    thread: bool
    in_private: set[int]
    """The seats that had their own or their team's message, beside the thread."""
    whole: set[int]
    """The seats that got the post and their secrets together, as in a mail."""


class Deliveries:
    def __init__(self, game: BaseGame) -> None:
        self._game = game
        self.numbers = range(_first_owed(game), game.number + 1)
        """The posts that can be owed. Earlier ones are taken to have been copied from `resolve`."""
        self._thread: dict[int, set[int]] = {}
        self._whole: dict[int, set[int]] = defaultdict(set)
        self._views: dict[tuple[int, bool], set[int]] = defaultdict(set)
        """By post, and by whether it was the team's message."""
        self._only_news: dict[int, bool] = {}
        """For each post in the thread: whether `private = "news"` was set when it was posted."""
        self.last_digested = -1
        """The last public post that was mailed while the game's setting was the digest."""
        teams = {team.name for team in game.teams}
        for sent in game.log.standing(Sent):
            if sent.number > game.number:
                continue
            seats = self._seats_reached(sent)
            if not sent.player:
                self._thread.setdefault(sent.number, set()).update(seats)
                self._only_news[sent.number] = sent.setting == NEWS
            elif has_thread(sent.via):
                self._views[sent.number, sent.player in teams] |= seats
            else:
                self._whole[sent.number] |= seats
                if sent.setting == DIGEST:
                    public = game.narrator.last_public(sent.number)
                    self.last_digested = max(self.last_digested, public)
        self._seated_at = game.narrator.seated_at()

    def _seats_reached(self, sent: Sent) -> Set[int]:
        if sent.seat:
            return {sent.seat - 1}
        return _seats_named((sent.player, *sent.reached), self._game.narrator.names_at(sent.number))

    def recipients(self, number: int) -> list[Player | Team]:
        """Who has a private message with this post. Changing `[messages]` later has no effect.

        A silent step follows the setting of the next public post.
        """
        narrator, post = self._game.narrator, number
        while narrator.is_silent(post):
            post += 1
        if post not in self._only_news:
            return narrator.recipients(number)
        return narrator.with_news(number) if self._only_news[post] else narrator.involved(number)

    def sat(self, number: int, player: Player) -> bool:
        """Whether today's holder of the seat had it at this post."""
        return number >= self._seated_at.get(player.seat, 0)

    def lacks_own_copy(self, number: int, player: Player) -> bool:
        return self.sat(number, player) and player.seat not in self._whole[number]

    def is_unposted(self, number: int) -> bool:
        return number not in self._thread and not self._game.narrator.is_silent(number)

    def saw_in_thread(self, number: int, player: Player) -> bool:
        return player.seat in self._thread.get(number, ())

    def had_view(self, number: int, who: Player | Team, player: Player) -> bool:
        return player.seat in self._views[number, isinstance(who, Team)]

    def awaits_posting(self, number: int) -> bool:
        """Whether somebody who reads a thread has yet to find this post there."""
        readers = self._game.thread_readers()
        lacking = any(self.lacks_own_copy(number, player) for player in readers)
        return lacking and number in self.numbers and self.is_unposted(number)

    def seen(self, number: int) -> Seen:
        game = self._game
        if ticks_off(game) and number in self.numbers:
            in_private = self._views[number, False] | self._views[number, True]
            return Seen(True, number in self._thread, in_private, self._whole[number])
        told, readers = game.narrator.recipients(number), game.reached_by(HAND)
        seats = {each.seat for each in readers if each in told or each.team in told}
        return Seen(False, bool(readers) and not game.narrator.is_silent(number), seats, set())


@lru_cache(maxsize=256)
def _seats_named(named: tuple[str, ...], names: tuple[str, ...]) -> frozenset[int]:
    wanted = set(map(fold, named))
    return frozenset(seat for seat, name in enumerate(names) if fold(name) in wanted)


def ticks_off(game: BaseGame) -> bool:
    """Whether deliveries are recorded. Not if the moderator only copies from `resolve`."""
    return game.is_connected or game.log.latest(Sent) is not None


def _first_owed(game: BaseGame) -> int:
    ticked, undone = game.log.ticked_off()
    if game.is_connected and (game.messages.written or not game.mail):
        ticked = ticked or [min(game.log.connected_at(), game.number)]
    elif game.mail and not ticked and game.number <= _YOUNG_GAME:
        return 0
    first = min(ticked, default=game.number)
    if undone and min(undone) <= first:
        return min(undone)
    while 0 < first <= game.number and not _shows_post_was_seen(game, game.history[first - 1]):
        first -= 1
    return first


def _shows_post_was_seen(game: BaseGame, entry: Entry) -> bool:
    """The players' own moves show that they saw the post before. Rulings and defaults do not."""
    by_default = game.messages.written and entry.defaulted and not entry.orders
    return not (by_default or all(map(is_by_moderator, entry.moves)))
