"""The Jinja environment: templates can reach nothing but their context, and cannot run away."""

import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, wraps
from pathlib import Path
from time import thread_time
from typing import Any, NamedTuple, TypeVar

from jinja2 import (
    BaseLoader,
    Environment,
    FileSystemBytecodeCache,
    StrictUndefined,
    Template,
    TemplateRuntimeError,
    TemplateSyntaxError,
    nodes,
    pass_context,
)
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from modassist import limits
from modassist.render.document import without_controls
from modassist.render.functions import FUNCTIONS
from modassist.render.growth import GROWING, size_of, size_to_expect
from modassist.text import NotTextError, plain_text

T = TypeVar("T")

_CPU_SECONDS = 2
_NUMBER_BITS = 10_000
# Change the number when _Generator changes: the cache knows only the templates' sources.
_CACHE_FILES = "1-%s.cache"


class _Run(NamedTuple):
    find: Callable[[str], Path]
    stop_at: float


_run: ContextVar[_Run] = ContextVar("run")


@contextmanager
def running(find: Callable[[str], Path]) -> Iterator[Environment]:
    """The shared environment, for one render. `find` turns a template's name into its file."""
    token = _run.set(_Run(find, thread_time() + _CPU_SECONDS))
    try:
        yield _environment()
    finally:
        _run.reset(token)


def _too_long() -> TemplateRuntimeError:
    return TemplateRuntimeError(f"it makes more than {limits.TEMPLATE_OUTPUT:,} characters")


def _check_size(size: int) -> None:
    if size > limits.TEMPLATE_OUTPUT:
        raise _too_long()


def _checked(value: T) -> T:
    if thread_time() > _run.get().stop_at:
        raise TemplateRuntimeError("it runs for too long. Look for a loop inside a loop")
    if isinstance(value, str | list | tuple):
        _check_size(size_of(value))
    return value


@pass_context  # which keeps Jinja from working it out once, as a constant
def _checkpoint(context: Context, value: T) -> T:
    return _checked(value)


def _bounded(name: str, original: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(original)
    def bounded(*args: Any, **kwargs: Any) -> Any:
        args = tuple(list(each) if isinstance(each, Iterator) else each for each in args)
        given = args[1:] if hasattr(original, "jinja_pass_arg") else args
        _check_size(size_to_expect(name, [*given, *kwargs.values()]))
        return _checked(original(*args, **kwargs))

    return bounded


def _through_checkpoint(node: nodes.Node) -> nodes.Filter:
    return nodes.Filter(node, "_checkpoint", [], [], None, None, lineno=node.lineno)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Any = None) -> None:  # noqa: N802
        for loop in list(node.find_all(nodes.For)):
            turn = _through_checkpoint(nodes.Const(None, lineno=loop.lineno))
            loop.body.insert(0, nodes.ExprStmt(turn, lineno=loop.lineno))
        for assignment in list(node.find_all(nodes.Assign)):
            assignment.node = _through_checkpoint(assignment.node)
        # Without context Jinja keeps an imported file's variables from one render to the next,
        # which would let a private message leave a secret for a post to find.
        for use in node.find_all((nodes.Import, nodes.FromImport, nodes.Include)):
            use.with_context = True  # type: ignore[attr-defined]
        super().visit_Template(node, frame)


class _Sandbox(ImmutableSandboxedEnvironment):
    code_generator_class = _Generator
    intercepted_binops = frozenset(("*", "**", "%"))

    @staticmethod
    def concat(pieces: Iterable[str]) -> str:
        kept, size = [], 0
        for piece in pieces:
            kept.append(piece)
            size += len(piece)
            if size > limits.TEMPLATE_OUTPUT:
                if isinstance(pieces, Generator):
                    pieces.throw(_too_long())  # from inside, so that the error has a line
                raise _too_long()
        return "".join(kept)

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Most look-ups are of a view's keys, for which Jinja would first raise an error.
        if type(obj) is dict and attribute in obj and not hasattr(dict, attribute):
            return obj[attribute]
        return super().getattr(obj, attribute)

    def join_path(self, template: str, parent: str) -> str:
        return _checked(str(_run.get().find(template)))

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        name = getattr(function, "__name__", "")
        owner = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        if isinstance(owner, str):
            args = tuple(list(each) if isinstance(each, Iterator) else each for each in args)
            given = [each for key, each in kwargs.items() if not key.startswith("_")]
            _check_size(size_to_expect(name, [owner, *args, *given]))
        return _checked(super().call(context, function, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "%":
            values = right if isinstance(right, tuple) else [right]
            _check_size(size_to_expect("format", [left, *values]))
        elif isinstance(left, int) and isinstance(right, int):
            bits = left.bit_length()
            if (bits * right if operator == "**" else bits + right.bit_length()) > _NUMBER_BITS:
                raise TemplateRuntimeError("it makes a number that is too large")
        else:
            for sequence, times in ((left, right), (right, left)):
                if isinstance(sequence, Sized) and isinstance(times, int):
                    _check_size(size_of(sequence) * times)
        return super().call_binop(context, operator, left, right)


class _Files(BaseLoader):
    """A template's name is its full path, so every game can share one environment."""

    def load(self, environment: Environment, name: str, globals: Any = None) -> Template:
        """Compiling is not charged to the template: on a slow machine it could use up its time."""
        began, run = thread_time(), _run.get()
        template = super().load(environment, name, globals)
        _run.set(run._replace(stop_at=run.stop_at + thread_time() - began))
        return template

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        path = Path(template)
        content = path.read_bytes()
        _check_size(len(content))
        try:
            source = plain_text(content)
        except NotTextError as error:
            raise TemplateSyntaxError(str(error), error.line, template, template) from None
        # Jinja drops the line end after a tag only if no space comes between.
        source = re.sub(r"(?m)(?<=[%#]})[ \t]+$", "", without_controls(source))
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


@cache
def _environment() -> Environment:
    from platformdirs import user_cache_path

    folder = user_cache_path("modassist", appauthor=False) / "templates"
    environment = _Sandbox(
        loader=_Files(),
        bytecode_cache=_Cache(str(folder), _CACHE_FILES),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        extensions=["jinja2.ext.loopcontrols"],
    )
    # An old post must come out the same every time.
    del environment.globals["lipsum"], environment.filters["random"]
    for name in GROWING.keys() & environment.filters.keys():
        environment.filters[name] = _bounded(name, environment.filters[name])
    environment.filters.update(FUNCTIONS, _checkpoint=_checkpoint)
    environment.globals.update(FUNCTIONS)
    return environment
