"""All that leaves the tool for a rival is the same, whether or not Bob is a hidden Jesse Jones.

Jesse's draw is a step of its own, which the twin game has not. So every number that counts steps
differs between the two, and none of them may get out.
"""

from datetime import UTC, datetime
from email import message_from_bytes, policy
from itertools import product
from pathlib import Path

import pytest
from support.cli import run
from support.outbox import owed_and_written
from support.slow import all_slow_but

from modassist import Game
from modassist.channels import Incoming
from modassist.channels.mail.compose import compose
from modassist.channels.reply_codes import codes_in_subject
from modassist.exchange import settling
from modassist.exchange.inbox import take_in
from modassist.exchange.reminders import remind
from modassist.store import times
from modassist.store.log import MAIL

NOW = datetime(2027, 1, 4, 10, tzinfo=UTC)
FILE, ADDRESS = Path("feud.toml"), "game@example.org"
NAMES, RIVALS = ("Ann", "Bob", "Cy", "Di"), {"Ann", "Cy"}
GAME = """\
game = "rival-gangs"
title = "Feud"
seed = "a seed for the tests"
dialect = "text"
deadlines = {{ length = "2 days" }}
forum = {{ kind = "phpbb", thread = "https://forum.example.org/viewtopic.php?t=2" }}
messages = {{ private = "{private}", mail = "{mail}" }}
{mailbox}
[setup]
first = "Ann"
players.Ann = {{ gang = "Owls", role = "leader", character = "Bart Cassidy", hand = ["Beer"] }}
players.Cy = {{ gang = "Owls", role = "lackie", character = "Willy the Kid", hand = ["Beer"] }}
players.Bob = {{ gang = "Rats", role = "leader", character = "{character}", hand = ["BANG!"] }}
players.Di = {{ gang = "Rats", role = "lackie", character = "Paul Regret", hand = ["Beer"] }}
"""
WAYS = {
    "digest": ("news", "digest", NAMES),
    "every-post": ("always", "every-post", NAMES),
    "news": ("news", "digest", ()),
    "always": ("always", "digest", ()),
    "mixed": ("news", "every-post", ("Ann", "Di")),
}


class Twin:
    """One of the two games, in the working folder. `seen` is all that the rivals can have."""

    def __init__(self, character, private, mail, by_mail):
        mailbox = f'mail = {{ address = "{ADDRESS}" }}' if by_mail else ""
        text = GAME.format(character=character, private=private, mail=mail, mailbox=mailbox)
        for name in NAMES:
            text += f'[[players]]\nname = "{name}"\n'
            text += f'email = "{name}@example.org"\n' if name in by_mail else ""
        FILE.write_text(text, encoding="utf-8")
        self.is_jesse, self.by_mail = character == "Jesse Jones", by_mail
        self.commitment = Game.load(FILE).replay.commitment
        self.seen, self.marks, self.written = [], {}, 0

    def see(self, what, text):
        """The hash of the deal differs, and hides the deal."""
        self.seen.append(f"{what}\n{text}".replace(self.commitment, "HASH"))

    def send(self):
        with Game.editing(FILE) as game:
            for message, outgoing in owed_and_written(game):
                names = [each.name for each in message.readers]
                if message.via == MAIL:
                    self.marks[names[0]] = next(codes_in_subject(outgoing.subject))
                if message.to_thread or RIVALS.intersection(names):
                    self.see(outgoing.label, self._whole(message, outgoing))

    def _whole(self, message, outgoing):
        if message.via != MAIL:
            return "\n".join([outgoing.key, outgoing.subject, *outgoing.parts])
        raw = compose(outgoing, ADDRESS)
        mail = message_from_bytes(raw, policy=policy.default)
        headers = [f"{key}: {value}" for key, value in mail.items() if key != "Content-Type"]
        return "\n".join([*headers, *outgoing.parts, outgoing.html, repr(outgoing.picture)])

    def write(self, name, text):
        with Game.editing(FILE) as game:
            if name in self.by_mail:
                self.written += name in RIVALS
                identity = f"{name}-{self.written}-{text}"
                mail = Incoming(NAMES.index(name), text, identity, code=self.marks[name])
                take_in(game, MAIL, [mail._replace(reference=f"<{self.written}@example.org>")])
            elif text != "status":
                game.record(name, text)

    def play(self, name, text):
        run("record", name, text)
        run("resolve")

    def draw_in_secret(self):
        if self.is_jesse:
            self.play("Bob", "draw deck")
            assert Game.load(FILE).narrator.is_silent(Game.load(FILE).number)

    def remind(self):
        with Game.editing(FILE) as game:
            self.see("reminder", remind(game).post)

    def look(self):
        """What the moderator may copy from the screen, or attach."""
        for command in ("post", "post --state", "log", "log --as Ann", "pm Ann", "pm Owls"):
            self.see(command, run(*command.split()).out)
        self.see("status", Game.load(FILE).status("Ann"))

    def list_files(self):
        self.see("picture", run("picture").out)
        for path in sorted(Path("feud").glob("p*/*")):
            if path.parent.name == "public" or path.stem.endswith((*RIVALS, "Owls")):
                self.see(path.as_posix(), path.read_bytes().decode(errors="replace"))


