"""Cuts a message into names, words and punctuation, less markup, quotes and strike-outs."""

import re
from functools import cache
from typing import NamedTuple
from unicodedata import category

from modassist.engine import Player
from modassist.orders.names import Names, letter_in, tidy
from modassist.orders.order import QUOTED, SIGNATURE, STRUCK_OUT

_QUOTE_TAGS = ("quote", "q", "blockquote")
_STRIKE_TAGS = ("s", "strike", "del", "-", "strikethrough")
_BREAK_TAGS = ("br", "p", "div", "li", "tr", "hr", "*")
_STYLE_TAGS = (
    "b|i|u|o|c|a|em|strong|span|font|color|colour|size|center|centre|left|right|align|url|img|"
    "code|icode|pre|tt|spoiler|ispoiler|details|summary|list|ul|ol|table|td|th|user|mention|"
    "member|h[1-6]|heading|highlight|mark|glow|shadow|sub|sup|big|small|indent|ins|html|body"
)
_TAGS = "|".join((*map(re.escape, _QUOTE_TAGS + _STRIKE_TAGS + _BREAK_TAGS), _STYLE_TAGS))
_BOLD_TAGS = ("b", "strong")
_OLDER_MAIL = r"(?i)-{2,} ?(original|forwarded) message.*|begin forwarded message:|>>> .*"
QUOTE_HEADING = re.compile(
    r"""(?:\(.{1,40}\))?(?P<author>.{1,200}?)\ (?:wrote|said|a\ écrit|schrieb|escribió|schreef)\ ?:
            (?:\ ?↑.*|.{0,40}\d:\d\d.{0,9})?
       |(?:Quote\ from:|Originally\ posted\ by|Citation\ de:|Zitat\ von:)
            \ (?P<source>.{1,60}?)(?:\ (?:on|le|am)\ .{1,60})?""",
    re.IGNORECASE | re.VERBOSE,
)
"""As it comes out when a page is copied. Nothing then shows where the quote ends."""
_SUBJECT = r"(?i)(\W|\[b\])*(subject|re|fwd?) ?:"
_MARKED_AS_THE_ORDER = r"(?i)##|(\W|\[b\]){0,9}orders?(\W|\[/b\]){0,9}?:"
_STAGE_DIRECTION = r"(?<!\*)\*[a-z]+(s| [^*]+)$"


class Token(NamedTuple):
    text: str
    line: int = 0
    start: int = 0
    end: int = 0
    """In the tidied line."""
    is_punctuation: bool = False
    player: Player | None = None
    is_bold: bool = False


class ScannedLine(NamedTuple):
    text: str
    tokens: list[Token]
    dropped: str = ""
    """Why some or all of it was left out."""
    stray_end: bool = False
    """It closes a quote that never opened, so there is no telling whose words came before."""
    is_subject: bool = False
    """It is the heading of a mail or a post, which may repeat anybody's words."""
    may_be_quoted: bool = False
    """It comes after a quote whose end is not marked."""

    @property
    def is_set_apart(self) -> bool:
        words = [token for token in self.tokens if not token.is_punctuation]
        is_bold = bool(words) and all(token.is_bold for token in words)
        return is_bold or bool(re.match(_MARKED_AS_THE_ORDER, self.text))


@cache
def _lexeme(letter: str) -> re.Pattern[str]:
    return re.compile(
        rf"""(?P<tag>[\[<](?P<closes>/)?(?P<name>{_TAGS})
                 (?:[=: ](?:"[^"]{{0,200}}"|[^\]>"]){{0,300}}|/)?[\]>])
           |(?P<tildes>~~)
           |(?P<stars>\*\*|__)
           |(?P<pause>\.\.+|(?<!\w)(?::[a-z_]{{2,20}}:|[:;]-?[()DP](?!\w))|<3|(?<![\w(])\d\))
           |(?P<skip>.\u0336|\s|>!|!<|^\d\d?\.\ |^\[x\]|(?<=\w)(?:-(?=[\w$])|!s\b))
           |(?P<word>https?://\S+|'s\b|\bw/(?!o\b)|(?<=\ )-\d+\b|\d{{1,3}}(?:[,.\ ]000)(?!\d)
                 |\d+\.\d+|{letter}+(?:'(?!s\b){letter}+|'s\b)?|\w(?<!_))
           |(?P<punctuation>\?+|!+|.)""",
        re.IGNORECASE | re.VERBOSE,
    )


