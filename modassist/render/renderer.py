"""Finds a template, runs it, and writes the result in a dialect."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from modassist.errors import TemplateError, did_you_mean
from modassist.render.dialects import find_dialect
from modassist.render.document import without_controls
from modassist.render.functions import FUNCTIONS, Scene
from modassist.render.splitting import split
from modassist.render.writer import write

_COMMON = Path(str(import_module("modassist.templates").__file__)).parent / "common"
_TEXTLESS = frozenset((int, bool, type(None)))


class Renderer:
    """One game's templates.

    `folders` are searched in order, and `common` last. A subfolder of `own`, the moderator's
    folder, comes before the shipped folder of the same name.
    """

    def __init__(self, folders: Sequence[Path], own: Path | None = None) -> None:
        self._folders = tuple(dict.fromkeys([*folders, _COMMON]))
        self._own = own
        self._are_shipped = all(folder.parent == _COMMON.parent for folder in self._folders)

    def render(
        self,
        template: str,
        context: Mapping[str, Any],
        dialect: str,
        handles: Mapping[str, str] | None = None,
    ) -> str:
        """Raises TemplateError, with the file and line, if a template is broken.

        `handles` are the forum's names for the players, which is what a mention has to say.
        """
        target = find_dialect(dialect, self._own)
        values = _clean_copy(context)
        names = []
        if isinstance(values.get("table"), dict):
            values["table"] = Scene(values["table"])
            names = list(values["table"].get("players", ()))
        return write(self._run(template, values), target, names, handles or {})

    def has(self, template: str) -> bool:
        return self._finder()(template) is not None

    def split(self, text: str, dialect: str, private: bool = False, spare: int = 0) -> list[str]:
        """`text` in as many parts as the forum's limit for a post, or a message, calls for."""
        return split(text, find_dialect(dialect, self._own), private, spare)

    def copy_to(self, own: Path) -> list[Path]:
        """Copy the shipped templates that `own` lacks. Returns the new files."""
        copied = []
        for folder in self._folders:
            for source in sorted(folder.rglob("*.j2")):
                target = own / folder.name / source.relative_to(folder)
                if target.exists():
                    continue
                try:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    target.write_bytes(source.read_bytes())
                except OSError as error:
                    raise TemplateError(f"Cannot write {target}: {error.strerror}.") from None
                copied.append(target)
        return copied

    def _only_shipped(self) -> bool:
        return self._are_shipped and not (self._own and self._own.is_dir())

    def _finder(self) -> Callable[[str], str | None]:
        """The moderator's files are looked for at each render, since `watch` runs for days."""
        if self._only_shipped():
            return partial(_find_shipped, self._folders)
        return cache(partial(_find, self._folders, own=self._own))

    def _run(self, template: str, values: dict[str, Any]) -> str:
        from jinja2 import TemplateNotFound

        if self._only_shipped():
            from modassist.render.environment import for_shipped_templates as environment
        else:
            from modassist.render.sandbox import for_own_templates as environment
        files: list[str] = []
        finder = self._finder()

        def find(name: str) -> str:
            if (path := finder(name)) is None:
                known = (path.name for folder in self._folders for path in folder.glob("*.j2"))
                hint = did_you_mean(name, known)
                raise TemplateNotFound(name, f'there is no template "{name}".{hint}')
            if path not in files:
                files.append(path)
            return path

        try:
            return environment().run(template, values, find)
        except Exception as error:  # a template can raise anything
            place = _place(error, files) or (files[-1] if files else template)
            raise TemplateError(f"{place}: {_cause(error, values)}") from None


def _find(folders: Sequence[Path], template: str, own: Path | None = None) -> str | None:
    """A name such as "common/event.j2" says in which of the folders to look."""
    parts = template.split("/")
    if ".." in parts or any(mark in template for mark in "\\:"):
        return None
    named = [folder for folder in folders if folder.name == parts[0]]
    inner = parts[1:] if named else parts
    for folder in named or folders:
        for place in (own / folder.name, folder) if own else (folder,):
            if (path := place.joinpath(*inner)).is_file():
                return str(path)
    return None


_find_shipped = cache(_find)


def _clean_copy(value: Any) -> Any:
    """Without control characters, which would pass for markup."""
    if isinstance(value, str):
        return without_controls(value)
    if isinstance(value, (list, tuple)):
        return [each if type(each) in _TEXTLESS else _clean_copy(each) for each in value]
    if isinstance(value, (dict, Mapping)):
        return {
            key if type(key) is str and key.isprintable() else _clean_copy(key): (
                each if type(each) in _TEXTLESS else _clean_copy(each)
            )
            for key, each in value.items()
        }
    return value


def _place(error: Exception, files: Sequence[str]) -> str | None:
    """The innermost line of a template that led to the error."""
    from traceback import walk_tb

    from jinja2 import TemplateSyntaxError

    if isinstance(error, TemplateSyntaxError):
        return f"{error.filename}, line {error.lineno}"
    frames = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    return next((f"{file}, line {line}" for file, line in reversed(frames) if file in files), None)


def _cause(error: Exception, values: Mapping[str, Any]) -> str:
    from jinja2.exceptions import SecurityError

    if isinstance(error, RecursionError):
        return "it calls or includes itself without end, or is nested too deeply."
    if isinstance(error, MemoryError):
        return "it makes far too much text."
    if isinstance(error, SecurityError):
        return f"a template may only read what it is given ({str(error).rstrip('.')})."
    message = str(getattr(error, "message", None) or error)
    if unknown := re.fullmatch(r"'(\w+)' is undefined", message):
        return f"{message}.{did_you_mean(unknown[1], [*values, *FUNCTIONS])}"
    if missing := re.fullmatch(r"'[\w.]*Scene object' has no attribute '(\w+)'", message):
        return f"'table' has no '{missing[1]}'.{did_you_mean(missing[1], values['table'])}"
    return message if message.endswith((".", "?")) else f"{message}."
