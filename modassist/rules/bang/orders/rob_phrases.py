"""Words for what a Panic!, a Cat Balou and the like are to take, and from whom."""

from modassist.errors import AmbiguousError
from modassist.orders.vocabulary import Token
from modassist.rules.bang.moves import HAND, Move, Pick
from modassist.rules.bang.orders.said import Said
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card

# `it` is the card that is played, and `loot` a card on the table.
_ROBS = (
    "play* it (take|discard|target)? from? name possessive? (take|discard|target)?"
    "      (from? his? (hand|loot))* from? (from name (possessive hand)?)?"
    "| play* it (take|discard|target)? (hand|loot) from? name (possessive hand?)?"
    "| play* it (take|discard|target)? his? loot"
    "| (take|discard) (from? name possessive? (hand|loot)? | (hand|loot) from name"
    "      (possessive hand)?) (with|play) it"
    "| play* it (force name | name force) discard (from? his? (hand|loot))?"
    "| force name discard (from? his? (hand|loot))? with it"
)


def robbery(said: Said, move: Move, target: Cowboy | None) -> Move | None:
    if said.has("table") and said.has("hand"):
        return None
    if said.has("card", "gun"):
        said = said.without("table")
    loot = [token for token in said.tokens if token.kind in ("card", "gun", "table")]
    shape = said.but([each._replace(kind="loot") if each in loot else each for each in said.tokens])
    shape = shape.without("does", *["number"] * (said.values("number") == [1]))
    if len(loot) > 1 or not shape.fits(_ROBS) or (loot and said.has("hand")):
        return None
    if not loot:
        return move._replace(target=target, pick=HAND if said.has("hand") else None)
    target = target or _holder(said, loot[0])
    pick = target and wanted_from(target, loot[0])
    if not target or not pick or _is_next_order(said, target, loot[0]):
        return None
    return move._replace(target=target, pick=pick)


def wanted_from(target: Cowboy, token: Token) -> Pick | None:
    if token.kind == "gun":
        return target.weapon and target.weapon.kind.bare
    if token.kind == "table":
        return target.table[0].kind.bare if len(target.table) == 1 else None
    return HAND if token.kind == "hand" else token.value


def _holder(said: Said, token: Token) -> Cowboy | None:
    """Whose card is meant, when nobody is named: "my Dynamite", or the only one in play."""
    if token.lead in ("my", "own"):
        return said.player
    if token.kind != "card":
        return None
    holders = [each for each in said.table.living if token.value.among(each.table)]
    return holders[0] if len(holders) == 1 else None


def _is_next_order(said: Said, target: Cowboy, loot: Token) -> bool:
    """In "Panic! Bob, Barrel" the Barrel may be Bob's, or the next card to play."""
    at = said.tokens.index(loot)
    before = said.tokens[at - 1]
    opening = before if before.kind in ("take", "discard") and not loot.after else loot
    is_his = loot.lead == "her" or before.kind in ("his", "possessive") or loot.kind != "card"
    if is_his or opening.after in ("", ":", "(") or said.tokens[at + 1 :] or opening.kind == "take":
        return False
    card: Card = loot.value
    if card.among(target.table) and card.among(said.own_cards[0]):
        raise AmbiguousError(
            f"{said.text} could mean {target.name}'s {card} or your own. Write "
            f'"{target.name}\'s {card}", or part two orders with ";".'
        )
    return bool(card.among(said.own_cards[0])) or not card.among(target.table)
