"""What a forum, a chat or a mail program puts around a message, as it comes out when copied."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from modassist import limits
from modassist.engine import Player
from modassist.orders.names import Names

CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[ ]?[AP]M)?"
_DATE = r"(?:Today|Yesterday|\d{1,4}[./-]\d\d?[./-]\d{1,4})"
WHEN = rf"(?:{_DATE},?(?:[ ]at)?[ ])?{CLOCK}"
END_OF_QUOTE = "Click to expand..."

_MAIL_FIELD = re.compile(
    r"(From|De|To|Recipients?|Destinataires?|Cc|Bcc|Reply-To|Sent|Date|Subject) ?: ?(.*)",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r" ?(?:<[^<>@ ]+@[^<> ]+>|\[mailto:[^\]]+\])$")
_OLDER_MAIL = re.compile(r"-{2,} ?original message ?-*|_{20,}", re.IGNORECASE)
# `tidy` has made a quotation mark of phpBB's ».
_BY_LINE = re.compile(r'(?:(?:Unread )?post ?)?by (.{1,60}?) " .{0,40}\d.*', re.IGNORECASE)
_POST_NUMBER = re.compile(r"#[\d,]+")
_POST_DATE = re.compile(rf".{{0,20}}(?:{CLOCK}|\b20\d\d|ago)", re.IGNORECASE)
_PROFILE = re.compile(
    r"(?:Posts|Joined|Location|Contact|Messages|Reaction score|Points|Has thanked|Been thanked)"
    r"(?::? .{0,60}|:)?|Staff member|Thread starter|Re: .*|[\d,]+|\w{3} \d\d?, 20\d\d"
)
_BUTTONS = re.compile(
    r"(?:(?:Top|Haut|Nach oben|Arriba|Omhoog|Like|\+? ?Quote|Reply|Report|Share|New|Add bookmark"
    r"|User avatar|Online|Email|PM|Website|Find|Rate|Forward|Delete|(?:Quick )?Edit|More\.+) ?)+"
    r"|Last edited(?: by|:) .*|Reactions: .*"
)
_PAGE_CONTROL = re.compile(rf"{_BUTTONS.pattern}|\[{CLOCK}\]|{re.escape(END_OF_QUOTE)}")
_FIELD = re.compile(r"\w[\w ]{1,20}: ?(.*)")
_COUNT = re.compile(r"\w{3,12} ?: ?\d[\d,. ]*")
_TIME = re.compile(rf"{CLOCK}|\bago\b", re.IGNORECASE)
_PRESENCE = re.compile(" (?:Online|Offline|Away)$")
_REPLIED = "You have forwarded or responded to this message."
_LONGEST_PROFILE = 10
_LONGEST_HEADER = 20


class ScreenHeader(NamedTuple):
    """The lines above a message, which say who sent it."""

    name: str
    start: int
    end: int
    form: str = "page"
    """"page", "mail" or "chat"."""
    has_profile: bool = False
    """It has a forum profile, so the whole page may have been copied, with its menus."""


def whole_name(text: str, names: Names) -> Player | None:
    found = names.match(text, 0)
    return found[0] if found and found[1] == len(text) else None


def is_page_control(line: str, names: Names) -> bool:
    """Whether the line is a button, a footer or a time stamp that the page added."""
    return bool(_PAGE_CONTROL.fullmatch(line)) and not names.match(line, 0)


def is_buttons(line: str, names: Names) -> bool:
    """Whether the line is the row of buttons that ends a message on a forum's page."""
    return bool(_BUTTONS.fullmatch(line)) and not names.match(line, 0)


def begins_older_mail(line: str) -> bool:
    return bool(_OLDER_MAIL.fullmatch(line))


def headers(lines: Sequence[str], names: Names) -> Iterator[ScreenHeader]:
    """The headers in these tidied lines, in order. They do not overlap."""
    floor = at = 0
    while at < len(lines):
        page = _HeaderFinder(lines, names, max(floor, at - _LONGEST_HEADER))
        found = lines[at] and (
            page.profile(at)
            or page.mail(at)
            or page.webmail(at)
            or page.chat(at)
            or page.phpbb(at)
            or page.xenforo(at)
        )
        if found:
            yield found
            floor = at = found.end
        else:
            at += 1


