"""Whether the moderator's own server vouches for the From line of a mail."""

import re

from modassist.channels.mail.addresses import ascii_domain, domain_of, without_comments_and_quotes
from modassist.channels.mail.parse import Mail
from modassist.channels.mail.providers import provider_of
from modassist.store.mail_settings import MailSettings

_DOMAIN_PROPERTIES = {
    "dmarc": ("header.from",),
    "dkim": ("header.d", "header.i"),
    "spf": ("smtp.mailfrom",),
}

_Results = dict[str, list[tuple[str, str]]]
"""For each method, its verdicts with the domain that each is about."""


def is_authenticated(mail: Mail, settings: MailSettings) -> bool:
    """Anyone can forge Authentication-Results, so only the moderator's own server's counts."""
    if not mail.sender:
        return False
    results = _trusted_results(mail, settings)
    if any(verdict == "fail" for verdict, _ in results.get("dmarc", [])):
        return False
    domain = domain_of(mail.sender)
    return any(
        verdict == "pass" and (domain == proven or (method == "dkim" and _within(domain, proven)))
        for method, verdicts in results.items()
        for verdict, proven in verdicts
    )


def _trusted_results(mail: Mail, settings: MailSettings) -> _Results:
    provider = provider_of(settings)
    trusted = provider.authserv_ids if provider else ()
    if settings.authserv_id:
        trusted = (settings.authserv_id.lower(),)
    spread = provider and provider.spreads_results
    results: _Results = {}
    for header in mail.authentication_results[: None if spread else 1]:
        server, found = _parse(header)
        if not any(server == each or _within(server, each) for each in trusted):
            break
        results = found | results  # a lower header for the same method may be forged
    return results


def _within(name: str, domain: str) -> bool:
    return "." in domain and name.endswith(f".{domain}")


def _parse(header: str) -> tuple[str, _Results]:
    text = re.sub(r" ?= ?", "=", " ".join(without_comments_and_quotes(header).lower().split()))
    clauses = [clause.split() for clause in text.split(";") if clause.strip()]
    server = clauses.pop(0)[0] if clauses and "=" not in clauses[0][0] else ""
    results: _Results = {}
    for first, *rest in clauses:
        method, _, verdict = first.partition("=")
        if method in _DOMAIN_PROPERTIES:
            properties = dict(word.partition("=")[::2] for word in reversed(rest))
            named = [properties[key] for key in _DOMAIN_PROPERTIES[method] if key in properties]
            domain = ascii_domain(named[0].rpartition("@")[2][:255]) if named else ""
            results.setdefault(method, []).append((verdict, domain))
    return server, results
