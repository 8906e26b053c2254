"""What the moderator can put right in Cash 'n Guns."""

from collections.abc import Callable

from modassist.engine import Interruption, Words
from modassist.engine.notation import quote
from modassist.errors import IllegalError
from modassist.rules.cash_n_guns import loot
from modassist.rules.cash_n_guns.flow import receive
from modassist.rules.cash_n_guns.moves import loot_card
from modassist.rules.cash_n_guns.state import BANG, CLICK, FATAL_WOUNDS, Robber, Warehouse

FORMS = (
    "wounds NAME N",
    "bangs NAME N",
    "move CARD from NAME|table|deck|discard to NAME|table|deck|discard",
    "godfather NAME",
    "reshuffle",
    "drop NAME",
)
PILES = ("table", "deck", "discard")


def read_ruling(table: Warehouse, words: Words[Robber]) -> Interruption | None:
    verb = words.take(*_RULINGS)
    return _RULINGS[verb](table, words) if verb else None


def _in_the_game(words: Words[Robber]) -> Robber:
    player = words.player()
    if not player.playing:
        raise IllegalError(f"{player.name} is out of the game. To bring them back, use undo.")
    return player


def _wounds(table: Warehouse, words: Words[Robber]) -> Interruption:
    player, wounds = _in_the_game(words), words.number()
    if wounds > FATAL_WOUNDS:
        raise IllegalError(f"Wounds go from 0 to {FATAL_WOUNDS}, which kills.")

    def effect() -> None:
        player.wounds, player.alive = wounds, wounds < FATAL_WOUNDS
        player.standing &= player.alive
        table.tell("ruled_wounds", player=player.name, wounds=wounds, alive=player.alive)

    # A name may end in a number, so it goes in quotes before one.
    return Interruption(f"wounds {quote(player.name)} {wounds}", effect)


def _bangs(table: Warehouse, words: Words[Robber]) -> Interruption:
    player, bangs = _in_the_game(words), words.number()
    cards = player.hand.total()
    if bangs > cards:
        raise IllegalError(f"{player.name} has only {cards} cards in hand.")

    def effect() -> None:
        player.hand[BANG], player.hand[CLICK] = bangs, cards - bangs
        table.tell("ruled_bangs", (player,), player=player.name, bang=bangs, click=cards - bangs)

    return Interruption(f"bangs {quote(player.name)} {bangs}", effect)


def _move(table: Warehouse, words: Words[Robber]) -> Interruption:
    card = loot_card(words)
    if card == loot.GODFATHER:
        raise IllegalError('To move the Godfather card, rule "godfather NAME".')
    words.expect("from")
    source = words.take(*PILES) or words.player()
    words.expect("to")
    target = words.take(*PILES) or _in_the_game(words)
    piles = {"table": table.on_offer, "deck": table.deck, "discard": table.discards}
    cards = piles[source] if isinstance(source, str) else source.loot
    if card not in cards:
        raise IllegalError(f"There is no {card} to take from {source}.")

    def effect() -> None:
        cards.remove(card)
        table.tell("ruled_move", card=card, source=_place(source), target=_place(target))
        if isinstance(target, Robber):
            receive(table, target, card)
        else:
            piles[target].append(card)

    return Interruption(f"move {card} from {source} to {target}", effect)


def _place(place: str | Robber) -> dict[str, str | None]:
    if isinstance(place, str):
        return {"pile": place, "player": None}
    return {"pile": None, "player": place.name}


def _godfather(table: Warehouse, words: Words[Robber]) -> Interruption:
    player = _in_the_game(words)
    if table.question and table.question.step == "redirect":
        raise IllegalError("The Godfather is deciding. Rule this after the redirect, or undo.")

    def effect() -> None:
        table.godfather = player
        table.heir = table.heir and player
        table.tell("ruled_godfather", player=player.name)

    return Interruption(f"godfather {player}", effect)


def _reshuffle(table: Warehouse, words: Words[Robber]) -> Interruption:
    def effect() -> None:
        table.shuffler.shuffle(table.deck)
        table.tell("reshuffled_by_ruling")

    return Interruption("reshuffle", effect)


def _drop(table: Warehouse, words: Words[Robber]) -> Interruption:
    """The player hides for the rest of the round, and counts as dead after it."""
    player = _in_the_game(words)

    def effect() -> None:
        player.dropped, player.standing, player.target = True, False, None
        table.tell("dropped", player=player.name)

    return Interruption(f"drop {player}", effect)


_RULINGS: dict[str, Callable[[Warehouse, Words[Robber]], Interruption]] = {
    "wounds": _wounds,
    "bangs": _bangs,
    "move": _move,
    "godfather": _godfather,
    "reshuffle": _reshuffle,
    "drop": _drop,
}
