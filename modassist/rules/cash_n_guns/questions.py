"""The five things that players are asked: what is legal, and the default for a missed deadline."""

from collections.abc import Iterable

from modassist.engine import Ask, Question
from modassist.errors import IllegalError, listed
from modassist.rules.cash_n_guns import loot
from modassist.rules.cash_n_guns.moves import HIDE, PASS, STAND, Move
from modassist.rules.cash_n_guns.state import BANG, CLICK, Robber, Warehouse


def check_target(player: Robber, target: Robber) -> None:
    if target is player:
        raise IllegalError("You cannot name yourself. Name another living player.")
    if not target.alive:
        raise IllegalError(f"{target.name} is dead. Name a living player.")


def check_on_offer(table: Warehouse, card: str) -> None:
    if card not in table.on_offer:
        left = listed(loot.kinds(table.on_offer))
        raise IllegalError(f"There is no {card} on the table. It has: {left}.")


def _wrong_step(move: Move, wanted: str) -> IllegalError:
    return IllegalError(f'"{move}" does not answer this step. Send {wanted}.')


class _AskEveryone(Question[Robber, Move]):
    together = True

    def __init__(self, table: Warehouse) -> None:
        self.table = table

    def awaited(self) -> list[Robber]:
        return [player for player in self.table.players if player.playing]


class _AskOne(Ask[Robber, Move]):
    def __init__(self, table: Warehouse, player: Robber) -> None:
        super().__init__(player)
        self.table = table


class Aim(_AskEveryone):
    step = "aim"

    def awaited(self) -> list[Robber]:
        return super().awaited() if len(self.table.living()) > 1 else []

    def moves(self, player: Robber) -> Iterable[Move]:
        cards = [card for card in (BANG, CLICK) if player.hand[card]]
        targets = [other for other in self.table.living() if other is not player]
        return (Move("aim", target, card) for target in targets for card in cards)

    def check(self, player: Robber, move: Move) -> Move:
        if move.verb != "aim" or move.target is None or move.card is None:
            raise _wrong_step(move, '"aim NAME bang" or "aim NAME click"')
        check_target(player, move.target)
        if not player.hand[move.card]:
            raise IllegalError(f"You have no {move.card.upper()} card left.")
        return move

    def default(self, player: Robber) -> Move:
        # A fixed card would tell everyone whether a late player's gun is harmless.
        chance = self.table.deal.chance.stream("default", self.table.round, player.seat)
        card = chance.choice(sorted(player.hand.elements()))
        return Move("aim", self.table.targets_for(player)[0], card)


class Redirect(_AskOne):
    step = "redirect"

    def is_open(self) -> bool:
        return self.player.playing and len(self.table.living()) > 2

    def moves(self, player: Robber) -> Iterable[Move]:
        others = (each for each in self.table.players if each.playing and each is not player)
        return [*(Move("redirect", other) for other in others), PASS]

    def check(self, player: Robber, move: Move) -> Move:
        if move == PASS:
            return move
        if move.verb != "redirect" or move.target is None:
            raise _wrong_step(move, '"redirect NAME" or "pass"')
        check_target(player, move.target)
        if move.target.dropped:
            raise IllegalError(f"{move.target.name} has left the game, and holds no gun.")
        return move

    def default(self, player: Robber) -> Move:
        return PASS


class Reaim(_AskOne):
    step = "reaim"

    def is_open(self) -> bool:
        return self.player.playing and bool(self._targets())

    def _targets(self) -> list[Robber]:
        old = self.player.target
        return [each for each in self.table.targets_for(self.player) if each is not old]

    def moves(self, player: Robber) -> Iterable[Move]:
        return (Move("aim", target) for target in self._targets())

    def check(self, player: Robber, move: Move) -> Move:
        if move.verb != "aim" or move.target is None:
            raise _wrong_step(move, '"aim NAME"')
        check_target(player, move.target)
        if move.target is player.target:
            raise IllegalError(f"You were turned away from {move.target.name}. Name someone else.")
        if move.card not in (None, player.card):
            raise IllegalError(f'Your card stays as it is. Send "aim {move.target}".')
        return Move("aim", move.target)

    def default(self, player: Robber) -> Move:
        return Move("aim", self._targets()[0])


class Hide(_AskEveryone):
    step = "hide"

    def moves(self, player: Robber) -> Iterable[Move]:
        return (HIDE, STAND)

    def check(self, player: Robber, move: Move) -> Move:
        if move not in (HIDE, STAND):
            raise _wrong_step(move, '"hide" or "stand"')
        return move


class Pick(_AskOne):
    step = "loot"

    def is_open(self) -> bool:
        """A pick that leaves nothing to decide is made without asking."""
        rivals = any(each.playing and each is not self.player for each in self.table.pickers)
        return self.player.playing and rivals and len(set(self.table.on_offer)) > 1

    def moves(self, player: Robber) -> Iterable[Move]:
        return (Move("take", card=card) for card in loot.kinds(self.table.on_offer))

    def check(self, player: Robber, move: Move) -> Move:
        if move.verb != "take" or move.card is None:
            raise _wrong_step(move, '"take CARD"')
        check_on_offer(self.table, move.card)
        return move

    def default(self, player: Robber) -> Move:
        return Move("take", card=loot.best(self.table.on_offer, player.loot))
