"""The table as one viewer may know it: the status keys, and the details for templates."""

from collections import Counter

from modassist.engine import View, Viewer
from modassist.rules.bang import answers, distance, plays, roles
from modassist.rules.bang.distance import Distances
from modassist.rules.bang.moves import PASS, Move
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import GREEN, NO_EVENT, NOBODY, SUITS, Action, Card, Modifier, texts


def _sees_offer(table: BangRules, viewer: Viewer) -> bool:
    return table.offer_seen_by is None or viewer.knows(table.offer_seen_by)


def _must_play(player: Cowboy, viewer: Viewer) -> str | None:
    """Others go on seeing the card after a blind steal, since they cannot know if it went."""
    card = player.shown
    return card.text if card and (card in player.hand or not viewer.knows(player)) else None


def table_view(table: BangRules, viewer: Viewer) -> View:
    pile = table.event_pile
    return {
        "turn": table.turn.name,
        "deck": len(table.deck),
        "discard": texts(table.discards),
        "in_play": texts(table.in_play),
        "on_offer": texts(table.on_offer) if _sees_offer(table, viewer) else None,
        "event": None if table.modifier is NO_EVENT else table.modifier.name,
        "next_event": pile.next.name if pile.next else None,
        "events_left": len(pile.cards),
        "events": [each.name for each in pile.cards] if viewer.sees_all else None,
        "suit": SUITS.get(table.turn.suit),
        "must_play": _must_play(table.turn, viewer),
    }


def player_view(table: BangRules, player: Cowboy, viewer: Viewer) -> View:
    known = not player.offered and table.knows_character(viewer, player)
    copying = known and player.ability not in (player.character, NOBODY)
    target = table.target_of(player)
    return {
        "alive": player.alive,
        "role": player.role if table.knows_role(viewer, player) else None,
        "character": player.character.name if known else None,
        "copies": player.ability.name if copying else None,
        "life": player.life,
        "max_life": player.max_life,
        "hand": texts(player.hand) if viewer.knows(player) else None,
        "hand_size": len(player.hand),
        "table": texts(player.table),
        "ghost": player.ghost,
        "spare": player.spare.name if player.spare and viewer.knows(player) else None,
        "target": target.name if target else None,
    }


def details(table: BangRules, viewer: Viewer) -> View:
    """`seats` go round the circle. `you` is None unless the viewer is a player."""
    dealt = Counter(player.role for player in table.players)
    you = table.players[viewer.player.seat] if viewer.player else None
    offer = table.on_offer if _sees_offer(table, viewer) else []
    distances = distance.between_all(table, viewer)
    return {
        "turn_number": table.turns,
        "turn_order": [
            each.name for each in (table.turn, *table.next_to_play(table.turn)) if each.alive
        ],
        "role_counts": {role: dealt[role] for role in table.goals if dealt[role]},
        "goals": dict(table.goals),
        "beer_works": table.may_drink(you or table.turn),
        "in_force": None if table.modifier is NO_EVENT else _describe_event(table.modifier),
        "coming": _describe_event(table.event_pile.next) if table.event_pile.next else None,
        "event_arrives": table.event_arrives,
        "has_events": bool(table.event_pile.box),
        "direction": table.modifier.direction,
        "offer": [_describe_for(table, you, card) if you else describe(card) for card in offer],
        "seats": [_seat(table, player, viewer, distances) for player in table.circle],
        "you": _own(table, you) if you else None,
    }


def describe(card: Card) -> View:
    kind = card.kind
    return {
        "card": card.text,
        "name": kind.name,
        "rank": card.rank,
        "suit": SUITS[card.suit],
        "border": kind.border,
        "text": kind.text,
    }


def _describe_for(table: BangRules, player: Cowboy, card: Card) -> View:
    return {**describe(card), "text": card.kind.text_for(table, player)}


def _describe_event(event: Modifier) -> View:
    return {"name": event.name, "text": event.text, "is_last": event.is_last, "step": event.step}


