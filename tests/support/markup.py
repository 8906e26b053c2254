"""Awkward names, and ways to see what a forum would show."""

import json
import re
import subprocess
from html.parser import HTMLParser
from pathlib import Path
from random import Random

from modassist.engine.players import fold, name_fault

_MARKUP = r"""
** __ ~~ || >! !< :) ;) 8) 8-) :P :smile: o_O ??? (c) -- ... &amp; &#42; {} {{
[b] [/b] [*] [code] [/code] [/plain] [/PLAIN] [/noparse] [/nobbc] [c] [/c] [o]
[spoiler] [url=x] [a](b) <b> </td> <script> <!-- <t:1:F> <@1> @everyone @here
www.x.org http://x.org a@b.org /me /slap u/x r/x 1. 12) $x$ \[ ``` --- -#
"""
_PIECES = [
    *"*_~`|\\[]()<>&#@:;!^$\"'/.-+=?,{}%8 ",
    *_MARKUP.split(),
    *("Bob", "x", "Zoë", "李雷", "עדי", "😀", "1", "Mr. X", "# ", "> ", "- ", "1. "),
]
_KNOWN = ["[b]Bob", "x_X_x", "Mr. X", "Zoë", "李雷", "../x", "_x_", "Bob!", "everyone", "Bob:"]


def awkward_names(count, seed=0):
    random = Random(seed)
    names = {fold(name): name for name in _KNOWN}
    while len(names) < count:
        name = " ".join("".join(random.choices(_PIECES, k=random.randint(1, 4))).split())
        if not name_fault(name):
            names.setdefault(fold(name), name)
    return list(names.values())


class Page(HTMLParser):
    """The text and the tags of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.unclosed = "", [], []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.text += " " if tag in ("td", "th") else ""
        if tag not in ("br", "meta", "img"):
            self.unclosed.append(tag)

    def handle_startendtag(self, tag, attrs):
        self.tags.append(tag)

    def handle_endtag(self, tag):
        assert self.unclosed.pop() == tag

    def handle_data(self, data):
        self.text += data


def squeezed(text):
    return " ".join(text.replace("\u2060", "").split())


def node(script, data):
    """Run one of the scripts in tests/render, with JSON in and out."""
    path = Path(__file__).parents[1] / "render" / script
    done = subprocess.run(
        ["node", str(path)], input=json.dumps(data), capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


_SHARED = {"b", "i", "u"}
BBCODE_TAGS = {
    "bbcode": _SHARED,
    "phpbb": _SHARED | {"size", "list", "*"},
    "mybb": _SHARED | {"size", "list", "*", "s"},
    "vbulletin": _SHARED | {"size", "list", "*"},
    "xenforo": _SHARED | {"s", "heading", "list", "*", "table", "tr", "th", "td", "spoiler"},
    "smf": _SHARED | {"s", "size", "list", "li", "table", "tr", "td"},
    "bgg": _SHARED | {"size", "-", "o", "c"},
}
_LITERAL = {"xenforo": "plain", "vbulletin": "noparse", "smf": "nobbc"}


def read_bbcode(text, dialect):
    """What shows, and the part of it in which the forum looks for smileys.

    Fails on a tag that the forum lacks, or one without its partner.
    """
    literal = _LITERAL.get(dialect, "(?!)")
    pieces = re.compile(
        rf"\[{literal}\](?P<literal>.*?)\[/{literal}\]"
        r"|\[(?P<closing>/?)(?P<tag>[a-z*-]+)(?:=\w+)?\]|(?P<text>.)",
        re.IGNORECASE | re.DOTALL,
    )
    shown, exposed, opened = "", "", []
    for piece in pieces.finditer(text):
        tag = (piece["tag"] or "").lower()
        shown += piece["literal"] or piece["text"] or (" " if tag in ("td", "th") else "")
        exposed += piece["text"] or "\u2060"
        assert not tag or tag in BBCODE_TAGS[dialect], text
        if piece["closing"]:
            assert opened.pop() == tag, text
        elif tag not in ("", "*"):
            opened.append(tag)
    assert not opened, text
    return shown, exposed
