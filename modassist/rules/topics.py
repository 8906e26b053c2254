"""What players can look up: a game's rules, cards, characters and roles."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

RULES = "Rules"
"""The group that the word `rules` gives in full."""
ROLES = "Roles"


class Topic(NamedTuple):
    name: str
    group: str
    """A heading, such as "Characters"."""
    text: str
    facts: str = ""
    """A few words to go beside the name, such as "4 life"."""
    notes: Sequence[str] = ()
    """Finer points, and what this game's options change."""
    also: Sequence[str] = ()
    """Other names for it."""
    in_game: bool = True
    """False for what an option leaves out."""
    is_move: bool = False
    """Its name alone is an attempt to play it, and so never a question."""


def annotated(topics: Iterable[Topic], file: Path, facts: Mapping[str, Any]) -> list[Topic]:
    """These topics with what a `topics.toml` adds. docs/adding-a-game.md explains the format."""
    import tomli

    def applies(part: Mapping[str, Any]) -> bool:
        def matches(key: str) -> Iterable[bool]:
            return (facts[name] == value for name, value in part.get(key, {}).items())

        return all(matches("when")) and not any(matches("unless"))

    by_name = {topic.name: topic for topic in topics}
    for name, entry in tomli.loads(file.read_text(encoding="utf-8")).items():
        topic = by_name.get(name) or Topic(name, entry.get("group", RULES), "")
        notes = ({"text": it} if isinstance(it, str) else it for it in entry.get("notes", ()))
        by_name[name] = topic._replace(
            text=entry["text"].format_map(facts) if "text" in entry else topic.text,
            notes=(*topic.notes, *(it["text"].format_map(facts) for it in notes if applies(it))),
            also=(*topic.also, *entry.get("also", ())),
            in_game=topic.in_game and applies(entry),
            is_move=entry.get("is_move", topic.is_move),
        )
    # Notes with no text are about something that this table does not have.
    return [topic for topic in by_name.values() if topic.text]
