"""Notation, refusals, defaults, and what templates are given."""

import pytest
from support.bang import eyes, heard, position, refusal, run

from modassist.engine import PUBLIC
from modassist.rules.bang import RULESET


def default(match):
    return str(match.table.question.default(match.waiting[0]))


def test_a_bare_name_is_the_copy_held_longest():
    match = position(Ann={"life": 1, "hand": ["Beer 8H", "Beer 7H", "Whisky", "Beer 9H"]})
    assert run(match, "ann:  PLAY beer", "Ann: play whiskey with beer") == [
        "Ann: play Beer 8H",
        "Ann: play Whisky QH with Beer 7H",
    ]


def test_twins_are_listed_once_and_can_pay_together():
    hand = ["Beer 6H", "Duel JS", "Beer 6H"]
    match = position(Bob={"character": "Sid Ketchum", "life": 1, "hand": hand})
    assert match.status(eyes(match, "Bob"))["anytime"] == {
        "Bob": ["ability with Beer 6H, Beer 6H", "ability with Beer 6H, Duel JS"]
    }
    assert "no other Duel" in refusal(match, "Bob: ability with Duel, Duel JS")
    assert run(match, "Bob: ability with Beer, Beer 6H") == ["Bob: ability with Beer 6H, Beer 6H"]


def test_players_may_be_called_after_words_of_the_game():
    match = position(
        names=["Beer", "deck", "hand", "Cat with pick"],
        phase="start",
        Beer={"character": "Jesse Jones", "hand": ["Panic! JH", "Duel JS"]},
        **{"Cat with pick": {"hand": ["Jail"]}},
    )
    run(match, '*: move top from deck to "deck"', "*: move top from deck to hand hand")
    assert run(match, 'Beer: draw "deck"', "Beer: play Panic! at Cat with pick pick hand") == [
        '"Beer": draw "deck"',
        '"Beer": play Panic! JH at "Cat with pick" pick hand',
    ]
    assert run(match, "Beer: play Duel at hand") == ['"Beer": play Duel JS at "hand"']


def test_vera_names_a_player_who_is_called_after_a_character():
    match = position(
        names=["Ann", "Kit Carlson", "Cy", "Di"],
        phase="start",
        Ann={"character": "Vera Custer"},
        Cy={"character": "Kit Carlson"},
        **{"Kit Carlson": {"character": "Pixie Pete"}},
    )
    run(match, "Ann: choose Kit Carlson")
    assert heard(match, kind="copied")[0]["character"] == "Pixie Pete"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("play BANG! at Cy", "Cy is at distance 3 (Mustang), and your Schofield reaches 2."),
        ("play Panic! at Cy", "and Panic! reaches 1, whatever your weapon."),
        ("play BANG!", "needs a target"),
        ("play BANG! at Ed", "Ed is out of the game"),
        ("play Panic! at Bob", 'You can "pick hand" or "pick Barrel QS".'),
        ("play Panic! at Di", "Di has no card to take."),
        ("play Missed!", "only answers a shot"),
        ("play Beer", "You have no Beer in your hand."),
        ("play Knife at Bob", 'It is on your table: "use Knife".'),
        ("play Whisky", 'add "with CARD"'),
        ("ability", "no ability"),
        ("discard Whisky", 'after "end"'),
        ("play Bear", "Did you mean Beer?"),
        ("play BANG! at Bob at Di", 'needs nothing more where it has "at"'),
    ],
)
def test_a_refusal_gives_the_rule(move, reason):
    match = position(
        5,
        Ann={"hand": ["BANG!", "Panic!", "Missed!", "Whisky"], "table": ["Schofield", "Knife"]},
        Bob={"hand": ["Duel"], "table": ["Barrel"]},
        Cy={"table": ["Mustang"]},
        Ed={"life": 0},
    )
    assert reason in refusal(match, f"Ann: {move}")


def test_a_drop_that_would_end_the_game_offers_other_ways():
    reason = refusal(position(), "*: drop Ann")
    assert "replace" in reason and "autopilot Ann" in reason


def test_a_whole_turn_is_one_topic_and_its_default_plays_nothing():
    hand = ["Beer 7H", "Duel JS"]
    match = position(
        phase="start", discard=["Jail"], Ann={"character": "Pedro Ramirez", "life": 2, "hand": hand}
    )
    topic, moves = match.table.question.topic, []
    while match.table.question.topic == topic:
        moves.append(default(match))
        run(match, f"Ann: {moves[-1]}")
    assert moves == ["draw deck", "end", "discard Beer 7H", "discard Duel JS"]


def test_all_answers_to_one_card_are_one_topic():
    match = position(
        Ann={"hand": ["Gatling"]},
        Bob={"life": 1, "hand": ["Beer 7H"]},
        Cy={"hand": ["Missed! 2S"]},
    )
    run(match, "Ann: play Gatling")
    topic, lines = match.table.question.topic, []
    while match.table.question.topic == topic:
        lines += run(match, f"{match.waiting[0]}: {default(match)}")
    assert lines == ["Bob: pass", "Bob: play Beer 7H", "Cy: play Missed! 2S"]


