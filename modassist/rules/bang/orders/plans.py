"""Orders of a turn that are sent before their moment: on a condition, or for the next turn.

They only choose among the player's own moves, so a game replays as if each was sent by itself.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from modassist.engine import Event, Question
from modassist.errors import IllegalError, OrderError, UnreadableError
from modassist.orders.order import Heading, Order
from modassist.rules.bang.moves import END, PLAY_VERBS, Move
from modassist.rules.bang.orders import branches
from modassist.rules.bang.orders.base import MoveOrder, is_asked, of_type
from modassist.rules.bang.orders.branches import IN_THAT_CASE, Branch, Condition
from modassist.rules.bang.orders.forecast import Forecast
from modassist.rules.bang.orders.turn import NEW_CARDS, NEXT_TURN, REGARDLESS, TurnOrder
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy

THIS_TURN_SLOT, NEXT_TURN_SLOT = TurnOrder.slot, "next turn"
"""The slots of the two queues."""
AFTER_MY_DRAW = "after my draw: "
"""What a plan for the next turn is written with, once that turn has begun."""


class NextTurnHeading(Heading):
    slot = text = NEXT_TURN_SLOT
    is_for_later = True


class ConditionHeading(Heading):
    def __init__(self, slot: str, words: str, conditions: tuple[Condition, ...]) -> None:
        self.slot, self.words, self.conditions = slot, words, conditions

    @property
    def text(self) -> str:
        return self.words


class PlannedOrder(MoveOrder):
    """A step of a turn, which waits for the next turn or for the outcome of an attack."""

    queued = True

    def __init__(self, step: TurnOrder, slot: str) -> None:
        super().__init__(step.table, step.player, step.move)
        self.step, self.slot = step, slot
        self.is_for_later = slot == NEXT_TURN_SLOT
        self.public, self.closes = slot == THIS_TURN_SLOT and step.public, step.closes
        self.is_before_draw = self.is_for_later
        """It was sent without sight of the turn's cards, so drawing them does not stop it."""
        self.regardless = False
        """The player wants the turn to end, whatever they draw."""
        self.conditions: tuple[Condition, ...] = ()
        self._heading = IN_THAT_CASE
        """The words that state its conditions, given the orders that come before it."""
        self._turn_is_lost = False

    @property
    def waits(self) -> bool:
        """It would end a turn whose cards the player has not seen, and they did not say so."""
        return self.is_before_draw and not self.regardless and self.move.verb not in PLAY_VERBS

    @property
    def chained(self) -> bool:  # type: ignore[override]
        return self._turn_is_lost or not self.waits

    @property
    def branch(self) -> Branch:
        return Branch(self.step, tuple(e for e in self.conditions if e.holds() is None))

    @property
    def text(self) -> str:
        return (NEXT_TURN if self.is_for_later else "") + self._in_its_turn()

    @property
    def written(self) -> str:
        if self.is_for_later:
            return self.text
        if self.is_before_draw:
            return AFTER_MY_DRAW + self.text
        return self.text if self.branch.conditions else self.step.written

    def gist(self, text: str) -> str:
        return self.step.gist(text)

    def _in_its_turn(self) -> str:
        is_blind_end = self.regardless and self.is_before_draw and self.move == END
        move = self.step.text + (REGARDLESS if is_blind_end else "")
        return f"{self._heading}, {move}" if self.branch.conditions else move

    def choose_heading(self, earlier: Sequence[Order]) -> None:
        if conditions := self.branch.conditions:
            self._heading = branches.words_for(conditions, queue(earlier, self.slot))

    # Filing it.

    def takes_place_of(self, other: Order) -> bool:
        is_waiting = isinstance(other, PlannedOrder) and other.waits
        is_same_branch = is_waiting and getattr(other, "conditions", ()) == self.conditions
        return self.regardless and self.move == END and is_same_branch

    def check(self, earlier: Sequence[Order]) -> None:
        """It must work in one of the ways that the turn can go. In another it stops the queue."""
        if self.is_for_later and not _is_over_after(self.table, self.player, earlier):
            raise IllegalError(
                'Your turn has begun. Send its plays without "next turn:", and finish it with '
                '"end" before you plan another.'
            )
        self.choose_heading(earlier)
        errors: list[OrderError] = []
        for played in self._ways(earlier):
            try:
                if self.is_for_later:
                    self.step.check_after(played)
                else:
                    self.step.check(played)
            except OrderError as error:
                errors.append(error)
            else:
                return
        raise errors[0]

    def _ways(self, earlier: Sequence[Order]) -> Iterator[list[Order]]:
        """For each way in which the turn can reach this step: the plain orders played by then."""
        others = [e for e in earlier if e.slot != self.slot and not e.is_for_later]
        start = [_NewTurn(self.table, self.player, END)] if self.is_for_later else []
        before = queue(earlier, self.slot)
        for steps in branches.ways_the_turn_can_go(before, self.branch.conditions):
            yield [*others, *start, *steps]

    def foresee(self, forecast: Forecast) -> None:
        if not (self.is_for_later or self.branch.conditions):
            self.step.foresee(forecast)

    def warning(self, earlier: Sequence[Order]) -> str | None:
        if self.move != END:
            return None
        if self.waits:
            return (
                'Your plays are made as your turn begins, but "end" waits until you have seen your '
                'draw. To end without seeing it, send "next turn: end regardless".'
            )
        if not self.is_for_later:
            for played in self._ways(earlier):
                if warning := self.step.warning(played):
                    return warning
        return None

    # Following it.

    def answer(self, question: Question[Any, Any]) -> Move | None:
        is_due = not (self.is_for_later or self.waits or self.branch.conditions)
        return self.step.answer(question) if is_due else None

    def mark_used(self) -> None:
        self.step.mark_used()

    def carry_over(self, events: Sequence[Event]) -> bool:
        if not self.is_for_later:
            return False
        if self.player.name in (turns := _turns_begun(events)):
            self.slot, self.is_for_later = THIS_TURN_SLOT, False
            self._turn_is_lost = self.player.name in turns[:-1]
        return True

    def is_still_ahead(self, unseen: Sequence[Event]) -> bool:
        return self.is_for_later and self.player.name not in _turns_begun(unseen)

    def has_passed(self) -> bool:
        is_left_behind = self.waits and self.move != END and not self.is_for_later
        return is_left_behind or any(each.holds() is False for each in self.conditions)

    def stopped_by(self, events: Sequence[Event]) -> str | None:
        if self._turn_is_lost:
            return "You lost the turn that it was for."
        if self.waits and not self.is_for_later:
            return "You planned it before your draw, so it is for you to end the turn."
        if self.is_before_draw and not self.is_for_later and _has_played(self.table, self.player):
            self.is_before_draw = False
        unseen_cards = NEW_CARDS if self.is_before_draw else ()
        return self.step.stopped_by([each for each in events if each.kind not in unseen_cards])


