"""High Noon: fifteen events, with Handcuffs and New Identity from the Bullet."""

from collections.abc import Sequence

from modassist.engine import Flow, View, Viewer, ask
from modassist.rules.bang import actions, combat, death
from modassist.rules.bang.expansion import Expansion
from modassist.rules.bang.moves import PASS, Move
from modassist.rules.bang.questions import EventQuestion
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import (
    A_BANG,
    BLUE,
    NOBODY,
    SUIT_NAMED,
    SUITS,
    Action,
    Card,
    Character,
    Modifier,
    texts,
)

GHOST_DRAW = 3
NEW_LIFE = 2


class Blessing(Modifier):
    name = "Blessing"
    text = "Every card counts as a heart."
    suit = "H"


class Curse(Modifier):
    name = "Curse"
    text = "Every card counts as a spade."
    suit = "S"


class _Ghost(Character):
    def draw_phase(self, table: BangRules, player: Cowboy, move: Move) -> None:
        table.draw_for_turn(player, GHOST_DRAW)


class GhostTown(Modifier):
    name = "Ghost Town"
    text = "Each dead player gets one turn as a ghost, who draws 3 cards and cannot be hurt."

    def brings_back(self, table: BangRules, player: Cowboy) -> bool:
        return True

    def bring_back(self, table: BangRules, player: Cowboy) -> None:
        player.ghost = True
        table.tell("returned", player=player.name, life=0, ghost=True)

    def drawer(self, player: Cowboy) -> Character:
        return _Ghost() if player.ghost else player.ability


class GoldRush(Modifier):
    name = "Gold Rush"
    text = "Turns go counter-clockwise. All else, such as Dynamite, still goes clockwise."
    direction = -1


class NameSuit(EventQuestion):
    step = "suit"

    def moves(self, player: Cowboy) -> list[Move]:
        return [Move("suit", word=word) for word in Handcuffs.words]


class Handcuffs(Modifier):
    name = "Handcuffs"
    text = "After your draw you name a suit, and in that turn you play no hand card of another."
    step, hint = NameSuit.step, '"suit hearts", or diamonds, clubs or spades'
    verb, words = "suit", ("hearts", "diamonds", "clubs", "spades")

    def after_draw(self, table: BangRules, player: Cowboy) -> Flow[None]:
        if move := (yield from ask(NameSuit(table, player))):
            player.suit = SUIT_NAMED[move.word]
            table.tell("named_suit", player=player.name, suit=move.word)

    def play_fault(self, player: Cowboy, card: Card, action: Action) -> str | None:
        if player.suit in ("", card.suit):
            return None
        return f"Under {self.name} you have named {SUITS[player.suit]}, and {card} is not one."


class Hangover(Modifier):
    name = "Hangover"
    text = "No character has an ability."
    abilities_work = False


class ChangeIdentity(EventQuestion):
    step = "identity"

    def is_open(self) -> bool:
        return self.player.alive and self.player.spare is not None

    def moves(self, player: Cowboy) -> list[Move]:
        return [Move("switch"), PASS]

    def default(self, player: Cowboy) -> Move:
        return PASS


class NewIdentity(Modifier):
    name = "New Identity"
    text = "As your turn begins you may become your spare character for good, with 2 life."
    step, hint = ChangeIdentity.step, '"switch" or "pass"'
    verb = "switch"
    needs_spares = True

    def begin_turn(self, table: BangRules, player: Cowboy) -> Flow[None]:
        move = yield from ask(ChangeIdentity(table, player))
        if move == PASS:
            table.tell("declined", player=player.name, step=self.step)
        elif move and (new := player.spare):
            old = player.character
            player.character, player.ability, player.spare = new, new, None
            player.life, player.max_life = NEW_LIFE, table.full_life(player, new)
            facts = {"old": old.name, "character": new.name, "text": new.text, "life": player.life}
            table.tell("switched", player=player.name, **facts)
            table.catch_up(player)


class Shootout(Modifier):
    name = "Shootout"
    text = "You may play two BANG! cards in your turn."
    bang_limit = 2


