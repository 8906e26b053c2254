"""Tell what a person typed from the mail that they quote.

Lines marked with `>` are dropped, and what lies between and after them is kept. Where quoted mail
begins with no such marks, nothing after it can be told apart, so all the rest is dropped.
"""

import re
from typing import NamedTuple

from modassist.channels.mail import reply_signs as signs

_LONGEST_SEARCHED_LINE = 400  # no longer line is searched, which keeps the time linear
_NARROWEST_WRAP, _WIDEST_WRAP = 72, 80
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u2060"))
_OTHER_QUOTE_PREFIX = re.compile(r"^(?:\||[A-Z]{1,3}>) ")  # a bar, or the writer's initials
_ADDRESS_AND_DATE = (signs.ADDRESS, signs.DATE)
_LABEL = re.compile(r"\*{0,2}([^\W\d][\w -]{0,19}?)\*{0,2} ?[:：](?!//)")
_RULE = re.compile(r"[-_=*—─]{3,}")
_OUTLOOK_RULE = re.compile(r"_{30,}")
_DIVIDER = re.compile(r"[-_=—]{2,}+ ?([^-_=—].*?)[-_=—]{2,}")
# Some phones put the quote's heading on the last line of the reply.
_GLUED = re.compile(
    r"(?<=[^\s>-]) ?(?=-{4,12} ?\w+ \w+ ?-{4})"
    r"|(?<=[^\s>]) {1,9}(?=On (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\w{0,6}, .{10,200} wrote:)"
    r"|(?<=[^\s>])(?=Sent from my )"
)


class Reply(NamedTuple):
    typed: str
    discarded: str


def split_reply(text: str) -> Reply:
    lines = [part for line in text.splitlines() for part in _unglued(line)]
    plain = [
        _OTHER_QUOTE_PREFIX.sub("> ", " ".join(line.translate(_INVISIBLE).split()))
        for line in lines
    ]
    dropped = _dropped_lines(plain)
    typed = "\n".join(line for at, line in enumerate(lines) if at not in dropped)
    discarded = "\n".join(line for at, line in enumerate(lines) if at in dropped)
    return Reply(typed.strip(), discarded.strip())


def _unglued(line: str) -> list[str]:
    return [line] if line.lstrip().startswith(">") else _GLUED.split(line, maxsplit=1)


def _dropped_lines(lines: list[str]) -> set[int]:
    dropped: set[int] = set()
    for at, line in enumerate(lines):
        if not line:
            continue
        if line.startswith(">") or _is_wrapped_quote(lines, at) or _is_phone_signature(line):
            dropped.add(at)
        elif line == "--" or _begins_header_block(lines, at):
            return dropped | set(range(_above_rule(lines, at), len(lines)))
        elif (start := _heading_start(lines, at)) is not None:
            if not _quote_follows(lines, at):
                return dropped | set(range(_above_rule(lines, start), len(lines)))
            dropped.update(range(start, at + 1))
    return dropped


def _quote_follows(lines: list[str], at: int) -> bool:
    return next(filter(None, lines[at + 1 : at + 6]), "").startswith(">")


def _above_rule(lines: list[str], at: int) -> int:
    """The line at which to cut: `at`, or the ruled line just above it."""
    above = next((each for each in range(at - 1, max(at - 4, -1), -1) if lines[each]), at)
    return above if _RULE.fullmatch(lines[above]) or _divider_words(lines[above]) else at


def _is_phone_signature(line: str) -> bool:
    return len(line) < _LONGEST_SEARCHED_LINE and bool(signs.PHONE_SIGNATURE.fullmatch(line))


def _is_wrapped_quote(lines: list[str], at: int) -> bool:
    """The end of a quoted line that a mail program has wrapped without marking it."""
    if not 0 < at < len(lines) - 1:
        return False
    above, below = lines[at - 1], lines[at + 1]
    return (
        above.startswith(">")
        and below.startswith(">")
        and not above.endswith((".", "?", "!"))
        and _NARROWEST_WRAP - len(lines[at].partition(" ")[0]) <= len(above) <= _WIDEST_WRAP
    )


def _divider_words(line: str) -> str:
    found = _DIVIDER.match(line[:_LONGEST_SEARCHED_LINE])
    return found[1] if found else ""


def _has_address_or_date(text: str) -> bool:
    """Whether it has an address or a date, as a program's line does and an order does not."""
    return bool(signs.ADDRESS.search(text) or signs.DATE.search(text))


