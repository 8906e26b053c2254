"""What the moderator can put right in BANG!. Each ruling is safe at any open question."""

from collections.abc import Callable
from typing import NamedTuple

from modassist.engine import Flow, Interruption, View, Words
from modassist.engine.notation import quote
from modassist.errors import IllegalError
from modassist.rules.bang import death
from modassist.rules.bang.names import event_named
from modassist.rules.bang.notation import read_card
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.setup import needs_option, table_fault
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import NO_EVENT, Card, Modifier

_PLACE = "NAME [hand|table]|deck|discard"
FORMS = (
    "life NAME N",
    f"move CARD|top from {_PLACE} to {_PLACE}",
    "reshuffle [with discard]",
    "drop NAME",
)
EVENT_FORMS = ("event CARD|none", "next event CARD")


def read_ruling(table: BangRules, words: Words[Cowboy]) -> Interruption | None:
    rulings = _RULINGS | _EVENT_RULINGS if table.event_pile.box else _RULINGS
    verb = words.take(*rulings)
    return rulings[verb](table, words) if verb else None


def _in_the_game(words: Words[Cowboy]) -> Cowboy:
    _check_is_in(player := words.player())
    return player


def _check_is_in(player: Cowboy) -> None:
    if not player.alive:
        raise IllegalError(f"{player.name} is out of the game. To bring them back, use undo.")


def _life(table: BangRules, words: Words[Cowboy]) -> Interruption:
    player, life = _in_the_game(words), words.number()
    if player.offered:
        raise IllegalError(f"{player.name}'s life is not settled until the characters are chosen.")
    if player.ghost:
        raise IllegalError(f"{player.name} is a ghost, and has no life.")
    if not life:
        raise IllegalError(f'To put {player.name} out of the game, rule "drop {player}".')
    if life > (most := table.heal_ceiling(player, None)):
        raise IllegalError(f"{player.name} can have at most {most} life.")

    def effect() -> None:
        player.life = life
        table.tell("ruled_life", player=player.name, life=table.shown_life(player))

    # A name may end in a number, so it goes in quotes before one.
    return Interruption(f"life {quote(player.name)} {life}", effect)


class _Place(NamedTuple):
    pile: str
    owner: Cowboy | None
    cards: list[Card]

    def __str__(self) -> str:
        return f"{self.owner} {self.pile}" if self.owner else self.pile

    @property
    def face_up(self) -> bool:
        return self.pile in ("table", "discard")

    def facts(self) -> View:
        return {"pile": self.pile, "player": self.owner.name if self.owner else None}


def _places(table: BangRules, words: Words[Cowboy]) -> list[_Place]:
    """What the words can mean. A name alone is the hand, and failing that the table."""
    if pile := words.take("deck", "discard"):
        return [_Place(pile, None, table.deck if pile == "deck" else table.discards)]
    player = _in_the_game(words)
    both = [_Place("hand", player, player.hand), _Place("table", player, player.table)]
    pile = words.take("hand", "table")
    return [place for place in both if pile in (None, place.pile)]


def _find(wanted: Card | None, places: list[_Place]) -> tuple[_Place, Card]:
    for place in places:
        if wanted is None and place.owner:
            raise IllegalError('"top" is for the deck and the discard pile. Name the card.')
        cards = place.cards if place.owner else place.cards[::-1]
        if card := (wanted.among(cards) if wanted else next(iter(cards), None)):
            return place, card
    owner = places[0].owner
    where = " or ".join(place.pile for place in places)
    whose = f"{owner.name}'s" if owner else "the"
    raise IllegalError(f"There is no {wanted or 'card'} in {whose} {where}.")


def _move(table: BangRules, words: Words[Cowboy]) -> Interruption:
    wanted = None if words.take("top") else read_card(words, "from")
    words.expect("from")
    source, card = _find(wanted, _places(table, words))
    words.expect("to")
    target = _places(table, words)[0]
    if target.owner and target.cards is source.cards:
        raise IllegalError(f"{card.kind.name} is there already.")
    holder = target.owner if target.pile == "table" else None
    if holder and (problem := table_fault(table, holder, card)):
        raise IllegalError(problem)

    def effect() -> None:
        # Of two twins in a pile, the upper one goes.
        del source.cards[max(at for at, each in enumerate(source.cards) if each is card)]
        target.cards.append(card)
        if holder and card in holder.fresh:
            holder.fresh.remove(card)
        _tell_of_move(table, card, source, target)
        if source.owner:
            table.catch_up(source.owner)

    # The moderator who moves the top card unseen is not shown it.
    return Interruption(f"move {card if wanted else 'top'} from {source} to {target}", effect)


