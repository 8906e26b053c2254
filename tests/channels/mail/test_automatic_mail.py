"""Reactions, delivery notices and automatic replies. The samples are model-written."""

from base64 import b64encode

import pytest
from support.mail_games import address_of, written
from support.mail_servers import ADDRESS

from modassist.channels.mail.parse import read_mail

DI = address_of("Di")
PICTURE = '<img alt="like" src="https://outlook-1.cdn.office.net/assets/reaction/like.png">'
QUOTE = f"\n{'_' * 32}\nFrom: Heist <{ADDRESS}>\nSent: 4 January 2027 10:00\nTo: Ann\nSubject: x\n"


def test_a_gmail_reaction_is_no_order(heist):
    mail = heist.answer("Ann", "💥 Bob\naim Bob bang")
    mail.add_alternative('{"emoji": "💥", "version": 1}', "vnd.google.email-reaction+json")
    heist.imap.append(mail.as_bytes())
    assert "emoji reaction" in heist.run("fetch").out
    (ours,) = heist.mails("Ann")
    assert (heist.orders("Ann"), heist.held, ours["x-ms-reactions"]) == ([], [], "disallow")


@pytest.mark.parametrize("plain", [True, False])
@pytest.mark.parametrize("words", ["reacted to your message:", "a réagi à votre message :"])
def test_an_outlook_reaction_is_known_in_any_language(words, plain):
    mail = written("Ann", f"[like]  Ann Lee {words}{QUOTE}" if plain else "")
    html = f"<table><tr><td>{PICTURE}</td><td><b>Ann Lee</b> {words}</td></tr></table>"
    mail.add_alternative(html, "html")
    assert read_mail(mail.as_bytes()).automatic == "reaction"


def test_a_standard_reaction_is_no_text_and_a_typed_emoji_is():
    mail = written("Ann", "🍺")
    assert read_mail(mail.as_bytes()).typed == "🍺"
    mail["Content-Disposition"] = "reaction"
    assert read_mail(mail.as_bytes()).automatic == "reaction"


def test_a_reply_that_quotes_a_reaction_is_read():
    mail = written("Ann", "stand\n> [like] Ann reacted to your message:")
    mail.add_alternative(f"stand<blockquote>{PICTURE}</blockquote>", "html")
    assert read_mail(mail.as_bytes()).typed == "stand"


def notice(subject, text, status="", kind="delivery-status", sender="MAILER-DAEMON@mx.example"):
    top = f"Return-Path: <>\nFrom: {sender}\nTo: {ADDRESS}\nSubject: {subject}\n"
    if status:
        top += "Content-Type: multipart/report; boundary=b\n"
        text = f"--b\n\n{text}\n--b\nContent-Type: message/{kind}\n{status}\n--b--"
    return f"{top}\n{text}\n".replace("\n", "\r\n").encode()


STATUS = f"\nReporting-MTA: dns; mx\n\nFinal-Recipient: rfc822; {DI}\nAction: delayed\n"
ENCODED = f"Content-Transfer-Encoding: base64\n\n{b64encode(STATUS.encode()).decode()}"
DELAYS = [
    notice("Notice", "Sorry.", STATUS),
    notice("Notice", "Sorry.", STATUS, "global-delivery-status"),
    notice("Notice", "Sorry.", ENCODED, "global-delivery-status"),
    notice("Delayed Mail", "Sorry.", STATUS.replace("Action: delayed", "Status: 4.4.1")),
    notice("Warning: message delayed 24 hours", f"To {DI}. In the end it will give up."),
    notice("Notice", f"Trouble with {DI}. We will retry, and say if it fails permanently."),
]
FAILURES = [
    notice("failure notice", f"This is a permanent error; I've given up.\n\n<{DI}>:\nNo mailbox."),
    notice("Notice", f"Ask postmaster@mx.example. Not delivered to {DI.upper()}."),
    notice("Undeliverable: [aaaaaaaaaaaa.0] Delayed heist", f"{DI} wasn't found."),
    notice("Undeliverable", f"{DI} is unknown.", sender="noreply@mx.example"),
    notice("Notice", f"{DI} has been delayed for five days. Giving up."),
    notice("Notice", f"{DI} is unknown.\n\nReceived: by mx\nTo: x\n\nAnn will retry."),
]


@pytest.mark.parametrize(
    ("raw", "said"),
    [(each, "is delayed") for each in DELAYS] + [(each, "BOUNCED") for each in FAILURES],
    ids=range(len(DELAYS + FAILURES)),
)
def test_a_notice_is_reported_as_what_it_is(heist, raw, said):
    heist.imap.append(raw)
    assert f"Di: the mail to {DI} {said}" in heist.run("fetch").out
    heist.run("send")
    assert len(heist.smtp.envelopes) == 4


def test_an_address_in_the_returned_mail_has_not_bounced(heist):
    heist.imap.append(notice("Notice", f"x@y.example is unknown.\n\nReceived: by mx\n\nAsk {DI}"))
    assert "No new mail" in heist.run("fetch").err


@pytest.mark.parametrize(
    ("prefix", "text"),
    [
        ("Automatic reply:", "Back soon."),
        ("Out of Office Re:", "Back soon."),
        ("Automatische Antwort:", "Bin bald wieder da."),
        ("Réponse automatique :", "Je reviens lundi."),
        ("Re:", "I am out of the\noffice until Monday."),
        ("Re:", "This is an automated message."),
    ],
)
def test_an_automatic_reply_without_its_header_gets_no_answer(heist, prefix, text):
    heist.reply("Ann", text, Subject=f"{prefix} {heist.mails('Ann')[0]['Subject']}")
    assert "automatic" in heist.run("fetch").out
    assert (len(heist.mails("Ann")), heist.orders("Ann"), heist.held) == (1, [], [])


def test_an_order_is_never_dropped_silently_for_looking_automatic(heist):
    heist.reply("Ann", "On holiday until Monday.\naim Bob bang")
    heist.reply("Bob", "aim Cy bang", Subject="Automatic reply: Friday heist")
    heist.reply("Cy", "I am out of the office today.\nbang Bobb")
    heist.write("Di", "aim Ann bang", "Friday heist", Precedence="bulk")
    assert "Di: mail passed over: it is automatic" in heist.run("fetch").out
    assert heist.held == [("Ann", "away"), ("Bob", "seems automatic"), ("Cy", "seems automatic")]
    heist.run("mail accept", "3")
    assert heist.game.missing() == ["Cy", "Di"]


def test_a_player_who_is_away_and_gives_an_order_gets_an_answer(heist):
    heist.reply("Ann", "I am out of the office today.\naim Bob bang")
    heist.run("fetch")
    assert len(heist.mails("Ann")) == 2


def test_a_games_title_makes_no_reply_automatic(mail_game):
    table = mail_game(title="Out of office")
    table.run("send")
    table.reply("Ann", "aim Bob bang")
    assert table.run("fetch").out == "Ann: order recorded.\n"
