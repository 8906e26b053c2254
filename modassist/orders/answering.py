"""A "yes", a "no" or a number, in answer to a receipt that asked."""

import re
from collections.abc import Callable, Collection

from modassist.orders.order import COURTESY, NO_ORDER
from modassist.orders.receipt import Receipt

NO = 0
_YES = r"y|yes|yeah|yep|yup|correct|confirm(?:ed)?|(?:that(?:'s|’s|s| is) )(?:right|correct)"
_ANSWER = re.compile(
    rf"(?:\W|\[/?b\])*(?:(?P<no>no|nope)|(?:(?:{_YES})\b\W*)*(?:option |offer |number )?"
    rf"(?P<number>[1-3])|(?:(?:{_YES})\b\W*)+)(?!\w)(?:\[/b\])?",
    re.IGNORECASE,
)
_LONGEST_LINE = 200


def choice_in(
    receipt: Receipt, read: Callable[[str], Receipt], usual: Collection[str] = ()
) -> int | None:
    """The number chosen, which is 1 for a yes; or NO; or None if the message says more than that.

    `usual` are lines of the message that was asked about, and so may be a footer.
    """
    if receipt.orders or receipt.offers:
        return None
    choices = set()
    for line in receipt.lines:
        is_own = line.problem or line.unread or line.passed_over in (NO_ORDER, COURTESY)
        found = is_own and len(line.text) < _LONGEST_LINE and _ANSWER.match(line.text)
        if found and "?" not in line.text:
            rest = read(line.text[found.end() :])
            if rest.unread or rest.orders or any(each.problem for each in rest.lines):
                return None
            choices.add(NO if found["no"] else int(found["number"] or 1))
        elif (line.unread or line.problem) and line.text not in usual:
            return None
    return choices.pop() if len(choices) == 1 else None