def _heading_start(lines: list[str], at: int) -> int | None:
    """Where the heading of a quote begins, if one ends on this line."""
    line = lines[at]
    if len(line) > _LONGEST_SEARCHED_LINE:
        return None
    words = _divider_words(line)
    if signs.ORIGINAL.search(words) or _has_address_or_date(words) or signs.FORWARD.fullmatch(line):
        return at
    if _OUTLOOK_RULE.fullmatch(line):
        return at
    marked = _quote_follows(lines, at)
    ends_in_colon = _ends_in_colon(line)
    if not (ends_in_colon or marked or signs.WROTE.search(line)):
        return None
    if not (ends_in_colon or marked) and any(map(_is_wrapped_end, lines[at + 1 : at + 2])):
        return None
    start = _wrapped_start(lines, at)
    text = " ".join(lines[start : at + 1])
    return start if _is_attribution(text, ends_in_colon=ends_in_colon, marked=marked) else None


def _ends_in_colon(line: str) -> bool:
    return line.rstrip("*").endswith((":", "："))


def _is_wrapped_end(line: str) -> bool:
    return _ends_in_colon(line) and bool(signs.TIME.search(line[:_LONGEST_SEARCHED_LINE]))


def _wrapped_start(lines: list[str], at: int) -> int:
    """The first line of an attribution that ends here. It begins with a date, or with a sender."""
    for start in range(at, max(at - 4, -1), -1):
        line = lines[start]
        if not 0 < len(line) <= _LONGEST_SEARCHED_LINE or line.startswith(">"):
            break
        if signs.OPENING.match(line) and signs.DATE.search(line):
            return start
        wrote = signs.ADDRESS.search(line) and signs.WROTE.search(line)
        if wrote and signs.TIME.search(" ".join(lines[start : at + 1]), wrote.end()):
            return start
        if (
            start < at
            and signs.WROTE.match(lines[at])
            and all(s.search(line) for s in _ADDRESS_AND_DATE)
        ):
            return start
    return at


def _is_attribution(text: str, *, ends_in_colon: bool, marked: bool) -> bool:
    """Whether it is like `On Monday, Ann wrote:`. The test is stricter if no `>` lines follow."""
    address, date, time = (sign.search(text) for sign in (signs.ADDRESS, signs.DATE, signs.TIME))
    if signs.WROTE.search(text):
        if ends_in_colon:
            return bool(marked or address or date or time) or not signs.OWN_WORDS.search(text)
        return bool(address and (date or marked)) or bool(date and time)
    if address and ends_in_colon and text.rstrip("*: ：").endswith(">"):
        return True
    if marked and date and time and (address or signs.OPENING.match(text)):
        return True
    return bool(date and (address or (time and marked))) and (ends_in_colon or text.endswith(">"))


def _begins_header_block(lines: list[str], at: int) -> bool:
    """`From:`, `Sent:`, `Subject:` and so on, in any language; but not `Card:` and `Target:`."""
    first = _LABEL.match(lines[at])
    if not first or not (
        _is_header_label(first[1]) or _has_address_or_date(lines[at][:_LONGEST_SEARCHED_LINE])
    ):
        return False
    block = [line[:_LONGEST_SEARCHED_LINE] for line in lines[at : at + 10]]
    fields = _fields(block)
    labels = [label for label, _ in fields]
    known_from = any(map(signs.FROM_LABEL.fullmatch, labels))
    known_subject = any(map(signs.SUBJECT_LABEL.fullmatch, labels))
    stamped = any(_has_address_or_date(value) for _, value in fields[:2])
    if known_from and (known_subject or (stamped and len(fields) > 1)):
        return True
    if known_from and signs.TIME.search(block[0]) and signs.ADDRESS.search(block[0]):
        return True  # the whole block on one line
    return len(fields) > 2 and stamped


def _is_header_label(label: str) -> bool:
    return bool(signs.FROM_LABEL.fullmatch(label) or signs.SUBJECT_LABEL.fullmatch(label))


def _fields(block: list[str]) -> list[tuple[str, str]]:
    """The `Label: value` lines that begin a block. A blank or wrapped line may part two."""
    fields: list[tuple[str, str]] = []
    gap = 0
    for line in block:
        if found := _LABEL.match(line):
            if signs.FROM_LABEL.fullmatch(found[1]) and any(
                signs.FROM_LABEL.fullmatch(label) for label, _ in fields
            ):
                break  # a second From: the first was the player's
            fields.append((found[1], line[found.end() :]))
            gap = 0
        elif (gap := gap + 1) > 1 or line.startswith(">") or _RULE.match(line):
            break
    return fields
