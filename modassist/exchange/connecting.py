"""Makes a game's channels, and tells each the little that it needs to know."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING

from modassist.channels import Channel
from modassist.channels.forums import sorting
from modassist.errors import DeliveryError, ModassistError
from modassist.exchange.tags import Tags
from modassist.game import Game
from modassist.store.log import FORUM
from modassist.store.records import Queued, Received

if TYPE_CHECKING:
    from modassist.channels.forums.account import Account
    from modassist.channels.forums.channel import ForumChannel
    from modassist.channels.mail.channel import Mailboxes
    from modassist.channels.mail.identity import Directory


def directory_of(game: Game) -> "Directory":
    from modassist.channels.mail.identity import Directory

    tags, dealt = Tags(game), game.log.dealt_at()
    return Directory(
        game.mail,
        game.seats,
        tags.current,
        tags.owners,
        own_names=(game.title, game.path.stem if game.disk else ""),
        common_names=(game.ruleset.title, game.ruleset.name),
        is_order=partial(_is_order, game),
        has_mailed=game.log.tag_label() is not None,
        since=dealt.date() if dealt else None,
        withheld=game.log.withheld(),
    )


def _is_order(game: Game, seat: int, text: str) -> bool:
    return bool(game.consider(game.players[seat], text).orders)


def forum_channel(game: Game, account: "Account") -> "ForumChannel":
    from modassist.channels.forums.addresses import thread_at
    from modassist.channels.forums.channel import ForumChannel

    assert game.forum is not None
    forum, tag = game.forum, Tags(game).of_game
    directory = sorting.Directory(
        game.seats,
        [player.seat for player in game.reached_by(FORUM)],
        game.title,
        tag,
        [game.seats[seat] for seat in game.narrator.seated_at()],
        game.log.forum_counts_from(),
        {record.key for record in game.log.of(Queued)},
        partial(_is_order, game),
        cache(partial(_rivals, game, account)),
    )
    account.memory.update(tag, path=str(game.path.resolve()))
    poll = account.kind.poll_seconds if forum.poll is None else forum.poll.total_seconds()
    if not forum.is_on_this_computer:
        poll = max(poll, account.kind.poll_seconds)
    return ForumChannel(account, thread_at(forum.thread, forum.kind), directory, poll)


def _rivals(game: Game, account: "Account", seat: int) -> list[sorting.Rival]:
    def handle(game: Game, seat: int) -> str:
        return (game.seats[seat].handle or game.seats[seat].name).removeprefix("@").casefold()

    rivals = []
    for path in set(account.memory.games()) - {game.path.resolve()}:
        with suppress(ModassistError):  # it has been moved or deleted
            other = Game.load(path)
            taken = {record.reference for record in other.log.of(Received)}
            rivals += [
                sorting.Rival(other.title, partial(_is_order, other, each.seat), taken)
                for each in other.reached_by(FORUM)
                if handle(other, each.seat) == handle(game, seat) and not other.over
            ]
    return rivals


class Connections:
    """The channels that need no moderator. They stay connected until this is closed."""

    def __init__(self) -> None:
        self.progress: Callable[[int, int], None] = lambda done, total: None
        self._mailboxes: Mailboxes | None = None
        self._accounts: dict[str, Account] = {}

    def channels_of(self, game: Game) -> list[Channel]:
        """The forum comes first, since nobody learns a result before the thread does."""
        if not game.is_connected:
            raise DeliveryError(
                f"{game.path} has no [mail] settings, and no user in [forum]. Run `modassist mail"
                " setup` or `modassist forum setup`, or use `modassist record` for pasted orders."
            )
        channels = [self._forum(game)] if game.reached_by(FORUM) else []
        return [*channels, self._mail(game)] if game.mail else channels

    def _forum(self, game: Game) -> Channel:
        from modassist.channels.forums.account import Account, account_name
        from modassist.channels.forums.addresses import thread_at

        assert game.forum is not None
        thread, user = thread_at(game.forum.thread, game.forum.kind), game.forum.user
        account = self._accounts.setdefault(account_name(thread, user), Account(thread, user))
        return forum_channel(game, account)

    def _mail(self, game: Game) -> Channel:
        from modassist.channels.mail.account import Account
        from modassist.channels.mail.channel import Mailboxes, MailChannel

        assert game.mail is not None
        self._mailboxes = self._mailboxes or Mailboxes()
        account = Account(game.mail, game.path.parent)
        return MailChannel(account, directory_of(game), self._mailboxes, self.progress)

    def close(self) -> None:
        if self._mailboxes:
            self._mailboxes.close()
        for account in self._accounts.values():
            account.close()
