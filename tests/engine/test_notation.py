import pytest

from modassist import OrderError
from modassist.engine import MODERATOR
from modassist.rules import find_ruleset

NAMES = [
    ["Bob", "Bob bang", "bang", "Bob Bob"],
    ['"', '"Ann"', "Ann", 'say "hi", Ann'],
    ["a: b", "a", ";", ","],
    ["\\", "[b]Bob", "x_X_x", "Mr. X"],
    ["Zoë", "李雷", "../x", "İ ß ǅ"],
    ["A\u00a0B", "＂Ann＂", "x，y", "1 2"],
]


@pytest.mark.parametrize("names", NAMES, ids=repr)
def test_every_listed_move_reads_back_as_itself(names):
    ruleset = find_ruleset("cash-n-guns")
    for player in ruleset.start(names, "seed").table.players:
        for at, text in enumerate(
            ruleset.start(names, "seed").status(MODERATOR)["waiting"][player.name]
        ):
            match, again = ruleset.start(names, "seed"), ruleset.start(names, "seed")
            mover = match.table.players[player.seat]
            assert match.table.parse(text) == list(match.table.question.moves(mover))[at]
            line = match.play_text(player.name, text)
            assert again.replay(line) == line


def test_names_are_quoted_only_where_they_would_be_ambiguous():
    match = find_ruleset("cash-n-guns").start(["Old Tom", "Big Bang", "Mr. X"], "seed")
    assert match.play_text("mr.  x", "AIM big bang click") == 'Mr. X: aim "Big Bang" click'
    assert match.play_text("Big Bang", 'aim "old tom" bang') == '"Big Bang": aim Old Tom bang'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "needs aim, redirect"),
        ("aim", "a player's name at its end"),
        ("aim Myra bang", "Did you mean Mira?"),
        ("aim Mira bang now", 'nothing more where it has "now"'),
        ("take paintng", "Did you mean painting?"),
        ("x" * 5000, "at most 4000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_move_that_cannot_be_read(text, words):
    match = find_ruleset("cash-n-guns").start(["Ann", "Mira", "Cy"], "seed")
    with pytest.raises(OrderError) as raised:
        match.play_text("Ann", text)
    assert words in str(raised.value)
