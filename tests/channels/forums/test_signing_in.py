"""`forum setup`, `forum check`, and what keeps the account safe."""

import ssl
import sys
from urllib.parse import parse_qsl, urlsplit

import pytest
import trustme
from support.cli import new_heist
from support.forums.boards import redirect
from support.forums.games import BOARDS, ForumGame, on, on_every_kind
from support.forums.server import MOD, SECRET, Answer
from support.mail_games import NAMES
from support.mail_servers import private_keyring  # noqa: F401
from support.terminal import Terminal

from modassist.channels.forums.account import PASSWORD_VARIABLE
from modassist.channels.forums.discourse_key import ask_for_key
from modassist.channels.forums.web import Web
from modassist.errors import DeliveryError
from modassist.exchange.outbox import owed
from modassist.store.log import FORUM

HANDLES = ("--handle=Ann=Ann", "--handle=Bob=bob_77", "--handle=Cy=Cyd", "--handle=Di=Dia")


@pytest.fixture
def dealt(forum, folder):
    new_heist(NAMES)
    return ForumGame(folder / "heist.toml", forum)


def set_up(table, *more, **options):
    return table.run("forum setup", "--thread", table.forum.thread, "--user", MOD, *more, **options)


@on_every_kind
def test_setup_keeps_the_password_for_that_site_alone(dealt, stand_in, monkeypatch):
    monkeypatch.delenv(PASSWORD_VARIABLE)
    forum = dealt.forum
    assert "keyring" in set_up(dealt, *HANDLES, stdin=f"{SECRET}\n").out
    assert (dealt.game.forum.kind, dealt.game.forum.user) == (forum.kind, MOD)
    assert [seat.handle for seat in dealt.game.seats] == ["Ann", "bob_77", "Cyd", "Dia"]
    assert "All is well" in dealt.run("forum check").out
    dealt.run("forum setup")  # it needs no answer twice
    assert forum.our_posts() == forum.messages("Ann") == []
    assert len(owed(dealt.game, FORUM)) == 5
    text, other = dealt.path.read_text(encoding="utf-8"), stand_in(forum.kind)
    assert SECRET not in text
    dealt.path.write_text(text.replace(forum.root, other.root), encoding="utf-8")
    assert "If you trust that address" in dealt.run("send", code=1).err
    assert other.requests == []


def test_setup_refuses_a_doubtful_match_and_saves_nothing(dealt):
    dealt.forum.say("Ann", "I am in")
    before = dealt.path.read_bytes()
    said = set_up(dealt, "--handle=Bob=bob", "--handle=Cy=Cyd", code=1).err
    assert 'no member "bob"' in said and '--handle "Bob=NAME" and --handle "Di=NAME"' in said
    assert "the same account" in set_up(dealt, *HANDLES, "--handle=Di=ann", code=1).err
    assert "moderator's account" in set_up(dealt, *HANDLES, "--handle=Di=Mod", code=1).err
    assert dealt.path.read_bytes() == before


@on("phpbb")
def test_a_name_alone_is_a_match_only_if_it_has_posted_in_the_thread(dealt):
    assert "Ann has not posted" in set_up(dealt, *HANDLES[1:], code=1).err
    dealt.forum.say("Ann", "I am in")
    set_up(dealt, *HANDLES[1:])


@on("discord")
def test_a_name_that_is_also_somebodys_nickname_is_doubtful(dealt):
    dealt.forum.nicknames = {"Annika": "Ann"}
    assert "could be @ann or @annika" in set_up(dealt, *HANDLES, code=1).err
    set_up(dealt, *HANDLES, "--handle=Ann=@annika")
    dealt.forum.write("Annika", "hello")
    dealt.run("send")
    assert (len(dealt.forum.messages("Annika")), dealt.forum.messages("Ann")) == (1, [])


@on(*BOARDS, "discord", quick=["phpbb"])
def test_a_name_that_changes_hands_takes_no_secrets_with_it(table):
    ids = table.forum.ids
    ids["Ann"], ids["Annika"] = ids["Annika"], ids["Ann"]
    table.forum.write("Annika", "hello")
    table.run("remind")
    assert len(table.forum.messages("Annika")) == 1


@on("smf")
def test_a_substitute_or_a_new_spelling_takes_no_secrets_to_a_stranger(table):
    text = table.path.read_text(encoding="utf-8").replace('handle = "Ann"\n', "")
    table.path.write_text(text, encoding="utf-8")
    table.run("rename", "Ann", "Annie")
    table.run("replace", "Bob", "Annika")
    assert "may be a stranger" in table.run("send", code=1).err
    assert table.forum.messages("Annika") == []
    assert "Annika" in table.thread_text()
    table.forum.say("Annika", "I will stand in")
    table.run("send")
    assert len(table.forum.messages("Annika")) == 1
    assert table.game.seats[0].handle == "Ann"


