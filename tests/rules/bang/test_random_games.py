"""Seeded random games. `support.bang.random_game` says what each is checked for."""

import json
import re
from random import Random

import pytest
from support.bang import DECKS, EVENT_TABLES, TABLES, random_game, random_games, run
from support.slow import slow

from modassist.engine import PUBLIC, Match, Viewer
from modassist.errors import OrderError
from modassist.rules.bang import RULESET
from modassist.rules.bang import events as told
from modassist.rules.bang.catalogue import CHARACTERS, KINDS
from modassist.rules.bang.moves import HAND, Move

with_and_without_events = pytest.mark.parametrize("events", [False, True])


@pytest.mark.parametrize("rulings", [0.0, 0.15])
@pytest.mark.parametrize("times", [1, slow(5)])
def test_random_games(rulings, times):
    assert random_games(times * len(TABLES), rulings=rulings) > 1_000


@pytest.mark.parametrize("rulings", [0.0, 0.15])
@pytest.mark.parametrize("times", [1, slow(len(DECKS))])
def test_random_games_with_events_and_with_three(rulings, times):
    assert random_games(times * len(EVENT_TABLES), rulings=rulings, events=True) > 1_000


@with_and_without_events
def test_a_move_is_accepted_only_if_it_is_listed(events):
    accepted = []

    def try_moves(match, random):
        table, player = match.table, match.waiting[0]
        listed = set(table.question.moves(player))
        cards = [*player.hand, *player.table, *table.on_offer, random.choice(KINDS).bare]
        for _ in range(10):
            target = random.choice(table.players)
            verb = random.choice(["play", "play", "use", "ability", "take", "discard"])
            move = Move(
                verb,
                None if verb == "ability" else random.choice(cards),
                random.choice([None, target]),
                random.choice([None, None, None, HAND, *target.table[:1]]),
                tuple(random.choices(cards, k=random.choice([0, 0, 0, 1, 2]))),
            )
            try:
                accepted.append(table.question.check(player, move))
            except OrderError:
                continue
            assert accepted[-1] in listed

    for number in range(len(TABLES)):
        random_game(number, watch=try_moves, events=events)
    assert len(accepted) > 200


@with_and_without_events
@pytest.mark.parametrize("times", [1, slow(2)])
def test_events_are_plain_and_as_listed(events, times):
    listing = re.findall(r"^    \*?(\w+)\((.*?)\)", told.__doc__, re.MULTILINE)
    facts = {kind: set(names.split(", ")) for kind, names in listing}
    for number in range(times * len(TABLES)):
        for event in random_game(number, rulings=0.03, events=events)[0].table.events:
            if event.kind not in ("game_over", "renamed"):
                assert set(event.facts) == facts[event.kind]
                assert json.loads(json.dumps(event.facts)) == event.facts


def scramble(table, viewer, random):
    """Deal anew all that the viewer may not know. Returns a function that puts it back."""
    others = [player for player in table.players if not viewer.knows(player)]
    piles = [table.deck, *(player.hand for player in others)]
    if table.offer_seen_by in others:
        piles.append(table.on_offer)
    masked = [player for player in others if not table.knows_role(viewer, player)]
    hidden_events, spares = table.event_pile.cards[1:], [player.spare for player in others]
    unseen = [
        each for each in table.event_pile.box if each not in (table.modifier, table.event_pile.next)
    ]
    table.event_pile.cards[1:] = random.sample(unseen, len(hidden_events))
    for player in others:
        player.spare = player.spare and random.choice(CHARACTERS)
    before, roles = [list(pile) for pile in piles], [player.role for player in masked]
    cards = [card for pile in piles for card in pile]
    random.shuffle(cards)
    for pile in piles:
        pile[:] = [cards.pop() for _ in pile]
    for player, role in zip(masked, random.sample(roles, len(roles)), strict=True):
        player.role = role

    def restore():
        table.event_pile.cards[1:] = hidden_events
        for player, spare in zip(others, spares, strict=True):
            player.spare = spare
        for pile, cards in zip(piles, before, strict=True):
            pile[:] = cards
        for player, role in zip(masked, roles, strict=True):
            player.role = role

    return restore


def verdict(match, player, move):
    try:
        interruption = match.table.anytime(player, move)
        return interruption.text if interruption else str(match.table.question.check(player, move))
    except OrderError as error:
        return str(error)


@with_and_without_events
@pytest.mark.parametrize("times", [1, slow(2)])
def test_views_refusals_and_waiting_depend_on_no_secret(events, times):
    def compare(match, random):
        if random.random() > 0.25:
            return
        table, player = match.table, match.waiting[0]
        viewer = random.choice([PUBLIC, Viewer.of(player), Viewer.of(random.choice(table.players))])
        picks = [None, HAND, random.choice(KINDS).bare]
        tries = [
            Move("play", card, random.choice([None, *table.players]), random.choice(picks))
            for card in player.hand
            if viewer.knows(player)
        ]

        def seen():
            verdicts = [verdict(match, player, move) for move in tries]
            return match.scene(viewer), list(table.question.awaited()), verdicts

        before = seen()
        restore = scramble(table, viewer, random)
        after = seen()
        restore()
        assert after == before

    for number in range(times * len(TABLES)):
        random_game(number, watch=compare, events=events)


def test_what_is_heard_depends_on_no_card_that_stays_hidden():
    """A twin game has one card swapped for another. Until either is seen, both sound the same."""
    compared = 0
    for number in range(2 * len(TABLES)):
        played, history = random_game(number)
        match, twin = (Match(RULESET.table(played.table.deal)) for _ in range(2))
        random, viewer = Random(number), Viewer.of(twin.table.players[0])
        cut = random.randrange(len(played.table.players), len(history))
        for each in (match, twin):
            run(each, *history[:cut])
        hands = [player.hand for player in twin.table.players[1:] if player.hand]
        if not hands or not (deck := twin.table.deck):
            continue
        hand = random.choice(hands)
        swapped = hand[-1].text, deck[0].text
        hand[-1], deck[0] = deck[0], hand[-1]
        for line in history[cut:]:
            told = len(match.table.events)
            match.replay(line)
            news = [event for event in match.table.events[told:] if _hears(match, event)]
            if any(card in f"{line} {[each.facts for each in news]}" for card in swapped):
                break
            twin.replay(line)
            twin_news = filter(viewer.hears, twin.table.events[told:])
            assert [(e.kind, e.facts) for e in twin_news] == [(e.kind, e.facts) for e in news]
            assert twin.status(viewer) == match.status(Viewer.of(match.table.players[0]))
            compared += 1
    assert compared > 100


def _hears(match, event):
    return Viewer.of(match.table.players[0]).hears(event)
