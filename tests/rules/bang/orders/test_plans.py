"""Branches on an attack, and turns that are sent ahead. The file is reloaded at every step."""

from datetime import UTC, datetime
from random import Random

import pytest
from support.cowboys import deal, reloaded
from support.forum_table import Forum

from modassist.engine import Viewer
from modassist.exchange.lateness import is_late
from modassist.orders.book import OrderBook
from modassist.orders.resolver import Resolver, missing
from modassist.rules.bang import RULESET

BANG, DUEL = "play BANG! at Bob", "play Duel at Bob"
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
IF_MISSED = [BANG, f"if it misses, {DUEL}"]


def shoot_out(hand="BANG!, Duel, Beer, Barrel", **ann):
    return Forum(Ann={"hand": hand, "life": 4, **ann}, Bob={"hand": "Missed!, Missed!, Jail"})


def warnings(forum, name, words):
    game = forum.game
    return game.book.consider(game.player(name), words).warnings


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        ("bang Bob; if it misses, duel Bob", IF_MISSED),
        ("Bang Bob. If that fails, duel Bob.", IF_MISSED),
        ("bang bob if it misses duel bob", IF_MISSED),
        ("bang Bob, and if he dodges then I duel Bob", IF_MISSED),
        ("bang Bob\nif Bob plays a Missed!, duel Bob", IF_MISSED),
        ("bang Bob, duel Bob if it misses, end", [*IF_MISSED, "end"]),
        ("bang Bob; if it misses, duel Bob; end", [*IF_MISSED, "end"]),
        ("bang Bob. If it misses, duel Bob and end", [*IF_MISSED, "in that case, end"]),
        ("BANG! Bob. If the BANG! misses, duel Bob! And end", [*IF_MISSED, "in that case, end"]),
        ("bang Bob; if that doesn't work, duel Bob", IF_MISSED),
        ("bang Bob; if he isn't hit, duel Bob", IF_MISSED),
        ("bang Bob; if Bob does not dodge, beer", [BANG, "if it hits, play Beer"]),
        ("bang Bob; if he takes the hit, beer", [BANG, "if it hits, play Beer"]),
        ("bang Bob; if it doesn't miss, beer", [BANG, "if it hits, play Beer"]),
        ("bang Bob; if it misses duel Bob, otherwise end", [*IF_MISSED, "if it hits, end"]),
        (
            "bang Bob\nIf it misses:\nduel Bob\nbeer\nIf it hits:\nend",
            [*IF_MISSED, "in that case, play Beer", "if it hits, end"],
        ),
    ],
)
def test_how_a_branch_is_said(words, orders):
    forum = shoot_out()
    assert forum.send("Ann", words) == orders
    assert forum.on_file("Ann") == orders


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("beer; if it misses, duel Bob", "must follow an attack"),
        ("bang Bob; if it misses", "no play after it"),
        ("bang Bob; if it misses, cry. End", "if it misses"),
        ("bang Bob; if Cy dodges, duel Bob", "cannot be followed"),
        ("bang Bob; if he has no cards, duel Bob", "cannot be followed"),
        ("bang Bob; if it misses, always dodge", "A plan holds only plays"),
        ("bang Bob; if it misses, bang Bob", "You have no BANG! left"),
        ("bang Bob; end; if it hits, beer", 'comes after your "end"'),
        ("next turn: beer", "Your turn has begun"),
    ],
)
def test_a_plan_that_cannot_work_is_refused_at_once(words, why):
    assert why in shoot_out().refusal("Ann", words)


@pytest.mark.parametrize(
    ("answer", "then"), [("Missed!", ["Ann: play Barrel"]), ("pass", ["Ann: play Beer"])]
)
@pytest.mark.parametrize("is_sent_apart", [False, True])
def test_only_the_branch_that_comes_true_is_played(answer, then, is_sent_apart):
    forum, branches = shoot_out(), "if it misses, Barrel; if it hits, Beer; end"
    forum.send("Ann", "bang Bob" if is_sent_apart else f"bang Bob; {branches}")
    forum.resolve()
    if is_sent_apart:
        forum.send("Ann", branches)
    forum.send("Bob", answer)
    assert forum.resolve()[1:] == [*then, "Ann: end"]
    assert forum.dropped == []


@pytest.mark.parametrize(("answers", "shots"), [(["pass"], 1), (["Missed!", "pass"], 2)])
def test_it_is_the_latest_attack(answers, shots):
    forum = shoot_out("BANG!, BANG!, BANG!", table="Volcanic")
    forum.send("Ann", "bang Bob; if it misses, bang Bob; if it misses, bang Bob; end")
    moves = forum.resolve()
    for answer in answers:
        forum.send("Bob", answer)
        moves += forum.resolve()
    assert (moves.count(f"Ann: {BANG}"), moves[-1]) == (shots, "Ann: end")


