"""The Jinja environment for the templates that come with modassist. `sandbox` builds on it."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import (
    BaseLoader,
    Environment,
    FileSystemBytecodeCache,
    StrictUndefined,
    Template,
    TemplateRuntimeError,
    TemplateSyntaxError,
    nodes,
)
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator
from jinja2.environment import TemplateModule

from modassist import limits
from modassist.render.document import without_controls
from modassist.render.functions import FUNCTIONS
from modassist.text import NotTextError, plain_text

_DICT_METHODS = frozenset(dir(dict))


class _Render(NamedTuple):
    find: Callable[[str], str]
    """Turns a template's name into the path of its file."""
    values: dict[str, Any]
    imported: dict[Template, "_Macros"]


_render: ContextVar[_Render] = ContextVar("render")


def too_long() -> TemplateRuntimeError:
    return TemplateRuntimeError(f"it makes more than {limits.TEMPLATE_OUTPUT:,} characters")


def check_size(size: int) -> None:
    if size > limits.TEMPLATE_OUTPUT:
        raise too_long()


class Files(BaseLoader):
    """A template's name is its full path, so every game can share one environment."""

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        path = Path(template)
        content = path.read_bytes()
        check_size(len(content))
        try:
            source = plain_text(content)
        except NotTextError as error:
            raise TemplateSyntaxError(str(error), error.line, template, template) from None
        # Jinja drops the line end after a tag only if no space comes between.
        source = re.sub(r"(?m)([%#]})[ \t]+$", r"\1", without_controls(source))
        return source, template, lambda: path.read_bytes() == content


class _Cache(FileSystemBytecodeCache):
    """Only saves time, so a folder that cannot be used is no error."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, ValueError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


class Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Any = None) -> None:  # noqa: N802
        # Without context Jinja keeps an imported file's variables from one render to the next,
        # which would let a private message leave a secret for a post to find.
        for use in node.find_all((nodes.Import, nodes.FromImport, nodes.Include)):
            use.with_context = True  # type: ignore[attr-defined]
        super().visit_Template(node, frame)


class Templates(Environment):
    code_generator_class = Generator

    def __init__(self, loader: Files, cache_name: str) -> None:
        """Change `cache_name` with the code generator: the cache knows only the sources."""
        from platformdirs import user_cache_path

        folder = user_cache_path("modassist", appauthor=False) / "templates"
        super().__init__(
            loader=loader,
            bytecode_cache=_Cache(str(folder), f"{cache_name}-%s.cache"),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            extensions=["jinja2.ext.loopcontrols"],
        )
        # An old post must come out the same every time.
        del self.globals["lipsum"], self.filters["random"]
        self.filters.update(FUNCTIONS)
        self.globals.update(FUNCTIONS)

    def run(self, template: str, values: dict[str, Any], find: Callable[[str], str]) -> str:
        token = _render.set(_Render(find, values, {}))
        try:
            text = self.get_template(find(template)).render(values)
        finally:
            _render.reset(token)
        check_size(len(text))
        return text

    def make_globals(self, d: Mapping[str, Any] | None) -> dict[str, Any]:
        # Jinja's own ChainMap is slow to copy, and it is copied for each include.
        return {**self.globals, **(d or {})}

    def join_path(self, template: str, parent: str) -> str:
        return _render.get().find(template)

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Most look-ups are of a view's keys, for which Jinja would first raise an error.
        if type(obj) is dict and attribute in obj and attribute not in _DICT_METHODS:
            return obj[attribute]
        return super().getattr(obj, attribute)


class _Macros:
    """An imported file, which is run only when one of its names is first used."""

    def __init__(self, run: Callable[[], TemplateModule]) -> None:
        self._run = run

    def __getattr__(self, name: str) -> Any:
        if run := vars(self).pop("_run", None):
            vars(self).update(vars(run()))
        return object.__getattribute__(self, name)


class _ImportedOnce(Template):
    """Our files of macros read only what the render was given, so one import serves all of it."""

    def make_module(self, *args: Any, **kwargs: Any) -> Any:
        _, values, imported = _render.get()
        if self not in imported:
            imported[self] = _Macros(partial(super().make_module, values))
        return imported[self]


@cache
def for_shipped_templates() -> Templates:
    """They need no sandbox, which would double their time, and they never change under us."""
    environment = Templates(Files(), "shipped-1")
    environment.template_class, environment.auto_reload = _ImportedOnce, False
    return environment
