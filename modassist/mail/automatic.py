"""Mail that no person wrote to us: bounces, automatic answers and mailing lists."""

import re
from email.message import Message
from typing import NamedTuple

from modassist.mail.addresses import addresses_in
from modassist.mail.faults import one_line
from modassist.mail.limits import MAIL_TEXT_LENGTH
from modassist.mail.mime import children, part_text

_LIST_HEADERS = ("List-Id", "List-Post", "List-Unsubscribe", "List-Help", "Mailing-List")
_ROBOT_HEADERS = ("X-Autoreply", "X-Autorespond", "X-Autoresponder")


class Bounce(NamedTuple):
    """What a delivery report says. It has none of the enclosed mail's text, which is secret."""

    recipients: tuple[str, ...]
    message_id: str | None
    """Of the mail that did not arrive."""
    reason: str
    final: bool
    """False if the server is still trying."""


def automatic_kind(header: Message, sender: str) -> str | None:
    """One of "bounce", "list" and "automatic"; None for mail from a person."""
    is_report = header.get_content_type() == "multipart/report"
    if (
        "delivery-status" in header.get("Content-Type", "").lower()
        or "X-Failed-Recipients" in header
        or sender.lower().startswith(("mailer-daemon@", "postmaster@"))
        or (not sender and "mailer-daemon" in header.get("From", "").lower())
    ):
        return "bounce"
    precedence = header.get("Precedence", "").lower()
    if precedence == "list" or any(name in header for name in _LIST_HEADERS):
        return "list"
    if (
        is_report
        or not re.match(r"no\b", header.get("Auto-Submitted", "no"), re.IGNORECASE)
        or header.get("Return-Path", "unknown").strip("<> ") == ""
        or precedence in ("bulk", "junk", "auto_reply")
        or any(name in header for name in _ROBOT_HEADERS)
    ):
        return "automatic"
    return None


def read_bounce(message: Message) -> Bounce | None:
    """None if the report tells of success."""
    reports = [
        block
        for part in message.walk()
        if part.get_content_type() == "message/delivery-status"
        for block in children(part)
        if "Action" in block
    ]
    failed = [each for each in reports if each["Action"].lower().startswith("fail")]
    troubled = failed or [each for each in reports if each["Action"].lower().startswith("delay")]
    if reports and not troubled:
        return None
    named = [each["Original-Recipient"] or each["Final-Recipient"] or "" for each in troubled]
    recipients = addresses_in(",".join([*named, message.get("X-Failed-Recipients", "")]))
    reasons = (each["Diagnostic-Code"] or each["Status"] or "" for each in troubled)
    return Bounce(
        recipients=tuple(dict.fromkeys(recipients)),
        message_id=_returned_id(message),
        reason=one_line(next(reasons, "").split(";", 1)[-1]),
        final=bool(failed) or not reports,
    )


def _returned_id(message: Message) -> str | None:
    """The returned mail is a part of its own, or is pasted into the text."""
    for part in message.walk():
        text = part_text(part)[:MAIL_TEXT_LENGTH] if part.get_content_maintype() == "text" else ""
        if part is not message and "Message-ID" in part:
            text = f"Message-ID: {part['Message-ID']}"
        if found := re.search(r"^Message-ID:\s{0,9}(<[^<>\s]{1,900}>)", text, re.I | re.MULTILINE):
            return found[1]
    found = re.search(r"<[^<>\s]+>", message.get("In-Reply-To", ""))
    return found[0] if found else None
