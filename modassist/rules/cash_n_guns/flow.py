"""The rules, in the order of the rulebook."""

from collections import Counter

from modassist.engine import Flow, ask
from modassist.errors import IllegalError
from modassist.rules.cash_n_guns import loot
from modassist.rules.cash_n_guns.moves import STAND
from modassist.rules.cash_n_guns.questions import Aim, Hide, Pick, Reaim, Redirect
from modassist.rules.cash_n_guns.state import (
    BANG,
    CLICK,
    FATAL_WOUNDS,
    LOOT_PER_ROUND,
    ROUNDS,
    Robber,
    Warehouse,
)


def play_game(table: Warehouse) -> Flow[None]:
    while True:
        show_loot(table)
        yield from take_aim(table)
        yield from redirect(table)
        yield from shoot_out(table)
        yield from share_loot(table)
        clear_up(table)
        if table.round == ROUNDS or len(table.living()) < 2:
            score(table)
        table.round += 1


def show_loot(table: Warehouse) -> None:
    carried = list(table.on_offer)
    table.on_offer += [*table.deck[:LOOT_PER_ROUND], loot.GODFATHER]
    del table.deck[:LOOT_PER_ROUND]
    table.tell(
        "round_began",
        round=table.round,
        godfather=table.godfather.name,
        loot=list(table.on_offer),
        carried=carried,
    )


def take_aim(table: Warehouse) -> Flow[None]:
    """Everyone loads a card and aims. The aims are shown, and the cards are not."""
    aims = yield Aim(table)
    for player in filter(aims.__contains__, table.players):
        _, target, card = aims[player]
        player.target, player.card = target, card
        player.hand[card] -= 1
        table.tell("loaded", (player,), player=player.name, target=target.name, card=card)
    shown = {each.name: each.target.name for each in table.players if each.target}
    table.tell("aimed", round=table.round, aims=shown)


def redirect(table: Warehouse) -> Flow[None]:
    """The Godfather may make one other player aim somewhere else."""
    godfather = table.godfather
    order = yield from ask(Redirect(table, godfather))
    if order is None:
        return
    if (player := order.target) is None:
        table.tell("not_redirected", godfather=godfather.name)
        return
    old = player.target.name if player.target else None
    table.tell("redirected", godfather=godfather.name, player=player.name, target=old)
    new_aim = yield from ask(Reaim(table, player))
    if new_aim and new_aim.target:
        player.target = new_aim.target
        table.tell("reaimed", player=player.name, old=old, target=new_aim.target.name)


def shoot_out(table: Warehouse) -> Flow[None]:
    """Those who stand fire at once. Whoever is hit is out for the round."""
    choices = yield Hide(table)
    standing = [player for player in table.players if choices.get(player) == STAND]
    table.tell(
        "shoot_out",
        round=table.round,
        hid=[player.name for player in table.living() if player not in standing],
        stood=[player.name for player in standing],
        left=[player.name for player in table.living() if player.dropped],
    )
    hits = Counter(fire(table, player, standing) for player in standing)
    for player in standing:
        player.standing = not hits[player]
        if hits[player]:
            player.wounds += hits[player]
            player.alive = player.wounds < FATAL_WOUNDS
            kind = "wounded" if player.alive else "killed"
            table.tell(kind, player=player.name, hits=hits[player], wounds=player.wounds)


def fire(table: Warehouse, player: Robber, standing: list[Robber]) -> Robber | None:
    """Show the player's card. Returns whoever it hits."""
    if (target := player.target) is None:
        return None
    wasted = target not in standing
    shown = not wasted or table.deal.options["show_wasted_cards"]
    card = player.card if shown else None
    player.shown.update([card] if card else [])
    table.tell("fired", player=player.name, target=target.name, card=card, wasted=wasted)
    return target if player.card == BANG and not wasted else None


def share_loot(table: Warehouse) -> Flow[None]:
    """From the Godfather on, those still standing pick round and round until all is gone."""
    table.pickers = [each for each in table.clockwise_from(table.godfather) if each.standing]
    if table.pickers:
        table.tell("sharing", round=table.round, pickers=[each.name for each in table.pickers])
    while table.on_offer and table.pickers:
        player = table.pickers[0]
        pick = yield from ask(Pick(table, player))
        if player.playing:
            card = pick.card if pick and pick.card else loot.best(table.on_offer, player.loot)
            table.on_offer.remove(card)
            table.tell("took", player=player.name, card=card, asked=pick is not None)
            receive(table, player, card)
        table.pickers = [each for each in (*table.pickers[1:], player) if each.playing]


def receive(table: Warehouse, player: Robber, card: str) -> None:
    if card == loot.GODFATHER:
        table.heir = player
    elif card == loot.CLIP:
        table.discards.append(card)
        worked = player.hand[CLICK] > 0
        if worked:
            player.hand[CLICK] -= 1
            player.hand[BANG] += 1
        table.tell("clip", (player,), player=player.name, worked=worked)
    else:
        player.loot.append(card)
        if card == loot.FIRST_AID and table.deal.options["first_aid"] == "all":
            heal(table, player)


def heal_fault(player: Robber) -> IllegalError | None:
    if not player.playing:
        return IllegalError("You are out of the game, and past healing.")
    if loot.FIRST_AID not in player.loot:
        return IllegalError("You have no first aid kit.")
    return None if player.wounds else IllegalError("You have no wound to heal.")


def heal(table: Warehouse, player: Robber) -> None:
    player.loot.remove(loot.FIRST_AID)
    table.discards.append(loot.FIRST_AID)
    healed = player.wounds if table.deal.options["first_aid"] == "all" else 1
    player.wounds -= healed
    table.tell("healed", player=player.name, healed=healed, wounds=player.wounds)


def clear_up(table: Warehouse) -> None:
    """Deal with unclaimed loot, lower the guns, and settle who is Godfather."""
    left = [card for card in table.on_offer if card != loot.GODFATHER]
    carried = table.deal.options["unclaimed_loot"] == "carry"
    if table.on_offer:
        table.tell("unclaimed", loot=left, carried=carried)
    table.on_offer = left if carried else []
    table.discards += [] if carried else left
    for player in table.players:
        player.alive = player.playing
        player.target, player.card, player.standing = None, None, False
    crown(table, table.heir or table.godfather)
    table.heir, table.pickers = None, []


def crown(table: Warehouse, player: Robber) -> None:
    """A dead Godfather's card passes to the next living player clockwise."""
    table.godfather = next((each for each in table.clockwise_from(player) if each.alive), player)
    if table.godfather is not player:
        table.tell("succeeded", old=player.name, godfather=table.godfather.name)


def score(table: Warehouse) -> None:
    """The richest living player wins. A tie goes to the more wounded, and is otherwise shared."""
    living = table.living()
    award_diamond_bonus(table, living)
    top = max(((player.worth, player.wounds) for player in living), default=None)
    table.finish(player for player in living if (player.worth, player.wounds) == top)


def award_diamond_bonus(table: Warehouse, living: list[Robber]) -> None:
    bonus = table.deal.options["diamond_bonus"]
    diamonds = {each: sum(card in loot.DIAMONDS for card in each.loot) for each in living}
    most = max(diamonds.values(), default=0)
    leaders = [player for player in living if diamonds[player] == most]
    if not bonus or not most:
        return
    if len(leaders) == 1:
        leaders[0].bonus = bonus
    names = [player.name for player in leaders]
    table.tell("diamond_bonus", players=names, diamonds=most, bonus=bonus, tied=len(names) > 1)
