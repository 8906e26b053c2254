"""Arguments in, results out.

`--help` and shell completion import the module of every command. So those modules import `Game`
and the rest inside their functions: at the top, that would double the time of both.
"""

import atexit
import gc
import io
import sys
from collections.abc import Sequence

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    # A command makes little garbage, and collecting at the usual rate takes a tenth of its time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    from modassist.cli.app import build_app
    from modassist.cli.running import carry_out

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="strict")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")

    def run() -> None:
        words = as_typed(sys.argv[1:])
        build_app(only=words[0] if words else None)(words, prog_name="modassist")

    if not carry_out(run):
        sys.exit(1)


def as_typed(arguments: Sequence[str]) -> list[str]:
    """The arguments as UTF-8, with file patterns such as *.eml expanded on Windows.

    typer can expand them too, but it would take a name such as [b]Bob for a pattern.
    """
    words: list[str] = []
    for argument in arguments:
        word = argument.encode(errors="surrogateescape").decode()
        is_pattern = "*" in word and word.lower().endswith((".eml", ".toml"))
        if is_pattern and sys.platform == "win32":
            from glob import glob

            words += sorted(glob(word)) or [word]  # noqa: PTH207 (Path.glob takes no absolute path)
        else:
            words.append(word)
    return words
