"""Cash 'n Guns."""

from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from modassist.engine import Deal, Option, View
from modassist.orders.meanings import Meanings
from modassist.rules.cash_n_guns.heist import Heist
from modassist.rules.cash_n_guns.loot import BY_PREFERENCE
from modassist.rules.cash_n_guns.state import Robber
from modassist.rules.cash_n_guns.views import HINTS, row_of
from modassist.rules.ruleset import Bot, Ruleset, shipped_templates

if TYPE_CHECKING:
    from random import Random

    from modassist.rules.buttons import Buttons
    from modassist.rules.topics import Topic


class CashNGuns(Ruleset[Heist]):
    name = "cash-n-guns"
    title = "Cash 'n Guns"
    player_counts = range(3, 21)
    steps = ("aim", "redirect", "reaim", "hide", "loot")
    templates = (shipped_templates("cash-n-guns"),)
    options = MappingProxyType(
        {
            "diamond_bonus": Option(0, "Dollars for the most diamond cards; the box gives 60000."),
            "first_aid": Option(
                "one", "A kit is kept to heal one wound, or heals all when taken.", ("one", "all")
            ),
            "show_wasted_cards": Option(True, "Show a card that was aimed at a hider."),
            "unclaimed_loot": Option(
                "discard", "What becomes of the loot when nobody stands.", ("discard", "carry")
            ),
        }
    )

    def table(self, deal: Deal) -> Heist:
        return Heist(deal)

    def meanings(self, table: Heist) -> Meanings:
        from modassist.rules.cash_n_guns.meanings import RobberMeanings

        return RobberMeanings(table)

    def bot(self, table: Heist, player: Robber, random: "Random") -> Bot:
        from modassist.rules.cash_n_guns.bot import RobberBot

        return RobberBot(table, player, random)

    def buttons(self, table: Heist, player: Robber) -> "Buttons[Any]":
        from modassist.rules.cash_n_guns.buttons import RobberButtons

        return RobberButtons(table, player)

    def topics(self, table: Heist) -> list["Topic"]:
        from modassist.rules.cash_n_guns.topics import topics

        return topics(table)

    def hint(self, table: Heist) -> str:
        question = table.question
        return f"Round {table.round}, {question.step}: {HINTS[question.step]}" if question else ""

    def summary(self, status: View) -> tuple[View, dict[str, View]]:
        over, step = status["over"], status["step"]
        on_offer = sorted(status["table"], key=BY_PREFERENCE.index)
        facts = {} if over else {"Godfather": status["godfather"], "on the table": on_offer}
        return facts, {name: row_of(player, step) for name, player in status["players"].items()}


RULESET = CashNGuns()
