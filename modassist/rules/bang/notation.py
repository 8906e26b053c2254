"""Reads the strict notation of moves."""

from collections.abc import Sequence

from modassist.engine import Words
from modassist.engine.notation import unquote
from modassist.errors import UnreadableError
from modassist.rules.bang.catalogue import KINDS
from modassist.rules.bang.moves import DRAW_DECK, DRAW_DISCARD, END, HAND, PASS, Move, Pick
from modassist.rules.bang.names import AS_WRITTEN, card_named, find_character, no_such_character
from modassist.rules.bang.state import Cowboy, Town
from modassist.rules.bang.units import Card

VERBS = ("play", "use", "ability", "end", "pass", "discard", "take", "pick", "draw", "choose")
WORDS = frozenset(
    ("at", "pick", "with", "from", "to", "hand", "table", "deck", "discard", "bang", "missed")
) | {kind.name.lower() for kind in KINDS if " " not in kind.name}

_NAMELESS = {
    str(move): move for move in (END, PASS, DRAW_DECK, DRAW_DISCARD, Move("pick", pick=HAND))
}
"""Moves that read the same at every table."""


def read_quickly(table: Town, text: str) -> Move | None:
    """The commonest moves, if they are spelt just as the history spells them; otherwise None.

    Every command replays the whole game, and `read_move` would take a fifth of that time.
    """
    if move := _NAMELESS.get(text):
        return move
    verb, _, rest = text.partition(" ")
    card_text, is_aimed, name = rest.partition(" at ")
    if (card := AS_WRITTEN.get(card_text)) is None:
        return None
    if not is_aimed:
        return Move(verb, card) if verb in ("play", "use", "discard", "take") else None
    target = table.roster.get(name)
    if verb in ("play", "use") and target and target.token == name:
        return Move(verb, card, target)
    return None


def read_move(table: Town, words: Words[Cowboy], verbs: Sequence[str]) -> Move:
    match verb := words.expect(*verbs):
        case "play" | "use" | "ability":
            card = None if verb == "ability" else read_card(words, "at", "pick", "with")
            return _read_play(words, verb, card)
        case "discard" | "take":
            return Move(verb, read_card(words))
        case "pick":
            return Move(verb, pick=_read_pick(words))
        case "draw":
            if pile := words.take("deck", "discard") or (
                table.event_pile.box and words.take("none")
            ):
                return Move(verb, word=pile)
            return Move(verb, None, words.player(), words.take("pick") and _read_pick(words))
        case "choose":
            return _read_choice(table, words.free_text())
    for event in table.event_pile.box:
        if event.verb == verb and event.verb_is_aimed:
            return Move(verb, target=words.player())
        if event.verb == verb and event.words:
            return Move(verb, word=words.expect(*event.words))
    return Move(verb)


def read_card(words: Words[Cowboy], *stops: str) -> Card:
    if not (text := words.until(",", *stops)):
        raise words.lacks("a card")
    return card_named(text)


def _read_pick(words: Words[Cowboy]) -> Pick:
    return words.take(HAND) or read_card(words, "at", "with")


def _read_play(words: Words[Cowboy], verb: str, card: Card | None) -> Move:
    target: Cowboy | None = None
    pick: Pick | None = None
    cost: list[Card] = []
    while words:
        if not target and words.take("at"):
            target = words.player()
        elif not pick and words.take("pick"):
            pick = _read_pick(words)
        elif words.take("," if cost else "with"):
            cost.append(read_card(words, "at", "pick"))
        else:
            break
    return Move(verb, card, target, pick, tuple(cost))


def _read_choice(table: Town, text: str) -> Move:
    """A player may be called after a character, so the question says which is meant."""
    player, character = table.roster.get(unquote(text)), find_character(text)
    if not player and not character:
        raise UnreadableError(f"{no_such_character(text)} No player has that name either.")
    return Move("choose", target=player, word=character.name if character else "")
