"""Joins the state, the rules and the notation into the table that the engine drives."""

from modassist.engine import Deal, Event, Flow, Interruption, Words
from modassist.rules.cash_n_guns import flow, moves, rulings
from modassist.rules.cash_n_guns.moves import HEAL, Move
from modassist.rules.cash_n_guns.setup import set_up
from modassist.rules.cash_n_guns.state import BANG, CLICK, Robber, Warehouse


class Heist(Warehouse):
    notation_words = frozenset((BANG, CLICK, "from", "to", *rulings.PILES))
    harm_events = ("wounded", "killed", "ruled_wounds", "dropped")
    order_labels = (
        *("aim", "aiming", "gun", "redirect", "redirected", "reaim", "hide", "stand"),
        *("loot", "heal"),
    )
    ruling_forms = rulings.FORMS

    def __init__(self, deal: Deal) -> None:
        super().__init__(deal)
        set_up(self)

    def is_news(self, event: Event, by_default: bool) -> bool:
        # A player can count their own cards, and so knows what a clip did.
        return by_default if event.kind == "loaded" else event.kind != "clip"

    def is_out(self, player: Robber) -> bool:
        return not player.alive

    def play(self) -> Flow[None]:
        return flow.play_game(self)

    def parse(self, text: str) -> Move:
        return moves.parse(self.words(text))

    def anytime_moves(self, player: Robber) -> list[Move]:
        return [] if flow.heal_fault(player) else [HEAL]

    def anytime(self, player: Robber, move: Move) -> Interruption | None:
        if move != HEAL:
            return None
        if fault := flow.heal_fault(player):
            raise fault
        return Interruption(str(HEAL), lambda: flow.heal(self, player))

    def ruling(self, words: Words[Robber]) -> Interruption | None:
        return rulings.read_ruling(self, words)
