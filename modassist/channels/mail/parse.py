"""What a mail says, from its bytes. Odd mail gives an odd result, and never an exception."""

import codecs
import hashlib
import re
from email.message import Message
from typing import NamedTuple

from modassist.channels import OneMessageError
from modassist.channels.mail.addresses import addresses_in
from modassist.channels.mail.automatic import (
    Bounce,
    Suspicion,
    automatic_kind,
    is_reaction,
    read_bounce,
    suspicion_of,
)
from modassist.channels.mail.limits import HEADER_LENGTH
from modassist.channels.mail.mime import body_text, decoded_header, parse_header, parse_whole
from modassist.channels.mail.replies import split_reply
from modassist.text import one_line


class Mail(NamedTuple):
    identity: str
    """The same for every copy of one mail, on any server or as a file. It covers the text."""
    sender: str
    """The From address; empty if there is none, or more than one."""
    recipients: tuple[str, ...]
    subject: str
    message_id: str | None
    in_reply_to: str | None
    references: tuple[str, ...]
    """Oldest first."""
    automatic: str | None
    """One of "bounce", "list", "reaction" and "automatic". It has no text, and gets no answer."""
    suspicion: Suspicion | None
    bounce: Bounce | None
    authentication_results: tuple[str, ...]
    typed: str
    discarded: str
    """Quotes, attribution lines and signatures."""
    problem: str | None
    """Why the text could not be read, as a clause such as "it has over 50 parts"."""


def read_mail(raw: bytes) -> Mail:
    """Read a whole mail or a saved .eml file. Given only a header, it finds no text."""
    raw = raw.removeprefix(codecs.BOM_UTF8).lstrip()
    header = parse_header(raw)
    senders = addresses_in(",".join(header.get_all("From", [])[:2]))
    sender = senders[0] if len(senders) == 1 else ""
    automatic = automatic_kind(header, sender)
    text, typed, discarded, bounce, problem = "", "", "", None, None
    try:
        if automatic == "bounce":
            bounce = read_bounce(parse_whole(raw))
            automatic = "bounce" if bounce else "automatic"
        elif not automatic:
            whole = parse_whole(raw)
            typed, discarded = split_reply(text := body_text(whole))
            if is_reaction(whole, typed):
                automatic, typed, discarded = "reaction", "", ""
    except OneMessageError as error:
        problem = str(error)
    except (ValueError, LookupError, TypeError):  # from the standard parser, on odd parameters
        problem = "its structure is broken"
    subject = one_line(decoded_header(header.get("Subject", "")), HEADER_LENGTH)
    return Mail(
        identity=_identity(header, sender, subject, text),
        sender=sender,
        recipients=tuple(addresses_in(f"{header.get('To', '')},{header.get('Cc', '')}")),
        subject=subject,
        message_id=next(iter(_ids(header, "Message-ID")), None),
        in_reply_to=next(iter(_ids(header, "In-Reply-To")), None),
        references=_ids(header, "References"),
        automatic=automatic,
        suspicion=suspicion_of(header, typed),
        bounce=bounce,
        authentication_results=tuple(header.get_all("Authentication-Results", [])[:10]),
        typed=typed,
        discarded=discarded,
        problem=problem,
    )


def _ids(header: Message, name: str) -> tuple[str, ...]:
    value = decoded_header(header.get(name, "")).replace(" ", "")
    if "<" not in value and "@" in value:
        value = f"<{value}>"
    return tuple(re.findall(r"<[!-;=?-~]+>", value))


def _identity(header: Message, sender: str, subject: str, text: str) -> str:
    """A hash of the headers and the text. Some programs send no Message-ID, or one twice."""
    origin = _ids(header, "Message-ID") or (header.get("Received", ""),)
    facts = [*origin, sender, header.get("Date", ""), *_ids(header, "In-Reply-To"), subject]
    content = "\n".join([*facts, " ".join(text.split())])
    return hashlib.sha256(content.encode()).hexdigest()[:20]
