"""The deal, `[setup]`, the conference and the check for the first turn."""

from collections import Counter

import pytest
from support import cases
from support.bang import NAMES, heard, refusal, run
from support.rival_gangs import position

from modassist import Game, OrderError
from modassist.engine import MODERATOR, PUBLIC
from modassist.errors import SettingError
from modassist.rules.rival_gangs import RULESET


def start(count=4, seed="deal", options=None, names=None, **seats):
    return RULESET.start(names or NAMES[:count], seed, options, {"players": seats})


def gangs(match):
    return {gang.name: [each.name for each in gang.members] for gang in match.table.teams}


@pytest.mark.parametrize(("count", "thugs", "lackies"), [(4, 0, 1), (6, 1, 1), (8, 1, 2)])
def test_each_gang_has_its_roles_and_all_look_alike(count, thugs, lackies):
    match = start(count, options={"dodge_city": True})
    for gang in match.table.teams:
        roles = Counter(each.role for each in gang.members)
        assert roles == +Counter(leader=1, thug=thugs, lackie=lackies)
    seen = match.status(PUBLIC)["players"].values()
    assert {(e["shown_life"], e["hand_size"], e["character"], e["role"]) for e in seen} == {
        (4, 4, None, None)
    }


@pytest.mark.parametrize("count", [3, 5, 7, 9])
def test_other_numbers_of_players_are_refused(count):
    with pytest.raises(SettingError, match="4, 6 or 8 players"):
        start(names=[f"P{seat}" for seat in range(count)])


def test_gangs_fall_as_dealt():
    assert len({str(gangs(start(6, seed=str(seed)))) for seed in range(20)}) > 5


def test_a_partial_setup_is_filled_in():
    for seed in map(str, range(8)):
        match = start(6, seed, Bob={"gang": "Owls"}, Cy={"gang": " owls"})
        assert {"Bob", "Cy"} < set(gangs(match)["Owls"])
        named = gangs(start(6, seed, Bob={"gang": "Owls"}, Cy={"gang": "Bats"}))
        assert "Cy" in named["Bats"]
        ann, bob, *_ = start(4, seed, Ann={"role": "leader"}, Bob={"role": "leader"}).table.players
        assert ann.team is not bob.team
        assert start(4, seed, Cy={"life": 0}).table.players[2].role == "lackie"


def test_gangs_are_found_for_a_full_set_of_roles():
    roles = dict(zip(NAMES, ["leader", "leader", "lackie", "lackie"], strict=False))
    for seed in map(str, range(8)):
        ann, bob, *_ = start(4, seed, **{n: {"role": r} for n, r in roles.items()}).table.players
        assert ann.team is not bob.team


def test_the_first_gang_is_the_first_players():
    assert list(gangs(start(Bob={"gang": "Owls"}, Cy={"gang": "Owls"}))) == ["Red", "Owls"]


def test_a_setup_gives_a_leader_the_life_of_a_spent_point_and_a_thug_no_point():
    match = position(Ann={"life": 5, "reserve": False})
    assert match.status(MODERATOR)["players"]["Ann"]["life"] == 5
    with pytest.raises(SettingError, match="no point in reserve"):
        position(6, Cy={"reserve": True})


def test_a_setup_reveals_those_with_no_character_and_a_vera_who_has_copied():
    match = start(
        options={"character_choices": 0, "dodge_city": True},
        Ann={"character": "Paul Regret"},
        Bob={"character": "Vera Custer", "copies": "Paul Regret"},
    )
    revealed = [each["revealed"] for each in match.status(PUBLIC)["players"].values()]
    assert revealed == [False, True, True, True]


def test_a_life_in_the_setup_is_met_even_when_every_character_is_dealt():
    for seed in map(str, range(20)):
        match = start(8, seed, {"character_choices": 2}, Hal={"life": 4})
        assert [each.life for each in match.table.players[7].offered] == [4, 4]


def test_no_gang_is_called_after_a_player():
    assert list(gangs(start(names=["red", "Blue", "Cy", "Di"]))) == ["Gold", "Green"]


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        ({"Ann": {"gang": "bob"}}, "is a player's name"),
        ({"Ann": {"gang": " "}}, "cannot be empty"),
        ({"Ann": {"gang": "A"}, "Bob": {"gang": "B"}, "Cy": {"gang": "C"}}, "C is a third"),
        ({"Ann": {"gang": "Owls"}, "Bob": {"gang": "Owls."}}, "too like"),
        ({name: {"gang": "A"} for name in NAMES[:3]}, "A gang has 2 players"),
        ({name: {"gang": "A", "role": "leader"} for name in NAMES[:2]}, "no leader role left"),
        ({"Ann": {"role": "thug"}}, "no thug role left"),
        ({"Ann": {"role": "sheriff"}}, "cannot be"),
        ({"Ann": {"role": "leader", "character": "none", "life": 5}}, "at most 4"),
        ({"Ann": {"role": "leader", "life": 0}}, "already over"),
        ({"Ann": {"role": "lackie", "character": "none", "life": 5, "reserve": False}}, "most 4"),
    ],
)
def test_an_impossible_setup_says_why(seats, words):
    with pytest.raises(SettingError, match=words):
        start(**seats)


