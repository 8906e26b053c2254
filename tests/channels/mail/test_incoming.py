import random

import pytest

from modassist.channels.mail.addresses import same_address
from modassist.channels.mail.authentication import is_authenticated
from modassist.channels.mail.automatic import Bounce
from modassist.channels.mail.parse import read_mail
from modassist.store.mail_settings import MailSettings, Server

REPORT = """From: MAILER-DAEMON@mx.example.org
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

Sorry.
--b
Content-Type: message/delivery-status

Reporting-MTA: dns; mx.example.org

Final-Recipient: rfc822; bob@example.org
Action: failed
Diagnostic-Code: smtp; 550 No such user

--b
Content-Type: message/rfc822

Message-ID: <pm7@example.org>

You are the Renegade.
--b--
"""


def mail(*headers, body="stand", sender="ann@example.org"):
    return read_mail("\r\n".join([*headers, f"From: {sender}", "", body]).encode())


def both(plain, html):
    parts = f"--b\n\n{plain}\n--b\nContent-Type: text/html\n\n{html}\n--b--"
    return mail("Content-Type: multipart/alternative; boundary=b", body=parts)


@pytest.mark.parametrize(
    ("header", "address"),
    [
        ("Al [mafia] <al@example.org>", "al@example.org"),
        ('"Bob, <bob@example.org>" <al@example.org>', "al@example.org"),
        ("al@example.org (Bob <bob@example.org>)", "al@example.org"),
        ("Smith, Zoë <al@example.org>", "al@example.org"),
        ("=?utf-8?q?=3Cbob=40example=2Eorg=3E?= <al@example.org>", "al@example.org"),
        ("<bob@example.org> <al@example.org>", ""),
        ("bob@example.org\r\nFrom: al@example.org", ""),
    ],
)
def test_the_sender(header, address):
    assert mail(sender=header).sender == address


def test_dots_are_ignored_only_at_gmail():
    assert same_address("A.nn@GMail.com", "ann@googlemail.com")
    assert same_address("Ann@Example.org", "ann@example.org")
    assert not same_address("a.nn@example.org", "ann@example.org")
    assert not same_address("game+ann@gmail.com", "game+bob@gmail.com")


def test_odd_headers_and_charsets():
    read = mail(
        "Message-ID: <[a@b]>",
        "References: <1@x>\r\n <2@x>",
        "Subject: Re: =?iso-8859-1?q?Zo=EB?=\r\n =?nonsense?q?_=1Bok?= é",
        "Content-Type: text/plain; charset=nonsense",
    )
    assert (read.message_id, read.references) == ("<[a@b]>", ("<1@x>", "<2@x>"))
    assert (read.subject, read.typed) == ("Re: Zoë ok é", "stand")


def test_identity():
    raw = b"Message-ID: <1@x>\r\nFrom: ann@example.org\r\n\r\nstand\r\n"
    saved = b"\xef\xbb\xbfX-Mozilla-Status: 0001\n" + raw.replace(b"\r", b"")
    assert read_mail(saved).identity == read_mail(raw).identity
    assert read_mail(raw.replace(b"stand", b"duck")).identity != read_mail(raw).identity
    assert mail("Received: at 10:00").identity != mail("Received: at 10:01").identity


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Auto-Submitted: auto-replied", "automatic"),
        ("Auto-Submitted: No (a person)", None),
        ("Return-Path: <>", "automatic"),
        ("List-Id: <games.example.org>", "list"),
        ("X-Auto-Response-Suppress: All", None),
    ],
)
def test_automatic_mail_has_no_orders(header, kind):
    assert (mail(header).automatic, mail(header).typed) == (kind, "" if kind else "stand")


def test_a_bounce_names_the_mail_and_keeps_its_secrets():
    read = read_mail(REPORT.encode())
    assert read.bounce == Bounce(
        ("bob@example.org",), "<pm7@example.org>", "550 No such user", True
    )
    assert "Renegade" not in repr(read)
    assert not read_mail(REPORT.replace("failed", "delayed").encode()).bounce.final
    assert read_mail(REPORT.replace("failed", "delivered").encode()).bounce is None


GMAIL, OUTLOOK, ICLOUD = "imap.gmail.com", "outlook.office365.com", "imap.mail.me.com"
PASS = "dkim=pass header.d=example.org"


