"""Decides from its header whether a mail is for this game, and which player sent it."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from modassist.channels import Incoming, Proof, Undelivered
from modassist.channels.mail.addresses import address_key, same_address
from modassist.channels.mail.authentication import is_authenticated
from modassist.channels.mail.automatic import (
    BOUNCE_SENDERS,
    BOUNCE_SUBJECTS,
    Bounce,
    Suspicion,
    text_without_absence,
)
from modassist.channels.mail.mime import decoded_header
from modassist.channels.mail.parse import Mail
from modassist.channels.reply_codes import ReplyCode, codes_in_id, codes_in_subject, without_tags
from modassist.engine import fold
from modassist.store.mail_settings import MailSettings
from modassist.store.seats import Seat

_BOUNCE_SIGNS = (*BOUNCE_SENDERS, *BOUNCE_SUBJECTS, "mailer-daemon", "delivery-status")
_GAME_WORDS = ("order", "orders", "move", "moves", "round", "turn", "status", "help")


class MailGameInfo(NamedTuple):
    """All that mail needs to know of a game."""

    settings: MailSettings | None
    seats: Sequence[Seat]
    tags: Sequence[str]
    """Each seat's tag now."""
    owners: Mapping[str, int]
    """The seat of every tag, those of replaced players too."""
    own_names: Sequence[str] = ()
    """What this game is called."""
    common_names: Sequence[str] = ()
    """What every game of its kind is called."""
    is_order: Callable[[int, str], bool] = lambda seat, text: False
    has_mailed: bool = False
    since: date | None = None
    withheld: Collection[str] = ()
    """The identities of the mails to ask for again."""


class Origin(NamedTuple):
    seat: int
    proof: Proof
    code: ReplyCode | None = None


def as_incoming(mail: Mail, origin: Origin, arrived: datetime | None = None) -> Incoming:
    text = mail.typed or ("" if origin.code else mail.subject)
    return Incoming(
        origin.seat,
        text,
        mail.identity,
        origin.proof,
        arrived,
        address=mail.sender,
        reference=mail.message_id or "",
        code=origin.code,
        quoted=mail.discarded,
        problem=mail.problem or "",
        automatic=mail.automatic or "",
        calls_itself_automatic=mail.suspicion is Suspicion.AUTOMATIC,
        text_without_absence=text_without_absence(text) if mail.suspicion else None,
    )


class Identifier:
    def __init__(self, info: MailGameInfo) -> None:
        self._info = info
        self._senders: dict[str, list[int]] = {}
        for seat, holder in enumerate(info.seats):
            for key in dict.fromkeys(map(address_key, holder.email)):
                self._senders.setdefault(key, []).append(seat)
        mailboxes = (key.rpartition("@")[0] + "@" for key in self._senders)
        bounces = _BOUNCE_SIGNS if info.has_mailed else ()
        self._keywords = [_squashed(word.encode()) for word in (*info.owners, *mailboxes, *bounces)]

    def may_be_relevant(self, header: bytes) -> bool:
        """A quick test of the raw header, which rules out most of a mailbox."""
        if b"=?" in header:
            header += decoded_header(" ".join(header.decode(errors="replace").split())).encode()
        header = _squashed(header)
        return any(word in header for word in self._keywords)

    def incoming(self, mail: Mail, arrived: datetime | None = None) -> Incoming | None:
        """None if the mail has nothing to do with this game."""
        if not mail.bounce:
            origin = self.origin(mail)
            return origin and as_incoming(mail, origin, arrived)
        bounce, seat = mail.bounce, self._bounced_seat(mail.bounce)
        if seat is None:
            return None
        on_file = self._info.seats[seat].email
        mentioned = (to for to in on_file if any(same_address(to, x) for x in bounce.mentioned))
        return Incoming(
            seat,
            identity=mail.identity,
            at=arrived,
            address=next(iter([*bounce.recipients, *mentioned, *on_file]), ""),
            undelivered=Undelivered(bounce.final, without_tags(bounce.reason)),
        )

    def origin(self, mail: Mail) -> Origin | None:
        settings = self._info.settings
        if settings and same_address(mail.sender, settings.address):
            return None
        senders = self._senders.get(address_key(mail.sender), [])
        codes = list(_codes_in(mail))
        if ours := [code for code in codes if code.tag in self._info.owners]:
            # One who answers another game's mail is not writing to this one.
            return self._by_tag(ours[0], senders) if ours[0] is codes[0] else None
        if codes or not senders:
            return None
        if self._names_the_game(mail.subject):
            vouched = settings and len(senders) == 1 and is_authenticated(mail, settings)
            return Origin(senders[0], Proof.PROVEN if vouched else Proof.UNTAGGED)
        about_a_game = self._sounds_like_a_game(mail, senders[0])
        return Origin(senders[0], Proof.UNTAGGED if about_a_game else Proof.PERSONAL)

    def _bounced_seat(self, bounce: Bounce) -> int | None:
        """The seat of the player to whom the returned mail was sent, if it was this game's."""
        if code := next(codes_in_id(bounce.message_id or ""), None):
            return self._info.owners.get(code.tag)
        # Some servers give our mail an id of their own, and some reports name none.
        named = bounce.recipients or bounce.mentioned
        return next((each for to in named for each in self._senders.get(address_key(to), ())), None)

    def _by_tag(self, code: ReplyCode, senders: list[int]) -> Origin:
        seat = self._info.owners[code.tag]
        if code.tag != self._info.tags[seat]:
            return Origin(seat, Proof.OLD_TAG, code)
        return Origin(seat, Proof.PROVEN if seat in senders else Proof.WRONG_ADDRESS, code)

    def _names_the_game(self, text: str) -> bool:
        """Whether the text has this game's own name, and not only that of its kind."""
        common = {_words(each) for each in (*self._info.common_names, "game", "")}
        names = set(map(_words, self._info.own_names)) - common
        return any(name in _words(text) for name in names)

    def _sounds_like_a_game(self, mail: Mail, seat: int) -> bool:
        settings = self._info.settings
        ours = (to for to in mail.recipients if settings and same_address(to, settings.address))
        signs = (*self._info.common_names, *_GAME_WORDS)
        return (
            not mail.subject
            or any(self._names_the_game(address.rpartition("@")[0]) for address in ours)
            or any(_words(sign) in _words(mail.subject) for sign in signs)
            or self._info.is_order(seat, mail.subject)
        )


def _squashed(text: bytes) -> bytes:
    """In lower case, and without dots, which Gmail ignores in an address."""
    return text.lower().replace(b".", b"")


def _codes_in(mail: Mail) -> Iterator[ReplyCode]:
    """The reply codes in a mail, of any game. That of the mail replied to comes first."""
    yield from codes_in_id(mail.in_reply_to or "")
    yield from codes_in_subject(mail.subject)
    for reference in reversed(mail.references):
        yield from codes_in_id(reference)


def _words(text: str) -> str:
    """With a space at each end, so that `in` finds only whole words."""
    return " " + " ".join(re.findall(r"[^\W_]+", fold(text))) + " "
