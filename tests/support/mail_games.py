"""A game that is played by mail against the test servers, and players who write to it."""

import itertools
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.policy import SMTP

import pytest
from support.cli import run
from support.heist import AIMS
from support.mail_servers import ADDRESS, mail_table

from modassist import Game

__all__ = ["heist", "mail_game"]

NAMES = ("Ann", "Bob", "Cy", "Di")
HEIST_SETUP = """\
godfather = "Ann"
loot = ["20k", "10k", "5k", "painting", "painting", "diamond-10k", "clip", "first-aid"]
"""
_UNFOLDED = SMTP.clone(max_line_length=998)
_ids = itertools.count()


def address_of(name):
    return f"{name.lower()}@players.example"


def text_of(mail):
    return mail.get_body(("plain",)).get_content().replace("\r\n", "\n")


def game_text(game="cash-n-guns", setup=HEIST_SETUP, title="Friday heist", by_mail=NAMES, more=""):
    players = "".join(
        f'[[players]]\nname = "{name}"\n'
        + (f'email = "{address_of(name)}"\n' if name in by_mail else "")
        for name in NAMES
    )
    top = f'game = "{game}"\ntitle = "{title}"\nseed = "a seed for the tests"\ndialect = "text"\n'
    return f"{top}\n[setup]\n{setup}\n{players}\n{more}\n"


def written(name, text, subject="", **headers):
    """A mail from a player. A header given as None is left out."""
    mail = EmailMessage(_UNFOLDED)
    usual = {"From": f"{name} <{address_of(name)}>", "To": ADDRESS, "Subject": subject}
    usual["Message-ID"] = f"<{next(_ids)}@players.example>"
    given = {key.replace("_", "-"): value for key, value in headers.items()}
    for key, value in (usual | given).items():
        if value is not None:
            mail[key] = value
    mail.set_content(text)
    return mail


def bounce_of(table, name):
    """A report on the player's newest mail. As some servers do, it repeats the Message-ID."""
    mail = table.mails(name)[-1]
    report = (
        f"From: MAILER-DAEMON@example.org\r\nTo: {ADDRESS}\r\nSubject: Undelivered\r\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\r\n\r\n'
        "--b\r\nContent-Type: message/delivery-status\r\n\r\nReporting-MTA: dns; mx\r\n\r\n"
        f"Final-Recipient: rfc822; {address_of(name)}\r\nAction: failed\r\n"
        f"Diagnostic-Code: smtp; 550 {mail['Message-ID']} is refused\r\n\r\n"
        "--b\r\nContent-Type: message/rfc822\r\n\r\n"
    )
    return report.encode() + mail.as_bytes(policy=_UNFOLDED) + b"\r\n--b--\r\n"


class MailGame:
    def __init__(self, path, imap, smtp):
        self.path, self.imap, self.smtp = path, imap, smtp

    def run(self, command, *more, **options):
        return run(*command.split(), self.path, *more, **options)

    @property
    def game(self):
        return Game.load(self.path)

    @property
    def held(self):
        return [(each.player, each.reason) for each in self.game.log.held().values()]

    def orders(self, name):
        game = self.game
        return [order.text for order in game.book.orders[game.player(name)]]

    def mails(self, name, containing=""):
        mine = (each for each in self.smtp.envelopes if each.rcpt_tos == [address_of(name)])
        wanted = (each.content for each in mine if containing.encode() in each.content)
        return [message_from_bytes(each, policy=policy.default) for each in wanted]

    def last(self, name):
        return text_of(self.mails(name)[-1])

    def answer(self, name, text, to=None, **headers):
        """A reply as a phone makes it, to the player's newest mail unless told otherwise."""
        to = to or self.mails(name)[-1]
        quote = "".join(f"> {line}\n" for line in text_of(to).splitlines())
        body = f"{text}\n\nOn Mon, 4 Jan 2027 at 10:00, Heist <{ADDRESS}> wrote:\n{quote}"
        thread = f"{to['References'] or ''} {to['Message-ID']}".strip()
        usual = {"Subject": f"Re: {to['Subject']}", "In_Reply_To": to["Message-ID"]}
        return written(name, body, **(usual | {"References": thread} | headers))

    def reply(self, name, text, to=None, arrived=None, **headers):
        mail = self.answer(name, text, to, **headers)
        self.imap.append(mail.as_bytes(), arrived)
        return mail

    def write(self, name, text, subject="", **headers):
        self.imap.append(written(name, text, subject, **headers).as_bytes())

    def play(self, orders):
        """One step by the moderator's own hand, mailed to everybody."""
        for name, order in orders.items():
            self.run("record", name, order)
        self.run("resolve")
        self.run("send")

    def reach_the_loot(self):
        self.play(AIMS | {"Ann": "aim Bob click; pass"})
        self.play(dict.fromkeys(NAMES, "stand"))


@pytest.fixture
def mail_game(account, imap, smtp, folder, certificates, monkeypatch):
    """Call it with the arguments of `game_text`. `through` names other servers, such as proxies."""
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates.ca_file))  # the system's are slow to load

    def make(file="friday.toml", through=(), settings=(), **changes):
        reader, sender = through or (imap, smtp)
        mailbox = account(reader, sender, folder=imap.folder, **dict(settings)).settings
        (folder / file).write_text(game_text(**changes) + mail_table(mailbox), encoding="utf-8")
        return MailGame(folder / file, imap, smtp)

    return make


@pytest.fixture
def heist(mail_game):
    """Cash 'n Guns, with the opening mails sent."""
    table = mail_game()
    table.run("send")
    return table
