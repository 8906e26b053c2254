"""Runs a moderator's own templates, which can reach only their context, and cannot run away."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from contextvars import ContextVar
from functools import cache, wraps
from time import thread_time
from typing import Any, TypeVar

from jinja2 import Environment, Template, TemplateRuntimeError, nodes, pass_context
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from modassist import limits
from modassist.render import environment as shared
from modassist.render.environment import check_size, too_long
from modassist.render.output_size import GROWING, size_of, size_to_expect

T = TypeVar("T")

_CPU_SECONDS = 2
_NUMBER_BITS = 10_000

_stop_at: ContextVar[float] = ContextVar("stop_at")


def _checked(value: T) -> T:
    if thread_time() > _stop_at.get():
        raise TemplateRuntimeError("it runs for too long. Look for a loop inside a loop")
    if isinstance(value, str | list | tuple):
        check_size(size_of(value))
    return value


@pass_context  # which keeps Jinja from working it out once, as a constant
def _checkpoint(context: Context, value: T) -> T:
    return _checked(value)


def _bounded(name: str, original: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(original)
    def bounded(*args: Any, **kwargs: Any) -> Any:
        args = tuple(list(each) if isinstance(each, Iterator) else each for each in args)
        given = args[1:] if hasattr(original, "jinja_pass_arg") else args
        check_size(size_to_expect(name, [*given, *kwargs.values()]))
        return _checked(original(*args, **kwargs))

    return bounded


def _through_checkpoint(node: nodes.Node) -> nodes.Filter:
    return nodes.Filter(node, "_checkpoint", [], [], None, None, lineno=node.lineno)


class _Generator(shared.Generator):
    def visit_Template(self, node: nodes.Template, frame: Any = None) -> None:  # noqa: N802
        for loop in list(node.find_all(nodes.For)):
            turn = _through_checkpoint(nodes.Const(None, lineno=loop.lineno))
            loop.body.insert(0, nodes.ExprStmt(turn, lineno=loop.lineno))
        for assignment in list(node.find_all(nodes.Assign)):
            assignment.node = _through_checkpoint(assignment.node)
        super().visit_Template(node, frame)


class _Sandbox(shared.Templates, ImmutableSandboxedEnvironment):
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
                    pieces.throw(too_long())  # from inside, so that the error has a line
                raise too_long()
        return "".join(kept)

    def run(self, template: str, values: dict[str, Any], find: Callable[[str], str]) -> str:
        _stop_at.set(thread_time() + _CPU_SECONDS)
        return super().run(template, values, find)

    def join_path(self, template: str, parent: str) -> str:
        return _checked(super().join_path(template, parent))

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        name = getattr(function, "__name__", "")
        owner = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        if isinstance(owner, str):
            args = tuple(list(each) if isinstance(each, Iterator) else each for each in args)
            given = [each for key, each in kwargs.items() if not key.startswith("_")]
            check_size(size_to_expect(name, [owner, *args, *given]))
        return _checked(super().call(context, function, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "%":
            values = right if isinstance(right, tuple) else [right]
            check_size(size_to_expect("format", [left, *values]))
        elif isinstance(left, int) and isinstance(right, int):
            bits = left.bit_length()
            if (bits * right if operator == "**" else bits + right.bit_length()) > _NUMBER_BITS:
                raise TemplateRuntimeError("it makes a number that is too large")
        else:
            for sequence, times in ((left, right), (right, left)):
                if isinstance(sequence, Sized) and isinstance(times, int):
                    check_size(size_of(sequence) * times)
        return super().call_binop(context, operator, left, right)


class _Files(shared.Files):
    def load(self, environment: Environment, name: str, globals: Any = None) -> Template:
        """Compiling is not charged to the template: on a slow machine it could use up its time."""
        began = thread_time()
        template = super().load(environment, name, globals)
        _stop_at.set(_stop_at.get() + thread_time() - began)
        return template


@cache
def for_own_templates() -> shared.Templates:
    environment = _Sandbox(_Files(), "1")
    for name in GROWING.keys() & environment.filters.keys():
        environment.filters[name] = _bounded(name, environment.filters[name])
    environment.filters["_checkpoint"] = _checkpoint
    return environment
