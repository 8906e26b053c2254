"""Words for the variant's moves, and the reader that joins them to BANG!'s."""

import re
from collections.abc import Sequence
from typing import cast

from modassist.engine import Player, fold
from modassist.engine.notation import unquote
from modassist.errors import OrderError
from modassist.orders.clause import Clause
from modassist.orders.order import Aliases, Line, Order
from modassist.orders.vocabulary import terms
from modassist.rules.bang.moves import END
from modassist.rules.bang.orders.base import is_asked, only
from modassist.rules.bang.orders.clerk import in_force
from modassist.rules.bang.orders.phrases import Form, Phrases
from modassist.rules.bang.orders.reader import BangReader
from modassist.rules.bang.orders.said import Said, counted
from modassist.rules.bang.orders.turn import TurnOrder
from modassist.rules.bang.state import Cowboy
from modassist.rules.rival_gangs.investigations.rules import Forced
from modassist.rules.rival_gangs.moves import READY, UNMASK, Gift, Seating, investigate
from modassist.rules.rival_gangs.orders import (
    ConferOrder,
    ForcedOrder,
    GangClerk,
    GangTurnOrder,
    left_to_give,
)
from modassist.rules.rival_gangs.table import RivalGangsTable

_INVESTIGATE = (
    "investigate|investigates|investigating|investigation|interrogate|i name|we name|we naming|"
    "im naming|for investigation|for an investigation|under investigation|run an investigation|"
    "conduct an investigation|begin an investigation"
)
_UNMASK = (
    "unmask|unmasks|unmasking|unmask me|reveal me|reveal myself|revealing myself|"
    "reveal my character|revealing my character|reveal character|reveal my identity|"
    "reveal who i am|show my character|show character|turn my character up|turn up my character|"
    "flip my character|flip over my character|my character face up|my character over|"
    "take off the mask|take off my mask|drop the mask"
)
_READY = (
    "ready|all ready|were ready|all set|were all set|we set|we are set|good to go|were good to go|"
    "were good|we good|we are good|ready to play|ready to begin|ready to start|ready to roll|"
    "ready when you are|ready whenever you are|start whenever|keep the seats|no seat changes|"
    "no seating changes"
)
# Words for mates that are not labelled as a note must not be played.
_FOR_MATES = (
    "to my mates|to my gang|to my team|private to|note to|note for|psst|between us|mates only|"
    "gang only|team only"
)

_GIFTS = "(((number|times)? card times?)+ | everyone oldest? | oldest)"
_SEAT_LINE = (
    r"(?i)\W*(?:please |our |let['’]?s |can you |we(?:['’]ll| will| want to|['’]d like to)? )?"
    r"(?:sit|seat(?:s|ing)?)"
    r"(?: us)?(?: in the| in this)?(?: order)?(?: as| is)?"
    r"(?::| -)? +([^;?]+?)(?:,? (?:please|thanks))?[.!*\s]*"
)
_WANTS = ("want", "we'd like", "we would like")
_MARKUP = r"[<>\[~]"
_BETWEEN_NAMES = r"(?i)(?: first)?\s*(?:,\s*(?:and |then )?|\s(?:and|then|&)\s|-?>)\s*"


