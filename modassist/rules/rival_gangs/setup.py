"""The deal: gangs, their roles, and whatever `[setup]` fixes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from modassist.engine import Team, fold
from modassist.engine.players import name_fault
from modassist.errors import SettingError, listed
from modassist.rules.bang.setup import Dealer
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Character
from modassist.rules.rival_gangs import conference
from modassist.rules.rival_gangs.investigations import cards
from modassist.rules.rival_gangs.roles import IN_A_GANG, LEADER, THUG

if TYPE_CHECKING:
    from modassist.rules.rival_gangs.table import RivalGangsTable

# Enough that two are left even if every player is called after a colour.
_COLOURS = "Red Blue Gold Green Black White Grey Brown Silver Copper"


class GangDealer(Dealer):
    keys = (*Dealer.keys, cards.ON_TOP, cards.OWN_DECK)
    player_keys = (*Dealer.player_keys, "gang", "revealed", "reserve")
    event_keys = event_player_keys = ()
    vital_role = LEADER
    table: RivalGangsTable

    def deal(self) -> None:
        for box in self.boxes:
            if box.modifiers:
                raise SettingError(
                    ("options", box.option),
                    f"Rival Gangs cannot be played with {box.title}: it has no Sheriff to turn the"
                    f" events, and they would give hidden characters away. Take it out.",
                )
        super().deal()
        table = self.table
        for player, own in self.own.items():
            no_character = not table.deal.options["character_choices"] and "character" not in own
            if own.flag("revealed", no_character or "copies" in own):
                table.revealed.add(player)
        conference.take_seats(table, *map(table.members, table.teams))
        table.after_deaths([player for player in table.players if not player.alive])
        table.first_is_known = "first" in self.setup
        if table.deal.options["investigations"]:
            table.investigation_deck = cards.Deck(table.deal, self.setup)

    def check_player_count(self) -> None:
        """The gangs bring their own roles, so eight can play without Dodge City's."""

    def deal_roles(self) -> None:
        table, roles = self.table, IN_A_GANG[len(self.own)]
        for number, (name, members) in enumerate(self._gangs(roles)):
            table.teams.append(gang := Team(name))
            for member in members:
                gang.add(member)
            self.share_out(members, roles, f"roles {number}")
        for player, own in self.own.items():
            if player.role != THUG:
                (table.reserves if own.flag("reserve", True) else table.used_reserve).add(player)
            elif own.flag("reserve", False):
                raise own.error("reserve", f"{player.name} is a Thug, who has no point in reserve.")

    def _gangs(self, roles: Sequence[str]) -> list[tuple[str, list[Cowboy]]]:
        """Each gang's name and members. The gang of the first seat comes first."""
        players, chosen = self.table.players, self._chosen_gangs(len(roles))
        free = [name for name in _COLOURS.split() if not self.table.roster.get(name)]
        free = [name for name in free if fold(name) not in map(fold, chosen)]
        one, other = [*chosen.values(), [], []][:2]
        splits = [
            (list(half), [each for each in players if each not in half])
            for half in combinations(players, len(roles))
            if set(one) <= set(half) and set(other).isdisjoint(half)
        ]
        self.table.deal.chance.stream("gangs").shuffle(splits)
        # If no split fits the roles in [setup], any will do: `share_out` then reports the fault.
        split = next((each for each in splits if self._fits_roles(each, roles)), splits[0])
        gangs = zip(
            [*chosen, *free], split if chosen else sorted(split, key=_first_seat), strict=False
        )
        return sorted(gangs, key=lambda gang: _first_seat(gang[1]))

    def _fits_roles(self, split: Sequence[Sequence[Cowboy]], roles: Sequence[str]) -> bool:
        def wanted(members: Sequence[Cowboy]) -> Counter[str]:
            choices = (self.own[each].choice("role", "", self.table.goals) for each in members)
            return Counter(filter(None, choices))

        return all(wanted(members) <= Counter(roles) for members in split)

    def _chosen_gangs(self, size: int) -> dict[str, list[Cowboy]]:
        gangs: dict[str, list[Cowboy]] = {}
        for player, own in self.own.items():
            if (typed := own.text("gang", None)) is None:
                continue
            name = next((each for each in gangs if fold(each) == fold(typed)), None)
            name = name or " ".join(typed.split())
            if problem := name_fault(name):
                raise own.error("gang", problem)
            if self.table.roster.get(name):
                raise own.error("gang", f"{name} is a player's name. Call the gang something else.")
            if alike := [each for each in gangs if each != name and _is_alike(each, name)]:
                raise own.error(
                    "gang", f'"{name}" is too like "{alike[0]}". Spell one gang one way.'
                )
            if name not in gangs and len(gangs) == 2:
                raise own.error("gang", f"There are two gangs, {listed(gangs)}; {name} is a third.")
            gangs.setdefault(name, []).append(player)
            if len(gangs[name]) > size:
                members = listed(each.name for each in gangs[name])
                raise own.error("gang", f"A gang has {size} players, and {name} has {members}.")
        return gangs

    def announce_roles(self) -> None:
        super().announce_roles()
        for gang in self.table.teams:
            roles = {member.name: member.role for member in self.table.members(gang)}
            self.table.tell("gang_roles", (gang,), gang=gang.name, roles=roles)

    def most_life(self, player: Cowboy, character: Character) -> int:
        return character.life + (player.role == LEADER and player in self.table.used_reserve)

    def usual_first(self) -> Cowboy:
        """A placeholder: after the conference, a check of cards decides who starts."""
        return self.table.living[0]


def _is_alike(one: str, other: str) -> bool:
    letters = [[each for each in fold(name) if each.isalnum()] for name in (one, other)]
    return letters[0] == letters[1] != []


def _first_seat(members: Sequence[Cowboy]) -> int:
    return members[0].seat
