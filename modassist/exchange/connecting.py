"""Makes a game's channels, and tells each the little that it needs to know."""

from collections.abc import Callable

from modassist.channels import Channel
from modassist.channels.mail.account import Account
from modassist.channels.mail.channel import Mailboxes, MailChannel
from modassist.channels.mail.faults import MailError
from modassist.channels.mail.identity import Directory
from modassist.exchange.tags import Tags
from modassist.game import Game


def directory_of(game: Game) -> Directory:
    tags, dealt = Tags(game), game.log.dealt_at()
    return Directory(
        game.mail,
        game.seats,
        tags.current,
        tags.owners,
        own_names=(game.title, game.path.stem if game.disk else ""),
        common_names=(game.ruleset.title, game.ruleset.name),
        is_order=lambda seat, text: bool(game.consider(game.players[seat], text).orders),
        has_mailed=game.log.tag_label() is not None,
        since=dealt.date() if dealt else None,
        withheld=game.log.withheld(),
    )


class Connections:
    """The channels that need no moderator. They stay connected until this is closed."""

    def __init__(self, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
        self._mailboxes, self._progress = Mailboxes(), progress

    def channels_of(self, game: Game) -> list[Channel]:
        if game.mail is None:
            raise MailError(
                f"{game.path} has no [mail] settings. Run `modassist mail setup` to play by "
                "mail, or use `modassist record` for orders from a forum."
            )
        account = Account(game.mail, game.path.parent)
        return [MailChannel(account, directory_of(game), self._mailboxes, self._progress)]

    def close(self) -> None:
        self._mailboxes.close()
