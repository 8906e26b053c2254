"""Which loot a clause asks for: one pick, several in turn, or a list of preferences."""

import re
from collections.abc import Sequence

from modassist.errors import AmbiguousError, UnreadableError, listed
from modassist.orders.clause import Clause, Company
from modassist.orders.order import Order
from modassist.rules.cash_n_guns import loot
from modassist.rules.cash_n_guns.orders import Prefer, Take, step_of
from modassist.rules.cash_n_guns.state import Robber, Warehouse
from modassist.rules.cash_n_guns.words import BEST, Sort

_LISTING = "take* prefer take? loot (else? loot)*"
_FALLING_BACK = "(take|prefer)* loot ((if available)? (else | if gone) take? loot)+"


def what_is_on_offer(table: Warehouse) -> str:
    return f"The table has {listed(loot.kinds(table.on_offer))}."


class Picks:
    def __init__(self, table: Warehouse, player: Robber, clause: Clause) -> None:
        self.table = table
        self.player = player
        if clause.fits("take* number loot") and clause.values("number") == [1]:
            clause = clause.without("number")
        self.clause = clause.without("elsewhere") if clause.fits("take elsewhere loot") else clause
        self.items = [token for token in self.clause.tokens if token.kind == "loot"]

    def orders(self) -> Sequence[Order] | None:
        clause = self.clause
        last = clause.tokens[-1]
        if clause.fits("take number") or (clause.fits("number") and last.lead == "the"):
            bill = f"{last.value}k"
            return [Take(self.table, self.player, bill)] if bill in loot.BILLS else None
        if clause.fits("take+ loot me?") or (clause.fits("loot (take|me)?") and self._is_meant()):
            if self.items[0].value == BEST:
                return [Prefer(self.table, self.player, [BEST])]
            return [Take(self.table, self.player, self._one_card(self.items[0].value))]
        if clause.fits(f"{_LISTING} | {_FALLING_BACK} | take* loot loot+"):
            return None if any(each.after == ";" for each in self.items[1:]) else self._several()
        return None

    def _is_meant(self) -> bool:
        """With no verb in front, a card may be only a remark: "Ooh, a painting! I hide"."""
        clause = self.clause
        title = rf"(?i)(\bI['’]?m|\bI am|{re.escape(self.player.name)} is) (now )?(the )?god"
        if re.search(title, clause.text):
            return False  # "I am the Godfather" picks nothing
        if clause.alone or f"{self.items[0].text} for me".lower() in clause.text.lower():
            return True
        is_address = self.items[0].value in (BEST, loot.GODFATHER)
        return clause.company is Company.TALK and step_of(self.table) == "loot" and not is_address

    def _several(self) -> Sequence[Order]:
        clause, (_, *later) = self.clause, self.items
        named = [token.value for token in self.items]
        run_on = any(not each.after for each in later) and not clause.has("else", "if")
        if run_on and any("diamond" in each.text.lower() for each in self.items):
            offer = what_is_on_offer(self.table)
            raise AmbiguousError(f"{clause.text} is not one card, nor a list with commas. {offer}")
        if clause.has("prefer", "else", "gone") or (named[-1] == BEST and later[-1].after != "."):
            return [Prefer(self.table, self.player, [c for each in named for c in self._all(each)])]
        cards = [self._one_card(each) for each in named]
        if all(each.after == "then" for each in later) and BEST not in cards:
            return [Take(self.table, self.player, card) for card in cards]
        raise AmbiguousError(
            f"{clause.text} names several cards. For one pick after another, send "
            f'"take {" then ".join(cards[:3])}". For the first that is left, send '
            f'"prefer {", ".join(cards[:3])}".'
        )

    def _all(self, named: str | Sort) -> Sequence[str]:
        if isinstance(named, str):
            return [named]
        on_offer = [card for card in named.cards if card in self.table.on_offer]
        return (on_offer or named.cards)[:1] if named.ranked else named.cards

    def _one_card(self, named: str | Sort) -> str:
        if isinstance(named, str):
            return named
        text, cards = self.clause.text, [c for c in named.cards if c in self.table.on_offer]
        if not cards:
            offer = what_is_on_offer(self.table)
            raise UnreadableError(f"{text} names nothing on the table. {offer}")
        if len(cards) > 1 and not named.ranked:
            picks = listed((f'"take {card}"' for card in cards), "or")
            raise AmbiguousError(f"{text} could be more than one card. Send {picks}.")
        return cards[0]
