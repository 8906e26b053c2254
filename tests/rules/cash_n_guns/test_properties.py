"""What holds in every game of Cash 'n Guns."""

import random
from collections import Counter

import pytest
import tomli_w
from support.slow import all_slow_but, slow

from modassist import Game
from modassist.engine import MODERATOR
from modassist.rules.cash_n_guns import RULESET, loot

OPTIONS = {
    "diamond_bonus": [0, 60000],
    "first_aid": ["one", "all"],
    "show_wasted_cards": [True, False],
    "unclaimed_loot": ["discard", "carry"],
}


def random_deal(rng):
    names = [f"P{seat}" for seat in range(rng.choice([3, 3, 4, 5, 6, 8, 20]))]
    return names, str(rng.random()), {key: rng.choice(values) for key, values in OPTIONS.items()}


def legal_moves(match):
    status = match.status(MODERATOR)
    offers = (*status["waiting"].items(), *status["anytime"].items())
    return [(name, move) for name, moves in offers for move in moves]


@pytest.mark.parametrize("seed", all_slow_but(range(3, 13), range(40)))
def test_cards_and_loot_are_conserved_and_the_game_replays(seed):
    rng = random.Random(seed)
    deal = random_deal(rng)
    match, history = RULESET.start(*deal), []
    table = match.table
    while not table.over:
        history.append(match.play_text(*rng.choice(legal_moves(match))))
        held = [card for player in table.players for card in player.loot]
        on_offer = [card for card in table.on_offer if card != loot.GODFATHER]
        assert Counter(held + on_offer + table.deck + table.discards) == loot.COUNTS
        for player in [] if table.over else table.living():
            assert player.hand.total() + bool(player.card) == 9 - table.round
            assert min(player.hand.values()) >= 0
    for player in table.players:
        own = [event for event in table.events if event.audience == (player,)]
        gained = sum(event.facts["worked"] for event in own if event.kind == "clip")
        spent = sum(event.facts["card"] == "bang" for event in own if event.kind == "loaded")
        assert player.hand["bang"] == 3 + gained - spent
    again = RULESET.start(*deal)
    assert [again.replay(line) for line in history] == history
    assert again.status(MODERATOR) == match.status(MODERATOR)


@pytest.mark.parametrize("seed", [0, slow(1), slow(2)])
def test_every_listed_move_is_accepted(seed):
    rng = random.Random(seed)
    deal = ["Ann", "Bob", "Cy"], str(seed), random_deal(rng)[2]
    match, history = RULESET.start(*deal), []
    while not match.table.over:
        for name, move in legal_moves(match):
            trial = RULESET.start(*deal)
            for line in history:
                trial.replay(line)
            assert trial.play_text(name, move) == f"{name}: {move}"
        history.append(match.play_text(*rng.choice(legal_moves(match))))


def test_one_seed_gives_one_deal_on_every_python():
    table = RULESET.start(["Ann", "Bob", "Cy", "Di"], "any text").table
    assert table.godfather.name == "Di"
    assert (
        " ".join(table.on_offer)
        == "5k painting 20k diamond-1k diamond-5k 20k 5k painting godfather"
    )
    assert table.deck[-3:] == ["10k", "diamond-1k", "10k"]


NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"]


def seen_by_others(game):
    """Everything that anybody but Ann is shown."""
    views = [game.status(public=True), game.post(), game.sheet()]
    for name in NAMES[1:]:
        views += [game.status(name), name in game.recipients(), game.pm(name)]
    return views


@pytest.mark.parametrize(("seed", "rounds"), [(1, 3), *(slow(seed, 8) for seed in range(4))])
def test_non_interference(seed, rounds):
    """Ann holds and loads other cards, and hides by other means. Nobody else can tell."""
    rng = random.Random(seed)
    options = {key: rng.choice(values) for key, values in OPTIONS.items()}
    games = []
    for bangs in (0, 5):
        document = {
            "game": "cash-n-guns",
            "seed": str(seed),
            "options": options,
            "setup": {"players": {"Ann": {"bang": bangs}}},
            "players": [{"name": name} for name in NAMES],
        }
        games.append(Game.loads(tomli_w.dumps(document)))
    for game in games:
        game.record("Bob", "always hide if 2 guns; always prefer painting, best; heal at 1 wounds")
    games[0].record("Ann", "always hide")
    games[1].record("Ann", "always hide if 1 guns; always prefer clip")
    while not games[0].over and games[0].table.round <= rounds:
        status = games[0].status()
        for name in status["missing"]:
            if name != "Ann" and rng.random() < 0.8:
                move = rng.choice(status["waiting"][name])
                for game in games:
                    game.record(name, move)
        if games[1].status()["step"] == "aim" and "Ann" in status["waiting"]:
            games[1].record("Ann", "hide")
        for game in games:
            game.resolve(defaults=True)
        assert seen_by_others(games[0]) == seen_by_others(games[1])
    assert games[0].status("Ann") == Game.loads(games[0].dumps()).status("Ann")


def test_a_sealed_move_shows_nothing_until_the_last_arrives():
    views = []
    for move in ("aim Bob bang", "aim Cy click"):
        players = [{"name": name} for name in NAMES]
        game = Game.loads(tomli_w.dumps({"game": "cash-n-guns", "seed": "s", "players": players}))
        game.play("Ann", move)
        game.resolve()
        views.append(seen_by_others(game))
    assert views[0] == views[1]
