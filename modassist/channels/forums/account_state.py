"""What this computer remembers about a forum account. None of it is secret."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

from modassist.store.files import digest, write_whole


class AccountState:
    """A folder of small JSON files. If it cannot be written, members are looked up again."""

    def __init__(self, account: str) -> None:
        self._account = account
        self._folder = user_state_path("modassist", appauthor=False) / digest(account.encode())

    def read(self, name: str) -> dict[str, Any]:
        with suppress(OSError, ValueError):
            return dict(json.loads((self._folder / f"{name}.json").read_bytes()))
        return {}

    def update(self, name: str, **values: Any) -> None:
        known = self.read(name)
        if known | values != known:
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                content = json.dumps(known | values).encode()
                write_whole(self._folder / f"{name}.json", content, None, durable=False)

    def games(self) -> Iterator[Path]:
        """The files of the games that have used the account."""
        notes = (self.read(each.stem) for each in sorted(self._folder.glob("*.json")))
        return (Path(each["path"]) for each in notes if "path" in each)

    def refusal_of(self, secret: str) -> str:
        """What the forum said when it last refused this password."""
        refused = self.read("sign-in")
        is_same = refused.get("said") and refused.get("secret") == self._fingerprint(secret)
        return str(refused["said"]) if is_same else ""

    def note_refusal(self, secret: str, said: str) -> None:
        self.update("sign-in", secret=self._fingerprint(secret), said=said)

    def forget_refusal(self) -> None:
        if self.read("sign-in"):
            self.update("sign-in", secret="", said="")

    def _fingerprint(self, secret: str) -> str:
        """Two bytes of a hash: enough to notice a new password, too few to guess the old one."""
        return hashlib.pbkdf2_hmac("sha256", secret.encode(), self._account.encode(), 9999, 2).hex()