class _NewTurn(MoveOrder):
    """Never on file. In a forecast, it stands for the beginning of the player's next turn."""

    chained = True

    def foresee(self, forecast: Forecast) -> None:
        forecast.begin_turn()


def _turns_begun(events: Sequence[Event]) -> list[str]:
    return [facts["player"] for kind, _, facts in events if kind == "turn_began"]


def _has_played(table: BangRules, player: Cowboy) -> bool:
    """In the play phase of this turn. A Beer against the Dynamite comes before that."""
    turn = list(takewhile(lambda each: each.kind != "turn_began", reversed(table.events)))
    is_dying = False
    for kind, _, facts in reversed(turn):
        is_dying = kind == "dying" or (is_dying and kind != "saved")
        if kind in ("played", "ended") and facts["player"] == player.name and not is_dying:
            return True
    return False


def _is_over_after(table: BangRules, player: Cowboy, earlier: Sequence[Order]) -> bool:
    """Whether the player has no more plays to decide on before their next turn."""
    if not table.is_on_turn(player) or is_asked(table.question, player, "discard"):
        return True
    return any(each.order.move == END for each in queue(earlier, THIS_TURN_SLOT))


def queue(earlier: Sequence[Order], slot: str) -> list[Branch]:
    """The steps of one turn that are on file, each with its conditions."""
    return [
        each.branch if isinstance(each, PlannedOrder) else Branch(each)
        for each in earlier
        if isinstance(each, PlannedOrder | TurnOrder) and each.slot == slot
    ]


def slot_being_planned(earlier: Sequence[Order]) -> str:
    """The queue that the message is adding to: that of this turn, or of the next."""
    return NEXT_TURN_SLOT if of_type(NextTurnHeading, earlier) else THIS_TURN_SLOT


def heading_for(
    table: BangRules, player: Cowboy, words: str, earlier: Sequence[Order]
) -> ConditionHeading:
    slot = slot_being_planned(earlier)
    in_progress = branches.attack_in_progress(table, player) if slot == THIS_TURN_SLOT else None
    return ConditionHeading(
        slot, words, branches.conditions_for(words, queue(earlier, slot), in_progress)
    )


def is_planning(earlier: Sequence[Order]) -> bool:
    """Whether the next order of the turn is under a heading, or behind an order that was."""
    return any(
        isinstance(each, Heading)
        or (isinstance(each, PlannedOrder) and each.slot == THIS_TURN_SLOT)
        for each in earlier
    )


def plan_step(step: TurnOrder, earlier: Sequence[Order]) -> PlannedOrder:
    """The step, under the headings that apply to it."""
    order = PlannedOrder(step, slot_being_planned(earlier))
    before = [each for each in of_type(PlannedOrder, earlier) if each.slot == order.slot]
    if headings := of_type(ConditionHeading, earlier):
        order.conditions = headings[-1].conditions
        order.choose_heading(earlier)
    if step.move.verb == "discard":
        order.regardless = any(each.regardless for each in before)
    return order


def without_headings(orders: Sequence[Order]) -> list[Order]:
    """A message's orders as they are filed."""
    for order, following in zip(orders, [*orders[1:], None], strict=True):
        if not isinstance(order, Heading):
            continue
        if isinstance(order, ConditionHeading):
            is_followed = getattr(following, "conditions", None) == order.conditions
        else:
            is_followed = following is not None
        if following is None or not is_followed:
            raise UnreadableError(f'"{order.text}" has no play after it. Send the plan again.')
        following.instead |= order.instead
    kept = [each for each in orders if not isinstance(each, Heading)]
    for order in of_type(PlannedOrder, kept):
        if order.move == END:
            _put_end_in_its_place(order, kept)
    return kept


def _put_end_in_its_place(end: PlannedOrder, orders: list[Order]) -> None:
    """Players write "discard Duel, end" and "end; discard Duel; regardless"."""
    closing = [
        each
        for each in of_type(PlannedOrder, orders[: orders.index(end)])
        if (each.slot, each.conditions) == (end.slot, end.conditions)
        and each.move.verb not in PLAY_VERBS
    ]
    if not closing:
        return
    orders.remove(end)
    if (first := closing[0]).move != END:
        orders.insert(orders.index(first), end)
        end.instead, first.instead = first.instead, False
    for each in closing:
        each.regardless |= end.regardless
