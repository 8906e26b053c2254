"""A reminder or a correction says each thing once, with the move before the table."""

import pytest
from support.heist import AIMS
from support.mail_games import NAMES

SALOON = """
phase = "play"
players.Ann = { role = "sheriff", character = "none", hand = ["BANG! AS"] }
players.Bob = { character = "none" }
players.Cy = { character = "none" }
players.Di = { character = "none" }
"""


def test_a_reminder_gives_the_deadline_once_and_the_move_first(mail_game):
    table = mail_game(more='[deadlines]\nlength = "2 days"\n')
    table.run("send")
    table.run("remind")
    text = table.last("Bob")
    assert text.count("UTC") == 1
    assert text.index("UTC") < text.index("Your move") < text.index("Your secrets")
    assert text.index("Your secrets") < text.index("The table")


def test_a_correction_has_the_story_and_the_table_once_and_only_the_readers_own_move(heist):
    heist.play(AIMS | {"Ann": "aim Bob click; pass"})
    heist.play(dict.fromkeys(NAMES, "stand"))
    heist.run("amend", "Bob", "hide")
    heist.run("send")
    for name in ("Ann", "Bob"):
        text = heist.last(name)
        assert (text.count("Bob dived for cover"), text.count("Cards shown")) == (1, 1)
        assert text.lower().count("it is your pick") == (name == "Ann")


@pytest.mark.parametrize(
    ("again", "moves"),
    [
        ("bang Bob; end", ["play BANG! at Bob", "end"]),
        ("instead bang Bob; end", ["play BANG! at Bob", "end"]),
        ("I shoot Di", ["play BANG! at Di"]),
        ("end", ["end"]),
        ("always dodge", ["play BANG! at Bob", "end", "always dodge"]),
    ],
)
def test_after_an_undo_a_new_order_replaces_the_one_that_came_back(mail_game, again, moves):
    table = mail_game(game="bang", setup=SALOON)
    table.run("send")
    table.play({"Ann": "bang Bob; end"})
    table.run("undo")
    table.run("send")
    text = table.last("Ann")
    assert "it takes the place of the one on file" in text
    assert 'Already on file (not played while the game waits): "play BANG! at Bob", "end"' in text
    table.reply("Ann", again)
    table.run("fetch")
    assert (table.orders("Ann"), table.held) == (moves, [])


def test_after_an_undo_only_the_first_new_order_replaces(mail_game):
    table = mail_game(game="bang", setup=SALOON)
    table.play({"Ann": "bang Bob; end"})
    table.run("undo")
    table.run("send")
    for text in ("bang Di", "end"):
        table.reply("Ann", text)
        table.run("fetch")
    assert table.orders("Ann") == ["play BANG! at Di", "end"]
