"""`modassist fetch` on a mailbox of unrelated mail, against a bare imapclient fetch of its headers.

    python benchmarks/mailbox.py [--messages 10000] [--runs 7]

It needs Linux, Dovecot and the test dependencies. Both sides are whole processes, with start-up,
TLS and login. The game file has no date, so the first fetch must look at every message.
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

AT_EXIT = """
import atexit
atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
"""
MODASSIST = "import runpy; runpy.run_module('modassist', run_name='__main__')"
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


def cost(*command: object) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    environment = os.environ | {"MODASSIST_MAIL_PASSWORD": PASSWORD}
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", AT_EXIT + str(command[0]), *map(str, command[1:])],
        check=True,
        capture_output=True,
        text=True,
        env=environment,
    )
    return time.perf_counter() - start, int(done.stdout.split()[-1]) / 1024


def measure(folder: Path, mailbox: Mailbox, ca_file: Path) -> dict[str, tuple[float, float]]:
    settings = MailSettings(ADDRESS, USER, mailbox.server, None, str(ca_file), mailbox.folder)
    game = folder / "game.toml"
    shutil.rmtree(folder / "game", ignore_errors=True)
    game.write_text(game_text() + mail_table(settings), encoding="utf-8")
    login = mailbox.server.port, ca_file, USER, PASSWORD, mailbox.folder
    return {
        "bare imapclient": cost(BARE, *login),
        "first fetch": cost(MODASSIST, "fetch", game),
        "later fetch": cost(MODASSIST, "fetch", game),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure fetch on a large mailbox.")
    parser.add_argument("--messages", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=7)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        certificates = Certificates(Path(name))
        with run_dovecot(certificates) as server:
            sizes = arguments.messages // 10, arguments.messages
            mailboxes = {count: Mailbox(server, certificates) for count in sizes}
            for count, mailbox in mailboxes.items():
                mailbox.fill(count)
                mailbox.client.shutdown()
            # Sizes and sides take turns. The first run builds the server's index, and is left out.
            _, *runs = (
                {n: measure(Path(name), box, certificates.ca_file) for n, box in mailboxes.items()}
                for _ in range(arguments.runs + 1)
            )
    for count in sizes:
        print(f"{count:,} messages, median of {len(runs)} runs")
        bare = statistics.median(run[count]["bare imapclient"][0] for run in runs)
        for side in runs[0][count]:
            costs = zip(*(run[count][side] for run in runs), strict=True)
            seconds, memory = map(statistics.median, costs)
            print(f"  {side:16} {seconds:.2f} s  {seconds / bare:.2f}x  {memory:.0f} MB")


if __name__ == "__main__":
    main()
