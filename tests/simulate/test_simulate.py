"""`simulate`: its counts, its report, and that a seed decides both."""

import json
import sys
from functools import cache

import pytest
from support.cli import run, run_process
from support.terminal import Terminal

from modassist.cli.commands.simulate import show_report
from modassist.engine import Ask, Player, Table, ask
from modassist.rules import Ruleset, game_names
from modassist.simulate import runner
from modassist.simulate.report import report, wilson
from modassist.simulate.runner import Experiment, simulate


class Nod(Ask):
    step = "nod"
    topic = None

    def __init__(self, player, topic, later=()):
        super().__init__(player)
        self.topic, self.later = topic, later

    def moves(self, player):
        return ["nod"]

    def upcoming(self):
        return self.later


class Nodding(Table):
    """Three waits: all nod in turn but are asked at once, and then Ann nods twice."""

    def play(self):
        for player in self.players:
            yield from ask(Nod(player, "all", self.players[player.seat + 1 :]))
        for topic in ("all", "again"):
            yield from ask(Nod(self.players[0], topic))
        self.finish(self.players[:2])

    def player_view(self, player, viewer):
        return {}


class NoddingRules(Ruleset):
    name = title = "nodding"
    player_counts = (3,)

    def table(self, deal):
        return Nodding(deal, map(Player, range(3), deal.names))

    def traits(self, table, player):
        return {"side": "first" if player.seat == 0 else "rest"}

    def tallies(self, table):
        return {"turns": 2, "cards/a/b/binds": 1, "cards/a/b/of": 4, "cards/unseen/of": 0}


@pytest.fixture
def nodding(monkeypatch):
    monkeypatch.setattr(runner, "find_ruleset", lambda name: NoddingRules())

    def figures(**settings):
        experiment = Experiment("nodding", ["Ann", "Bob", "Cy"], {}, {}, "s", 60, 0)._replace(
            **settings
        )
        return report(experiment, *simulate(experiment, jobs=1))

    return figures


def test_a_known_game_gives_known_figures(nodding, capsys):
    figures = nodding()
    waits = figures["waits"]["singly"]
    assert (waits["per_game"]["mean"], waits["per_turn"]) == (3, 1.5)
    assert figures["length"]["moves"]["max"] == 5
    assert [seat["rate"] for seat in figures["wins"]["seat"].values()] == [1, 1, 0]
    rest = figures["wins"]["side"]["rest"]
    assert (rest["count"], rest["of"], rest["low"]) == (60, 120, round(wilson(0.5, 60)[0], 4))
    assert list(figures["rates"]["cards"]) == ["a/b"]
    show_report("Nodding", figures)
    assert "a/b    240     25.0%  19.9% to 30.8%" in capsys.readouterr().out


def test_games_past_the_move_limit_are_reported(nodding, capsys):
    figures = nodding(move_limit=2)
    assert (figures["games"], figures["unfinished"], figures["wins"]) == (60, 60, {})
    assert figures["unfinished_seeds"][0] == "s/1"
    show_report("Nodding", figures)
    assert "Unfinished after 2 moves, and left out below: 60" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("wins", "games", "expected"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775))]
)
def test_the_interval_is_wilsons(wins, games, expected):
    assert wilson(wins / games, games) == pytest.approx(expected, abs=1e-4)


def arguments(name):
    sizes = "--games", 8, "--sample", 2, "--messages", 1, "--players", 6
    return "simulate", name, *sizes, "--seed", "s", "--json"


@cache
def simulated(name):
    return json.loads(run(*arguments(name), "--jobs", 1).out)


@pytest.mark.parametrize(
    "name",
    [
        name if name == "cash-n-guns" else pytest.param(name, marks=pytest.mark.slow)
        for name in game_names()
    ],
)
def test_a_seed_gives_one_report_whatever_the_jobs(name):
    result = run_process(*arguments(name), "--jobs", 2)
    assert (result.code, result.err) == (0, "")
    assert json.loads(result.out) == simulated(name)


@pytest.mark.parametrize("name", game_names())
def test_bots_finish_and_orders_save_waits(name):
    singly, with_orders = simulated(name)["waits"].values()
    assert (singly["games"], with_orders["games"]) == (8, 2)
    assert singly["unfinished"] == with_orders["unfinished"] == with_orders["defaults"] == 0
    assert with_orders["per_game"]["mean"] < singly["per_game"]["mean"]


def test_the_report_counts_pastes_and_mails(capsys):
    figures = simulated("cash-n-guns")
    for way in figures["messages"].values():
        assert (way["games"], way["pastes"]) == (1, way["posts"] + 6)
        per_post = way["mails_per_player"] / way["posts"]
        assert 0 < way["mails_per_player_and_post"] == pytest.approx(per_post, abs=1e-3)
    show_report("Heist", figures)
    row = capsys.readouterr().out.splitlines()[-1]
    assert row.split()[-3] == f"{figures['messages']['with_orders']['pastes']:.1f}"


def test_with_no_game_counted_there_are_no_message_figures(nodding):
    assert nodding()["messages"] == {"singly": None, "with_orders": None}


def test_six_robbers_with_orders_wait_at_most_24_times():
    assert simulated("cash-n-guns")["waits"]["with_orders"]["per_game"]["max"] <= 24


@pytest.mark.parametrize(
    ("more", "code", "words"),
    [
        (["--players", 2], 1, "3 to 20 players"),
        (["--games", 0], 2, "--games"),
        (["--players", 4, "-p", "A"], 2, "not both"),
        (["-p", "A", "-p", "a", "-p", "B"], 1, "clashes"),
        (["-o", "first_aid=x"], 1, '"one" or "all"'),
        (["--gang", "Reds=A,B,C"], 1, "no teams"),
    ],
)
def test_bad_settings_are_refused(more, code, words):
    assert words in run("simulate", "cash-n-guns", *more, code=code).err


QUICK = "cash-n-guns", "--players", 3, "--sample", 0, "--messages", 0


def test_a_terminal_gets_a_progress_bar(folder):
    terminal = Terminal(folder, "simulate", *QUICK, "-n", 4, "-j", 1)
    assert "Bots are playing" in terminal.wait()
    assert terminal.exit_status() == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty, to send SIGINT to all processes")
def test_ctrl_c_at_a_terminal_stops_every_process(folder):
    terminal = Terminal(folder, "simulate", *QUICK, "-n", 5000, "-j", 2)
    assert "Bots are playing" in terminal.wait(r"[6-9]%|\d\d%")  # both workers have started
    terminal.child.sendintr()
    assert "Wins by" not in terminal.wait()
    assert terminal.exit_status()
