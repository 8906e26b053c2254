"""No number of accepted messages can leave a game unable to go on."""

from pathlib import Path

import pytest
from support.cli import run
from support.heist import HEIST

from modassist import Game, OrderError, TemplateError, limits

PLAYERS = ["-pAnn", "-pBob", "-pCy", "-pDi", "--gang", "Owls=Ann,Bob"]


def test_a_players_notes_are_limited_in_all(folder):
    run("new", "rival-gangs", "g.toml", *PLAYERS)
    note = "gang:\n" + "a\n" * (limits.NOTES_LINES // 2)
    for code in (0, 0, 1):
        told = run("record", "Ann", stdin=note, code=code).err
    assert "between two posts" in told
    run("record", "Bob", stdin=note)


def test_a_file_that_notes_had_jammed_goes_on(folder):
    run("new", "rival-gangs", "g.toml", *PLAYERS)
    note = '[[log]]\nkind = "note"\nplayer = "Ann"\ntext = "' + "a\\n" * 9980 + '"\n'
    text = Path("g.toml").read_text("utf-8")
    Path("g.toml").write_text(text.replace("[orders]", note * 4 + "[orders]"), "utf-8")
    assert "cut short" in run("send", "--dry-run").out
    assert run("resolve", "--defaults").out
    assert run("log", "--secrets").out


def test_after_many_long_messages_a_short_order_still_counts():
    game, long = Game.loads(HEIST), "bang Bob".ljust(limits.MESSAGE_LENGTH, "!")
    for _ in range(limits.LONG_MESSAGES_LENGTH // len(long)):
        game.record("Ann", long)
    with pytest.raises(OrderError, match="Send the order alone"):
        game.record("Ann", long)
    assert game.record("Ann", "click Cy") == ["aim Cy click"]


def test_a_file_that_is_filling_up_keeps_room_for_moves(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 4_000)
    game = Game.loads(HEIST.ljust(3_100, "#"))
    with pytest.raises(OrderError, match="no room"):
        game.record("Ann", "bang Bob".ljust(800, "!"))
    game.resolve(defaults=True)
    assert Game.loads(game.dumps()).number == 1


def test_the_story_of_one_post_is_limited():
    game = Game.loads(HEIST)
    with pytest.raises(OrderError, match="characters of story"):
        for _ in range(20):
            game.rule("story " + "a" * 1_900)
    assert len(game.post(game.resolve(defaults=True))) < 2 * limits.STORY_LENGTH


@pytest.mark.parametrize(
    "expression",
    [
        "s | replace('a', s)",
        "s.replace('', s)",
        "s | replace(new=s, old='a')",
        "s | join(s)",
        "s.join(s | map('upper'))",
        "([s] * 900000) | string",
        "s | replace('a', '\\n') | indent(s)",
        "s.replace('a', '\\t').expandtabs(900000)",
        "s.translate({97: s})",
        "s | wordwrap(1, wrapstring=s)",
        "'%*s' % (10 ** 12, 'a')",
        "'{:{}}'.format('a', 10 ** 12)",
        "('{0}' * 300000).format(s)",
    ],
)
def test_a_template_is_stopped_before_it_takes_the_memory(folder, expression):
    Path("heist.toml").write_text(HEIST, "utf-8")
    Path("heist/templates/cash-n-guns").mkdir(parents=True)
    source = f"{{% set s = 'a' * 900000 %}}{{{{ ({expression}) | length }}}}"
    Path("heist/templates/cash-n-guns/opening.j2").write_text(source, "utf-8")
    with pytest.raises(TemplateError, match="more than 1,000,000 characters"):
        Game.load("heist.toml").post()
