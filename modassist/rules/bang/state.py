"""The players and the piles, and the plain ways in which cards get from one place to another."""

from abc import ABC
from collections.abc import Sequence

from modassist.engine import Deal, Player, Table
from modassist.rules.bang.event_pile import EventPile
from modassist.rules.bang.units import NO_EVENT, NOBODY, Card, Character, texts


class Cowboy(Player):
    def __init__(self, seat: int, name: str) -> None:
        super().__init__(seat, name)
        self.role = ""
        self.character = NOBODY
        self.ability = NOBODY
        """The character whose ability they have now. A copy or an event can change it."""
        self.offered: list[Character] = []
        """The characters that they have yet to choose between."""
        self.spare: Character | None = None
        """The character that an event may let them change to."""
        self.alive = True
        self.ghost = False
        """An event has brought them back for one turn. They count as alive, with 0 life."""
        self.has_died = False
        self.killer: Cowboy | None = None
        self.life = self.max_life = NOBODY.life
        self.hand: list[Card] = []
        """Longest held first."""
        self.table: list[Card] = []
        self.place = seat
        """Where they sit in the circle of the living."""
        self.set_life: int | None = None
        """Their life at the start, if `[setup]` gives it."""
        self.set_hand = False
        """Whether `[setup]` gives their first hand."""
        self.cards_to_draw = 0
        """Cards that their ability has earned, and that they have yet to draw."""
        # For the length of their turn:
        self.bangs_played = 0
        self.ability_uses = 0
        self.fresh: list[Card] = []
        """The cards that they have put down."""
        self.drawn: list[Card] = []
        """The cards of the turn's draw, in order."""
        self.suit = ""
        """The only suit that they may play."""
        self.shown: Card | None = None
        """A card that they must play if they can, until it is seen to leave their hand."""

    def end_turn(self) -> None:
        self.bangs_played = self.ability_uses = 0
        self.fresh.clear()
        self.drawn.clear()
        self.suit, self.shown = "", None

    def give_up(self, card: Card, place: list[Card]) -> None:
        """Take a card from their hand or table, for all to see."""
        place.remove(card)
        if card is self.shown and place is self.hand:
            self.shown = None

    @property
    def weapon(self) -> Card | None:
        for card in self.table:
            if card.kind.reach:
                return card
        return None

    @property
    def reach(self) -> int:
        weapon = self.weapon
        return weapon.kind.reach if weapon else 1


class Town(Table[Cowboy], ABC):
    """The state of a game."""

    # Python looks attributes up more slowly on an object that has over 30 outside its slots.
    __slots__ = (
        *("box", "deck", "discards", "in_play", "on_offer", "offer_seen_by"),
        *("circle", "order", "living", "first", "turn", "turns", "fallen"),
        *("event_pile", "modifier", "event_arrives", "draws_held_back"),
    )

    def __init__(self, deal: Deal, players: Sequence[Cowboy]) -> None:
        super().__init__(deal, players)
        self.shuffler = deal.chance.stream("deck")
        self._blind = deal.chance.stream("blind")
        self.box: Sequence[Card] = ()
        """Every card in the game."""
        self.deck: list[Card] = []
        """Top last, like the discard pile."""
        self.discards: list[Card] = []
        self.in_play: list[Card] = []
        """Played, and not yet resolved."""
        self.on_offer: list[Card] = []
        """Laid out to be taken."""
        self.offer_seen_by: Cowboy | None = None
        """The only player who sees them; None if they lie face up."""
        self.first = self.turn = self.players[0]
        self.skip_to_play = False
        """The first turn begins after its draw."""
        self.turns = 0
        self.event_pile = EventPile((), deal.chance)
        self.modifier = NO_EVENT
        """The event in force."""
        self.event_arrives = False
        """A new event is having its opening effect, which happens in nobody's turn."""
        self.first_out: Cowboy | None = None
        """The first player to have died."""
        self.draws_held_back = False
        """During a Duel, abilities that refill a hand wait until it is over."""
        self.fallen: list[tuple[Cowboy, Cowboy | None]] = []
        """Who failed to save themselves from the card in play, each with the killer."""
        self.arrange(self.players, self.players)

    # Who sits where.

    def arrange(self, circle: Sequence[Cowboy], order: Sequence[Cowboy]) -> None:
        """Set the seats, which decide distance, and the order of turns, which decides the rest."""
        self.circle, self.order = list(circle), list(order)
        self.close_ranks()

    def close_ranks(self) -> None:
        """Work out `living` and each player's `place`. Call it after a death or a return."""
        self.living = [player for player in self.order if player.alive]
        for place, player in enumerate(each for each in self.circle if each.alive):
            player.place = place

    def after(self, player: Cowboy) -> list[Cowboy]:
        """The other living players, in the order of turns."""
        at = self.order.index(player)
        return [each for each in self.order[at + 1 :] + self.order[:at] if each.alive]

    def round_from(self, player: Cowboy) -> list[Cowboy]:
        """All the living, from this seat on."""
        return [player, *self.after(player)] if player.alive else self.after(player)

    def next_seat(self, player: Cowboy) -> Cowboy:
        """The next seat in the order of turns, even if its player is dead."""
        return self.order[(self.order.index(player) + self.modifier.direction) % len(self.order)]

    def next_to_play(self, player: Cowboy) -> list[Cowboy]:
        """The other living players, in the order in which their turns would come."""
        return self.after(player)[:: self.modifier.direction]

    def is_on_turn(self, player: Cowboy) -> bool:
        return self.turns > 0 and self.turn is player and not self.event_arrives

    # Cards.

    def off_deck(self, count: int) -> list[Card]:
        """The top cards, or as many as there are. An empty deck is rebuilt when it is needed."""
        deck, cards = self.deck, []
        for _ in range(count):
            if not deck:
                if not self.discards:
                    break
                deck += self.discards
                self.discards.clear()
                self.shuffler.shuffle(deck)
                self.tell("reshuffled", count=len(deck))
            cards.append(deck.pop())
        return cards

    def draw(self, player: Cowboy, count: int, why: str) -> list[Card]:
        cards = self.off_deck(count)
        self.announce_draw(player, len(cards), why)
        self.gain(player, cards, why)
        return cards

    def announce_draw(self, player: Cowboy, count: int, why: str) -> None:
        """Tell everybody how many cards were drawn, but not which."""
        self.tell("drew", player=player.name, count=count, why=why)

    def gain(self, player: Cowboy, cards: Sequence[Card], why: str) -> None:
        """Put cards that the others do not see into a hand."""
        if cards:
            player.hand += cards
            self.tell("gained", (player,), player=player.name, cards=texts(cards), why=why)

    def pull_blind(self, player: Cowboy) -> Card:
        """Take a random card out of a hand."""
        return player.hand.pop(self._blind.below(len(player.hand)))

    def put_on_deck(self, player: Cowboy, card: Card) -> None:
        """Move a card from the hand to the top of the deck, face down."""
        player.hand.remove(card)
        self.deck.append(card)
        self.tell("put_on_deck", player=player.name)
        self.tell("put_on_deck_unseen", (player,), player=player.name, card=card.text)

    def discard_all(self, player: Cowboy, why: str) -> None:
        """Hand first, then table."""
        if cards := player.hand + player.table:
            self.discards += cards
            player.hand.clear()
            player.table.clear()
            self.tell("discarded", player=player.name, cards=texts(cards), why=why)

    def discard_from(self, player: Cowboy, place: list[Card], card: Card, why: str) -> None:
        player.give_up(card, place)
        self.discards.append(card)
        self.tell("discarded", player=player.name, cards=[card.text], why=why)
