"""Makes the files in this folder. It runs against the first release, and never in the suite.

Copy it into tests/mail of a checkout of commit dfe7e0f, and there run

    FREEZE_TO=THIS_FOLDER pytest tests/mail/freeze.py

Each game is stopped in mid-step. Its .json has the mail so far, and what the release then sent.
"""

import json
import os
import re
from pathlib import Path

import pytest
from support.cli import run
from support.heist import AIMS
from support.mail_games import address_of
from support.terminal import ENTER, Terminal
from typer.main import get_command

from modassist.cli.app import build_app

HERE = Path(os.environ.get("FREEZE_TO", "."))
FEUD = """\
first = "Ann"
players.Ann = { gang = "Owls", role = "leader", character = "Bart Cassidy", hand = ["BANG!"] }
players.Cy = { gang = "Owls", role = "lackie", character = "Willy the Kid", hand = ["Beer"] }
players.Bob = { gang = "Rats", role = "leader", character = "Jesse Jones", hand = ["BANG!"] }
players.Di = { gang = "Rats", role = "lackie", character = "Paul Regret", hand = ["Beer"] }
"""
pytestmark = pytest.mark.parametrize("imap", ["pymap"], indirect=True)


def store(name, value):
    (HERE / name).write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", "utf-8")


def headers(mails):
    return [{key: str(mail[key]) for key in ("To", "Subject", "Message-ID")} for mail in mails]


def freeze(name, table, orders):
    """`orders` are what the players could send next."""
    table.smtp.refusals.clear()
    text = table.path.read_text("utf-8")
    text = re.sub(r"(?m)^(user|imap|smtp|ca_file|folder) = '.*\n", "", text)
    (HERE / "mid_step" / f"{name}.toml").write_text(text, "utf-8")
    sent, held = table.smtp.messages, table.held
    mailbox = [each[b"BODY[]"].decode() for each in table.imap.contents("BODY.PEEK[]")]
    printed = table.run("send", "--done").out
    facts = {"mailbox": mailbox, "sent": headers(sent), "held": held, "orders": orders}
    facts["then_mailed"] = headers(table.smtp.messages[len(sent) :])
    facts["then_pasted"] = re.findall(r"(?m)^===== .*?: (.*) =====$", printed)
    store(f"mid_step/{name}.json", facts)


def reply(table, name, text, **more):
    """Without the long quote."""
    to = table.mails(name)[-1]
    table.write(name, text, f"Re: {to['Subject']}", In_Reply_To=to["Message-ID"], **more)


def refuse(table, *names):
    table.smtp.refusals |= {address_of(name): "450 Try later" for name in names}


def test_by_hand(mail_game, tmp_path_factory):
    table = mail_game(game="rival-gangs", setup=FEUD, by_mail=())
    table.path.write_text(table.path.read_text("utf-8").partition("[mail]")[0], "utf-8")
    table.run("send", "--done")
    table.run("record", "Ann", "play BANG! at Bob")
    table.run("resolve")
    table.run("send", "--done")
    table.run("record", "Bob", "pass")
    table.run("resolve")
    table.run("send", "--done")
    table.run("undo")
    table.run("resolve")
    table.run("record", "Ann", "end")
    table.run("resolve")
    table.run("record", "Cy", "gang: watch Bob")
    desk = Terminal(tmp_path_factory.mktemp("terminal"), "send", table.path)
    desk.wait()
    desk.press("s")
    desk.press(ENTER)
    desk.press("q")
    desk.exit_status()
    freeze("by-hand", table, {"Bob": "draw deck"})


def test_by_mail(mail_game):
    table = mail_game()
    table.run("send")
    for name, aim in AIMS.items():
        reply(table, name, aim)
    table.run("fetch")
    table.run("resolve")
    refuse(table, "Di")
    table.run("send", code=1)
    reply(table, "Cy", "stand")
    reply(table, "Bob", "status")
    table.write("Bob", "hide", "Friday heist")
    refuse(table, "Bob", "Cy")
    table.run("fetch", code=None)
    table.run("amend", "Cy", "aim Ann click")
    freeze("by-mail", table, {"Ann": "pass"})


def test_mixed(mail_game):
    table = mail_game(game="rival-gangs", setup=FEUD, by_mail=("Ann", "Bob", "Cy"))
    table.run("send", "--done")
    table.play({"Ann": "end"})
    table.run("send", "--done")
    table.play({"Bob": "draw deck"})
    table.run("record", "Bob", "play BANG! at Ann")
    table.run("resolve")
    refuse(table, "Cy")
    table.run("send", "--done", code=1)
    reply(table, "Ann", "gang: cover me")
    reply(table, "Bob", "gang: nearly there")
    refuse(table, "Ann")
    table.run("fetch", code=None)
    freeze("mixed", table, {"Ann": "pass"})


def test_commands(imap):
    def forms(command, path):
        options = (each for each in command.params if each.param_type_name == "option")
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        flags = {
            spelling: "flag" if each.is_flag else "value"
            for each in options
            for spelling in (*each.opts, *each.secondary_opts)
        }
        yield path, {"arguments": len(arguments), "options": flags}
        for name, each in getattr(command, "commands", {}).items():
            yield from forms(each, f"{path} {name}".strip())

    assert run("--version").out
    store("commands.json", dict(forms(get_command(build_app()), "")))
