"""Each player's secret tag, and the reply codes that say which post a mail belongs to."""

import hmac
from base64 import b32encode

from modassist.channels.reply_codes import GAME_TAG_LENGTH, POST, TAG_LENGTH, ReplyCode
from modassist.engine import Player
from modassist.game import Game
from modassist.store.log import Log
from modassist.store.records import Dealt, Undone


def label_of(game: Game) -> str:
    """The text from which this game's tags are made. It differs between games with one seed.

    It is logged before the first message, so that a new title leaves the tags alone.
    """
    if (label := game.log.tag_label()) is not None:
        return label
    dealt = (f"{each.at:%Y%m%d%H%M%S}" for each in game.log.of(Dealt) if each.at)
    return " ".join([game.path.stem if game.disk else "", game.title, *dealt])


class Tags:
    def __init__(self, game: Game) -> None:
        self._game, self._label = game, label_of(game)
        self.current = [self._tag(player.seat, "") for player in game.players]
        """Each seat's tag now."""
        self.owners = {tag: seat for seat, tag in enumerate(self.current)}
        """The seat of every tag, those of replaced players too."""
        for seat, newcomer in game.narrator.substitutions():
            self.current[seat] = self._tag(seat, f"{newcomer} after {self.current[seat]}")
            self.owners[self.current[seat]] = seat
        self._last_by_entry = min(game.log.last_mailed_without_key(), game.number)

    @property
    def of_game(self) -> str:
        """The game's public tag, by which its forum messages are told from another game's."""
        return self._signed("forum tag", self._label)[:GAME_TAG_LENGTH]

    def reply_code(
        self,
        player: Player,
        number: int,
        purpose: str = POST,
        *,
        opaque: bool,
        log: Log | None = None,
    ) -> ReplyCode:
        """The code for a mail about post `number`. `log` is the log as of when it became owed."""
        undos = (self._game.log if log is None else log).of(Undone)
        tag = self.current[player.seat]
        if opaque:
            return ReplyCode(tag, self._opaque(tag, self._game.first_asked(number), undos), purpose)
        return ReplyCode(tag, self._numbered(number, undos), purpose)

    def post_of(self, code: ReplyCode) -> int | None:
        """The number of the post that the code stands for. None if that post has been undone."""
        undos, numbered = self._game.log.of(Undone), code.post_token[0].isdecimal()
        for number in range(self._game.number + 1):
            if numbered:
                post_token = self._numbered(number, undos)
            else:
                post_token = self._opaque(code.tag, number, undos)
            if post_token == code.post_token:
                return number
        return None

    def _numbered(self, number: int, undos: list[Undone]) -> str:
        """Such as "7", or "7r1" once that post has been undone.

        Silent steps are not counted, except up to the last mail of the first release, which did.
        """
        public, last = self._game.narrator.public_number, self._last_by_entry
        shown = number if number <= last else last + public(number) - public(last)
        version = sum(not each.unposted and each.public_number <= shown for each in undos)
        return f"{shown}r{version}" if version else str(shown)

    def _opaque(self, tag: str, number: int, undos: list[Undone]) -> str:
        return "q" + self._signed("question", tag, self._numbered(number, undos))[:4]

    def _tag(self, seat: int, holder: str) -> str:
        return self._signed("mail tag", self._label, str(seat), holder)[:TAG_LENGTH]

    def _signed(self, *facts: str) -> str:
        digest = hmac.digest(self._game.seed.encode(), "\0".join(facts).encode(), "sha256")
        return b32encode(digest).decode().lower()
