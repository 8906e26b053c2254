"""The questions of the events can be answered ahead, so that nobody waits for them."""

import re
from contextlib import suppress
from random import Random

import pytest
from support import cases

from modassist import Game, OrderError
from modassist.rules.bang import RULESET
from modassist.rules.bang.catalogue import MODIFIERS
from modassist.simulate.bots import MOVE_LIMIT, play_singly, play_with_orders, seat_bots
from modassist.simulate.traffic import deal

BOTH = {"high_noon": True, "fistful": True}


def before(event, options=BOTH, **keys):
    """Di's turn, after which the event comes."""
    return cases.position("bang", options=options, first="Di", events=event, **keys)


def after(game, **messages):
    """Each message goes through the file, as it does between two commands."""
    for name, text in messages.items():
        game.record(name, text)
        game = Game.loads(game.dumps())
        assert game.faults() == []
    game.resolve()
    return Game.loads(game.dumps())


def moves_of(game, name):
    moves = (move for entry in game.history for move in entry.moves)
    return [move.removeprefix(f"{name}: ") for move in moves if move.startswith(name)]


@pytest.mark.parametrize(
    ("event", "order", "moves"),
    [
        ("New Identity", "switch", ["switch"]),
        ("New Identity", "never switch", ["pass"]),
        ("New Identity", "switch at 2 life", ["pass"]),
        ("New Identity", "switch at 3 life", ["switch"]),
        ("Blood Brothers", "heal Bob", ["heal Bob"]),
        ("Blood Brothers", "always heal Cy", ["pass"]),
        ("Blood Brothers", "never heal", ["pass"]),
        ("Hard Liquor", "draw none", ["draw none"]),
        ("Hard Liquor", "always draw deck", ["draw deck"]),
        ("Hard Liquor", "always draw deck; draw none at 3 life", ["draw none"]),
        ("Hard Liquor", "draw none at 1 life", ["draw deck"]),
        ("Peyote", "always guess black", ["guess black"] * 3),
        ("Handcuffs", "suit clubs", ["suit clubs"]),
        ("Ranch", "never ranch", ["pass"]),
        ("Ranch", "ranch Duel, Beer", ["discard Duel JS", "pass"]),
        ("The Daltons", "for the Daltons discard Jail, Mustang", ["discard Mustang 8H"]),
        ("The Daltons", "for the Daltons discard any", ["discard Scope AS"]),
        ("Russian Roulette", "always dodge", ["play Missed! 2S"]),
        ("A Fistful of Cards", "always dodge", ["play Missed! 2S"]),
    ],
)
def test_an_answer_sent_ahead_saves_the_wait(event, order, moves):
    ann = {"life": 3, "hand": "Missed! 2S", "table": "Scope AS, Mustang 8H", "spare": "Paul Regret"}
    game = before(event, deck="Duel JS, Barrel QS, Saloon", Ann=ann, Bob={"life": 3})
    game = after(game, Ann=order, Di="end")
    assert moves_of(game, "Ann") == moves
    assert (game.status()["step"], game.status()["missing"]) == ("play", ["Ann"])


def test_every_player_can_start_with_such_orders():
    options = BOTH | {"standing_orders": ["never ranch", "always guess red"]}
    assert moves_of(after(before("Ranch", options), Di="end"), "Ann") == ["pass"]


def test_an_order_ends_with_its_event():
    game = after(before("Ranch, Lasso"), Ann="never ranch; always guess red", Di="end")
    for name in ("Ann", "Bob", "Cy", "Di"):
        game = after(game, **{name: "end"})
    assert game.orders_of(game.player("Ann")) == ["always guess red"]


def test_an_answer_that_comes_after_its_question_is_said_to_be_late():
    game = after(before("New Identity"), Di="end")
    game = after(game, Ann="pass")
    assert "too late" in game.consider(game.player("Ann"), "switch").warnings[0]
    assert not game.consider(game.player("Bob"), "switch").warnings


