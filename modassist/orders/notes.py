"""Notes to team mates, such as `gang: I can reach Bob`. They are never read for orders."""

import re
from collections.abc import Sequence

from modassist.engine import Player
from modassist.errors import UnreadableError
from modassist.orders.names import Names
from modassist.orders.order import Line, Note, Order, Reader
from modassist.orders.scanner import scan

_EMPHASIS = r"(?:[*_]|\[/?[biu]\])*"
_WRAP_WIDTHS = range(70, 81)


class NoteReader:
    """Takes the notes out of a message, and gives the rest to the game's own reader."""

    def __init__(self, reader: Reader, word: str) -> None:
        self._reader = reader
        self._word = word
        called = rf"(?:(?:note |message )?(?:to|for) (?:my |the |our )?)?(?:{re.escape(word)}|team)"
        # At the start of a line, or after an order. Emphasis may close after the colon.
        self._label = re.compile(
            rf"(?:^\s*(?:[-*]\s)?|(?<=[;.!,])\s*){_EMPHASIS}{called}(?: note| message| chat| only)?"
            rf"{_EMPHASIS} ?:(?:{_EMPHASIS}(?=\s|$))?",
            re.IGNORECASE,
        )

    def read(self, player: Player, message: str, earlier: Sequence[Order]) -> list[Line]:
        if ":" not in message:
            return self._reader.read(player, message, earlier)
        lines, notes = message.splitlines(), []
        for at, scanned in enumerate(scan(message, Names())):
            label = self._label.search(lines[at])
            if label and scanned.tokens and not self._is_dropped(lines, at, label.end()):
                notes.append(self._note(self._cut_out(lines, at, label)))
        rest = "\n".join(lines).strip() if notes else message
        return [*(self._reader.read(player, rest, earlier) if rest else ()), *notes]

    def _is_dropped(self, lines: Sequence[str], at: int, end: int) -> bool:
        """Whether the label lies in a quote or a strike-out that ends further along its line."""
        return not scan(lines[at][:end], Names())[0].tokens

    @staticmethod
    def _cut_out(lines: list[str], at: int, label: re.Match[str]) -> str:
        """A note ends with its line, unless the label stands alone or mail has wrapped it."""
        line = lines[at]
        parts, lines[at] = [line[label.end() :]], line[: label.start()].rstrip("; ")
        is_heading = not parts[0].strip()
        while (at := at + 1) < len(lines) and lines[at].strip():
            if not is_heading and not _is_wrapped(line, lines[at]):
                break
            line, lines[at] = lines[at], ""
            parts.append(line)
        return "\n".join(parts).strip()

    def _note(self, text: str) -> Line:
        if not text:
            error = UnreadableError(f'Write the note itself after "{self._word}:".')
            return Line(f"{self._word}:", problem=error, may_be_public=False)
        note = Note(self._word, text)
        return Line(note.text, [note])


def _is_wrapped(line: str, following: str) -> bool:
    with_next_word = len(line) + 1 + len(following.split()[0])
    fits = any(len(line) <= width < with_next_word for width in _WRAP_WIDTHS)
    return fits and not line.rstrip().endswith((".", "!", "?"))
