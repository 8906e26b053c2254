"""The cards, corners and characters that a form can name, and what a loose word stands for."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from unicodedata import combining, normalize

from modassist.engine import Viewer, fold
from modassist.orders.order import Aliases, Order
from modassist.rules.bang import actions, roles
from modassist.rules.bang.catalogue import CHARACTERS, KINDS
from modassist.rules.bang.orders import plans
from modassist.rules.bang.orders.base import looking_ahead
from modassist.rules.bang.orders.branches import attacks
from modassist.rules.bang.orders.fight import facing
from modassist.rules.bang.questions import ChooseCharacter
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import NOBODY, RANKS, SUITS, Action, Card, Character, Kind

_SUIT_SIGNS = {"S": "♠♤", "H": "♥♡❤", "D": "♦♢", "C": "♣♧"}
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_THE_SHERIFF = ("the Sheriff", "Sheriff", "the Sherriff", "Sherriff", "the Sherrif", "Sherrif")
_VAGUE = ("the", "El", "Kid", "Black", "Tequila", "Star")
"""Parts of characters' names that do not stand for the character by themselves."""
GUN, IN_PLAY = "a gun", "a card in play"


def slots() -> dict[str, list[str]]:
    def effect(kind: Kind) -> Action:
        return kind.use or kind.action or Action()

    tests: dict[str, Callable[[Kind], object]] = {
        "card": lambda kind: True,
        "aimed": lambda kind: effect(kind).aimed or kind.name == "Missed!",  # for Calamity Janet
        "attack": lambda kind: effect(kind).attacks,
        "drink": lambda kind: effect(kind).heals,
        "drawing": lambda kind: isinstance(effect(kind), actions.Draw),
        "robbery": lambda kind: effect(kind).picks,
        "costly": lambda kind: effect(kind).cost,
        "weapon": lambda kind: kind.reach,
        "lasting": lambda kind: kind.action and kind.action.stays,
        "answer": lambda kind: kind.answers,
    }
    by_kind = {slot: [kind.name for kind in KINDS if test(kind)] for slot, test in tests.items()}
    named = {kind.name.strip("!").lower().split()[-1]: [kind.name] for kind in KINDS}
    corners = [rank + suit for rank in RANKS for suit in SUITS]
    characters = [character.name for character in CHARACTERS]
    return named | by_kind | {"corner": corners, "character": characters}


def spellings() -> dict[str, list[str]]:
    cards = {kind.name: [kind.name.strip("!"), *kind.other_names] for kind in KINDS}
    characters = {character.name: _names_of(character) for character in CHARACTERS}
    return cards | characters | dict(_corners())


def _corners() -> Iterator[tuple[str, list[str]]]:
    """6♥, ♥6, 6 of hearts, six hearts."""
    for suit, word in SUITS.items():
        signs = _SUIT_SIGNS[suit]
        for rank, spelt in zip(RANKS, _RANK_WORDS.split(), strict=True):
            names = [
                f"{r} {of}{s}"
                for r in (rank, spelt)
                for of in ("", "of ")
                for s in (word, word[:-1])
            ]
            yield (
                rank + suit,
                [*names, *(f"{a} {b}" for s in signs for a, b in ((rank, s), (s, rank)))],
            )


def _names_of(character: Character) -> list[str]:
    """In full, and each word that can stand for it: "Slab the Killer", "Slab", "Killer"."""
    plain = "".join(each for each in normalize("NFKD", character.name) if not combining(each))
    parts = [part for part in (*character.name.split(), *plain.split()) if part not in _VAGUE]
    return list(dict.fromkeys([character.name, plain, f"{plain[0]}. {parts[-1]}", *parts]))


def nicknames(table: BangRules, sender: Cowboy) -> Aliases:
    """Characters are words while they are being chosen. After that they name players."""
    viewer = Viewer.of(sender)
    return {
        player: _nicknames(
            player.character if table.knows_character(viewer, player) else NOBODY,
            _titles(table, sender, player),
            tuple(each.name for each in table.players if each is not player),
        )
        for player in table.players
        if not isinstance(table.question, ChooseCharacter)
    }


