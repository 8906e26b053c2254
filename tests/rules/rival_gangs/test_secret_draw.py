"""The draw that a hidden Jesse or Pedro only seems to make."""

from support.bang import heard, refusal, run
from support.rival_gangs import all_cards, position

from modassist.engine import MODERATOR, PUBLIC


def jesse():
    return position(phase="start", Ann={"character": "Jesse Jones"}, Bob={"hand": ["Duel"]})


def default(match):
    return str(match.table.question.default(match.waiting[0]))


def test_everyone_hears_of_one_draw_of_two():
    match = jesse()
    assert [event["count"] for event in heard(match, kind="drew")] == [2]
    run(match, "Ann: draw deck")
    assert [event["count"] for event in heard(match, kind="drew")] == [2]


def test_the_draw_comes_first_and_a_late_player_takes_the_deck_and_ends():
    match = jesse()
    assert "You have yet to draw" in refusal(match, "Ann: end")
    assert default(match) == "draw deck"
    run(match, "Ann: draw deck")
    assert default(match) == "end"


def test_only_a_draw_that_stays_hidden_is_one_question_with_the_play_phase():
    for move, is_same in (("draw deck", True), ("draw Bob", False)):
        match = jesse()
        question = match.table.question
        run(match, f"Ann: {move}")
        assert (match.table.question is question) == is_same


def pedro_at_an_empty_deck():
    """The seeming draw has shuffled the discards, with the Saloon on top, into a new deck."""
    match = position(
        discard=["BANG!"] * 20 + ["Saloon"],
        Bob={"character": "Pedro Ramirez"},
        Cy={"hand": ["Duel JS"]},
    )
    match.table.deck.clear()
    run(match, "Ann: end")
    return match


def draws(match):
    return match.status(MODERATOR)["waiting"]["Bob"]


def test_a_reshuffle_that_only_seems_needed_does_not_cost_pedro_his_discard():
    match = pedro_at_an_empty_deck()
    cards = all_cards(match.table)
    assert draws(match) == ["draw deck", "draw discard"]
    run(match, "Bob: draw discard")
    assert match.status(MODERATOR)["players"]["Bob"]["hand"][0] == "Saloon 5H"
    assert all_cards(match.table) == cards


def test_that_discard_goes_back_under_later_ones():
    match = pedro_at_an_empty_deck()
    run(match, "*: move Duel from Cy to discard")
    assert draws(match) == ["draw deck", "draw discard"]
    run(match, "Bob: unmask")
    assert match.status(PUBLIC)["discard"] == ["Saloon 5H", "Duel JS"]


def test_that_discard_stays_where_a_ruling_has_put_it():
    match = pedro_at_an_empty_deck()
    run(match, "*: move Duel from Cy to discard", "*: move Saloon from deck to Cy", "Bob: unmask")
    assert match.status(PUBLIC)["discard"] == ["Duel JS"]


def test_with_that_discard_gone_there_is_no_choice():
    for lines in (
        ["*: move Saloon from deck to Cy"],
        ["Bob: unmask", "*: move Saloon from discard to deck"],
    ):
        match = pedro_at_an_empty_deck()
        run(match, *lines)
        assert match.status(MODERATOR)["step"] == "play"


def test_with_no_reshuffle_pedro_has_only_the_pile_as_it_is():
    match = position(
        phase="start", discard=["Saloon"], Ann={"character": "Pedro Ramirez", "hand": ["Duel JS"]}
    )
    assert match.status(MODERATOR)["players"]["Ann"]["hand"] == ["Duel JS"]
    run(match, "*: move Saloon from discard to deck")
    assert match.status(MODERATOR)["step"] == "play"
