"""What goes out by mail, and when."""

import re
import subprocess

import pytest
from support.cli import MODASSIST, run
from support.heist import AIMS
from support.mail_games import NAMES, address_of, game_text, text_of
from support.mail_smtp import PASSWORD, USER
from support.outbox import owed_by_hand, tick

from modassist import Game
from modassist.channels.mail.passwords import PASSWORD_VARIABLE
from modassist.cli.sending import print_unsent, send_owed

DEADLINE = '[deadlines]\nlength = "2 days"\n'


def test_each_player_gets_one_mail_a_post_in_one_thread(whole_messages, heist):
    private = heist.game.pm("Bob").strip()
    heist.play(AIMS)
    heist.run("send")
    first, second = heist.mails("Bob")
    assert len(heist.smtp.envelopes) == 8
    assert second["In-Reply-To"] == first["Message-ID"]
    assert second["Subject"].partition("] ")[2] == first["Subject"].partition("] ")[2]
    assert heist.game.post(1).strip() in text_of(second)
    assert private in text_of(first)
    assert "<table" in second.get_body(("html",)).get_content()
    pictures = [part for part in second.walk() if part.get_content_type() == "image/png"]
    assert [part.get_content()[:4] for part in pictures] == [b"\x89PNG"]
    tags = [re.search(r"\[(\w+)\.", heist.mails(name)[0]["Subject"])[1] for name in NAMES]
    assert [tag.encode() in heist.smtp.envelopes[0].content for tag in tags] == [1, 0, 0, 0]


def test_a_gangs_message_and_notes_reach_only_its_members(whole_messages, mail_game):
    table = mail_game(game="rival-gangs", setup="")
    table.run("send")
    game = table.game
    gang = game.player("Ann").team
    in_the_gang = [int(game.player(name) in gang.members) for name in NAMES]
    assert sum(in_the_gang) == 2
    assert [table.last(name).count(game.pm(gang.name).strip()) for name in NAMES] == in_the_gang
    table.reply("Ann", "Gang: Cy looks shifty")
    result = table.run("fetch")
    assert "shifty" not in result.out + result.err
    assert "Next: modassist fetch" in result.err
    table.run("send")
    assert [len(table.mails(name, "Cy looks shifty")) for name in NAMES] == in_the_gang


def test_the_closing_post_is_mailed_once_and_only_after_the_reveal(mail_game):
    table = mail_game(setup="round = 8\n")
    table.run("send")
    while not table.game.table.over:
        table.run("resolve", "--defaults")
    table.run("send")
    seed, before = table.game.file.seed, len(table.smtp.envelopes)
    assert not any(seed in text_of(mail) for mail in table.smtp.messages)
    table.run("reveal")
    table.run("send")
    table.run("watch")
    assert len(table.smtp.envelopes) == before + 4
    assert all(seed in table.last(name) and "To play" not in table.last(name) for name in NAMES)


def test_players_hear_of_an_undo_and_an_amendment_once(heist):
    heist.play(AIMS)
    heist.run("undo")
    assert "After an undo" in heist.run("watch", "--once", "--pause", "0").out
    assert (heist.game.number, "taken back" in heist.last("Cy")) == (0, True)
    heist.play({})
    assert "takes the place" in heist.last("Cy")
    heist.run("amend", "Bob", "aim Di click")
    heist.run("send")
    heist.run("send")
    assert "put it right" in heist.last("Cy")
    assert len(heist.mails("Cy")) == 5


def test_a_dry_run_shows_all_and_needs_no_server(mail_game, monkeypatch, capsys):
    table = mail_game()
    monkeypatch.delenv(PASSWORD_VARIABLE)
    before = table.path.read_bytes()
    print_unsent(table.game)
    assert capsys.readouterr().out.count("Your secrets") == 4
    assert (table.smtp.envelopes, table.path.read_bytes()) == ([], before)


def test_a_refused_mail_stays_owed_and_holds_up_nobody_else(mail_game):
    table = mail_game()
    table.smtp.refusals[address_of("Bob")] = "550 No such user"
    assert "NOT SENT: post 0 to Bob" in table.run("send", code=1).err
    assert len(table.smtp.envelopes) == 3
    table.smtp.refusals.clear()
    table.run("send")
    assert [len(table.mails(name)) for name in NAMES] == [1, 1, 1, 1]


def test_two_senders_at_once_send_nothing_twice(mail_game):
    table = mail_game()
    senders = [subprocess.Popen([*MODASSIST, "send", table.path]) for _ in range(2)]
    assert [each.wait(120) for each in senders] == [0, 0]
    assert len(table.smtp.envelopes) == 4


def test_a_receipt_outlives_a_dead_server(heist):
    heist.reply("Ann", "aim Bob bang")
    heist.smtp.password = "another"
    heist.run("fetch", code=1)
    heist.smtp.password = PASSWORD
    heist.run("send")
    assert "aim Bob bang" in heist.last("Ann")


def test_the_first_mail_starts_the_clock_and_every_mail_gives_the_same_deadline(mail_game):
    table = mail_game(more=DEADLINE)
    table.run("send")
    deadline = table.game.deadline()
    assert all(f"{deadline.day} {deadline:%B, %H:%M}" in table.last(name) for name in NAMES)


