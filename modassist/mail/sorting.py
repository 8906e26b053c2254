"""Which mail is for this game, and whose word it is. The header alone decides."""

import re
from enum import StrEnum
from typing import NamedTuple

from modassist.engine import Player, fold
from modassist.game import Game
from modassist.mail.addresses import address_key, same_address
from modassist.mail.authentication import is_authenticated
from modassist.mail.automatic import BOUNCE_SENDERS, BOUNCE_SUBJECTS, Bounce
from modassist.mail.inbox import mentioning
from modassist.mail.incoming import Incoming
from modassist.mail.mime import decoded_header
from modassist.mail.tags import Mark, Tags, fixed_label, mark_of, marks_in

_BOUNCE_SIGNS = (*BOUNCE_SENDERS, *BOUNCE_SUBJECTS, "mailer-daemon", "delivery-status")
_GAME_WORDS = ("order", "orders", "move", "moves", "round", "turn", "status", "help")


class Proof(StrEnum):
    """How far a mail can be believed. The values are reasons in the log."""

    PROVEN = "proven"
    UNTAGGED = "untagged"
    WRONG_ADDRESS = "wrong address"
    OLD_TAG = "old tag"
    PERSONAL = "personal"
    """From a player, with no sign that it is about the game. Its body is not downloaded."""


class Origin(NamedTuple):
    player: Player
    proof: Proof
    mark: Mark | None = None


class Sorter:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._tags = Tags(game)
        self._senders: dict[str, list[Player]] = {}
        for player in game.table.players:
            for key in dict.fromkeys(map(address_key, game.file.seats[player.seat].email)):
                self._senders.setdefault(key, []).append(player)
        self.has_mailed = fixed_label(game) is not None
        mailboxes = (key.rpartition("@")[0] + "@" for key in self._senders)
        words = (*self._tags.owners, *mailboxes, *_BOUNCE_SIGNS * self.has_mailed)
        self._mentions = mentioning(words)

    def glance(self, header: bytes) -> bool:
        """A quick first test, which most of a mailbox fails."""
        if b"=?" in header:
            header += decoded_header(" ".join(header.decode(errors="replace").split())).encode()
        return self._mentions(header)

    def origin(self, mail: Incoming) -> Origin | None:
        """None for mail that is no business of this game."""
        settings = self._game.file.mail
        if settings and same_address(mail.sender, settings.address):
            return None
        senders = self._senders.get(address_key(mail.sender), [])
        marks = list(marks_in(mail))
        if ours := [mark for mark in marks if mark.tag in self._tags.owners]:
            # One who answers another game's mail is not writing to this one.
            return self._by_tag(ours[0], senders) if ours[0] is marks[0] else None
        if marks or not senders:
            return None
        player = senders[0]
        if self._names_the_game(mail.subject):
            vouched = settings and len(senders) == 1 and is_authenticated(mail, settings)
            return Origin(player, Proof.PROVEN if vouched else Proof.UNTAGGED)
        about_a_game = self._sounds_like_a_game(mail, player)
        return Origin(player, Proof.UNTAGGED if about_a_game else Proof.PERSONAL)

    def bounced_player(self, bounce: Bounce) -> Player | None:
        """Whose mail from this game came back."""
        if bounce.message_id and (mark := mark_of(bounce.message_id)):
            return self._tags.owners.get(mark.tag)
        # Some servers give our mail an id of their own, and some reports name none.
        named = bounce.recipients or bounce.mentioned
        players = (each for to in named for each in self._senders.get(address_key(to), ()))
        return next(players, None)

    def _by_tag(self, mark: Mark, senders: list[Player]) -> Origin:
        player = self._tags.owners[mark.tag]
        if mark.tag != self._tags.of(player):
            return Origin(player, Proof.OLD_TAG, mark)
        return Origin(player, Proof.PROVEN if player in senders else Proof.WRONG_ADDRESS, mark)

    def _names_the_game(self, text: str) -> bool:
        """By a name that another game in the mailbox would not have too."""
        game = self._game
        common = {_words(each) for each in (game.ruleset.title, game.ruleset.name, "game", "")}
        names = {_words(game.title), _words(game.disk.path.stem if game.disk else "")} - common
        return any(name in _words(text) for name in names)

    def _sounds_like_a_game(self, mail: Incoming, player: Player) -> bool:
        game, settings = self._game, self._game.file.mail
        ours = (to for to in mail.recipients if settings and same_address(to, settings.address))
        signs = (game.ruleset.title, game.ruleset.name, *_GAME_WORDS)
        return (
            not mail.subject
            or any(self._names_the_game(address.rpartition("@")[0]) for address in ours)
            or any(_words(sign) in _words(mail.subject) for sign in signs)
            or bool(game.book.consider(player, mail.subject).orders)
        )


def _words(text: str) -> str:
    """With a space at each end, so that `in` finds only whole words."""
    return " " + " ".join(re.findall(r"[^\W_]+", fold(text))) + " "
