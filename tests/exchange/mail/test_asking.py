"""Unattended, an order that is not sure is asked about, and waits for the answer."""

import pytest
from support.mail_games import address_of
from support.watching import DEFAULTS, DIGEST, OTHERS, others_aim, watch


def test_an_unsure_order_is_played_after_a_yes(heist, later):
    others_aim(heist)
    heist.reply("Ann", "Bang Bob. Cy was nasty last round.")
    assert watch(heist) == 0
    assert 'I could not read: "Cy was nasty last round"' in heist.last("Ann")
    later(days=3)
    assert watch(heist) == 0
    heist.reply("Ann", "Yes please!\n\nThanks, Ann")
    assert watch(heist) == 1
    assert "Ann: aim Bob bang" in heist.game.history[0].moves


def test_idle_words_hold_an_order_for_an_hour(heist, later):
    others_aim(heist)
    heist.reply("Ann", "Bang Bob. Weathering the storm.")
    assert watch(heist) == 0
    assert "after 1 hour" in heist.last("Ann")
    later(minutes=59)
    assert watch(heist) == 0
    later(minutes=2)
    assert watch(heist) == 1


@pytest.mark.parametrize("words", ["no", "That is wide of the mark"])
def test_an_objection_stops_the_clock(heist, later, words):
    others_aim(heist)
    heist.reply("Ann", "Bang Bob. Weathering the storm.")
    watch(heist)
    heist.reply("Ann", words)
    watch(heist)
    later(days=1)
    assert watch(heist) == 0
    assert heist.orders("Ann") == ([] if words == "no" else ["aim Bob bang"])


def test_an_unsure_order_for_later_holds_up_only_its_own_step(heist):
    others_aim(heist)
    heist.run("record", "Ann", "click Bob; pass")
    for name in OTHERS:
        heist.run("record", name, "stand")
    heist.reply("Ann", "Stand. Cy was nasty last round.")
    assert watch(heist) == 1
    assert heist.game.status()["step"] == "hide"


def test_an_offer_is_never_played_unconfirmed(mail_game, later):
    table = mail_game(more=DEFAULTS)
    table.run("send")
    others_aim(table)
    table.reply("Ann", "shoot Bob")
    watch(table)
    assert 'Reply "2" if you mean: "aim Bob click"' in table.last("Ann")
    later(days=2)
    assert watch(table) == 0
    table.reply("Ann", "2")
    assert watch(table) == 1
    assert "Ann: aim Bob click" in table.game.history[0].moves


def test_an_open_offer_holds_the_older_order_for_an_hour(heist, later):
    others_aim(heist)
    heist.run("record", "Ann", "click Cy")
    heist.reply("Ann", "shoot Bob")
    assert watch(heist) == 0
    later(minutes=61)
    assert watch(heist) == 1
    assert "Ann: aim Cy click" in heist.game.history[0].moves


def test_a_yes_answers_only_the_latest_receipt(heist):
    heist.reply("Ann", "shoot Bob")
    heist.reply("Ann", "yes")
    heist.run("fetch")
    assert heist.orders("Ann") == []  # she had not been asked yet
    first = heist.mails("Ann")[-1]
    heist.reply("Ann", "shoot Cy")
    heist.run("fetch")
    heist.reply("Ann", "yes", to=first)
    heist.run("fetch")
    assert heist.orders("Ann") == []
    assert "too late" in heist.last("Ann")


@pytest.mark.parametrize(("answer", "is_late"), [("yes", False), ("no", True)])
def test_only_a_no_is_too_late_once_the_unsure_order_is_played(heist, answer, is_late):
    others_aim(heist)
    heist.reply("Ann", "Bang Bob. Weathering the storm.")
    heist.run("fetch")
    receipt = heist.mails("Ann")[-1]
    heist.run("resolve")
    heist.reply("Ann", answer, to=receipt)
    heist.run("fetch")
    assert "Ann: aim Bob bang" in heist.game.history[0].moves
    assert ("too late" in heist.last("Ann"), heist.held) == (is_late, [])


