"""What a box brings to the game."""

from collections.abc import Mapping, Sequence

from modassist.rules.bang.units import Character, Kind, Modifier


class Expansion:
    """Games are dealt from the order of its contents, so it never changes once released."""

    def __init__(
        self,
        title: str,
        option: str,
        help: str,
        *,
        cards: Mapping[Kind, str] | None = None,
        characters: Sequence[Character] = (),
        modifiers: Sequence[Modifier] = (),
        most_players: int = 0,
    ) -> None:
        self.title = title
        self.option, self.help = option, help
        """The key under `[options]` that brings it in, and what `new` says of that."""
        self.cards = [
            card for kind, corners in (cards or {}).items() for card in kind.copies(corners)
        ]
        self.characters = characters
        self.modifiers = modifiers
        """Its event cards."""
        self.most_players = most_players
        """How many players it has roles for."""
