"""A reminder or a correction says each thing once, with the move before the table."""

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


def test_after_an_undo_the_player_is_told_how_to_send_the_same_order_again(mail_game):
    table = mail_game(game="bang", setup=SALOON)
    table.run("send")
    table.play({"Ann": "bang Bob; end"})
    table.run("undo")
    table.run("send")
    text = table.last("Ann")
    assert 'Begin it with the word "instead"' in text
    assert 'Already on file (not played while the game waits): "play BANG! at Bob", "end"' in text
    table.reply("Ann", "instead bang Bob; end")
    table.run("watch", "--once", "--pause", "0")
    assert (table.game.number, table.held) == (1, [])