class _HeaderFinder(NamedTuple):
    """Each method returns the header of one layout, if line `at` is its characteristic line."""

    lines: Sequence[str]
    names: Names
    floor: int
    """No header begins above this line."""

    def line(self, at: int) -> str:
        return self.lines[at] if self.floor <= at < len(self.lines) else ""

    def profile(self, at: int) -> ScreenHeader | None:
        """On any forum: a player's name, a count of their posts, and then the time of writing."""
        name = _PRESENCE.sub("", self.line(at))
        if len(name) > limits.NAME_LENGTH or not whole_name(name, self.names):
            return None
        count = self._first(at, lambda n: self._is_player(n) or _COUNT.fullmatch(self.line(n)))
        if count is None or self._is_player(count):
            return None

        def is_time_of_writing(below: int) -> bool:
            is_joining = below <= count + 2 and _FIELD.fullmatch(self.line(below))
            return bool(_TIME.search(self.line(below))) and not is_joining

        if (end := self._first(count, is_time_of_writing)) is None:
            return None
        while self.line(end + 1) == _REPLIED or _MAIL_FIELD.fullmatch(self.line(end + 1)):
            end += 1
        return ScreenHeader(name, at, end + 1, has_profile=True)

    def _first(self, after: int, test: Callable[[int], object]) -> int | None:
        return next(filter(test, range(after + 1, after + _LONGEST_PROFILE)), None)

    def mail(self, at: int) -> ScreenHeader | None:
        """From, To, Subject and so on. A private message on phpBB looks the same."""
        fields: dict[str, str] = {}
        while (field := _MAIL_FIELD.fullmatch(self.line(at + len(fields)))) and (
            field[1].lower() not in fields
        ):
            fields[field[1].lower()] = field[2]
        if "from" not in fields or (len(fields) < 2 and not _ADDRESS.search(fields["from"])):
            return None
        if begins_older_mail(self.line(at - 1) or self.line(at - 2)):
            return None
        start = at - 1 if self.line(at - 1).startswith("Re: ") else at
        return ScreenHeader(_without_address(fields["from"]), start, at + len(fields), "mail")

    def webmail(self, at: int) -> ScreenHeader | None:
        """A name and an address, the time, and "to me"."""
        if not _ADDRESS.search(self.line(at)):
            return None
        for below in range(at + 1, at + 5):
            if self.line(below).startswith("to ") and re.search(CLOCK, self.line(below - 1)):
                return ScreenHeader(_without_address(self.line(at)), at, below + 1, "mail")
        return None

    def chat(self, at: int) -> ScreenHeader | None:
        """Discord in a browser gives the name, the dash and the time a line each."""
        if self.line(at + 1) == "—" and re.fullmatch(WHEN, self.line(at + 2)):
            return ScreenHeader(self.line(at), at, at + 3, "chat")
        return None

    def phpbb(self, at: int) -> ScreenHeader | None:
        if not (found := _BY_LINE.fullmatch(self.line(at))):
            return None
        start = self._above_profile(at)
        if any(line.startswith(("Posts:", "Joined:")) for line in self.lines[start:at]):
            # The name stands above the profile, perhaps with a rank between.
            start = next(
                (each for each in (start - 1, start - 2) if self.line(each) == found[1]), start
            )
        return ScreenHeader(found[1], start, at + 1)

    def xenforo(self, at: int) -> ScreenHeader | None:
        """A name, a title, a profile, the date and the post's number."""
        if not _POST_NUMBER.fullmatch(self.line(at)):
            return None
        date = at - 1
        while is_page_control(self.line(date), self.names):
            date -= 1
        if not _POST_DATE.fullmatch(self.line(date)):
            return None
        title = self._above_profile(date) - 1
        name = title if self._is_player(title) or not self.line(title - 1) else title - 1
        has_initial = self.line(name - 1) == self.line(name)[:1].upper() != ""  # for an avatar
        start = name - 1 if has_initial else name
        return ScreenHeader(self.line(name), start, at + 1) if self.line(name) else None

    def _above_profile(self, at: int) -> int:
        while not self._is_player(at - 1) and (
            _PROFILE.fullmatch(self.line(at - 1)) or _PAGE_CONTROL.fullmatch(self.line(at - 1))
        ):
            at -= 1
        # A bare number at the top is the end of the post before, and may be its order.
        while self.line(at).replace(",", "").isdigit():
            at += 1
        return at

    def _is_player(self, at: int) -> bool:
        return whole_name(self.line(at), self.names) is not None


def _without_address(sender: str) -> str:
    return _ADDRESS.sub("", sender).strip('"') or sender
