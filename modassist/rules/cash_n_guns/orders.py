"""What a robber can ask for: when it is late, and which move it gives."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from modassist.engine import Player, Question
from modassist.errors import IllegalError
from modassist.orders.order import Order, Rank
from modassist.rules.cash_n_guns import loot
from modassist.rules.cash_n_guns.flow import heal_fault
from modassist.rules.cash_n_guns.moves import HEAL, HIDE, STAND, Move
from modassist.rules.cash_n_guns.questions import Aim, Redirect, check_on_offer, check_target
from modassist.rules.cash_n_guns.state import Robber, Warehouse

STEPS = ("aim", "redirect", "reaim", "hide", "loot")
BEST = "best"


def step_of(table: Warehouse) -> str:
    return table.question.step if table.question else STEPS[-1]


def is_asked(table: Warehouse, player: Player, step: str) -> bool:
    return step_of(table) == step and bool(table.question and player in table.question.awaited())


class RobberOrder(Order):
    """An order for one step of the round. Its slot is that step."""

    def __init__(self, table: Warehouse, player: Robber) -> None:
        self.table = table
        self.player = player

    @abstractmethod
    def wording(self) -> str:
        """The order, without `always`."""

    def move(self) -> Move | None:
        """Its answer at its own step."""
        return None

    def check(self, earlier: Sequence[Order]) -> None:
        """Raise IllegalError if it cannot work, though it is in time."""

    @property
    def text(self) -> str:
        return f"always {self.wording()}" if self.rank is Rank.STANDING else self.wording()

    def vet(self, earlier: Sequence[Order]) -> None:
        if not self.player.playing:
            raise IllegalError("You are out of the game, and have no more moves to make.")
        if self._is_late():
            raise IllegalError(
                f'"{self.text}" is too late: round {self.table.round} has reached its '
                f"{step_of(self.table)} step."
            )
        self.check(earlier)

    def _is_late(self) -> bool:
        if self.rank is Rank.STANDING or self.slot not in STEPS:
            return False
        return STEPS.index(step_of(self.table)) > STEPS.index(self.slot)

    def is_moot(self) -> bool:
        return not self.player.playing or self._is_late()

    def answer(self, question: Question[Any, Any]) -> Move | None:
        return self.move() if question.step == self.slot else None


class MoveOrder(RobberOrder):
    """An order that names its move outright."""

    def __init__(self, table: Warehouse, player: Robber, move: Move) -> None:
        super().__init__(table, player)
        self.wanted = move

    def wording(self) -> str:
        return str(self.wanted)

    def move(self) -> Move:
        return self.wanted


class AimOrder(MoveOrder):
    slot = "aim"

    def check(self, earlier: Sequence[Order]) -> None:
        Aim(self.table).check(self.player, self.wanted)


def first_aim(player: Robber, earlier: Sequence[Order]) -> Move:
    """This round's aim as its player knows it: made already, or on file."""
    planned = [order.wanted for order in earlier if isinstance(order, AimOrder)]
    return planned[-1] if planned else Move("aim", player.target, player.card)


class RedirectOrder(MoveOrder):
    slot = "redirect"

    def __init__(self, table: Warehouse, player: Robber, move: Move) -> None:
        super().__init__(table, player, move)
        self.public = player is table.godfather

    def check(self, earlier: Sequence[Order]) -> None:
        if self.rank is Rank.STANDING:
            return
        if self.player is not self.table.godfather:
            raise IllegalError(
                f'"{self.text}" is a move for the Godfather, who is {self.table.godfather.name}.'
            )
        if self.wanted.target and len(self.table.living()) < 3:
            raise IllegalError("With only two alive, nobody can be redirected.")
        Redirect(self.table, self.player).check(self.player, self.wanted)


class ReaimOrder(MoveOrder):
    slot = "reaim"

    def wording(self) -> str:
        return str(self.wanted) if self.rank is Rank.PLAIN else f"if redirected {self.wanted}"

    def check(self, earlier: Sequence[Order]) -> None:
        target = self.wanted.target
        assert target
        check_target(self.player, target)
        if self.rank is Rank.STANDING:
            return
        if self._spared() or (self.rank is Rank.PLAIN and self.player is self.table.godfather):
            raise IllegalError("You have not been redirected, so your aim stays as it is.")
        if target is first_aim(self.player, earlier).target:
            raise IllegalError(f"A redirect turns you away from {target.name}. Name someone else.")

    def _spared(self) -> bool:
        """Whether the Godfather has redirected somebody else."""
        return step_of(self.table) == "reaim" and not is_asked(self.table, self.player, "reaim")

    def is_moot(self) -> bool:
        return super().is_moot() or (self.rank is not Rank.STANDING and self._spared())


