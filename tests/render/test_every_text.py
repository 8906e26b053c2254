"""Each kind of text can be written for each game, with each option that changes its templates."""

import re
from itertools import islice

import pytest
from support.outbox import owed_and_written

from modassist.audit.chronicle import chronicle
from modassist.audit.revealing import reveal
from modassist.audit.verifying import report
from modassist.exchange.reminders import remind
from modassist.game.creation import new_game
from modassist.game.pictures import picture_of
from modassist.game.reference import Reference
from modassist.rules import find_ruleset
from modassist.simulate.demo import play_demo_singly
from modassist.store.seats import Seat

EVENTS = {"high_noon": True, "fistful": True}
GAMES = {
    "cash-n-guns": ("cash-n-guns", 4, {}),
    "bang": ("bang", 4, {}),
    "dodge-city": ("bang", 4, {"dodge_city": True}),
    "events": ("bang", 4, EVENTS),
    "three": ("bang", 3, {}),
    "three-with-events": ("bang", 3, EVENTS),
    "rival-gangs": ("rival-gangs", 4, {}),
    "rival-gangs-zigzag": ("rival-gangs", 6, {"dodge_city": True, "seating": "zigzag"}),
}


def start(name, count, options):
    """Ann plays by mail, and the others share a thread."""
    others = map(Seat, ["Bob", "Cy", "Di", "Eve", "Finn"][: count - 1])
    seats = [Seat("Ann", email=("ann@example.org",)), *others]
    tables = {"mail": {"address": "moderator@example.org"}}
    return new_game(find_ruleset(name), seats, seed="texts", options=options, tables=tables)


def sent(game):
    """All that the game owes, by hand and by mail."""
    return "\n".join(text for _, each in owed_and_written(game) for text in each.parts)


def amend_a_move(game):
    """Plays and sends steps until one has a choice, and then corrects that choice."""
    for _ in range(10):
        question, player = game.question, game.match.waiting[0]
        moves = [str(move) for move in question.moves(player)]
        for each in game.match.waiting:
            game.play(each.name, str(next(iter(question.moves(each)))))
        game.resolve()
        sent(game)
        if moves[1:]:
            return game.amend(player.name, moves[1], game.number, instead_of=moves[0])
    raise AssertionError("Nobody had a choice.")


@pytest.mark.usefixtures("plain_mail")
@pytest.mark.parametrize("kind", GAMES)
def test_every_text_can_be_written(kind):
    write_every_text(start(*GAMES[kind]), steps=2)


@pytest.mark.slow
@pytest.mark.parametrize("steps", [15, 40])
@pytest.mark.parametrize("kind", GAMES)
def test_every_text_can_be_written_later_in_the_game_and_as_html(kind, steps):
    write_every_text(start(*GAMES[kind]), steps)


def write_every_text(game, steps):
    texts = [sent(game)]
    for _ in islice(play_demo_singly(game), steps):
        pass
    for _ in range(4 if game.over else 0):
        game.undo()
    texts.append(sent(game))

    game.undo("A slip.")
    texts.append(sent(game))
    assert "has taken back the last update" in texts[-1]

    amend_a_move(game)
    for player in game.players:  # a correction shows the game as it was before these
        game.rename(player.name, f"{player.name}y")
    texts.append(sent(game))
    assert "a correction for" in texts[-1]

    texts += [remind(game).post, sent(game), game.sheet(), picture_of(game).alt]
    game.replace("Boby", "Zed")
    texts += [sent(game), *(game.pm(who.name) for who in (*game.players, *game.teams))]
    texts += [Reference.of(game).post("text"), Reference.of(game).answer(["rules"], "text")]

    game.rule("end won by Zed")
    texts += [sent(game), reveal(game).post, sent(game), report(game, posted=True)]
    texts += [chronicle(game), chronicle(game, "Zed"), chronicle(game, secrets=True)]
    for text in texts:
        assert not re.search(r"\bNone\b|Undefined|[{}]", text), text


def test_a_correction_to_the_thread_ends_with_the_whole_state_sheet():
    game = start(*GAMES["rival-gangs"])
    for _ in range(4):
        game.resolve(defaults=True)
    sent(game)
    game.undo()
    assert "name a rival for an investigation now" in game.sheet()
    assert game.sheet().strip() in sent(game)
