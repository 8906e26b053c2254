import random
from email import message_from_bytes, policy

import pytest
from aiosmtpd.smtp import SMTP
from support.mail_servers import PASSWORD, free_port
from support.mail_smtp import MAIL, SmtpServer, logged_in, mail_to

from modassist.channels import OneMessageError, PngPicture
from modassist.channels.mail.compose import compose
from modassist.channels.mail.parse import read_mail
from modassist.channels.mail.passwords import PASSWORD_VARIABLE, store_command
from modassist.errors import DeliveryError


def composed(**changes):
    raw = compose(MAIL._replace(**changes), "heist@example.org")
    assert raw.isascii()
    assert max(map(len, raw.split(b"\r\n"))) < 998
    return message_from_bytes(raw, policy=policy.default)


@pytest.mark.parametrize("kind", ["smtp", "smtps"])
def test_a_mail_arrives_as_written(kind, request, account):
    server = request.getfixturevalue(kind)
    with logged_in(account(smtp=server)) as sender:
        sender.send(MAIL)
    assert server.envelopes[0].rcpt_tos == ["ann@example.org"]
    assert server.messages[0].get_content().splitlines() == MAIL.parts[0].splitlines()


@pytest.mark.parametrize(("excluded", "used"), [([], "PLAIN"), (["PLAIN"], "LOGIN")])
def test_a_password_may_have_any_letters(certificates, account, monkeypatch, excluded, used):
    tls = certificates.server
    with SmtpServer("smtp", free_port(), tls, auth_exclude_mechanism=excluded) as server:
        server.password = 'pä"ß 密码'
        monkeypatch.setenv(PASSWORD_VARIABLE, server.password)
        with logged_in(account(smtp=server)):
            pass
    assert server.logins == [used]


def test_xoauth2_takes_its_token_from_the_command(smtp, account, monkeypatch):
    monkeypatch.delenv(PASSWORD_VARIABLE)
    mine = account(smtp=smtp)
    store_command(mine.login_key, f"echo {PASSWORD}", oauth=True)
    with logged_in(mine):
        pass
    smtp.password = "renewed"
    with pytest.raises(DeliveryError, match="refused the password") as caught:
        logged_in(mine)
    assert not caught.value.retry
    assert smtp.logins == ["XOAUTH2"] * 2


def test_no_password_goes_to_an_unproven_server(smtp, smtps, account):
    with SmtpServer("smtp", free_port(), None, auth_require_tls=False) as bare:
        with pytest.raises(DeliveryError, match="no encryption"):
            logged_in(account(smtp=bare))
        for server in (smtp, smtps):
            with pytest.raises(DeliveryError, match="certificate"):
                logged_in(account(smtp=server, ca_file=None))
    assert bare.logins + smtp.logins + smtps.logins == []


@pytest.mark.parametrize(("answer", "retry"), [("550 No such user", False), ("452 Full", True)])
def test_one_refused_recipient_does_not_stop_the_others(smtp, account, answer, retry):
    smtp.refusals["ann@example.org"] = answer
    with logged_in(account(smtp=smtp)) as sender:
        with pytest.raises(OneMessageError, match=answer) as caught:
            sender.send(MAIL)
        sender.send(mail_to("zoë@bücher.example"))
    assert caught.value.retry == retry
    assert [each.rcpt_tos for each in smtp.envelopes] == [["zoë@xn--bcher-kva.example"]]


def test_a_mail_refused_before_its_text_does_not_stop_the_next(smtp, account, monkeypatch):
    take_text = SMTP.smtp_DATA

    async def put_ann_off(server, argument):
        if server.envelope.rcpt_tos == ["ann@example.org"]:
            return await server.push("451 Greylisted")
        return await take_text(server, argument)

    monkeypatch.setattr(SMTP, "smtp_DATA", put_ann_off)
    with logged_in(account(smtp=smtp)) as sender:
        with pytest.raises(OneMessageError, match="451 Greylisted"):
            sender.send(MAIL)
        sender.send(mail_to("bob@example.org"))
    assert [each.rcpt_tos for each in smtp.envelopes] == [["bob@example.org"]]


@pytest.mark.parametrize("answer", ["421 Closing", "550 5.4.5 Daily limit exceeded"])
def test_a_refusal_of_all_mail_is_not_blamed_on_the_recipient(smtp, account, answer):
    smtp.refusals["ann@example.org"] = answer
    with logged_in(account(smtp=smtp)) as sender, pytest.raises(DeliveryError) as caught:
        sender.send(MAIL)
    assert (type(caught.value), caught.value.retry) == (DeliveryError, True)


def test_a_cut_at_any_point_is_worth_a_retry(smtp, account, proxy):
    line = proxy(smtp.server)
    through = account(smtp=line.server)
    with logged_in(through) as sender:
        sender.send(MAIL)
        length = line.carried
    for point in [1, 2, 30, *random.Random(1).sample(range(length - 50), 15)]:
        line = proxy(smtp.server)
        through = account(smtp=line.server)
        line.cut_after(point)
        with pytest.raises(DeliveryError) as caught, logged_in(through) as sender:
            sender.send(MAIL)
        assert (type(caught.value), caught.value.retry) == (DeliveryError, True), point


@pytest.mark.parametrize(
    "text",
    ["a\r\nBcc: x@example.org", "=?utf-8?q?=0ABcc:_x?=", 'A "B", <c@d> \\', "Zoë\u2028é" * 9],
)
def test_users_text_stays_text_in_headers(text):
    message = composed(subject=text, readers=mail_to("ann@example.org", text).readers, title=text)
    assert message.keys() == composed().keys()
    assert message["Subject"] == " ".join(text.split())
    assert [each.addr_spec for each in message["To"].addresses] == ["ann@example.org"]


def test_an_address_cannot_add_a_header():
    with pytest.raises(OneMessageError, match="not an email address"):
        composed(readers=mail_to("ann@example.org\r\nSubject: x").readers)


def test_a_receipt_joins_the_thread():
    parent = f"<{'x' * 150}@outlook.example>"
    mail = MAIL._replace(answers=parent, follows=["first", "a\r\nb", "last"])
    earlier = [f"<{key}.modassist@example.org>" for key in ("first", "last")]
    raw = compose(mail, "heist@example.org")
    assert f"In-Reply-To: {parent}\r\n".encode() in raw
    assert read_mail(raw).references == (*earlier, parent)
    assert b"Auto-Submitted: auto-replied" in raw
    assert composed()["Auto-Submitted"] == "auto-generated"


def test_a_picture_is_inline_with_its_description():
    message = composed(html="<body><p>Hi</p></body>", picture=PngPicture(b"\x89PNG", 'Ann "2"'))
    _, text, related, html, image = message.walk()
    assert related.get_content_type() == "multipart/related"
    assert text.get_content().startswith("From Zoë")
    assert f'cid:{image["Content-ID"][1:-1]}" alt="Ann &quot;2&quot;"' in html.get_content()
    assert image.get_content() == b"\x89PNG"
