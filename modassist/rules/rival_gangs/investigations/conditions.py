"""What a card can ask about its holder. Life is apparent life, so no card exposes a character."""

from collections.abc import Callable
from typing import NamedTuple

from modassist.rules.bang.cards import BANG, MISSED
from modassist.rules.bang.state import Cowboy
from modassist.rules.rival_gangs.gangs import GangTable
from modassist.rules.rival_gangs.investigations.deeds import DEEDS, Deed

NUMBER = "N"


class Condition(NamedTuple):
    text: str
    test: Callable[[GangTable, Cowboy, int], bool]
    about_green: bool = False
    number: int = 0
    """What stands for the N in its name."""

    def with_number(self, number: int) -> "Condition":
        return self._replace(text=self.text.replace(NUMBER, str(number)), number=number)

    def holds(self, table: GangTable, player: Cowboy) -> bool:
        return self.test(table, player, self.number)


def _able_to(deed: Deed) -> Condition:
    return Condition(
        f"you can {deed.text}",
        lambda table, player, _: deed.is_possible(table, player),
        deed.about_green,
    )


CONDITIONS: dict[str, Condition] = {
    "life at most N": Condition(
        "you have N life or less", lambda table, player, most: table.shown_life(player) <= most
    ),
    "life at least N": Condition(
        "you have N life or more", lambda table, player, least: table.shown_life(player) >= least
    ),
    "hand at least N": Condition(
        "you hold N cards or more", lambda _, player, least: len(player.hand) >= least
    ),
    "table at least N": Condition(
        "you have N or more cards in play", lambda _, player, least: len(player.table) >= least
    ),
    "rival life at most N": Condition(
        "a rival has N life or less",
        lambda table, player, most: any(
            table.shown_life(rival) <= most for rival in table.rivals(player)
        ),
    ),
    "armed": Condition("you have a weapon in play", lambda _, player, __: bool(player.weapon)),
    "unarmed": Condition("you have no weapon in play", lambda _, player, __: not player.weapon),
    "holds bang": Condition(
        "you hold a BANG! card", lambda _, player, __: bool(BANG.bare.among(player.hand))
    ),
    "holds missed": Condition(
        "you hold a Missed! card", lambda _, player, __: bool(MISSED.bare.among(player.hand))
    ),
    **{f"can {name}": _able_to(deed) for name, deed in DEEDS.items() if name != "gain life"},
    "wounded": Condition("you are wounded", lambda _, player, __: player.life < player.max_life),
}