WORDS = """pass|end|switch|never switch|heal NAME|always heal NAME|draw none|draw deck|red
|black, red|suit hearts|spades|ranch CARD|ranch CARD, CARD|never ranch|discard CARD
|for the Daltons discard CARD|sniper NAME|shoot NAME's CARD|play CARD|play CARD at NAME|Missed
|always dodge|next turn: play CARD|next turn: end regardless|if it misses, play CARD|instead pass
|cancel|cancel ranch|Beer"""


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_stored_reads_back_from_the_file(seed):
    random = Random(seed)
    events = random.sample([e.name for e in MODIFIERS if e.step or e.other_shot], 4)
    setup = {"events": [*events, "Russian Roulette"], "event": "Law of the West"}
    game = deal(RULESET, cases.NAMES[:3], str(seed), BOTH, setup, by_mail=False)
    for _ in range(25):
        if game.over:
            break
        player = random.choice([*game.match.waiting * 4, *game.players])
        cards = [card.kind.name for card in player.hand + player.table] or ["Barrel"]
        for _ in range(3):
            text = "; ".join(
                random.sample(WORDS.replace("\n", "").split("|"), random.randint(1, 2))
            )
            text = text.replace("NAME", random.choice(game.players).name)
            with suppress(OrderError):
                game.record(player.name, re.sub("CARD", lambda _, c=cards: random.choice(c), text))
        again = Game.loads(game.dumps())
        assert again.faults() == []
        assert again.orders_of(again.player(player.name)) == game.orders_of(player)
        game.resolve(defaults=True)


def test_a_suit_and_the_whole_turn_go_in_one_message():
    game = after(before("Handcuffs", deck="BANG! 2C, BANG! 3D"), Di="end")
    game = after(game, Ann="diamonds. Shoot Bob and end")
    assert moves_of(game, "Ann") == ["suit diamonds", "play BANG! 3D at Bob", "end"]


def test_new_cards_from_the_ranch_stop_the_turn():
    game = after(before("Ranch", deck="BANG! 2C, Duel JS"), Di="end")
    game = after(game, Ann="ranch Duel; bang Bob; end")
    assert moves_of(game, "Ann") == ["discard Duel JS", "pass"]


def test_guesses_that_are_left_over_are_forgotten():
    game = after(before("Peyote", deck="Beer 6H, Duel JS"), Di="end")
    game = after(game, Ann="red, red, red")
    assert moves_of(game, "Ann") == ["guess red"] * 2
    assert game.orders_of(game.player("Ann")) == []


def test_all_answer_the_daltons_and_russian_roulette_at_once():
    two = {"Ann": {"table": "Barrel, Scope"}, "Cy": {"table": "Mustang, Schofield"}}
    game = after(before("The Daltons", **two), Di="end")
    assert game.needed() == ["Ann", "Cy"]
    assert after(game, Cy="discard Mustang", Ann="discard Scope").status()["step"] == "play"

    hands = {name: {"hand": "Missed!, Missed!"} for name in ("Ann", "Bob", "Cy", "Di")}
    game = after(before("Russian Roulette", **hands), Di="end")
    twice = "Missed; Missed"
    game = after(game, Di=twice, Cy=twice, Bob="Missed; pass", Ann=twice)
    assert [player["life"] for player in game.status()["players"].values()] == [5, 2, 4, 4]
    assert game.orders_of(game.player("Cy")) == []


def test_a_plan_is_checked_against_the_event_of_its_turn():
    hands = {name: {"hand": "BANG!, BANG!"} for name in ("Ann", "Cy", "Di")}
    game = cases.position(
        "bang", options=BOTH, first="Cy", event="The Sermon", events="Shootout", **hands
    )
    with pytest.raises(OrderError, match="The Sermon"):
        game.record("Di", "next turn: bang Ann")
    game = after(game, Ann="next turn: bang Bob; bang Di", Di="next turn: end regardless", Cy="end")
    assert len(moves_of(game, "Ann")) >= 1
    assert game.status()["players"]["Bob"]["life"] == 3


