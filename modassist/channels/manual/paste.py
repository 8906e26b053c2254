"""Splits a paste of several players' orders by sender."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from modassist import limits
from modassist.channels.manual import pages
from modassist.channels.manual.senders import Heading, Senders
from modassist.engine import Player, Table
from modassist.errors import UnreadableError
from modassist.orders.names import Names, tidy
from modassist.orders.order import Aliases

_QUOTE_TAG = re.compile(r"\[(/?)(?:quote|q)(?=[\]= ])", re.IGNORECASE)
_STRIKE_TAG = re.compile(r"[\[<](/?)(?:s|strike|del)[\]>]", re.IGNORECASE)
_MOST_SUGGESTIONS = 50
_LONGEST_QUOTE = 200
_BY_ITSELF = "Record the sender's own words by themselves."
_FRAMES = ("chat", "page", "mail")
"""Headings that a program wrote. Until the next of them, every line is that sender's."""


class Block(NamedTuple):
    """One sender's words, or words that have no sender."""

    sender: Player | None
    text: str
    line: int
    """Where it begins, counted from 1."""
    why: str = ""
    """Why it has no sender."""
    unclear: bool = False
    """It has no sender and may hold an order, so the moderator must look."""


def split_paste(text: str, table: Table[Any], aliases: Aliases) -> list[Block]:
    """Every line that is not blank goes into one block. A blank `Name:` gives none."""
    if len(text) > limits.PASTE_LENGTH:
        most = limits.PASTE_LENGTH
        raise UnreadableError(f"A paste can have at most {most:,} characters. Paste it in parts.")
    names = Names.of(table.players, aliases)
    splitter = _Splitter(Senders(names, _move_words(table), table.order_labels))
    lines, done = [tidy(line) for line in text.splitlines()], 0
    for header in pages.headers(lines, names):
        splitter.add_lines(lines[done : header.start], done + 1)
        splitter.add_header(header, lines)
        done = header.end
    splitter.add_lines(lines[done:], done + 1)
    return sorted(splitter.finish(), key=lambda block: block.line)


def _move_words(table: Table[Any]) -> set[str]:
    question = table.question
    moves = (
        [move for each in question.awaited() for move in question.moves(each)] if question else []
    )
    words = {word for move in moves for word in re.findall(r"\w+", str(move).casefold())}
    names = {word for each in table.players for word in re.findall(r"\w+", each.name.casefold())}
    return words - names


