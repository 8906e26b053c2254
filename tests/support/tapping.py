"""Players who do nothing but tap the buttons in their mails."""

from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from support.mail_games import written

from modassist.channels.mail.identity import Identifier
from modassist.channels.mail.parse import read_mail
from modassist.exchange.connections import mail_info
from modassist.exchange.delivery import simulate_delivery
from modassist.exchange.inbox import take_in
from modassist.rules import find_ruleset
from modassist.simulate.traffic import deal


class Link(NamedTuple):
    label: str
    to: str
    subject: str
    body: str

    @property
    def order(self):
        return self.body.removeprefix("Order:").strip()

    @property
    def is_answer(self):
        return self.subject.endswith(".tap]")


class _Links(HTMLParser):
    def __init__(self):
        super().__init__()
        self.links, self.tags, self._inside = [], set(), False

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "a":
            url = urlsplit(dict(attributes)["href"])
            # A mail program takes a plus sign for itself, and not for a space.
            fields = parse_qsl(url.query.replace("+", "%2B"), strict_parsing=True)
            assert (url.scheme, [key for key, _ in fields]) == ("mailto", ["subject", "body"])
            self.links.append(Link("", unquote(url.path), *(value for _, value in fields)))
            self._inside = True

    def handle_endtag(self, tag):
        self._inside = self._inside and tag != "a"

    def handle_data(self, data):
        if self._inside:
            self.links[-1] = self.links[-1]._replace(label=self.links[-1].label + data)


def parsed(html):
    (parser := _Links()).feed(html)
    return parser


class Tappers:
    def __init__(self, name, names, seed="1", setup=None, **options):
        self.game = deal(find_ruleset(name), names, seed, options, setup, by_mail=True)
        self.mails = {}
        """Each player's newest."""
        self.send()

    def send(self):
        sent = list(simulate_delivery(self.game, "mail", "text"))
        self.mails |= {mail.readers[0].name: mail for mail in sent}
        return sent

    def links(self, name):
        return parsed(self.mails[name].html).links

    def link(self, name, order):
        return next(each for each in self.links(name) if each.order.startswith(order))

    def tap(self, name, link, signature="\nSent from my phone"):
        """Returns what the log says of it."""
        return self.write(name, link.body + signature, link.subject, link.to)

    def write(self, name, text, subject=None, to="moderator@example.org"):
        sender = self.game.seats[self.game.player(name).seat].email[0]
        mail = written("x", text, subject or self.mails[name].subject, From=sender, To=to)
        message = Identifier(mail_info(self.game)).incoming(read_mail(mail.as_bytes()))
        return take_in(self.game, "mail", [message])

    def play(self, **orders):
        for name, order in orders.items():
            self.game.record(name, order)
        self.game.resolve()
        return self.send()