def test_in_a_mixed_game_no_mail_tells_a_result_before_the_forum_has_it(mail_game):
    def hand_out():
        with Game.editing(table.path) as game:
            for piece in owed_by_hand(game):
                tick(game, piece)
        assert send_owed(table.game, lambda _: True, print)[1]

    table = mail_game(by_mail=("Ann",))
    hand_out()
    for name, aim in AIMS.items():
        table.run("record", name, aim)
    table.run("watch", "--once", "--pause", "0")
    assert table.game.number == 0
    table.run("resolve")
    table.reply("Ann", "status")
    table.run("watch", "--once")
    assert send_owed(table.game, lambda _: True, print)[1]
    assert len(table.mails("Ann")) == 1
    hand_out()
    assert len(table.mails("Ann")) == 3


def test_in_a_mixed_game_nobody_is_sent_to_the_mailbox_for_a_forum_player(mail_game):
    table = mail_game(by_mail=("Ann",))
    handed_out = table.run("send", "--done")
    assert '"aim NAME click" in private.' in handed_out.out
    assert "example.org" not in handed_out.out
    assert "Next: modassist fetch" in handed_out.err
    assert "Next: modassist record" in table.run("record", "Ann", "aim Bob bang").err


def test_new_points_to_mail_setup_if_a_player_has_an_address(folder):
    players = ["-p", "Bob", "-p", "Cy", "-p"]
    assert "mail setup" not in run("new", "cash-n-guns", "a.toml", *players, "Ann").err
    dealt = run("new", "cash-n-guns", "b.toml", *players, "Ann <ann@example.org>")
    assert "modassist mail setup b.toml" in dealt.err


def test_no_line_of_a_note_stands_alone_in_its_receipt(mail_game):
    table = mail_game(game="rival-gangs", setup="")
    table.run("send")
    table.reply("Ann", "gang:\nI think we should\nunmask")
    table.run("fetch")
    assert '"gang: I think we should unmask"' in table.last("Ann")


def test_remind_nudges_only_the_missing_and_only_once(heist):
    heist.run("record", "Ann", "aim Bob bang")
    heist.run("remind")
    assert "--again" in heist.run("remind").err
    assert [len(heist.mails(name)) for name in NAMES] == [1, 2, 2, 2]
    heist.reply("Bob", "aim Cy click")
    heist.run("fetch")
    heist.run("remind", "--again")
    assert [heist.last(name).count("reminder") for name in NAMES] == [0, 0, 1, 1]


def test_remind_without_mail_prints_one_post(folder):
    (folder / "game.toml").write_text(game_text(by_mail=()))
    run("record", "Ann", "aim Bob bang")
    post = run("remind").out
    assert "Bob, Cy and Di" in post
    assert "Ann" not in post
    assert run("remind").out == ""


@pytest.mark.parametrize(
    "before", ["", '[mail]  # mine\nAddress = "old@example.org"\nuser = "old"\n']
)
def test_setup_tests_the_logins_and_keeps_the_password_out_of_the_file(
    folder, imap, smtp, certificates, private_keyring, before
):
    text = f"# my game\n{game_text()}{before}"
    (folder / "game.toml").write_text(text)
    options = ["--address", "heist@example.org", "--user", USER, "--ca-file", certificates.ca_file]
    options += ["--imap", imap.server, "--smtp", smtp.server]
    smtp.password = "another"
    assert PASSWORD not in run("mail", "setup", *options, stdin=PASSWORD, code=1).err
    assert ((folder / "game.toml").read_text(), private_keyring.kept) == (text, {})
    smtp.password = PASSWORD
    run("mail", "setup", *options, stdin=f"{PASSWORD}\n")
    saved = (folder / "game.toml").read_text()
    assert PASSWORD not in saved
    assert saved.count("#") >= text.count("#")
    run("send")
    assert len(smtp.envelopes) == 4


def test_setup_says_what_it_lacks(folder):
    (folder / "game.toml").write_text(game_text())
    assert "--address" in run("mail", "setup", code=1).err
    assert "--imap" in run("mail", "setup", "--address", "a@example.org", code=1).err
    result = run("mail", "setup", "--address", "a@gmail.com", code=1)
    assert "imaps://imap.gmail.com" in result.err
    assert "app password" in result.err


def test_setup_asks_again_after_a_typo_and_takes_the_players_addresses(
    folder, imap, smtp, certificates, monkeypatch
):
    (folder / "game.toml").write_text(game_text(by_mail=("Ann", "Bob")))
    answers = ["heist", "heist@example.org", str(imap.server), str(smtp.server), USER, PASSWORD]
    answers += ["cy at home", address_of("Cy"), ""]
    for module in ("mail_setup", "prompts"):
        monkeypatch.setattr(f"modassist.cli.{module}.on_a_terminal", lambda: True)
    monkeypatch.setattr("typer.prompt", lambda *_, **__: answers.pop(0))
    assert "No email for Di" in run("mail", "setup", "--ca-file", certificates.ca_file).err
    emails = [list(seat.email) for seat in Game.load("game.toml").file.seats]
    assert emails == [[address_of(name)] for name in NAMES[:3]] + [[]]