def test_each_attack_and_each_blast_is_a_topic_of_its_own():
    match = position(
        phase="start",
        deck=["Missed! 2S"],
        Ann={"life": 3, "hand": ["Beer", "Punch", "BANG!"], "table": ["Dynamite"]},
        Bob={"hand": ["Duel"]},
    )
    topics = [match.table.question.topic]
    for lines in (["Ann: play Beer", "Ann: play Punch at Bob"], ["Bob: pass"]):
        run(match, *lines)
        topics.append(match.table.question.topic)
    run(match, "Ann: play BANG! at Bob")
    assert len({*topics, match.table.question.topic, None}) == 5


@pytest.mark.parametrize(
    ("line", "winner", "loser"),
    [("Cy: pass", "Bob", "Cy"), ("Cy: play BANG!", "Cy", "Bob"), ("*: drop Cy", None, None)],
)
def test_a_duel_is_told_with_its_winner(line, winner, loser):
    match = position(first="Bob", Bob={"hand": ["Duel"]}, Cy={"hand": ["BANG!"]})
    run(match, "Bob: play Duel at Cy", line)
    assert heard(match, kind="duel_ended") == [
        {"kind": "duel_ended", "winner": winner, "loser": loser}
    ]


@pytest.mark.parametrize(
    ("line", "story"), [("play Beer", "played healed saved"), ("pass", "passed eliminated")]
)
def test_only_a_player_who_lives_is_told_as_saved(line, story):
    match = position(Ann={"hand": ["Punch"]}, Di={"life": 1, "hand": ["Beer"]})
    run(match, "Ann: play Punch at Di", "Di: pass", f"Di: {line}")
    assert f"passed wounded dying {story}" in " ".join(event["kind"] for event in heard(match))


def test_no_distance_is_less_than_one():
    match = position(Ann={"character": "Rose Doolan", "table": ["Scope"]})
    assert match.scene(PUBLIC)["seats"][0]["distances"] == {"Bob": 1, "Cy": 1, "Di": 1}


def test_the_default_wastes_nothing_on_a_lost_cause():
    match = position(
        Ann={"character": "Slab the Killer", "hand": ["BANG!"]}, Bob={"hand": ["Missed!"]}
    )
    run(match, "Ann: play BANG! at Bob")
    assert match.scene(PUBLIC)["question"]["needed"] == 2
    assert default(match) == "pass"


def test_only_those_who_might_answer_are_upcoming():
    match = position(
        6,
        Ann={"hand": ["Indians!"]},
        Bob={"hand": ["Beer"]},
        Cy={"character": "Apache Kid", "hand": ["BANG!"]},
        Di={"table": ["Bible"]},
        Flo={"hand": ["Beer"]},
    )
    run(match, "Ann: play Indians!")
    assert match.status(PUBLIC)["upcoming"] == ["Flo"]


def test_a_shot_is_told_as_a_story():
    match = position(
        deck=["Duel 8C", "Saloon"],
        Ann={"hand": ["BANG! AS"]},
        Bob={"character": "Bart Cassidy", "table": ["Barrel"]},
    )
    told = len(heard(match))
    run(match, "Ann: play BANG! at Bob")
    story = heard(match)[told:]
    assert [event["kind"] for event in story] == ["played", "checked", "wounded", "ability", "drew"]
    assert (story[1]["card"], story[1]["lucky"]) == ("Duel 8C", False)
    assert heard(match, "Bob", "gained")[-1]["cards"] == ["Saloon 5H"]


def test_a_card_moved_between_hands_is_told_to_those_two():
    match = position(Ann={"hand": ["Gatling"]})
    run(match, "*: move Gatling from Ann to Bob")
    knows = [name for name in ("Ann", "Bob", "Cy", None) if "Gatling" in str(heard(match, name))]
    assert knows == ["Ann", "Bob"]


def test_details_say_who_reaches_whom_and_what_can_be_played():
    match = position(Ann={"hand": ["BANG!", "Missed!"]}, Bob={"table": ["Mustang", "Schofield"]})
    scene = match.scene(eyes(match, "Ann"))
    ann = scene["seats"][0]
    assert ann["distances"] == {"Bob": 2, "Cy": 2, "Di": 1}
    assert (ann["reaches"], ann["reached_by"]) == (["Di"], ["Bob", "Di"])
    bang, missed = scene["you"]["hand"]
    assert (bang["targets"], missed["playable"]) == (["Di"], False)
    assert match.scene(PUBLIC)["you"] is None


def test_what_the_ruleset_reports():
    match = position(options={"standing_orders": ["always dodge"]})
    run(match, "Ann: end")
    table = match.table
    assert RULESET.hint(table).startswith("Bob's turn, play")
    assert RULESET.tallies(table)["turns"] == table.turns == 2
    assert RULESET.traits(table, table.players[1]) == {"role": "outlaw", "character": "none"}
    assert table.house_orders() == ["always dodge"]
