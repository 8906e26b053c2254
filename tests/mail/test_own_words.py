"""Some programs quote with no marks, so nothing that we send may read as an order."""

from random import Random

import pytest
from support.mail_games import game_text, written

from modassist import Game
from modassist.mail.incoming import read_mail
from modassist.mail.intake import Arrival, Intake
from modassist.mail.letters import note_as_sent, owed_letters, write_letter
from modassist.mail.reminders import remind
from modassist.mail.sorting import Origin, Proof
from modassist.store import times

MAIL = '[mail]\naddress = "heist@example.org"\n'
ODD_MAILS = ("help", "status", "hello", "bang Bobb", "take", "aim Bob", "pass or hide", "beer?")


def hear(game, player, text, proof=Proof.PROVEN):
    mail = read_mail(written(player.name, text).as_bytes())
    Intake(game, player, Arrival(mail)).take(Origin(player, proof))


def lines_that_read_as_orders(game):
    for letter in owed_letters(game):
        note_as_sent(game, letter, times.now())
        for line in set(write_letter(game, letter).text.splitlines()):
            if game.book.consider(letter.player, line).orders:
                yield line


@pytest.mark.parametrize("name", ["cash-n-guns", "bang", "rival-gangs"])
def test_no_line_of_our_mail_is_an_order(name):
    game, random, found = Game.loads(game_text(name, setup="", more=MAIL)), Random(1), set()
    while game.number < 6 and not game.table.over:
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