def test_one_card_serves_both_branches():
    assert shoot_out().send("Ann", "bang Bob; if it misses, duel Bob; if it hits, duel Cy")


def test_a_duel_that_is_lost_has_missed():
    forum = Forum(Ann={"hand": "Duel, Beer, Barrel"}, Bob={"hand": "BANG!"})
    forum.send("Bob", "always fight")
    forum.send("Ann", "never fight; duel Bob; if it hits, Barrel; if it misses, Beer")
    assert forum.resolve()[-1] == "Ann: play Beer"


def test_an_attack_that_is_over_takes_no_condition():
    forum = shoot_out()
    forum.send("Bob", "always dodge")
    forum.send("Ann", "bang Bob")
    forum.resolve()
    assert "not over" in forum.refusal("Ann", "if it misses, duel Bob")


def test_forks_are_limited():
    forum = shoot_out(", ".join(["BANG!"] * 6), table="Volcanic")
    assert "at most 4" in forum.refusal("Ann", "bang Bob" + "; if it misses, bang Bob" * 5)


# The next turn.


def waiting_for_ann(**bob):
    return Forum(
        Ann={"hand": "BANG!"},
        Bob={"hand": "Schofield, BANG!", **bob},
        Cy={"hand": "Barrel"},
        deck=", ".join(["Missed!"] * 6),
    )


@pytest.mark.parametrize(
    "words",
    [
        "next turn: Schofield; bang Di; end",
        "Next turn - Schofield, then bang Di. Done.",
        "On my next turn I play Schofield, bang Di and end",
        "NEXT TURN:\nschofield\nbang di\nend turn",
        "next turn: play Schofield; play BANG! at Di; end",
    ],
)
def test_the_plays_are_made_and_the_end_waits(words):
    forum = waiting_for_ann()
    assert "regardless" in warnings(forum, "Bob", words)[0]
    forum.send("Bob", words)
    forum.send("Ann", "end")
    assert forum.resolve()[1:] == ["Bob: play Schofield", "Bob: play BANG! at Di"]
    assert (forum.missing(), forum.dropped[0][0]) == (["Bob"], "end")


@pytest.mark.parametrize(
    "messages",
    [
        ["next turn: Schofield; end regardless"],
        ["next turn: Schofield, end, whatever I draw"],
        ["next turn: Schofield; end; regardless"],
        ["next turn: Schofield; end", "next turn: end regardless"],
        ["next turn: Schofield; end", "regardless"],
        ["next turn: bang Cy", "instead next turn: Schofield; end regardless"],
    ],
)
def test_regardless_ends_it_unseen(messages):
    forum = waiting_for_ann()
    for words in messages:
        forum.send("Bob", words)
    assert forum.on_file("Bob") == ["next turn: play Schofield", "next turn: end regardless"]
    forum.send("Cy", "next turn: Barrel")
    forum.send("Ann", "end")
    assert forum.resolve()[1:] == ["Bob: play Schofield", "Bob: end", "Cy: play Barrel"]


def test_discards_follow_an_end_that_is_made_regardless():
    forum = waiting_for_ann(life=2)
    forum.send("Bob", "next turn: Schofield; discard BANG!; end regardless")
    forum.send("Ann", "end")
    assert forum.resolve()[2:] == ["Bob: end", "Bob: discard BANG!"]


def test_the_next_turn_can_follow_this_one_and_has_its_own_bang():
    forum = Forum(Ann={"hand": "BANG!, BANG!"})
    assert forum.send("Ann", "bang Bob; end; next turn: bang Bob; if it hits, end")[2:] == [
        f"next turn: {BANG}",
        "next turn: if it hits, end",
    ]
    moves = forum.resolve()
    for name in ("Bob", "Cy", "Di"):
        forum.send(name, "end")
        moves += forum.resolve()
    assert moves[-1] == f"Ann: {BANG}"


@pytest.mark.parametrize(
    ("character", "choice"), [("Jesse Jones", "draw Cy"), ("Kit Carlson", "prefer any")]
)
def test_a_plan_outlasts_a_choice_of_draws(character, choice):
    forum = waiting_for_ann(character=character)
    forum.send("Bob", "next turn: Schofield; end regardless")
    forum.send("Ann", "end")
    assert forum.resolve() == ["Ann: end"]
    forum.send("Bob", choice)
    assert forum.resolve()[-2:] == ["Bob: play Schofield", "Bob: end"]


