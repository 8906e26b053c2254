"""Games that the first release left with things owed. `freeze.py` says how they were made."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from support.mail_games import NAMES, MailGame
from support.mail_servers import mail_table

from modassist.exchange.outbox import owed
from modassist.store.records import Heard

FOLDER = Path(__file__).with_name("mid_step")

pytestmark = [
    pytest.mark.parametrize("imap", ["pymap"], indirect=True),
    pytest.mark.parametrize("name", ["by-hand", "by-mail", "mixed"]),
    pytest.mark.usefixtures("plain_mail"),
]


@pytest.fixture
def stored(name):
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))


@pytest.fixture
def table(name, stored, account, imap, smtp, folder, certificates, monkeypatch):
    """With this test's servers, and the mail that the release had read still in the mailbox."""
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates.ca_file))
    text = (FOLDER / f"{name}.toml").read_text("utf-8")
    mailbox = mail_table(account(imap, smtp).settings)
    (folder / "friday.toml").write_text(re.sub(r"\[mail\]\n.*\n", lambda _: mailbox, text), "utf-8")
    for mail in stored["mailbox"]:
        imap.append(mail.encode())
    return MailGame(folder / "friday.toml", imap, smtp)


def kinds(mails):
    """Such as "post" or "receipt", for each reader."""
    return Counter((m["To"], re.match(r"<\w+\.\w+\.([a-z]+)", m["Message-ID"])[1]) for m in mails)


def test_what_was_owed_goes_out_once_and_the_game_goes_on(table, stored):
    pasted = re.findall(r"(?m)^===== .*?: (.*) =====$", table.run("send", "--done").out)
    mailed = table.smtp.messages
    assert pasted == stored["then_pasted"]
    assert kinds(mailed) == kinds(stored["then_mailed"])
    old_ids = {each["Message-ID"] for each in stored["sent"]}
    assert old_ids.isdisjoint(each["Message-ID"] for each in mailed)
    # A post that the release sent, and died before it could say so, is known for a second copy.
    posts = {each["Message-ID"] for each in stored["then_mailed"] if ".post." in each["Message-ID"]}
    assert posts <= {each["Message-ID"] for each in mailed}
    assert owed(table.game) == []

    def heard():
        return [each for each in table.game.log.of(Heard) if each.player]

    before = heard()
    if table.game.mail:
        table.run("fetch")
    assert (heard(), len(table.smtp.messages)) == (before, len(mailed))
    assert table.held == [tuple(each) for each in stored["held"]]

    ((player, order),) = stored["orders"].items()
    if table.game.mail:
        own = [each for each in stored["sent"] if each["To"].startswith(player)]
        newest = [each for each in own if ".post." in each["Message-ID"]][-1]
        table.write(player, order, f"Re: {newest['Subject']}", In_Reply_To=newest["Message-ID"])
        table.run("fetch")
    else:
        table.run("record", player, order)
    assert table.orders(player) == [order]
    already = len(table.smtp.messages)
    table.run("resolve")
    table.run("send", "--done")
    by_mail = [each for each in NAMES if table.game.route(table.game.player(each)) == "mail"]
    later = table.smtp.messages[already:]
    assert sorted(each["To"].addresses[0].display_name for each in later) == by_mail
    assert len({each["Message-ID"] for each in table.smtp.messages} | old_ids) == len(
        table.smtp.messages
    ) + len(old_ids)
    assert owed(table.game) == []
