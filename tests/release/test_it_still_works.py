"""Everything that the first release promised still works.

Never change a file in this folder or in format_1/: a moderator has one like it. Add a migration.
"""

import inspect
import json
import re
import shutil
from itertools import islice
from pathlib import Path

import pytest
from support.cli import run
from support.heist import AIMS, HEIST
from support.lowball import lowball  # noqa: F401
from support.outbox import owed_and_written
from typer.main import get_command

import modassist
from modassist import Game
from modassist.cli.app import build_app
from modassist.engine import MODERATOR
from modassist.simulate.demo import play_demo

HERE = Path(__file__).parent
FROZEN = sorted((HERE.parent / "format_1").glob("*.toml"))
SIGNATURES = """
loads(text) load(path) editing(path) dumps() save() record(player,text) resolve(defaults,only)
play(player,move) rule(ruling) replace(old,new,email) rename(old,new) undo() redo() deadline()
amend(player,move,number,instead_of) status(player,public) post(number,dialect)
sheet(number,dialect) pm(player,number,dialect) recipients(number)
"""
STATUS_KEYS = "game round step over winners waiting missing upcoming anytime autopilot players"
ORDER_ERRORS = ("UnreadableError", "AmbiguousError", "IllegalError", "NothingToResolveError")
COMMAND_LINES = """
new rival-gangs feud.toml --gang Owls=A,B --gang Rats=C,D --title Feud -d phpbb --deadline 2d
new cash-n-guns heist.toml -p Ann -p Bob --player Cy -p Di -o first_aid=all --setup setup.txt
record heist.toml Ann bang Bob
status heist.toml --secrets --json
status heist.toml --as Ann
remind heist.toml --again
resolve heist.toml --defaults --only Bob --only Cy --only Di --dry-run
resolve heist.toml --defaults
post heist.toml -n 0 -d markdown
post heist.toml --state
pm heist.toml Ann --number 1 --dialect text
send heist.toml --dry-run
send heist.toml --done
preview heist.toml --no-open -n 1
picture heist.toml --number 1
amend heist.toml Ann bang Cy -n 1 --instead-of aim
undo heist.toml --no-reshuffle
redo heist.toml
rule feud.toml autopilot A
undo feud.toml --reshuffle
replace heist.toml Bob Eve --email eve@example.org
rename heist.toml Cy Cyrus
mail held heist.toml
log heist.toml --as Ann -d phpbb
log heist.toml --secrets
templates heist.toml
rule heist.toml end
reveal heist.toml
verify heist/public/heist-revealed.toml
demo cash-n-guns --seed s --players 3 -d text -o first_aid=all
simulate bang -n 2 --players 4 --seed s --sample 0 -j 1 --json
--version
"""
"""Those that need a mail server are run in test_games_in_mid_step.py and tests/exchange/mail."""


