"""Which orders a clause gives."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import ClassVar, TypeAlias, cast

from modassist import limits
from modassist.engine import Viewer, fold
from modassist.errors import IllegalError, UnreadableError
from modassist.orders.clause import Clause, Company, Interpreter
from modassist.orders.order import Aliases, Order
from modassist.orders.vocabulary import Term, Vocabulary
from modassist.rules.bang import roles
from modassist.rules.bang.moves import DRAW_DECK, END, PASS, Move
from modassist.rules.bang.orders import (
    choice_phrases,
    fight,
    fight_phrases,
    standing,
    standing_phrases,
)
from modassist.rules.bang.orders.base import has_turn, is_asked, only, step_of
from modassist.rules.bang.orders.choices import PickOrder, takes_left
from modassist.rules.bang.orders.clerk import Clerk, in_force
from modassist.rules.bang.orders.play_phrases import played
from modassist.rules.bang.orders.said import Said
from modassist.rules.bang.orders.turn import TurnOrder
from modassist.rules.bang.orders.words import LOOSE, character_names, vocabulary
from modassist.rules.bang.questions import ChooseCharacter, one_of
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import NOBODY, Character

Form: TypeAlias = Callable[[Said], Sequence[Order] | None]
"""One family of phrases. None: the clause is not one of them. No orders: it is small talk."""

_THE_SHERIFF = ("the Sheriff", "Sheriff", "the Sherriff", "Sherriff")
_FIGURATIVE = {"unknown", "name", "possessive", "play", "take", "with", "from", "below", "have"}
_IDLE = {"unknown", "other", "not", "times", "again", "hand", "deck", "with", "from", "have"}
_MOST_MOVES_SHOWN = 6
_LONGEST_ORDER = 24
_MOVE_PHRASES = (
    choice_phrases.character,
    fight_phrases.answered,
    choice_phrases.take,
    choice_phrases.kept,
    choice_phrases.just_taken,
    choice_phrases.discard,
    played,
)


@lru_cache(maxsize=200)
def _nicknames(character: Character, is_sheriff: bool, others: tuple[str, ...]) -> Sequence[str]:
    names = [] if character is NOBODY else character_names(character)
    names += _THE_SHERIFF * is_sheriff
    # "Sam" must not mean Vulture Sam while Samantha is playing.
    taken = "\n".join(map(fold, others))
    return [name for name in names if fold(name) not in taken]


class Phrases(Interpreter):
    """A variant adds `more_words`, `more_kinds`, its own `forms` and a `clerk_type`."""

    more_words: ClassVar[tuple[Term, ...]] = ()
    more_kinds: ClassVar[frozenset[str]] = frozenset()
    """Those kinds of `more_words` that are never small talk."""
    clerk_type: ClassVar[type[Clerk]] = Clerk

    def __init__(self, table: BangRules) -> None:
        self.table = table
        self.clerk = self.clerk_type(table)
        self.sender = table.players[0]
        """Whose message is being read."""

    @property
    def vocabulary(self) -> Vocabulary:
        choosing = isinstance(self.table.question, ChooseCharacter)
        return vocabulary(choosing=choosing, more=self.more_words, more_kinds=self.more_kinds)

    def nicknames(self) -> Aliases:
        if isinstance(self.table.question, ChooseCharacter):
            return {}
        viewer = Viewer.of(self.sender)
        table = self.table
        return {
            player: _nicknames(
                player.character if table.knows_character(viewer, player) else NOBODY,
                player.role == roles.SHERIFF and table.knows_role(viewer, player),
                tuple([each.name for each in table.players if each is not player]),
            )
            for player in table.players
        }

    def forms(self) -> Sequence[Form]:
        """In the order in which they are tried."""
        return (
            self._cancel,
            standing_phrases.lasting,
            self._end,
            self._give_up,
            self._rescue,
            self._draw,
            self._pick,
            self._moves,
        )

    def interpret(self, clause: Clause) -> Sequence[Order] | None:
        if len(clause.earlier) > (most := limits.ORDERS_PER_PLAYER):
            raise IllegalError(f"A player can have at most {most} orders on file.")
        if len(clause.tokens) > _LONGEST_ORDER:
            return None
        if misspelt := [token for token in clause.tokens if token.kind == "misspelt"]:
            word, card = misspelt[0].text, misspelt[0].value
            raise UnreadableError(f'There is no card called "{word}". Did you mean {card}?')
        said = Said.of(self.table, clause)
        if not said.tokens:
            return None
        return next((found for form in self.forms() if (found := form(said)) is not None), None)

    def orders_for(self, said: Said, moves: Sequence[Move] | None) -> list[Order] | None:
        if moves is None:
            return None
        orders: list[Order] = []
        for move in moves:
            orders.append(
                self.clerk.order_for(said.player, move, in_force([*said.earlier, *orders]))
            )
        return orders

    def _cancel(self, said: Said) -> list[Order] | None:
        order = standing_phrases.cancelled(said)
        return [order] if order else None

    def _end(self, said: Said) -> list[Order] | None:
        passes_turn = said.on_turn and not fight.is_threatened(self.table, said.player)
        if said.is_unbroken and said.values("name") == self.table.after(said.player)[:1]:
            hands_over = said.fits("(end|pass) name") and said.tokens[-1].lead == "to"
            said = said.without("name") if hands_over else said  # "pass to Cy"
        if not said.fits("have? (end|pass)+" if passes_turn else "have? end+"):
            return None
        sent = any(order.move == END for order in only(TurnOrder, in_force(said.earlier)))
        is_loose = all(token.value == LOOSE for token in said.tokens)
        if is_loose and (sent or not said.on_turn or said.is_asked("discard")):
            return []
        if is_loose and not said.is_asked("play") and (said.alone or not passes_turn):
            return None  # it may be about the open question
        return [TurnOrder(self.table, said.player, END)]

    def _give_up(self, said: Said) -> list[Order] | None:
        if not fight_phrases.has_no_answer(said):
            return None
        table, player = self.table, said.player
        is_remark = fight_phrases.is_only_a_remark(said)
        if not fight.is_threatened(table, player):
            is_taunt = said.fits("die+") and not said.alone
            return [] if is_remark or is_taunt else [fight.Answer(table, player, PASS)]
        if is_remark and (said.company is Company.ORDERS or not self._is_pass(said)):
            return []
        if said.is_asked("dying"):
            # "I take the hit" may only be late for the shot, so it never turns down a Beer.
            is_about_the_hit = said.has("hit", "lose", "take") and not said.has("die", "pass")
            return [] if is_about_the_hit else [fight.Rescue(table, player, PASS)]
        return [fight.Answer(table, player, PASS)]

    def _is_pass(self, said: Said) -> bool:
        """Whether a remark such as "no Missed!" is about just what the open question calls for."""
        if not said.has("card", "drink", "defend", "fight", "nobody", "answer"):
            return "tak" in said.tokens[-1].text.lower()  # "I'll take it", but not "ouch"
        question = fight.facing(self.table.question, said.player)
        wanted = (question.attack.calls_for, "Dodge") if question else ("Beer",)
        if question and any(card.kind.name == wanted[0] for card in said.cards):
            # "No Missed!" does not turn down the Iron Plate that would do as well.
            held = {move.card.kind for move in question.moves(said.player) if move.card}
            if held - {card.kind for card in said.cards}:
                return False
        return all(card.kind.name in wanted for card in said.cards)

    def _rescue(self, said: Said) -> list[Order] | None:
        """As in "Beer if it kills me" and "if dying, pass"."""
        if not said.fits("if (dying|die) .+ | .+ (if (dying|die) | dying)") or not said.is_one_list:
            return None
        rest = said.without("if", "dying", "die")
        moves = [PASS] if rest.fits("pass") else played(rest) if rest.tokens else None
        if not moves or not all(move == PASS or fight.saves(said.player, move) for move in moves):
            return None
        in_danger = said.on_turn or fight.is_threatened(self.table, said.player)
        if not in_danger and list(map(str, moves)) == ["play Beer"]:
            return [standing.Drink(self.table, said.player, wanted=True)]
        return [fight.Rescue(self.table, said.player, move) for move in moves]

    def _draw(self, said: Said) -> list[Order] | None:
        moves = choice_phrases.draw(said)
        deciding = said.is_asked("draw") or said.is_asked("character")
        if moves == [DRAW_DECK] and not deciding and said.company is Company.ORDERS:
            return []  # the draw has been made for them
        return self.orders_for(said, moves)

    def _pick(self, said: Said) -> list[Order] | None:
        if (found := choice_phrases.pick(said)) is None:
            return None
        move, target = found
        if target:
            return [PickOrder(self.table, said.player, move, target, named=True)]
        return self.orders_for(said, [move])

    def _moves(self, said: Said) -> list[Order] | None:
        found = (read(said) for read in _MOVE_PHRASES)
        return self.orders_for(said, next((each for each in found if each is not None), None))

    def advice(self, clause: Clause) -> str:
        table, player, question = self.table, cast(Cowboy, clause.player), self.table.question
        if clause.has("cancel"):
            return 'Send "cancel turn", "cancel dodge" and the like, or "cancel" for everything.'
        if clause.has("always", "never") or not question:
            return 'Standing orders read like "always dodge", "fight at 2 life" or "never beer".'
        if clause.has("prefer"):
            return 'Send "prefer CARD, CARD, any".'
        mine = fight.facing(question, player) or (
            question if player in question.awaited() else None
        )
        if mine and mine.step != "play":
            return f"Send {one_of(list(mine.moves(player))[:_MOST_MOVES_SHOWN])}."
        if takes_left(table, player):
            return 'Send "take CARD" or "prefer CARD, CARD, any".'
        if not has_turn(table, player):
            return 'Nothing is asked of you now. You can send "always dodge" and the like.'
        if clause.has("discard"):
            return 'Send "end; discard CARD", or "play CARD at NAME pick CARD".'
        return 'Send "play CARD", "play CARD at NAME" or "end", with ";" between orders.'

    def wants_name(self, clause: Clause) -> bool:
        cards = [token.value.kind for token in clause.tokens if token.kind == "card"]
        aimed = any((action := kind.use or kind.action) and action.aimed for kind in cards)
        return step_of(self.table) == "play" and (aimed or clause.has("shoot"))

    def is_idle(self, clause: Clause) -> bool:
        player, question = cast(Cowboy, clause.player), self.table.question
        kinds = {token.kind for token in clause.tokens}
        if clause.fits("everyone unknown+ card"):  # "Everybody cough up a BANG!"
            return bool(clause.values("card")[0].kind.answers)
        if kinds <= {"shoot", "unknown"} and clause.earlier[-1].text.startswith("play BANG!"):
            return not clause.fits("shoot unknown+")  # "I'm shooting him. Bang Ed"
        if kinds.isdisjoint(("unknown", "other")) or not question:
            return False
        if player not in question.awaited() and not self.may_be_public(clause):
            return kinds <= _FIGURATIVE
        # A play needs a card, or a verb and a victim.
        return not clause.has("name") and kinds <= _IDLE and clause.tokens[0].kind == "unknown"

    def may_be_public(self, clause: Clause) -> bool:
        table, player = self.table, cast(Cowboy, clause.player)
        if clause.has("always", "never") or table.offer_seen_by is player:
            return False
        involved = fight.is_threatened(table, player) or takes_left(table, player) > 0
        return involved or has_turn(table, player) or is_asked(table.question, player, "pick")
