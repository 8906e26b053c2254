"""A "yes", a "no" or a number, in answer to a receipt that asked."""

import re
from collections.abc import Callable, Collection

from modassist.orders.order import COURTESY, NO_ORDER, Line, Note
from modassist.orders.receipt import Receipt

NO = 0
_YES = r"y|yes|yeah|yep|yup|correct|confirm(?:ed)?|(?:that(?:'s|’s|s| is) )(?:right|correct)"
_ASSENT = rf"(?:{_YES})\b\W*(?:(?:{_YES}|that(?:'s|’s|s| is) (?:it|the one))\b\W*)*"
_ORDINALS = ("first|1st", "second|2nd", "third|3rd")
_NUMBER = "|".join(
    rf"(?P<n{n}>(?:option |offer |number )?{n}|(?:the )?(?:{words})(?: one| option| offer)?)"
    for n, words in enumerate(_ORDINALS, 1)
)
_MARKS = r"(?:\W|\[/?b\])*"
_ANSWER = re.compile(
    rf"{_MARKS}(?:(?P<n{NO}>no|nope)|(?:{_ASSENT})?(?:{_NUMBER})|{_ASSENT})(?!\w)(?:\[/b\])?",
    re.IGNORECASE,
)
_OPENS_WITH_YES = re.compile(rf"{_MARKS}(?:{_YES})\b(?!['’])", re.IGNORECASE)
_LONGEST_LINE = 200


def says_yes(receipt: Receipt) -> bool:
    """Whether a line of the sender's own begins with a yes, whatever follows it."""
    return any(_is_own(line) and _OPENS_WITH_YES.match(line.text) for line in receipt.lines)


def answer_under_a_note(receipt: Receipt) -> str:
    """A line that would be an answer, but may be a part of the note above it."""
    lines = (line.text for line in receipt.lines if line.may_be_a_note and not line.orders)
    return next(filter(_ANSWER.match, lines), "")


def _is_a_note(line: Line) -> bool:
    return any(isinstance(order, Note) for order in line.orders)


def _is_own(line: Line) -> bool:
    """Whether the sender says it to us: it is no quote, signature or part of a note."""
    if _is_a_note(line) or line.may_be_a_note:
        return False
    is_read = line.orders or line.problem or line.unread
    return bool(is_read) or line.passed_over in (NO_ORDER, COURTESY)


def choice_in(
    receipt: Receipt, read: Callable[[str], Receipt], usual: Collection[str] = ()
) -> int | None:
    """The number chosen, which is 1 for a yes; or NO; or None if the message says more than that.

    It may have notes besides, and `usual` lines: those of the message that was asked about, which
    may be a footer.
    """
    if (receipt.moves or receipt.offers) and not says_yes(receipt):
        return None
    choices = set()
    for line in (each for each in receipt.lines if not _is_a_note(each)):
        found = _is_own(line) and len(line.text) < _LONGEST_LINE and _ANSWER.match(line.text)
        if found and "?" not in line.text:
            rest = read(line.text[found.end() :])
            if rest.unread or rest.orders or any(each.problem for each in rest.lines):
                return None
            choices.add(int((found.lastgroup or "n1")[1:]))
        elif line.orders or ((line.unread or line.problem) and line.text not in usual):
            return None
    return choices.pop() if len(choices) == 1 else None
