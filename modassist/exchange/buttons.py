"""`mailto:` buttons, each of which fills in a whole mail with one order."""

import re
from typing import Any
from urllib.parse import quote

from modassist.channels.reply_codes import BUTTON
from modassist.engine import Player
from modassist.exchange.tags import Tags
from modassist.game import Game
from modassist.orders.order import MARKED
from modassist.rules.buttons import Button
from modassist.text import one_line

_TITLE_LENGTH = 30


def buttons_html(game: Game, player: Player) -> str:
    """The buttons for the game as it is now. Empty if the player has no move, or has sent it."""
    answers, anytime = _offered(game, player)
    if not game.mail or not (answers or anytime):
        return ""
    code = Tags(game).reply_code(player, game.number, opaque=True)
    # Anyone who glances at a mailbox sees the subjects, so the order goes only in the body.
    address, title = game.mail.address, one_line(game.title, _TITLE_LENGTH)
    context = {
        "me": player.name,
        "answers": _rows(answers, address, f"{title} [{code}.{BUTTON}]"),
        "anytime": _rows(anytime, address, f"{title} [{code}]"),
    }
    return game.render("mail/buttons.j2", game.heading_context() | context, "html")


def without_buttons(game: Game, player: Player, quoted: list[str]) -> list[str]:
    """Leave out the quoted lines that are only our buttons, since those look like orders."""
    if not quoted:
        return []
    buttons = (each for some in _offered(game, player) for each in some)
    words = {text for each in buttons for text in (each.label, each.row, each.warning) if text}
    ours = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return [
        line
        for line in quoted
        if "mailto:" not in line and re.search(r"\w", re.sub(ours, "", line))
    ]


def _offered(game: Game, player: Player) -> tuple[list[Button], list[Button]]:
    """The buttons that answer the open question, and those for moves allowed at any time."""
    if not (question := game.question):
        return [], []
    offered, on_file = game.buttons(player), game.orders_of(player)
    answers = offered.answers(question) if player.name in game.needed() else []
    return answers, [each for each in offered.at_any_time() if each.order not in on_file]


def _rows(buttons: list[Button], address: str, subject: str) -> list[dict[str, Any]]:
    """Group the buttons in rows. Those with no row, such as `end` and `pass`, come last."""
    rows: dict[str, list[dict[str, str]]] = {}
    for each in sorted(buttons, key=lambda button: not button.row):
        # With this prefix the order is read as sure, whatever signature is added below it.
        link = _mailto(address, subject, f"{MARKED}{each.order}\r\n")
        rows.setdefault(each.row, []).append({**each._asdict(), "link": link})
    return [{"words": words, "buttons": row} for words, row in rows.items()]


def _mailto(address: str, subject: str, body: str) -> str:
    """As RFC 6068 has it: a space is %20 and never +, and a line ends in %0D%0A."""
    fields = f"subject={quote(subject, safe='')}&body={quote(body, safe='')}"
    return f"mailto:{quote(address, safe='@')}?{fields}"