def states_of(game):
    halfway = game.narrator.as_it_stood(game.number // 2)
    deadline = game.deadline()
    states = {
        "posts": game.number,
        "halfway": halfway.match.status(MODERATOR),
        "latest": game.status(),
        "commitment": game.replay.commitment,
        "deadline": deadline and deadline.isoformat(),
        "orders": {
            player.name: [order.text for order in orders]
            for player, orders in game.book.orders.items()
        },
        "log": [entry.kind for entry in game.file.log],
    }
    return json.loads(json.dumps(states))


def without_new_keys(now, then):
    """A later release may add keys to a view."""
    if isinstance(now, dict) and isinstance(then, dict) and then:
        return {key: without_new_keys(now[key], then[key]) for key in now.keys() & then.keys()}
    return now


def format_1():
    assert len(FROZEN) == 7
    for path in FROZEN:
        game = Game.loads(path.read_text("utf-8"))
        expected = json.loads(path.with_suffix(".json").read_text("utf-8"))
        assert without_new_keys(states_of(game), expected) == expected, path.name
        assert game.dumps() == path.read_text("utf-8"), path.name


def the_api():
    for signature in SIGNATURES.split():
        name, _, listed = signature.removesuffix(")").partition("(")
        old = listed.split(",") if listed else []
        now = dict(inspect.signature(getattr(Game, name)).parameters)
        now.pop("self", None)
        assert list(now)[: len(old)] == old, name
        assert all(now[new].default is not inspect.Parameter.empty for new in now.keys() - old)
    for name in ORDER_ERRORS:
        assert issubclass(getattr(modassist, name), modassist.OrderError)
    for name in ("OrderError", "GameFileError", "TemplateError"):
        assert issubclass(getattr(modassist, name), modassist.ModassistError)

    Path("heist.toml").write_text(HEIST, "utf-8")
    with Game.editing("heist.toml") as game:
        assert [game.record(name, aim) for name, aim in AIMS.items()] == [
            [aim] for aim in AIMS.values()
        ]
        assert game.resolve() == game.number == 1
    game = Game.load("heist.toml")
    assert game.status(public=True).keys() >= set(STATUS_KEYS.split())
    assert (game.recipients(), game.deadline()) == (list(AIMS), None)
    assert "BANG" in game.pm("Ann")
    assert "**" in game.post(1, "markdown")
    assert "Godfather" in game.sheet()
    amended = game.amend("Ann", "aim Cy bang")
    assert (amended.number, amended.old, amended.new) == (
        1,
        "Ann: aim Bob bang",
        "Ann: aim Cy bang",
    )
    game.play("Ann", "pass")
    assert (game.resolve(), game.rule("autopilot Bob")) == (2, 'autopilot "Bob" on')
    game.replace("Bob", "Eve")
    game.rename("Cy", "Cyrus")
    game.undo()
    game.redo()
    game.save()
    assert list(Game.load("heist.toml").status()["players"]) == ["Ann", "Eve", "Cyrus", "Di"]


def every_command_and_flag():
    root = get_command(build_app())
    for path, form in json.loads((HERE / "commands.json").read_text("utf-8")).items():
        command = root
        for name in path.split():
            command = command.commands[name]
        options = {
            spelling: "flag" if each.is_flag else "value"
            for each in command.params
            if each.param_type_name == "option"
            for spelling in (*each.opts, *each.secondary_opts)
        }
        assert options.items() >= form["options"].items(), path
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        assert len(arguments) >= form["arguments"], path
        assert not any(each.required for each in arguments[form["arguments"] :]), path
    Path("setup.txt").write_text('[setup]\ngodfather = "Ann"\n', "utf-8")
    for line in COMMAND_LINES.strip().splitlines():
        run(*line.split())


def copy_the_templates(game):
    """As `modassist templates` of the release left them, with a sign that they are used."""
    shutil.copytree(HERE / "templates", game.disk.templates)
    for name in ("correction.j2", "mail/footer.j2"):
        with (game.disk.templates / "common" / name).open("a", encoding="utf-8") as file:
            file.write("\nIn my own words.\n")


def old_templates_with_old_files():
    for path in FROZEN:
        shutil.copy(path, path.name)
        game = Game.load(path.name)
        copy_the_templates(game)
        for number in (0, game.number // 2, game.number):
            texts = [game.pm(name, number) for name in game.recipients(number)[:1]]
            assert all(text.strip() for text in (game.post(number), *texts)), path.name
        assert game.sheet().strip()


def mixed_game(name):
    """As `new` deals it today. Ann and Bob get the digest, and the others news by hand."""
    players = ["-pAnn <ann@example.org>", "-pBob <bob@example.org>", "-pCy", "-pDi"]
    run("new", name, f"{name}.toml", *players, "-dtext", "--seed", "a seed for the tests")
    with Path(f"{name}.toml").open("a", encoding="utf-8") as file:
        file.write('\n[mail]\naddress = "game@example.org"\n')
    return Game.load(f"{name}.toml")


def sent_to(game):
    texts = dict.fromkeys([None, *(player.name for player in game.players)], "")
    for _, outgoing in owed_and_written(game):
        for reader in [seat.name for seat in outgoing.readers] or [None]:
            texts[reader] += "".join(outgoing.parts)
    return texts


def old_templates_with_new_games():
    for name in ("cash-n-guns", "bang", "rival-gangs"):
        game = mixed_game(name)
        copy_the_templates(game)
        opening = sent_to(game)
        assert all(opening.values())
        assert "In my own words." in opening["Ann"]
        digests = []
        game.play("*", "story Chapter 1.")
        for _ in islice(play_demo(game), 10):
            told = sent_to(game)
            for each in {"Ann", "Bob"}.intersection(game.needed()):
                digests.append(told[each])
                assert told[each].count(f"Chapter {game.number}.") == 1, told[each]
            game.play("*", f"story Chapter {game.number + 1}.")
            if len(digests) > 1:
                break
        assert digests
        for text in digests:
            assert text.count("Your secrets") == text.count("Your move") == 1, text
            assert len(re.findall(r"(?m)^Player  ", text)) == 1, text
        game.rename("Ann", "Anna")
        game.rule("end")
        assert "the game ends here" in sent_to(game)["Anna"]
        game.undo("I ended it too soon.")
        for text in (told := sent_to(game))[None], told["Anna"]:
            assert "In my own words." in text
            assert "I ended it too soon." in text
            assert text.count("This is how the game stands") <= 1


def the_example_game():
    game = mixed_game("lowball")
    assert "Your move" in sent_to(game)["Ann"]
    for name, bid in {"Ann": 1, "Bob": 2, "Cy": 2, "Di": 3}.items():
        game.record(name, f"bid {bid}")
    game.resolve()
    told = sent_to(game)
    assert "Ann takes the prize" in told[None]
    assert told["Ann"].count("Your prize is") == 1
    assert told["Ann"].count("Ann takes the prize") == told["Bob"].count("Ann takes the prize") == 1
    assert "Your prize is" not in told[None] + told["Bob"]
    assert told["Cy"] == told["Di"] == ""
    for name, bid in {"Ann": 2, "Bob": 2, "Cy": 1, "Di": 3}.items():
        game.record(name, f"bid {bid}")
    game.resolve()
    told = sent_to(game)
    assert ("Your prize is" in told["Cy"], told["Di"]) == (True, "")


@pytest.mark.usefixtures("folder", "lowball", "plain_mail")
@pytest.mark.parametrize(
    "promise",
    [
        format_1,
        the_api,
        every_command_and_flag,
        old_templates_with_old_files,
        old_templates_with_new_games,
        the_example_game,
    ],
)
def test_the_whole_release_still_works(promise):
    promise()
