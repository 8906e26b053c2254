"""The gang's message, notes between mates, and orders as they go through `resolve`."""

import pytest
from support.cases import position, run_script
from support.cli import run as modassist
from support.outbox import owed_by_hand, recipient, text_of

from modassist import Game, OrderError


def six(**case):
    return position("rival-gangs", players=6, **case)


def public_bytes(game):
    return game.post(), game.status(public=True), game.pm("Bob"), game.pm("Blue"), game.number


def test_the_gangs_message_has_its_secrets_and_the_evidence():
    game = six(
        investigations="gain-life",
        Ann={"hand": "BANG!"},
        Bob={"life": 1, "character": "Willy the Kid"},
        Cy={"character": "El Gringo"},
    )
    run_script(game, "Ed: investigate Bob\nAnn: play BANG! at Bob\nAnn: end")
    game.resolve()
    assert "Gain Life" in game.pm("Blue")
    assert "Gain Life" not in game.pm("Red") + game.post()
    run_script(game, "Bob: end\nDi: investigate Ed")
    game.resolve()
    red = game.pm("red", dialect="text")
    assert "Cy is the Thug, with 3 of 3 life (the table sees 4). Character: El Gringo" in red
    assert "In round 1, was made to do what the card asked" in red
    assert "Was kept alive by their role" in red
    assert "Ed was named by Blue" in red
    assert "Willy" not in red
    assert game.recipients() == ["Cy", "Red"]


def bound_to_attack():
    """It is Bob's turn, and he is bound to attack. Cy would have to be asked for a Missed!."""
    game = six(rules=2, investigations="press-on", Bob={"hand": "BANG!"}, Cy={"hand": "Beer"})
    run_script(game, "Ann: investigate Bob\nAnn: end")
    game.resolve()
    assert "It binds you" in game.pm("Bob")
    return game


def test_a_card_is_done_while_the_shot_that_does_it_waits_for_an_answer():
    game = bound_to_attack()
    game.record("Bob", "play BANG! at Cy")
    game.resolve()
    assert game.missing() == ["Cy"]
    assert "You have done that" in game.pm("Bob", game.number)
    assert not game.book.consider(game.player("Bob"), "end").warnings


def test_a_player_whose_turn_the_moderator_ends_is_not_said_to_have_failed():
    game = bound_to_attack()
    game.rule("end")
    assert "The game ended while Bob was still under investigation" in game.post(dialect="text")
    assert "did not do" not in game.post() + game.sheet()


def shot_with_an_answer_on_file(**case):
    """Ann's BANG! waits for Bob, who has sent his Missed!. Di is his Thug."""
    case = {"Ann": {"hand": "BANG!"}, "Bob": {"hand": "Missed!"}, **case}
    game = six(Di={"hand": "Beer, Duel"}, **case)
    game.record("Ann", "play BANG! at Bob")
    game.resolve()
    game.record("Bob", "play Missed!")
    return game


def test_a_dropped_thug_is_not_waited_for_and_the_others_orders_stand():
    game = shot_with_an_answer_on_file()
    game.rule("drop Di")
    assert "Di left a card from the hand to Flo" in game.post(dialect="text")
    game = Game.loads(game.dumps())
    assert game.missing() == []
    game.resolve()
    assert game.history[-1].moves[0].startswith("Bob: play Missed!")


def test_an_order_that_a_rulings_own_question_displaces_is_dropped_with_a_reason():
    game = shot_with_an_answer_on_file()
    game.play("*", "drop Di")  # unlike `rule`, this makes one move and no more
    assert game.missing() == []
    game.resolve()
    assert "A ruling has to be settled first" in game.pm("Bob", game.number - 1)
    assert game.missing() == ["Bob"]


@pytest.mark.parametrize(
    ("message", "read"),
    [
        ("gang: shoot Bob; end?", ["gang: shoot Bob; end?"]),
        ("**Gang:** [b]not[/b] Di", ["gang: [b]not[/b] Di"]),
        ("gang: no, wait\nend", ["end", "gang: no, wait"]),
        ("end; gang: bang Bob", ["end", "gang: bang Bob"]),
        ("gang:\nbang Bob\nor Di\n\nend", ["end", "gang: bang Bob\nor Di"]),
        ("> gang: theirs\nend", ["end"]),
        ("[quote]\ngang: theirs\n[/quote]\nend", ["end"]),
        ("gang: one\ngang: two", ["gang: one", "gang: two"]),
        (f"gang: {'so ' * 21}we\nshoot Bob", [f"gang: {'so ' * 21}we\nshoot Bob"]),
    ],
)
def test_a_note_is_never_read_for_orders(message, read):
    game = six(Ann={"hand": "BANG!"})
    assert game.record("Ann", message) == read
    assert game.missing() == ([] if "end" in read else ["Ann"])


def test_a_note_reaches_the_mates_and_changes_no_public_byte():
    game = six()
    before = public_bytes(game)
    game.record("Ann", "gang: I suspect Flo")
    game = Game.loads(game.dumps())
    assert public_bytes(game) == before
    assert "I suspect Flo" in game.pm("Red")
    assert "I suspect Flo" in game.pm("Ed")
    notes = [piece for piece in owed_by_hand(game) if piece.notes]
    assert [recipient(piece) for piece in notes] == ["Cy", "Ed"]
    assert "I suspect Flo" in text_of(game, notes[0])
    with pytest.raises(OrderError, match="Nothing to resolve"):
        game.resolve()


