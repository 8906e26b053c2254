import random
from email import message_from_bytes, policy

import pytest
from aiosmtpd.smtp import SMTP
from support.mail_servers import PASSWORD, free_port
from support.mail_smtp import SmtpServer

from modassist.channels import Picture
from modassist.channels.mail.compose import Letter, compose
from modassist.channels.mail.faults import MailError, OneMailError
from modassist.channels.mail.parse import read_mail
from modassist.channels.mail.passwords import PASSWORD_VARIABLE
from modassist.channels.mail.smtp import Outbox

MAIL = Letter("ann@example.org", "Heist", "From Zoë:\n.\nyour go\n", "<1@example.org>")


def composed(**changes):
    raw = compose(MAIL._replace(**changes), "heist@example.org")
    assert raw.isascii()
    assert max(map(len, raw.split(b"\r\n"))) < 998
    return message_from_bytes(raw, policy=policy.default)


@pytest.mark.parametrize("kind", ["smtp", "smtps"])
def test_a_mail_arrives_as_written(kind, request, account):
    server = request.getfixturevalue(kind)
    with Outbox(account(smtp=server)) as outbox:
        outbox.send(MAIL)
    assert server.envelopes[0].rcpt_tos == ["ann@example.org"]
    assert server.messages[0].get_content().splitlines() == MAIL.text.splitlines()


@pytest.mark.parametrize(("excluded", "used"), [([], "PLAIN"), (["PLAIN"], "LOGIN")])
def test_a_password_may_have_any_letters(certificates, account, monkeypatch, excluded, used):
    tls = certificates.server
    with SmtpServer("smtp", free_port(), tls, auth_exclude_mechanism=excluded) as server:
        server.password = 'pä"ß 密码'
        monkeypatch.setenv(PASSWORD_VARIABLE, server.password)
        Outbox(account(smtp=server)).close()
    assert server.logins == [used]


def test_xoauth2_takes_its_token_from_the_command(smtp, account, monkeypatch):
    monkeypatch.delenv(PASSWORD_VARIABLE)
    mine = account(smtp=smtp)
    mine.remember_command(f"echo {PASSWORD}", oauth=True)
    Outbox(mine).close()
    smtp.password = "renewed"
    with pytest.raises(MailError, match="refused the password") as caught:
        Outbox(mine)
    assert not caught.value.retry
    assert smtp.logins == ["XOAUTH2"] * 2


def test_no_password_goes_to_an_unproven_server(smtp, smtps, account):
    with SmtpServer("smtp", free_port(), None, auth_require_tls=False) as bare:
        with pytest.raises(MailError, match="no encryption"):
            Outbox(account(smtp=bare))
        for server in (smtp, smtps):
            with pytest.raises(MailError, match="certificate"):
                Outbox(account(smtp=server, ca_file=None))
    assert bare.logins + smtp.logins + smtps.logins == []


@pytest.mark.parametrize(("answer", "retry"), [("550 No such user", False), ("452 Full", True)])
def test_one_refused_recipient_does_not_stop_the_others(smtp, account, answer, retry):
    smtp.refusals["ann@example.org"] = answer
    with Outbox(account(smtp=smtp)) as outbox:
        with pytest.raises(OneMailError, match=answer) as caught:
            outbox.send(MAIL)
        outbox.send(MAIL._replace(to="zoë@bücher.example"))
    assert caught.value.retry == retry
    assert [each.rcpt_tos for each in smtp.envelopes] == [["zoë@xn--bcher-kva.example"]]


def test_a_mail_refused_before_its_text_does_not_stop_the_next(smtp, account, monkeypatch):
    take_text = SMTP.smtp_DATA

    async def put_ann_off(server, argument):
        if server.envelope.rcpt_tos == ["ann@example.org"]:
            return await server.push("451 Greylisted")
        return await take_text(server, argument)

    monkeypatch.setattr(SMTP, "smtp_DATA", put_ann_off)
    with Outbox(account(smtp=smtp)) as outbox:
        with pytest.raises(OneMailError, match="451 Greylisted"):
            outbox.send(MAIL)
        outbox.send(MAIL._replace(to="bob@example.org"))
    assert [each.rcpt_tos for each in smtp.envelopes] == [["bob@example.org"]]


@pytest.mark.parametrize("answer", ["421 Closing", "550 5.4.5 Daily limit exceeded"])
def test_a_refusal_of_all_mail_is_not_blamed_on_the_recipient(smtp, account, answer):
    smtp.refusals["ann@example.org"] = answer
    with Outbox(account(smtp=smtp)) as outbox, pytest.raises(MailError) as caught:
        outbox.send(MAIL)
    assert (type(caught.value), caught.value.retry) == (MailError, True)


def test_a_cut_at_any_point_is_worth_a_retry(smtp, account, proxy):
    line = proxy(smtp.server)
    through = account(smtp=line.server)
    with Outbox(through) as outbox:
        outbox.send(MAIL)
        length = line.carried
    for point in [1, 2, 30, *random.Random(1).sample(range(length - 50), 15)]:
        line = proxy(smtp.server)
        through = account(smtp=line.server)
        line.cut_after(point)
        with pytest.raises(MailError) as caught, Outbox(through) as outbox:
            outbox.send(MAIL)
        assert (type(caught.value), caught.value.retry) == (MailError, True), point


@pytest.mark.parametrize(
    "text",
    ["a\r\nBcc: x@example.org", "=?utf-8?q?=0ABcc:_x?=", 'A "B", <c@d> \\', "Zoë\u2028é" * 9],
)
def test_users_text_stays_text_in_headers(text):
    message = composed(subject=text, to_name=text, sender_name=text)
    assert message.keys() == composed().keys()
    assert message["Subject"] == " ".join(text.split())
    assert [each.addr_spec for each in message["To"].addresses] == ["ann@example.org"]


def test_an_address_cannot_add_a_header():
    with pytest.raises(OneMailError, match="not an email address"):
        composed(to="ann@example.org\r\nSubject: x")


def test_a_receipt_joins_the_thread():
    parent = f"<{'x' * 150}@outlook.example>"
    earlier = [f"<{number}@example.org>" for number in range(30)]
    mail = MAIL._replace(in_reply_to=parent, references=[*earlier, "<a\r\nb>"], receipt=True)
    raw = compose(mail, "heist@example.org")
    assert f"In-Reply-To: {parent}\r\n".encode() in raw
    assert read_mail(raw).references == (earlier[0], *earlier[-8:], parent)
    assert b"Auto-Submitted: auto-replied" in raw
    assert composed()["Auto-Submitted"] == "auto-generated"


def test_a_picture_is_inline_with_its_description():
    message = composed(html="<body><p>Hi</p></body>", picture=Picture(b"\x89PNG", 'Ann "2"'))
    _, text, related, html, image = message.walk()
    assert related.get_content_type() == "multipart/related"
    assert text.get_content().startswith("From Zoë")
    assert f'cid:{image["Content-ID"][1:-1]}" alt="Ann &quot;2&quot;"' in html.get_content()
    assert image.get_content() == b"\x89PNG"
