"""Taking a card from another player, or from those on offer."""

from modassist.engine import Flow, ask
from modassist.rules.bang import plays
from modassist.rules.bang.moves import Pick
from modassist.rules.bang.questions import PickFrom, Take
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card


def steal(table: BangRules, player: Cowboy, target: Cowboy, pick: Pick, why: str) -> Card:
    """The card goes to the player's hand. One from a hand is seen by those two alone."""
    shown = pick.text if isinstance(pick, Card) else None
    table.tell("stole", player=player.name, target=target.name, card=shown, why=why)
    if isinstance(pick, Card):
        target.table.remove(card := pick)
        player.hand.append(card)
    else:
        card = table.pull_blind(target)
        table.tell("lost", (target,), player=target.name, cards=[card.text], by=player.name)
        table.gain(player, [card], why)
        table.catch_up(target)
    return card


def destroy(table: BangRules, player: Cowboy, target: Cowboy, pick: Pick, why: str) -> None:
    """The card goes to the discard pile, face up."""
    if isinstance(pick, Card):
        target.table.remove(card := pick)
    else:
        card = table.pull_blind(target)
    table.discards.append(card)
    table.tell(
        "destroyed",
        player=player.name,
        target=target.name,
        card=card.text,
        place="table" if card is pick else "hand",
        why=why,
    )
    if card is not pick:
        table.catch_up(target)


def ask_pick(question: PickFrom) -> Flow[Pick | None]:
    """What the player picks; the only thing there is, without asking; or nothing."""
    move = yield from ask(question)
    if move:
        return move.pick
    choices = plays.picks(question.player, question.target)
    return choices[0] if choices and question.player.alive else None


def ask_take(question: Take) -> Flow[Card | None]:
    """The card that the player takes, unasked if there is no choice. It leaves the offer."""
    move = yield from ask(question)
    offer = question.table.on_offer
    if not offer or not question.player.alive:
        return None
    card = move.card if move and move.card else offer[0]
    offer.remove(card)
    return card
