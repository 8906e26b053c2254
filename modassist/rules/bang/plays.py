"""`play`, `use` and `ability`: listing them, checking one, and making it."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from modassist.engine import Flow
from modassist.errors import IllegalError, listed
from modassist.rules.bang import distance
from modassist.rules.bang.moves import HAND, Move, Pick
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import A_BANG, GREEN, Action, Card, texts

_COUNTS = ("no other card", "one card", "two cards")


def action_of(player: Cowboy, verb: str, card: Card | None) -> Action | None:
    """What this card, or with no card the ability, does in the player's play phase."""
    if card is None:
        return player.ability.action
    if verb == "use":
        return card.kind.use
    if (as_bang := player.ability.stand_in_action) and player.ability.stand_in(card, A_BANG):
        return as_bang
    return card.kind.action


def actions_of(table: BangRules, player: Cowboy, verb: str, card: Card | None) -> list[Action]:
    """The usual action if there is one, and then any that the event in force adds."""
    if (action := action_of(player, verb, card)) is None:
        return []
    other = table.modifier.other_shot
    return [action, other] if other and card and serves_as_bang(player, card) else [action]


def serves_as_bang(player: Cowboy, card: Card) -> bool:
    return card.kind.answers == A_BANG or player.ability.stand_in(card, A_BANG)


def action_in(table: BangRules, player: Cowboy, move: Move) -> Action | None:
    """Which of `actions_of` the move means, going by whether it has a pick or a cost."""
    if not table.modifier.other_shot:
        return action_of(player, move.verb, move.card)
    actions = actions_of(table, player, move.verb, move.card)
    meant = [each for each in actions[1:] if (move.pick if each.picks else move.cost)]
    return next(iter(meant or actions), None)


def switched_off(table: BangRules) -> str:
    return f"Under {table.modifier.name}, table cards do nothing."


def fault(
    table: BangRules, player: Cowboy, verb: str, card: Card | None, action: Action | None = None
) -> str | None:
    """Why a card that the player has, or their ability, is of no use in their play phase."""
    action = action or action_of(player, verb, card)
    if action is None:
        if card is None:
            return "Your character has no ability to call on with a move."
        if card.kind.answers:
            return f"{card.kind.name} only answers a shot at you."
        return f"{card.kind.name} works by itself. Only green cards are used."
    if card and verb == "play":
        if problem := table.modifier.play_fault(player, card, action):
            return problem
    elif card and card in player.fresh:
        return f"{card.kind.name} was put down this turn. A green card waits for a later one."
    elif card and not table.modifier.table_cards_work:
        return switched_off(table)
    if action.cost and len(player.hand) - (verb == "play") < action.cost:
        return f"{_name(player, card)} costs {_COUNTS[action.cost]}, and you have too few to pay."
    return action.fault(table, player, card)


def _name(player: Cowboy, card: Card | None) -> str:
    return card.kind.name if card else f"{player.ability.name}'s ability"


# Listing.


def sources(player: Cowboy) -> list[tuple[str, Card | None]]:
    """Each different thing that the player might play, with its verb."""
    found: list[tuple[str, Card | None]] = [("play", card) for card in dict.fromkeys(player.hand)]
    found += [("use", card) for card in player.table if card.kind.use]
    return [*found, ("ability", None)] if player.ability.action else found


def targets(table: BangRules, player: Cowboy, action: Action) -> list[Cowboy]:
    """Whom an aimed action can be played at, as far as the player knows."""
    return [target for target in table.living if may_aim_at(table, player, target, action)]


def may_aim_at(table: BangRules, player: Cowboy, target: Cowboy, action: Action) -> bool:
    if action.target_fault(table, player, target):
        return False
    return distance.seems_to_reach(table, player, target, action)


