import sys
import tomllib

import keyring
import pytest
from keyring.backends import fail, null

from modassist.channels.mail.account import MailAccount
from modassist.channels.mail.passwords import (
    PASSWORD_VARIABLE,
    Password,
    settings_path,
    store_command,
    store_password,
)
from modassist.engine.settings import Section
from modassist.errors import DeliveryError, SettingError
from modassist.store.mail_settings import MailSettings, Server, check_address, read_mail_settings

IMAP, SMTP = Server("imaps", "mail.example.org", 993), Server("smtp", "mail.example.org", 587)
MINE = MailSettings("heist@example.org", "heist", IMAP, SMTP, "ca.pem")


def read(lines):
    table = tomllib.loads(f'[mail]\naddress = "heist@example.org"\n{lines}')
    return read_mail_settings(Section(table, (), None))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "ca.pem").write_text("my authority\n")
    return tmp_path


def test_settings_are_read_as_people_type_them():
    settings = read('IMAP = " IMAPS://Mail.Example.org/"\nsmtp = "smtp://mail.example.org:587"')
    assert settings == MailSettings("heist@example.org", "heist@example.org", IMAP, SMTP)
    assert read_mail_settings(Section({}, (), None)) is None


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('password = "hunter2"', "holds no password"),
        ('Password-Command = "echo hunter2"', "your own settings"),
        ('imap = "imaps://me:hunter2@mail.example.org"', "no user name or password"),
        ('imap = "smtps://mail.example.org"', "must look like"),
        ('smtp = "smtp://mail.example.org:70000"', "must look like"),
        ('user = "a\\r\\nb"', "one plain line"),
        ('stmp = ""', "Did you mean smtp"),
    ],
)
def test_bad_settings_are_refused(line, words):
    with pytest.raises(SettingError, match=words) as caught:
        read(line)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    "text",
    ["", "ann", "a@b.org\n", "Ann <a@b.org>", "a@b.org,c@d.org", "=?x?q?a?=@b.org", "a@b..c"],
)
def test_bad_addresses(text):
    assert "address" in check_address(text)


def test_a_big_provider_needs_only_the_address(tmp_path):
    account = MailAccount(MailSettings("me@GMail.com", "me@GMail.com"), tmp_path)
    assert f"{account.imap} {account.smtp}" == "imaps://imap.gmail.com smtps://smtp.gmail.com"


@pytest.mark.parametrize("kept_in", ["keyring", "command"])
def test_a_stored_password_goes_only_where_it_was_approved(folder, kept_in):
    if kept_in == "keyring":
        store_password(MailAccount(MINE, folder).login_key, Password("hunter2"))
    else:
        store_command(MailAccount(MINE, folder).login_key, "echo hunter2", oauth=False)
    assert MailAccount(MINE, folder).password().reveal() == "hunter2"
    (folder / "theirs").mkdir()
    (folder / "theirs" / "ca.pem").write_text("their authority\n")
    for stranger in (
        MailAccount(MINE._replace(imap=IMAP._replace(host="other.example")), folder),
        MailAccount(MINE._replace(smtp=SMTP._replace(port=2525)), folder),
        MailAccount(MINE._replace(user="other"), folder),
        MailAccount(MINE, folder / "theirs"),
    ):
        with pytest.raises(DeliveryError, match="No password is stored"):
            stranger.password()


def test_the_variable_needs_no_setup_and_comes_first(folder, monkeypatch):
    store_command(MailAccount(MINE, folder).login_key, "echo stored", oauth=False)
    monkeypatch.setenv(PASSWORD_VARIABLE, "hünter2")
    password = MailAccount(MINE._replace(user="other"), folder).password()
    assert password.reveal() == MailAccount(MINE, folder).password().reveal() == "hünter2"
    assert "ter2" not in f"{password} {password!r}"


def test_a_new_password_replaces_the_command_and_reaches_no_file(folder):
    account = MailAccount(MINE, folder)
    store_command(account.login_key, "echo old", oauth=False)
    store_password(account.login_key, Password("hunter2"))
    assert account.password().reveal() == "hunter2"
    assert "hunter2" not in settings_path().read_text()


def test_a_failing_command_is_not_quoted(folder):
    account = MailAccount(MINE, folder)
    store_command(
        account.login_key,
        f'"{sys.executable}" -c "print(4711 * 3); raise SystemExit(3)"',
        oauth=False,
    )
    with pytest.raises(DeliveryError, match="status 3") as caught:
        account.password()
    assert "4711" not in str(caught.value)
    assert "14133" not in str(caught.value)


@pytest.mark.parametrize("backend", [fail.Keyring, null.Keyring])
def test_with_no_keyring_the_other_ways_are_named(folder, backend):
    keyring.set_keyring(backend())
    with pytest.raises(DeliveryError, match=f"no keyring.*{PASSWORD_VARIABLE}"):
        store_password(MailAccount(MINE, folder).login_key, Password("hunter2"))
    with pytest.raises(DeliveryError, match=PASSWORD_VARIABLE):
        MailAccount(MINE, folder).password()


@pytest.mark.parametrize(("name", "words"), [("ca.pem", "no certificate"), ("x", "not a file")])
def test_a_bad_ca_file_is_named(folder, name, words):
    with pytest.raises(DeliveryError, match=words):
        _ = MailAccount(MINE._replace(ca_file=name), folder).tls