def _seat(table: BangRules, player: Cowboy, viewer: Viewer, distances: Distances) -> View:
    view = player_view(table, player, viewer)
    own = distances.get(player, {})
    weapon, reach = player.weapon, table.reach(player)
    return {
        **{
            key: view[key]
            for key in ("alive", "character", "copies", "hand_size", "ghost", "target")
        },
        "name": player.name,
        "role": player.role if table.over else view["role"],
        "life": table.shown_life(player),
        "max_life": table.shown_max_life(player),
        "ability": player.character.text if view["character"] else None,
        "copied_ability": player.ability.text if view["copies"] else None,
        "table": [{**describe(card), "ready": _is_ready(player, card)} for card in player.table],
        "weapon": weapon.kind.name if weapon else None,
        "reach": reach,
        "may_return": not player.alive and table.may_return(player),
        "distances": {other.name: steps for other, steps in own.items()},
        "reaches": [other.name for other, steps in own.items() if steps <= reach],
        "reached_by": [each.name for each in own if distances[each][player] <= table.reach(each)],
    }


def _is_ready(player: Cowboy, card: Card) -> bool:
    return card.kind.border != GREEN or card not in player.fresh


def _own(table: BangRules, player: Cowboy) -> View:
    """What the player has, and what it could do in their play phase as things stand."""
    action = player.ability.action
    return {
        "name": player.name,
        "role": player.role,
        "goal": table.goals[player.role],
        "hand_limit": table.hand_limit(player),
        "bangs_played": player.bangs_played,
        "hand": [
            {**_describe_for(table, player, card), **_uses(table, player, "play", card)}
            for card in player.hand
        ],
        "green": [
            {**describe(card), **_uses(table, player, "use", card)}
            for card in player.table
            if card.kind.border == GREEN
        ],
        "ability": _uses(table, player, "ability", None) if action else None,
        "answers": _answers(table, player),
        "spare": _spare(table, player),
        "owed": [str(move) for move in plays.owed_plays(table, player)],
    }


def _spare(table: BangRules, player: Cowboy) -> View | None:
    """The player's spare character, for as long as the event that uses it may still come."""
    pile, spare = table.event_pile, player.spare
    if not spare or not pile.cards or any(each.needs_spares for each in pile.gone):
        return None
    return {"name": spare.name, "life": table.full_life(player, spare), "text": spare.text}


def _answers(table: BangRules, player: Cowboy) -> list[str]:
    """What would answer the attack in progress, for a player who is asked ahead of their turn."""
    if (attack := table.attack) is None:
        return []
    moves = answers.all_answers(table, player, attack)
    return [str(move) for move in dict.fromkeys([*moves, PASS])]


def _uses(table: BangRules, player: Cowboy, verb: str, card: Card | None) -> View:
    action = plays.action_of(player, verb, card)
    moves = plays.moves_with(table, player, verb, card) if player.alive else []
    why_not = None if moves else plays.fault(table, player, verb, card)
    if action and not moves and not why_not:
        why_not = "There is nobody to play it at." if action.aimed else "You cannot pay for it."
    usual = [move for move in moves if plays.action_in(table, player, move) is action]
    others = [move for move in moves if move not in usual]
    targets = dict.fromkeys(move.target.name for move in usual if move.target)
    return {
        "playable": bool(moves),
        "why_not": why_not,
        "targets": list(targets) if action and action.aimed else None,
        "picks": bool(action and action.picks),
        "cost": action.cost if action else 0,
        "example": _example(player, action, usual),
        "other_example": str(others[0]) if others else None,
    }


def _example(player: Cowboy, action: Action | None, moves: list[Move]) -> str | None:
    """A move that is worth copying: no healing of the unhurt, and no harm to one's own side."""
    if action and action.heals:
        moves = [move for move in moves if move.target in (None, player)]
        is_hurt = player.life < player.max_life and not player.ghost
        return str(moves[0]) if moves and is_hurt else None
    return next((str(move) for move in moves if not _is_on_side(player, move.target)), None)


def _is_on_side(player: Cowboy, other: Cowboy | None) -> bool:
    """As far as the player knows."""
    if other is None or other is player:
        return other is player
    if player.team:
        return other.team is player.team
    return player.role == roles.DEPUTY and other.role == roles.SHERIFF
