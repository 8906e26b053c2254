"""Servers that refuse, dawdle or say nothing, with the answers that real providers give."""

import itertools
import time
from contextlib import closing
from itertools import count

import pytest
from support.mail_games import bounce_of
from support.mail_proxy import ImapProxy
from support.mail_servers import PASSWORD
from support.mail_smtp import MAIL, logged_in
from support.slow import all_slow_but

from modassist.channels.mail.imap import ImapFolder
from modassist.errors import DeliveryError
from modassist.exchange.watcher import Watcher

YAHOO = "NO [UNAVAILABLE] UID FETCH Server error"
GLANCE, HEADER, BODY = "HEADER.FIELDS", "[HEADER]", "PEEK[]"


@pytest.fixture
def provider(imap, certificates):
    with ImapProxy(imap.server, certificates) as proxy:
        yield proxy


@pytest.fixture
def table(mail_game, provider, smtp):
    table = mail_game(through=(provider, smtp))
    table.run("send")
    return table


def refuse(provider, imap, stage, answer=YAHOO):
    """From now on, the newest mail cannot be had at this stage."""
    imap.client.select_folder(imap.folder, readonly=True)
    uid = str(imap.client.search()[-1])
    provider.answer = lambda command: (
        answer if stage in command and uid in command.split()[2].split(",") else None
    )


def relent(provider):
    provider.answer = lambda command: None


@pytest.mark.parametrize(
    ("stage", "answer"),
    all_slow_but(
        [(GLANCE, YAHOO), (HEADER, "OK Done"), (BODY, "BYE FETCH failed")],
        itertools.product(
            [GLANCE, HEADER, BODY], [YAHOO, "NO Cannot FETCH", "OK Done", "BYE FETCH failed"]
        ),
    ),
)
def test_a_refused_mail_blocks_nothing_and_counts_when_it_comes(table, provider, stage, answer):
    table.reply("Ann", "aim Bob bang")
    table.reply("Bob", "aim Cy bang")
    refuse(provider, table.imap, stage, answer)
    table.reply("Cy", "aim Di bang")
    assert table.run("fetch").out.count("would not hand it over") == 1
    assert table.game.missing() == ["Bob", "Di"]
    saved = table.path.read_bytes()
    assert "No new mail" in table.run("fetch").err
    assert table.path.read_bytes() == saved
    relent(provider)
    assert table.run("fetch").out == "Bob: order recorded.\n"
    assert (table.orders("Bob"), table.held) == (["aim Cy bang"], [])
    assert "No new mail" in table.run("fetch").err


@pytest.mark.parametrize("stage", [GLANCE, BODY])
def test_a_mail_that_comes_at_last_does_not_replace_a_newer_order(table, provider, stage):
    table.reply("Bob", "aim Cy bang")
    refuse(provider, table.imap, stage)
    table.reply("Bob", "aim Di click")
    table.run("fetch")
    relent(provider)
    table.run("fetch")
    assert (table.orders("Bob"), table.held) == (["aim Di click"], [("Bob", "late")])


def test_a_refused_mail_that_the_moderator_settled_is_not_asked_for_again(table, provider):
    table.reply("Bob", "aim Cy bang")
    refuse(provider, table.imap, BODY)
    table.run("fetch")
    table.run("mail accept", "1", "aim Di click")
    relent(provider)
    assert "No new mail" in table.run("fetch").err
    assert table.orders("Bob") == ["aim Di click"]


def test_a_refused_bounce_is_reported_when_it_comes(table, provider):
    table.imap.append(bounce_of(table, "Di"))
    refuse(provider, table.imap, BODY)
    assert "set aside" in table.run("fetch").out
    relent(provider)
    assert "BOUNCED" in table.run("fetch").out


def test_a_server_that_refuses_everything_is_not_asked_for_each_mail(table, provider):
    table.imap.fill(200)
    table.reply("Ann", "aim Bob bang")
    provider.answer = lambda command: YAHOO if "FETCH" in command else None
    assert "over 50 mails" in table.run("fetch", code=1).err
    assert len(provider.commands) < 150
    relent(provider)
    assert table.run("fetch").out == "Ann: order recorded.\n"


