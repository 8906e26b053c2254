"""Words for the orders that last, and for cancelling one kind."""

from modassist.errors import AmbiguousError, IllegalError
from modassist.orders.order import Cancel, Order, Rank
from modassist.orders.vocabulary import Token
from modassist.rules.bang.moves import DRAW_DECK, DRAW_DISCARD, HAND, Move
from modassist.rules.bang.orders import standing
from modassist.rules.bang.orders.choices import takes_left
from modassist.rules.bang.orders.said import Said
from modassist.rules.bang.orders.standing import DODGE, FIGHT, FIGHT_DUELS, FIGHT_INDIANS

_AS_VERBS = {
    "Missed!": "defend",
    "Dodge": "defend",
    "BANG!": "bang",
    "Indians!": "indians",
    "Duel": "duels",
    "Beer": "drink",
}
_DODGES = "play? defend (with defend)? (if? (shots|bang|have (number|defend)?))*"
_FOES = "(indians|duels)"
_FIGHTS = (
    f"fight {_FOES}* (or {_FOES})? (if shots)?"
    f"| (answer|defend|(play|discard|answer)? with? bang) {_FOES}+ (or {_FOES})? (with bang)?"
)
_DRINKS = "(dying with)? play? drink+ (if? (dying|die))*"
_AT_LIFE = "(if|have|below|less)* number less? life? less?"
_WISHES = "(card|any) ((else|or)? (card|any))*"
_KINDS = {
    "defend": ("dodge", [DODGE]),
    "fight": ("fight", [FIGHT, FIGHT_INDIANS, FIGHT_DUELS]),
    "fight indians": (FIGHT_INDIANS, [FIGHT_INDIANS]),
    "fight duels": (FIGHT_DUELS, [FIGHT_DUELS]),
    "drink": ("beer", ["beer"]),
    "prefer": ("prefer", ["prefer"]),
    "draw": ("draw", ["draw"]),
    "draw deck": ("draw", ["draw"]),
    "keep": ("keep", ["discard"]),
    "discard oldest": ("keep", ["discard"]),
    "take": ("pick", ["pick"]),
    "take hand": ("pick", ["pick"]),
    "copy": ("copy", ["choose"]),
}


def _as_verbs(said: Said) -> Said:
    def verb(token: Token) -> Token:
        is_bare = token.kind == "card" and not token.value.suit
        return (
            token._replace(kind=_AS_VERBS.get(token.value.kind.name, "card")) if is_bare else token
        )

    return said.but([verb(token) for token in said.tokens])


def cancelled(said: Said) -> Order | None:
    if said.fits("unqueue"):
        return Cancel(["turn"], "cancel turn")
    if not said.fits("cancel .+") or not said.is_unbroken:
        return None
    words = " ".join(each.kind for each in _as_verbs(said).without("always", "never").tokens[1:])
    if words not in _KINDS:
        return None
    name, slots = _KINDS[words]
    return Cancel(slots, f"cancel {name}")


def lasting(said: Said) -> list[Order] | None:
    """A standing order, or a list of wishes."""
    if found := _wishes(said) or _keep(said):
        return [found]
    words = _as_verbs(said)
    if words.values("name") == [said.player] and words.all("name")[0].lead == "for":
        words = words.without("name")
    if words.fits("never .+") and all("auto" in each.text.lower() for each in words.all("always")):
        words = words.without("always")
    if words.fits("always never .+") and words.tokens[1].after == ":":
        words = words.but(words.tokens[1:])  # "Standing order: never dodge"
    if words.fits(f"(always? .+ {_AT_LIFE} {_FOES}* | if {_AT_LIFE} .+)") and not said.has("never"):
        return _at_life(words)
    if words.fits("if shots play? defend | play? defend if shots") and not said.is_attacked:
        return _one(words.without("if", "shots")) if said.is_one_list else None
    if not words.fits("(always|never) .+ | .+ always"):
        return None
    return (_one(words) if _is_one_thought(words) else None) or _several(words)