def a_turn_with_talk(twin):
    twin.write("Cy", "gang: before the draw")
    twin.send()
    twin.write("Cy", "gang: not yet passed on")
    twin.draw_in_secret()
    twin.write("Cy", "gang: after the draw")
    twin.write("Ann", "status")
    twin.write("Ann", "always dodge")
    twin.send()
    twin.remind()
    twin.send()
    twin.look()
    twin.play("Bob", "play BANG! at Ann")
    twin.send()
    twin.play("Bob", "end")
    twin.send()
    twin.remind()
    twin.send()
    twin.write("Cy", "end")
    twin.send()


def answering_across_the_draw(twin):
    twin.write("Cy", "always dodge?")
    twin.send()
    twin.draw_in_secret()
    twin.write("Cy", "yes")
    twin.write("Cy", "mod: is Bob asleep?")
    twin.send()
    with Game.editing(FILE) as game:
        assert [each.text for each in game.book.orders[game.player("Cy")]] == ["always dodge"]
        (note,) = (each for each in game.inbox().values() if each.player == "Cy")
        settling.reply(game, note, "Give him time.")
    twin.send()


def undoing_across_the_draw(twin):
    with Game.editing(FILE) as game:  # both in one step, which is not silent
        if twin.is_jesse:
            game.play("Bob", "draw deck")
        game.play("Bob", "play BANG! at Ann")
        game.resolve()
    twin.send()
    run("undo")
    twin.send()
    twin.draw_in_secret()
    twin.send()
    if twin.is_jesse:
        run("undo")
        twin.send()
        run("resolve")
    twin.play("Bob", "play BANG! at Cy")
    twin.send()
    run("amend", "Bob", "play BANG! at Ann")
    twin.send()
    run("undo")
    twin.send()
    run("redo")
    twin.send()
    twin.write("Ann", "pass")
    twin.send()


def seen_in_both(folder, monkeypatch, way, script):
    monkeypatch.setattr(times, "now", lambda: NOW)
    for character in ("Jesse Jones", "Lucky Duke"):
        (folder / character).mkdir()
        monkeypatch.chdir(folder / character)
        twin = Twin(character, *WAYS[way])
        twin.send()
        twin.play("Ann", "end")
        script(twin)
        yield twin.seen


ALL = list(product(WAYS, [a_turn_with_talk, undoing_across_the_draw]))
QUICK = [("mixed", a_turn_with_talk), ("digest", undoing_across_the_draw)]


def assert_same(jesse, other):
    for with_jesse, without in zip(jesse, other, strict=False):
        assert with_jesse == without
    assert len(jesse) == len(other) > 3


@pytest.mark.usefixtures("plain_mail")
@pytest.mark.parametrize(("way", "script"), all_slow_but(QUICK, ALL))
def test_a_rival_gets_the_same_messages(folder, monkeypatch, way, script):
    def then_look(twin):
        twin.send()
        script(twin)
        twin.look()

    assert_same(*seen_in_both(folder, monkeypatch, way, then_look))


@pytest.mark.usefixtures("plain_mail")
def test_a_yes_and_the_moderators_reply_are_the_same(folder, monkeypatch):
    assert_same(*seen_in_both(folder, monkeypatch, "digest", answering_across_the_draw))


def test_the_files_pictures_and_rehearsals_are_the_same(folder, monkeypatch):
    def rehearse(twin):
        printed = run("send", "--dry-run").out.replace("\n===== ", "\0").replace("\nTo: ", "\0")
        for piece in printed.split("\0"):
            if not any(name in piece.partition("\n")[0] for name in ("Bob", "Di", "Rats")):
                twin.see("--dry-run", piece.removeprefix("===== ").removeprefix("To: ").strip())

    def script(twin):
        twin.draw_in_secret()
        rehearse(twin)
        twin.list_files()
        twin.play("Bob", "play BANG! at Ann")
        rehearse(twin)
        twin.send()
        twin.list_files()

    assert_same(*seen_in_both(folder, monkeypatch, "mixed", script))
