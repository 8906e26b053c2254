"""A quick slice of benchmarks/fuzz.py, and one test for each kind of fault that it has found."""

import sys
from pathlib import Path
from random import Random

import pytest
from support.cli import new_heist, run
from support.heist import HEIST
from support.oracles import CHECKS, POSITIONS, game_at
from support.samples import Samples

from modassist import Game, GameFileError, ModassistError, OrderError
from modassist.cli import as_typed

ALIKE = [
    ('A "B"', "A “B”"),
    ("A＂B", "A“B"),
    ("O'Hara", "O’Hara"),
    ("Ali", "Alı"),
    ("Al", "A\u200bl"),
]


@pytest.mark.parametrize("target", CHECKS)
def test_spoiled_samples_are_read_or_refused(target):
    early = [at for at, (_, posts, _) in enumerate(POSITIONS) if posts == 1]
    random, samples = Random(target), Samples(target, early[::4])
    for text in random.choices(samples.texts, k=20):
        CHECKS[target](samples.spoiled(text, random).encode(errors="surrogateescape"))


@pytest.mark.parametrize("pair", ALIKE)
def test_names_that_the_reader_takes_for_one_clash(folder, pair):
    assert "clashes" in run("new", "bang", "x", *(f"-p{n}" for n in (*pair, "C", "D")), code=1).err
    game = Game.loads(HEIST)
    game.rename("Bob", pair[0])
    for take_the_name in (game.rename, game.replace):
        with pytest.raises(OrderError, match="already a player"):
            take_the_name("Cy", pair[1])


@pytest.mark.parametrize(("name", "cause"), [("\u200b", "empty"), ("\u0336x", "accent")])
def test_a_name_that_nobody_could_type_is_refused(name, cause):
    with pytest.raises(GameFileError, match=cause):
        Game.loads(HEIST.replace("Bob", name))


def test_half_a_character_never_reaches_the_file():
    with pytest.raises(GameFileError, match="line 1: A character is not valid"):
        Game.loads(f"# \udcff\n{HEIST}")
    game = Game.loads(HEIST)
    with pytest.raises(ModassistError, match="not valid"):
        game.play("*", "story \udcff")
    game.play("*", r'story "\ud800"')
    game.resolve(defaults=True)
    assert rb"\ud800" in game.post().encode()


def test_undo_keeps_orders_that_stood_under_an_alias_since_taken_out():
    game = Game.loads(f'{HEIST}[orders]\nAnnie = "bang Bob"\n')
    game.resolve(defaults=True)
    game = Game.loads(game.dumps().replace('aliases = ["Annie"]', ""))
    game.undo()
    assert '# Under no player\'s name: Annie = "bang Bob"' in game.dumps()


def test_an_argument_is_utf_8_whatever_the_locale(folder):
    new_heist(("Ann", "Bob", "Zoë".encode().decode("ascii", "surrogateescape")))
    assert list(Game.load("heist.toml").status()["players"]) == ["Ann", "Bob", "Zoë"]
    assert "not UTF-8" in run("rule", "story", "caf\udce9", code=1).err


def test_on_windows_only_the_names_of_files_are_expanded(folder, monkeypatch):
    for name in ("a.eml", "b.eml", "bBob"):
        Path(name).touch()
    monkeypatch.setattr(sys, "platform", "win32")
    typed = ["[b]Bob", "*", "~", "%PATH% $PATH", "[a].toml"]
    assert as_typed([*typed, "*.eml"]) == [*typed, "a.eml", "b.eml"]


@pytest.mark.parametrize("words", ["x3", "both", "until further notice always", "always always"])
def test_words_that_only_qualify_an_order_are_none(words):
    early = [at for at, (_, posts, _) in enumerate(POSITIONS) if posts == 1]
    for game in map(game_at, early):
        for player in game.table.players:
            assert game.book.consider(player, words).problem
