"""Which card to play next, and which cards are worth keeping."""

from collections.abc import Callable
from operator import itemgetter
from typing import TypeAlias

from modassist.rules.bang import actions, plays
from modassist.rules.bang.bot.suspicion import Suspicion
from modassist.rules.bang.cards import BANG, MISSED
from modassist.rules.bang.catalogue import KINDS
from modassist.rules.bang.equipment import Dynamite
from modassist.rules.bang.moves import END, HAND, Move, Pick
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import A_BANG, Action, Card

FAVOURITES = ("Wells Fargo", "Stagecoach", "Beer", "Dodge", "Missed!", "Barrel", "BANG!", "Panic!")
_WORTH = {name: len(FAVOURITES) - at for at, name in enumerate(FAVOURITES)}


def worth(card: Card) -> int:
    return _WORTH.get(card.kind.name, 0)


def loot_from(target: Cowboy) -> Pick | None:
    """A card that helps its holder, or else one from the hand."""
    for card in target.table:
        if not card.kind.turn_check:
            return card
    return HAND if target.hand else None


class Tactics:
    def __init__(self, table: BangRules, player: Cowboy, suspicion: Suspicion) -> None:
        self.table = table
        self.player = player
        self.suspicion = suspicion

    def next_play(self) -> Move:
        """Draw, then equip, then rob, then shoot."""
        player = self.player
        options = [_PLAYS[card] for card in player.hand if card in _PLAYS]
        for card in player.table:
            if card in _USES:
                options.append(_USES[card])
        options.sort(key=_PRIORITY)
        for _, action, tactic, bare_move in options:
            if move := self._try(tactic, action, bare_move):
                return move
        return self._by_ability() or self._by_event() or END

    def _by_event(self) -> Move | None:
        """A play that the event demands, or a shot that it allows: at a foe if possible."""
        table, player = self.table, self.player
        if not (player.shown or table.modifier.other_shot):
            return None
        moves = owed = plays.owed_plays(table, player)
        if (
            not owed
            and (shot := table.modifier.other_shot)
            and (card := BANG.bare.among(player.hand))
        ):
            moves = plays.moves_for(table, player, "play", card, shot)
        foes = self.suspicion.foes() if moves else ()
        at_foes = (move for foe in foes for move in moves if move.target is foe)
        return next(at_foes, owed[0] if owed else None)

    def _try(self, tactic: "Tactic", action: Action, move: Move) -> Move | None:
        if plays.fault(self.table, self.player, move.verb, move.card, action):
            return None
        found = tactic(self, action, move)
        return self._paid(action, found) if found and action.cost else found

    def _by_ability(self) -> Move | None:
        player = self.player
        ability = player.ability
        if ability.stand_in_action:
            spare = [card for card in player.hand if card.kind is MISSED][1:]
            if spare and ability.stand_in(spare[0], A_BANG):
                return self._try(Tactics.attack, ability.stand_in_action, Move("play", spare[0]))
        if (action := ability.action) is None:
            return None
        affordable = len(player.hand) > player.life if action.cost else player.life > 3
        return self._try(_entry(action)[2], action, Move("ability")) if affordable else None

    def _paid(self, action: Action, move: Move) -> Move | None:
        spare = [card for card in self.player.hand if not action.cost_fault(self.player, card)]
        if move.verb == "play" and move.card in spare:
            spare.remove(move.card)
        cost = tuple(sorted(spare, key=worth)[: action.cost])
        return move._replace(cost=cost) if len(cost) == action.cost else None

    # Each of these makes a move of one kind of action, or turns it down.

    def always(self, action: Action, move: Move) -> Move:
        return move

    def equip(self, action: Action, move: Move) -> Move | None:
        assert move.card
        kind, player = move.card.kind, self.player
        if isinstance(kind, Dynamite):
            return move if player.life > 3 and not self.suspicion.protege() else None
        if kind.reach and player.weapon:
            return move if kind.reach > player.reach else None
        return move

    def heal(self, action: Action, move: Move) -> Move | None:
        table, player = self.table, self.player
        if not table.healing(player, 1, player):
            return None
        if isinstance(action, actions.Drink) and not table.beer_works():
            return None
        return move._replace(target=player) if action.aimed else move

    def rob(self, action: Action, move: Move) -> Move | None:
        for foe in self.suspicion.foes():
            if (pick := loot_from(foe)) and plays.may_aim_at(self.table, self.player, foe, action):
                return Move(move.verb, move.card, foe, pick)
        return None

    def attack(self, action: Action, move: Move) -> Move | None:
        for foe in self.suspicion.foes():
            if plays.may_aim_at(self.table, self.player, foe, action):
                return Move(move.verb, move.card, foe)
        return None

    def duel(self, action: Action, move: Move) -> Move | None:
        armed = any(card.kind.answers == A_BANG for card in self.player.hand)
        return self.attack(action, move) if armed or self.player.life > 2 else None

    def attack_all(self, action: Action, move: Move) -> Move | None:
        protege = self.suspicion.protege()
        return None if protege and self.table.shown_life(protege) <= 2 else move


Tactic: TypeAlias = Callable[[Tactics, Action, Move], Move | None]
_Entry: TypeAlias = tuple[int, Action, Tactic]

_IN_ORDER: tuple[tuple[type[Action], Tactic], ...] = (
    (actions.Draw, Tactics.always),
    (actions.OpenStore, Tactics.always),
    (actions.PutDown, Tactics.equip),
    (actions.Rob, Tactics.rob),
    (actions.Brawl, Tactics.always),
    (actions.Drink, Tactics.heal),
    (actions.Heal, Tactics.heal),
    (actions.HealEveryone, Tactics.heal),
    (actions.ShootEveryone, Tactics.attack_all),
    (actions.Duel, Tactics.duel),
    (Action, Tactics.attack),
)


def _entry(action: Action) -> _Entry:
    ways = enumerate(_IN_ORDER)
    return next((at, action, tactic) for at, (kind, tactic) in ways if isinstance(action, kind))


def _options(verb: str) -> dict[Card, tuple[int, Action, Tactic, Move]]:
    """For each card that can be played or used: how to try it, and its move with no target yet."""
    return {
        card: (*entry, Move(verb, card))
        for kind in KINDS
        if (action := kind.use if verb == "use" else kind.action) and (entry := _entry(action))
        for card in kind.faces.values()
    }


_PLAYS, _USES = _options("play"), _options("use")
_PRIORITY = itemgetter(0)
