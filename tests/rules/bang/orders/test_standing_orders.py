import pytest
from support.forum_table import Forum

from modassist.errors import ModassistError


@pytest.mark.parametrize(
    ("standing", "play", "answer"),
    [
        ("always dodge", "bang Bob", "play Missed!"),
        ("never dodge", "bang Bob", "pass"),
        ("dodge at 2 life", "bang Bob", "play Missed!"),
        ("dodge at 1 life", "bang Bob", "pass"),
        ("always dodge", "Indians", None),
        ("always fight", "Indians", "play BANG!"),
        ("fight at 1 life", "duel Bob", "pass"),
        ("always fight indians", "duel Bob", None),
        ("always fight; never fight duels", "duel Bob", "pass"),
        ("always fight; never fight duels", "Indians", "play BANG!"),
    ],
)
def test_answers(standing, play, answer):
    forum = Forum(Ann={"hand": "BANG!, Indians!, Duel"}, Bob={"hand": "Missed!, BANG!", "life": 2})
    forum.send("Bob", standing)
    forum.send("Ann", play)
    assert forum.resolve()[1:2] == [f"Bob: {answer}"] * bool(answer)


def test_always_dodge_spends_nothing_on_a_shot_that_it_cannot_stop():
    forum = Forum(Ann={"hand": "BANG!", "character": "Slab the Killer"}, Bob={"hand": "Missed!"})
    forum.send("Bob", "always dodge")
    forum.send("Ann", "bang Bob")
    assert forum.resolve()[1:] == ["Bob: pass"]


def test_a_plain_answer_beats_a_standing_one():
    forum = Forum(Ann={"hand": "Gatling"}, Bob={"hand": "Beer"}, Cy={"hand": "Missed!"})
    forum.send("Cy", "always dodge")
    forum.send("Ann", "Gatling")
    forum.resolve()
    assert forum.game.needed() == ["Bob"]
    forum.send("Cy", "pass")
    forum.send("Bob", "pass")
    assert forum.resolve() == ["Bob: pass", "Cy: pass"]
    assert forum.on_file("Cy") == ["always dodge"]


@pytest.mark.parametrize(
    ("order", "hand", "move"),
    [
        ("always beer", "Beer, Beer", "play Beer"),
        ("always beer", "Beer", "pass"),
        ("never beer", "Beer, Beer", "pass"),
    ],
)
def test_beer_is_drunk_only_if_it_saves(order, hand, move):
    forum = Forum(
        options={"one_beer_saves": False},
        Bob={"hand": hand, "life": 2, "table": "Dynamite"},
        deck="Missed! 2S",
    )
    forum.send("Bob", order)
    forum.send("Ann", "end")
    assert forum.resolve()[1] == f"Bob: {move}"


def test_prefer_takes_the_first_that_is_there_and_otherwise_asks():
    forum = Forum(Ann={"hand": "General Store"}, deck="Duel, Jail, Beer, Barrel")
    forum.send("Ann", "prefer Barrel, Beer; General Store")
    forum.send("Bob", "prefer Barrel, any")
    forum.send("Cy", "prefer Barrel")
    assert forum.resolve()[1:] == ["Ann: take Barrel", "Bob: take Duel"]
    assert forum.missing() == ["Cy"]


def test_draws_and_discards():
    forum = Forum(
        Ann={"hand": "Beer, Duel, Missed!, Jail", "life": 1}, Bob={"character": "Pedro Ramirez"}
    )
    forum.send("Bob", "always draw deck")
    forum.send("Ann", "always keep Missed!, Beer; end")
    discards = [f"Ann: discard {card}" for card in ("Duel", "Jail", "Beer")]
    assert forum.resolve() == ["Ann: end", *discards, "Bob: draw deck"]


def test_replacing_and_cancelling():
    forum = Forum(options={"standing_orders": ["always dodge", "always beer"]})
    forum.send("Bob", "never fight duels; dodge at 1 life")
    forum.send("Bob", "always fight")
    assert forum.on_file("Bob") == ["always beer", "dodge at 1 life", "always fight"]
    forum.send("Bob", "cancel beer")
    assert forum.on_file("Bob") == ["dodge at 1 life", "always fight"]
    forum.send("Bob", "cancel")
    assert (forum.on_file("Bob"), forum.on_file("Cy")) == ([], ["always dodge", "always beer"])


def test_the_option_takes_only_standing_orders():
    with pytest.raises(ModassistError, match="not a standing order"):
        Forum(options={"standing_orders": ["end"]}).missing()
