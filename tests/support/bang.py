"""Positions and random games of BANG!, played on the rules alone."""

from collections import Counter
from random import Random

from modassist.engine import MODERATOR, PUBLIC, Viewer
from modassist.errors import OrderError
from modassist.rules.bang import RULESET
from modassist.rules.bang.catalogue import MODIFIERS, boxes_for, full_deck
from modassist.rules.bang.moves import END, PASS
from modassist.rules.bang.roles import for_players

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
THREE_ROLES = ["deputy", "outlaw", "renegade"]
TABLES = [(count, False) for count in range(4, 8)] + [(count, True) for count in range(4, 9)]
DECKS = [{"high_noon": True}, {"fistful": True}, {"high_noon": True, "fistful": True}, {}]
EVENT_TABLES = [(3, False), (3, True), *TABLES]
MOST_MOVES = 20_000


def position(players=4, *, names=None, options=None, seed="position", **keys):
    """A match in Ann's play phase, with Dodge City. Players' keys are tables of `[setup]`."""
    names = names or NAMES[:players]
    usual = zip(names, for_players(len(names)) if names[3:] else THREE_ROLES, strict=True)
    seats = {
        name: {"role": role, "character": "none", "hand": [], **keys.pop(name, {})}
        for name, role in usual
    }
    setup = {"first": names[0], "phase": "play", "players": seats, **keys}
    return RULESET.start(names, seed, {"dodge_city": True, **(options or {})}, setup)


def run(match, *lines):
    """Play lines of a history, and return them as the history keeps them."""
    return [match.replay(line) for line in lines]


def refusal(match, line):
    """Why the line is refused. The refusal must change nothing."""
    before = match.status(MODERATOR), len(match.table.events)
    try:
        match.replay(line)
    except OrderError as error:
        assert (match.status(MODERATOR), len(match.table.events)) == before
        return str(error)
    raise AssertionError(f"{line} was accepted")


def eyes(match, name):
    return Viewer.of(match.table.roster.find(name)) if name else PUBLIC


def heard(match, name=None, kind=None):
    """The events that a player, or the public, has heard."""
    return [
        {"kind": event.kind, **event.facts}
        for event in filter(eyes(match, name).hears, match.table.events)
        if kind in (None, event.kind)
    ]


def all_cards(table):
    held = (card for player in table.players for card in player.hand + player.table)
    return Counter([*table.deck, *table.discards, *table.in_play, *table.on_offer, *held])


def check_sound(match, box):
    """What must hold at every question of every game."""
    table = match.table
    assert all_cards(table) == box, "a card is lost or doubled"
    assert table.over or match.waiting, "the game has stalled"
    assert all(player.alive for player in match.waiting)
    at_rest = table.question and table.question.step in ("draw", "play", "discard")
    for player in table.players:
        assert player.life <= player.max_life
        assert not player.ghost or (player is table.turn and player.life == 0)
        assert len({card.kind for card in player.table}) == len(player.table)
        assert sum(card.kind.reach > 0 for card in player.table) <= 1
        if at_rest:
            assert player.alive == (player.life > 0 or player.ghost)
            assert player.alive or not (player.hand or player.table)
    if at_rest:
        assert not (table.in_play or table.on_offer or table.fallen or table.attack)


def check_listed_moves(match, player, moves):
    """Each listed move, and the default, is accepted and reads back from its own text."""
    table, question = match.table, match.table.question
    assert len(set(map(str, moves))) == len(moves)
    assert question.default(player) in moves
    for move in moves:
        assert question.check(player, table.parse(str(move))) == move, str(move)


def random_move(random, moves):
    """Any move, but stopping less often than chance would have it, so that games get on."""
    move = random.choice(moves)
    return random.choice(moves) if move in (END, PASS) else move


def random_ruling(random, table):
    """A ruling that is often, but not always, possible. It favours those in the thick of it."""
    involved = [table.turn, *table.question.awaited(), *(each for each, _ in table.fallen)]
    player, other = (
        random.choice(random.choice([involved, table.players])),
        random.choice(table.living),
    )
    places = ["deck", "discard", f"{other} hand", f"{other} table"]
    cards = player.hand + player.table
    card = random.choice(cards) if cards else "Beer"
    event = random.choice(MODIFIERS)
    of_events = [f"event {event}", f"next event {event}"] if table.event_pile.box else []
    return random.choice(
        [
            *of_events,
            f"drop {player}",
            f"life {player} {random.randint(1, 4)}",
            f"move {card} from {player} to {random.choice(places)}",
            f"move {card} from {player} to {random.choice(places)}",
            f"move top from {random.choice(places[:2])} to {random.choice(places)}",
            random.choice(["reshuffle", "reshuffle with discard"]),
            f"rename {player} to {random.choice(['Beer', 'deck', 'hand', 'at', 'Kit Carlson'])}",
        ]
    )


def random_game(number, *, rulings=0.0, watch=None, events=False):
    """Play and check game `number`, with this chance of a ruling before each move.

    `watch(match, random)` is called at every question. Returns the match and its history.
    With `events`, the numbers go through the event decks too, and three may play.
    """
    random = Random(number)
    tables = EVENT_TABLES if events else TABLES
    count, dodge_city = tables[number % len(tables)]
    options = {
        "dodge_city": dodge_city,
        "one_beer_saves": random.random() < 0.7,
        "character_choices": random.choice([2, 2, 2, 1, 1, 1, 1, 0]),
    }
    setup = {}
    if events:
        options |= DECKS[number % len(DECKS)]
        # Few games last until the bottom of the pile, so some have a short one.
        box = [
            each.name for box in boxes_for(options) for each in box.modifiers if not each.is_last
        ]
        if box and random.random() < 0.3:
            setup["events"] = random.sample(box, random.randint(0, 4))
    deal = (NAMES[:count], f"random {number}", options, setup)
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
        (kind, to and [each.seat for each in to], facts) for kind, to, facts in match.table.events
    ]


def _one_step(match, random, rulings):
    table = match.table
    if random.random() < rulings:
        try:
            return [match.play_text("*", random_ruling(random, table))]
        except OrderError:
            return []
    for player in table.living:
        if random.random() < 0.1 and (moves := table.anytime_moves(player)):
            return [match.play_text(player.name, str(random.choice(moves)))]
    player = random.choice(match.waiting)
    moves = list(table.question.moves(player))
    check_listed_moves(match, player, moves)
    return [match.play(player, random_move(random, moves))]


def random_games(count, *, first=0, rulings=0.0, events=False):
    """Play and check this many games, over every table. Returns how many moves they took."""
    moves = 0
    for number in range(first, first + count):
        try:
            moves += len(random_game(number, rulings=rulings, events=events)[1])
        except Exception as error:
            error.add_note(f"in random_game({number}, rulings={rulings}, events={events})")
            raise
    return moves
