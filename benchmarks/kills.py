"""Kill each writing command at random points, and run many writers at once. Needs fork.

    python benchmarks/kills.py [--kills 1000] [--online-kills 50] [--rounds 10] [COMMAND...]

Each run is forked from a process that has imported everything, so the kills fall in the
command's own work. A run that ends before its kill is checked too, and is not counted.
The mail and forum commands talk to pymap, aiosmtpd and the stand-in for phpBB, on loopback.
"""

import argparse
import logging
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import chdir, closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, TemporaryFile

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import writes
from support.cli import MODASSIST, new_heist, run
from support.forums.boards import PhpBB
from support.forums.server import SECRET, Clock
from support.mail_servers import Certificates, Mailbox, free_port, run_pymap
from support.mail_smtp import PASSWORD, SmtpServer
from support.online_writes import ONLINE_WRITES, ByMail, OnAForum, Trial

from modassist import Game
from modassist.channels.forums import web
from modassist.cli import main

WRITERS = 20
SERVER_SECONDS = 0.1
"""After a kill, the server has this long to finish the request that it was given."""


@contextmanager
def empty_folder():
    with TemporaryDirectory() as folder, chdir(folder):
        yield


def run_forked(command, seconds, stdin=""):
    """Returns whether it was killed, whether it had printed a result, and how long it lived."""
    with TemporaryFile("w+") as out, TemporaryFile("w+") as given:
        given.write(stdin)
        given.seek(0)
        if not (child := os.fork()):
            sys.argv, sys.stdin, sys.stdout = ["modassist", *command], given, out
            with Path(os.devnull).open("w") as sys.stderr:
                try:
                    main()
                finally:
                    os._exit(0)
        began = time.monotonic()
        if seconds is not None:
            time.sleep(seconds)
            os.kill(child, signal.SIGKILL)
        killed = os.WIFSIGNALED(os.waitpid(child, 0)[1])
        return killed, out.tell() > 0, time.monotonic() - began


def kill_often(name, kills):
    write, random, counts = writes.WRITES[name], Random(name), Counter()
    writes.prepare(write)
    start, old = writes.folder_contents(), writes.game_text()
    run(*write.command, stdin=write.stdin)
    new = writes.game_text()
    writes.put_back(start)
    span = run_forked(write.command, None, write.stdin)[2]
    checked = {}  # most kills leave one of a few states, and one check of each is enough
    while counts.total() < kills:
        writes.put_back(start)
        killed, printed, _ = run_forked(write.command, random.uniform(0, span), write.stdin)
        span *= 1.005 if killed else 0.95  # so that about one run in ten outlives its delay
        acknowledged = not killed or (printed and not write.prints_first)
        sizes = frozenset((path, len(data)) for path, data in writes.folder_contents().items())
        state = writes.game_text(), sizes, acknowledged
        if state not in checked:
            checked[state] = writes.check_survived(write, old, new, acknowledged=acknowledged)
        counts[checked[state]] += killed
    print(f"{name:20} {counts.total():5} kills: {counts[False]} old files, {counts[True]} new")


@contextmanager
def servers_for(name):
    """The user's own settings are moved into the working folder, to be put back with it."""
    os.environ.update(
        MODASSIST_MAIL_PASSWORD=PASSWORD,
        MODASSIST_FORUM_PASSWORD=SECRET,
        MODASSIST_MAIL_SETTINGS=str(Path("own/mail.toml").resolve()),
        XDG_STATE_HOME=str(Path("own").resolve()),
    )
    if name.startswith("forum"):
        web.pause = lambda seconds: None
        with closing(PhpBB(Clock())) as forum:
            yield OnAForum(forum)
        return
    with TemporaryDirectory() as folder:
        certificates = Certificates(Path(folder))
        with (
            run_pymap(certificates) as imap,
            SmtpServer("smtp", free_port(), certificates.server) as smtp,
        ):
            yield ByMail(Mailbox(imap, certificates), smtp, certificates.ca_file)


def kill_online(name, kills, servers):
    trial, random = Trial(ONLINE_WRITES[name], servers), Random(name)
    run(*trial.command)
    trial.note_as_expected()
    trial.put_back(trial.start)
    span, count, repeats, checked = run_forked(trial.command, None)[2], 0, 0, {}
    while count < kills:
        trial.put_back(trial.start)
        killed = run_forked(trial.command, random.uniform(0, span))[0]
        span *= 1.05 if killed else 0.7  # these have few kills, so it must adapt faster
        time.sleep(SERVER_SECONDS)
        state = trial.progress(), frozenset(writes.folder_contents())
        if state not in checked:
            checked[state] = trial.check_survived()
        count, repeats = count + killed, repeats + checked[state]
    print(
        f"{name:20} {count:5} kills: {len(checked)} states, {repeats} mails sent twice", flush=True
    )


def write_at_once():
    names = [f"Player {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"[:WRITERS]]
    new_heist(names)
    orders = {name: f"aim {names[at - 1]} bang" for at, name in enumerate(names)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    writers = [subprocess.Popen([*MODASSIST, "record", *pair], **quiet) for pair in orders.items()]
    while any(writer.poll() is None for writer in writers):
        Game.load(writes.FILE)  # a reader takes no lock, and never finds half a file
        time.sleep(0.05)
    assert [writer.returncode for writer in writers] == [0] * WRITERS
    on_file = Game.load(writes.FILE).book.orders.items()
    assert {player.name: order.text for player, (order,) in on_file} == orders


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "commands", nargs="*", metavar="COMMAND", default=[*writes.WRITES, *ONLINE_WRITES]
    )
    parser.add_argument("--kills", type=int, default=1_000)
    parser.add_argument("--online-kills", type=int, default=50, help="for mail and forum commands")
    parser.add_argument("--rounds", type=int, default=10, help=f"of {WRITERS} writers at once")
    arguments = parser.parse_args()
    logging.disable()  # the SMTP server would report each client that is killed
    for command in arguments.commands:
        with empty_folder():
            if command in writes.WRITES:
                kill_often(command, arguments.kills)
                continue
            with servers_for(command) as servers:
                kill_online(command, arguments.online_kills, servers)
    for _ in range(arguments.rounds):
        with empty_folder():
            write_at_once()
    print(f"{WRITERS} writers at once, {arguments.rounds} times: every order is on file.")
