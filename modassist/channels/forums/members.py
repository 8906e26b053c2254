"""Finds the account that a name stands for. Secrets go to it, so a near match is no match."""

from itertools import islice

from modassist.channels import OneMessageError
from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.site import Member, Site
from modassist.errors import listed

_RECENT_PAGES = 5


class StrangerError(OneMessageError):
    """There is a member of that name, who may have nothing to do with the game."""


def match_poster(site: Site, thread: Thread, name: str) -> Member:
    """As `match_member`, for a name that is only a guess: they must have posted in the thread."""
    member = match_member(site, thread, name)
    pages = islice(site.posts(thread), _RECENT_PAGES)
    if not any(item.author == member.id for page in pages for item in page):
        raise StrangerError(f"{member.name} has not posted in the thread, and may be a stranger.")
    return member


def match_member(site: Site, thread: Thread, handle: str) -> Member:
    """A handle that starts with @ is an account's own name, and never a nickname."""
    name = handle.removeprefix("@")
    found = site.search(thread, name)
    exact = [each for each in found if each.name.casefold() == name.casefold()]
    alike = [each for each in found if name.casefold() in map(str.casefold, each.other_names)]
    namesakes = [each for each in alike if each not in exact and name == handle]
    if len(exact) == 1 and not namesakes:
        return site.with_private_channel(exact[0])
    if exact:
        names = [f"@{each.name}" for each in exact + namesakes]
        raise OneMessageError(f'"{handle}" could be {listed(names, "or")} at {site.web.host}.')
    names = [each.name for each in namesakes or found]
    hint = f" Did you mean {listed(names[:5], 'or')}?" if names else ""
    raise OneMessageError(f'{site.web.host} has no member "{handle}" who takes messages.{hint}')
