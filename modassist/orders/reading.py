"""One reading of a message: each piece becomes part of an order, small talk, or a problem."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, islice

from modassist.engine import Player
from modassist.errors import AmbiguousError, OrderError, UnreadableError, listed
from modassist.orders import chatter
from modassist.orders.clause import Clause, Company, Interpreter
from modassist.orders.names import Names
from modassist.orders.order import Cancel, Line, Order
from modassist.orders.pieces import Piece, stronger
from modassist.orders.scanner import Scanned
from modassist.orders.vocabulary import Token

# These keep the work linear in the length of a message.
MOST_PIECES = 300
LONGEST_RUN = 24
LONGEST_CLAUSE = 100


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text[:80]}{"..." * (len(text) > 80)}"'


class Reading:
    def __init__(
        self,
        interpreter: Interpreter,
        names: Names,
        player: Player,
        earlier: Sequence[Order],
        scanned: Sequence[Scanned],
        pieces: Sequence[Piece],
    ) -> None:
        self._interpreter = interpreter
        self._game_kinds = {*interpreter.vocabulary.game_kinds, "cancel"}
        self._names = names
        self._player = player
        self._earlier = list(earlier)
        self._scanned = scanned
        self._pieces = pieces
        self._spoken = sum(bool(piece.tokens) + piece.has("greeting") for piece in pieces)
        self._meant = sum(piece.has(*self._game_kinds) for piece in pieces)
        self._joints: dict[Piece, str] = {}
        self._used: dict[Piece, Piece] = {}  # each with the first piece of its order
        self._talk: dict[int, str] = {}
        self._orders: dict[int, list[Order]] = {}
        self._problems: dict[int, tuple[OrderError, bool]] = {}
        self._read_orders(self._candidates())
        if self._used:
            self._weigh_the_rest()

    @property
    def orders(self) -> list[Order]:
        return [order for orders in self._orders.values() for order in orders]

    @property
    def is_clear(self) -> bool:
        return bool(self._orders) and not self._problems

    def line(self, number: int) -> Line:
        text, _, dropped, _ = self._scanned[number]
        orders = self._orders.get(number, [])
        if number in self._problems:
            problem, public = self._problems[number]
            return Line(text, orders, problem=problem, may_be_public=public)
        if orders:
            return Line(text, orders, remarks=self._remarks_in(number))
        why = self._talk.get(number) or dropped or "no game words"
        return Line(text, passed_over=why, advice="" if self._orders else self._general_advice)

    def _remarks_in(self, line: int) -> list[str]:
        """Words that we do not know may be an order, which the moderator can see."""
        return [
            " ".join(token.text for token in piece.typed)
            for piece in self._by_line.get(line, ())
            if piece not in self._used and piece.has("unknown") and not piece.has("greeting")
        ]

    @cached_property
    def _by_line(self) -> dict[int, list[Piece]]:
        return {line: list(run) for line, run in groupby(self._pieces, lambda piece: piece.line)}

    @cached_property
    def _general_advice(self) -> str:
        return self._interpreter.advice(Clause(self._player, (), "", self._earlier))

    def _candidates(self) -> list[Piece]:
        found: list[Piece] = []
        joint = ""
        for before, piece in zip([None, *self._pieces], self._pieces, strict=False):
            joint = stronger(joint, piece.after)
            why = chatter.small_talk(piece, before, self._game_kinds)
            if why and not self._is_garbled(piece):
                if piece.tokens:
                    self._talk[piece.line] = why
            else:
                found.append(piece)
                self._joints[piece], joint = joint, ""
        return found

    def _is_garbled(self, piece: Piece) -> bool:
        return self._interpreter.is_garbled(Clause(self._player, piece.tokens, ""))

    def _read_orders(self, pieces: list[Piece]) -> None:
        if len(pieces) > MOST_PIECES:
            text = self._clause(pieces[:1]).text
            self._refuse(pieces[:1], UnreadableError(f"{text} begins too long a list. Send less."))
            return
        at, left_over = 0, []
        while at < len(pieces):
            if length := self._read_longest(pieces[at : at + LONGEST_RUN]):
                at += length
            else:
                left_over.append(pieces[at])
                at += 1
        for piece in left_over:
            self._leave_over(piece)

    def _read_longest(self, pieces: list[Piece]) -> int:
        """Read the longest run that makes an order. Returns how many pieces it took."""
        # No order has an unknown word or a question mark in it, and a correction starts afresh.
        stops = (
            at
            for at, piece in enumerate(pieces)
            if piece.has("unknown", "question") or (at and piece.opening in ("instead", "pause"))
        )
        for length in range(next(stops, len(pieces)), 0, -1):
            run = pieces[:length]
            if not self._may_join(run, pieces[length:]):
                continue
            try:
                orders = self._interpret(self._clause(run))
            except OrderError as error:
                self._refuse(run, error)
                return length
            if orders:
                self._accept(run, orders)
            if orders is not None:
                return length
        return 0

    def _may_join(self, run: Sequence[Piece], rest: Sequence[Piece]) -> bool:
        if sum(len(piece.tokens) for piece in run) > LONGEST_CLAUSE:
            return False
        if len(run) > 1 and chatter.is_joint_subject(run[0], run[1]):
            return False
        # A sentence that begins with "if" is not to be split between two orders.
        splits = bool(rest) and rest[0].sentence == run[-1].sentence != run[0].sentence
        last = next(piece for piece in run if piece.sentence == run[-1].sentence)
        return not (splits and last.opening == "if")

    def _interpret(self, clause: Clause) -> Sequence[Order] | None:
        clause = clause.without("instead", "pause")
        if clause.fits("cancel always?"):
            return [Cancel()]
        return self._interpreter.interpret(clause) if clause.tokens else None

    def _accept(self, run: Sequence[Piece], orders: Sequence[Order]) -> None:
        if not self._used:
            lead_in = self._pieces[: self._pieces.index(run[-1]) + 1]
            orders[0].instead |= any(piece.has(*chatter.CORRECTIONS) for piece in lead_in)
        self._used |= dict.fromkeys(run, run[0])
        self._orders.setdefault(run[0].line, []).extend(orders)
        self._earlier += orders
        for piece in run:
            self._talk[piece.line] = "read with the line before"

    def _leave_over(self, piece: Piece) -> None:
        if self._is_garbled(piece):
            self._refuse([piece], self._explain(piece))
        elif chatter.is_about_another(piece):
            self._talk[piece.line] = "about someone else"
        elif self._used and self._is_aside(piece):
            self._talk[piece.line] = "a remark"
        elif piece.has(*self._game_kinds, "name", "always"):
            self._refuse([piece], self._explain(piece))

    def _is_aside(self, piece: Piece) -> bool:
        # What is missing from a chain is never asked for, so there no tale is taken on trust.
        is_chain = any(order.chained for order in self.orders)
        may_be_a_link = is_chain and piece.has(*self._game_kinds)
        if not may_be_a_link and chatter.is_ruled_out(piece, next(iter(self._used))):
            return True
        if chatter.leads_up(piece, self._used, self._game_kinds):
            return True
        clause, following = self._clause([piece]), self._pieces[self._pieces.index(piece) + 1 :][:1]
        if clause.fits("name") and following and following[0] not in self._used:
            return chatter.goes_on_about(piece, following[0])
        if self._interpreter.is_idle(clause):
            return True
        return not is_chain and chatter.is_prose(piece, self._used, self._game_kinds)

    def _weigh_the_rest(self) -> None:
        public = any(order.public for order in self.orders)
        strays = (piece for piece in self._pieces if self._is_stray_word(piece))
        misspelt = [piece for piece in islice(strays, 50) if self._is_like_a_name(piece)]
        doubts = [*chatter.doubts(self._pieces, self._used, self._game_kinds), *misspelt]
        if any(order.queued for order in self.orders):
            aims = any(order.chained for order in self.orders)
            doubts += chatter.lost_links(self._pieces, self._used, aims=aims)
        for piece in doubts:
            if piece.line not in self._problems:
                words = quoted(" ".join(token.text for token in piece.typed))
                if piece.kinds <= {"if", "unless"}:
                    words = quoted(self._scanned[piece.line].text)
                orders = quoted("; ".join(order.text for order in self.orders[:9]))
                error = AmbiguousError(
                    f"{words} leaves {orders} in doubt. Send the order that is meant, by itself."
                )
                self._problems[piece.line] = error, public

    def _is_stray_word(self, piece: Piece) -> bool:
        return len(piece.typed) == 1 and piece.has("unknown") and not piece.is_label

    def _is_like_a_name(self, piece: Piece) -> bool:
        from difflib import get_close_matches

        word = piece.typed[0].text
        others = [key for key, who in self._names.players.items() if who is not self._player]
        listed_too = piece.after == "and" and word.istitle()
        return listed_too or bool(get_close_matches(word[:60].casefold(), others, 1, 0.75))

    def _refuse(self, run: Sequence[Piece], error: OrderError) -> None:
        public = self._interpreter.may_be_public(self._clause(run))
        if run[0].line not in self._problems or (public and not self._problems[run[0].line][1]):
            self._problems[run[0].line] = error, public

    def _clause(self, run: Sequence[Piece]) -> Clause:
        tokens: list[Token] = []
        for piece in run:
            tokens += [piece.tokens[0]._replace(after=self._joints[piece]), *piece.tokens[1:]]
        lines = dict.fromkeys(piece.line for piece in run)
        text = quoted(" / ".join(self._scanned[line].text[:200] for line in lines))
        return Clause(self._player, tokens, text, self._earlier, self._company(run))

    def _company(self, run: Sequence[Piece]) -> Company:
        if len(run) == self._spoken:
            return Company.NONE
        meant = sum(piece.has(*self._game_kinds) for piece in run)
        return Company.TALK if meant == self._meant else Company.ORDERS

    def _misleads(self, piece: Piece) -> bool:
        """Whether the piece's name is a poor one to suggest: "not Bob", "Bob, or Cy"."""
        return len(self._named) > 1 or piece.has(*chatter.NEGATIONS, "does", "possessive")

    @cached_property
    def _named(self) -> set[Player]:
        return {player for piece in self._pieces for player in piece.named} - {self._player}

    def _explain(self, piece: Piece) -> OrderError:
        clause = self._clause([piece])
        advice = self._interpreter.advice(
            clause.without("name") if self._misleads(piece) else clause
        )
        if danger := next((each for each in piece.tokens if each.kind in chatter.DANGERS), None):
            word = quoted(danger.text)
            return AmbiguousError(f"{clause.text} is not definite, because of {word}. {advice}")
        unknown = [token.text for token in piece.tokens if token.kind == "unknown"][:3]
        for word in unknown if len(unknown) < 3 and not piece.named else ():
            if len(players := self._names.beginning_with(word)) > 1:
                names = listed((player.name for player in players), "or")
                return AmbiguousError(f"{clause.text} could mean {names}. Write the whole name.")
            if self._interpreter.wants_name(clause):
                hint = self._names.suggest(word) or f" {advice}"
                return UnreadableError(f"{clause.text} names nobody in this game.{hint}")
        if unknown:
            words = listed(map(quoted, unknown))
            return UnreadableError(f"{clause.text} is unclear because of {words}. {advice}")
        return UnreadableError(f"{clause.text} is not one whole order. {advice}")
