"""What is owed and said after a change of settings, of player or of history."""

import re

import pytest
from support.cases import position
from support.heist import AIMS, HEIST, record_all
from support.outbox import owed_and_written

from modassist import Game
from modassist.audit.revealing import reveal
from modassist.exchange.outbox import owed
from modassist.exchange.reminders import remind

NAMES = tuple(AIMS)
NEW = '[messages]\nprivate = "news"\nmail = "digest"\n'
RELEASED = '[messages]\nprivate = "always"\nmail = "every-post"\n'


def by_mail(text):
    text = re.sub(r'(?m)^name = "(\w+)"', r'\g<0>\nemail = "\1@example.org"', text)
    return f'{text}[mail]\naddress = "game@example.org"\n'


def saloon(settings):
    seats = "".join(f'[[players]]\nname = "{name}"\n' for name in NAMES)
    return Game.loads(
        by_mail(f"""
game = "bang"
seed = "a seed for the tests"
dialect = "text"
[setup]
phase = "play"
players.Ann = {{ role = "sheriff", character = "none", hand = ["BANG!", "Barrel", "Mustang"] }}
players.Bob = {{ role = "outlaw", character = "none", life = 1, hand = [] }}
players.Cy = {{ role = "outlaw", character = "none", hand = [] }}
players.Di = {{ role = "renegade", character = "none", hand = [] }}
{seats}{settings}""")
    )


def send(game):
    """The subjects and texts that go out, by their first reader, or by None for the thread."""
    sent = {}
    for message, outgoing in owed_and_written(game):
        reader = None if message.to_thread else message.readers[0].name
        sent.setdefault(reader, []).append(f"{outgoing.subject}\n{''.join(outgoing.parts)}")
    return sent


def step(game, **orders):
    record_all(game, orders).resolve()
    return send(game)


def started(game):
    send(game)
    return game


@pytest.mark.parametrize(("old", "new"), [("news", "always"), ("always", "news")])
def test_a_new_setting_for_private_messages_does_not_reach_back(old, new):
    game = started(Game.loads(f'{HEIST}[messages]\nprivate = "{old}"\n'))
    step(game, **AIMS)
    for state in ("on", "off"):
        game.rule(f"autopilot Cy {state}")
        send(game)
    game = Game.loads(game.dumps().replace(f'private = "{old}"', f'private = "{new}"'))
    assert (game.messages.private, owed(game)) == (new, [])
    assert list(step(game, Ann="pass")) == [None, *(NAMES if new == "always" else ())]


def test_what_a_digest_had_yet_to_tell_comes_in_one_when_the_game_goes_to_every_post():
    game = started(saloon(NEW))
    step(game, Ann="play Barrel")
    step(game, Ann="play Mustang")
    game = Game.loads(game.dumps().replace('mail = "digest"', 'mail = "every-post"'))
    (mail,) = send(game)["Cy"]
    assert ("Barrel" in mail, "Mustang" in mail) == (True, True)
    assert len(step(game, Ann="end")["Cy"]) == 1


@pytest.mark.parametrize("settings", [NEW, RELEASED])
def test_a_substitutes_first_mail_has_the_opening_post_and_no_later_one_has(settings):
    game = started(saloon(settings))
    step(game, Ann="play Barrel")
    game.replace("Bob", "Eve", "eve@example.org")
    sent = send(game)
    (first,) = sent.pop("Eve")
    assert game.post(0).strip() in first
    assert "Since your last mail" not in first
    assert "How the game began" not in str(sent)
    (second,) = step(game, Ann="end")["Eve"]
    assert "How the game began" not in second
    assert ("Since your last mail" in second) == (settings == NEW)


def test_only_a_players_first_digest_advises_standing_orders():
    game = saloon(NEW)
    assert "no standing orders" in send(game)["Ann"][0]
    assert "no standing orders" not in step(game, Ann="play Barrel")["Ann"][0]


def test_a_player_who_is_out_is_not_told_how_to_play():
    game = started(saloon(NEW))
    game.record("Ann", "play BANG! at Bob")
    game.resolve(defaults=False)
    for _ in range(2):
        if "Bob" in game.needed():
            game.resolve(defaults=True)
    sent = send(game)
    assert game.is_out(game.player("Bob"))
    assert ("To play, reply" in sent["Ann"][0], "To play" in sent["Bob"][0]) == (True, False)


def test_a_reminder_in_the_thread_asks_one_who_was_not_understood_to_write_again():
    game = started(Game.loads(HEIST + NEW))
    record_all(game, {name: AIMS[name] for name in NAMES[:3]})
    game.receive("Bob", "No wait, the other one, you know who")
    post = remind(game).post
    assert "Still waiting for Di." in post
    assert "Bob: your latest message was not understood" in post
    assert ("you know who" in post, remind(game).post) == (False, "")


def test_the_thread_is_not_told_who_has_tried_to_send_orders_ahead():
    game = position("bang", Cy={"hand": "Beer"})
    game.record("Cy", "always dodge")
    game.receive("Cy", "No wait, the other one, you know who")
    assert [each.player for each in game.not_understood()] == ["Cy"]
    assert "Cy" not in remind(game).post


@pytest.mark.parametrize("mends", [False, True])
def test_a_reminder_by_mail_asks_them_too_unless_they_have_written_since(mends):
    game = record_all(started(Game.loads(by_mail(HEIST) + NEW)), AIMS)
    game.receive("Bob", "No wait, the other one, you know who")
    assert remind(game).in_private == ["Bob"]
    if mends:
        game.record("Bob", "aim Di bang")
        assert send(game) == {}
    else:
        (mail,) = send(game)["Bob"]
        assert mail.startswith("Please write again")
        assert ("was not understood" in mail, "is waiting for you" in mail) == (True, False)


@pytest.mark.parametrize(
    "text", [HEIST + NEW, by_mail(HEIST) + RELEASED], ids=["by hand", "by mail"]
)
def test_only_its_own_player_is_told_which_move_was_amended(text):
    game = started(Game.loads(text))
    step(game, **AIMS)
    game.amend("Ann", "aim Cy click")
    sent = send(game)
    assert 'recorded as "aim Bob bang" and is now on record as "aim Cy click"' in sent.pop("Ann")[0]
    assert sent
    assert not re.search('aim Bob bang|aim Cy click"\\.|on record as', str(sent))


@pytest.mark.parametrize("name", ["heist", "saloon"])
def test_an_undos_correction_lists_no_heading_as_untrue(name):
    game = started(Game.loads(by_mail(HEIST) + RELEASED) if name == "heist" else saloon(RELEASED))
    step(game, **(AIMS if name == "heist" else {"Ann": "play Barrel; end"}))
    headings = re.findall("(?m)^#+ (.*)", game.story([1], "markdown").replace("\\", ""))
    game.undo()
    wrong = send(game)["Cy"][0].partition("no longer holds:\n\n")[2].partition("\n\n")[0]
    assert headings
    assert wrong.startswith("- ")
    assert not any(heading in wrong for heading in headings)


@pytest.mark.parametrize("settings", [NEW, RELEASED])
def test_a_subject_says_that_a_mail_is_a_correction_or_the_closing_post(settings):
    game = started(Game.loads(by_mail(HEIST) + settings))
    step(game, **AIMS)
    game.undo()
    assert re.match(r"\[\S+\] A correction: Cash 'n Guns\n", send(game)["Ann"][0])
    game.rule("end")
    reveal(game)
    assert re.match(r"\[\S+\] The closing post: Cash 'n Guns\n", send(game)["Ann"][-1])
