"""The headers and the text of a mail, on the standard library's forgiving parser."""

import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32, Policy
from itertools import count

import webencodings

from modassist.channels import OneMessageError
from modassist.channels.mail.limits import (
    HEADER_LENGTH,
    MAIL_BYTES,
    MAIL_LINES,
    MAIL_PARTS,
    MAIL_TEXT_LENGTH,
)
from modassist.channels.mail.replies import split_reply


class _PlainHeaderPolicy(Compat32):
    """Headers as unfolded text of bounded length. `policy.default` raises on many real ones."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        # The newest references come last.
        kept = value[-HEADER_LENGTH:] if name.lower() == "references" else value[:HEADER_LENGTH]
        return " ".join(kept.encode(errors="surrogateescape").decode(errors="replace").split())


def parse_header(raw: bytes) -> Message:
    header = re.split(rb"\n\r?\n", raw[:MAIL_TEXT_LENGTH], maxsplit=1)[0]
    return BytesParser(policy=_PlainHeaderPolicy()).parsebytes(header, headersonly=True)


def parse_whole(raw: bytes) -> Message:
    if len(raw) > MAIL_BYTES or max(raw.count(b"\n"), raw.count(b"\r")) > MAIL_LINES:
        raise OneMessageError(f"it has over {MAIL_BYTES:,} bytes or {MAIL_LINES:,} lines")
    parts = count()

    def new_part(policy: "Policy[Message]") -> Message:
        if next(parts) > MAIL_PARTS:
            raise OneMessageError(f"it has over {MAIL_PARTS} parts")
        return Message(policy)

    return BytesParser(policy=_PlainHeaderPolicy(message_factory=new_part)).parsebytes(raw)


def decoded_header(value: str) -> str:
    """A header's text, with its `=?utf-8?...?=` words decoded."""

    def decode_words(found: re.Match[str]) -> str:
        try:
            words = decode_header(found[0])
        except HeaderParseError:
            return found[0]
        return "".join(
            _decode(text, charset) if isinstance(text, bytes) else text for text, charset in words
        )

    word = r"=\?[\w*.:-]+\?[bqBQ]\?[ ->@-~]*\?="
    return re.sub(rf"{word}(?: ?{word})*", decode_words, value)


def children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [each for each in payload if isinstance(each, Message)]


def own_parts(part: Message) -> Iterator[Message]:
    """Like `Message.walk`, but without the parts of attached mails."""
    yield part
    if part.get_content_maintype() == "multipart":
        for each in children(part):
            yield from own_parts(each)


def part_text(part: Message) -> str:
    payload = part.get_payload(decode=True)
    text = _decode(payload, part.get_content_charset()) if isinstance(payload, bytes) else ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def body_text(part: Message) -> str:
    """The mail's text, with quotes marked by `>`, and without attachments or attached mails."""
    kind = part.get_content_type()
    if part.get_content_disposition() in ("attachment", "reaction"):
        return ""
    if kind == "multipart/alternative":
        return _best_alternative(children(part))
    if kind.startswith("multipart/"):
        # Apple Mail splits the text around each picture.
        return "\n".join(filter(None, map(body_text, children(part))))
    if kind not in ("text/plain", "text/html"):
        return ""
    text = part_text(part)
    if len(text) > MAIL_TEXT_LENGTH:
        raise OneMessageError(f"its text has over {MAIL_TEXT_LENGTH:,} characters")
    if kind == "text/html":
        from modassist.channels.mail.html_text import html_to_text

        return html_to_text(text)
    if str(part.get_param("format")).lower() == "flowed":
        return _unflow(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
    return text


def _best_alternative(versions: list[Message]) -> str:
    """Plain text, unless the HTML shows what the plain text hides: quotes, struck words, breaks."""
    plain = "\n".join(
        body_text(each) for each in versions if each.get_content_type() == "text/plain"
    )
    rich = next((each for each in versions[::-1] if each.get_content_type() != "text/plain"), None)
    if rich is None:
        return plain
    html = "".join(
        part_text(each) for each in rich.walk() if each.get_content_type() == "text/html"
    )
    struck = re.search(r"<(?:s|del|strike)[\s>]|line-through", html, re.IGNORECASE)
    hidden_quote = not re.search(r"^>", plain, re.MULTILINE) and re.search(
        r"<blockquote|_quote", html, re.IGNORECASE
    )
    run_together = re.search(r"-{8}\w{1,12} ?:", plain)  # Samsung drops the breaks between lines
    wrapped = re.search(r"(?m)^.{55,80}\n.", split_reply(plain).typed)  # Gmail adds its own
    if struck or hidden_quote or run_together or wrapped or not plain.strip():
        return body_text(rich) or plain
    return plain


def _unflow(text: str, *, delete_space: bool) -> str:
    """Join the lines that format=flowed has wrapped (RFC 3676)."""
    paragraphs: list[list[str]] = []
    open_depth = None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        flows = content.endswith(" ") and content != "-- "
        if depth != open_depth or content == "-- ":
            paragraphs.append([">" * depth + " "] if depth else [])
        paragraphs[-1].append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows else None
    return "\n".join(map("".join, paragraphs))


def _decode(data: bytes, charset: str | None) -> str:
    # Python's codecs that are no mail charsets take quadratic time, or yield lone surrogates.
    if not charset or re.search("ascii|puny|idna|escape", charset):
        charset = "utf-8"
    charset = charset.partition("*")[0]  # in a header, a language may follow
    try:
        # Browsers refuse a few charsets of old mail, such as ISO-2022-KR. Python has those.
        if (known := webencodings.lookup(charset)) and known.name != "replacement":
            return str(webencodings.decode(data, known)[0])
        return data.decode(charset, "replace").encode(errors="replace").decode()
    except (LookupError, ValueError):
        return data.decode(errors="replace")