def picks(
    player: Cowboy, target: Cowboy, used: Card | None = None, *, hand: bool = True
) -> list[Pick]:
    """What the player can take from the target. A green card that is `used` cannot take itself."""
    if target is player:
        return [card for card in player.table if card is not used]
    return [HAND, *target.table] if hand and target.hand else list(target.table)


def payments(player: Cowboy, action: Action, card: Card | None) -> list[tuple[Card, ...]]:
    """Each different way to pay for the action; `card` is the one being played from the hand."""
    if not action.cost:
        return [()]
    spare = [each for each in player.hand if not action.cost_fault(player, each)]
    if card in spare:
        spare.remove(card)
    spare.sort(key=player.hand.index)  # twins side by side, so that equal pairs look equal
    return list(dict.fromkeys(combinations(spare, action.cost)))


def moves_with(table: BangRules, player: Cowboy, verb: str, card: Card | None) -> list[Move]:
    """Every legal move with one of `sources`."""
    moves: list[Move] = []
    for action in actions_of(table, player, verb, card):
        moves += moves_for(table, player, verb, card, action)
    return moves


def moves_for(
    table: BangRules, player: Cowboy, verb: str, card: Card | None, action: Action
) -> list[Move]:
    if fault(table, player, verb, card, action):
        return []
    costs = payments(player, action, card)
    if not action.aimed:
        return [Move(verb, card, None, None, cost) for cost in costs]
    return [
        Move(verb, card, target, pick, cost)
        for target in targets(table, player, action)
        for pick in (
            picks(player, target, card, hand=action.picks_hand) if action.picks else (None,)
        )
        for cost in costs
    ]


def all_moves(table: BangRules, player: Cowboy) -> Iterator[Move]:
    for verb, card in sources(player):
        yield from moves_with(table, player, verb, card)


def owed_plays(table: BangRules, player: Cowboy) -> list[Move]:
    """The ways to play a card that must be played: the nearest target first, and oneself last."""
    if not player.shown or player.shown not in player.hand:
        return []
    seats = [None, *table.after(player), player]
    moves = moves_with(table, player, "play", player.shown)
    return sorted(moves, key=lambda move: seats.index(move.target))


# Checking.


def check_end(table: BangRules, player: Cowboy) -> None:
    if owed := owed_plays(table, player):
        raise IllegalError(
            f"Under {table.modifier.name} you must play {player.shown} before you end,"
            f' as with "{owed[0]}".'
        )


def held(player: Cowboy, verb: str, card: Card) -> Card:
    """The copy that is meant: from the table for `use`, and otherwise from the hand."""
    if found := card.among(player.table if verb == "use" else player.hand):
        return found
    is_green = card.kind.border == GREEN
    if verb == "use":
        hint = f' Put it down first: "play {card}".' if card.among(player.hand) else ""
        raise IllegalError(f"You have no {card} on the table.{hint if is_green else ''}")
    hint = f' It is on your table: "use {card}".' if card.among(player.table) else ""
    raise IllegalError(f"You have no {card} in your hand.{hint if is_green else ''}")


def check(table: BangRules, player: Cowboy, move: Move) -> Move:
    """The move with every card named in full, or an IllegalError that gives the rule."""
    verb, card, target, pick, cost, _ = move
    if card and verb == "play" and player.suit and not card.suit:
        card = card.among([each for each in player.hand if each.suit == player.suit]) or card
    card = card and held(player, verb, card)
    action = action_in(table, player, move if card is move.card else move._replace(card=card))
    if (problem := fault(table, player, verb, card, action)) or action is None:
        raise IllegalError(problem)
    if action.aimed:
        if target is None:
            raise IllegalError(f'{_name(player, card)} needs a target: add "at NAME".')
        if not target.alive:
            raise IllegalError(f"{target.name} is out of the game. Name a living player.")
        if problem := action.target_fault(table, player, target):
            raise IllegalError(problem)
        if not distance.seems_to_reach(table, player, target, action):
            raise IllegalError(distance.too_far(table, player, target, action, _name(player, card)))
    elif target:
        raise IllegalError(f"{_name(player, card)} takes no target.")
    if action.picks and target:
        if pick == HAND and not action.picks_hand:
            raise IllegalError(f"A {action.name} is aimed at a table card, and never at the hand.")
        pick = check_pick(player, target, pick, card)
    elif pick:
        raise IllegalError(f'{_name(player, card)} takes no card, so it has no "pick".')
    if len(cost) != action.cost:
        form = f': add "with {", ".join(["CARD"] * action.cost)}"' if action.cost else ""
        raise IllegalError(f"{_name(player, card)} costs {_COUNTS[action.cost]}{form}.")
    if cost:
        cost = _check_cost(player, action, card, cost)
    return Move(verb, card, target, pick, cost)


