"""Opens a game's mail and forum channels, and gives each only the facts that it needs."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING

from modassist.channels import Channel, Sender
from modassist.channels.forums.which_game import ForumGameInfo, OtherGame
from modassist.errors import DeliveryError, ModassistError
from modassist.exchange.tags import Tags
from modassist.game import Game
from modassist.store.log import FORUM
from modassist.store.records import Queued, Received

if TYPE_CHECKING:
    from modassist.channels.forums.account import ForumAccount
    from modassist.channels.forums.channel import ForumChannel
    from modassist.channels.mail.channel import Mailboxes
    from modassist.channels.mail.identity import MailGameInfo


def mail_info(game: Game) -> "MailGameInfo":
    from modassist.channels.mail.identity import MailGameInfo

    tags, dealt = Tags(game), game.log.dealt_at()
    return MailGameInfo(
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


def forum_channel(game: Game, account: "ForumAccount") -> "ForumChannel":
    from modassist.channels.forums.addresses import thread_at
    from modassist.channels.forums.channel import ForumChannel

    assert game.forum is not None
    forum, tag = game.forum, Tags(game).of_game
    info = ForumGameInfo(
        game.seats,
        [player.seat for player in game.reached_by(FORUM)],
        game.title,
        tag,
        [game.seats[seat] for seat in game.narrator.seated_at()],
        game.log.forum_counts_from(),
        {record.key for record in game.log.of(Queued)},
        partial(_is_order, game),
        cache(partial(_other_games, game, account)),
    )
    account.state.update(tag, path=str(game.path.resolve()))
    poll = account.kind.poll_seconds if forum.poll is None else forum.poll.total_seconds()
    if not forum.is_on_this_computer:
        poll = max(poll, account.kind.poll_seconds)
    return ForumChannel(account, thread_at(forum.thread, forum.kind), info, poll)


def _other_games(game: Game, account: "ForumAccount", seat: int) -> list[OtherGame]:
    def handle(game: Game, seat: int) -> str:
        return (game.seats[seat].handle or game.seats[seat].name).removeprefix("@").casefold()

    others = []
    for path in set(account.state.games()) - {game.path.resolve()}:
        with suppress(ModassistError):  # it has been moved or deleted
            other = Game.load(path)
            taken = {record.reference for record in other.log.of(Received)}
            others += [
                OtherGame(other.title, partial(_is_order, other, each.seat), taken)
                for each in other.reached_by(FORUM)
                if handle(other, each.seat) == handle(game, seat) and not other.over
            ]
    return others


class Connections:
    """The mail and forum connections of one command. They stay open until this is closed."""

    def __init__(self) -> None:
        self.progress: Callable[[int, int], None] = lambda done, total: None
        self._mailboxes: Mailboxes | None = None
        self._accounts: dict[str, ForumAccount] = {}

    def channels_of(self, game: Game) -> list[Channel]:
        """The forum comes first, so that no mail tells a result before the thread does."""
        if not game.is_connected:
            raise DeliveryError(
                "This game has no [mail] settings, and no user in [forum]. Run `modassist mail"
                " setup` or `modassist forum setup`, or use `modassist record` for pasted orders."
            )
        return [*self._forum(game), *self._mailbox(game)]

    def senders_of(self, game: Game) -> list[Sender]:
        """As `channels_of`, without the time that it takes to load the code for reading mail."""
        if not game.mail:
            return [*self._forum(game)]
        from modassist.channels.mail.account import MailAccount
        from modassist.channels.mail.smtp import MailSender

        return [*self._forum(game), MailSender(MailAccount(game.mail, game.path.parent))]

    def _forum(self, game: Game) -> list[Channel]:
        if not (game.forum and game.reached_by(FORUM)):
            return []
        from modassist.channels.forums.account import ForumAccount, account_name
        from modassist.channels.forums.addresses import thread_at

        thread, user = thread_at(game.forum.thread, game.forum.kind), game.forum.user
        account = self._accounts.setdefault(account_name(thread, user), ForumAccount(thread, user))
        return [forum_channel(game, account)]

    def _mailbox(self, game: Game) -> list[Channel]:
        if not game.mail:
            return []
        from modassist.channels.mail.account import MailAccount
        from modassist.channels.mail.channel import Mailboxes, MailChannel

        self._mailboxes = self._mailboxes or Mailboxes()
        account = MailAccount(game.mail, game.path.parent)
        return [MailChannel(account, mail_info(game), self._mailboxes, self.progress)]

    def close(self) -> None:
        if self._mailboxes:
            self._mailboxes.close()
        for account in self._accounts.values():
            account.close()
