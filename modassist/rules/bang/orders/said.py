"""A clause made ready for the phrase patterns, with what its sender can see."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import cast

from modassist.errors import AmbiguousError, UnreadableError, listed
from modassist.orders.clause import Clause
from modassist.orders.vocabulary import Token
from modassist.rules.bang.orders.base import has_turn, is_asked, planned
from modassist.rules.bang.orders.clerk import in_force
from modassist.rules.bang.orders.fight import facing
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card

_SOFT = ("", ",", "and", ":", "(")


class Said(Clause):
    """Each card is one token with its rank and suit, and "me" is a name."""

    player: Cowboy

    def __init__(self, table: BangRules, clause: Clause, tokens: Sequence[Token]) -> None:
        super().__init__(clause.player, tokens, clause.text, clause.earlier, clause.company)
        self.table = table

    @classmethod
    def of(cls, table: BangRules, clause: Clause) -> "Said":
        player = cast(Cowboy, clause.player)
        words = clause.without("rest")
        if not _has_lone(words.tokens, "again"):  # by itself it would be a second order
            words = words.without("again")
        tokens = [_plain(player, token) for token in words.tokens]
        tokens = _named_once(_without_bangs(tokens))
        return cls(table, clause, _with_corners(table, player, tokens))

    def but(self, tokens: Sequence[Token]) -> "Said":
        return Said(self.table, self, tokens)

    def without(self, *kinds: str) -> "Said":
        return self.but(super().without(*kinds).tokens)

    def all(self, kind: str) -> list[Token]:
        return [token for token in self.tokens if token.kind == kind]

    @property
    def cards(self) -> list[Card]:
        return [token.value for token in self.all("card")]

    @property
    def is_unbroken(self) -> bool:
        return all(token.after in ("", ":", "(", "!") for token in self.tokens[1:])

    @property
    def is_one_list(self) -> bool:
        """Nothing stronger than a comma or "and" parts its words."""
        return all(token.after in (*_SOFT, "!") for token in self.tokens[1:])

    def is_asked(self, step: str) -> bool:
        return is_asked(self.table.question, self.player, step)

    @property
    def on_turn(self) -> bool:
        return has_turn(self.table, self.player)

    @property
    def is_attacked(self) -> bool:
        return facing(self.table.question, self.player) is not None

    @cached_property
    def own_cards(self) -> tuple[list[Card], list[Card]]:
        """The sender's hand and table, once their earlier orders are carried out."""
        with planned(self.table, self.player, in_force(self.earlier)):
            return self.player.hand, self.player.table


def _has_lone(tokens: Sequence[Token], kind: str) -> bool:
    """Whether a token of this kind makes up a piece of the clause by itself."""
    starts = [at == 0 or bool(token.after) for at, token in enumerate(tokens)] + [True]
    return any(
        each.kind == kind and starts[at] and starts[at + 1] for at, each in enumerate(tokens)
    )


def _plain(player: Cowboy, token: Token) -> Token:
    if token.kind == "me":
        return token._replace(kind="name", value=player)
    if token.kind == "other" and token.text.lower() in ("his", "their"):
        return token._replace(kind="his", after="" if token.after == "," else token.after)
    return token


def _named_once(tokens: Sequence[Token]) -> list[Token]:
    """As in "Sheriff Ann" and "Di (El Gringo)"."""
    return list(tokens[:1]) + [
        token
        for before, token in pairwise(tokens)
        if not (before.kind == token.kind == "name" and before.value is token.value)
        or token.after not in ("", "(", ",")
    ]


def _without_bangs(tokens: Sequence[Token]) -> list[Token]:
    """The mark in "BANG! Bob" need not end a sentence: it becomes the weak break "!"."""
    kept = list(tokens[:1])
    for before, token in pairwise(tokens):
        exclaims = before.kind == "card" and before.value.kind.name.endswith("!")
        is_mark = exclaims and token.after == "." and token.line == before.line
        kept.append(token._replace(after="!") if is_mark else token)
    return kept


def _with_corners(table: BangRules, player: Cowboy, tokens: Sequence[Token]) -> list[Token]:
    kept: list[Token] = []
    rest = list(tokens)
    while rest:
        token = rest.pop(0)
        last = kept[-1] if kept and kept[-1].kind == "card" and not kept[-1].value.suit else None
        following = rest[0] if rest and rest[0].kind == "card" and not rest[0].after else None
        if token.kind == "as" and last and not following:
            token = token._replace(kind="corner", value="AS")
        if token.kind not in ("corner", "suit"):
            kept.append(token)
        elif last and (token.after in ("", "(") or (token.after in "!,:" and not following)):
            kept[-1] = last._replace(value=_copy(table, player, last.value, token.value))
        elif following:
            card = _copy(table, player, rest.pop(0).value, token.value)
            kept.append(following._replace(value=card, after=token.after, lead=token.lead))
        else:
            kept.append(_by_corner(table, player, token, wanted=bool(kept)))
    return kept


def _in_sight(table: BangRules, player: Cowboy) -> list[Card]:
    sees_offer = table.offer_seen_by in (None, player)
    return [*(table.on_offer if sees_offer else ()), *player.hand, *player.table]


def _copy(table: BangRules, player: Cowboy, card: Card, corner: str) -> Card:
    """The copy with this rank and suit, or one in sight with this suit."""
    kind = card.kind
    if corner in kind.faces:
        return kind.faces[corner]
    for each in [*_in_sight(table, player), *kind.faces.values()]:
        if each.kind is kind and each.suit == corner:
            return each
    raise UnreadableError(f"There is no {kind.name} {corner}. There is {listed(kind.faces)}.")


def _by_corner(table: BangRules, player: Cowboy, token: Token, *, wanted: bool) -> Token:
    """As in "discard the 6 of hearts"."""
    found = {
        card: None for card in _in_sight(table, player) if card.rank + card.suit == token.value
    }
    if not (wanted and found):
        return token
    if len(found) > 1:
        raise AmbiguousError(f'"{token.text}" could be {listed(found, "or")}. Name the card.')
    return token._replace(kind="card", value=next(iter(found)))


def counted(said: Said) -> list[Card] | None:
    """The cards of a list such as "2 BANG!, Beer x2, Duel"; None if a count has no card."""
    cards: list[Card] = []
    count, previous = 0, ""
    for token in said.tokens:
        if token.kind == "card":
            cards += [token.value] * (count or 1)
            count = 0
        elif token.kind == "times" and previous == "card" and token.after in ("", "!", "("):
            cards += cards[-1:] * (token.value - 1)
        elif token.kind in ("times", "number"):
            if count or not 0 < token.value < 10:
                return None
            count = token.value
        previous = token.kind
    return None if count else cards
