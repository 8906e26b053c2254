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
from modassist.rules.bang.orders import ahead, branches, fight, standing
from modassist.rules.bang.orders.base import MoveOrder, has_turn, is_asked, only, planned
from modassist.rules.bang.orders.choices import PickOrder, TakeOrder, takes_left, to_pick_from
from modassist.rules.bang.orders.clerk import Clerk
from modassist.rules.bang.orders.standing import DODGE, FIGHT, FIGHT_DUELS, FIGHT_INDIANS
from modassist.rules.bang.orders.turn import NEXT_TURN, ON_MY_TURN, REGARDLESS, TurnOrder
from modassist.rules.bang.questions import one_of
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import A_BANG, GREEN, Card

_DEFENCES = (DODGE, FIGHT, FIGHT_INDIANS, FIGHT_DUELS)
_CANCELLED = {FIGHT: _DEFENCES[1:], "keep": ("discard",), "copy": ("choose",)} | {
    slot: (slot,)
    for slot in (DODGE, FIGHT_INDIANS, FIGHT_DUELS, "beer", "prefer", "draw", "pick", "turn")
}
_CASES = (branches.IF_IT_HITS, branches.IF_IT_MISSES, branches.OTHERWISE, branches.IN_THAT_CASE)
_MOST_MOVES_SHOWN = 6


