import logging
import random
import threading
import time
import traceback
from contextlib import closing
from datetime import UTC, date, datetime
from unittest.mock import Mock

import pytest
from imapclient import IMAPClient
from imapclient.exceptions import LoginError
from support.mail_servers import PASSWORD, free_port, run_dovecot

from modassist.channels import OneMessageError
from modassist.channels.mail import imap as inbox_module
from modassist.channels.mail.imap import ImapFolder
from modassist.channels.mail.parse import read_mail
from modassist.channels.mail.passwords import PASSWORD_VARIABLE, store_command
from modassist.errors import DeliveryError
from modassist.store.mail_settings import Server

ORDER = b"From: Ann <Ann@example.org>\r\nSubject: Re: heist\r\n\r\naim Bob bang\r\n"


def wait_for_mail(inbox):
    stop = time.monotonic() + 60
    while not inbox.listen():
        assert time.monotonic() < stop, "no mail was noticed"
        time.sleep(0.01)


def test_a_scan_lists_wanted_mail_and_marks_nothing(imap, account, monkeypatch):
    monkeypatch.setattr(inbox_module, "_CHUNK", 5)
    arrived = datetime(2024, 1, 4, 19, tzinfo=UTC)
    imap.fill(7)
    imap.append(ORDER, arrived)
    steps = []
    with closing(ImapFolder(account(imap))) as inbox:
        scan = inbox.scan(
            wanted=lambda header: b"Ann@example.org" in header,
            progress=lambda *step: steps.append(step),
        )
        (listing,) = scan.listings
        assert (listing.arrived, listing.size) == (arrived, len(ORDER))
        assert b"aim" not in listing.header
        assert inbox.fetch(listing) == ORDER
    assert steps == [(0, 8), (5, 8), (8, 8)]
    assert [b"\\Seen" in each[b"FLAGS"] for each in imap.contents("FLAGS")] == [False] * 8


def test_a_cursor_gives_each_mail_once(imap, account):
    with closing(ImapFolder(account(imap))) as inbox:
        cursor = inbox.scan().cursor
        for _ in range(2):
            imap.append(ORDER)
            listings, cursor, *_ = inbox.scan(cursor)
            assert len(listings) == 1
            assert inbox.scan(cursor) == ([], cursor, 0, [])


def test_after_a_new_uid_validity_mail_since_the_date_is_listed_again(imap, account):
    imap.append(b"Subject: old\r\n\r\nold\r\n", datetime(2020, 1, 1, tzinfo=UTC))
    imap.append(ORDER, datetime(2024, 1, 4, tzinfo=UTC))
    with closing(ImapFolder(account(imap))) as inbox:
        before = inbox.scan()
        identity = read_mail(inbox.fetch(before.listings[1])).identity
    imap.change_uid_validity()
    with closing(ImapFolder(account(imap))) as inbox:
        after = inbox.scan(before.cursor, since=date(2024, 1, 4))
        assert after.cursor.uid_validity != before.cursor.uid_validity
        assert [read_mail(inbox.fetch(each)).identity for each in after.listings] == [identity]


def test_a_deleted_mail_does_not_block_the_rest(imap, account):
    imap.append(ORDER)
    imap.append(ORDER)
    with closing(ImapFolder(account(imap))) as inbox:
        gone, plain = inbox.scan().listings
        imap.delete(gone.uid)
        inbox.scan()
        assert inbox.fetch(gone) is None
        assert inbox.fetch(plain) == ORDER


@pytest.mark.parametrize("idle", [True, False])
def test_waiting_ends_when_mail_comes(imap, account, monkeypatch, idle):
    monkeypatch.setattr(inbox_module, "_POLL_SECONDS", 0.05)
    with closing(ImapFolder(account(imap))) as inbox:
        monkeypatch.setattr(inbox._client, "has_capability", lambda _: idle)
        cursor = inbox.scan().cursor
        assert not inbox.listen()
        for _ in range(4):
            delivery = threading.Timer(0.05, imap.append, [ORDER])
            delivery.start()
            wait_for_mail(inbox)
            delivery.join()
            listings, cursor, *_ = inbox.scan(cursor)
            assert len(listings) == 1


