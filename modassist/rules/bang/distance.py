"""Distance and reach: as they are, and as a viewer knows them."""

from modassist.engine import PUBLIC, Viewer
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import NOBODY, WEAPON_REACH, Action, Character, Perks

Distances = dict[Cowboy, dict[Cowboy, int]]


def known_ability(table: BangRules, viewer: Viewer, player: Cowboy) -> Character:
    return player.ability if table.knows_character(viewer, player) else NOBODY


def distance(table: BangRules, player: Cowboy, target: Cowboy, viewer: Viewer) -> int:
    """From one living player to another, on the first one's turn, as far as the viewer knows."""
    own, theirs = known_ability(table, viewer, player), known_ability(table, viewer, target)
    return _measure(table, player, target, own, theirs)


def between_all(table: BangRules, viewer: Viewer) -> Distances:
    """`distance` from each living player to each other one, in the order of the circle."""
    known = {each: known_ability(table, viewer, each) for each in table.circle if each.alive}
    return {
        player: {
            target: _measure(table, player, target, own, theirs)
            for target, theirs in known.items()
            if target is not player
        }
        for player, own in known.items()
    }


def _measure(
    table: BangRules, player: Cowboy, target: Cowboy, own: Character, theirs: Character
) -> int:
    modifier = table.modifier
    one_way = abs(player.place - target.place)
    other_way = len(table.living) - one_way
    steps = (one_way if one_way < other_way else other_way) if modifier.seats_count else 1
    steps += theirs.farther - own.nearer
    if modifier.table_cards_work:
        for card in player.table:
            steps -= card.kind.nearer
        for card in () if own.disarms else target.table:
            steps += card.kind.farther
    return steps if steps > 1 else 1


def modifiers(table: BangRules, player: Cowboy, target: Cowboy, viewer: Viewer) -> list[str]:
    """The names of the cards and characters that go into `distance`."""
    own = known_ability(table, viewer, player)
    theirs: list[Perks] = [] if own.disarms else [card.kind for card in table.working_cards(target)]
    theirs.append(known_ability(table, viewer, target))
    mine: list[Perks] = [*(card.kind for card in table.working_cards(player)), own]
    return [each.name for each in theirs if each.farther] + [
        f"with {each.name}" for each in mine if each.nearer
    ]


def limit(table: BangRules, player: Cowboy, action: Action) -> int:
    """How far the action reaches; 0 if it reaches everyone."""
    return table.reach(player) if action.range == WEAPON_REACH else action.range


def seems_to_reach(table: BangRules, player: Cowboy, target: Cowboy, action: Action) -> bool:
    """Whether the target is in the action's range, as far as the player knows."""
    if not action.range or target is player:
        return True
    theirs = target.ability
    if theirs.farther and not table.knows_character(Viewer.of(player), target):
        theirs = NOBODY
    return _measure(table, player, target, player.ability, theirs) <= limit(table, player, action)


def too_far(table: BangRules, player: Cowboy, target: Cowboy, action: Action, name: str) -> str:
    """Tells the player why the card of this name does not reach the target."""
    viewer, most = Viewer.of(player), limit(table, player, action)
    steps = distance(table, player, target, viewer)
    causes = ", ".join(modifiers(table, player, target, viewer))
    where = f"{target.name} is at distance {steps}" + (f" ({causes})" if causes else "")
    if action.range != WEAPON_REACH:
        return f"{where}, and {name} reaches {most}, whatever your weapon."
    if player.weapon and not table.modifier.table_cards_work:
        return f"{where}, and under {table.modifier.name} you reach {most}, whatever your weapon."
    if weapon := player.weapon:
        return f"{where}, and your {weapon.kind.name} reaches {most}."
    return f"{where}, and with no weapon you reach {most}."


def truly_reaches(table: BangRules, player: Cowboy, target: Cowboy, action: Action) -> bool:
    """Whether a play that seemed in range really is. Fires each ability that decides the matter."""
    own, theirs = player.ability, target.ability
    if not action.range or target is player or not (own.nearer or own.disarms or theirs.farther):
        return True
    most = limit(table, player, action)
    reaches = _measure(table, player, target, own, theirs) <= most
    seen = known_ability(table, PUBLIC, target)
    if _measure(table, player, target, NOBODY, seen) > most:
        table.ability_fired(player)
    elif (
        reaches
        and not table.knows_character(PUBLIC, player)
        and _measure(table, player, target, NOBODY, theirs) > most
    ):
        # Two unknown abilities have cancelled out, and to show one is to show the other.
        table.ability_fired(target)
        table.ability_fired(player)
    if not reaches:
        table.ability_fired(target)
    return reaches
