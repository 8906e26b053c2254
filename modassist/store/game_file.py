"""A game file's contents: checked on the way in, and edited in place on the way out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from modassist import limits
from modassist.engine import Section
from modassist.engine.settings import plain_key
from modassist.errors import GameFileError, KeyPath, SettingError
from modassist.store.deadline_settings import read_deadline_settings
from modassist.store.entries import read_entries, read_order_form, values_of
from modassist.store.log import Log
from modassist.store.mail_settings import KEYS as MAIL_KEYS
from modassist.store.mail_settings import MailSettings, read_mail_settings
from modassist.store.message_settings import read_forum_settings, read_message_settings
from modassist.store.parsing import parse_toml
from modassist.store.records import Record, read_records
from modassist.store.seats import read_seats

FORMAT = 1
SETTINGS = ("format", "game", "rules", "title", "seed", "dialect")
_TABLES = (
    "options",
    "setup",
    "players",
    "mail",
    "forum",
    "messages",
    "deadlines",
    "history",
    "log",
    "orders",
)


class GameFile:
    """`seats`, `mail`, `forum`, `history`, `log`, `orders` and `remarks` may be changed."""

    def __init__(self, text: str, name: str = "The game file") -> None:
        if len(text) > limits.FILE_BYTES:
            raise too_big(name)
        self.name = name
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
        document = parse_toml(self.text, name)
        with self.locating():
            self._read(document)
        self.was_saved_as(self.text)

    def was_saved_as(self, text: str) -> None:
        """Make later edits start from this text, which says what the contents say."""
        self.text = text
        self.remarks: list[str] = []
        """Comments to add under `[orders]`."""
        self.hint: str | None = None
        """A new hint for the heading of `[orders]`."""
        self._mail_as_read, self._forum_as_read = self.mail, self.forum
        self._as_read = list(self.seats), list(self.history), list(self.log), dict(self.orders)

    def _read(self, document: dict[str, Any]) -> None:
        _check_format(document)
        _check_nesting(document.get("setup"), ("setup",))
        _find_stray_settings(document)
        top = Section(document, (), (*SETTINGS, *_TABLES))
        top.require("game", "seed")
        _check_entry_counts(top)
        self.game = top.text("game", "")
        self.revision = top.number("rules", 1, low=1)
        self.title = " ".join(top.text("title", "").split())
        if len(self.title) > limits.TITLE_LENGTH:
            raise top.error("title", f"A title can have at most {limits.TITLE_LENGTH} characters.")
        self.seed = _read_seed(top)
        self.dialect = top.text("dialect", "").strip().lower() or "bbcode"
        self.options = top.section("options", None).values
        _check_house_orders(self.options)
        self.setup = top.section("setup", None).values
        self.seats = read_seats(top)
        self.mail = read_mail_settings(top)
        self.forum = read_forum_settings(top)
        self.messages = read_message_settings(top)
        self.deadlines = read_deadline_settings(top)
        self.history = read_entries(top)
        self.log = Log(read_records(top))
        self.orders = dict(read_order_form(top.section("orders", None)))

    def where(self, path: KeyPath) -> str:
        """Such as "heist.toml, line 41"."""
        from modassist.store.layout import line_of

        line = line_of(self.text, path)
        return f"{self.name}, line {line}" if line else self.name

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Give any SettingError its file and line."""
        try:
            yield
        except SettingError as error:
            raise GameFileError(f"{self.where(error.path)}: {error}") from None

    def changes_settings(self) -> bool:
        as_read = self._mail_as_read, self._forum_as_read, self._as_read[0]
        return (self.mail, self.forum, self.seats) != as_read

    def dumps(self) -> str:
        contents = self.seats, self.history, self.log, self.orders
        is_same = contents == self._as_read and not self.changes_settings()
        if is_same and self.hint is None and not self.remarks:
            return self.text
        from modassist.store.editor import Editor

        seats, history, log, orders = self._as_read
        editor = Editor(self.text)
        editor.set_table("orders", orders, self.orders)
        editor.annotate_last_table(self.hint, self.remarks)
        if self.mail and self.mail != self._mail_as_read:
            editor.set_table("mail", self._typed("mail", MAIL_KEYS), mail_values(self.mail))
        if (forum := self.forum) and forum != self._forum_as_read:
            typed = self._typed("forum", forum._fields)
            place = {"kind": forum.kind, "thread": forum.thread, "user": forum.user}
            editor.set_table("forum", typed, typed | place)
        editor.set_entries("players", seats, self.seats, values_of)
        editor.set_entries("history", history, self.history, values_of)
        editor.set_entries("log", log, self.log, Record.values)
        text = editor.text()
        self._confirm(text)
        return text

    def _typed(self, table: str, keys: Sequence[str]) -> dict[str, Any]:
        top = Section(parse_toml(self.text, self.name), (), (*SETTINGS, *_TABLES))
        return top.section(table, keys).values

    def _confirm(self, text: str) -> None:
        """Never hand out a text that says something other than what was meant."""
        if len(text) > limits.FILE_BYTES:
            raise too_big(self.name)
        if _meaning(GameFile(text, self.name)) != _meaning(self):
            raise GameFileError(
                f"{self.name} is laid out in a way that modassist cannot edit safely, so it is"
                " unchanged. Write each table under a plain heading such as [orders]."
            )


