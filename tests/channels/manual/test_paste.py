"""Whose words are whose in a paste."""

import pytest
from support.robbers import Robbers

from modassist import limits
from modassist.channels.manual.paste import split_paste
from modassist.errors import OrderError

NAMES = ("Ann", "Mira", "[b]Bob", "Mr. X")


def blocks(text):
    game = Robbers(names=NAMES, aliases={"Ann": ["Annie"]})
    return split_paste(text, game.table, game.aliases)


def split(text):
    return [(each.sender and each.sender.name, each.text) for each in blocks(text)]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "form",
    [
        "{}: hide",
        "  {} :hide",
        "**{}:** hide",
        "**{}**: hide",
        "**{}** hide",
        "[b]{}[/b]: hide",
        "[b]{}[/b]\nhide",
        "- @{}: hide",
        "2. {}: hide",
        "{} - hide",
        "{} – hide",
        "{} wrote:\nhide",
        "{} wrote:\n> hide",
        "{} said: hide",
        "On 5 Jan 2027, {} wrote:\nhide",
        "\n{}\nhide",
        "{} — Today at 3:14 PM\nhide",
        "{} — 05/01/2027 15:14\nhide",
        "[15:14] {}: hide",
        "[quote={}]hide[/quote]",
        '[quote="{}" post_id=1 time=2 user_id=3]\nhide\n[/quote]',
        "[quote={} post_id=1 time=2]hide[/quote]",
        '[QUOTE="{}, post: 12, member: 3"]hide[/QUOTE]',
        "[quote author={} link=topic=1.msg2#msg2 date=3]hide[/quote]",
        "[QUOTE={};123]hide[/QUOTE]",
        '[q="{}"]hide[/q]',
        "[quote='{}' pid='1' dateline='2']hide[/quote]",
        '[quote="{}, post:3, topic:4, full:true"]\nhide\n[/quote]',
    ],
)
def test_forms_that_name_a_sender(form, name):
    first = "Mira" if name == "Ann" else "Ann"
    assert split(f"{first}: stand\n{form.format(name)}") == [(first, "stand"), (name, "hide")]


@pytest.mark.parametrize(
    "more",
    [
        "Card: bang\nTarget: Mira",
        "If redirected: Mira",
        "EDIT: no",
        "**bang** Mira",
        "Thanks,\nAnn",
    ],
)
def test_further_lines_stay_with_their_sender(more):
    assert split(f"annie: hide\n{more}\nMira: stand") == [
        ("Ann", f"hide\n{more}"),
        ("Mira", "stand"),
    ]


@pytest.mark.parametrize(
    "stranger",
    [
        "Myra: hide",
        "Myra:\nhide",
        "**Myra**\nhide",
        "Myra - hide",
        "Myra wrote:\nhide",
        "\nMyra\nhide",
        "Myra — Today at 3:14 PM\nhide",
        "[quote=Myra]hide[/quote]",
    ],
)
def test_an_unknown_senders_words_go_to_nobody(stranger):
    ann, unknown = blocks(f"Ann: bang Mira\n{stranger}")
    assert ann.text == "bang Mira"
    assert (unknown.sender, unknown.text, unknown.unclear) == (None, "hide", True)
    assert unknown.why == 'Nobody in this game is called "Myra". Did you mean Mira?'


def test_only_the_outermost_quote_names_a_sender():
    inner = "[quote=Mira]bang Ann[/quote]\nMira: no\nhide"
    assert split(f"[quote=Ann]{inner}[/quote][quote=Mira]stand[/quote]") == [
        ("Ann", inner),
        ("Mira", "stand"),
    ]


def test_a_quote_that_a_sender_makes_stays_with_them():
    assert split("Ann:\n[quote=Mira]hide[/quote]\nstand") == [
        ("Ann", "[quote=Mira]hide[/quote]\nstand")
    ]


def test_an_unclosed_quote_does_not_take_in_the_next_sender():
    assert [each.unclear for each in blocks("[quote=Ann]hide\nMira: stand")] == [True]


def test_words_with_no_sender_are_unclear_if_they_may_be_an_order():
    found = blocks("Good morning\n\n[quote=Ann]hide[/quote]\nbang Mira")
    assert [(each.line, each.unclear) for each in found] == [(1, False), (3, False), (4, True)]


def test_one_player_twice_and_a_blank():
    assert split("Ann: hide\r\nMira:\r\nAnn: stand") == [("Ann", "hide"), ("Ann", "stand")]


def test_too_long_a_paste_is_refused():
    with pytest.raises(OrderError, match="at most 200,000"):
        blocks("x" * (limits.PASTE_LENGTH + 1))


def test_a_bold_word_with_nothing_after_it_is_not_lost():
    assert [(each.text, each.unclear) for each in blocks("Ann: bang Mira\n**Duck**")] == [
        ("bang Mira", False),
        ("Duck", True),
    ]


@pytest.mark.parametrize("note", ["say: Watch out", "mod: When is the deadline?"])
def test_a_note_belongs_to_the_sender_above_it(note):
    assert split(f"Ann: hide\n{note}\nMira: hide") == [("Ann", f"hide\n{note}"), ("Mira", "hide")]
