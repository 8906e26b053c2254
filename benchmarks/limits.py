"""Try each limit, and awkward input just under the limits, in real processes under a cap. POSIX.

    python benchmarks/limits.py [WORD...]

With words, only the cases whose names have one. It exits 1 if a case crashes, passes a cap, or
is not refused in the expected words.
"""

import os
import resource
import subprocess
import sys
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.cli import MODASSIST
from support.extremes import LIMITS, filled, on_file, with_mail, with_template
from support.heist import HEIST

from modassist import limits

MEMORY_BYTES = 1_000_000_000
CPU_SECONDS = 60
BIG = limits.FILE_BYTES - 1_000_000
STORY = "'*: story The sirens come closer, and nobody moves.',\n"


def big_file(start, piece, end="", most=BIG):
    """A ruling reads the file, edits its history and log, and writes a post."""
    text = HEIST + start + piece * min(most, BIG // len(piece)) + end
    return on_file(text, "rule", "extend 2 days")


def big_paste(piece, start=""):
    return on_file(HEIST, "record", stdin=filled(start, piece, limits.PASTE_LENGTH))


def big_message(piece):
    return on_file(HEIST, "record", "Ann", stdin=filled("", piece, limits.MESSAGE_LENGTH))


def big_mail(piece, header="To: x@example.org"):
    return with_mail(header, filled("hide\n", piece, 490_000))


def many_keys(start, line):
    return on_file(HEIST + start + "".join(map(line.format, range(limits.FILE_LINES - 100))))


AWKWARD = {
    "file of comments": partial(big_file, "", "# a note on the game\n"),
    "file of bare #": partial(big_file, "[orders]\n", "#\n", most=limits.FILE_LINES - 100),
    "file of tiny tables": partial(
        big_file, "", '[[log]]\nkind="a"\n', most=limits.LOG_ENTRIES - 9
    ),
    "file of inline tables": partial(big_file, "[options]\na = [", "{},", "]\n"),
    "file of long tables": partial(big_file, "", f'[[log]]\nkind="a"\ntext="{"a" * 200}"\n'),
    "file of entries": partial(
        big_file, "", f"[[history]]\nmoves = [{STORY}]\n", most=limits.HISTORY_ENTRIES - 9
    ),
    "file of moves": partial(
        big_file, "[[history]]\nmoves = [\n", STORY, "]\n", most=limits.HISTORY_MOVES - 9
    ),
    "file of orders": partial(big_file, "[orders]\nBob = [", '"hode",', "]\n", most=999),
    "file of long orders": partial(
        big_file, "[orders]\nBob = [", f'"{"hide " * 3900}",', "]\n", most=5
    ),
    "file of one ruling": partial(big_file, '[[history]]\nmoves = "*: rename ', " to", '\\n"\n'),
    "file of one length": partial(big_file, '[deadlines]\nlength = "', "1", '"\n'),
    "file of one slip": partial(big_file, "", '\\"'),
    "file of one key": partial(big_file, "", "a", " = 1\n"),
    "file of keys": partial(many_keys, "[orders]\n", 'k{} = ""\n'),
    "file of headings": partial(many_keys, "", "[k{}]\n"),
    "file with a late fault": partial(big_file, "", "# a note on the game\n", "[[log]]\nknd = 1\n"),
    "paste of orders": partial(big_paste, "Ann: bang Bob\nBob: hide\n"),
    "paste of long messages": partial(big_paste, f"Ann: {'prefer 5k, 10k. ' * 140}\n"),
    "paste of strangers": partial(big_paste, "Zed: a\n"),
    "paste of misspellings": partial(big_paste, "Ann: bang Bub\n"),
    "paste of words": partial(big_paste, "a" * 70 + "\n"),
    "paste of quotes": partial(big_paste, "[quote=Ann]"),
    "paste of tags": partial(big_paste, '[url="', "Ann: "),
    "paste of one line": partial(big_paste, "On 5 Jan 1 "),
    "paste of accents": partial(big_paste, "\u0301\u0316", "a"),
    "paste of ligatures": partial(big_paste, "ﷺ"),
    "message of names": partial(big_message, "Bob, "),
    "message of conditions": partial(big_message, "if Bob aims at me hide else "),
    "message of tags": partial(big_message, '[url=""'),
    "mail of lines": partial(big_mail, "From: a\n"),
    "mail of headings": partial(big_mail, "On 5 Jan 2027, a wrote:\n> a\n"),
    "mail of rules": partial(big_mail, "a ---- "),
    "mail of spaces": partial(big_mail, " ", "Content-Type: text/html"),
    "template of loops": partial(
        with_template, "{% for a in range(99999) %}" * 3 + "{% endfor %}" * 3
    ),
    "template of recursion": partial(with_template, "{% include 'opening.j2' %}"),
    "template of doubling": partial(
        with_template, "{% set a = 'a' %}" + "{% set a = a ~ a %}" * 60
    ),
    "template of replacing": partial(
        with_template, "{{ ('a' * 99999) | replace('a', 'a' * 99999) }}"
    ),
    "template of joining": partial(with_template, "{{ ('a' * 99999).join(['a'] * 99999) }}"),
    "template of brackets": partial(with_template, "{{ " + "(" * 100_000),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def attempt(name, make, refusal=None):
    """Print a line of the report, and return whether all is well."""
    with TemporaryDirectory() as folder, chdir(folder):
        words, text = make()
        Path("in").write_text(text, encoding="utf-8")
        del text  # a child's memory is counted from the fork
        with Path("in").open() as given, Path("out").open("w") as out:
            process = subprocess.Popen(
                [*MODASSIST, *words], stdin=given, stdout=out, stderr=out, preexec_fn=cap
            )
            _, status, usage = os.wait4(process.pid, 0)
        process.returncode = code = os.waitstatus_to_exitcode(status)
        said = Path("out").read_text(encoding="utf-8")
    is_well = code in (0, 1) and "Traceback" not in said and "MemoryError" not in said
    if refusal:
        is_well &= code == 1 and refusal in said and len(said) < 2_000
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024
    line = said.strip().split("\n")[-1 if "Traceback" in said else 0][:90]
    verdict = "ok" if is_well else "FAULT"
    print(
        f"{verdict:5} {name:28} {seconds:5.1f} s {megabytes:4} MB  exit {code}  {line}", flush=True
    )
    return is_well


if __name__ == "__main__":
    cases = [
        (f"{name}, {how} past", partial(limit.make, size), limit.refusal)
        for name, limit in LIMITS.items()
        for how, size in (("just", limit.most + 1), ("far", limit.far))
    ]
    cases += AWKWARD.items()
    wanted = sys.argv[1:] or [""]
    results = [attempt(*case) for case in cases if any(word in case[0] for word in wanted)]
    sys.exit(not all(results))