@pytest.mark.parametrize(
    "footer",
    [
        "Kind regards\nAnn Smith\nStore Manager",
        "Kind regards,\nAnn\n\nThis email is confidential. If you are not the intended recipient,"
        " do not take any action, and delete it.",
    ],
)
def test_a_footer_is_learned_from_one_yes(heist, footer):
    heist.reply("Ann", f"bang Bob\n\n{footer}")
    heist.run("fetch")
    assert heist.orders("Ann") == ["aim Bob bang"]
    heist.reply("Ann", f"yes\n\n{footer}")
    heist.run("fetch")
    assert heist.game.inbox() == {}
    assert heist.game.read("Ann", f"click Cy\n\n{footer}").sure
    assert not heist.game.read("Bob", f"click Cy\n\n{footer}").sure


def test_a_sure_receipt_shows_unread_words_too(heist):
    heist.reply("Ann", "Weathering the storm\n\nOrder: bang Bob")
    heist.run("fetch")
    assert 'I did not read: "Weathering the storm"' in heist.last("Ann")
    assert heist.game.inbox() == {}


def test_a_second_address_is_remembered(heist):
    heist.reply("Ann", "bang Bob", From="ann@work.example")
    heist.run("fetch")
    heist.run("inbox", "--accept", "1", "--remember")
    assert heist.game.seats[0].email == (address_of("Ann"), "ann@work.example")


SALOON = 'phase = "play"\n' + "".join(
    f'players.{name} = {{ role = "{role}", character = "none", hand = {hand} }}\n'
    for name, role, hand in [
        ("Ann", "sheriff", '["BANG!", "Duel", "Gatling"]'),
        ("Bob", "outlaw", '["BANG!", "Missed!"]'),
        ("Cy", "outlaw", '["BANG!", "Missed!"]'),
        ("Di", "renegade", '["BANG!", "Missed!"]'),
    ]
)


@pytest.fixture
def saloon(mail_game):
    table = mail_game(game="bang", setup=SALOON, more=DIGEST)
    table.run("send")
    return table


def moves_of(table, name):
    moves = (move for entry in table.game.history for move in entry.moves)
    return [move.split()[2] for move in moves if move.startswith(f"{name}: play")]


@pytest.mark.parametrize(
    ("name", "plan", "others", "cards"),
    [
        ("Bob", "next turn: bang Ann; end regardless", {"Ann": "end"}, ["BANG!"]),
        ("Ann", "if it hits, duel Cy", {"Bob": "pass"}, ["BANG!", "Duel"]),
    ],
)
def test_an_unsure_plan_is_still_unsure_when_its_time_comes(saloon, name, plan, others, cards):
    if name == "Ann":
        saloon.play({"Ann": "bang Bob"})
    saloon.reply(name, f"{plan}. Di was nasty.")
    watch(saloon)
    for other, order in others.items():
        saloon.reply(other, order)
    watch(saloon)
    assert moves_of(saloon, name) == cards[:-1]
    saloon.reply(name, "yes")
    watch(saloon)
    assert moves_of(saloon, name) == cards


def test_an_offer_outlasts_the_answers_of_others(saloon):
    saloon.play({"Ann": "gatling"})
    saloon.reply("Cy", "pass?")
    saloon.reply("Bob", "pass")
    watch(saloon)
    saloon.reply("Cy", "yes")
    watch(saloon)
    assert "Cy: pass" in saloon.game.history[-1].moves


def test_an_offer_is_closed_by_the_players_own_move(saloon):
    saloon.play({"Ann": "gatling; bang Bob"})
    saloon.reply("Bob", "pass?")
    watch(saloon)
    saloon.run("resolve", "--defaults")
    saloon.run("send")
    assert saloon.game.missing() == ["Bob"]
    saloon.reply("Bob", "yes")
    saloon.run("fetch")
    assert saloon.orders("Bob") == []