class _Splitter:
    def __init__(self, senders: Senders) -> None:
        self.senders = senders
        self.blocks: list[Block] = []
        self.heading: Heading | None = None
        self.start = 0
        self.lines: list[str] = []
        self.has_text = False
        self.quotes = 0  # how many are open
        self.strikes = 0
        self.after_gap = True
        self.strangers = 0
        self.frame: Heading | None = None
        self.last_mailer: Player | None = None
        self.quoted_until = 0  # the last line of a quote that is not marked line by line
        self.doubt = ""  # why the open block may not be its sender's words

    def add_header(self, header: pages.Header, lines: Sequence[str]) -> None:
        if self.quotes:
            self.add_lines(lines[header.start : header.end], header.start + 1)
            return
        player = pages.whole_name(header.name, self.senders.names)
        after_stranger = self.frame is not None and self.frame.player is None
        form = "mail" if header.is_mail else "page"
        self._begin(header.start + 1, Heading(player, header.name, "", form))
        self.strikes = 0
        if header.is_mail and player:
            if after_stranger and player is self.last_mailer:
                self.doubt = f"This may be an older mail that {player.name} quoted. {_BY_ITSELF}"
            self.last_mailer = player

    def add_lines(self, lines: Sequence[str], first: int) -> None:
        """Lines with no header among them."""
        for at, line in enumerate(lines):
            number = first + at
            is_free = line and not (self.quotes or self.strikes) and number > self.quoted_until
            heading = self.senders.heading(line) if is_free else None
            if is_free and self.frame:
                if pages.is_furniture(line, self.senders.names):
                    self.blocks.append(Block(None, line, number, "part of the page"))
                    self.lines.append("")
                    continue
                if (heading and heading.form == "post") or pages.begins_older_mail(line):
                    self.quoted_until = number + self._length_of_quote(self.frame, lines, at)
            if number <= self.quoted_until:
                self._keep(number, f"> {line}" if line and line[0] != ">" else line)
            else:
                self._add(number, line, heading)

    def _length_of_quote(self, frame: Heading, lines: Sequence[str], at: int) -> int:
        """How many lines after `Bob wrote:` in a framed message are Bob's, and bear no mark."""
        below = lines[at + 1 : at + _LONGEST_QUOTE]
        if next(filter(None, below), "").startswith(">"):
            return 0
        if pages.END_OF_QUOTE in below:
            return below.index(pages.END_OF_QUOTE) + 1
        if frame.form == "mail" and self.has_text:
            return len(lines) - at - 1
        self.doubt = f"The copy does not show where {frame.name}'s quote ends. {_BY_ITSELF}"
        return 0

    def _add(self, number: int, line: str, heading: Heading | None) -> None:
        if heading and self._begins_block(heading):
            self._begin(number, heading)
            line = heading.rest
            if self.frame and self.frame is not heading and heading.player:
                self.doubt = f"It is inside a message from {self.frame.name}. {_BY_ITSELF}"
                line = f"{heading.name}: {line}"
        else:
            heading = None
        self.after_gap = not line and not heading
        for tag in _STRIKE_TAG.finditer(line):
            self.strikes = max(0, self.strikes + (-1 if tag[1] else 1))
        self.strikes *= not self.after_gap  # one slip must not swallow everyone else's orders
        self._add_text(number, line, beside_heading=heading is not None)

    def _begins_block(self, heading: Heading) -> bool:
        """A name alone, or in bold, can also be a target or a signature."""
        frame = None if heading.form in _FRAMES else self.frame
        if frame and (frame.player in (None, heading.player) or self.doubt):
            return False
        if heading.form not in ("alone", "bold"):
            return True
        if self.heading is None:
            return heading.player is not None or heading.form == "bold"
        if not self.has_text or (heading.player and heading.player is self.heading.player):
            return False
        if heading.form == "bold":
            return True
        words = heading.name.split()
        is_like_a_name = len(words) < 3 and all(each.isalnum() for each in words)
        is_like_a_name &= heading.name.istitle() or self.heading.form == "alone"
        return self.after_gap and (heading.player is not None or is_like_a_name)

    def _add_text(self, number: int, line: str, beside_heading: bool) -> None:
        """Add a line to the open block, but for any outermost quote, which is a block itself."""
        kept = at = 0
        while tag := _QUOTE_TAG.search(line, at):
            at = tag.end()
            if tag[1]:
                if self.quotes == 1 and self.heading and self.heading.form == "quote":
                    self._keep(number, line[kept : tag.start()])
                    self._begin(number, None)
                    kept = at = at + 1
                self.quotes = max(0, self.quotes - 1)
                continue
            player, name, end = self.senders.author(line, at)
            if not self.quotes and not beside_heading and self._is_outermost(name):
                self._keep(number, line[kept : tag.start()])
                self._begin(number, Heading(player, name, "", "quote"))
                kept = at = line.find("]", end, end + 300) + 1 or end
            self.quotes += 1
        self._keep(number, line[kept:])

    def _is_outermost(self, author: str) -> bool:
        """A quote at the start of someone's words, or in their post, is one that they made."""
        if self.heading is None:
            return True
        return bool(author) and self.has_text and self.heading.form != "post" and not self.frame

    def _keep(self, number: int, text: str) -> None:
        if text.strip() and not self.has_text:
            self.has_text, self.start = True, number
        self.lines.append(text)

    def _begin(self, number: int, heading: Heading | None) -> None:
        if self.has_text:
            self.blocks.append(self._block())
        elif self.heading and self.heading.form in ("alone", "bold"):
            why = 'It is neither a sender with an order, nor part of one. Write "NAME: ORDER".'
            self.blocks.append(Block(None, self.heading.name, self.start, why, unclear=True))
        self.heading, self.start, self.lines, self.has_text = heading, number, [], False
        self.doubt = ""
        if heading and heading.form in _FRAMES:
            self.frame = heading

    def finish(self) -> list[Block]:
        if self.quotes and self.heading:
            why = (
                "A quote here is never closed, so there is no telling who wrote what. Add [/quote]."
            )
            return [*self.blocks, Block(None, "\n".join(self.lines).strip(), self.start, why, True)]
        self._begin(0, None)
        return self.blocks

    def _block(self) -> Block:
        text, heading = "\n".join(self.lines).strip(), self.heading
        if heading and heading.player:
            if self.doubt:
                return Block(None, text, self.start, self.doubt, unclear=True)
            if heading.form == "post" and all(each[:1] in ("", ">") for each in self.lines):
                text = re.sub(r"(?m)^> ?", "", text)
            return Block(heading.player, text, self.start)
        if heading and heading.name:
            self.strangers += 1
            hint = self.senders.names.suggest(heading.name) if self._can_suggest() else ""
            why = f'Nobody in this game is called "{heading.name}".{hint}'
            return Block(None, text, self.start, why, unclear=True)
        why = 'It does not say whose order it is. Put "NAME:" in front.'
        if heading or self._has_game_words(text):
            return Block(None, text, self.start, why, unclear=True)
        return Block(None, text, self.start, "no sender and no game words")

    def _can_suggest(self) -> bool:
        return self.strangers <= _MOST_SUGGESTIONS

    def _has_game_words(self, text: str) -> bool:
        return any(
            word[0].casefold() in self.senders.move_words
            or self.senders.names.match(text, word.start())
            for word in re.finditer(r"\w+", text)
        )
