"""Real mail servers on loopback, as pytest fixtures.

A conftest.py takes them all with `from support.mail_servers import *`. Each test gets an empty
folder of its own on the IMAP server, an empty keyring in memory and no settings of the user's.
"""

import os
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path

import keyring
import pytest
import trustme
from imapclient import IMAPClient
from keyring.backend import KeyringBackend
from support.mail_proxy import Proxy
from support.mail_smtp import PASSWORD, USER, SmtpServer

from modassist.channels.mail.account import MailAccount
from modassist.channels.mail.passwords import PASSWORD_VARIABLE, SETTINGS_VARIABLE
from modassist.store.mail_settings import MailSettings, Server

__all__ = [
    "account",
    "certificates",
    "dovecot",
    "imap",
    "private_keyring",
    "proxy",
    "pymap",
    "smtp",
    "smtps",
]

HOST = "127.0.0.1"
ADDRESS = "heist@example.org"


class Certificates:
    def __init__(self, folder):
        authority = trustme.CA()
        issued = authority.issue_cert(HOST)
        self.ca_file, self.cert, self.key = (
            folder / name for name in ("ca.pem", "cert.pem", "key.pem")
        )
        authority.cert_pem.write_to_path(self.ca_file)
        issued.cert_chain_pems[0].write_to_path(self.cert)
        issued.private_key_pem.write_to_path(self.key)
        self.client = ssl.create_default_context(cafile=self.ca_file)
        self.server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        issued.configure_cert(self.server)


class Mailbox:
    """One folder on an IMAP server, as the rest of the world changes it."""

    def __init__(self, server, certificates):
        self.server = server
        self.folder = f"game-{uuid.uuid4().hex[:8]}"
        self.client = IMAPClient(HOST, server.port, ssl=False, timeout=30)
        self.client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.client.starttls(certificates.client)
        self.client.plain_login(USER, PASSWORD)
        self.client.normalise_times = False
        self.client.create_folder(self.folder)

    def append(self, raw, arrived=None):
        """Dovecot turns an arrival in the future into now."""
        self.client.append(self.folder, raw, msg_time=arrived)

    def fill(self, count):
        """Add unrelated mail."""
        for start in range(0, count, 250):
            batch = [unrelated_mail(each) for each in range(start, min(start + 250, count))]
            self.client.multiappend(self.folder, batch)

    def contents(self, *items):
        self.client.select_folder(self.folder, readonly=True)
        found = self.client.fetch(self.client.search(), list(items))
        self.client.select_folder("INBOX", readonly=True)  # pymap refuses CLOSE after EXAMINE
        return [found[uid] for uid in sorted(found)]

    def delete(self, uid):
        self.client.select_folder(self.folder)
        self.client.delete_messages([uid])
        self.client.close_folder()

    def change_uid_validity(self):
        """Make the folder anew with the same mail, as a move to another server does."""
        mails = self.contents("BODY.PEEK[]", "INTERNALDATE")
        self.client.delete_folder(self.folder)
        self.client.create_folder(self.folder)
        for mail in mails:
            self.append(mail[b"BODY[]"], mail[b"INTERNALDATE"])


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.kept = {}

    def get_password(self, service, username):
        return self.kept.get((service, username))

    def set_password(self, service, username, password):
        self.kept[service, username] = password


def unrelated_mail(number):
    return (
        f"Received: from out.shop.example by mx.example.org; Mon, 4 Jan 2027 10:00:00 +0000\r\n"
        f"From: Shop {number} <news{number}@shop.example>\r\nTo: {ADDRESS}\r\n"
        f"Subject: Offer {number}\r\nDate: Mon, 4 Jan 2027 10:00:00 +0000\r\n"
        f"Message-ID: <offer{number}@shop.example>\r\n\r\nBuy now.\r\n"
    ).encode()


def mail_table(settings):
    """The `[mail]` table of a game file with these settings."""
    lines = (f"{key} = '{value}'\n" for key, value in settings._asdict().items() if value)
    return "[mail]\n" + "".join(lines)


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _running(command, port):
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen([str(each) for each in command], stdout=log, stderr=log)
        try:
            stop = time.monotonic() + 60
            while not _listens(port):
                if process.poll() is not None or time.monotonic() > stop:
                    log.seek(0)
                    raise RuntimeError(f"{command[0]} did not start: {log.read().decode()}")
                time.sleep(0.02)
            yield Server("imap", HOST, port)
        finally:
            process.terminate()
            process.wait(30)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


