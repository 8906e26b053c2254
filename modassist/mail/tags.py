"""Each player's secret tag. It travels in our subject and Message-ID, so a reply brings it back."""

import hmac
import re
from base64 import b32encode
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from modassist.engine import Player
from modassist.game import Game
from modassist.mail.incoming import Incoming
from modassist.store.log import LogEntry

POST = "post"
_TAG_LENGTH = 12
_MARK = rf"([a-z2-7]{{{_TAG_LENGTH}}})\.(\d{{1,6}})(?:r(\d{{1,6}}))?"
_IN_SUBJECT = rf"\[{_MARK}\]()"
_IN_ID = rf"<{_MARK}\.([\w-]+)\.modassist@"


class Mark(NamedTuple):
    """What one of our mails says about itself."""

    tag: str
    number: int
    """The post that it belongs to."""
    version: int
    """Goes up when that post is undone."""
    matter: str = POST
    """Tells the mails of one post apart. A subject does not show it."""

    def __str__(self) -> str:
        return f"{self.tag}.{self.number}" + f"r{self.version}" * bool(self.version)

    def message_id(self, domain: str) -> str:
        return f"<{self}.{self.matter}.modassist@{domain}>"


def version_of(log: Sequence[LogEntry], number: int) -> int:
    return sum(entry.kind == "undone" and entry.number <= number for entry in log)


def marks_in(mail: Incoming) -> Iterator[Mark]:
    """Those of any game, the one that was replied to first."""
    yield from _found(_IN_ID, mail.in_reply_to or "")
    yield from _found(_IN_SUBJECT, mail.subject.replace(" ", ""))
    for reference in reversed(mail.references):
        yield from _found(_IN_ID, reference)


def mark_of(message_id: str) -> Mark | None:
    return next(_found(_IN_ID, message_id), None)


def without_tags(text: str) -> str:
    """A server's words about a mail may repeat its subject or its Message-ID."""
    return re.sub(rf"(?i)(?<![a-z0-9]){_MARK}", "TAG", text)


def _found(pattern: str, text: str) -> Iterator[Mark]:
    for tag, number, version, matter in re.findall(pattern, text.lower()):
        yield Mark(tag, int(number), int(version or 0), matter or POST)


def fixed_label(game: Game) -> str | None:
    """The label is logged before the first mail, so that a new title leaves the tags alone."""
    return next((entry.text for entry in game.file.log if entry.kind == "tagged"), None)


def label_of(game: Game) -> str:
    """What tells this game from another with the same seed."""
    if (label := fixed_label(game)) is not None:
        return label
    dealt = (
        f"{each.at:%Y%m%d%H%M%S}" for each in game.file.log if each.kind == "dealt" and each.at
    )
    return " ".join([game.disk.path.stem if game.disk else "", game.title, *dealt])


class Tags:
    def __init__(self, game: Game) -> None:
        self._seed, self._label = game.file.seed, label_of(game)
        self._current = {player: self._make(player, "") for player in game.table.players}
        self.owners = {tag: player for player, tag in self._current.items()}
        """The seat of every tag, those of replaced players too."""
        newcomer = ""
        for event in game.table.events:
            if event.kind == "replaced":
                newcomer = event.facts["new"]
            elif event.kind == "welcome":
                for player in game.table.players:
                    if player in (event.audience or ()):
                        tag = self._make(player, f"{newcomer} after {self._current[player]}")
                        self._current[player], self.owners[tag] = tag, player

    def of(self, player: Player) -> str:
        return self._current[player]

    def _make(self, player: Player, holder: str) -> str:
        facts = "\0".join(("mail tag", self._label, str(player.seat), holder))
        digest = hmac.digest(self._seed.encode(), facts.encode(), "sha256")
        return b32encode(digest).decode().lower()[:_TAG_LENGTH]
