"""Copies of the game file. Each name ends in a digest of the content, which shows that it is ours.

last-…     what was saved last. A folder that is synced may have one from each computer.
earlier-…  the few versions before that.
kept-…     a version that the game did not simply go on from. These are never deleted.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from modassist.store.files import digest, when_free, write_whole

LAST, EARLIER, KEPT = "last", "earlier", "kept"
EARLIER_COPIES = 4
FIRST_RELEASES_LAST = "last.toml"
_NAME = rf"({LAST}|{EARLIER}|{KEPT})-(\d{{8}}-\d{{6}}-\d{{6}})-([0-9a-f]{{16}})\.toml"


class Copies:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def of_kind(self, *kinds: str) -> list[Path]:
        """Oldest first."""
        try:
            names = [path.name for path in self.folder.iterdir()]
        except OSError:
            return []
        found = (match for name in names if (match := re.fullmatch(_NAME, name)))
        in_order = sorted((match[2], match[0]) for match in found if match[1] in kinds)
        old = [FIRST_RELEASES_LAST] if LAST in kinds and FIRST_RELEASES_LAST in names else []
        return [self.folder / name for name in (*old, *(name for _, name in in_order))]

    def add(self, kind: str, content: bytes, mode: int | None) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        path = self._path_for(kind, content, datetime.now(UTC))
        write_whole(path, content, mode)
        return path

    def refile(self, copy: Path, kind: str) -> Path:
        if copy.name == FIRST_RELEASES_LAST:
            written = datetime.fromtimestamp(copy.stat().st_mtime, UTC)
            path = self._path_for(kind, copy.read_bytes(), written)
        else:
            path = copy.with_name(f"{kind}-{copy.name.partition('-')[2]}")
        when_free(lambda: copy.replace(path))
        return path

    def tidy(self, mode: int | None) -> None:
        for copy in self.of_kind(EARLIER)[:-EARLIER_COPIES]:
            if holds(copy, copy.read_bytes()):
                copy.unlink()
        for copy in self.of_kind(LAST, EARLIER, KEPT) if mode else ():
            with suppress(OSError):
                copy.chmod(mode or 0)

    def _path_for(self, kind: str, content: bytes, moment: datetime) -> Path:
        return self.folder / f"{kind}-{moment:%Y%m%d-%H%M%S-%f}-{digest(content)}.toml"


def holds(copy: Path, content: bytes) -> bool:
    """Whether the copy was made of this content, going by its name."""
    return copy.stem.endswith(digest(content))
