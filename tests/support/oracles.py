"""What must hold for any input to each parser. benchmarks/fuzz.py looks for inputs that break it.

Each check takes bytes, and raises if the product is at fault.
"""

import re
from contextlib import suppress
from functools import cache
from itertools import product

from support.half_played import PLAIN_NAMES, half_played

from modassist import Game, ModassistError, OrderError
from modassist.channels.mail.parse import read_mail
from modassist.channels.mail.replies import split_reply
from modassist.channels.manual.paste import split_paste
from modassist.exchange.pasting import messages_in, record_pasted
from modassist.game.creation import new_game
from modassist.rules import find_ruleset, game_names
from modassist.store.layout import split_statements
from modassist.store.seats import Seat, tidy_name

ROSTERS = (
    PLAIN_NAMES,
    ("[b]Bob", "x_X_x", "Mr. X", "Zoë", "李雷", "../x"),
    ("Will", "Bang", "No", "Beer", 'A "B"; C', "20k"),
)
POSTS = (0, 1, 2, 3, 4, 7, 12, 20)
POSITIONS = list(product(game_names(), POSTS, ROSTERS))


@cache
def _loaded(position):
    game = half_played(*position)
    book = {player: list(orders) for player, orders in game.book.orders.items()}
    return game, dict(game.file.orders), book, len(game.file.log)


def game_at(number):
    """A position with its orders as they first were. Loading it afresh would take too long."""
    game, form, book, logged = _loaded(POSITIONS[number % len(POSITIONS)])
    game.file.orders = dict(form)
    game.book.orders = {player: list(orders) for player, orders in book.items()}
    del game.file.log[logged:]
    return game


def as_text(data):
    """As an argument arrives: a byte that is not UTF-8 becomes a lone surrogate."""
    return data.decode(errors="surrogateescape")


def _on_file(game):
    return {
        player.name: [order.text for order in orders] for player, orders in game.book.orders.items()
    }


_saved_before = set()


def _check_saved(game):
    """Stored orders read back the same, and the game can go on with them."""
    state = id(game), repr(game.file.orders)
    if state in _saved_before:
        return
    _saved_before.add(state)
    again = Game.loads(game.dumps())
    assert not again.faults(), "a stored order does not read back"
    assert _on_file(again) == _on_file(game), "a stored order reads back as another"
    with suppress(OrderError):
        again.resolve(defaults=True)
    assert Game.loads(again.dumps()).status() == again.status(), "the game replays differently"


def check_orders(data):
    """The first two bytes choose the position and the player."""
    position, seat = data[:2].ljust(2)
    game = game_at(position)
    senders = [*game.match.waiting, *game.table.players]
    before = dict(game.file.orders), _on_file(game)
    try:
        read = game.record(senders[seat % len(senders)].name, as_text(data[2:]))
    except OrderError as error:
        assert 0 < len(str(error)) < 2_000, "the refusal is empty or endless"
        assert (game.file.orders, _on_file(game)) == before, "a refusal changed the orders"
        return
    assert read, "accepted with no order"
    _check_saved(game)


def check_paste(data):
    """The first two bytes choose the position, and whether it is the public thread."""
    position, thread = data[:2].ljust(2)
    game, text = game_at(position), as_text(data[2:])
    before = _on_file(game)
    try:
        results = record_pasted(game, messages_in(game, text, thread=thread % 4 == 3))
    except OrderError:
        return
    starts = [each.message.line for each in results]
    assert starts == sorted(starts), "the blocks are out of order"
    assert all(1 <= line <= len(text.splitlines()) for line in starts), "there is no such line"
    heard = {each.name for each in results if each.receipt and each.receipt.orders}
    changed = {name for name, orders in _on_file(game).items() if orders != before[name]}
    assert changed <= heard, "orders changed with no receipt"
    _check_saved(game)


def check_mail(data):
    mail = read_mail(data)
    assert mail.identity == read_mail(data).identity
    texts = [each for each in mail if isinstance(each, str)]
    "".join([*texts, *mail.recipients, *mail.references, *mail.authentication_results]).encode()
    for header in (mail.sender, mail.subject, mail.message_id or "", *mail.references):
        assert len(header.splitlines()) < 2, "a header that we send back has a line break"
    text = data.decode(errors="replace")
    typed, discarded = split_reply(text)
    assert _letters(typed + discarded) == _letters(text), "splitting lost or made up text"
    assert not re.search("(?m)^>", typed), "a quoted line counts as typed"


def _letters(text):
    return sorted("".join(text.split()))


def check_file(data):
    try:
        game = Game.loads(as_text(data))
        game.status(), game.faults(), game.deadline()
    except ModassistError as error:
        assert 0 < len(str(error)) < 2_000, "the refusal is empty or endless"
        return
    comments = _own_comments(game.file.text)
    for name, moves in game.status()["waiting"].items():
        with suppress(OrderError):
            game.record(name, moves[0])
    _check_rewritten(game, comments)
    with suppress(OrderError):
        game.resolve(defaults=True)
    _check_rewritten(game, comments)
    game.post(), game.pm(game.table.players[0].name)
    with suppress(ModassistError):
        game.undo()
    _check_rewritten(game, comments)


def _own_comments(text):
    found = (comment for statement in split_statements(text) for comment in statement.comments)
    return [comment.rstrip() for comment in found if not comment.startswith("#:")]


def _check_rewritten(game, comments):
    text = game.dumps()
    text.encode()
    assert Game.loads(text).status() == game.status(), "the saved game is another"
    assert all(comment in text for comment in comments), "a comment is lost"


def check_names(data):
    """Each line is a name. If they may sit together, no order goes to or comes from another."""
    names = [*map(tidy_name, as_text(data).split("\n")), *PLAIN_NAMES][:4]
    try:
        game = new_game(find_ruleset("cash-n-guns"), [Seat(name) for name in names], seed="names")
    except ModassistError:
        return
    waiting = game.status()["waiting"]
    for name, moves in waiting.items():
        assert game.record(name, moves[0]) == [moves[0]], "a listed move is read as another"
        for block in split_paste(f"{name}: stand", game.table, game.aliases):
            assert block.sender in (None, game.player(name)), "a line is put down to another"
    game = Game.loads(game.dumps())
    game.resolve()
    played = [f"{game.player(name)}: {moves[0]}" for name, moves in waiting.items()]
    assert list(game.file.history[0].moves[:4]) == played, "the orders are played as others"
    assert Game.loads(game.dumps()).status() == game.status(), "the game replays differently"


CHECKS = {
    "orders": check_orders,
    "paste": check_paste,
    "mail": check_mail,
    "file": check_file,
    "names": check_names,
}
