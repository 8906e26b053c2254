"""What players can look up. Cards and characters say what they do; `topics.toml` adds the rest."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from modassist.rules.bang.catalogue import CHARACTERS, KINDS, MODIFIERS, box_of, boxes_for
from modassist.rules.bang.table import BangTable
from modassist.rules.topics import ROLES, Topic, annotated


def topics(table: BangTable, game: str) -> list[Topic]:
    own = [*_roles(table), *_cards(table), *_characters(table), *_events(table)]
    facts = {"game": game, "players": len(table.players), "events": bool(table.event_pile.box)}
    return annotated(own, Path(__file__).with_suffix(".toml"), {**table.deal.options, **facts})


def _roles(table: BangTable) -> Iterator[Topic]:
    counts = Counter(player.role for player in table.players)
    for role, goal in table.goals.items():
        facts = f"{counts[role]} in this game" if counts[role] else ""
        yield Topic(role.capitalize(), ROLES, f"Goal: {goal}", facts, in_game=bool(counts[role]))


def _cards(table: BangTable) -> Iterator[Topic]:
    copies = Counter(card.kind for card in table.box)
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
    cast = [each for box in boxes_for(options) for each in box.characters]
    for each in CHARACTERS:
        yield Topic(
            each.name,
            "Characters",
            each.text,
            f"{each.life} life",
            in_game=bool(options["character_choices"]) and each in cast,
        )


def _events(table: BangTable) -> Iterator[Topic]:
    """All that could be in the pile. Which of them are is a secret."""
    for event in MODIFIERS:
        yield Topic(
            event.name,
            "Events",
            event.text,
            f"{'the last event' if event.is_last else 'event'} of {box_of(event).title}",
            also=[event.short_name],
            in_game=event in table.event_pile.box,
        )
