"""Every line is accounted for, and a refusal says what would work."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.robbers import Robbers

from modassist import limits
from modassist.orders.names import Names
from modassist.orders.scanner import scan


def test_every_line_is_accounted_for():
    game = Robbers()
    message = "Hi!\n\n> bang Milo\n[s]click Milo[/s]\nMilo will hide\n"
    message += "Card: bang\nTarget: Mira\nThanks, Ann"
    lines = game.send("Ann", message).lines
    assert [line.passed_over or line.orders[0].text for line in lines] == [
        "a courtesy",
        "quoted",
        "struck out",
        "no order",
        "aim Mira bang",
        "read with the line before",
        "a courtesy",
    ]


@pytest.mark.parametrize(
    ("step", "message", "says"),
    [
        ("aim", "bang Myra", '"bang Myra" names nobody in this game. Did you mean Mira?'),
        ("aim", "bang Mi", "could mean Mira or Milo"),
        ("aim", "shoot Mira", 'Send "aim Mira bang" or "aim Mira click".'),
        ("aim", "maybe bang Mira", 'because of "maybe"'),
        ("aim", "bang Mira\nactually no", '"actually no" leaves "aim Mira bang" in doubt'),
        ("aim", "not Mira, bang Milo", '"not Mira" leaves "aim Milo bang" in doubt'),
        ("aim", "don't bang Mira", 'Send "aim NAME bang" or "aim NAME click".'),
        ("aim", "hide if Mira doesn't aim at me", '"hide if NAME aims at me"'),
        ("aim", "bang Mira if she is richer", 'condition "if she is richer" cannot be'),
        ("hide", "good luck all", 'holds no order. Send "hide" or "stand".'),
        ("loot", "take 15k", "The table has painting, 20k"),
        ("hide", "bang Mira", "too late"),
        ("loot", "a diamond", 'Send "take diamond-10k" or "take diamond-5k".'),
        ("loot", "20k, painting", '"prefer 20k, painting"'),
    ],
)
def test_a_refusal_gives_its_cause(step, message, says):
    assert says in Robbers(step).refusal("Ann", message)


@pytest.mark.parametrize(
    "unit", ["[quote]", "[b=", "bang Mira, ", "Will ", "a", "1,", "? ", "\n>", "zz, ", "x\u0336"]
)
def test_the_longest_message_of_anything_is_answered(unit):
    game = Robbers(names=("Ann", "Mira", "Will", "Bang"))
    message = unit * (limits.MESSAGE_LENGTH // len(unit))
    assert game.read("Ann", message) == "refused"
    assert "at most" in game.refusal("Ann", message + unit)


WORDS = "bang click Mira Will Ann if 2 guns hide take 20k prefer no not always cancel instead heal"
PARTS = [*WORDS.split(), "redirect", "else", "then", "'s", "[quote]", "[/quote]", *',.;:?(\n@"']


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["aim", "redirect", "hide", "loot"]),
    st.lists(st.sampled_from(PARTS), max_size=8).map(" ".join) | st.text(max_size=30),
)
def test_any_text_is_read_or_refused_and_what_is_read_reads_back(step, message):
    game = Robbers(step, names=("Ann", "Mira", "Will", "Di"))
    ann = game.player("Ann")
    receipt = game.book.record(ann, message)
    assert bool(receipt.problem) != bool(receipt.orders)
    again = game.new_book()
    again.load(ann, game.on_file("Ann"))
    assert again.written(ann) == game.on_file("Ann")
    assert again.faults == []


def test_a_row_of_question_marks_is_one_question():
    (line,) = scan("hide" + "?" * 500, Names())
    assert [token.text for token in line.tokens] == ["hide", "?"]