def scan(message: str, names: Names) -> list[ScannedLine]:
    """One entry for each line, blank ones too."""
    scanner = _Scanner(names)
    return [scanner.line(number, text) for number, text in enumerate(message.splitlines())]


class _Scanner:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.open = {QUOTED: 0, STRUCK_OUT: 0}
        self.in_tildes = self.in_stars = self.in_bold = self.stray_end = False
        self.rest_is = ""
        self.after_heading = self.in_bare_quote = self.after_bare_quote = False

    def line(self, number: int, typed: str) -> ScannedLine:
        text = tidy(typed)
        if not self.rest_is and typed == "-- " and not self._hidden():
            self.rest_is = SIGNATURE
        elif re.fullmatch(_OLDER_MAIL, text):
            self.rest_is = QUOTED
        typed = typed.replace("\u2060", "").strip()
        if self.rest_is or self._is_in_bare_quote(text) or self._is_quoted(text):
            return ScannedLine(typed, [], self.rest_is or QUOTED)
        tokens: list[Token] = []
        dropped, at = STRUCK_OUT if "\u0336" in typed else "", 0
        self.stray_end = self.in_stars = False
        while (start := at) < len(text):
            token, at = self._next(text, at)
            if token and (why := self._hidden()):
                dropped = why
            elif token:
                is_bold = self.in_bold or self.in_stars
                tokens.append(token._replace(line=number, start=start, end=at, is_bold=is_bold))
        is_subject = self._is_subject(text)
        return ScannedLine(
            typed, tokens, dropped, self.stray_end, is_subject, self.after_bare_quote
        )

    def _is_in_bare_quote(self, text: str) -> bool:
        """From its heading to the next blank line, unless its lines bear a mark of their own."""
        if not self._hidden() and text[:1] != ">" and QUOTE_HEADING.fullmatch(text):
            self.after_heading = True
            return True
        if self.after_heading and text:
            self.in_bare_quote = not text.lower().startswith((">", "[q", "<blockquote"))
            self.after_heading = False
        self.in_bare_quote &= bool(text)
        self.after_bare_quote |= self.in_bare_quote
        return self.in_bare_quote

    def _is_quoted(self, text: str) -> bool:
        if text.startswith(">"):
            is_spoiler = text.startswith(">!") and "!<" in text
            return not is_spoiler and not self.names.match(text, 0) and not self._hidden()
        return False

    def _is_subject(self, text: str) -> bool:
        """Unless it goes on like a sentence."""
        if ":" not in text or "," in text or text.endswith(".") or self.names.match(text, 0):
            return False
        return bool(re.match(_SUBJECT, text))

    def _hidden(self) -> str:
        why = next((why for why, depth in self.open.items() if depth), "")
        return why or (STRUCK_OUT if self.in_tildes else "")

    def _next(self, text: str, at: int) -> tuple[Token | None, int]:
        if name := self.names.match(text, at):
            return Token(text[at : name[1]], player=name[0]), name[1]
        found = _lexeme(letter_in(text)).match(text, at)
        assert found  # its last branch takes any character
        typed, token = found[0], None
        match found.lastgroup:
            case "tag":
                token = self._tag(found["name"].lower(), bool(found["closes"]))
            case "tildes":
                self.in_tildes = not self.in_tildes
            case "stars":
                self.in_stars = not self.in_stars
            case "word":
                token = Token(re.sub(r"(?<=\d)[,. ](?=000$)", "", typed).removesuffix("/"))
            case "pause":  # it does not end the sentence: "maybe... hide"
                token = Token(",", is_punctuation=True)
            case "punctuation" if typed == "*" and re.search(
                _STAGE_DIRECTION, text[max(at - 99, 0) : at]
            ):
                token = Token(",", is_punctuation=True)  # "*cocks pistol* bang Bob"
            case "punctuation" if typed not in "*_`\\\"'$#[]|":
                token = Token(typed[0], is_punctuation=category(typed[0]) not in ("Mn", "Mc"))
        return token, found.end()

    def _tag(self, name: str, closes: bool) -> Token | None:
        if name in _BREAK_TAGS:
            return Token(".", is_punctuation=True)
        if name in _BOLD_TAGS:
            self.in_bold = not closes
        elif name in _QUOTE_TAGS or name in _STRIKE_TAGS:
            why = QUOTED if name in _QUOTE_TAGS else STRUCK_OUT
            self.stray_end |= closes and not self.open[why]
            self.open[why] = max(0, self.open[why] + (-1 if closes else 1))
        return None
