"""Random games of Cash 'n Guns, played on the rules alone."""

from collections import Counter
from contextlib import suppress
from random import Random

from modassist.engine import MODERATOR
from modassist.errors import OrderError
from modassist.rules.cash_n_guns import RULESET, loot

OPTIONS = {
    "diamond_bonus": [0, 60000],
    "first_aid": ["one", "all"],
    "show_wasted_cards": [True, False],
    "unclaimed_loot": ["discard", "carry"],
}


def random_deal(random):
    names = [f"P{seat}" for seat in range(random.choice([3, 3, 4, 5, 6, 8, 20]))]
    options = {key: random.choice(values) for key, values in OPTIONS.items()}
    return names, str(random.random()), options


def legal_moves(match):
    status = match.status(MODERATOR)
    offers = (*status["waiting"].items(), *status["anytime"].items())
    return [(name, move) for name, moves in offers for move in moves]


def random_ruling(random, table):
    """A ruling that is often, but not always, possible."""
    player, card = random.choice(table.players), random.choice(list(loot.COUNTS))
    source, goal = random.sample([str(player), "table", "deck", "discard"], 2)
    return random.choice(
        [
            f"wounds {player} {random.randint(0, 3)}",
            f"bangs {player} {random.randint(0, 3)}",
            f"move {card} from {source} to {goal}",
            f"godfather {player}",
            f"drop {player}",
            "reshuffle",
        ]
    )


def check_sound(match):
    table = match.table
    assert table.over or match.waiting, "the game has stalled"
    held = [card for player in table.players for card in player.loot]
    on_offer = [card for card in table.on_offer if card != loot.GODFATHER]
    assert Counter(held + on_offer + table.deck + table.discards) == loot.COUNTS
    for player in [] if table.over else table.living():
        assert player.hand.total() + bool(player.card) == 9 - table.round
        assert min(player.hand.values()) >= 0


def random_game(number, *, rulings=0.0):
    """Play and check game `number`, with this chance of a ruling before each move."""
    random = Random(number)
    deal = random_deal(random)
    match, history = RULESET.start(*deal), []
    while not match.table.over:
        if random.random() < rulings:
            with suppress(OrderError):
                history.append(match.play_text("*", random_ruling(random, match.table)))
        else:
            history.append(match.play_text(*random.choice(legal_moves(match))))
        check_sound(match)
    again = RULESET.start(*deal)
    assert [again.replay(line) for line in history] == history
    assert again.status(MODERATOR) == match.status(MODERATOR)
    return match, history
