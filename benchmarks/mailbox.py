"""`modassist fetch` on a mailbox of unrelated mail, against a bare imapclient fetch of its headers.

    python benchmarks/mailbox.py [--messages 10000] [--runs 7]

It needs Dovecot and the test dependencies. Both sides are whole processes, with start-up, TLS and
login. The game file has no date, so the first fetch must look at every message.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.mail_games import game_text
from support.mail_servers import ADDRESS, Certificates, Mailbox, mail_table, run_dovecot
from support.mail_smtp import PASSWORD, USER

from modassist.store.mail_settings import MailSettings

BARE = """
import ssl, sys
from imapclient import IMAPClient

port, ca_file, user, password, folder = sys.argv[1:]
with IMAPClient("127.0.0.1", int(port), ssl=False, timeout=60) as client:
    client.starttls(ssl.create_default_context(cafile=ca_file))
    client.login(user, password)
    client.select_folder(folder, readonly=True)
    uids = client.search()
    for start in range(0, len(uids), 500):
        client.fetch(uids[start : start + 500], ["BODY.PEEK[HEADER]"])
"""


def seconds(*command: object) -> float:
    environment = os.environ | {"MODASSIST_MAIL_PASSWORD": PASSWORD}
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True, env=environment)
    return time.perf_counter() - start


def measure(folder: Path, mailbox: Mailbox, ca_file: Path) -> dict[str, float]:
    settings = MailSettings(ADDRESS, USER, mailbox.server, None, str(ca_file), mailbox.folder)
    game = folder / "game.toml"
    shutil.rmtree(folder / "game", ignore_errors=True)
    game.write_text(game_text() + mail_table(settings), encoding="utf-8")
    login = mailbox.server.port, ca_file, USER, PASSWORD, mailbox.folder
    fetch = sys.executable, "-m", "modassist", "fetch", game
    return {
        "bare imapclient": seconds(sys.executable, "-c", BARE, *login),
        "first fetch": seconds(*fetch),
        "later fetch": seconds(*fetch),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure fetch on a large mailbox.")
    parser.add_argument("--messages", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=7)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        certificates = Certificates(Path(name))
        with run_dovecot(certificates) as server:
            for count in (100, arguments.messages):
                mailbox = Mailbox(server, certificates)
                mailbox.fill(count)
                # The first run builds the server's index, and is left out.
                _, *runs = (
                    measure(Path(name), mailbox, certificates.ca_file)
                    for _ in range(arguments.runs + 1)
                )
                mailbox.client.shutdown()
                medians = {key: statistics.median(run[key] for run in runs) for key in runs[0]}
                print(f"{count:,} messages, median of {len(runs)} runs")
                for key, median in medians.items():
                    print(f"  {key:16} {median:.2f} s  {median / medians['bare imapclient']:.2f}x")


if __name__ == "__main__":
    main()
