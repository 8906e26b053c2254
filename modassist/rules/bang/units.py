"""What cards, characters and events are made of: the hooks through which the flow consults them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from modassist.engine import Flow

# The table, its players and their moves are made of these units, so they cannot be imported here.
# Each hook's overrides name the real types.
BangRules: TypeAlias = Any
Cowboy: TypeAlias = Any
Move: TypeAlias = Any

BROWN, BLUE, GREEN = "brown", "blue", "green"
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SUIT_NAMED = {word: suit for suit, word in SUITS.items()}
RED = ("H", "D")
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")

# The two things that an attack can call for.
A_MISSED, A_BANG = "Missed!", "BANG!"

# An action's range, besides a plain number.
ANY_DISTANCE, WEAPON_REACH = 0, -1


class Card:
    """One face, such as `Beer 6H`. Exact twins are one object. With no suit it is a bare name."""

    __slots__ = ("kind", "rank", "suit", "text")

    def __init__(self, kind: Kind, corner: str = "") -> None:
        self.kind = kind
        self.rank = corner[:-1]
        self.suit = corner[-1:]
        self.text = f"{kind.name} {corner}" if corner else kind.name

    def __repr__(self) -> str:
        return self.text

    def among(self, cards: Sequence[Card]) -> Card | None:
        """This card if it is there; for a bare name, the copy that has been there longest."""
        if self.suit:
            return self if self in cards else None
        for card in cards:
            if card.kind is self.kind:
                return card
        return None


def texts(cards: Sequence[Card]) -> list[str]:
    return [card.text for card in cards]


class Action:
    """What playing a card, using a green card or calling on an ability does."""

    name = ""
    """The event's name, if this is an extra use that an event gives a card, such as "Sniper"."""
    aimed = False
    """It takes `at PLAYER`."""
    range = ANY_DISTANCE
    picks = False
    """It takes `pick hand` or `pick CARD`."""
    picks_hand = True
    """If false, only a table card can be picked."""
    cost = 0
    """How many cards it takes after `with`."""
    stays = False
    """The card goes on the table, and not to the discard pile."""
    saves = False
    """A dying player may do it."""
    attacks = False
    heals = False

    def fault(self, table: BangRules, player: Cowboy, card: Card | None) -> str | None:
        """Why the player cannot do it now, whoever the target is."""
        return None

    def target_fault(self, table: BangRules, player: Cowboy, target: Cowboy) -> str | None:
        """Why this living player cannot be the target, distance aside."""
        return "You cannot aim that at yourself." if target is player else None

    def cost_fault(self, player: Cowboy, card: Card) -> str | None:
        """Why this card cannot pay for it."""
        return None

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None] | None:
        """Do it. The move has been checked, and its cards have left the player."""
        raise NotImplementedError


class Perks:
    """What a character has built in, or a card gives while it is on the table."""

    name: str
    text: str
    """What it does, in our own words."""
    nearer = 0
    """Others are this much nearer to the owner."""
    farther = 0
    """The owner is this much farther from others."""
    barrel = False
    lifts_bang_limit = False

    def __repr__(self) -> str:
        return self.name


class Kind(Perks):
    """All the cards of one name. Each `Expansion` says which copies it brings."""

    border = BROWN
    action: Action | None = None
    """What playing it from the hand does."""
    use: Action | None = None
    """What using it from the table does."""
    reach = 0
    """More than 0 for a weapon."""
    turn_check = 0
    """If it is checked before its holder's turn: its place among such cards, from 1."""

    def __init__(
        self,
        name: str,
        text: str,
        action: Action | None = None,
        *,
        answers: str = "",
        draws: int = 0,
        also: Sequence[str] = (),
    ) -> None:
        self.name, self.text = name, text
        self.action = action or self.action
        self.answers = answers
        """A_MISSED or A_BANG, if it answers an attack."""
        self.draws = draws
        """Cards drawn for answering with it."""
        self.other_names = also
        self.bare = Card(self)
        self.faces: dict[str, Card] = {}
        """By rank and suit."""

    def copies(self, corners: str) -> list[Card]:
        """A card for each rank and suit in a text such as "6H 7H"."""
        return [self.faces.setdefault(each, Card(self, each)) for each in corners.split()]

    def text_for(self, table: BangRules, player: Cowboy) -> str:
        """What it does in this player's hand, as things stand."""
        return self.text

    def placing_fault(self, table: BangRules, holder: Cowboy) -> str | None:
        """Why it cannot lie in front of this player."""
        if self.border == BROWN:
            return f"{self.name} is a brown card, and never stays on the table."
        if self.bare.among(holder.table):
            return f"{holder.name} already has {self.name} in play, and cannot have two."
        return None

    def before_turn(self, table: BangRules, player: Cowboy, card: Card) -> Flow[bool] | bool:
        """Make its `turn_check`. Returns whether the turn goes on."""
        return True