@on("phpbb")
@pytest.mark.skipif(sys.platform == "win32", reason="pipes cannot hide a password")
def test_the_menu_leads_through_setup_and_check(dealt, tmp_path):
    dealt.forum.say("Ann", "I am in")
    terminal = Terminal(tmp_path)
    terminal.wait()
    assert "forum setup" in terminal.press("1")
    terminal.press("l", "address: ")
    terminal.type(dealt.forum.thread, "name there: ")
    terminal.type(MOD, "Bob's secrets go to the account: ")
    terminal.type("bob_77", "Cy's secrets go to the account: ")
    terminal.type("Cyd", "Di's secrets go to the account: ")
    assert "Di is Dia there" in terminal.type("Dia")
    assert "All is well" in terminal.press("c")
    terminal.press("q")
    assert dealt.game.forum.is_connected


def test_a_wrong_password_is_tried_once_until_the_moderator_steps_in(
    forum_game, forum, monkeypatch
):
    table = forum_game()
    monkeypatch.setenv(PASSWORD_VARIABLE, "wrong-one")
    for command in (["send"], ["fetch"], ["watch", "--once"], ["watch"]):
        said = table.run(*command, code=1).err
        assert "only once" in said and "wrong-one" not in said
    assert forum.sign_ins == 1
    table.run("forum check", code=1)
    assert forum.sign_ins == 2
    monkeypatch.setenv(PASSWORD_VARIABLE, SECRET)
    table.run("send")


@on(*BOARDS)
@pytest.mark.parametrize("purpose", ["sign-in", "post", "message"])
def test_a_captcha_is_left_alone(forum_game, forum, purpose):
    table, forum.captcha_for = forum_game(), {purpose}
    assert "CAPTCHA" in table.run("forum check", code=1).err
    said = table.run("send", code=1).err
    assert "CAPTCHA" in said and "--by-hand" in said
    assert bool(forum.our_posts()) == (purpose == "message")
    assert table.messages("Ann") == []


@on(*BOARDS)
def test_a_second_factor_is_left_alone(forum_game, forum):
    forum.has_second_factor = True
    assert "second factor" in forum_game().run("send", code=1).err


@pytest.mark.parametrize("headers", [(), (("cf-mitigated", "challenge"),)])
def test_a_bot_filter_is_left_alone(forum_game, forum, headers):
    forum.before = lambda request: Answer("<h1>Just a moment</h1>", 403, headers)
    assert "bot filter" in forum_game().run("send", code=1).err
    assert len(forum.requests) == 1


@on(*BOARDS)
def test_a_session_that_runs_out_is_begun_again(forum_game, forum):
    def expire(request):
        forum.session += forum.sign_ins == 1 and bool(forum.our_posts())

    table, forum.after = forum_game(), expire
    table.run("send")
    assert (forum.sign_ins, owed(table.game)) == (2, [])


def test_a_certificate_is_checked(stand_in, monkeypatch):
    forum, context = stand_in("phpbb"), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    forum.use_tls(context)
    monkeypatch.setenv("no_proxy", "*")
    with pytest.raises(DeliveryError, match="CERTIFICATE_VERIFY_FAILED"):
        Web(forum.root.replace("http:", "https:")).get("index.php")
    assert forum.requests == []


def test_a_redirect_takes_nothing_to_another_host(forum_game, forum, stand_in):
    other = stand_in(forum.kind)
    forum.before = lambda request: redirect(other.root + request.path[1:])
    forum_game().run("send", code=1)
    assert other.requests == []


@on(*BOARDS)
def test_a_form_takes_the_password_to_no_other_host(forum_game, forum, stand_in):
    other = stand_in(forum.kind)
    forum.before = lambda request: forum.sign_in_form().replace("index.php", other.root)
    assert "goes to no other site" in forum_game().run("send", code=1).err
    assert other.requests == []


@pytest.mark.parametrize(
    ("forum", "change", "said"),
    [
        ("phpbb", {"is_locked": True}, "Nix grobbel"),
        ("discord", {"flags": 0}, "Message Content Intent"),
        ("discord", {"is_invited": False}, "oauth2/authorize?client_id=77&scope=bot"),
        ("discord", {"is_locked": True}, "locked"),
        ("discourse", {"trust_level": 0}, "trust level 0"),
        ("discourse", {"is_locked": True}, "closed"),
    ],
    indirect=["forum"],
)
def test_check_names_what_would_stop_the_game(forum_game, forum, change, said):
    vars(forum).update(change)
    assert said in forum_game().run("forum check", code=1).err


@on("discourse")
@pytest.mark.parametrize(("by_code", "has_oaep"), [(True, True), (False, True), (False, False)])
def test_discourse_hands_over_a_key(forum, by_code, has_oaep):
    forum.has_device_flow, forum.has_oaep, lines = by_code, has_oaep, []

    def visit(page, task):
        if by_code:
            assert "ABCD-1234" in task
        else:
            lines.extend(forum.payload(dict(parse_qsl(urlsplit(page).query))).splitlines())

    assert ask_for_key(forum.root, visit, lambda: lines.pop(0)) == SECRET


@on("discourse")
def test_a_key_that_was_pasted_in_part_is_refused(forum):
    forum.has_device_flow, lines = False, ["abcd", ""]
    with pytest.raises(DeliveryError, match="not the whole text"):
        ask_for_key(forum.root, lambda page, task: None, lambda: lines.pop(0))
