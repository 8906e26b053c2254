"""Sound inputs for each check in `oracles`, and a way to spoil them."""

import re
import tomllib
from base64 import b64encode
from itertools import cycle
from pathlib import Path

from support.half_played import TABLES, half_played
from support.heist import HEIST
from support.oracles import POSITIONS, ROSTERS, game_at

from modassist.rules import game_names

EVERY_POSITION = range(len(POSITIONS))
PASTE_FORMS = (
    "{}: {}",
    "**{}** {}",
    "2. [b]{}[/b]\n{}",
    "On 5 Jan 2027, {} wrote:\n> {}",
    "{} — Today at 3:14 PM\n{}",
    '[quote="{}" post_id=1]\n[quote=Mod]Round 1[/quote]{}[/quote]',
    "[quote author={} link=topic=1]{}[/quote]",
)
HEADER = (
    "From: =?utf-8?q?Zo=C3=AB?= <ann@example.org>\nTo: game+ab12@example.org\nSubject: Re: Heist\n"
    "Message-ID: <1@example.org>\nReferences: <0@example.org>\nDate: 5 Jan 2027 10:00 +0000\n"
    "Authentication-Results: mx.example.org; dkim=pass header.d=example.org\n"
)
REPLY = "bang Mira\n\nOn Tue, 5 Jan 2027 at 10:00, Mod <game@example.org> wrote:\n> hide\n-- \nAnn"
OUTLOOK = "hide\n\n-----Original Message-----\nFrom: Mod\nSent: 5/1/2027 10:00\nSubject: x\n\nstand"
HTML = (
    '<div>bang <s>Milo</s> Mira<br></div><div class="gmail_quote"><blockquote><table><tr><td>hide'
    "</td></tr></table></blockquote></div><pre>&#233;</pre><!-- x --><style>p{}</style>"
)
BODIES = (
    f"\n{REPLY}",
    f"Content-Type: text/plain; charset=iso-8859-1; format=flowed; delsp=yes\n\n{OUTLOOK}",
    f"Content-Type: text/html; charset*=utf-8''utf-8\n\n{HTML}",
    f"Content-Transfer-Encoding: base64\n\n{b64encode(REPLY.encode()).decode()}",
    "Auto-Submitted: auto-replied\nContent-Transfer-Encoding: quoted-printable\n\nAway=20=\n",
    f"Content-Type: multipart/alternative; boundary=b\n\n--b\n\n{REPLY}\n--b\n"
    f"Content-Type: text/html\n\n{HTML}\n--b--",
    "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n--b\n"
    "Content-Type: message/delivery-status\n\nReporting-MTA: dns; mx\n\nAction: failed\n"
    "Final-Recipient: rfc822; bob@example.org\nDiagnostic-Code: smtp; 550 No\n\n--b\n"
    "Content-Type: message/rfc822\n\nMessage-ID: <7@example.org>\n\nhide\n--b--",
)
INLINE_FILE = """\
game = "bang"
seed = 1
players = [{ name = "A" }, { name = "B" }, { name = "C" }, { name = "D" }]
orders.A = "end"
[options]
dodge_city = true
standing_orders = []
[setup]
first = "A"
phase = "play"
deck = ["Duel"]
discard = ["Jail"]
players.A = { role = "sheriff", character = "Kit Carlson", life = 2, hand = ["Beer"], table = [] }
"""
ODD_TEXTS = (
    *"\"'\\#;:,.*_[]<>@~\n\r\t\x00\x1b\x85\u2028\u2060\u200b\ufeff\u0336\u0301\u202e“”＂’ßİıﷺ²٣①😀",
    *("&quot;", "&amp;", "&#10;", "[quote]", "[/quote]", "[s]", "~~", '"""', "9" * 30, "\udcff"),
)
ODD_VALUES = (
    *("0", "-1", "1.5", "nan", "true", '""', "[]", "{}", "[[]]", "[{}]", '[\n["a"],\n]', "9" * 30),
    *(
        "{ a = 1 }",
        '{\n a = "b", # c\n}',
        "'''a\n[b]\n'''",
        '"""\n# a\n"""',
        '"*: end"',
        '["", ""]',
    ),
    *("2999-12-31T23:59:59-23:59", "1970-01-01T00:00:00+23:59", "2027-01-04", "19:00:00", '"1s"'),
)


def _phrasings(game):
    for path in sorted((Path(__file__).parents[1] / "cases").glob("*/orders-*.toml")):
        cases = tomllib.loads(path.read_text(encoding="utf-8"))
        for case in cases["case"] if cases["game"] == game else ():
            for text in re.findall(r"(?m)^~ .*?: (.*) => ", case["script"]):
                yield text.replace("\\n", "\n")


def _listed_moves(at):
    return [(name, moves[-1]) for name, moves in game_at(at).status()["waiting"].items()]


def _orders(positions):
    orders = [f"{chr(at)}\0{move}" for at in positions for _, move in _listed_moves(at)[:1]]
    for game in game_names():
        own = [at for at in positions if POSITIONS[at][0] == game]
        orders += [f"{chr(at)}\0{text}" for at, text in zip(cycle(own), _phrasings(game))]
    return orders


def _pastes(positions):
    return [
        f"{chr(at)}\0" + "\n\n".join(form.format(*pair) for pair in _listed_moves(at))
        for at in positions
        for form in PASTE_FORMS[at % 2 :: 2]
    ]


def _files(positions):
    renamed = '[[history]]\nmoves = ["*: rename Di to Dee"]\n[orders]\nAnnie = ""\n'
    files = [HEIST, HEIST.replace('"Di"', '"Dee"') + renamed, INLINE_FILE]
    for game, posts, names in (POSITIONS[at] for at in positions[::4]):
        played = half_played(game, min(posts, 3), names, tables=TABLES)
        played.replace(names[-1], "Sub")
        files += [played.dumps(), re.sub(r"(?m)^check = .*\n", "", played.dumps())]
    return files


_MAKERS = {
    "orders": _orders,
    "paste": _pastes,
    "mail": lambda _: [HEADER + body for body in BODIES],
    "file": _files,
    "names": lambda _: ["\n".join(names[at:]) for names in ROSTERS for at in (0, 2)],
}


class Samples:
    def __init__(self, target, positions=EVERY_POSITION):
        self.target = target
        self.texts = _MAKERS[target](positions)
        sources = [*self.texts, *(_orders(positions) if target in ("paste", "names") else ())]
        self.lines = sorted({line for text in sources for line in text.splitlines()})
        self.words = sorted({word for line in self.lines for word in re.findall(r"\w+|\S", line)})

    def spoiled(self, text, random):
        """The text with one change of a word, line or value, which random bytes seldom make."""
        parts, new = random.choice(
            [
                (r"\w+|\W", random.choice(self.words)),
                (r"\S+\s*|\s+", f"{random.choice(self.words)} "),
                (r"[\s\S]", random.choice(ODD_TEXTS)),
                (r".*\n?", f"{random.choice(self.lines)}\n"),
                (r".*\n?", ""),
            ]
        )
        replaces = random.random() < 0.6
        if self.target == "file" and replaces and random.random() < 0.7:
            parts = r"(?<== )(?:\[[^]]*\]|.*)"
            new = random.choice(ODD_VALUES if random.random() < 0.5 else self.lines)
            new = re.sub(r"^\w+ = ", "", new)
        start, end = random.choice([each.span() for each in re.finditer(parts, text)] or [(0, 0)])
        if random.random() < 0.01:  # what is slow shows only in bulk
            new = (new + text[start:end]) * (3_000 // (len(new) + end - start + 1))
        return text[:start] + new + text[end if replaces else start :]
