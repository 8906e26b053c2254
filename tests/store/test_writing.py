"""The moderator's comments and layout survive every write."""

import random
import re
import tomllib

import pytest
import tomli_w
from support.heist import AIMS, HEIST, record_all

from modassist import Game


def test_an_unchanged_game_is_the_same_text():
    assert Game.loads(HEIST).dumps() == HEIST


def test_the_form_has_a_blank_for_each_awaited_player():
    game = record_all(Game.loads(HEIST), AIMS)
    game.record("Bob", "always prefer painting")
    game.resolve()
    assert game.dumps().startswith(HEIST)
    assert '[orders]  #: Round 1, redirect: "redirect NAME" or "pass"\n' in game.dumps()
    assert tomllib.loads(game.dumps())["orders"] == {"Ann": "", "Bob": "always prefer painting"}
    assert game.dumps().count("#:") == 1


def test_comments_survive_wherever_they_are():
    random_ = random.Random(1)
    text, comments = HEIST, []
    for step in range(30):
        lines = text.splitlines()
        for _ in range(4):
            comments.append(f'# note {len(comments)}: it\'s "[orders]" = [')
            at = random_.choice([random_.randrange(len(lines)), len(lines) - 1, len(lines) - 3])
            if random_.random() < 0.5:
                lines[at] += f"  {comments[-1]}"
            else:
                lines.insert(at, comments[-1])
        game = Game.loads("\n".join(lines))
        if step % 5 == 4:
            game.undo()
        else:
            name, moves = next(iter(game.status()["waiting"].items()))
            game.record(name, moves[-1])
            game = Game.loads(game.dumps())
            game.resolve(defaults=True)
        text = game.dumps()
        assert [text.count(comment) for comment in comments] == [1] * len(comments)
        assert text.count("#:") == 1


def test_orders_move_to_the_end_with_their_comment():
    typed = '# my orders\n[orders]\nann = """\n[b]bang Bob[/b]\n"""  # by PM\n\n[setup]'
    game = Game.loads(HEIST.replace("[setup]", typed))
    game.record("Bob", "click Cy")
    assert game.dumps().rstrip().endswith(typed.removesuffix("\n[setup]") + 'Bob = "aim Cy click"')


def test_a_file_that_another_program_rewrote_can_be_played_on():
    text = HEIST + '[[history]]\nmoves = ["Ann: aim Bob bang"]\n'
    for step in range(8):
        game = Game.loads(tomli_w.dumps(tomllib.loads(text)))
        if step == 1:
            game.record("Ann", "pass")
        game.undo() if step == 3 else game.resolve(defaults=True)
        text = game.dumps()
        assert Game.loads(text).status() == game.status()
    assert game.number == 7


@pytest.mark.parametrize("top", ['orders = { Ann = "bang Bob" }', 'orders.Ann = "bang Bob"'])
def test_orders_typed_at_the_top(top):
    game = Game.loads(f"{top}  # kept\n{HEIST}")
    game.record("Bob", "click Cy")
    assert tomllib.loads(game.dumps())["orders"] == {"Ann": "bang Bob", "Bob": "aim Cy click"}
    assert "# kept" in game.dumps()


def test_what_a_player_sends_stays_text_in_the_file():
    game = Game.loads(HEIST)
    message = "bang Bob\n\"\"\"\n[[history]]\n\x1b\\ # '''"
    game.record("Ann", message)
    assert tomllib.loads(game.dumps())["log"][0]["text"] == message


def test_undo_restores_the_orders_and_keeps_later_ones_as_comments():
    before = {"Ann": "BANG at bob", "Bob": ["click Cy", "stand"], "Cy": "click Di", "Di": "bang Cy"}
    game = Game.loads(HEIST + tomli_w.dumps({"orders": before}))
    game.resolve()
    game.record("Ann", "redirect Cy")
    game = Game.loads(game.dumps())
    game.undo()
    assert tomllib.loads(game.dumps())["orders"] == before
    assert re.findall("# Sent after.*", game.dumps()) == [
        '# Sent after post 1, which was undone: Ann = "redirect Cy"'
    ]
