"""Elimination, and all that follows from it."""

from collections.abc import Sequence

from modassist.engine import Flow
from modassist.rules.bang import taking
from modassist.rules.bang.questions import PickFrom
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import NOBODY, texts


def bury_the_fallen(table: BangRules) -> Flow[None]:
    """Those whom the moderator has healed or dropped meanwhile are left out."""
    deaths = [(each, by) for each, by in table.fallen if each.alive and each.life <= 0]
    table.fallen = []
    if deaths:
        yield from eliminate(table, deaths)


def eliminate(table: BangRules, deaths: Sequence[tuple[Cowboy, Cowboy | None]]) -> Flow[None]:
    """They go out together, so none of them collects anything for another."""
    dead = [player for player, _ in deaths]
    for player, killer in deaths:
        player.alive, player.life, player.ability = False, 0, NOBODY
        if player.ghost:
            table.tell("ghost_left", player=player.name)
        else:
            by = killer and killer.name
            table.tell("eliminated", player=player.name, role=player.role, by=by)
        player.ghost, player.has_died, player.killer = False, True, killer
    table.close_ranks()
    table.after_deaths(dead)
    table.first_out = table.first_out or dead[0]
    judge(table, dead)
    for player in dead:
        yield from table.pass_on_cards(player)
        for witness in onlookers(table, player):
            witness.ability.saw_death(table, witness)
    kills = [(killer, player) for player, killer in deaths if killer and killer.alive]
    for killer, player in kills:
        table.reward(killer, player)
    for killer, player in kills:
        table.punish(killer, player)


def revive(table: BangRules, player: Cowboy) -> None:
    """The event in force brings a dead player back."""
    player.alive, player.ability = True, table.own_ability(player)
    table.close_ranks()
    table.modifier.bring_back(table, player)


def judge(table: BangRules, dead: Sequence[Cowboy]) -> None:
    if (winners := table.winners_among(table.living)) is None:
        return
    for player in dead:
        table.discard_all(player, "death")
    table.tell("roles_shown", roles={player.name: player.role for player in table.players})
    table.finish(winners)


def onlookers(table: BangRules, dead: Cowboy) -> list[Cowboy]:
    """The players who can profit from a death, in the order of turns. The dying cannot."""
    return [player for player in table.after(dead) if player.life > 0 or player.ghost]


def heirs(table: BangRules, dead: Cowboy) -> list[Cowboy]:
    return [player for player in onlookers(table, dead) if player.ability.inherits]


def inherit(table: BangRules, dead: Cowboy) -> Flow[None]:
    """One heir takes every card. Two take them in alternation."""
    takers = heirs(table, dead) if dead.hand or dead.table else []
    for heir in takers:
        table.ability_fired(heir)
    while len(takers) > 1 and (dead.hand or dead.table):
        heir = takers[0]
        why = heir.ability.name
        if pick := (yield from taking.ask_pick(PickFrom(table, heir, dead, why, topic=dead))):
            taking.steal(table, heir, dead, pick, why)
        takers = [each for each in (*takers[1:], heir) if each.alive]
    if takers and (dead.hand or dead.table):
        heir = takers[0]
        table.tell(
            "inherited",
            player=heir.name,
            victim=dead.name,
            hand_count=len(dead.hand),
            cards=texts(dead.table),
        )
        table.gain(heir, dead.hand, heir.ability.name)
        heir.hand += dead.table
        dead.hand.clear()
        dead.table.clear()
