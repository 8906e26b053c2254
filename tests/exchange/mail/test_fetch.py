"""Which mail counts, and that it counts once."""

from datetime import UTC, datetime, timedelta

import pytest
from support.cli import run
from support.mail_games import address_of, bounce_of, game_text, text_of, written
from support.mail_servers import ADDRESS

from modassist import Game
from modassist.channels.mail.imap import ImapFolder
from modassist.channels.mail.limits import MAIL_BYTES

ONLY_SUBJECT = {"In_Reply_To": None, "References": None}


@pytest.fixture
def downloads(monkeypatch):
    """The headers of the mails whose bodies are fetched."""
    headers, fetch = [], ImapFolder.fetch

    def spy(self, listing):
        headers.append(listing.header.decode())
        return fetch(self, listing)

    monkeypatch.setattr(ImapFolder, "fetch", spy)
    return headers


def test_any_trace_of_our_mail_proves_a_reply_and_earns_a_receipt(heist):
    sent = heist.reply("Ann", "Hi all!\nBANG at bob")
    heist.reply("Bob", "aim Cy click", **ONLY_SUBJECT)
    heist.reply("Cy", "aim Di click", Subject="", References=None)
    heist.reply("Di", "aim Ann click", Subject="hi", In_Reply_To=None, **{"Message-ID": None})
    assert "Ann: aim Bob bang" in heist.run("fetch", "--secrets").out
    assert heist.game.missing() == []
    receipt = heist.mails("Ann")[-1]
    assert "aim Bob bang" in text_of(receipt)
    assert (receipt["In-Reply-To"], receipt["Auto-Submitted"]) == (
        sent["Message-ID"],
        "auto-replied",
    )


def test_mail_counts_once_and_in_order_of_arrival(heist):
    now = datetime.now(UTC)
    heist.reply("Ann", "aim Cy click", arrived=now - timedelta(minutes=1), **{"Message-ID": None})
    first = heist.reply("Ann", "aim Bob bang", arrived=now - timedelta(minutes=2))
    heist.imap.append(first.as_bytes())
    heist.run("fetch")
    assert heist.orders("Ann") == ["aim Cy click"]
    assert "No longer in force: aim Bob bang" in heist.last("Ann").replace('"', "")
    heist.run("record", "Ann", "aim Di click")
    saved = heist.path.read_bytes()
    assert "No new mail" in heist.run("fetch").err
    assert heist.path.read_bytes() == saved
    heist.imap.change_uid_validity()
    heist.run("fetch")
    assert heist.orders("Ann") == ["aim Di click"]
    assert len(heist.mails("Ann")) == 3


def test_a_personal_mailbox_is_left_alone(mail_game, downloads):
    table = mail_game()
    table.run("send")
    table.imap.fill(60)
    table.write("Ann", "Shall we aim Bob bang?", "Lunch on Sunday")
    table.reply("Bob", "aim Cy click")
    table.write("Bob", "Are you coming?", "Dinner")
    assert "Bob: mail passed over" in table.run("fetch").out
    assert (len(downloads), table.held) == (1, [("Ann", "personal")])
    assert len(table.mails("Ann")) == 1
    assert "Lunch" not in table.path.read_text()
    assert not any(b"\\Seen" in each[b"FLAGS"] for each in table.imap.contents("FLAGS"))


def test_a_later_fetch_starts_where_the_last_one_ended(heist, monkeypatch):
    heist.imap.fill(60)
    heist.run("fetch")
    glanced = []
    monkeypatch.setattr(
        "modassist.channels.mail.identity.Identifier.may_be_relevant",
        lambda _, h: glanced.append(h),
    )
    heist.imap.fill(2)
    saved = heist.path.read_bytes()
    heist.run("fetch")
    assert (len(glanced), heist.path.read_bytes()) == (2, saved)


def test_games_with_the_same_seed_and_players_share_an_inbox(heist, mail_game, downloads):
    heist.reply("Ann", "aim Bob bang")
    other = mail_game("sunday.toml", title="Sunday héist")
    other.run("send")
    other.reply("Ann", "aim Cy click", **ONLY_SUBJECT)
    heist.run("fetch")
    other.run("fetch")
    assert (heist.orders("Ann"), other.orders("Ann")) == (["aim Bob bang"], ["aim Cy click"])
    assert (len(downloads), heist.held, other.held) == (2, [], [])


def test_tags_outlive_a_new_title_and_a_new_file_name(heist):
    moved = heist.path.with_name("moved.toml")
    moved.write_text(heist.path.read_text().replace('title = "Friday', 'title = "Great'))
    heist.path = moved
    heist.reply("Ann", "aim Bob bang")
    heist.run("fetch")
    assert heist.orders("Ann") == ["aim Bob bang"]


