"""The deck is the one in the box, and nothing in the rules is without its case."""

import csv
import inspect
import re
import tomllib
from collections import Counter
from pathlib import Path

from support.bang import heard, position, run

from modassist.engine import MODERATOR
from modassist.rules.bang import death, turn
from modassist.rules.bang.catalogue import CHARACTERS, KINDS, MODIFIERS, full_deck
from modassist.rules.bang.characters import BASE

HERE = Path(__file__).parent


def test_the_deck_matches_the_card_list():
    with (HERE / "cards.csv").open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines))
    for dodge_city in (False, True):
        assert Counter(
            (card.text, card.kind.border) for card in full_deck({"dodge_city": dodge_city})
        ) == Counter(
            (f"{row['name']} {row['rank']}{row['suit'][0].upper()}", row["border"])
            for row in rows
            if dodge_city or row["set"] == "base"
        )


def test_the_characters_and_their_life():
    assert (len(BASE), len({each.name for each in CHARACTERS})) == (16, 31)
    assert {each.name: each.life for each in CHARACTERS if each.life != 4} == dict.fromkeys(
        [
            "El Gringo",
            "Paul Regret",
            "Apache Kid",
            "Elena Fuente",
            "Pixie Pete",
            "Sean Mallory",
            "Vera Custer",
        ],
        3,
    )


def test_every_ruling_on_events_has_a_test_and_every_event_is_in_the_manual():
    tests = (HERE.parents[1] / "cases/bang/events-rulings.toml", HERE / "test_event_pile.py")
    text = "".join(path.read_text("utf-8") for path in tests)
    assert {int(each) for each in re.findall(r"(?i)ruling[ _](\d+)", text)} == set(range(1, 33))
    manual = (HERE.parents[2] / "docs" / "bang-events.md").read_text("utf-8")
    assert [each for each in MODIFIERS if f"| {each.text} |" not in manual] == []


def test_every_ruling_card_and_character_has_a_case():
    names = {
        case["name"]
        for path in HERE.parents[1].glob("cases/bang/*.toml")
        if "events" not in path.name
        for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
    }
    numbers = {int(found[1]) for name in names if (found := re.match(r"Ruling (\d+)", name))}
    assert numbers == set(range(1, 81)) - {32, 33}  # those two need the whole deck: see below
    assert {each.name for each in (*KINDS, *CHARACTERS)} <= names


def all_but(*names):
    rest = full_deck({"dodge_city": True})
    for name in names:
        rest.remove(next(card for card in rest if name in (card.text, card.kind.name)))
    return [card.text for card in rest]


def test_ruling_32_the_deck_is_rebuilt_only_when_a_card_is_needed():
    match = position(
        Ann={"hand": ["Stagecoach", "Wells Fargo"]},
        deck=["Duel JS", "Gatling"],
        discard=all_but("Stagecoach", "Wells Fargo", "Duel JS", "Gatling"),
    )
    run(match, "Ann: play Stagecoach")
    assert (match.status(MODERATOR)["deck"], heard(match, kind="reshuffled")) == (0, [])
    run(match, "Ann: play Wells Fargo")
    status = match.status(MODERATOR)
    assert (status["deck"], status["discard"]) == (114, ["Wells Fargo 3H"])


def test_ruling_32_in_the_middle_of_kits_look():
    match = position(
        Ann={"character": "Kit Carlson"},
        phase="start",
        deck=["Gatling"],
        discard=all_but("Gatling"),
    )
    offer = match.status(MODERATOR)["on_offer"]
    assert (offer[0], len(offer)) == ("Gatling 10H", 3)


def test_ruling_33_with_no_cards_left_a_check_fails_and_a_draw_is_short():
    match = position(
        phase="start",
        Ann={"table": ["Dynamite 2H"]},
        Bob={"table": ["Jail 10S"]},
        Di={"hand": all_but("Dynamite 2H", "Jail 10S")},
    )
    assert match.status(MODERATOR)["players"]["Ann"]["hand"] == []
    run(match, "Ann: end")
    status = match.status(MODERATOR)
    assert (status["turn"], status["players"]["Bob"]["life"]) == ("Cy", 4)
    assert status["players"]["Cy"]["hand"] == ["Jail 10S"]


def nearly_no_cards(*deck, hand=(), **ann):
    """Ann's turn begins, and Di holds every card that is not named."""
    rest = {"hand": all_but(*deck, *hand)}
    return position(phase="start", deck=list(deck), Ann={"hand": list(hand), **ann}, Di=rest)


def test_ruling_32_the_discards_are_shuffled():
    discard = all_but("Wells Fargo")
    match = position(Ann={"hand": ["Wells Fargo"]}, discard=discard)
    run(match, "Ann: play Wells Fargo")
    assert [card.text for card in match.table.deck] != discard[:-3]


def test_ruling_32_in_the_middle_of_lucky_dukes_check():
    match = position(
        phase="start",
        first="Bob",
        deck=["Duel JS"],
        discard=["Saloon"],
        Bob={"character": "Lucky Duke", "table": ["Jail 10S"]},
        Di={"hand": all_but("Duel JS", "Saloon", "Jail 10S")},
    )
    assert heard(match, kind="checked")[0]["cards"] == ["Duel JS", "Saloon 5H"]
    assert match.status(MODERATOR)["turn"] == "Bob"


def test_ruling_33_kit_keeps_what_there_is():
    match = nearly_no_cards("Gatling", "Saloon", character="Kit Carlson")
    status = match.status(MODERATOR)
    assert (status["step"], status["players"]["Ann"]["hand_size"]) == ("play", 2)
    assert heard(match, kind="drew")[0]["count"] == 2


def test_ruling_33_a_short_store_serves_the_first():
    match = nearly_no_cards("Duel JS", "Jail JS", "Gatling", "Saloon", hand=["General Store QS"])
    run(match, "Ann: play General Store", "Ann: take Saloon")
    players = match.status(MODERATOR)["players"]
    assert (players["Bob"]["hand"], players["Cy"]["hand"]) == (["Gatling 10H"], [])


def test_ruling_33_suzy_draws_only_when_there_is_a_card():
    match = nearly_no_cards("Scope", "Saloon", hand=["Mustang 8H"], character="Suzy Lafayette")
    run(match, "Ann: play Scope", "Ann: play Saloon", "Ann: play Mustang")
    assert match.status(MODERATOR)["players"]["Ann"]["hand"] == ["Saloon 5H"]
    assert heard(nearly_no_cards(character="Suzy Lafayette"), kind="ability") == []


def test_the_flow_of_a_turn_names_no_card_no_character_and_no_event():
    source = (inspect.getsource(turn) + inspect.getsource(death)).lower()
    # The package shares its name with one card, and plain English with the start of Can Can.
    words = re.findall(r"[^\W_]+", re.sub(r"rules\.bang|who can", "", source))
    names = {re.split(r"\W", each.name.lower())[0] for each in (*KINDS, *CHARACTERS)}
    assert names.intersection(words) == set()
    assert [each.name for each in MODIFIERS if each.name.lower() in source] == []
