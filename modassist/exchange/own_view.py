"""A player's view of the game, for a message that has no new story to tell."""

from typing import Any

from modassist.engine import Player
from modassist.game import Game
from modassist.text import joined


def own_view(game: Game, player: Player, number: int, dialect: str | None, **changes: Any) -> str:
    """What they must do, their secrets and the table: a digest without its story.

    `changes` replace variables of the templates.
    """
    context = game.private_context(player, number) | changes
    whole = game.render("pm.j2", context, dialect)
    if not game.renderer.has("digest.j2"):
        return whole
    private = [event for event in context["events"] if event["private"]]
    context |= {"events": private, "notes": [], "is_digest": True, "is_first": False}
    top = game.render("digest.j2", context, dialect)
    if top == game.render("pm.j2", context, dialect):  # the moderator's own has no layout to change
        return whole
    return joined([top, game.render("digest-table.j2", context, dialect)])
