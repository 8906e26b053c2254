"""Odd names are read as typed, and every order reads back from its written form."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.robbers import Robbers

from modassist.engine.players import fold, name_fault
from modassist.orders.order import Rank
from modassist.rules.cash_n_guns import orders
from modassist.rules.cash_n_guns.moves import Move

ODD_NAMES = [
    *("[b]Bob", "x_X_x", "Mr. X", "Zoë", "李雷", "../x", "R2D2", "Player 2", "O'Neil", "*Star*"),
    *("Bang", "Click", "Will", "Max", "Hi", "No", "Hide", "Pass", "20k", "2", "Godfather", "Me"),
    *('The "Kid"', "a, b", "Bob: Jr", "[quote]", "~~x~~", ">_<", "?", "😀", "aim Cy", "If", "Or"),
]


def game_with(name, step="aim"):
    return Robbers(step, names=("Ann", name, "Cy", "Di"))


@pytest.mark.parametrize("name", ODD_NAMES)
def test_an_odd_name_is_a_target(name):
    game = game_with(name)
    token = game.player(name).token
    assert game.read("Ann", f"aim {token} click") == f"aim {token} click"
    assert game.read("Ann", f"BANG at @{name}") == f"aim {token} bang"


@pytest.mark.parametrize("name", ODD_NAMES)
def test_an_odd_name_does_not_spoil_other_orders(name):
    game = game_with(name)
    assert game.read("Ann", "Hi!\nI will bang Di") == "aim Di bang"
    assert game.read("Ann", "hide if 2 guns; take 20k") == "hide if 2 guns; take 20k"


@pytest.mark.parametrize(
    ("name", "message", "read"),
    [
        ("Will", "I will bang Will", "aim Will bang"),
        ("Will", "bang will", "aim Will bang"),
        ("Will", "Will, click", "aim Will click"),
        ("Will", "Will will hide", "refused"),
        ("Will", "Will hides", "refused"),
        ("Will", "Will, hide", "refused"),
        ("Will", "bang Cy, Will", "refused"),
        ("Bang", "click Bang", 'aim "Bang" click'),
        ("Bang", "bang Bang", 'aim "Bang" bang'),
        ("Bang", "Bang Cy", "aim Cy bang"),
        ("Bang", "Bang", "refused"),
        ("No", "bang No", "aim No bang"),
        ("No", "no redirect", "pass"),
        ("No", "no bang", "refused"),
        ("No", "bang Cy\nNo", "refused"),
        ("Hi", "Hi, bang Hi", "aim Hi bang"),
        ("Max", "click max", "aim Max click"),
        ("Don", "don't bang", "refused"),
        ("Herb", "bang her", "refused"),
        ("Mandy", "bang the man", "refused"),
        ("Mandy", "bang Man", "aim Mandy bang"),
        ("Zoë", "bang zoe", "aim Zoë bang"),
        ("Zoë", "bang ZOE\u0308", "aim Zoë bang"),
        ("O\u00b4Neil", "bang O\u00b4Neil", "aim O\u00b4Neil bang"),
        ("Mr. X", "click mr x", "aim Mr. X click"),
        ("x_X_x", r"**bang x\_X\_x**", "aim x_X_x bang"),
        ("[b]Bob", "[b]bang [\u2060b]Bob[/b]", "aim [b]Bob bang"),
        ("李雷", "bang李雷", "aim 李雷 bang"),
        ("Cy Young", "bang Cy", "aim Cy bang"),
        ("Cy Young", "bang cy young", "aim Cy Young bang"),
        ("Bob2", "bang Bob3", "refused"),
    ],
)
def test_names_that_are_hard_to_tell(name, message, read):
    assert game_with(name).read("Ann", message) == read


def test_an_alias_counts_unless_two_share_it():
    game = Robbers(aliases={"Mira": ["Red", "Chief"], "Milo": ["Chief"]})
    assert game.read("Ann", "bang red") == "aim Mira bang"
    assert game.read("Ann", "bang Chief") == "refused"


def test_a_new_name_is_known_at_once():
    game = Robbers()
    assert game.read("Ann", "bang Zed") == "refused"
    game.match.play_text("*", 'rename "Mira" to "Zed"')
    assert game.read("Ann", "bang Zed") == "aim Zed bang"


NOTATION = ["aim", "bang", "if", "guns", "aims", "at", "me", "or", "always", "redirected", "Cy"]
names = st.one_of(
    st.sampled_from(ODD_NAMES + NOTATION),
    st.lists(st.sampled_from(NOTATION), min_size=2, max_size=3).map(" ".join),
    st.text("ab \"'\\[]*_~>@.,;:&#ß“＂\u0336İ", min_size=1, max_size=6),
    st.text(min_size=1, max_size=8),
).map(lambda name: " ".join(name.split()))


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        names.filter(lambda name: not name_fault(name)), min_size=4, max_size=4, unique_by=fold
    )
)
def test_written_orders_read_back_whatever_the_names(players):
    game = Robbers(names=players)
    table, (me, one, two, three) = game.table, game.table.players
    backup = orders.ReaimOrder(table, me, Move("aim", two))
    backup.rank = Rank.STANDING
    sent = [
        orders.AimOrder(table, me, Move("aim", one, "bang")),
        orders.RedirectOrder(table, me, Move("redirect", three)),
        backup,
        orders.HideIf(table, me, 2, [one, two, three]),
        orders.Take(table, me, "20k"),
        orders.Prefer(table, me, ["godfather", "diamond-5k", "10k", "best"]),
        orders.HealAt(table, me, 2),
    ]
    game.book.load(me, [order.written for order in sent])
    assert game.book.faults == []
    assert [order.text for order in game.book.orders[me]] == [order.text for order in sent]
