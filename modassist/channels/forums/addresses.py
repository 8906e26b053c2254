"""A thread's address says which kind of forum it is on, and where that forum's root is."""

import re
from typing import NamedTuple

from modassist.errors import DeliveryError

# For each kind: the end of a thread's address as browsers show it, and its plainest form.
_SHAPES = {
    "phpbb": (r"viewtopic\.php\?(?:[^#]*&)?t=(?P<id>\d+)", "viewtopic.php?t={id}"),
    "mybb": (r"(?:showthread\.php\?(?:[^#]*&)?tid=|thread-)(?P<id>\d+)", "showthread.php?tid={id}"),
    "smf": (r"(?:index\.php)?[?/](?:[^#/]*[;&])?topic[=,](?P<id>\d+)", "index.php?topic={id}.0"),
    "discord": (r"channels/(?P<server>\d+)/(?P<id>\d+)", "channels/{server}/{id}"),
    "discourse": (r"t/(?:(?!\d+\b(?!-))[^/?#]+/)?(?P<id>\d+)(?![\w-])", "t/{id}"),
}


class Thread(NamedTuple):
    kind: str
    root: str
    """The forum's own address, ending in a slash."""
    id: str
    server: str = ""

    @property
    def address(self) -> str:
        """The thread's plain address, without a page number or a session id."""
        return self.root + _SHAPES[self.kind][1].format(id=self.id, server=self.server)


def thread_at(address: str, kind: str = "") -> Thread:
    for each in [kind] if kind else _SHAPES:
        if found := re.match(rf"(https?://[^/]+/(?:[^/?#]+/)*?){_SHAPES[each][0]}", address):
            return Thread(each, found[1], found["id"], found.groupdict().get("server", ""))
    examples = (form.format(id=12, server=34) for _, form in _SHAPES.values())
    like = _SHAPES[kind][1].format(id=12, server=34) if kind else ", ".join(examples)
    raise DeliveryError(
        f"That is not the address of a thread on {kind or 'a forum that modassist can sign in to'}."
        f" Click the thread's title, and copy the address again. It should end like {like}"
    )
