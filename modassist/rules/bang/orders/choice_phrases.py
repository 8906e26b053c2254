"""Words for choosing a character, a draw, a card on offer, a pick or a discard."""

from itertools import takewhile

from modassist.errors import AmbiguousError
from modassist.orders.vocabulary import Token
from modassist.rules.bang.moves import DRAW_DECK, DRAW_DISCARD, Move
from modassist.rules.bang.orders.base import MoveOrder, only, planned
from modassist.rules.bang.orders.choices import TakeOrder, takes_left, to_pick_from
from modassist.rules.bang.orders.clerk import in_force
from modassist.rules.bang.orders.rob_phrases import wanted_from
from modassist.rules.bang.orders.said import Said, counted
from modassist.rules.bang.orders.words import LOOSE
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card

_CARDS = "((number|times)? card times?)+"
_BY_ABILITY = "(play? ability)? (draw|take)? number?"
_LOOT = "(hand+|card|gun)"
_PICKS = (
    f"(take|discard)? from? his? {_LOOT} (from? name (possessive hand)?)?"
    f"| (take|discard)? from? name possessive? (take|discard)? from? his? {_LOOT}"
)


def character(said: Said) -> list[Move] | None:
    offered = said.player.offered
    if said.fits("(take|keep|play|prefer)* character+ (over|discard) character+"):
        kept_part = list(takewhile(lambda each: each.kind not in ("over", "discard"), said.tokens))
        said = said.but(kept_part) if len(said.values("character")) == 2 else said
    if said.fits("(take|keep|play|prefer)* character+") and len(said.values("character")) == 1:
        return [Move("choose", word=said.values("character")[0].name)]
    if _names_a_place(said) and len(offered) > said.values("nth")[0]:
        return [Move("choose", word=offered[said.values("nth")[0]].name)]
    bare = said.fits("take? name") and said.is_asked("character")
    if said.fits("copy name (possessive ability?)?") or (bare and (said.alone or said.has("take"))):
        return [Move("choose", target=said.values("name")[0])]
    return None


def _names_a_place(said: Said) -> bool:
    """As in "the second one", but not "I go first" or "First, thanks for running this"."""
    if not said.fits("(take|keep|play|prefer)* nth"):
        return False
    place = said.tokens[-1]
    is_bare = said.alone and not place.lead and not said.has("play")
    return is_bare or place.lead == "the" or " " in place.text


def draw(said: Said) -> list[Move] | None:
    if not said.is_unbroken or not (said.has("draw") or said.is_asked("draw")):
        return None
    if said.fits("(draw|take)? (number|times)? from? deck | deck draw | draw (number|times)?"):
        one = said.values("number") == [1] or (said.fits("draw") and said.is_asked("draw"))
        return None if one and not said.alone else [DRAW_DECK]
    if said.fits(f"{_BY_ABILITY} from? pile | (draw|take) number? from? discard | from discard"):
        return [DRAW_DISCARD]
    if len(names := said.values("name")) != 1:
        return _top_discard(said)
    if said.fits("name") and not said.alone:
        return None
    if said.fits(f"{_BY_ABILITY} hand? from? name (possessive hand?)?"):
        return [Move("draw", target=names[0])]
    if said.fits(f"{_BY_ABILITY} (from? name possessive? take? (card|gun) | (card|gun) from name)"):
        loot = next(token for token in said.tokens if token.kind in ("card", "gun"))
        return [Move("draw", target=names[0], pick=wanted_from(names[0], loot))]
    return None


def _top_discard(said: Said) -> list[Move] | None:
    """As in "take the Beer from the discard pile"."""
    by_name = said.fits("take card") and DRAW_DISCARD in said.player.ability.other_draws(
        said.table, said.player
    )
    fits = by_name or said.fits("(draw|take) card from (pile|discard)")
    return [DRAW_DISCARD] if fits and said.cards[0].among(said.table.discards[-1:]) else None