def test_a_no_takes_back_an_unsure_cancel(heist):
    for words, orders in [
        ("always stand", ["always stand"]),
        ("cancel. Cy was nasty.", []),
        ("no", ["always stand"]),
    ]:
        heist.reply("Ann", words)
        heist.run("fetch")
        assert heist.orders("Ann") == orders


@pytest.mark.parametrize("between", ["Yes, that's what I said!", "say: Hurry up", "mod: Hello?"])
def test_other_words_leave_the_question_open_and_it_is_put_again(heist, between):
    for words in ("Bang Bob. Cy was nasty last round.", between):
        heist.reply("Ann", words)
        heist.run("fetch")
    assert 'Reply "yes" if you mean: "aim Bob bang"' in heist.last("Ann")
    heist.reply("Ann", "yes")
    heist.run("fetch")
    assert (heist.orders("Ann"), heist.game.unsure()) == (["aim Bob bang"], [])


def test_an_absence_beside_an_order_is_acknowledged_and_spoils_no_yes(heist):
    heist.reply("Ann", "I'm away until Monday, sorry! Bang Bob please.")
    heist.run("fetch")
    assert "This goes to the moderator" in heist.last("Ann")
    heist.run("inbox", "--accept", "2")
    heist.reply("Ann", "yes")
    heist.run("fetch")
    assert (heist.orders("Ann"), heist.game.inbox()) == (["aim Bob bang"], {})


def test_a_yes_to_the_moderator_reaches_the_moderator_and_confirms_nothing(heist):
    heist.reply("Ann", "Bang Bob. Cy was nasty last round.")
    heist.run("fetch")
    heist.run("inbox", "--reply", "1", "Did you mean Cy?")
    heist.reply("Ann", "yes")
    heist.run("fetch")
    assert [each.reason for each in heist.game.inbox().values()] == ["unsure", "talk"]


def test_a_courtesy_is_told_that_a_yes_is_still_wanted(heist):
    heist.reply("Ann", "Bang Bob. Cy was nasty last round.")
    watch(heist)
    heist.reply("Ann", "ok")
    watch(heist)
    assert "not confirmed yet" in heist.last("Ann")


@pytest.mark.parametrize(("words", "card"), [("The first one", "bang"), ("2nd, thanks", "click")])
def test_an_offer_is_chosen_by_its_place(heist, words, card):
    heist.reply("Ann", "shoot Bob")
    watch(heist)
    heist.reply("Ann", words)
    watch(heist)
    assert heist.orders("Ann") == [f"aim Bob {card}"]


@pytest.mark.parametrize(("answer", "orders"), [("yes", ["aim Bob bang"]), ("no", [])])
def test_an_answer_above_a_note_counts_and_so_does_the_note(heist, answer, orders):
    for words in ("Bang Bob. Cy was nasty last round.", f"{answer}\nmod: Nice game"):
        heist.reply("Ann", words)
        heist.run("fetch")
        heist.run("send")
    assert heist.orders("Ann") == orders
    assert [each.text for each in heist.game.inbox().values()] == ["Nice game"]


def test_a_yes_directly_under_a_note_is_told_why_it_does_not_count(heist):
    heist.reply("Ann", "shoot Bob")
    watch(heist)
    heist.reply("Ann", "mod: can we pause on Friday?\nyes")
    watch(heist)
    assert heist.orders("Ann") == []
    assert 'Your "yes" stands directly under a note' in heist.last("Ann")
    heist.reply("Ann", "yes")
    watch(heist)
    assert heist.orders("Ann") == ["aim Bob bang"]


def test_the_receipt_of_an_order_for_later_says_that_the_game_still_waits(heist):
    heist.reply("Ann", "prefer painting, 20k")
    watch(heist)
    assert "The game is still waiting for you" in heist.last("Ann")
    heist.reply("Ann", "bang Bob")
    watch(heist)
    assert "still waiting" not in heist.last("Ann")