def _tell_of_move(table: BangRules, card: Card, source: _Place, target: _Place) -> None:
    shown = card.text if source.face_up or target.face_up else None
    table.tell("ruled_move", card=shown, source=source.facts(), target=target.facts())
    if shown and source.pile == "hand" and source.owner and source.owner.shown is card:
        source.owner.shown = None
    if not shown and (loser := source.owner):
        table.tell("lost", (loser,), player=loser.name, cards=[card.text], by=None)
    if not shown and (gainer := target.owner):
        table.tell("gained", (gainer,), player=gainer.name, cards=[card.text], why="ruling")


def _reshuffle(table: BangRules, words: Words[Cowboy]) -> Interruption:
    with_discards = bool(words.take("with") and words.expect("discard", "discards"))

    def effect() -> None:
        if with_discards:
            table.deck += table.discards
            table.discards.clear()
        table.shuffler.shuffle(table.deck)
        table.event_pile.shuffle_unseen()
        table.tell("reshuffled_by_ruling", with_discards=with_discards)

    return Interruption("reshuffle with discard" if with_discards else "reshuffle", effect)


def _drop(table: BangRules, words: Words[Cowboy]) -> Interruption:
    player = words.player()
    # Wider than `may_return`, so that every such ruling in a stored game still replays.
    pile = table.event_pile
    events = (each for each in pile.box if pile.cards and each not in pile.gone)
    if not (player.alive or player.dropped) and any(e.brings_back(table, player) for e in events):
        return Interruption(f"drop {player}", lambda: _keep_out(table, player))
    _check_is_in(player)
    fallen = [each for each, _ in table.fallen if each.life <= 0]
    left = [each for each in table.living if each is not player and each not in fallen]
    if table.winners_among(left) is not None:
        raise IllegalError(
            f"Dropping {player.name} would end the game. Find a substitute and use `replace`, "
            f'or rule "autopilot {player}".'
        )

    def effect() -> Flow[None]:
        _keep_out(table, player)
        return death.eliminate(table, [(player, None)])

    return Interruption(f"drop {player}", effect)


def _keep_out(table: BangRules, player: Cowboy) -> None:
    player.dropped = True
    table.tell("dropped", player=player.name)


def _read_event(table: BangRules, words: Words[Cowboy]) -> Modifier:
    event = event_named(words.free_text())
    if event is table.modifier:
        raise IllegalError(
            "No event is in force." if event is NO_EVENT else f"{event} is in force."
        )
    if event not in (*table.event_pile.box, NO_EVENT):
        raise IllegalError(needs_option(event))
    return event


def _event(table: BangRules, words: Words[Cowboy]) -> Interruption:
    event = _read_event(table, words)
    if table.question and table.question.step not in ("play", "discard"):
        raise IllegalError(
            "The event in force can be changed only while a player plays or discards."
        )

    def effect() -> None:
        table.put_in_force(event)
        table.event_pile.lay(table.event_pile.cards, event)
        table.tell("ruled_event", name=event.name, text=event.text, is_next=False)
        for player in table.living:
            table.catch_up(player)

    return Interruption(f"event {event}", effect)


def _next_event(table: BangRules, words: Words[Cowboy]) -> Interruption:
    words.expect("event")
    event, pile = _read_event(table, words), table.event_pile
    if event is NO_EVENT or table.modifier.is_last:
        raise IllegalError("The pile ends with a last card, which stays for the rest of the game.")

    def effect() -> None:
        pile.lay([event, *pile.cards], table.modifier)
        pile.gone = [each for each in pile.gone if each is not event]
        table.tell("ruled_event", name=event.name, text=event.text, is_next=True)

    return Interruption(f"next event {event}", effect)


_EVENT_RULINGS = {"event": _event, "next": _next_event}


_RULINGS: dict[str, Callable[[BangRules, Words[Cowboy]], Interruption]] = {
    "life": _life,
    "move": _move,
    "reshuffle": _reshuffle,
    "drop": _drop,
}