def test_a_slow_acceptance_is_waited_for(smtp, account):
    smtp.seconds_to_accept = 2.5
    with logged_in(account(smtp=smtp, timeout=2)) as outbox:
        outbox.send(MAIL)
    assert len(smtp.envelopes) == 1


@pytest.mark.parametrize(
    ("stage", "answer", "advice", "retry"),
    [
        ("login", "535 5.7.139 SmtpClientAuthentication is disabled", "SMTP switched off", False),
        ("login", "535 5.7.139 Failed, basic authentication is disabled", "XOAUTH2", False),
        ("text", "554 5.2.0 STOREDRV.Submission.Exception: RefuseQuota", "sending limit", True),
        ("text", "550 5.4.5 Daily user sending limit exceeded", "sending limit", True),
        ("text", "552 5.2.2 The recipient is over quota", "Check that address", False),
    ],
)
def test_the_advice_for_an_smtp_answer(smtp, account, stage, answer, advice, retry):
    setattr(smtp, f"{stage}_refusal", answer)
    with (
        pytest.raises(DeliveryError, match=advice) as caught,
        logged_in(account(smtp=smtp)) as outbox,
    ):
        outbox.send(MAIL)
    assert caught.value.retry == retry


@pytest.mark.parametrize("stage", ["LOGIN", "EXAMINE", "UID SEARCH", "UID FETCH"])
@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        ("BAD User is authenticated but not connected.", "IMAP switched off"),
        (f"NO [OVERQUOTA] Not now, {PASSWORD}", "too much traffic"),
    ],
)
def test_the_advice_for_an_imap_answer(table, provider, stage, answer, advice):
    table.reply("Ann", "aim Bob bang")
    provider.answer = lambda command: answer if command.startswith(stage) else None
    said = table.run("fetch", code=1).err
    assert advice in said
    assert not any(word in said for word in ("password", "folder", PASSWORD))


def test_a_server_may_offer_plain_and_refuse_it(provider, account):
    provider.answer = lambda command: "NO Failed" if command.startswith("AUTHENTICATE") else None
    with closing(ImapFolder(account(provider))) as inbox:
        assert not inbox.has_new_mail()


class FastClock:
    """For the waiting: each sleep lasts five seconds and takes none. `events` are by the second."""

    def __init__(self, monkeypatch, events):
        self.now, self._steps, self._events = 0, count(5, 5), events
        monkeypatch.setattr("modassist.exchange.watcher.time", self)
        monkeypatch.setattr("modassist.channels.mail.imap.time", self)

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now = next(self._steps)
        time.sleep(0.001)
        self._events.get(self.now, lambda: None)()


class EnoughError(Exception):
    pass


def watch(monkeypatch, tables, seconds, events):
    def stop():
        raise EnoughError

    FastClock(monkeypatch, events | {seconds: stop})
    warnings = []
    watcher = Watcher([each.path for each in tables], print, warnings.append, pause=0)
    with pytest.raises(EnoughError):
        watcher.run()
    watcher.close()
    assert warnings == []


def test_an_idle_watch_leaves_the_server_in_peace(table, mail_game, provider, monkeypatch):
    second = mail_game("second.toml", through=(provider, table.smtp))
    third = mail_game("third.toml", through=(provider, table.smtp))
    third.path.write_text(third.path.read_text().replace(table.imap.folder, "INBOX"))
    watch(monkeypatch, [table, second, third], 900, {300: provider.commands.clear})
    assert 0 < len(provider.commands) <= 20


def test_an_idle_watch_notices_the_moderators_own_work(table, monkeypatch):
    def record():
        for name in ("Ann", "Bob", "Cy", "Di"):
            table.run("record", name, f"aim {'Bob' if name == 'Ann' else 'Ann'} click")

    watch(monkeypatch, [table], 130, {100: record})
    assert table.game.number == 1


def test_watch_asks_again_for_a_refused_mail(table, provider, monkeypatch):
    table.reply("Bob", "aim Cy bang")
    refuse(provider, table.imap, BODY)
    watch(monkeypatch, [table], 200, {50: lambda: relent(provider)})
    assert table.orders("Bob") == ["aim Cy bang"]
