"""Input at and past each limit. Each case makes its files here, and returns the command."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from support.heist import HEIST

from modassist import limits
from modassist.channels.mail import limits as mail_limits

MAIL = '[mail]\naddress = "game@example.org"\n'
BANG = 'game = "bang"\nseed = 1\n' + HEIST[HEIST.index("[[players]]") :]
ANN = 'aliases = ["Annie"]'


class Command(NamedTuple):
    words: list[str]
    stdin: str = ""


class Limit(NamedTuple):
    most: int
    make: Callable[[int], Command]
    refusal: str
    """Words of the message."""
    far: int


def on_file(text, *words, stdin=""):
    Path("heist.toml").write_text(text, encoding="utf-8", newline="")
    command, *rest = words or ["status"]
    return Command([command, "heist.toml", *rest], stdin)


def filled(start, piece, size, end=""):
    """`size` characters at most, and as many pieces as fit."""
    return start + piece * ((size - len(start) - len(end)) // len(piece)) + end


def with_template(source):
    Path("heist/templates/cash-n-guns").mkdir(parents=True)
    Path("heist/templates/cash-n-guns/opening.j2").write_text(source, encoding="utf-8")
    return on_file(HEIST, "post")


def with_mail(header, body):
    start = "From: ann@example.org\nMessage-ID: <1@example.org>\n"
    Path("ann.eml").write_text(f"{start}{header}\n\n{body}", encoding="utf-8", newline="")
    return on_file(
        HEIST.replace(ANN, 'email = "ann@example.org"') + MAIL, "record", "Ann", "ann.eml"
    )


def _repeated(start, piece, end=""):
    return lambda count: on_file(HEIST + start + piece * count + end)


def _players(count):
    seats = "".join(f'[[players]]\nname = "P{at}"\n' for at in range(count - 4))
    return on_file(HEIST + seats)


def _aliases(count):
    return on_file(HEIST.replace('["Annie"]', str([f"A{at}" for at in range(count)])))


def _story(length):
    story = 'story "'.ljust(length - 1, "a")
    return on_file(f"{HEIST}[[history]]\nmoves = ['*: {story}\"']\n")


def _nested(depth):
    return on_file(
        HEIST.replace("[setup]", f"[setup]\ndeep = {'[' * (depth - 1)}{']' * (depth - 1)}")
    )


def _dotted(depth):
    return on_file(HEIST.replace("[setup]", f"[setup]\n{'a.' * (depth - 2)}a = 1"))


def _parts(count):
    return with_mail("Content-Type: multipart/mixed; boundary=b", "--b\n\nhide\n" * count + "--b--")


def _html(body):
    return with_mail("Content-Type: text/html", body)


LIMITS = {
    "file size": Limit(
        limits.FILE_BYTES, lambda n: on_file(HEIST.ljust(n, "#")), "MB", 10 * limits.FILE_BYTES
    ),
    "lines": Limit(
        limits.FILE_LINES, lambda n: on_file("\n" * n), "1,000,000 lines", limits.FILE_BYTES
    ),
    "history entries": Limit(
        limits.HISTORY_ENTRIES, _repeated("", "[[history]]\nmoves=[]\n"), "20,000 entries", 490_000
    ),
    "history moves": Limit(
        limits.HISTORY_MOVES, _repeated("[[history]]\nmoves=[", '"a",', "]"), "moves", 4_000_000
    ),
    "log entries": Limit(
        limits.LOG_ENTRIES, _repeated("", '[[log]]\nkind="a"\n'), "100,000 entries", 490_000
    ),
    "orders in the form": Limit(
        limits.FORM_TEXTS, _repeated("[orders]\nAnn=[", '"a",', "]"), "1,000 orders", 4_000_000
    ),
    "text in the form": Limit(
        limits.FORM_LENGTH, _repeated('[orders]\nAnn="', "a", '"'), "100,000 characters", 10**7
    ),
    "house orders": Limit(
        limits.HOUSE_ORDERS_LENGTH,
        lambda n: on_file(f'{BANG}[options]\nstanding_orders = "{"a" * n}"\n'),
        "2,000 characters",
        10**7,
    ),
    "title": Limit(
        limits.TITLE_LENGTH, lambda n: on_file(f'title = "{"a" * n}"\n{HEIST}'), "at most", 10**7
    ),
    "addresses": Limit(limits.ADDRESSES, _repeated("email=[", '"a@b.org",', "]"), "at most", 10**6),
    "players": Limit(limits.PLAYERS, _players, "at most 20 players", 100_000),
    "aliases": Limit(limits.ALIASES, _aliases, "at most 20 aliases", 100_000),
    "name": Limit(
        limits.NAME_LENGTH, lambda n: on_file(HEIST.replace("Bob", "B" * n)), "at most 60", 10**7
    ),
    "move": Limit(limits.MOVE_LENGTH, _story, "A move can have at most", 10**7),
    "nested lists": Limit(limits.NESTING, _nested, "nested", 10**6),
    "nested keys": Limit(limits.NESTING, _dotted, "nested", 10**6),
    "message": Limit(
        limits.MESSAGE_LENGTH,
        lambda n: on_file(HEIST, "record", "Ann", stdin="bang Bob".ljust(n, "!")),
        "A message can have at most",
        10**8,
    ),
    "paste": Limit(
        limits.PASTE_LENGTH,
        lambda n: on_file(HEIST, "record", stdin="Ann: bang Bob".ljust(n, "\n")),
        "A paste can have at most",
        10**8,
    ),
    "template output": Limit(
        limits.TEMPLATE_OUTPUT,
        lambda n: with_template(f"{{{{ 'a' * {n} }}}}"),
        "more than 1,000,000 characters",
        10**12,
    ),
    "mail text": Limit(
        mail_limits.MAIL_TEXT_LENGTH,
        lambda n: with_mail("To: x@example.org", "hide\n> ".ljust(n, "a")),
        "over",
        10**8,
    ),
    "mail parts": Limit(mail_limits.MAIL_PARTS, _parts, "over 50 parts", 30_000),
    "mail tags": Limit(
        mail_limits.HTML_TAGS, lambda n: _html("hide" + "<br>" * n), "HTML tags", 120_000
    ),
}