class CowboyMeanings(Meanings):
    files: ClassVar[Sequence[Path]] = (Path(__file__).parents[1] / "orders.toml",)
    clerk_type: ClassVar[type[Clerk]] = Clerk
    table: BangRules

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
        on_turn, is_threatened = has_turn(table, player), fight.is_threatened(table, player)
        slot = ahead.slot_in_hand(earlier)
        queue, ability = ahead.queue(earlier, slot), player.ability.action
        last = queue[-1].order.move if queue else None
        has_ended = last is not None and last.verb not in PLAY_VERBS
        has_ended &= any(each.order.move == END for each in queue)
        now = {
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
            "offered": takes_left(table, player) > len(only(TakeOrder, earlier)),
            "looking": table.offer_seen_by is player,
            "picking": to_pick_from(table, player, earlier),
        }
        then = dict.fromkeys(("planning", "own-turn", "on-turn", "safe", "drawn"), True)
        holds = {
            **(now if slot == ahead.THIS else {**then, "ended": has_ended}),
            "branched": any(each.conditions for each in queue),
            "end-waits": any(each.waits for each in only(ahead.PlannedOrder, earlier)),
            "can-heal": ability and ability.heals,
            "can-shoot": ability and ability.aimed,
            "can-draw": ability and not (ability.heals or ability.aimed),
        }
        return [name for name, does in holds.items() if does]

    def orders(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> Sequence[Order]:
        table = self.table
        if text == ahead.NEXT:
            return [ahead.NextTurn()]
        if text in _CASES:
            return [ahead.case_for(table, player, text, earlier)]
        if text.startswith(NEXT_TURN):
            return self.orders(player, text.removeprefix(NEXT_TURN), [*earlier, ahead.NextTurn()])
        if text.startswith(ahead.AFTER_MY_DRAW):
            orders = self._planned(player, text.removeprefix(ahead.AFTER_MY_DRAW), earlier)
            for order in only(ahead.PlannedOrder, orders):
                order.is_before_draw = True
            return orders
        if text.partition(", ")[0] in _CASES:
            return self._planned(player, text, earlier)
        lasting = self._lasting(player, text)
        if lasting and lasting.rank is not Rank.CONDITIONAL and not only(ahead.Case, earlier):
            return [lasting]
        if any(isinstance(each, Heading) for each in earlier):
            return self._planned(player, text, earlier)
        orders = [lasting] if lasting else self._for_now(player, text, earlier)
        if not ahead.is_planning(earlier):
            return orders
        return [ahead.plan_step(e, earlier) if isinstance(e, TurnOrder) else e for e in orders]

    def _planned(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> list[Order]:
        """Steps of a turn, whatever the player is being asked just now."""
        words, _, rest = text.partition(", ")
        if words in _CASES:
            text, earlier = rest, [*earlier, ahead.case_for(self.table, player, words, earlier)]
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
            step = self.clerk_type.turn_type(self.table, player, move)
            orders.append(order := ahead.plan_step(step, [*earlier, *orders]))
            order.regardless |= regardless
        return orders

    def _for_now(self, player: Cowboy, text: str, earlier: Sequence[Order]) -> list[Order]:
        table = self.table
        if text.startswith(fight.IF_DYING):
            return [fight.Rescue(table, player, table.parse(text.removeprefix(fight.IF_DYING)))]
        if text.startswith(ON_MY_TURN):
            move = table.parse(text.removeprefix(ON_MY_TURN))
            return [self.clerk_type.turn_type(table, player, move)]
        if (words := Words(text, table.roster)).take("from"):
            target, move = words.player(), table.parse(words.free_text())
            if move.verb != "pick":
                raise words.lacks("a pick")
            return [PickOrder(table, player, move, target, named=True)]
        orders: list[Order] = []
        for move in self.moves(player, text, earlier):
            orders.append(self.clerk_type(table).order_for(player, move, added(earlier, *orders)))
        return orders

    def _lasting(self, player: Cowboy, text: str) -> Order | None:
        table, (verb, _, rest) = self.table, text.partition(" ")
        slot, _, life = text.removesuffix(" life").partition(" at ")
        if verb == "cancel" and (
            rest == ahead.NEXT or (rest == "turn" and table.turn is not player)
        ):
            return Cancel((ahead.NEXT,), text)
        if verb == "cancel" and rest in _CANCELLED:
            return Cancel(_CANCELLED[rest], text)
        if verb in ("always", "never") and rest in _DEFENCES:
            return standing.Defend(table, player, rest, None if verb == "always" else 0)
        if verb in ("always", "never") and rest == "beer":
            return standing.Drink(table, player, wanted=verb == "always")
        if slot in _DEFENCES and life.removeprefix("-").isdecimal() and len(life) < 10:
            if int(life) < 1:
                raise IllegalError(f'Nobody is attacked at 0 life. Send "never {slot}".')
            return standing.Defend(table, player, slot, int(life))
        if (wishes := text.removeprefix(standing.FOR_THIS_STORE)).startswith("prefer "):
            kind = standing.Prefer if wishes == text else standing.PreferOnce
            cards = wishes.removeprefix("prefer ")
            return kind(
                table, player, cards_in(cards.removesuffix("any")), or_any=cards.endswith("any")
            )
        if text == "discard oldest":
            order = standing.Keep(table, player, ())
            order.rank, order.public = Rank.CONDITIONAL, True
            return order
        if verb != "always":
            return None
        if rest == "discard oldest" or rest.startswith("keep "):
            return standing.Keep(table, player, cards_in(rest[5:] if rest[0] == "k" else ""))
        if not standing.Always.can_stand(move := table.parse(rest)):
            raise IllegalError(f'"{rest}" cannot be a standing order.')
        return standing.Always(table, player, move)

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
            sent = (order.move.card for order in only(TakeOrder, earlier))
            return [
                Move("take", c) for c in _without(self.table.on_offer, [*sent, *cards_in(rest)])
            ]
        if verb == "keep":
            with planned(self.table, player, earlier) as plan:
                others, excess = _without(player.hand, cards_in(rest)), plan.excess()
            if len(others) != excess:
                raise UnreadableError(f'{excess} must go. Name them: "discard CARD".')
            return [Move("discard", card) for card in others]
        move: Move = self.table.parse(text)
        if move.verb == "use" and move.card and move.card.kind.border != GREEN:
            move = move._replace(verb="play")
        # The post asks Calamity Janet for a Missed! even when hers is a BANG!, and the reverse.
        twin = move.card and {BANG.bare: MISSED.bare, MISSED.bare: BANG.bare}.get(move.card)
        if (
            twin
            and move.card
            and move.verb == "play"
            and player.ability.stand_in(MISSED.bare, A_BANG)
        ):
            with planned(self.table, player, earlier):
                if twin.among(player.hand) and not move.card.among(player.hand):
                    move = move._replace(card=twin)
        return [move]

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
        return self._with_end_first(player, ahead.without_headings(orders), earlier)

    def _with_end_first(
        self, player: Cowboy, orders: list[Order], earlier: Sequence[Order]
    ) -> list[Order]:
        """Players write "discard Duel, end turn", but the rules have `end` before the discards."""
        turn = only(TurnOrder, orders)
        plays = list(takewhile(lambda order: order.move.verb in PLAY_VERBS, turn))
        ends = [order for order in turn[len(plays) :] if order.move == END]
        discards = [order for order in turn[len(plays) :] if order.move.verb == "discard"]
        if not discards or len(plays + ends + discards) < len(turn):
            return orders
        if plays and not ends:  # discards down to just the limit make a whole turn too
            with planned(
                self.table, player, added(earlier, *orders[: orders.index(plays[-1]) + 1])
            ) as plan:
                if not plan.ended and plan.excess() == len(discards):
                    ends = [self.clerk_type.turn_type(self.table, player, END)]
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
        if not has_turn(table, player):
            return (
                'Nothing is asked of you now. You can send "always dodge" and the like, or plays '
                'with "next turn:" in front.'
            )
        if "condition" in kinds:
            return 'A play can hang only on an attack: "bang NAME; if it misses, play CARD".'
        if "discard" in kinds:
            return 'Send "end; discard CARD", or "play CARD at NAME pick CARD".'
        return 'Send "play CARD", "play CARD at NAME" or "end", with ";" between orders.'


def cards_in(text: str) -> list[Card]:
    return [card_named(name.strip()) for name in text.split(",") if name.strip()]


def _without(cards: Sequence[Card], named: Iterable[Card | None]) -> list[Card]:
    rest = list(cards)
    for card in named:
        if not (found := card and card.among(rest)):
            raise IllegalError(f"There is no {card} among those cards.")
        rest.remove(found)
    return rest
