"""Template contexts from games of BANG!, made without a game file."""

import re
from random import Random

from support.bang import NAMES, eyes, random_move
from support.scenes import DEADLINE

from modassist.engine import PUBLIC
from modassist.game.narration import heard
from modassist.render.renderer import Renderer
from modassist.rules.bang import RULESET, events

RENDERER = Renderer(RULESET.templates)
_OF_EVENT_CARDS = events.__doc__.partition("The event cards")[2].partition("ruled_life")[0]
EVENT_KINDS = set(re.findall(r"(?m)^    \*?(\w+)\(", _OF_EVENT_CARDS))


def renderer(match):
    return Renderer(RULESET.templates_for(match.table))


def context(match, since=0, me=None, **changes):
    """What a template gets for the events from number `since` on."""
    viewer = eyes(match, me) if me else PUBLIC
    values = {
        "game": RULESET.name,
        "game_title": RULESET.title,
        "title": "High Noon",
        "number": since,
        "options": dict(match.table.deal.options),
        "commitment": "0123456789abcdef" * 4,
        "deadline": DEADLINE,
        "mail_address": None,
        "defaulted": [],
        "table": match.scene(viewer),
        "events": heard(match.table.events[since:], viewer),
    }
    if me:
        needed = me in [*values["table"]["waiting"], *values["table"]["upcoming"]]
        values |= {"me": me, "needed": needed, "orders": [], "standing": []}
        values |= {"notices": [], "notes": []}
    return values | changes


def post(match, since=0, dialect="text", **changes):
    return renderer(match).render("post.j2", context(match, since, **changes), dialect)


def pm(match, me, since=0, dialect="text", **changes):
    return renderer(match).render("pm.j2", context(match, since, me, **changes), dialect)


def sheet(match, dialect="text"):
    return renderer(match).render("state.j2", context(match), dialect)


def entries(match, seed=0, most_moves=6):
    """Play at random. After each few moves, yields how many events there were before them."""
    random = Random(seed)
    while not match.table.over:
        since = len(match.table.events)
        for _ in range(random.randint(1, most_moves)):
            question = match.table.question
            for player in list(match.waiting):
                match.play(player, random_move(random, list(question.moves(player))))
        yield since


def whole_game(dialect, names=NAMES[:4], seed=0, options=None, most_moves=6, setup=None):
    """Every post, and beside each the message of one player, most often of one who is asked."""
    match = RULESET.start(names, str(seed), options, setup)
    yield renderer(match).render("opening.j2", context(match), dialect)
    yield pm(match, names[0], 0, dialect)
    yield sheet(match, dialect)
    for number, since in enumerate(entries(match, seed, most_moves)):
        question = match.table.question
        asked = [*match.waiting, *question.upcoming()] if question and number % 4 else []
        readers = [player.name for player in asked] or names
        yield post(match, since, dialect)
        yield pm(match, readers[number % len(readers)], since, dialect)
        if number % 10 == 0 or not question:
            yield sheet(match, dialect)
