"""Records a text that the moderator has copied, which may hold several players' messages."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from modassist import limits
from modassist.channels import Incoming
from modassist.channels.manual.paste import Passage, split_paste
from modassist.engine import Player
from modassist.errors import UnreadableError
from modassist.exchange.handouts import earlier_texts, handouts, parts_of
from modassist.exchange.lookups import look_ups
from modassist.game import Game
from modassist.game.weighing import Source, storable
from modassist.orders.order import UNMARKED_QUOTE
from modassist.orders.receipt import Receipt
from modassist.store.records import Asked, Heard, Received
from modassist.text import one_line

_FAREWELL = re.compile(
    r"(?i)\W*(good luck|gl|have fun|thanks|thank you|cheers|regards|bye)\b[^:]*$"
)
_FEWEST_LINES = 2
"""A shorter paste is not compared with our own posts. Most orders are one line."""


class Pasted(NamedTuple):
    """One player's message in a paste, or a stretch that is nobody's."""

    message: Incoming
    name: str
    receipt: Receipt | None

    @property
    def unclear(self) -> bool:
        """Whether the moderator must look at it. A message of mere chatter is passed over."""
        if self.receipt is None:
            return bool(self.message.problem)
        return self.receipt.problem is not None and not self.receipt.is_chatter


def messages_in(game: Game, text: str, *, thread: bool = False) -> list[Incoming]:
    """The messages in a paste. On a page of several, those recorded before are passed over."""
    passages = split_paste(text, *game.names_in_use(), partial(_written_by, game))
    on_a_page = [each for each in passages if each.form]
    recorded = Counter((e.player, e.text) for e in game.log.of(Heard) if on_a_page[1:])
    messages = []
    for passage in passages:
        message = _as_message(game, passage, thread)
        if passage.sender and passage.form and recorded[key := (passage.sender.name, message.text)]:
            recorded[key] -= 1
            why = f"{passage.sender.name}'s, and recorded before"
            message = message._replace(seat=None, automatic=why)
        messages.append(message)
    return messages


def message_from(game: Game, player: Player, text: str, *, thread: bool = False) -> Incoming:
    """A paste whose sender the moderator has named. Of a copied page, it is their last message."""
    if "\n" in text.strip() and len(text) <= limits.PASTE_LENGTH:
        passages = split_paste(text, *game.names_in_use(), partial(_written_by, game))
        on_a_page = [each for each in passages if each.form]
        if own := [each for each in on_a_page if each.sender is player]:
            return _as_message(game, own[-1], thread)
        if on_a_page:
            doubt = f"This page has no message from {player.name}."
            return Incoming(player.seat, text, public=thread, copied=True, doubt=doubt)
    return Incoming(player.seat, text, public=thread)


def _as_message(game: Game, passage: Passage, thread: bool) -> Incoming:
    message = Incoming(
        passage.sender.seat if passage.sender else None,
        passage.text,
        public=thread,
        line=passage.line,
        problem=passage.why if passage.unclear else "",
        automatic="" if passage.unclear else passage.why,
        copied=bool(passage.form),
        doubt=UNMARKED_QUOTE if passage.may_be_quoted else "",
    )
    if passage.sender and passage.form == "page" and not message.doubt:
        return _minding_a_signature(game, passage.sender, message)
    return message


def _minding_a_signature(game: Game, sender: Player, message: Incoming) -> Incoming:
    """Deal with a forum signature, which is copied as one more line directly under the message."""
    *above, last = message.text.splitlines()
    if not above or above[-1][:1] in ("", ">"):
        return message
    orders = game.book.consider(sender, last).orders
    if not orders or last == "; ".join(orders):  # nobody signs in the notation
        return message
    if _FAREWELL.match(above[-1]):
        return message._replace(text="\n".join([*above, "-- ", last]))
    is_quoting = any(line[:1] == ">" for line in above)
    if is_quoting and not game.book.consider(sender, "\n".join(above)).orders:
        return message  # a quote, a remark on it, and the order
    return message._replace(doubt=f'"{one_line(last, 80)}" may be a signature.')


def _written_by(game: Game, author: Player | None) -> list[str]:
    """The author's latest messages or, with None, our own latest post and private messages."""
    if author:
        return [each.text for each in game.log.of(Heard) if each.player == author.name][-3:]
    return [
        game.post(dialect="text"),
        *(game.pm(each.name, dialect="text") for each in game.players),
    ]


def record_pasted(game: Game, messages: Iterable[Incoming]) -> list[Pasted]:
    """Each message is recorded or refused separately, so no good order is lost to a bad one."""
    results = []
    for message in messages:
        if message.seat is None:
            results.append(Pasted(message, "", None))
        else:
            sender = game.players[message.seat]
            results.append(Pasted(message, sender.name, take_by_hand(game, sender, message)))
    return results


def take_by_hand(game: Game, player: Player, message: Incoming, meaning: str = "") -> Receipt:
    """Record a pasted message. Its rules questions are returned, for the moderator to answer."""
    text, source = storable(message.text), source_of(message)
    words, rest = ([], text) if meaning else look_ups(game, player, text, public=message.public)
    if words and not rest:
        kept = game.words_to_keep(player, text)
        game.keep(Asked(player=player.name, topics=tuple(words), text=kept))
        return Receipt([], [], [], looked_up=words)
    about = Received(text=text)
    receipt = game.receive(player.name, rest, meaning=meaning, about=about, source=source)
    return receipt._replace(looked_up=words)


def source_of(message: Incoming) -> Source:
    return Source(message.public, message.copied, message.doubt)


def refuse_our_own(game: Game, copied: str) -> None:
    if is_our_own(game, copied):
        raise UnreadableError(
            "That text is one of this game's own posts or messages, so nothing was recorded."
            " Copy only what a player wrote."
        )


def is_our_own(game: Game, text: str) -> bool:
    """Whether this is a post or message of the game, whose examples could pass for orders.

    A deadline or the orders on file may have changed since it was copied, so some lines may
    differ. A reply that quotes it begins otherwise.
    """
    lines = _lines(text)
    if len(lines) < _FEWEST_LINES:
        return False
    latest = (part for handout in handouts(game) for part in parts_of(game, handout))
    return any(
        ours[:1] == lines[:1] and 2 * len(set(lines) - set(ours)) < len(lines)
        for ours in map(_lines, (*latest, game.post(dialect="text"), *earlier_texts(game)))
    )


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]
