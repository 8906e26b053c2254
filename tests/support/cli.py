"""Runs the command line: in this process for speed, or as a real one."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from modassist.cli import main

MODASSIST = [sys.executable, "-m", "modassist"]


class Result(NamedTuple):
    code: int
    out: str
    err: str


def run(*arguments, stdin="", code=0):
    """Asserts the exit status, unless `code` is None."""
    out, err = io.StringIO(), io.StringIO()
    status = 0
    with (
        mock.patch.object(sys, "argv", ["modassist", *map(str, arguments)]),
        mock.patch.object(sys, "stdin", io.StringIO(stdin)),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as exit_:
            status = exit_.code or 0
    assert code in (None, status), f"exit {status}\n{out.getvalue()}\n{err.getvalue()}"
    return Result(status, out.getvalue(), err.getvalue())


def run_process(*arguments, stdin="", env=None, **more):
    done = subprocess.run(
        [*MODASSIST, *map(str, arguments)],
        input=stdin.encode(),
        capture_output=True,
        env=os.environ | (env or {}),
        timeout=120,
        **more,
    )
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


def new_heist(names=("Ann", "Bob", "Cy", "Di"), *more, file="heist.toml"):
    """Deal Cash 'n Guns in the working folder."""
    players = [f"--player={name}" for name in names]
    return run("new", "cash-n-guns", file, *players, "--seed", "a seed for the tests", *more)