def check_pick(player: Cowboy, target: Cowboy, pick: Pick | None, used: Card | None = None) -> Pick:
    """What is meant. It may be left out when there is only one thing to take."""
    if isinstance(pick, Card):
        pick = pick.among(target.table) or pick
    choices = picks(player, target, used)
    if pick in choices or (pick is None and len(choices) == 1):
        return pick or choices[0]
    if pick is None:
        problem = (
            f"Say what to take from {target.name}." if choices else "There is nothing to take."
        )
    elif pick in target.table:
        problem = f"{pick} cannot take itself."
    elif pick != HAND:
        problem = f"{target.name} has no {pick} on the table."
    elif target is player:
        problem = "From yourself you can take only a table card."
    else:
        problem = f"{target.name} has no cards in hand."
    forms = listed((f'"pick {each}"' for each in choices), "or")
    raise IllegalError(f"{problem} You can {forms}." if choices else problem)


def _check_cost(
    player: Cowboy, action: Action, played: Card | None, cost: Sequence[Card]
) -> tuple[Card, ...]:
    spare, paid = list(player.hand), []
    if played:
        spare.remove(played)
    for card in sorted(cost, key=lambda each: not each.suit):  # a bare name takes what is left
        if not (found := card.among(spare)):
            other = "other " if card.among(player.hand) else ""
            raise IllegalError(f"You have no {other}{card} in your hand to pay with.")
        if problem := action.cost_fault(player, found):
            raise IllegalError(problem)
        spare.remove(found)
        paid.append(found)
    return tuple(sorted(paid, key=player.hand.index))


# Making.


def perform(table: BangRules, player: Cowboy, move: Move) -> Flow[None]:
    """Make a checked move. Whoever it kills is left in `table.fallen`."""
    verb, card, target, _, cost, _ = move
    action = action_in(table, player, move)
    assert action is not None
    if target and not distance.truly_reaches(table, player, target, action):
        table.tell("sent_back", player=player.name, card=card and card.text, target=target.name)
        return
    stands_in = (
        verb == "play"
        and card is not None
        and action is not card.kind.action
        and action_of(player, verb, card) is not card.kind.action
    )
    if card is None or stands_in:
        table.ability_fired(player)
    if card is None:
        player.ability_uses += 1
    else:
        player.give_up(card, player.table if verb == "use" else player.hand)
        if not action.stays:
            table.in_play.append(card)
    for each in cost:
        player.give_up(each, player.hand)
        table.discards.append(each)
    table.tell(
        "played",
        player=player.name,
        verb=verb,
        card=card.text if card else None,
        name=card.kind.name if card else player.ability.name,
        border=card.kind.border if card else None,
        as_bang=stands_in,
        target=target.name if target else None,
        cost=texts(cost) if cost else [],
        manner=action.name or None,
        pick=str(move.pick) if move.pick else None,
    )
    yield from action.resolve(table, player, move) or ()
    if card and not action.stays:
        table.in_play.remove(card)
        table.discards.append(card)
    if verb == "play":
        player.ability.spent_card(table, player)
    table.catch_up(player)
    table.after_play(player, move)
