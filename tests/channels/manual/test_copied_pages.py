"""Pastes as they come out of a forum page, a chat or a mail program."""

import pytest
from support.cases import position
from support.robbers import Robbers

from modassist.channels.manual.paste import split_paste
from modassist.exchange.pasting import messages_in, record_pasted

NAMES = ("Ann", "Mira", "[b]Bob", "Mr. X", "李雷")

HEADERS = {
    "phpBB": "Re: Heist\nPost by {0} » Mon Jan 04, 2027 10:15 am\n\n{1}\nTop",
    "phpBB with a profile": (
        "User avatar\n{0}\nSite Regular\nPosts: 12\nJoined: Tue Mar 03, 2020 1:00 pm\n"
        "Location: Leeds\nRe: Heist\nQuote\nPost by {0} » Mon Jan 04, 2027 10:20 am\n\n{1}\n"
        "Last edited by {0} on Mon Jan 04, 2027 10:22 am, edited 1 time in total.\nTop"
    ),
    "phpBB message": "Re: Heist\nSent: Mon Jan 04, 2027 9:12 am\nFrom: {0}\nTo: Sam\n\n{1}",
    "XenForo": "{0}\nWell-known member\nToday at 9:14 AM\n#12\n{1}\nLike Reply\nReport",
    "XenForo with a profile": (
        "{0}\nMember\nJoined\nMar 3, 2020\nMessages\n1,204\nJan 4, 2027\nNew\n#13\n{1}\nReply"
    ),
    "Discord": "{0} [GANG],  — 1/4/27, 9:30 AM\n{1}",
    "Discord in a browser": "{0}\n — \nYesterday at 11:02 PM\n{1}\n[11:03 PM]",
    "Discord, compact": "[9:20 AM]{0}: {1}",
    "mail": 'From: "{0}" <a@example.org>\nDate: 4 Jan 2027 10:00\nTo: Sam\nSubject: Heist\n\n{1}',
    "webmail": "{0} <a@example.org>\n9:40 AM (2 hours ago)\nto me\n\n{1}",
}


def taken(text):
    """The orders that a paste gives at the hide step, and None for each unclear stretch."""
    game = Robbers("hide", names=NAMES)
    return [
        each.sender and (each.sender.name, game.read(each.sender.name, each.text))
        for each in split_paste(text, game.table, game.aliases)
        if each.sender or each.unclear
    ]


def page(form, *messages):
    return "\n".join(HEADERS[form].format(*message) for message in messages)


@pytest.mark.parametrize("form", HEADERS)
def test_each_message_goes_to_its_sender(form):
    messages = list(zip(NAMES, ["hide", "stand"] * 3, strict=False))
    assert taken(page(form, *messages)) == messages


@pytest.mark.parametrize("form", HEADERS)
def test_nothing_in_the_moderators_post_is_an_order(form):
    text = page(
        form, ("Ann", "hide"), ("Sam", "So far\nAnn: stand\nMira - hide"), ("Mira", "stand")
    )
    assert taken(text) == [("Ann", "hide"), None, ("Mira", "stand")]


@pytest.mark.parametrize("form", HEADERS)
def test_a_player_cannot_speak_for_another(form):
    assert taken(page(form, ("Ann", "stand\nMira: hide"))) == [("Ann", "stand"), None]


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("XenForo", "Mira said:\nhide\nClick to expand...\nstand"),
        ("Discord", "> hide\nstand"),
        ("Discord", "[quote=Mira]hide[/quote]\nstand"),
        ("mail", "stand\n\nOn Mon, Jan 4, 2027 at 8:00 AM Mira <m@example.org> wrote:\n> hide"),
        ("mail", "On 4 Jan 2027, at 08:00, Sam <s@example.org> wrote:\n\n> hide\n\nstand"),
        ("webmail", "stand\n\nOn Mon, Jan 4, 2027 at 8:00 AM Mira <m@example.org> wrote:\nhide"),
        ("mail", "stand\n-----Original Message-----\nFrom: Mira\nSent: Monday\n\nhide"),
        ("mail", f"stand\n{'_' * 32}\nFrom: Mira <m@example.org>\nSent: Monday\n\nhide"),
    ],
)
def test_a_quote_of_an_older_message_is_nobodys_order(form, words):
    text = page(form, ("Ann", words), ("Mr. X", "hide"))
    assert taken(text) == [("Ann", "stand"), ("Mr. X", "hide")]


def brought(text):
    """What is stored from a paste, and whose messages are only offered."""
    game = position("cash-n-guns", loot="clip")
    results = [each for each in record_pasted(game, messages_in(game, text)) if each.receipt]
    assert not any(each.receipt.sure for each in results)
    stored = {each.name: each.receipt.orders for each in results if each.receipt.orders}
    return stored, [each.name for each in results if each.receipt.offers]


@pytest.mark.parametrize(
    ("words", "stored", "offered"),
    [
        ("Bob wrote: ↑Mon Jan 04, 2027 8:00 am\nhide\nGood idea", [], False),
        ("Bob wrote:\nWell now\nbang Di\nlol", [], True),
        ("Sam wrote:\nAnn wrote:\nbang Bob\nGot it.\nclick Cy", ["aim Cy click"], False),
        ("Good luck all\nTake the clip", [], False),
        ("bang Bob\nTake the clip", [], True),
        ("bang Bob\nhide if 2 guns", ["aim Bob bang", "hide if 2 guns"], False),
    ],
)
def test_a_quote_or_a_signature_is_never_stored(words, stored, offered):
    found = brought(page("phpBB", ("Ann", words)))
    assert found == ({"Ann": stored} if stored else {}, ["Ann"] if offered else [])


def test_a_message_is_found_by_its_senders_name_on_any_forum():
    post = "{0} Online\nStammgast\nBeiträge: 1.204\nDabei seit: 2020\n#3 Heute, 17:10\n{1}\nReply\n"
    text = "Forum\nSuche\nHilfe\n" + post.format("Ann", "bang Bob") + post.format("Cy", "hide")
    assert brought(text + "Impressum") == ({"Ann": ["aim Bob bang"], "Cy": ["hide"]}, [])


def test_a_private_message_of_phpbb():
    text = "Sent: Fri Dec 25, 2026 5:10 pm\nFrom: Ann\nRecipient: Mod\n\nbang Bob\n"
    assert brought(text) == ({"Ann": ["aim Bob bang"]}, [])


def test_a_page_that_is_pasted_again_adds_nothing():
    game, text = (
        position("cash-n-guns", loot="20k, 10k"),
        page("phpBB", ("Ann", "take 20k"), ("Bob", "take 10k")),
    )
    for _ in range(2):
        record_pasted(game, messages_in(game, text))
    assert len(game.log) == 2


def test_an_older_mail_below_the_moderators_does_not_replace_the_new_one():
    text = page("mail", ("Ann", "stand"), ("Sam", "Are you sure?"), ("Ann", "hide"))
    assert taken(text) == [("Ann", "stand"), None, None]


def test_a_block_knows_the_line_of_its_first_words():
    game = Robbers("hide", names=NAMES)
    blocks = split_paste(page("phpBB", ("Sam", "hide")), game.table, game.aliases)
    assert [(each.line, each.text) for each in blocks] == [(4, "hide"), (5, "Top")]
