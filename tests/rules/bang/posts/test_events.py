"""What players read, and see, in a game with events or with three."""

import re
import shutil
from itertools import chain, islice
from pathlib import Path

import pytest
from support import cases
from support.bang import NAMES, position, run
from support.bang_scenes import (
    EVENT_KINDS,
    RENDERER,
    context,
    entries,
    pm,
    post,
    renderer,
    sheet,
    whole_game,
)
from support.slow import all_slow_but

from modassist import Game
from modassist.audit.revealing import reveal
from modassist.render.picture import Painter
from modassist.rules.bang import RULESET
from modassist.rules.bang.catalogue import MODIFIERS
from modassist.rules.bang.names import event_named

BOTH = {"high_noon": True, "fistful": True, "dodge_city": True}
LEFTOVERS = re.compile(r"\bNone\b|\{[{%]|\['|\.\.|!\.| [,.]|\(\)")
WITH_OWN_LINES = ("Handcuffs", "Peyote", "Ranch", "The Daltons")


def under(event, players=5):
    """A game in which the event comes with the next move. One player is out already."""
    names = NAMES[:players]
    seats = {name: {"hand": ["BANG!", "BANG!", "Missed!"], "life": 3} for name in names}
    seats["Ann"] |= {"table": ["Scope", "Mustang"]}
    seats["Bob"] = {"life": 0}
    seats["Cy"] |= {"table": ["Barrel", "Schofield"]}
    return position(players, options=BOTH, first=names[-1], events=[event.name], **seats)


@pytest.mark.parametrize("event", MODIFIERS, ids=str)
def test_each_event_is_told(event):
    match = under(event)
    table = match.table
    assert f"is {event.name} · {event.text}" in post(match).replace("\n", " ")
    run(match, "Ed: end")
    assert f"Event: {event.name}" in post(match)
    assert event.text in sheet(match) or table.modifier is not event


@pytest.mark.parametrize("name", all_slow_but(WITH_OWN_LINES, [each.name for each in MODIFIERS]))
def test_the_lines_that_an_event_gives_to_copy_work(name):
    match = under(event_named(name))
    table = match.table
    reader = RULESET.reader(table, dict.fromkeys(table.players, ()))
    run(match, "Ed: end")
    seen = set()
    for since in chain([0], islice(entries(match, 1, 1), 3)):
        text = post(match, since)
        assert not LEFTOVERS.search(text), text
        for player in [*match.waiting, *table.question.upcoming()][:2]:
            text = pm(match, player.name, since)
            assert not LEFTOVERS.search(text), text
            usual = RENDERER.render("pm.j2", context(match, since, player.name), "text")
            new = set(text.splitlines()) - set(usual.splitlines()) - seen
            seen |= new
            for line in new:  # a mail may be quoted back
                assert all(e.problem or not e.orders for e in reader.read(player, line, [])), line
            for offer in re.findall(r'"([^"]+)"', "\n".join(new)):
                if not re.search("[A-Z]{4}(?!!)|^if it|:$", offer):
                    lines = reader.read(player, offer, [])
                    assert all(line.orders and not line.problem for line in lines), offer


def test_every_kind_of_event_has_a_sentence():
    told = {}
    for event in MODIFIERS:
        for seed in range(3):
            match = under(event)
            run(match, "*: next event " + event.name, "Ed: end")
            list(islice(entries(match, seed, 1), 40))
            told |= {each.kind: (match, each) for each in match.table.events}
    ghost = position(
        options=BOTH, event="Ghost Town", deck=["Duel"], Bob={"life": 0}, Cy={"hand": ["BANG!"]}
    )
    run(ghost, "Ann: end", "Bob: play Duel at Cy", "Cy: play BANG!", "Bob: pass")
    told |= {each.kind: (ghost, each) for each in ghost.table.events}
    for kind in EVENT_KINDS - {"spare"}:  # which is among the secrets of every private message
        match, event = told[kind]
        values = context(match, events=[{**event.facts, "kind": kind, "private": False}])
        assert renderer(match).render("story.j2", values, "text").strip(), kind


@pytest.mark.parametrize(("players", "dialect"), [(3, "html"), (3, "text"), (6, "phpbb")])
def test_a_whole_game_renders(players, dialect):
    options = {} if dialect == "text" else BOTH
    texts = list(whole_game(dialect, NAMES[:players], 1, options, most_moves=40))
    assert "The game is over" in texts[-1]
    assert not [text for text in texts if LEFTOVERS.search(text)]
    assert players > 3 or not [text for text in texts if "the Sheriff" in text or "Outlaws" in text]


