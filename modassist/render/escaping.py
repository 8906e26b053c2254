"""Keeps text from being read as a forum's markup."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from modassist.render.dialects import Dialect


def escaper(dialect: Dialect, names: Iterable[str]) -> Callable[[str], str]:
    """It remembers its results, since a game's posts repeat the same words again and again."""
    rules = tuple((pattern, escaped) for pattern, escaped in dialect.escape)
    return _remembering(dialect._replace(escape=rules), tuple(names))


@lru_cache(maxsize=16)
def _remembering(dialect: Dialect, names: Iterable[str]) -> Callable[[str], str]:
    return lru_cache(maxsize=2048)(_Escaper(dialect, names).escape)


class _Escaper:
    """Escapes word by word. A name is one word, whatever spaces it has.

    Harmless words of prose, such as "19:00", are left alone so that a post's source stays easy to
    read. A name always gets the forum's full rule.
    """

    def __init__(self, dialect: Dialect, names: Iterable[str] = ()) -> None:
        self._rules = [(re.compile(pattern), escaped) for pattern, escaped in dialect.escape]
        self._protect = dialect.protect
        self._protect_when = re.compile(dialect.protect_when)
        self._harmless = re.compile(dialect.harmless)
        self._names = sorted(filter(self._is_risky, names), key=len, reverse=True)
        self._words = re.compile("(?:{})+".format("|".join([*map(re.escape, self._names), "[^ ]"])))

    def escape(self, text: str) -> str:
        """`text` is part of one line, and may be the start of it."""
        return self._words.sub(self._escape_word, text) if self._is_risky(text) else text

    def _is_risky(self, text: str) -> bool:
        return bool(self._protect_when.search(text)) or any(
            pattern.search(text) for pattern, _ in self._rules
        )

    def _escape_word(self, found: re.Match[str]) -> str:
        word, line, (start, end) = found[0], found.string, found.span()
        if self._harmless.fullmatch(word) and not any(name in word for name in self._names):
            return word
        letters = list(word)
        for pattern, escaped in reversed(self._rules):  # so that the first rule has the last word
            for risk in pattern.finditer(line, start, end):
                for at in range(*risk.span(risk.lastindex or 0)):
                    numbered = escaped.replace("{number}", str(ord(line[at])))
                    letters[at - start] = numbered.replace("{}", line[at])
        safe = "".join(letters)
        protected = self._protect_when.search(line, start, end)
        return self._protect.replace("{}", safe) if protected else safe