# With its usual 500,000 rounds of hashing, and a search of all installed packages for each
# connection, logins would take most of the tests' time.
# Its signal handlers are only for a tidy exit, and Windows has no add_signal_handler.
_PYMAP = """
import asyncio
import functools
import importlib.metadata

importlib.metadata.entry_points = functools.cache(importlib.metadata.entry_points)

from pymap.main import main
from pysasl.hashing import BuiltinHash

BuiltinHash.__init__.__kwdefaults__["rounds"] = 1
asyncio.AbstractEventLoop.add_signal_handler = lambda *_: None
main()
"""


def run_pymap(certificates):
    port = free_port()
    command = [sys.executable, "-c", _PYMAP, "--host", HOST]
    command += ["--port", port, "--cert", certificates.cert, "--key", certificates.key]
    command += ["--no-service", "managesieve", "dict"]
    return _running([*command, "--demo-user", USER, "--demo-password", PASSWORD], port)


_DOVECOT = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = /dev/stderr
protocols = imap
listen = {host}
ssl = required
ssl_cert = <{certificates.cert}
ssl_key = <{certificates.key}
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
first_valid_uid = 1
mail_fsync = never
mail_max_userip_connections = 100
mail_location = maildir:{folder}/mail/%u
default_login_user = {login_user}
default_internal_user = {internal_user}
default_internal_group = {group}
passdb {{
  driver = static
  args = password={password} nodelay=y
}}
userdb {{
  driver = static
  args = uid={owner.pw_uid} gid={owner.pw_gid} home={folder}/mail/%u
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
"""


@contextmanager
def run_dovecot(certificates, tls_port=0):
    import grp
    import pwd

    program = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")
    if not program:
        raise RuntimeError("Dovecot is not installed: apt-get install dovecot-imapd")
    as_root = os.getuid() == 0
    owner = pwd.getpwnam("nobody") if as_root else pwd.getpwuid(os.getuid())
    port = free_port()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "mail").mkdir()
        os.chown(folder / "mail", owner.pw_uid, owner.pw_gid)
        settings = _DOVECOT.format(
            folder=folder,
            host=HOST,
            port=port,
            tls_port=tls_port,
            certificates=certificates,
            password=PASSWORD,
            owner=owner,
            login_user="dovenull" if as_root else owner.pw_name,
            internal_user="dovecot" if as_root else owner.pw_name,
            group="dovecot" if as_root else grp.getgrgid(owner.pw_gid).gr_name,
        )
        (folder / "dovecot.conf").write_text(settings, encoding="utf-8")
        with _running([program, "-F", "-c", folder / "dovecot.conf"], port) as server:
            yield server


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    return Certificates(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="session")
def pymap(certificates):
    with run_pymap(certificates) as server:
        yield server


@pytest.fixture(scope="session")
def dovecot(certificates):
    with run_dovecot(certificates) as server:
        yield server


@pytest.fixture(params=["pymap", pytest.param("dovecot", marks=pytest.mark.external)])
def imap(request, certificates):
    mailbox = Mailbox(request.getfixturevalue(request.param), certificates)
    yield mailbox
    mailbox.client.shutdown()


@pytest.fixture
def smtp(certificates):
    """With STARTTLS."""
    with SmtpServer("smtp", free_port(), certificates.server) as server:
        yield server


@pytest.fixture
def smtps(certificates):
    with SmtpServer("smtps", free_port(), certificates.server) as server:
        yield server


@pytest.fixture
def proxy():
    """Call it with a Server, and connect to the `server` of what it returns."""
    with ExitStack() as stack:
        yield lambda target: stack.enter_context(Proxy(target))


@pytest.fixture(autouse=True)
def private_keyring(monkeypatch, tmp_path):
    """Keeps this test, and the processes that it starts, from the user's keyring and settings."""
    memory = MemoryKeyring()
    monkeypatch.setattr(keyring.core, "_keyring_backend", memory)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setenv(SETTINGS_VARIABLE, str(tmp_path / "own-settings" / "mail.toml"))
    monkeypatch.delenv(PASSWORD_VARIABLE, raising=False)
    return memory


@pytest.fixture
def account(certificates, monkeypatch, tmp_path):
    """Call it with `imap=` a Mailbox and `smtp=` an SmtpServer, or with a Server for either."""
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORD)

    def make(imap=None, smtp=None, timeout=20, **changes):
        settings = MailSettings(
            ADDRESS,
            USER,
            imap=getattr(imap, "server", imap),
            smtp=getattr(smtp, "server", smtp),
            ca_file=str(certificates.ca_file),
            folder=getattr(imap, "folder", "INBOX"),
        )
        return MailAccount(settings._replace(**changes), tmp_path, timeout=timeout)

    return make
