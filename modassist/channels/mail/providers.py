"""The big mail providers: their servers, and how to get a password that a program may use."""

import re
from typing import NamedTuple

from modassist.channels.mail.addresses import domain_of
from modassist.errors import DeliveryError
from modassist.store.mail_settings import MailSettings, Server

GENERAL_ADVICE = (
    "Many providers want an app password, which is made for one program in the account's "
    "security settings, and some want IMAP switched on there."
)


class Provider(NamedTuple):
    name: str
    domains: tuple[str, ...]
    imap: Server
    smtp: Server
    advice: str
    oauth: bool = False
    """Takes only XOAUTH2."""
    authserv_ids: tuple[str, ...] = ()
    """Domains with which its servers sign Authentication-Results; "" for no name at all."""
    spreads_results: bool = False
    """Writes a header for each check, and not one for all."""


PROVIDERS = (
    Provider(
        "Gmail",
        ("gmail.com", "googlemail.com"),
        Server("imaps", "imap.gmail.com", 993),
        Server("smtps", "smtp.gmail.com", 465),
        "Gmail wants an app password, not your usual one. Turn on 2-Step Verification, then make "
        "one at https://myaccount.google.com/apppasswords.",
        authserv_ids=("mx.google.com",),
    ),
    Provider(
        "Outlook.com",
        ("outlook.com", "hotmail.com", "hotmail.co.uk", "live.com", "msn.com"),
        Server("imaps", "outlook.office365.com", 993),
        Server("smtp", "smtp-mail.outlook.com", 587),
        "Outlook.com takes no password, only an XOAUTH2 token. Give --password-command a program "
        "that prints one, such as getmail-gmail-xoauth-tokens from getmail6; docs/mail.md has the "
        "steps. It is far easier to make an address for the game at Gmail, Fastmail or iCloud.",
        oauth=True,
        authserv_ids=("", "mx.microsoft.com"),
    ),
    Provider(
        "iCloud",
        ("icloud.com", "me.com", "mac.com"),
        Server("imaps", "imap.mail.me.com", 993),
        Server("smtp", "smtp.mail.me.com", 587),
        "iCloud wants an app-specific password, not your usual one. Make one at "
        "https://account.apple.com, under Sign-In and Security.",
        authserv_ids=("icloud.com",),
        spreads_results=True,
    ),
    Provider(
        "Fastmail",
        ("fastmail.com", "fastmail.fm"),
        Server("imaps", "imap.fastmail.com", 993),
        Server("smtps", "smtp.fastmail.com", 465),
        "Fastmail wants an app password, not your usual one. Make one with access to IMAP and "
        "SMTP in Settings, under Privacy & Security.",
        authserv_ids=("messagingengine.com",),
        spreads_results=True,
    ),
    Provider(
        "Yahoo",
        ("yahoo.com", "yahoo.co.uk", "yahoo.ca", "yahoo.de", "yahoo.fr", "ymail.com"),
        Server("imaps", "imap.mail.yahoo.com", 993),
        Server("smtps", "smtp.mail.yahoo.com", 465),
        "Yahoo wants an app password, not your usual one. Make one on the Account Security page.",
        authserv_ids=("yahoo.com",),
    ),
    Provider(
        "AOL",
        ("aol.com",),
        Server("imaps", "imap.aol.com", 993),
        Server("smtps", "smtp.aol.com", 465),
        "AOL wants an app password, not your usual one. Make one on the Account Security page.",
        authserv_ids=("yahoo.com",),
    ),
    Provider(
        "GMX",
        ("gmx.net", "gmx.de", "gmx.at", "gmx.ch"),
        Server("imaps", "imap.gmx.net", 993),
        Server("smtps", "mail.gmx.net", 465),
        "GMX wants IMAP switched on in its settings, and an app password if you use two factors.",
    ),
)


# Answers about the whole account: their words, what they mean, and whether that passes by itself.
_ACCOUNT_ANSWERS = (
    (
        r"SmtpClientAuthentication is disabled",
        "has SMTP switched off for this account. Have it switched on, or make an address for the "
        "game at another provider.",
        False,
    ),
    (
        r"basic authentication is disabled|BasicAuthBlocked",
        "takes only an XOAUTH2 token. Run `modassist mail setup --oauth --password-command "
        "COMMAND`; docs/mail.md names a program.",
        False,
    ),
    (
        r"RefuseQuota|SubmissionQuotaExceeded|\b5\.4\.5\b|sending (?:limit|quota)",
        "says that this account has reached its sending limit. Try again later: it can take a day.",
        True,
    ),
    (
        r"authenticated but not connected",
        "has IMAP switched off for this account, or is throttling it. Switch IMAP on in the "
        "account's settings. If it is on, try again later.",
        True,
    ),
    (
        r"not enabled for IMAP|IMAP (?:access )?is disabled",
        "has IMAP switched off for this account. Switch it on in the account's settings.",
        False,
    ),
    (
        r"\[OVERQUOTA\]|bandwidth limit",
        "has had too much traffic from this account. Close other mail programs that use it, and "
        "try again later: it can take a day.",
        True,
    ),
    (
        r"\[WEBALERT|log in (?:via|with) your web browser",
        "wants you to sign in once with a web browser. Do that, and try again.",
        False,
    ),
)


def account_fault(server: Server, answer: str) -> DeliveryError | None:
    """The error for a server's answer about the whole account, if it is one. It is not quoted."""
    for words, meaning, retry in _ACCOUNT_ANSWERS:
        if re.search(words, answer, re.IGNORECASE):
            return DeliveryError(f"{server} {meaning}", retry=retry)
    return None


def provider_of(settings: MailSettings) -> Provider | None:
    """The provider that keeps this mailbox. The server decides: it may serve any domain."""
    if settings.imap is None:
        return next(
            (each for each in PROVIDERS if domain_of(settings.address) in each.domains), None
        )
    return next((each for each in PROVIDERS if each.imap.host == settings.imap.host), None)


def with_servers(settings: MailSettings) -> MailSettings:
    """These settings, with the provider's servers for those that they leave out."""
    if provider := provider_of(settings):
        return settings._replace(
            imap=settings.imap or provider.imap, smtp=settings.smtp or provider.smtp
        )
    return settings


def password_advice(settings: MailSettings) -> str:
    provider = provider_of(settings)
    return provider.advice if provider else GENERAL_ADVICE
