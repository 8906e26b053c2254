"""The orders of a turn that hang on whether an attack hits."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from modassist.errors import IllegalError
from modassist.rules.bang.moves import Move
from modassist.rules.bang.orders.base import action_of
from modassist.rules.bang.orders.turn import TurnOrder
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy

IF_IT_HITS, IF_IT_MISSES = "if it hits", "if it misses"
OTHERWISE, IN_THAT_CASE = "otherwise", "in that case"
MOST_FORKS = 4
"""Attacks that one turn's orders can hang on. Each doubles the ways in which it is checked."""


class Condition(NamedTuple):
    attack: TurnOrder
    hits: bool

    @property
    def text(self) -> str:
        return IF_IT_HITS if self.hits else IF_IT_MISSES

    def holds(self) -> bool | None:
        """None until the attack is over. It hits if it wounds somebody else, which all can see."""
        attack, table = self.attack, self.attack.table
        if attack.played_at is None:
            return None
        name = attack.player.name
        events = table.events[attack.played_at :]
        own = (
            at for at, e in enumerate(events) if e.kind == "played" and e.facts["player"] == name
        )
        start, end = next(own, 0), next(own, None)
        if end is None and table.attack is not None:
            return None
        # A shot at a table card hits if the card goes.
        authors = {"wounded": "by", "destroyed": "player"}
        harms = (each for each in events[start:end] if each.kind in authors)
        return any(each.facts[authors[each.kind]] == name for each in harms) == self.hits


class Branch(NamedTuple):
    """An order of the turn, with the conditions that are still open, the outermost first."""

    order: TurnOrder
    conditions: tuple[Condition, ...] = ()


def conditions_for(
    words: str, before: Sequence[Branch], in_progress: TurnOrder | None
) -> tuple[Condition, ...]:
    """What a heading such as "if it hits" means after the steps `before` it.

    "It" is the latest attack, unless the words give the other outcome of an earlier one.
    """
    last = next((each.conditions for each in reversed(before) if each.conditions), ())
    if words in (OTHERWISE, IN_THAT_CASE):
        is_taken = words == OTHERWISE and last and _the_other(last) in (e[1] for e in before)
        if not last or is_taken:
            raise IllegalError(f'"{words}" must follow one "{IF_IT_HITS}" or "{IF_IT_MISSES}".')
        return last if words == IN_THAT_CASE else _the_other(last)
    hits = words == IF_IT_HITS
    for order, conditions in reversed(before):
        is_opposite = conditions and conditions[-1].hits != hits
        if is_opposite and all(each.conditions != _the_other(conditions) for each in before):
            return _the_other(conditions)
        if attacks(order.player, order.move):
            return (*conditions, Condition(order, hits))
    if not (attack := last[0].attack if last else in_progress):
        raise IllegalError(
            f'"{words}" must follow an attack that is not over, as in "bang NAME; {words}, ...".'
        )
    return (Condition(attack, hits),)


def words_for(conditions: tuple[Condition, ...], before: Sequence[Branch]) -> str:
    """What `conditions_for` reads as these. Raises IllegalError if their attack has gone."""
    first, own = conditions[0].attack, conditions[-1].text
    follows_on = bool(before) and before[-1].conditions == conditions
    for words in (IN_THAT_CASE,) if follows_on else (own, IN_THAT_CASE):
        with suppress(IllegalError):
            in_progress = None if first.played_at is None else first
            if conditions_for(words, before, in_progress) == conditions:
                return words
    raise IllegalError(f'"{own}" no longer follows the attack that it was meant for.')


def _the_other(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return (*conditions[:-1], conditions[-1]._replace(hits=not conditions[-1].hits))


def attacks(player: Cowboy, move: Move) -> bool:
    return (action := action_of(player, move)) is not None and action.attacks


def attack_in_progress(table: BangRules, player: Cowboy) -> TurnOrder | None:
    """A stand-in for the order that made the player's open attack, since that has left the file."""
    if table.attack is None or table.attack.player is not player:
        return None
    latest_first = zip(reversed(range(len(table.events))), reversed(table.events), strict=True)
    order = TurnOrder(table, player, Move("play"))
    order.played_at = next(
        at
        for at, (kind, _, facts) in latest_first
        if kind == "played" and facts["player"] == player.name
    )
    return order


def ways_the_turn_can_go(
    before: Sequence[Branch], given: Sequence[Condition]
) -> Iterator[list[TurnOrder]]:
    """Each way in which the turn can go if `given` holds, as the orders that are played."""
    named = [*given, *(condition for each in before for condition in each.conditions)]
    forks = list(dict.fromkeys(each.attack for each in named))
    if len(forks) > MOST_FORKS:
        raise IllegalError(f"A plan can hang on at most {MOST_FORKS} attacks.")
    for hits in product((False, True), repeat=len(forks)):
        if (outcomes := set(map(Condition, forks, hits))).issuperset(given):
            yield [e.order for e in before if outcomes.issuperset(e.conditions)]
