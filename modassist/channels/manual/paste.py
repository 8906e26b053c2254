"""Splits a paste of several players' orders by sender."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from modassist import limits
from modassist.channels.manual import pages
from modassist.channels.manual.quotes import line_key, mark_quotes
from modassist.channels.manual.senders import SenderLine, Senders
from modassist.engine import Player, Table
from modassist.errors import UnreadableError
from modassist.orders.names import Names, tidy
from modassist.orders.order import Aliases

_QUOTE_TAG = re.compile(r"\[(/?)(?:quote|q)(?=[\]= ])", re.IGNORECASE)
_STRIKE_TAG = re.compile(r"[\[<](/?)(?:s|strike|del)[\]>]", re.IGNORECASE)
_MOST_SUGGESTIONS = 50
_LONGEST_STRAY_ORDER = 5
"""In lines. A longer post by a non-player is taken for the moderator's or an onlooker's."""
_BY_ITSELF = "Record the sender's own words by themselves."
_SCREEN_FORMS = ("chat", "page", "mail")
"""Sender lines that a program wrote. Until the next one, every line is that sender's."""


class Passage(NamedTuple):
    """One sender's words, or words that have no sender."""

    sender: Player | None
    text: str
    line: int
    """Where it begins, counted from 1."""
    why: str = ""
    """Why it has no sender."""
    unclear: bool = False
    """It has no sender and may hold an order, so the moderator must look."""
    form: str = ""
    """"page", "mail" or "chat", if it was copied off a screen."""
    may_be_quoted: bool = False


def split_paste(
    text: str,
    table: Table[Any],
    aliases: Aliases,
    written_by: Callable[[Player | None], Iterable[str]] = lambda author: (),
) -> list[Passage]:
    """Every line that is not blank goes into one passage. A blank `Name:` gives none.

    `written_by` gives texts that a quote may be taken from: a player's, or with None our own.
    """
    if len(text) > limits.PASTE_LENGTH:
        most = limits.PASTE_LENGTH
        raise UnreadableError(f"A paste can have at most {most:,} characters. Paste it in parts.")
    names = Names.of(table.players, aliases)
    splitter = _Splitter(Senders(names, _move_words(table), table.order_labels), written_by)
    lines = [tidy(line) for line in text.splitlines()]
    headers = list(pages.headers(lines, names))
    starts = [*(each.start for each in headers), len(lines)]
    if any(each.has_profile for each in headers):
        splitter.pass_over(lines[: starts[0]], 1)
    else:
        splitter.add_lines(lines[: starts[0]], 1)
    for header, end in zip(headers, starts[1:], strict=True):
        splitter.add_message(header, lines[header.start : end])
    return sorted(splitter.finish(), key=lambda passage: passage.line)


def _move_words(table: Table[Any]) -> set[str]:
    question = table.question
    moves = (
        [move for each in question.awaited() for move in question.moves(each)] if question else []
    )
    words = {word for move in moves for word in re.findall(r"\w+", str(move).casefold())}
    names = {word for each in table.players for word in re.findall(r"\w+", each.name.casefold())}
    return words - names


