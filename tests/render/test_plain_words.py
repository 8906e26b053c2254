"""What a player reads: nothing twice, nothing in the program's own terms."""

import re

import pytest
from support.cases import position
from support.forum_table import Forum

from modassist import Game
from modassist.game.pictures import picture_of


def post(game):
    return game.post(dialect="text")


@pytest.mark.parametrize(
    ("kind", "title", "shown"),
    [
        ("rival-gangs", "Rival Gangs #3", "Rival Gangs #3"),
        ("cash-n-guns", "cash n guns 14", "cash n guns 14"),
        ("bang", "Friday Bang", "Friday Bang"),
        ("bang", "Friday", "Friday (BANG!)"),
    ],
)
def test_a_title_is_not_repeated(kind, title, shown):
    game = Game.loads(f'title = "{title}"\n{position(kind).dumps()}')
    assert post(game).splitlines()[0] == shown
    assert game.pm("Ann", dialect="text").splitlines()[0].count(game.ruleset.title) <= 1


def test_an_ability_is_explained_once_in_a_post():
    barrel = {"table": "Barrel"}
    ann = {"hand": "Gatling", "character": "Belle Star"}
    forum = Forum(options={"dodge_city": True}, Ann=ann, Bob=barrel, Cy=dict(barrel))
    forum.send("Ann", "Gatling")
    forum.resolve()
    assert post(forum.game).count("no help against Belle Star") == 1


def test_who_can_shoot_whom_is_said_plainly():
    game = position("bang", Bob={"table": "Mustang"})
    assert "Ann is close enough to shoot Di." in post(game)
    assert "to shoot Ann and Cy. Nobody is close enough" in game.pm("Bob", dialect="text")


def test_a_deputy_is_not_shown_how_to_shoot_the_sheriff():
    deputy = {"role": "deputy", "hand": "BANG!"}
    game = position("bang", players=5, first="Ed", Ed=deputy)
    assert (game.player("Ann").role, game.player("Ed").role) == ("sheriff", "deputy")
    assert 'at Di; end"' in game.pm("Ed", dialect="text")


def test_investigations_are_told_in_words():
    game = Game.load("games/rival-gangs.toml")
    text = "".join(game.post(number, dialect="text") for number in range(game.number + 1))
    ids = {case["card"] for case in game.status()["investigations"]}
    assert ids and not any(each in text for each in ids if "-" in each)
    assert "The investigation is over" in text
    assert not re.search("automatic|unfulfilled|the report", text)


def test_a_heist_shows_the_cards_that_were_seen_and_each_bill():
    game = position("cash-n-guns", Di={"loot": "20k, 5k, 5k, painting"})
    aims = {"Ann": "Bob bang", "Bob": "Ann click", "Cy": "Ann bang", "Di": "Ann click"}
    for name, aim in aims.items():
        game.record(name, f"aim {aim}; {'hide' if name == 'Cy' else 'stand'}")
    game.record(game.status()["godfather"], "pass")
    game.resolve()
    rows = {line.split()[0]: line for line in post(game).splitlines() if " of 3  " in line}
    assert "1 BANG" in rows["Ann"] and "1 CLICK" in rows["Bob"]
    assert "none" in rows["Cy"], "a hider's card stays secret"
    assert "$20,000 + $5,000 ×2 + 1 painting" in rows["Di"]


def test_a_zigzag_picture_numbers_the_players_in_the_order_of_turns():
    game = position("rival-gangs", players=6, options={"seating": "zigzag"})
    words = re.findall(r">([^<]+)</text>", picture_of(game).svg)
    numbers = [words[words.index(player.name) - 1] for player in game.table.order]
    assert numbers == list("123456")
    assert game.table.order != game.table.circle
