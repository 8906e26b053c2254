"""Checks, shots, Duels and wounds."""

from collections.abc import Callable, Sequence
from itertools import cycle

from modassist.engine import Flow, ask
from modassist.rules.bang import plays
from modassist.rules.bang.answers import Dying, Respond, answers_by_itself
from modassist.rules.bang.attack import SHOT, Attack
from modassist.rules.bang.moves import PASS
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card, texts


def is_heart(rank: str, suit: str) -> bool:
    return suit == "H"


def check(
    table: BangRules, player: Cowboy, why: str, test: Callable[[str, str], bool], *, hoped: bool
) -> bool:
    """Turn the top card, and test its rank and suit. `hoped` is what the player would like."""

    def matches(card: Card) -> bool:
        return test(card.rank, table.suit_of(card))

    if (count := player.ability.check_cards) > 1:
        table.ability_fired(player)
    cards = table.off_deck(count)
    table.discards += cards
    card = next((each for each in cards if matches(each) == hoped), cards[0] if cards else None)
    matched = card is not None and matches(card)
    table.tell(
        "checked",
        player=player.name,
        why=why,
        card=card.text if card else None,
        cards=texts(cards),
        lucky=matched == hoped,
        suit=table.changed_suit(card),
    )
    return matched


def ignores(table: BangRules, target: Cowboy, by: Cowboy, name: str, cards: Sequence[Card]) -> bool:
    """Whether the target's ability keeps another player's card from touching them."""
    if target is by or not table.is_immune(target, cards):
        return False
    table.ability_fired(target)
    table.tell("ignored", player=target.name, by=by.name, name=name)
    return True


def strike(table: BangRules, attack: Attack, victims: Sequence[Cowboy]) -> Flow[None]:
    """Each victim in turn stops the attack or loses a life."""
    table.attack, attack.later = attack, list(victims)
    if attack.player:
        table.catch_up(attack.player)
    while attack.later:
        victim = attack.later.pop(0)
        if (yield from hits(table, attack, victim)):
            yield from wound(table, victim, 1, attack.player, attack.name)
    table.attack = None


def hits(table: BangRules, attack: Attack, victim: Cowboy) -> Flow[bool]:
    """Whether the attack gets through to a victim who is still in the game."""
    by = attack.player
    if by and ignores(table, victim, by, attack.name, attack.cards):
        return False
    if not (yield from defends(table, victim, attack)):
        return victim.alive
    table.tell(
        "defended", player=victim.name, by=by and by.name, name=attack.name, attack=attack.kind
    )
    return False


def defends(table: BangRules, player: Cowboy, attack: Attack) -> Flow[bool]:
    """Barrels first, and then one card at a time."""
    needed = attack.needed
    if attack.kind == SHOT:
        needed = take_cover(table, player, attack)
    while needed and (yield from answers(table, player, attack, needed)):
        needed -= 1
    return not needed


def take_cover(table: BangRules, player: Cowboy, attack: Attack) -> int:
    """Check each Barrel once. Returns how many Missed! effects are still needed."""
    needed = attack.needed
    by = attack.player
    disarmed = by and by.ability.disarms and table.working_cards(player)
    if by and disarmed and any(card.kind.barrel or card.kind.answers for card in disarmed):
        table.ability_fired(by)
    for each in table.cover(player, attack):
        if each.barrel and needed:
            if each is player.ability:
                table.ability_fired(player)
            needed -= check(table, player, each.name, is_heart, hoped=True)
    return needed


def answers(table: BangRules, player: Cowboy, attack: Attack, needed: int = 1) -> Flow[bool]:
    """Ask for one card, if the player might have one."""
    move = yield from ask(Respond(table, player, attack, needed))
    if move is None or move.card is None:
        if move:
            table.tell("passed", player=player.name, step="respond")
        return False
    card, from_hand = move.card, move.verb == "play"
    stands_in = from_hand and not answers_by_itself(card, attack)
    if stands_in:
        table.ability_fired(player)
    player.give_up(card, player.hand if from_hand else player.table)
    table.discards.append(card)
    table.tell(
        "answered",
        player=player.name,
        card=card.text,
        verb=move.verb,
        counts_as=attack.calls_for if stands_in else None,
        attack=attack.kind,
        name=attack.name,
        needed=needed - 1,
    )
    if card.kind.draws and not stands_in:
        table.draw(player, card.kind.draws, card.kind.name)
    if from_hand:
        player.ability.spent_card(table, player)
        table.catch_up(player)
    return True


def duel(table: BangRules, attack: Attack, challenger: Cowboy, target: Cowboy) -> Flow[None]:
    """They discard BANG! cards in turn, the target first; whoever stops loses a life."""
    if ignores(table, target, challenger, attack.name, attack.cards):
        return
    table.attack, attack.duellists = attack, (target, challenger)
    table.draws_held_back = True
    for player in cycle(attack.duellists):
        if not (yield from answers(table, player, attack)):
            break
    table.draws_held_back = False
    loser = player if attack.is_on() else None
    winner = loser and (target if loser is challenger else challenger)
    table.tell("duel_ended", winner=winner and winner.name, loser=loser and loser.name)
    for each in (challenger, *table.after(challenger)):
        table.catch_up(each)
    if loser:
        yield from wound(table, loser, 1, challenger, attack.name)
    table.attack = None


def wound(table: BangRules, player: Cowboy, amount: int, by: Cowboy | None, why: str) -> Flow[None]:
    """The player loses life. One who cannot be saved is left in `table.fallen`."""
    if player.ghost:
        table.tell("unharmed", player=player.name)
        return
    by = None if by is player else by
    player.life -= amount
    if player.life < 0 and table.deal.options["one_beer_saves"]:
        player.life = 0
    table.tell(
        "wounded",
        player=player.name,
        amount=amount,
        life=table.shown_life(player),
        by=by.name if by else None,
        why=why,
    )
    if player.life <= 0:
        table.save_before_beer(player)
    if player.life <= 0:
        yield from fight_for_life(table, player)
    if player.life > 0:
        player.ability.survived(table, player, amount, by)
    elif player.alive:
        table.fallen.append((player, by))


def fight_for_life(table: BangRules, player: Cowboy) -> Flow[None]:
    table.tell("dying", player=player.name, life=table.shown_life(player))
    question = Dying(table, player, table.attack)
    while move := (yield from ask(question)):
        if move == PASS:
            table.tell("passed", player=player.name, step="dying")
            break
        yield from plays.perform(table, player, move)
    if player.life > 0:
        table.tell("saved", player=player.name, life=table.shown_life(player))
