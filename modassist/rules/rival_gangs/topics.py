"""What the variant adds to BANG!'s look-ups."""

from collections.abc import Iterator
from pathlib import Path

from modassist.errors import listed
from modassist.rules.rival_gangs.table import RivalGangsTable
from modassist.rules.topics import Topic, annotated


def topics(table: RivalGangsTable, of_bang: list[Topic]) -> list[Topic]:
    facts = {**table.deal.options, "players": len(table.players)}
    return annotated([*of_bang, *_cards(table)], Path(__file__).with_suffix(".toml"), facts)


def _cards(table: RivalGangsTable) -> Iterator[Topic]:
    for card in table.investigation_deck.cards if table.investigation_deck else ():
        roles = listed((f"a {role.capitalize()}" for role in card.roles), "or")
        when = listed(card.view()["conditions"], "or")
        text = f"If you are {roles}, and at any time in the turn {when}, you must {card.deed.text}."
        yield Topic(card.id, "Investigation cards", text, "investigation card")
