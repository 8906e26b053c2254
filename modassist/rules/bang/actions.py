"""What cards do when they are played. Several cards share each of these."""

from modassist.engine import Flow
from modassist.rules.bang import combat, taking
from modassist.rules.bang.attack import DUEL, INDIANS, SHOT, Attack, cards_of, source_name
from modassist.rules.bang.moves import Move
from modassist.rules.bang.questions import PickFrom, Take
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import ANY_DISTANCE, WEAPON_REACH, Action, Card, texts


class Shoot(Action):
    aimed = attacks = True

    def __init__(self, range: int, *, cost: int = 0, draws: int = 0) -> None:
        self.range, self.cost, self.draws = range, cost, draws

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None]:
        assert move.target
        yield from combat.strike(table, Attack.by(SHOT, player, move), [move.target])
        if self.draws and player.alive:
            table.draw(player, self.draws, source_name(player, move))


class Bang(Action):
    """The one shot that counts towards the limit."""

    aimed = attacks = True
    range = WEAPON_REACH

    @staticmethod
    def _table_allows(table: BangRules, player: Cowboy) -> bool:
        return player.bangs_played < table.modifier.bang_limit or any(
            card.kind.lifts_bang_limit for card in table.working_cards(player)
        )

    def fault(self, table: BangRules, player: Cowboy, card: Card | None) -> str | None:
        if player.ability.lifts_bang_limit or self._table_allows(table, player):
            return None
        # This also refuses orders sent ahead, so it must not say that any card has been played.
        most, event = "one BANG! card a turn", table.modifier
        if event.bang_limit > 1:
            most = f"{event.bang_limit} BANG! cards a turn under {event.name}"
        return f"You can play only {most}, and this would be one too many."

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None]:
        assert move.target
        needed = player.ability.misses_needed
        if needed > 1 or not self._table_allows(table, player):
            table.ability_fired(player)
        player.bangs_played += 1
        return combat.strike(table, Attack.by(SHOT, player, move, needed), [move.target])


class ShootEveryone(Action):
    attacks = True
    kind = SHOT

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None]:
        return combat.strike(table, Attack.by(self.kind, player, move), table.after(player))


class Indians(ShootEveryone):
    kind = INDIANS


class Duel(Action):
    aimed = attacks = True

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None]:
        assert move.target
        return combat.duel(table, Attack.by(DUEL, player, move), player, move.target)


class Heal(Action):
    heals = True

    def __init__(self, amount: int, *, cost: int = 0, aimed: bool = False) -> None:
        self.amount, self.cost, self.aimed = amount, cost, aimed

    def target_fault(self, table: BangRules, player: Cowboy, target: Cowboy) -> None:
        return None

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> None:
        table.heal(move.target or player, self.amount, player, source_name(player, move))


class Drink(Action):
    heals = saves = True

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> None:
        if not table.beer_works():
            table.tell("beer_wasted", player=player.name)
            return
        amount = player.ability.beer_heals
        if table.healing(player, amount, player) > 1:
            table.ability_fired(player)
        table.heal(player, amount, player, source_name(player, move))


class HealEveryone(Action):
    heals = True

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> None:
        for each in (player, *table.after(player)):
            table.heal(each, 1, player, source_name(player, move))


class Draw(Action):
    def __init__(self, count: int) -> None:
        self.count = count

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> None:
        table.draw(player, self.count, source_name(player, move))


class OpenStore(Action):
    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None]:
        name, takers, topic = source_name(player, move), [player, *table.after(player)], object()
        table.on_offer = table.off_deck(len(takers))
        table.tell("offered", player=player.name, cards=texts(table.on_offer), why=name)
        while takers:
            taker = takers.pop(0)
            if card := (yield from taking.ask_take(Take(table, taker, name, takers, topic))):
                taker.hand.append(card)
                table.tell("took", player=taker.name, card=card.text, why=name)
        if table.on_offer:  # the moderator has dropped one of the takers
            table.tell("left_over", cards=texts(table.on_offer))
            table.discards += table.on_offer
            table.on_offer = []


class Rob(Action):
    """One card of one player, to be kept or discarded."""

    aimed = picks = True

    def __init__(self, range: int = ANY_DISTANCE, *, keep: bool, cost: int = 0) -> None:
        self.range, self.keep, self.cost = range, keep, cost

    def target_fault(self, table: BangRules, player: Cowboy, target: Cowboy) -> str | None:
        if target.table or (target.hand and target is not player):
            return None
        if target is player:
            return "From yourself you can take only a table card, and you have none."
        return f"{target.name} has no card to take."

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> None:
        assert move.target and move.pick
        name = source_name(player, move)
        if not combat.ignores(table, move.target, player, name, cards_of(move)):
            take = taking.steal if self.keep else taking.destroy
            take(table, player, move.target, move.pick, name)


class Brawl(Action):
    cost = 1

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> Flow[None]:
        name = source_name(player, move)
        for target in table.after(player):
            if pick := (
                yield from taking.ask_pick(PickFrom(table, player, target, name, table.period))
            ):
                taking.destroy(table, player, target, pick, name)


class PutDown(Action):
    """A blue or green card goes in front of its player. A new weapon discards the old one."""

    stays = True

    def fault(self, table: BangRules, player: Cowboy, card: Card | None) -> str | None:
        return card.kind.placing_fault(table, player) if card else None

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> None:
        assert move.card
        if move.card.kind.reach and (old := player.weapon):
            table.discard_from(player, player.table, old, "replaced")
        player.table.append(move.card)
        player.fresh.append(move.card)
