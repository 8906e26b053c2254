from collections import Counter
from random import Random

import pytest
from support.bang import TABLES, position
from support.cowboys import deal, play_by_messages, play_by_moves

from modassist.rules.bang import RULESET
from modassist.rules.bang.roles import SHERIFF


def test_games_end_and_every_side_wins_some():
    wins = Counter()
    for number in range(72):
        count, dodge_city = TABLES[number % len(TABLES)]
        table = play_by_moves(*deal(number, count, dodge_city=dodge_city)).table
        wins.update({player.role for player in table.winners})
    assert min(wins[role] for role in ("sheriff", "outlaw", "renegade")) > 0


def test_planning_ahead_needs_at_most_four_waits_in_three_turns():
    waits = turns = 0
    for number, (count, dodge_city) in enumerate(TABLES):
        match, bots = deal(number, count, dodge_city=dodge_city)
        waits += play_by_messages(match, bots, reload=number == 0)
        turns += match.table.turns
    assert 3 * waits <= 4 * turns


def _shuffle_secrets(table, player, random):
    """Deal out afresh all that the player does not know. Returns a function that undoes it."""
    others = [each for each in table.living if each is not player]
    before, deck = [(each, each.role, each.hand) for each in others], table.deck
    cards = [*deck, *(card for each in others for card in each.hand)]
    masked = [each for each in others if each.role != SHERIFF]
    roles = [each.role for each in masked]
    random.shuffle(cards)
    random.shuffle(roles)
    for each in others:
        each.hand = [cards.pop() for _ in each.hand]
    for each, role in zip(masked, roles, strict=True):
        each.role = role
    table.deck = cards

    def undo():
        table.deck = deck
        for each, role, hand in before:
            each.role, each.hand = role, hand

    return undo


@pytest.mark.parametrize("number", range(4))
def test_a_bot_sees_only_what_its_seat_may_know(number):
    match, bots = deal(number, 5 + number, dodge_city=True)
    table, random = match.table, Random(number)

    def decide(player):
        bot = RULESET.bot(table, player, Random(0))
        return bot.move(table.question), bot.message(table.question, [])

    def compare(player):
        wanted = decide(player)
        undo = _shuffle_secrets(table, player, random)
        assert decide(player) == wanted
        undo()

    play_by_moves(match, bots, compare)


def test_a_deputy_turns_on_whoever_shot_the_sheriff():
    armed = {"hand": ["BANG!"], "table": ["Schofield"]}
    match = position(5, first="Cy", Cy=armed, Ed=dict(armed), deck=["Missed!"] * 4)
    for line in ("Cy: play BANG! at Ann", "Cy: end", "Di: end"):
        match.replay(line)
    table = match.table
    assert RULESET.bot(table, table.turn, Random(0)).move(table.question).target.name == "Cy"
