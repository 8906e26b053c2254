"""Which mail is for this game, and whose word it is. The header alone decides."""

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
    without_absence,
)
from modassist.channels.mail.imap import mentioning
from modassist.channels.mail.mime import decoded_header
from modassist.channels.mail.parse import Mail
from modassist.channels.marks import Mark, marks_in_id, marks_in_subject, without_tags
from modassist.engine import fold
from modassist.store.mail_settings import MailSettings
from modassist.store.seats import Seat

_BOUNCE_SIGNS = (*BOUNCE_SENDERS, *BOUNCE_SUBJECTS, "mailer-daemon", "delivery-status")
_GAME_WORDS = ("order", "orders", "move", "moves", "round", "turn", "status", "help")


class Directory(NamedTuple):
    """All that mail needs to know of a game."""

    settings: MailSettings | None
    seats: Sequence[Seat]
    tags: Sequence[str]
    """By seat."""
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
    mark: Mark | None = None


def as_incoming(mail: Mail, origin: Origin, arrived: datetime | None = None) -> Incoming:
    text = mail.typed or ("" if origin.mark else mail.subject)
    return Incoming(
        origin.seat,
        text,
        mail.identity,
        origin.proof,
        arrived,
        address=mail.sender,
        reference=mail.message_id or "",
        mark=origin.mark,
        quoted=mail.discarded,
        problem=mail.problem or "",
        automatic=mail.automatic or "",
        suspect=mail.suspicion is Suspicion.AUTOMATIC,
        without_absence=without_absence(text) if mail.suspicion else None,
    )


class Sorter:
    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._senders: dict[str, list[int]] = {}
        for seat, holder in enumerate(directory.seats):
            for key in dict.fromkeys(map(address_key, holder.email)):
                self._senders.setdefault(key, []).append(seat)
        mailboxes = (key.rpartition("@")[0] + "@" for key in self._senders)
        bounces = _BOUNCE_SIGNS if directory.has_mailed else ()
        self._mentions = mentioning((*directory.owners, *mailboxes, *bounces))

    def glance(self, header: bytes) -> bool:
        """A quick first test, which most of a mailbox fails."""
        if b"=?" in header:
            header += decoded_header(" ".join(header.decode(errors="replace").split())).encode()
        return self._mentions(header)

    def incoming(self, mail: Mail, arrived: datetime | None = None) -> Incoming | None:
        """None for mail that is no business of this game."""
        if not mail.bounce:
            origin = self.origin(mail)
            return origin and as_incoming(mail, origin, arrived)
        bounce, seat = mail.bounce, self._bounced_seat(mail.bounce)
        if seat is None:
            return None
        on_file = self._directory.seats[seat].email
        mentioned = (to for to in on_file if any(same_address(to, x) for x in bounce.mentioned))
        return Incoming(
            seat,
            identity=mail.identity,
            at=arrived,
            address=next(iter([*bounce.recipients, *mentioned, *on_file]), ""),
            undelivered=Undelivered(bounce.final, without_tags(bounce.reason)),
        )

    def origin(self, mail: Mail) -> Origin | None:
        settings = self._directory.settings
        if settings and same_address(mail.sender, settings.address):
            return None
        senders = self._senders.get(address_key(mail.sender), [])
        marks = list(_marks_in(mail))
        if ours := [mark for mark in marks if mark.tag in self._directory.owners]:
            # One who answers another game's mail is not writing to this one.
            return self._by_tag(ours[0], senders) if ours[0] is marks[0] else None
        if marks or not senders:
            return None
        if self._names_the_game(mail.subject):
            vouched = settings and len(senders) == 1 and is_authenticated(mail, settings)
            return Origin(senders[0], Proof.PROVEN if vouched else Proof.UNTAGGED)
        about_a_game = self._sounds_like_a_game(mail, senders[0])
        return Origin(senders[0], Proof.UNTAGGED if about_a_game else Proof.PERSONAL)

    def _bounced_seat(self, bounce: Bounce) -> int | None:
        """Whose mail from this game came back."""
        if mark := next(marks_in_id(bounce.message_id or ""), None):
            return self._directory.owners.get(mark.tag)
        # Some servers give our mail an id of their own, and some reports name none.
        named = bounce.recipients or bounce.mentioned
        return next((each for to in named for each in self._senders.get(address_key(to), ())), None)

    def _by_tag(self, mark: Mark, senders: list[int]) -> Origin:
        seat = self._directory.owners[mark.tag]
        if mark.tag != self._directory.tags[seat]:
            return Origin(seat, Proof.OLD_TAG, mark)
        return Origin(seat, Proof.PROVEN if seat in senders else Proof.WRONG_ADDRESS, mark)

    def _names_the_game(self, text: str) -> bool:
        """By a name that another game in the mailbox would not have too."""
        common = {_words(each) for each in (*self._directory.common_names, "game", "")}
        names = set(map(_words, self._directory.own_names)) - common
        return any(name in _words(text) for name in names)

    def _sounds_like_a_game(self, mail: Mail, seat: int) -> bool:
        settings = self._directory.settings
        ours = (to for to in mail.recipients if settings and same_address(to, settings.address))
        signs = (*self._directory.common_names, *_GAME_WORDS)
        return (
            not mail.subject
            or any(self._names_the_game(address.rpartition("@")[0]) for address in ours)
            or any(_words(sign) in _words(mail.subject) for sign in signs)
            or self._directory.is_order(seat, mail.subject)
        )


def _marks_in(mail: Mail) -> Iterator[Mark]:
    """Those of any game, the one that was replied to first."""
    yield from marks_in_id(mail.in_reply_to or "")
    yield from marks_in_subject(mail.subject)
    for reference in reversed(mail.references):
        yield from marks_in_id(reference)


def _words(text: str) -> str:
    """With a space at each end, so that `in` finds only whole words."""
    return " " + " ".join(re.findall(r"[^\W_]+", fold(text))) + " "
