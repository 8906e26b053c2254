import pytest
from support.cli import run
from support.heist import AIMS, record_all

from modassist import Game, OrderError
from modassist.errors import ModassistError
from modassist.game.undoing import showed_unseen_cards
from modassist.store.records import Sent


def play_round_up_to_the_loot(game):
    record_all(game, AIMS).resolve()
    record_all(game, {"Ann": "pass; stand", "Bob": "stand", "Cy": "stand", "Di": "stand"}).resolve()


def finish_round(game):
    first = game.status()["round"]
    while game.status()["round"] == first:
        game.resolve(defaults=True)


def test_amend_replays_what_followed(game):
    play_round_up_to_the_loot(game)
    assert game.amend("Cy", "BANG at bob") == (1, "Cy: aim Di click", "Cy: aim Bob bang")
    assert Game.loads(game.dumps()).status()["players"]["Bob"]["wounds"] == 2


def test_amend_takes_the_latest_move_unless_told_the_post(game):
    play_round_up_to_the_loot(game)
    finish_round(game)
    latest = record_all(game, AIMS).resolve()
    assert game.amend("Cy", "aim Ann click").number == latest
    assert game.amend("Cy", "aim Ann click", number=1).number == 1
    with pytest.raises(OrderError, match="already has"):
        game.amend("Cy", "aim Ann click")


def test_amend_does_not_slip_back_to_an_earlier_round(game):
    play_round_up_to_the_loot(game)
    finish_round(game)
    game.rule("bangs Cy 0")
    record_all(game, AIMS).resolve()
    with pytest.raises(OrderError, match="add --post 1"):
        game.amend("Cy", "aim Bob bang")


def test_amend_refuses_when_a_later_move_becomes_illegal(game):
    play_round_up_to_the_loot(game)
    game.resolve(defaults=True)
    before = game.dumps()
    with pytest.raises(OrderError, match="a later move becomes illegal"):
        game.amend("Di", "aim Ann bang")
    assert game.dumps() == before


def test_amend_asks_which_of_several_moves(game):
    play_round_up_to_the_loot(game)
    for name, card in (("Ann", "20k"), ("Cy", "painting"), ("Di", "painting"), ("Ann", "5k")):
        game.play(name, f"take {card}")
    with pytest.raises(OrderError, match="--instead-of"):
        game.amend("Ann", "take 10k")
    assert game.amend("Ann", "take 10k", instead_of="take 5k").old == "Ann: take 5k"


def test_amend_takes_todays_names_and_writes_the_old_ones(game):
    record_all(game, AIMS).resolve()
    game.replace("Bob", "Eve")
    assert game.amend("Cy", "aim Eve click").new == "Cy: aim Bob click"
    assert game.amend("Eve", "aim Di click").new == "Bob: aim Di click"


def test_amend_says_what_changes_and_rewrites_the_files(heist):
    with Game.editing(heist) as game:
        record_all(game, AIMS).resolve()
    secret = run("amend", "Ann", "aim Bob click").out
    assert "No published post changes" in secret
    assert "Ann's message" in secret
    assert "Bob's message" not in secret
    assert "This changes post 1." in run("amend", "Ann", "aim Cy click").out
    folder = heist.parent / "heist/public"
    assert (folder / "001-post.txt").read_text("utf-8") == run("post").out
    assert "put it right" in (folder / "correction.txt").read_text("utf-8")


def test_several_undos_are_redone_in_order_with_their_seats(game):
    record_all(game, AIMS).resolve()
    game.record("Bob", "hide")
    states = []
    for change in (lambda: game.replace("Bob", "Eve", "e@x.org"), lambda: game.rename("Eve", "E")):
        states.append((list(game.file.seats), dict(game.file.orders), game.status()))
        change()
    last = list(game.file.history), list(game.file.seats), dict(game.file.orders)
    for state in reversed(states):
        game = Game.loads(game.dumps())
        game.undo()
        assert (game.file.seats, game.file.orders, game.status()) == state
    for _ in states:
        game = Game.loads(game.dumps())
        game.redo()
    assert (game.file.history, game.file.seats, game.file.orders) == last
    with pytest.raises(ModassistError, match="no step is undone"):
        game.redo()


@pytest.mark.parametrize(
    "other_way", [lambda game: game.rule("drop Di"), lambda game: game.amend("Cy", "aim Ann click")]
)
def test_no_redo_once_the_game_has_gone_another_way(game, other_way):
    play_round_up_to_the_loot(game)
    game.undo()
    other_way(game)
    with pytest.raises(ModassistError, match="another way"):
        game.redo()


def test_redo_keeps_orders_sent_meanwhile_as_comments(game):
    record_all(game, AIMS).resolve()
    game.undo()
    game.record("Cy", "aim Ann bang")
    game.redo()
    comments = [line for line in game.dumps().splitlines() if line.startswith("# ")]
    assert comments == ['# Sent while post 1 was undone: Cy = "aim Ann bang"']


def test_undo_says_who_has_seen_what(heist):
    with Game.editing(heist) as game:
        record_all(game, AIMS).resolve()
        game.keep(Sent(player="Cy", via="hand"))
    undone = run("undo")
    assert undone.out == "Took back post 1. Private messages went to Cy.\n"
    assert "Hand out a correction" in undone.err
    assert "reshuffle" not in undone.err
    assert run("redo").out == run("post").out
    assert "no correction is owed" in run("undo").out


def test_undo_offers_a_reshuffle_when_the_deck_was_shown(heist):
    with Game.editing(heist) as game:
        play_round_up_to_the_loot(game)
        assert not showed_unseen_cards(game)
        finish_round(game)
    assert "reshuffle" in run("undo").err
    run("redo")
    assert "reshuffled" in run("undo", "--reshuffle").out
    run("resolve", "--defaults")
    assert Game.load(heist).status()["round"] == 2
    assert Game.load(heist).table.on_offer != game.table.on_offer
