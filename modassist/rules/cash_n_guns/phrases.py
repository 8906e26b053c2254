"""Which order a clause gives."""

import re
from collections.abc import Sequence
from typing import cast

from modassist.errors import AmbiguousError, IllegalError, did_you_mean
from modassist.orders.clause import Clause, Interpreter
from modassist.orders.order import Cancel, Order, Rank
from modassist.orders.vocabulary import Vocabulary
from modassist.rules.cash_n_guns import loot, orders
from modassist.rules.cash_n_guns.moves import HIDE, PASS, STAND, Move
from modassist.rules.cash_n_guns.orders import first_aim, is_asked, step_of
from modassist.rules.cash_n_guns.picks import Picks, what_is_on_offer
from modassist.rules.cash_n_guns.state import BANG, CLICK, Robber, Warehouse
from modassist.rules.cash_n_guns.views import HINTS
from modassist.rules.cash_n_guns.words import LOOSE, OTHERS, vocabulary

_AIMING = "(aim|shoot|card|gun|use|take)"
_AIM = f"{_AIMING}* name ({_AIMING}|name)* | name does? gets {_AIMING}+"
_AT_A_BODY = re.compile(r"['’]s (head|face|way)\b")
_NEW_AIM = "(redirect|elsewhere|aim|shoot|gun|card|take)* name (aim|gun|card)*"
_IF_REDIRECTED = "if (take|gets)? (loot|name)? does? redirected (aim|gun)?"
_BACKUP = f"{_IF_REDIRECTED} {_NEW_AIM} | (or|else)? {_NEW_AIM} {_IF_REDIRECTED} | backup aim? name"
_TURN = "(redirect (aim|gun)* elsewhere? aim? | (take|aim|gun|shoot)* elsewhere (aim|gun)?)"
_REDIRECT = (
    f"(use? power)? (redirect name (possessive (aim|gun))? elsewhere? | name redirected"
    "| use? power name"
    f"| make? name does? (other|make)* {_TURN} | name does redirected)"
)
_NO_REDIRECT = (
    "pass+ (redirect|use? power)? | redirect (pass|no|nobody) | nobody make? redirect aim?"
    "| (no|not) redirect (anyone|aim)? pass? | not use (power|redirect)"
)
_AT_ME = "(aim|shoot)* gun? me"
_THREAT = (
    "(make? (more|over)? number more? gun? more? (aim|shoot)* gun? me?"
    f"| anyone gun? {_AT_ME} | name (or name)* does? (possessive|make)? gun? {_AT_ME})"
)
_THREATS = f"{_THREAT} (or if? {_THREAT})*"
_HIDE_IF = (
    f"stand? hide if {_THREATS} (else stand)? | stand? if {_THREATS} hide (else stand)?"
    f"| stand unless {_THREATS} (else? hide)?"
)
_GUN_TALK = "unknown|other|aim|shoot|gun|name|possessive|does|me"
_SLOTS = {"aim": "aim", "redirect": "redirect", "hide": "hide", "stand": "hide", "heal": "heal"}
_SLOTS |= {"take": "loot", "prefer": "loot"}