class _Splitter:
    def __init__(
        self, senders: Senders, written_by: Callable[[Player | None], Iterable[str]]
    ) -> None:
        self.senders = senders
        self.written_by = cache(
            lambda who: {line_key(line) for text in written_by(who) for line in text.splitlines()}
        )
        self.on_page: dict[Player | None, set[tuple[str, ...]]] = {}
        self.page_lines: list[tuple[int, str]] = []
        self.passages: list[Passage] = []
        self.sender_line: SenderLine | None = None
        self.start = 0
        self.lines: list[str] = []
        self.has_text = False
        self.quotes = 0  # how many are open
        self.strikes = 0
        self.after_gap = True
        self.strangers = 0
        self.screen_sender: SenderLine | None = None
        self.last_mailer: Player | None = None
        self.may_be_quoted = False
        self.doubt = ""  # why the open passage may not be its sender's words

    def known_of(self, author: Player | None) -> set[tuple[str, ...]]:
        return self.written_by(author) | self.on_page.get(author, set())

    def pass_over(self, lines: Sequence[str], first: int) -> None:
        self.page_lines += [(first + at, line) for at, line in enumerate(lines) if line]

    def add_message(self, header: pages.ScreenHeader, lines: Sequence[str]) -> None:
        """`lines` begin with the header, and go on to the next."""
        if self.quotes:
            self.add_lines(lines, header.start + 1)
            return
        names, body = self.senders.names, lines[header.end - header.start :]
        player = pages.whole_name(header.name, names)
        after_stranger = self.screen_sender is not None and self.screen_sender.player is None
        self._begin(header.start + 1, SenderLine(player, header.name, "", header.form))
        self.strikes = 0
        if header.form == "mail" and player:
            if after_stranger and player is self.last_mailer:
                self.doubt = f"This may be an older mail that {player.name} quoted. {_BY_ITSELF}"
            self.last_mailer = player
        buttons = (at for at, line in enumerate(body) if pages.is_buttons(line, names))
        end = next(buttons, len(body)) if header.form != "chat" else len(body)
        self.pass_over(body[end:], header.end + end + 1)
        body, self.may_be_quoted = mark_quotes(
            body[:end],
            header.form == "mail",
            lambda author: self.known_of(pages.whole_name(author, names)),
            lambda author: pages.whole_name(author, names) not in (None, player),
        )
        self.on_page.setdefault(player, set()).update(line_key(e) for e in body if e[:1] != ">")
        self.add_lines(body, header.end + 1)

    def add_lines(self, lines: Sequence[str], first: int) -> None:
        """Lines with no header among them."""
        for number, line in enumerate(lines, first):
            is_free = line and not (self.quotes or self.strikes)
            if is_free and self.screen_sender and pages.is_page_control(line, self.senders.names):
                self.pass_over([line], number)
                self.lines.append("")
            else:
                self._add(number, line, self.senders.sender_line(line) if is_free else None)

    def _add(self, number: int, line: str, sender_line: SenderLine | None) -> None:
        if sender_line and self._begins_passage(sender_line):
            self._begin(number, sender_line)
            line = sender_line.rest
            if self.screen_sender and self.screen_sender is not sender_line and sender_line.player:
                self.doubt = f"It is inside a message from {self.screen_sender.name}. {_BY_ITSELF}"
                line = f"{sender_line.name}: {line}"
        else:
            sender_line = None
        self.after_gap = not line and not sender_line
        for tag in _STRIKE_TAG.finditer(line):
            self.strikes = max(0, self.strikes + (-1 if tag[1] else 1))
        if self.after_gap:  # an unclosed strike-out must not swallow everyone else's orders
            self.strikes = 0
        self._add_text(number, line, beside_sender=sender_line is not None)

    def _begins_passage(self, sender_line: SenderLine) -> bool:
        """Whether a new sender begins here. A bare or bold name may be a target or signature."""
        screen_sender = None if sender_line.form in _SCREEN_FORMS else self.screen_sender
        if screen_sender and (
            None in (screen_sender.player, sender_line.player)
            or screen_sender.player is sender_line.player
            or self.doubt
        ):
            return False
        if sender_line.form not in ("alone", "bold"):
            return True
        if self.sender_line is None:
            return sender_line.player is not None or sender_line.form == "bold"
        if not self.has_text or (
            sender_line.player and sender_line.player is self.sender_line.player
        ):
            return False
        if sender_line.form == "bold":
            return True
        words = sender_line.name.split()
        is_like_a_name = len(words) < 3 and all(each.isalnum() for each in words)
        is_like_a_name &= sender_line.name.istitle() or self.sender_line.form == "alone"
        return self.after_gap and (sender_line.player is not None or is_like_a_name)

    def _add_text(self, number: int, line: str, beside_sender: bool) -> None:
        """Add a line to the open passage. An outermost [quote] becomes a passage of its own."""
        kept = at = 0
        while tag := _QUOTE_TAG.search(line, at):
            at = tag.end()
            if tag[1]:
                if self.quotes == 1 and self.sender_line and self.sender_line.form == "quote":
                    self._keep(number, line[kept : tag.start()])
                    self._begin(number, None)
                    kept = at = at + 1
                self.quotes = max(0, self.quotes - 1)
                continue
            player, name, end = self.senders.author(line, at)
            if not self.quotes and not beside_sender and self._is_outermost(name):
                self._keep(number, line[kept : tag.start()])
                self._begin(number, SenderLine(player, name, "", "quote"))
                kept = at = line.find("]", end, end + 300) + 1 or end
            self.quotes += 1
        self._keep(number, line[kept:])

    def _is_outermost(self, author: str) -> bool:
        """Whether a [quote] begins a new sender's words, and is not one that a sender made."""
        if self.sender_line is None:
            return True
        return (
            bool(author)
            and self.has_text
            and self.sender_line.form != "post"
            and not self.screen_sender
        )

    def _keep(self, number: int, text: str) -> None:
        if text.strip() and not self.has_text:
            self.has_text, self.start = True, number
        self.lines.append(text)

    def _begin(self, number: int, sender_line: SenderLine | None) -> None:
        if self.has_text:
            self.passages.append(self._passage())
        elif self.sender_line and self.sender_line.form in ("alone", "bold"):
            why = 'It is neither a sender with an order, nor part of one. Write "NAME: ORDER".'
            self.passages.append(
                Passage(None, self.sender_line.name, self.start, why, unclear=True)
            )
        self.sender_line, self.start, self.lines, self.has_text = sender_line, number, [], False
        self.doubt, self.may_be_quoted = "", False
        if sender_line and sender_line.form in _SCREEN_FORMS:
            self.screen_sender = sender_line

    def finish(self) -> list[Passage]:
        if self.page_lines:
            text = "\n".join(line for _, line in self.page_lines)
            self.passages.append(Passage(None, text, self.page_lines[0][0], "part of the page"))
        if self.quotes and self.sender_line:
            why = (
                "A quote here is never closed, so there is no telling who wrote what. Add [/quote]."
            )
            return [
                *self.passages,
                Passage(None, "\n".join(self.lines).strip(), self.start, why, True),
            ]
        self._begin(0, None)
        return self.passages

    def _passage(self) -> Passage:
        text, sender_line = "\n".join(self.lines).strip(), self.sender_line
        if sender_line and sender_line.player:
            if self.doubt:
                return Passage(None, text, self.start, self.doubt, unclear=True)
            if sender_line.form == "post" and all(each[:1] in ("", ">") for each in self.lines):
                text = re.sub(r"(?m)^> ?", "", text)
            form = sender_line.form if sender_line.form in _SCREEN_FORMS else ""
            return Passage(
                sender_line.player, text, self.start, form=form, may_be_quoted=self.may_be_quoted
            )
        if sender_line and sender_line.form == "page" and text.count("\n") > _LONGEST_STRAY_ORDER:
            return Passage(
                None, text, self.start, f"a post by {sender_line.name}, who is no player"
            )
        if sender_line and sender_line.name:
            self.strangers += 1
            hint = self.senders.names.suggest(sender_line.name) if self._can_suggest() else ""
            why = f'Nobody in this game is called "{sender_line.name}".{hint}'
            return Passage(None, text, self.start, why, unclear=True)
        why = 'It does not say whose order it is. Put "NAME:" in front.'
        if sender_line or self._has_game_words(text):
            return Passage(None, text, self.start, why, unclear=True)
        return Passage(None, text, self.start, "no sender and no game words")

    def _can_suggest(self) -> bool:
        return self.strangers <= _MOST_SUGGESTIONS

    def _has_game_words(self, text: str) -> bool:
        return any(
            word[0].casefold() in self.senders.move_words
            or self.senders.names.match(text, word.start())
            for word in re.finditer(r"\w+", text)
        )