def test_the_picture_has_both_events_the_targets_and_a_ghost():
    def painted(match):
        return Painter(RULESET.templates_for(match.table)).paint(context(match))

    three = painted(position(3, options=BOTH, event="Lasso", events=["Thirst"]))
    for words in ("Event: Lasso", "Next: Thirst", "target is Cy"):
        assert words in three.svg
    assert "Lasso" in three.alt and "Thirst" in three.alt
    match = position(options=BOTH, event="Ghost Town", Bob={"life": 0})
    run(match, "Ann: end")
    assert "GHOST" in painted(match).svg and "DYING" not in painted(match).svg


def test_nothing_shows_the_pile_or_a_spare_before_its_time():
    def seen(game):
        texts = [game.sheet(), game.pm("Ann"), game.pm("Cy")]
        for line in ("Di: end", "Ann: end", "Bob: end"):
            game.play(*line.split(": "))
            game.resolve()
            texts += [game.post(), game.sheet(), game.pm("Ann"), game.recipients()]
            texts += [game.status(public=True), game.status("Cy")]
        return texts

    # Both name the same spare characters, so that the others are dealt the same ones.
    one = cases.position(
        "bang",
        options=BOTH,
        first="Di",
        events="Lasso, Thirst, New Identity, High Noon",
        Bob={"spare": "Black Jack"},
        Di={"spare": "Pixie Pete"},
    )
    other = cases.position(
        "bang",
        options=BOTH,
        first="Di",
        events="Lasso, Thirst, Dead Man, A Fistful of Cards",
        Bob={"spare": "Pixie Pete"},
        Di={"spare": "Black Jack"},
    )
    assert seen(one) == seen(other)


def test_the_closing_post_shows_what_went_on_the_deck_and_the_spares():
    ann = {"life": 1, "hand": "Duel JS, Saloon", "spare": "Black Jack"}
    game = cases.position("bang", options=BOTH, event="Abandoned Mine", Ann=ann)
    cases.run_script(game, "Ann: end\nAnn: discard Duel\n*: end")
    closing = re.sub(r"\[/?\w+\]", "", reveal(game).post)
    assert "Ann put Duel J♠ on the deck." in closing
    assert "Ann's spare character was Black Jack." in closing


def test_copies_of_the_first_templates_lose_nothing_of_an_event(folder):
    text = cases.position("bang", options=BOTH, first="Di", events="Peyote, Lasso").dumps()
    Path("g.toml").write_text(text, "utf-8")
    game = Game.load("g.toml")
    shutil.copytree(Path(__file__).parents[3] / "release" / "templates", game.disk.templates)
    cases.run_script(game, "Di: end")
    game.resolve()
    for words in ("Event: Peyote", "Lasso", "guess red"):
        assert words in game.post(dialect="text")
        assert words in game.pm("Ann", dialect="text")


@pytest.mark.parametrize(
    ("first", "event", "events", "may_return"),
    [
        ("Bob", "Blessing", "Curse, Thirst", True),
        ("Bob", "Ghost Town", "Curse", True),
        ("Di", "Ghost Town", "Curse", False),  # it is over before the turns reach Cy again
        ("Bob", "Blessing", "High Noon", False),  # the last card is next
    ],
)
def test_a_dead_player_is_told_of_a_return_only_while_one_can_come(
    first, event, events, may_return
):
    game = cases.position(
        "bang", options={"high_noon": True}, first=first, event=event, events=events, Cy={"life": 0}
    )
    digest = game.digest(game.player("Cy"), [0], [], "text", is_first=False)
    for text in (game.pm("Cy", dialect="text"), digest):
        assert ("an event card may bring you back" in text) == may_return
        assert ("You are out of the game" in text) != may_return
    game.rule("drop Cy")  # stored games have this ruling in each of these positions


@pytest.mark.parametrize("has_first_templates", [False, True])
def test_a_return_is_told_of_once_with_any_templates(folder, has_first_templates):
    text = cases.position("bang", options=BOTH, events="Curse, Thirst", Cy={"life": 0}).dumps()
    Path("g.toml").write_text(text, "utf-8")
    game = Game.load("g.toml")
    if has_first_templates:
        shutil.copytree(Path(__file__).parents[3] / "release" / "templates", game.disk.templates)
    digest = game.digest(game.player("Cy"), [0], [], "text", is_first=False)
    for message in (game.pm("Cy", dialect="text"), digest):
        assert message.count("bring you back") == 1
