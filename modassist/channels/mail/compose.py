"""A mail to one person, as bytes."""

import re
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, quote
from html import escape

from modassist.channels import OneMessageError, Outgoing, PngPicture
from modassist.channels.mail.addresses import domain_of
from modassist.channels.reply_codes import message_id
from modassist.store import times
from modassist.store.files import digest
from modassist.store.mail_settings import check_address
from modassist.text import one_line

_ID = r"<[!-;=?-~]{1,900}>"
# Headers are written as given. Refolding mangles long ids, and decodes `=?...?=` in users' text.
_POLICY = SMTP.clone(refold_source="none", cte_type="7bit")


def wire_address(address: str) -> str:
    if fault := check_address(address):
        raise OneMessageError(fault)
    return f"{address.rpartition('@')[0]}@{domain_of(address)}"


def compose(outgoing: Outgoing, sender: str) -> bytes:
    mail = EmailMessage(_POLICY)
    for name, value in _headers(outgoing, sender).items():
        if value:
            mail.set_raw(name, value.encode().decode("ascii", "surrogateescape"))
    mail.set_content("".join(outgoing.parts))
    if outgoing.html is not None:
        mail.make_alternative()
        mail.attach(_html_part(outgoing.html, outgoing.picture, sender))
    return mail.as_bytes()


def _headers(outgoing: Outgoing, sender: str) -> dict[str, str]:
    (reader,), domain = outgoing.readers, domain_of(sender)
    own_id = message_id(outgoing.key, domain)
    if not re.fullmatch(_ID, own_id):
        raise OneMessageError(f"{own_id!a} is not a Message-ID.")
    thread = [*(message_id(key, domain) for key in outgoing.follows), outgoing.answers or ""]
    # These ids come from the game file and from players' mail, so a malformed one is left out.
    thread = [each for each in dict.fromkeys(thread) if re.fullmatch(_ID, each)]
    return {
        "From": _mailbox(outgoing.title, sender),
        "To": _mailbox(reader.name, reader.email[0]),
        "Subject": _encoded(one_line(outgoing.subject, 300)),
        "Date": format_datetime(times.now()),
        "Message-ID": own_id,
        "In-Reply-To": thread[-1] if thread else "",
        "References": "\n ".join(thread),
        "Auto-Submitted": "auto-generated" if outgoing.answers is None else "auto-replied",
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


def _html_part(html: str, picture: PngPicture | None, sender: str) -> EmailMessage:
    """The picture is shown at the end of the HTML."""
    part = EmailMessage(_POLICY)
    if not picture:
        part.set_content(html, subtype="html")
        return part
    content_id = f"{digest(picture.png)}@{domain_of(sender)}"
    image = (
        f'<p><img src="cid:{content_id}" alt="{escape(picture.alt)}" style="max-width:100%"></p>'
    )
    page, closing, rest = html.partition("</body>")
    part.set_content(page + image + closing + rest, subtype="html")
    part.add_related(
        picture.png,
        "image",
        "png",
        cid=f"<{content_id}>",
        filename="table.png",
        disposition="inline",
    )
    return part
