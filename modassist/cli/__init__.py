"""Arguments in, results out. Heavy imports happen inside the command that needs them."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence

from modassist.errors import ModassistError

_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    # A command makes little garbage, and looking for it among the imports is a tenth of its time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    from modassist.cli.app import build_app

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="strict")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        words = as_typed(sys.argv[1:])
        build_app(only=words[0] if words else None)(words, prog_name="modassist")
        return
    except ModassistError as error:
        refusal = str(error)
    except UnicodeError:
        refusal = "The text given is not UTF-8. If it is in a file, choose Save As, and UTF-8."
    except OSError as error:
        refusal = f"{error.filename or 'Input or output failed'}: {error.strerror or error}."
    except SystemExit as exit_:
        if exit_.code == _INTERRUPTED:
            print("\nStopped. `modassist status` shows how the game stands.", file=sys.stderr)
        raise
    from modassist.cli.console import say

    say(refusal)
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
