"""A Fistful of Cards: fifteen events."""

from modassist.engine import Flow, View, Viewer, ask
from modassist.rules.bang import combat, death, plays, taking
from modassist.rules.bang.attack import SHOT, Attack, source_name
from modassist.rules.bang.expansion import Expansion
from modassist.rules.bang.moves import DRAW_NONE, PASS, Move
from modassist.rules.bang.questions import EventQuestion
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import (
    NOBODY,
    RED,
    WEAPON_REACH,
    Action,
    Card,
    Character,
    Modifier,
    texts,
)

DEAD_MANS_LIFE = DEAD_MANS_CARDS = 2
ROULETTE_DAMAGE = 2
MOST_ROULETTE_SHOTS = 1_000
"""Russian Roulette would never end if everyone had a Barrel and only hearts were left."""


class AbandonedMine(Modifier):
    name = "Abandoned Mine"
    text = (
        "Your draw comes off the discard pile while that lasts. What you discard down to your"
        " limit goes face down on the deck."
    )
    hides_discards = True

    def drawer(self, player: Cowboy) -> Character:
        ability = player.ability
        return NOBODY if ability.looks_ahead or ability.draws_discards else ability

    def draw_cards(self, table: BangRules, player: Cowboy, count: int, why: str) -> list[Card]:
        cards = [table.discards.pop() for _ in range(min(count, len(table.discards)))]
        if cards:
            player.hand += cards
            table.tell("mined", player=player.name, cards=texts(cards))
        return cards + table.draw(player, count - len(cards), why) if count > len(cards) else cards


class Ambush(Modifier):
    name = "Ambush"
    text = "Everyone is at distance 1. Cards and abilities that change distance still count."
    seats_count = False


class GiveLife(EventQuestion):
    step = "brothers"

    def is_open(self) -> bool:
        return self.player.life > 1 and len(self.moves(self.player)) > 1

    def moves(self, player: Cowboy) -> list[Move]:
        wounded = (each for each in self.table.after(player) if self.table.healing(each, 1, player))
        return [*(Move("heal", target=each) for each in wounded), PASS]

    def default(self, player: Cowboy) -> Move:
        return PASS

    def details(self, viewer: Viewer) -> View:
        wounded = [move.target.name for move in self.moves(self.player) if move.target]
        return {**super().details(viewer), "wounded": wounded}


class BloodBrothers(Modifier):
    name = "Blood Brothers"
    text = "As your turn begins you may give 1 life, but not your last, to a wounded player."
    step, hint = GiveLife.step, '"heal NAME" or "pass"'
    verb, verb_is_aimed = "heal", True

    def begin_turn(self, table: BangRules, player: Cowboy) -> Flow[None]:
        move = yield from ask(GiveLife(table, player))
        if move and move.target:
            player.life -= 1
            table.tell("gave_life", player=player.name, target=move.target.name, life=player.life)
            table.heal(move.target, 1, player, self.name)
            player.ability.survived(table, player, 1, None)
        elif move:
            table.tell("declined", player=player.name, step=self.step)


class DeadMan(Modifier):
    name = "Dead Man"
    text = "The first player to have died comes back at their turn, with 2 life and 2 cards."

    def brings_back(self, table: BangRules, player: Cowboy) -> bool:
        return player is table.first_out

    def bring_back(self, table: BangRules, player: Cowboy) -> None:
        player.life = DEAD_MANS_LIFE
        table.tell("returned", player=player.name, life=player.life, ghost=False)
        table.draw(player, DEAD_MANS_CARDS, self.name)


class HardLiquor(Modifier):
    name = "Hard Liquor"
    text = "If you are wounded, you may give up your whole draw to heal 1."
    step = "draw"

    def other_draws(self, table: BangRules, player: Cowboy) -> list[Move]:
        return [DRAW_NONE] if table.healing(player, 1, player) else []

    def draw_phase(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None] | None:
        if move != DRAW_NONE:
            return super().draw_phase(table, player, move)
        table.tell("skipped_draw", player=player.name)
        table.heal(player, 1, player, self.name)
        return None


class Lasso(Modifier):
    name = "Lasso"
    text = "Table cards do nothing, be they weapons, Barrels, Jails or Dynamite."
    table_cards_work = False


class LawOfTheWest(Modifier):
    name = "Law of the West"
    text = "The second card of your draw is shown, and you must play it in that turn if you can."

    def after_draw(self, table: BangRules, player: Cowboy) -> None:
        if len(player.drawn) > 1:
            player.shown = card = player.drawn[1]
            table.tell("must_play", player=player.name, card=card.text)


class Guess(EventQuestion):
    step = "peyote"

    def is_open(self) -> bool:
        return self.player.alive and bool(self.table.deck or self.table.discards)

    def moves(self, player: Cowboy) -> list[Move]:
        return [Move("guess", word=colour) for colour in Peyote.words]


class Peyote(Modifier):
    name = "Peyote"
    text = (
        "In place of your draw, guess the colour of the top card. If you are right, keep it and"
        " guess again."
    )
    step, hint = Guess.step, '"guess red" or "guess black"'
    verb, words = "guess", ("red", "black")

    def drawer(self, player: Cowboy) -> Character:
        return NOBODY

    def draw_phase(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None]:
        while guess := (yield from ask(Guess(table, player))):
            (card,) = table.off_deck(1)
            right = (card.suit in RED) == (guess.word == "red")
            (player.hand if right else table.discards).append(card)
            table.tell(
                "guessed", player=player.name, colour=guess.word, card=card.text, right=right
            )
            if not right:
                break


