"""A mail or forum command is stopped around each of its saves. benchmarks/kills.py kills it."""

from pathlib import Path

import pytest
from support.cli import run
from support.forums.games import clock, stand_in  # noqa: F401
from support.mail_servers import *  # noqa: F403
from support.online_writes import ONLINE_WRITES, ByMail, OnAForum, Trial
from support.slow import all_slow_but

pytestmark = [
    pytest.mark.parametrize("imap", ["pymap"], indirect=True),
    pytest.mark.usefixtures("folder", "account"),
]
QUICK = ("mail-inbox-accept", "forum-inbox-reply")


@pytest.mark.parametrize("name", all_slow_but(QUICK, ONLINE_WRITES))
def test_going_on_after_a_kill_gives_the_same_game_and_messages(
    name, imap, smtp, certificates, request, monkeypatch
):
    if name.startswith("mail"):
        servers = ByMail(imap, smtp, certificates.ca_file)
    else:
        servers = OnAForum(request.getfixturevalue("stand_in")("phpbb"))
    trial, states, replace = Trial(ONLINE_WRITES[name], servers), {}, Path.replace

    def replace_and_look(draft, target):
        states.setdefault(trial.progress(), trial.state())
        replace(draft, target)
        states.setdefault(trial.progress(), trial.state())

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace_and_look)
        run(*trial.command)
    trial.note_as_expected()
    assert len(states) > 1
    for state in states.values():
        trial.put_back(state)
        trial.check_survived()