def test_a_note_shows_in_a_message_that_is_older_than_it():
    game = six()
    for name in ("Ann", "Bob"):
        game.record(name, "end")
        game.resolve()
    game.record("Ann", "gang: your go")
    assert "your go" in game.pm("Ed")


def test_a_refused_message_passes_no_note_on():
    game = six()
    with pytest.raises(OrderError):
        game.record("Ann", "gang: hello\nbang Bob")
    assert "hello" not in game.pm("Red")


def test_a_note_in_the_thread_is_passed_over():
    game = six()
    receipt = game.receive("Ann", "gang: hello\n\nend", public_only=True)
    assert receipt.orders == ["end"]
    assert "hello" not in game.pm("Red")


def test_a_note_typed_into_the_file_is_kept_until_resolve_passes_it_on():
    game = Game.loads(six().dumps() + '\n[orders]\nCy = "gang: hello"\n')
    game.record("Cy", "always dodge")
    game.record("Ann", "end")
    game = Game.loads(game.dumps())
    game.resolve()
    assert game.pm("Red").count("hello") == 1
    assert "hello" not in str(game.file.orders)


def test_of_two_namings_the_first_seat_wins_and_the_other_is_told():
    game = six()
    game.record("Ed", "investigate Flo")
    game.record("Cy", "investigate Di")
    game.resolve()
    assert game.status()["named"]["Red"] == "Di"
    assert "A gang mate has named Di" in game.pm("Ed")


def test_a_queued_turn_stops_when_a_card_is_sent_back():
    game = six(Ann={"hand": "BANG!"}, Bob={"character": "Paul Regret"})
    game.record("Ann", "bang Bob; end")
    game.resolve()
    assert game.missing() == ["Ann"]
    assert "out of reach" in game.pm("Ann")


def test_forced_plays_can_be_queued_and_the_discards_wait_for_them():
    hand = "BANG!, Duel, Jail, Scope, Barrel"
    game = six(investigations="attack-twice", deck="Beer, Beer", Bob={"hand": hand})
    run_script(game, "Ann: investigate Bob\nAnn: end")
    game.record("Bob", "end; discard Jail")
    game.resolve()
    assert "you must still attack twice" in game.pm("Bob")
    assert "your ability" not in game.pm("Bob")
    assert "It bound you" in game.pm("Bob")
    game.record("Bob", "bang Ann; duel Cy")
    game = Game.loads(game.dumps())
    game.resolve()
    assert game.status()["turn"] == "Cy"
    assert game.status()["discard"][-1].startswith("Jail")


def test_a_dead_thug_is_asked_and_can_answer_or_default():
    game = six(Ann={"hand": "Duel"}, Di={"life": 1, "table": "Scope, Barrel, Mustang"})
    game.record("Ann", "duel Di")
    game.resolve()
    assert "give Scope" in game.pm("Di")
    assert "nothing more to send" not in game.pm("Di")
    game.record("Di", "give Barrel to Flo")
    game = Game.loads(game.dumps())
    game.resolve(defaults=False)
    game.resolve(defaults=True)
    assert [game.status()["players"][name]["hand_size"] for name in ("Bob", "Flo")] == [1, 2]


def test_a_default_never_uses_a_hidden_ability():
    game = six(Ann={"hand": "BANG!"}, Bob={"character": "Calamity Janet", "hand": "BANG!"})
    game.play("Ann", "play BANG! at Bob")
    game.resolve(defaults=True)
    bob = game.status()["players"]["Bob"]
    assert (bob["life"], bob["revealed"]) == (3, False)


def test_chosen_gangs_from_the_command_line(folder):
    players = [word for name in ("Ann", "Bob", "Cy", "Di") for word in ("--player", name)]
    modassist("new", "rival-gangs", "g.toml", *players, "--gang", "Owls=Ann,Di")
    assert Game.load("g.toml").status("Owls")["players"]["Di"]["role"]
    modassist("record", "g.toml", "--paste", stdin="Ann: ready\ngang: hoot\nBob: gang: hush")
    assert "hoot" in modassist("pm", "g.toml", "Owls").out


def test_a_hidden_draw_from_the_deck_by_itself_makes_a_silent_post():
    game = six(Ann={"hand": "Duel"}, Bob={"character": "Jesse Jones"}, deck="Barrel, Jail")
    for name, order in (("Ann", "end"), ("Bob", "draw deck")):
        game.record(name, order)
        game.resolve()
    assert [game.narrator.is_silent(number) for number in range(3)] == [False, False, True]
    assert game.recipients() == ["Bob"]
    assert "Barrel" not in game.pm("Bob", 1)
    assert "Barrel" in game.pm("Bob")


def test_an_ability_that_unmasks_is_explained_once():
    game = six(Ann={"character": "Slab the Killer", "hand": "BANG!"}, Bob={"hand": "Missed!"})
    game.play("Ann", "play BANG! at Bob")
    game.resolve()
    post = game.post(dialect="text")
    assert "revealed as Slab the Killer" in post
    assert "to stop one of his BANG! cards.\n" in post
