"""examples/lowball, found through its entry point, gets everything with no edit to modassist."""

import json
from pathlib import Path

import pytest
from support.cli import run
from support.lowball import EXAMPLE, lowball  # noqa: F401
from support.mail_games import *  # noqa: F403
from support.mail_servers import *  # noqa: F403

from modassist import Game
from modassist.cli.app import COMMANDS
from modassist.render.dialects import dialect_names

pytestmark = pytest.mark.usefixtures("lowball")

BIDS = {"Ann": "bid 1", "Bob": "I bid 1!", "Cy": "BID 2", "Di": "bid 5 please"}
NEED_A_SERVER = {"mail", "forum", "fetch", "watch"}


def deal():
    return run("new", "lowball", "bids.toml", *(f"-p{name}" for name in BIDS), "-dtext")


def paste():
    return "\n".join(map(": ".join, BIDS.items()))


def test_it_is_under_150_lines_with_its_templates():
    files = [path for kind in ("py", "j2", "toml") for path in EXAMPLE.rglob(f"*.{kind}")]
    own = [path for path in files if "build" not in path.relative_to(EXAMPLE).parts]
    assert 50 < sum(len(path.read_text("utf-8").splitlines()) for path in own) < 150


def test_every_command_works(folder):
    used = {"new"}

    def does(*arguments, **options):
        used.add(arguments[0])
        result = run(*arguments, **options)
        return result.out + result.err

    assert "Lowball" in deal().out
    assert "Ann" in does("remind")
    assert "Cy: bid 2" in does("record", stdin=paste())
    assert json.loads(run("status", "--json").out)["missing"] == []
    assert "Nothing waits" in does("inbox")
    assert "Cy takes the prize." in does("resolve")
    assert "Your prize is" in does("pm", "Cy")
    assert "Your prize is" not in does("post") + does("pm", "Ann") + does("status")
    assert "Your prize is" in does("log", "--as", "Cy")
    assert "Cy" in does("send", "--dry-run")
    does("preview", "--no-open")
    assert "Cy" in next(folder.glob("bids/private/*.html")).read_text("utf-8")
    assert "no picture" in does("picture", code=1)
    does("undo")
    assert Game.load("bids.toml").number == 0
    does("redo")
    does("amend", "Bob", "bid 3")
    assert "Ann takes the prize." in does("post")
    does("rename", "Di", "Dee")
    does("replace", "Bob", "Eve")
    does("rule", "autopilot Eve")
    assert list(Game.load("bids.toml").status()["players"]) == ["Ann", "Eve", "Cy", "Dee"]
    older = Path("bids.toml").read_bytes()
    does("resolve", "--defaults")
    Path("bids.toml").write_bytes(older)
    does("restore")
    does("resolve", "--defaults")
    assert Game.load("bids.toml").status()["over"]
    assert "The rules of" in does("rules")
    assert "rules and reference" in does("post", "--rules")
    does("templates")
    assert "Your prize" in (folder / "bids/templates/lowball/event.j2").read_text("utf-8")
    does("reveal")
    assert "rename" in does("verify", *folder.glob("bids/public/*.toml"))
    assert "takes the prize" in does("demo", "lowball")
    report = json.loads(run("simulate", "lowball", "-n20", "-j1", "--json").out)
    assert report["games"] == 20
    assert {*used, "simulate"} == set(COMMANDS) - NEED_A_SERVER


def test_every_dialect_works(folder):
    deal()
    run("record", stdin=paste())
    run("resolve")
    game = Game.load("bids.toml")
    posts = {dialect: game.post(dialect=dialect) for dialect in dialect_names(None)}
    assert all("takes the prize" in post for post in posts.values())
    assert "[b]Cy[/b]" in posts["phpbb"]
    assert "**Cy**" in posts["discord"]


@pytest.mark.parametrize("imap", ["pymap"], indirect=True)
@pytest.mark.windows
def test_it_is_played_by_mail(mail_game):
    table = mail_game(game="lowball", setup="")
    table.run("send")
    for name, bid in BIDS.items():
        table.reply(name, bid)
    table.run("fetch")
    assert table.orders("Bob") == ["bid 1"]
    assert "Order%3A%20bid%201" in table.mails("Bob")[0].get_body(("html",)).get_content()
    table.run("resolve")
    table.run("watch", "--once")
    assert "Your prize is" in table.last("Cy")
    assert "Your prize is" not in table.last("Ann")