class SwapCards(EventQuestion):
    step = "ranch"
    count = 0
    """How many have been discarded so far."""

    def is_open(self) -> bool:
        return bool(self.player.hand)

    def moves(self, player: Cowboy) -> list[Move]:
        return [*(Move("discard", card) for card in dict.fromkeys(player.hand)), PASS]

    def default(self, player: Cowboy) -> Move:
        return PASS

    def details(self, viewer: Viewer) -> View:
        return {**super().details(viewer), "count": self.count}


class Ranch(Modifier):
    name = "Ranch"
    text = "Once, after your draw, you may discard any number of hand cards and draw as many."
    step, hint = SwapCards.step, '"discard CARD" for each card to change, and then "pass"'

    def after_draw(self, table: BangRules, player: Cowboy) -> Flow[None]:
        question = SwapCards(table, player)
        while (move := (yield from ask(question))) and move.card:
            table.discard_from(player, player.hand, move.card, self.name)
            question.count += 1
        if question.count and player.alive:
            table.draw(player, question.count, self.name)
        elif move:
            table.tell("declined", player=player.name, step=self.step)


class _ShootTableCard(Action):
    name = "Ricochet"
    aimed = attacks = picks = True
    picks_hand = False

    def target_fault(self, table: BangRules, player: Cowboy, target: Cowboy) -> str | None:
        if target is player or target.table:
            return super().target_fault(table, player, target)
        return f"{target.name} has no table card to shoot at."

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None]:
        assert move.target and isinstance(move.pick, Card)
        table.attack = attack = Attack.by(SHOT, player, move)
        attack.stake = move.pick
        table.catch_up(player)
        if (yield from combat.hits(table, attack, move.target)) and move.pick in move.target.table:
            taking.destroy(table, player, move.target, move.pick, self.name)
        table.attack = None


class Ricochet(Modifier):
    name = "Ricochet"
    text = (
        "You may fire BANG! cards at others' table cards, at any distance and outside the limit."
        " The card is discarded unless its owner stops the shot."
    )
    other_shot = _ShootTableCard()


class RussianRoulette(Modifier):
    name = "Russian Roulette"
    text = (
        "As it arrives, each player in turn is shot at, round and round, until one does not stop"
        " the shot and loses 2 life."
    )

    def arrive(self, table: BangRules) -> Flow[None]:
        table.attack = attack = Attack(SHOT, None, self.name)
        attack.later, attack.repeats = table.round_from(table.turn), True
        for _ in range(MOST_ROULETTE_SHOTS):
            victim = attack.later.pop(0)
            if (yield from combat.hits(table, attack, victim)):
                attack.later = []
                yield from combat.wound(table, victim, ROULETTE_DAMAGE, None, self.name)
                break
            attack.later = [each for each in (*attack.later, victim) if each.alive]
        table.attack = None
        yield from death.bury_the_fallen(table)


class _ShootWithTwo(Action):
    name = "Sniper"
    aimed = attacks = True
    range = WEAPON_REACH
    cost = 1

    def cost_fault(self, player: Cowboy, card: Card) -> str | None:
        if plays.serves_as_bang(player, card):
            return None
        return f"A {self.name} shot takes two BANG! cards, and {card.kind.name} is not one."

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None]:
        assert move.card and move.target
        attack = Attack(SHOT, player, source_name(player, move), (move.card, *move.cost), needed=2)
        return combat.strike(table, attack, [move.target])


class Sniper(Modifier):
    name = "Sniper"
    text = (
        "You may spend two BANG! cards on one shot within reach, outside the limit. It takes two"
        " Missed! effects to stop."
    )
    other_shot = _ShootWithTwo()


class TheJudge(Modifier):
    name = "The Judge"
    text = "Nobody may put a card into play, in front of themselves or anyone else."

    def play_fault(self, player: Cowboy, card: Card, action: Action) -> str | None:
        return f"Under {self.name}, no card may be put on a table." if action.stays else None


class Vendetta(Modifier):
    name = "Vendetta"
    text = "After your turn you check, and a heart gives you one more turn."

    def gives_another_turn(self, table: BangRules, player: Cowboy) -> bool:
        return combat.check(table, player, self.name, combat.is_heart, hoped=True)


class AFistfulOfCards(Modifier):
    name = "A Fistful of Cards"
    text = "As your turn begins, you are shot at once for each card in your hand."
    is_last = True

    def begin_turn(self, table: BangRules, player: Cowboy) -> Flow[None]:
        if not player.hand:
            return
        table.tell("under_fire", player=player.name, count=len(player.hand))
        table.attack = attack = Attack(SHOT, None, self.name)
        attack.later, attack.repeats = [player] * len(player.hand), True
        while attack.later and player.life > 0:
            if (yield from combat.hits(table, attack, attack.later.pop())):
                yield from combat.wound(table, player, 1, None, self.name)
        table.attack = None
        yield from death.bury_the_fallen(table)


EXPANSION = Expansion(
    "A Fistful of Cards",
    "fistful",
    "Add the 15 events of A Fistful of Cards.",
    modifiers=(
        AbandonedMine(),
        Ambush(),
        BloodBrothers(),
        DeadMan(),
        HardLiquor(),
        Lasso(),
        LawOfTheWest(),
        Peyote(),
        Ranch(),
        Ricochet(),
        RussianRoulette(),
        Sniper(),
        TheJudge(),
        Vendetta(),
        AFistfulOfCards(),
    ),
)