def test_other_new_cards_stop_it():
    forum = waiting_for_ann(hand="Stagecoach, Barrel")
    forum.send("Bob", "next turn: Stagecoach; Barrel; end regardless")
    forum.send("Ann", "end")
    assert forum.resolve()[-1] == "Bob: play Stagecoach"
    assert forum.dropped[0][0] == "play Barrel; end regardless"


def test_a_turn_that_is_lost_in_jail_takes_its_plan_with_it():
    forum = Forum(Bob={"hand": "Barrel", "table": "Jail"}, deck="Missed! 2S")
    forum.send("Bob", "next turn: Barrel; end")
    forum.send("Ann", "end")
    assert forum.resolve() == ["Ann: end"]
    assert forum.dropped == [("play Barrel; end", "You lost the turn that it was for.")]


def test_a_plan_is_dropped_as_soon_as_its_card_is_gone():
    forum = Forum(Ann={"hand": "Indians!"}, Bob={"hand": "BANG!"})
    forum.send("Bob", "always fight; next turn: bang Cy")
    forum.send("Ann", "Indians")
    forum.resolve()
    assert forum.dropped == [("next turn: play BANG! at Cy", "You have no BANG! in your hand.")]


@pytest.mark.parametrize("words", ["cancel next turn", "cancel my plan", "cancel turn", "cancel"])
def test_a_plan_can_be_cancelled(words):
    forum = waiting_for_ann()
    forum.send("Bob", "next turn: Schofield")
    forum.send("Bob", words)
    assert forum.on_file("Bob") == []


@pytest.mark.parametrize("words", ["next turn I will shoot Cy", "I shoot Cy on my next turn"])
def test_a_threat_is_no_plan(words):
    assert waiting_for_ann().refusal("Bob", words)


def test_a_plan_for_the_next_turn_does_not_count_in_the_thread():
    game = waiting_for_ann().game
    assert not game.book.consider(game.player("Bob"), "next turn: bang Cy", public_only=True).orders


def test_a_plan_is_late_only_once_its_turn_has_begun():
    forum, seen = waiting_for_ann(), []
    for name in ("Ann", "Bob", "Cy"):
        forum.send(name, "end")
        forum.resolve()
        game = forum.game
        seen.append(is_late(game, game.player("Cy"), "next turn: Barrel", None, LONG_AGO))
    assert seen == [False, True, True]


# Secrecy.


def test_a_plan_shows_nothing_to_anybody_else():
    seen = []
    for plan in ("always beer", "next turn: Barrel; end regardless"):
        forum = waiting_for_ann()
        forum.send("Cy", plan)
        forum.send("Ann", "end")
        forum.resolve()
        game = forum.game
        seen.append([game.post(), game.pm("Ann", 1), game.pm("Bob", 1), game.status(public=True)])
    assert seen[0] == seen[1]


def test_a_receipt_shows_nothing_of_other_hands_or_the_deck():
    words = "bang Bob; if it misses, duel Bob; end; next turn: Barrel; end"
    seen = []
    for hand, deck in (("Missed!", "Stagecoach"), ("BANG!", "Jail")):
        forum = Forum(Ann={"hand": "BANG!, Duel, Barrel"}, Bob={"hand": hand}, deck=deck)
        seen.append([warnings(forum, "Ann", words), forum.send("Ann", words), forum.resolve()])
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("number", "waits"),
    [(0, 8), (1, 8), *(pytest.param(number, 60, marks=pytest.mark.slow) for number in range(6))],
)
def test_random_plans_read_back_and_never_stall_a_game(number, waits):
    match, _ = deal(number, 4 + number % 3, dodge_city=number % 2 == 1)
    table, random, planned = match.table, Random(number), 0
    book = OrderBook(table, RULESET.reader(table, {}))
    openings = ["", "", "if it misses, ", "if it hits, ", "in that case, ", "otherwise, "]
    for _ in range(waits):
        if table.over:
            break
        for player in table.living:
            own = table.details(Viewer.of(player))["you"]["hand"]
            moves = [card["example"] for card in own if card["example"]]
            random.shuffle(moves)
            is_now = player is table.turn
            for move in [*moves, "end" if is_now else random.choice(["end", "end regardless"])]:
                text = ("" if is_now else "next turn: ") + random.choice(openings) + move
                planned += ", " in "".join(book.record(player, text).orders)
        book = reloaded(book)
        assert not book.faults
        assert Resolver(match, book).run(missing(match, book)).moves
        book = reloaded(book)
    assert planned
