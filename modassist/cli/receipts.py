"""Shows the moderator how a message was read, line by line."""

import re
from collections.abc import Iterable, Iterator

from modassist.errors import listed
from modassist.exchange.lookups import answer_to
from modassist.exchange.pasting import Pasted
from modassist.game import Game
from modassist.orders.order import QUOTED
from modassist.orders.receipt import Receipt

_EXCERPT = 70
_TO_THE_PLAYER = re.compile(r'(?i)(?:"[^"]*"|[^"])*?\byour?\b')
"""Matches a sentence that says "you" or "your" outside quotation marks."""


def receipt_lines(name: str, receipt: Receipt) -> Iterator[str]:
    if receipt.looked_up:
        yield f"{name}: asks about {listed(receipt.looked_up)}"
    if receipt.lines or receipt.orders or receipt.problem or not receipt.looked_up:
        yield from _order_lines(name, receipt)


def answers_to_paste(game: Game, results: Iterable[Pasted]) -> Iterator[tuple[str, str]]:
    """For each message with a look-up in it: where the answer goes, and its text."""
    for message, name, receipt in results:
        if receipt and receipt.looked_up:
            place = "for the thread" if message.public else f"PRIVATE, for {name}"
            yield f"the answer to {name}'s question ({place})", answer_to(game, receipt.looked_up)


def _order_lines(name: str, receipt: Receipt) -> Iterator[str]:
    if receipt.problem:
        whose = f"Tell {name}: " if _TO_THE_PLAYER.match(str(receipt.problem)) else ""
        yield f"{name}: NOT RECORDED. {whose}{receipt.problem}"
    elif not receipt.orders:
        yield f"{name}: no order"
    else:
        replaced = f"  (replaces: {'; '.join(receipt.replaced)})" if receipt.replaced else ""
        behind = f"  (after: {'; '.join(receipt.queued_behind)})" if receipt.queued_behind else ""
        yield f"{name}: {'; '.join(receipt.orders)}{replaced}{behind}"
    if len(receipt.lines) > 1 or not (receipt.orders or receipt.problem):
        yield from _line_by_line(receipt)
    elif not receipt.problem and receipt.unread:
        yield f"    not read: {_excerpts(receipt.unread)}"
    yield from (f"    Tell {name}: {warning}" for warning in receipt.warnings)
    for at, offer in enumerate(receipt.offers, 1):
        yield f"    Offer {at}: {'; '.join(order.text for order in offer)}"


def pasted_lines(pasted: Pasted) -> Iterator[str]:
    message, name, receipt = pasted
    if receipt is None and pasted.unclear:
        for down, line in enumerate(message.text.split("\n")):
            if line.strip():
                yield f"UNCLEAR, line {message.line + down}: {_excerpt(line)} ({message.problem})"
    elif receipt is None:
        count = sum(bool(line.strip()) for line in message.text.split("\n"))
        what = f"line {message.line}: {_excerpt(message.text)}" if count == 1 else f"{count} lines"
        yield f"Passed over, {what} ({message.automatic})"
    elif receipt.problem and not pasted.unclear:
        yield f"{name}: no order"
        yield from _line_by_line(receipt)
    else:
        yield from receipt_lines(name, receipt)


def _line_by_line(receipt: Receipt) -> Iterator[str]:
    """What became of each line of the message. Of a long quote, only the first is shown."""
    for before, line in zip([None, *receipt.lines], receipt.lines, strict=False):
        if line.problem:
            verdict = "unclear" if line.problem is receipt.problem else f"unclear: {line.problem}"
        elif line.orders:
            verdict = f"read as {'; '.join(order.text for order in line.orders)}"
            verdict += f" (not read: {_excerpts(line.left_over)})" if line.left_over else ""
        elif before and before.passed_over == line.passed_over == QUOTED and not line.left_over:
            continue
        else:
            verdict = f"not read: {line.passed_over}"
        yield f"    {_excerpt(line.text)} -> {verdict}"


def _excerpts(texts: Iterable[str]) -> str:
    return ", ".join(map(_excerpt, texts))


def _excerpt(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text[:_EXCERPT]}..."' if len(text) > _EXCERPT else f'"{text}"'
