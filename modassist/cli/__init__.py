"""Arguments in, results out. Heavy imports happen inside the command that needs them."""

import io
import sys

from modassist.errors import ModassistError


def main() -> None:
    from modassist.cli.app import build_app

    for stream, encoding in (sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
    try:
        build_app(only=sys.argv[1] if len(sys.argv) > 1 else None)(prog_name="modassist")
    except ModassistError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
