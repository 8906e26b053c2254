"""Reading and comparing email addresses."""

import re
from contextlib import suppress

from modassist.store.mail_settings import check_address

_GMAIL = ("gmail.com", "googlemail.com")


def ascii_domain(domain: str) -> str:
    """A domain as servers want it: in lower case, and in punycode."""
    with suppress(UnicodeError):
        domain = domain.encode("idna").decode()
    return domain.lower()


def domain_of(address: str) -> str:
    return ascii_domain(address.rpartition("@")[2])


def address_key(address: str) -> str:
    """Equal for two spellings of one mailbox. Only Gmail ignores dots; a `+tag` always counts."""
    local, domain = address.strip().rpartition("@")[0].lower(), domain_of(address.strip())
    if domain in _GMAIL:
        local, domain = local.replace(".", ""), _GMAIL[0]
    return f"{local}@{domain}"


def same_address(one: str, other: str) -> bool:
    return address_key(one) == address_key(other)


def without_comments_and_quotes(header: str) -> str:
    """A header without its (comments) and "quoted text", where a sender can write anything."""
    kept, depth, quoted = [], 0, False
    for token in re.findall(r'\\.?|[()"]|[^\\()"]+', header, re.DOTALL):
        if quoted:
            quoted = token != '"'
        elif token == "(":
            depth += 1
        elif depth:
            depth -= token == ")"
        elif token == '"':
            quoted = True
            kept.append('""')
        else:
            kept.append(token)
    return "".join(kept)


def addresses_in(header: str) -> list[str]:
    """The addresses in a From or To header. The standard parsers trip over `Al [mafia] <...>`."""
    found = []
    for mailbox in re.split(r"[,;]", without_comments_and_quotes(header)):
        for address in re.findall(r"<([^<>]*)>", mailbox) or [mailbox.rpartition(":")[2]]:
            if check_address(address.strip()) is None:
                found.append(address.strip())
    return found
