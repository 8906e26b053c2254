"""The strict notation of moves: words, numbers, names, and text in quotes."""

import json
import re
from collections.abc import Collection, Iterable
from typing import Generic, TypeVar

from modassist.engine.players import Player, fold
from modassist.errors import UnreadableError, did_you_mean, listed

P = TypeVar("P", bound=Player)

MODERATOR_MARK = "*"
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_WORD = re.compile(rf"{_QUOTED}(?![^\s,])|[^\s,]+|,")
_HISTORY_LINE = re.compile(rf"\s*({_QUOTED}|[^:]+):(.*)", re.DOTALL)


def quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def unquote(word: str) -> str:
    if len(word) < 2 or word[0] != '"' or word[-1] != '"':
        return word
    try:
        return str(json.loads(word)).encode().decode()
    except ValueError:  # also for an escape that is half a character
        return word


def split_line(line: str) -> tuple[str, str]:
    """`Ann: aim Bob bang` as the mover's name and the move."""
    if not (found := _HISTORY_LINE.fullmatch(line)):
        raise UnreadableError('Write a move as "NAME: MOVE", with a colon after the name.')
    return unquote(found[1].strip()), found[2].strip()


def is_story(line: str) -> bool:
    return re.match(r"(?i)\s*\*\s*:\s*story\b", line) is not None


def is_by_moderator(line: str) -> bool:
    """Whether a line of the history is a move by `*`. A player's name may begin with one too."""
    return line.partition(":")[0].strip() == MODERATOR_MARK


class Roster(Generic[P]):
    """Finds players by name, and decides how each name is written in moves."""

    def __init__(self, players: Iterable[P], notation_words: Collection[str]) -> None:
        self._players = list(players)
        self._notation_words = notation_words
        self.refresh()

    def refresh(self) -> None:
        """Call after a name has changed."""
        self._as_spelt = {player.name: player for player in self._players}
        self._by_name = {fold(player.name): player for player in self._players}
        for player in self._players:
            player.token = quote(player.name) if self._needs_quotes(player.name) else player.name
        spellings = [(_WORD.findall(name), player) for name, player in self._by_name.items()]
        # Folding can part a word, since it makes a space of an accent typed as an apostrophe.
        odd = (player for player in self._players if not player.name.isascii())
        spellings += [(list(map(fold, _WORD.findall(each.name))), each) for each in odd]
        # A name that should have been in quotes is tried last, so it never shadows another.
        spellings.sort(key=lambda pair: (pair[1].token != pair[1].name, -len(pair[0])))
        self.spellings: dict[str, list[tuple[list[str], P]]] = {}
        """By their first word, in the order in which to try them."""
        for words, player in spellings:
            self.spellings.setdefault("".join(words[:1]), []).append((words, player))

    def _needs_quotes(self, name: str) -> bool:
        folded = fold(name)
        return any(mark in folded for mark in '",;:') or any(
            word in self._notation_words for word in folded.split()
        )

    def get(self, name: str) -> P | None:
        return self._as_spelt.get(name) or self._by_name.get(fold(name))

    def find(self, name: str) -> P:
        if player := self.get(name):
            return player
        names = [player.name for player in self._players]
        hint = did_you_mean(name, names) or f" The players are {listed(names)}."
        raise UnreadableError(f'Nobody in this game is called "{name[:100]}".{hint}')


class Words(Generic[P]):
    """A move's text, read from left to right. Letter case and spacing do not matter."""

    def __init__(self, text: str, roster: Roster[P]) -> None:
        self.text = text
        self._roster = roster
        self._typed: list[str] = _WORD.findall(text)
        self._folded = [word.lower() if word.isascii() else fold(word) for word in self._typed]
        self._folded.append("")
        self._at = 0

    def __bool__(self) -> bool:
        """Whether any word is left."""
        return self._at < len(self._typed)

    def peek(self, further: int = 0) -> str:
        """The next word, or one further on, in lower case. It is "" at the end."""
        return self._folded[min(self._at + further, len(self._typed))]

    def take(self, *choices: str) -> str | None:
        """Step over the next word if it is one of these."""
        word = self._folded[self._at]
        if word not in choices:
            return None
        self._at += 1
        return word

    def expect(self, *choices: str) -> str:
        if word := self.take(*choices):
            return word
        raise self.lacks(listed(choices, "or"))

    def until(self, *stops: str) -> str:
        """The words, as typed, up to one of these or the end."""
        start, end = self._at, len(self._typed)
        while self._at < end and self._folded[self._at] not in stops:
            self._at += 1
        return " ".join(self._typed[start : self._at])

    def number(self) -> int:
        word = self.peek()
        if not (word.isascii() and word.isdigit() and len(word) < 10):
            raise self.lacks("a whole number")
        self._at += 1
        return int(word)

    def player(self) -> P:
        if not self:
            raise self.lacks("a player's name")
        if self.peek().startswith('"') and (
            quoted := self._roster.get(unquote(self._typed[self._at]))
        ):
            self._at += 1
            return quoted
        for spelling, player in self._roster.spellings.get(self.peek(), ()):
            if self._folded[self._at : self._at + len(spelling)] == spelling:
                self._at += len(spelling)
                return player
        return self._roster.find(unquote(self._typed[self._at]))

    def free_text(self) -> str:
        """All that is left, as typed, without its quotes if it has them."""
        if not self:
            raise self.lacks("some text")
        start = list(_WORD.finditer(self.text))[self._at].start()
        self._at = len(self._typed)
        return unquote(self.text[start:].strip())

    def end(self) -> None:
        if self:
            raise self.lacks("nothing more")

    def lacks(self, wanted: str) -> UnreadableError:
        place = f'where it has "{self._typed[self._at]}"' if self else "at its end"
        return UnreadableError(f'"{self.text}" needs {wanted} {place}.')