@pytest.mark.parametrize(
    ("host", "headers", "trusted"),
    [
        (GMAIL, ["mx.google.com; dkim=pass header.i=@example.org"], True),
        (GMAIL, ["mx.google.com; spf=pass (a; b) smtp.mailfrom=ann@example.org"], True),
        (GMAIL, ["mx.google.com; dkim=pass header.d=ample.org"], False),
        (GMAIL, ["mx.google.com; dkim=pass header.d=org"], False),
        (GMAIL, ["mx.google.com; spf=none", f"mx.google.com; {PASS}"], False),
        (GMAIL, [f'mx.google.com; spf=none smtp.mailfrom="; {PASS} "@other.example'], False),
        (GMAIL, [f"mx.google.com; spf=none (; {PASS} )"], False),
        (GMAIL, [f"mx.google.com; {PASS}; dmarc=fail header.from=example.org"], False),
        (GMAIL, [PASS], False),
        (OUTLOOK, ["spf=none; dmarc=pass action=none header.from=example.org;"], True),
        (ICLOUD, ["bimi.icloud.com; bimi=none", f"dkim-verifier.icloud.com; {PASS}"], True),
        (ICLOUD, ["a.icloud.com; dkim=none", f"a.icloud.com; {PASS}"], False),
        ("mail.example.org", [f"mail.example.org; {PASS}"], False),
        ("mail.example.org", [f"mx.google.com; {PASS}"], False),
    ],
)
def test_only_the_moderators_own_server_can_vouch(host, headers, trusted):
    settings = MailSettings("me@x.example", "me", Server("imaps", host, 993))
    read = mail(*(f"Authentication-Results: {each}" for each in headers))
    assert is_authenticated(read, settings) == trusted


def test_another_server_is_trusted_once_it_is_named():
    settings = MailSettings("me@x.example", "me", authserv_id="MX.x.example")
    assert is_authenticated(mail(f"Authentication-Results: mx.x.example; {PASS}"), settings)


def test_flowed_text_is_unwrapped_but_never_into_a_quote():
    body = "prefer painting, \r\n20k \r\n> aim \r\n> Bob\r\n-- \r\nAnn"
    read = mail("Content-Type: text/plain; format=flowed", body=body)
    assert (read.typed, read.discarded) == ("prefer painting, 20k", "> aim Bob\n-- \nAnn")


def test_html_is_used_where_plain_text_hides_something():
    assert both("duck\nstand", "<s>duck</s><br>stand").typed == "~~duck~~\nstand"
    assert both("duck\nstand", "<blockquote>duck</blockquote>stand").typed == "stand"
    assert both("stand", "<p>other</p>").typed == "stand"


def test_attachments_and_enclosed_mail_are_not_read():
    body = (
        "--b\n\nstand\n--b\nContent-Disposition: attachment\n\nduck\n"
        "--b\nContent-Type: message/rfc822\n\nSubject: x\n\nduck\n--b--"
    )
    assert mail("Content-Type: multipart/mixed; boundary=b", body=body).typed == "stand"


@pytest.mark.parametrize(
    ("kind", "piece", "times", "words"),
    [
        ("multipart/mixed; boundary=b", "--b\n\n", 100, "50 parts"),
        ("text/plain", "\n", 100_001, "lines"),
        ("text/plain", "a", 500_001, "characters"),
        ("text/html", "<div>", 300, "nested"),
        ("text/html", "<a ", 30_000, "tags"),
    ],
)
def test_mail_past_a_limit_says_so(kind, piece, times, words):
    read = mail(f"Content-Type: {kind}", body=piece * times)
    assert words in read.problem
    assert (read.sender, read.typed) == ("ann@example.org", "")


def test_damaged_mail_never_raises():
    chance = random.Random(4)
    pieces = [b"\xff", b"\0", b"\n", b"\r", b'"', b"(", b"<", b";", b"=?utf-8?b?x?=", b"*0*=", b"'"]
    pieces += [b"\nContent-Transfer-Encoding: base64\n", b"; charset*=\xff'x'%00", b"=?x*\xff?q??="]
    person = "Subject: x\nFrom: a@b.example\n" + REPORT.split("\n", 1)[1].replace("report", "mixed")
    samples = [REPORT, person.replace("message/delivery-status", "text/html")]
    for _ in range(600):
        raw = bytearray(chance.choice(samples).encode())
        for _ in range(chance.randint(1, 8)):
            at = chance.randrange(len(raw))
            raw[at : at + chance.randint(0, 3)] = chance.choice(pieces)
        read = read_mail(bytes(raw))
        assert (read.identity + read.subject + read.typed + read.discarded).encode()
