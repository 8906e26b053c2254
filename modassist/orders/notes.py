"""Notes, such as `gang: I can reach Bob`. They are never read for orders."""

import re
from functools import cache
from typing import NamedTuple

from modassist.errors import UnreadableError
from modassist.orders.names import Names
from modassist.orders.order import MOD, SAY, Line, Note
from modassist.orders.scanner import scan

_EMPHASIS = r"(?:[*_]|\[/?[biu]\])*"
_WRAP_WIDTHS = range(70, 81)


class Notes(NamedTuple):
    rest: str
    """The message without them."""
    lines: list[Line]
    below: list[str]
    """The lines that stand directly under one, and so may be a part of it."""


@cache
def _label(team_word: str) -> re.Pattern[str]:
    start, colon = rf"^\s*(?:[-*]\s)?{_EMPHASIS}", rf"{_EMPHASIS} ?:(?:{_EMPHASIS}(?=\s|$))?"
    to_mod = rf"@?{MOD}{colon}|@{MOD}\b,?"
    # In mid-line it must begin a sentence or a question, so "Hi @mod, I hide" keeps its order.
    new_sentence = rf"(?<=[;.!?])\s+{_EMPHASIS}(?=(?:{to_mod})\W{{0,9}}\w)"
    question = rf"(?<=\s)(?=@{MOD}\b[^;.!?]{{0,200}}\w ?\?)"
    labels = [
        rf"{start}(?P<{SAY}>{SAY}){colon}",
        rf"(?:{start}|{new_sentence}|{question})(?P<{MOD}>{to_mod})",
    ]
    if team_word:  # it may also follow an order
        team = (
            rf"(?:(?:note |message )?(?:to|for) (?:my |the |our )?)?(?:{re.escape(team_word)}|team)"
        )
        labels += [
            rf"(?:{start}|(?<=[;.!,])\s*{_EMPHASIS}){team}(?: note| message| chat| only)?{colon}"
        ]
    return re.compile("|".join(labels), re.IGNORECASE)


def has_note_to_moderator(message: str) -> bool:
    notes = (order for line in take_notes(message, "").lines for order in line.orders)
    return any(isinstance(note, Note) and note.word == MOD for note in notes)


def take_notes(message: str, team_word: str) -> Notes:
    """`team_word` is empty for a player who has no team."""
    notes = Notes(message, [], [])
    if not any(map(_label(team_word).search, message.splitlines())):
        return notes
    lines = message.splitlines()
    for at, scanned in enumerate(scan(message, Names())):
        label = _label(team_word).search(lines[at])
        # It may lie in a quote or a strike-out that ends further along its line.
        if label and scanned.tokens and scan(lines[at][: label.end()], Names())[0].tokens:
            word = label.lastgroup or team_word
            text, end = _cut_out(lines, at, label, runs_on=word != SAY)
            notes.lines.append(_note(word, text, team_word))
            notes.below.extend(each.strip() for each in lines[end : end + 1])
    return notes._replace(rest="\n".join(lines).strip()) if notes.lines else notes


def _cut_out(lines: list[str], at: int, label: re.Match[str], *, runs_on: bool) -> tuple[str, int]:
    """A note ends with its line, unless that ends in a colon or mail has wrapped it."""
    line = lines[at]
    parts, lines[at] = [line[label.end() :]], line[: label.start()].rstrip("; ")
    is_heading = not parts[0].strip() or parts[0].rstrip().endswith(":")
    while (at := at + 1) < len(lines) and lines[at].strip() and runs_on:
        if not is_heading and not _is_wrapped(line, lines[at]):
            break
        line, lines[at] = lines[at], ""
        is_heading |= line.rstrip().endswith(":")
        parts.append(line)
    return "\n".join(parts).strip(), at


def _note(word: str, text: str, team_word: str) -> Line:
    clauses = re.split(r"[;.!?,]", text)[1:] if word == SAY else []
    if any(found and found.lastgroup != SAY for found in map(_label(team_word).match, clauses)):
        error = UnreadableError(
            f'All of a "{SAY}:" line goes to the table. Put a private note on a line of its own.'
        )
        return Line(f"{word}: {text}", problem=error, may_be_public=False)
    if not text:
        error = UnreadableError(f'Write the note itself after "{word}:".')
        return Line(f"{word}:", problem=error, may_be_public=False)
    note = Note(word, text)
    return Line(note.text, [note])


def _is_wrapped(line: str, following: str) -> bool:
    with_next_word = len(line) + 1 + len(following.split()[0])
    fits = any(len(line) <= width < with_next_word for width in _WRAP_WIDTHS)
    return fits and not line.rstrip().endswith((".", "!", "?"))
