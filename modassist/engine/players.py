"""Who sits at the table."""

from functools import lru_cache
from unicodedata import category, normalize

from modassist import limits


class Player:
    """A seat. Its name changes when a substitute takes it. Games add their own state."""

    def __init__(self, seat: int, name: str) -> None:
        self.seat = seat
        self.name = name
        self.token = name
        """The name as moves write it: in quotes where it would be ambiguous."""
        self.team: Team | None = None
        self.autopilot = False
        self.dropped = False
        """The moderator has ruled that they have left the game."""

    @property
    def plays_by_default(self) -> bool:
        """Whether the default move is made for them, so that nobody waits."""
        return self.autopilot or self.dropped

    def __str__(self) -> str:
        return self.token

    def __repr__(self) -> str:
        return f"<{self.name}>"


class Team:
    """Players who share secrets, and so an audience of its own."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.members: list[Player] = []

    def add(self, player: Player) -> None:
        self.members.append(player)
        player.team = self


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What two spellings of one name have in common: no case, no odd spacing."""
    if not name.isascii():
        name = normalize("NFKC", name).replace("\u2060", "")
    return " ".join(name.casefold().split())


def name_fault(name: str) -> str | None:
    """Why this cannot be a player's name, if it cannot."""
    if not any(category(letter) != "Cf" for letter in fold(name).replace(" ", "")):
        return "A name cannot be empty."
    if len(name) > limits.NAME_LENGTH:
        return f"A name can have at most {limits.NAME_LENGTH} characters; this has {len(name)}."
    if any(category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        return f"The name {name!r} holds a line break or a control character. Take it out."
    if category(name[0]).startswith("M"):
        return "A name cannot begin with an accent that has no letter. Take it out."
    if fold(name) == "*":
        return "The name * stands for the moderator. Choose another."
    return None
