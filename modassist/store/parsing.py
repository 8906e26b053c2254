"""Parses TOML, and names the cause when a moderator's slip stops it."""

import re
from typing import Any

import tomli

from modassist import limits
from modassist.errors import GameFileError


def parse_toml(text: str, file_name: str) -> dict[str, Any]:
    if not text.isascii() and (broken := re.search("[\ud800-\udfff]", text)):
        number = text.count("\n", 0, broken.start()) + 1
        raise GameFileError(f"{file_name}, line {number}: A character is not valid. Retype it.")
    if text.count("\n") > limits.FILE_LINES:
        raise GameFileError(f"{file_name} is too long: it has over {limits.FILE_LINES:,} lines.")
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        lines = text.split("\n")
        number = _faulty_line(lines, error)
        cause = _cause(lines[number - 1][:500], error.msg)
        raise GameFileError(f"{file_name}, line {number}: {cause}") from None
    except (RecursionError, ValueError):
        raise GameFileError(
            f"{file_name}: a value is nested too deeply, or a number is too long. Take it out."
        ) from None


def _faulty_line(lines: list[str], error: tomli.TOMLDecodeError) -> int:
    """The parser notices something left open only further down; the mend is above."""
    number = min(error.lineno, len(lines))
    if error.msg.startswith("Unclosed array") and error.colno <= _indent(lines[number - 1]) + 1:
        number -= 1
    elif error.pos >= len(error.doc) and error.doc.count('"""') % 2:
        number = error.doc.count("\n", 0, error.doc.rfind('"""')) + 1
    while number > 1 and lines[number - 1].strip()[:1] in ("", "#") and "array" in error.msg:
        number -= 1
    return number


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _cause(line: str, message: str) -> str:
    outside = re.sub(r'"(?:[^"\\]|\\.)*"|\'[^\']*\'', '""', line).split("#")[0]
    key, equals, value = (part.strip() for part in line.partition("="))
    bare_value = outside.partition("=")[2].strip()

    if re.search("[“”„‘’«»]", outside):
        return 'This line has curly quotes. Retype them as straight ones: "like this".'
    if odd := re.search("[^\\S \t]|[\u200b\u2060\ufeff]|[\x00-\x08\x0e-\x1f\x7f]", outside):
        code = f"U+{ord(odd[0]):04X}"
        return f"This line has an invisible character ({code}). Retype the line and its spaces."
    if "overwrite" in message.lower() or "duplicate" in message.lower():
        if not equals:
            return f"{line.strip()} repeats a name from above. Keep one of the two."
        return f'{key} is set twice. Keep one line; several orders go in a list: ["...", "..."].'
    if "twice" in message or "immutable" in message or "redefine" in message:
        return f"{line.strip()} is there twice. Move its lines under the first one."
    if "\\" in line and re.search("Unescaped|hex|Unicode", message):
        return "A backslash in quotes must be doubled (\\\\). In a path, / works too."
    if line.lstrip().startswith("[") and not equals:
        return (
            f"{line.strip()} is not a whole heading. Headings look like [orders] or [[players]],"
            ' and a name with a space or an accent goes in quotes: [setup.players."Old Tom"].'
        )
    if "array" in message:
        return "A list needs a comma after each item, and a ] at its end."
    if '"' in outside.replace('""', "") or "Unterminated" in message:
        return "A quote is opened and not closed. Close it on the same line."
    if not equals:
        name, colon, order = (part.strip() for part in line.partition(":"))
        if colon and name:
            return f'A line needs = and quotes, not a colon: "{name}" = "{order.strip(chr(34))}"'
        return 'This is not a `key = "value"` line. If it is a note, put # in front of it.'
    if not re.fullmatch(r"""(?:[A-Za-z0-9_-]+|".*"|'.*')(?:\s*\.\s*\S+)*""", key):
        return f'A name with a space, an accent or punctuation goes in quotes: "{key}" = ...'
    if not bare_value:
        return f'{key} has no value. For a blank, write {key} = "".'
    if bare_value.lower() in ("true", "false"):
        return f"Write {bare_value.lower()} in small letters."
    if re.match(r"\d{1,4}[-/.]\d{1,2}[-/.]\d", bare_value):
        return "Write a date as year-month-day, like 2027-01-04 or 2027-01-04T19:00:00Z."
    if re.fullmatch(r"\$?\d[\d,. ]*", bare_value):
        return "Write a number in digits alone, with no separator, $ or leading zero: 60000."
    if bare_value.startswith('""'):
        return (
            "Something follows the closing quote. Several orders go in a list, like"
            ' ["...", "..."], and a quote inside quotes is written \\".'
        )
    if bare_value.startswith("["):
        return 'Each item of a list goes in quotes, with commas between: ["...", "..."].'
    if not bare_value.startswith("{"):
        return f'Text goes in quotes: {key} = "{value.split("#")[0].strip()}"'
    return f"This is not valid TOML: {message}."
