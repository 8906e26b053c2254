"""The deal, with whatever `[setup]` fixes."""

from collections import Counter

from modassist.engine import Section
from modassist.errors import SettingError, did_you_mean, listed
from modassist.rules.cash_n_guns import loot
from modassist.rules.cash_n_guns.flow import crown
from modassist.rules.cash_n_guns.state import BANG, CLICK, FATAL_WOUNDS, ROUNDS, Warehouse

BANGS_DEALT = 3


def set_up(table: Warehouse) -> None:
    setup = Section(table.deal.setup, ("setup",), ("godfather", "round", "loot", "players"))
    table.round = setup.number("round", 1, 1, ROUNDS)
    cards_left = ROUNDS + 1 - table.round
    box = Counter(loot.COUNTS)

    for player, own in table.player_setups(setup, ("wounds", "bang", "loot")):
        player.wounds = own.number("wounds", 0, high=FATAL_WOUNDS)
        player.alive = player.wounds < FATAL_WOUNDS
        player.hand[BANG] = own.number("bang", min(BANGS_DEALT, cards_left), high=cards_left)
        player.hand[CLICK] = cards_left - player.hand[BANG]
        for card in _take_loot(own, box):
            # A clip is spent as it is taken, and `bang` already counts it.
            (table.discards if card == loot.CLIP else player.loot).append(card)
    if len(table.living()) < 2:
        raise SettingError(("setup", "players"), "At least two players must be alive.")

    top = _take_loot(setup, box)
    rest = list(box.elements())
    table.shuffler.shuffle(rest)
    table.deck = top + rest

    drawn = table.deal.chance.stream("godfather").choice(table.living())
    crown(table, table.named_in(setup, "godfather") or drawn)


def _take_loot(section: Section, box: Counter[str]) -> list[str]:
    cards = ["-".join(name.lower().split()) for name in section.texts("loot", ())]
    for card in cards:
        if card not in loot.COUNTS:
            hint = did_you_mean(card, loot.COUNTS) or f" The cards are {listed(loot.COUNTS)}."
            raise section.error("loot", f'There is no loot card "{card}".{hint}')
        if not box[card]:
            count = loot.COUNTS[card]
            raise section.error("loot", f"The game has only {count} of {card}; [setup] names more.")
        box[card] -= 1
    return cards
