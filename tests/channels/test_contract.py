"""What the exchange may expect of any channel.

To add a channel, write a fixture that gives its `Ends`, and name it in `CHANNELS`.
"""

import inspect
import re
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

import pytest
from support.forums.games import STAND_INS, ForumGame, clock, game_text, stand_in  # noqa: F401
from support.forums.real import RealBoard, on_a_real_forum
from support.forums.server import HANDLES
from support.heist import HEIST
from support.mail_games import address_of, text_of

from modassist import Game
from modassist.channels import Channel, OneMessageError, Outgoing, Proof, Sender, SkippedError
from modassist.channels.forums.account import PASSWORD_VARIABLE
from modassist.channels.forums.which_game import REF
from modassist.channels.manual.channel import ClipboardSender, KeyChoice
from modassist.exchange.connections import Connections
from modassist.exchange.delivery import deliver
from modassist.exchange.inbox import take_in
from modassist.exchange.outbox import owed

CHANNELS = [
    "by_mail",
    "by_clipboard",
    *(f"by_forum {kind}" for kind in STAND_INS),
    pytest.param("by_forum real", marks=[pytest.mark.external, on_a_real_forum]),
]


class Ends(NamedTuple):
    """A channel for a game of Ann, Bob, Cy and Di, and the world at its other end."""

    game: Game
    channel: Sender
    arrived: Callable[[str], list[tuple[str, str]]]
    """The subject and text of each private message that this player has had."""
    write: Callable[[str, str], None] | None
    """This player sends this text, after they have had a message. None if nothing is fetched."""
    refuse: Callable[[set[str]], None]
    """From now on, messages to just these players do not get through."""


@pytest.fixture
def by_mail(mail_game, smtp, plain_mail):
    table = mail_game()

    def refuse(names):
        smtp.refusals = dict.fromkeys(map(address_of, names), "550 No such user")

    def arrived(name):
        return [(mail["Subject"], text_of(mail)) for mail in table.mails(name)]

    with closing(Connections()) as connections:
        (channel,) = connections.channels_of(table.game)
        yield Ends(table.game, channel, arrived, table.reply, refuse)


@pytest.fixture
def by_clipboard(folder, clipboard):
    (folder / "heist.toml").write_text(HEIST, encoding="utf-8")
    game, pasted, refused = Game.load("heist.toml"), [], set()

    def ask(offer):
        names = [seat.name for seat in offer.message.readers]
        if refused.intersection(names):
            return KeyChoice.SKIP
        pasted.extend((name, offer.message.subject, clipboard.text) for name in names)
        return KeyChoice.PASTED

    def refuse(names):
        refused.clear()
        refused.update(names)

    return Ends(
        game,
        ClipboardSender("text", None, ask),
        lambda name: [(subject, text) for to, subject, text in pasted if to == name],
        None,
        refuse,
    )


@pytest.fixture
def by_forum(request, folder, monkeypatch):
    kind = request.node.callspec.params["ends"].split()[1]
    if kind == "real":
        request.addfinalizer((forum := RealBoard()).close)
        monkeypatch.setenv(PASSWORD_VARIABLE, forum.secret)
        table = forum.new_game(folder)
    else:
        forum = request.getfixturevalue("stand_in")(kind)
        (folder / "heist.toml").write_text(game_text(forum), encoding="utf-8")
        table = ForumGame(folder / "heist.toml", forum)

    def refuse(names):
        if kind == "real":
            pytest.skip("a real forum cannot be told to refuse")
        forum.refused = {HANDLES[name] for name in names}

    def without_ref(text):
        return re.sub(rf"\s*(\[|-# |<!-- ){REF.pattern}.*", "", text)

    def arrived(name):
        """A chat has no subjects, and Discourse has one for all of a player's messages."""
        subject = f"For {name}" if kind in ("discord", "discourse") else ""
        return [
            (subject or without_ref(each.subject), f"{without_ref(each.text).strip()}\n")
            for each in table.messages(name)
        ]

    with closing(Connections()) as connections:
        (channel,) = connections.channels_of(table.game)
        yield Ends(table.game, channel, arrived, table.reply, refuse)


@pytest.fixture(params=CHANNELS)
def ends(request, imap):
    """`imap` is named here because pytest cannot look up a fixture with parameters later."""
    return request.getfixturevalue(request.param.split()[0])


def send_all(ends):
    return list(deliver(Game.load(ends.game.path), ends.channel))


def letter(ends, name, key="a-key"):
    seat = ends.game.seats[ends.game.player(name).seat]
    return Outgoing(key, [seat], f"For {name}", [f"Zoë has 6♥, {name}.\n.\nFrom me\n"])


def test_it_has_the_shape_of_a_channel(ends):
    for name, method in inspect.getmembers(Channel if ends.write else Sender, inspect.isfunction):
        if not name.startswith("_"):
            wanted = list(inspect.signature(method).parameters)[1:]
            assert list(inspect.signature(getattr(ends.channel, name)).parameters) == wanted
    assert {ends.game.route(player) for player in ends.game.players} == {ends.channel.name}
    assert ends.game.post(dialect=ends.channel.dialect)


def test_a_message_reaches_its_reader_alone_and_whole(ends):
    message, ids = letter(ends, "Ann"), []
    for each in (message, letter(ends, "Cy", "another-key"), message):
        with closing(ends.channel):
            ends.channel.open(1)
            ids.append(ends.channel.send(each))
    assert ends.arrived("Ann")[0] == (message.subject, message.parts[0])
    assert ends.arrived("Bob") == []
    assert ids[0] == ids[2] != ids[1], "a second copy must be known by its id"


def test_a_message_that_does_not_get_through_raises_and_spoils_no_other(ends):
    ends.refuse({"Ann"})
    with closing(ends.channel):
        ends.channel.open(2)
        with pytest.raises((OneMessageError, SkippedError)):
            ends.channel.send(letter(ends, "Ann"))
        assert ends.channel.send(letter(ends, "Bob", "another-key"))
    assert (len(ends.arrived("Ann")), len(ends.arrived("Bob"))) == (0, 1)


def test_only_what_was_delivered_is_ticked_off_and_nothing_goes_twice(ends):
    ends.refuse({"Bob"})
    send_all(ends)
    assert [each.readers[0].name for each in owed(Game.load(ends.game.path))] == ["Bob"]
    ends.refuse(set())
    assert len(send_all(ends)) == 1
    assert send_all(ends) == []
    assert [len(ends.arrived(seat.name)) for seat in ends.game.seats] == [1, 1, 1, 1]


@pytest.mark.parametrize("ends", [e for e in CHANNELS if e != "by_clipboard"], indirect=True)
def test_what_a_player_writes_is_fetched_once_with_its_sender(ends):
    send_all(ends)
    nothing, start = ends.channel.fetch("")
    assert nothing == []
    ends.write("Bob", "aim Cy bang")
    (message,), cursor = ends.channel.fetch(start)
    assert (message.seat, message.text.strip(), message.proof) == (1, "aim Cy bang", Proof.PROVEN)
    assert ends.channel.fetch(cursor) == ([], cursor)
    assert ends.channel.wait(0) is False
    assert ends.channel.fetch(start)[0] == [message], "a cursor that was not saved loses nothing"
    game = Game.load(ends.game.path)
    take_in(game, ends.channel.name, [message])
    assert game.orders_of(game.player("Bob")) == ["aim Cy bang"]
