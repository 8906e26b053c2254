"""The investigation decks: those that come with the game, and a moderator's own."""

import json
from collections import Counter
from hashlib import sha256
from pathlib import Path

import pytest
import tomli
from support import cases
from support.bang import heard, run
from support.cli import run as modassist
from support.rival_gangs import position

from modassist import Game
from modassist.errors import GameFileError
from modassist.rules.rival_gangs import RULESET
from modassist.rules.rival_gangs.investigations import cards as card_files

OWN = """
[[setup.investigation_cards]]
id = "limp"
roles = ["Leader", "thug"]
when = "Life at-most 3"
must = "gain life"
"""


def with_deck(deck):
    return Game.loads(cases.position("rival-gangs", players=6, Bob={"life": 3}).dumps() + deck)


@pytest.mark.parametrize("dodge_city", [False, True])
@pytest.mark.parametrize(("players", "least", "groups"), [(4, 12, 2), (6, 18, 3)])
def test_the_decks_are_big_enough_and_even(players, least, groups, dodge_city):
    cards = position(players, options={"dodge_city": dodge_city}).table.investigation_deck.cards
    counts = Counter(frozenset(card.roles) for card in cards)
    assert len(cards) >= least
    assert len(counts) == groups
    assert len(set(counts.values())) == 1
    assert any(card.about_green for card in cards) == dodge_city


def shipped(revision):
    return Path(card_files.__file__).with_name(f"deck-{revision}.toml")


def test_the_deck_of_each_revision_never_changes():
    """Old games replay from these. A new deck needs a new file, and a new revision of the rules."""
    decks = [shipped(each + 1).read_text(encoding="utf-8") for each in range(RULESET.revision)]
    digests = [sha256(json.dumps(tomli.loads(deck)).encode()).hexdigest()[:16] for deck in decks]
    assert digests == ["2d1c1a6229c62288", "6889b971060d168e"]


PLAYERS = [f"--player={name}" for name in cases.NAMES[:6]]


def test_a_deck_file_is_copied_into_the_game_and_never_read_again(folder):
    deck = folder / "deck.toml"
    deck.write_bytes(b"\xef\xbb\xbf" + OWN.replace("\n", "\r\n").encode())
    modassist("new", "rival-gangs", "g.toml", *PLAYERS, "--setup", deck, "--gang", "Owls=Ann,Di")
    deck.unlink()
    game = Game.loads((folder / "g.toml").read_text(encoding="utf-8"))
    assert [card.id for card in game.table.investigation_deck.cards] == ["limp"]
    assert game.status()["players"]["Di"]["gang"] == "Owls"


def test_a_deck_file_can_be_tried_with_bots(folder):
    (folder / "deck.toml").write_text(OWN)
    arguments = "-n", 2, "--sample", 0, "--messages", 0, "--seed", "s", "-j", 1, "--json"
    shown = modassist("simulate", "rival-gangs", "--setup", "deck.toml", *arguments)
    assert list(json.loads(shown.out)["rates"]["investigation card"]) == ["limp"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b'"can rob"', b'"can robb"', 'deck.toml, line 11: Card "sticky-fingers"'),
        (b"[setup]", b"[set]", "Did you mean setup"),
        (b"[setup]", b"[setup", "deck.toml, line 4"),
        (b"# The", b"\xff", "not UTF-8"),
    ],
)
def test_a_bad_deck_file_says_where_and_deals_no_game(folder, old, new, words):
    (folder / "deck.toml").write_bytes(shipped(1).read_bytes().replace(old, new))
    assert words in modassist("new", "rival-gangs", "g", *PLAYERS, "--setup=deck.toml", code=1).err
    assert not (folder / "g.toml").exists()


def test_an_empty_deck_is_reshuffled():
    deck = position(6).table.investigation_deck
    first, second = ([deck.draw().id for _ in deck.cards] for _ in range(2))
    assert first != second
    assert sorted(first) == sorted(second) == sorted(card.id for card in deck.cards)


def test_a_deck_in_the_game_file_is_played_saved_and_committed_to():
    game = with_deck(OWN)
    cases.run_script(game, "Ann: investigate Bob\nAnn: end\nBob: end")
    game.resolve()
    again = Game.loads(game.dumps())
    assert again.status()["investigations"] == [
        {"player": "Bob", "card": "limp", "report": "automatic"}
    ]
    assert "you have 3 life or less" in again.post()
    assert "The investigation card made me do this." in again.post()
    assert with_deck(OWN.replace("3", "2")).replay.commitment != game.replay.commitment


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Life at-most 3", "life under 3", r'line \d+.*"limp".*no condition.*"life at most N"'),
        ("gain life", "gain lives", 'no action "gain lives". Did you mean gain life'),
        ('"thug"', '"lackey"', "Did you mean lackie"),
        (', "thug"', "", "two different roles and one condition"),
        ('"thug"', '"leader"', "two different roles"),
        ('must = "gain life"', "", "needs a line `must"),
        ("when =", "whenn =", "Did you mean when"),
        ('"limp"', '"[b]x"', "letters, digits and dashes"),
        ('must = "gain life"', 'must = "use green"', "No investigation card suits"),
        ('must = "gain life"', 'must = "attack"' + OWN, "Two investigation cards"),
    ],
)
def test_a_bad_card_says_where_and_why(old, new, words):
    with pytest.raises(GameFileError, match=words):
        with_deck(OWN.replace(old, new))


@pytest.mark.parametrize(
    ("name", "words"), [("use-green", "dodge_city = true"), ("gain-lif", "Did you mean gain-life")]
)
def test_a_card_on_top_must_be_in_the_deck(name, words):
    with pytest.raises(GameFileError, match=words):
        cases.position("rival-gangs", players=6, investigations=name)


def investigated(card, **bob):
    match = position(6, investigations=[card], deck=["Missed!", "Missed!"], Bob=bob)
    run(match, "Ann: investigate Bob", "Ann: end")
    return match


def test_a_cost_that_would_eat_the_second_attack_is_no_second_attack():
    match = investigated("attack-twice", hand=["Springfield", "Duel"], life=4)
    assert match.table.investigation.bound
    run(match, "Bob: end")
    moves = [str(move) for move in match.table.question.moves(match.waiting[0])]
    assert any("Springfield" in move for move in moves)
    assert not any("with Duel" in move for move in moves)


def test_the_default_for_a_forced_attack_spares_the_gang():
    match = position(
        6,
        options={"seating": "gangs"},
        investigations=["attack-twice"],
        Bob={"hand": ["BANG!", "Duel"]},
    )
    run(match, "Ann: investigate Bob", "Ann: end", "Cy: end", "Ed: end", "Bob: end")
    assert match.table.question.default(match.waiting[0]).target.team.name == "Red"


def test_only_the_holders_gang_hears_of_the_card():
    match = investigated("gain-life")
    hearers = [
        name for name in (None, "Ann", "Bob", "Di") if heard(match, name, "investigation_card")
    ]
    assert hearers == ["Bob", "Di"]