def test_a_cut_while_waiting_is_worth_a_retry(imap, account, proxy):
    line = proxy(imap.server)
    with closing(ImapFolder(account(line.server, folder=imap.folder))) as inbox:
        threading.Timer(0.1, line.cut).start()
        with pytest.raises(DeliveryError) as caught:
            wait_for_mail(inbox)
    assert caught.value.retry


def test_a_cut_at_any_point_is_worth_a_retry(imap, account, proxy):
    imap.append(ORDER)
    line = proxy(imap.server)
    through = account(line.server, folder=imap.folder)
    with closing(ImapFolder(through)) as inbox:
        inbox.fetch(inbox.scan().listings[0])
        length = line.carried
    for point in random.Random(1).sample(range(length - 50), 8):
        line = proxy(imap.server)
        through = account(line.server, folder=imap.folder)
        line.cut_after(point)
        with pytest.raises(DeliveryError) as caught, closing(ImapFolder(through)) as inbox:
            inbox.fetch(inbox.scan().listings[0])
        assert caught.value.retry, (point, caught.value)
        assert not isinstance(caught.value, OneMessageError)


def test_a_silent_server_times_out(pymap, account, proxy):
    line = proxy(pymap)
    line.stalled = True
    with pytest.raises(DeliveryError, match="did not answer in time") as caught:
        ImapFolder(account(line.server, timeout=0.1))
    assert caught.value.retry


def test_a_wrong_password_is_final_and_is_shown_nowhere(imap, account, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    wrong = "wröng-" + PASSWORD
    monkeypatch.setenv(PASSWORD_VARIABLE, wrong)
    with pytest.raises(DeliveryError, match="refused the password") as caught:
        ImapFolder(account(imap))
    assert not caught.value.retry
    assert PASSWORD not in "".join(traceback.format_exception(caught.value)) + caplog.text


@pytest.mark.parametrize(
    ("words", "retry"),
    [("[AUTHENTICATIONFAILED] Wrong password, try again", False), ("[UNAVAILABLE] Busy", True)],
)
def test_only_a_busy_server_is_given_the_password_again(pymap, account, monkeypatch, words, retry):
    monkeypatch.setattr(IMAPClient, "login", Mock(side_effect=LoginError(words)))
    with pytest.raises(DeliveryError) as caught:
        ImapFolder(account(pymap))
    assert caught.value.retry == retry


def test_without_sasl_the_user_name_is_quoted(pymap, account, monkeypatch):
    monkeypatch.setattr(IMAPClient, "has_capability", lambda _, name: name == "STARTTLS")
    ImapFolder(account(pymap)).close()
    monkeypatch.setattr(IMAPClient, "login", login := Mock(side_effect=LoginError("no")))
    with pytest.raises(DeliveryError, match="refused the password"):
        ImapFolder(account(pymap, user=r"OFFICE\Ann Lee"))
    login.assert_called_once_with(r'"OFFICE\\Ann Lee"', PASSWORD)


def test_wrong_settings_are_named(imap, account):
    for wrong, words in (
        (account(imap, ca_file=None), "certificate"),
        (account(imap.server._replace(host="localhost")), "certificate"),
        (account(imap.server._replace(scheme="imaps")), "write imap://"),
        (account(imap, folder="Nowhere"), 'folder "Nowhere"'),
    ):
        with pytest.raises(DeliveryError, match=words) as caught:
            ImapFolder(wrong)
        assert not caught.value.retry


@pytest.mark.external
def test_implicit_tls_and_xoauth2(certificates, account, monkeypatch):
    server = Server("imaps", "127.0.0.1", free_port())
    mine = account(server)
    monkeypatch.delenv(PASSWORD_VARIABLE)
    store_command(mine.login_key, f"echo {PASSWORD}", oauth=True)
    with run_dovecot(certificates, server.port), closing(ImapFolder(mine)) as inbox:
        assert inbox.scan().listings == []
