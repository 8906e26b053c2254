"""What `watch` does by itself, and what it leaves to the moderator."""

from datetime import UTC, datetime, timedelta

import pytest
from support.cli import run
from support.heist import AIMS
from support.mail_games import NAMES, address_of, bounce_of

from modassist.store import times

DEFAULTS = '[deadlines]\nlength = "1 day"\nremind = "6 hours"\nat_deadline = "defaults"\n'


@pytest.fixture
def wait(monkeypatch):
    """Call it with hours, to move the clock on."""
    now, ahead = times.now, [timedelta()]
    monkeypatch.setattr(times, "now", lambda: now() + sum(ahead, timedelta()))
    return lambda hours: ahead.append(timedelta(hours=hours))


def test_it_leaves_time_for_second_thoughts_and_prints_no_secret(mail_game, wait):
    table = mail_game(more='[deadlines]\npause = "10 minutes"\n')
    said = [table.run("watch", "--once")]
    for name, aim in AIMS.items():
        table.reply(name, aim)
    said.append(table.run("watch", "--once"))
    assert table.game.number == 0
    table.reply("Ann", "aim Cyy bang")
    table.reply("Ann", "aim Di click")
    wait(1)
    said.append(table.run("watch", "--once"))
    assert "Ann: aim Di click" in table.game.file.history[0].moves
    assert "guns up" in table.last("Bob")
    output = "".join(each.out + each.err for each in said).lower()
    tag = table.mails("Ann")[0]["Subject"][1:13]
    assert not any(secret in output for secret in ("aim", "click", "bang", "cyy", tag))


def test_once_sits_out_a_short_pause(heist, monkeypatch, wait):
    for name, aim in AIMS.items():
        heist.reply(name, aim)
    monkeypatch.setattr("time.sleep", lambda seconds: wait(seconds / 3600))
    heist.run("watch", "--once", "--pause", "25")
    assert heist.game.number == 1


def test_an_idle_watch_writes_nothing(heist):
    heist.imap.fill(3)
    before = heist.path.stat().st_mtime_ns
    heist.run("watch", "--once")
    assert heist.path.stat().st_mtime_ns == before


def test_a_faulty_game_stops_no_other_and_shows_no_secret(mail_game, folder):
    broken = mail_game("broken.toml", more='[[history]]\nmoves = ["Ann: aim Zed bang"]\n')
    table = mail_game()
    result = run("watch", "--once", broken.path, folder / "lost.toml", table.path, code=1)
    assert len(table.smtp.envelopes) == 4
    assert "broken.toml" in result.err
    assert "Zed" not in result.err
    assert "lost.toml" in run("watch", folder / "lost.toml", code=1).err


def test_it_reminds_then_uses_defaults_unless_mail_is_held(mail_game, wait):
    table = mail_game(more=DEFAULTS)
    table.run("watch", "--once")
    table.reply("Ann", "aim Bob bang")
    table.reply("Bob", "aim Cyy bang")
    wait(20)
    table.run("watch", "--once")
    table.run("watch", "--once")
    assert [len(table.mails(name)) for name in NAMES] == [2, 3, 2, 2]
    wait(6)
    assert "mail from Bob is held" in table.run("watch", "--once").out
    table.run("mail drop", "1")
    table.run("watch", "--once")
    assert table.game.file.history[0].defaulted == ("Bob", "Cy", "Di")


@pytest.mark.parametrize("choice", ["wait", "defaults"])
def test_nobody_is_defaulted_unasked_or_against_the_moderators_choice(mail_game, wait, choice):
    table = mail_game(more=DEFAULTS.replace('"defaults"', f'"{choice}"'))
    if choice == "defaults":
        table.smtp.refusals[address_of("Di")] = "550 No such user"
    table.run("watch", "--once", code=None)
    wait(30)
    assert "The deadline has passed, but" in table.run("watch", "--once", code=None).out
    assert table.game.number == 0


def test_nobody_whose_mail_bounced_is_defaulted(mail_game, wait):
    table = mail_game(more=DEFAULTS)
    table.run("send")
    table.imap.append(bounce_of(table, "Di"))
    wait(30)
    assert "the question has not reached Di" in table.run("watch", "--once").out
    assert table.game.number == 0


def test_a_deserted_game_stops_until_somebody_writes(mail_game, wait):
    table = mail_game(more=DEFAULTS)
    for _ in range(6):
        result = table.run("watch", "--once")
        wait(26)
    assert "nothing but defaults" in result.out
    assert (table.game.table.round, table.game.status()["step"]) == (2, "aim")
    table.reply("Ann", "aim Bob click", arrived=datetime.now(UTC))
    table.run("watch", "--once")
    assert table.game.status()["step"] == "redirect"


def test_a_finished_game_points_to_the_reveal_until_it_is_done(heist):
    heist.run("rule", "end")
    assert "modassist reveal" in heist.run("watch", "--once").out
    heist.run("reveal")
    assert "modassist reveal" not in heist.run("watch", "--once").out
