"""Recognises the line, or the quote tag, that says whose words follow in a paste."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from modassist.channels.manual.pages import CLOCK, WHEN
from modassist.engine import Player
from modassist.orders.meanings import Meanings
from modassist.orders.names import Names
from modassist.orders.phrasebook import phrasebook_of
from modassist.orders.phrasebook import plain as plain_word

# In any game these begin a labelled line, and so are never taken for an unknown sender.
_LABELS = (
    "card target order action move play pick take prefer preference priority backup fallback "
    "response choice round turn step note reason team ps re subject i my then also first second "
    "say mod http"
)
_STYLE = r"\[/?(?:[biu]|color|size|user|mention|url)(?:=[^\]]{0,200})?\]|</?(?:[biu]|strong|em)>"
_DECORATION = re.compile(rf"{_STYLE}|\[{WHEN}\]|\d\d?[.)] |[*_#@•<+ -]", re.IGNORECASE)
_CLOSING = rf"(?:{_STYLE}|[*_]){{0,8}}"
_AFTER_NAME = re.compile(
    rf"""{_CLOSING}(?:
        (?P<chat>(?:\ \[\w{{2,4}}\],?)?(?:\ ?[—–-]\ ?|\ ){WHEN}$)
       |(?P<post>(?:\ <[^>]{{1,80}}>)?\ (?:wrote|writes|said|says)(?:\ on\ [^:]{{1,40}})?:
                 (?:\ ?↑.*)?|\ ".{{0,60}}{CLOCK}$)
       |(?P<label>(?:'s\ orders?|\ \([^)]{{1,40}}\))?\ ?:(?![)(]|(?-i:[DP])\b)
                 |\ ?(?:->|=>|[=—–→])|\ --?(?:\ |$)|[->]\ )
       |(?P<alone>$)
    ){_CLOSING}""",
    re.IGNORECASE | re.VERBOSE,
)
_BOLD_END = re.compile(r"(?:\*\*|__|\[/b\]|</b>|</strong>) ", re.IGNORECASE)
_LEAD_IN = re.compile(
    rf"On .{{3,80}}(?:\b\d{{4}}|/\d\d|{CLOCK}),? (?=.*wrote:$)|From:? |(?:Post )?by ", re.IGNORECASE
)
_STAMP = re.compile(rf"\[{WHEN}\]", re.IGNORECASE)
_QUOTE_AUTHOR = re.compile(r"""(?:=| (?:author|name)=) ?(["']?)""", re.IGNORECASE)
_AUTHOR_END = re.compile(r""", ?post:|;\d| \w+=|\]""")


class SenderLine(NamedTuple):
    player: Player | None
    name: str
    """As it was typed."""
    rest: str
    form: str
    """"label" (`Ann:`), "post" (`Ann wrote:`), "chat" (a name and a time), "bold" or "alone".

    The splitter adds "quote", "page" and "mail".
    """


class Senders:
    def __init__(self, names: Names, move_words: Iterable[str], labels: Iterable[str]) -> None:
        self.names = names
        self.move_words = set(move_words)
        self._labels = {word + end for word in (*_LABELS.split(), *labels) for end in ("", "s")}
        self._common = phrasebook_of(Meanings)

    def sender_line(self, line: str) -> SenderLine | None:
        """The sender that a tidied line begins with, whether or not it is a player."""
        starts = [0]
        while len(starts) < 12 and (decoration := _DECORATION.match(line, starts[-1])):
            starts.append(decoration.end())
        if lead_in := _LEAD_IN.match(line, starts[-1]):
            starts.append(lead_in.end())
        for start in starts:
            found = self.names.match(line, start)
            if found and (sender_line := _sender_line(found[0], line, start, found[1])):
                return sender_line
        start = starts[-1]
        if line[start:].lower().startswith((">", "~~", "[s]", "[q")):
            return None
        for end in range(start + 1, min(len(line), start + 60) + 1):
            if sender_line := _sender_line(None, line, start, end):
                return None if self._is_label(sender_line) else sender_line
        return None

    def _is_label(self, sender_line: SenderLine) -> bool:
        words = [plain_word(word) for word in re.findall(r"[\w']+", sender_line.name)]
        if sender_line.form in ("chat", "post"):
            return False
        if not words or len(words) > 4 or sender_line.name.isdigit():
            return True
        talk = ("courtesy", "instead", "take-back", "unmeant", "negation", "if", "else")
        plain_talk = any(self._common.has(word, *talk) for word in words)
        return bool(plain_talk) or not (self._labels | self.move_words).isdisjoint(words)

    def author(self, text: str, at: int) -> tuple[Player | None, str, int]:
        """The player that a quote tag names, the name as typed, and where it ends.

        `at` is just after `[quote`.
        """
        if not (opening := _QUOTE_AUTHOR.match(text, at)):
            return None, "", at
        quote, start = opening[1], opening.end()
        if found := self.names.match(text, start):
            player, end = found
            if (quote and text.startswith(quote, end)) or _AUTHOR_END.match(text, end):
                return player, text[start:end], end
        tag = text[start : start + 300].partition("]")[0]
        # Discourse shows a person's full name, and gives the account's name last.
        account = re.search(r", username:([^,\"]+)", tag)
        known = self.names.players.get(account[1].casefold()) if account else None
        return known, _AUTHOR_END.split(tag)[0].rstrip("\"'"), start


def _sender_line(player: Player | None, line: str, start: int, end: int) -> SenderLine | None:
    name, is_bold = (
        line[start:end],
        bool(re.search(r"(?i)\*\*|__|\[b\]|<b>|<strong>", line[:start])),
    )
    if found := _AFTER_NAME.match(line, end):
        form = "bold" if found["alone"] is not None and is_bold else str(found.lastgroup)
        form = "chat" if form == "label" and _STAMP.match(line) else form
        return SenderLine(player, name, line[found.end() :].strip(), form)
    if is_bold and (found := _BOLD_END.match(line, end)):
        return SenderLine(player, name, line[found.end() :].strip(), "bold")
    return None
