"""Cuts a message into names, words and marks. Drops markup, and what is quoted or struck out."""

import re
from functools import cache
from typing import NamedTuple
from unicodedata import category

from modassist.orders.names import Names, letter_in, tidy
from modassist.orders.vocabulary import Token

_QUOTE_TAGS = ("quote", "q", "blockquote")
_STRIKE_TAGS = ("s", "strike", "del", "-", "strikethrough")
_BREAK_TAGS = ("br", "p", "div", "li", "tr", "hr", "*")
_STYLE_TAGS = (
    "b|i|u|o|c|a|em|strong|span|font|color|colour|size|center|centre|left|right|align|url|img|"
    "code|icode|pre|tt|spoiler|ispoiler|details|summary|list|ul|ol|table|td|th|user|mention|"
    "member|h[1-6]|heading|highlight|mark|glow|shadow|sub|sup|big|small|indent|ins|html|body"
)
_TAGS = "|".join((*map(re.escape, _QUOTE_TAGS + _STRIKE_TAGS + _BREAK_TAGS), _STYLE_TAGS))
_OLDER_MAIL = r"(?i)-{2,} ?(original|forwarded) message.*|begin forwarded message:|>>> .*"
_SUBJECT = r"(?i)(\W|\[b\])*(subject|re|fwd?) ?:"
_STAGE_DIRECTION = r"(?<!\*)\*[a-z]+(s| [^*]+)$"


class Scanned(NamedTuple):
    text: str
    tokens: list[Token]
    """Of the kinds "name", "word" and "mark"."""
    dropped: str = ""
    """Why some or all of it was left out."""
    stray_end: bool = False
    """It closes a quote that never opened, so there is no telling whose words came before."""


@cache
def _lexeme(letter: str) -> re.Pattern[str]:
    return re.compile(
        rf"""(?P<tag>[\[<](?P<closes>/)?(?P<name>{_TAGS})
                 (?:[=: ](?:"[^"]{{0,200}}"|[^\]>"]){{0,300}}|/)?[\]>])
           |(?P<tildes>~~)
           |(?P<skip>.\u0336|\s|>!|!<|https?://\S+|(?<!\w)(?::[a-z_]{{2,20}}:|[:;]-?[()DP](?!\w))|<3
                 |(?<![\w(])\d\)|^\d\d?\.\ |(?<=\w)-(?=[\w$]))
           |(?P<with>\bw/(?!o\b))
           |(?P<plus>(?<=[^\d]\ )\+(?=\ ))
           |(?P<possessive>'s\b)
           |(?P<word>(?<=\ )-\d+\b|\d{{1,3}}(?:[,.\ ]000)(?!\d)|\d+\.\d+
                 |{letter}+(?:'{letter}+)?|\w(?<!_))
           |(?P<mark>\.\.+|\?+|.)""",
        re.IGNORECASE | re.VERBOSE,
    )


def scan(message: str, names: Names) -> list[Scanned]:
    """One entry for each line, blank ones too."""
    scanner = _Scanner(names)
    return [scanner.line(number, text) for number, text in enumerate(message.splitlines())]


class _Scanner:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.open = {"quoted": 0, "struck out": 0}
        self.in_tildes = False
        self.in_older_mail = False
        self.stray_end = False

    def line(self, number: int, typed: str) -> Scanned:
        text = tidy(typed)
        typed = typed.replace("\u2060", "").strip()
        self.in_older_mail |= bool(re.fullmatch(_OLDER_MAIL, text))
        if self.in_older_mail or self._is_quoted(text):
            return Scanned(typed, [], "quoted")
        if self._is_subject(text):
            return Scanned(typed, [], "a subject line")
        tokens: list[Token] = []
        dropped, at, self.stray_end = "struck out" * ("\u0336" in typed), 0, False
        while at < len(text):
            token, at = self._next(text, at)
            if token and (why := self._hidden()):
                dropped = why
            elif token:
                tokens.append(token._replace(line=number))
        return Scanned(typed, tokens, dropped, self.stray_end)

    def _is_quoted(self, text: str) -> bool:
        if text.startswith(">"):
            is_spoiler = text.startswith(">!") and "!<" in text
            return not is_spoiler and not self.names.match(text, 0) and not self._hidden()
        return text.startswith("On ") and text.endswith(" wrote:")

    def _is_subject(self, text: str) -> bool:
        """A heading, unless it goes on like a sentence or holds a tag that must be counted."""
        if ":" not in text or "," in text or text.endswith(".") or self.names.match(text, 0):
            return False
        has_tag = any(tag in text.lower() for tag in ("quote", "[s]", "[/s]", "<", "~~"))
        return not has_tag and bool(re.match(_SUBJECT, text))

    def _hidden(self) -> str:
        why = next((why for why, depth in self.open.items() if depth), "")
        return why or "struck out" * self.in_tildes

    def _next(self, text: str, at: int) -> tuple[Token | None, int]:
        if name := self.names.match(text, at):
            return Token("name", text[at : name[1]], name[0]), name[1]
        found = _lexeme(letter_in(text)).match(text, at)
        assert found  # its last branch takes any character
        typed, token = found[0], None
        match found.lastgroup:
            case "tag":
                token = self._tag(found["name"].lower(), bool(found["closes"]))
            case "tildes":
                self.in_tildes = not self.in_tildes
            case "plus":
                token = Token("mark", "&")
            case "with":
                token = Token("word", "with")
            case "possessive":
                token = Token("possessive", typed)
            case "word":
                token = Token("word", re.sub(r"(?<=\d)[,. ](?=000$)", "", typed))
            case "mark" if typed.startswith(".."):
                token = Token("mark", ",")  # a pause does not end the sentence: "maybe... hide"
            case "mark" if typed == "*" and re.search(_STAGE_DIRECTION, text[max(at - 99, 0) : at]):
                token = Token("mark", ",")  # "*cocks pistol* bang Bob"
            case "mark" if typed.startswith("?"):
                token = Token("mark", "?")
            case "mark" if typed not in "*_`\\\"'$#[]|":
                token = Token("word" if category(typed) in ("Mn", "Mc") else "mark", typed)
        return token, found.end()

    def _tag(self, name: str, closes: bool) -> Token | None:
        if name in _BREAK_TAGS:
            return Token("mark", ".")
        if name in _QUOTE_TAGS or name in _STRIKE_TAGS:
            why = "quoted" if name in _QUOTE_TAGS else "struck out"
            self.stray_end |= closes and not self.open[why]
            self.open[why] = max(0, self.open[why] + (-1 if closes else 1))
        return None
