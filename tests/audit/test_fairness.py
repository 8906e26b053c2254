import re
from random import Random

import pytest
from support.cases import position
from support.cli import run
from support.heist import AIMS, HEIST, record_all

from modassist import Game
from modassist.audit.chronicle import chronicle
from modassist.audit.revealing import closing_post, reveal
from modassist.game.creation import new_game
from modassist.rules import find_ruleset, game_names
from modassist.store.records import Dealt
from modassist.store.seats import Seat

PRIVATE = """
# Cy owes me a tenner.
[mail]
address = "heist@example.org"
imap = "imaps://mail.example.org"
smtp = "smtps://mail.example.org"
"""


@pytest.fixture(scope="module")
def revealed():
    text = HEIST.replace('name = "Bob"', 'name = "Bob"\nemail = "bob@example.org"')
    game = Game.loads(text + PRIVATE)
    record_all(game, AIMS | {"Cy": "Hello from Lisbon\naim Di click"}).resolve()
    game = Game.loads(re.sub("check = .*", "", game.dumps().replace("Di: aim Ann", "Di: aim Cy")))
    game.amend("Ann", "aim Cy bang")
    game.replace("Bob", "Eve", "eve@example.org")
    game.undo()
    game.redo()
    game.rule("bangs Cy 1")
    game.rule("end won by Di")
    return reveal(game), game.replay.commitment


def verify(folder, text, *more, code=0):
    (folder / "copy.toml").write_text(text, encoding="utf-8")
    return run("verify", "copy.toml", *more, code=code)


def test_the_closing_post_has_every_secret(revealed):
    (post, *_), commitment = revealed
    aim = "and aimed it at Cy"
    for secret in ("a seed for the tests", commitment, aim, "set Cy's bangs to 1", "20k"):
        assert secret in post


def test_rulings_are_told_in_words_and_an_undone_step_takes_no_number(folder, game):
    for ruling in ("wounds Cy 2", "autopilot Ann", "bangs Di 1", "drop Di"):
        game.rule(ruling)
    game.undo()
    game.replace("Bob", 'Eve "E"')
    game.rule("end")
    post, copy, _ = reveal(game)
    for text in (post, verify(folder, copy).out):
        assert [line for line in text.splitlines() if re.match("- (Post|A step)", line)] == [
            "- Post 1, ruling: set Cy's wounds to 2",
            "- Post 2, ruling: put Ann on autopilot",
            "- Post 2, ruling: set Di's bangs to 1",
            '- A step after post 2 was undone. Its moves were: "ruling: drop Di"',
            '- Post 3, ruling: replace Bob with Eve "E"',
            "- Post 4, ruling: end",
        ]
        assert not re.search(r"Welcome|\*:|hash", text)


@pytest.mark.parametrize("name", game_names())
def test_every_secret_of_a_whole_game_has_a_sentence(name):
    seats = [Seat(each) for each in ("Ann", "Bob", "Cy", "Di")]
    game, random = new_game(find_ruleset(name), seats, seed="words", dialect="text"), Random(1)
    bots = {each: game.ruleset.bot(game.table, each, random) for each in game.table.players}
    while question := game.table.question:
        player = game.match.waiting[0]
        game.play(player.name, str(bots[player].move(question)))
    for text in (reveal(game).post, chronicle(game, "Ann")):
        assert re.search(r"- Ann (loaded a|was dealt the role)", text)
        assert not re.search(r"(?m)^- (Ann|Bob|Cy|Di|Red|Blue): [a-z]", text)


def test_nothing_private_is_published(revealed):
    (post, copy, _), _ = revealed
    for private in ("example.org", "Lisbon", "tenner", "Annie", "[mail]"):
        assert private not in post + copy
    assert Game.loads(copy).status()["winners"] == ["Di"]


