"""Some programs quote with no marks, so nothing that we send may read as an order."""

from random import Random

import pytest
from support.mail_games import game_text
from support.slow import slow

from modassist import Game
from modassist.channels import Incoming, Proof
from modassist.exchange.delivery import simulate_delivery
from modassist.exchange.inbox import take_in
from modassist.exchange.reminders import remind

MAIL = '[mail]\naddress = "heist@example.org"\n'
ODD_MAILS = (
    "help",
    "status",
    "hello",
    "bang Bobb",
    "take",
    "aim Bob",
    "pass or hide",
    "beer?",
    "mail stop",
)


def hear(game, player, text, proof=Proof.PROVEN):
    take_in(game, "mail", [Incoming(player.seat, text, str(len(game.log)), proof)])


def lines_that_read_as_orders(game):
    mails = simulate_delivery(game, "mail", "text")
    lines = {(each.readers[0].name, line) for each in mails for line in each.parts[0].splitlines()}
    return {line for name, line in lines if game.book.consider(game.player(name), line).orders}


@pytest.mark.parametrize(
    ("name", "how", "posts"),
    [
        ("bang", "digest", 1),
        *(
            slow(name, how, 6)
            for name in ("cash-n-guns", "bang", "rival-gangs")
            for how in ("digest", "every-post")
        ),
    ],
)
def test_no_line_of_our_mail_is_an_order(name, how, posts):
    more = f'{MAIL}[messages]\nmail = "{how}"\n'
    game, random, found = Game.loads(game_text(name, setup="", more=more)), Random(1), set()
    while game.number < posts and not game.table.over:
        found.update(lines_that_read_as_orders(game))
        remind(game)
        found.update(lines_that_read_as_orders(game))
        for player in map(game.player, game.missing()):
            hear(game, player, random.choice(ODD_MAILS))
            bot = game.ruleset.bot(game.table, player, random)
            order = str(bot.move(game.table.question))
            hear(game, player, order, Proof.UNTAGGED)
            hear(game, player, order)
        found.update(lines_that_read_as_orders(game))
        game.resolve()
    assert not found
