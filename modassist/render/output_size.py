"""How large a filter's or a method's result can get, worked out before it takes the memory."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from modassist import limits

_Estimate = Callable[[Any, Sequence[Any]], int]


def size_of(value: object) -> int:
    """About its length as text. It stops counting at the limit, since lists can repeat lists."""
    if isinstance(value, str):
        return len(value)
    size, waiting = 0, [value]
    while waiting and size <= limits.TEMPLATE_OUTPUT:
        item = waiting.pop()
        if isinstance(item, str):
            size += len(item)
        elif isinstance(item, list | tuple | dict):
            size += len(item)
            waiting += item.values() if isinstance(item, dict) else item
    return size


def _widest(arguments: Iterable[Any]) -> int:
    """An argument pads by its value if it is a number, or else by its length."""
    widths = (abs(each) if isinstance(each, int) else size_of(each) for each in arguments)
    return max(widths, default=0)


def _padded(subject: Any, arguments: Sequence[Any]) -> int:
    return _widest(arguments)


def _at_each(pattern: str) -> _Estimate:
    return lambda subject, arguments: len(re.findall(pattern, str(subject))) * _widest(arguments)


def _replaced(subject: Any, arguments: Sequence[Any]) -> int:
    texts = [each for each in arguments if isinstance(each, str)]
    pairs = zip(texts, reversed(texts), strict=True)  # keywords may come in either order
    return max((str(subject).count(old) * len(new) for old, new in pairs), default=0)


def _joined(subject: Any, arguments: Sequence[Any]) -> int:
    """The filter is given the items first, and the method the separator."""
    one, other = subject, arguments[0] if arguments else ""
    lengths = [len(each) if hasattr(each, "__len__") else 1 for each in (one, other)]
    return lengths[0] * lengths[1] + size_of(one) + size_of(other)


def _formatted(subject: Any, arguments: Sequence[Any]) -> int:
    form = subject if isinstance(subject, str) else ""
    written = (int(each[:9]) for each in re.findall(r"[%:][^%:}\d]{0,4}(\d+)", form))
    given = _widest(arguments) if re.search(r"\*|:[^}]*\{", form) else size_of(list(arguments))
    return len(re.findall("[%{]", form)) * max([given, *written])


def _translated(subject: Any, arguments: Sequence[Any]) -> int:
    tables = (each.values() if isinstance(each, Mapping) else each for each in arguments)
    return len(subject) * max((size_of(each) for table in tables for each in table), default=0)


def _wrapped(subject: Any, arguments: Sequence[Any]) -> int:
    return size_of(subject) * _widest(each for each in arguments if isinstance(each, str))


GROWING: dict[str, _Estimate] = {
    **dict.fromkeys(("center", "ljust", "rjust", "zfill", "batch", "slice"), _padded),
    **dict.fromkeys(("format", "format_map"), _formatted),
    **dict.fromkeys(("wordwrap", "urlize"), _wrapped),
    "indent": _at_each(r"\A|\n"),
    "expandtabs": _at_each("\t"),
    "tojson": lambda subject, arguments: size_of(subject) * _widest(arguments),
    "replace": _replaced,
    "join": _joined,
    "translate": _translated,
}


def size_to_expect(name: str, arguments: Sequence[Any]) -> int:
    """The first argument is what the filter or method works on."""
    return GROWING[name](arguments[0], arguments[1:]) if name in GROWING and arguments else 0