def test_unproven_mail_is_held_until_the_moderator_decides(heist):
    heist.write("Ann", "aim Bob bang", "Friday heist")
    heist.reply("Bob", "aim Cy bang\nstatus", From="someone@elsewhere.example")
    heist.reply("Di", "aim Ann bang", to=heist.mails("Cy")[0])
    heist.run("fetch")
    assert heist.held == [("Ann", "untagged"), ("Bob", "wrong address"), ("Cy", "wrong address")]
    assert heist.game.missing() == ["Ann", "Bob", "Cy", "Di"]
    assert {each.rcpt_tos[0] for each in heist.smtp.envelopes[4:]} == {
        address_of(name) for name in ("Ann", "Bob", "Cy")
    }
    assert "aim" not in heist.last("Cy")
    assert "someone@elsewhere.example" in heist.run("mail held").out
    heist.run("mail accept", "1")
    heist.run("mail accept", "2", "gibberish", code=1)
    heist.run("mail accept", "2", "aim Di click")
    heist.run("mail drop", "3")
    assert (heist.game.missing(), heist.held) == (["Cy", "Di"], [])
    assert "aim Bob bang" in heist.last("Ann")
    assert "Nothing is held" in heist.run("mail drop", "3", code=1).err


def test_the_moderators_own_server_can_vouch_for_a_mail_that_names_the_game(mail_game):
    table = mail_game(settings={"authserv_id": "mx.example.org"})
    verdict = "; dmarc=pass header.from=players.example"
    table.write(
        "Ann", "aim Bob bang", "friday HEIST", Authentication_Results=f"mx.example.org{verdict}"
    )
    table.write(
        "Bob", "aim Cy bang", "Friday heist", Authentication_Results=f"mx.other.example{verdict}"
    )
    table.write("Cy", "aim Di bang", "my move", Authentication_Results=f"mx.example.org{verdict}")
    table.run("fetch")
    assert table.orders("Ann") == ["aim Bob bang"]
    assert table.held == [("Bob", "untagged"), ("Cy", "untagged")]


def test_an_unclear_order_is_explained_and_a_clear_one_settles_it(heist):
    heist.reply("Ann", "bang Bobb")
    heist.run("fetch")
    assert "Did you mean Bob?" in heist.last("Ann")
    assert heist.held == [("Ann", "unclear")]
    heist.reply("Ann", "bang Bob")
    heist.run("fetch")
    assert (heist.orders("Ann"), heist.held) == (["aim Bob bang"], [])


def test_a_long_line_of_held_mail_is_shown_to_its_end(heist):
    heist.reply("Ann", "What a lovely game this is. " * 10 + "bang Bobb")
    heist.run("fetch")
    assert "this is. bang Bobb\n" in heist.run("mail held").out


def test_an_order_inside_the_quote_is_shown_and_not_used(heist):
    heist.reply("Ann", "> aim Bob bang")
    assert 'quoted: "aim Bob bang"' in heist.run("fetch", "--secrets").out
    assert (heist.orders("Ann"), heist.held) == ([], [("Ann", "quoted")])
    heist.reply("Bob", "aim Cy click\n> aim Di bang")
    assert "A quoted line" in heist.run("fetch").out
    assert 'quoted: "aim Di bang"' in heist.run("mail held").out


def test_fetch_shows_no_secret(heist):
    heist.reply("Ann", "aim Bob bang\n> aim Cy click")
    heist.reply("Bob", "bang Cyy")
    heist.write("Cy", "aim Di click", "")
    heist.imap.append(bounce_of(heist, "Di"))
    result = heist.run("fetch")
    assert heist.held == [("Bob", "unclear"), ("Cy", "untagged")]
    secrets = ("aim", "bang", "click", "Cyy", heist.mails("Di")[0]["Subject"][1:13])
    assert not any(secret in result.out + result.err for secret in secrets)


def test_an_unopened_mail_from_an_awaited_player_is_held_until_their_order_comes(heist):
    heist.write("Ann", "aim Bob bang", "hi")
    heist.write("Bob", "aim Cy bang", "hi")
    heist.run("fetch")
    assert "Give the order" in heist.run("mail accept", "1", code=1).err
    heist.run("mail accept", "1", "aim Bob bang")
    heist.reply("Bob", "aim Di bang")
    heist.run("fetch")
    assert (heist.game.missing(), heist.held) == (["Cy", "Di"], [])


