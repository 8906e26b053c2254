"""Finds a template, runs it, and writes the result in a dialect."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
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


class Renderer:
    """One game's templates.

    `folders` are searched in order, and `common` last. A subfolder of `own`, the moderator's
    folder, comes before the shipped folder of the same name.
    """

    def __init__(self, folders: Sequence[Path], own: Path | None = None) -> None:
        self._folders = list(dict.fromkeys([*folders, _COMMON]))
        self._own = own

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
        return any(path.is_file() for path in self._places(template))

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

    def _places(self, template: str) -> Iterator[Path]:
        parts = template.split("/")
        if ".." in parts or any(mark in template for mark in "\\:"):
            return
        named = [folder for folder in self._folders if folder.name == parts[0]]
        for folder in named or self._folders:
            inner = parts[1:] if named else parts
            if self._own:
                yield self._own.joinpath(folder.name, *inner)
            yield folder.joinpath(*inner)

    def _find(self, template: str) -> Path:
        from jinja2 import TemplateNotFound

        for path in self._places(template):
            if path.is_file():
                return path
        known = (path.name for folder in self._folders for path in folder.glob("*.j2"))
        hint = did_you_mean(template, known)
        raise TemplateNotFound(template, f'there is no template "{template}".{hint}')

    def _run(self, template: str, values: dict[str, Any]) -> str:
        from modassist.render.sandbox import running

        files: list[str] = []

        @cache
        def find(name: str) -> Path:
            path = self._find(name)
            files.append(str(path))
            return path

        try:
            with running(find) as environment:
                return environment.get_template(str(find(template))).render(values)
        except Exception as error:  # a template can raise anything
            place = _place(error, files) or (files[-1] if files else template)
            raise TemplateError(f"{place}: {_cause(error, values)}") from None


def _clean_copy(value: Any) -> Any:
    if isinstance(value, str):
        return without_controls(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, list | tuple):
        return [_clean_copy(each) for each in value]
    if isinstance(value, Mapping):
        return {_clean_copy(key): _clean_copy(each) for key, each in value.items()}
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
