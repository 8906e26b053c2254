"""From the notation of an order, or a key of `orders.toml`, to the order."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import ClassVar

from modassist.engine import Words
from modassist.errors import IllegalError, UnreadableError
from modassist.orders.filing import added
from modassist.orders.meanings import Meanings
from modassist.orders.order import Aliases, Cancel, Heading, Order, Rank
from modassist.rules.bang.attack import DUEL, SHOT
from modassist.rules.bang.cards import BANG, MISSED
from modassist.rules.bang.moves import END, PASS, PLAY_VERBS, Move
from modassist.rules.bang.names import card_named
from modassist.rules.bang.orders import branches, fight, plans, standing
from modassist.rules.bang.orders.base import MoveOrder, cards_in, is_asked, looking_ahead, of_type
from modassist.rules.bang.orders.choices import PickOrder, TakeOrder, takes_left, to_pick_from
from modassist.rules.bang.orders.purpose import order_unless_a_step
from modassist.rules.bang.orders.standing import DODGE, FIGHT, FIGHT_DUELS, FIGHT_INDIANS
from modassist.rules.bang.orders.turn import NEXT_TURN, ON_MY_TURN, REGARDLESS, TurnOrder
from modassist.rules.bang.questions import one_of
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import A_BANG, GREEN, Card

_CANCELLED = {FIGHT: (FIGHT, FIGHT_INDIANS, FIGHT_DUELS), "keep": ("discard",), "copy": ("choose",)}
"""The slots that "cancel WORD" clears."""
_CANCELLED |= {slot: (slot,) for slot in (DODGE, FIGHT_INDIANS, FIGHT_DUELS)}
_CANCELLED |= {slot: (slot,) for slot in ("beer", "prefer", "draw", "pick", "turn")}
_HEADINGS = (branches.IF_IT_HITS, branches.IF_IT_MISSES, branches.OTHERWISE, branches.IN_THAT_CASE)
_MOST_MOVES_SHOWN = 6


class CowboyMeanings(Meanings):
    files: ClassVar[Sequence[Path]] = (Path(__file__).parents[1] / "orders.toml",)
    turn_type: ClassVar[type[TurnOrder]] = TurnOrder
    table: BangRules

    # Only a player's own words need `slots.py`, so it is not imported to read `[orders]`.

    @classmethod
    def slots(cls) -> Mapping[str, Iterable[str]]:
        from modassist.rules.bang.orders import slots

        return slots.slots()

    @classmethod
    def spellings(cls) -> Mapping[str, Iterable[str]]:
        from modassist.rules.bang.orders import slots

        return slots.spellings()

    def nicknames(self, player: Cowboy) -> Aliases:
        from modassist.rules.bang.orders import slots

        return slots.nicknames(self.table, player)

    def choices(
        self, player: Cowboy, role: str, value: str, earlier: Sequence[Order]
    ) -> Sequence[str]:
        from modassist.rules.bang.orders import slots

        return slots.choices(self.table, player, role, value, earlier)

    def legal_moves(self, player: Cowboy) -> list[str]:
        moves = super().legal_moves(player)
        return list(dict.fromkeys(re.sub(r" (10|[2-9JQKA])[SHDC]\b", "", each) for each in moves))

    def situations(self, player: Cowboy, earlier: Sequence[Order]) -> Collection[str]:
        table, question = self.table, self.table.question
        attack = mine.attack if (mine := fight.facing(question, player)) else None
        on_turn, is_threatened = table.is_on_turn(player), fight.is_threatened(table, player)
        slot = plans.slot_being_planned(earlier)
        queue, ability = plans.queue(earlier, slot), player.ability.action
        last = queue[-1].order.move if queue else None
        has_ended = last is not None and last.verb not in PLAY_VERBS
        has_ended &= any(each.order.move == END for each in queue)
        this_turn = {
            f"asked-{question.step}" if question else "": question and player in question.awaited(),
            "choosing": player.offered,
            "own-turn": on_turn,
            "on-turn": on_turn and not is_threatened,
            "off-turn": not on_turn,
            "ended": on_turn and (has_ended or is_asked(question, player, "discard")),
            "playing": on_turn and not is_threatened and last and last.verb in PLAY_VERBS,
            "attacking": last and branches.attacks(player, last),
            "attacked": attack,
            "shot-at": attack and attack.kind == SHOT,
            "challenged": attack and attack.kind != SHOT,
            "threatened": is_threatened,
            "safe": not is_threatened,
            "drawn": not any(is_asked(question, player, step) for step in ("character", "draw")),
            "offered": takes_left(table, player) > len(of_type(TakeOrder, earlier)),
            "looking": table.offer_seen_by is player,
            "picking": to_pick_from(table, player, earlier),
        }
        next_turn = dict.fromkeys(("planning", "own-turn", "on-turn", "safe", "drawn"), True)
        holds = {
            **(this_turn if slot == plans.THIS_TURN_SLOT else {**next_turn, "ended": has_ended}),
            "branched": any(each.conditions for each in queue),
            "end-waits": any(each.waits for each in of_type(plans.PlannedOrder, earlier)),
            "can-heal": ability and ability.heals,
            "can-shoot": ability and ability.aimed,
            "can-draw": ability and not (ability.heals or ability.aimed),
        }
        return [name for name, does in holds.items() if does]

    def orders(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> Sequence[Order]:
        table = self.table
        if text == plans.NEXT_TURN_SLOT:
            return [plans.NextTurnHeading()]
        if text in _HEADINGS:
            return [plans.heading_for(table, player, text, earlier)]
        if text.startswith(NEXT_TURN):
            earlier = [*earlier, plans.NextTurnHeading()]
            return self.orders(player, text.removeprefix(NEXT_TURN), earlier)
        if text.startswith(plans.AFTER_MY_DRAW):
            orders = self._planned(player, text.removeprefix(plans.AFTER_MY_DRAW), earlier)
            for order in of_type(plans.PlannedOrder, orders):
                order.is_before_draw = True
            return orders
        if text.partition(", ")[0] in _HEADINGS:
            return self._planned(player, text, earlier)
        lasting = self._lasting(player, text)
        outlasts_the_turn = lasting is not None and lasting.rank is not Rank.CONDITIONAL
        if lasting and outlasts_the_turn and not of_type(plans.ConditionHeading, earlier):
            return [lasting]
        if any(isinstance(each, Heading) for each in earlier):
            return self._planned(player, text, earlier)
        orders = [lasting] if lasting else self._for_now(player, text, earlier)
        if not plans.is_planning(earlier):
            return orders
        return [plans.plan_step(e, earlier) if isinstance(e, TurnOrder) else e for e in orders]

    def _planned(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> list[Order]:
        """Steps of a turn, whatever the player is being asked just now."""
        words, _, rest = text.partition(", ")
        if words in _HEADINGS:
            text, earlier = rest, [*earlier, plans.heading_for(self.table, player, words, earlier)]
        regardless = text == f"{END}{REGARDLESS}"
        text = str(END) if regardless or text == str(PASS) else text
        moves = [] if self._lasting(player, text) else self.moves(player, text, earlier)
        if not moves or any(move.verb not in (*PLAY_VERBS, "end", "discard") for move in moves):
            raise IllegalError(
                f'A plan holds only plays, "end" and discards, so "{text}" cannot be in one. '
                'Standing orders, such as "always draw deck", answer the rest.'
            )
        orders: list[Order] = []
        for move in moves:
            step = self.turn_type(self.table, player, move)
            orders.append(order := plans.plan_step(step, [*earlier, *orders]))
            order.regardless |= regardless
        return orders

    def _for_now(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> list[Order]:
        table = self.table
        if text.startswith(fight.IF_DYING):
            return [fight.Rescue(table, player, table.parse(text.removeprefix(fight.IF_DYING)))]
        if text.startswith(ON_MY_TURN):
            move = table.parse(text.removeprefix(ON_MY_TURN))
            return [self.turn_type(table, player, move)]
        if (words := Words(text, table.roster)).take("from"):
            target, move = words.player(), table.parse(words.free_text())
            if move.verb != "pick":
                raise words.lacks("a pick")
            return [PickOrder(table, player, move, target, named=True)]
        orders: list[Order] = []
        for move in self.moves(player, text, earlier):
            orders.append(self.order_for(player, move, added(earlier, *orders)))
        return orders

    def order_for(self, player: Cowboy, move: Move, earlier: Sequence[Order]) -> Order:
        """A variant handles its own verbs here, and leaves the rest to this."""
        order = order_unless_a_step(self.table, player, move, earlier)
        return order or self.turn_type(self.table, player, END if move == PASS else move)

    def _lasting(self, player: Cowboy, text: str) -> Order | None:
        """An order that is no single move, or the cancelling of one."""
        verb, _, rest = text.partition(" ")
        if verb != "cancel":
            return standing.from_notation(self.table, player, text)
        if rest == plans.NEXT_TURN_SLOT or (rest == "turn" and self.table.turn is not player):
            return Cancel((plans.NEXT_TURN_SLOT,), text)
        return Cancel(_CANCELLED[rest], text) if rest in _CANCELLED else None

    def moves(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> list[Move]:
        """One move in the notation, or those that a looser key of `orders.toml` stands for."""
        verb, _, rest = text.partition(" ")
        if text == "defend":
            return self._obvious_answer(player)
        if text == "play it":
            last = earlier[-1] if earlier and isinstance(earlier[-1], MoveOrder) else None
            taken = last and (last.move.card if isinstance(last, TakeOrder) else last.move.pick)
            if not isinstance(taken, Card):
                raise UnreadableError('Name the card: "play CARD".')
            return [Move("play", taken)]
        if verb == "leave":
            sent = (order.move.card for order in of_type(TakeOrder, earlier))
            return [
                Move("take", c) for c in _without(self.table.on_offer, [*sent, *cards_in(rest)])
            ]
        if verb == "keep":
            with looking_ahead(self.table, player, earlier) as forecast:
                others, excess = _without(player.hand, cards_in(rest)), forecast.excess()
            if len(others) != excess:
                raise UnreadableError(f'{excess} must go. Name them: "discard CARD".')
            return [Move("discard", card) for card in others]
        move: Move = self.table.parse(text)
        if move.verb == "use" and move.card and move.card.kind.border != GREEN:
            move = move._replace(verb="play")
        return [self._with_card_held(player, move, earlier)]

    def _with_card_held(self, player: Cowboy, move: Move, earlier: Sequence[Order]) -> Move:
        """The post asks Calamity Janet for a Missed! even when hers is a BANG!, and the reverse."""
        card, twins = move.card, {BANG.bare: MISSED.bare, MISSED.bare: BANG.bare}
        if move.verb == "play" and card in twins and player.ability.stand_in(MISSED.bare, A_BANG):
            with looking_ahead(self.table, player, earlier):
                if twins[card].among(player.hand) and not card.among(player.hand):
                    return move._replace(card=twins[card])
        return move

    def _obvious_answer(self, player: Cowboy) -> list[Move]:
        """With no card named, the player must have only one kind to answer with."""
        if (question := fight.facing(self.table.question, player)) is None:
            raise IllegalError("Nothing is aimed at you now.")
        moves = [move for move in question.moves(player) if move != PASS]
        ways = {Move(move.verb, move.card.kind.bare) for move in moves if move.card}
        if len(ways) > 1:
            raise UnreadableError(f"Name the card. Send {one_of(moves)}.")
        way = next(iter(ways), Move("play", card_named(question.attack.calls_for)))
        return [way] * (1 if question.attack.kind == DUEL else question.needed)

    def arranged(
        self, player: Cowboy, orders: list[Order], earlier: Sequence[Order]
    ) -> list[Order]:
        """Players write "discard Duel, end turn", but the rules have `end` before the discards."""
        orders = plans.without_headings(orders)
        turn = of_type(TurnOrder, orders)
        plays = list(takewhile(lambda order: order.move.verb in PLAY_VERBS, turn))
        ends = [order for order in turn[len(plays) :] if order.move == END]
        discards = [order for order in turn[len(plays) :] if order.move.verb == "discard"]
        if not discards or len(plays + ends + discards) < len(turn):
            return orders
        if plays and not ends:  # discards down to just the limit make a whole turn too
            played = added(earlier, *orders[: orders.index(plays[-1]) + 1])
            with looking_ahead(self.table, player, played) as forecast:
                if not forecast.ended and forecast.excess() == len(discards):
                    ends = [self.turn_type(self.table, player, END)]
        lead = [] if is_asked(self.table.question, player, "discard") else ends[:1]
        if any(order.instead for order in (*ends[:1], discards[0])):
            for order in (*ends, discards[0]):
                order.instead = order is [*lead, *discards][0]
        rest = [order for order in orders if order not in ends]
        at = rest.index(discards[0])
        return [*rest[:at], *lead, *rest[at:]]

    def advice(self, player: Cowboy, kinds: Collection[str]) -> str:
        table, question = self.table, self.table.question
        if "cancel" in kinds:
            return 'Send "cancel turn", "cancel dodge" and the like, or "cancel" for everything.'
        if "always" in kinds or "never" in kinds or not question:
            return 'Standing orders read like "always dodge", "fight at 2 life" or "never beer".'
        if "prefer" in kinds:
            return 'Send "prefer CARD, CARD, any".'
        mine = fight.facing(question, player) or (
            question if player in question.awaited() else None
        )
        if mine and mine.step != "play":
            return f"Send {one_of(list(mine.moves(player))[:_MOST_MOVES_SHOWN])}."
        if takes_left(table, player):
            return 'Send "take CARD" or "prefer CARD, CARD, any".'
        if not table.is_on_turn(player):
            return (
                'Nothing is asked of you now. You can send "always dodge" and the like, or plays '
                'with "next turn:" in front.'
            )
        if "condition" in kinds:
            return 'A play can hang only on an attack: "bang NAME; if it misses, play CARD".'
        if "discard" in kinds:
            return 'Send "end; discard CARD", or "play CARD at NAME pick CARD".'
        return 'Send "play CARD", "play CARD at NAME" or "end", with ";" between orders.'


def _without(cards: Sequence[Card], named: Iterable[Card | None]) -> list[Card]:
    rest = list(cards)
    for card in named:
        if not (found := card and card.among(rest)):
            raise IllegalError(f"There is no {card} among those cards.")
        rest.remove(found)
    return rest
