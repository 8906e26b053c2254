"""The big mail providers: their servers, and how to get a password that a program may use."""

from typing import NamedTuple

from modassist.mail.addresses import domain_of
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
        "Outlook.com takes no password, only an XOAUTH2 token. Give a password_command that prints "
        "one, as for msmtp or mbsync, or make an address for the game at another provider.",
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


def provider_for(address: str) -> Provider | None:
    """The provider that an address belongs to."""
    return next((each for each in PROVIDERS if domain_of(address) in each.domains), None)


def provider_of(settings: MailSettings) -> Provider | None:
    """The provider that keeps this mailbox. The server decides: it may serve any domain."""
    if settings.imap is None:
        return provider_for(settings.address)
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