class HideOrder(MoveOrder):
    slot = "hide"


class HideIf(RobberOrder):
    """Hide from so many guns, or from the gun of any of these players. Otherwise stand."""

    slot = "hide"
    rank = Rank.CONDITIONAL

    def __init__(
        self, table: Warehouse, player: Robber, guns: int | None, feared: Sequence[Robber]
    ) -> None:
        super().__init__(table, player)
        self.guns = guns
        self.feared = list(dict.fromkeys(feared))

    def wording(self) -> str:
        count = [] if self.guns is None else [f"{self.guns} guns"]
        names = [f"{each} aims at me" for each in self.feared]
        return f"hide if {' or '.join(count + names)}"

    def joined(self, other: Order) -> Order | None:
        if not isinstance(other, HideIf) or other.rank is not self.rank:
            return None
        if len({self.guns, other.guns} - {None}) > 1:
            return None
        guns = other.guns if self.guns is None else self.guns
        both = HideIf(self.table, self.player, guns, self.feared + other.feared)
        both.rank = self.rank
        return both

    def check(self, earlier: Sequence[Order]) -> None:
        if self.player in self.feared:
            raise IllegalError("You cannot aim at yourself. Name another player.")
        if self.guns == 0:
            raise IllegalError('"0 guns" means 0 or more, which is always so. Send "hide".')

    def move(self) -> Move:
        guns = self.table.guns_on(self.player)
        too_many = self.guns is not None and len(guns) >= self.guns
        return HIDE if too_many or any(each in guns for each in self.feared) else STAND


class _LootOrder(RobberOrder):
    slot = "loot"
    public = True

    def is_left_out(self) -> bool:
        sharing = step_of(self.table) == "loot" and self.rank is not Rank.STANDING
        return sharing and not self.player.standing

    def check(self, earlier: Sequence[Order]) -> None:
        if self.is_left_out():
            raise IllegalError("You hid or were wounded, so you take no loot this round.")


class Take(_LootOrder):
    queued = True

    def __init__(self, table: Warehouse, player: Robber, card: str) -> None:
        super().__init__(table, player)
        self.card = card

    def wording(self) -> str:
        return str(self.move())

    def move(self) -> Move:
        return Move("take", card=self.card)

    def check(self, earlier: Sequence[Order]) -> None:
        super().check(earlier)
        check_on_offer(self.table, self.card)
        queued = sum(isinstance(each, Take) and each.card == self.card for each in earlier)
        if queued >= self.table.on_offer.count(self.card):
            raise IllegalError(f"Your earlier picks already take every {self.card} on the table.")


class Prefer(_LootOrder):
    rank = Rank.CONDITIONAL

    def __init__(self, table: Warehouse, player: Robber, cards: Sequence[str]) -> None:
        super().__init__(table, player)
        self.cards = list(dict.fromkeys(cards))

    def wording(self) -> str:
        return f"prefer {', '.join(self.cards)}"

    def move(self) -> Move | None:
        for card in self.cards:
            if card == BEST:
                return Move("take", card=loot.best(self.table.on_offer, self.player.loot))
            if card in self.table.on_offer:
                return Move("take", card=card)
        return None

    def is_moot(self) -> bool:
        return super().is_moot() or self.is_left_out()


class Heal(RobberOrder):
    slot = "heal"
    public = True

    def wording(self) -> str:
        return str(HEAL)

    def check(self, earlier: Sequence[Order]) -> None:
        kit_to_come = any(isinstance(e, Take) and e.card == loot.FIRST_AID for e in earlier)
        if (fault := heal_fault(self.player)) and not (kit_to_come and self.player.wounds):
            raise fault

    def interject(self, closing: Question[Any, Any] | None) -> Move:
        return HEAL


class HealAt(RobberOrder):
    slot = "heal"
    rank = Rank.CONDITIONAL

    def __init__(self, table: Warehouse, player: Robber, wounds: int) -> None:
        super().__init__(table, player)
        self.wounds = wounds

    def wording(self) -> str:
        return f"heal at {self.wounds} wounds"

    def check(self, earlier: Sequence[Order]) -> None:
        if self.wounds not in (1, 2):
            raise IllegalError('Three wounds kill. Send "heal at 1 wounds" or "heal at 2 wounds".')

    def interject(self, closing: Question[Any, Any] | None) -> Move | None:
        shoot_out = closing is not None and closing.step == "hide"
        return HEAL if shoot_out and self.player.wounds >= self.wounds else None
