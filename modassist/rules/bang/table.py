"""Joins the state, the rules and the notation into the table that the engine drives."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from modassist.engine import Deal, Event, Flow, Interruption, View, Viewer, Words, ask
from modassist.errors import IllegalError
from modassist.rules.bang import catalogue, death, notation, opening, plays, rulings, turn, views
from modassist.rules.bang.moves import DRAW_DECK, Move
from modassist.rules.bang.questions import HowToDraw, Play
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.setup import Dealer
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import NO_EVENT

_BETWEEN_CARDS = ("draw", "play", "discard", "identity", "brothers", "suit")


class BangTable(BangRules):
    notation_words: Collection[str] = notation.WORDS
    order_labels: ClassVar[Sequence[str]] = ("aim", "gun", "heal", "draw", "discard")
    harm_events = ("wounded", "eliminated", "ruled_life", "dropped")
    ruling_forms: Sequence[str] = rulings.FORMS
    verbs: Sequence[str] = notation.VERBS
    player_type: ClassVar[type[Cowboy]] = Cowboy
    dealer_type: ClassVar[type[Dealer]] = Dealer

    def __init__(self, deal: Deal) -> None:
        # Only a game with events gets their verbs, so that other games' histories read as before.
        if events := [each for box in catalogue.boxes_for(deal.options) for each in box.modifiers]:
            self.verbs = (*self.verbs, *(each.verb for each in events if each.verb))
            self.notation_words = {*self.notation_words, "none"}
            self.ruling_forms = (*self.ruling_forms, *rulings.EVENT_FORMS)
        super().__init__(deal, [self.player_type(*each) for each in enumerate(deal.names)])
        self.dealer_type(self).deal()

    def play(self) -> Flow[None]:
        return turn.play_game(self)

    def opening(self) -> Flow[None]:
        yield from opening.choose_characters(self)
        opening.deal_hands(self)

    def ask_how_to_draw(self, player: Cowboy) -> Flow[Move]:
        if self.modifier is NO_EVENT and not player.ability.chooses_draw:
            return DRAW_DECK
        return (yield from ask(HowToDraw(self, player))) or DRAW_DECK

    def play_question(self, player: Cowboy) -> Play:
        return Play(self, player)

    def pass_on_cards(self, dead: Cowboy) -> Flow[None]:
        yield from death.inherit(self, dead)
        self.discard_all(dead, "death")

    def parse(self, text: str) -> Move:
        if move := notation.read_quickly(self, text):
            return move
        words = self.words(text)
        move = self.read_move(words)
        words.end()
        return move

    def read_move(self, words: Words[Cowboy]) -> Move:
        """A variant reads its own `verbs` here, and leaves the rest to this."""
        return notation.read_move(self, words, self.verbs)

    def _between_cards(self) -> bool:
        return self.question is not None and self.question.step in _BETWEEN_CARDS

    def anytime_moves(self, player: Cowboy) -> list[Move]:
        if player.ability.any_time and self._between_cards():
            return plays.moves_with(self, player, "ability", None)
        return []

    def anytime(self, player: Cowboy, move: Move) -> Interruption | None:
        if move.verb != "ability" or not player.ability.any_time or self.question is None:
            return None
        if self.question.step in ("play", "dying") and player in self.question.awaited():
            return None
        if not self._between_cards():
            raise IllegalError(
                "Your ability has to wait until the card or the choice in progress is finished."
            )
        move = plays.check(self, player, move)
        return Interruption(str(move), lambda: plays.perform(self, player, move))

    def ruling(self, words: Words[Cowboy]) -> Interruption | None:
        return rulings.read_ruling(self, words)

    def is_out(self, player: Cowboy) -> bool:
        return not player.alive

    def is_news(self, event: Event, by_default: bool) -> bool:
        return by_default or event.kind != "put_on_deck_unseen"

    def house_orders(self) -> Sequence[str]:
        return list(self.deal.options["standing_orders"])

    @property
    def period(self) -> object:
        return self.turns, self.event_arrives

    def view(self, viewer: Viewer) -> View:
        return views.table_view(self, viewer)

    def player_view(self, player: Cowboy, viewer: Viewer) -> View:
        return views.player_view(self, player, viewer)

    def details(self, viewer: Viewer) -> View:
        return views.details(self, viewer)
