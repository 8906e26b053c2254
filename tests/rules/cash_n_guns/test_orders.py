"""How orders in Cash 'n Guns become moves."""

from random import Random

import pytest
from support.robbers import NAMES, Robbers

from modassist.orders.resolver import missing
from modassist.rules.cash_n_guns import RULESET

AIMS = {"Ann": "click Mira", "Mira": "click Milo", "Milo": "click Mira", "Old Tom": "click Ann"}


def aimed(**setup):
    game = Robbers(**setup)
    for name, aim in AIMS.items():
        game.send(name, aim)
    return game


def test_a_whole_round_can_be_sent_with_the_aim():
    game = aimed()
    game.send("Ann", "redirect Milo")
    game.send("Milo", "if redirected aim Ann")
    for name in NAMES:
        game.send(name, "hide if 2 guns; prefer best")
    moves = game.resolve().moves
    assert moves[4:8] == ["Ann: redirect Milo", "Milo: aim Ann", "Ann: hide", "Mira: stand"]
    assert game.table.round == 2
    assert game.on_file("Mira") == []


def test_a_new_aim_replaces_the_old():
    assert aimed().send("Ann", "bang Milo").replaced == ["aim Mira click"]


def test_plain_beats_conditional_beats_standing():
    game = Robbers("hide")
    mira, question = game.player("Mira"), game.table.question
    for order, move in (("always hide", "hide"), ("hide if 3 guns", "stand"), ("hide", "hide")):
        game.send("Mira", order)
        assert str(game.book.choose(mira, question).move) == move


def test_only_standing_orders_outlive_the_round():
    game = Robbers("hide")
    game.send("Ann", "always pass; prefer clip")
    for name in NAMES:
        game.send(name, "hide")
    game.resolve()
    assert game.on_file("Ann") == ["always pass"]
    game.send("Ann", "cancel")
    assert game.on_file("Ann") == []


def test_conditions_listed_in_the_file_add_up():
    game = Robbers("hide")
    game.book.load(game.player("Mira"), ["hide if Ann aims at me", "hide if 3 guns"])
    assert game.on_file("Mira") == ["hide if 3 guns or Ann aims at me"]


def test_picks_queue_unless_the_player_says_instead():
    game = Robbers("loot")
    game.send("Mira", "take 20k")
    game.send("Mira", "take clip")
    assert game.on_file("Mira") == ["take 20k", "take clip"]
    assert game.send("Mira", "the painting instead").replaced == ["take 20k", "take clip"]


def test_cancel_can_name_one_matter():
    game = Robbers()
    game.send("Ann", "bang Mira; hide; take clip")
    assert game.send("Ann", "cancel my hide").replaced == ["hide"]


def test_a_pick_that_is_gone_is_dropped_and_the_next_is_made():
    game = Robbers("loot")
    game.send("Ann", "take 20k")
    game.send("Mira", "take 20k then clip")
    run = game.resolve()
    assert run.moves == ["Ann: take 20k", "Mira: take clip"]
    assert [(each.player.name, each.order) for each in run.notices] == [("Mira", "take 20k")]


def test_a_player_who_hid_takes_nothing():
    game = Robbers("hide")
    for name in NAMES:
        game.send(name, "hide; take clip" if name == "Mira" else "stand")
    assert "You hid" in game.resolve().notices[0].reason
    assert "You hid" in game.refusal("Mira", "take 20k")


def test_a_second_target_that_has_become_the_first_is_dropped():
    game = aimed()
    game.send("Ann", "redirect Milo")
    game.send("Milo", "if redirected aim Ann")
    game.send("Milo", "click Ann")
    assert [each.order for each in game.resolve().notices] == ["if redirected aim Ann"]
    assert [each.name for each in missing(game.match, game.book)] == ["Milo"]


def test_heal_at_waits_for_the_shoot_out():
    game = aimed(players={"Mira": {"wounds": 2, "loot": ["first-aid"]}})
    game.send("Mira", "heal at 2 wounds")
    game.send("Ann", "pass")
    assert "Mira: heal" not in game.resolve().moves
    for name in NAMES:
        game.send(name, "stand")
    assert game.resolve().moves[0] == "Mira: heal"


def test_heal_is_made_at_once():
    game = Robbers(players={"Mira": {"wounds": 1, "loot": ["first-aid"]}})
    game.send("Mira", "I use my first aid kit")
    assert game.resolve().moves == ["Mira: heal"]


def test_the_only_kind_of_card_left_need_not_be_named():
    assert Robbers(round=8).read("Ann", "aim at Mira") == "aim Mira bang"


@pytest.mark.parametrize(
    ("step", "name", "talk"),
    [
        ("aim", "Ann", "bang Milo"),
        ("aim", "Ann", "maybe I'll bang Myra?"),
        ("aim", "Ann", "cancel"),
        ("aim", "Ann", "Good luck, all"),
        ("redirect", "Mira", "redirect Milo"),
        ("reaim", "Milo", "bang Ann"),
        ("reaim", "Milo", "click Ann"),
        ("hide", "Ann", "hide or stand, hmm"),
        ("loot", "Ann", "next round I bang Mira"),
    ],
)
def test_talk_in_the_thread_is_passed_over(step, name, talk):
    game = Robbers(step)
    game.send(name, "always stand")
    receipt = game.send(name, talk, public_only=True)
    assert (receipt.orders, game.on_file(name)) == ([], ["always stand"])


def test_the_thread_gives_public_moves_and_their_faults():
    game = Robbers("redirect")
    assert game.read("Ann", "redirect Milo. I stand!", public_only=True) == "redirect Milo"
    assert game.read("Ann", "redirect Milo\nactually no", public_only=True) == "refused"
    assert game.read("Ann", "redirect Mylo", public_only=True) == "refused"
    assert Robbers("reaim").read("Milo", "aim Ann", public_only=True) == "aim Ann"
    assert Robbers("loot").read("Ann", "the painting", public_only=True) == "take painting"


@pytest.mark.parametrize("seed", range(5))
def test_six_bots_finish_in_few_waits(seed):
    game = Robbers(names=("Ann", "Bang", "Will", "x_X_x", "Mr. X", "李雷"), seed=str(seed))
    bots = {each: RULESET.bot(game.table, each, Random(seed)) for each in game.table.players}
    waits = 0
    while question := game.table.question:
        waits += 1
        for player in missing(game.match, game.book):
            game.send(player.name, bots[player].message(question, game.book.orders[player]))
        assert game.resolve().moves
    assert waits <= 24