def new_text(settings: Mapping[str, Any], tables: Mapping[str, Any], notes: Sequence[str]) -> str:
    """A fresh file. `notes` are comments to go under `[options]`."""
    from modassist.store.editor import format_lines

    parts = [format_lines({"format": FORMAT, **settings})]
    for name, table in tables.items():
        if isinstance(table, Mapping):
            comments = "".join(f"# {note}\n" for note in notes if name == "options")
            parts.append(f"[{name}]\n{format_lines(table)}{comments}")
        else:
            parts += (f"[[{name}]]\n{format_lines(entry)}" for entry in table)
    return "\n".join(parts)


def mail_values(mail: MailSettings) -> dict[str, str]:
    """The lines of `[mail]`, without those that go without saying."""
    usual = MailSettings("", mail.address)._asdict()
    return {key: str(value) for key, value in mail._asdict().items() if value != usual[key]}


def too_big(name: str) -> GameFileError:
    return GameFileError(f"{name} is over {limits.FILE_BYTES // 10**6} MB, the most for a game.")


def _meaning(file: GameFile) -> tuple[object, ...]:
    settings = file.game, file.revision, file.title, file.seed, file.dialect, file.options
    tables = file.setup, file.mail, file.forum, file.messages, file.deadlines
    return *settings, *tables, file.seats, file.history, file.log, file.orders


def _check_format(document: Mapping[str, Any]) -> None:
    """This comes first, since a newer format may have keys that are unknown here."""
    marks = {key: value for key, value in document.items() if plain_key(key) == "format"}
    number = Section(marks, (), ("format",)).number("format", FORMAT, low=1)
    if number > FORMAT:
        raise SettingError(
            ("format",),
            f"This file has format {number}, from a newer modassist; this one reads up to format"
            f" {FORMAT}. Upgrade modassist.",
        )


def _check_entry_counts(top: Section) -> None:
    for key, most in (("history", limits.HISTORY_ENTRIES), ("log", limits.LOG_ENTRIES)):
        if isinstance(entries := top.values.get(key), list) and len(entries) > most:
            raise top.error(key, f"[[{key}]] can have at most {most:,} entries.")


def _check_house_orders(options: Mapping[str, Any]) -> None:
    """Every command reads them again for each player."""
    most = limits.HOUSE_ORDERS_LENGTH
    for key, value in options.items():
        if plain_key(key) == "standing_orders" and len(str(value)) > most:
            raise SettingError(("options", key), f"{key} can have at most {most:,} characters.")


def _check_nesting(value: object, path: KeyPath) -> None:
    if len(path) > limits.NESTING:
        raise SettingError(path, f"Values are nested more than {limits.NESTING} deep.")
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check_nesting(item, (*path, key))


def _find_stray_settings(document: Mapping[str, Any]) -> None:
    """A setting typed below a heading silently joins that table. `[orders]` is checked later."""
    for name in ("options", "players", "history", "log", "mail", "forum", "messages", "deadlines"):
        value = document.get(name)
        last = value[-1] if isinstance(value, list) and value else value
        path = (name, len(value) - 1) if isinstance(value, list) else (name,)
        for key in last if isinstance(last, dict) else ():
            if plain_key(key) in SETTINGS:
                raise stray_setting((*path, key))


def stray_setting(path: KeyPath) -> SettingError:
    return SettingError(
        path,
        f"{path[-1]} is a setting, but below a heading it belongs to [{path[0]}]."
        " Move the line to the top of the file, above the first heading.",
    )


def _read_seed(top: Section) -> str:
    value = top.values["seed"]
    seed = str(value) if type(value) is int else top.text("seed", "")
    if not seed.strip():
        raise top.error("seed", "The seed is empty. Type some text that nobody could guess.")
    return seed
