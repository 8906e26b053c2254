"""The characters of the base game. They are dealt from this order, which must never change."""

from modassist.engine import Flow
from modassist.rules.bang import taking
from modassist.rules.bang.actions import Heal
from modassist.rules.bang.cards import BANG, MISSED
from modassist.rules.bang.moves import DRAW_DECK, DRAW_DISCARD, HAND, Move
from modassist.rules.bang.questions import Take
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import RED, Card, Character, texts


class DrawsElsewhere(Character):
    """A character who is asked whether to draw from the deck or in a way of their own."""

    chooses_draw = True

    def draw_phase(self, table: BangRules, player: Cowboy, move: Move) -> None:
        if move == DRAW_DECK:
            super().draw_phase(table, player, move)
        else:
            table.ability_fired(player)
            self.draw_elsewhere(table, player, move)

    @staticmethod
    def draw_the_rest(table: BangRules, player: Cowboy, first: Card) -> None:
        player.drawn.append(first)
        if count := table.draw_size() - 1:
            table.draw_for_turn(player, count)

    def draw_elsewhere(self, table: BangRules, player: Cowboy, move: Move) -> None:
        raise NotImplementedError


class BartCassidy(Character):
    name = "Bart Cassidy"
    text = "Draws a card for every life lost."

    def survived(self, table: BangRules, player: Cowboy, lost: int, by: Cowboy | None) -> None:
        table.ability_fired(player)
        table.draw(player, lost, self.name)


class BlackJack(Character):
    name = "Black Jack"
    text = "Shows the second card of his draw. If it is red, he draws a third."

    def draw_phase(self, table: BangRules, player: Cowboy, move: Move) -> None:
        # Under Thirst there is no second card to show.
        for card in table.draw_for_turn(player, table.draw_size())[1:]:
            red = table.suit_of(card) in RED
            table.ability_fired(player)
            table.tell(
                "showed", player=player.name, card=card.text, red=red, suit=table.changed_suit(card)
            )
            if red:
                table.draw_for_turn(player, 1, self.name)


class CalamityJanet(Character):
    name = "Calamity Janet"
    text = "May play a BANG! card as a Missed!, and a Missed! card as a BANG!."
    stand_in_action = BANG.action

    def stand_in(self, card: Card, wanted: str) -> bool:
        return card.kind in (BANG, MISSED)


class ElGringo(Character):
    name = "El Gringo"
    text = "For every life that another player costs him, takes a blind card from their hand."
    life = 3

    def survived(self, table: BangRules, player: Cowboy, lost: int, by: Cowboy | None) -> None:
        for _ in range(lost):
            if by and by.hand:
                table.ability_fired(player)
                taking.steal(table, player, by, HAND, self.name)


class JesseJones(DrawsElsewhere):
    name = "Jesse Jones"
    text = "May take the first card of his draw blind from another player's hand."

    def other_draws(self, table: BangRules, player: Cowboy) -> list[Move]:
        return [Move("draw", target=other) for other in table.after(player) if other.hand]

    def draw_elsewhere(self, table: BangRules, player: Cowboy, move: Move) -> None:
        assert move.target
        self.draw_the_rest(table, player, taking.steal(table, player, move.target, HAND, self.name))


class Jourdonnais(Character):
    name = "Jourdonnais"
    text = "Has a Barrel built in: a heart checked against a shot counts as a Missed!."
    barrel = True


class KitCarlson(Character):
    name = "Kit Carlson"
    text = "For his draw, looks at the top three cards, keeps two and puts one back."
    looks_ahead = True

    def draw_phase(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None]:
        table.ability_fired(player)
        cards, count = table.off_deck(3), table.draw_size()
        if len(cards) <= count:
            player.drawn += cards
            table.announce_draw(player, len(cards), "turn")
            table.gain(player, cards, "turn")
            return
        table.on_offer, table.offer_seen_by = cards, player
        table.tell("offered", (player,), player=player.name, cards=texts(cards), why=self.name)
        for later in reversed(range(count)):
            question = Take(table, player, self.name, [player] * later, table.period)
            if card := (yield from taking.ask_take(question)):
                player.hand.append(card)
                player.drawn.append(card)
                table.tell("took", (player,), player=player.name, card=card.text, why=self.name)
        table.deck += reversed(table.on_offer)
        table.on_offer, table.offer_seen_by = [], None
        if player.alive:
            table.announce_draw(player, count, "turn")


class LuckyDuke(Character):
    name = "Lucky Duke"
    text = "Turns two cards for each check, and the better one counts."
    check_cards = 2


class PaulRegret(Character):
    name = "Paul Regret"
    text = "Is 1 farther from others."
    life = 3
    farther = 1


class PedroRamirez(DrawsElsewhere):
    name = "Pedro Ramirez"
    text = "May take the first card of his draw from the top of the discard pile."
    draws_discards = True

    def other_draws(self, table: BangRules, player: Cowboy) -> list[Move]:
        return [DRAW_DISCARD] if table.discards else []

    def draw_elsewhere(self, table: BangRules, player: Cowboy, move: Move) -> None:
        player.hand.append(card := table.discards.pop())
        table.tell("took", player=player.name, card=card.text, why=self.name)
        self.draw_the_rest(table, player, card)


class RoseDoolan(Character):
    name = "Rose Doolan"
    text = "Others are 1 nearer to her."
    nearer = 1


class _Trade(Heal):
    saves = True

    def fault(self, table: BangRules, player: Cowboy, card: Card | None) -> str | None:
        if table.healing(player, 1, player):
            return None
        return "A ghost gains no life." if player.ghost else "You are at full life already."


class SidKetchum(Character):
    name = "Sid Ketchum"
    text = "May trade two hand cards for 1 life, off turn and when dying too."
    action = _Trade(1, cost=2)
    any_time = True


class SlabTheKiller(Character):
    name = "Slab the Killer"
    text = "It takes two Missed! effects to stop one of his BANG! cards."
    misses_needed = 2


class SuzyLafayette(Character):
    name = "Suzy Lafayette"
    text = "Draws a card whenever her hand is empty."

    def catch_up(self, table: BangRules, player: Cowboy) -> None:
        if not player.hand and (table.deck or table.discards):
            table.ability_fired(player)
            table.draw(player, 1, self.name)


class VultureSam(Character):
    name = "Vulture Sam"
    text = "Takes the hand and table cards of every eliminated player into his hand."
    inherits = True


class WillyTheKid(Character):
    name = "Willy the Kid"
    text = "May play any number of BANG! cards."
    lifts_bang_limit = True


BASE: tuple[Character, ...] = (
    BartCassidy(),
    BlackJack(),
    CalamityJanet(),
    ElGringo(),
    JesseJones(),
    Jourdonnais(),
    KitCarlson(),
    LuckyDuke(),
    PaulRegret(),
    PedroRamirez(),
    RoseDoolan(),
    SidKetchum(),
    SlabTheKiller(),
    SuzyLafayette(),
    VultureSam(),
    WillyTheKid(),
)
