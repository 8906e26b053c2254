"""How much the players may add to a game file, so that there is always room to play on."""

from collections.abc import Sequence
from datetime import timedelta

from modassist import limits
from modassist.errors import UnreadableError
from modassist.orders.order import MOD, SAY, Note
from modassist.store import times
from modassist.store.game_file import GameFile
from modassist.store.records import Heard, Said, TeamNote

_SHARE_FOR_MESSAGES = 0.75


def over_allowance(
    file: GameFile, number: int, name: str, text: str, notes: Sequence[Note] = ()
) -> UnreadableError | None:
    """Why this message, sent after public post `number`, cannot be kept."""
    if talk := [note.words for note in notes if note.word == SAY]:
        yesterday = times.now() - timedelta(days=1)
        said = [e for e in file.log.of(Said) if e.player == name and e.at and e.at > yesterday]
        if len(said) + len(talk) > limits.TALK_PER_DAY or max(map(len, talk)) > limits.TALK_LENGTH:
            return UnreadableError(
                f"A player can say at most {limits.TALK_PER_DAY} lines a day to the table, each of"
                f" at most {limits.TALK_LENGTH} characters. Send the rest without it."
            )
    notes = [note for note in notes if note.word not in (SAY, MOD)]
    own = file.log.words_after(number, name)
    messages = [each.text for each in own if isinstance(each, Heard) and each.text] + [text]
    earlier = [each.text for each in own if isinstance(each, TeamNote)]
    words = "\n".join(earlier + [note.words for note in notes])
    is_long = len(text) > limits.SHORT_MESSAGE_LENGTH
    if notes and (len(words) > limits.NOTES_LENGTH or len(words.splitlines()) > limits.NOTES_LINES):
        return UnreadableError(
            f"A player's notes can have at most {limits.NOTES_LINES} lines and"
            f" {limits.NOTES_LENGTH:,} characters between two posts. Send a shorter one."
        )
    if len(messages) > limits.MESSAGES_PER_POST:
        most = limits.MESSAGES_PER_POST
        return UnreadableError(f"A player can send at most {most} messages between two posts.")
    if is_long and (sum(map(len, messages)) > limits.LONG_MESSAGES_LENGTH or _is_filling_up(file)):
        return UnreadableError(
            "There is no room for another long message. Send the order alone, in at most"
            f" {limits.SHORT_MESSAGE_LENGTH} characters."
        )
    if len(file.log) > limits.LOG_ENTRIES * _SHARE_FOR_MESSAGES:
        return UnreadableError("The game's log is full. The moderator can type into [orders].")
    return None


def _is_filling_up(file: GameFile) -> bool:
    return len(file.text.encode()) > limits.FILE_BYTES * _SHARE_FOR_MESSAGES
