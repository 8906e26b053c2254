"""How blue and green cards behave while they lie on the table."""

from collections.abc import Sequence

from modassist.engine import Flow
from modassist.rules.bang import combat, death
from modassist.rules.bang.actions import PutDown
from modassist.rules.bang.moves import Move
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import A_MISSED, BLUE, GREEN, RANKS, Action, Card, Kind

BLAST = 3


class Blue(Kind):
    border = BLUE
    action: Action = PutDown()


class Weapon(Blue):
    def __init__(self, name: str, reach: int, *, also: Sequence[str] = ()) -> None:
        text = f"Weapon with reach {reach}."
        if self.lifts_bang_limit:
            text += " You may play any number of BANG! cards."
        super().__init__(name, text, also=also)
        self.reach = reach


class Repeater(Weapon):
    lifts_bang_limit = True


class Sight(Blue):
    nearer = 1

    def __init__(self, name: str, *, also: Sequence[str] = ()) -> None:
        super().__init__(name, "Others are 1 nearer to you.", also=also)


class Cover(Blue):
    farther = 1

    def __init__(self, name: str) -> None:
        super().__init__(name, "You are 1 farther from others.")


class Barrel(Blue):
    barrel = True


class Dynamite(Blue):
    turn_check = 1

    @staticmethod
    def _sets_it_off(rank: str, suit: str) -> bool:
        return suit == "S" and rank in RANKS[: RANKS.index("10")]

    def before_turn(self, table: BangRules, player: Cowboy, card: Card) -> Flow[bool]:
        if combat.check(table, player, self.name, self._sets_it_off, hoped=False):
            player.table.remove(card)
            table.discards.append(card)
            table.tell("exploded", player=player.name, card=card.text)
            yield from combat.wound(table, player, BLAST, None, self.name)
            yield from death.bury_the_fallen(table)
            return player.alive
        takers = (each for each in table.after(player) if not self.placing_fault(table, each))
        if taker := next(takers, None):
            player.table.remove(card)
            taker.table.append(card)
        table.tell("passed_on", player=player.name, card=card.text, target=taker and taker.name)
        return True


class _LockUp(Action):
    aimed = stays = True

    def __init__(self, jail: Kind) -> None:
        self.jail = jail

    def target_fault(self, table: BangRules, player: Cowboy, target: Cowboy) -> str | None:
        if target is player:
            return "You cannot jail yourself."
        return self.jail.placing_fault(table, target)

    def resolve(self, table: BangRules, player: Cowboy, move: Move) -> None:
        assert move.card and move.target
        move.target.table.append(move.card)


class Jail(Blue):
    turn_check = 2

    def __init__(self, name: str, text: str) -> None:
        super().__init__(name, text, _LockUp(self))

    def placing_fault(self, table: BangRules, holder: Cowboy) -> str | None:
        return table.jail_fault(holder) or super().placing_fault(table, holder)

    def before_turn(self, table: BangRules, player: Cowboy, card: Card) -> bool:
        free = combat.check(table, player, self.name, combat.is_heart, hoped=True)
        player.table.remove(card)
        table.discards.append(card)
        table.tell("left_jail", player=player.name, card=card.text, turn_lost=not free)
        return free


class Green(Kind):
    """Put down now, and discarded from the table later. With no `use`, it is a Missed!."""

    border = GREEN
    action = PutDown()

    def __init__(self, name: str, text: str, use: Action | None = None, *, draws: int = 0) -> None:
        when = "on a later turn of yours" if use else "when you are shot at"
        super().__init__(
            name,
            f"Put it down, and use it {when}: {text}",
            answers="" if use else A_MISSED,
            draws=draws,
        )
        self.use = use
