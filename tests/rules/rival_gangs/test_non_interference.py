"""Until the rules give a secret of Blue away, Red gets the same bytes whatever it is."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
import tomli_w
from support.bang import random_ruling
from support.cases import position
from support.slow import slow
from support.twins import Twins, lone_draws

from modassist import Game, OrderError
from modassist.engine import PUBLIC, Viewer
from modassist.game.narration import heard
from modassist.game.pictures import picture_of
from modassist.rules.rival_gangs import RULESET
from modassist.store import times

MOST_MOVES = 150
POSTS_PER_PICTURE = 6  # drawing is slow
ATTEMPTS = ["bang Bob", "panic Di", "cat balou Bob", "play Missed!", "investigate Bob", "end"]


def known_to_red(match, told):
    """All that templates, `status` and the order form get."""
    table = match.table
    viewers = [PUBLIC, Viewer.of(table.teams[0]), Viewer.of(table.players[told % 2 * 2])]
    views = [
        (match.scene(each), heard(table.events[told:], each)) for each in viewers[told % 3 :][:1]
    ]
    return views, heard(table.events, viewers[1]), RULESET.hint(table)


def play_twins(number, rulings=0.03):
    """On the rules alone, which is quick. Returns how many positions were compared."""
    twins = Twins(number)
    matches = [RULESET.start(twins.names, twins.seed, twins.options, each) for each in twins.setups]
    tables, random = [match.table for match in matches], twins.random
    for compared in range(MOST_MOVES):
        if twins.is_out(tables) or tables[0].over:
            break
        assert known_to_red(matches[0], compared) == known_to_red(matches[1], compared)
        if random.random() < rulings:
            ruling = random_ruling(random, tables[0])
            if not _rule_in_both(matches, ruling):
                break
        elif draws := lone_draws(tables):
            for at, name, move in draws:
                matches[at].play_text(name, move)
        else:
            name = matches[0].waiting[0].name
            name, move = twins.shared_naming(tables) or (name, twins.shared_move(matches, name))
            for match in matches:
                match.play_text(name, move)
    return compared


def _rule_in_both(matches, ruling):
    """False if the ruling is another in each game: the moderator names true life and real cards."""
    outcomes = []
    for match in matches:
        try:
            match.play_text("*", ruling)
            outcomes.append([match.table.shown_life(each) for each in match.table.players])
        except OrderError:
            outcomes.append(None)
    return outcomes[0] == outcomes[1]


@pytest.mark.parametrize("games", [10, slow(30)])
def test_views_and_events_of_random_games(games):
    assert sum(play_twins(number) for number in range(games)) > 33 * games


@pytest.fixture
def clock(monkeypatch):
    """A list whose last item is the time."""
    moments = [datetime(2027, 1, 4, 19, tzinfo=UTC)]
    monkeypatch.setattr(times, "now", lambda: moments[-1])
    return moments


def reaching_red(game, red, reader, attempt):
    texts = [game.post(), game.pm(reader), game.file.hint or ""]
    if game.number % POSTS_PER_PICTURE == 1:
        picture = picture_of(game)
        texts += [picture.svg, picture.alt, game.sheet()]
    return (
        [text.replace(game.replay.commitment, "") for text in texts],
        [game.status(public=True), game.status(reader), game.needed(), game.deadline()],
        RULESET.summary(game.status(reader)),
        [name for name in game.recipients() if name in (*red, "Red")],
        str(game.book.consider(game.player(red[0]), attempt).problem),
    )


def play_twin_games(number, clock, posts=25):
    """Through `Game`, with orders, defaults and `resolve`. Returns how many posts were compared."""
    twins = Twins(number)
    standing = ["always draw deck"] * (number % 4 == 1)
    document = {
        "game": "rival-gangs",
        "seed": twins.seed,
        "options": twins.options | {"standing_orders": standing},
        "deadlines": {"length": "48h", "steps": {"draw": "12h"}},
        "players": [{"name": name} for name in twins.names],
    }
    games = [Game.loads(tomli_w.dumps(document | {"setup": each})) for each in twins.setups]
    tables, random = [game.table for game in games], twins.random
    for _ in range(posts):
        if twins.is_out(tables) or tables[0].over:
            break
        asking = twins.red, random.choice([*twins.red, "Red"]), random.choice(ATTEMPTS)
        assert reaching_red(games[0], *asking) == reaching_red(games[1], *asking)
        clock.append(clock[-1] + timedelta(hours=5))
        late = random.random() < 0.3
        for at, name, move in () if late else lone_draws(tables):
            games[at].play(name, move)
        orders = [twins.shared_naming(tables)]
        matches = [game.match for game in games]
        orders += [
            (name, twins.shared_move(matches, name)) for name in games[0].missing() if not late
        ]
        for game in games:
            for order in filter(None, orders):
                with suppress(OrderError):
                    game.record(*order)
            game.resolve(defaults=True)
    return games[0].number


@pytest.mark.parametrize("games", [3, slow(10)])
def test_posts_pictures_messages_refusals_and_deadlines_of_random_games(clock, games):
    """Ten games cover both kinds of secret at each table, with and without Dodge City."""
    assert sum(play_twin_games(number, clock, posts=12) for number in range(games)) > 6 * games


@pytest.mark.parametrize("character", ["Jesse Jones", "Pedro Ramirez", "Pat Brennan"])
def test_the_hidden_draw_shows_in_no_post_and_no_deadline(character, clock):
    seen = []
    for each in (character, "Willy the Kid"):
        del clock[1:]
        game = position(
            "rival-gangs",
            options={"dodge_city": True},
            discard="Duel",
            Ann={"hand": "Beer", "table": "Scope"},
            Bob={"character": each},
        )
        game = Game.loads(game.dumps() + '\n[deadlines]\nlength = "48h"\n')
        game.record("Ann", "end")
        game.resolve()
        first = reaching_red(game, ["Ann"], "Ann", "panic Bob")
        clock.append(clock[0] + timedelta(hours=9))
        if each == character:
            with pytest.raises(OrderError, match="yet to draw"):
                game.record("Bob", "end")
            game.record("Bob", "draw deck")
        game.record("Ann", "investigate Di")
        game.resolve()
        seen.append([first, reaching_red(game, ["Ann"], "Ann", "end")])
        assert "Bob drew 2 cards" in game.post(1)
        assert "drew" not in game.post()
    assert seen[0] == seen[1]


def test_leader_and_lackie_are_spared_in_the_same_words():
    posts = []
    for bob, di in (("leader", "lackie"), ("lackie", "leader")):
        game = position(
            "rival-gangs", Ann={"hand": "BANG!"}, Bob={"role": bob, "life": 1}, Di={"role": di}
        )
        game.record("Ann", "bang Bob")
        game.resolve()
        posts.append(game.post(dialect="text") + game.pm("Red", dialect="text"))
    assert posts[0] == posts[1]
    assert "Bob's role keeps them alive" in posts[0]
