"""What a player is told in answer to a message of theirs, on any channel."""

from typing import Any, TypeGuard

from modassist.engine import Player
from modassist.exchange.lookups import LOOK_UP, answer_to
from modassist.exchange.messages import NEW_ADDRESS, NUDGE, RECEIPT
from modassist.game import Game
from modassist.orders.order import MOD
from modassist.store.log import ASIDE, AWAY, HAND, IDLE, MAIL, is_attempt, is_unsure, moves_in
from modassist.store.records import Answerable, Asked, Heard, Held, Received, Replied
from modassist.text import joined, one_line

OFFERS, UNCLEAR, TO_MODERATOR, NO_ORDER = "offers", "unclear", "to-moderator", "no-order"
WITH_THEIR_VIEW = ("status", "help", NUDGE, NEW_ADDRESS)


def usual_answer(game: Game, record: Heard) -> str:
    """The kind of answer for a message that was read."""
    if isinstance(record, Received):
        return RECEIPT
    if is_attempt(record):
        return OFFERS if record.offers else UNCLEAR
    is_awaited = record.player in game.needed() and record.reason != AWAY
    return NO_ORDER if is_awaited else TO_MODERATOR


def answer_text(game: Game, player: Player, record: Answerable, dialect: str | None = None) -> str:
    facts = game.heading_context() | _facts(game, player, record)
    texts = [answer_to(game, record.topics, dialect)] if _is_look_up(record) else []
    texts += [game.render(name, facts, dialect) for name in _templates(game, player, record)]
    if waiting := _still_asked(game, player, record):
        texts.append(game.render("mail/still-open.j2", facts | {"waiting": waiting}, dialect))
    elif _is_only_for_later(game, player, record):
        texts.append(game.render("mail/still-missing.j2", facts, dialect))
    if record.answer == NUDGE:  # its first line has the deadline
        texts.append(game.own_view(player, game.number, dialect, deadline=None))
    elif record.answer in WITH_THEIR_VIEW:
        texts.append(game.pm(player.name, game.number, dialect))
    return joined(texts)


def _still_asked(game: Game, player: Player, record: Answerable) -> list[str]:
    """The orders that a "yes" or a number would confirm, if an earlier answer asked for one."""
    asked = game.last_asked(player.name, once_sent=False)
    if not isinstance(asked, Heard) or asked.identity == record.identity:
        return []
    if not game.is_open(asked) or not game.log.answered_at(asked):
        return []
    if isinstance(asked, Received):
        return ["; ".join(moves_in(asked.read))]
    return [each.removeprefix("instead ") for each in asked.offers]


def _is_only_for_later(game: Game, player: Player, record: Answerable) -> bool:
    """Whether its orders were stored, but the open step still lacks their move."""
    if not isinstance(record, Received) or is_unsure(record) or not moves_in(record.read):
        return False
    return record.number == game.number and player.name in game.missing()


def _is_look_up(record: Answerable) -> TypeGuard[Asked]:
    return isinstance(record, Asked) and record.answer == LOOK_UP


def _templates(game: Game, player: Player, record: Answerable) -> list[str]:
    """Newer wording has its own templates, so a moderator's copy of an old one loses nothing."""
    names = [record.answer]
    if record.answer == NUDGE and player.name not in game.needed():
        names = ["write-again"]
    elif isinstance(record, Heard) and record.answer == OFFERS and not game.is_open(record):
        names = [UNCLEAR]  # a later message has closed the offers, so a "yes" would mean nothing
    elif isinstance(record, Received) and record.answer == RECEIPT:
        has_moves = moves_in(record.read) or record.replaced
        names = ["unsure" if is_unsure(record) else RECEIPT] if has_moves else []
        names.append("receipt-notes")
    elif isinstance(record, Heard) and record.answer == NO_ORDER and not is_attempt(record):
        names.append(TO_MODERATOR)
    is_mail = game.route(player) == MAIL
    return [
        f"mail/{name}.j2" if is_mail or not game.renderer.has(own) else own
        for name in names
        for own in [f"forum/{name}.j2"]
    ]


def _facts(game: Game, player: Player, record: Answerable) -> dict[str, Any]:
    heard = record if isinstance(record, Heard) else Heard()
    taken = record if isinstance(record, Received) else Received()
    reply = record if isinstance(record, Replied) else Replied()
    route, moves = game.route(player), moves_in(taken.read)
    is_timed = taken.reason == IDLE and route != HAND
    notes = [each for each in taken.read if each not in moves]
    asides = (each for each in game.log.of(Held) if each.identity == taken.identity + ASIDE)
    if not any(each.startswith(f"{MOD}:") for each in notes):  # a request for time away
        notes += [f"{MOD}: {each.text}" for each in asides]
    return {
        "me": player.name,
        "over": game.over,
        "needed": player.name in game.needed(),
        "mail": "mail" if route == MAIL else "message",
        "has_orders": bool(game.orders_of(player)),
        "read": moves,
        "replaced": taken.replaced,
        "behind": taken.behind,
        "warnings": taken.warnings,
        "unread": [one_line(each, 200) for each in taken.unread],
        "is_unsure": is_unsure(taken),
        "minutes": round(game.deadlines.unsure.total_seconds() / 60) if is_timed else None,
        "notes": [one_line(each, 200) for each in notes],
        "offers": [each.removeprefix("instead ") for each in heard.offers],
        "problem": " ".join(heard.problem.split()),
        "reason": heard.reason,
        "text": reply.text,
        "words": one_line(reply.words, 200),
        "deadline": game.deadline() if record.answer == NUDGE else None,
    }