def _several(said: Said) -> list[Order] | None:
    """As in "always dodge, fight and drink" and "never dodge or fight"."""
    is_headed = said.tokens[1].after == ":"
    joined = is_headed or said.tokens[-1].after == "and" or said.fits("never .+ or .+")
    said = said.without("play")
    if (
        not joined
        or not said.is_one_list
        or not said.fits("(always|never) (defend|fight|drink|or)+")
    ):
        return None
    if said.has("drink") and said.on_turn:
        raise AmbiguousError(
            f'{said.text} could mean a Beer now. Send "always beer" or "play Beer".'
        )
    lead, *verbs = said.without("or").tokens
    return [order for verb in verbs for order in _one(said.but([lead, verb])) or ()]


def _one(said: Said) -> list[Order] | None:
    rest, wanted = said.without("always", "never"), not said.has("never")
    if not wanted and (said.has("always") or len(said.all("never")) > 1):
        return None
    if slot := _defence(rest):
        return [standing.Defend(said.table, said.player, slot, None if wanted else 0)]
    if rest.fits(_DRINKS):
        return [standing.Drink(said.table, said.player, wanted=wanted)]
    if wanted and rest.fits("hit"):
        return [standing.Defend(said.table, said.player, slot, 0) for slot in (DODGE, FIGHT)]
    move = _same_move(rest) if wanted else None
    return [standing.Always(said.table, said.player, move)] if move else None


def _is_one_thought(said: Said) -> bool:
    return all(
        token.after in ("", ":", "(", "!")
        or (token.after in (",", "and") and token.kind in ("if", "indians", "duels"))
        or (token.after == "," and at == 1 and said.tokens[0].kind == "always")
        for at, token in enumerate(said.tokens[1:], 1)
    )


def _defence(said: Said) -> str | None:
    if said.fits(_DODGES) and said.values("number") in ([], [1]):
        return DODGE
    if not said.fits(_FIGHTS):
        return None
    if said.has("indians") == said.has("duels"):
        return FIGHT
    return FIGHT_INDIANS if said.has("indians") else FIGHT_DUELS


def _at_life(said: Said) -> list[Order] | None:
    numbers = said.all("number")
    if len(numbers) != 1 or not (said.has("life", "less", "below") or numbers[0].lead == "at"):
        return None
    if not (said.is_one_list if said.fits("if .*") else _is_one_thought(said)):
        return None
    slot = _defence(said.without("always", "if", "have", "below", "less", "number", "life"))
    if slot is None:
        return None
    up_to = numbers[0].value - said.has("below")
    if up_to < 1:
        raise IllegalError(f'Nobody is attacked at 0 life. Send "never {slot}".')
    return [standing.Defend(said.table, said.player, slot, up_to)]


def _same_move(said: Said) -> Move | None:
    if said.fits("draw number? from? deck"):
        return DRAW_DECK
    if said.fits("draw from? (pile|discard)"):
        return DRAW_DISCARD
    if said.fits("draw from? name"):
        return Move("draw", target=said.values("name")[0])
    if said.fits("(copy|take) name"):
        return Move("choose", target=said.values("name")[0])
    return Move("pick", pick=HAND) if said.fits("take from? hand+") else None


def _wishes(said: Said) -> Order | None:
    if any(token.after in (";", ".", "but", "so") for token in said.tokens[1:]):
        return None
    if said.has("any") and said.tokens[-1].kind != "any":
        return None
    if said.fits("card prefer .*") and said.cards[0].kind.name == "General Store":
        said = said.but(said.tokens[1:])  # "Store preferences: ..."
    kind: type[standing.Prefer] = standing.Prefer
    if said.fits(f"once prefer {_WISHES}") or (
        said.fits("take? (card (else|or (else)?))+ take? (card|any) | take any")
        and said.has("else", "any")
        and takes_left(said.table, said.player)
    ):
        kind = standing.PreferOnce
    elif not said.fits(f"always? prefer {_WISHES} | always take {_WISHES}"):
        return None
    return kind(said.table, said.player, said.cards, or_any=said.has("any"))


def _keep(said: Said) -> Order | None:
    if said.fits("discard oldest") and said.is_unbroken and said.on_turn:
        order = standing.Keep(said.table, said.player, ())
        order.rank, order.public = Rank.CONDITIONAL, True
        return order
    if said.fits("always (keep card+ (discard oldest)? | discard oldest)") and said.is_one_list:
        return standing.Keep(said.table, said.player, said.cards)
    return None
