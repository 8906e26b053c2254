"""The state sheet, which a forum's thread has in one post that is kept up to date."""

from modassist.game import Game
from modassist.store.records import Shown


def sheet_stamp(game: Game) -> str:
    """It changes whenever the public state may have."""
    return f"{game.narrator.public_number(game.number)}.{len(game.log.corrections())}"


def sheet_post(game: Game) -> tuple[str, int]:
    """The forum's id for its post, if it has one; and how many it has had before."""
    records = game.log.of(Shown)
    return records[-1].reference if records else "", sum(not each.reference for each in records)


def is_sheet_owed(game: Game) -> bool:
    """A post that has grown too old to edit gets a successor, unless it could never be edited."""
    records = game.log.of(Shown)
    if not records or records[-1].reference:
        return not records or records[-1].key != sheet_stamp(game)
    return len(records) > 2 and records[-2].reference == records[-3].reference
