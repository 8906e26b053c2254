"""BANG!, with its expansions as options.

`turn.py` is the flow, which consults cards, characters and events through the hooks in `units.py`
and the table through the named rules in `rules.py`. `events.py` lists what they tell.
"""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from modassist.engine import Deal, Option, View
from modassist.orders.meanings import Meanings
from modassist.rules.bang import catalogue, three
from modassist.rules.bang.questions import CopyAbility
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.table import BangTable
from modassist.rules.ruleset import Bot, Ruleset, shipped_templates

if TYPE_CHECKING:
    from random import Random

    from modassist.rules.buttons import Buttons
    from modassist.rules.topics import Topic

_HINTS = {
    "character": '"choose CHARACTER"',
    "draw": '"draw deck", or the draw that the character allows',
    "play": '"play CARD at NAME; play CARD; end; discard CARD"',
    "respond": '"play CARD", "use CARD" or "pass"',
    "dying": '"play Beer" or "pass"',
    "take": '"take CARD" or "prefer CARD, CARD, any"',
    "pick": '"pick hand" or "pick CARD"',
    "discard": '"discard CARD"',
}
_EVENT_HINTS = {each.step: each.hint for each in catalogue.MODIFIERS if each.hint}


class Bang(Ruleset[BangTable]):
    name = "bang"
    title = "BANG!"
    player_counts: Collection[int] = range(3, 9)
    steps: Sequence[str] = (*_HINTS, *_EVENT_HINTS)
    templates = (shipped_templates("bang"),)
    options = MappingProxyType(
        {
            **{box.option: Option(False, box.help) for box in catalogue.EXPANSIONS},
            "character_choices": Option(
                2, "Characters dealt to choose from; 0 plays without characters.", most=2
            ),
            "one_beer_saves": Option(True, "One Beer saves a dying player from any damage."),
            "standing_orders": Option((), "Standing orders that every player starts with."),
        }
    )
    hints: Mapping[str, str] = MappingProxyType(_HINTS)
    """What to write at each step."""

    def table(self, deal: Deal) -> BangTable:
        return three.TableForThree(deal) if len(deal.names) == three.PLAYERS else BangTable(deal)

    def templates_for(self, table: BangTable) -> Sequence[Path]:
        """These extend the game's own, so that they work with a moderator's copies of those."""
        three_play = isinstance(table, three.TableForThree)
        wanted = {"bang-three": three_play, "bang-events": table.event_pile.box}
        return [*(shipped_templates(name) for name in wanted if wanted[name]), *self.templates]

    def meanings(self, table: BangTable) -> Meanings:
        if table.event_pile.box:
            from modassist.rules.bang.orders.event_meanings import EventMeanings

            return EventMeanings(table)
        from modassist.rules.bang.orders.meanings import CowboyMeanings

        return CowboyMeanings(table)

    def bot(self, table: BangTable, player: Cowboy, random: "Random") -> Bot:
        from modassist.rules.bang.bot import CowboyBot

        return CowboyBot(table, player, random)

    def buttons(self, table: BangTable, player: Cowboy) -> "Buttons[BangTable]":
        from modassist.rules.bang.buttons import CowboyButtons

        return CowboyButtons(table, player)

    def topics(self, table: BangTable) -> list["Topic"]:
        from modassist.rules.bang.topics import topics

        return topics(table, self.name)

    def hint(self, table: BangTable) -> str:
        if (question := table.question) is None:
            return ""
        when = f"{table.turn.name}'s turn" if table.turns else "Before the first turn"
        form = self.hints.get(question.step) or _EVENT_HINTS[question.step]
        form = '"choose NAME"' if isinstance(question, CopyAbility) else form
        return f"{when}, {question.step}: {form}"

    def summary(self, status: View) -> tuple[View, dict[str, View]]:
        facts = {
            "turn": status["turn"],
            "deck": status["deck"],
            "top discard": status["discard"][-1] if status["discard"] else None,
            "in play": status["in_play"],
            "on offer": status["on_offer"],
            "event": status["event"],
            "next event": status["next_event"],
            "suit": status["suit"],
            "must play": status["must_play"],
        }
        rows = {
            name: {
                "role": player["role"],
                "character": player["character"],
                "life": "ghost"
                if player["ghost"]
                else self.life_text(player)
                if player["alive"]
                else "out",
                "hand": player["hand_size"] if player["hand"] is None else player["hand"],
                "table": player["table"],
            }
            for name, player in status["players"].items()
        }
        return {key: value for key, value in facts.items() if value not in (None, [])}, rows

    def life_text(self, player: View) -> str:
        return f"{player['life']} of {player['max_life']}"

    def traits(self, table: BangTable, player: Cowboy) -> dict[str, str]:
        return {"role": player.role, "character": player.character.name}

    def tallies(self, table: BangTable) -> dict[str, int]:
        return {"rounds": table.round, "turns": table.turns}


RULESET = Bang()
