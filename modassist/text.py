"""The text of a file that a person saved."""

import re
from collections.abc import Iterable
from pathlib import Path

_SAVE_AS = "In your editor, choose Save As, with plain text as the type and UTF-8 as the encoding."


class NotTextError(ValueError):
    def __init__(self, cause: str, line: int = 1) -> None:
        super().__init__(f"{cause} {_SAVE_AS}")
        self.line = line

    def in_file(self, name: Path | str) -> str:
        return f"{name}, line {self.line}: {self}"


def plain_text(content: bytes) -> str:
    if content.startswith(b"{\\rtf"):
        raise NotTextError("This was saved as rich text, as WordPad and TextEdit do unless told.")
    if content.startswith(b"PK\x03\x04"):
        raise NotTextError("This was saved as a word processor's document.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise NotTextError("This is not UTF-8 text.", line) from None


def one_line(text: str, most: int = 200) -> str:
    """Other people's text, with no line break or control code, fit for a header or a terminal."""
    kept = (
        each if each.isprintable() or each in "\u200c\u200d" else " " for each in text[: most * 4]
    )
    return " ".join("".join(kept).split())[:most]


def without_quotes(text: str) -> str:
    """A player's own words, for showing. If all of the text is a quote, that is returned."""
    kept, depth = [], 0
    for part in re.split(r"(?i)(\[/?quote\b[^\]\n]{0,300}\])", text):
        if part.lower().startswith("[quote"):
            depth += 1
        elif part.lower().startswith("[/quote"):
            depth = max(depth - 1, 0)
        elif not depth:
            kept.append(part)
    lines = "\n".join(kept).splitlines()
    return "\n".join(line for line in lines if not line.startswith(">")).strip() or text


def joined(texts: Iterable[str]) -> str:
    """As the paragraphs of one text."""
    return "\n\n".join(text.strip("\n") for text in texts if text.strip()) + "\n"