def test_our_mail_is_not_read_when_it_is_quoted_with_no_marks(heist):
    opening = heist.mails("Ann")[0]
    heist.write("Ann", f"aim Cy click\n{text_of(opening)}", opening["Subject"])
    assert heist.run("fetch", "--secrets").out == "Ann: aim Cy click\n"


def test_unreadable_mail_blocks_nothing(heist, downloads):
    large = heist.answer("Ann", "aim Bob bang")
    large.add_attachment(bytes(MAIL_BYTES * 3 // 4), "image", "png")
    heist.imap.append(large.as_bytes())
    heist.imap.append(b"From: bob@players.example\r\nContent-Type: multipart/;;\r\n\r\n\xff\xfe")
    heist.reply("Cy", "aim Di click")
    assert "skipped, since it is over 5 MB" in heist.run("fetch").out
    assert heist.game.missing() == ["Ann", "Bob", "Di"]
    assert not any("ann@" in header for header in downloads)


@pytest.mark.parametrize("word", ["status", "Help, please!"])
def test_a_player_can_ask_for_their_own_view(heist, word):
    heist.run("record", "Ann", "aim Bob bang")
    heist.run("record", "Bob", "aim Cy click")
    heist.reply("Ann", word)
    heist.run("fetch")
    assert "aim Bob bang" in heist.last("Ann")
    assert "aim Cy click" not in heist.last("Ann")


@pytest.mark.parametrize(("echo", "answers"), [("I am on holiday.", 1), ("bang Bobb", 10)])
def test_a_robot_that_answers_everything_runs_dry(heist, echo, answers):
    for _ in range(12):
        heist.reply("Ann", echo)
    heist.reply("Bob", "aim Cy bang", Auto_Submitted="auto-replied")
    heist.reply("Cy", "aim Di bang", From=ADDRESS)
    heist.run("fetch")
    assert len(heist.smtp.envelopes) == 4 + answers
    assert len(heist.game.missing()) == 4


def test_a_bounce_is_shown_and_the_corrected_address_gets_the_players_view(heist):
    heist.imap.append(bounce_of(heist, "Di"))
    assert f"Di: the mail to {address_of('Di')} BOUNCED" in heist.run("fetch").out
    heist.run("send")
    assert len(heist.smtp.envelopes) == 4
    heist.path.write_text(heist.path.read_text().replace('email = "di@', 'email = "diana@'))
    heist.run("send")
    heist.run("send")
    (mail,) = heist.mails("Diana")
    assert "3 BANG" in text_of(mail)
    heist.reply("Diana", "aim Ann bang")
    heist.run("fetch")
    assert heist.orders("Di") == ["aim Ann bang"]


def test_a_substitute_ends_the_old_address_and_tag(heist):
    old = heist.mails("Di")[0]
    heist.run("replace", "Di", "Eve", "--email", address_of("Eve"))
    heist.run("rename", "Cy", "Cyril")
    heist.run("send")
    heist.reply("Di", "aim Ann bang")
    heist.reply("Eve", "aim Ann bang", to=old)
    heist.reply("Cy", "aim Ann click", to=heist.mails("Cy")[0])
    heist.run("fetch")
    assert (heist.orders("Eve"), heist.orders("Cyril")) == ([], ["aim Ann click"])
    assert len(heist.mails("Di")) == 1
    assert heist.held == [("Eve", "old tag")] * 2
    heist.reply("Eve", "aim Bob click")
    heist.run("fetch")
    assert heist.orders("Eve") == ["aim Bob click"]


def test_a_saved_mail_is_read_as_fetch_reads_it(heist, folder):
    (folder / "ann.eml").write_bytes(heist.reply("Ann", "aim Bob bang").as_bytes())
    (folder / "bob.eml").write_bytes(written("Bob", "aim Cy click", "hi").as_bytes())
    (folder / "cy.eml").write_bytes(written("Zed", "aim Di click").as_bytes())
    result = heist.run("record", "ann.eml", "bob.eml", "cy.eml", "lost.eml", code=1)
    assert "lost.eml: It cannot be read" in result.err
    assert (heist.orders("Ann"), heist.held) == (["aim Bob bang"], [("Bob", "untagged")])
    heist.run("record", "Cy", "cy.eml")
    heist.run("fetch")
    assert [len(heist.mails(name)) for name in ("Ann", "Cy")] == [2, 2]


def test_a_saved_mail_needs_no_tag_in_a_game_that_sends_none(folder):
    (folder / "game.toml").write_text(game_text())
    (folder / "ann.eml").write_bytes(written("Ann", "aim Bob bang\n> aim Cy click").as_bytes())
    assert "Ann: aim Bob bang" in run("record", "ann.eml").out
    assert Game.load("game.toml").missing() == ["Bob", "Cy", "Di"]
