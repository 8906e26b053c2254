"""Games that bots have played part of the way, in files like a moderator's."""

from contextlib import suppress

from modassist import Game, NothingToResolveError
from modassist.game.creation import new_game
from modassist.rules import find_ruleset
from modassist.simulate.bots import messages, seat_bots
from modassist.store.seats import Seat

PLAIN_NAMES = ("Ann", "Mira", "Milo", "Old Tom")
TABLES = {
    "deadlines": {"length": "2 days", "timezone": "Europe/Paris", "skip": ["Sunday"]},
    "mail": {"address": "game@example.org", "imap": "imaps://127.0.0.1"},
}


def half_played(game_name, posts, names=PLAIN_NAMES, *, tables=None, waiting=1):
    """The game after this many posts, with the next orders in but for `waiting` players'."""
    seats = [Seat(name) for name in names]
    if tables and "mail" in tables:
        seats[0] = Seat(names[0], ("Annie",), ("ann@example.org",))
    ruleset = find_ruleset(game_name)
    game = new_game(ruleset, seats, seed=f"half played {game_name}", tables=tables)
    bots = seat_bots(ruleset, game.match, "half played")
    while game.number < posts and not game.table.over:
        _send_orders(game, bots)
        with suppress(NothingToResolveError):
            game.resolve(defaults=bool(game.missing()))
    if not game.table.over:
        _send_orders(game, bots, waiting)
    return Game.loads(_with_comments(game.dumps()))


def _send_orders(game, bots, silent=0):
    for player, text in messages(game.match, game.book, bots)[silent:]:
        game.receive(player.name, text)


def _with_comments(text):
    text = text.replace("[[players]]\n", "# joined late\n[[players]]  # a seat\n", 1)
    text = text.replace("moves = [\n", "moves = [  # sent by phone\n", 1)
    return f"# Thread: page 3\n{text}# chase the others on Friday\n"
