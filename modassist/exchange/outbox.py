"""What has yet to reach the players, on every channel, going by the history and the log."""

from collections import Counter
from collections.abc import Iterator, Sequence

from modassist.engine import Player, Team, fold
from modassist.exchange.corrections import unannounced
from modassist.exchange.messages import NEW_ADDRESS, NUDGE, Message, note_line
from modassist.exchange.state_sheet import is_sheet_owed
from modassist.exchange.talk import has_waited, unheard, with_talk
from modassist.game import Game
from modassist.game.deliveries import Deliveries, has_thread
from modassist.store.log import FORUM, HAND
from modassist.store.message_settings import DIGEST, NEWS
from modassist.store.records import Answerable, Bounced, Chose, Relayed, TeamNote

STOP = "stop"
_ANSWERS_WITH_THE_TABLE = ("status", "help", NUDGE, NEW_ADDRESS, "unclear", "offers")
"""These answers show the table, and so could give away a result that is not yet posted."""


def owed(game: Game, via: str | None = None) -> list[Message]:
    """The messages to send, in order. Answers go first, so a player's newest mail is the post."""
    outbox = _OwedMessages(game)
    messages = [
        message
        for route in dict.fromkeys(map(game.route, game.players))
        for message in outbox.for_channel(route, game.reached_by(route))
    ]
    unposted = min(
        (e.delivery_order for e in messages if e.to_thread and _is_ordered(e)), default=None
    )
    for at, message in enumerate(messages):
        goes_by_itself = message.via != HAND and not message.to_thread
        if (
            unposted
            and _is_ordered(message)
            and goes_by_itself
            and message.delivery_order >= unposted
        ):
            messages[at] = message._replace(waits=True)
    if not unposted and (readers := tuple(game.reached_by(FORUM))) and is_sheet_owed(game):
        messages.append(Message(FORUM, readers, game.number, to_thread=True, is_sheet=True))
    return [each for each in (*outbox.answers(), *messages) if via in (None, each.via)]


def mail_choice(game: Game, player: Player) -> tuple[str, int]:
    """How often the player is mailed, and the post after which they chose that (-1 if never)."""
    since = game.narrator.seated_at().get(player.seat, 0)
    for record in reversed(game.log):
        if isinstance(record, Chose) and record.seat == player.seat + 1:
            is_void = record.reason == STOP and not game.is_out(player)  # after an undo
            if record.number >= since and not is_void:
                return record.reason, record.number
    return game.messages.mail, -1


def to_write_again(game: Game) -> list[str]:
    """The players who are not missing, but whose latest message was not understood.

    A player served by hand counts only if they are asked now. Their reminder is public, and it is a
    secret who has sent orders ahead.
    """
    asked, needed = game.replay.checkpoints[-1].asked, game.needed()
    writers = {each.player for each in game.not_understood()}.difference(needed)
    return [
        player.name
        for player in game.players
        if player.name in writers
        and (player.seat in asked or (game.route(player) != HAND and game.orders_of(player)))
    ]


