"""Rival Gangs Advanced, a fan variant of BANG!.

Its table is BANG!'s with three layers of overridden rules: `masks.py` (hidden characters),
`gangs.py` (roles) and `investigations/rules.py`. `events.py` lists what they tell.
"""

from collections import Counter
from types import MappingProxyType
from typing import TYPE_CHECKING, cast

from modassist.engine import PUBLIC, Deal, Option, View
from modassist.orders.meanings import Meanings
from modassist.rules.bang import Bang
from modassist.rules.bang.catalogue import EXPANSIONS
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.table import BangTable
from modassist.rules.rival_gangs.conference import DEALT, SEATINGS
from modassist.rules.rival_gangs.investigations.cards import OWN_DECK
from modassist.rules.rival_gangs.roles import IN_A_GANG
from modassist.rules.rival_gangs.table import RivalGangsTable
from modassist.rules.ruleset import Bot, shipped_templates

if TYPE_CHECKING:
    from random import Random

    from modassist.rules.buttons import Buttons
    from modassist.rules.topics import Topic


class RivalGangs(Bang):
    name = "rival-gangs"
    title = "Rival Gangs"
    revision = 2
    player_counts = tuple(IN_A_GANG)
    team_key = "gang"
    open_setup = (OWN_DECK,)
    templates = (shipped_templates("rival-gangs"), *Bang.templates)  # type: ignore[assignment]
    hints = MappingProxyType(
        {
            **Bang.hints,
            "confer": '"ready" or "seat NAME, NAME"',
            "give": '"give CARD to NAME"',
            "forced": '"play CARD at NAME" or "use CARD", as the investigation card demands',
        }
    )
    steps = tuple(hints)
    options = MappingProxyType(
        {
            **Bang.options,
            **{
                box.option: Option(
                    False, "Must stay false: the events need a Sheriff.", is_fixed=True
                )
                for box in EXPANSIONS
                if box.modifiers
            },
            "character_choices": Bang.options["character_choices"]._replace(default=1),
            "seating": Option(
                DEALT, 'Or "gangs": side by side; "zigzag": in facing rows.', SEATINGS
            ),
            "investigations": Option(True, "Play with investigation cards."),
            "thug_succeeds": Option(False, "A living Thug takes a dead Leader's place."),
        }
    )

    def table(self, deal: Deal) -> RivalGangsTable:
        return RivalGangsTable(deal)

    def meanings(self, table: BangTable) -> Meanings:
        from modassist.rules.rival_gangs.meanings import GangMeanings

        return GangMeanings(cast(RivalGangsTable, table))

    def bot(self, table: BangTable, player: Cowboy, random: "Random") -> Bot:
        from modassist.rules.rival_gangs.bot import GangBot

        return GangBot(table, player, random)

    def buttons(self, table: BangTable, player: Cowboy) -> "Buttons[BangTable]":
        from modassist.rules.rival_gangs.buttons import GangButtons

        return GangButtons(table, player)

    def topics(self, table: BangTable) -> list["Topic"]:
        from modassist.rules.rival_gangs.topics import topics

        return topics(cast(RivalGangsTable, table), super().topics(table))

    def hint(self, table: BangTable) -> str:
        if table.question and (step := table.step_for(PUBLIC)) != table.question.step:
            return f"{table.turn.name}'s turn, {step}: {self.hints[step]}"
        return super().hint(table)

    def summary(self, status: View) -> tuple[View, dict[str, View]]:
        facts, rows = super().summary(status)
        facts |= {f"named by {gang}": name for gang, name in status["named"].items() if name}
        if case := status["investigation"]:
            facts["under investigation"] = ", ".join(filter(None, case.values()))
        players = status["players"]
        return facts, {name: {"gang": players[name]["gang"], **row} for name, row in rows.items()}

    def life_text(self, player: View) -> str:
        if player["max_life"] is None:
            return str(player["shown_life"])
        shown = f", shows {player['shown_life']}" if player["shown_life"] != player["life"] else ""
        reserve = ", 1 in reserve" if player["reserve"] else ""
        return f"{super().life_text(player)}{reserve}{shown}"

    def traits(self, table: BangTable, player: Cowboy) -> dict[str, str]:
        start = "starts" if player.team is table.first.team else "goes second"
        return {**super().traits(table, player), "gang": start}

    def tallies(self, table: BangTable) -> dict[str, int]:
        findings = cast(RivalGangsTable, table).findings
        counts: Counter[str] = Counter(investigations=len(findings))
        for case in findings:
            for part, count in (
                ("of", True),
                ("holds", case.conditions_hold),
                ("binds", case.bound),
            ):
                counts[f"investigation card/{case.card.id}/{part}"] += count
        return {**super().tallies(table), **counts}


RULESET = RivalGangs()
