"""Cash 'n Guns."""

from types import MappingProxyType

from modassist.engine import Deal, Option
from modassist.rules.cash_n_guns.heist import Heist
from modassist.rules.ruleset import Ruleset, shipped_templates

_HINTS = {
    "aim": '"aim NAME bang" or "aim NAME click"',
    "redirect": '"redirect NAME" or "pass"',
    "reaim": '"aim NAME"',
    "hide": '"hide" or "stand"',
    "loot": '"take CARD" or "prefer CARD, CARD, best"',
}


class CashNGuns(Ruleset[Heist]):
    name = "cash-n-guns"
    title = "Cash 'n Guns"
    player_counts = range(3, 21)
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

    def hint(self, table: Heist) -> str:
        question = table.question
        return f"Round {table.round}, {question.step}: {_HINTS[question.step]}" if question else ""


RULESET = CashNGuns()