class _OwedMessages:
    def __init__(self, game: Game) -> None:
        self._game, self._narrator = game, game.narrator
        self._deliveries = Deliveries(game)
        self._announcements = [
            # An announcement lapses if the game goes on with nothing ticked off, as a post does.
            each
            for each in unannounced(game)
            if each.number >= self._deliveries.numbers.start - 1
        ]
        self._notes = self._unrelayed_notes()

    def for_channel(self, via: str, players: Sequence[Player]) -> list[Message]:
        if has_thread(via):
            posts = list(self._for_thread(via, players))
            posts = with_talk(self._game, via, players, posts, may_wait=False)
            private = [*self._views(via, players), *self._own_announcements(via, players)]
            notes = [each for player in players for each in self._notes_for(via, player)]
            if self._game.messages.private == NEWS:
                merged = _one_for_each_reader([*private, *notes], self._game)
                return sorted(posts, key=lambda each: each.delivery_order) + merged
            return sorted([*posts, *private], key=lambda each: each.delivery_order) + notes
        messages = []
        for player in players:
            if (choice := mail_choice(self._game, player)[0]) != STOP:
                own, may_wait = list(self._own_copies(via, player)), choice == DIGEST
                messages += with_talk(self._game, via, [player], own, may_wait=may_wait)
        return sorted(messages, key=lambda each: (not _is_ordered(each), each.delivery_order))

    # Where there is a thread.

    def _lacking(self, number: int, players: Sequence[Player]) -> tuple[Player, ...]:
        return tuple(each for each in players if self._deliveries.lacks_own_copy(number, each))

    def _for_thread(self, via: str, players: Sequence[Player]) -> Iterator[Message]:
        for number in self._deliveries.numbers:
            if self._deliveries.is_unposted(number) and (readers := self._lacking(number, players)):
                yield Message(via, readers, number, to_thread=True, posts=(number,))
        for each in self._announcements:
            if each.seat is None:
                yield Message(via, tuple(players), each.number, True, announcements=(each,))

    def _views(self, via: str, players: Sequence[Player]) -> Iterator[Message]:
        for number in self._deliveries.numbers:
            lacking = self._lacking(number, players)
            for who in self._deliveries.recipients(number) if lacking else ():
                own = (each for each in lacking if who in (each, each.team))
                if readers := tuple(
                    e for e in own if not self._deliveries.had_view(number, who, e)
                ):
                    yield Message(via, readers, number, views=((number, who),))

    # Where each player is sent their own copy of the posts.

    def _own_copies(self, via: str, player: Player) -> Iterator[Message]:
        choice, chosen_at = mail_choice(self._game, player)
        posts = [number for number in self._deliveries.numbers if self._is_unseen(number, player)]
        notes = list(self._notes_for(via, player))
        # After a switch from digests to every post, the posts saved up until then go in one mail.
        switched_at = chosen_at if chosen_at >= 0 else self._deliveries.last_digested
        saved_up = [each for each in posts if choice == DIGEST or each <= switched_at]
        if saved_up and (choice != DIGEST or notes or self._is_due(player, saved_up)):
            digest = Message(via, (player,), saved_up[-1], posts=tuple(saved_up), is_summary=True)
            yield digest._replace(notes=tuple(note for each in notes for note in each.notes))
            notes = []
        for number in posts[len(saved_up) :]:
            told = [who for who in self._narrator.involved(number) if who in (player, player.team)]
            if player not in told and self._narrator.had_to_answer(player, number):
                told.insert(0, player)
            views = tuple((number, who) for who in told)
            yield Message(via, (player,), number, posts=(number,), views=views)
        yield from self._own_announcements(via, [player])
        yield from notes

    def _is_unseen(self, number: int, player: Player) -> bool:
        """Whether they lack this post. They may have had it by hand, before giving an address."""
        deliveries = self._deliveries
        if not deliveries.lacks_own_copy(number, player):
            return False
        if self._narrator.is_silent(number):
            told = self._narrator.involved(number)
        elif deliveries.saw_in_thread(number, player):
            told = deliveries.recipients(number)
        else:
            return True
        own = (who for who in told if who in (player, player.team))
        return not all(deliveries.had_view(number, who, player) for who in own)

    def _is_due(self, player: Player, posts: Sequence[int]) -> bool:
        """Whether a digest has to go now."""
        if self._game.over or player.name in self._game.needed():
            return True
        if has_waited(unheard(self._game, [player])):
            return True
        return any(
            self._narrator.was_harmed(player, number)
            or any(who in (player, player.team) for who in self._narrator.with_news(number))
            for number in posts
        )

    # On any channel.

    def _own_announcements(self, via: str, players: Sequence[Player]) -> Iterator[Message]:
        for each in self._announcements:
            for player in players:
                if player.seat == each.seat and self._deliveries.sat(each.number, player):
                    yield Message(via, (player,), each.number, announcements=(each,))

    def _notes_for(self, via: str, player: Player) -> Iterator[Message]:
        for (number, reader), notes in self._notes.items():
            if reader is player:
                yield Message(via, (player,), number, notes=tuple((player, n) for n in notes))

    def _unrelayed_notes(self) -> dict[tuple[int, Player], list[TeamNote]]:
        """The notes to pass on, by reader and public post, so that no silent step shows in them."""
        log, notes = self._game.log, dict[tuple[int, Player], list[TeamNote]]()
        if not self._game.teams:
            return notes
        relayed = Counter(
            (each.number, fold(each.player), line)
            for each in log.standing(Relayed)
            for line in each.notes
        )
        for note in log.standing(TeamNote):
            if note.number not in self._deliveries.numbers:
                continue
            names = [fold(name) for name in self._narrator.names_at(note.number)]
            sender = next(
                (p for p in self._game.players if names[p.seat] == fold(note.player)), None
            )
            for mate in sender.team.members if sender and sender.team else ():
                key = note.number, names[mate.seat], note_line(note)
                relayed[key] -= 1
                if (
                    mate is not sender
                    and relayed[key] < 0
                    and self._deliveries.sat(note.number, mate)
                ):
                    post = self._narrator.last_public(note.number)
                    notes.setdefault((post, mate), []).append(note)
        return notes

    def answers(self) -> Iterator[Message]:
        game = self._game
        players = {player.name: player for player in game.players}
        for record, _ in game.log.unanswered():
            player = players.get(record.player)
            if player and (via := game.route(player)) != HAND and self._is_current(record):
                number = game.number if record.answer == NEW_ADDRESS else record.number
                # Nobody learns a result before the thread does.
                waits = record.answer in _ANSWERS_WITH_THE_TABLE and game.number > 0
                waits = waits and self._deliveries.awaits_posting(game.number)
                yield Message(via, (player,), number, answer=record, waits=waits)

    def _is_current(self, record: Answerable) -> bool:
        game = self._game
        if record.answer == NUDGE:
            is_wanted = record.player in (*game.needed(), *to_write_again(game))
            return record.number >= game.asked_in and is_wanted
        if record.answer == NEW_ADDRESS and isinstance(record, Bounced):
            if game.route(game.player(record.player)) == FORUM:
                return False
            from modassist.channels.mail.addresses import same_address

            bounces = (each for each in reversed(game.log.of(Bounced)) if each.answer)
            last = next(each for each in bounces if each.player == record.player)
            on_file = game.seats[game.player(record.player).seat].email[0]
            return last is record and not same_address(on_file, record.address)
        return True