class Phrases(Interpreter):
    def __init__(self, table: Warehouse) -> None:
        self.table = table

    @property
    def vocabulary(self) -> Vocabulary:
        return vocabulary()

    def interpret(self, clause: Clause) -> Sequence[Order] | None:
        player = cast(Robber, clause.player)
        if not clause.tokens:  # "always" twice, and nothing else
            return None
        if clause.fits("(pass|hide|stand)+") and self._is_out_of_place(clause):
            return []
        if clause.fits("always .+ | .+ always") and not clause.has("cancel"):
            return self._standing(player, clause)
        if clause.fits("never (hide|redirect)") and not clause.tokens[1].after:
            order = (
                orders.HideOrder(self.table, player, STAND)
                if clause.has("hide")
                else orders.RedirectOrder(self.table, player, PASS)
            )
            order.rank = Rank.STANDING
            return [order]
        for form in (self._cancel, self._redirect, self._aim, self._backup, self._hide, self._heal):
            if found := form(player, clause):
                return [found]
        return Picks(self.table, player, clause).orders()

    def _is_out_of_place(self, clause: Clause) -> bool:
        step = "redirect" if clause.has("pass") else "hide"
        loose = all(token.value == LOOSE for token in clause.tokens)
        return loose and not is_asked(self.table, clause.player, step)

    def _standing(self, player: Robber, clause: Clause) -> Sequence[Order] | None:
        if clause.tokens[-1].kind == "always" and clause.tokens[-1].after:
            return None  # it belongs to the next order
        found = self.interpret(clause.without("always"))
        if not found or len(found) > 1:
            return None
        order = found[0]
        if isinstance(order, orders.Take):
            order = orders.Prefer(self.table, player, [order.card])
        elif isinstance(order, orders.Heal):
            order = orders.HealAt(self.table, player, 1)
        elif order.slot == "aim" or (order.slot == "redirect" and clause.has("name")):
            raise IllegalError(f'{clause.text} cannot stand for every round. Send "{order.text}".')
        order.rank = Rank.STANDING
        return [order]

    def _cancel(self, player: Robber, clause: Clause) -> Order | None:
        if not clause.fits(f"cancel always? ({'|'.join(_SLOTS)})") or clause.tokens[-1].after:
            return None
        kind = clause.tokens[-1].kind
        return Cancel([_SLOTS[kind]], f"cancel {kind}")

    def _redirect(self, player: Robber, clause: Clause) -> Order | None:
        if clause.fits(_NO_REDIRECT):
            if clause.has("no", "not", "nobody") and clause.tokens[1].after not in ("", ":"):
                return None  # "no, redirect"
            return orders.RedirectOrder(self.table, player, PASS)
        deciding = is_asked(self.table, player, "redirect")
        if deciding and clause.alone and clause.fits("nobody"):
            return orders.RedirectOrder(self.table, player, PASS)
        if clause.fits("redirect name"):
            # "Switch to Bob" is a new aim from anyone but the Godfather; "switch Bob" is neither.
            outright = "direct" in clause.tokens[0].text.lower()
            if is_asked(self.table, player, "reaim") or not (outright or deciding):
                return None
            if clause.tokens[1].lead == "to":
                raise AmbiguousError(
                    f'{clause.text} does not say whose gun must turn. Send "redirect NAME".'
                )
        if clause.values("does") in (["is"], ["was"]) and not clause.has("redirected"):
            return None  # "Bob is aiming elsewhere" only reports it
        if clause.fits(_REDIRECT) or (deciding and clause.alone and clause.fits("take? name")):
            move = Move("redirect", clause.values("name")[0])
            return orders.RedirectOrder(self.table, player, move)
        return None

    def _aim(self, player: Robber, clause: Clause) -> Order | None:
        if clause.fits(f"{_AIMING}+ name possessive") and _AT_A_BODY.search(clause.text):
            clause = clause.without("possessive")
        if clause.fits("number card .*") and clause.values("number") == [1]:
            clause = clause.without("number")
        targets, cards = clause.values("name"), clause.values("card")
        if len(targets) != 1 or len(cards) > 1 or OTHERS in (t.value for t in clause.tokens):
            return None
        if is_asked(self.table, player, "reaim"):
            named_only = clause.fits("name") and not clause.alone
            if named_only or not clause.fits(_NEW_AIM):
                return None
            order = self._second_aim(player, clause)
            # Taking or refusing a card named in the thread would show what the gun holds.
            order.public = not cards
            return order
        aims = clause.fits(_AIM) or clause.fits("redirect (aim|card|gun)* name (aim|card)*")
        if not aims or clause.fits("name shoot .*"):
            return None
        if clause.tokens[0].kind == "name" and any(each.lead == "to" for each in clause.tokens[1:]):
            return None  # "I want Bob to click"
        if not cards:
            if not clause.fits("(aim|gun)+ name") or not clause.has("aim"):
                return None
            if step_of(self.table) != "aim":
                return self._second_aim(player, clause)
            cards = [card for card in (BANG, CLICK) if player.hand[card]]
        move = Move("aim", targets[0], cards[0]) if len(cards) == 1 else None
        return orders.AimOrder(self.table, player, move) if move else None

    def _backup(self, player: Robber, clause: Clause) -> Order | None:
        if not clause.fits(_BACKUP) or sum(each.kind == "name" for each in clause.tokens) != 1:
            return None
        if clause.values("loot") not in ([], [loot.GODFATHER]):
            return None
        if clause.fits(".+ if .+") and clause.has("card"):
            return None  # "bang Bob, if redirected Cy" is two orders
        order = self._second_aim(player, clause)
        order.rank = Rank.CONDITIONAL
        return order

    def _second_aim(self, player: Robber, clause: Clause) -> Order:
        move = Move("aim", clause.values("name")[0])
        if clause.values("card") not in ([], [first_aim(player, clause.earlier).card]):
            raise IllegalError(f'{clause.text} names another card, but yours stays. Send "{move}".')
        return orders.ReaimOrder(self.table, player, move)

    def _hide(self, player: Robber, clause: Clause) -> Order | None:
        if clause.fits("hide+ me? | stand+"):
            return orders.HideOrder(self.table, player, HIDE if clause.has("hide") else STAND)
        if not clause.fits(_HIDE_IF) or any(
            each.after == ";" and each.kind != "else" for each in clause.tokens[1:]
        ):
            return None
        if any(each.kind == "number" and each.after == "," for each in clause.tokens):
            return None  # "if > 1" is not "if 1"
        counts = [number + clause.has("over") for number in clause.values("number")]
        counts += [1] * clause.has("anyone")
        if len(counts) > 1:
            return None
        return orders.HideIf(self.table, player, min(counts, default=None), clause.values("name"))

    def _heal(self, player: Robber, clause: Clause) -> Order | None:
        if clause.values("loot") not in ([], [loot.FIRST_AID]):
            return None
        if any(each.after and each.kind == "loot" for each in clause.tokens[1:]):
            return None
        heal = "(use loot heal? | heal use? loot | heal) me?"
        numbers = clause.values("number")
        if clause.fits(f"{heal} wound?"):
            return orders.Heal(self.table, player)
        if clause.fits(f"{heal} number wound") and clause.tokens[-2].lead not in ("at", "on"):
            return orders.Heal(self.table, player) if numbers == [1] else None
        wounds = "(make|take)? more? number more? wound"
        if clause.fits(f"{heal} if? {wounds} | if {wounds} {heal}") or (
            clause.fits("heal number") and clause.tokens[1].lead == "at"
        ):
            return orders.HealAt(self.table, player, numbers[0])
        return None

    def advice(self, clause: Clause) -> str:
        step = step_of(self.table)
        if clause.has("hide", "stand") or (clause.has("if", "unless") and clause.has("me")):
            return 'Send "hide", "stand", "hide if 2 guns" or "hide if NAME aims at me".'
        if clause.has("heal"):
            return 'Send "heal" or "heal at 2 wounds".'
        if clause.has("redirected", "backup"):
            return 'Send "if redirected aim NAME".'
        names_loot = clause.values("loot") not in ([], [loot.GODFATHER])
        if names_loot or clause.has("prefer", "take") or step == "loot":
            return f"Send {HINTS['loot']}. {what_is_on_offer(self.table)}"
        hint = HINTS["redirect" if clause.has("redirect", "pass") and step == "aim" else step]
        others = [each for each in clause.values("name") if each is not clause.player]
        return f"Send {hint.replace('NAME', str(others[0])) if len(others) == 1 else hint}."

    def is_garbled(self, clause: Clause) -> bool:
        """As in "take paintng" and "grab the 15k", but not "I'll take the risk"."""
        if not clause.fits("take (number|unknown) unknown?"):
            return False
        word = clause.tokens[1].text
        is_amount = word[0].isdigit() and len(word) > 1 and clause.tokens[0].text.lower() != "get"
        return is_amount or bool(did_you_mean(word, (*loot.BY_PREFERENCE, "diamond")))

    def wants_name(self, clause: Clause) -> bool:
        aiming = clause.has("aim", "shoot", "card", "redirect", "redirected")
        return aiming and step_of(self.table) not in ("hide", "loot")

    def is_idle(self, clause: Clause) -> bool:
        """Talk of guns, once the aim is settled: "calling Bob's bluff"."""
        if step_of(self.table) in ("hide", "loot"):
            return clause.fits(f"unknown ({_GUN_TALK}|card)+")
        return clause.earlier[-1].slot == "aim" and clause.fits(f"(other|unknown) ({_GUN_TALK})+")

    def may_be_public(self, clause: Clause) -> bool:
        player = cast(Robber, clause.player)
        if clause.has("card", "hide", "stand"):
            return False
        if is_asked(self.table, player, "redirect") or is_asked(self.table, player, "reaim"):
            return clause.has("name", "redirect", "pass", "aim")
        return player in self.table.pickers and clause.has("loot", "prefer", "take")
