"""A mail to one person, as bytes."""

import hashlib
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, quote
from html import escape
from typing import NamedTuple

from modassist.channels import Picture
from modassist.channels.mail.addresses import domain_of
from modassist.channels.mail.faults import OneMailError
from modassist.store.mail_settings import check_address
from modassist.text import one_line

_ID = r"<[!-;=?-~]{1,900}>"
_REFERENCES = 10
# Headers are written as given. Refolding mangles long ids, and decodes `=?...?=` in users' text.
_POLICY = SMTP.clone(refold_source="none", cte_type="7bit")


class Letter(NamedTuple):
    to: str
    subject: str
    text: str
    message_id: str
    html: str | None = None
    """A whole page or a fragment, already escaped."""
    picture: Picture | None = None
    """Shown at the end of the HTML."""
    in_reply_to: str | None = None
    references: Sequence[str] = ()
    receipt: bool = False
    sender_name: str = ""
    to_name: str = ""
    date: datetime | None = None


def wire_address(address: str) -> str:
    if fault := check_address(address):
        raise OneMailError(fault)
    return f"{address.rpartition('@')[0]}@{domain_of(address)}"


def compose(mail: Letter, sender: str) -> bytes:
    if not re.fullmatch(_ID, mail.message_id):
        raise OneMailError(f"{mail.message_id!a} is not a Message-ID.")
    message = EmailMessage(_POLICY)
    for name, value in _headers(mail, sender).items():
        if value:
            message.set_raw(name, value.encode().decode("ascii", "surrogateescape"))
    message.set_content(mail.text)
    if mail.html is not None or mail.picture:
        message.make_alternative()
        message.attach(_html_part(mail, sender))
    return message.as_bytes()


def _headers(mail: Letter, sender: str) -> dict[str, str]:
    # These ids come from other people's mail, so an odd one is left out.
    parent = mail.in_reply_to if re.fullmatch(_ID, mail.in_reply_to or "") else None
    thread = [each for each in mail.references if re.fullmatch(_ID, each) and each != parent]
    thread = list(dict.fromkeys([*thread, parent] if parent else thread))
    return {
        "From": _mailbox(mail.sender_name, sender),
        "To": _mailbox(mail.to_name, mail.to),
        "Subject": _encoded(one_line(mail.subject, 300)),
        "Date": format_datetime(mail.date or datetime.now(UTC)),
        "Message-ID": mail.message_id,
        "In-Reply-To": parent or "",
        "References": "\n ".join(thread[:1] + thread[1:][1 - _REFERENCES :]),
        "Auto-Submitted": "auto-replied" if mail.receipt else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
        "X-MS-Reactions": "disallow",
    }


def _encoded(text: str) -> str:
    if text.isascii() and "=?" not in text:
        return text
    return Header(text, "utf-8", header_name="Subject").encode()


def _mailbox(name: str, address: str) -> str:
    name = one_line(name, 100)
    if not name:
        return wire_address(address)
    shown = f'"{quote(name)}"' if _encoded(name) == name else _encoded(name)
    return f"{shown} <{wire_address(address)}>"


def _html_part(mail: Letter, sender: str) -> EmailMessage:
    part = EmailMessage(_POLICY)
    html = f"<pre>{escape(mail.text)}</pre>" if mail.html is None else mail.html
    if not mail.picture:
        part.set_content(html, subtype="html")
        return part
    content_id = f"{hashlib.sha256(mail.picture.png).hexdigest()[:16]}@{domain_of(sender)}"
    image = (
        f'<p><img src="cid:{content_id}" alt="{escape(mail.picture.alt)}" '
        'style="max-width:100%"></p>'
    )
    page, closing, rest = html.partition("</body>")
    part.set_content(page + image + closing + rest, subtype="html")
    part.add_related(
        mail.picture.png,
        "image",
        "png",
        cid=f"<{content_id}>",
        filename="table.png",
        disposition="inline",
    )
    return part