def _is_ordered(message: Message) -> bool:
    """Whether it has a place in the order of posts. Notes and talk have none, and go last."""
    return bool(message.tells_of_play or message.announcements)


def _one_for_each_reader(messages: Sequence[Message], game: Game) -> list[Message]:
    """Merge each reader's messages. A team shares one, unless all its readers get their own."""
    groups: dict[Player | Team, list[Message]] = {}
    for message in messages:
        reader = message.readers[0]
        is_shared = message.notes or any(isinstance(who, Team) for _, who in message.views)
        groups.setdefault(reader.team if is_shared and reader.team else reader, []).append(message)
    for team in game.teams:
        readers = {each for message in groups.get(team, ()) for each in message.readers}
        if readers <= groups.keys():
            for message in groups.pop(team, ()):
                for reader in message.readers:
                    groups[reader].append(message._replace(readers=(reader,)))
    return [_merged(groups[who], game) for who in (*game.players, *game.teams) if who in groups]


def _merged(messages: Sequence[Message], game: Game) -> Message:
    readers = tuple(p for p in game.players if any(p in each.readers for each in messages))
    return Message(
        messages[0].via,
        readers,
        game.number,
        views=tuple(view for each in messages for view in each.views),
        notes=tuple(note for each in messages for note in each.notes),
        announcements=tuple(one for each in messages for one in each.announcements),
        is_summary=True,
    )
