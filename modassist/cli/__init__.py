"""Arguments in, results out. Heavy imports happen inside the command that needs them."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    # A command makes little garbage, and looking for it among the imports is a tenth of its time.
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
    """Left to itself on Windows, typer would take a name such as [b]Bob for a file pattern."""
    words: list[str] = []
    for argument in arguments:
        word = argument.encode(errors="surrogateescape").decode()
        is_pattern = "*" in word and word.lower().endswith((".eml", ".toml"))
        words += _matching_files(word) if is_pattern and sys.platform == "win32" else [word]
    return words


def _matching_files(pattern: str) -> list[str]:
    from glob import glob

    return sorted(glob(pattern)) or [pattern]  # noqa: PTH207 (Path.glob takes no absolute pattern)