def test_verify_lists_all_that_the_moderator_did(folder, revealed):
    (_, copy, _), commitment = revealed
    report = verify(folder, copy, "--hash", f" [code]{commitment.upper()}[/code]").out
    for line in ("VERIFIED", "edited by hand", "was amended", "was undone", "was redone", "bangs"):
        assert line in report
    assert "proves nothing" in verify(folder, copy).out
    assert "NOT VERIFIED" in verify(folder, copy, "--hash", "0" * 64, code=1).err
    assert "not a fingerprint" in verify(folder, copy, "--hash", "", code=1).err


@pytest.mark.parametrize("keep_checks", [True, False])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a seed for", "A seed for"),
        ("[options]", "[options]\ndiamond_bonus = 1000"),
        ('godfather = "Ann"', 'godfather = "Cy"'),
        ('"clip"', '"5k"'),
        ('godfather = "Ann"', ""),
    ],
)
def test_verify_fails_on_any_change_to_the_deal(folder, revealed, old, new, keep_checks):
    (_, copy, _), commitment = revealed
    assert old in copy
    changed = copy.replace(old, new, 1)
    changed = changed if keep_checks else re.sub("check = .*", "", changed)
    assert "NOT VERIFIED" in verify(folder, changed, code=1).err
    without_log, posted = changed.partition("[[log]]")[0], ("--fingerprint", commitment)
    assert "no record" in verify(folder, without_log, code=1).err
    assert "the posted fingerprint" in verify(folder, without_log, *posted, code=1).err


def test_settings_changed_before_the_first_move_verify_and_are_listed(folder, game):
    game.keep(Dealt(hash=game.replay.commitment))
    game = Game.loads(game.dumps().replace("a seed", "another seed"))
    game.rule("end")
    assert "changed before the first move" in verify(folder, reveal(game).copy).out


def test_reveal_waits_for_the_end_and_writes_a_copy(heist):
    assert "seed for" not in "".join(run("reveal", code=1)[1:])
    run("rule", "end")
    assert "a seed for the tests" in run("reveal").out
    assert "nobody wins" in run("verify", "heist/public/heist-revealed.toml").out


def test_the_log_shows_each_audience_only_its_own(game):
    other = Game.loads(game.dumps())
    record_all(game, AIMS | {"Ann": "Howdy\nBANG at bob"}).resolve()
    record_all(other, AIMS | {"Ann": "click at Bob"}).resolve()
    other.file.history[0] = other.file.history[0]._replace(at=game.file.history[0].at)
    other.amend("Di", "aim Ann bang")
    assert chronicle(game) == chronicle(other)
    assert chronicle(game, "Cy") == chronicle(other, "Cy")
    assert "Howdy / BANG at bob" in chronicle(game, "Annie")
    assert "Howdy" in chronicle(game, secrets=True)
    game.replace("Ann", "Eve")
    assert "Howdy" not in chronicle(game, "Eve")
    assert "Ann loaded a BANG" in chronicle(game, "Eve")


def test_the_log_command_is_public_unless_asked(heist):
    run("record", "Ann", "BANG at bob")
    assert "BANG at bob" not in run("log").out
    assert "BANG at bob" in run("log", "--as", "Ann", "--dialect", "phpbb").out
    run("log", "--as", "Ann", "--secrets", code=2)


def test_undo_after_reveal_says_that_the_secrets_are_out(heist):
    run("rule", "end")
    run("reveal")
    assert "everybody has the seed" in run("undo").err
    assert not list(heist.parent.glob("heist/public/*revealed*"))


def test_the_closing_post_gives_the_reason_for_an_undo_and_a_line_for_each_setting():
    game = position("cash-n-guns", round=2, Bob={"wounds": 1})
    game.rule("wounds Cy 2")
    game.undo("I named the wrong player.")
    game.rule("end")
    post = reveal(game).post
    assert "(The reason given: I named the wrong player.)" in post
    lines = closing_post(game, "text").splitlines()
    assert {"- godfather = Ann", "- round = 2", "- Bob: wounds = 1"} <= set(lines)


def test_a_ruling_is_echoed_in_words(folder):
    (path := folder / "heist.toml").write_text(HEIST, encoding="utf-8")
    assert "Ruled: set Bob's wounds to 2" in run("rule", path, "Bob wounds 2").err
