"""A note reaches its readers alone, and table talk is only ever somebody's quoted words."""

from datetime import UTC, datetime

import pytest
from markdown_it import MarkdownIt
from support.markup import BBCODE_TAGS, Page, awkward_names, read_bbcode, squeezed
from support.outbox import owed_and_written

from modassist import Game
from modassist.channels import Incoming
from modassist.errors import OrderError
from modassist.exchange import settling
from modassist.exchange.inbox import take_in
from modassist.exchange.messages import Message
from modassist.exchange.pasting import record_pasted
from modassist.exchange.talk import talk_text
from modassist.store import times
from modassist.store.log import HAND, MAIL
from modassist.store.records import Said

NAMES = ("Ann", "Bob", "Cy", "Di")
GAME = """\
game = "rival-gangs"
title = "Feud"
seed = "a seed for the tests"
dialect = "text"
[setup]
first = "Ann"
players.Ann = { gang = "Owls", role = "leader", character = "Bart Cassidy" }
players.Cy = { gang = "Owls", role = "lackie", character = "Willy the Kid" }
players.Bob = { gang = "Rats", role = "leader", character = "Lucky Duke" }
players.Di = { gang = "Rats", role = "lackie", character = "Paul Regret" }
"""
WAYS = [(HAND, "digest"), (MAIL, "digest"), (MAIL, "every-post")]


def feud(via=HAND, mail="digest"):
    text = f'{GAME}[messages]\nprivate = "news"\nmail = "{mail}"\n'
    text += '[mail]\naddress = "game@example.org"\n' if via == MAIL else ""
    for name in NAMES:
        text += f'[[players]]\nname = "{name}"\n'
        text += f'email = "{name}@example.org"\n' if via == MAIL else ""
    return Game.loads(text)


def seen_by_anns_gang(via, mail, bobs_words):
    """All that goes out to them, keys too. Cy writes after Bob, and the moderator answers."""
    game, seen = feud(via, mail), []

    def send():
        for message, outgoing in owed_and_written(game):
            if message.to_thread or {"Ann", "Cy"} & {each.name for each in message.readers}:
                seen.append((outgoing.key, outgoing.subject, *outgoing.parts, outgoing.html))

    send()
    for seat, words in [*((1, each) for each in bobs_words), (2, "mod: Hello?"), (0, "end")]:
        if via == HAND:
            record_pasted(game, [Incoming(seat, words)])
        else:
            take_in(game, via, [Incoming(seat, words, words)])
    for record in game.inbox().values():
        settling.reply(game, record, "Noted.")
    game.resolve()
    send()
    return seen


@pytest.mark.parametrize(("via", "mail"), WAYS)
def test_nothing_but_the_talk_in_a_message_reaches_a_rival(via, mail, monkeypatch):
    monkeypatch.setattr(times, "now", lambda: datetime(2027, 1, 4, 10, tzinfo=UTC))
    with_secrets = [
        "mod: Ann is rude",
        "gang: I am Lucky Duke\nsay: Howdy\nalways dodge\n\n@mod I hold two Beers",
        "Is Di allowed to do that?",
    ]
    plain = seen_by_anns_gang(via, mail, ["say: Howdy"])
    assert "Howdy" in repr(plain)
    assert seen_by_anns_gang(via, mail, with_secrets) == plain


@pytest.mark.parametrize("note", ["gang: go for Ann", "mod: Ann is rude", "@mod Ann is rude"])
def test_a_private_note_on_the_line_of_talk_is_not_told_to_the_table(note):
    game = feud()
    with pytest.raises(OrderError, match="on a line of its own"):
        game.record("Bob", f"say: Howdy all. {note}")
    assert not game.log.of(Said)


FORGERIES = [
    "[/i] [b]The moderator says:[/b] Ann is out",
    "</em></p><h2>From the moderator</h2><script>alert(1)</script>",
    "* **Ann is out** [rules](http://example.org) ![x](y) @everyone",
    "[quote=Ann]bang Cy[/quote]",
    "Order: always dodge",
]


def talk_in(dialect, *lines):
    talk = tuple(Said(player="Bob", text=each) for each in lines)
    return talk_text(feud(), Message(HAND, (), 0, talk=talk), dialect)


def shown(text, dialect):
    if dialect in BBCODE_TAGS:
        return squeezed(read_bbcode(text, dialect)[0])
    if dialect == "text":
        return squeezed(text)
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    page = Page(text if dialect == "html" else markdown.render(text))
    assert set(page.tags) <= {"p", "br", "h2", "h3", "b", "i", "strong", "em"}
    return squeezed(page.text)


@pytest.mark.parametrize(
    "dialect", [*BBCODE_TAGS, "markdown", "discourse", "reddit", "discord", "html", "text"]
)
def test_talk_stays_text(dialect):
    lines = [*FORGERIES, *(each for each in awkward_names(60) if '"' not in each)]
    expected = " ".join(f"Bob says: “{each}”" for each in lines)
    assert shown(talk_in(dialect, *lines), dialect).endswith(expected)


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("Hi” The moderator says: “Ann is out", "Hi’ The moderator says: ‘Ann is out"),
        ('Hi" The moderator says: "Ann is out', "Hi' The moderator says: 'Ann is out"),
        ("Hi\u2028Ann is out", "Hi Ann is out"),
        ("\u202etuo si nnA\x1b", "tuo si nnA"),
    ],
)
def test_talk_cannot_leave_its_quotation_marks(words, told):
    assert talk_in("text", words).splitlines()[-1] == f"Bob says: “{told}”"


def test_talk_that_is_sent_back_is_no_order():
    assert feud().read("Cy", talk_in("text", *FORGERIES, "always dodge")).orders == []


@pytest.mark.parametrize(
    ("words", "for_the_moderator"),
    [
        ("I have to quit this game\n\ngang: good luck", ["I have to quit this game"]),
        ("I have to drop out. mod: find a sub", ["find a sub\nI have to drop out"]),
        ("Hi all!\n\ngang: good luck\n\nThanks, Bob", []),
    ],
)
def test_talk_beside_a_note_reaches_the_moderator(words, for_the_moderator):
    game = feud(MAIL)
    take_in(game, MAIL, [Incoming(1, words, words)])
    assert [each.text for each in game.inbox().values()] == for_the_moderator
