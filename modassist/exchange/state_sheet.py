"""The state sheet, which a forum's thread has in one post that is kept up to date."""

from modassist.game import Game
from modassist.store.records import Shown


def sheet_stamp(game: Game) -> str:
    """A value that changes whenever the public state may have changed."""
    return f"{game.narrator.public_number(game.number)}.{len(game.log.corrections())}"


def sheet_post(game: Game) -> tuple[str, int]:
    """The forum's id for the sheet's post, if any, and how many earlier posts the sheet has had."""
    records = game.log.of(Shown)
    return records[-1].reference if records else "", sum(not each.reference for each in records)


def is_sheet_owed(game: Game) -> bool:
    """If the sheet's post is too old to edit, a new one is owed, unless no edit ever worked."""
    records = game.log.of(Shown)
    if not records or records[-1].reference:
        return not records or records[-1].key != sheet_stamp(game)
    return len(records) > 2 and records[-2].reference == records[-3].reference
