import pytest
from support.cases import position
from support.cli import run
from support.heist import AIMS, HEIST, record_all

from modassist import Game, OrderError
from modassist.errors import NothingToResolveError
from modassist.store.seats import Seat


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("wounds Bob 2", 'wounds "Bob" 2'),
        ("set Bob's wounds to 2", 'wounds "Bob" 2'),
        ("BOB WOUNDS = 2.", 'wounds "Bob" 2'),
        ("@annie has one wound", 'wounds "Ann" 1'),
        ("*: drop cy", "drop Cy"),
        ("remove Cy from the game", "drop Cy"),
        ("make Di the Godfather", "godfather Di"),
        ("shuffle the deck", "reshuffle"),
        ("put Di on autopilot", 'autopilot "Di" on'),
        ("extend the deadline by a day", "extend 24 hours"),
        ("extend 36h", "extend 36 hours"),
        ("move the 20k from the table to Annie", "move 20k from table to Ann"),
        ("move a painting from the deck into Cy", "move painting from deck to Cy"),
        ("move $20,000 from the table to Cy", "move 20k from table to Cy"),
        ("Cy has left the game", "drop Cy"),
        ("end the game, Ann and Cy win", "end won by Ann, Cy"),
        ("Story: Bob's wounds itch.", 'story "Bob\'s wounds itch."'),
    ],
)
def test_a_ruling_is_read_as_moderators_type_it(game, typed, meant):
    assert game.rule(typed) == meant
    assert Game.loads(game.dumps()).file.history[-1].moves == (f"*: {meant}",)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("give Bob 2 wounds", 'because of "give". Give the new total, as "wounds NAME N"'),
        ("Bob takes 1 wound", 'because of "takes"'),
        ("put 2 wounds on Bob", "wounds NAME N"),
        ("Bob wounds -1", "a whole number"),
        ("Bob has 1 wound left", "wounds NAME N"),
        ("do not drop Bob", "drop NAME"),
        ("drop Bob or Cy", "drop NAME"),
        ("end Bob's game", "end [won by"),
        ("wounds Bobb 2", "Did you mean Bob?"),
        ("reshufle", "Did you mean reshuffle?"),
        ("wounds Bob 9", "0 to 3"),
        ('story ""', "story TEXT"),
        ("story " + "x" * 5000, "at most"),
    ],
    ids=lambda text: text[:24],
)
def test_an_unclear_ruling_changes_nothing(game, typed, told):
    game.play("Ann", AIMS["Ann"])
    before = game.dumps()
    with pytest.raises(OrderError) as refusal:
        game.rule(typed)
    assert told in str(refusal.value)
    assert game.dumps() == before


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("move a Beer from Ann's hand to the discard pile", "from Ann hand to discard"),
        ("move the top card of the deck into Bob's hand", "move top from deck to Bob hand"),
        ("shuffle the discards into the deck", "reshuffle with discard"),
        ("end the game, Red wins", "end won by Ann, Cy, Ed"),
    ],
)
def test_rulings_about_cards_and_gangs(typed, meant):
    assert position("rival-gangs", players=6, Ann={"hand": "Beer"}).rule(typed).endswith(meant)


def test_another_games_rulings_are_read_from_its_forms():
    text = HEIST.replace("cash-n-guns", "bang").split("[setup]")[0] + HEIST[HEIST.index("[[") :]
    game = Game.loads(text)
    game.resolve(defaults=True)
    game.rule("Bob life 1")
    assert game.status()["players"]["Bob"]["life"] == 1
    assert game.rule("Move the top card from the deck to Bob's hand").endswith("to Bob hand")


def test_a_ruling_has_an_entry_of_its_own_after_an_open_one(game):
    game.play("Ann", AIMS["Ann"])
    game.rule("wounds Cy 1")
    moves = [entry.moves for entry in Game.loads(game.dumps()).file.history]
    assert moves == [("Ann: aim Bob bang",), ('*: wounds "Cy" 1',)]
    assert game.number == 2


def test_orders_survive_a_ruling_unless_it_makes_them_illegal(game):
    record_all(game, AIMS).rule("wounds Bob 3")
    assert game.missing() == ["Ann"]
    assert "aim Bob bang" in game.pm("Ann")


def test_a_secret_ruling_is_only_in_its_players_message(game):
    other = Game.loads(game.dumps())
    game.rule("bangs Cy 1")
    other.rule("bangs Di 5")
    assert game.post() == other.post()
    assert game.recipients() == ["Cy"]


def test_a_story_waits_for_the_next_post(game):
    game.record("Ann", AIMS["Ann"])
    game.rule("story Sirens wail.")
    game = Game.loads(game.dumps())
    with pytest.raises(NothingToResolveError):
        game.resolve()
    assert game.missing() == ["Bob", "Cy", "Di"]
    assert game.resolve(defaults=True) == 1
    assert "Sirens wail." in game.post(1)


def test_autopilot_plays_the_default_without_blame(game):
    game.rule("autopilot Di")
    record_all(game, {name: AIMS[name] for name in ("Ann", "Bob", "Cy")}).resolve()
    assert game.status()["step"] == "redirect"
    assert not game.file.history[-1].defaulted


def test_a_substitute_inherits_nothing_but_the_seat(game):
    record_all(game, AIMS).replace("annie", "Eve", "eve@example.org")
    game = Game.loads(game.dumps())
    assert game.file.seats[0] == Seat("Eve", email=("eve@example.org",))
    assert game.missing() == ["Eve"]
    assert game.file.orders["Di"] == "aim Eve click"
    assert "You have the seat of Ann" in game.pm("Eve")


def test_a_new_spelling_keeps_orders_address_and_old_moves(game):
    record_all(game, AIMS).resolve()
    record_all(game, {"Ann": "redirect Bob", "Bob": "hide"}).rename("Bob", "Bob Hide")
    game = Game.loads(game.dumps())
    assert game.file.seats[1] == Seat("Bob Hide", email=("bob@example.org",))
    assert game.file.orders["Bob Hide"] == "hide"
    assert game.file.history[0].moves[0] == "Ann: aim Bob bang"
    game.resolve()
    assert list(game.status()["waiting"]) == ["Bob Hide"]


@pytest.mark.parametrize("name", ["cy", "Annie", "*", " ", "a\nb" * 40])
def test_a_name_that_cannot_be_used_is_refused(game, name):
    before = game.dumps()
    with pytest.raises(OrderError):
        game.replace("Bob", name)
    assert game.dumps() == before


def test_the_commands_print_and_write_the_post(heist):
    assert "wounds NAME N" in run("rule").out
    assert "Bob now has 2 wounds" in run("rule", heist, "Bob", "wounds", "2").out
    assert "not an email address" in run("replace", "Bob", "Eve", "--email", "x", code=1).err
    assert "Eve takes over" in run("replace", "Bob", "with", "Eve <eve@example.org>").out
    assert "Evie" in run("rename", heist, "eve", "Evie").out
    assert "Welcome!" in (heist.parent / "heist/private/002-Eve.txt").read_text("utf-8")
    assert Game.load(heist).file.seats[1] == Seat("Evie", email=("eve@example.org",))
    run("rename", "Evie", "Old", "Tom", code=2)