def take(said: Said) -> list[Move] | None:
    left = takes_left(said.table, said.player)
    if not said.is_one_list:
        return None
    if (
        said.fits("put_back card | card put_back | play card answer")
        and said.table.offer_seen_by is said.player
    ):
        return _all_but(said)
    if said.fits("take card from card") and said.cards[1].kind.name == "General Store":
        said = said.but(said.tokens[:2])
    if left and said.fits("take? card name") and said.values("name") == [said.player]:
        said = said.but([Token("take", ""), *said.all("card")])  # "Beer for me"
    orders_a_drink = said.fits("take card") and "ll have" in said.tokens[0].text
    if orders_a_drink and not left and said.cards[0].kind.name == "Beer":
        return None if said.earlier else [Move("play", said.cards[0])]  # "I'll have a Beer"
    if not said.fits(f"(take|keep)? {_CARDS}" if left else "take card"):
        return None
    cards = counted(said) or []
    if not said.has("take", "keep"):
        sent = sum(order.slot == "take" for order in in_force(said.earlier))
        # A bare card is a pick unless it could as well be the next play.
        if sent >= left and said.on_turn:
            _refuse_a_second_choice(said, cards)
            return None
    return [Move("take", card) for card in cards] if len(cards) <= max(left, 1) else None


def _refuse_a_second_choice(said: Said, cards: list[Card]) -> None:
    """In "Barrel, Beer" with both on offer, the Beer may be a wish or the next play."""
    last = said.earlier[-1] if said.earlier else None
    if not (isinstance(last, TakeOrder) and last.move.card and cards):
        return
    if cards[0].among(said.table.on_offer) and cards[0].kind is not last.move.card.kind:
        raise AmbiguousError(
            f'{said.text} could be a second choice or a play. Send "play {cards[0]}" to play it, '
            f'or "prefer {last.move.card}, {cards[0]}".'
        )


def _all_but(said: Said) -> list[Move] | None:
    """Kit Carlson names the card that goes back. It gives the picks that he has yet to send."""
    offer = list(said.table.on_offer)
    sent = [order.move.card for order in only(TakeOrder, in_force(said.earlier))]
    for card in [*sent, *said.cards]:
        if not (found := card and card.among(offer)):
            return None
        offer.remove(found)
    return [Move("take", card) for card in offer]


def kept(said: Said) -> list[Move] | None:
    """After `end`, "keep Beer and Duel" discards the others, if that leaves just the limit."""
    if not said.is_one_list or not said.fits(f"keep {_CARDS} (later | discard oldest)?"):
        return None
    with planned(said.table, said.player, in_force(said.earlier)) as plan:
        rest, excess = said.player.hand, plan.excess()
    for card in counted(said) or ():
        if not (found := card.among(rest)):
            return None
        rest.remove(found)
    if said.on_turn and plan.ended and len(rest) == excess:
        return [Move("discard", card) for card in rest]
    is_remark = said.has("later") and not plan.ended
    return [] if said.is_attacked or is_remark else None


def just_taken(said: Said) -> list[Move] | None:
    """As in "take the Barrel and play it"."""
    last = said.earlier[-1] if said.earlier else None
    if not said.fits("play_it") or not isinstance(last, MoveOrder):
        return None
    card = last.move.card if isinstance(last, TakeOrder) else last.move.pick
    return [Move("play", card)] if isinstance(card, Card) else None


def pick(said: Said) -> tuple[Move, Cowboy | None] | None:
    """The pick, and whose card it is if the clause says so."""
    targets = to_pick_from(said.table, said.player, in_force(said.earlier))
    names = said.values("name")
    if not targets or len(names) > 1 or not said.is_unbroken or not said.fits(_PICKS):
        return None
    loot = next(token for token in said.tokens if token.kind in ("hand", "card", "gun"))
    if loot.kind == "card":
        held = loot.value.among(said.own_cards[0])
        if not any(loot.value.among(each.table) for each in names or targets):
            return None
        if held and not said.has("take", "possessive", "from", "his") and not said.alone:
            return None  # it may be the next card to play or discard
    wanted = wanted_from(names[0] if names else targets[0], loot)
    return (Move("pick", pick=wanted), names[0] if names else None) if wanted else None


def discard(said: Said) -> list[Move] | None:
    asked = said.is_asked("discard")
    listing = f"discard? {_CARDS} to_discard?" if asked else f"discard {_CARDS}"
    if not said.is_one_list or not said.fits(listing):
        return None
    ended = asked or any(order.text == "end" for order in said.earlier)
    if said.tokens[0].value == LOOSE and not ended:
        return None  # "drop a Barrel" puts it down as often as it throws it away
    return [Move("discard", card) for card in counted(said) or ()] or None