def test_two_characters_are_chosen_from_in_secret_before_the_conference():
    match = start(options={"character_choices": 2})
    assert "once everyone has chosen" in refusal(match, "Ann: unmask")
    run(
        match,
        *(f"{name}: {moves[0]}" for name, moves in match.status(MODERATOR)["waiting"].items()),
    )
    assert match.status(PUBLIC)["step"] == "confer"
    assert not heard(match, kind="characters")
    assert len(heard(match, "Ann", "characters")[0]["characters"]) == 2


def test_the_conference_orders_each_gang():
    match = position(6, options={"seating": "zigzag"}, first=None, phase=None)
    assert list(match.status(PUBLIC)["waiting"]) == ["Ann", "Bob"]
    assert match.table.question.together
    assert match.status(PUBLIC)["turn"] is None
    assert "once each" in refusal(match, "Ann: seat Ann, Bob, Cy")
    assert "waits for" in refusal(match, "Cy: ready")
    run(match, "Ed: investigate Bob", "Ann: seat Ed, Ann, Cy", "Bob: ready")
    (seated,) = heard(match, kind="seated")
    assert seated["circle"] == ["Ed", "Ann", "Cy", "Flo", "Di", "Bob"]
    assert seated["order"] == ["Ed", "Bob", "Ann", "Di", "Cy", "Flo"]


def test_dealt_seats_cannot_be_changed():
    match = position(first=None)
    assert match.status(MODERATOR)["waiting"] == {"Ann": ["ready"], "Bob": ["ready"]}
    assert "stay as they were dealt" in refusal(match, "Ann: seat Cy, Ann")
    assert '"end" is not possible now. Send "ready".' in refusal(match, "Ann: end")


@pytest.mark.parametrize(
    ("deck", "first"),
    [
        ("Duel 8C, BANG! KH, BANG! AH, Saloon 5H", "Cy"),
        ("BANG! AD, BANG! AS, BANG! AH, Missed! AC", "Bob"),
        ("Saloon, Stagecoach, Duel 8C, Stagecoach, Missed! 2S, Missed! 3S", "Di"),
    ],
)
def test_the_highest_card_starts_and_ties_check_again(deck, first):
    match = position(first=None, deck=deck)
    run(match, "Ann: ready", "Bob: ready")
    assert match.status(PUBLIC)["turn"] == first


def test_the_cards_checked_for_the_start_are_discarded():
    deck = ["Duel 8C", "BANG! KH", "BANG! AH", "Saloon 5H"]
    match = position(first=None, deck=deck)
    run(match, "Ann: ready", "Bob: ready")
    assert match.status(PUBLIC)["discard"] == deck


@pytest.mark.parametrize(("deck", "ann_starts"), [("Stagecoach", True), ("BANG! AS", False)])
def test_the_check_for_the_start_ends_however_few_cards_are_left(deck, ann_starts):
    match = position(first=None, deck=["Stagecoach", deck])
    del match.table.deck[:-2]
    run(match, "Ann: ready", "Bob: ready")
    assert (match.status(PUBLIC)["turn"] == "Ann") == ann_starts


def test_a_round_starts_from_the_first_player():
    match = position(first="Cy")
    run(match, "Cy: end", "Di: end", "Ann: end")
    assert match.table.round == 1
    run(match, "Bob: end")
    assert match.table.round == 2


@pytest.mark.parametrize(
    ("name", "words", "read"),
    [
        ("Ann", "We're ready!", ["ready"]),
        ("Ann", "seat cy, me and Ed", ["seat Cy, Ann, Ed"]),
        ("Ann", "Hi\nSeating: Ed, Ann, Cy.\nready", ["seat Ed, Ann, Cy"]),
        ("Ann", "ready, investigate Di", ["ready", "investigate Di"]),
        ("Ann", "seat Cy, Ann, Ed; investigate Di", ["seat Cy, Ann, Ed", "investigate Di"]),
        ("Ann", "We name Di. Let's seat Cy, me, Ed!", ["investigate Di", "seat Cy, Ann, Ed"]),
        ("Ann", "I name Di for investigation; ready", ["investigate Di", "ready"]),
        ("Ann", "We're good to go! Let's investigate Di.", ["ready", "investigate Di"]),
        ("Ann", "We'd like to put Di under investigation", ["investigate Di"]),
        ("Ann", "Di is under investigation", None),
        ("Ann", "> ready; seat Cy, Ann, Ed", None),
        ("Ann", "~~ready; seat Cy, Ann, Ed~~", None),
        ("Ann", "not ready", None),
        ("Ann", "seat Cy, Ann", None),
        ("Cy", "ready", None),
    ],
)
def test_how_the_conference_is_read(name, words, read):
    text = cases.position("rival-gangs", players=6, options={"seating": "gangs"}).dumps()
    game = Game.loads(text.replace('first = "Ann"\n', ""))
    if read is None:
        with pytest.raises(OrderError):
            game.record(name, words)
    else:
        assert game.record(name, words) == read
        game = Game.loads(game.dumps())
        game.resolve(defaults=True)
        assert game.status()["step"] == "play"