def test_an_end_that_leaves_the_shown_card_unplayed_is_refused_at_once():
    game = before("Law of the West", deck="Duel JS, Beer 6H", Ann={"hand": "Beer 7H"})
    game = after(game, Di="end")
    with pytest.raises(OrderError, match="must play Beer 6H"):
        game.record("Ann", "duel Bob; end")
    assert game.record("Ann", "beer, end") == ["play Beer 6H", "end"]


def test_a_missed_deadline_plays_the_shown_card_and_ends():
    game = after(before("Law of the West", deck="Duel JS, Scope AS"), Di="end")
    game.resolve(defaults=True)
    assert moves_of(game, "Ann") == ["play Scope AS", "end"]


def test_a_ricochet_hits_if_the_card_goes():
    seats = {"Ann": {"hand": "BANG!, Scope"}, "Cy": {"table": "Mustang"}}
    game = cases.position("bang", options=BOTH, event="Ricochet", **seats)
    game = after(game, Ann="ricochet Cy's Mustang; if it hits, play Scope")
    assert game.status()["players"]["Ann"]["table"] == ["Scope AS"]


def test_what_goes_face_down_on_the_deck_is_not_taken_from_the_thread():
    game = cases.position(
        "bang", options=BOTH, event="Abandoned Mine", Ann={"life": 1, "hand": "Duel, Beer"}
    )
    game = after(game, Ann="end")
    assert game.book.consider(game.player("Ann"), "discard Duel", public_only=True).orders == []
    assert "in the thread" not in game.sheet()


def test_the_dead_keep_their_standing_orders_for_a_return():
    seats = {"Ann": {"hand": "Duel"}, "Bob": {"life": 1}}
    game = cases.position("bang", options=BOTH, event="Dead Man", **seats)
    game = after(game, Bob="always dodge", Ann="duel Bob")
    game = after(game, Ann="end")
    assert game.status()["turn"] == "Bob"
    assert game.orders_of(game.player("Bob")) == ["always dodge"]


@pytest.mark.parametrize(
    ("players", "games"),
    [(3, 4), *(pytest.param(players, 10, marks=pytest.mark.slow) for players in (3, 5))],
)
def test_bots_finish_and_events_cost_them_few_waits(players, games):
    def waits_a_turn(options):
        waits = turns = 0
        for seed in map(str, range(games)):
            match = RULESET.start(cases.NAMES[:players], seed, options)
            course = play_with_orders(RULESET, match, seat_bots(RULESET, match, seed), MOVE_LIMIT)
            assert match.table.over and not course.defaults
            waits, turns = waits + course.waits, turns + match.table.turns
            match = RULESET.start(cases.NAMES[:players], seed, options)
            play_singly(match, seat_bots(RULESET, match, seed), MOVE_LIMIT)
            assert match.table.over
        return waits / turns

    assert waits_a_turn(BOTH) <= waits_a_turn({}) + 0.3


@pytest.mark.parametrize(
    ("words", "ruling"),
    [
        ("event: the sermon", "event The Sermon"),
        ("set the event to Lasso", "event Lasso"),
        ("the next event is Fistful of Cards", "next event A Fistful of Cards"),
    ],
)
def test_a_ruling_on_events_is_typed_freely(words, ruling):
    assert before("Thirst").rule(words) == ruling


def test_one_bang_too_many_is_refused_with_the_limit_of_the_event():
    game = cases.position(
        "bang", options=BOTH, event="Shootout", Ann={"hand": "BANG!, BANG!, BANG!"}
    )
    with pytest.raises(OrderError, match="2 BANG! cards a turn under Shootout, and this would be"):
        game.record("Ann", "bang Bob; bang Di; bang Bob")