class GangPhrases(Phrases):
    more_words = (
        *terms("investigate", _INVESTIGATE),
        *terms("investigated", "investigated"),
        *terms("take", "nominate|nominates"),
        *terms("unmask", _UNMASK),
        *terms("ready", _READY),
        *terms("doubt", _FOR_MATES),
        *terms("speaker", "the gang|my gang|our gang|my team|our team"),
        *terms("filler", "wed like|we would like|for the gang|for the team"),
        *terms("filler", "with my dying breath|with my last breath"),
        *terms("play", "bequeath|bequeaths|leave|leaves|leaving|pass my|pass the"),
        *terms("play", "i hand|please hand|hand over|hand my|hand the|handing"),
        *terms("let", "let"),
        *terms("have", "should get|should have|can have|can take|inherits|receives"),
        *terms("everyone", "everything|all my cards|all of my cards|the lot|all my stuff"),
        *terms("oldest", "everything else"),
    )
    more_kinds = frozenset({"investigate", "investigated", "unmask"})
    clerk_type = GangClerk
    table: RivalGangsTable

    def nicknames(self) -> Aliases:
        """A player speaks for the gang: "Red investigates Bob"."""
        called, gang = dict(super().nicknames()), self.sender.team
        assert gang
        own = (form.format(gang.name) for form in ("{}", "{} gang", "{} team", "team {}"))
        return called | {self.sender: [*called.get(self.sender, ()), *own]}

    def forms(self) -> Sequence[Form]:
        return (self._investigate, self._unmask, self._ready, self._give, *super().forms())

    def _investigate(self, said: Said) -> list[Order] | None:
        fits = said.fits(
            "(play|with)? investigate target? name investigate? | (play|take) name investigate"
        )
        fits |= said.fits("take investigate name | name does have investigated")
        fits |= said.fits("name does investigated") and said.tokens[0].lead in _WANTS
        is_label = said.fits("investigate name") and said.tokens[1].after == ","
        if not fits or not (said.is_unbroken or (is_label and not said.tokens[0].lead)):
            return None
        return self.orders_for(said, [investigate(said.values("name")[0])])

    def _unmask(self, said: Said) -> list[Order] | None:
        fits = said.fits("unmask (as? name)?") and said.values("name") in ([], [said.player])
        return self.orders_for(said, [UNMASK]) if fits else None

    def _ready(self, said: Said) -> list[Order] | None:
        if not said.fits("ready+"):
            return None
        is_remark = self.table.first_is_known and not said.alone
        return [] if is_remark else self.orders_for(said, [READY])

    def _give(self, said: Said) -> list[Order] | None:
        fits = said.fits(
            f"play? {_GIFTS} name | (play name | let? name does? (have|take)?) {_GIFTS}"
        )
        if not (fits and said.is_asked("give") and said.is_one_list):
            return None
        is_label = said.tokens[1].after == ":" or f"{said.tokens[0].text} - " in said.text
        is_list = is_label or said.has("have", "take")
        if said.tokens[0].kind == "name" and not (is_list or said.is_unbroken):
            return None
        if len({token.line for token in said.tokens}) > 1 and said.tokens[-1].after:
            return None  # the name on the next line begins the next gift
        cards = counted(said) if said.cards else left_to_give(said.player, in_force(said.earlier))
        mate = said.values("name")[0]
        return self.orders_for(said, [Gift.of(card, mate) for card in cards] if cards else None)

    def free_text(self, player: Player, line: str) -> Order | None:
        """The seats. Word by word, the sender's own name in the list would be taken for "I"."""
        if self.table.first_is_known or not (found := re.fullmatch(_SEAT_LINE, line)):
            return None
        sender, find = cast(Cowboy, player), self.table.roster.find
        if re.match(r"(?i)(are|look|stay)\b", found[1]):
            return None  # "Seats are fine"
        names = (unquote(name.strip("@ ")) for name in re.split(_BETWEEN_NAMES, found[1]))
        members = [sender if fold(name) in ("me", "myself", "i") else find(name) for name in names]
        return ConferOrder(self.table, sender, Seating.of(members))

    def advice(self, clause: Clause) -> str:
        if clause.has("investigate"):
            return 'Send "investigate NAME".'
        if clause.has("unmask"):
            return 'Send "unmask" by itself: it turns up only your own character.'
        if is_asked(self.table.question, cast(Cowboy, clause.player), "give"):
            return 'Send "give CARD to NAME" for each card, or "give everything to NAME".'
        return super().advice(clause)

    def wants_name(self, clause: Clause) -> bool:
        return clause.has("investigate") or super().wants_name(clause)

    def is_idle(self, clause: Clause) -> bool:
        if is_asked(self.table.question, cast(Cowboy, clause.player), "give"):
            return not clause.has("card", "misspelt", "gun", "hand", "everyone", "oldest", "name")
        return super().is_idle(clause)

    def may_be_public(self, clause: Clause) -> bool:
        return clause.has("investigate", "unmask") or super().may_be_public(clause)


class GangReader(BangReader):
    table: RivalGangsTable

    def __init__(self, table: RivalGangsTable, aliases: Aliases) -> None:
        super().__init__(GangPhrases(table), aliases)

    def read(self, player: Player, message: str, earlier: Sequence[Order]) -> list[Line]:
        """Say at once why a turn cannot go on, where the post makes it look as if it could."""
        sender = cast(Cowboy, player)
        if not self.table.first_is_known:
            message = "\n".join(map(self._seats_apart, message.splitlines()))
        lines = list(map(_with_own_turn_orders, super().read(player, message, earlier)))
        orders = in_force([*earlier, *(order for line in lines for order in line.orders)])
        draw, case = self.table.undecided_draw(sender), self.table.compelled(sender)
        if draw and not any(order.slot == "draw" for order in orders):
            return [_refusing_turn(line, draw.draw_first()) for line in lines]
        if case and only(ForcedOrder, orders):
            return [_without_end(line) for line in lines]
        if case and is_asked(self.table.question, sender, Forced.step):
            error = Forced(self.table, case).demand()
            return [
                line if line == _without_end(line) else line._replace(problem=error)
                for line in lines
            ]
        return lines

    def _seats_apart(self, line: str) -> str:
        """The seats are read as a whole line, so the orders beside them get lines of their own."""
        stops = "".join(
            mark for mark in ";.!" if not any(mark in each.name for each in self.table.players)
        )
        parts = [part.strip() for part in re.split(f"[{stops}]", line)] if stops else []
        has_seats = any(re.fullmatch(_SEAT_LINE, part) for part in parts)
        return "\n".join(parts) if has_seats and not re.search(_MARKUP, line) else line


def _with_own_turn_orders(line: Line) -> Line:
    orders = [GangTurnOrder.of(e) if isinstance(e, TurnOrder) else e for e in line.orders]
    return line._replace(orders=orders)


def _refusing_turn(line: Line, error: OrderError) -> Line:
    return line._replace(problem=error) if only(TurnOrder, line.orders) else line


def _without_end(line: Line) -> Line:
    ends = [order for order in only(TurnOrder, line.orders) if order.move == END]
    if not ends:
        return line
    orders = [order for order in line.orders if order not in ends]
    return line._replace(orders=orders, passed_over="" if orders else "you have ended already")