def _titles(table: BangRules, sender: Cowboy, player: Cowboy) -> tuple[str, ...]:
    """What the player can be called by a role that is open from the start."""
    if player.role == roles.SHERIFF:
        return _THE_SHERIFF
    if table.leading_role == roles.SHERIFF:
        return ()
    role = player.role.capitalize()
    return (f"the {role}", role, *(["my target"] if table.target_of(sender) is player else []))


@lru_cache(maxsize=200)
def _nicknames(
    character: Character, titles: tuple[str, ...], others: tuple[str, ...]
) -> Sequence[str]:
    names = [] if character is NOBODY else _names_of(character)
    # "Sam" must not mean Vulture Sam while Samantha is playing.
    taken = "\n".join(map(fold, others))
    return [name for name in (*names, *titles) if fold(name) not in taken]


def choices(
    table: BangRules, player: Cowboy, role: str, value: str, earlier: Sequence[Order]
) -> Sequence[str]:
    """See the top of `orders.toml` for the roles."""
    others = [each for each in table.living if each is not player]
    if role == "holder":
        return [value] if value else [each.token for each in table.living]
    if role == "below":
        return [str(int(value) - 1)]
    if role == "nth":
        return [each.name for each in player.offered[int(value) :][:1]]
    if not _fits(table, player, role, value, earlier):
        return []
    if role == "loot" and value in (GUN, IN_PLAY):
        return list(
            dict.fromkeys(c.kind.name for each in others for c in _named(value, each.table))
        )
    if role not in ("card", "cost", "wish", "fitted", "spare") or value in ("", "any"):
        return [value]
    with looking_ahead(table, player, earlier):
        hand, in_play = player.hand, player.table
    if role in ("fitted", "spare"):
        is_spare = role == "spare" and value != GUN and _named(value, hand)
        return [value] if (value == GUN or _named(value, in_play)) and not is_spare else []
    if value == GUN:
        return [card.kind.name for card in _named(value, hand)]
    name, _, corner = value.rpartition(" ")
    if corner in SUITS or (not name and corner[-1] in SUITS and corner[:-1] in RANKS):
        on_offer = table.on_offer if table.offer_seen_by in (None, player) else ()
        in_sight = _named(name, [*on_offer, *hand, *in_play])
        return list(dict.fromkeys(c.text for c in in_sight if c.text.endswith(corner))) or [value]
    return [value]


def _fits(
    table: BangRules, player: Cowboy, role: str, value: str, earlier: Sequence[Order]
) -> bool:
    """Some roles take only the value that fits the situation."""
    attack = table.attack
    match role:
        case "own":
            return value == player.token
        case "one":
            return value == "1"
        case "next":
            return value == table.next_to_play(player)[0].token
        case "attacker":
            rivals = [attack.player, *attack.duellists] if attack else []
            return any(each and each.token == value for each in rivals)
        case "victim":
            steps = (e.order.move for e in plans.queue(earlier, plans.slot_being_planned(earlier)))
            aimed_at = [move.target for move in steps if attacks(player, move)]
            facing_it = [e for e in table.living if e is not player and facing(table.question, e)]
            return any(last and last.token == value for last in (aimed_at or facing_it)[-1:])
        case "threat":
            return attack is not None and attack.name == value
        case "top":
            return bool(_named(value, table.discards[-1:]))
    return role != "lacked" or _is_the_only_answer(table, player, value)


def _named(value: str, cards: Sequence[Card]) -> list[Card]:
    if value == GUN:
        return [card for card in cards if card.kind.reach]
    return [card for card in cards if value in ("", IN_PLAY, card.kind.name, card.text)]


def _is_the_only_answer(table: BangRules, player: Cowboy, name: str) -> bool:
    """ "No Missed!" does not turn down the Iron Plate that would do as well."""
    if (question := facing(table.question, player)) is None:
        return name == "Beer"
    held = {move.card.kind.name for move in question.moves(player) if move.card}
    return name == "Dodge" or (name == question.attack.calls_for and held <= {name})
