"""What players can look up. Cards and characters say what they do; `topics.toml` adds the rest."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from modassist.rules.bang.cards import KINDS, full_deck
from modassist.rules.bang.characters import BASE, CHARACTERS
from modassist.rules.bang.table import BangTable
from modassist.rules.topics import ROLES, Topic, annotated


def topics(table: BangTable, game: str) -> list[Topic]:
    own = [*_roles(table), *_cards(table), *_characters(table)]
    return annotated(own, Path(__file__).with_suffix(".toml"), {**table.deal.options, "game": game})


def _roles(table: BangTable) -> Iterator[Topic]:
    counts = Counter(player.role for player in table.players)
    for role, goal in table.goals.items():
        facts = f"{counts[role]} in this game" if counts[role] else ""
        yield Topic(role.capitalize(), ROLES, f"Goal: {goal}", facts, in_game=bool(counts[role]))


def _cards(table: BangTable) -> Iterator[Topic]:
    copies = Counter(card.kind for card in full_deck(dodge_city=table.deal.options["dodge_city"]))
    for kind in KINDS:
        yield Topic(
            kind.name,
            f"{kind.border.capitalize()} cards",
            kind.text,
            f"{kind.border} card" + (f", {copies[kind]} in the deck" if copies[kind] else ""),
            also=kind.other_names,
            in_game=bool(copies[kind]),
            is_move=True,
        )


def _characters(table: BangTable) -> Iterator[Topic]:
    options = table.deal.options
    cast = CHARACTERS if options["dodge_city"] else BASE
    for each in CHARACTERS:
        yield Topic(
            each.name,
            "Characters",
            each.text,
            f"{each.life} life",
            in_game=bool(options["character_choices"]) and each in cast,
        )