class Character(Perks):
    """A character's life and ability. This one has no ability."""

    name = "none"
    text = "No ability."
    life = 4
    action: Action | None = None
    """What the move `ability` does."""
    stand_in_action: Action | None = None
    """What another card does when this character plays it as a BANG!."""
    any_time = False
    """Its action is also an any-time move."""
    misses_needed = 1
    """Missed! effects that it takes to stop its BANG! cards."""
    check_cards = 1
    beer_heals = 1
    hand_limit = 0
    """If more than 0, this is the hand limit, whatever the player's life."""
    disarms = False
    """Others' table cards do nothing against it."""
    inherits = False
    """It gets the cards of the dead."""
    borrows = False
    """It has another character's ability in place of its own."""
    chooses_draw = False
    """It may be asked how to draw."""
    looks_ahead = False
    """For its draw, it chooses among the top cards of the deck."""
    draws_discards = False
    """It may take its draw from the discard pile."""
    ignored_suit = ""
    """Other players' cards of this suit do nothing to it."""

    def stand_in(self, card: Card, wanted: str) -> bool:
        """Whether it may use this hand card as A_MISSED or A_BANG, though others may not."""
        return False

    def begin_turn(self, table: BangRules, player: Cowboy) -> Flow[None] | None:
        """After the checks, and before the draw."""
        return None

    def miss_turn(self, player: Cowboy) -> None:
        """In place of `begin_turn`, when a check costs the turn."""

    def draw_phase(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None] | None:
        """`move` is `draw deck`, or one of its `other_draws`."""
        table.draw_for_turn(player, table.draw_size())
        return None

    def other_draws(self, table: BangRules, player: Cowboy) -> list[Move]:
        """Its answers to the draw question, besides `draw deck`."""
        return []

    def survived(self, table: BangRules, player: Cowboy, lost: int, by: Cowboy | None) -> None:
        """After losing life, once it is clear that the player lives."""

    def saw_death(self, table: BangRules, player: Cowboy) -> None:
        """For each other player who is eliminated."""

    def spent_card(self, table: BangRules, player: Cowboy) -> None:
        """After willingly playing a card from the hand."""

    def catch_up(self, table: BangRules, player: Cowboy) -> None:
        """After the hand has shrunk, at the first moment when nothing holds a draw back."""


NOBODY = Character()


class Modifier:
    """An event card: a change to the rules while it is in force. This one changes nothing."""

    name = "none"
    text = "No event."
    """What it does, in our own words."""
    is_last = False
    """It lies at the bottom of the pile, and stays for the rest of the game."""
    step = hint = ""
    """The question that it brings, if any, and how that is answered."""
    verb = ""
    """The verb that it adds to the notation, if any."""
    words: Sequence[str] = ()
    """What may follow that verb."""
    verb_is_aimed = False
    """A player's name follows the verb."""

    direction = 1
    """Of the turns: 1 is clockwise, and -1 the other way."""
    suit = ""
    """The suit that every card counts as."""
    fewer_cards = 0
    """In each turn's draw."""
    bang_limit = 1
    abilities_work = table_cards_work = seats_count = True
    hides_discards = False
    """Discards down to the hand limit go face down on the deck."""
    needs_spares = False
    """Every player keeps a second character for it."""
    other_shot: Action | None = None
    """A second way to play a BANG! card. A move means this one if it has `pick` or `with`."""

    def __repr__(self) -> str:
        return self.name

    @property
    def short_name(self) -> str:
        return self.name.removeprefix("The ").removeprefix("A ")

    def arrive(self, table: BangRules) -> Flow[None] | None:
        """What it does once, as it comes into force. That is in nobody's turn."""
        return None

    def brings_back(self, table: BangRules, player: Cowboy) -> bool:
        """Whether this dead player returns when the turns reach their seat."""
        return False

    def bring_back(self, table: BangRules, player: Cowboy) -> None:
        """Give a player who has just returned their life and cards. They have none so far."""

    def begin_turn(self, table: BangRules, player: Cowboy) -> Flow[None] | None:
        """Before the checks."""
        return None

    def drawer(self, player: Cowboy) -> Character:
        """The character whose `draw_phase` the player uses under this event."""
        ability: Character = player.ability
        return ability

    def other_draws(self, table: BangRules, player: Cowboy) -> list[Move]:
        """The answers that this event adds to the draw question."""
        return []

    def draw_phase(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None] | None:
        return self.drawer(player).draw_phase(table, player, move)

    def draw_cards(self, table: BangRules, player: Cowboy, count: int, why: str) -> list[Card]:
        """Where the cards of the turn's draw come from."""
        cards: list[Card] = table.draw(player, count, why)
        return cards

    def after_draw(self, table: BangRules, player: Cowboy) -> Flow[None] | None:
        return None

    def play_fault(self, player: Cowboy, card: Card, action: Action) -> str | None:
        """Why the player may not play this hand card for this action."""
        return None

    def answer_fault(self, table: BangRules, player: Cowboy, wanted: str) -> str | None:
        """Why the player may not answer with A_MISSED or A_BANG, whatever they hold."""
        return None

    def gives_another_turn(self, table: BangRules, player: Cowboy) -> bool:
        """Asked once, after the discards of a turn that was played to its end."""
        return False


NO_EVENT = Modifier()
