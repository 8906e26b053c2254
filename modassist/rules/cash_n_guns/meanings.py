"""From the notation of an order, or a key of `orders.toml`, to the order."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from modassist.engine import Words
from modassist.errors import IllegalError, UnreadableError, listed
from modassist.orders.meanings import Meanings
from modassist.orders.order import Cancel, Order, Rank
from modassist.rules.cash_n_guns import loot, moves, orders
from modassist.rules.cash_n_guns.moves import Move
from modassist.rules.cash_n_guns.orders import BEST, first_aim, is_asked, step_of
from modassist.rules.cash_n_guns.state import BANG, CLICK, Robber, Warehouse
from modassist.rules.cash_n_guns.views import HINTS

_SORTS = {"bill": tuple(loot.BILLS), "diamond": tuple(loot.DIAMONDS)}
"""Loot may be named by its sort. The cheapest comes first."""
_SIZES = ("", "big ", "small ")
_SLOTS = {"stand": "hide", "take": "loot", "prefer": "loot"}
_CANCELLED = ("aim", "redirect", "hide", "heal", *_SLOTS)


class RobberMeanings(Meanings):
    files = (Path(__file__).with_name("orders.toml"),)
    table: Warehouse

    @classmethod
    def slots(cls) -> Mapping[str, Iterable[str]]:
        sorts = [size + sort for sort in _SORTS for size in _SIZES]
        return {"loot": [*loot.BY_PREFERENCE, *sorts], "best": [BEST]}

    @classmethod
    def spellings(cls) -> Mapping[str, Iterable[str]]:
        spellings: dict[str, list[str]] = {}
        for count, word in ((1, "one"), (5, "five"), (10, "ten"), (20, "twenty")):
            units = ("k", "grand", "thousand", "g", "large")
            amounts = [f"{count}k", f"{count}g", f"{count}000"]
            amounts += [f"{number} {unit}" for number in (count, word) for unit in units]
            amounts += [f"{each} {unit}" for each in amounts for unit in ("dollar", "dollars")]
            bill, diamond = f"{count}k", f"diamond-{count}k"
            spellings[bill if bill in loot.BILLS else diamond] = amounts.copy()
            for card, nouns, numbers in (
                (bill, ("bill", "note", "cash", "banknote"), [*amounts, str(count), word]),
                (diamond, ("diamond", "gem"), amounts),
            ):
                forms = ["{0} {1}", "{0} in {1}", "{0} ( {1}", "{1} {0}", "{1} ( {0}", "{1} of {0}"]
                forms += ["{1} worth {0}", "{1} - {0}", "{1} : {0}"]
                spelt = (form.format(n, noun) for form in forms for n in numbers for noun in nouns)
                spellings.setdefault(card, []).extend(spelt)
        return spellings

    def situations(self, player: Robber, earlier: Sequence[Order]) -> Collection[str]:
        step = step_of(self.table)
        asked = [f"asked-{step}"] if is_asked(self.table, player, step) else []
        return [step, *asked, *(["not-reaiming"] if "asked-reaim" not in asked else [])]

    def choices(
        self, player: Robber, role: str, value: str, earlier: Sequence[Order]
    ) -> Sequence[str]:
        if role == "bullet" and not value:
            return [BANG, CLICK]
        if role == "player" and not value:
            return [self.table.godfather.token]
        if role == "above":
            return [str(int(value) + 1)]
        if role in ("one", "kit", "godfather"):
            return [value] if value in ("1", loot.FIRST_AID if role == "kit" else role) else []
        size, _, sort = value.rpartition(" ")
        if role not in ("loot", "wish") or sort not in _SORTS:
            return [value]
        cards = _SORTS[sort] if size == "small" else _SORTS[sort][::-1]
        on_offer = [card for card in cards if card in self.table.on_offer] or cards[:1]
        return on_offer[:1] if size else [", ".join(cards)] if role == "wish" else on_offer

    def orders(self, player: Robber, text: str, earlier: Sequence[Order]) -> Sequence[Order]:
        words: Words[Robber] = Words(text, self.table.roster)
        is_standing = words.take("always")
        order = self._order(player, words, earlier)
        words.end()
        if not is_standing:
            return [order]
        if isinstance(order, orders.Take):
            order = orders.Prefer(self.table, player, [order.card])
        elif isinstance(order, orders.Heal):
            order = orders.HealAt(self.table, player, 1)
        elif order.slot in ("aim", "") or order.text.startswith("redirect"):
            raise IllegalError(f'"{order.text}" cannot stand for every round. Send it by itself.')
        order.rank = Rank.STANDING
        return [order]

    def _order(self, player: Robber, words: Words[Robber], earlier: Sequence[Order]) -> Order:
        table = self.table
        match verb := words.expect(*moves.VERBS, "if", "prefer", "cancel"):
            case "cancel":
                kind = words.expect(*_CANCELLED)
                return Cancel([_SLOTS.get(kind, kind)], f"cancel {kind}")
            case "if":
                words.expect("redirected")
                words.expect("aim")
                order = self._second_aim(player, words.player(), words.take(BANG, CLICK), earlier)
                order.rank = Rank.CONDITIONAL
                return order
            case "aim":
                target, card = words.player(), words.take(BANG, CLICK)
                if card and not is_asked(table, player, "reaim"):
                    return orders.AimOrder(table, player, Move(verb, target, card))
                if step_of(table) == "aim":
                    raise UnreadableError(f'Send "aim {target} bang" or "aim {target} click".')
                return self._second_aim(player, target, card, earlier)
            case "redirect" | "pass":
                move = Move(verb, words.player()) if verb == "redirect" else moves.PASS
                return orders.RedirectOrder(table, player, move)
            case "hide" if words.take("if"):
                return self._hide_if(player, words)
            case "take":
                return orders.Take(table, player, moves.loot_card(words))
            case "prefer":
                cards = [words.take(BEST) or moves.loot_card(words)]
                while words.take(","):
                    cards.append(words.take(BEST) or moves.loot_card(words))
                return orders.Prefer(table, player, cards)
            case "heal" if words.take("at"):
                wounds = words.number()
                words.expect("wounds")
                return orders.HealAt(table, player, wounds)
            case "heal":
                return orders.Heal(table, player)
        return orders.HideOrder(table, player, Move(verb))

    def _second_aim(
        self, player: Robber, target: Robber, card: str | None, earlier: Sequence[Order]
    ) -> Order:
        order = orders.ReaimOrder(self.table, player, Move("aim", target))
        if card not in (None, first_aim(player, earlier).card):
            raise IllegalError(f'That names another card, but yours stays. Send "{order.text}".')
        # Taking or refusing a card named in the thread would show what the gun holds.
        order.public = not card and is_asked(self.table, player, "reaim")
        return order

    def _hide_if(self, player: Robber, words: Words[Robber]) -> Order:
        guns, feared = None, list[Robber]()
        while True:
            if words.peek(1) == "guns" and words.peek().isdecimal() and guns is None and not feared:
                guns = words.number()
                words.expect("guns")
            else:
                feared.append(words.player())
                for word in ("aims", "at", "me"):
                    words.expect(word)
            if not words.take("or"):
                return orders.HideIf(self.table, player, guns, feared)

    def advice(self, player: Robber, kinds: Collection[str]) -> str:
        step = step_of(self.table)
        if "hide" in kinds or "stand" in kinds or ("if" in kinds and "me" in kinds):
            return 'Send "hide", "stand", "hide if 2 guns" or "hide if NAME aims at me".'
        if "heal" in kinds:
            return 'Send "heal" or "heal at 2 wounds".'
        if "redirected" in kinds:
            return 'Send "if redirected aim NAME".'
        if "{loot}" in kinds or "prefer" in kinds or step == "loot":
            return f"Send {HINTS['loot']}. The table has {listed(loot.kinds(self.table.on_offer))}."
        return f"Send {HINTS['redirect' if 'redirect' in kinds and step == 'aim' else step]}."
