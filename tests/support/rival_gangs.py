"""Positions and random games of Rival Gangs, played on the rules alone."""

from collections import Counter
from random import Random

from support import bang
from support.bang import MOST_MOVES, NAMES, check_listed_moves, random_move, random_ruling, run

from modassist.engine import MODERATOR
from modassist.errors import OrderError
from modassist.rules.bang.catalogue import full_deck
from modassist.rules.rival_gangs import RULESET
from modassist.rules.rival_gangs.conference import SEATINGS
from modassist.rules.rival_gangs.roles import IN_A_GANG
from modassist.rules.rival_gangs.secret_draw import BLANK

TABLES = [(4, False), (4, True), (6, False), (6, True), (8, False), (8, True)]


def usual_seats(names):
    """Red and Blue alternate, and each has its Leader first."""
    roles = IN_A_GANG[len(names)]
    return {
        name: {"gang": ("Red", "Blue")[seat % 2], "role": roles[seat // 2], "character": "none"}
        for seat, name in enumerate(names)
    }


def position(players=4, *, names=None, options=None, seed="position", rules=None, **keys):
    """A match in Ann's play phase, with Dodge City. Players' keys are tables of `[setup]`."""
    names = names or NAMES[:players]
    seats = {
        name: {**seat, "hand": [], **keys.pop(name, {})}
        for name, seat in usual_seats(names).items()
    }
    setup = {"first": names[0], "phase": "play", "players": seats, **keys}
    setup = {key: value for key, value in setup.items() if value is not None}
    return RULESET.start(names, seed, {"dodge_city": True, **(options or {})}, setup, rules)


def all_cards(table):
    cards = bang.all_cards(table)
    if draw := table.undecided_draw(table.turn):
        assert cards.pop(BLANK, 0) == len(draw.face_down)
        cards.update(draw.face_down)
    return cards


def check_sound(match, box):
    """What must hold at every question of every game."""
    table = match.table
    assert all_cards(table) == box, "a card is lost or doubled"
    assert table.over or match.waiting, "the game has stalled"
    step = table.step_for(MODERATOR)
    assert all(player.alive != (step == "give") for player in match.waiting)
    for player in table.players:
        assert player.life <= table.heal_ceiling(player, None)
        assert player in table.revealed or player.ability is player.character or not player.alive
        if step in ("draw", "play", "discard", "forced"):
            assert player.alive == (player.life > 0)
            assert player.alive or not (player.hand or player.table)
            assert not (table.in_play or table.on_offer or table.fallen or table.attack)
    for gang in table.teams if not table.over else ():
        assert [each.role for each in gang.members if each.alive].count("leader") == 1


def random_options(random, dodge_city):
    return {
        "dodge_city": dodge_city,
        "one_beer_saves": random.random() < 0.7,
        "character_choices": random.choice([2, 1, 1, 1, 1, 1, 1, 0]),
        "seating": random.choice(SEATINGS),
        "thug_succeeds": random.random() < 0.3,
        "investigations": random.random() < 0.9,
    }


def random_game(number, *, rulings=0.0, watch=None):
    """Play and check game `number`, with this chance of a ruling before each move.

    `watch(match, random)` is called at every question. Returns the match and its history.
    """
    random = Random(number)
    count, dodge_city = TABLES[number % len(TABLES)]
    deal = (NAMES[:count], f"random {number}", random_options(random, dodge_city))
    match, history = RULESET.start(*deal), []
    table, box = match.table, Counter(full_deck({"dodge_city": dodge_city}))
    while not table.over:
        assert len(history) < MOST_MOVES, "the game does not end"
        if watch:
            watch(match, random)
        history += _one_step(match, random, rulings)
        check_sound(match, box)
    again = RULESET.start(*deal)
    assert run(again, *history) == history
    assert _plain(again) == _plain(match)
    assert again.status(MODERATOR) == match.status(MODERATOR)
    return match, history


def _plain(match):
    return [
        (kind, to and [each.name for each in to if each in match.table.teams], facts)
        for kind, to, facts in match.table.events
    ]


def _one_step(match, random, rulings):
    table = match.table
    if random.random() < rulings:
        try:
            return [match.play_text("*", random_ruling(random, table))]
        except OrderError:
            return []
    player = random.choice(table.living)
    if random.random() < 0.3 and (moves := table.anytime_moves(player)):
        move = random.choice(moves)
        if move.verb != "unmask" or random.random() < 0.05:
            return [match.play_text(player.name, str(move))]
    player = random.choice(match.waiting)
    moves = list(table.question.moves(player))
    check_listed_moves(match, player, moves)
    return [match.play(player, random_move(random, moves))]


def random_games(count, *, first=0, rulings=0.0):
    """Play and check this many games, over every table. Returns how many moves they took."""
    moves = 0
    for number in range(first, first + count):
        try:
            moves += len(random_game(number, rulings=rulings)[1])
        except Exception as error:
            error.add_note(f"in random_game({number}, rulings={rulings})")
            raise
    return moves
