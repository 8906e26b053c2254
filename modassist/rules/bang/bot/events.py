"""How a bot answers the event cards."""

from collections.abc import Iterator
from typing import Any

from modassist.engine import Question
from modassist.rules.bang import plays
from modassist.rules.bang.bot.tactics import Tactics
from modassist.rules.bang.moves import PASS, Move
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.units import SUITS, Card

LOW_LIFE = 1
_UNWANTED = ("Dynamite", "Volcanic", "Saloon")
_STANDING_ORDERS = {
    "identity": f"switch at {LOW_LIFE} life",
    "brothers": "never heal",
    "draw": f"draw none at {LOW_LIFE} life",
    "peyote": "always guess black",
    "ranch": f"always ranch {', '.join(_UNWANTED)}",
    "daltons": "for the Daltons discard any",
}


def orders_for_events(table: BangRules) -> Iterator[str]:
    """For the event in force and the next, as a player would send them on seeing the card."""
    for event in (table.modifier, table.event_pile.next):
        if event and event.step in _STANDING_ORDERS:
            yield _STANDING_ORDERS[event.step]


def answer_event(question: Question[Any, Any], tactics: Tactics) -> Move:
    player = tactics.player
    moves: list[Move] = list(question.moves(player))
    match question.step:
        case "identity":
            return moves[0] if player.life <= LOW_LIFE else PASS
        case "brothers":
            protege = tactics.suspicion.protege()
            gifts = (move for move in moves if protege and move.target is protege)
            return next(gifts, PASS) if protege and protege.life < player.life - 1 else PASS
        case "ranch":
            return next((e for e in moves if e.card and e.card.kind.name in _UNWANTED), PASS)
        case "suit":
            playable = [card.suit for card in player.hand if _is_playable(tactics, card)]
            return Move("suit", word=SUITS[max(SUITS, key=playable.count)])
    default: Move = question.default(player)
    return default


def _is_playable(tactics: Tactics, card: Card) -> bool:
    return bool(plays.moves_with(tactics.table, tactics.player, "play", card))