def blue_cards(player: Cowboy) -> list[Card]:
    return [card for card in player.table if card.kind.border == BLUE]


class GiveUpBlue(EventQuestion):
    step = "daltons"

    def __init__(self, table: BangRules, player: Cowboy, later: Sequence[Cowboy]) -> None:
        super().__init__(table, player)
        self.later = later

    def is_open(self) -> bool:
        return len(blue_cards(self.player)) > 1

    def upcoming(self) -> list[Cowboy]:
        return [player for player in self.later if len(blue_cards(player)) > 1]

    def moves(self, player: Cowboy) -> list[Move]:
        return [Move("discard", card) for card in blue_cards(player)]

    def default(self, player: Cowboy) -> Move:
        """Jail, else Dynamite, else the card that has been there longest."""
        return Move("discard", max(blue_cards(player), key=lambda card: card.kind.turn_check))

    def details(self, viewer: Viewer) -> View:
        asked = (self.player, *self.upcoming())
        return {**super().details(viewer), "blue": {e.name: texts(blue_cards(e)) for e in asked}}


class TheDaltons(Modifier):
    name = "The Daltons"
    text = "As they arrive, everyone with blue cards in play discards one of their choice."
    step, hint = GiveUpBlue.step, '"discard CARD"'

    def arrive(self, table: BangRules) -> Flow[None]:
        later = table.round_from(table.turn)
        while later:
            player = later.pop(0)
            move = yield from ask(GiveUpBlue(table, player, later))
            if card := move.card if move else next(iter(blue_cards(player)), None):
                table.discard_from(player, player.table, card, self.name)


class TheDoctor(Modifier):
    name = "The Doctor"
    text = "As he arrives, the players with the least life each heal 1."

    def arrive(self, table: BangRules) -> None:
        least = min(player.life for player in table.living)
        for player in [each for each in table.round_from(table.turn) if each.life == least]:
            table.heal(player, 1, player, self.name)


class TheReverend(Modifier):
    name = "The Reverend"
    text = "Nobody may play Beer, not even when dying."

    def play_fault(self, player: Cowboy, card: Card, action: Action) -> str | None:
        is_beer = isinstance(action, actions.Drink)
        return f"Under {self.name}, nobody may play Beer." if is_beer else None


class TheSermon(Modifier):
    name = "The Sermon"
    text = "Nobody may use a BANG! card in their own turn, not even in a Duel."
    _refusal = f"Under {name}, you may not use a BANG! card in your own turn."

    def play_fault(self, player: Cowboy, card: Card, action: Action) -> str | None:
        return self._refusal if isinstance(action, actions.Bang) else None

    def answer_fault(self, table: BangRules, player: Cowboy, wanted: str) -> str | None:
        return self._refusal if wanted == A_BANG and table.is_on_turn(player) else None


class Thirst(Modifier):
    name = "Thirst"
    text = "Your draw is one card fewer."
    fewer_cards = 1


class TrainArrival(Modifier):
    name = "Train Arrival"
    text = "Your draw ends with one more card from the deck."

    def drawer(self, player: Cowboy) -> Character:
        """Kit Carlson keeps all three of his cards, which is the same as a plain draw."""
        return NOBODY if player.ability.looks_ahead else player.ability

    def after_draw(self, table: BangRules, player: Cowboy) -> None:
        table.draw_for_turn(player, 1, self.name)


class HighNoon(Modifier):
    name = "High Noon"
    text = "As your turn begins, you lose 1 life."
    is_last = True

    def begin_turn(self, table: BangRules, player: Cowboy) -> Flow[None]:
        yield from combat.wound(table, player, 1, None, self.name)
        yield from death.bury_the_fallen(table)


EXPANSION = Expansion(
    "High Noon",
    "high_noon",
    "Add the 15 events of High Noon.",
    modifiers=(
        Blessing(),
        Curse(),
        GhostTown(),
        GoldRush(),
        Handcuffs(),
        Hangover(),
        NewIdentity(),
        Shootout(),
        TheDaltons(),
        TheDoctor(),
        TheReverend(),
        TheSermon(),
        Thirst(),
        TrainArrival(),
        HighNoon(),
    ),
)
