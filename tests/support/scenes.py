"""Template contexts from random games of Cash 'n Guns, made without a game file."""

from datetime import UTC, datetime
from random import Random

from modassist.engine.events import PUBLIC, Viewer
from modassist.render.renderer import Renderer
from modassist.rules.cash_n_guns import RULESET

NAMES = ("Ann", "Bob", "Cy", "Di")
DEADLINE = datetime(2027, 1, 5, 19, tzinfo=UTC)
RENDERER = Renderer(RULESET.templates)


def context(match, since=0, me=None, **changes):
    table = match.table
    viewer = Viewer.of(table.roster.find(me)) if me else PUBLIC
    values = {
        "game": RULESET.name,
        "game_title": RULESET.title,
        "title": "Friday heist",
        "number": since,
        "options": dict(table.deal.options),
        "commitment": "0123456789abcdef" * 4,
        "deadline": DEADLINE,
        "mail_address": None,
        "defaulted": [],
        "table": match.scene(viewer),
        "events": [
            {"kind": event.kind, "private": event.audience is not None, **event.facts}
            for event in table.events[since:]
            if viewer.hears(event)
        ],
    }
    if me:
        needed = me in values["table"]["waiting"]
        values |= {"me": me, "needed": needed, "orders": [], "standing": []}
        values |= {"notices": [], "notes": []}
    return values | changes


def entries(match, seed=0, most_steps=3):
    """Play at random. After each few steps, yields how many events there were before them."""
    random = Random(seed)
    while not match.table.over:
        since = len(match.table.events)
        for _ in range(random.randint(1, most_steps)):
            question = match.table.question
            for player in list(match.waiting):
                match.play(player, random.choice(list(question.moves(player))))
        yield since


def whole_game(dialect, names=NAMES, seed=0, options=None, most_steps=3, renderer=RENDERER):
    """Every post, and one player's message beside each."""
    match = RULESET.start(names, str(seed), options)
    yield renderer.render("opening.j2", context(match), dialect)
    yield renderer.render("pm.j2", context(match, me=names[0]), dialect)
    for number, since in enumerate(entries(match, seed, most_steps)):
        me = match.waiting[0].name if match.waiting and number % 3 else names[number % len(names)]
        yield renderer.render("post.j2", context(match, since), dialect)
        yield renderer.render("pm.j2", context(match, since, me), dialect)
    yield renderer.render("state.j2", context(match), dialect)
